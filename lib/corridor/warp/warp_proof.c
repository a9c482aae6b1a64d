/* gf_corridor_verify_warps. A warp may fire with the body anywhere on its trigger, and take effect
 * one frame's step further on, with the camera a boom's length from there. */
#include "corridor/warp/warp_proof.h"
#include "corridor/layout/fields.h"
#include "corridor/sight/shortest_path.h"
#include "corridor/verify/causes.h"
#include "corridor/verify/verifier.h"

#include <stdlib.h>

#define DIGITS GF_CORRIDOR_DIGITS

typedef struct {
    const gf_corridor_warp_layout *layout;
    const gf_corridor_player *player;
    gf_corridor_warp_views views;
    gf_corridor_region ends[GF_CORRIDOR_MAX_WARPS][GF_CORRIDOR_WARP_ENDS]; /* triggers, landings */
    double longest_step;                                                   /* that passes */
    gf_findings *findings;
    gf_corridor_warp_proof *proof;
} warp_verifier;

static double step_of(const gf_corridor_player *player)
{
    return player->player_speed / player->fps;
}

/* A trigger that reaches through a wall fires there too, so all the floor under it counts. */
static bool find_ends(warp_verifier *verifier, size_t index)
{
    const gf_corridor_warp *warp = &verifier->layout->warps[index];
    const gf_corridor_convex box = gf_corridor_box_corners(&warp->trigger);
    gf_corridor_region *trigger = &verifier->ends[index][GF_CORRIDOR_DEPARTURE];
    bool ok = gf_corridor_cover(&verifier->views.navmesh, &box, trigger);
    for (size_t i = 0; ok && i < trigger->count; i++) {
        const gf_corridor_convex landed =
            gf_corridor_moved(trigger->items[i].shape, gf_corridor_warp_pose(warp));
        ok = gf_corridor_cover(&verifier->views.navmesh, &landed,
                               &verifier->ends[index][GF_CORRIDOR_ARRIVAL]);
    }
    return ok;
}

static double area_of(const gf_corridor_region *region)
{
    double area = 0;
    for (size_t i = 0; i < region->count; i++)
        area += gf_corridor_area(&region->items[i].shape);
    return area;
}

/* The wider gap between a wall and either end of a line through the trigger's centre. */
static double gap_beside(const gf_corridor_polygon *floor, gf_vec2 centre, gf_vec2 across,
                         double width)
{
    size_t edge;
    return fmax(gf_corridor_raycast(floor, centre, across, &edge),
                gf_corridor_raycast(floor, centre, gf_vec2_scale(across, -1), &edge)) -
           width / 2;
}

/* A warp's trigger needs no facing, so either of its sides may be the one that spans the way. */
static void check_trigger(warp_verifier *verifier, size_t index)
{
    const gf_corridor_player *player = verifier->player;
    const gf_corridor_polygon *floor = &verifier->layout->floor;
    const gf_corridor_box *box = &verifier->layout->warps[index].trigger;
    const gf_corridor_name name = gf_corridor_warp_name(index);
    const gf_short_text title = gf_format_short("The trigger of %s", name.text);
    const double passable = 2 * player->player_radius + player->seam_tolerance;
    const double across =
        gap_beside(floor, box->center, gf_corridor_left_of(box->facing), box->size.y);
    const double along = gap_beside(floor, box->center, box->facing, box->size.x);
    const bool spans_across = across <= fmax(along, passable);
    const double gap = spans_across ? across : along,
                 thickness = spans_across ? box->size.x : box->size.y;
    gf_corridor_check_width(player, (spans_across ? box->size.y : box->size.x) + 2 * gap, "passage",
                            verifier->findings);
    if (gap > passable)
        gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(TRIGGER_GAP),
                        GF_EVIDENCE(GF_WORD("trigger", name.text),
                                    GF_CORRIDOR_POINT("", box->center),
                                    GF_FIGURE("gap", gf_corridor_rounded(gap))),
                        "%s stops %s m short of a wall, so the player can walk round it.\n"
                        "Extend it from wall to wall.",
                        title.text, DIGITS(gap));
    gf_corridor_check_thickness(player, box->center, thickness, name.text, title.text,
                                verifier->findings);
    verifier->longest_step =
        fmin(verifier->longest_step, gap > passable ? 0 : thickness + 2 * player->player_radius);
}

