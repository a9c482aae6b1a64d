/* A prepared layout, and where its segments stand in the endless chain. */
#ifndef GF_CORRIDOR_LAYOUT_LAYOUT_H
#define GF_CORRIDOR_LAYOUT_LAYOUT_H

#include "core/math/units.h"
#include "core/memory.h"
#include "corridor/layout/geometry.h"
#include "input/json/json.h"

/* No point may be further from its segment's entry than this, in metres. */
#define GF_CORRIDOR_MAX_EXTENT 1e4

extern const char *const gf_corridor_trigger_names[];  /* "back", as in files */
extern const char *const gf_corridor_trigger_titles[]; /* "Back", as in sentences */

static inline gf_vec2 gf_corridor_portal_centre(gf_corridor_portal portal)
{
    return gf_vec2_lerp(portal.left, portal.right, 0.5);
}

/* The unit direction in which the player walks through it. */
static inline gf_vec2 gf_corridor_portal_heading(gf_corridor_portal portal)
{
    return gf_corridor_left_of(gf_corridor_normalized(gf_vec2_sub(portal.right, portal.left)));
}

/* From the entry's centre to the exit's. */
static inline gf_vec2 gf_corridor_stride(const gf_corridor_segment *segment)
{
    return gf_corridor_portal_centre(segment->exit);
}

size_t gf_corridor_entry_edge(const gf_corridor_segment *segment);
size_t gf_corridor_exit_edge(const gf_corridor_segment *segment);
gf_corridor_convex gf_corridor_box_corners(const gf_corridor_box *box);

static inline bool gf_corridor_is_main(int place)
{
    return place % 2 == 0;
}

/* k, for main k and sub k. */
static inline int gf_corridor_segment_number(int place)
{
    return (place - !gf_corridor_is_main(place)) / 2;
}

static inline const gf_corridor_segment *gf_corridor_segment_at(const gf_corridor_layout *layout,
                                                                int place)
{
    return gf_corridor_is_main(place) ? &layout->main : &layout->sub;
}

/* Where place - 1 meets `place`. It is a multiple of the period, not a running sum, so that it is
 * as exact after a million corridors as after one. */
gf_vec2 gf_corridor_seam(const gf_corridor_layout *layout, int place);
gf_corridor_pose gf_corridor_pose_of(const gf_corridor_layout *layout,
                                     gf_corridor_instance instance);

/* Front, on which a new segment at `place` pivots, in that segment's own frame. */
gf_vec2 gf_corridor_pivot(const gf_corridor_layout *layout, int place);

/* "M-1" or "S0". */
typedef struct {
    char text[16];
} gf_corridor_name;
gf_corridor_name gf_corridor_name_of(int place);

/* "warp 1", for the first. */
gf_corridor_name gf_corridor_warp_name(size_t index);
/* The move that a warp makes. */
gf_corridor_pose gf_corridor_warp_pose(const gf_corridor_warp *warp);

/* Fills a layout, not yet prepared, from a Tiled map. */
bool gf_corridor_from_tiled(const gf_json *json, gf_corridor_layout *layout, gf_findings *findings,
                            gf_error *error);

/* Each adds a layout as our own JSON, which gf_corridor_read_level takes. */
void gf_corridor_put_layout(gf_buffer *out, const gf_corridor_layout *layout, gf_length_unit unit);
void gf_corridor_put_warps(gf_buffer *out, const gf_corridor_warp_layout *layout,
                           gf_length_unit unit);

#endif
