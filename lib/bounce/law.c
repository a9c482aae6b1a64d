#include "bounce/law.h"

gf_vec2 gf_bounce_direction(double angle_deg)
{
    const double angle = gf_radians(angle_deg), size = fabs(angle_deg);
    return (gf_vec2){size == 180 ? 0 : sin(angle), size == 90 ? 0 : cos(angle)};
}

/* Past 1 the classic design takes the arccosine of too large a number, and patches the NaN to 0. An
 * offset that is short of 1 only by rounding is level too. */
static gf_vec2 acos_direction(double d)
{
    return (gf_vec2){d, fabs(d) < 1 - 1e-12 ? sqrt(1 - d * d) : 0};
}

/* A hit on the border of two zones belongs to the right-hand one. */
static double zone_angle(const gf_list *angles, double offset, double max_offset)
{
    const double count = (double)angles->count;
    const double zone = (offset + max_offset) * count / (2 * max_offset);
    return angles->values[(size_t)gf_clamp(zone + 1e-12, 0, count - 1)];
}

static double table_angle(const gf_list *table, double d)
{
    const double *point = table->values, *last = point + table->count - 2;
    if (d < 0 && point[0] >= 0)
        return -table_angle(table, -d);
    while (point < last && point[2] <= d)
        point += 2;
    if (point == last || d <= point[0])
        return point[1];
    return point[1] + (point[3] - point[1]) * (d - point[0]) / (point[2] - point[0]);
}

/* The law alone, before friction, limits and the restoring of the speed. */
static gf_vec2 raw_velocity(const gf_bounce_config *config, gf_bounce_impact impact, double speed)
{
    const double d = impact.offset / config->max_offset;
    double angle_deg = 0;
    switch (config->law) {
    case GF_BOUNCE_ACOS:
        return gf_vec2_scale(acos_direction(d), speed);
    case GF_BOUNCE_CONVEX:
        return gf_vec2_scale((gf_vec2){d, 1}, speed / sqrt(1 + d * d));
    case GF_BOUNCE_BLEND:
        return (gf_vec2){config->steer * d, config->keep_speed ? fabs(impact.incoming.y) : speed};
    case GF_BOUNCE_MIRROR:
        return (gf_vec2){impact.incoming.x, fabs(impact.incoming.y)};
    case GF_BOUNCE_LINEAR:
        angle_deg = gf_clamp(d, -1, 1) * config->max_angle_deg;
        break;
    case GF_BOUNCE_ZONES:
        angle_deg = zone_angle(&config->zone_angles_deg, impact.offset, config->max_offset);
        break;
    case GF_BOUNCE_TABLE:
        angle_deg = table_angle(&config->table, d);
        break;
    }
    return gf_vec2_scale(gf_bounce_direction(angle_deg), speed);
}

/* LBreakout counts 6.28 radians to a turn, with y down, and truncates twice: to whole degrees above
 * the horizon, and then to an even bearing. */
static double lbreakout_angle(double angle_deg)
{
    const double degree = gf_degrees(6.28 / 360);
    const int elevation = (int)((90 - fabs(angle_deg)) / degree);
    const int bearing = angle_deg < 0 ? 180 + elevation : 360 - elevation;
    return fmax((bearing - bearing % 2) * degree - 270, -90);
}

/* A ball that would go straight up keeps to the side that it was heading for. */
static double limited_angle(const gf_bounce_config *config, gf_vec2 velocity, gf_vec2 incoming)
{
    const double size =
        gf_clamp(fabs(gf_bounce_angle_deg(velocity)), config->min_angle_deg, config->max_angle_deg);
    const double angle_deg = (velocity.x != 0 ? velocity.x : incoming.x) < 0 ? 0 - size : size;
    return config->snap == GF_BOUNCE_LBREAKOUT_SNAP ? lbreakout_angle(angle_deg) : angle_deg;
}

