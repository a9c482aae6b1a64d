/* The SIMD kernel against the full body, and at every width. */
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
        check_close("iae", quick.metrics.iae, full.metrics.iae, 3e-3);
        check_close("ise", quick.metrics.ise, full.metrics.ise, 1e-4);
        check_close("itae", quick.metrics.itae, full.metrics.itae, 2e-2);
    }
    ck_assert_int_gt(stable, 800);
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
