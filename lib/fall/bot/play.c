#include "fall/bot/play.h"

#include "core/parallel.h"
#include "fall/moves/route_search.h"

#include <stdlib.h>

typedef struct {
    const gf_fall_match *match;
    gf_fall_evaluator *evaluate;
    gf_fall_game *game;
    double busy;
    gf_random slips; /* apart from the randomizer, so that errors leave the pieces as they are */
    gf_fall_route_search *search;
    GF_ARRAY(gf_fall_candidate) candidates;
    gf_fall_route routes[2]; /* for the current piece, and for the one that hold would bring */
    bool failed;
    gf_fall_button_sink *sink;
    void *context;
} player;

static void play_untimed(player *self)
{
    gf_fall_game *game = self->game;
    const gf_fall_setup *setup = self->match->setup;
    while (game->outcome.ending == GF_FALL_PLAYING) {
        gf_fall_candidate candidates[GF_FALL_MAX_DROPS];
        const gf_fall_board *board = &game->playfield.board;
        const size_t count = gf_fall_list_drops(setup, board, game->piece.letter, candidates);
        self->evaluate(setup, &self->match->bot, board, game->piece.letter, candidates, count);
        const gf_fall_candidate *best = gf_fall_best_candidate(candidates, count);
        if (isinf(best->value))
            game->outcome.ending = GF_FALL_TOPPED_OUT;
        else
            gf_fall_game_lock(game, best->pose);
    }
}

/* ---- Choosing in a timed game */

typedef struct {
    double ideal;      /* the value of the best placement */
    double value;      /* of the best that there is time for */
    gf_fall_pose pose; /* that one */
} choice;

/* Finds the route to the best placement within reach, looking no lower than `to_beat`. */
static choice choose(player *self, const gf_fall_game *game, double busy, double to_beat,
                     gf_fall_route *route)
{
    const gf_fall_setup *setup = self->match->setup;
    const gf_fall_falling_piece *piece = &game->piece;
    gf_fall_placements placements;
    gf_fall_find_placements(setup, &game->playfield.board, piece->letter, piece->pose,
                            GF_FALL_IGNORE_SPINS, &placements);
    self->candidates.count = 0;
    for (gf_fall_pose pose = {0}; gf_fall_placements_take(&placements, &pose);)
        self->failed |= !GF_PUSH(&self->candidates, (gf_fall_candidate){pose});
    self->evaluate(setup, &self->match->bot, &game->playfield.board, piece->letter,
                   self->candidates.items, self->candidates.count);

    choice chosen = {-INFINITY, -INFINITY};
    gf_fall_route_search_begin(self->search, &game->playfield,
                               (gf_fall_steered_piece){*piece, busy});
    while (self->candidates.count > 0) {
        gf_fall_candidate *best =
            gf_fall_best_candidate(self->candidates.items, self->candidates.count);
        chosen.ideal = fmax(chosen.ideal, best->value);
        if (best->value <= to_beat)
            break;
        if (gf_fall_find_route(self->search, best->pose, route))
            return (choice){chosen.ideal, best->value, best->pose};
        best->value = -INFINITY;
    }
    route->count = 0;
    return chosen;
}

/* The same for the piece that the hold button would bring, as soon as the hand is free. */
static choice choose_held(player *self, double to_beat, gf_fall_route *route)
{
    gf_fall_game lookahead = *self->game;
    double busy = self->busy;
    for (unsigned buttons = 0; buttons == 0;) {
        buttons = gf_fall_hand_ready(busy) ? GF_FALL_HOLD : 0;
        busy = gf_fall_hand_after(self->match->setup, busy, buttons);
        gf_fall_game_step(&lookahead, buttons);
        if (lookahead.outcome.ending != GF_FALL_PLAYING ||
            lookahead.outcome.pieces != self->game->outcome.pieces)
            return (choice){-INFINITY, -INFINITY};
    }
    return choose(self, &lookahead, busy, to_beat, route);
}

/* The buttons of a player who means to hold `side` until the next piece appears. */
static unsigned precharge_buttons(const gf_fall_game *game, double busy, unsigned side)
{
    return gf_fall_hand_ready(busy) ? side : side & game->piece.held;
}

/* The best placement of the next piece, if `side` is held until it appears. */
static choice choose_next(player *self, unsigned side, double to_beat, gf_fall_route *route)
{
    gf_fall_game lookahead = *self->game;
    double busy = self->busy;
    while (lookahead.wait > 0) {
        const unsigned buttons = precharge_buttons(&lookahead, busy, side);
        busy = gf_fall_hand_after(self->match->setup, busy, buttons & ~lookahead.piece.held);
        gf_fall_game_step(&lookahead, buttons);
    }
    route->count = 0;
    return lookahead.outcome.ending == GF_FALL_PLAYING
               ? choose(self, &lookahead, busy, to_beat, route)
               : (choice){-INFINITY, -INFINITY};
}

