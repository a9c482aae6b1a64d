/* The shortest warp loop: a hall between two equal passages, each of which ends in the start of
 * another hall. The passages' middles are one period apart, and the first is at the origin.
 *
 *                 | |
 *          +----F-+ |     F shifts back by the period.
 *          | +------+     B turns half round the origin, so that the player faces the hall again.
 *          | |            Both land at L.
 *   +------+ |
 *   | +-B-L--+
 *   | |
 */
#include "corridor/layout/fields.h"
#include "corridor/layout/layout.h"
#include "corridor/layout/shape.h"
#include "corridor/verify/least_length.h"
#include "corridor/verify/pair_search.h"

static void draw(gf_corridor_polygon *polygon, const gf_vec2 *points, size_t count, double side)
{
    polygon->count = count;
    for (size_t i = 0; i < count; i++)
        polygon->points[i] = gf_corridor_rounded_point((gf_vec2){points[i].x, side * points[i].y});
}

static double least_leg(const gf_corridor_shape *shape)
{
    return gf_corridor_ceil_cm((shape->start_gap + shape->trigger_thickness) / 2);
}

static bool check_shape(const gf_corridor_shape *shape, gf_error *error)
{
    if (isnan(shape->hall_length + shape->leg_length + shape->stage_length + shape->start_gap +
              shape->trigger_thickness))
        return gf_fail(error, "a length is open; solve the shape first");
    if (shape->leg_length + GF_CORRIDOR_EPSILON < least_leg(shape))
        return gf_fail(error, "leg_length is %g m; it must be at least %g m to hold the triggers",
                       shape->leg_length, least_leg(shape));
    return gf_corridor_check_stage(shape, error) &&
           gf_fields_check(gf_corridor_shape_fields, shape, error);
}

bool gf_corridor_build_warps(const gf_corridor_shape *shape, gf_corridor_warp_layout *layout,
                             gf_error *error)
{
    if (!check_shape(shape, error))
        return false;
    const double half = shape->width / 2, near = shape->leg_length, far = near + shape->width;
    const double side = shape->hall_turn == GF_CORRIDOR_RIGHT ? -1 : 1;
    const double hall = shape->hall_length, period = near + far;
    /* A false hall ends where its stage would begin, and so is hidden just when the stage is. */
    const double low = (hall - shape->stage_length) / 2, high = hall - low,
                 stub = fmax(low, half + 0.01);
    const gf_vec2 floor[] = {{-far, -stub},
                             {-near, -stub},
                             {-near, -half},
                             {far, -half},
                             {far, hall - half},
                             {period + far, hall - half},
                             {period + far, hall + stub},
                             {period + near, hall + stub},
                             {period + near, hall + half},
                             {near, hall + half},
                             {near, half},
                             {-far, half}};
    const gf_vec2 zone[] = {{near, low}, {far, low}, {far, high}, {near, high}};
    draw(&layout->floor, floor, GF_COUNT(floor), side);
    draw(&layout->stage_zone, zone, GF_COUNT(zone), side);

    const gf_vec2 size = {shape->trigger_thickness, shape->width};
    const gf_vec2 front = {period + shape->start_gap / 2, side * hall},
                  back = {-shape->start_gap / 2, 0};
    layout->warp_count = 2;
    layout->warps[0] =
        (gf_corridor_warp){{gf_corridor_rounded_point(front), size, {1, 0}},
                           gf_corridor_rounded_point((gf_vec2){-period, -side * hall})};
    layout->warps[1] = (gf_corridor_warp){{back, size, {-1, 0}}, .turn_deg = 180};
    return gf_corridor_prepare_warps(layout, error);
}

/* Only what the hall and the legs can cure. */
static bool hides_warps(const gf_corridor_shape *shape, const gf_corridor_player *player)
{
    gf_corridor_warp_layout layout;
    gf_corridor_warp_proof proof;
    gf_error ignored;
    return gf_corridor_build_warps(shape, &layout, &ignored) &&
           gf_corridor_verify_warps(&layout, player, NULL, &proof, &ignored) &&
           proof.sightings == 0 && proof.unseen_distance >= player->player_speed / player->fps;
}

bool gf_corridor_solve_warps(gf_corridor_shape *shape, const gf_corridor_player *player,
                             gf_error *error)
{
    if (!gf_fields_check(gf_corridor_shape_fields, shape, error) ||
        !gf_fields_check(gf_corridor_player_fields, player, error))
        return false;
    if (!isnan(shape->jog) || !isnan(shape->sub_leg_length) || !isnan(shape->trigger_inset) ||
        shape->jog_turn != GF_CORRIDOR_EITHER)
        return gf_fail(error, "a warp loop has no sub and no portals; leave out `jog`, `jog_turn`, "
                              "`sub_leg_length` and `trigger_inset`");
    gf_corridor_pair_search search = {shape,
                                      player,
                                      hides_warps,
                                      &shape->leg_length,
                                      &shape->hall_length,
                                      .most_leg = GF_CORRIDOR_LONGEST,
                                      .leg_is_open = isnan(shape->leg_length),
                                      .span_is_open = isnan(shape->hall_length)};
    const double body = player->player_radius, step = player->player_speed / player->fps;
    gf_corridor_fill_common(shape, player);
    gf_corridor_fill(&shape->start_gap,
                     shape->trigger_thickness + 2 * body + step + GF_CORRIDOR_TRIGGER_CLEARANCE);
    gf_corridor_fill(&shape->leg_length,
                     least_leg(shape) + body + step + player->camera_distance + shape->width);
    search.least_leg = least_leg(shape);
    search.least_span = shape->stage_length + shape->width;

    gf_corridor_warp_layout layout;
    if (!gf_corridor_build_warps(shape, &layout, error))
        return false;
    gf_corridor_minimise(&search);
    return true;
}
