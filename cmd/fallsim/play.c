#include "fall/bot/play.h"

#include "fall/game/replay.h"
#include "play.h"

#include <stdlib.h>

#define RESULT(name) GF_FIELD(play_summary, name), .flags = GF_SPARSE
#define BOUND(name, member) GF_FIELD_AS(name, play_summary, member), .flags = GF_SPARSE

const char *const ending_names[] = {"playing", "topped-out", "capped", "queue-empty", NULL};

const gf_field play_results[] = {
    {RESULT(mean_lines), .help = "per game"},
    {BOUND("mean_lines_low", lines_interval.low), .help = "its 95 % confidence interval"},
    {BOUND("mean_lines_high", lines_interval.high), .help = "the other end"},
    {RESULT(median_lines), .help = "half of the games clear no more"},
    {RESULT(mean_score), .help = "per game"},
    {BOUND("mean_score_low", score_interval.low), .help = "its 95 % confidence interval"},
    {BOUND("mean_score_high", score_interval.high), .help = "the other end"},
    {RESULT(mean_pieces), .help = "per game"},
    {RESULT(mean_end_level), .help = "where games end, capped ones included"},
    {RESULT(median_end_level), .help = "the same, as a median"},
    {RESULT(unplayable_level), .help = "half of the games have topped out by its end"},
    {RESULT(denied_percent), .unit = "%", .help = "of pieces had no time for their best placement"},
    {RESULT(longest_stall), .unit = "s", .help = "that the rules let a piece lie on one row"},
    {RESULT(games_played), .help = "in all"},
    {RESULT(capped_games), .help = "stopped at max_lines"},
    {RESULT(lines), .help = "cleared in a replay"},
    {RESULT(score), .help = "of a replay"},
    {RESULT(pieces), .help = "locked in a replay"},
    {RESULT(frames), .help = "played in a replay"},
    {RESULT(end_level), .help = "of a replay"},
    {RESULT(ending), .help = "playing, topped-out, capped or queue-empty"},
    {RESULT(fumen), .help = "a replay's final board"},
    {0},
};

static const gf_field game_columns[] = {
    {GF_FIELD(gf_fall_outcome, game)},
    {GF_FIELD(gf_fall_outcome, lines)},
    {GF_FIELD(gf_fall_outcome, score)},
    {GF_FIELD(gf_fall_outcome, pieces)},
    {GF_FIELD(gf_fall_outcome, tetrises)},
    {GF_FIELD(gf_fall_outcome, t_spins), .flags = GF_QUIET},
    {GF_FIELD(gf_fall_outcome, denied), .help = "pieces with no time for their best placement"},
    {GF_FIELD(gf_fall_outcome, end_level)},
    {GF_FIELD(gf_fall_outcome, seconds), .unit = "s"},
    {GF_FIELD(gf_fall_outcome, ending), .choices = ending_names},
    {0},
};

typedef struct {
    gf_report *report;
    endings endings;
    gf_moments score, level;
    int64_t pieces, denied;
} totals;

static bool add_game(void *context, const gf_fall_outcome *game)
{
    totals *sum = context;
    gf_sample_add(sum->endings.lines, (double)game->lines);
    gf_moments_add(&sum->score, (double)game->score);
    sum->pieces += game->pieces;
    sum->denied += game->denied;
    sum->endings.capped += game->ending == GF_FALL_CAPPED;
    if (game->end_level != GF_NULL_INT) {
        gf_moments_add(&sum->level, game->end_level);
        sum->endings.stopped_at[game->end_level]++;
        sum->endings.topped_out_at[game->end_level] += game->ending == GF_FALL_TOPPED_OUT;
    }
    return gf_report_row(sum->report, game);
}

static int median_level(const totals *sum)
{
    int64_t games = 0;
    for (int level = 0; sum->level.count > 0 && level <= GF_FALL_MAX_LEVEL; level++) {
        games += sum->endings.stopped_at[level];
        if (2 * games >= sum->level.count)
            return level;
    }
    return GF_NULL_INT;
}

/* Of the mean of something that is never negative. */
static gf_interval interval_of(const gf_moments *moments)
{
    const gf_interval interval = gf_moments_interval(moments);
    return (gf_interval){interval.low < 0 ? 0 : interval.low, interval.high};
}

static void conclude(gf_call *call, const gf_fall_setup *setup, const play_summary *out)
{
    const double margin = out->lines_interval.high - out->mean_lines;
    const gf_short_text spread = gf_format_short(" ± %s", gf_format_rounded(margin, 2).text);
    const gf_short_text level = gf_format_short(
        " %s level %d.", out->games_played > 1 ? "Half have topped out by" : "It tops out at",
        out->unplayable_level);
    gf_report_verdict(call->report, "Over %lld game%s the bot clears %s%s%s lines a game.%s",
                      (long long)out->games_played, gf_plural(out->games_played),
                      out->capped_games > 0 ? "at least " : "",
                      gf_format_rounded(out->mean_lines, 4).text,
                      margin > 0 && out->capped_games == 0 ? spread.text : "",
                      out->unplayable_level == GF_NULL_INT ? "" : level.text);
    if (out->capped_games > 0)
        gf_find(call->run.findings, GF_NOTE, "capped-games",
                GF_EVIDENCE(GF_FIGURE("capped_games", out->capped_games)),
                "%lld of %lld games were stopped at %lld lines, so the means are lower bounds.\n"
                "Raise --max-lines, or make the game harder%s.",
                (long long)out->capped_games, (long long)out->games_played,
                (long long)setup->config.player.max_lines,
                setup->config.rules.timed ? "" : "; bots are usually compared at --height 10");
    if (setup->config.rules.timed && isnan(out->longest_stall))
        gf_find(call->run.findings, GF_WARNING, "endless-piece", NULL,
                "Every move restarts the lock delay, so a piece can be kept alive for ever.\nSet a "
                "reset_limit; 15 is usual.");
}

