#include "fall/drop/drop.h"
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const gf_fall_query query = {.by = GF_FALL_BY_AUTO};
    static gf_fall_drops drops;
    gf_error error;
    gf_fall_project *project = gf_fall_project_named("classic", NULL, &error);
    REQUIRE(project);
    gf_fall_scene scene = {0};
    if (gf_fall_scene_read(&(gf_source){"fuzz", data, size}, project, &scene, &error)) {
        const gf_fall_config config = gf_fall_defaults();
        const gf_fall_blocks blocks = {100, 100, .piece_collision = GF_NO};
        REQUIRE(gf_fall_drop(&config, &blocks, &query, project, &scene, NULL, &drops, &error));
    } else {
        REQUIRE_LOCATED(error);
    }
    gf_fall_scene_free(&scene);
    gf_fall_project_free(project);
    return 0;
}
