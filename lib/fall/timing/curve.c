#include "fall/timing/curve.h"

#include "fall/findings.h"

/* Over this many levels, a curve that speeds up by less than this is probably a mistake. */
enum { FLAT_LEVELS = 5 };
#define FLAT_RATIO 1.25

/* Enough to let a table for the NES's 60.0988 fps count frames at 60. */
#define NEARLY_WHOLE 0.002

double gf_fall_curve_interval(const gf_fall_curve *curve, int level)
{
    int step = 0;
    while (step + 1 < curve->count && curve->steps[step + 1].level <= level)
        step++;
    return curve->steps[step].interval;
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
            "%.3g to %.3g.\nCarry the remainder, and allow several rows in a frame (--timer "
            "carry).",
            levels[first].level, levels[last].level, frames, gf_plural(frames),
            levels[first].real.nominal_frames_per_row, levels[last].real.nominal_frames_per_row);
    }
}

static void warn_if_flat(const gf_fall_curve *curve, gf_findings *findings)
{
    double slowest = 0, fastest = INFINITY;
    for (int i = 0; i < curve->count; i++) {
        slowest = fmax(slowest, curve->steps[i].interval);
        fastest = fmin(fastest, curve->steps[i].interval);
    }
    if (curve->count >= FLAT_LEVELS && slowest / fastest < FLAT_RATIO)
        gf_findings_add(
            findings, GF_FALL_FINDING(FLAT_CURVE),
            GF_EVIDENCE(GF_FIGURE("intended_speed_ratio", slowest / fastest)),
            "The fastest of %d levels is only %.3g times as fast as the slowest.\nCheck the "
            "formula: the guideline's is raised to the power of (level - 1).",
            curve->count, slowest / fastest);
}

gf_fall_curve_summary gf_fall_curve_run(const gf_fall_curve *curve, gf_fall_clock clock,
                                        gf_findings *findings, gf_fall_level *levels)
{
    gf_fall_curve_summary summary = {.levels = curve->count,
                                     .first_collapsed_level = GF_NULL_INT,
                                     .first_capped_level = GF_NULL_INT};
    double slowest = 0, fastest = INFINITY;
    for (int i = 0; i < curve->count; i++) {
        const double interval = curve->steps[i].interval;
        gf_fall_level *level = &levels[i];
        *level = (gf_fall_level){curve->steps[i].level, interval, clock.dt / interval,
                                 gf_fall_steady_timing(clock, interval)};
        level->collapsed = i > 0 && same_speed(level, level - 1) && !same_intent(level, level - 1);
        if (level->collapsed && summary.collapsed_levels++ == 0)
            summary.first_collapsed_level = level->level;
        if (level->real.capped && summary.first_capped_level == GF_NULL_INT)
            summary.first_capped_level = level->level;
        if (fabs(level->real.worst_drift_percent) > fabs(summary.worst_drift_percent))
            summary.worst_drift_percent = level->real.worst_drift_percent;
        slowest = fmax(slowest, level->real.seconds_per_row);
        fastest = fmin(fastest, level->real.seconds_per_row);
    }
    summary.intended_speeds = count_distinct(levels, curve->count, same_intent);
    summary.real_speeds = count_distinct(levels, curve->count, same_speed);
    summary.speed_ratio = slowest / fastest;

    warn_of_collapses(levels, curve->count, findings);
    warn_if_flat(curve, findings);
    return summary;
}
