#include "fall/bot/play.h"

#include "core/parallel.h"
#include "fall/moves/reach.h"

#include <stdlib.h>

typedef struct {
    const gf_fall_match *match;
    gf_fall_weigher *weigh;
    gf_fall_game *game;
    double busy;
    gf_fall_reach *reach;
    GF_ARRAY(gf_fall_option) options;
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
        gf_fall_option options[GF_FALL_MAX_DROPS];
        const gf_fall_board *board = &game->stage.board;
        const size_t count = gf_fall_list_drops(setup, board, game->piece.letter, options);
        self->weigh(setup, &self->match->bot, board, game->piece.letter, options, count);
        const gf_fall_option *best = gf_fall_best(options, count);
        if (isinf(best->worth))
            game->outcome.ending = GF_FALL_TOPPED_OUT;
        else
            gf_fall_game_lock(game, best->pose);
    }
}

/* ---- Choosing in a timed game */

typedef struct {
    double wished; /* the worth of the best placement */
    double worth;  /* of the best that there is time for */
} choice;

/* Finds the route to the best placement within reach, looking no lower than `to_beat`. */
static choice choose(player *self, const gf_fall_game *game, double busy, double to_beat,
                     gf_fall_route *route)
{
    const gf_fall_setup *setup = self->match->setup;
    const gf_fall_active *piece = &game->piece;
    gf_fall_moves moves;
    gf_fall_find_moves(setup, &game->stage.board, piece->letter, piece->pose, false, &moves);
    self->options.count = 0;
    for (gf_fall_pose pose = {0}; gf_fall_moves_take(&moves, &pose);)
        self->failed |= !GF_PUSH(&self->options, (gf_fall_option){pose});
    self->weigh(setup, &self->match->bot, &game->stage.board, piece->letter, self->options.items,
                self->options.count);

    choice chosen = {-INFINITY, -INFINITY};
    gf_fall_reach_begin(self->reach, &game->stage, (gf_fall_mover){*piece, busy});
    while (self->options.count > 0) {
        gf_fall_option *best = gf_fall_best(self->options.items, self->options.count);
        chosen.wished = fmax(chosen.wished, best->worth);
        if (best->worth <= to_beat)
            break;
        if (gf_fall_reach_route(self->reach, best->pose, route))
            return (choice){chosen.wished, best->worth};
        best->worth = -INFINITY;
    }
    route->count = 0;
    return chosen;
}

/* The same for the piece that the hold button would bring, as soon as the hand is free. */
static choice choose_held(player *self, double to_beat, gf_fall_route *route)
{
    gf_fall_game trial = *self->game;
    double busy = self->busy;
    for (unsigned buttons = 0; buttons == 0;) {
        buttons = gf_fall_hand_ready(busy) ? GF_FALL_HOLD : 0;
        busy = gf_fall_hand_after(self->match->setup, busy, buttons);
        gf_fall_game_step(&trial, buttons);
        if (trial.outcome.ending != GF_FALL_PLAYING ||
            trial.outcome.pieces != self->game->outcome.pieces)
            return (choice){-INFINITY, -INFINITY};
    }
    return choose(self, &trial, busy, to_beat, route);
}

/* The buttons of a player who means to hold `side` until the next piece appears. */
static unsigned leaning(const gf_fall_game *game, double busy, unsigned side)
{
    return gf_fall_hand_ready(busy) ? side : side & game->piece.held;
}

/* The best placement of the next piece, if `side` is held until it appears. */
static choice choose_next(player *self, unsigned side, double to_beat, gf_fall_route *route)
{
    gf_fall_game trial = *self->game;
    double busy = self->busy;
    while (trial.wait > 0) {
        const unsigned buttons = leaning(&trial, busy, side);
        busy = gf_fall_hand_after(self->match->setup, busy, buttons & ~trial.piece.held);
        gf_fall_game_step(&trial, buttons);
    }
    route->count = 0;
    return trial.outcome.ending == GF_FALL_PLAYING ? choose(self, &trial, busy, to_beat, route)
                                                   : (choice){-INFINITY, -INFINITY};
}

static bool sets_off(const gf_fall_route *route, unsigned side)
{
    return route->count > 0 && (route->items[0].first & side);
}

/* A player who needs no time to react has planned from the preview, and so can hold a direction
 * through the entry delay. That keeps the auto-shift charged, so it wins a tie. */
