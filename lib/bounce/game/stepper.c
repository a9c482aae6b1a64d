/* Discrete collision detection as games commonly write it: move the ball a whole step, and then
 * respond to what it overlaps. The faults of that code are kept, and named as they happen. */
#include "bounce/config.h"
#include "bounce/game/game.h"

enum { STUCK_FRAMES = 3 }; /* in a row, on one surface */

/* ---- Moving */

static bool is_below_paddle(const gf_bounce_game *game)
{
    const gf_bounce_config *config = &game->court->config;
    return game->ball.position.y + config->radius < config->paddle_y - config->paddle_height;
}

/* Unlike an exact one, this ball is returned for as long as any of it is level with the paddle. */
static double time_to_paddle(const gf_bounce_game *game)
{
    if (!game->passing)
        return gf_bounce_time_to_paddle(game);
    return is_below_paddle(game) ? INFINITY : gf_bounce_time_to_reach(game);
}

/* The frames that certainly hold no contact are passed over in one move. */
static double frames_to_move(const gf_bounce_game *game)
{
    const gf_bounce_config *config = &game->court->config;
    if (game->frame.contacts > 0)
        return 1;
    gf_bounce_ball ahead = game->ball;
    const double limit = time_to_paddle(game);
    const double free_time = gf_bounce_advance_ball(game->court, &game->wall, &ahead, limit).hit.t;
    return gf_bounce_max(ceil(free_time / config->dt) - 1, 1);
}

static void begin_frame(gf_bounce_game *game)
{
    gf_bounce_frame *frame = &game->frame;
    game->passing &= game->ball.velocity.y < 0;
    const double time = frames_to_move(game) * game->court->config.dt;
    game->ball.position =
        gf_vec2_add(game->ball.position, gf_vec2_scale(game->ball.velocity, time));
    game->t += time;
    if (frame->contacts == 0)
        *frame = (gf_bounce_frame){.approach = game->ball};
    frame->stage = GF_BOUNCE_TEST_PADDLE;
    frame->next_brick = 0;
    frame->contacts = frame->vertical_flips = 0;
}

/* ---- Responses */

static bool pushes_out(const gf_bounce_game *game)
{
    return game->court->config.collision == GF_BOUNCE_MIN_OVERLAP;
}

/* Careful code turns the ball away from the surface. The rest negates a component, whichever way
 * the ball was going. */
static void turn(gf_bounce_game *game, gf_vec2 normal)
{
    const bool is_leaving = gf_vec2_dot(game->ball.velocity, normal) > 0;
    if (is_leaving && pushes_out(game))
        return;
    game->ball.velocity = gf_bounce_reflect(game->court, game->ball.velocity,
                                            gf_vec2_scale(normal, is_leaving ? -1 : 1));
    game->frame.vertical_flips += normal.y != 0;
}

static bool test_paddle(gf_bounce_game *game, gf_bounce_contact *contact)
{
    const gf_bounce_config *config = &game->court->config;
    const double y = game->ball.position.y;
    if (config->floor == GF_BOUNCE_WALL_FLOOR || game->ball.velocity.y >= 0 ||
        y >= gf_bounce_landing_y(game->court))
        return false;
    const double offset = gf_bounce_offset_on_arrival(game);
    game->passing = true;
    if (fabs(offset) > gf_bounce_reach(config) || is_below_paddle(game))
        return false;
    gf_bounce_return_ball(game, offset, contact);
    if (pushes_out(game))
        game->ball.position.y = gf_bounce_landing_y(game->court);
    contact->surface = GF_BOUNCE_PADDLE;
    return true;
}

static bool test_sides(gf_bounce_game *game, gf_bounce_contact *contact)
{
    gf_vec2 *at = &game->ball.position;
    const double inside = gf_bounce_closest_point(&game->court->bounds, *at).x;
    if (at->x == inside)
        return false;
    contact->surface = at->x < inside ? GF_BOUNCE_LEFT : GF_BOUNCE_RIGHT;
    turn(game, (gf_vec2){copysign(1, inside - at->x), 0});
    at->x = pushes_out(game) ? inside : at->x;
    return true;
}

static bool test_ends(gf_bounce_game *game, gf_bounce_contact *contact)
{
    gf_vec2 *at = &game->ball.position;
    const double inside = gf_bounce_closest_point(&game->court->bounds, *at).y;
    if (at->y == inside)
        return false;
    contact->surface = at->y < inside ? GF_BOUNCE_BOTTOM : GF_BOUNCE_TOP;
    if (gf_bounce_is_lost(game->court, contact->surface))
        return game->ball.velocity.y < 0;
    turn(game, (gf_vec2){0, copysign(1, inside - at->y)});
    at->y = pushes_out(game) ? inside : at->y;
    return true;
}

static bool next_brick(const gf_bounce_game *game, uint32_t from, uint32_t *brick)
{
    return gf_bounce_wall_overlap(&game->wall, game->ball.position,
                                  game->court->config.radius - game->court->tolerance, from, brick);
}

