/* Counting and checking a level's bricks. */
#ifndef GF_BOUNCE_LEVEL_LEVEL_H
#define GF_BOUNCE_LEVEL_LEVEL_H

#include "core/basics.h"

#include <gamefeel/bounce.h>

enum {
    GF_BOUNCE_MOST_HITS = 1000,
    GF_BOUNCE_MOST_BRICKS = 100000,      /* in a level */
    GF_BOUNCE_MOST_SET_BRICKS = 4000000, /* in a set */
    GF_BOUNCE_MOST_LEVELS = 100000
};

#define GF_BOUNCE_DEFAULT_FIELD ((gf_vec2){10, 12})
#define GF_BOUNCE_GRID_FIELD ((gf_vec2){800, 600}) /* of a grid of numbers */

gf_bounce_census gf_bounce_census_of(const gf_bounce_level *level);
void gf_bounce_census_add(gf_bounce_census *total, gf_bounce_census part);

bool gf_bounce_field_check(gf_vec2 field, gf_error *error);
bool gf_bounce_brick_check(const gf_bounce_brick *brick, gf_error *error);
bool gf_bounce_level_check(const gf_bounce_level *level, gf_error *error);

#endif
