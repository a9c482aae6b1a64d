#include "fall/game/falling_piece.h"

enum {
    INSTANT_ROWS = 20,
    /* Upward kicks at one depth. Without a limit they could keep a piece in the air for ever. */
    USUAL_CLIMBS = 15
};

void gf_fall_playfield_set_level(gf_fall_playfield *playfield, int level)
{
    const gf_fall_clock clock = playfield->setup->config.clock;
    const double interval = gf_fall_curve_at(&playfield->setup->curve, level)->interval;
    playfield->timer = gf_fall_timer_of(clock, interval);
    playfield->frames = gf_fall_delays_at(playfield->setup, level);
    playfield->dt = (float)clock.dt;
    playfield->instant =
        clock.timer == GF_FALL_TIMER_CARRY && clock.dt / interval > INSTANT_ROWS - 1e-6;
}

static void change_altitude(const gf_fall_rules *rules, gf_fall_falling_piece *piece, int rows)
{
    piece->altitude += rows;
    if (piece->altitude >= piece->lowest)
        return;
    piece->lowest = piece->altitude;
    piece->climbs = 0;
    piece->touched = false;
    if (rules->lock_reset >= GF_FALL_RESET_STEP)
        piece->rest = 0;
    if (rules->reset_renewal)
        piece->resets = 0;
}

/* Moves down by up to `rows`. False if it could not move at all. */
static bool descend(const gf_fall_playfield *playfield, gf_fall_falling_piece *piece, int rows)
{
    int fallen = 0;
    while (fallen < rows && gf_fall_can_move(playfield, piece, 0, -fallen - 1))
        fallen++;
    if (fallen == 0)
        return false;
    piece->pose.y -= fallen;
    piece->pose.spin = GF_FALL_NO_SPIN;
    change_altitude(&playfield->setup->config.rules, piece, -fallen);
    return true;
}

/* A move counts against the limit even in the air, once the piece has touched down. */
static void spend_reset(const gf_fall_rules *rules, gf_fall_falling_piece *piece)
{
    if (rules->lock_reset == GF_FALL_RESET_MOVE && piece->touched &&
        piece->resets < rules->reset_limit) {
        piece->resets++;
        piece->rest = 0;
    }
}

static bool shift(const gf_fall_playfield *playfield, gf_fall_falling_piece *piece, int dx)
{
    if (!gf_fall_can_move(playfield, piece, dx, 0))
        return false;
    piece->pose.x += dx;
    piece->pose.spin = GF_FALL_NO_SPIN;
    spend_reset(&playfield->setup->config.rules, piece);
    return true;
}

static void steer(const gf_fall_playfield *playfield, gf_fall_falling_piece *piece,
                  unsigned buttons, unsigned pressed)
{
    const gf_fall_delays *frames = &playfield->frames;
    const bool nes = playfield->setup->config.rules.nes_quirks;
    const unsigned both = GF_FALL_LEFT | GF_FALL_RIGHT;
    const unsigned side = pressed & both ? pressed & both : buttons & both;
    if (side == 0 || side == both || (nes && (buttons & GF_FALL_DOWN)))
        return;
    const bool repeats = !(pressed & side);
    if (repeats && ++piece->charge < frames->das)
        return;
    piece->charge = repeats ? frames->das - frames->arr : 0;

    const int dx = side == GF_FALL_LEFT ? -1 : 1;
    if (!shift(playfield, piece, dx) && (nes || repeats))
        piece->charge = frames->das;
    while (repeats && frames->arr == 0 && shift(playfield, piece, dx))
        continue;
}

static void turn(const gf_fall_playfield *playfield, gf_fall_falling_piece *piece, int way)
{
    const gf_fall_setup *setup = playfield->setup;
    const gf_fall_rules *rules = &setup->config.rules;
    const gf_fall_piece *kind = &setup->pieces[piece->letter];
    const gf_fall_turn *tests = &kind->shapes[piece->pose.state].turns[way];
    gf_fall_pose pose = piece->pose;
    const int kick = gf_fall_try_turn(&playfield->board, setup->width, kind, way, &pose);
    if (kick < 0)
        return;
    const int lift = tests->kicks[kick].y - tests->in_place.y;
    if (lift > 0 && piece->climbs >= USUAL_CLIMBS && piece->climbs >= rules->reset_limit)
        return;
    if (piece->letter == GF_FALL_T)
        pose.spin = gf_fall_spin_of(&playfield->board, setup->width, kind, pose,
                                    gf_fall_is_far_kick(way, kick));
    piece->pose = pose;
    piece->climbs += lift > 0;
    if (lift > 0 && rules->kick_clears_fall)
        piece->fall = 0;
    spend_reset(rules, piece);
    change_altitude(rules, piece, lift);
}

/* The rows that gravity or the soft drop asks for in this frame. */
static int rows_due(const gf_fall_playfield *playfield, gf_fall_falling_piece *piece, bool down)
{
    piece->soft = down ? piece->soft + 1 : 0;
    if (piece->hang > 0 && !down) {
        piece->hang--;
        return 0;
    }
    piece->hang = 0;
    const int rows = gf_fall_timer_step(&playfield->timer, &piece->fall, playfield->dt);
    const int soft_drop = playfield->frames.soft_drop;
    if (playfield->instant || (down && soft_drop == 0))
        return GF_FALL_CEILING;
    if (rows == 0 && (!down || piece->soft < soft_drop))
        return 0;
    piece->soft = 0;
    if (rows == 0)
        piece->fall = 0;
    return rows > 0 ? rows : 1;
}

bool gf_fall_step_piece(const gf_fall_playfield *playfield, gf_fall_falling_piece *piece,
                        unsigned buttons)
{
    const gf_fall_setup *setup = playfield->setup;
    const unsigned pressed = buttons & ~piece->held;
    piece->held = buttons;
    steer(playfield, piece, buttons, pressed);
    if (pressed & (GF_FALL_CW | GF_FALL_CCW))
        turn(playfield, piece, pressed & GF_FALL_CW ? GF_FALL_CLOCKWISE : GF_FALL_ANTICLOCKWISE);
    else if (pressed & GF_FALL_HALF_TURN)
        turn(playfield, piece, GF_FALL_HALF_WAY);
    if ((pressed & GF_FALL_HARD_DROP) && setup->config.rules.hard_drop) {
        descend(playfield, piece, GF_FALL_CEILING);
        return true;
    }

    const int rows = rows_due(playfield, piece, buttons & GF_FALL_DOWN);
    const bool failed = rows > 0 && !descend(playfield, piece, rows);
    if (playfield->frames.lock == 0)
        return failed;
    if (gf_fall_can_move(playfield, piece, 0, -1))
        return false;
    piece->fall = 0; /* so that a piece slid off a ledge waits a whole interval */
    piece->touched = true;
    return piece->rest++ >= playfield->frames.lock;
}

bool gf_fall_spawn(const gf_fall_playfield *playfield, int letter, gf_fall_falling_piece *piece)
{
    *piece = (gf_fall_falling_piece){letter, gf_fall_spawn_pose(playfield->setup, letter),
                                     .held = piece->held, .charge = piece->charge};
    if (!gf_fall_can_move(playfield, piece, 0, 0))
        return false;
    if (playfield->instant)
        descend(playfield, piece, GF_FALL_CEILING);
    return true;
}
