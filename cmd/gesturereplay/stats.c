/* The stats command: how touches are distributed about the thresholds, with no labels. */
#include "gesture/run/touch_stats.h"
#include "logs.h"

#include <inttypes.h>

enum { BINS_PER_BAR = 3, BARS = GF_HISTOGRAM_BINS / BINS_PER_BAR, LONGEST_BAR = 30 };

typedef struct {
    const char *threshold, *unit;
    gf_gesture_measure measure;
    int64_t count;
    double p5, p50, p95, p99, limit, share_over, valley;
} cut_row;

static const gf_field cut_columns[] = {
    {GF_FIELD(cut_row, threshold)},
    {GF_FIELD(cut_row, limit), .help = "its present value"},
    {GF_FIELD(cut_row, unit)},
    {GF_FIELD(cut_row, share_over), .help = "the share of those touches that are over the limit"},
    {GF_FIELD(cut_row, valley),
     .help = "the emptiest place between two peaks; null if there are not two"},
    {GF_FIELD(cut_row, measure), .choices = gf_gesture_measure_names},
    {GF_FIELD(cut_row, count), .help = "touches that have that measure"},
    {GF_FIELD(cut_row, p5), .help = "percentiles of it"},
    {GF_FIELD(cut_row, p50)},
    {GF_FIELD(cut_row, p95)},
    {GF_FIELD(cut_row, p99)},
    {0},
};

typedef struct {
    int64_t touch_count, overlapping_count;
    cut_row cuts[GF_CUTS];
} results;

/* clang-format off */
#define QUIET(name, member) GF_FIELD_AS(name, results, member), .flags = GF_QUIET
#define CUT(name, index, its_unit) \
    {QUIET("over_" name, cuts[index].share_over), .help = "the share of touches"}, \
    {QUIET(name "_valley", cuts[index].valley), .unit = (its_unit)}
#define MEASURE(name, index, its_unit) \
    {QUIET(name "_p50", cuts[index].p50), .unit = (its_unit)}, \
    {QUIET(name "_p95", cuts[index].p95), .unit = (its_unit)}
/* clang-format on */

static const gf_field result_fields[] = {
    {QUIET("touch_count", touch_count), .help = "touches of one finger"},
    {QUIET("overlapping_count", overlapping_count),
     .help = "contacts left out, as another finger was down"},
    CUT("tap_time", GF_CUT_TAP_TIME, "s"),
    CUT("long_press_time", GF_CUT_LONG_PRESS_TIME, "s"),
    CUT("tap_slop", GF_CUT_TAP_SLOP, "dp"),
    CUT("double_tap_time", GF_CUT_DOUBLE_TAP_TIME, "s"),
    CUT("flick_speed", GF_CUT_FLICK_SPEED, "dp/s"),
    MEASURE("hold_time", GF_CUT_TAP_TIME, "s"),
    MEASURE("drift", GF_CUT_TAP_SLOP, "dp"),
    MEASURE("tap_gap", GF_CUT_DOUBLE_TAP_TIME, "s"),
    MEASURE("release_speed", GF_CUT_FLICK_SPEED, "dp/s"),
    {0},
};

static results results_of(const gf_gesture_stats *stats)
{
    results found = {gf_gesture_stats_count(stats, GF_DRIFT), stats->overlapping};
    for (int i = 0; i < GF_CUTS; i++) {
        const gf_gesture_cut cut = gf_gesture_cuts[i];
        const int64_t count = gf_gesture_stats_count(stats, cut.measure);
        found.cuts[i] = (cut_row){gf_gesture_thresholds[cut.threshold].name,
                                  gf_gesture_thresholds[cut.threshold].unit,
                                  cut.measure,
                                  count,
                                  gf_gesture_stats_quantile(stats, cut.measure, 0.05),
                                  gf_gesture_stats_quantile(stats, cut.measure, 0.5),
                                  gf_gesture_stats_quantile(stats, cut.measure, 0.95),
                                  gf_gesture_stats_quantile(stats, cut.measure, 0.99),
                                  stats->limits[i],
                                  count > 0 ? (double)stats->over[i] / (double)count : GF_NULL,
                                  gf_gesture_stats_valley(stats, cut)};
    }
    return found;
}

/* ---- Histograms */

typedef struct {
    gf_gesture_measure measure;
    double low, high;
    int64_t count;
} bar;

static const gf_field bar_columns[] = {
    {GF_FIELD(bar, measure), .choices = gf_gesture_measure_names},
    {GF_FIELD(bar, low), .help = "the edges of one bar of its histogram"},
    {GF_FIELD(bar, high)},
    {GF_FIELD(bar, count)},
    {0},
};

