/* The step kernel, written once. The including file defines KERNEL (the function's name), WIDTH,
 * the types `wide` and `mask`, and splat, below, differs, both, unless, any, choose, larger,
 * smaller and magnitude on them (kernel_scalar.c says what each means).
 *
 * A lane retires once it has provably settled: its state is set to exactly 0, where further periods
 * change none of its results. So they do not depend on which lanes it shared a vector with. */
#include "pd/kernel/kernel.h"
#include "pd/kernel/metrics.h"

#include <gamefeel/pd.h>

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* One period's arithmetic is a chain, so two vectors are run side by side to keep the units busy.
 */
enum { ABREAST = WIDTH > 1 ? 2 : 1, PERIODS_PER_CHECK = 8 };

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
    wide peak, peak_time, iae, ise, itae, saturated, top_speed;
    mask live;
} flight;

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

INLINE void take_off(flight *f, const gf_pd_kernel_job *job, int first)
{
    const wide zero = splat(0), start = splat(-1);
    f->k = load(&job->k, first);
    f->d = load(&job->d, first);
    f->i = load(&job->i, first);
    f->coast = load(&job->coast, first);
    f->push = load(&job->push, first);
    f->keep = 1 - load(&job->drag, first);
    f->least = load(&job->least, first);
    f->most = load(&job->most, first);
    f->kick = load(&job->kick, first);
    f->e = f->peak = start;
    f->v = f->sum = f->peak_time = f->itae = f->saturated = f->top_speed = zero;
    f->iae = f->ise = splat(-0.5); /* the trapezoid rule gives the first sample half its weight */
    f->rise_start = f->rise_end = f->band = (crossing){zero, start, start};
    for (int slot = 0; slot < job->delay; slot++)
        f->queue[slot] = zero;
    f->live = below(start, zero);
}

INLINE void note(crossing *kept, mask now, wide period, wide before, wide after)
{
    kept->period = choose(now, period, kept->period);
    kept->before = choose(now, before, kept->before);
    kept->after = choose(now, after, kept->after);
}

/* The effort that acts in this period. `full` adds what most loops lack: a sum and a delay. */
INLINE wide control(flight *f, int slot, bool full)
{
    const wide sum = f->sum - f->i * f->e;
    wide wanted = f->kick;
    if (full)
        wanted += sum;
    wanted = (wanted - f->k * f->e) - f->d * f->v;
    const wide u = smaller(larger(wanted, f->least), f->most);
    f->saturated = choose(differs(u, wanted), f->saturated + 1, f->saturated);
    f->kick = splat(0);
    if (!full)
        return u;
    f->sum = choose(below((wanted - u) * f->e, splat(0)), f->sum, sum);
    if (slot < 0)
        return u;
    const wide due = f->queue[slot];
    f->queue[slot] = u;
    return due;
}

INLINE void advance(flight *f, wide period, int slot, bool full, bool rising)
{
    const wide u = control(f, slot, full), e = f->e, size = magnitude(e);
    f->e = (e + f->coast * f->v) + f->push * u;
    f->v = f->keep * f->v + u;

    f->iae += size;
    f->ise += e * e;
    f->itae += period * size;
    if (full)
        f->top_speed = larger(f->top_speed, magnitude(f->v));
    if (rising) {
        note(&f->rise_start, below(f->peak, splat(GF_PD_RISE_START)), period, e, f->e);
        note(&f->rise_end, below(f->peak, splat(GF_PD_RISE_END)), period, e, f->e);
    }
    note(&f->band, below(splat(GF_PD_BAND), size), period, e, f->e);
    f->peak_time = choose(below(f->peak, f->e), period, f->peak_time);
    f->peak = larger(f->peak, f->e);
}

/* Below the limit, a loop with no sum or delay obeys x'' = trace x' - det x in its error and in its
 * effort alike. Then a (x' - x)^2 + p0 (x' + x)^2 / 4 never grows, which bounds every later x. */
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
INLINE void add_tails(flight *f, const recurrence *r, mask done, wide next, wide period)
{
    const wide e = f->e, b = next - r->trace * e, per_p0 = 1 / r->p0;
    const wide sum = (e + b) * per_p0;
    const wide weighted = (b - sum * (2 * r->det - r->trace)) * per_p0 + period * sum;
    const wide squares = ((1 + r->det) * (e * e + b * b) + 2 * r->trace * e * b) * per_p0 /
                         ((1 - r->det) * 4 * r->a);
    f->iae = choose(done, f->iae + magnitude(sum), f->iae);
    f->itae = choose(done, f->itae + magnitude(weighted), f->itae);
    f->ise = choose(done, f->ise + magnitude(squares), f->ise);
}

