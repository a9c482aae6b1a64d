/* Measuring each step of a log. */
#include "pd/log/analyze.h"
#include "pd/findings.h"
#include "pd/kernel/metrics.h"

#include <inttypes.h>
#include <stdlib.h>

/* A step has come to rest if, over the last fifth of its time, it stays in the band and its mean
 * moves less than this much of the step. */
#define TAIL 0.2
#define MOST_DRIFT 0.006

/* Noise between these shares of a log's range is smoothed, which leaves about a third of it. Less
 * does no harm, and more may be the motion itself. */
#define LEAST_NOISE 2e-4
#define MOST_NOISE 0.03
#define NOISE_LEFT 0.35

/* A smaller change of target, as a share of the log's range, may be part of a steady movement. */
#define LEAST_JUMP 0.05

const char *const gf_pd_log_verdict_names[] = {"settles",  "unsettled", "oscillates",
                                               "diverges", "falls",     NULL};

/* The samples between two fractions of a segment's time. */
typedef struct {
    int64_t count, reversals;
    double centre; /* a mean that is weighted to the middle, which suits a swing */
    double low, high, first, last;
} window;

static window window_of(const gf_pd_log *log, const gf_pd_segment *segment, double from, double to)
{
    const double start = gf_pd_log_at(log, segment->first)->t,
                 length = gf_pd_log_at(log, segment->last)->t - start;
    window part = {.low = GF_NULL, .high = GF_NULL, .first = GF_NULL};
    double weights = 0, heading = 0;
    for (int64_t i = segment->first; i <= segment->last; i++) {
        const gf_pd_sample *sample = gf_pd_log_at(log, i);
        const double along = ((sample->t - start) / length - from) / (to - from),
                     x = sample->position[log->main];
        if (along < 0 || along > 1 + 1e-9)
            continue;
        const double weight = 1e-6 + along * along * (1 - along) * (1 - along);
        const double move = part.count++ > 0 ? x - part.last : 0;
        part.reversals += move * heading < 0;
        heading = move != 0 ? move : heading;
        part.first = gf_or_default(part.first, x);
        part.last = x;
        part.low = fmin(part.low, x);
        part.high = fmax(part.high, x);
        weights += weight;
        part.centre += (x - part.centre) * weight / weights;
    }
    return part;
}

/* Why a step that has not come to rest has not, from how its last third compares with the middle
 * one. */
static gf_pd_log_verdict restless_verdict(const gf_pd_log *log, const gf_pd_segment *segment,
                                          double target)
{
    const window middle = window_of(log, segment, 1.0 / 3, 2.0 / 3),
                 late = window_of(log, segment, 2.0 / 3, 1);
    const double growth = (late.high - late.low) / (middle.high - middle.low);
    const double travel = late.last - late.first;
    if (window_of(log, segment, 1.0 / 3, 1).reversals >= 2 &&
        fabs(travel) < 1.5 * (late.high - late.low) && middle.reversals > 0 && late.reversals > 0)
        return growth > 1.1   ? GF_PD_LOG_DIVERGES
               : growth > 0.9 ? GF_PD_LOG_OSCILLATES
                              : GF_PD_LOG_UNSETTLED;
    const bool away =
        isnan(target) ? travel < 0 : fabs(late.last - target) > fabs(late.first - target);
    return away && growth >= 0.99 && late.reversals == 0 && middle.reversals == 0
               ? GF_PD_LOG_FALLS
               : GF_PD_LOG_UNSETTLED;
}

static gf_pd_metrics metrics_of(const gf_pd_log *log, const gf_pd_segment *segment, double rest,
                                double noise)
{
    const double start = gf_pd_log_at(log, segment->first)->t, size = rest - segment->from;
    gf_pd_tracker tracker = gf_pd_tracker_start();
    for (int64_t i = segment->first + 1; i <= segment->last; i++) {
        const gf_pd_sample *sample = gf_pd_log_at(log, i);
        gf_pd_track(&tracker, sample->t - start, (sample->position[log->main] - rest) / size);
    }
    /* Noise, and the last digit of a float, have peaks of their own. */
    if (tracker.peak * fabs(size) <=
        fmax(fmin(4.5 * noise, GF_PD_BAND * fabs(size)), 1e-6 * fabs(rest)))
        tracker.peak = 0;
    return gf_pd_metrics_of(&tracker, fabs(size), true);
}

