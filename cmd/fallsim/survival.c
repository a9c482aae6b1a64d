#include "play.h"

typedef struct {
    int level;
    double rows_per_frame;
    int64_t reached, topped_out;
    double survival_percent;
} level_row;

static const gf_field level_columns[] = {
    {GF_FIELD(level_row, level)},
    {GF_FIELD(level_row, rows_per_frame)},
    {GF_FIELD(level_row, reached)},
    {GF_FIELD(level_row, topped_out)},
    {GF_FIELD(level_row, survival_percent), .unit = "%"},
    {0},
};

static gf_series *survival_series(gf_panel *panel)
{
    gf_panel_range(panel, GF_Y_AXIS, 0, 104);
    return gf_panel_series(panel, GF_STEPS, GF_BLUE, NULL);
}

static void plot_by_lines(gf_call *call, const endings *games)
{
    enum { MOST_STEPS = 500 };
    gf_panel *panel =
        gf_report_panel(call->report, "Survival by lines", "lines", "games still going (%)");
    gf_series *series = survival_series(panel);
    const double count = (double)gf_sample_moments(games->lines)->count;
    const double steps = fmin(count, MOST_STEPS), ended = 1 - (double)games->capped / count;
    gf_series_add(series, 0, 100);
    for (int step = 1; series && step <= steps; step++)
        gf_series_add(series, gf_sample_quantile(games->lines, (step - 0.5) / steps),
                      100 * (1 - fmin(step / steps, ended)));
    const double median = gf_sample_quantile(games->lines, 0.5);
    if (ended >= 0.5)
        gf_panel_mark(panel, (gf_vec2){median, 50}, GF_RED,
                      gf_format_short("median %.0f", median).text);
}

/* By Kaplan and Meier's estimate, in which a capped game counts for as long as it was played. */
int report_survival(gf_call *call, const gf_fall_setup *setup, const endings *games)
{
    static const gf_detail table = {"levels", "Levels at which games top out", level_columns};
    plot_by_lines(call, games);
    if (!setup->config.rules.timed)
        return GF_NULL_INT;

    gf_panel *panel = gf_report_panel(call->report, "Survival by level", "level",
                                      "games that get through it (%)");
    gf_series *series = survival_series(panel);
    level_row row = {setup->config.rules.level, .reached = gf_sample_moments(games->lines)->count,
                     .survival_percent = 100};
    int unplayable = GF_NULL_INT;
    gf_series_add(series, row.level, 100);
    for (; row.reached > 0; row.reached -= games->stopped_at[row.level++]) {
        row.topped_out = games->topped_out_at[row.level];
        row.survival_percent *= 1 - (double)row.topped_out / (double)row.reached;
        row.rows_per_frame =
            setup->config.clock.dt / gf_fall_curve_interval(&setup->curve, row.level);
        gf_series_add(series, row.level, row.survival_percent);
        if (row.topped_out > 0)
            gf_report_detail(call->report, &table, &row);
        if (row.survival_percent <= 50 + 1e-9 && unplayable == GF_NULL_INT)
            unplayable = row.level;
    }
    gf_series_add(series, row.level, row.survival_percent);
    if (unplayable != GF_NULL_INT)
        gf_panel_mark(panel, (gf_vec2){unplayable, 50}, GF_RED,
                      gf_format_short("level %d", unplayable).text);
    return unplayable;
}
