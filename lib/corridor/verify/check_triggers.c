/* Whether each trigger is sure to fire: it spans the corridor, is too thick to tunnel through in
 * one frame, stands in order and clear of the others, and reaches through no wall. */
#include "corridor/verify/least_length.h"
#include "corridor/verify/verifier.h"

#define DIGITS GF_CORRIDOR_DIGITS

static bool is_between(size_t edge, size_t first, size_t last, size_t count)
{
    return (edge + count - first) % count < (last + count - first) % count;
}

/* The wider gap between a wall and a line through the trigger's centre that ends at `half_span` on
 * each side; infinite if that line does not part the entry from the exit. */
static double gap_beside(const gf_corridor_segment *segment, gf_vec2 centre, gf_vec2 half_span)
{
    const gf_corridor_polygon *outline = &segment->outline;
    const gf_vec2 across = gf_corridor_normalized(half_span);
    size_t one, other;
    const double furthest =
        fmax(gf_corridor_raycast(outline, centre, across, &one),
             gf_corridor_raycast(outline, centre, gf_vec2_scale(across, -1), &other));
    const bool parts = is_between(gf_corridor_entry_edge(segment), one, other, outline->count) !=
                       is_between(gf_corridor_exit_edge(segment), one, other, outline->count);
    return parts ? furthest - gf_vec2_length(half_span) : INFINITY;
}

static void check_span(gf_corridor_verifier *verifier, gf_corridor_trigger trigger)
{
    const gf_corridor_box *box = &verifier->layout->triggers[trigger];
    double gap = INFINITY;
    for (int slant = -1; slant <= 1; slant++) { /* the centre line, and both diagonals */
        const gf_vec2 half_span =
            gf_corridor_transform((gf_corridor_pose){.axis = box->facing},
                                  (gf_vec2){slant * box->size.x / 2, box->size.y / 2});
        gap = fmin(gap, gap_beside(&verifier->layout->main, box->center, half_span));
    }
    if (gap <= 2 * verifier->player->player_radius + verifier->player->seam_tolerance)
        return;

    const char *name = gf_corridor_trigger_names[trigger];
    const char *title = gf_corridor_trigger_titles[trigger];
    gf_corridor_add_witness(verifier, GF_CORRIDOR_FINDING(TRIGGER_GAP), box->center, box->center);
    if (isfinite(gap))
        gf_corridor_offer(verifier, (gf_corridor_repair){GF_CORRIDOR_WIDEN_TRIGGER,
                                                         gf_corridor_ceil_cm(2 * gap), trigger});
    if (isfinite(gap))
        gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(TRIGGER_GAP),
                        GF_EVIDENCE(GF_WORD("trigger", name), GF_CORRIDOR_POINT("", box->center),
                                    GF_FIGURE("gap", gf_corridor_rounded(gap)),
                                    GF_WORD("repair", "trigger_width"),
                                    GF_FIGURE("repair_length", gf_corridor_ceil_cm(2 * gap))),
                        "%s stops %s m short of a wall, so the player can walk round it.\n"
                        "Make it %s m wide.",
                        title, DIGITS(gap), DIGITS(gf_corridor_ceil_cm(box->size.y + 2 * gap)));
    else
        gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(TRIGGER_GAP),
                        GF_EVIDENCE(GF_WORD("trigger", name), GF_CORRIDOR_POINT("", box->center)),
                        "%s does not lie across the way from the entry to the exit.\n"
                        "Move or turn it so that it spans the corridor.",
                        title);
}

double gf_corridor_check_thickness(const gf_corridor_player *player, gf_vec2 centre,
                                   double thickness, const char *name, const char *title,
                                   gf_findings *findings)
{
    const double step = player->player_speed / player->fps;
    const double lacking = step - thickness - 2 * player->player_radius;
    if (lacking <= GF_CORRIDOR_SLACK)
        return 0;
    const double more = fmax(gf_corridor_ceil_cm(lacking), 0.01);
    gf_findings_add(
        findings, GF_CORRIDOR_FINDING(TRIGGER_SKIPPED),
        GF_EVIDENCE(GF_WORD("trigger", name), GF_CORRIDOR_POINT("", centre),
                    GF_FIGURE("thickness", thickness), GF_FIGURE("step", gf_corridor_rounded(step)),
                    GF_WORD("repair", "trigger_thickness"), GF_FIGURE("repair_length", more)),
        "%s is %s m thick, and at %s fps the player moves %s m a frame, so it can be "
        "skipped.\nMake it %s m thick, or sweep the player's path.",
        title, DIGITS(thickness), DIGITS(player->fps), DIGITS(step), DIGITS(thickness + more));
    return more;
}