static void measure(const gf_pd_segmenter *segmenter, const gf_pd_segment *segment,
                    gf_pd_logged_step *step)
{
    const gf_pd_log *log = segmenter->log;
    step->t = gf_pd_log_at(log, segment->first)->t;
    step->end = gf_pd_log_at(log, segment->last)->t;
    step->from = segment->from;
    step->target = log->has_target ? gf_pd_log_at(log, segment->last)->target[log->main] : GF_NULL;

    const window tail = window_of(log, segment, 1 - TAIL, 1);
    const window before = window_of(log, segment, 1 - TAIL, 1 - TAIL / 2),
                 after = window_of(log, segment, 1 - TAIL / 2, 1);
    const double extrapolated = gf_pd_extrapolate_rest(log, segment, segmenter->noise);
    const double rest = gf_or_default(extrapolated, tail.reversals == 0 ? tail.last : tail.centre),
                 size = fabs(rest - step->from);
    const double drift = !isnan(extrapolated)  ? 0
                         : tail.reversals == 0 ? fabs(tail.last - tail.first) / 2
                         : tail.reversals > 2 && tail.reversals < tail.count / 4
                             ? 0 /* a swing, which the band bounds */
                             : fabs(after.centre - before.centre);
    const bool at_rest = size > 0 && tail.count >= 2 &&
                         fmax(tail.high - rest, rest - tail.low) <= GF_PD_BAND * size &&
                         drift <= MOST_DRIFT * size + 3 * segmenter->noise;

    step->verdict = at_rest ? GF_PD_LOG_SETTLES : restless_verdict(log, segment, step->target);
    step->rest = at_rest ? rest : GF_NULL;
    step->metrics = at_rest ? metrics_of(log, segment, rest, segmenter->noise) : gf_pd_no_metrics;
    step->metrics.steady_state_error = step->target - step->rest;
    step->feel = gf_pd_feel_of(&step->metrics);
    step->ringing = gf_pd_ringing_of(log, segment, step->target, segmenter->noise);
}

/* A target that wanders also pauses, and stands still between two of its last digits. That makes a
 * step only if the body then makes a real move and comes to rest. */
static bool is_pause_in_play(const gf_pd_log *log, const gf_pd_segment *segment,
                             const gf_pd_logged_step *step)
{
    if (!log->has_target || segment->first == 0)
        return false;
    const double least = LEAST_JUMP * log->range,
                 before = gf_pd_log_at(log, segment->first - 1)->target[log->main];
    return step->target != before && fabs(step->target - before) < least &&
           !(fabs(step->rest - step->from) >= least);
}

/* A null is worse than any number, so that no check passes by luck. */
static double worse(double a, double b)
{
    return isnan(a) || isnan(b) ? GF_NULL : fabs(b) > fabs(a) ? b : a;
}

static void keep_worst(gf_pd_analysis *analysis, const gf_pd_logged_step *step)
{
    gf_pd_metrics *worst = &analysis->metrics;
    const gf_pd_metrics *next = &step->metrics;
    if (analysis->steps++ == 0)
        *worst = *next;
    *worst = (gf_pd_metrics){
        .rise_time = worse(worst->rise_time, next->rise_time),
        .settling_time = worse(worst->settling_time, next->settling_time),
        .overshoot_percent = worse(worst->overshoot_percent, next->overshoot_percent),
        .peak = worse(worst->peak, next->peak),
        .peak_time = fmax(worst->peak_time, next->peak_time),
        .steady_state_error = worse(worst->steady_state_error, next->steady_state_error),
        .iae = worse(worst->iae, next->iae),
        .ise = worse(worst->ise, next->ise),
        .itae = worse(worst->itae, next->itae),
        .undershoot_percent = worse(worst->undershoot_percent, next->undershoot_percent),
    };
    gf_pd_ringing *ringing = &analysis->ringing;
    ringing->target_overshoot_percent =
        fmax(ringing->target_overshoot_percent, step->ringing.target_overshoot_percent);
    if (!(ringing->damping_ratio <= step->ringing.damping_ratio) && !isnan(step->ringing.period)) {
        ringing->period = step->ringing.period;
        ringing->damping_ratio = step->ringing.damping_ratio;
    }
    analysis->verdict = step->verdict > analysis->verdict ? step->verdict : analysis->verdict;
}

static void advise_step(const gf_pd_logged_step *step, gf_findings *findings)
{
    const gf_evidence *evidence =
        GF_EVIDENCE(GF_FIGURE("step", step->number), GF_FIGURE("t", step->t));
    if (step->verdict == GF_PD_LOG_UNSETTLED)
        gf_findings_add(
            findings, GF_PD_FINDING(NOT_SETTLED), evidence,
            "The step at %.10g s is still moving when it ends, %.4g s later, so it has no rest "
            "position to measure from.\nLog for longer, or let pdtune fit find the gains from "
            "what there is.",
            step->t, step->end - step->t);
    else if (step->verdict != GF_PD_LOG_SETTLES)
        gf_findings_add(
            findings, GF_PD_FINDING(NEVER_SETTLES), evidence,
            "After the step at %.10g s the body %s.\npdtune fit finds the gains, and pdtune "
            "stability says what is wrong with them.",
            step->t, gf_pd_log_verdict_names[step->verdict]);
}

