/* The field tables of gf_bounce_config, one for each group of its members, and of
 * gf_bounce_reading. */
#ifndef GF_BOUNCE_CONFIG_H
#define GF_BOUNCE_CONFIG_H

#include "core/field.h"

#include <gamefeel/bounce.h>

#define GF_BOUNCE_LARGEST 1e9 /* of any length or speed */
#define GF_BOUNCE_SMALLEST 1e-6

extern const gf_field gf_bounce_law_fields[], gf_bounce_ball_fields[], gf_bounce_court_fields[],
    gf_bounce_speedup_fields[], gf_bounce_player_fields[], gf_bounce_motion_fields[],
    gf_bounce_trace_fields[], gf_bounce_game_fields[], gf_bounce_step_fields[],
    gf_bounce_size_fields[], gf_bounce_reading_fields[];

extern const char *const gf_bounce_law_names[];
extern const char *const gf_bounce_player_names[];
extern const char *const gf_bounce_format_names[];

bool gf_bounce_check_ranges(const gf_bounce_config *config, gf_error *error);
bool gf_bounce_check_reading(const gf_bounce_reading *reading, gf_error *error);

/* The part of gf_bounce_resolve that one paddle hit needs: the law, the ball and the paddle's
 * width. They need not fit the field, which only scales the defaults. */
bool gf_bounce_resolve_law(gf_bounce_config *config, gf_vec2 field, gf_error *error);

/* The greatest offset at which the paddle touches the ball. */
static inline double gf_bounce_reach(const gf_bounce_config *config)
{
    return config->paddle_width / 2 + config->radius;
}

/* The acos law's divisor that keeps every hit clear of level. */
static inline double gf_bounce_safe_max_offset(const gf_bounce_config *config)
{
    return 1.05 * gf_bounce_reach(config);
}

/* Lengths that differ by less than this are the same but for rounding. */
static inline double gf_bounce_tolerance(gf_vec2 field)
{
    return 1e-11 * (field.x + field.y);
}

#endif
