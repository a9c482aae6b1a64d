/* From automatic parameters to numbers, and the rules that span parameters. */
#include "bounce/config.h"
#include "bounce/game/sweep.h"
#include "bounce/level/level.h"
#include "core/math/vector.h"

/* Lengths are in widths of the field, so that a player is as good on a level of any size. */
static const struct {
    double reaction_time, max_paddle_speed, aim_error, aim_percent;
} players[] = {
    [GF_BOUNCE_NOVICE] = {0.35, 0.8, 0.062, 0},
    [GF_BOUNCE_AVERAGE] = {0.25, 0.9, 0.046, 30},
    [GF_BOUNCE_EXPERT] = {0.18, 1.2, 0.03, 60},
    [GF_BOUNCE_PERFECT] = {0, INFINITY, 0, 100},
};

static const double engine_thresholds[] = {
    [GF_BOUNCE_IDEAL] = 0, [GF_BOUNCE_UNITY] = 2, [GF_BOUNCE_UNITY_2D] = 1, [GF_BOUNCE_BOX2D] = 1};

static bool check_table(const gf_list *table, gf_error *error)
{
    if (table->count < 2 || table->count % 2 != 0)
        return gf_fail(error, "the table law needs a table of pairs, offset / max_offset and then "
                              "an angle in degrees, such as 0,10,1,60");
    for (size_t i = 2; i < table->count; i += 2)
        if (table->values[i] < table->values[i - 2])
            return gf_fail(error, "the table's offsets must rise, but %g follows %g",
                           table->values[i], table->values[i - 2]);
    return true;
}

static bool check_law(const gf_bounce_config *config, gf_error *error)
{
    if (!(config->speed >= GF_BOUNCE_SMALLEST))
        return gf_fail(error, "velocity %g,%g gives the ball no speed%s", config->velocity.x,
                       config->velocity.y, config->keep_speed ? "" : " upward");
    if (config->law == GF_BOUNCE_LINEAR && isinf(config->max_angle_deg))
        return gf_fail(error, "the linear law needs a number for max_angle_deg");
    if (config->min_angle_deg > config->max_angle_deg)
        return gf_fail(error, "min_angle_deg is %g, which is above max_angle_deg, %g",
                       config->min_angle_deg, config->max_angle_deg);
    if (config->max_speed < config->speed)
        return gf_fail(error, "max_speed is %g, which is below speed, %g", config->max_speed,
                       config->speed);
    return config->law != GF_BOUNCE_TABLE || check_table(&config->table, error);
}

/* Some laws are defined on a length of their own; the rest get a margin over the reach. */
static double default_max_offset(const gf_bounce_config *config)
{
    switch (config->law) {
    case GF_BOUNCE_LINEAR:
    case GF_BOUNCE_ZONES:
    case GF_BOUNCE_BLEND:
        return config->paddle_width / 2;
    case GF_BOUNCE_CONVEX:
        return gf_bounce_reach(config);
    default:
        return gf_bounce_safe_max_offset(config);
    }
}

bool gf_bounce_resolve_law(gf_bounce_config *config, gf_vec2 field, gf_error *error)
{
    if (!gf_bounce_check_ranges(config, error) || !gf_bounce_field_check(field, error))
        return false;
    const double served =
        config->keep_speed ? gf_vec2_length(config->velocity) : fabs(config->velocity.y);
    config->speed = gf_or_default(config->speed, gf_or_default(served, field.y * 2 / 3));
    config->radius = gf_or_default(config->radius, fmin(field.x / 100, field.y / 48));
    config->paddle_width = gf_or_default(config->paddle_width, field.x * 18 / 100);
    config->max_offset = gf_or_default(config->max_offset, default_max_offset(config));
    config->max_angle_deg =
        gf_or_default(config->max_angle_deg, config->law == GF_BOUNCE_LINEAR ? 75 : GF_NONE);
    config->steer = gf_or_default(config->steer, 0.55 * config->speed);
    if (config->law == GF_BOUNCE_ZONES && config->zone_angles_deg.count == 0)
        config->zone_angles_deg = (gf_list){6, {-60, -40, -20, 20, 40, 60}};
    return check_law(config, error);
}

static void resolve_player(gf_bounce_config *config, double width)
{
    if (config->player == GF_BOUNCE_USUAL_PLAYER)
        config->player = GF_BOUNCE_PERFECT;
    config->reaction_time =
        gf_or_default(config->reaction_time, players[config->player].reaction_time);
    config->max_paddle_speed =
        gf_or_default(config->max_paddle_speed, players[config->player].max_paddle_speed * width);
    config->aim_error = gf_or_default(config->aim_error, players[config->player].aim_error * width);
    config->aim_percent = gf_or_default(config->aim_percent, players[config->player].aim_percent);
}

