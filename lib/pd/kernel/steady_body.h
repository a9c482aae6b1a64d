/* The steady kernel, for kernel_body.h.
 *
 * A lane retires once it has provably settled: its state is set to exactly 0, where further periods
 * change none of its results. So they do not depend on which lanes it shared a vector with. */
#include "pd/kernel/kernel.h"
#include "pd/kernel/metrics.h"

#include <gamefeel/pd.h>

#include <string.h>

/* One period's arithmetic is a chain, so two vectors are run side by side to keep the
 * units busy. */
enum { INTERLEAVE = WIDTH > 1 ? 2 : 1, PERIODS_PER_CHECK = 8 };

/* A swing that can no longer beat the peak is followed until it is below the first, for the sake of
 * the integrals. Any state below the second is at rest. */
#define SMALL_SWING 3e-4
#define AT_REST 1e-6

/* A crossing is kept as the period in which it happened, and the errors at its two ends. */
typedef struct {
    wide period, before, after;
} crossing;

typedef struct {
    wide k, d, i, coast, push, keep, least, most;
    wide e, v, sum, kick, queue[GF_PD_MAX_DELAY];
    crossing rise_start, rise_end, band;
    wide peak, peak_time, trough, trough_time, iae, ise, itae, saturated, top_speed;
    mask live;
} lane_state;

INLINE wide load(const gf_pd_lanes *lanes, int first)
{
    wide values;
    memcpy(&values, lanes->at + first, sizeof values);
    return values;
}

INLINE void store(gf_pd_lanes *lanes, int first, wide values)
{
    memcpy(lanes->at + first, &values, sizeof values);
}

INLINE void load_lanes(lane_state *s, const gf_pd_kernel_job *job, int first)
{
    const wide zero = splat(0), start = splat(-1);
    s->k = load(&job->k, first);
    s->d = load(&job->d, first);
    s->i = load(&job->i, first);
    s->coast = load(&job->coast, first);
    s->push = load(&job->push, first);
    s->keep = 1 - load(&job->drag, first);
    s->least = load(&job->least, first);
    s->most = load(&job->most, first);
    s->kick = load(&job->kick, first);
    s->e = s->peak = s->trough = start;
    s->v = s->sum = s->peak_time = s->trough_time = s->itae = s->saturated = s->top_speed = zero;
    s->iae = s->ise = splat(-0.5); /* the trapezoid rule gives the first sample half its weight */
    s->rise_start = s->rise_end = s->band = (crossing){zero, start, start};
    for (int slot = 0; slot < job->delay; slot++)
        s->queue[slot] = zero;
    s->live = below(start, zero);
}

INLINE void record_crossing(crossing *kept, mask now, wide period, wide before, wide after)
{
    kept->period = choose(now, period, kept->period);
    kept->before = choose(now, before, kept->before);
    kept->after = choose(now, after, kept->after);
}

/* The effort that acts in this period. `full` adds what most loops lack: a sum and a delay. */
INLINE wide control(lane_state *s, int slot, bool full)
{
    const wide sum = s->sum - s->i * s->e;
    wide wanted = s->kick;
    if (full)
        wanted += sum;
    wanted = (wanted - s->k * s->e) - s->d * s->v;
    const wide u = smaller(larger(wanted, s->least), s->most);
    s->saturated = choose(differs(u, wanted), s->saturated + 1, s->saturated);
    s->kick = splat(0);
    if (!full)
        return u;
    s->sum = choose(below((wanted - u) * s->e, splat(0)), s->sum, sum);
    if (slot < 0)
        return u;
    const wide due = s->queue[slot];
    s->queue[slot] = u;
    return due;
}