static bool starts_towards(const gf_fall_route *route, unsigned side)
{
    return route->count > 0 && (route->items[0].first & side);
}

/* A player who needs no time to react has planned from the preview, and so can hold a direction
 * through the entry delay. That keeps the auto-shift charged, so it wins a tie. */
static unsigned choose_precharge(player *self)
{
    const gf_fall_setup *setup = self->match->setup;
    if (!setup->config.hands.auto_shift || setup->frames.reaction > 0)
        return 0;
    gf_fall_route *uncharged = &self->routes[0], *route = &self->routes[1];
    choice best = choose_next(self, 0, -INFINITY, uncharged);
    unsigned chosen = 0;
    for (unsigned side = GF_FALL_LEFT; side <= GF_FALL_RIGHT; side <<= 1) {
        if (best.value == best.ideal && !starts_towards(uncharged, side))
            continue;
        const choice next = choose_next(self, side, nextafter(best.value, -INFINITY), route);
        if (starts_towards(route, side)) {
            best = next;
            chosen = side;
        }
    }
    return chosen;
}

/* ---- Errors */

/* Makes `route` lead to the highest placement within reach that is one column beside `meant`, in
 * the same state. If there is none, it leads to `meant` itself. */
static void misaim(player *self, gf_fall_pose meant, gf_fall_route *route)
{
    const gf_fall_playfield *playfield = &self->game->playfield;
    const gf_fall_falling_piece *piece = &self->game->piece;
    gf_fall_placements placements;
    gf_fall_find_placements(playfield->setup, &playfield->board, piece->letter, piece->pose,
                            GF_FALL_IGNORE_SPINS, &placements);
    gf_fall_route_search_begin(self->search, playfield,
                               (gf_fall_steered_piece){*piece, self->busy});
    const int side = gf_random_chance(&self->slips, 0.5) ? 1 : -1;
    for (int tried = 0, x = meant.x + side; tried < 2; tried++, x = meant.x - side) {
        uint64_t rows =
            x >= 0 && x < placements.width ? placements.at[GF_FALL_NO_SPIN][meant.state][x] : 0;
        for (int y; rows; rows &= gf_fall_rows_below(y)) {
            y = gf_fall_column_height(rows) - 1;
            if (gf_fall_find_route(self->search, (gf_fall_pose){meant.state, x, y}, route))
                return;
        }
    }
    gf_fall_find_route(self->search, meant, route);
}

/* The frames that a tap or a reaction really takes, rounded at random so that the mean is kept. */
static int jittered(player *self, int frames)
{
    const double jitter = self->match->setup->config.hands.tap_jitter_percent / 100;
    if (jitter == 0)
        return frames;
    const double real = frames * gf_random_between(&self->slips, 1 - jitter, 1 + jitter);
    return (int)(real + gf_random_unit(&self->slips));
}

/* ---- Pressing the buttons */

static void press(player *self, unsigned buttons)
{
    gf_fall_game *game = self->game;
    const unsigned before = game->piece.held;
    self->busy = gf_fall_hand_after(self->match->setup, self->busy, buttons & ~before);
    gf_fall_game_step(game, buttons);
    if (self->sink && (buttons != before || game->outcome.ending != GF_FALL_PLAYING))
        self->sink(self->context, game->frames, buttons);
}

/* Open loop: the player does not notice that a tap came early or late. */
static void follow_route(player *self, const gf_fall_route *route)
{
    const gf_fall_outcome *outcome = &self->game->outcome;
    const int64_t placed = outcome->pieces;
    for (size_t i = 0; i < route->count; i++) {
        const gf_fall_action action = route->items[i];
        const bool taps = action.first && !action.rest && action.frames >= 2;
        const int frames = taps ? (int)fmax(2, jittered(self, action.frames)) : action.frames;
        for (int frame = 0; frame < frames && outcome->pieces == placed; frame++)
            press(self, frame == 0 ? action.first : action.rest);
    }
}

static void steer(player *self)
{
    gf_fall_game *game = self->game;
    const choice own = choose(self, game, self->busy, -INFINITY, &self->routes[0]);
    const choice other = game->may_hold ? choose_held(self, own.value, &self->routes[1]) : own;
    const bool holds = other.value > own.value;
    game->outcome.denied += fmax(own.value, other.value) < fmax(own.ideal, other.ideal);
    while (holds && game->may_hold)
        press(self, gf_fall_hand_ready(self->busy) ? GF_FALL_HOLD : 0);
    const choice *taken = holds ? &other : &own;
    if (isfinite(taken->value) &&
        gf_random_chance(&self->slips, self->match->setup->config.hands.misdrop_percent / 100))
        misaim(self, taken->pose, &self->routes[holds]);
    follow_route(self, &self->routes[holds]);
}

