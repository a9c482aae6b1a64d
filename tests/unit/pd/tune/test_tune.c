/* Tuned gains, against their spec and a brute-force grid. */
#include "pd/response/step.h"
#include "unit/pd/support.h"

static gf_pd_tuning tune(const gf_pd_config *config, const gf_pd_spec *spec)
{
    gf_pd_tuning result;
    gf_error error;
    ASSERT_OK(gf_pd_tune(config, spec, NULL, &result, &error));
    return result;
}

/* The worst settling time over the rates and both directions, or infinity if the spec is not met.
 */
static double worst_time(const gf_pd_model *models, const gf_pd_spec *spec, gf_pd_gains gains,
                         double give_up)
{
    double worst = 0;
    for (size_t i = 0; i < 2 * spec->rates.count && worst < give_up; i++) {
        gf_pd_loop loop = gf_pd_loop_of(&models[i / 2], GF_PD_POSITION);
        loop.step *= i % 2 ? -1 : 1;
        const gf_pd_step_result result = gf_pd_step_of(&models[i / 2], &loop, gains);
        if (result.verdict != GF_PD_SETTLES ||
            !(result.metrics.overshoot_percent <= spec->max_overshoot_percent) ||
            !(fabs(result.metrics.steady_state_error) <= spec->max_error))
            return GF_NONE;
        worst = fmax(worst, gf_or_default(result.metrics.settling_time, GF_NONE));
    }
    return worst;
}

TEST(tuned_gains_meet_the_spec_and_match_a_brute_force_grid)
{
    for (int trial = 0; trial < 8; trial++) {
        gf_random random = gf_random_stream(1, trial);
        gf_pd_config config = robot();
        config.engine = trial % 2 ? GF_PD_RAPIER : GF_PD_GENERIC;
        config.force_limit = gf_random_between(&random, 2000, 9000);
        config.step = gf_random_between(&random, 30, 400);
        gf_pd_spec spec = gf_pd_default_spec();
        spec.rates = (gf_list){3, {gf_random_between(&random, 20, 40), 60, 144}};
        spec.max_overshoot_percent = trial % 3 ? gf_random_between(&random, 0, 5) : GF_NONE;
        spec.max_error = trial % 4 ? GF_NONE : 15;
        gf_pd_tuning result = tune(&config, &spec);
        ck_assert(result.feasible);

        gf_pd_model models[3];
        gf_error error;
        for (size_t i = 0; i < 3; i++) {
            config.fps = spec.rates.values[i];
            ASSERT_OK(gf_pd_resolve(&config, 1, &models[i], &error));
        }
        double best = GF_NONE;
        for (int kp = 10; kp <= 700; kp += 5)
            for (int kd = 8; kd <= 160; kd++)
                best = fmin(best, worst_time(models, &spec, (gf_pd_gains){kp, kd / 4.0}, best));
        ASSERT_NEAR(worst_time(models, &spec, result.gains, GF_NONE), result.after.settling_time,
                    0);
        ASSERT(isfinite(best) && result.after.settling_time <= 1.01 * best,
               "trial %d: %g against %g", trial, result.after.settling_time, best);
        gf_pd_tuning_free(&result);
    }
}

TEST(margins_hold_for_every_mass_and_rate)
{
    gf_pd_config config = robot();
    gf_pd_spec spec = gf_pd_default_spec();
    spec.rates = (gf_list){2, {30, 120}};
    spec.masses = (gf_list){2, {0.5, 2}};
    spec.min_phase_margin_deg = 55;
    spec.min_gain_margin = 3;
    gf_pd_tuning result = tune(&config, &spec);
    ck_assert(result.feasible);
    gf_pd_set_gains(&config, GF_PD_POSITION, result.gains);
    for (int i = 0; i < 4; i++) {
        config.fps = spec.rates.values[i / 2];
        config.mass = spec.masses.values[i % 2];
        const gf_pd_margins margins = stability_of(config).margins;
        ck_assert(margins.phase_margin_deg >= 55 && margins.gain_margin >= 3);
    }
    gf_pd_tuning_free(&result);
}

TEST(each_feel_is_the_one_that_step_names)
{
    static const gf_pd_feel named[] = {GF_PD_SNAPPY, GF_PD_FLOATY, GF_PD_BOUNCY};
    for (size_t feel = 0; feel < GF_COUNT(named); feel++) {
        gf_pd_config config = robot();
        gf_pd_spec spec = gf_pd_default_spec();
        spec.feel = (gf_pd_wanted_feel)feel;
        gf_pd_tuning result = tune(&config, &spec);
        gf_pd_set_gains(&config, GF_PD_POSITION, result.gains);
        ck_assert(result.feasible && result.gains.ki == 0);
        ck_assert_int_eq(step_of(config).feel, named[feel]);
        gf_pd_tuning_free(&result);
    }
}

TEST(a_conflict_names_its_demands_and_no_others)
{
    const gf_pd_config config = robot();
    gf_pd_spec spec = gf_pd_default_spec();
    spec.rates = (gf_list){1, {30}};
    spec.max_error = 1.5; /* needs kp 653, which overshoots */
    spec.max_overshoot_percent = 1;
    spec.max_settling_time = 10;
    spec.allow_chatter = true;
    spec.min_gain_margin = 2;
    gf_pd_tuning result = tune(&config, &spec);
    ck_assert(!result.feasible && isfinite(result.gains.kp));
    ck_assert(strstr(result.conflicts, "max_error") &&
              !strstr(result.conflicts, "max_settling_time"));
    gf_pd_tuning_free(&result);
}
