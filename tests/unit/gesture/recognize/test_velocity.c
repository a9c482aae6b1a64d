#include "core/math/random.h"
#include "gesture/recognize/velocity.h"
#include "unit/harness.h"

#include <gsl/gsl_multifit.h>

static gf_gesture_history history_of(int count, const int *ms, const double *x)
{
    gf_gesture_history history = {0};
    for (int i = 0; i < count; i++)
        gf_gesture_history_add(&history, ms[i] * GF_MILLISECOND_NS, (gf_vec2){x[i], 0});
    return history;
}

static double speed(gf_gesture_history history, gf_gesture_velocity method)
{
    return gf_gesture_estimate_velocity(&history, method, GF_VELOCITY_GAP_NS).velocity.x;
}

TEST(every_method_is_exact_for_steady_motion)
{
    const gf_gesture_history history =
        history_of(4, (int[]){0, 10, 25, 31}, (double[]){0, -5, -12.5, -15.5});
    for (gf_gesture_velocity method = 0; method < GF_VELOCITY_OVERALL; method++)
        ASSERT_NEAR(speed(history, method), -500, 1e-9);
}

TEST(the_methods_differ_as_defined_when_the_finger_accelerates)
{
    const gf_gesture_history history = history_of(3, (int[]){0, 10, 20}, (double[]){0, 1, 4});
    ASSERT_NEAR(speed(history, GF_VELOCITY_LSQ2), 400, 1e-9);
    ASSERT_NEAR(speed(history, GF_VELOCITY_LAST), 300, 1e-9);
    ASSERT_NEAR(speed(history, GF_VELOCITY_MEAN), 200, 1e-9);
    ASSERT_NEAR(speed(history, GF_VELOCITY_IMPULSE),
                sqrt(2 * (100 * 100 / 2.0 + (300 - 100) * 300)), 1e-9);
}

TEST(the_window_takes_exactly_its_limits)
{
    ASSERT_NEAR(speed(history_of(2, (int[]){0, 40}, (double[]){0, 4}), GF_VELOCITY_LSQ2), 100,
                1e-9);
    ASSERT_NEAR(speed(history_of(2, (int[]){0, 41}, (double[]){0, 4}), GF_VELOCITY_LSQ2), 0, 0);
    ASSERT_NEAR(speed(history_of(2, (int[]){0, 40}, (double[]){0, 4}), GF_VELOCITY_FLUTTER), 0, 0);
    ASSERT_NEAR(
        speed(history_of(4, (int[]){0, 40, 80, 100}, (double[]){-12, 0, 0, 0}), GF_VELOCITY_MEAN),
        100, 1e-9);
    ASSERT_NEAR(
        speed(history_of(4, (int[]){0, 40, 80, 101}, (double[]){-12, 0, 0, 0}), GF_VELOCITY_MEAN),
        0, 0);
    ASSERT_NEAR(speed(history_of(3, (int[]){0, 10, 10}, (double[]){0, 99, 1}), GF_VELOCITY_LSQ2),
                100, 1e-9);
}

TEST(the_parabola_agrees_with_a_general_least_squares_solver)
{
    for (int trial = 0; trial < 200; trial++) {
        gf_random random = gf_random_stream(2, trial);
        const size_t count = 3 + (size_t)gf_random_below(&random, GF_VELOCITY_SAMPLES - 2);
        gf_gesture_history history = {0};
        int64_t time_ns = INT64_C(1700000000) * GF_SECOND_NS;
        for (size_t i = 0; i < count; i++) {
            time_ns += 1000000 + gf_random_below(&random, 4000000);
            gf_gesture_history_add(&history, time_ns,
                                   (gf_vec2){gf_random_between(&random, 0, 500), 0});
        }

        double powers[GF_VELOCITY_SAMPLES][3], x[GF_VELOCITY_SAMPLES], fit[3], covariance[9],
            residual;
        for (size_t age = 0; age < count; age++) {
            const double t =
                (double)(gf_gesture_history_at(&history, age)->time_ns - time_ns) / 1e9;
            memcpy(powers[age], (double[]){1, t, t * t}, sizeof powers[age]);
            x[age] = gf_gesture_history_at(&history, age)->at.x;
        }
        gsl_matrix_view a = gsl_matrix_view_array(powers[0], count, 3),
                        c = gsl_matrix_view_array(covariance, 3, 3);
        gsl_vector_view b = gsl_vector_view_array(x, count),
                        solution = gsl_vector_view_array(fit, 3);
        gsl_multifit_linear_workspace *work = gsl_multifit_linear_alloc(count, 3);
        gsl_multifit_linear(&a.matrix, &b.vector, &solution.vector, &c.matrix, &residual, work);
        gsl_multifit_linear_free(work);
        ASSERT_NEAR(speed(history, GF_VELOCITY_LSQ2), fit[1], 1e-4);
    }
}
