#include "core/math/vector.h"
#include "core/text/number.h"
#include "fall/drop/world.h"
#include "fall/timing/timer.h"

#include <stdlib.h>

const char *const gf_fall_drop_outcome_names[] = {"lands", "falls-through", "stops-early",
                                                  "self-hit", NULL};

/* How far below the field a scene is followed. */
enum { DEEPEST_ROW = -1000 };

typedef struct {
    gf_fall_world world;
    gf_fall_drops *drops;
    gf_findings *findings;
    gf_error *error;
    gf_fall_timer timer;
    gf_fall_clock clock;
    float sum;
    int64_t frame;
    bool has_floor;             /* that the drop laid itself */
    int owed;                   /* rows that the timer has granted and that are not yet taken */
    GF_ARRAY(gf_fall_box) near; /* the boxes in line with the current piece */
} simulation;

static gf_fall_shape shape_of(const gf_fall_landing *piece)
{
    return gf_fall_piece_of(piece->letter, GF_FALL_TURNS_SRS).shapes[0];
}

static gf_vec3 centre_of(const gf_fall_blocks *blocks, int column, int row)
{
    return gf_vec3_add(blocks->origin,
                       gf_vec3_scale((gf_vec3){column + 0.5, 0, row + 0.5}, blocks->block_size));
}

gf_fall_box gf_fall_block_at(const gf_fall_blocks *blocks, int column, int row)
{
    const gf_vec3 centre = centre_of(blocks, column, row);
    const gf_vec3 half = gf_vec3_scale((gf_vec3){1, 1, 1}, blocks->block_size / 2);
    return (gf_fall_box){
        .low = gf_vec3_sub(centre, half), .high = gf_vec3_add(centre, half), .solid = GF_YES};
}

static bool add_box(simulation *sim, gf_fall_box box, const char *name, const gf_fall_profile *body)
{
    box.name = name;
    box.body = body;
    return (name && GF_PUSH(&sim->world.scene->boxes, box)) || gf_fail_memory(sim->error);
}

static bool add_blocks(simulation *sim, const gf_fall_landing *piece, int row)
{
    const gf_fall_world *world = &sim->world;
    const gf_fall_shape shape = shape_of(piece);
    const char *name = gf_arena_printf(&world->scene->arena, "piece %d", piece->number);
    for (const gf_fall_cell *cell = shape.cells; cell < shape.cells + 4; cell++)
        if (!add_box(sim, gf_fall_block_at(&world->blocks, piece->column + cell->x, row + cell->y),
                     name, world->landed))
            return false;
    return true;
}

typedef enum { SOLID_BOXES, RAY_BLOCKERS } box_kind;

/* The broad phase: keeps the boxes of one kind that are under or over the piece. */
static bool gather_boxes(simulation *sim, const gf_fall_landing *piece, box_kind kind)
{
    const gf_fall_world *world = &sim->world;
    const gf_fall_box first = gf_fall_block_at(&world->blocks, piece->column, 0);
    const gf_fall_box last = gf_fall_block_at(&world->blocks, piece->column + 3, 0);
    sim->near.count = 0;
    for (size_t i = 0; i < world->scene->boxes.count; i++) {
        const gf_fall_box *box = &world->scene->boxes.items[i];
        const bool counts =
            kind == SOLID_BOXES
                ? box->solid == GF_YES
                : gf_fall_responses_to(&world->filter, box->body).combined == GF_FALL_BLOCK;
        if (counts && box->high.x >= first.low.x && box->low.x <= last.high.x &&
            box->high.y >= first.low.y && box->low.y <= first.high.y && !GF_PUSH(&sim->near, *box))
            return gf_fail_memory(sim->error);
    }
    return true;
}