static void check_thickness(gf_corridor_verifier *verifier, gf_corridor_trigger trigger)
{
    const gf_corridor_box *box = &verifier->layout->triggers[trigger];
    const double lacking = gf_corridor_check_thickness(
        verifier->player, box->center, box->size.x, gf_corridor_trigger_names[trigger],
        gf_corridor_trigger_titles[trigger], verifier->findings);
    if (lacking == 0)
        return;
    gf_corridor_offer(verifier,
                      (gf_corridor_repair){GF_CORRIDOR_THICKEN_TRIGGER, lacking, trigger});
    gf_corridor_add_witness(verifier, GF_CORRIDOR_FINDING(TRIGGER_SKIPPED), box->center,
                            box->center);
}

/* Floor on which a trigger can be touched out of turn. */
typedef struct {
    gf_corridor_convex floor;
    const char *where;
} intrusion;

/* Beyond its own subs, a main is live with the pair that it spawns on either side, and with the
 * pair that it is to replace. The main behind it may therefore face either way. */
static intrusion largest_intrusion(const gf_corridor_verifier *verifier,
                                   const gf_corridor_floors *floors, gf_corridor_trigger trigger)
{
    static const struct {
        gf_corridor_instance instance;
        const char *name;
    } others[] = {{{2, 1}, "the next main"},
                  {{3, 1}, "the next main's far sub"},
                  {{-2, 1}, "the main before it"},
                  {{-2, -1}, "the turned main behind it"},
                  {{-3, 1}, "the far sub of the main behind it"}};
    const gf_corridor_layout *layout = verifier->layout;
    const gf_corridor_convex box = gf_corridor_box_corners(&layout->triggers[trigger]);
    intrusion largest = {verifier->distances.through_wall[trigger],
                         "another part of its own main or subs"};
    for (size_t i = 0; i < GF_COUNT(others); i++) {
        const gf_corridor_polygon *outline =
            &gf_corridor_segment_at(layout, others[i].instance.place)->outline;
        const gf_corridor_triangulation *cells =
            gf_corridor_is_main(others[i].instance.place) ? &floors->main : &floors->sub;
        for (size_t j = 0; j < cells->count; j++) {
            const gf_corridor_convex cell = gf_corridor_placed_triangle(
                outline, &cells->triangles[j], gf_corridor_pose_of(layout, others[i].instance));
            const gf_corridor_convex common = gf_corridor_intersection(&cell, &box);
            if (gf_corridor_area(&common) > gf_corridor_area(&largest.floor))
                largest = (intrusion){common, others[i].name};
        }
    }
    return largest;
}

/* So that the trigger ends at the further of the two walls that it runs between. */
static gf_corridor_repair narrowing_of(const gf_corridor_layout *layout,
                                       gf_corridor_trigger trigger)
{
    const gf_corridor_box *box = &layout->triggers[trigger];
    const double gap = gap_beside(&layout->main, box->center,
                                  gf_vec2_scale(gf_corridor_left_of(box->facing), box->size.y / 2));
    const double spare = -gf_corridor_ceil_cm(2 * gap);
    return spare > 0 ? (gf_corridor_repair){GF_CORRIDOR_NARROW_TRIGGER, spare, trigger}
                     : GF_CORRIDOR_NO_REPAIR;
}

/* The search of every walk takes it that triggers are touched in their order along the corridor. */
static void check_intrusion(gf_corridor_verifier *verifier, const gf_corridor_floors *floors,
                            gf_corridor_trigger trigger)
{
    const intrusion found = largest_intrusion(verifier, floors, trigger);
    if (gf_corridor_area(&found.floor) <= 1e-9)
        return;
    const gf_vec2 at = gf_corridor_rounded_point(gf_corridor_vertex_centroid(&found.floor));
    const gf_corridor_repair repair =
        gf_corridor_offer(verifier, narrowing_of(verifier->layout, trigger));
    gf_corridor_add_witness(verifier, GF_CORRIDOR_FINDING(TRIGGER_INTRUDES), at, at);
    gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(TRIGGER_INTRUDES),
                    GF_EVIDENCE(GF_WORD("trigger", gf_corridor_trigger_names[trigger]),
                                GF_CORRIDOR_POINT("", at), GF_CORRIDOR_REPAIR(repair)),
                    "%s reaches through a wall into %s, around (%s, %s), so the player can fire it "
                    "out of turn.\n%s, so that it ends at the walls.",
                    gf_corridor_trigger_titles[trigger], found.where, DIGITS(at.x), DIGITS(at.y),
                    gf_corridor_repair_advice(repair, "Move it or cut it back").text);
}

