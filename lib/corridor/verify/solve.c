/* The shortest shape that passes. Triggers follow from the player. The main must then hide its
 * stage and the sub its far end; each has two lengths that trade against each other, and every
 * candidate is built and measured as verify would. */
#include "core/math/random.h"
#include "corridor/layout/fields.h"
#include "corridor/sight/distances.h"
#include "corridor/verify/least_length.h"

#define LONGEST 2000.0
#define SHORTEST_SUB_LEG 0.1
#define SHORTEST_STAGE 1.0
#define USUAL_STAGE 14.0
#define USUAL_THICKNESS 0.2
#define CLEARANCE 0.5 /* between Back and Start, so that nobody trips Back by accident */

typedef bool goal(const gf_corridor_distances *distances, const gf_corridor_player *player);

/* Two of the shape's lengths. A leg counts twice towards the whole, and a span once. */
typedef struct {
    gf_corridor_shape *shape;
    const gf_corridor_player *player;
    goal *is_met;
    double *leg, *span;
    double least_leg, most_leg, least_span;
    bool leg_is_open, span_is_open;
} pair_search;

static bool hides_stage(const gf_corridor_distances *distances, const gf_corridor_player *player)
{
    const gf_corridor_first_sight *stage = &distances->sights[GF_CORRIDOR_START_STAGE];
    /* Beyond the camera, and short of a line that only grazes. */
    return !stage->seen && stage->distance >= fmax(player->camera_distance, 1e-3);
}

static bool hides_ends(const gf_corridor_distances *distances, const gf_corridor_player *player)
{
    for (gf_corridor_sight_query i = GF_CORRIDOR_PAST_BACK; i <= GF_CORRIDOR_START_AHEAD; i++)
        if (distances->sights[i].distance < 1e-3 ||
            !gf_corridor_hidden_for(&distances->sights[i], player,
                                    i <= GF_CORRIDOR_PAST_FRONT ? player->load_time
                                                                : player->unload_time))
            return false;
    return true;
}

static bool passes(const pair_search *search)
{
    gf_corridor_layout layout;
    gf_corridor_distances distances;
    gf_error ignored;
    return gf_corridor_build(search->shape, &layout, &ignored) &&
           gf_corridor_measure_distances(&layout, &distances, &ignored) &&
           search->is_met(&distances, search->player);
}

static bool span_suffices(void *context, double length)
{
    pair_search *search = context;
    *search->span = length;
    return passes(search);
}

static bool leg_suffices(void *context, double length)
{
    pair_search *search = context;
    *search->leg = length;
    return passes(search);
}

/* The length of the pair with this leg and the shortest span that will do; infinite if none. */
static double cost_with(pair_search *search, double leg)
{
    *search->leg = leg;
    *search->span = gf_corridor_least_length(search->least_span, LONGEST, span_suffices, search);
    return gf_or_default(2 * leg + *search->span, INFINITY);
}

/* The cost may dip more than once, so the whole range is scanned, and then ever more finely. */
static double best_leg(pair_search *search, double best)
{
    enum { SAMPLES = 8 };
    double least = cost_with(search, best), low = search->least_leg;
    double high = fmin(search->most_leg, fmax(best, (least - search->least_span) / 2));
    for (bool finest = false; !finest;) {
        const double stride = gf_corridor_ceil_cm(fmax((high - low) / SAMPLES, 0.01));
        for (int i = 0; i <= SAMPLES && low + i * stride <= high + 1e-6; i++) {
            const double leg = gf_corridor_ceil_cm(low + i * stride), cost = cost_with(search, leg);
            if (cost < least - 1e-6 || (cost < least + 1e-6 && leg < best)) {
                least = cost;
                best = leg;
            }
        }
        low = fmax(search->least_leg, best - stride);
        high = best + stride;
        finest = stride < 0.015;
    }
    return best;
}

/* Sets whichever of the pair is open. If nothing will do, they stay as they came. */
static bool minimise(pair_search *search)
{
    const double leg = *search->leg, span = *search->span;
    bool solved;
    if (search->span_is_open) {
        solved = isfinite(cost_with(search, search->leg_is_open ? best_leg(search, leg) : leg));
    } else if (search->leg_is_open) {
        *search->leg =
            gf_corridor_least_length(search->least_leg, search->most_leg, leg_suffices, search);
        solved = !isnan(*search->leg);
    } else {
        solved = passes(search);
    }
    if (!solved) {
        *search->leg = leg;
        *search->span = span;
    }
    return solved;
}