static double lowest_breakable(const gf_bounce_level *level)
{
    double lowest = level->field.y;
    for (size_t i = 0; i < level->brick_count; i++)
        if (level->bricks[i].hits > 0)
            lowest = fmin(lowest, level->bricks[i].low.y);
    return fmax(lowest, 0);
}

/* The first brick that a ball there overlaps, or NULL. */
static const gf_bounce_brick *brick_at(const gf_bounce_level *level, gf_vec2 at, double radius)
{
    for (size_t i = 0; i < level->brick_count; i++)
        if (gf_bounce_distance(&level->bricks[i], at) < radius - gf_bounce_tolerance(level->field))
            return &level->bricks[i];
    return NULL;
}

/* The free place nearest to the middle; the middle itself if there is none. */
static gf_vec2 serve_position(const gf_bounce_config *config, const gf_bounce_level *level)
{
    enum { STEPS = 32 };
    const bool downward = config->velocity.y < 0 || fabs(config->serve_angle_deg) > 90;
    const double low = config->paddle_y + config->radius, middle = level->field.x / 2;
    const double heights[] = {
        downward ? fmax(low, (config->paddle_y + lowest_breakable(level)) / 2) : low, low};
    for (size_t h = 0; h < GF_COUNT(heights); h++)
        for (int step = 0; step < STEPS; step++)
            for (int side = -1; side <= 1; side += 2) {
                const gf_vec2 at = {middle + side * (middle - config->radius) * step / STEPS,
                                    heights[h]};
                if (!brick_at(level, at, config->radius))
                    return at;
            }
    return (gf_vec2){middle, low};
}

static bool check_sizes(const gf_bounce_config *config, gf_vec2 field, gf_error *error)
{
    if (2 * config->radius >= fmin(field.x, field.y))
        return gf_fail(error, "radius is %g; in a field of %g by %g it must be under %g",
                       config->radius, field.x, field.y, fmin(field.x, field.y) / 2);
    if (gf_vec2_length(config->velocity) < GF_BOUNCE_SMALLEST)
        return gf_fail(error, "velocity %g,%g gives the ball no speed", config->velocity.x,
                       config->velocity.y);
    if (config->floor == GF_BOUNCE_WALL_FLOOR)
        return true;
    if (config->paddle_width > field.x)
        return gf_fail(error, "paddle_width is %g, but the field is only %g wide",
                       config->paddle_width, field.x);
    return config->paddle_y + 2 * config->radius < field.y ||
           gf_fail(error,
                   "paddle_y is %g, which leaves a ball of radius %g no room under the top "
                   "of the field, at %g",
                   config->paddle_y, config->radius, field.y);
}

static bool check_position(const gf_bounce_config *config, const gf_bounce_level *level,
                           gf_error *error)
{
    const gf_vec2 at = config->position, field = level->field;
    const double margin = config->radius - gf_bounce_tolerance(field);
    if (!(at.x >= margin && at.x <= field.x - margin && at.y >= margin && at.y <= field.y - margin))
        return gf_fail(error,
                       "position %g,%g puts a ball of radius %g outside the field of %g by %g",
                       at.x, at.y, config->radius, field.x, field.y);
    const gf_bounce_brick *brick = brick_at(level, at, config->radius);
    return !brick || gf_fail(error,
                             "a ball of radius %g at %g,%g starts inside brick%td; give a "
                             "position that is clear of the bricks",
                             config->radius, at.x, at.y, brick - level->bricks);
}

bool gf_bounce_resolve(gf_bounce_config *config, const gf_bounce_level *level, gf_error *error)
{
    const gf_vec2 field = level->field;
    if (!gf_bounce_level_check(level, error) || !gf_bounce_resolve_law(config, field, error))
        return false;
    resolve_player(config, field.x);
    /* A point would slip between bricks that touch, so it is kept well above the rounding. */
    config->radius = fmax(config->radius, 100 * gf_bounce_tolerance(field));
    const double flights = 2000 + 20 * (double)gf_bounce_census_of(level).hits;
    config->max_time = gf_or_default(config->max_time, flights * field.y / config->speed);
    config->paddle_y =
        gf_or_default(config->paddle_y, fmin(field.y / 12, lowest_breakable(level) / 3));
    config->paddle_height = gf_or_default(config->paddle_height, field.y / 40);
    config->bounce_threshold =
        gf_or_default(config->bounce_threshold, engine_thresholds[config->engine]);
    config->dt = gf_or_default(config->dt, 1 / gf_or_default(config->fps, 60));
    config->fps = gf_or_default(config->fps, 1 / config->dt);
    if (!check_sizes(config, field, error))
        return false;
    if (isnan(config->position.x))
        config->position = serve_position(config, level);
    return check_position(config, level, error);
}
