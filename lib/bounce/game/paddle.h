/* The paddle's motion: from `x` at the time `since`, straight to `target`, where it stops. */
#ifndef GF_BOUNCE_GAME_PADDLE_H
#define GF_BOUNCE_GAME_PADDLE_H

#include "bounce/game/sweep.h"

typedef struct {
    double x, since, target;
    double speed; /* may be infinite */
} gf_bounce_paddle;

/* `t` is never before `since`. */
static inline double gf_bounce_paddle_at(const gf_bounce_paddle *paddle, double t)
{
    const double travel = isinf(paddle->speed) ? INFINITY : paddle->speed * (t - paddle->since);
    const double distance = paddle->target - paddle->x;
    return fabs(distance) <= travel ? paddle->target : paddle->x + copysign(travel, distance);
}

static inline double gf_bounce_paddle_velocity(const gf_bounce_paddle *paddle, double t)
{
    const double left = paddle->target - gf_bounce_paddle_at(paddle, t);
    return left == 0 ? 0 : copysign(paddle->speed, left);
}

static inline void gf_bounce_paddle_send(gf_bounce_paddle *paddle, double t, double target)
{
    *paddle = (gf_bounce_paddle){gf_bounce_paddle_at(paddle, t), t, target, paddle->speed};
}

/* How long after `t` a ball that is beside the paddle comes within `reach`; infinite if never. */
static inline double gf_bounce_paddle_side_time(const gf_bounce_paddle *paddle, double t,
                                                double ball_x, double ball_vx, double reach)
{
    const double x = gf_bounce_paddle_at(paddle, t), vx = gf_bounce_paddle_velocity(paddle, t);
    const double side = copysign(1, ball_x - x), gap = gf_bounce_max(fabs(ball_x - x) - reach, 0);
    const double moving = vx == 0 ? 0 : (paddle->target - x) / vx;
    const double closing = side * (vx - ball_vx), closing_at_rest = -side * ball_vx;
    if (closing > 0 && gap <= closing * moving)
        return gap / closing;
    return closing_at_rest > 0 ? moving + (gap - closing * moving) / closing_at_rest : INFINITY;
}

#endif