static bool has_limits(const gf_bounce_config *config)
{
    const bool limits_itself = config->law == GF_BOUNCE_LINEAR && config->paddle_friction == 0;
    return config->min_angle_deg > 0 || config->snap != GF_BOUNCE_NO_SNAP ||
           (config->max_angle_deg < 90 && !limits_itself);
}

static double count_reached(const gf_list *marks, int64_t count)
{
    double reached = 0;
    for (size_t i = 0; i < marks->count; i++)
        reached += marks->values[i] <= (double)count;
    return reached;
}

double gf_bounce_speedup(const gf_bounce_config *config, int64_t rally, int64_t bricks)
{
    if (config->speedup_percent == 0)
        return 1;
    const double steps = config->speedup_hits.count + config->speedup_bricks.count == 0
                             ? (double)rally
                             : count_reached(&config->speedup_hits, rally) +
                                   count_reached(&config->speedup_bricks, bricks);
    return fmin(1 + steps * config->speedup_percent / 100, config->max_speed / config->speed);
}

gf_vec2 gf_bounce_at_speed(const gf_bounce_config *config, gf_vec2 heading, double speed)
{
    const double length = gf_vec2_length(heading), climb = fabs(heading.y);
    if (length == 0)
        return (gf_vec2){0, speed};
    const bool by_climb = !config->keep_speed && climb > 1e-6 * length;
    return gf_vec2_scale(heading, speed / (by_climb ? climb : length));
}

gf_vec2 gf_bounce_rebound(const gf_bounce_config *config, gf_bounce_impact impact, double speed)
{
    const double gain = gf_bounce_speedup(config, impact.rally, impact.bricks);
    speed *= gain;
    gf_vec2 velocity = raw_velocity(config, impact, speed);
    if (!config->keep_speed && config->law != GF_BOUNCE_BLEND && config->law != GF_BOUNCE_MIRROR)
        velocity.x /= gain; /* as in Pong, only the climb speeds up */
    velocity.x += config->paddle_friction * impact.paddle_vx;
    if (has_limits(config))
        velocity = gf_bounce_direction(limited_angle(config, velocity, impact.incoming));
    else if (config->law == GF_BOUNCE_ACOS &&
             (velocity.y == 0 || (config->keep_speed && config->paddle_friction == 0)))
        return velocity; /* the classic design never restores the speed */
    return gf_bounce_at_speed(config, velocity, speed);
}

gf_vec2 gf_bounce_hit(const gf_bounce_config *config, gf_bounce_impact impact)
{
    return gf_bounce_rebound(config, impact, config->speed);
}

gf_vec2 gf_bounce_default_incoming(const gf_bounce_config *config)
{
    if (!isnan(config->velocity.x))
        return (gf_vec2){config->velocity.x, -fabs(config->velocity.y)};
    const gf_vec2 direction = gf_bounce_direction(gf_or_default(config->serve_angle_deg, 135));
    return gf_vec2_scale((gf_vec2){direction.x, -fabs(direction.y)}, config->speed);
}

gf_bounce_launch_range gf_bounce_launch_range_of(const gf_bounce_config *config)
{
    enum { STEPS = 2 * GF_LIST_CAPACITY };
    gf_bounce_launch_range range = {.least_angle_deg = 90, .level_offset = GF_NULL};
    gf_bounce_impact impact = {.incoming = gf_bounce_default_incoming(config)};
    for (int step = -STEPS; step <= STEPS; step++) {
        impact.offset = gf_bounce_reach(config) * step / STEPS;
        const gf_vec2 velocity = gf_bounce_hit(config, impact);
        const double size = fabs(gf_bounce_angle_deg(velocity));
        range.least_angle_deg = fmin(range.least_angle_deg, size);
        range.greatest_angle_deg = fmax(range.greatest_angle_deg, size);
        range.top_speed = fmax(range.top_speed, gf_vec2_length(velocity));
        if (velocity.y == 0)
            range.level_offset = fmin(range.level_offset, fabs(impact.offset));
    }
    if (config->law == GF_BOUNCE_ACOS && !isnan(range.level_offset))
        range.level_offset = config->max_offset;
    return range;
}
