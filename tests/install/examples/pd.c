/* Logs a robot's flight, finds its gains from that log, tunes them, and drops a hover car. */
#include <gamefeel/pd.h>

#include <stdio.h>

typedef struct {
    char text[16384];
    size_t size;
} flight_log;

static bool add_row(void *context, const gf_pd_state *state)
{
    flight_log *log = context;
    log->size += (size_t)snprintf(log->text + log->size, 64, "%.6f,%.4f,%g\n", state->t,
                                  state->position.z, state->target.z);
    return log->size + 64 < sizeof log->text;
}

static bool fit_and_tune(bool *feasible, gf_error *error)
{
    gf_pd_config robot = gf_pd_default_config();
    flight_log log = {.size = 0};
    robot.target = (gf_vec3){0, 0, 100};
    if (!gf_pd_preset("hover-robot", &robot, NULL, error) ||
        !gf_pd_simulate(&robot, NULL, add_row, &log, error))
        return false;

    gf_pd_spec spec = gf_pd_default_spec();
    spec.max_overshoot_percent = 1;
    gf_pd_fitting fit;
    gf_pd_tuning tuned = {0};
    const bool ok =
        gf_pd_fit(&(gf_source){"flight", log.text, log.size}, &robot, NULL, NULL, &fit, error) &&
        gf_pd_tune(&fit.config, &spec, NULL, &tuned, error);
    if (ok)
        printf("The log fits kp %.4g, and kp %.4g would settle in %.3g s.\n", fit.kp.value,
               tuned.gains.kp, tuned.after.settling_time);
    *feasible = fit.accepted && tuned.feasible;
    gf_pd_fitting_free(&fit);
    gf_pd_tuning_free(&tuned);
    return ok;
}

static bool drop_car(gf_pd_hover_result *result, gf_error *error)
{
    gf_pd_config car = gf_pd_default_config();
    gf_pd_hover_config springs = gf_pd_default_hover_config();
    gf_strings *strings = gf_strings_new();
    const bool ok = gf_pd_hover_preset("hover-car", &car, &springs, strings, error) &&
                    gf_pd_simulate_hover(&car, &springs, NULL, NULL, NULL, result, error);
    gf_strings_free(strings);
    return ok;
}

int main(void)
{
    gf_pd_hover_result car;
    gf_error error;
    bool feasible;
    if (!fit_and_tune(&feasible, &error) || !drop_car(&car, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    printf("The car rests at %.3g m.\n", car.rest_height);
    return feasible && car.stable ? 0 : 1;
}
