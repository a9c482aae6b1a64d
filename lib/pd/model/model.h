/* A config with everything automatic worked out. */
#ifndef GF_PD_MODEL_MODEL_H
#define GF_PD_MODEL_MODEL_H

#include "pd/model/config.h"
#include "pd/model/frame_clock.h"
#include "pd/model/quat.h"

typedef struct {
    gf_pd_config given;
    gf_pd_config config; /* resolved; the gains of a loop that has none stay automatic */
    const gf_pd_engine_row *engine;
    gf_pd_timing timing;
    double metre; /* in the config's units */
    gf_pd_axis up;
    gf_vec3 inertia;
    bool has_position, has_rotation;
    double max_move_per_step, max_turn_per_step; /* the engine's caps, unless overridden */
} gf_pd_model;

/* Gains are optional here; gf_pd_require_gains insists on them. */
bool gf_pd_resolve(const gf_pd_config *config, int64_t seed, gf_pd_model *model, gf_error *error);

/* For a config whose fields are known to be in range. */
bool gf_pd_resolve_checked(const gf_pd_config *config, int64_t seed, gf_pd_model *model,
                           gf_error *error);

bool gf_pd_require_gains(const gf_pd_model *model, gf_pd_loop_kind loop, gf_error *error);

/* The timing of `config`, whose automatic timing fields it fills in. */
gf_pd_timing gf_pd_resolve_timing(gf_pd_config *config, int64_t seed);

/* What a gain is divided by to give an acceleration: the mass, the moment, or 1. */
double gf_pd_gain_scale(const gf_pd_model *model, gf_pd_loop_kind loop);

/* A loop's gains from whichever form `config` gives them in; kp or kd is NaN if it is missing. */
gf_pd_gains gf_pd_gains_of(const gf_pd_config *config, gf_pd_loop_kind loop, double scale);

/* Gives `config` these gains, and makes their other forms automatic. */
void gf_pd_set_gains(gf_pd_config *config, gf_pd_loop_kind loop, gf_pd_gains gains);

/* Where the config's track has the target at `t`, between its points or held beyond its ends.
 * `index` starts at 0, and keeps the place for a later `t`. */
gf_vec3 gf_pd_track_at(const gf_pd_config *config, double t, size_t *index);

/* Makes `config` run at this frame rate, rather than by `dt` or recorded frames. */
void gf_pd_set_fps(gf_pd_config *config, double fps);

/* A model whose position loop has the equation that `loop` has about one axis, with no limit. */
gf_pd_model gf_pd_single_axis_model(const gf_pd_model *model, gf_pd_loop_kind loop);

/* Stable PD, after Tan, Liu and Turk, and every joint drive: backward Euler over a step `h` turns
 * kd into kd + kp h, and multiplies the whole command by this. */
static inline double gf_pd_implicit_factor(gf_pd_gains gains, double scale, double h)
{
    return scale / (scale + (gains.kd + gains.kp * h) * h);
}

/* The share of the gap to its command that a lagging actuator closes in `period`. */
static inline double gf_pd_lag_share(double lag, double period)
{
    return lag > 0 ? -expm1(-period / lag) : 1;
}

static inline double gf_pd_natural_frequency(gf_pd_gains gains, double scale)
{
    return sqrt(gains.kp / scale);
}

static inline double gf_pd_damping_ratio(gf_pd_gains gains, double scale)
{
    return gains.kd / (2 * sqrt(gains.kp * scale));
}

#endif
