#include "gesture/recognize/velocity.h"

enum { MOVES_IN_MEAN = 5 };

/* Newest first, and relative to the newest, so that a large clock or offset costs no precision. */
typedef struct {
    int count;
    double t[GF_VELOCITY_SAMPLES];
    gf_vec2 at[GF_VELOCITY_SAMPLES];
} window;

static void fill_window(window *recent, const gf_gesture_history *history, int64_t gap_ns)
{
    const gf_gesture_sample *newest = gf_gesture_history_at(history, 0), *newer = newest;
    const int64_t horizon_ns =
        2 * gap_ns > GF_VELOCITY_HORIZON_NS ? 2 * gap_ns : GF_VELOCITY_HORIZON_NS;
    recent->count = 0;
    for (size_t age = 0; age < gf_min_size(history->added, GF_VELOCITY_SAMPLES); age++) {
        const gf_gesture_sample *sample = gf_gesture_history_at(history, age);
        if (newest->time_ns - sample->time_ns > horizon_ns ||
            newer->time_ns - sample->time_ns > gap_ns)
            break;
        recent->t[recent->count] = (double)(sample->time_ns - newest->time_ns) / 1e9;
        recent->at[recent->count++] = gf_gesture_offset(newest->at, sample->at);
        newer = sample;
    }
}

/* Of the move that ended at sample `age`. */
static gf_vec2 move_velocity(const window *recent, int age)
{
    return gf_vec2_scale(gf_vec2_sub(recent->at[age], recent->at[age + 1]),
                         1 / (recent->t[age] - recent->t[age + 1]));
}

/* The slope at t = 0 of the least-squares parabola. In the orthogonal basis 1, u, u^2 - a u - b,
 * where u is the time from the mean, each coefficient is one quotient and nothing need be solved.
 */
static gf_vec2 parabola_slope(const window *recent)
{
    double mean = 0, u2 = 0, u3 = 0, q2 = 0;
    for (int i = 0; i < recent->count; i++)
        mean += recent->t[i];
    mean /= recent->count;
    for (int i = 0; i < recent->count; i++) {
        const double u = recent->t[i] - mean;
        u2 += u * u;
        u3 += u * u * u;
    }
    const double a = u3 / u2, b = u2 / recent->count;
    gf_vec2 linear = {0, 0}, square = {0, 0};
    for (int i = 0; i < recent->count; i++) {
        const double u = recent->t[i] - mean, q = u * u - a * u - b;
        q2 += q * q;
        linear = gf_vec2_add(linear, gf_vec2_scale(recent->at[i], u));
        square = gf_vec2_add(square, gf_vec2_scale(recent->at[i], q));
    }
    return gf_vec2_add(gf_vec2_scale(linear, 1 / u2), gf_vec2_scale(square, (-2 * mean - a) / q2));
}

static double speed_from_energy(double energy)
{
    return copysign(sqrt(2 * fabs(energy)), energy);
}

/* The finger pushes a unit mass; each move does work on it. */
static gf_vec2 impulse(const window *recent)
{
    gf_vec2 energy = {0, 0};
    for (int age = recent->count - 2; age >= 0; age--) {
        const gf_vec2 v = move_velocity(recent, age);
        energy.x += (v.x - speed_from_energy(energy.x)) * fabs(v.x);
        energy.y += (v.y - speed_from_energy(energy.y)) * fabs(v.y);
        if (age == recent->count - 2)
            energy = gf_vec2_scale(energy, 0.5);
    }
    return (gf_vec2){speed_from_energy(energy.x), speed_from_energy(energy.y)};
}

static gf_vec2 mean_velocity(const window *recent)
{
    gf_vec2 sum = {0, 0};
    for (int age = 0; age < recent->count - 1; age++)
        sum = gf_vec2_add(sum, move_velocity(recent, age));
    return gf_vec2_scale(sum, 1.0 / (recent->count - 1));
}

static gf_vec2 velocity_by(gf_gesture_velocity method, const window *recent)
{
    if (method == GF_VELOCITY_IMPULSE)
        return impulse(recent);
    if (method == GF_VELOCITY_MEAN || recent->count == 2)
        return mean_velocity(recent);
    return parabola_slope(recent);
}

gf_gesture_release gf_gesture_estimate_velocity(const gf_gesture_history *history,
                                                gf_gesture_velocity method, int64_t gap_ns)
{
    window recent;
    fill_window(&recent, history, gap_ns);
    if (recent.count < (method == GF_VELOCITY_FLUTTER ? 3 : 2))
        return (gf_gesture_release){0};
    if (method == GF_VELOCITY_LAST)
        recent.count = 2;
    if (method == GF_VELOCITY_MEAN && recent.count > MOVES_IN_MEAN)
        recent.count = MOVES_IN_MEAN + 1;

    return (gf_gesture_release){velocity_by(method, &recent),
                                gf_vec2_sub(recent.at[0], recent.at[recent.count - 1]),
                                move_velocity(&recent, 0)};
}
