/* The shortest shape that passes. Triggers follow from the player. The main must then hide its
 * stage and the sub its far end; each has two lengths that trade against each other, and every
 * candidate is built and measured as verify would. */
#include "core/math/random.h"
#include "corridor/layout/fields.h"
#include "corridor/sight/distances.h"
#include "corridor/verify/least_length.h"
#include "corridor/verify/pair_search.h"

#define LONGEST GF_CORRIDOR_LONGEST
#define SHORTEST_SUB_LEG 0.1
#define SHORTEST_STAGE 1.0

/* For a walk of that length, and short of a line that only grazes. */
static bool hides(const gf_corridor_layout *layout, const gf_corridor_player *player,
                  gf_corridor_sight_query query, double walk)
{
    return gf_corridor_stays_hidden(layout, query, gf_corridor_eye_clearance(player),
                                    fmax(walk, 1e-3));
}

static bool hides_stage(const gf_corridor_shape *shape, const gf_corridor_player *player)
{
    gf_corridor_layout layout;
    gf_error ignored;
    return gf_corridor_build(shape, &layout, &ignored) &&
           hides(&layout, player, GF_CORRIDOR_START_STAGE, player->camera_distance);
}

static bool hides_ends(const gf_corridor_shape *shape, const gf_corridor_player *player)
{
    gf_corridor_layout layout;
    gf_error ignored;
    bool hidden = gf_corridor_build(shape, &layout, &ignored);
    for (gf_corridor_sight_query i = GF_CORRIDOR_PAST_BACK; i <= GF_CORRIDOR_START_AHEAD; i++) {
        const double delay = i <= GF_CORRIDOR_PAST_FRONT ? player->load_time : player->unload_time;
        hidden = hidden && hides(&layout, player, i, gf_corridor_reach(player, delay));
    }
    return hidden;
}

static double least_leg(const gf_corridor_shape *shape)
{
    return gf_corridor_ceil_cm(shape->trigger_inset + shape->start_gap +
                               shape->trigger_thickness / 2);
}

/* Gives every open length a roomy value, but those of the triggers their least. */
static gf_corridor_shape first_guess(gf_corridor_shape shape, const gf_corridor_player *player)
{
    const double speed = player->player_speed, radius = player->player_radius;
    const double width = shape.width;
    gf_corridor_fill_common(&shape, player);
    gf_corridor_fill(&shape.start_gap,
                     shape.trigger_thickness + 2 * radius +
                         fmax(GF_CORRIDOR_TRIGGER_CLEARANCE, speed * player->unload_time));
    /* In a leg that is too short for the load time, verify can then say by how much. */
    const double room = shape.leg_length - shape.start_gap - shape.trigger_thickness / 2 - 0.01;
    gf_corridor_fill(
        &shape.trigger_inset,
        fmax(fmin(speed * player->load_time + radius + shape.trigger_thickness / 2, room), 0.01));
    gf_corridor_fill(&shape.leg_length, least_leg(&shape) + width + player->camera_distance);
    gf_corridor_fill(&shape.sub_leg_length, width);
    gf_corridor_fill(&shape.jog, 3 * width);
    shape.jog_turn = shape.jog_turn == GF_CORRIDOR_EITHER ? GF_CORRIDOR_LEFT : shape.jog_turn;
    return shape;
}

/* Fixes in `wanted` all that hides the far ends. Where the sub's legs are given, standing the
 * triggers further back does their job. In a main whose legs are given too, that crowds the stage,
 * so there it is the last resort. */
static void solve_sub(gf_corridor_shape *wanted, const gf_corridor_player *player)
{
    gf_corridor_shape shape = first_guess(*wanted, player);
    shape.leg_length = gf_or_default(wanted->leg_length, LONGEST);
    gf_corridor_pair_search ends = {.shape = &shape,
                                    .player = player,
                                    .passes = hides_ends,
                                    .leg = &shape.sub_leg_length,
                                    .span = &shape.jog,
                                    .least_leg = SHORTEST_SUB_LEG,
                                    .most_leg = LONGEST,
                                    .least_span = shape.width + 0.01,
                                    .leg_is_open = isnan(wanted->sub_leg_length),
                                    .span_is_open = isnan(wanted->jog)};
    if (!ends.leg_is_open && isnan(wanted->trigger_inset) &&
        (isnan(wanted->leg_length) || !ends.span_is_open)) {
        ends.leg = &shape.trigger_inset;
        ends.least_leg = shape.trigger_inset;
        ends.most_leg = shape.trigger_inset + shape.leg_length - least_leg(&shape);
        ends.leg_is_open = true;
    }
    gf_corridor_minimise(&ends);
    wanted->jog = shape.jog;
    wanted->sub_leg_length = shape.sub_leg_length;
    wanted->trigger_inset = shape.trigger_inset;
}

/* The stage is cut from its full length, so that more is never worse. */
typedef struct {
    const gf_corridor_pair_search *search;
    double full_length;
} trimming;

static bool cut_suffices(void *context, double cut)
{
    const trimming *stage = context;
    stage->search->shape->stage_length = gf_corridor_rounded(stage->full_length - cut);
    return stage->search->passes(stage->search->shape, stage->search->player);
}

