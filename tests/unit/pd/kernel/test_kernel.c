/* The SIMD kernel against the full body, and at every width. */
#include "pd/kernel/axis_sim.h"
#include "pd/response/step.h"
#include "unit/pd/support.h"

static void resolve_random(resolved_loop *into, int64_t seed, int trial)
{
    gf_random random = gf_random_stream(seed, trial);
    const gf_pd_config config = random_loop(&random);
    *into = resolve_loop(&config);
}

TEST(the_kernel_agrees_with_the_full_body)
{
    int stable = 0;
    for (int trial = 0; trial < 1500; trial++) {
        resolved_loop one;
        resolve_random(&one, 2, trial);
        const gf_pd_step_result quick = gf_pd_step_of(&one.model, &one.loop, one.gains);
        /* A long ride from limit to limit is chaotic, so the two round their way apart. */
        if (!(quick.metrics.settling_time < 60) || quick.saturated_percent > 80)
            continue;
        const gf_pd_step_result full = gf_pd_step_in_full(&one.model, &one.loop, one.gains);
        stable++;
        ck_assert_int_eq(quick.verdict, full.verdict);
        check_close("rise_time", quick.metrics.rise_time, full.metrics.rise_time, 1e-6);
        check_close("settling_time", quick.metrics.settling_time, full.metrics.settling_time, 1e-6);
        ASSERT_NEAR(quick.metrics.overshoot_percent, full.metrics.overshoot_percent, 2e-4);
        ASSERT_NEAR(quick.saturated_percent, full.saturated_percent, 1e-4);
        check_close("peak", quick.metrics.peak, full.metrics.peak, 1e-5);
        if (full.metrics.overshoot_percent > 1)
            check_close("peak_time", quick.metrics.peak_time, full.metrics.peak_time, 1e-6);
        check_close("iae", quick.metrics.iae, full.metrics.iae, 3e-3);
        check_close("ise", quick.metrics.ise, full.metrics.ise, 1e-4);
        check_close("itae", quick.metrics.itae, full.metrics.itae, 2e-2);
    }
    ck_assert_int_gt(stable, 800);
}

/* With any controller, on uneven frames, and with what else only the frames kernel can do. */
static gf_pd_config rough_loop(int64_t seed, int trial)
{
    static const double recorded[] = {0.016, 0.017, 0.033, 0.008, 0.016, 0.05, 0.012};
    gf_random stream = gf_random_stream(seed, trial), *random = &stream;
    gf_pd_config config = random_loop(random);
    config.engine = gf_random_chance(random, 0.2) ? (gf_pd_engine)(GF_PD_GODOT_JOLT + trial % 2)
                                                  : config.engine;
    config.controller =
        (gf_pd_controller_kind)gf_random_below(random, config.engine == GF_PD_GODOT ? 2 : 3);
    config.jitter_percent = gf_random_chance(random, 0.3) ? 30 : 0;
    config.hitch = gf_random_chance(random, 0.2) ? 0.1 : 0;
    config.physics_rate = gf_random_chance(random, 0.2) ? 50 : GF_AUTO;
    config.control = gf_random_chance(random, 0.2) ? GF_PD_PER_FRAME : GF_PD_CONTROL_AUTO;
    config.frame_lengths = recorded;
    config.frame_count = gf_random_chance(random, 0.15) ? GF_COUNT(recorded) : 0;
    if (config.controller == GF_PD_DRIVE) {
        config.ki = config.delay_frames = 0;
    } else {
        config.actuator_lag = gf_random_chance(random, 0.2) ? 0.03 : 0;
        config.force_min = gf_random_chance(random, 0.2) ? 0 : GF_NONE;
        config.force_min -= config.control == GF_PD_PER_FRAME ? config.mass : 0;
        config.integral_limit = gf_random_chance(random, 0.3) ? 15 * config.mass : GF_NONE;
    }
    if (gf_random_chance(random, 0.25)) {
        config.loop = GF_PD_ROTATION;
        config.rotation_frequency = config.frequency;
        config.rotation_damping_ratio = config.damping_ratio;
        config.step_deg = 20 * config.step;
        config.torque_limit = config.force_limit / 10;
    } else if (config.controller == GF_PD_EXPLICIT && gf_random_chance(random, 0.3)) {
        config.kd_per_step = true;
        config.kd = gf_random_between(random, 0.05, 0.9);
    }
    return config;
}

