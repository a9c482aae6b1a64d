/* Where the steps of a log begin and end: at each change of target, or, in a log with no target
 * that changes, wherever the body leaves a rest. */
#include "core/stats.h"
#include "pd/analyze.h"

enum { NOISE_SAMPLES = 2001, FEWEST_SAMPLES = 4 };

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

double gf_pd_log_noise(const gf_pd_log *log, int axis)
{
    double misses[NOISE_SAMPLES];
    size_t count = 0;
    for (int64_t i = 0; i + 4 < log->count && count < NOISE_SAMPLES;
         i += 1 + log->count / NOISE_SAMPLES) {
        double t[5], x[5];
        for (int k = 0; k < 5; k++) {
            t[k] = gf_pd_log_at(log, i + k)->t;
            x[k] = gf_pd_log_at(log, i + k)->position[axis];
        }
        /* The fourth divided difference is 0 for any cubic; its weights say how it scales noise. */
        double sum = 0, squares = 0;
        for (int k = 0; k < 5; k++) {
            double weight = 1;
            for (int j = 0; j < 5; j++)
                weight /= j == k ? 1 : (t[k] - t[j]) / (t[4] - t[0]);
            sum += weight * (x[k] - x[2]);
            squares += weight * weight;
        }
        misses[count++] = gf_or(fabs(sum) / sqrt(squares), 0);
    }
    const double median_of_normal = 0.6745;
    return gf_or(gf_median(misses, count), 0) / median_of_normal;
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
        if (here - before <= 1e-7 * log->range ||
            (here <= least && segmenter->noise > 1e-5 * log->range))
            break;
        moved--;
    }
    return moved;
}

/* The onset of the first move away from a rest that has lasted at least `share` of the time since
 * sample `first`; or the count of samples. A swing's turning point is too brief to count. */
static int64_t next_onset(const gf_pd_segmenter *segmenter, int64_t first, double share)
{
    const gf_pd_log *log = segmenter->log;
    const double began = gf_pd_log_at(log, first)->t, still = stillness(segmenter);
    int64_t since = first, rested_since = first;
    double anchor = position_at(log, first), rest = share > 0 ? GF_NULL : anchor, anchored = began;
    for (int64_t i = first + 1; i < log->count; i++) {
        const double t = gf_pd_log_at(log, i)->t, x = position_at(log, i);
        if (fabs(x - rest) > MOVED * log->range)
            return onset_before(segmenter, i, rested_since, rest);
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

/* The log's opening is a step only if the body makes for its target, rather than hovering below it.
 */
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
        segmenter->noise = gf_pd_log_noise(log, log->main);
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
