#include "fall/drop/drop.h"
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gf_fall_drops drops;
    gf_error error;
    gf_fall_scene scene = {0};
    if (gf_fall_scene_read(&(gf_source){"fuzz", data, size}, NULL, NULL, NULL, &scene, &error)) {
        const gf_fall_config config = gf_fall_default_config();
        REQUIRE(gf_fall_drop_into(&config, &scene, NULL, &drops, &error));
    } else {
        REQUIRE_LOCATED(error);
    }
    gf_fall_scene_free(&scene);
    return 0;
}
