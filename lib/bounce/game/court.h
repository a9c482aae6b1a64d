/* A level with its rules: all that never changes in a game, so that threads can share it. */
#ifndef GF_BOUNCE_GAME_COURT_H
#define GF_BOUNCE_GAME_COURT_H

#include "bounce/game/wall.h"
#include "bounce/level/level.h"

typedef struct {
    gf_bounce_config config; /* resolved */
    const gf_bounce_level *level;
    gf_bounce_census census;
    gf_bounce_grid grid;
    double tolerance;
    gf_bounce_brick bounds; /* the box that the ball's centre stays in */
    gf_vec2 least_slope;    /* the direction of min_slope_deg */

    /* Whether solid bricks leave the ball a way to each brick, and to the paddle. */
    bool *reachable, paddle_reachable;
    uint32_t *targets; /* the bricks that can be reached and broken */
    size_t target_count;
} gf_bounce_court;

/* Close it whether or not this succeeds. */
bool gf_bounce_court_open(gf_bounce_court *court, const gf_bounce_config *config,
                          const gf_bounce_level *level, gf_error *error);
void gf_bounce_court_close(gf_bounce_court *court);

/* Fills `reachable` and `paddle_reachable`. False if memory ran out. */
bool gf_bounce_mark_reachable(gf_bounce_court *court);

typedef struct {
    gf_vec2 position, velocity;
} gf_bounce_ball;

/* What a ball meets next, the paddle aside. */
typedef struct {
    gf_bounce_surface surface; /* the paddle, if it met nothing before the limit */
    gf_bounce_sweep_hit hit;
} gf_bounce_collision;

/* Moves a ball that is not at rest to the next wall or brick, or for `limit` seconds if that is
 * sooner. At the same instant, the sides come first, then the top, the limit, the bottom, and a
 * brick. */
gf_bounce_collision gf_bounce_advance_ball(const gf_bounce_court *court, const gf_bounce_wall *wall,
                                           gf_bounce_ball *ball, double limit);

/* The velocity with which a ball leaves a wall or a brick. */
gf_vec2 gf_bounce_reflect(const gf_bounce_court *court, gf_vec2 velocity, gf_vec2 normal);

static inline bool gf_bounce_is_lost(const gf_bounce_court *court, gf_bounce_surface met)
{
    return met == GF_BOUNCE_BOTTOM && court->config.floor == GF_BOUNCE_OPEN_FLOOR;
}

/* The height of the ball's centre when it lands on the paddle. */
static inline double gf_bounce_landing_y(const gf_bounce_court *court)
{
    return court->config.paddle_y + court->config.radius;
}

#endif