static void play_piece(player *self)
{
    gf_fall_game *game = self->game;
    const gf_fall_setup *setup = self->match->setup;
    const int64_t placed = game->outcome.pieces;
    const int reaction = jittered(self, setup->frames.reaction);
    for (int frame = 0; frame < reaction && game->outcome.pieces == placed; frame++)
        press(self, 0);
    if (game->outcome.pieces == placed)
        steer(self);
    else
        game->outcome.denied++;

    while (game->outcome.pieces == placed) {
        const unsigned hard_drop = gf_fall_hand_ready(self->busy) ? GF_FALL_HARD_DROP : 0;
        press(self, setup->config.rules.hard_drop ? hard_drop : GF_FALL_DOWN);
    }
    if (game->wait == 0 || game->outcome.ending != GF_FALL_PLAYING)
        return;
    for (const unsigned side = choose_precharge(self); game->wait > 0;)
        press(self, precharge_buttons(game, self->busy, side));
}

bool gf_fall_play_one(const gf_fall_match *match, const gf_run *run, int64_t index,
                      gf_fall_button_sink *sink, void *context, gf_fall_game *game)
{
    *game = gf_fall_game_of(match->setup, &match->board, gf_random_stream(run->seed, index));
    game->outcome.game = index + 1;
    player self = {match,        gf_fall_evaluator_for(run->simd),
                   game,         .slips = gf_random_stream(run->seed, -1 - index),
                   .sink = sink, .context = context};
    if (!match->setup->config.rules.timed) {
        play_untimed(&self);
        return true;
    }
    self.search = gf_fall_route_search_new();
    self.failed = !self.search;
    while (!self.failed && game->outcome.ending == GF_FALL_PLAYING) {
        play_piece(&self);
        self.failed |= gf_fall_route_search_failed(self.search);
    }
    gf_fall_route_search_free(self.search);
    free(self.candidates.items);
    free(self.routes[0].items);
    free(self.routes[1].items);
    return !self.failed;
}

/* ---- Many games */

typedef struct {
    const gf_fall_match *match;
    const gf_run *run;
    gf_fall_tally *tally;
    gf_fall_outcome_sink *sink;
    void *context;
    bool stopped; /* by the sink */
} game_batch;

/* An outcome that stays zeroed says that memory ran out. */
static void play_trial(void *context, int64_t index, int worker, void *outcome)
{
    (void)worker;
    const game_batch *games = context;
    gf_fall_game game;
    if (gf_fall_play_one(games->match, games->run, index, NULL, NULL, &game))
        *(gf_fall_outcome *)outcome = gf_fall_game_outcome(&game);
}

static bool collect_trial(void *context, int64_t index, void *outcome)
{
    game_batch *games = context;
    if (((const gf_fall_outcome *)outcome)->game != index + 1)
        return false;
    if (games->stopped)
        return false;
    gf_fall_tally_add(games->tally, outcome);
    games->stopped = games->sink && !games->sink(games->context, outcome);
    return !games->stopped;
}

bool gf_fall_play_all(const gf_fall_match *match, const gf_run *run, gf_fall_tally *tally,
                      gf_fall_outcome_sink *sink, void *context, gf_error *error)
{
    game_batch games = {match, run, tally, sink, context};
    const gf_trials trials = {match->setup->config.player.games,
                              sizeof(gf_fall_outcome),
                              16,
                              play_trial,
                              collect_trial,
                              &games};
    return gf_run_trials(&trials, run, error) || games.stopped || gf_fail_memory(error);
}

bool gf_fall_match_of(const gf_fall_setup *setup, const gf_fall_board *board, gf_fall_match *match,
                      gf_error *error)
{
    *match = (gf_fall_match){setup, board ? *board : (gf_fall_board){{0}}};
    return gf_fall_check_board(setup, &match->board, error) &&
           gf_fall_bot_of(&setup->config.player, setup->reading, &match->bot, error);
}

bool gf_fall_summarise_games(const gf_fall_config *config, const gf_fall_board *board,
                             const gf_run *run, gf_fall_outcome_sink *sink, void *context,
                             gf_fall_statistics *statistics, gf_error *error)
{
    const gf_run how = gf_fall_run_or_default(run);
    gf_fall_setup *setup = gf_fall_setup_new(config, NULL, how.findings, error);
    gf_fall_tally *tally = setup ? gf_fall_tally_new(setup) : NULL;
    gf_fall_match match;
    const bool ok = setup && (tally || gf_fail_memory(error)) &&
                    gf_fall_match_of(setup, board, &match, error) &&
                    gf_fall_play_all(&match, &how, tally, sink, context, error);
    if (ok)
        *statistics = gf_fall_statistics_of(tally);
    gf_fall_tally_free(tally);
    gf_fall_setup_free(setup);
    return ok;
}

bool gf_fall_play(const gf_fall_config *config, const gf_fall_board *board, const gf_run *run,
                  gf_fall_outcome_sink *sink, void *context, gf_error *error)
{
    gf_fall_statistics unused;
    return gf_fall_summarise_games(config, board, run, sink, context, &unused, error);
}
