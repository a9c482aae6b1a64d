/* The tune command: the thresholds that best fit labelled logs. */
#include "logs.h"

typedef struct {
    gf_gesture_accuracy after, before, held_out;
    gf_gesture_config config;
} results;

#define TUNED(name, its_unit) \
    GF_FIELD_AS(#name, results, config.name), .unit = (its_unit), .flags = GF_QUIET

static const gf_field result_fields[] = {
    {GF_FIELD_AS("f1_before", results, before.f1), .help = "with the thresholds that were given"},
    {GF_FIELD_AS("f1", results, after.f1), .help = "with the tuned ones"},
    {GF_FIELD_AS("cross_validated_f1", results, held_out.f1),
     .help = "on touches that the tuning did not see"},
    {GF_FIELD_AS("precision", results, after.precision)},
    {GF_FIELD_AS("recall", results, after.recall)},
    {GF_FIELD_AS("label_count", results, after.labels)},
    {TUNED(tap_time, "s")},
    {TUNED(tap_slop, "dp")},
    {TUNED(long_press_time, "s")},
    {TUNED(double_tap_time, "s")},
    {TUNED(double_tap_distance, "dp")},
    {TUNED(flick_speed, "dp/s")},
    {TUNED(pinch_slop, "dp")},
    {TUNED(rotate_slop_deg, "deg")},
    {0},
};

typedef struct {
    const char *threshold, *unit;
    double before, value, low, high;
} row;

static const gf_field columns[] = {
    {GF_FIELD(row, threshold)},
    {GF_FIELD(row, unit)},
    {GF_FIELD(row, before)},
    {GF_FIELD(row, value), .help = "as tuned"},
    {GF_FIELD(row, low), .help = "the least that scores as well; null if the logs set no bound"},
    {GF_FIELD(row, high), .help = "the greatest"},
    {0},
};

static void plot_threshold(gf_report *report, const gf_gesture_tuned_threshold *tuned)
{
    if (isnan(tuned->low) && isnan(tuned->high))
        return;
    gf_panel *panel = gf_report_panel(
        report, tuned->name, gf_format_short("%s (%s)", tuned->name, tuned->unit).text, "F1");
    gf_panel_options(panel, GF_LOG_X);
    gf_panel_band(panel, GF_X_AXIS, gf_or_default(tuned->low, tuned->samples[0].value),
                  gf_or_default(tuned->high, tuned->samples[tuned->sample_count - 1].value),
                  GF_GREEN);
    gf_panel_rule(panel, GF_X_AXIS, tuned->value, GF_RED, gf_format_short("%g", tuned->value).text);
    gf_series *curve = gf_panel_series(panel, GF_LINE, GF_BLUE, NULL);
    for (int i = 0; i < tuned->sample_count; i++)
        gf_series_add(curve, tuned->samples[i].value, tuned->samples[i].f1);
}

static void give_verdict(gf_report *report, const gf_gesture_tuning *tuning)
{
    gf_buffer text = {0};
    for (const gf_gesture_tuned_threshold *tuned = tuning->thresholds;
         tuned < tuning->thresholds + tuning->threshold_count; tuned++)
        if (tuned->value != tuned->before)
            gf_buffer_printf(&text, "%s %s to %g %s", text.size ? "," : "Set", tuned->name,
                             tuned->value, tuned->unit);
    if (text.size > 0)
        gf_buffer_printf(&text, ". That takes F1 from %.3f to %.3f", tuning->before.f1,
                         tuning->after.f1);
    else
        gf_buffer_printf(&text, "The labels give no clear reason to move a threshold. F1 is %.3f",
                         tuning->after.f1);
    if (tuning->folds > 0)
        gf_buffer_printf(&text, "; on touches held out it scores %.3f", tuning->held_out.f1);
    gf_report_verdict(report, "%s.", gf_buffer_text(&text));
    gf_buffer_free(&text);
}

static void report_tuning(gf_call *call, const gf_gesture_tuning *tuning)
{
    for (int i = 0; i < tuning->threshold_count; i++) {
        const gf_gesture_tuned_threshold *tuned = &tuning->thresholds[i];
        gf_report_row(call->report, &(row){tuned->name, tuned->unit, tuned->before, tuned->value,
                                           tuned->low, tuned->high});
        plot_threshold(call->report, tuned);
    }
    gf_report_results(call->report,
                      &(results){tuning->after, tuning->before, tuning->held_out, tuning->config});
    give_verdict(call->report, tuning);
}

/* Each log under the thresholds of all. Only the whole has a cross-validated score. */
static bool report_members(gf_call *call, const gf_gesture_corpus *corpus,
                           const gf_gesture_tuning *tuning, gf_error *error)
{
    const settings *given = call->settings;
    for (size_t i = 0; i < corpus->recordings.count; i++) {
        const gf_gesture_recording *recording = &corpus->recordings.items[i];
        gf_gesture_score before = {0}, after = {0};
        const gf_gesture_judge nobody = {0};
        if (!gf_gesture_score_add(&before, recording, &given->rules, given->score.tolerance, nobody,
                                  NULL, error) ||
            !gf_gesture_score_add(&after, recording, &tuning->config, given->score.tolerance,
                                  nobody, NULL, error))
            return false;
        gf_report_member(call->report, recording->name,
                         &(results){gf_gesture_accuracy_of(&after, GF_GESTURE_ALL_KINDS),
                                    gf_gesture_accuracy_of(&before, GF_GESTURE_ALL_KINDS),
                                    tuning->held_out, tuning->config});
    }
    return true;
}

/* The config is for other logs too, so it keeps nothing about these logs' device or labels. */
static bool save(gf_call *call, const gf_gesture_config *tuned, gf_error *error)
{
    settings saved = *(const settings *)call->settings;
    const gf_gesture_log_config log = saved.log;
    gf_read_options *read = &saved.common.read;
    saved.rules = *tuned;
    saved.score.labels = saved.score.label_all = NULL;
    saved.log = gf_gesture_default_log_config();
    saved.log.y_up = log.y_up;
    saved.log.phase_map = log.phase_map;
    read->from = read->until = GF_AUTO;
    read->run = GF_AUTO_INT;
    read->group_by = NULL;
    return gf_call_save_config(call, &saved, error);
}

static bool tune(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_gesture_corpus corpus = {0};
    gf_gesture_tuning tuning;
    const bool ok =
        load_corpus(call, &corpus, error) &&
        gf_gesture_tune(corpus.recordings.items, corpus.recordings.count, &given->rules,
                        given->score.tolerance, &given->tune, &call->run, &tuning, error) &&
        report_members(call, &corpus, &tuning, error) && save(call, &tuning.config, error);
    if (ok)
        report_tuning(call, &tuning);
    gf_gesture_corpus_free(&corpus);
    return ok;
}

const gf_command tune_command = {
    .name = "tune",
    .summary = "Find the thresholds that best fit labelled logs.",
    .description = "Moves a threshold only where the labels give clear reason to, and then to the "
                   "middle of the "
                   "range that scores best. The search is then repeated with each part of the "
                   "logs held out, to show how the result will do on touches that it has not seen.",
    .example = "data/gesturereplay/examples/session.jsonl",
    .sections = GF_SECTION(SCORING) | GF_SECTION(TUNING) | RECOGNIZING | READING,
    .essentials = "labels|label_all|thresholds|folds|independent_fingers|" SCALE_ESSENTIALS,
    .files = GF_ALL_FILES,
    .file_word = "LOG",
    .log = &gf_gesture_log_type,
    .other_logs = {&gf_gesture_label_type},
    .judges_all = true,
    .results = result_fields,
    .columns = columns,
    .run = tune,
    .saves = "a config with the tuned thresholds",
    .plotted = "f1|cross_validated_f1",
    .tabulated = "f1_before|f1|cross_validated_f1|tap_time|tap_slop|long_press_time",
};
