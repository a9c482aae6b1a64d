/* bouncecalc play: how hard and how long whole games are. */
#include "bounce/findings.h"
#include "bouncecalc.h"
#include "core/math/vector.h"

#include <inttypes.h>
#include <stdlib.h>

/* A row; the results are the same, less the first two. */
typedef struct {
    size_t level;
    const char *name;
    gf_bounce_summary summary;
} record;

/* clang-format off */
#define FIGURE(member, unit_name, field_flags, help_text, bound) \
    {GF_FIELD_AS(#member, record, summary.member), .unit = (unit_name), .flags = (field_flags), .help = (help_text), bound}
#define COUNT(member, field_flags, help_text) \
    {GF_FIELD_AS(#member, record, summary.census.member), .flags = (field_flags), .help = (help_text)}
#define ESTIMATE(member, unit_name, field_flags, help_text, bound) \
    {GF_FIELD_AS(#member, record, summary.member.value), .unit = (unit_name), .flags = (field_flags), .help = (help_text), bound}, \
    {GF_FIELD_AS(#member "_low", record, summary.member.low), .unit = (unit_name), .flags = GF_QUIET, \
     .help = "its 95 % confidence interval"}, \
    {GF_FIELD_AS(#member "_high", record, summary.member.high), .unit = (unit_name), .flags = GF_QUIET, bound}
#define WHOLE .may_be_bound = false
#define CAPPED GF_LOWER_BOUND_IF(record, summary.capped_games)

/* `minor` is the flags of those that a table for a person has no room for. */
#define SUMMARY_FIELDS(minor) \
    ESTIMATE(clear_percent, "%", 0, "games in which every brick was broken", WHOLE), \
    ESTIMATE(mean_time, "s", 0, "to clear a level, over the games that did", CAPPED), \
    ESTIMATE(p10_time, "s", minor, "a tenth of them were quicker", WHOLE), \
    ESTIMATE(median_time, "s", minor, NULL, WHOLE), \
    ESTIMATE(p90_time, "s", minor, "a tenth of them were slower", WHOLE), \
    FIGURE(last_three_time, "s", 0, "of mean_time, spent on the last three bricks", CAPPED), \
    FIGURE(last_three_percent, "%", minor, NULL, WHOLE), \
    FIGURE(longest_wait, "s", minor, "between two paddle hits, in any game", WHOLE), \
    FIGURE(mean_longest_wait, "s", minor, "the same, in an average game", WHOLE), \
    FIGURE(mean_contacts, NULL, minor, "with walls, bricks and the paddle, in a game", CAPPED), \
    FIGURE(mean_paddle_hits, NULL, minor, NULL, CAPPED), \
    FIGURE(mean_lives_lost, NULL, minor, NULL, WHOLE), \
    FIGURE(top_speed, "units/s", minor, "of the ball, in any game", WHOLE), \
    FIGURE(games_played, NULL, GF_QUIET, "on all the levels", WHOLE), \
    FIGURE(cleared_games, NULL, GF_QUIET, NULL, WHOLE), \
    FIGURE(lost_games, NULL, minor, "out of lives", WHOLE), \
    FIGURE(stuck_games, NULL, 0, "in a loop, out of the field, or left with bricks that cannot be reached", WHOLE), \
    FIGURE(capped_games, NULL, minor, "stopped at max_time", WHOLE), \
    COUNT(destructible, 0, "bricks that break"), \
    COUNT(solid, minor, "bricks that do not"), \
    COUNT(hits, minor, "hits that it takes to break them all"), \
    ESTIMATE(mean_lives_needed, NULL, 0, "to clear a level, if there were no limit", \
             GF_LOWER_BOUND_IF(record, summary.unfinished_games)), \
    FIGURE(unfinished_games, NULL, GF_QUIET, "stuck or capped, even with no limit on lives", WHOLE)
/* clang-format on */

static const gf_field result_fields[] = {SUMMARY_FIELDS(0), {0}};

static const gf_field columns[] = {
    {GF_FIELD(record, level), .help = "its number"},
    {GF_FIELD(record, name)},
    SUMMARY_FIELDS(GF_QUIET),
    {0},
};

typedef struct {
    const char *figure;
    gf_estimate time;
} time_row;

static const gf_field time_columns[] = {
    {GF_FIELD(time_row, figure)},
    {GF_FIELD_AS("value", time_row, time.value), .unit = "s"},
    {GF_FIELD_AS("low", time_row, time.low), .unit = "s"},
    {GF_FIELD_AS("high", time_row, time.high), .unit = "s"},
    {0},
};

static const gf_detail times_detail = {"times", "Time to clear, with 95 % confidence intervals",
                                       time_columns};

static void plot_falls(gf_panel *panel, const gf_bounce_level *level, const double *fall_times)
{
    gf_series *standing = NULL;
    double lowest = level->field.y / 2, latest = 0;
    gf_vec2 latest_at = {GF_NULL, GF_NULL};
    for (size_t i = 0; i < level->brick_count; i++) {
        const gf_bounce_brick *brick = &level->bricks[i];
        lowest = fmin(lowest, brick->low.y);
        if (fall_times[i] > latest) {
            latest = fall_times[i];
            latest_at = gf_vec2_lerp(brick->low, brick->high, 0.5);
        }
        if (!isnan(fall_times[i])) {
            gf_panel_cell(panel, brick->low, brick->high, fall_times[i],
                          "mean time of its fall (s)");
        } else if (brick->hits > 0) {
            standing = standing ? standing : gf_panel_series(panel, GF_AREA, GF_RED, "never fell");
            draw_box(standing, brick->low, brick->high);
        }
    }
    gf_panel_text(panel, latest_at, GF_BLACK,
                  gf_format_short("%s s", gf_format_rounded(latest, 3).text).text);
    gf_panel_range(panel, GF_Y_AXIS, fmax(lowest, 0), level->field.y);
}

static void add_estimate(gf_series *line, gf_series *bars, double x, gf_estimate estimate)
{
    gf_series_add(line, x, estimate.value);
    gf_series_add(bars, x, estimate.low);
    gf_series_add(bars, x, estimate.high);
    gf_series_end_stroke(bars);
}

static void plot_curve(gf_call *call, selection chosen, const gf_bounce_summary *each)
{
    gf_panel *cleared = gf_report_panel(call->report, "Games cleared", "level", "cleared (%)");
    gf_panel *time = gf_report_panel(call->report, "Time to clear", "level", "mean time (s)");
    gf_series *percent_bars = gf_panel_series(cleared, GF_LINE, GF_GREY, "95 % interval");
    gf_series *percents = gf_panel_series(cleared, GF_LINE_AND_POINTS, GF_BLUE, NULL);
    gf_series *time_bars = gf_panel_series(time, GF_LINE, GF_GREY, NULL);
    gf_series *times = gf_panel_series(time, GF_LINE_AND_POINTS, GF_ORANGE, NULL);
    for (size_t i = 0; i < chosen.count; i++) {
        const double number = (double)chosen.levels[i].number;
        add_estimate(percents, percent_bars, number, each[i].clear_percent);
        add_estimate(times, time_bars, number, each[i].mean_time);
        if (i % (1 + chosen.count / 26) == 0) { /* whole numbers only */
            gf_panel_tick(cleared, GF_X_AXIS, number, gf_format_short("%.0f", number).text);
            gf_panel_tick(time, GF_X_AXIS, number, gf_format_short("%.0f", number).text);
        }
    }
}

static void report_verdict(gf_call *call, const gf_bounce_config *game,
                           const gf_bounce_summary *total)
{
    const gf_short_text who = game->floor == GF_BOUNCE_WALL_FLOOR
                                  ? gf_format_short("With no paddle, the ball")
                                  : gf_format_short("The %s player (a model, not a measurement)",
                                                    gf_bounce_player_names[game->player]);
    const gf_short_text time =
        gf_format_short(", in %s%s s on average", total->capped_games > 0 ? "at least " : "",
                        gf_format_rounded(total->mean_time.value, 4).text);
    gf_report_verdict(call->report,
                      "%s clears %.1f %% of %" PRId64 " game%s (95 %% interval: %.1f to %.1f)%s.",
                      who.text, total->clear_percent.value, total->games_played,
                      gf_plural(total->games_played), total->clear_percent.low,
                      total->clear_percent.high, total->cleared_games > 0 ? time.text : "");
}

static void report_times(gf_call *call, const gf_bounce_summary *total)
{
    const time_row rows[] = {{"mean_time", total->mean_time},
                             {"p10_time", total->p10_time},
                             {"median_time", total->median_time},
                             {"p90_time", total->p90_time}};
    for (size_t i = 0; total->cleared_games > 0 && i < GF_COUNT(rows); i++)
        gf_report_detail(call->report, &times_detail, &rows[i]);
}

static void report(gf_call *call, const gf_bounce_config *game, selection chosen,
                   const record *total, const gf_bounce_summary *each)
{
    report_verdict(call, game, &total->summary);
    report_times(call, &total->summary);
    gf_report_results(call->report, total);
    for (size_t i = 0; i < chosen.count; i++) {
        const record level = {chosen.levels[i].number, chosen.levels[i].name, each[i]};
        gf_report_row(call->report, &level);
        if (chosen.count > 1)
            gf_report_member(call->report, name_of_level(&chosen.levels[i]).text, &level);
    }
    if (gf_call_varies(call, "speed") && !game->corrections && game->aim_error > 0)
        gf_findings_add(
            call->run.findings, GF_BOUNCE_FINDING(SPEED_WITHOUT_CORRECTIONS), NULL,
            "This player aims no better at a slow ball than at a fast one, so the speed "
            "matters only once the paddle cannot keep up.\nSet `corrections`.");
    if (chosen.count > 1)
        plot_curve(call, chosen, each);
}

static bool play(gf_call *call, selection chosen, gf_error *error)
{
    gf_bounce_config game = ((const settings *)call->settings)->game;
    if (game.player == GF_BOUNCE_USUAL_PLAYER)
        game.player = GF_BOUNCE_AVERAGE;
    forewarn_if_futile(call, &game, chosen);
    gf_panel *map =
        chosen.count == 1 ? draw_field(call, "When each brick falls", chosen.levels) : NULL;
    double *fall_times = map ? calloc(chosen.levels->brick_count + 1, sizeof *fall_times) : NULL;
    gf_bounce_summary *each = calloc(chosen.count, sizeof *each);
    record total = {0};
    const bool ok = ((each && (fall_times || !map)) || gf_fail_memory(error)) &&
                    gf_bounce_play(&game, chosen.levels, chosen.count, &call->run, &total.summary,
                                   each, fall_times, error) &&
                    report_resolved(call, &game, chosen.levels, error);
    if (ok)
        report(call, &game, chosen, &total, each);
    if (ok && map)
        plot_falls(map, chosen.levels, fall_times);
    free(each);
    free(fall_times);
    return ok;
}

static bool run(gf_call *call, gf_error *error)
{
    return with_levels(call, play, error);
}

const gf_command play_command = {
    .name = "play",
    .summary = "Play whole games, and measure how hard and how long they are.",
    .description = "A model of a player (not a measurement of people) plays each level, or a wall "
                   "of 10 x 6 bricks. A set, or several files, gives a row for each level. Use "
                   "--vary and --where to tune the paddle's width, the speed and the law.",
    .example = "--player novice --games 2000",
    .sections = GAME_SECTIONS | GF_SECTION(GAMES),
    .essentials =
        "player|corrections|games|lives|speed|paddle_width|radius|law|collision|legend|level",
    .files = GF_ALL_FILES,
    .file_word = "LEVEL",
    .file_optional = true,
    .takes_share = true,
    .results = result_fields,
    .columns = columns,
    .run = run,
    .plotted = "clear_percent|mean_time",
    .tabulated = "clear_percent|mean_time|p90_time|last_three_time|mean_longest_wait|stuck_games",
};
