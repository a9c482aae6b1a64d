#include "core/math/random.h"
#include "pd/hover/springs.h"
#include "unit/harness.h"

#define STRIDE 1e-3

/* The first stride along the ray that ends under the ground. */
static double marched_distance(const gf_pd_springs *springs, const gf_pd_ray *ray)
{
    for (int i = 0; i * STRIDE <= springs->ray_length; i++) {
        const gf_vec3 at = gf_vec3_sub(ray->origin, gf_vec3_scale(ray->up, i * STRIDE));
        if (at.y < (at.x >= springs->kerb.x ? springs->kerb.y : 0))
            return i > 0 ? i * STRIDE : GF_NULL;
    }
    return GF_NULL;
}

TEST(a_ray_meets_a_kerb_or_a_drop_where_marching_does)
{
    gf_random random = gf_random_stream(1, 0);
    int hits = 0;
    for (int i = 0; i < 1000; i++) {
        const gf_pd_springs springs = {.count = 1,
                                       .ray_length = 2,
                                       .up = GF_PD_Y,
                                       .kerb = {0, gf_random_between(&random, -1, 1)}};
        const gf_pd_state state = {
            .position = {gf_random_between(&random, -1, 1), gf_random_between(&random, -0.5, 1.5)},
            .rotation = gf_pd_quat_of_rotation_vector((gf_vec3){
                gf_random_between(&random, -0.5, 0.5), 0, gf_random_between(&random, -2, 2)})};
        const gf_pd_ray ray = gf_pd_cast_ray(&springs, 0, &state);
        ASSERT_NEAR(gf_or_default(ray.distance, -1),
                    gf_or_default(marched_distance(&springs, &ray), -1), STRIDE);
        hits += !isnan(ray.distance);
    }
    ASSERT(hits > 300 && hits < 700, "%d rays hit", hits);
}

TEST(an_uneven_wheelbase_shares_the_weight_by_the_lever_rule)
{
    gf_pd_config config = gf_pd_default_config();
    config.mass = 300;
    config.kp = 1e6;
    config.kd = 1e4;
    config.fps = 1000;
    config.sphere_radius = 2;
    gf_pd_hover_config hover = gf_pd_default_hover_config();
    hover.mounts = "[[1,0,0],[-2,0,0]]";
    hover.ray_direction = GF_PD_RAY_WORLD;
    hover.ride_height = 1;
    gf_pd_hover_result result;
    gf_error error;
    ASSERT_OK(gf_pd_simulate_hover(&config, &hover, NULL, NULL, NULL, &result, &error));
    const double front = 200 * 9.8 / config.kp, rear = 100 * 9.8 / config.kp;
    ASSERT_NEAR(result.rest_clearance, 1 - front, 1e-12);
    ASSERT_NEAR(result.rest_height, 1 - (2 * front + rear) / 3, 1e-12);
    ASSERT(result.stable && isnan(result.frequency[GF_PD_ROLL]), "it is stable, and free to roll");
}