static void check_landing(warp_verifier *verifier, size_t index)
{
    const gf_corridor_warp *warp = &verifier->layout->warps[index];
    const double whole = area_of(&verifier->ends[index][GF_CORRIDOR_DEPARTURE]);
    const double lost = whole - area_of(&verifier->ends[index][GF_CORRIDOR_ARRIVAL]);
    const gf_vec2 at = gf_corridor_transform(gf_corridor_warp_pose(warp), warp->trigger.center);
    /* Less is a crack along a wall. The test of the views is the finer one. */
    if (lost <= fmin(whole / 2, 2 * verifier->player->seam_tolerance *
                                    (warp->trigger.size.x + warp->trigger.size.y)))
        return;
    verifier->longest_step = 0;
    gf_findings_add(
        verifier->findings, GF_CORRIDOR_FINDING(WARP_OFF_FLOOR),
        GF_EVIDENCE(GF_FIGURE("warp", index + 1), GF_CORRIDOR_POINT("", at),
                    GF_FIGURE("area", gf_corridor_rounded(lost))),
        "Warp %zu takes its trigger to (%s, %s), where %.0f %% of it is off the floor.\n"
        "Correct its shift or turn_deg. It turns about the plan's origin first, and then shifts.",
        index + 1, DIGITS(at.x), DIGITS(at.y), ceil(100 * lost / whole - 1e-6));
}

gf_short_text gf_corridor_describe_difference(const gf_corridor_difference *difference)
{
    const bool goes = difference->end == GF_CORRIDOR_DEPARTURE;
    return gf_format_short("from (%s, %s), %s %s at (%s, %s)", DIGITS(difference->eye.x),
                           DIGITS(difference->eye.y),
                           difference->is_stage ? "the anomaly zone" : "a wall",
                           difference->is_stage ? "is in view"
                           : goes               ? "vanishes"
                                                : "appears",
                           DIGITS(difference->target.x), DIGITS(difference->target.y));
}

static const char *remedy_for(const gf_corridor_difference *difference)
{
    if (difference->is_stage)
        return "Move the zone further round its bend, or the trigger further from that bend";
    return difference->at_once
               ? "Check the warp's shift and turn_deg; then build both of its ends alike, as far "
                 "as they can be seen"
               : "Build both ends alike for further, or move the trigger away from that view";
}

static bool check_views(warp_verifier *verifier, size_t index)
{
    const gf_corridor_player *player = verifier->player;
    const double at_rest = gf_corridor_reach(player, 0), reach = at_rest + step_of(player);
    gf_corridor_difference first;
    if (!gf_corridor_first_difference(&verifier->views, index, verifier->ends[index], reach,
                                      &first))
        return false;
    const bool lands = verifier->ends[index][GF_CORRIDOR_ARRIVAL].count > 0;
    const bool hidden = lands && !first.at_once && first.distance + GF_CORRIDOR_SLACK >= reach;
    const double unseen = lands ? gf_corridor_rounded(fmax(0, first.distance - at_rest)) : 0;
    verifier->proof->warps[index] =
        (gf_corridor_warp_check){hidden, unseen, gf_corridor_rounded_point(first.eye),
                                 gf_corridor_rounded_point(first.target)};
    verifier->proof->unseen_distance = fmin(verifier->proof->unseen_distance, unseen);
    verifier->longest_step = fmin(verifier->longest_step, unseen);
    if (hidden || !lands)
        return true;
    const gf_short_text how = first.at_once
                                  ? (gf_short_text){""}
                                  : gf_format_short(" That is %s m from the trigger, and the body, "
                                                    "the camera and one frame's step reach %s m.",
                                                    DIGITS(first.distance), DIGITS(reach));
    verifier->proof->sightings++;
    gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(WARP_VISIBLE),
                    GF_EVIDENCE(GF_FIGURE("warp", index + 1), GF_CORRIDOR_POINT("eye_", first.eye),
                                GF_CORRIDOR_POINT("target_", first.target),
                                GF_FIGURE("distance", first.distance)),
                    "Warp %zu can be seen: %s.%s\n%s.", index + 1,
                    gf_corridor_describe_difference(&first).text, how.text, remedy_for(&first));
    return true;
}