TEST(the_kernels_agree_with_the_full_body_for_every_controller_and_timing)
{
    int stable = 0;
    for (int trial = 0; trial < 1200; trial++) {
        const gf_pd_config config = rough_loop(4, trial);
        const resolved_loop one = resolve_loop(&config);
        const gf_pd_step_result quick = gf_pd_step_of(&one.model, &one.loop, one.gains);
        if (!(quick.metrics.settling_time < 20) || quick.saturated_percent > 80)
            continue;
        const gf_pd_metrics full = gf_pd_step_in_full(&one.model, &one.loop, one.gains).metrics;
        stable++;
        ASSERT(fabs(quick.metrics.settling_time / full.settling_time - 1) < 1e-3 &&
                   fabs(quick.metrics.overshoot_percent - full.overshoot_percent) < 0.1 &&
                   fabs(quick.metrics.undershoot_percent - full.undershoot_percent) < 0.02 &&
                   fabs(quick.metrics.ise / full.ise - 1) < 1e-3,
               "trial %d settles in %g s with %g %%, and in full in %g s with %g %%", trial,
               quick.metrics.settling_time, quick.metrics.overshoot_percent, full.settling_time,
               full.overshoot_percent);
    }
    ck_assert_int_gt(stable, 600);
}

/* The verdict comes from poles or from a measured decay; the body itself must bear it out. */
TEST(a_small_motion_dies_away_just_when_the_loop_is_called_stable)
{
    int judged[2] = {0};
    for (int trial = 0; trial < 500; trial++) {
        gf_pd_config config = rough_loop(5, trial);
        config.force_limit = config.torque_limit = config.force_min = config.integral_limit =
            GF_NONE;
        config.max_speed = config.max_angular_velocity = GF_NONE;
        config.hitch = config.gravity = 0;
        const resolved_loop one = resolve_loop(&config);
        const gf_pd_modes modes = gf_pd_modes_of(&one.model, &one.loop, one.gains);
        if (fabs(modes.decay_rate) < 0.5)
            continue;
        gf_pd_axis_sim sim;
        gf_pd_axis_sim_start(&sim, &one.model, &one.loop, one.gains);
        gf_pd_axis_sim_move_target(&sim, 0.01);
        while (sim.t < 30 && fabs(sim.position) < 1)
            gf_pd_axis_sim_advance(&sim);
        const bool stable = modes.test.trend == GF_PD_DECAYS;
        ASSERT(stable == (fabs(sim.position - sim.target) < 1e-3), "trial %d ends at %g", trial,
               sim.position);
        judged[stable]++;
    }
    ck_assert(judged[false] > 30 && judged[true] > 200);
}

TEST(a_result_does_not_depend_on_the_width_or_on_its_neighbours)
{
    enum { COUNT = 300, GAINS = 10 };
    static resolved_loop loops[COUNT];
    static gf_pd_step_result results[COUNT][GAINS];
    for (int simd = GF_SIMD_SCALAR; simd <= GF_SIMD_AVX512; simd++) {
        gf_pd_stepper stepper;
        gf_pd_stepper_start(&stepper, (gf_simd)simd);
        for (int i = 0; i < COUNT; i++) {
            const gf_pd_config rough = rough_loop(3, i);
            if (i % 3 == 0)
                loops[i] = resolve_loop(&rough);
            else
                resolve_random(&loops[i], 3, i);
            for (int n = 0; n < GAINS; n++) {
                const gf_pd_gains gains = {loops[i].gains.kp, loops[i].gains.kd * (1 + n * 0.2),
                                           loops[i].gains.ki};
                gf_pd_stepper_add(&stepper, &loops[i].model, &loops[i].loop, gains, &results[i][n]);
            }
        }
        gf_pd_stepper_flush(&stepper);
        for (int i = 0; i < COUNT; i++) {
            const gf_pd_step_result *batched = &results[i][i % GAINS];
            const gf_pd_step_result alone =
                gf_pd_step_of(&loops[i].model, &loops[i].loop,
                              (gf_pd_gains){batched->kp, batched->kd, loops[i].gains.ki});
            double ours[sizeof alone.metrics / sizeof(double)], theirs[GF_COUNT(ours)];
            memcpy(ours, &batched->metrics, sizeof ours);
            memcpy(theirs, &alone.metrics, sizeof ours);
            for (size_t n = 0; n < GF_COUNT(ours); n++)
                check_close("a metric", ours[n], theirs[n], 0);
        }
    }
}
