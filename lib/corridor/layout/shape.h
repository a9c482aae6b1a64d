/* Measures of a gf_corridor_shape. */
#ifndef GF_CORRIDOR_LAYOUT_SHAPE_H
#define GF_CORRIDOR_LAYOUT_SHAPE_H

#include <gamefeel/corridor.h>

/* Along the centre line of one main and one sub. */
static inline double gf_corridor_shape_length(const gf_corridor_shape *shape)
{
    return 2 * (shape->leg_length + shape->sub_leg_length + shape->width) + shape->hall_length +
           shape->jog;
}

/* Once round a warp loop. */
static inline double gf_corridor_loop_length(const gf_corridor_shape *shape)
{
    return 2 * shape->leg_length + shape->width + shape->hall_length;
}

/* Refuses a stage that does not fit in the hall. */
bool gf_corridor_check_stage(const gf_corridor_shape *shape, gf_error *error);

#endif
