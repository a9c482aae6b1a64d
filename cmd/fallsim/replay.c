/* play --inputs: one game from a log of button presses. */
#include "fall/game/replay.h"

#include "play.h"

typedef struct {
    int64_t number, frame, score;
    gf_fall_lock lock;
    gf_fall_cell pivot;
} lock_row;

const gf_field lock_columns[] = {
    {GF_FIELD(lock_row, number)},
    {GF_FIELD(lock_row, frame)},
    {GF_FIELD_AS("piece", lock_row, lock.letter), .choices = letter_names},
    {GF_FIELD_AS("state", lock_row, lock.pose.state), .choices = gf_fall_state_names},
    {GF_FIELD_AS("x", lock_row, pivot.x)},
    {GF_FIELD_AS("y", lock_row, pivot.y)},
    {GF_FIELD_AS("spin", lock_row, lock.pose.spin), .choices = spin_names},
    {GF_FIELD_AS("lines", lock_row, lock.lines)},
    {GF_FIELD(lock_row, score)},
    {0},
};

static bool add_lock(void *report, const gf_fall_game *game)
{
    const gf_fall_pose pose = game->last.pose;
    const gf_fall_cell pivot =
        game->playfield.setup->pieces[game->last.letter].shapes[pose.state].pivot;
    const lock_row row = {game->outcome.pieces, game->frames, game->outcome.score, game->last,
                          .pivot = {pose.x + pivot.x, pose.y + pivot.y}};
    return gf_report_row(report, &row);
}

static void describe(gf_call *call, const gf_fall_game *game)
{
    const gf_fall_board *board = &game->playfield.board;
    const int width = game->playfield.setup->width;
    gf_buffer text = {0};
    play_summary out;
    gf_fields_clear(play_results, &out);
    out.lines = game->outcome.lines;
    out.score = game->outcome.score;
    out.pieces = game->outcome.pieces;
    out.frames = game->frames;
    out.end_level = game->level;
    out.ending = ending_names[game->outcome.ending];
    out.fumen = gf_fall_fumen_encode(&text, board, width) ? gf_buffer_text(&text) : NULL;
    gf_report_results(call->report, &out);
    gf_report_verdict(call->report, "The log locks %lld piece%s and clears %lld line%s%s.",
                      (long long)out.pieces, gf_plural(out.pieces), (long long)out.lines,
                      gf_plural(out.lines),
                      game->outcome.ending == GF_FALL_TOPPED_OUT ? ", then tops out" : "");

    gf_buffer_clear(&text);
    gf_fall_put_board(&text, board, width, NULL);
    gf_report_block(call->report, "final_board",
                    text.size > 0 ? "Final board" : "The final board is empty",
                    gf_buffer_text(&text));
    gf_buffer_free(&text);
    const board_sheet sheet =
        start_sheet(call, "Final board", 1, width, gf_fall_stack_height(board, width) + 4);
    draw_board(&sheet, 0, board);
}

bool run_replay(gf_call *call, const gf_fall_setup *setup, const gf_fall_board *board,
                gf_error *error)
{
    if (call->save_path)
        return gf_fail(error, "--save writes a bot's presses, so it does not go with `inputs`");
    const settings *given = call->settings;
    const gf_source log = gf_source_via(call->reading, given->inputs);
    gf_fall_game game = gf_fall_game_of(setup, board, gf_random_stream(call->run.seed, 0));
    if (!gf_fall_replay(&log, given->common.input_format, &game, call->run.findings, add_lock,
                        call->report, error))
        return false;
    describe(call, &game);
    return true;
}
