/* What a score or a tuning leaves in doubt. */
#include "gesture/findings.h"
#include "gesture/tune/thresholds.h"
#include "gesture/tune/tune.h"

#include <inttypes.h>

#define OVERFIT_GAP 0.05 /* of F1, between the logs tuned on and those held out */

static void tell_of_loose(const gf_gesture_tuning *tuning, gf_findings *findings)
{
    gf_buffer loose = {0};
    for (int i = 0; i < tuning->threshold_count; i++)
        if (isnan(tuning->thresholds[i].low) && isnan(tuning->thresholds[i].high))
            gf_buffer_printf(&loose, "%s%s", loose.size ? ", " : "", tuning->thresholds[i].name);
    if (loose.size > 0)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(UNCONSTRAINED),
            GF_EVIDENCE(GF_WORD("thresholds", gf_buffer_text(&loose))),
            "The labels say nothing about these, so they were left alone: %s.\nAdd logs of the "
            "gestures that they decide.",
            gf_buffer_text(&loose));
    gf_buffer_free(&loose);
}

static void tell_of_unlabelled(const gf_gesture_score *score, gf_findings *findings)
{
    gf_buffer kinds = {0};
    for (int kind = 0; kind < GF_GESTURE_UNRECOGNIZED; kind++) {
        const gf_gesture_accuracy own = gf_gesture_accuracy_of(score, UINT32_C(1) << kind);
        if (own.labels == 0 && own.gestures > 0)
            gf_buffer_printf(&kinds, "%s%" PRId64 " %s", kinds.size ? ", " : "", own.gestures,
                             gf_gesture_kind_names[kind]);
    }
    if (kinds.size > 0)
        gf_findings_add(findings, GF_GESTURE_FINDING(UNLABELLED_KIND), NULL,
                        "Some gestures are of a kind that no label names: %s. They lower F1, but "
                        "no threshold was moved to be rid "
                        "of them.\nLabel some; or if the game has no use for one, turn it off, as "
                        "with `flick_speed=none`, "
                        "`long_press_time=none` or `double_tap=off`.",
                        gf_buffer_text(&kinds));
    gf_buffer_free(&kinds);
}

static void tell_of_value(const gf_gesture_tuned_threshold *tuned, gf_findings *findings)
{
    const gf_gesture_threshold *threshold = gf_gesture_thresholds;
    while (threshold->name != tuned->name)
        threshold++;
    if (!isnan(tuned->passed_over))
        gf_findings_add(
            findings, GF_GESTURE_FINDING(WEAK_EVIDENCE),
            GF_EVIDENCE(GF_WORD("threshold", tuned->name), GF_FIGURE("value", tuned->passed_over)),
            "%s scores a little better at %.3g %s, but for too few touches to move it that far.\n"
            "If they are no slips, label more like them; score lists them.",
            tuned->name, tuned->passed_over, tuned->unit);
    if (tuned->value != tuned->before &&
        (tuned->value < threshold->usual_low || tuned->value > threshold->usual_high))
        gf_findings_add(
            findings, GF_GESTURE_FINDING(UNUSUAL_THRESHOLD),
            GF_EVIDENCE(GF_WORD("threshold", tuned->name), GF_FIGURE("value", tuned->value)),
            "%s came to %g %s, where platforms use about %g to %g.\nCheck the labels and the log's "
            "scale, or leave "
            "it out of `thresholds`.",
            tuned->name, tuned->value, tuned->unit, threshold->usual_low, threshold->usual_high);
}

void gf_gesture_tuning_findings(const gf_gesture_tuning *tuning,
                                const gf_gesture_tune_config *config, const gf_gesture_score *score,
                                gf_findings *findings)
{
    tell_of_loose(tuning, findings);
    tell_of_unlabelled(score, findings);
    for (int i = 0; i < tuning->threshold_count; i++)
        tell_of_value(&tuning->thresholds[i], findings);
    if (tuning->after.f1 - tuning->held_out.f1 > OVERFIT_GAP)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(OVERFIT),
            GF_EVIDENCE(GF_FIGURE("f1", tuning->after.f1),
                        GF_FIGURE("cross_validated_f1", tuning->held_out.f1)),
            "The thresholds score %.3f on the touches that they were tuned on, but %.3f on "
            "others.\nLabel more logs, or tune fewer with `thresholds`.",
            tuning->after.f1, tuning->held_out.f1);
    if (tuning->folds == 0 && config->folds > 1)
        gf_findings_add(findings, GF_GESTURE_FINDING(NOT_VALIDATED), NULL,
                        "One label is too few to cross-validate.\nLabel more gestures.");
}

void gf_gesture_accuracy_findings(const gf_gesture_accuracy *accuracy, gf_findings *findings)
{
    if (accuracy->matched == 0 && accuracy->labels > 0 && accuracy->gestures > 0)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(NOTHING_MATCHED), NULL,
            "No label matches a gesture.\nLabels must be in seconds on the log's own clock, "
            "like the t that run prints.");
}