INLINE void advance(lane_state *s, wide period, int slot, bool full, bool rising)
{
    const wide u = control(s, slot, full), e = s->e, size = magnitude(e);
    s->e = (e + s->coast * s->v) + s->push * u;
    s->v = s->keep * s->v + u;

    s->iae += size;
    s->ise += e * e;
    s->itae += period * size;
    if (full)
        s->top_speed = larger(s->top_speed, magnitude(s->v));
    if (rising) {
        record_crossing(&s->rise_start, below(s->peak, splat(GF_PD_RISE_START)), period, e, s->e);
        record_crossing(&s->rise_end, below(s->peak, splat(GF_PD_RISE_END)), period, e, s->e);
    }
    record_crossing(&s->band, below(splat(GF_PD_BAND), size), period, e, s->e);
    s->peak_time = choose(below(s->peak, s->e), period, s->peak_time);
    s->peak = larger(s->peak, s->e);
    s->trough_time = choose(below(s->e, s->trough), period, s->trough_time);
    s->trough = smaller(s->trough, s->e);
}

/* Below the limit, a loop with no sum or delay obeys x'' = trace x' - det x in its error and in its
 * effort alike. Then the Lyapunov function a (x' - x)^2 + p0 (x' + x)^2 / 4 never grows, which
 * bounds every later x. */
typedef struct {
    wide trace, det, p0, a;
} recurrence;

INLINE mask stays_within(const recurrence *r, wide now, wide next, wide bound)
{
    const wide change = next - now, mean = (next + now) * 0.5;
    const wide energy = r->a * change * change + r->p0 * mean * mean;
    return below(energy * (4 * r->a + r->p0), bound * bound * (4 * r->a * r->p0));
}

/* Adds the rest of each integral in closed form, which is exact if the error keeps its sign. */
INLINE void add_tails(lane_state *s, const recurrence *r, mask done, wide next, wide period)
{
    const wide e = s->e, b = next - r->trace * e, per_p0 = 1 / r->p0;
    const wide sum = (e + b) * per_p0;
    const wide weighted = (b - sum * (2 * r->det - r->trace)) * per_p0 + period * sum;
    const wide squares = ((1 + r->det) * (e * e + b * b) + 2 * r->trace * e * b) * per_p0 /
                         ((1 - r->det) * 4 * r->a);
    s->iae = choose(done, s->iae + magnitude(sum), s->iae);
    s->itae = choose(done, s->itae + magnitude(weighted), s->itae);
    s->ise = choose(done, s->ise + magnitude(squares), s->ise);
}

/* The lanes that may retire; or, at the `end` of the run, those that would stay in the band. */
INLINE mask settle_second_order(lane_state *s, wide period, bool end)
{
    const wide zero = splat(0), drag = 1 - s->keep;
    const wide p0 = s->k * (s->coast + s->push * drag), p1 = s->k * s->push + s->d + drag;
    const recurrence r = {2 - p1, 1 - (p1 - p0), p0, (4 - 2 * p1 + p0) * 0.25};
    const wide e = s->e, u = -(s->k * e + s->d * s->v);
    const wide next = (e + s->coast * s->v) + s->push * u;
    const wide next_u = -(s->k * next + s->d * (s->keep * s->v + u));

    /* With real poles, an error that shrinks no faster than their mean never changes sign. */
    const mask real = unless(below(zero, r.trace), below(p1 * p1, 4 * p0));
    const mask creeps = both(real, below(r.trace * e * e, 2 * next * e));
    const wide swing = larger(splat(AT_REST), smaller(s->peak, splat(SMALL_SWING)));
    const wide creep =
        choose(below(e, zero), splat(GF_PD_BAND), smaller(s->peak, splat(GF_PD_BAND)));
    const wide bound =
        larger(splat(end ? GF_PD_BAND : 0), choose(creeps, larger(creep, swing), swing));

    const mask done = both(both(s->live, stays_within(&r, e, next, bound)),
                           stays_within(&r, u, next_u, smaller(s->most, -s->least)));
    if (any(done))
        add_tails(s, &r, done, next, period);
    return done;
}

/* With a sum or a delay there is no cheap bound, so every state must be small, measured as the
 * error that it could cause. */
INLINE mask settle_higher_order(const lane_state *s, int delay, bool end)
{
    wide effort = magnitude(s->sum);
    for (int slot = 0; slot < delay; slot++)
        effort = larger(effort, magnitude(s->queue[slot]));
    const wide bound = splat(end ? GF_PD_BAND : AT_REST);
    return both(both(s->live, below(effort, bound * s->k)),
                below(s->k * s->e * s->e + s->v * s->v, bound * bound * s->k));
}

