/* A view kept off the walls, against the distance from each of many points to the nearest wall. */
#include "unit/corridor/support.h"

static bool covers(const gf_corridor_visibility *view, gf_vec2 point)
{
    bool covered = false;
    for (size_t i = 0; i < view->floor.count; i++)
        covered |= gf_corridor_convex_contains(&view->floor.items[i].shape, point);
    return covered;
}

TEST(asking_whether_a_view_stays_hidden_agrees_with_measuring_it)
{
    gf_error error;
    for (int trial = 0; trial < 20; trial++) {
        gf_random random = gf_random_stream(14, trial);
        const double clearance = trial == 0 ? 4 : gf_random_between(&random, 0, 1.4);
        gf_corridor_shape shape = default_dimensions();
        shape.jog = gf_random_between(&random, 3.5, 10);
        gf_corridor_layout layout;
        gf_corridor_distances distances;
        ASSERT_OK(gf_corridor_build(&shape, &layout, &error));
        turn_layout(&layout, trial);
        ASSERT_OK(gf_corridor_measure_distances(&layout, clearance, &distances, &error));
        for (gf_corridor_sight_query i = 0; i < GF_CORRIDOR_SIGHT_QUERIES; i++) {
            const gf_corridor_first_sight *sight = &distances.sights[i];
            ASSERT(gf_corridor_stays_hidden(&layout, i, clearance, sight->distance) ==
                           !sight->seen &&
                       !gf_corridor_stays_hidden(&layout, i, clearance, sight->distance + 1e-4),
                   "trial %d, query %d", trial, (int)i);
        }
    }
}

TEST(just_the_floor_near_a_wall_is_taken_from_a_view)
{
    int kept = 0, taken = 0;
    for (int trial = 0; trial < 12; trial++) {
        gf_random random = gf_random_stream(13, trial);
        const double clearance = gf_random_between(&random, 0.1, 1);
        gf_corridor_layout layout = default_layout();
        turn_layout(&layout, trial);
        const gf_corridor_polygon *floor = &layout.main.outline;
        gf_corridor_navmesh navmesh;
        gf_corridor_region zone = {0};
        gf_corridor_visibility whole, eroded;
        ASSERT(gf_corridor_navmesh_of_floor(&navmesh, floor) &&
                   gf_corridor_cover_zone(&navmesh, &layout.stage_zone, &zone) &&
                   gf_corridor_visibility_of(&navmesh, zone.items, zone.count, &whole) &&
                   gf_corridor_visibility_clear_of_walls(&navmesh, zone.items, zone.count,
                                                         clearance, &eroded),
               "no memory");
        for (int i = 0; i < 2000; i++) {
            const gf_vec2 offset = {gf_random_between(&random, -2, 2),
                                    gf_random_between(&random, -2, 2)};
            const gf_vec2 point = gf_vec2_add(gf_corridor_vertex(floor, (size_t)i), offset);
            double distance;
            gf_corridor_nearest_edge(floor, point, &distance);
            const bool sees = covers(&whole, point), stays = covers(&eroded, point);
            ASSERT(stays || !sees || distance < clearance, "a point %g m from a wall was taken",
                   distance);
            ASSERT(!stays || (sees && distance > 0.987 * clearance),
                   "a point %g m from a wall stayed", distance);
            kept += stays;
            taken += sees && !stays;
        }
        gf_corridor_visibility_free(&whole);
        gf_corridor_visibility_free(&eroded);
        gf_corridor_navmesh_free(&navmesh);
        free(zone.items);
    }
    ASSERT(kept > 1000 && taken > 1000, "%d points stayed, and %d were taken", kept, taken);
}

TEST(the_walk_to_a_view_is_as_long_as_if_all_of_it_were_eroded)
{
    for (int trial = 0; trial < 60; trial++) {
        gf_random random = gf_random_stream(15, trial);
        const double clearance = trial == 0 ? 4 : gf_random_between(&random, 0.05, 1.4);
        gf_corridor_layout layout = default_layout();
        turn_layout(&layout, trial);
        gf_corridor_navmesh navmesh;
        ASSERT(gf_corridor_navmesh_init(&navmesh, &layout), "no memory");
        const gf_corridor_piece *end = &navmesh.portals[trial % GF_CORRIDOR_PORTALS];
        const gf_corridor_piece stand = gf_corridor_locate(
            &navmesh, GF_CORRIDOR_MAIN,
            (gf_vec2){gf_random_between(&random, -25, 25), gf_random_between(&random, -25, 25)});
        gf_corridor_visibility whole, eroded;
        gf_corridor_path_tree paths;
        gf_corridor_approach approach;
        ASSERT(gf_corridor_visibility_of(&navmesh, end, 1, &whole) &&
                   gf_corridor_visibility_clear_of_walls(&navmesh, end, 1, clearance, &eroded) &&
                   gf_corridor_path_tree_init(&navmesh, &stand, 1, INFINITY, &paths) &&
                   gf_corridor_approach_view(&paths, &whole, clearance, &approach),
               "no memory");
        ASSERT_NEAR(approach.path.distance,
                    gf_corridor_path_to(&paths, eroded.floor.items, eroded.floor.count).distance,
                    1e-9);
        gf_corridor_path_tree_free(&paths);
        gf_corridor_visibility_free(&whole);
        gf_corridor_visibility_free(&eroded);
        gf_corridor_navmesh_free(&navmesh);
    }
}
