/* What a score or a tuning leaves in doubt. */
#include "gesture/findings.h"
#include "gesture/tune/tune.h"

#define OVERFIT_GAP 0.05 /* of F1, between the logs tuned on and those held out */

void gf_gesture_tuning_findings(const gf_gesture_tuning *tuning,
                                const gf_gesture_tune_config *config, gf_findings *findings)
{
    gf_buffer loose = {0};
    for (int i = 0; i < tuning->threshold_count; i++)
        if (isnan(tuning->thresholds[i].low) && isnan(tuning->thresholds[i].high))
            gf_buffer_printf(&loose, "%s%s", loose.size ? ", " : "",
                             tuning->thresholds[i].field->name);
    if (loose.size > 0)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(UNCONSTRAINED),
            GF_EVIDENCE(GF_WORD("thresholds", gf_buffer_text(&loose))),
            "These make no difference to the score, and were left alone: %s.\nAdd logs of the "
            "gestures that they decide.",
            gf_buffer_text(&loose));
    gf_buffer_free(&loose);

    if (tuning->after.f1 - tuning->held_out.f1 > OVERFIT_GAP)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(OVERFIT),
            GF_EVIDENCE(GF_FIGURE("f1", tuning->after.f1),
                        GF_FIGURE("cross_validated_f1", tuning->held_out.f1)),
            "The thresholds score %.3f on the touches that they were tuned on, but %.3f on "
            "others.\nLabel more logs, or tune fewer with --thresholds.",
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