static bool check_loops(warp_verifier *verifier, size_t index)
{
    const gf_corridor_region *landing = &verifier->ends[index][GF_CORRIDOR_ARRIVAL];
    const double body = 2 * verifier->player->player_radius,
                 reach = body + step_of(verifier->player);
    gf_corridor_path_tree paths;
    const bool ok = gf_corridor_path_tree_init(&verifier->views.navmesh, landing->items,
                                               landing->count, INFINITY, &paths);
    for (size_t other = 0; ok && other < verifier->layout->warp_count; other++) {
        const gf_corridor_region *trigger = &verifier->ends[other][GF_CORRIDOR_DEPARTURE];
        const gf_corridor_shortest_path path =
            gf_corridor_path_to(&paths, trigger->items, trigger->count);
        const double gap = gf_corridor_rounded(path.distance);
        verifier->longest_step = fmin(verifier->longest_step, fmax(0, gap - body));
        if (gap > body && gap + GF_CORRIDOR_SLACK >= reach)
            continue;
        gf_findings_add(
            verifier->findings, GF_CORRIDOR_FINDING(WARP_LOOP),
            GF_EVIDENCE(GF_FIGURE("warp", index + 1), GF_FIGURE("other_warp", other + 1),
                        GF_CORRIDOR_POINT("", path.to), GF_FIGURE("gap", gap)),
            "Warp %zu can land the player on the trigger of warp %zu, at (%s, %s), which "
            "then fires at once.\nKeep more than %s m between that trigger's edge and the "
            "edge of where the other lands.",
            index + 1, other + 1, DIGITS(path.to.x), DIGITS(path.to.y), DIGITS(reach));
    }
    gf_corridor_path_tree_free(&paths);
    return ok;
}

static bool check_warps(warp_verifier *verifier)
{
    const gf_corridor_warp_layout *layout = verifier->layout;
    bool ok =
        gf_corridor_warp_views_init(&verifier->views, layout, verifier->player->seam_tolerance,
                                    gf_corridor_eye_clearance(verifier->player));
    for (size_t i = 0; ok && i < layout->warp_count; i++)
        ok = find_ends(verifier, i);
    for (size_t i = 0; ok && i < layout->warp_count; i++) {
        check_trigger(verifier, i);
        check_landing(verifier, i);
        ok = check_views(verifier, i) && check_loops(verifier, i);
    }
    if (layout->stage_zone.count > 0 && verifier->views.stage.floor.count == 0)
        gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(STAGE_OUTSIDE), NULL,
                        "No part of the stage zone is on the floor, so it was not checked.\n"
                        "Draw it inside floor.polygon.");
    return ok && !gf_findings_failed(verifier->findings);
}

static void conclude(const warp_verifier *verifier, gf_findings *findings)
{
    gf_corridor_warp_proof *proof = verifier->proof;
    const double fastest = verifier->longest_step * verifier->player->fps;
    proof->errors = gf_corridor_add_by_cause(findings, verifier->findings);
    proof->passed = proof->errors == 0;
    proof->max_player_speed = isfinite(fastest) ? gf_round_to(fastest, 12)
                              : proof->passed   ? GF_NULL
                                                : 0;
    if (proof->passed && proof->max_player_speed < verifier->player->player_speed)
        proof->max_player_speed = verifier->player->player_speed; /* within rounding */
}

bool gf_corridor_verify_warps(const gf_corridor_warp_layout *layout,
                              const gf_corridor_player *player, const gf_run *run,
                              gf_corridor_warp_proof *proof, gf_error *error)
{
    gf_corridor_warp_layout prepared = *layout;
    *proof = (gf_corridor_warp_proof){.unseen_distance = INFINITY};
    if (!gf_fields_check(gf_corridor_player_fields, player, error) ||
        !gf_corridor_prepare_warps(&prepared, error))
        return false;
    warp_verifier verifier = {&prepared, player, .longest_step = INFINITY,
                              .findings = gf_findings_new(), .proof = proof};
    const bool ok = verifier.findings && check_warps(&verifier);
    if (ok)
        conclude(&verifier, run ? run->findings : NULL);
    for (size_t i = 0; i < prepared.warp_count; i++)
        for (size_t end = 0; end < GF_CORRIDOR_WARP_ENDS; end++)
            free(verifier.ends[i][end].items);
    gf_corridor_warp_views_free(&verifier.views);
    gf_findings_free(verifier.findings);
    return ok || gf_fail_memory(error);
}