typedef struct {
    const char *title, *unit;
    bar bars[BARS];
    int first, last; /* that are not empty */
    int64_t tallest;
} histogram;

static histogram histogram_of(const gf_gesture_stats *stats, gf_gesture_measure measure)
{
    static const char *const captions[GF_MEASURES][2] = {{"Hold time of still touches", "s"},
                                                         {"Drift", "dp"},
                                                         {"Gap between taps", "s"},
                                                         {"Release speed of swipes", "dp/s"}};
    histogram made = {captions[measure][0], captions[measure][1], .first = BARS};
    for (int i = 0; i < BARS; i++) {
        bar *b = &made.bars[i];
        *b = (bar){measure, i > 0 ? b[-1].high : 0,
                   gf_round_to(gf_gesture_bin_edge(measure, (i + 1) * BINS_PER_BAR), 3)};
        for (int j = 0; j < BINS_PER_BAR; j++)
            b->count += stats->of[measure].bins[i * BINS_PER_BAR + j];
        if (b->count == 0)
            continue;
        made.first = made.first < i ? made.first : i;
        made.last = i;
        made.tallest = b->count > made.tallest ? b->count : made.tallest;
    }
    made.bars[BARS - 1].high = GF_NONE;
    return made;
}

static void print_bar(gf_buffer *text, const bar *b, int64_t tallest, const results *found)
{
    const int length = (int)ceil(LONGEST_BAR * (double)b->count / (double)tallest);
    gf_buffer_printf(text, "%6g %-9s %6" PRId64 "%s%.*s", b->low,
                     isinf(b->high) ? "or more" : gf_format_short("to %g", b->high).text, b->count,
                     length ? " " : "", length, "##############################");
    for (const cut_row *cut = found->cuts; cut < found->cuts + GF_CUTS; cut++)
        if (cut->measure == b->measure && cut->limit >= b->low && cut->limit < b->high)
            gf_buffer_printf(text, "  <- %s", cut->threshold);
    gf_buffer_add(text, "\n");
}

static void plot_histogram(gf_report *report, const histogram *shown, const results *found)
{
    const gf_gesture_measure measure = shown->bars[0].measure;
    gf_panel *panel = gf_report_panel(
        report, shown->title,
        gf_format_short("%s (%s)", gf_gesture_measure_names[measure], shown->unit).text, "touches");
    gf_panel_options(panel, GF_LOG_X);
    gf_panel_range(panel, GF_Y_AXIS, 0, GF_AUTO);
    gf_series *series = gf_panel_series(panel, GF_AREA, GF_SKY, NULL);
    for (int i = shown->first; i <= shown->last; i++) {
        const double low = gf_gesture_bin_edge(measure, i * BINS_PER_BAR),
                     high = gf_gesture_bin_edge(measure, (i + 1) * BINS_PER_BAR);
        const double count = (double)shown->bars[i].count;
        gf_series_add_polygon(series, (gf_vec2[]){{low, 0}, {high, 0}, {high, count}, {low, count}},
                              4);
    }
    for (const cut_row *cut = found->cuts; cut < found->cuts + GF_CUTS; cut++)
        if (cut->measure == measure && cut->limit > 0 && isfinite(cut->limit))
            gf_panel_rule(panel, GF_X_AXIS, cut->limit, GF_RED, cut->threshold);
    for (const cut_row *cut = found->cuts; cut < found->cuts + GF_CUTS; cut++)
        if (cut->measure == measure && !isnan(cut->valley) &&
            (cut == found->cuts || cut->valley != cut[-1].valley))
            gf_panel_rule(panel, GF_X_AXIS, cut->valley, GF_GREEN, "valley");
}

static void report_histogram(gf_report *report, const histogram *shown, const results *found)
{
    gf_buffer text = {0};
    for (int i = shown->first; i <= shown->last; i++) {
        gf_report_row(report, &shown->bars[i]);
        print_bar(&text, &shown->bars[i], shown->tallest, found);
    }
    gf_report_block(
        report,
        gf_format_short("%s_histogram", gf_gesture_measure_names[shown->bars[0].measure]).text,
        gf_format_short("%s (%s)", shown->title, shown->unit).text, gf_buffer_text(&text));
    gf_buffer_free(&text);
    plot_histogram(report, shown, found);
}

/* ---- The command */

