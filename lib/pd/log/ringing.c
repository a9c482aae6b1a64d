/* The overshoot and the ringing of a logged step, which need no rest position: the period from its
 * turning points, and the damping ratio from the logarithmic decrement of the swings between them.
 */
#include "pd/log/analyze.h"

enum { MOST_TURNS = 9 };

#define LEAST_SWING 0.01 /* of the step's whole travel */

typedef struct {
    double t, x;
} point;

static point point_at(const gf_pd_log *trace, int64_t index)
{
    const gf_pd_sample *sample = gf_pd_log_at(trace, index);
    return (point){sample->t, sample->position[trace->main]};
}

/* The vertex of the parabola through an extreme sample and its neighbours. */
static point vertex_at(const gf_pd_log *trace, int64_t index)
{
    const point a = point_at(trace, index - 1), b = point_at(trace, index),
                c = point_at(trace, index + 1);
    const double rise = (b.x - a.x) / (b.t - a.t),
                 bend = ((c.x - b.x) / (c.t - b.t) - rise) / (c.t - a.t);
    const double slope = rise + bend * (b.t - a.t);
    return bend == 0 ? b : (point){b.t - slope / (2 * bend), b.x - slope * slope / (4 * bend)};
}

/* The start, and each extreme that the body then leaves by more than `least`. */
static int find_turns(const gf_pd_log *trace, const gf_pd_segment *segment, double least,
                      point turns[MOST_TURNS])
{
    int count = 1;
    int64_t extreme = segment->first;
    turns[0] = point_at(trace, extreme);
    double heading = 0, furthest = turns[0].x;
    for (int64_t i = segment->first + 1; i <= segment->last && count < MOST_TURNS; i++) {
        const double x = point_at(trace, i).x, move = x - furthest;
        if (move * heading <= 0 && fabs(move) <= least)
            continue;
        if (move * heading < 0)
            turns[count++] = vertex_at(trace, extreme);
        heading = copysign(1, move);
        extreme = i;
        furthest = x;
    }
    return count;
}

gf_pd_ringing gf_pd_ringing_of(const gf_pd_log *trace, const gf_pd_segment *segment, double target,
                               double noise)
{
    double low = segment->from, high = segment->from;
    for (int64_t i = segment->first; i <= segment->last; i++) {
        low = fmin(low, point_at(trace, i).x);
        high = fmax(high, point_at(trace, i).x);
    }
    const double overshoot =
        ((target > segment->from ? high : low) - target) / (target - segment->from);
    gf_pd_ringing ringing = {isfinite(overshoot) ? 100 * fmax(0, overshoot) : GF_NULL, GF_NULL,
                             GF_NULL};

    point turns[MOST_TURNS];
    const int count =
        find_turns(trace, segment, fmax(LEAST_SWING * (high - low), 8 * noise), turns);
    if (count < 3)
        return ringing;
    /* A limit or a delay bends the first swing, so it counts only where it must. */
    const point *first = &turns[count > 3], *last = &turns[count - 1];
    const double swings = (double)(last - first);
    const double decrement =
        log(fabs(first[1].x - first->x) / fabs(last->x - last[-1].x)) / (swings - 1);
    ringing.period = 2 * (last->t - first->t) / swings;
    ringing.damping_ratio = decrement / hypot(M_PI, decrement);
    return ringing;
}
