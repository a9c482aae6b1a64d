/* Coordinate ascent on the F1 score, with k-fold cross-validation. The score is a step function of
 * each threshold, and thresholds barely interact, so they are tuned one at a time until none moves.
 * Each is scanned on a geometric grid, and then both edges of its best plateau are bisected. */
#include "gesture/tune/tune.h"
#include "core/findings.h"
#include "core/parallel.h"
#include "core/text/number.h"
#include "gesture/config.h"
#include "gesture/tune/objective.h"

enum { SCAN_POINTS = 15, MAX_ROUNDS = 6 };
#define EDGE_PRECISION 1.01   /* the ratio at which bisection stops */
#define ONE_SIDED_MARGIN 1.25 /* how far to keep from the only edge of a plateau */

const gf_field gf_gesture_score_fields[] = {
    {GF_FIELD(gf_gesture_score_config, labels), .initial = "auto", .flags = GF_PATH,
     .help = "A table of t and gesture, and of file if it serves several logs. By default "
             "NAME.labels.csv beside each log, or the labels in the log."},
    {GF_FIELD(gf_gesture_score_config, tolerance), .unit = "s", .initial = "0.1", GF_RANGE(0, 60),
     .help = "How far before or after its gesture a label may be."},
    {0},
};

const gf_field gf_gesture_tune_fields[] = {
    {GF_FIELD(gf_gesture_tune_config, thresholds), .initial = "auto",
     .help = "Which to tune, as in tap_time,tap_slop. By default those two, long_press_time, "
             "double_tap_time, double_tap_distance, flick_speed, pinch_slop and rotate_slop_deg."},
    {GF_FIELD(gf_gesture_tune_config, folds), .initial = "5", GF_RANGE(1, 100),
     .help = "The parts for cross-validation: whole logs if there are enough, else stretches of "
             "each. 1 skips it."},
    {0},
};

/* A long press cuts a tap short, so it goes before tap_time. */
static const struct {
    const char *name;
    double lowest, highest;
} tunable[GF_TUNABLE_THRESHOLDS] = {
    {"tap_slop", 1, 100},           {"long_press_time", 0.1, 3},     {"tap_time", 0.03, 2},
    {"double_tap_time", 0.04, 1.5}, {"double_tap_distance", 2, 500}, {"flick_speed", 20, 8000},
    {"pinch_slop", 1, 200},         {"rotate_slop_deg", 1, 90},
};

bool gf_gesture_score_corpus(const gf_gesture_corpus *corpus, const gf_gesture_config *config,
                             double tolerance, gf_gesture_judge judge, size_t *current,
                             gf_gesture_score *score, gf_findings *findings, gf_error *error)
{
    bool ok = true;
    for (*current = 0; ok && *current < corpus->recordings.count; ++*current) {
        const gf_gesture_recording *recording = &corpus->recordings.items[*current];
        gf_findings *own = findings ? gf_findings_new() : NULL;
        ok = (own || !findings || gf_fail_memory(error)) &&
             gf_gesture_score_add(score, recording, config, tolerance, judge, own, error);
        if (own)
            gf_findings_merge(findings, own, corpus->recordings.count > 1 ? recording->name : NULL);
        gf_findings_free(own);
    }
    return ok;
}

/* ---- One threshold */

static double *slot_of(gf_gesture_config *config, const gf_field *field)
{
    return (double *)(void *)((char *)config + field->offset);
}

static double score_at(gf_gesture_objective *objective, gf_gesture_config config,
                       const gf_field *field, double value)
{
    *slot_of(&config, field) = value;
    return gf_gesture_objective_probe(objective, &config, value);
}

static void sample(gf_gesture_objective *objective, gf_gesture_config config,
                   gf_gesture_tuned_threshold *threshold, double value)
{
    int at = threshold->sample_count;
    for (int i = 0; i < threshold->sample_count; i++)
        if (threshold->samples[i].value == value)
            return;
    for (; at > 0 && threshold->samples[at - 1].value > value; at--)
        threshold->samples[at] = threshold->samples[at - 1];
    threshold->samples[at] =
        (gf_gesture_tune_sample){value, score_at(objective, config, threshold->field, value)};
    threshold->sample_count++;
}

typedef struct {
    int first, last;
} plateau;

/* The run of best samples that is nearest to `present`. */
static plateau best_plateau(const gf_gesture_tuned_threshold *threshold, double present)
{
    const gf_gesture_tune_sample *samples = threshold->samples;
    int best = 0;
    for (int i = 1; i < threshold->sample_count; i++)
        if (samples[i].f1 > samples[best].f1 ||
            (samples[i].f1 == samples[best].f1 &&
             fabs(samples[i].value - present) < fabs(samples[best].value - present)))
            best = i;
    plateau found = {best, best};
    while (found.first > 0 && samples[found.first - 1].f1 == samples[best].f1)
        found.first--;
    while (found.last + 1 < threshold->sample_count &&
           samples[found.last + 1].f1 == samples[best].f1)
        found.last++;
    return found;
}

