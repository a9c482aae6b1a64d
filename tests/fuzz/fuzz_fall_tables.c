/* The readers of frame times, gravity curves and button presses. */
#include "fall/game/replay.h"
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gf_source source = {"fuzz", data, size};
    gf_fall_config config = gf_fall_default_config();
    config.gravity.gravity = 1; /* so that a game without presses is soon over */
    gf_error error;
    gf_fall_timing timing;
    if (!gf_fall_time(&config, &source, &(gf_run){0}, NULL, NULL, &timing, &error))
        REQUIRE_LOCATED(error);
    gf_fall_curve curve;
    if (!gf_fall_curve_of(&(gf_fall_curve_request){&config.gravity, 60, &source}, NULL, &curve,
                          &error))
        REQUIRE_LOCATED(error);

    gf_fall_setup *setup = gf_fall_setup_new(&config, NULL, NULL, &error);
    REQUIRE(setup);
    gf_fall_game game = gf_fall_game_of(setup, &(gf_fall_board){0}, (gf_random){1});
    if (!gf_fall_replay(&source, NULL, &game, NULL, NULL, NULL, &error))
        REQUIRE_LOCATED(error);
    gf_fall_setup_free(setup);
    return 0;
}
