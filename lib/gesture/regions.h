/* Named rectangles of the screen, each of which has a recogniser of its own. */
#ifndef GF_GESTURE_REGIONS_H
#define GF_GESTURE_REGIONS_H

#include "core/basics.h"

#include <gamefeel/gesture.h>

enum { GF_REGION_NAME_SIZE = 48 };

typedef struct {
    char name[GF_REGION_NAME_SIZE];
    double edges[4]; /* left, top, right, bottom */
} gf_gesture_region;

typedef struct {
    gf_gesture_region items[GF_GESTURE_MAX_REGIONS];
    size_t count;
} gf_gesture_regions;

/* "stick=0,0,400,400,fire=600,0,800,400", or NULL for none. */
bool gf_gesture_parse_regions(const char *text, gf_gesture_regions *regions, gf_error *error);

static inline bool gf_gesture_is_within(const double edges[4], gf_vec2 at)
{
    return at.x >= edges[0] && at.y >= edges[1] && at.x <= edges[2] && at.y <= edges[3];
}

/* The first that holds the point, counted from 1; 0 if none does. */
int gf_gesture_region_at(const gf_gesture_regions *regions, gf_vec2 at);

/* Where fingers have landed. Starts as {0}. */
typedef struct {
    uint32_t regions; /* 1 << region */
    gf_vec2 least, most;
} gf_gesture_landings;

void gf_gesture_landings_add(gf_gesture_landings *landings, int region, gf_vec2 at);
void gf_gesture_warn_of_empty_regions(const gf_gesture_regions *regions,
                                      const gf_gesture_landings *landings, gf_findings *findings);

#endif
