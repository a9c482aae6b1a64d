/* Corridor layouts, ours and Tiled's: whatever is read can be verified and walked, and no walk
 * catches one that passes. */
#include "corridor/walk/walk.h"
#include "fuzz/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gf_corridor_player player = gf_corridor_default_player();
    const gf_corridor_logic logic = gf_corridor_default_logic();
    const gf_corridor_rules rules = gf_corridor_default_rules();
    gf_corridor_layout layout;
    gf_corridor_proof proof;
    gf_error error;
    if (!gf_corridor_read(&(gf_source){"fuzz", data, size}, &layout, NULL, &error)) {
        REQUIRE_LOCATED(error);
        return 0;
    }

    const gf_run run = {.findings = gf_findings_new()}; /* so that repairs are tried */
    REQUIRE(gf_corridor_verify(&layout, &player, &logic, &run, &proof, &error));
    REQUIRE(isfinite(proof.max_load_time) && isfinite(proof.max_unseen_load_time));

    const gf_corridor_walk_config config = {&layout, &player, &logic, &rules};
    const gf_corridor_walker walker = {.script = "FBBF", .corridors = 4};
    gf_corridor_walk_result result;
    const bool has_way = gf_corridor_walk(&config, &walker, &run, &result, &error);
    REQUIRE(!proof.passed || (has_way && result.clean));
    gf_findings_free(run.findings);
    return 0;
}