INLINE void retire(lane_state *s, const gf_pd_kernel_job *job, wide period, bool full, bool end)
{
    if (!any(both(s->live, below(magnitude(s->e), splat(GF_PD_BAND)))))
        return;
    const mask done = full && (job->integrates || job->delay > 0)
                          ? settle_higher_order(s, job->delay, end)
                          : settle_second_order(s, period, end);
    const wide zero = splat(0);
    s->e = choose(done, zero, s->e);
    s->v = choose(done, zero, s->v);
    s->sum = choose(done, zero, s->sum);
    for (int slot = 0; full && slot < job->delay; slot++)
        s->queue[slot] = choose(done, zero, s->queue[slot]);
    s->live = unless(s->live, done);
}

INLINE wide time_of(const crossing *kept, wide level, mask missed)
{
    return choose(missed, splat(GF_NULL),
                  kept->period + (level - kept->before) / (kept->after - kept->before));
}

INLINE void store_lanes(const lane_state *s, gf_pd_kernel_job *job, int first)
{
    const wide start = splat(GF_PD_RISE_START), end = splat(GF_PD_RISE_END);
    const wide edge =
        choose(below(s->band.before, splat(0)), splat(-GF_PD_BAND), splat(GF_PD_BAND));
    store(&job->rise_started, first, time_of(&s->rise_start, start, below(s->peak, start)));
    store(&job->rise_ended, first, time_of(&s->rise_end, end, below(s->peak, end)));
    store(&job->entered_band, first, time_of(&s->band, edge, s->live));
    store(&job->peak, first, s->peak);
    store(&job->peak_time, first, s->peak_time + 1);
    store(&job->trough, first, s->trough);
    store(&job->trough_time, first, s->trough_time + 1);
    store(&job->iae, first, s->iae);
    store(&job->ise, first, s->ise);
    store(&job->itae, first, s->itae);
    store(&job->saturated, first, s->saturated);
    store(&job->top_speed, first, s->top_speed);
}

INLINE void run_periods(lane_state states[INTERLEAVE], const gf_pd_kernel_job *job, int64_t from,
                        int64_t to, bool full, bool rising)
{
    for (int64_t period = from; period < to; period++) {
        const int slot = full && job->delay > 0 ? (int)(period % job->delay) : -1;
#pragma GCC unroll 2
        for (int n = 0; n < INTERLEAVE; n++)
            advance(&states[n], splat((double)period), slot, full, rising);
    }
}

INLINE void run_lanes(gf_pd_kernel_job *job, int first, bool full)
{
    lane_state states[INTERLEAVE];
    for (int n = 0; n < INTERLEAVE; n++)
        load_lanes(&states[n], job, first + n * WIDTH);

    bool live = true, rising = true;
    for (int64_t from = 0; live && from < job->periods; from += PERIODS_PER_CHECK) {
        const bool end = from + PERIODS_PER_CHECK >= job->periods;
        const int64_t to = end ? job->periods : from + PERIODS_PER_CHECK;
        if (rising)
            run_periods(states, job, from, to, full, true);
        else
            run_periods(states, job, from, to, full, false);

        live = rising = false;
#pragma GCC unroll 2
        for (int n = 0; n < INTERLEAVE; n++) {
            retire(&states[n], job, splat((double)to), full, end);
            live |= any(states[n].live);
            rising |= any(below(states[n].peak, splat(GF_PD_RISE_END)));
        }
    }
    for (int n = 0; n < INTERLEAVE; n++)
        store_lanes(&states[n], job, first + n * WIDTH);
}

static void run_steady(gf_pd_kernel_job *job)
{
    const bool full = job->integrates || job->delay > 0 || job->watches_speed;
    for (int first = 0; first < job->count; first += INTERLEAVE * WIDTH) {
        if (full)
            run_lanes(job, first, true);
        else
            run_lanes(job, first, false);
    }
}
