#include "gesture/recognize/explain.h"
#include "core/text/number.h"
#include "gesture/config.h"
#include "gesture/findings.h"

gf_short_text gf_gesture_describe_test(gf_gesture_test test)
{
    const char *unit = gf_gesture_field(gf_span_of(test.threshold))->unit;
    const double margin = gf_gesture_margin(test);
    if (isinf(test.limit))
        return gf_format_short("%.4g %s, and %s is none", test.measured, unit, test.threshold);
    if (margin == 0)
        return gf_format_short("%.6g %s is exactly %s", test.measured, unit, test.threshold);
    return gf_format_short(
        "%.12s %s is %.12s %s %s %s (%.12s %s)", gf_format_rounded(test.measured, 4).text, unit,
        gf_format_rounded(fabs(margin), 3).text, unit, margin > 0 ? "over" : "under",
        test.threshold, gf_format_rounded(test.limit, 6).text, unit);
}

static gf_short_text explain_too_many_fingers(gf_gesture_test nearest)
{
    if (!nearest.threshold)
        return (gf_short_text){"too many fingers for a tap"};
    return gf_format_short("too many fingers for a tap; nearest to a gesture: %.100s",
                           gf_gesture_describe_test(nearest).text);
}

gf_short_text gf_gesture_explain(const gf_gesture *gesture)
{
    switch (gesture->reason) {
    case GF_REASON_CANCELLED:
        return (gf_short_text){"the system cancelled the touch"};
    case GF_REASON_OTHER_FINGER_DOWN:
        return (gf_short_text){"another finger was down, and the two made no gesture"};
    case GF_REASON_NEVER_PRESSED:
        return (gf_short_text){"the log has no press for this touch"};
    case GF_REASON_NEVER_RELEASED:
        return (gf_short_text){"the log has no release for this touch"};
    case GF_REASON_OUTSIDE_REGION:
        return (gf_short_text){"held long enough, but outside long_press_region"};
    case GF_REASON_TOO_MANY_FINGERS:
        return explain_too_many_fingers(gesture->decided_by);
    default:
        return gesture->decided_by.threshold ? gf_gesture_describe_test(gesture->decided_by)
                                             : (gf_short_text){"any turn of the wheel is a pinch"};
    }
}

void gf_gesture_report_near_miss(gf_findings *findings, const gf_gesture *gesture,
                                 gf_gesture_test test)
{
    /* A swipe that fires on the way always does so just past its distance. */
    if (!findings || !gf_gesture_is_near_miss(test) ||
        strcmp(test.threshold, "swipe_distance") == 0)
        return;
    const char *name = gf_gesture_kind_names[gesture->kind];
    const bool shown =
        gf_findings_count(findings, GF_GESTURE_FINDING(NEAR_MISS).code) < GF_EXAMPLES_PER_CODE;
    gf_findings_add(
        findings, GF_GESTURE_FINDING(NEAR_MISS),
        GF_EVIDENCE(GF_FIGURE("t", gesture->t), GF_WORD("gesture", name),
                    GF_WORD("threshold", test.threshold), GF_FIGURE("measured", test.measured),
                    GF_FIGURE("limit", test.limit), GF_FIGURE("margin", gf_gesture_margin(test))),
        "The %s%s at %.3f s was a close call: %s.\nIf the player meant something else, move "
        "that threshold, or let tune place it.",
        name, gesture->kind == GF_GESTURE_UNRECOGNIZED ? " touch" : "", gesture->t,
        shown ? gf_gesture_describe_test(test).text : "");
}