static uint32_t nearest_brick(const gf_bounce_game *game, uint32_t first)
{
    const gf_bounce_brick *bricks = game->court->level->bricks;
    uint32_t nearest = first;
    for (uint32_t other = first; next_brick(game, other + 1, &other);)
        if (gf_bounce_distance(&bricks[other], game->ball.position) <
            gf_bounce_distance(&bricks[nearest], game->ball.position))
            nearest = other;
    return nearest;
}

/* The minimum translation vector of the ball's box: out along the axis that overlaps least. */
static void push_out_of(gf_bounce_game *game, const gf_bounce_brick *brick)
{
    const double radius = game->court->config.radius;
    gf_vec2 *at = &game->ball.position;
    const gf_vec2 centre = gf_vec2_lerp(brick->low, brick->high, 0.5);
    const gf_vec2 clear = {at->x < centre.x ? brick->low.x - radius : brick->high.x + radius,
                           at->y < centre.y ? brick->low.y - radius : brick->high.y + radius};
    if (fabs(clear.x - at->x) < fabs(clear.y - at->y)) {
        turn(game, (gf_vec2){copysign(1, clear.x - centre.x), 0});
        at->x = clear.x;
    } else {
        turn(game, (gf_vec2){0, copysign(1, clear.y - centre.y)});
        at->y = clear.y;
    }
}

static bool test_bricks(gf_bounce_game *game, gf_bounce_contact *contact)
{
    uint32_t brick;
    if (!next_brick(game, game->frame.next_brick, &brick))
        return false;
    if (pushes_out(game)) {
        brick = nearest_brick(game, brick);
        push_out_of(game, &game->court->level->bricks[brick]);
    } else {
        turn(game, (gf_vec2){0, 1});
    }
    contact->surface = GF_BOUNCE_BRICK;
    contact->brick = brick;
    game->frame.next_brick = brick + 1;
    return true;
}

/* ---- Faults */

/* Farther out than a ball gets that is only late in turning. */
static bool has_escaped(const gf_bounce_game *game, gf_bounce_surface *through)
{
    const gf_bounce_court *court = game->court;
    const gf_vec2 at = game->ball.position, field = court->level->field;
    const double margin =
        court->config.radius + 2 * gf_vec2_length(game->ball.velocity) * court->config.dt;
    *through = at.x < -margin            ? GF_BOUNCE_LEFT
               : at.x > field.x + margin ? GF_BOUNCE_RIGHT
               : at.y < 0                ? GF_BOUNCE_BOTTOM
                                         : GF_BOUNCE_TOP;
    return at.x < -margin || at.x > field.x + margin || at.y > field.y + margin ||
           (at.y < -margin && court->config.floor == GF_BOUNCE_WALL_FLOOR);
}

static gf_bounce_glitch glitch_of(gf_bounce_game *game, const gf_bounce_contact *contact)
{
    gf_bounce_frame *frame = &game->frame;
    const size_t surface = contact->surface + contact->brick;
    uint32_t another;
    if (frame->contacts++ == 0) {
        frame->streak = surface == frame->surface ? frame->streak + 1 : 1;
        frame->surface = surface;
        if (frame->streak == STUCK_FRAMES)
            return GF_BOUNCE_BALL_STICKS;
    }
    const bool flips_cancel = game->court->config.collision == GF_BOUNCE_FLIP_EACH &&
                              contact->surface == GF_BOUNCE_BRICK && frame->vertical_flips % 2 == 0;
    return flips_cancel && !next_brick(game, frame->next_brick, &another) ? GF_BOUNCE_DOUBLE_FLIP
                                                                          : GF_BOUNCE_NO_GLITCH;
}

/* ---- A frame's tests, in order */

static gf_bounce_stage stage_after_contact(const gf_bounce_game *game)
{
    const gf_bounce_collision_code code = game->court->config.collision;
    if (code == GF_BOUNCE_FIRST_HIT)
        return GF_BOUNCE_FRAME_DONE;
    if (game->frame.stage == GF_BOUNCE_TEST_BRICKS)
        return code == GF_BOUNCE_FLIP_EACH ? GF_BOUNCE_TEST_BRICKS : GF_BOUNCE_FRAME_DONE;
    return game->frame.stage - 1;
}

void gf_bounce_step_to_contact(gf_bounce_game *game, gf_bounce_contact *contact)
{
    static bool (*const tests[])(gf_bounce_game *, gf_bounce_contact *) = {
        [GF_BOUNCE_TEST_PADDLE] = test_paddle,
        [GF_BOUNCE_TEST_SIDES] = test_sides,
        [GF_BOUNCE_TEST_ENDS] = test_ends,
        [GF_BOUNCE_TEST_BRICKS] = test_bricks,
    };
    gf_bounce_frame *frame = &game->frame;
    for (;; frame->stage--) {
        if (frame->stage == GF_BOUNCE_FRAME_DONE) {
            begin_frame(game);
            if (has_escaped(game, &contact->surface)) {
                contact->glitch = GF_BOUNCE_BALL_ESCAPES;
                return;
            }
        }
        if (tests[frame->stage](game, contact))
            break;
    }
    frame->stage = stage_after_contact(game);
    frame->contacts_since_approach++;
    contact->glitch = glitch_of(game, contact);
}
