/* Between the plan and each engine. */
#include "core/math/vector.h"
#include "corridor/layout/axes.h"
#include "unit/harness.h"

TEST(engine_axes_keep_a_left_turn_a_left_turn)
{
    /* The plan's y is to the left of its x. */
    static const gf_vec3 left_of_x[] = {[GF_CORRIDOR_PLAN] = {0, 1, 0},
                                        [GF_CORRIDOR_UNREAL] = {0, -100, 0},
                                        [GF_CORRIDOR_UNITY] = {0, 0, 1},
                                        [GF_CORRIDOR_GODOT] = {0, 0, -1}};
    static const double yaw_to_the_left[] = {90, -90, -90, 90};
    for (gf_corridor_engine engine = 0; engine < GF_COUNT(left_of_x); engine++) {
        const gf_corridor_axes axes = {engine, GF_ENGINE_UNITS};
        const gf_vec3 left = gf_corridor_to_engine(axes, (gf_vec2){0, 1}, 0);
        ASSERT_NEAR(gf_vec3_distance(left, left_of_x[engine]), 0, 0);
        ASSERT_NEAR(gf_corridor_from_engine(axes, left).y, 1, 0);
        ASSERT_NEAR(gf_corridor_yaw_deg(axes, (gf_vec2){0, 1}), yaw_to_the_left[engine], 0);
    }
}
