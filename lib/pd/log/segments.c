/* Where the steps of a log begin and end: at each change of target, or, in a log with no target
 * that changes, wherever the body leaves a rest. */
#include "pd/log/analyze.h"

enum { FEWEST_SAMPLES = 4 };

/* As fractions of the log's whole range. */
#define STILL 0.002
#define MOVED 0.05

static double position_at(const gf_pd_log *log, int64_t index)
{
    return gf_pd_log_at(log, index)->position[log->main];
}

static double target_at(const gf_pd_log *log, int64_t index)
{
    return gf_pd_log_at(log, index)->target[log->main];
}

/* Some of what looks like noise may be chatter, so it is never taken for more than this. */
static double stillness(const gf_pd_segmenter *segmenter)
{
    const double range = segmenter->log->range;
    return gf_clamp(5 * segmenter->noise, STILL * range, MOVED * range / 2);
}

/* Steps back from the first sample that has clearly moved, for as long as the body was already on
 * its way. */
static int64_t onset_before(const gf_pd_segmenter *segmenter, int64_t moved, int64_t earliest,
                            double rest)
{
    const gf_pd_log *log = segmenter->log;
    const double direction = copysign(1, position_at(log, moved) - rest);
    const double least = fmax(2 * segmenter->noise, 1e-7 * log->range);
    while (moved > earliest) {
        const double here = direction * (position_at(log, moved) - rest);
        const double before = direction * (position_at(log, moved - 1) - rest);
        const bool idle = here - before <= 1e-7 * log->range && here <= stillness(segmenter);
        if (idle || (here <= least && segmenter->noise > 1e-5 * log->range))
            break;
        moved--;
    }
    return moved;
}

/* A swing comes to its turning point as fast as it leaves, where a step leaves from a lull. */
static bool follows_a_lull(const gf_pd_log *log, int64_t onset, int64_t moved, double rest)
{
    const double began = gf_pd_log_at(log, onset)->t, leaving = gf_pd_log_at(log, moved)->t - began;
    for (int64_t i = onset; i >= 0 && began - gf_pd_log_at(log, i)->t <= 2 * leaving; i--)
        if (fabs(position_at(log, i) - rest) > MOVED * log->range)
            return false;
    return true;
}

/* The onset of the first move away from a rest that has lasted at least `share` of the time since
 * sample `first`; or the count of samples. */
static int64_t next_onset(const gf_pd_segmenter *segmenter, int64_t first, double share)
{
    const gf_pd_log *log = segmenter->log;
    const double began = gf_pd_log_at(log, first)->t, still = stillness(segmenter);
    int64_t since = first, rested_since = first;
    double anchor = position_at(log, first), rest = share > 0 ? GF_NULL : anchor, anchored = began;
    for (int64_t i = first + 1; i < log->count; i++) {
        const double t = gf_pd_log_at(log, i)->t, x = position_at(log, i);
        if (fabs(x - rest) > MOVED * log->range) {
            const int64_t onset = onset_before(segmenter, i, rested_since, rest);
            if (follows_a_lull(log, onset, i, rest))
                return onset;
            rest = GF_NULL;
        }
        if (fabs(x - anchor) > still) {
            since = i;
            anchor = x;
            anchored = t;
        } else if (share > 0 && since > first && i - since >= FEWEST_SAMPLES &&
                   t - anchored >= share * (t - began)) {
            rest = anchor;
            rested_since = since;
        }
    }
    return log->count;
}

static bool next_by_motion(gf_pd_segmenter *segmenter, gf_pd_segment *segment)
{
    const gf_pd_log *log = segmenter->log;
    if (segmenter->next >= log->count - 1)
        return false;
    segment->first = segmenter->next;
    segmenter->next = next_onset(segmenter, segment->first, 0.15);
    segment->last = segmenter->next < log->count ? segmenter->next : log->count - 1;
    return true;
}

static int64_t next_target_change(const gf_pd_log *log, int64_t first)
{
    const double target = target_at(log, first);
    while (first < log->count && fabs(target_at(log, first) - target) <= 1e-9 * log->range)
        first++;
    return first;
}

/* The log's opening is a step only if the body makes for its target, rather than hovering
 * below it. */
static bool opens_with_step(const gf_pd_segmenter *segmenter, const gf_pd_segment *segment)
{
    const gf_pd_log *log = segmenter->log;
    const double start = position_at(log, 0), wanted = target_at(log, 0) - start;
    const double travel = position_at(log, segment->last) - start;
    return fabs(wanted) > stillness(segmenter) && fabs(travel) > stillness(segmenter) &&
           travel / wanted > 0.25;
}

static bool next_by_target(gf_pd_segmenter *segmenter, gf_pd_segment *segment)
{
    const gf_pd_log *log = segmenter->log;
    while (segmenter->next < log->count) {
        segment->first = segmenter->next;
        segmenter->next = next_target_change(log, segment->first);
        segment->last = segmenter->next - 1;
        if (segment->first == 0 && !opens_with_step(segmenter, segment))
            continue;
        if (segment->last - segment->first + 1 >= FEWEST_SAMPLES)
            return true;
        segmenter->too_short++;
    }
    return false;
}

/* A row logged after the physics step has the new target, and a body that has already moved. */
static void start_before_first_move(const gf_pd_segmenter *segmenter, gf_pd_segment *segment)
{
    const gf_pd_log *log = segmenter->log;
    if (segment->first < 2)
        return;
    const double x = position_at(log, segment->first),
                 before = position_at(log, segment->first - 1);
    const double earlier = position_at(log, segment->first - 2);
    const double asked = target_at(log, segment->first) - target_at(log, segment->first - 1);
    if ((x - before) * copysign(1, asked) >
        fmax(10 * fabs(before - earlier), fmax(6 * segmenter->noise, 1e-5 * fabs(asked))))
        segment->first--;
}

bool gf_pd_next_segment(gf_pd_segmenter *segmenter, gf_pd_segment *segment)
{
    const gf_pd_log *log = segmenter->log;
    if (!segmenter->started) {
        segmenter->started = true;
        segmenter->target_moves = log->has_target && next_target_change(log, 0) < log->count;
        segmenter->next = segmenter->target_moves ? 0 : next_onset(segmenter, 0, 0);
    }
    if (!(segmenter->target_moves ? next_by_target(segmenter, segment)
                                  : next_by_motion(segmenter, segment)))
        return false;
    if (segmenter->target_moves)
        start_before_first_move(segmenter, segment);
    segment->from = position_at(log, segment->first);
    return true;
}