/* Halves the wider of the gaps at the plateau's ends. That may uncover a higher plateau, so there
 * is no fixed predicate to give gf_bisect. */
static bool refine_edge(gf_gesture_objective *objective, const gf_gesture_config *config,
                        gf_gesture_tuned_threshold *threshold, plateau found)
{
    const gf_gesture_tune_sample *first = &threshold->samples[found.first],
                                 *last = &threshold->samples[found.last];
    const double below = found.first > 0 ? first->value / first[-1].value : 1;
    const double above = found.last + 1 < threshold->sample_count ? last[1].value / last->value : 1;
    if (fmax(below, above) <= EDGE_PRECISION || threshold->sample_count >= GF_TUNE_SAMPLES - 1)
        return false;
    sample(objective, *config, threshold,
           gf_round_to(below > above ? first->value / sqrt(below) : last->value * sqrt(above), 4));
    return true;
}

/* The middle of a plateau with two edges. Otherwise the logs give no reason to go far. */
static double choose_value(const gf_gesture_tuned_threshold *threshold, double lowest,
                           double highest)
{
    const double low = threshold->low, high = threshold->high;
    if (!isnan(low) && !isnan(high))
        return (low + high) / 2;
    if (!isnan(low) && threshold->before < low * ONE_SIDED_MARGIN)
        return fmin(low * ONE_SIDED_MARGIN, highest);
    if (!isnan(high) && threshold->before > high / ONE_SIDED_MARGIN)
        return fmax(high / ONE_SIDED_MARGIN, lowest);
    return threshold->before;
}

static void scan(gf_gesture_objective *objective, const gf_gesture_config *config,
                 gf_gesture_tuned_threshold *threshold, double lowest, double highest)
{
    threshold->sample_count = 0;
    /* The ends first, then ever finer steps, so that each point lies between two others. */
    sample(objective, *config, threshold, highest);
    for (int stride = SCAN_POINTS; stride > 0; stride /= 2)
        for (int i = 0; i < SCAN_POINTS; i += stride)
            sample(objective, *config, threshold,
                   gf_round_to(lowest * pow(highest / lowest, i / (SCAN_POINTS - 1.0)), 4));
    if (threshold->value > 0 && isfinite(threshold->value))
        sample(objective, *config, threshold, threshold->value);
}

/* True if the score rose. */
static bool tune_one(gf_gesture_objective *objective, gf_gesture_config *config,
                     gf_gesture_tuned_threshold *threshold, double lowest, double highest)
{
    gf_gesture_config widest = *config;
    *slot_of(&widest, threshold->field) = fmax(threshold->value, highest);
    gf_gesture_objective_begin(objective, &widest);
    scan(objective, config, threshold, lowest, highest);
    const double previous = threshold->value;
    const double previous_f1 = score_at(objective, *config, threshold->field, previous);
    plateau best;
    do
        best = best_plateau(threshold, previous);
    while (refine_edge(objective, config, threshold, best));

    const gf_gesture_tune_sample *samples = threshold->samples;
    threshold->low = best.first > 0 ? samples[best.first].value : GF_NULL;
    threshold->high = best.last + 1 < threshold->sample_count ? samples[best.last].value : GF_NULL;
    /* Past the long press every tap_time is the same, since no such touch is left to be a tap. */
    if (strcmp(threshold->field->name, "tap_time") == 0 && isnan(threshold->high) &&
        threshold->low < config->long_press_time && isfinite(config->long_press_time))
        threshold->high = config->long_press_time;

    /* A value between samples is not known to score as they do, so it is tried first. */
    const double choice = choose_value(threshold, lowest, highest);
    const double candidates[] = {choice == threshold->before ? choice : gf_round_to(choice, 3),
                                 samples[(best.first + best.last) / 2].value, previous};
    const double target = fmax(samples[best.first].f1, previous_f1);
    for (size_t i = 0; i < GF_COUNT(candidates); i++) {
        *slot_of(config, threshold->field) = threshold->value = candidates[i];
        if (score_at(objective, *config, threshold->field, threshold->value) >= target)
            break;
    }
    gf_gesture_objective_end(objective);
    return target > previous_f1;
}

/* ---- All of them */