static void advise_log(const gf_pd_segmenter *segmenter, const gf_pd_analysis *analysis,
                       gf_findings *findings)
{
    if (segmenter->too_short > 0)
        gf_findings_add(
            findings,
            gf_with_severity(GF_PD_FINDING(MOVING_TARGET),
                             analysis->steps > 0 ? GF_WARNING : GF_NOTE),
            GF_EVIDENCE(GF_FIGURE("count", segmenter->too_short)),
            "The target changed %" PRId64
            " times without then holding still. Those changes are not steps, and count only in "
            "the tracking error and the lag.",
            segmenter->too_short);
    else if (analysis->steps == 0)
        gf_findings_add(
            findings, GF_PD_FINDING(NO_STEP), NULL,
            "The log holds no step.\nMove the target at once and hold it there, or choose "
            "another `position_column`.");
    else if (!segmenter->log->has_target)
        gf_findings_add(findings, GF_PD_FINDING(NO_TARGET), NULL,
                        "The log has no target, so the steady-state error is unknown.\nGive "
                        "`target_value` or `target_column`.");
}

static bool measure_steps(gf_pd_segmenter *segmenter, gf_findings *findings,
                          gf_pd_analysis *analysis, gf_error *error)
{
    size_t capacity = 0;
    for (gf_pd_segment segment; gf_pd_next_segment(segmenter, &segment);) {
        gf_pd_logged_step step = {.number = analysis->steps + 1};
        measure(segmenter, &segment, &step);
        if (segmenter->too_short > 0 && is_pause_in_play(segmenter->log, &segment, &step)) {
            segmenter->too_short++;
            continue;
        }
        if (!gf_reserve(&analysis->each_step, &capacity, (size_t)step.number, sizeof step))
            return gf_fail_memory(error);
        analysis->each_step[analysis->steps] = step;
        keep_worst(analysis, &step);
        advise_step(&step, findings);
    }
    if (analysis->steps == 0)
        analysis->verdict = GF_PD_LOG_UNSETTLED;
    analysis->stable = analysis->verdict == GF_PD_LOG_SETTLES;
    analysis->feel = gf_pd_feel_of(&analysis->metrics);
    advise_log(segmenter, analysis, findings);
    return gf_pd_log_check(segmenter->log, error);
}

static gf_pd_analysis blank_analysis(const gf_pd_log *log)
{
    const double start = gf_pd_log_at(log, 0)->t;
    return (gf_pd_analysis){
        .samples = log->count,
        .sample_rate = (double)(log->count - 1) / (gf_pd_log_at(log, log->count - 1)->t - start),
        .axis = (gf_pd_axis)(log->axes == 3 ? log->main : log->named_axis),
        .metrics = gf_pd_no_metrics,
        .ringing = {GF_NULL, GF_NULL, GF_NULL},
        .rms_error = GF_NULL,
        .worst_error = GF_NULL,
        .lag = GF_NULL,
        .recovered = {.metrics = gf_pd_no_metrics, .spread_percent = GF_NULL},
    };
}

bool gf_pd_analyze_log(const gf_pd_log *log, gf_findings *findings, gf_pd_analysis *analysis,
                       gf_error *error)
{
    *analysis = blank_analysis(log);
    const double noise = gf_pd_log_noise(log);
    const bool noisy = noise > LEAST_NOISE * log->range && noise < MOST_NOISE * log->range;
    gf_pd_log smooth = {0};
    gf_pd_segmenter segmenter = {noisy ? &smooth : log, noisy ? NOISE_LEFT * noise : noise};
    const bool ok = (!noisy || gf_pd_log_denoise(log, noise, &smooth, error)) &&
                    measure_steps(&segmenter, findings, analysis, error);
    gf_pd_log_close(&smooth);
    if (noisy && analysis->steps > 0)
        gf_findings_add(findings, GF_PD_FINDING(NOISY_LOG), GF_EVIDENCE(GF_FIGURE("noise", noise)),
                        "The positions have noise of about %.2g, so they were smoothed before the "
                        "steps were measured.",
                        noise);
    return ok && (segmenter.too_short == 0 || gf_pd_analyze_play(log, findings, analysis, error)) &&
           gf_pd_log_check(log, error);
}

bool gf_pd_analyze(const gf_source *source, const gf_pd_config *config,
                   const gf_pd_log_options *options, const gf_run *run, gf_pd_analysis *analysis,
                   gf_error *error)
{
    *analysis = (gf_pd_analysis){0};
    gf_findings *findings = run ? run->findings : NULL;
    gf_pd_log log;
    const bool ok = gf_pd_log_read(source, options, config, findings, &log, error) &&
                    gf_pd_analyze_log(&log, findings, analysis, error);
    gf_pd_log_close(&log);
    return ok;
}

void gf_pd_analysis_free(gf_pd_analysis *analysis)
{
    free(analysis->each_step);
    analysis->each_step = NULL;
}
