/* One segment of a scene, seen from above: its floor, its walls at any height, and its portals. */
#ifndef GF_CORRIDOR_MESH_PLAN_SECTION_H
#define GF_CORRIDOR_MESH_PLAN_SECTION_H

#include "corridor/mesh/plan/shapes.h"
#include "corridor/mesh/scene/scene.h"

/* A crack up to twice this wide, in metres, is closed. It is also how exact an outline is. */
#define GF_CORRIDOR_HAIRLINE 5e-4

/* The most that the floor may rise or fall and count as level, in metres. */
#define GF_CORRIDOR_STEP 0.3

typedef struct {
    const gf_corridor_scene *scene;
    gf_shapes *shapes;
    unsigned parts; /* a bit for each part whose faces belong to it */
} gf_corridor_section;

static inline bool gf_corridor_in_section(const gf_corridor_section *section,
                                          const gf_corridor_face *face)
{
    return section->parts >> gf_corridor_node_of(section->scene, face)->part & 1;
}

static inline bool gf_corridor_hides(const gf_corridor_section *section,
                                     const gf_corridor_face *face)
{
    return !face->is_clear && gf_corridor_in_section(section, face);
}

/* The height of the highest level face at a point that is at most `height`, or minus infinity. */
double gf_corridor_floor_at(const gf_corridor_section *section, gf_vec2 point, double height);

/* The level faces between two heights, and of them, unless `reach` is infinite, those near a point.
 */
typedef struct {
    double low, high, reach;
    gf_vec2 point;
} gf_corridor_deck;

/* What they cover, with narrow joints closed. */
gf_shape gf_corridor_footprint(const gf_corridor_section *section, gf_corridor_deck deck);

/* Where an eye can be: at that height, in the outline, and in no pillar. */
typedef struct {
    double eye;
    gf_shape outline;
    gf_shape_index pillars;
} gf_corridor_room;

/* Finds a place in it, some 0.2 m across or more, with nothing to stand on at `lowest` or above. */
bool gf_corridor_find_gap(const gf_corridor_section *section, gf_corridor_room room, double lowest,
                          gf_vec2 *gap);

/* How far an eye sees straight down and up. Either height is infinite if nothing is in the way. */
typedef struct {
    gf_vec2 place;
    double floor, ceiling;
} gf_corridor_air_column;

typedef GF_ARRAY(gf_corridor_air_column) gf_corridor_air_columns;

/* Adds those at about a thousand places, spread evenly over the room. */
void gf_corridor_find_air(const gf_corridor_section *section, gf_corridor_room room,
                          gf_corridor_air_columns *air);

/* Adds the lines in which a level plane cuts the faces that hide things, or else those that do not.
 */
typedef enum { GF_CORRIDOR_OPAQUE, GF_CORRIDOR_CLEAR_FACES } gf_corridor_opacity;

void gf_corridor_slice(const gf_corridor_section *section, double height,
                       gf_corridor_opacity opacity, gf_edges *cut);

/* The opening at a point, from wall to wall; on a side with no wall, to the floor's edge. False if
 * something stands in it, or nothing bounds it. `near_rim` is the floor's edge near the point. */
bool gf_corridor_opening_at(gf_vec2 point, const gf_edges *near_rim, const gf_edges *walls,
                            const gf_edges *floor_edges, gf_edge *opening);

/* The opening, with each end drawn out to a wall if that stands further back. */
gf_edge gf_corridor_widened(gf_edge opening, const gf_edges *walls);

#endif