static void report_order(gf_corridor_verifier *verifier)
{
    const double *from_entry = verifier->distances.from_entry;
    const char *names[GF_CORRIDOR_TRIGGERS] = {"", "", ""};
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        int rank = 0;
        for (int j = 0; j < GF_CORRIDOR_TRIGGERS; j++)
            rank += from_entry[j] < from_entry[i] || (from_entry[j] == from_entry[i] && j < i);
        names[rank] = gf_corridor_trigger_names[i];
    }
    const gf_short_text order = gf_format_short("%s, %s, %s", names[0], names[1], names[2]);
    const gf_vec2 at = verifier->layout->triggers[GF_CORRIDOR_START].center;
    const gf_corridor_repair repair =
        gf_corridor_offer(verifier, gf_corridor_repair_order(verifier->layout, verifier->player));
    gf_corridor_add_witness(verifier, GF_CORRIDOR_FINDING(TRIGGER_ORDER), at, at);
    gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(TRIGGER_ORDER),
                    GF_EVIDENCE(GF_WORD("order", order.text), GF_CORRIDOR_POINT("", at),
                                GF_CORRIDOR_REPAIR(repair)),
                    "From the entry, the triggers come in the order %s.\n"
                    "%s, so that the order is Back, Start, Front.",
                    order.text, gf_corridor_repair_advice(repair, "Move them").text);
}

static void check_spacing(gf_corridor_verifier *verifier, gf_corridor_trigger trigger)
{
    const gf_corridor_player *player = verifier->player;
    const double gap = verifier->distances.from_start[trigger],
                 clear = gap - 2 * player->player_radius;
    const bool touches_both = clear <= GF_CORRIDOR_SLACK;
    /* The turned main takes the place of the one that Start removed. */
    if (!touches_both && gf_corridor_takes_at_least(clear, player, player->unload_time))
        return;

    const double lacking =
        gf_corridor_ceil_cm(fmax(player->player_speed * player->unload_time, 0.01) - clear);
    const gf_finding_type type = touches_both ? GF_CORRIDOR_FINDING(TRIGGERS_TOO_CLOSE)
                                              : GF_CORRIDOR_FINDING(UNLOAD_OVERLAP);
    const gf_corridor_repair repair =
        gf_corridor_offer(verifier, (gf_corridor_repair){GF_CORRIDOR_PART_START, lacking, trigger});
    const char *title = gf_corridor_trigger_titles[trigger];
    const gf_evidence *evidence =
        GF_EVIDENCE(GF_WORD("trigger", gf_corridor_trigger_names[trigger]),
                    GF_CORRIDOR_POINT("", verifier->layout->triggers[trigger].center),
                    GF_FIGURE("gap", gap), GF_CORRIDOR_REPAIR(repair));
    gf_corridor_add_witness(verifier, type, verifier->layout->triggers[GF_CORRIDOR_START].center,
                            verifier->layout->triggers[trigger].center);
    if (touches_both)
        gf_findings_add(verifier->findings, type, evidence,
                        "Start and %s are %s m apart, so a player %s m wide touches both at once.\n"
                        "Move Start %s m further from %s.",
                        title, DIGITS(gap), DIGITS(2 * player->player_radius), DIGITS(lacking),
                        title);
    else
        gf_findings_add(
            verifier->findings, type, evidence,
            "The player can touch %s %s s after Start, and spawn a main where the last is "
            "still unloading.\nMove Start %s m further from %s, or unload within that time.",
            title, DIGITS(clear / player->player_speed), DIGITS(lacking), title);
}

void gf_corridor_check_triggers(gf_corridor_verifier *verifier)
{
    const gf_corridor_floors floors = gf_corridor_floors_of(verifier->layout);
    for (gf_corridor_trigger trigger = 0; trigger < GF_CORRIDOR_TRIGGERS; trigger++) {
        check_span(verifier, trigger);
        check_thickness(verifier, trigger);
        check_intrusion(verifier, &floors, trigger);
    }
    if (!gf_corridor_triggers_in_order(&verifier->distances)) {
        report_order(verifier);
        return;
    }
    check_spacing(verifier, GF_CORRIDOR_BACK);
    check_spacing(verifier, GF_CORRIDOR_FRONT);
}
