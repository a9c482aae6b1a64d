#include "fall/game/game.h"

enum { NES_FIRST_HANG = 96, TGM_SECTION = 100 };

static void spawn_piece(gf_fall_game *game, int letter)
{
    if (letter < 0)
        game->outcome.ending = GF_FALL_QUEUE_EMPTY;
    else if (!game->playfield.setup->config.rules.timed)
        game->piece.letter = letter;
    else if (!gf_fall_spawn(&game->playfield, letter, &game->piece))
        game->outcome.ending = GF_FALL_TOPPED_OUT;
}

static void spawn_next(gf_fall_game *game)
{
    spawn_piece(game, game->next);
    game->next = gf_fall_randomizer_next(&game->randomizer);
}

gf_fall_game gf_fall_game_of(const gf_fall_setup *setup, const gf_fall_board *board,
                             gf_random random)
{
    gf_fall_game game = {.playfield = {setup, *board},
                         .randomizer = gf_fall_randomizer_start(setup, random),
                         .hold_piece = -1,
                         .may_hold = setup->config.rules.hold,
                         .level = setup->config.rules.level};
    gf_fall_playfield_set_level(&game.playfield, game.level);
    game.next = gf_fall_randomizer_next(&game.randomizer);
    spawn_next(&game);
    game.piece.hang = setup->config.rules.nes_quirks ? NES_FIRST_HANG : 0;
    return game;
}

static int64_t points(gf_fall_scoring scoring, gf_fall_spin spin, int lines, int64_t level)
{
    static const int nes[] = {0, 40, 100, 300, 1200};
    static const int guideline[][5] = {
        [GF_FALL_NO_SPIN] = {0, 100, 300, 500, 800},
        [GF_FALL_MINI_SPIN] = {100, 200, 400, 1600, 1600},
        [GF_FALL_FULL_SPIN] = {400, 800, 1200, 1600, 1600},
    };
    const int most = lines < 4 ? lines : 4; /* a starting board may bring full rows of its own */
    if (scoring == GF_FALL_SCORE_NES)
        return nes[most] * (level + 1);
    return scoring == GF_FALL_SCORE_GUIDELINE ? guideline[spin][most] * (level > 0 ? level : 1)
                                              : lines;
}

static int level_after(const gf_fall_game *game, int cleared)
{
    const gf_fall_setup *setup = game->playfield.setup;
    const gf_fall_rules *rules = &setup->config.rules;
    if (rules->lines_per_level == GF_NONE_INT)
        return game->level;
    double level;
    if (setup->curve.counts_pieces) { /* only a clear ends a section */
        const int reached = game->level + cleared;
        level = reached + (reached % TGM_SECTION != TGM_SECTION - 1);
    } else {
        const double start = rules->level;
        const double first = rules->nes_quirks ? fmin(start + 1, fmax(10, start - 5)) : 1;
        const double steps = floor((double)game->outcome.lines / rules->lines_per_level);
        level = start + fmax(0, steps - first + 1);
    }
    return (int)fmin(level, GF_FALL_MAX_LEVEL);
}

static void advance_level(gf_fall_game *game, int cleared)
{
    const int level = level_after(game, cleared);
    if (level != game->level)
        gf_fall_playfield_set_level(&game->playfield, level);
    game->level = level;
}

static int frames_to_wait(const gf_fall_playfield *playfield, const gf_fall_lock *lock)
{
    const int band = (lock->pose.y + 2) / 4;
    const int for_height =
        playfield->setup->config.rules.nes_quirks ? 2 * (band < 4 ? band : 4) : 0;
    return playfield->frames.entry + for_height + (lock->lines > 0 ? playfield->frames.clear : 0);
}

void gf_fall_game_lock(gf_fall_game *game, gf_fall_pose pose)
{
    const gf_fall_setup *setup = game->playfield.setup;
    const gf_fall_rules *rules = &setup->config.rules;
    const gf_fall_shape *shape = &setup->pieces[game->piece.letter].shapes[pose.state];
    const uint64_t full =
        gf_fall_place(&game->playfield.board, setup->width, shape, pose.x, pose.y);
    const int lines = full ? __builtin_popcountll(full) : 0;
    if (rules->scoring != GF_FALL_SCORE_GUIDELINE)
        pose.spin = GF_FALL_NO_SPIN;
    game->last = (gf_fall_lock){game->piece.letter, lines, pose};
    game->may_hold = rules->hold;

    gf_fall_outcome *outcome = &game->outcome;
    const int level_before = game->level;
    outcome->pieces++;
    outcome->lines += lines;
    outcome->tetrises += lines >= 4;
    outcome->t_spins += pose.spin != GF_FALL_NO_SPIN;
    if (rules->timed)
        advance_level(game, lines);
    outcome->score += points(rules->scoring, pose.spin, lines,
                             rules->scoring == GF_FALL_SCORE_NES ? game->level : level_before);

    game->wait = rules->timed ? frames_to_wait(&game->playfield, &game->last) : 0;
    if (rules->timed && pose.y >= setup->height && lines == 0)
        outcome->ending = GF_FALL_TOPPED_OUT; /* it locked wholly above the field */
    else if (outcome->lines >= setup->config.player.max_lines)
        outcome->ending = GF_FALL_CAPPED;
    else if (game->wait == 0)
        spawn_next(game);
}

static void swap_with_hold(gf_fall_game *game)
{
    const int hold_piece = game->hold_piece;
    game->hold_piece = game->piece.letter;
    game->may_hold = false;
    if (hold_piece >= 0)
        spawn_piece(game, hold_piece);
    else
        spawn_next(game);
}

/* Between pieces a held direction charges its auto-shift, except on the NES. */
static void wait_a_frame(gf_fall_game *game, unsigned buttons)
{
    const gf_fall_setup *setup = game->playfield.setup;
    gf_fall_falling_piece *piece = &game->piece;
    if (!setup->config.rules.nes_quirks)
        piece->charge =
            buttons & piece->held & (GF_FALL_LEFT | GF_FALL_RIGHT) ? piece->charge + 1 : 0;
    piece->held = buttons;
    if (--game->wait == 0)
        spawn_next(game);
}

void gf_fall_game_step(gf_fall_game *game, unsigned buttons)
{
    game->frames++;
    gf_fall_randomizer_tick(&game->randomizer);
    if (game->wait > 0) {
        wait_a_frame(game, buttons);
        return;
    }
    if ((buttons & ~game->piece.held & GF_FALL_HOLD) && game->may_hold)
        swap_with_hold(game);
    if (game->outcome.ending == GF_FALL_PLAYING &&
        gf_fall_step_piece(&game->playfield, &game->piece, buttons))
        gf_fall_game_lock(game, game->piece.pose);
}

gf_fall_outcome gf_fall_game_outcome(const gf_fall_game *game)
{
    const gf_fall_config *config = &game->playfield.setup->config;
    gf_fall_outcome outcome = game->outcome;
    outcome.end_level = config->rules.timed ? game->level : GF_NULL_INT;
    outcome.seconds = config->rules.timed ? (double)game->frames / config->clock.fps : GF_NULL;
    return outcome;
}