/* The nearest gathered box that the four rays meet; a certain contact goes before a touch. */
static gf_fall_contact cast_rays(const simulation *sim, const gf_fall_landing *piece, int row,
                                 double length)
{
    const gf_fall_shape shape = shape_of(piece);
    gf_fall_contact nearest = {.distance = INFINITY, .ambiguous = true}, contact;
    for (const gf_fall_cell *cell = shape.cells; cell < shape.cells + 4; cell++) {
        const gf_vec3 start = centre_of(&sim->world.blocks, piece->column + cell->x, row + cell->y);
        const gf_vec3 end = {start.x, start.y, start.z - length};
        for (size_t i = 0; i < sim->near.count; i++)
            if (gf_fall_segment_meets_box(&sim->near.items[i], start, end, &contact) &&
                (contact.ambiguous == nearest.ambiguous ? contact.distance < nearest.distance
                                                        : nearest.ambiguous))
                nearest = contact;
    }
    return nearest;
}

/* ---- The grid: a piece rests where one more step would take a block into something solid */

/* Gathers the solid boxes. Sets the piece's grid row, which is null if nothing is under it, and
 * `ground` to what it rests on. */
static bool land_on_grid(simulation *sim, gf_fall_landing *piece, gf_fall_box *ground)
{
    if (!gather_boxes(sim, piece, SOLID_BOXES))
        return false;
    const double size = sim->world.blocks.block_size;
    const double depth = (piece->spawn_row - sim->drops->last_row + 1) * size;
    const gf_fall_contact below = cast_rays(sim, piece, piece->spawn_row, depth);
    piece->grid_row = GF_NULL_INT;
    if (below.box) {
        piece->grid_row = piece->spawn_row - (int)fmax(0, below.distance / size - 0.5 + 1e-9);
        *ground = *below.box;
    }
    return true;
}

static bool add_floor(simulation *sim, int row)
{
    const gf_fall_world *world = &sim->world;
    gf_fall_box floor = gf_fall_block_at(&world->blocks, 0, row);
    floor.high.x = gf_fall_block_at(&world->blocks, world->width - 1, row).high.x;
    sim->has_floor = true;
    return add_box(sim, floor, "floor", world->floor);
}

/* Lays the floor if it is wanted, under everything else, and finds where the scene ends. */
static bool prepare_ground(simulation *sim)
{
    const gf_fall_world *world = &sim->world;
    double lowest = 0;
    for (size_t i = 0; i < world->scene->boxes.count; i++)
        lowest = fmin(lowest, (world->scene->boxes.items[i].low.z - world->blocks.origin.z) /
                                  world->blocks.block_size);
    const int floor_row = (int)fmax(floor(lowest), DEEPEST_ROW) - 1;
    sim->drops->last_row = floor_row - 2;

    if (world->blocks.floor_profile || world->scene->boxes.count == 0)
        return add_floor(sim, floor_row);
    for (int i = 0; i < sim->drops->count; i++) {
        gf_fall_landing *piece = &sim->drops->landings[i];
        gf_fall_box ground;
        if (!land_on_grid(sim, piece, &ground))
            return false;
        if (piece->grid_row == GF_NULL_INT) {
            gf_fall_warn_of_no_ground(world, piece, sim->findings);
            return add_floor(sim, floor_row);
        }
    }
    return true;
}

/* Whether the piece can appear clear of the solid boxes, which must have been gathered. */
static bool has_room(const simulation *sim, const gf_fall_landing *piece)
{
    return !cast_rays(sim, piece, piece->spawn_row, sim->world.blocks.block_size / 4).box;
}

/* A ray must reach the ground from the piece's grid row, and not from the row above. */
static void narrow_ray_lengths(simulation *sim, const gf_fall_landing *piece)
{
    gf_fall_drops *drops = sim->drops;
    const double size = sim->world.blocks.block_size;
    const double gap = gf_round_to(cast_rays(sim, piece, piece->grid_row, 2 * size).distance, 10);
    drops->ray_length_min = fmax(drops->ray_length_min, gap);
    if (piece->grid_row < piece->spawn_row)
        drops->ray_length_max = fmin(drops->ray_length_max, gap + size);
}