/* Leaves the longest stage that is hidden; if none is, it stays as it came. */
static bool trim_stage(const gf_corridor_pair_search *search)
{
    trimming stage = {search, search->shape->stage_length};
    const double cut =
        gf_corridor_least_length(0.01, stage.full_length - SHORTEST_STAGE, cut_suffices, &stage);
    search->shape->stage_length = gf_corridor_rounded(stage.full_length - gf_or_default(cut, 0));
    return !isnan(cut);
}

static bool solve_main(gf_corridor_shape *shape, const gf_corridor_shape *wanted,
                       const gf_corridor_player *player)
{
    gf_corridor_pair_search stage = {.shape = shape,
                                     .player = player,
                                     .passes = hides_stage,
                                     .leg = &shape->leg_length,
                                     .span = &shape->hall_length,
                                     .least_leg = least_leg(shape),
                                     .most_leg = LONGEST,
                                     .least_span = shape->stage_length + shape->width,
                                     .leg_is_open = isnan(wanted->leg_length),
                                     .span_is_open = isnan(wanted->hall_length)};
    return gf_corridor_minimise(&stage) || (isnan(wanted->stage_length) && trim_stage(&stage));
}

bool gf_corridor_solve(gf_corridor_shape *shape, const gf_corridor_player *player, gf_error *error)
{
    if (!gf_fields_check(gf_corridor_shape_fields, shape, error) ||
        !gf_fields_check(gf_corridor_player_fields, player, error))
        return false;
    gf_corridor_shape wanted = *shape;
    gf_corridor_layout layout;
    *shape = first_guess(wanted, player);
    if (isnan(wanted.leg_length) && least_leg(shape) > LONGEST)
        return gf_fail(error,
                       "the triggers need legs of over %g m; lower `player_speed`, `load_time` or "
                       "`unload_time`",
                       LONGEST);
    if (!gf_corridor_build(shape, &layout, error))
        return false;

    solve_sub(&wanted, player);
    *shape = first_guess(wanted, player);
    /* A stage that only the camera's boom can see is a warning, and better than an error. */
    gf_corridor_player without_boom = *player;
    without_boom.camera_distance = 0;
    without_boom.player_radius = gf_corridor_eye_clearance(player);
    if (!solve_main(shape, &wanted, player) && player->camera_distance > 0)
        solve_main(shape, &wanted, &without_boom);
    return true;
}

/* ---- Variants */

static void stretch(double *length, double wanted, gf_random *random)
{
    const double longer = *length * gf_random_between(random, 1, 1.5);
    if (isnan(wanted))
        *length = gf_corridor_ceil_cm(fmin(longer, LONGEST));
}

static gf_corridor_turn either(gf_corridor_turn wanted, gf_random *random)
{
    const gf_corridor_turn drawn = (gf_corridor_turn)gf_random_below(random, 2);
    return wanted == GF_CORRIDOR_EITHER ? drawn : wanted;
}

static gf_corridor_shape vary(gf_corridor_shape shape, const gf_corridor_shape *wanted,
                              gf_random random)
{
    stretch(&shape.hall_length, wanted->hall_length, &random);
    stretch(&shape.leg_length, wanted->leg_length, &random);
    stretch(&shape.jog, wanted->jog, &random);
    stretch(&shape.sub_leg_length, wanted->sub_leg_length, &random);
    shape.hall_turn = either(wanted->hall_turn, &random);
    shape.jog_turn = either(wanted->jog_turn, &random);
    return shape;
}

static bool is_among(const gf_corridor_shape *shape, const gf_corridor_shape *others, size_t count)
{
    for (const gf_corridor_shape *other = others; other < others + count; other++)
        if (other->hall_length == shape->hall_length && other->leg_length == shape->leg_length &&
            other->jog == shape->jog && other->sub_leg_length == shape->sub_leg_length &&
            other->hall_turn == shape->hall_turn && other->jog_turn == shape->jog_turn)
            return true;
    return false;
}

bool gf_corridor_variants(const gf_corridor_shape *wanted, const gf_corridor_player *player,
                          const gf_run *run, gf_corridor_shape *shapes, size_t *count,
                          gf_error *error)
{
    enum { PATIENCE = 100 }; /* draws in a row that bring nothing new */
    const size_t most = *count;
    const gf_corridor_logic logic = gf_corridor_default_logic();
    const int64_t seed = run ? run->seed : gf_default_run().seed;
    gf_corridor_shape shortest = *wanted;
    *count = 0;
    if (!gf_corridor_solve(&shortest, player, error))
        return false;

    for (int64_t draw = 0, last_new = 0; *count < most && draw - last_new < PATIENCE; draw++) {
        const gf_corridor_shape shape = vary(shortest, wanted, gf_random_stream(seed, draw));
        gf_corridor_layout layout;
        gf_corridor_proof proof;
        if (is_among(&shape, shapes, *count))
            continue;
        if (!gf_corridor_build(&shape, &layout, error) ||
            !gf_corridor_verify(&layout, player, &logic, NULL, &proof, error))
            return false;
        if (proof.passed) {
            shapes[(*count)++] = shape;
            last_new = draw;
        }
    }
    return true;
}
