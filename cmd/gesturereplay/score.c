/* The score command: precision, recall and the confusion matrix against labels. */
#include "gesture/tune/score.h"
#include "gesture/recognize/explain.h"
#include "logs.h"

#include <inttypes.h>

typedef struct {
    gf_gesture_accuracy accuracy;
    int64_t mistake_count;
    double max_latency;
    gf_gesture_kind kind;
} results;

#define ACCURACY(name, member) GF_FIELD_AS(name, results, accuracy.member)

static const gf_field result_fields[] = {
    {ACCURACY("precision", precision), .help = "the share of gestures that were meant"},
    {ACCURACY("recall", recall), .help = "the share of labels that were recognised"},
    {ACCURACY("f1", f1), .help = "their harmonic mean"},
    {ACCURACY("label_count", labels)},
    {ACCURACY("gesture_count", gestures)},
    {ACCURACY("matched_count", matched)},
    {GF_FIELD(results, mistake_count), .flags = GF_HIDE_ZERO, .help = "missed, extra or confused"},
    {ACCURACY("latency", latency), .unit = "s", .help = "mean time from a label to its decision"},
    {GF_FIELD(results, max_latency), .unit = "s"},
    {0},
};

static const gf_field kind_columns[] = {
    {GF_FIELD_AS("gesture", results, kind), .choices = gf_gesture_kind_names},
    {ACCURACY("labels", labels)},
    {ACCURACY("recognized", gestures)},
    {ACCURACY("precision", precision)},
    {ACCURACY("recall", recall)},
    {ACCURACY("latency", latency), .unit = "s"},
    {0},
};

typedef struct {
    const char *expected, *got;
    int64_t count;
} cell;

static const gf_field cell_columns[] = {
    {GF_FIELD(cell, expected)}, {GF_FIELD(cell, got)}, {GF_FIELD(cell, count)}, {0}};

typedef struct {
    const char *file;
    double t;
    const char *expected, *got, *explanation;
} mistake;

static const gf_field mistake_columns[] = {
    {GF_FIELD(mistake, file)},
    {GF_FIELD(mistake, t), .unit = "s"},
    {GF_FIELD(mistake, expected), .help = "the label, or none"},
    {GF_FIELD(mistake, got), .help = "the gesture, or none"},
    {GF_FIELD(mistake, explanation), .flags = GF_SPARSE, .help = "the threshold that decided"},
    {0},
};

typedef struct {
    gf_report *report;
    const char *file;
    int64_t mistakes;
} scoring;

static const char *name_of(int kind)
{
    return kind == GF_GESTURE_UNRECOGNIZED ? "none" : gf_gesture_kind_names[kind];
}

static void list_mistake(void *context, const gf_gesture_label *label, const gf_gesture *gesture)
{
    scoring *work = context;
    const gf_gesture_kind expected = label ? label->kind : GF_GESTURE_UNRECOGNIZED;
    const gf_gesture_kind got = gesture ? gesture->kind : GF_GESTURE_UNRECOGNIZED;
    if (label ? gf_gesture_meets(gesture, label) : got == expected)
        return;
    work->mistakes++;
    const gf_short_text why =
        !gesture          ? (gf_short_text){0}
        : got == expected ? gf_format_short("it went %s, which is not the label's direction",
                                            gf_gesture_direction_names[gesture->direction])
                          : gf_gesture_explain(gesture);
    gf_report_row(work->report,
                  &(mistake){work->file, label ? label->t : gesture->t, name_of((int)expected),
                             name_of((int)got), gesture ? why.text : NULL});
}

static void report_tables(gf_report *report, const gf_gesture_score *score)
{
    static const gf_detail by_kind = {"per_gesture", "By gesture", kind_columns};
    static const gf_detail confusion = {"confusion", "Confusion matrix", cell_columns};
    for (gf_gesture_kind kind = 0; kind < GF_GESTURE_UNRECOGNIZED; kind++) {
        const results row = {gf_gesture_accuracy_of(score, UINT32_C(1) << kind), .kind = kind};
        if (row.accuracy.labels + row.accuracy.gestures > 0)
            gf_report_detail(report, &by_kind, &row);
    }
    for (int i = 0; i < GF_GESTURE_KINDS; i++)
        for (int j = 0; j < GF_GESTURE_KINDS; j++)
            if (score->confusion[i][j] > 0)
                gf_report_detail(report, &confusion,
                                 &(cell){name_of(i), name_of(j), score->confusion[i][j]});
}