/* Stacks the queue on the grid, which gives the ray lengths that work, then takes it away. */
static bool stack_on_grid(simulation *sim)
{
    gf_fall_drops *drops = sim->drops;
    const size_t scenery = sim->world.scene->boxes.count;
    bool off_grid = false;
    for (int i = 0; i < drops->count; i++) {
        gf_fall_landing *piece = &drops->landings[i];
        gf_fall_box ground;
        if (!land_on_grid(sim, piece, &ground))
            return false;
        if (!has_room(sim, piece))
            break;
        narrow_ray_lengths(sim, piece);
        off_grid = off_grid || gf_fall_note_if_off_grid(&sim->world, &ground, sim->findings);
        if (!add_blocks(sim, piece, piece->grid_row))
            return false;
    }
    if (drops->ray_length_min == 0 || drops->ray_length_min >= drops->ray_length_max)
        drops->ray_length_min = drops->ray_length_max = GF_NULL;
    sim->world.scene->boxes.count = scenery;
    return true;
}

/* ---- The mechanic */

static void wait_for_timer(simulation *sim)
{
    for (; sim->owed == 0; sim->frame++)
        sim->owed = gf_fall_timer_step(&sim->timer, &sim->sum, (float)sim->clock.dt);
    sim->owed--;
}

/* Lets the piece fall until a ray is blocked, and returns by what. `own` stands for its blocks. */
static gf_fall_contact fall_until_blocked(simulation *sim, gf_fall_landing *piece,
                                          const gf_fall_box *own)
{
    const bool hits_itself =
        own->body && gf_fall_responses_to(&sim->world.filter, own->body).combined == GF_FALL_BLOCK;
    piece->first_frame = sim->frame;
    for (int row = piece->spawn_row; row >= sim->drops->last_row; row--) {
        wait_for_timer(sim);
        const gf_fall_contact contact =
            hits_itself ? (gf_fall_contact){own, .starts_inside = true}
                        : cast_rays(sim, piece, row, sim->world.blocks.ray_length);
        if (contact.box) {
            piece->row = row;
            piece->frame = sim->frame;
            piece->time = (double)sim->frame / sim->clock.fps;
            piece->stopped_by = contact.box->name;
            return contact;
        }
    }
    return (gf_fall_contact){0};
}

/* The grid lands each piece on the stack as it really is, so that no fault is counted twice. */
static bool drop_piece(simulation *sim, gf_fall_landing *piece, double interval)
{
    const gf_fall_box own = {"itself", .body = sim->world.falling};
    gf_fall_box ground = {0};
    if (!land_on_grid(sim, piece, &ground))
        return false;
    if (!has_room(sim, piece)) {
        gf_fall_report_no_room(piece, &ground, sim->findings);
        sim->drops->count = piece->number - 1;
        return true;
    }
    if (!gather_boxes(sim, piece, RAY_BLOCKERS))
        return false;
    const double start = (double)sim->frame / sim->clock.fps;
    const gf_fall_contact stopper = fall_until_blocked(sim, piece, &own);
    piece->grid_time = start + (piece->spawn_row - piece->grid_row + 1) * interval;
    piece->outcome = stopper.box == &own            ? GF_FALL_SELF_HIT
                     : piece->row < piece->grid_row ? GF_FALL_FALLS_THROUGH
                     : piece->row > piece->grid_row ? GF_FALL_STOPS_EARLY
                                                    : GF_FALL_LANDS;
    gf_fall_diagnose_landing(&sim->world, sim->drops, piece, &ground, stopper, sim->findings);
    sim->drops->ambiguous |= stopper.box && stopper.ambiguous;
    sim->owed = 0;
    if (piece->row == piece->spawn_row && piece->outcome != GF_FALL_LANDS)
        sim->drops->count = piece->number; /* it is in the way of the next */
    return piece->row == GF_NULL_INT || add_blocks(sim, piece, piece->row);
}

