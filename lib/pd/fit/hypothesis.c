#include "pd/fit/hypothesis.h"

/* The evidence that one more unknown must bring, which is about three standard deviations; that
 * another load or other choice must; and that a delay must, which is common. */
#define PRICE_OF_UNKNOWN 10
#define PRICE_OF_LOAD 7
#define PRICE_OF_CHOICE 5
#define PRICE_OF_DELAY 3

gf_pd_model gf_pd_model_of_hypothesis(const gf_pd_fit_problem *problem,
                                      const gf_pd_hypothesis *hypothesis)
{
    const int *choices = hypothesis->choices, load = choices[GF_PD_FIT_LOAD];
    const double *values = hypothesis->values;
    gf_pd_model model = problem->model;
    gf_pd_config *config = &model.config;
    config->kp = values[GF_PD_FIT_KP];
    config->kd = values[GF_PD_FIT_KD];
    config->ki = choices[GF_PD_FIT_SUMS] ? values[GF_PD_FIT_KI] : 0;
    config->force_limit = choices[GF_PD_FIT_LIMITED] ? fabs(values[GF_PD_FIT_LIMIT]) : GF_NONE;
    config->force_min =
        choices[GF_PD_FIT_FLOORED] ? values[GF_PD_FIT_FORCE_MIN] : problem->given_force_min;
    if (choices[GF_PD_FIT_LAGS])
        config->actuator_lag = fabs(values[GF_PD_FIT_LAG]);
    if (choices[GF_PD_FIT_SUM_LIMITED])
        config->integral_limit = fabs(values[GF_PD_FIT_SUM_LIMIT]);
    config->delay_frames = choices[GF_PD_FIT_DELAY];
    if (choices[GF_PD_FIT_DERIVATIVE])
        config->derivative =
            config->derivative == GF_PD_ON_ERROR ? GF_PD_ON_MEASUREMENT : GF_PD_ON_ERROR;
    if (load == GF_PD_LOAD_NONE || load == GF_PD_LOAD_UNKNOWN)
        config->gravity = 0;
    if (load == GF_PD_LOAD_FEEDFORWARD)
        config->gravity_feedforward = !config->gravity_feedforward;
    if (load == GF_PD_LOAD_OTHER_UP) {
        config->up = config->up == GF_PD_Y_UP ? GF_PD_Z_UP : GF_PD_Y_UP;
        model.up = config->up == GF_PD_Y_UP ? GF_PD_Y : GF_PD_Z;
    }
    model.timing.frame =
        problem->rows.interval / problem->frames_per_row[choices[GF_PD_FIT_SPARSE]];
    if (gf_pd_fit_turns(problem)) {
        gf_pd_set_gains(config, GF_PD_ROTATION, (gf_pd_gains){config->kp, config->kd, config->ki});
        config->torque_limit = config->force_limit;
        config->rotation_integral_limit = config->integral_limit;
        model.has_rotation = true;
        model.has_position = false;
    }
    return model;
}

bool gf_pd_is_unknown(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                      int unknown)
{
    if (unknown < GF_PD_FIT_PUSH)
        return unknown < GF_PD_FIT_KI ||
               hypothesis->choices[GF_PD_FIT_SUMS + unknown - GF_PD_FIT_KI];
    const int axis = (unknown - GF_PD_FIT_PUSH) % 3;
    if (!problem->rows.moves[axis])
        return false;
    if (unknown < GF_PD_FIT_TARGET)
        return hypothesis->choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_UNKNOWN;
    return !problem->log->has_target ||
           (problem->log->target_along_main && axis != problem->rows.main);
}

double gf_pd_pace_of(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    const double scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION),
                 interval = problem->rows.interval;
    return gf_clamp(sqrt(fabs(hypothesis->values[GF_PD_FIT_KP]) / scale),
                    1 / (interval * (double)problem->rows.count), 2 / interval);
}

double gf_pd_usual_size(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                        int unknown)
{
    const gf_pd_config *config = &problem->model.config;
    const double scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION),
                 pace = gf_pd_pace_of(problem, hypothesis),
                 acceleration = problem->rows.range * pace * pace;
    switch (unknown) {
    case GF_PD_FIT_KP:
        return scale * pace * pace;
    case GF_PD_FIT_KD:
        return pace * (config->kd_per_step ? problem->rows.interval : scale);
    case GF_PD_FIT_KI:
        return scale * pace * pace * pace;
    case GF_PD_FIT_LAG:
        return 1 / pace;
    case GF_PD_FIT_SUM_LIMIT:
        return scale * acceleration;
    default:
        return unknown >= GF_PD_FIT_TARGET ? problem->rows.range : config->mass * acceleration;
    }
}

gf_pd_gains gf_pd_gains_for(const gf_pd_fit_problem *problem, gf_pd_gains felt, double step)
{
    const gf_pd_config *config = &problem->model.config;
    const double scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION);
    if (config->controller == GF_PD_EXPLICIT)
        return (gf_pd_gains){felt.kp * scale, felt.kd * (config->kd_per_step ? step : scale),
                             felt.ki * scale};
    const double factor = fmax(1 - felt.kd * step, 1e-3) / scale; /* see gf_pd_implicit_factor */
    return (gf_pd_gains){felt.kp / factor, (felt.kd - felt.kp * step) / factor, felt.ki / factor};
}

static double price_of_load(const gf_pd_fit_problem *problem, int load)
{
    if (load == GF_PD_LOAD_FEEDFORWARD)
        return PRICE_OF_LOAD + (problem->carries_weight ? -0.5 : 1);
    if (load == GF_PD_LOAD_NONE && gf_pd_fit_is_level(problem) &&
        !problem->model.config.gravity_feedforward)
        return -1;
    return load == GF_PD_LOAD_AS_GIVEN ? 0 : PRICE_OF_LOAD + (load != GF_PD_LOAD_NONE);
}

static double price_of(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    const int *choices = hypothesis->choices, delay = choices[GF_PD_FIT_DELAY];
    double price = hypothesis->segment_unknowns + price_of_load(problem, choices[GF_PD_FIT_LOAD]) +
                   (delay > 0 ? PRICE_OF_DELAY + 0.1 * delay : 0) +
                   (choices[GF_PD_FIT_START] == GF_PD_START_MOVING ? PRICE_OF_UNKNOWN : 0) +
                   (choices[GF_PD_FIT_FLOORED] ? 1 : 0); /* a limit is the commoner of the two */
    /* A lag with a derivative on the error moves just like a PID loop, which is far commoner. */
    price += choices[GF_PD_FIT_LAGS] && choices[GF_PD_FIT_DERIVATIVE] ? PRICE_OF_CHOICE : 0;
    for (int i = GF_PD_FIT_LEAD; i <= GF_PD_FIT_DERIVATIVE; i++)
        price += choices[i] ? PRICE_OF_CHOICE : 0;
    for (int i = 0; i < GF_PD_FIT_UNKNOWNS; i++)
        price += gf_pd_is_unknown(problem, hypothesis, i) ? PRICE_OF_UNKNOWN : 0;
    return price;
}

double gf_pd_evidence_for(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *a,
                          const gf_pd_hypothesis *b)
{
    const double inflation = (a->cost < b->cost ? a : b)->inflation;
    return (b->cost - a->cost) / inflation - (price_of(problem, a) - price_of(problem, b));
}
