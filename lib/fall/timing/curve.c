#include "fall/timing/curve.h"

#include "fall/findings.h"

#include <stdlib.h>

/* Over this many levels, a curve that speeds up by less than this is probably a mistake. */
enum { FLAT_LEVELS = 5 };
#define FLAT_RATIO 1.25

/* Enough to let a table for the NES's 60.0988 fps count frames at 60. */
#define NEARLY_WHOLE 0.002

const gf_fall_step *gf_fall_curve_at(const gf_fall_curve *curve, int level)
{
    int step = 0;
    while (step + 1 < curve->count && curve->steps[step + 1].level <= level)
        step++;
    return &curve->steps[step];
}

bool gf_fall_curve_counts_frames(const gf_fall_curve *curve, double fps)
{
    for (int i = 0; i < curve->count; i++) {
        const double frames = curve->steps[i].interval * fps;
        if (fabs(round(frames) / frames - 1) > NEARLY_WHOLE)
            return false;
    }
    return true;
}

static bool same_intent(const gf_fall_level *a, const gf_fall_level *b)
{
    return a->intended_seconds_per_row == b->intended_seconds_per_row;
}

static bool same_speed(const gf_fall_level *a, const gf_fall_level *b)
{
    return a->real.frames_per_row == b->real.frames_per_row;
}

static int count_distinct(const gf_fall_level *levels, int count,
                          bool (*same)(const gf_fall_level *, const gf_fall_level *))
{
    int distinct = 0;
    for (int i = 0; i < count; i++) {
        int first = 0;
        while (!same(&levels[first], &levels[i]))
            first++;
        distinct += first == i;
    }
    return distinct;
}

/* One finding for each stretch of levels that run alike against the designer's intent. */
static void warn_of_collapses(const gf_fall_level *levels, int count, gf_findings *findings)
{
    for (int first = 0, last; first < count; first = last + 1) {
        bool collapsed = false;
        for (last = first; last + 1 < count && same_speed(&levels[first], &levels[last + 1]);)
            collapsed |= levels[++last].collapsed;
        if (!collapsed)
            continue;
        const double frames = levels[first].real.frames_per_row;
        gf_findings_add(
            findings, GF_FALL_FINDING(LEVELS_COLLAPSE),
            GF_EVIDENCE(GF_FIGURE("first_level", levels[first].level),
                        GF_FIGURE("last_level", levels[last].level),
                        GF_FIGURE("frames_per_row", frames)),
            "Levels %d to %d all take %.4g frame%s per row, though they were meant to go from "
            "%.3g to %.3g.\nCarry the remainder, and allow several rows in a frame "
            "(`timer=carry`).",
            levels[first].level, levels[last].level, frames, gf_plural(frames),
            levels[first].real.nominal_frames_per_row, levels[last].real.nominal_frames_per_row);
    }
}

static bool delays_change(const gf_fall_curve *curve)
{
    const gf_fall_step *first = curve->steps, *last = &curve->steps[curve->count - 1];
    for (int i = 0; i < GF_FALL_CURVE_DELAYS; i++)
        if (gf_or_default(first->delays[i], -1) != gf_or_default(last->delays[i], -1))
            return true;
    return false;
}

static void warn_if_flat(const gf_fall_curve *curve, gf_findings *findings)
{
    double slowest = 0, fastest = INFINITY;
    for (int i = 0; i < curve->count; i++) {
        slowest = fmax(slowest, curve->steps[i].interval);
        fastest = fmin(fastest, curve->steps[i].interval);
    }
    if (curve->count >= FLAT_LEVELS && slowest / fastest < FLAT_RATIO && !delays_change(curve))
        gf_findings_add(
            findings, GF_FALL_FINDING(FLAT_CURVE),
            GF_EVIDENCE(GF_FIGURE("intended_speed_ratio", slowest / fastest)),
            "The fastest of %d levels is only %.3g times as fast as the slowest.\nCheck the "
            "formula: the guideline's is raised to the power of (level - 1).",
            curve->count, slowest / fastest);
}

/* TGM's own curve eases off on purpose. */
static void warn_of_slower_levels(const gf_fall_curve *curve, gf_findings *findings)
{
    const gf_finding_type type = gf_with_severity(GF_FALL_FINDING(LEVEL_SLOWER),
                                                  curve->counts_pieces ? GF_NOTE : GF_WARNING);
    for (const gf_fall_step *step = curve->steps + 1; step < curve->steps + curve->count; step++)
        if (step->interval > step[-1].interval)
            gf_findings_add(findings, type, GF_EVIDENCE(GF_FIGURE("level", step->level)),
                            "Level %d is slower than level %d: a row takes %.4g s, after %.4g "
                            "s.\nUnless that is a rest, check the number, and that the table's "
                            "unit was read rightly (`curve_unit`).",
                            step->level, step[-1].level, step->interval, step[-1].interval);
}