static unsigned choose_leaning(player *self)
{
    const gf_fall_setup *setup = self->match->setup;
    if (!setup->config.hands.auto_shift || setup->frames.reaction > 0)
        return 0;
    gf_fall_route *upright = &self->routes[0], *route = &self->routes[1];
    choice best = choose_next(self, 0, -INFINITY, upright);
    unsigned chosen = 0;
    for (unsigned side = GF_FALL_LEFT; side <= GF_FALL_RIGHT; side <<= 1) {
        if (best.worth == best.wished && !sets_off(upright, side))
            continue;
        const choice next = choose_next(self, side, nextafter(best.worth, -INFINITY), route);
        if (sets_off(route, side)) {
            best = next;
            chosen = side;
        }
    }
    return chosen;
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

static void follow(player *self, const gf_fall_route *route)
{
    for (size_t i = 0; i < route->count; i++)
        for (int frame = 0; frame < route->items[i].frames; frame++)
            press(self, frame == 0 ? route->items[i].first : route->items[i].rest);
}

static void steer(player *self)
{
    gf_fall_game *game = self->game;
    const choice own = choose(self, game, self->busy, -INFINITY, &self->routes[0]);
    const choice other = game->may_hold ? choose_held(self, own.worth, &self->routes[1]) : own;
    const bool holds = other.worth > own.worth;
    game->outcome.denied += fmax(own.worth, other.worth) < fmax(own.wished, other.wished);
    while (holds && game->may_hold)
        press(self, gf_fall_hand_ready(self->busy) ? GF_FALL_HOLD : 0);
    follow(self, &self->routes[holds]);
}

static void play_piece(player *self)
{
    gf_fall_game *game = self->game;
    const gf_fall_setup *setup = self->match->setup;
    const int64_t placed = game->outcome.pieces;
    for (int frame = 0; frame < setup->frames.reaction && game->outcome.pieces == placed; frame++)
        press(self, 0);
    if (game->outcome.pieces == placed)
        steer(self);
    else
        game->outcome.denied++;

    while (game->outcome.pieces == placed) {
        const bool ready = gf_fall_hand_ready(self->busy);
        press(self, !setup->config.rules.hard_drop ? GF_FALL_DOWN : ready ? GF_FALL_HARD_DROP : 0);
    }
    if (game->wait == 0 || game->outcome.ending != GF_FALL_PLAYING)
        return;
    for (const unsigned side = choose_leaning(self); game->wait > 0;)
        press(self, leaning(game, self->busy, side));
}

bool gf_fall_play_one(const gf_fall_match *match, const gf_run *run, int64_t index,
                      gf_fall_button_sink *sink, void *context, gf_fall_game *game)
{
    *game = gf_fall_game_of(match->setup, &match->board, gf_random_stream(run->seed, index));
    game->outcome.game = index + 1;
    player self = {match, gf_fall_weigher_for(run->simd), game, .sink = sink, .context = context};
    if (!match->setup->config.rules.timed) {
        play_untimed(&self);
        return true;
    }
    self.reach = gf_fall_reach_new();
    self.failed = !self.reach;
    while (!self.failed && game->outcome.ending == GF_FALL_PLAYING) {
        play_piece(&self);
        self.failed |= gf_fall_reach_failed(self.reach);
    }
    gf_fall_reach_free(self.reach);
    free(self.options.items);
    free(self.routes[0].items);
    free(self.routes[1].items);
    return !self.failed;
}

/* ---- Many games */

typedef struct {
    const gf_fall_match *match;
    const gf_run *run;
    gf_fall_outcome_sink *sink;
    void *context;
    bool stopped; /* by the sink */
} series;

/* An outcome that stays zeroed says that memory ran out. */
static void play_trial(void *context, int64_t index, int worker, void *outcome)
{
    (void)worker;
    const series *games = context;
    gf_fall_game game;
    if (gf_fall_play_one(games->match, games->run, index, NULL, NULL, &game))
        *(gf_fall_outcome *)outcome = gf_fall_game_outcome(&game);
}

static bool collect_trial(void *context, int64_t index, void *outcome)
{
    series *games = context;
    if (((const gf_fall_outcome *)outcome)->game != index + 1)
        return false;
    games->stopped = games->stopped || !games->sink(games->context, outcome);
    return !games->stopped;
}

bool gf_fall_play_all(const gf_fall_match *match, const gf_run *run, gf_fall_outcome_sink *sink,
                      void *context, gf_error *error)
{
    series games = {match, run, sink, context};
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
    *match = (gf_fall_match){setup, *board};
    return gf_fall_check_board(setup, board, error) &&
           gf_fall_bot_of(&setup->config.player, &match->bot, error);
}

bool gf_fall_play(const gf_fall_config *config, const gf_fall_board *board, const gf_run *run,
                  gf_fall_outcome_sink *sink, void *context, gf_error *error)
{
    gf_fall_setup *setup = gf_fall_setup_new(config, run->findings, error);
    gf_fall_match match;
    const bool ok = setup && gf_fall_match_of(setup, board, &match, error) &&
                    gf_fall_play_all(&match, run, sink, context, error);
    gf_fall_setup_free(setup);
    return ok;
}