static void plot_confusion(gf_report *report, const gf_gesture_score *score)
{
    static const char *const brief[GF_GESTURE_KINDS] = {"tap",    "double", "long",    "swipe",
                                                        "flick",  "2 tap",  "2 swipe", "pinch",
                                                        "rotate", "multi",  "none"};
    gf_panel *panel = gf_report_panel(report, "Confusion matrix", "recognised", "meant");
    gf_panel_options(panel, GF_Y_DOWN);
    int kinds[GF_GESTURE_KINDS], count = 0;
    for (int kind = 0; kind < GF_GESTURE_KINDS; kind++) {
        const gf_gesture_accuracy own = gf_gesture_accuracy_of(score, UINT32_C(1) << kind);
        if (own.labels + own.gestures > 0 || kind == GF_GESTURE_UNRECOGNIZED)
            kinds[count++] = kind;
    }
    gf_panel_range(panel, GF_X_AXIS, -0.5, count - 0.5);
    gf_panel_range(panel, GF_Y_AXIS, -0.5, count - 0.5);
    gf_series *right = gf_panel_series(panel, GF_AREA, GF_SKY, "right");
    gf_series *wrong = gf_panel_series(panel, GF_AREA, GF_ORANGE, "wrong");
    for (int i = 0; panel && i < count; i++) {
        gf_panel_tick(panel, GF_X_AXIS, i, brief[kinds[i]]);
        gf_panel_tick(panel, GF_Y_AXIS, i, name_of(kinds[i]));
        for (int j = 0; j < count; j++) {
            const int64_t pairs = score->confusion[kinds[i]][kinds[j]];
            if (pairs == 0)
                continue;
            const gf_vec2 corners[] = {
                {j - 0.5, i - 0.5}, {j + 0.5, i - 0.5}, {j + 0.5, i + 0.5}, {j - 0.5, i + 0.5}};
            gf_series_add_polygon(i == j ? right : wrong, corners, GF_COUNT(corners));
            gf_panel_text(panel, (gf_vec2){j, i}, GF_BLACK,
                          gf_format_short("%" PRId64, pairs).text);
        }
    }
}

static results results_of(const gf_gesture_score *score, int64_t mistakes)
{
    return (results){gf_gesture_accuracy_of(score, GF_GESTURE_ALL_KINDS), mistakes,
                     score->matched > 0 ? score->max_latency : GF_NULL};
}

static void report_score(gf_call *call, const gf_gesture_score *score, int64_t mistakes)
{
    const results found = results_of(score, mistakes);
    const gf_gesture_accuracy *accuracy = &found.accuracy;
    gf_gesture_accuracy_findings(accuracy, call->run.findings);
    report_tables(call->report, score);
    plot_confusion(call->report, score);
    gf_report_results(call->report, &found);
    gf_report_verdict(call->report,
                      "Recognised %" PRId64 " of %" PRId64 " labelled gesture%s, and %" PRId64
                      " that %s not meant.",
                      accuracy->matched, accuracy->labels, gf_plural(accuracy->labels),
                      accuracy->gestures - accuracy->matched,
                      accuracy->gestures - accuracy->matched == 1 ? "was" : "were");
}

static bool score_log(gf_call *call, const gf_gesture_recording *recording, bool one_of_several,
                      gf_gesture_score *total, int64_t *mistakes, gf_error *error)
{
    const settings *given = call->settings;
    scoring work = {call->report, recording->name};
    gf_gesture_score score = {0};
    gf_findings *findings = gf_findings_new();
    const bool ok = (findings || gf_fail_memory(error)) &&
                    gf_gesture_score_add(&score, recording, &given->rules, given->score.tolerance,
                                         (gf_gesture_judge){list_mistake, &work}, findings, error);
    if (ok) {
        const results found = results_of(&score, work.mistakes);
        gf_report_member(call->report, recording->name, &found);
        gf_findings_merge(call->run.findings, findings, one_of_several ? recording->name : NULL);
        gf_gesture_score_merge(total, &score);
        *mistakes += work.mistakes;
    }
    gf_findings_free(findings);
    return ok;
}

static bool score_logs(gf_call *call, gf_error *error)
{
    gf_gesture_corpus corpus = {0};
    gf_gesture_score score = {0};
    int64_t mistakes = 0;
    bool ok = load_corpus(call, &corpus, error);
    for (size_t i = 0; ok && i < corpus.recordings.count; i++)
        ok = score_log(call, &corpus.recordings.items[i], corpus.recordings.count > 1, &score,
                       &mistakes, error);
    if (ok)
        report_score(call, &score, mistakes);
    gf_gesture_corpus_free(&corpus);
    return ok;
}

const gf_command score_command = {
    .name = "score",
    .summary = "Compare the gestures with labels of what was meant.",
    .description =
        "Gives precision, recall, latency and the confusion matrix over all the logs, and a row "
        "for each mistake. A label matches a gesture of its kind, and its direction if it has one, "
        "that was under way at its time. "
        "Files of labels may stand among the logs.",
    .example = "data/gesturereplay/examples/session.jsonl",
    .sections = GF_SECTION(SCORING) | RECOGNIZING | READING,
    .essentials = "labels|label_all|tolerance|tap_time|tap_slop|long_press_time|independent_"
                  "fingers|" SCALE_ESSENTIALS,
    .files = GF_ALL_FILES,
    .file_word = "LOG",
    .log = &gf_gesture_log_type,
    .other_logs = {&gf_gesture_label_type},
    .results = result_fields,
    .columns = mistake_columns,
    .run = score_logs,
    .plotted = "precision|recall",
    .tabulated = "precision|recall|f1|mistake_count|latency",
};
