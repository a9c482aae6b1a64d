/* Scenarios, and traces of the player: whatever is read gives a player who is somewhere. */
#include "fuzz/support.h"
#include "pd/follow/player_path.h"

static void walk(const gf_pd_model *model, const gf_pd_scenario *scenario, const gf_source *trace)
{
    gf_pd_player_path route;
    gf_error error;
    bool ok = gf_pd_player_path_open(&route, scenario, trace, &model->timing, &error);
    for (int t = 1; ok && t < 1000; t *= 2) {
        REQUIRE(isfinite(gf_vec3_length(route.pose.position)));
        ok = gf_pd_player_path_advance(&route, t, &error);
    }
    if (!ok)
        REQUIRE_LOCATED(error);
    gf_pd_player_path_close(&route, true, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gf_source source = {"fuzz", data, size};
    const gf_pd_config config = gf_pd_default_config();
    gf_pd_model model;
    gf_pd_scenario scenario;
    gf_error error;
    REQUIRE(gf_pd_resolve(&config, 1, &model, &error));
    if (!gf_pd_scenario_read(&source, &model, &scenario, &error)) {
        REQUIRE_LOCATED(error);
    } else if (!scenario.trace) {
        for (size_t i = 0; i < scenario.impulse_count; i++)
            REQUIRE((size_t)scenario.impulses[i].robot < scenario.robot_count);
        walk(&model, &scenario, NULL);
    }
    gf_arena_free(&scenario.arena);
    walk(&model, &(gf_pd_scenario){{1, GF_PD_Y, GF_PD_Z}, 1}, &source);
    return 0;
}
