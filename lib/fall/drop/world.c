#include "fall/drop/world.h"

#include "fall/findings.h"

/* The project's FieldBlock preset; or else a body of type OtherBlock that blocks the classic
 * design's two channels and ignores the rest. In a project without those it blocks the ray. */
static const gf_fall_profile *field_block(const gf_fall_filter *filter, gf_arena *arena)
{
    const gf_fall_profile *preset = gf_fall_find_profile(filter->project, "FieldBlock");
    gf_fall_profile *body = preset ? NULL : gf_arena_alloc(arena, sizeof *body);
    if (!body)
        return preset;
    const int other = gf_fall_find_channel(filter->project, "OtherBlock");
    const int own = gf_fall_find_channel(filter->project, "TetriminoBlock");
    *body = (gf_fall_profile){"FieldBlock", GF_FALL_QUERY_ONLY,
                              other >= 0 ? other : GF_FALL_WORLD_DYNAMIC};
    for (int channel = 0; channel < GF_FALL_CHANNEL_SLOTS; channel++) {
        const bool blocks = channel == other || channel == (own >= 0 ? own : filter->channel);
        body->responses[channel] = blocks ? GF_FALL_BLOCK : GF_FALL_IGNORE;
        body->decided_by[channel] = "the classic design";
    }
    return body;
}

static bool find_body(const gf_fall_project *project, const char *name,
                      const gf_fall_profile *field, const gf_fall_profile **body, gf_error *error)
{
    if (name && !gf_name_is(gf_span_of(name), "FieldBlock"))
        return gf_fall_require_profile(project, name, body, error);
    *body = field;
    return field || gf_fail_memory(error);
}

static bool find_bodies(gf_fall_world *world, gf_error *error)
{
    const gf_fall_project *project = world->filter.project;
    const gf_fall_blocks *blocks = &world->blocks;
    const gf_fall_profile *field = field_block(&world->filter, &world->scene->arena);
    world->made_up = gf_fall_find_profile(project, "FieldBlock") ? NULL : field;
    const char *falling = blocks->piece_profile ? blocks->piece_profile : blocks->block_profile;
    if (!find_body(project, blocks->floor_profile, field, &world->floor, error) ||
        !find_body(project, blocks->block_profile, field, &world->landed, error) ||
        !find_body(project, falling, field, &world->falling, error))
        return false;
    if (blocks->piece_collision == GF_NO ||
        (blocks->piece_collision == GF_UNKNOWN && !blocks->piece_profile))
        world->falling = NULL;
    return true;
}

static bool find_filter(gf_fall_world *world, const gf_fall_project *project,
                        const gf_fall_query *query, gf_findings *findings, gf_error *error)
{
    const int usual = gf_fall_find_channel(project, "TetriminoBlock");
    if (!gf_fall_filter_of(project, query, usual >= 0 ? usual : GF_FALL_VISIBILITY, &world->filter,
                           error))
        return false;
    if (usual < 0 && !query->channel && world->filter.by == GF_FALL_BY_CHANNEL)
        gf_findings_add(
            findings, GF_FALL_FINDING(CHANNEL_ASSUMED),
            GF_EVIDENCE(GF_WORD("channel", "Visibility")),
            "The project declares no TetriminoBlock channel, so the rays were traced on "
            "Visibility.\nGive the channel that the game uses with `channel`.");
    return true;
}

/* A box that is made to be passed through is not meant as ground, unless it lies below the field.
 */
static void decide_solidity(gf_fall_scene *scene, double bottom)
{
    for (size_t i = 0; i < scene->boxes.count; i++) {
        gf_fall_box *box = &scene->boxes.items[i];
        if (box->solid == GF_UNKNOWN)
            box->solid = !gf_fall_is_volume(box->body) || box->high.z <= bottom ? GF_YES : GF_NO;
    }
}

bool gf_fall_world_of(const gf_fall_config *config, gf_fall_scene *scene, gf_findings *findings,
                      gf_fall_world *world, gf_error *error)
{
    const gf_fall_well *well = &config->well;
    const gf_fall_blocks *blocks = &config->blocks;
    *world = (gf_fall_world){*blocks, well->width == GF_AUTO_INT ? 10 : well->width, well->height,
                             .scene = scene};
    if (!gf_fall_queue_parse(well->queue ? well->queue : GF_FALL_USUAL_QUEUE, &world->queue, error))
        return false;
    if (world->queue.count > GF_FALL_MAX_DROPPED)
        return gf_fail(error, "queue has %d pieces; a drop takes up to %d", world->queue.count,
                       GF_FALL_MAX_DROPPED);
    decide_solidity(scene, blocks->origin.z);
    return find_filter(world, scene->project, &config->query, findings, error) &&
           find_bodies(world, error);
}
