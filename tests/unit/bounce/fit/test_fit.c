/* Logs are made here from each law's formula, not by the library. */
#include "unit/bounce/scene.h"

enum { HITS = 200 };

/* The angle in radians, for an offset from -1 to 1. */
typedef double formula(double u, gf_bounce_impact impact);

static gf_bounce_sample samples[HITS];

static gf_bounce_config fit_samples(void)
{
    static gf_bounce_ranking ranking;
    gf_bounce_config config = gf_bounce_defaults();
    gf_error error;
    config.paddle_width = 100;
    ASSERT_OK(gf_bounce_fit(&config, (gf_bounce_log){samples, HITS}, NULL, &ranking, &error));
    return ranking.candidates[0].config;
}

static gf_bounce_config fitted(formula *angle_of, double noise_deg, int64_t seed)
{
    gf_random random = gf_random_stream(seed, 0);
    for (int i = 0; i < HITS; i++) {
        const double u = gf_random_between(&random, -1, 1),
                     incoming = gf_random_between(&random, -1, 1);
        const gf_bounce_impact impact = {50 * u,
                                         {300 * sin(incoming), -300 * cos(incoming)},
                                         gf_random_between(&random, -400, 400)};
        const double angle = angle_of(u, impact) + gf_radians(gf_random_normal(&random, noise_deg));
        samples[i] = (gf_bounce_sample){impact, {300 * sin(angle), 300 * cos(angle)}};
    }
    return fit_samples();
}

static double by_acos(double u, gf_bounce_impact impact)
{
    return asin(impact.offset / 56);
}

static double by_linear(double u, gf_bounce_impact impact)
{
    return u * gf_radians(60);
}

static double by_zones(double u, gf_bounce_impact impact)
{
    return gf_radians((double[]){-50, -25, -10, 10, 25, 50}[(int)((u + 1) * 3)]);
}

static double by_limited_convex(double u, gf_bounce_impact impact)
{
    return copysign(gf_clamp(atan(fabs(impact.offset) / 33), gf_radians(10), gf_radians(45)), u);
}

static double by_blend(double u, gf_bounce_impact impact)
{
    return atan2(200 * u, -impact.incoming.y);
}

static double by_dragging_mirror(double u, gf_bounce_impact impact)
{
    return atan2(impact.incoming.x + 0.15 * impact.paddle_vx, -impact.incoming.y);
}

static double by_cube(double u, gf_bounce_impact impact)
{
    return u * u * u;
}

TEST(each_law_is_recovered_from_an_exact_log)
{
    ASSERT_NEAR(fitted(by_acos, 0, 1).max_offset, 56, 1e-4);
    ASSERT_NEAR(fitted(by_linear, 0, 1).max_angle_deg, 60, 1e-4);
    ASSERT_NEAR(fitted(by_blend, 0, 1).steer, 200, 1e-3);
    ASSERT_NEAR(fitted(by_dragging_mirror, 0, 1).paddle_friction, 0.15, 1e-6);
    const gf_bounce_config convex = fitted(by_limited_convex, 0, 1), zones = fitted(by_zones, 0, 1);
    ASSERT_NEAR(convex.max_offset, 33, 1e-4);
    ASSERT_NEAR(convex.min_angle_deg, 10, 1e-4);
    ASSERT_NEAR(convex.max_angle_deg, 45, 1e-4);
    ck_assert_int_eq(zones.zone_angles_deg.count, 6);
    ASSERT_NEAR(zones.zone_angles_deg.values[1], -25, 1e-4);
    ck_assert_double_eq(zones.max_offset, 50);
}

TEST(each_law_is_told_from_the_others_through_noise)
{
    formula *const formulas[GF_BOUNCE_LAW_COUNT] = {
        by_acos, by_linear, by_zones, by_limited_convex, by_blend, by_dragging_mirror, by_cube};
    for (int law = 0; law < GF_BOUNCE_LAW_COUNT; law++)
        for (int seed = 1; seed <= 3; seed++)
            ck_assert_int_eq(fitted(formulas[law], 0.4 * seed, seed).law, law);
}

TEST(a_few_wild_rows_hardly_move_the_fit)
{
    fitted(by_linear, 0, 1);
    for (int i = 0; i < HITS; i += 40)
        samples[i].outgoing = (gf_vec2){212, 212};
    const gf_bounce_config config = fit_samples();
    ck_assert_int_eq(config.law, GF_BOUNCE_LINEAR);
    ASSERT_NEAR(config.max_angle_deg, 60, 0.1);

    fitted(by_zones, 0, 1);
    for (int i = 0; i < HITS; i += 15)
        samples[i].outgoing = (gf_vec2){i % 2 ? 280 : -280, 108};
    const gf_bounce_config zones = fit_samples();
    ck_assert(zones.law == GF_BOUNCE_ZONES && zones.zone_angles_deg.count == 6);
}
