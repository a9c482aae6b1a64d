/* One game in progress: an event-driven simulation, advanced a contact at a time. */
#ifndef GF_BOUNCE_GAME_GAME_H
#define GF_BOUNCE_GAME_GAME_H

#include "bounce/game/court.h"
#include "bounce/game/paddle.h"
#include "core/math/random.h"

/* Brent's cycle detection: a state is remembered for twice as long as the one before it. */
typedef struct {
    gf_bounce_ball ball;
    double paddle_x, t;
    int64_t age, lifetime; /* in contacts; a lifetime of 0 means that nothing is remembered */
} gf_bounce_cycle_detector;

/* A frame of stepped collision code runs through these from the last to the first. */
typedef enum {
    GF_BOUNCE_FRAME_DONE,
    GF_BOUNCE_TEST_BRICKS,
    GF_BOUNCE_TEST_ENDS,
    GF_BOUNCE_TEST_SIDES,
    GF_BOUNCE_TEST_PADDLE
} gf_bounce_stage;

typedef struct {
    gf_bounce_stage stage;
    uint32_t next_brick;
    int contacts, vertical_flips;
    gf_bounce_ball approach; /* as it came into this run of frames with contacts */
    int64_t contacts_since_approach;
    size_t surface; /* the first that was met, numbered on through the bricks */
    int64_t streak; /* the frames in a row that began with it */
} gf_bounce_frame;

typedef struct {
    const gf_bounce_court *court;
    gf_bounce_wall wall;
    gf_random random;
    double t;
    int64_t bricks_left;

    gf_bounce_ball ball;
    int64_t rally; /* paddle hits in this life */
    int64_t bricks_at_serve;
    gf_bounce_frame frame;
    bool passing; /* the ball has missed the paddle's top, and is falling beside it */

    gf_bounce_paddle paddle;
    bool scripted;              /* the paddle has no player */
    double returned_at;         /* the time of the serve, or of the last paddle hit */
    double turned_at, turned_x; /* the ball's last turn off the top or a brick */
    uint32_t *targets;          /* the court's, less those that were found broken */
    size_t target_count;

    gf_bounce_cycle_detector cycle;
} gf_bounce_game;

/* False if memory ran out. Close it either way. */
bool gf_bounce_game_open(gf_bounce_game *game, const gf_bounce_court *court);
void gf_bounce_game_close(gf_bounce_game *game);

/* Puts back every brick, and serves. */
void gf_bounce_game_start(gf_bounce_game *game, gf_random random);
void gf_bounce_game_serve(gf_bounce_game *game);
/* Takes the paddle from the player, and moves it steadily until it meets a wall. */
void gf_bounce_game_script(gf_bounce_game *game, double paddle_x, double paddle_vx);

typedef enum {
    GF_BOUNCE_IN_PLAY,
    GF_BOUNCE_LOOPING, /* it has been here before, and nothing has changed since `cycle.t` */
    GF_BOUNCE_LOST,
    GF_BOUNCE_ESCAPED, /* through a wall */
    GF_BOUNCE_AT_REST  /* the bounce threshold has taken all its speed; there is no contact */
} gf_bounce_state;

gf_bounce_state gf_bounce_game_step(gf_bounce_game *game, gf_bounce_contact *contact);

/* ---- Between the parts of a game */

/* With stepped collision code: runs its frames up to the next contact, and turns the ball. */
void gf_bounce_step_to_contact(gf_bounce_game *game, gf_bounce_contact *contact);

/* How long until the ball comes down to the paddle's top or, once past that, meets its side. */
double gf_bounce_time_to_paddle(const gf_bounce_game *game);
/* How long until a ball that is passing comes within reach of the paddle, at whatever height. */
double gf_bounce_time_to_reach(const gf_bounce_game *game);
/* The ball is level with the paddle. If it has only just come down, the player first moves. */
double gf_bounce_offset_on_arrival(gf_bounce_game *game);
void gf_bounce_return_ball(gf_bounce_game *game, double offset, gf_bounce_contact *contact);

static inline int64_t gf_bounce_broken_in_life(const gf_bounce_game *game)
{
    return game->bricks_at_serve - game->bricks_left;
}

/* The player's part. The ball has just come down to the paddle: works out how the paddle has moved
 * since it was last hit. Deciding in hindsight spares the player a prediction of the path. True if
 * chance had a part in it. */
bool gf_bounce_player_move(gf_bounce_game *game);

/* Where the centre of the paddle can be, nearest to `x`. */
static inline double gf_bounce_clamp_paddle(const gf_bounce_court *court, double x)
{
    const double half = court->config.paddle_width / 2;
    return gf_bounce_min(gf_bounce_max(x, half), court->level->field.x - half);
}

#endif
