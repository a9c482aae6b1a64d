#include "pd/log/tracking.h"
#include "core/math/vector.h"

enum { MOST_POINTS = 4000, MOST_STRIDES = 1000, REFINEMENTS = 16 };

#define SHORTEST_STRIDE 0.01 /* s */

/* The variance of the body's place about where the target was `lag` earlier. */
static double mismatch(const gf_pd_path_point *path, size_t count, double lag)
{
    gf_vec3 sum = {0, 0, 0};
    double squares = 0, points = 0;
    for (size_t i = 0, next = 1; i < count; i += 1 + count / MOST_POINTS) {
        const double t = path[i].t - lag;
        while (next + 1 < count && path[next].t < t)
            next++;
        const gf_pd_path_point *a = &path[next - 1], *b = &path[next];
        const gf_vec3 target =
            gf_vec3_lerp(a->target, b->target, gf_clamp((t - a->t) / (b->t - a->t), 0, 1));
        const gf_vec3 miss = gf_vec3_sub(path[i].position, target);
        sum = gf_vec3_add(sum, miss);
        squares += gf_vec3_dot(miss, miss);
        points++;
    }
    return (squares - gf_vec3_dot(sum, sum) / points) / points;
}

static bool target_moves(const gf_pd_path_point *path, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (gf_vec3_distance(path[i].target, path[0].target) > 0)
            return true;
    return false;
}

/* The minimum nearest to no delay, since a target that repeats itself has others. */
double gf_pd_lag_of(const gf_pd_path_point *path, size_t count)
{
    if (!target_moves(path, count))
        return GF_NULL;
    const double duration = path[count - 1].t - path[0].t;
    double stride = fmax(duration / (double)(count - 1), SHORTEST_STRIDE);
    double lag = 0, least = mismatch(path, count, 0);
    for (int strides = 0, refinements = 0; refinements < REFINEMENTS;) {
        const double later = mismatch(path, count, lag + stride),
                     earlier = mismatch(path, count, lag - stride);
        if (fmin(later, earlier) < least) {
            lag += later <= earlier ? stride : -stride;
            least = fmin(later, earlier);
        } else {
            stride /= 2;
            refinements++;
        }
        if (++strides > MOST_STRIDES || fabs(lag) > duration / 2)
            return GF_NULL;
    }
    return lag;
}
