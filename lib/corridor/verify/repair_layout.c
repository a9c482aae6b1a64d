/* Repairs a whole layout. One repair can call for another, so it is verified again after each. */
#include "corridor/verify/verifier.h"

enum { MOST_REPAIRS = 24 };

static bool is_jamb(const gf_corridor_segment *segment, size_t index)
{
    const size_t before = (index + segment->outline.count - 1) % segment->outline.count;
    const size_t entry = gf_corridor_entry_edge(segment), exit = gf_corridor_exit_edge(segment);
    return index == entry || index == exit || before == entry || before == exit;
}

/* Lengthening leaves points in the middle of straight walls. */
static void drop_straight_points(gf_corridor_segment *segment)
{
    gf_corridor_polygon *outline = &segment->outline;
    for (size_t i = outline->count; i-- > 0;) {
        const gf_vec2 point = outline->points[i];
        const gf_vec2 on_line =
            gf_corridor_nearest_on(gf_corridor_vertex(outline, i + outline->count - 1),
                                   gf_corridor_vertex(outline, i + 1), point);
        if (!is_jamb(segment, i) && gf_vec2_distance(point, on_line) < 1e-10)
            gf_corridor_remove_point(outline, i);
    }
}

static void report_repairs(const gf_corridor_repair *made, size_t count, gf_findings *findings)
{
    for (size_t i = 0; i < count; i++)
        gf_findings_add(findings, GF_CORRIDOR_FINDING(REPAIRED),
                        GF_EVIDENCE(GF_CORRIDOR_REPAIR(made[i])),
                        "The repaired layout passes, with this change (%zu of %zu): %s.", i + 1,
                        count, gf_corridor_repair_advice(made[i], "").text);
}

bool gf_corridor_repair_layout(gf_corridor_layout *layout, const gf_corridor_player *player,
                               const gf_corridor_logic *logic, gf_findings *findings, bool *passes,
                               gf_error *error)
{
    gf_corridor_layout edited = *layout;
    gf_corridor_repair made[MOST_REPAIRS + 1];
    gf_corridor_proof proof;
    size_t count = 0;
    if (!gf_corridor_prepare(&edited, error))
        return false;
    for (;; count++) {
        if (!gf_corridor_prove(&edited, player, logic, NULL, &proof, &made[count], error))
            return false;
        if (proof.passed || count == MOST_REPAIRS ||
            !gf_corridor_apply_repair(&edited, made[count]))
            break;
        drop_straight_points(&edited.main);
        drop_straight_points(&edited.sub);
    }
    *passes = proof.passed;
    if (proof.passed) {
        *layout = edited;
        report_repairs(made, count, findings);
    } else {
        gf_findings_add(
            findings, GF_CORRIDOR_FINDING(NOT_REPAIRED), NULL,
            "No series of changes to single dimensions makes this layout pass, so there "
            "is no repaired layout.\nCure by hand the errors that name no length, and try again.");
    }
    return true;
}
