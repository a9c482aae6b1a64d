/* The proof of a warp, against a naive ray caster that shares no geometry with it. */
#include "unit/corridor/support.h"

enum { STEPS = 4 };

static double depth_along(const gf_corridor_polygon *floor, gf_vec2 eye, gf_vec2 way)
{
    double least = INFINITY;
    for (size_t i = 0, before = floor->count - 1; i < floor->count; before = i++) {
        const gf_vec2 wall = gf_vec2_sub(floor->points[i], floor->points[before]);
        const gf_vec2 start = gf_vec2_sub(floor->points[before], eye);
        const double depth = gf_vec2_cross(start, wall) / gf_vec2_cross(way, wall);
        const double along = gf_vec2_cross(start, way) / gf_vec2_cross(way, wall);
        if (depth > 0 && depth < least && along >= 0 && along <= 1)
            least = depth;
    }
    return least;
}

static gf_vec2 turned(gf_vec2 point, double angle)
{
    return (gf_vec2){point.x * cos(angle) - point.y * sin(angle),
                     point.x * sin(angle) + point.y * cos(angle)};
}

static bool ray_differs(const gf_corridor_warp_layout *layout, gf_vec2 eye, gf_vec2 way)
{
    const double turn = gf_radians(layout->warps[0].turn_deg);
    const gf_vec2 landed = gf_vec2_add(turned(eye, turn), layout->warps[0].shift);
    return fabs(depth_along(&layout->floor, eye, way) -
                depth_along(&layout->floor, landed, turned(way, turn))) > 1e-6;
}

/* From anywhere in the trigger, and from up to `boom` beyond it in a straight line. */
static bool some_ray_differs(const gf_corridor_warp_layout *layout, double boom, int rays,
                             gf_random *random)
{
    const gf_corridor_box *box = &layout->warps[0].trigger;
    for (int i = 0; i < rays; i++) {
        const gf_vec2 within = {box->size.x * gf_random_between(random, -0.5, 0.5),
                                box->size.y * gf_random_between(random, -0.5, 0.5)};
        const gf_vec2 body =
            gf_vec2_add(box->center, turned(within, atan2(box->facing.y, box->facing.x)));
        const gf_vec2 swing = turned((gf_vec2){1, 0}, gf_random_between(random, 0, 2 * M_PI));
        const double reach = fmin(boom, depth_along(&layout->floor, body, swing) * 0.999);
        if (ray_differs(layout, gf_vec2_add(body, gf_vec2_scale(swing, reach)),
                        turned((gf_vec2){1, 0}, gf_random_between(random, 0, 2 * M_PI))))
            return true;
    }
    return false;
}

/* Adds a wall up to `to`, which may have a niche or a pilaster of any size on it. */
static void add_wall(gf_corridor_polygon *floor, gf_vec2 to, gf_random *random)
{
    if (floor->count > 0 && gf_random_chance(random, 0.07)) {
        const gf_vec2 from = floor->points[floor->count - 1];
        const gf_vec2 out = turned(gf_corridor_normalized(gf_vec2_sub(to, from)), -M_PI / 2);
        const double at = gf_random_between(random, 0.05, 0.25) + 0.6 * gf_random_below(random, 2);
        const double half = gf_random_between(random, 0.003, 0.04),
                     depth = gf_random_between(random, 0.02, 0.4);
        floor->points[floor->count++] = gf_vec2_lerp(from, to, at - half);
        floor->points[floor->count++] =
            gf_vec2_add(gf_vec2_lerp(from, to, at),
                        gf_vec2_scale(out, gf_random_chance(random, 0.5) ? depth : -depth));
        floor->points[floor->count++] = gf_vec2_lerp(from, to, at + half);
    }
    floor->points[floor->count++] = to;
}

/* A staircase whose risers may slant, drawn at any angle, with a warp from one tread to another. */
static gf_corridor_warp_layout random_staircase(gf_random *random)
{
    const double half = gf_random_between(random, 0.75, 2),
                 tread = gf_random_between(random, 4.5, 7) * half;
    const gf_vec2 period = {tread + gf_random_between(random, 0, 3),
                            gf_random_between(random, 2.2, 6) * half};
    gf_corridor_warp_layout layout = {.warp_count = 1};
    for (int side = 1; side >= -1; side -= 2) {
        for (int i = 0; i < 2 * STEPS; i++) {
            const int corner = side > 0 ? i : 2 * STEPS - 1 - i, step = corner / 2;
            const gf_vec2 from_middle = {(corner % 2 - 0.5) * tread + side * half, -side * half};
            add_wall(&layout.floor, gf_vec2_add(gf_vec2_scale(period, step), from_middle), random);
        }
    }
    const double angle = gf_random_between(random, 0, 2 * M_PI);
    const bool turns = gf_random_chance(random, 0.5);
    const gf_vec2 centre =
        gf_vec2_add(gf_vec2_scale(period, 2), (gf_vec2){gf_random_between(random, -0.1, 0.1), 0});
    for (size_t i = 0; i < layout.floor.count; i++)
        layout.floor.points[i] = turned(layout.floor.points[i], angle);
    layout.warps[0] = (gf_corridor_warp){
        {turned(centre, angle), {0.2, 2 * half - 1e-4}, turned((gf_vec2){1, 0}, angle)},
        turned(gf_vec2_scale(period, turns ? 3 : -1), angle),
        turns ? 180 : 0};
    return layout;
}

