/* Kick tables, and their comparison with SRS. */
#include "support.h"

#include <gamefeel/fall.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gf_fall_config config = gf_fall_default_config();
    gf_fall_kick_comparison comparison;
    gf_error error;
    if (!gf_fall_compare_kicks(&config, &(gf_source){"fuzz", data, size}, NULL, &comparison,
                               &error))
        REQUIRE_LOCATED(error);
    gf_fall_kick_comparison_free(&comparison);
    return 0;
}