static bool place_at_spawn(const gf_fall_world *world, gf_fall_drops *drops, gf_error *error)
{
    const gf_list *columns = &world->blocks.columns;
    drops->count = world->queue.count;
    for (int i = 0; i < drops->count; i++) {
        gf_fall_landing *piece = &drops->landings[i];
        *piece = (gf_fall_landing){i + 1, world->queue.pieces[i], .row = GF_NULL_INT,
                                   .frame = GF_NULL_INT64, .time = GF_NULL};
        const gf_fall_shape shape = shape_of(piece);
        const int room = world->width - shape.width, middle = room / 2;
        const double column = columns->count ? columns->values[(size_t)i % columns->count] : middle;
        if (column != floor(column) || column > room)
            return gf_fail(error, "piece %d (%c) cannot start in column %g; it fits in 0 to %d",
                           i + 1, GF_FALL_LETTERS[piece->letter], column, room);
        piece->column = (int)column;
        piece->spawn_row = world->height - 1;
    }
    return true;
}

static void summarise(gf_fall_drops *drops)
{
    drops->outcome = drops->count > 0 ? GF_FALL_LANDS : GF_FALL_NOT_DROPPED;
    for (int i = 0; i < drops->count; i++) {
        drops->landed_right += drops->landings[i].outcome == GF_FALL_LANDS;
        if (drops->outcome == GF_FALL_LANDS)
            drops->outcome = drops->landings[i].outcome;
    }
}

static const char *describe_filter(const gf_fall_world *world)
{
    gf_buffer text = {0};
    gf_fall_put_filter(&text, &world->filter);
    const char *kept = gf_arena_text(&world->scene->arena, gf_buffer_text(&text));
    gf_buffer_free(&text);
    return kept;
}

bool gf_fall_drop_into(const gf_fall_config *config, gf_fall_scene *scene, gf_findings *findings,
                       gf_fall_drops *drops, gf_error *error)
{
    simulation sim = {.drops = drops, .findings = findings, .error = error};
    if (!gf_fall_check_config_with_rays(config, error) ||
        !gf_fall_world_of(config, scene, findings, &sim.world, error))
        return false;
    const double interval = config->speed.interval;
    sim.clock = gf_fall_clock_resolved(config->clock);
    sim.timer = gf_fall_timer_of(sim.clock, interval);
    *drops = (gf_fall_drops){.ray_length_max = INFINITY,
                             .timing = gf_fall_steady_timing(sim.clock, interval),
                             .traced_by = describe_filter(&sim.world)};

    bool ok = (drops->traced_by || gf_fail_memory(error)) &&
              place_at_spawn(&sim.world, drops, error) && prepare_ground(&sim) &&
              stack_on_grid(&sim);
    for (int i = 0; ok && i < drops->count; i++)
        ok = drop_piece(&sim, &drops->landings[i], interval);
    summarise(drops);
    gf_fall_diagnose_timing(sim.clock, config->speed, &drops->timing, GF_NULL_INT, findings);
    gf_fall_warn_of_made_up_preset(&sim.world, sim.has_floor, findings);
    free(sim.near.items);
    return ok;
}

typedef struct {
    gf_fall_drops drops; /* first, so that a pointer to it is one to the whole */
    gf_fall_scene scene;
} owned_drops;

gf_fall_drops *gf_fall_drop(const gf_fall_config *config, const gf_source *scene, const gf_run *run,
                            gf_error *error)
{
    gf_findings *findings = gf_fall_run_or_default(run).findings;
    owned_drops *owner = calloc(1, sizeof *owner);
    if ((owner || gf_fail_memory(error)) &&
        gf_fall_scene_read(scene, config->query.ini, NULL, findings, &owner->scene, error) &&
        gf_fall_drop_into(config, &owner->scene, findings, &owner->drops, error))
        return &owner->drops;
    gf_fall_drops_free((gf_fall_drops *)owner);
    return NULL;
}

void gf_fall_drops_free(gf_fall_drops *drops)
{
    if (drops)
        gf_fall_scene_free(&((owned_drops *)drops)->scene);
    free(drops);
}