static bool list_thresholds(const char *names, gf_gesture_tuning *tuning, gf_error *error)
{
    bool wanted[GF_TUNABLE_THRESHOLDS] = {0};
    gf_span rest = gf_span_of(names ? names : ""), name;
    while (names && gf_span_split(&rest, ',', &name)) {
        size_t i = 0;
        while (i < GF_COUNT(tunable) && !gf_name_is(name, tunable[i].name))
            i++;
        if (i == GF_COUNT(tunable))
            return gf_fail(
                error,
                "thresholds cannot hold '%.*s'; it takes tap_time, tap_slop, long_press_time, "
                "double_tap_time, double_tap_distance, flick_speed, pinch_slop and rotate_slop_deg",
                GF_QUOTE(name));
        wanted[i] = true;
    }
    for (size_t i = 0; i < GF_COUNT(tunable); i++) {
        const gf_field *field = gf_gesture_field(gf_span_of(tunable[i].name));
        const double value = *slot_of(&tuning->config, field);
        if (names ? wanted[i] : isfinite(value)) /* what a preset has turned off stays off */
            tuning->thresholds[tuning->threshold_count++] =
                (gf_gesture_tuned_threshold){field, value, value};
    }
    return true;
}

static void coordinate_ascent(gf_gesture_objective *objective, gf_gesture_tuning *tuning)
{
    bool rose = true;
    for (int round = 0; rose && round < MAX_ROUNDS; round++) {
        rose = round == 0; /* one more, since centring one threshold moves the edges of others */
        for (int i = 0, row = 0; i < tuning->threshold_count; i++) {
            while (strcmp(tunable[row].name, tuning->thresholds[i].field->name) != 0)
                row++;
            rose |= tune_one(objective, &tuning->config, &tuning->thresholds[i],
                             tunable[row].lowest, tunable[row].highest);
        }
    }
}

typedef struct {
    gf_gesture_objective objective;
    gf_gesture_tuning tuning;
    gf_gesture_score parts[GF_SETS];
} job;

typedef struct {
    job blank;
    gf_gesture_tuning *result;
    gf_gesture_score held_out;
    gf_error *error;
} cross_validation;

/* Job 0 tunes on everything; each of the others holds out one fold. */
static void run_job(void *context, int64_t index, int worker, void *outcome)
{
    (void)worker;
    job *work = outcome;
    *work = ((const cross_validation *)context)->blank;
    work->objective.held_out = (int)index - 1;
    coordinate_ascent(&work->objective, &work->tuning);
    gf_gesture_objective_score(&work->objective, &work->tuning.config, work->parts);
}

static bool collect_job(void *context, int64_t index, void *outcome)
{
    cross_validation *validation = context;
    const job *work = outcome;
    if (work->objective.failed) {
        *validation->error = work->objective.error;
        return false;
    }
    if (index == 0) {
        *validation->result = work->tuning;
        validation->result->after =
            gf_gesture_accuracy_of(&work->parts[GF_TRAINING_SET], GF_GESTURE_ALL_KINDS);
    }
    for (int i = 0; i < GF_GESTURE_KINDS; i++)
        for (int j = 0; j < GF_GESTURE_KINDS; j++)
            validation->held_out.confusion[i][j] += work->parts[GF_HELD_OUT_SET].confusion[i][j];
    return true;
}

bool gf_gesture_tune(const gf_gesture_corpus *corpus, const gf_gesture_config *start,
                     double tolerance, const gf_gesture_tune_config *config, const gf_run *run,
                     gf_gesture_tuning *tuning, gf_error *error)
{
    cross_validation validation = {
        .blank = {{corpus, tolerance, config->folds, GF_NO_FOLD}, {.config = *start}},
        .result = tuning,
        .error = error};
    gf_gesture_objective *first = &validation.blank.objective;
    if (!gf_fields_check(gf_gesture_tune_fields, config, error) ||
        !list_thresholds(config->thresholds, &validation.blank.tuning, error))
        return false;
    gf_gesture_objective_score(first, start, validation.blank.parts);
    if (first->failed) {
        *error = first->error;
        return false;
    }
    const gf_gesture_accuracy before =
        gf_gesture_accuracy_of(&validation.blank.parts[GF_TRAINING_SET], GF_GESTURE_ALL_KINDS);
    if (before.labels == 0)
        return gf_fail(error, "the labels name no gesture, so there is nothing to tune towards");
    if (before.labels < first->folds)
        first->folds = (int)before.labels;
    validation.blank.tuning.before = before;
    validation.blank.tuning.folds = first->folds > 1 ? first->folds : 0;

    const gf_trials jobs = {
        1 + validation.blank.tuning.folds, sizeof(job), 1, run_job, collect_job, &validation};
    if (!gf_run_trials(&jobs, run, error))
        return false;
    tuning->held_out = gf_gesture_accuracy_of(&validation.held_out, GF_GESTURE_ALL_KINDS);
    return true;
}
