/* What a paddle law does with a ball. Every config here has been resolved. */
#ifndef GF_BOUNCE_LAW_H
#define GF_BOUNCE_LAW_H

#include "bounce/config.h"
#include "core/math/vector.h"

/* As gf_bounce_hit, with `speed` in place of the config's. */
gf_vec2 gf_bounce_rebound(const gf_bounce_config *config, gf_bounce_impact impact, double speed);

/* What the speed has been multiplied by, after so many paddle hits and broken bricks in one life.
 */
double gf_bounce_speedup(const gf_bounce_config *config, int64_t rally, int64_t bricks);

/* Scales `heading` to this speed or, without keep_speed and unless it is level, to this climb. */
gf_vec2 gf_bounce_at_speed(const gf_bounce_config *config, gf_vec2 heading, double speed);

/* The unit vector at this angle; exact along the axes. */
gf_vec2 gf_bounce_direction(double angle_deg);

static inline double gf_bounce_angle_deg(gf_vec2 velocity)
{
    return gf_degrees(atan2(velocity.x, velocity.y));
}

/* The ball that comes in when nothing else is known: `velocity`, else the serve, else one that
 * falls at 45 degrees to the right. */
gf_vec2 gf_bounce_default_incoming(const gf_bounce_config *config);

/* What the law does to that ball, over every offset that the paddle can reach. */
typedef struct {
    double least_angle_deg, greatest_angle_deg; /* to either side */
    double top_speed;
    double level_offset; /* the least that sends it level; null if none does */
} gf_bounce_launch_range;

gf_bounce_launch_range gf_bounce_launch_range_of(const gf_bounce_config *config);

#endif
