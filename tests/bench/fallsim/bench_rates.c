/* Prints a rate per second of processor time: `bench_rates search`, the naive search's nodes; or
 * `bench_rates BOT`, the placements that the library scores and then those of the naive version. */
#include "fall/bot/play.h"
#include "unit/fall/naive.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { POSITIONS = 20000, ROUNDS = 5 };

typedef struct {
    gf_fall_board board;
    naive_board naive;
    int letter;
} position;

static double seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static int time_search(void)
{
    const double start = seconds();
    const int64_t nodes = naive_count(&(naive_board){.width = 10}, "IOLJS", 19);
    printf("%.0f\n", (double)nodes / (seconds() - start));
    return nodes != 3497187;
}

/* The positions of the bot's own play. */
static void record(const gf_fall_match *match, position *positions)
{
    gf_fall_game game = {.outcome.ending = GF_FALL_TOPPED_OUT};
    for (int i = 0; i < POSITIONS; i++) {
        if (game.outcome.ending != GF_FALL_PLAYING)
            game = gf_fall_game_of(match->setup, &match->board, gf_random_stream(1, i));
        const gf_fall_board *board = &game.playfield.board;
        positions[i] = (position){*board, naive_board_of(board, 10), game.piece.letter};
        gf_fall_candidate candidates[GF_FALL_MAX_DROPS];
        const size_t count = gf_fall_list_drops(match->setup, board, game.piece.letter, candidates);
        gf_fall_evaluate_scalar(match->setup, &match->bot, board, game.piece.letter, candidates,
                                count);
        const gf_fall_candidate *best = gf_fall_best_candidate(candidates, count);
        if (isinf(best->value))
            game.outcome.ending = GF_FALL_TOPPED_OUT;
        else
            gf_fall_game_lock(&game, best->pose);
    }
}

static double best_by_library(const gf_fall_match *match, const position *at, int64_t *placements)
{
    gf_fall_candidate candidates[GF_FALL_MAX_DROPS];
    const size_t count = gf_fall_list_drops(match->setup, &at->board, at->letter, candidates);
    gf_fall_evaluator_for(GF_SIMD_AVX512)(match->setup, &match->bot, &at->board, at->letter,
                                          candidates, count);
    *placements += (int64_t)count;
    return gf_fall_best_candidate(candidates, count)->value;
}

static double best_by_cells(const gf_fall_match *match, const position *at, int64_t *placements)
{
    const gf_fall_piece *piece = &match->setup->pieces[at->letter];
    double best = -INFINITY;
    for (int state = 0; state < piece->distinct; state++)
        for (int x = 0; x + piece->shapes[state].width <= 10; x++, ++*placements)
            best = fmax(best, naive_value(&at->naive, 20, &match->bot, &piece->shapes[state], x));
    return best;
}

static int time_bot(const gf_fall_match *match)
{
    static position positions[POSITIONS];
    record(match, positions);
    double rates[2] = {0}, sums[2] = {0};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        const int naive = round % 2;
        const double start = seconds();
        int64_t placements = 0;
        for (const position *at = positions; at < positions + POSITIONS; at++)
            sums[naive] += (naive ? best_by_cells : best_by_library)(match, at, &placements);
        rates[naive] = fmax(rates[naive], (double)placements / (seconds() - start));
    }
    printf("%.0f %.0f\n", rates[0], rates[1]);
    return sums[0] != sums[1];
}

int main(int argc, char **argv)
{
    if (argc != 2 || strcmp(argv[1], "search") == 0)
        return time_search();
    gf_fall_config config = gf_fall_default_config();
    config.rules.rules = "research";
    config.player.bot = argv[1];
    gf_error error;
    gf_fall_match match;
    gf_fall_setup *setup = gf_fall_setup_new(&config, NULL, NULL, &error);
    const bool ready = setup && gf_fall_match_of(setup, &(gf_fall_board){0}, &match, &error);
    if (!ready)
        fprintf(stderr, "%s\n", error.message);
    const int status = ready ? time_bot(&match) : 1;
    gf_fall_setup_free(setup);
    return status;
}