static gf_fall_level level_of(const gf_fall_step *step, gf_fall_clock clock)
{
    return (gf_fall_level){step->level,
                           step->interval,
                           clock.dt / step->interval,
                           gf_fall_steady_timing(clock, step->interval),
                           .lock_delay = step->delays[GF_FALL_LOCK_DELAY],
                           .das = step->delays[GF_FALL_DAS],
                           .arr = step->delays[GF_FALL_ARR],
                           .entry_delay = step->delays[GF_FALL_ENTRY_DELAY],
                           .clear_delay = step->delays[GF_FALL_CLEAR_DELAY]};
}

/* Returns the level that drifts most. */
static const gf_fall_level *summarise(gf_fall_curve_timing *timing)
{
    const gf_fall_level *worst = timing->rows;
    double slowest = 0, fastest = INFINITY;
    for (gf_fall_level *level = timing->rows; level < timing->rows + timing->levels; level++) {
        level->collapsed =
            level > timing->rows && same_speed(level, level - 1) && !same_intent(level, level - 1);
        if (level->collapsed && timing->collapsed_levels++ == 0)
            timing->first_collapsed_level = level->level;
        if (level->real.capped && timing->first_capped_level == GF_NULL_INT)
            timing->first_capped_level = level->level;
        if (fabs(level->real.worst_drift_percent) > fabs(worst->real.worst_drift_percent))
            worst = level;
        slowest = fmax(slowest, level->real.seconds_per_row);
        fastest = fmin(fastest, level->real.seconds_per_row);
    }
    timing->intended_speeds = count_distinct(timing->rows, timing->levels, same_intent);
    timing->real_speeds = count_distinct(timing->rows, timing->levels, same_speed);
    timing->worst_drift_percent = worst->real.worst_drift_percent;
    timing->speed_ratio = slowest / fastest;
    return worst;
}

/* One timer-drift, for the worst level, and one timer-capped, for the first. */
static void diagnose_timer(gf_fall_clock clock, double drift_limit_percent,
                           const gf_fall_curve_timing *timing, const gf_fall_level *worst,
                           gf_findings *findings)
{
    gf_fall_timing drifting = worst->real;
    drifting.capped = false;
    gf_fall_diagnose_timing(clock,
                            (gf_fall_speed){worst->intended_seconds_per_row, drift_limit_percent},
                            &drifting, worst->level, findings);
    for (const gf_fall_level *level = timing->rows; level < timing->rows + timing->levels; level++)
        if (level->level == timing->first_capped_level)
            gf_fall_diagnose_timing(clock,
                                    (gf_fall_speed){level->intended_seconds_per_row, GF_NONE},
                                    &level->real, level->level, findings);
}

bool gf_fall_curve_run(const gf_fall_config *config, const gf_fall_curve *curve,
                       gf_findings *findings, gf_fall_curve_timing *timing, gf_error *error)
{
    const gf_fall_clock clock = gf_fall_clock_resolved(config->clock);
    *timing = (gf_fall_curve_timing){
        curve->count, calloc((size_t)curve->count, sizeof *timing->rows),
        .first_collapsed_level = GF_NULL_INT, .first_capped_level = GF_NULL_INT};
    if (!timing->rows)
        return gf_fail_memory(error);
    for (int i = 0; i < curve->count; i++)
        timing->rows[i] = level_of(&curve->steps[i], clock);
    const gf_fall_level *worst = summarise(timing);

    warn_of_collapses(timing->rows, timing->levels, findings);
    warn_if_flat(curve, findings);
    warn_of_slower_levels(curve, findings);
    diagnose_timer(clock, config->speed.drift_limit_percent, timing, worst, findings);
    return true;
}

bool gf_fall_time_curve(const gf_fall_config *config, const gf_source *table, const gf_run *run,
                        gf_fall_curve_timing *timing, gf_error *error)
{
    *timing = (gf_fall_curve_timing){0};
    gf_findings *findings = gf_fall_run_or_default(run).findings;
    const gf_fall_curve_request request = {&config->gravity,
                                           gf_fall_clock_resolved(config->clock).fps, table};
    gf_fall_curve curve;
    return gf_fall_check_config(config, error) &&
           gf_fall_curve_of(&request, findings, &curve, error) &&
           gf_fall_curve_run(config, &curve, findings, timing, error);
}

void gf_fall_curve_timing_free(gf_fall_curve_timing *timing)
{
    free(timing->rows);
    timing->rows = NULL;
}
