/* corridorgen play: how long a game lasts. */
#include "corridor/game/game.h"
#include "corridor/walk/route.h"
#include "corridorgen.h"

#include <stdlib.h>

typedef struct {
    gf_corridor_outcome outcome;
    double corridor_time, mean_minutes;
    double median_minutes, p90_minutes, p99_minutes;
} results;

#define OUTCOME(name) GF_FIELD_AS(#name, results, outcome.name)
#define PERCENTILE(name, which) GF_FIELD_AS(name, results, outcome.percentiles[which])
#define CUT_OFF_BY_CAP GF_LOWER_BOUND_IF(results, outcome.capped_games), .flags = GF_SPARSE
static const gf_field result_fields[] = {
    {OUTCOME(mean_corridors), CUT_OFF_BY_CAP, .help = "in a game"},
    {OUTCOME(mean_corridors_low), CUT_OFF_BY_CAP, .help = "its 95 % confidence interval"},
    {OUTCOME(mean_corridors_high), CUT_OFF_BY_CAP},
    {OUTCOME(expected_corridors), .help = "the exact mean, where there is a closed form"},
    {OUTCOME(sd_corridors), CUT_OFF_BY_CAP},
    {PERCENTILE("median_corridors", 50), .flags = GF_QUIET},
    {PERCENTILE("p90_corridors", 90), .flags = GF_QUIET},
    {PERCENTILE("p99_corridors", 99), .flags = GF_QUIET},
    {GF_FIELD(results, corridor_time), .unit = "s", .help = "walking and searching one corridor"},
    {GF_FIELD(results, mean_minutes), CUT_OFF_BY_CAP},
    {GF_FIELD(results, median_minutes), .flags = GF_QUIET},
    {GF_FIELD(results, p90_minutes), .flags = GF_QUIET},
    {GF_FIELD(results, p99_minutes), .flags = GF_QUIET},
    {OUTCOME(mean_anomalies), CUT_OFF_BY_CAP, .help = "met in a game"},
    {OUTCOME(mean_anomalies_seen), CUT_OFF_BY_CAP, .help = "different ones among them"},
    {OUTCOME(mean_mistakes), CUT_OFF_BY_CAP, .help = "wrong answers in a game"},
    {OUTCOME(mean_caught), CUT_OFF_BY_CAP, .help = "times caught in a game"},
    {OUTCOME(games_played)},
    {OUTCOME(capped_games), .help = "stopped at max_corridors"},
    {0},
};

typedef struct {
    int percentile;
    double corridors, minutes;
} row;

static const gf_field columns[] = {
    {GF_FIELD(row, percentile), .help = "this many games in a hundred are no longer"},
    {GF_FIELD(row, corridors)},
    {GF_FIELD(row, minutes)},
    {0},
};

/* Turning back halfway takes as long as going on, so one figure serves for both. */
static bool time_corridor(gf_call *call, double *seconds, gf_error *error)
{
    const settings *given = call->settings;
    gf_corridor_layout layout;
    gf_corridor_route route = {0};
    const bool ok =
        load_layout(call, NULL, &layout, error) && gf_corridor_route_init(&route, &layout, error);
    *seconds = gf_corridor_rounded(
        (route.main_length + route.sub_length) / given->player.player_speed + given->search_time);
    gf_corridor_route_free(&route);
    return ok;
}

static double minutes(const results *out, double corridors)
{
    return corridors * out->corridor_time / 60;
}

static void draw(gf_report *report, const results *out)
{
    const gf_corridor_outcome *outcome = &out->outcome;
    gf_panel *panel =
        gf_report_panel(report, "How long a game lasts", "corridors", "games won (%)");
    gf_series *won = gf_panel_series(panel, GF_LINE, GF_BLUE, NULL);
    for (int percent = 1; percent < 100; percent++) {
        gf_series_add(won, outcome->percentiles[percent], percent - 1);
        gf_series_add(won, outcome->percentiles[percent], percent);
    }
    gf_panel_range(panel, GF_Y_AXIS, 0, 100);
    gf_panel_rule(panel, GF_X_AXIS, outcome->mean_corridors, GF_ORANGE,
                  gf_format_short("mean: %.1f minutes", out->mean_minutes).text);
    gf_panel_mark(panel, (gf_vec2){outcome->percentiles[90], 90}, GF_RED,
                  gf_format_short("90 %%: %.1f minutes", out->p90_minutes).text);
}

static void report_games(gf_report *report, results *out)
{
    static const int shown[] = {5, 10, 25, 50, 75, 90, 95, 99};
    const gf_corridor_outcome *outcome = &out->outcome;
    const double *percentiles = outcome->percentiles;
    out->mean_minutes = minutes(out, outcome->mean_corridors);
    out->median_minutes = minutes(out, percentiles[50]);
    out->p90_minutes = minutes(out, percentiles[90]);
    out->p99_minutes = minutes(out, percentiles[99]);
    gf_report_results(report, out);
    if (isnan(outcome->mean_corridors)) {
        gf_report_verdict(report, "This player never gets out.");
        return;
    }
    for (size_t i = 0; i < GF_COUNT(shown); i++)
        gf_report_row(report,
                      &(row){shown[i], percentiles[shown[i]], minutes(out, percentiles[shown[i]])});
    gf_report_verdict(report,
                      "A game takes %s%s corridors on average, about %s minutes; nine in ten end "
                      "within %s.",
                      outcome->capped_games > 0 ? "more than " : "",
                      gf_format_rounded(outcome->mean_corridors, 3).text,
                      gf_format_rounded(out->mean_minutes, 2).text,
                      isnan(percentiles[90])
                          ? "no known number"
                          : gf_format_short("%.0f corridors", percentiles[90]).text);
    draw(report, out);
}

static bool run_play(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_corridor_pool *pool;
    results out;
    const bool ok =
        load_pool(call, file_argument(call), &pool, error) &&
        time_corridor(call, &out.corridor_time, error) &&
        gf_corridor_play(&given->rules, pool, &given->trials, &call->run, &out.outcome, error);
    if (ok)
        report_games(call->report, &out);
    free(pool);
    return ok;
}

const gf_command play_command = {
    .name = "play",
    .summary = "Play many games, to see how long they last.",
    .description =
        "The player turns back on an anomaly and goes on otherwise, and is sometimes wrong. Enough "
        "right answers in a row win; a mistake or being caught resets the count. A POOL gives each "
        "anomaly its own weight and difficulty. The player is a model, not a measurement.",
    .example = "data/corridorgen/examples/anomalies.csv --final-gate",
    .sections = GF_SECTION(MESH) | GF_SECTION(RULES) | GF_SECTION(POOL) | GF_SECTION(TRIALS) |
                GF_SECTION(PACE) | GF_SECTION(LAYOUT) | GF_SECTION(PLAYER),
    .ignores = "player_radius|camera_distance|load_time|unload_time|fps|seam_tolerance",
    .essentials = "goal|anomaly_rate|miss_rate|false_alarm_rate|caught_rate|final_gate|games|"
                  "search_time|layout",
    .log = &gf_corridor_pool_log,
    .files = GF_ONE_FILE,
    .file_word = "POOL",
    .file_optional = true,
    .results = result_fields,
    .columns = columns,
    .run = run_play,
    .plotted = "mean_corridors|p90_corridors",
    .tabulated = "mean_corridors|expected_corridors|p90_corridors|mean_minutes|mean_anomalies_seen",
};
