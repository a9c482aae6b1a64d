/* play's table and plots of the games that survive. */
#include "play.h"

static const gf_field level_columns[] = {
    {GF_FIELD(gf_fall_survival, level)},
    {GF_FIELD(gf_fall_survival, rows_per_frame)},
    {GF_FIELD(gf_fall_survival, reached)},
    {GF_FIELD(gf_fall_survival, topped_out)},
    {GF_FIELD(gf_fall_survival, survival_percent), .unit = "%"},
    {0},
};

static gf_series *survival_series(gf_panel *panel)
{
    gf_panel_range(panel, GF_Y_AXIS, 0, 104);
    return gf_panel_series(panel, GF_STEPS, GF_BLUE, NULL);
}

static void plot_by_lines(gf_call *call, const gf_fall_tally *tally,
                          const gf_fall_statistics *games)
{
    enum { MOST_STEPS = 500 };
    gf_panel *panel =
        gf_report_panel(call->report, "Survival by lines", "lines", "games still going (%)");
    gf_series *series = survival_series(panel);
    const int steps = games->games_played < MOST_STEPS ? (int)games->games_played : MOST_STEPS;
    gf_series_add(series, 0, 100);
    for (int step = 1; series && step <= steps; step++) {
        const gf_vec2 corner = gf_fall_survival_by_lines(tally, step, steps);
        gf_series_add(series, corner.x, corner.y);
    }
    if (!isnan(games->median_lines))
        gf_panel_mark(panel, (gf_vec2){games->median_lines, 50}, GF_RED,
                      gf_format_short("median %.0f", games->median_lines).text);
}

static void report_by_level(gf_call *call, const gf_fall_tally *tally, int unplayable_level)
{
    static const gf_detail table = {"levels", "Levels at which games top out", level_columns};
    gf_panel *panel = gf_report_panel(call->report, "Survival by level", "level",
                                      "games that get through it (%)");
    gf_series *series = survival_series(panel);
    gf_fall_survival row = gf_fall_survival_start(tally);
    gf_series_add(series, row.level + 1, 100);
    while (gf_fall_survival_next(tally, &row)) {
        gf_series_add(series, row.level, row.survival_percent);
        if (row.topped_out > 0)
            gf_report_detail(call->report, &table, &row);
    }
    gf_series_add(series, row.level + 1, row.survival_percent);
    if (unplayable_level != GF_NULL_INT)
        gf_panel_mark(panel, (gf_vec2){unplayable_level, 50}, GF_RED,
                      gf_format_short("level %d", unplayable_level).text);
}

void report_survival(gf_call *call, const gf_fall_setup *setup, const gf_fall_tally *tally,
                     const gf_fall_statistics *games)
{
    plot_by_lines(call, tally, games);
    if (setup->config.rules.timed)
        report_by_level(call, tally, games->unplayable_level);
}