/* The lanes that may retire; or, at the `end` of the run, those that would stay in the band. */
INLINE mask settle_second_order(flight *f, wide period, bool end)
{
    const wide zero = splat(0), drag = 1 - f->keep;
    const wide p0 = f->k * (f->coast + f->push * drag), p1 = f->k * f->push + f->d + drag;
    const recurrence r = {2 - p1, 1 - (p1 - p0), p0, (4 - 2 * p1 + p0) * 0.25};
    const wide e = f->e, u = -(f->k * e + f->d * f->v);
    const wide next = (e + f->coast * f->v) + f->push * u;
    const wide next_u = -(f->k * next + f->d * (f->keep * f->v + u));

    /* With real poles, an error that shrinks no faster than their mean never changes sign. */
    const mask real = unless(below(zero, r.trace), below(p1 * p1, 4 * p0));
    const mask creeps = both(real, below(r.trace * e * e, 2 * next * e));
    const wide swing = larger(splat(AT_REST), smaller(f->peak, splat(SMALL_SWING)));
    const wide creep =
        choose(below(e, zero), splat(GF_PD_BAND), smaller(f->peak, splat(GF_PD_BAND)));
    const wide bound =
        larger(splat(end ? GF_PD_BAND : 0), choose(creeps, larger(creep, swing), swing));

    const mask done = both(both(f->live, stays_within(&r, e, next, bound)),
                           stays_within(&r, u, next_u, smaller(f->most, -f->least)));
    if (any(done))
        add_tails(f, &r, done, next, period);
    return done;
}

/* With a sum or a delay there is no cheap bound, so every state must be small, measured as the
 * error that it could cause. */
INLINE mask settle_higher_order(const flight *f, int delay, bool end)
{
    wide effort = magnitude(f->sum);
    for (int slot = 0; slot < delay; slot++)
        effort = larger(effort, magnitude(f->queue[slot]));
    const wide bound = splat(end ? GF_PD_BAND : AT_REST);
    return both(both(f->live, below(effort, bound * f->k)),
                below(f->k * f->e * f->e + f->v * f->v, bound * bound * f->k));
}

INLINE void retire(flight *f, const gf_pd_kernel_job *job, wide period, bool full, bool end)
{
    if (!any(both(f->live, below(magnitude(f->e), splat(GF_PD_BAND)))))
        return;
    const mask done = full && (job->integrates || job->delay > 0)
                          ? settle_higher_order(f, job->delay, end)
                          : settle_second_order(f, period, end);
    const wide zero = splat(0);
    f->e = choose(done, zero, f->e);
    f->v = choose(done, zero, f->v);
    f->sum = choose(done, zero, f->sum);
    for (int slot = 0; full && slot < job->delay; slot++)
        f->queue[slot] = choose(done, zero, f->queue[slot]);
    f->live = unless(f->live, done);
}

INLINE wide time_of(const crossing *kept, wide level, mask missed)
{
    return choose(missed, splat(GF_NULL),
                  kept->period + (level - kept->before) / (kept->after - kept->before));
}

INLINE void land(const flight *f, gf_pd_kernel_job *job, int first)
{
    const wide start = splat(GF_PD_RISE_START), end = splat(GF_PD_RISE_END);
    const wide edge =
        choose(below(f->band.before, splat(0)), splat(-GF_PD_BAND), splat(GF_PD_BAND));
    store(&job->rise_started, first, time_of(&f->rise_start, start, below(f->peak, start)));
    store(&job->rise_ended, first, time_of(&f->rise_end, end, below(f->peak, end)));
    store(&job->entered_band, first, time_of(&f->band, edge, f->live));
    store(&job->peak, first, f->peak);
    store(&job->peak_time, first, f->peak_time + 1);
    store(&job->iae, first, f->iae);
    store(&job->ise, first, f->ise);
    store(&job->itae, first, f->itae);
    store(&job->saturated, first, f->saturated);
    store(&job->top_speed, first, f->top_speed);
}

INLINE void run_periods(flight flights[ABREAST], const gf_pd_kernel_job *job, int64_t from,
                        int64_t to, bool full, bool rising)
{
    for (int64_t period = from; period < to; period++) {
        const int slot = full && job->delay > 0 ? (int)(period % job->delay) : -1;
#pragma GCC unroll 2
        for (int n = 0; n < ABREAST; n++)
            advance(&flights[n], splat((double)period), slot, full, rising);
    }
}

INLINE void fly(gf_pd_kernel_job *job, int first, bool full)
{
    flight flights[ABREAST];
    for (int n = 0; n < ABREAST; n++)
        take_off(&flights[n], job, first + n * WIDTH);

    bool live = true, rising = true;
    for (int64_t from = 0; live && from < job->periods; from += PERIODS_PER_CHECK) {
        const bool end = from + PERIODS_PER_CHECK >= job->periods;
        const int64_t to = end ? job->periods : from + PERIODS_PER_CHECK;
        if (rising)
            run_periods(flights, job, from, to, full, true);
        else
            run_periods(flights, job, from, to, full, false);

        live = rising = false;
#pragma GCC unroll 2
        for (int n = 0; n < ABREAST; n++) {
            retire(&flights[n], job, splat((double)to), full, end);
            live |= any(flights[n].live);
            rising |= any(below(flights[n].peak, splat(GF_PD_RISE_END)));
        }
    }
    for (int n = 0; n < ABREAST; n++)
        land(&flights[n], job, first + n * WIDTH);
}

void KERNEL(gf_pd_kernel_job *job)
{
    const bool full = job->integrates || job->delay > 0 || job->watches_speed;
    for (int first = 0; first < job->count; first += ABREAST * WIDTH) {
        if (full)
            fly(job, first, true);
        else
            fly(job, first, false);
    }
}
