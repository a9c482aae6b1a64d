/* Times a whole verify of the built-in layout, and then a million rays that answer just one of its
 * questions: whether Front sees the far end of the sub. Prints the processor seconds of each. */
#include "core/math/random.h"
#include "corridor/layout/layout.h"

#include <stdio.h>
#include <time.h>

enum { RAYS = 1000000, VERIFIES = 500 };

static double seconds_since(clock_t start)
{
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

typedef struct {
    gf_vec2 start, along;
    bool is_target;
} wall;

/* Of the main and the sub ahead, which join where the main has its exit. */
static size_t list_walls(const gf_corridor_layout *layout, wall *walls)
{
    size_t count = 0;
    for (int place = 0; place < 2; place++) {
        const gf_corridor_segment *segment = gf_corridor_segment_at(layout, place);
        const gf_corridor_polygon *outline = &segment->outline;
        const size_t entry = gf_corridor_entry_edge(segment), exit = gf_corridor_exit_edge(segment);
        for (size_t i = 0; i < outline->count; i++)
            if (i != (place == 0 ? exit : entry))
                walls[count++] = (wall){
                    gf_vec2_add(gf_corridor_seam(layout, place), outline->points[i]),
                    gf_vec2_sub(gf_corridor_vertex(outline, i + 1), outline->points[i]), i == exit};
    }
    return count;
}

static bool hits_target(const wall *walls, size_t count, gf_vec2 eye, gf_vec2 ray)
{
    double nearest = INFINITY;
    bool is_target = false;
    for (size_t i = 0; i < count; i++) {
        const gf_vec2 start = gf_vec2_sub(walls[i].start, eye);
        const double scale = 1 / gf_vec2_cross(ray, walls[i].along);
        const double distance = gf_vec2_cross(start, walls[i].along) * scale;
        const double fraction = gf_vec2_cross(start, ray) * scale;
        if (distance > 0 && distance < nearest && fraction >= 0 && fraction <= 1) {
            nearest = distance;
            is_target = walls[i].is_target;
        }
    }
    return is_target;
}

static int cast_rays(const gf_corridor_layout *layout)
{
    wall walls[2 * GF_CORRIDOR_MAX_POINTS];
    const size_t count = list_walls(layout, walls);
    const gf_corridor_box *front = &layout->triggers[GF_CORRIDOR_FRONT];
    gf_random random = gf_random_stream(1, 0);
    int hits = 0;
    for (int i = 0; i < RAYS; i++) {
        const gf_vec2 eye = {front->center.x + front->size.x * (gf_random_unit(&random) - 0.5),
                             front->center.y + front->size.y * (gf_random_unit(&random) - 0.5)};
        hits += hits_target(walls, count, eye, (gf_vec2){1, gf_random_between(&random, -2, 2)});
    }
    return hits;
}

int main(void)
{
    const gf_corridor_player player = gf_corridor_default_player();
    const gf_corridor_logic logic = gf_corridor_default_logic();
    gf_corridor_layout layout;
    gf_corridor_proof proof;
    gf_error error;

    clock_t start = clock();
    for (int i = 0; i < VERIFIES; i++)
        if (!gf_corridor_read(NULL, &layout, NULL, &error) ||
            !gf_corridor_verify(&layout, &player, &logic, &(gf_run){0}, &proof, &error))
            return 1;
    const double verify = seconds_since(start) / VERIFIES;

    start = clock();
    const int hits = cast_rays(&layout);
    printf("%g %g\n", verify, seconds_since(start));
    return proof.passed && hits == 0 ? 0 : 1;
}