static bool is_inside(const gf_corridor_warp_layout *layout)
{
    const gf_corridor_convex corners = gf_corridor_box_corners(&layout->warps[0].trigger);
    bool inside = true;
    for (size_t i = 0; i < corners.count; i++)
        inside &= gf_corridor_polygon_contains(&layout->floor, corners.points[i]);
    return inside;
}

TEST(no_ray_differs_where_the_proof_passes_and_its_witness_does_where_it_fails)
{
    enum { FLOORS = 400, RAYS = 4000 };
    int hidden = 0, seen = 0, seen_by_rays = 0;
    for (int trial = 0; trial < FLOORS; trial++) {
        gf_random random = gf_random_stream(11, trial);
        const gf_corridor_warp_layout layout = random_staircase(&random);
        gf_corridor_player player = gf_corridor_default_player();
        player.camera_distance = trial % 2 ? gf_random_between(&random, 0, 3) : 0;
        player.seam_tolerance = 1e-6;
        player.fps = GF_NONE;
        gf_corridor_warp_proof proof;
        gf_error error;
        if (!is_inside(&layout))
            continue;
        ASSERT_OK(gf_corridor_verify_warps(&layout, &player, NULL, &proof, &error));
        const gf_corridor_warp_check *check = &proof.warps[0];
        const bool rays_differ = some_ray_differs(&layout, player.camera_distance, RAYS, &random);
        ASSERT(!check->hidden || !rays_differ, "floor %d passes, but a ray differs", trial);
        ASSERT(check->hidden ||
                   ray_differs(&layout, check->eye,
                               gf_corridor_normalized(gf_vec2_sub(check->target, check->eye))),
               "floor %d fails, but the ray of its witness is the same", trial);
        hidden += check->hidden;
        seen += !check->hidden;
        seen_by_rays += rays_differ;
    }
    ASSERT(hidden > 80 && seen > 80 && seen_by_rays > 0.8 * seen,
           "%d hidden, %d seen, %d of them by rays", hidden, seen, seen_by_rays);
}

TEST(a_solved_loop_passes_is_written_whole_and_cannot_shrink)
{
    for (int trial = 0; trial < 4; trial++) {
        gf_random random = gf_random_stream(12, trial);
        gf_corridor_player player = gf_corridor_default_player();
        player.player_speed = gf_random_between(&random, 1, 15);
        player.camera_distance = gf_random_between(&random, 0, 5);
        gf_corridor_shape shape = gf_corridor_default_shape();
        shape.width = gf_random_between(&random, 1.5, 6);
        shape.hall_turn = trial % 2 ? GF_CORRIDOR_LEFT : GF_CORRIDOR_RIGHT;
        gf_corridor_level level;
        gf_corridor_warp_proof proof;
        gf_error error;
        ASSERT_OK(gf_corridor_solve_warps(&shape, &player, &error) &&
                  gf_corridor_build_warps(&shape, &level.warped, &error));
        char *text = gf_corridor_write_warps(&level.warped, &error);
        ASSERT_OK(text);
        const gf_source source = text_source(text);
        ASSERT_OK(gf_corridor_read_level(&source, &level, NULL, &error) &&
                  gf_corridor_verify_warps(&level.warped, &player, NULL, &proof, &error));
        gf_corridor_text_free(text);
        ASSERT(proof.passed, "loop %d fails", trial);
        double *const lengths[] = {&shape.hall_length, &shape.leg_length};
        for (size_t i = 0; i < GF_COUNT(lengths); i++) {
            *lengths[i] -= 0.02;
            ASSERT_OK(gf_corridor_build_warps(&shape, &level.warped, &error) &&
                      gf_corridor_verify_warps(&level.warped, &player, NULL, &proof, &error));
            ASSERT(!proof.passed, "length %zu of loop %d can shrink", i, trial);
            *lengths[i] += 0.02;
        }
    }
}