static void fill(double *length, double wanted)
{
    *length = gf_or_default(*length, gf_corridor_ceil_cm(fmin(wanted, LONGEST)));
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
    fill(&shape.trigger_thickness, fmax(USUAL_THICKNESS, speed / player->fps - 2 * radius));
    fill(&shape.start_gap,
         shape.trigger_thickness + 2 * radius + fmax(CLEARANCE, speed * player->unload_time));
    /* In a leg that is too short for the load time, verify can then say by how much. */
    const double room = shape.leg_length - shape.start_gap - shape.trigger_thickness / 2 - 0.01;
    fill(&shape.trigger_inset,
         fmax(fmin(speed * player->load_time + radius + shape.trigger_thickness / 2, room), 0.01));
    fill(&shape.stage_length, isnan(shape.hall_length)
                                  ? USUAL_STAGE
                                  : fmax(shape.hall_length - width, shape.hall_length / 4) * 2 / 3);
    fill(&shape.leg_length, least_leg(&shape) + width + player->camera_distance);
    fill(&shape.hall_length, shape.stage_length + 4 * width);
    fill(&shape.sub_leg_length, width);
    fill(&shape.jog, 3 * width);
    shape.hall_turn = shape.hall_turn == GF_CORRIDOR_EITHER ? GF_CORRIDOR_LEFT : shape.hall_turn;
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
    pair_search ends = {.shape = &shape,
                        .player = player,
                        .is_met = hides_ends,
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
    minimise(&ends);
    wanted->jog = shape.jog;
    wanted->sub_leg_length = shape.sub_leg_length;
    wanted->trigger_inset = shape.trigger_inset;
}

/* The stage is cut from its full length, so that more is never worse. */
typedef struct {
    const pair_search *search;
    double full_length;
} trimming;

static bool cut_suffices(void *context, double cut)
{
    const trimming *stage = context;
    stage->search->shape->stage_length = gf_corridor_rounded(stage->full_length - cut);
    return passes(stage->search);
}

/* Leaves the longest stage that is hidden; if none is, it stays as it came. */
static bool trim_stage(const pair_search *search)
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
    pair_search stage = {.shape = shape,
                         .player = player,
                         .is_met = hides_stage,
                         .leg = &shape->leg_length,
                         .span = &shape->hall_length,
                         .least_leg = least_leg(shape),
                         .most_leg = LONGEST,
                         .least_span = shape->stage_length + shape->width,
                         .leg_is_open = isnan(wanted->leg_length),
                         .span_is_open = isnan(wanted->hall_length)};
    return minimise(&stage) || (isnan(wanted->stage_length) && trim_stage(&stage));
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
                       "the triggers need legs of over %g m; lower player_speed, load_time or "
                       "unload_time",
                       LONGEST);
    if (!gf_corridor_build(shape, &layout, error))
        return false;

    solve_sub(&wanted, player);
    *shape = first_guess(wanted, player);
    /* A stage that only the camera's boom can see is a warning, and better than an error. */
    gf_corridor_player without_boom = *player;
    without_boom.camera_distance = 0;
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
    const gf_run quiet = {0};
    gf_corridor_shape shortest = *wanted;
    *count = 0;
    if (!gf_corridor_solve(&shortest, player, error))
        return false;

    for (int64_t draw = 0, last_new = 0; *count < most && draw - last_new < PATIENCE; draw++) {
        const gf_corridor_shape shape = vary(shortest, wanted, gf_random_stream(run->seed, draw));
        gf_corridor_layout layout;
        gf_corridor_proof proof;
        if (is_among(&shape, shapes, *count))
            continue;
        if (!gf_corridor_build(&shape, &layout, error) ||
            !gf_corridor_verify(&layout, player, &logic, &quiet, &proof, error))
            return false;
        if (proof.passed) {
            shapes[(*count)++] = shape;
            last_new = draw;
        }
    }
    return true;
}
