/* The mounts of ray springs: any that are read have a rest, or are said to have none. */
#include "fuzz/support.h"

#include <gamefeel/pd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_arena arena = {0};
    gf_pd_config config = gf_pd_default_config();
    config.frequency = config.damping_ratio = 1;
    config.duration = 0.1;
    gf_pd_hover_config hover = gf_pd_default_hover_config();
    hover.mounts = gf_arena_copy(&arena, (const char *)data, size);
    hover.clearance = 1;
    gf_pd_hover_result result;
    gf_error error;
    if (gf_pd_simulate_hover(&config, &hover, NULL, NULL, NULL, &result, &error))
        REQUIRE(!result.stable || fabs(result.rest_clearance - 1) < 1e-3);
    else
        REQUIRE(strstr(error.message, "mounts"));
    gf_arena_free(&arena);
    return 0;
}
