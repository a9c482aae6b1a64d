#include "fall/drop/world.h"

#include "fall/findings.h"

#define USUAL_QUEUE "IOT"

const gf_field gf_fall_ray_fields[] = {
    {GF_FIELD(gf_fall_blocks, ray_length), .unit = "cm", .initial = "100", GF_RANGE(0.001, 1e7),
     .help = "How far down a ray reaches."},
    {0},
};

const gf_field gf_fall_blocks_fields[] = {
    {GF_FIELD(gf_fall_blocks, block_size), .unit = "cm", .initial = "100", GF_RANGE(0.01, 1e5),
     .help = "The side of a block, which is also how far a piece falls in one step."},
    {GF_FIELD(gf_fall_blocks, origin), .unit = "cm", .initial = "0,0,0", GF_RANGE(-1e7, 1e7),
     .help = "The field's bottom left corner. Columns run along x, and rows up z."},
    {GF_FIELD(gf_fall_blocks, columns), .initial = "auto", GF_RANGE(0, GF_FALL_MAX_WIDTH - 1),
     .help = "The leftmost column, from 0, of each piece of the queue (by default " USUAL_QUEUE
             "); a short list repeats. Automatic is the middle."},
    {GF_FIELD(gf_fall_blocks, floor_profile), .initial = "auto",
     .help = "The floor's preset; automatic is a field block's. A scene gets this floor only if it "
             "is given, or if a piece has nothing else to land on."},
    {GF_FIELD(gf_fall_blocks, block_profile), .initial = "auto",
     .help = "The preset of a piece that has landed; automatic is a field block's."},
    {GF_FIELD(gf_fall_blocks, piece_collision), .initial = "auto", .choices = gf_maybe_choices,
     .help = "The falling piece has collision on. Automatic is true only with a piece_profile."},
    {GF_FIELD(gf_fall_blocks, piece_profile), .initial = "auto",
     .help = "The falling piece's preset; automatic is block_profile."},
    {0},
};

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
            "Visibility.\nGive the channel that the game uses with --channel.");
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

bool gf_fall_world_of(const gf_fall_well *well, const gf_fall_blocks *blocks,
                      const gf_fall_query *query, const gf_fall_project *project,
                      gf_fall_scene *scene, gf_findings *findings, gf_fall_world *world,
                      gf_error *error)
{
    *world = (gf_fall_world){*blocks, well->width == GF_AUTO_INT ? 10 : well->width, well->height,
                             .scene = scene};
    if (!gf_fields_check(gf_fall_ray_fields, blocks, error) ||
        !gf_fields_check(gf_fall_blocks_fields, blocks, error) ||
        !gf_fall_queue_parse(well->queue ? well->queue : USUAL_QUEUE, &world->queue, error))
        return false;
    if (world->queue.count > GF_FALL_MAX_DROPPED)
        return gf_fail(error, "queue has %d pieces; a drop takes up to %d", world->queue.count,
                       GF_FALL_MAX_DROPPED);
    decide_solidity(scene, blocks->origin.z);
    return find_filter(world, project, query, findings, error) && find_bodies(world, error);
}
