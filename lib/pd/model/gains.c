/* The ways to state a pair of gains. */
#include "pd/model/model.h"

double gf_pd_gain_scale(const gf_pd_model *model, gf_pd_loop_kind loop)
{
    const gf_pd_config *config = &model->config;
    if (loop == GF_PD_POSITION)
        return config->mode == GF_PD_FORCE ? config->mass : 1;
    return config->rotation_mode == GF_PD_FORCE ? gf_pd_component(model->inertia, config->axis) : 1;
}

static gf_pd_gains completed(gf_pd_gains gains, double omega, double ratio, double scale)
{
    if (isnan(gains.kp))
        gains.kp = scale * omega * omega;
    if (isnan(gains.kd))
        gains.kd = 2 * ratio * sqrt(gains.kp * scale);
    return gains;
}

gf_pd_gains gf_pd_gains_of(const gf_pd_config *config, gf_pd_loop_kind loop, double scale)
{
    if (loop == GF_PD_ROTATION)
        return completed(
            (gf_pd_gains){config->rotation_kp, config->rotation_kd, config->rotation_ki},
            2 * M_PI * config->rotation_frequency, config->rotation_damping_ratio, scale);

    gf_pd_gains gains = {config->kp, config->kd, config->ki};
    double omega = 2 * M_PI * config->frequency, ratio = config->damping_ratio;
    if (!isnan(config->smooth_time)) {
        omega = 2 / config->smooth_time;
        ratio = gf_or_default(ratio, 1);
    } else if (!isnan(config->half_life)) {
        const double decay = 2 * M_LN2 / config->half_life;
        gains.kd = 2 * decay * scale;
        omega = gf_or_default(omega, decay / gf_or_default(ratio, 1));
    }
    return completed(gains, omega, ratio, scale);
}

void gf_pd_set_gains(gf_pd_config *config, gf_pd_loop_kind loop, gf_pd_gains gains)
{
    if (loop == GF_PD_ROTATION) {
        config->rotation_kp = gains.kp;
        config->rotation_kd = gains.kd;
        config->rotation_ki = gains.ki;
        config->rotation_frequency = config->rotation_damping_ratio = GF_AUTO;
    } else {
        config->kp = gains.kp;
        config->kd = gains.kd;
        config->ki = gains.ki;
        config->frequency = config->damping_ratio = GF_AUTO;
        config->half_life = config->smooth_time = GF_AUTO;
    }
}

bool gf_pd_require_gains(const gf_pd_model *model, gf_pd_loop_kind loop, gf_error *error)
{
    if (loop == GF_PD_ROTATION)
        return model->has_rotation ||
               gf_fail(error, "the rotation gains are missing; give rotation_kp and rotation_kd, "
                              "or rotation_frequency and rotation_damping_ratio");
    return model->has_position ||
           gf_fail(error, "the gains are missing; give kp and kd (or frequency and damping_ratio), "
                          "a config, or a preset such as hover-robot");
}