static void give_verdict(gf_report *report, const results *found)
{
    gf_buffer text = {0};
    gf_buffer_printf(&text, "Measured %" PRId64 " touch%s.", found->touch_count,
                     found->touch_count == 1 ? "" : "es");
    const double lost =
        found->cuts[GF_CUT_TAP_TIME].share_over - found->cuts[GF_CUT_LONG_PRESS_TIME].share_over;
    if (found->touch_count > 0)
        gf_buffer_printf(&text, " %.3g %% go beyond tap_slop.",
                         100 * found->cuts[GF_CUT_TAP_SLOP].share_over);
    if (lost > 0)
        gf_buffer_printf(
            &text, " Of the others, %.3g %% are too long for a tap and too short for a long press.",
            100 * lost);
    if (found->overlapping_count > 0)
        gf_buffer_printf(
            &text, " Left out %" PRId64 " that overlapped; --independent-fingers counts them.",
            found->overlapping_count);
    gf_report_verdict(report, "%s", gf_buffer_text(&text));
    gf_buffer_free(&text);
}

static void report_stats(gf_report *report, const gf_gesture_stats *stats)
{
    static const gf_detail thresholds = {"thresholds", "Thresholds", cut_columns};
    const results found = results_of(stats);
    for (int i = 0; i < GF_CUTS; i++)
        if (found.cuts[i].count > 0)
            gf_report_detail(report, &thresholds, &found.cuts[i]);
    for (gf_gesture_measure measure = 0; measure < GF_MEASURES; measure++) {
        const histogram shown = histogram_of(stats, measure);
        if (shown.tallest > 0)
            report_histogram(report, &shown, &found);
    }
    gf_report_table_shown(report);
    gf_report_results(report, &found);
    give_verdict(report, &found);
}

typedef struct {
    gf_gesture_stats all, one_log;
} tally;

static void take_touch(void *context, const gf_gesture_measures *touch)
{
    tally *counts = context;
    gf_gesture_stats_add(&counts->all, touch);
    gf_gesture_stats_add(&counts->one_log, touch);
}

static bool add_log(gf_call *call, const gf_source *file, tally *counts, gf_error *error)
{
    const gf_gesture_config *rules = &((const settings *)call->settings)->rules;
    const gf_gesture_replay_plan plan = {
        rules, {.context = counts}, .faults_only = true, .gauge = take_touch};
    const gf_gesture_log_config config = log_config_of(call);
    gf_findings *findings = gf_findings_new();
    gf_gesture_log *log = NULL;
    gf_gesture_log_facts facts;
    const bool ok = gf_gesture_stats_init(&counts->one_log, rules, error) &&
                    (findings || gf_fail_memory(error)) &&
                    (log = gf_gesture_log_open(file, &config, findings, error)) &&
                    gf_gesture_replay(log, &plan, &facts, error);
    gf_gesture_log_close(log);
    if (ok) {
        const results found = results_of(&counts->one_log);
        gf_report_member(call->report, gf_source_label(file), &found);
        gf_findings_merge(call->run.findings, findings,
                          call->file_count > 1 ? gf_source_label(file) : NULL);
    }
    gf_findings_free(findings);
    gf_gesture_stats_free(&counts->one_log);
    return ok;
}

static bool measure_logs(gf_call *call, gf_error *error)
{
    tally counts;
    bool ok = gf_gesture_stats_init(&counts.all, &((const settings *)call->settings)->rules, error);
    for (size_t i = 0; ok && i < call->file_count; i++)
        ok = add_log(call, &call->files[i], &counts, error);
    if (ok)
        report_stats(call->report, &counts.all);
    gf_gesture_stats_free(&counts.all);
    return ok;
}

const gf_command stats_command = {
    .name = "stats",
    .summary = "Show where the thresholds fall among real touches, without labels.",
    .description = "Gives percentiles and histograms of hold time, drift, the gap between taps and "
                   "release speed, over all the logs. "
                   "For each threshold it gives the share of touches that are over it, and the "
                   "valley between two kinds of "
                   "touch where it would be safest.",
    .example = "data/gesturereplay/examples/session.jsonl",
    .sections = RECOGNIZING | READING,
    .essentials = "tap_time|tap_slop|long_press_time|double_tap_time|flick_speed|"
                  "independent_fingers|group_by|" SCALE_ESSENTIALS,
    .files = GF_ALL_FILES,
    .file_word = "LOG",
    .log = &gf_gesture_log_type,
    .results = result_fields,
    .columns = bar_columns,
    .run = measure_logs,
    .plotted = "over_tap_time|over_tap_slop",
    .tabulated = "touch_count|over_tap_time|over_tap_slop|over_double_tap_time|over_flick_speed",
};