static void describe(gf_call *call, const gf_fall_setup *setup, const totals *sum)
{
    const gf_moments *lines = gf_sample_moments(sum->endings.lines);
    play_summary out;
    gf_fields_clear(play_results, &out);
    out.mean_lines = gf_moments_mean(lines);
    out.lines_interval = interval_of(lines);
    out.median_lines = gf_sample_quantile(sum->endings.lines, 0.5);
    out.mean_score = gf_moments_mean(&sum->score);
    out.score_interval = interval_of(&sum->score);
    out.mean_pieces = (double)sum->pieces / (double)lines->count;
    out.mean_end_level = gf_moments_mean(&sum->level);
    out.median_end_level = median_level(sum);
    out.unplayable_level = report_survival(call, setup, &sum->endings);
    out.games_played = lines->count;
    out.capped_games = sum->endings.capped;
    if (setup->config.rules.timed) {
        out.denied_percent = 100 * (double)sum->denied / (double)sum->pieces;
        out.longest_stall = gf_fall_longest_stall(setup);
    }
    conclude(call, setup, &out);
    gf_report_results(call->report, &out);
}

static void write_buttons(void *context, int64_t frame, unsigned buttons)
{
    gf_buffer names = {0};
    gf_fall_put_buttons(&names, buttons);
    fprintf(context, "%lld,%s\n", (long long)frame, gf_buffer_text(&names));
    gf_buffer_free(&names);
}

static bool save_first_game(gf_call *call, const gf_fall_match *match, gf_error *error)
{
    if (!match->setup->config.rules.timed)
        return gf_fail(error, "these rules have no timing, so there are no buttons to save");
    FILE *log = gf_call_save(call, call->save_path, error);
    if (!log)
        return false;
    fputs("frame,buttons\n", log);
    gf_fall_game game;
    return gf_fall_play_one(match, &call->run, 0, write_buttons, log, &game) ||
           gf_fail_memory(error);
}

static bool run_bot(gf_call *call, const gf_fall_setup *setup, const gf_fall_board *board,
                    gf_error *error)
{
    gf_fall_match match;
    if (!gf_fall_match_of(setup, board, &match, error) ||
        (call->save_path && !save_first_game(call, &match, error)))
        return false;
    note_unused_pace(call, setup);
    totals *sum = calloc(1, sizeof *sum);
    if (!sum)
        return gf_fail_memory(error);
    sum->report = call->report;
    sum->endings.lines = gf_sample_new();
    const bool ok = (sum->endings.lines || gf_fail_memory(error)) &&
                    gf_fall_play_all(&match, &call->run, add_game, sum, error);
    if (ok)
        describe(call, setup, sum);
    gf_sample_free(sum->endings.lines);
    free(sum);
    return ok;
}

static bool run(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_fall_config config = given->fall;
    gf_fall_picture picture;
    if (!load_board(call, &config, &picture, error))
        return false;
    if (given->inputs && config.player.max_lines == GF_AUTO_INT64)
        config.player.max_lines = GF_FALL_MAX_LINES;
    gf_fall_setup *setup = gf_fall_setup_new(&config, call->run.findings, error);
    if (!setup)
        return false;
    report_resolved(call, &setup->config);
    const gf_fall_board board = gf_fall_picture_board(&picture);
    const bool ok = (given->inputs ? run_replay : run_bot)(call, setup, &board, error);
    gf_fall_setup_free(setup);
    return ok;
}

static const gf_field *columns_for(const void *given)
{
    return ((const settings *)given)->inputs ? lock_columns : game_columns;
}

const gf_command play_command = {
    .name = "play",
    .summary = "Play whole games with a bot that has a human's hands, or replay a log.",
    .description =
        "The bot takes the best placement that it has time to reach, so its games show "
        "where a gravity curve becomes unplayable, and for whom. With --inputs, recorded "
        "presses are replayed instead, and the table lists the pieces as they lock. "
        "Games start from BOARD if it is given.",
    .example = "--rules nes --level 18 --tap-rate 12 --games 20",
    .sections = GF_SECTION(GRAVITY) | GF_SECTION(CLOCK) | GF_SECTION(WELL) | GF_SECTION(BOARD) |
                GF_SECTION(PLAYER) | GF_SECTION(REPLAY) | GF_SECTION(HANDS) | GF_SECTION(RULES),
    .files = GF_ONE_FILE,
    .file_word = "BOARD",
    .file_optional = true,
    .results = play_results,
    .columns = game_columns,
    .columns_for = columns_for,
    .run = run,
    .saves = "the first game's button presses, for --inputs",
    .plotted = "mean_lines|mean_end_level",
    .tabulated = "mean_lines|mean_score|unplayable_level|denied_percent|capped_games",
    .overlays = true,
};
