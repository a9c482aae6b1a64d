/* play: whole games by a bot. */
#include "fall/bot/play.h"

#include "fall/game/replay.h"
#include "play.h"

#define RESULT(name) GF_FIELD(play_summary, name), .flags = GF_SPARSE
#define STATISTIC(name) GF_FIELD_AS(#name, play_summary, games.name), .flags = GF_SPARSE
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member designator cannot take them */
#define MEAN(name, member)                         \
    GF_FIELD_AS(name, play_summary, games.member), \
        .flags = GF_SPARSE, GF_LOWER_BOUND_IF(play_summary, games.capped_games)

const char *const ending_names[] = {"playing", "topped-out", "capped", "queue-empty", NULL};

const gf_field play_results[] = {
    {MEAN("mean_lines", mean_lines.value), .help = "per game"},
    {MEAN("mean_lines_low", mean_lines.low), .help = "its 95 % confidence interval"},
    {MEAN("mean_lines_high", mean_lines.high), .help = "the other end"},
    {STATISTIC(median_lines),
     .help = "half of the games clear no more; null if the cap cut it off"},
    {MEAN("mean_score", mean_score.value), .help = "per game"},
    {MEAN("mean_score_low", mean_score.low), .help = "its 95 % confidence interval"},
    {MEAN("mean_score_high", mean_score.high), .help = "the other end"},
    {MEAN("mean_pieces", mean_pieces), .help = "per game"},
    {MEAN("mean_end_level", mean_end_level), .help = "where games end, capped ones included"},
    {STATISTIC(median_end_level), .help = "the same, as a median"},
    {STATISTIC(unplayable_level), .help = "half of the games have topped out by its end"},
    {STATISTIC(denied_percent), .unit = "%",
     .help = "of pieces had no time for their best placement"},
    {RESULT(longest_stall), .unit = "s", .help = "that the rules let a piece lie on one row"},
    {STATISTIC(games_played), .help = "in all"},
    {STATISTIC(capped_games), .help = "stopped at max_lines"},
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

static bool add_game(void *report, const gf_fall_outcome *game)
{
    return gf_report_row(report, game);
}

static void report_verdict(gf_report *report, const gf_fall_statistics *games)
{
    const double margin = games->mean_lines.high - games->mean_lines.value;
    const gf_short_text spread = gf_format_short(" ± %s", gf_format_rounded(margin, 2).text);
    const gf_short_text level = gf_format_short(
        " %s level %d.", games->games_played > 1 ? "Half have topped out by" : "It tops out at",
        games->unplayable_level);
    gf_report_verdict(report, "Over %lld game%s the bot clears %s%s%s lines a game.%s",
                      (long long)games->games_played, gf_plural(games->games_played),
                      games->capped_games > 0 ? "at least " : "",
                      gf_format_rounded(games->mean_lines.value, 4).text,
                      margin > 0 && games->capped_games == 0 ? spread.text : "",
                      games->unplayable_level == GF_NULL_INT ? "" : level.text);
}

static void add_findings(gf_call *call, const gf_fall_setup *setup, const gf_fall_statistics *games)
{
    if (games->capped_games > 0)
        gf_findings_add(
            call->run.findings, GF_FALL_FINDING(CAPPED_GAMES),
            GF_EVIDENCE(GF_FIGURE("capped_games", games->capped_games)),
            "%lld of %lld games were stopped at %lld lines, so the means are lower bounds.\n"
            "Raise `max_lines`, or make the game harder%s.",
            (long long)games->capped_games, (long long)games->games_played,
            (long long)setup->config.player.max_lines,
            setup->config.rules.timed ? "" : "; bots are usually compared at `height=10`");
    if (setup->config.rules.timed && isnan(gf_fall_longest_stall(setup)))
        gf_findings_add(
            call->run.findings, GF_FALL_FINDING(ENDLESS_PIECE), NULL,
            "Every move restarts the lock delay, so a piece can be kept alive for ever.\nSet a "
            "`reset_limit`; 15 is usual.");
}

static void describe(gf_call *call, const gf_fall_setup *setup, const gf_fall_tally *tally)
{
    play_summary out;
    gf_fields_clear(play_results, &out);
    out.games = gf_fall_statistics_of(tally);
    if (setup->config.rules.timed)
        out.longest_stall = gf_fall_longest_stall(setup);
    report_survival(call, setup, tally, &out.games);
    report_verdict(call->report, &out.games);
    add_findings(call, setup, &out.games);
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

/* Without timing, the published bots last millions of lines in a field of the usual size. With it,
 * a player who never errs outlasts any curve while the lock delay is longer than a reaction and a
 * tap, and moves restart it. */
static void forewarn_of_cap(gf_call *call, const gf_fall_setup *setup)
{
    const gf_fall_config *config = &setup->config;
    const gf_fall_delays last = gf_fall_delays_at(setup, GF_FALL_MAX_LEVEL);
    const double lines = (double)config->player.games * (double)config->player.max_lines;
    const bool expert = config->player.weights.count == 0 &&
                        (!config->player.bot || !strpbrk(config->player.bot, "./"));
    if (!expert || setup->width < 10 || setup->height < 20 || setup->queue.count > 0)
        return;
    if (!config->rules.timed && lines >= 1e6 && config->player.max_lines <= 100000)
        gf_call_forewarn(call, "Nearly all of these games will reach `max_lines`; bots are usually "
                               "compared at `height=10`.");
    if (config->rules.timed && lines >= 5e4 && config->player.max_lines <= 1000 &&
        config->rules.lock_reset == GF_FALL_RESET_MOVE &&
        config->rules.rotation == GF_FALL_TURNS_SRS && config->rules.hold &&
        last.lock >= last.reaction + last.tap && config->hands.misdrop_percent == 0)
        gf_call_forewarn(call, "Nearly all of these games will reach `max_lines`, since the player "
                               "never errs and the lock delay leaves time for every move; try "
                               "`misdrop_percent=5`, or a shorter `lock_delay`.");
}

static bool run_bot(gf_call *call, const gf_fall_setup *setup, const gf_fall_board *board,
                    gf_error *error)
{
    gf_fall_match match;
    if (!gf_fall_match_of(setup, board, &match, error) ||
        (call->save_path && !save_first_game(call, &match, error)))
        return false;
    note_unused_timing(call, setup);
    forewarn_of_cap(call, setup);
    gf_fall_tally *tally = gf_fall_tally_new(setup);
    if (!tally)
        return gf_fail_memory(error);
    const bool ok = gf_fall_play_all(&match, &call->run, tally, add_game, call->report, error);
    if (ok)
        describe(call, setup, tally);
    gf_fall_tally_free(tally);
    return ok;
}

static bool run(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_fall_config config = game_config(call);
    gf_fall_board_text diagram;
    if (!load_board(call, &config, &diagram, error))
        return false;
    if (given->inputs && config.player.max_lines == GF_AUTO_INT64)
        config.player.max_lines = GF_FALL_MAX_LINES;
    gf_fall_setup *setup = gf_fall_setup_new(&config, call->reading, call->run.findings, error);
    if (!setup)
        return false;
    report_resolved(call, &setup->config);
    const gf_fall_board board = gf_fall_board_from_text(&diagram);
    const bool ok = check_own_kicks(call, setup, error) &&
                    (given->inputs ? run_replay : run_bot)(call, setup, &board, error);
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
    .ignores = "count_spins",
    .essentials = "rules|curve|level|reaction_time|tap_rate|auto_shift|misdrop_percent|games|max_"
                  "lines|inputs|queue",
    .other_logs = {&gf_fall_input_log_type, &gf_fall_curve_log_type},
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
