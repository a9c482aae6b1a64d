/* Corridor layouts, ours and Tiled's: whatever is read can be verified and walked, and no walk
 * catches one that passes. */
#include "fuzz/support.h"

#include <gamefeel/corridor.h>

static void try_streamed(gf_corridor_layout *layout, const gf_corridor_player *player,
                         const gf_run *run)
{
    const gf_corridor_logic logic = gf_corridor_default_logic();
    const gf_corridor_rules rules = gf_corridor_default_rules();
    gf_corridor_proof proof;
    gf_error error;
    REQUIRE(gf_corridor_verify(layout, player, &logic, run, &proof, &error));
    REQUIRE(isfinite(proof.max_load_time) && isfinite(proof.max_unseen_load_time));

    const gf_corridor_walk_config config = {layout, player, &logic, &rules};
    const gf_corridor_walker walker = {.script = "FBBF", .corridors = 4};
    gf_corridor_walk_result result;
    const bool has_way = gf_corridor_walk(&config, &walker, run, &result, &error);
    REQUIRE(!proof.passed || (has_way && result.clean));
}

static void try_warped(const gf_corridor_warp_layout *layout, const gf_corridor_player *player,
                       const gf_run *run)
{
    gf_corridor_warp_proof proof;
    gf_error error;
    REQUIRE(gf_corridor_verify_warps(layout, player, run, &proof, &error));
    REQUIRE(proof.passed == (proof.errors == 0) && proof.unseen_distance >= 0);
    REQUIRE(!proof.passed || proof.max_player_speed >= player->player_speed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_corridor_player player = gf_corridor_default_player();
    gf_corridor_level level;
    gf_error error;
    if (!gf_corridor_read_level(&(gf_source){"fuzz", data, size}, &level, NULL, &error)) {
        REQUIRE_LOCATED(error);
        return 0;
    }
    const gf_run run = {.findings = gf_findings_new()}; /* so that repairs are tried */
    if (level.style == GF_CORRIDOR_WARPED) {
        player.player_radius = size % 2 ? 0.3 : 0;
        try_warped(&level.warped, &player, &run);
    } else {
        try_streamed(&level.streamed, &player, &run);
    }
    gf_findings_free(run.findings);
    return 0;
}
