#include "corridor/verify/audit.h"
#include "corridor/verify/bisect.h"

#include <stdio.h>

#define SAY GF_CORRIDOR_SAY

enum { BACK = GF_CORRIDOR_BACK, START = GF_CORRIDOR_START, FRONT = GF_CORRIDOR_FRONT };

static bool is_between(size_t edge, size_t first, size_t last, size_t count)
{
    return (edge + count - first) % count < (last + count - first) % count;
}

/* The wider gap between a wall and a line through the trigger's centre that ends at `reach` on
 * each side; infinite if that line does not part the entry from the exit. */
static double gap_beside(const gf_corridor_segment *segment, gf_vec2 centre, gf_vec2 reach)
{
    const gf_corridor_polygon *outline = &segment->outline;
    const gf_vec2 across = gf_corridor_unit(reach);
    size_t one, other;
    const double furthest =
        fmax(gf_corridor_cast(outline, centre, across, &one),
             gf_corridor_cast(outline, centre, gf_vec2_scale(across, -1), &other));
    const bool parts = is_between(gf_corridor_entry_edge(segment), one, other, outline->count) !=
                       is_between(gf_corridor_exit_edge(segment), one, other, outline->count);
    return parts ? furthest - gf_vec2_length(reach) : INFINITY;
}

static void check_span(gf_corridor_audit *audit, int trigger)
{
    const gf_corridor_box *box = &audit->layout->triggers[trigger];
    double gap = INFINITY;
    for (int slant = -1; slant <= 1; slant++) { /* the centre line, and both diagonals */
        const gf_vec2 reach =
            gf_corridor_place((gf_corridor_pose){.axis = box->facing},
                              (gf_vec2){slant * box->size.x / 2, box->size.y / 2});
        gap = fmin(gap, gap_beside(&audit->layout->main, box->center, reach));
    }
    if (gap <= 2 * audit->player->player_radius + audit->player->seam_tolerance)
        return;

    const char *name = gf_corridor_trigger_names[trigger];
    const char *title = gf_corridor_trigger_titles[trigger];
    gf_corridor_add_witness(audit, "trigger-gap", box->center, box->center);
    if (isfinite(gap))
        gf_find(audit->findings, GF_ERROR, "trigger-gap",
                GF_EVIDENCE(GF_WORD("trigger", name), GF_CORRIDOR_POINT("", box->center),
                            GF_FIGURE("gap", gf_corridor_tidy(gap)),
                            GF_WORD("repair", "trigger_width"),
                            GF_FIGURE("repair_length", gf_corridor_round_up(2 * gap))),
                "%s stops %s m short of a wall, so the player can walk round it.\n"
                "Make it %s m wide.",
                title, SAY(gap), SAY(gf_corridor_round_up(box->size.y + 2 * gap)));
    else
        gf_find(audit->findings, GF_ERROR, "trigger-gap",
                GF_EVIDENCE(GF_WORD("trigger", name), GF_CORRIDOR_POINT("", box->center)),
                "%s does not lie across the way from the entry to the exit.\n"
                "Move or turn it so that it spans the corridor.",
                title);
}

static void check_thickness(gf_corridor_audit *audit, int trigger)
{
    const gf_corridor_player *player = audit->player;
    const gf_corridor_box *box = &audit->layout->triggers[trigger];
    const double step = player->player_speed / player->fps;
    const double lacking = step - box->size.x - 2 * player->player_radius;
    if (lacking <= GF_CORRIDOR_SLACK)
        return;
    gf_corridor_add_witness(audit, "trigger-skipped", box->center, box->center);
    gf_find(audit->findings, GF_ERROR, "trigger-skipped",
            GF_EVIDENCE(GF_WORD("trigger", gf_corridor_trigger_names[trigger]),
                        GF_CORRIDOR_POINT("", box->center), GF_FIGURE("thickness", box->size.x),
                        GF_FIGURE("step", gf_corridor_tidy(step)),
                        GF_WORD("repair", "trigger_thickness"),
                        GF_FIGURE("repair_length", gf_corridor_round_up(lacking))),
            "%s is %s m thick, and at %s fps the player moves %s m a frame, so it can be "
            "skipped.\nMake it %s m thick, or sweep the player's path.",
            gf_corridor_trigger_titles[trigger], SAY(box->size.x), SAY(player->fps), SAY(step),
            SAY(box->size.x + gf_corridor_round_up(lacking)));
}

static void report_order(gf_corridor_audit *audit)
{
    const double *from_entry = audit->survey.from_entry;
    const char *names[GF_CORRIDOR_TRIGGERS] = {"", "", ""};
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        int rank = 0;
        for (int j = 0; j < GF_CORRIDOR_TRIGGERS; j++)
            rank += from_entry[j] < from_entry[i] || (from_entry[j] == from_entry[i] && j < i);
        names[rank] = gf_corridor_trigger_names[i];
    }
    char order[32];
    snprintf(order, sizeof order, "%s, %s, %s", names[0], names[1], names[2]);
    const gf_vec2 at = audit->layout->triggers[START].center;
    const gf_corridor_repair repair = gf_corridor_reorder(audit->layout, audit->player);
    gf_corridor_add_witness(audit, "trigger-order", at, at);
    gf_find(
        audit->findings, GF_ERROR, "trigger-order",
        GF_EVIDENCE(GF_WORD("order", order), GF_CORRIDOR_POINT("", at), GF_CORRIDOR_REPAIR(repair)),
        "From the entry, the triggers come in the order %s.\n"
        "%s, so that the order is Back, Start, Front.",
        order, gf_corridor_advise(repair, "Move them").text);
}

static void check_spacing(gf_corridor_audit *audit, int trigger)
{
    const gf_corridor_player *player = audit->player;
    const double gap = audit->survey.from_start[trigger], clear = gap - 2 * player->player_radius;
    const bool touches_both = clear <= GF_CORRIDOR_SLACK;
    /* The turned main takes the place of the one that Start removed. */
    if (!touches_both && gf_corridor_lasts(clear, player, player->unload_time))
        return;

    const double lacking =
        gf_corridor_round_up(fmax(player->player_speed * player->unload_time, 0.01) - clear);
    const char *code = touches_both ? "triggers-too-close" : "unload-overlap";
    const char *title = gf_corridor_trigger_titles[trigger];
    const gf_evidence *evidence = GF_EVIDENCE(
        GF_WORD("trigger", gf_corridor_trigger_names[trigger]),
        GF_CORRIDOR_POINT("", audit->layout->triggers[trigger].center), GF_FIGURE("gap", gap),
        GF_WORD("repair", "start_gap"), GF_FIGURE("repair_length", lacking));
    gf_corridor_add_witness(audit, code, audit->layout->triggers[START].center,
                            audit->layout->triggers[trigger].center);
    if (touches_both)
        gf_find(audit->findings, GF_ERROR, code, evidence,
                "Start and %s are %s m apart, so a player %s m wide touches both at once.\n"
                "Move Start %s m further from %s.",
                title, SAY(gap), SAY(2 * player->player_radius), SAY(lacking), title);
    else
        gf_find(audit->findings, GF_ERROR, code, evidence,
                "The player can touch %s %s s after Start, and spawn a main where the last is "
                "still unloading.\nMove Start %s m further from %s, or unload within that time.",
                title, SAY(clear / player->player_speed), SAY(lacking), title);
}

void gf_corridor_audit_triggers(gf_corridor_audit *audit)
{
    for (int trigger = 0; trigger < GF_CORRIDOR_TRIGGERS; trigger++) {
        check_span(audit, trigger);
        check_thickness(audit, trigger);
    }
    if (!gf_corridor_triggers_in_order(&audit->survey)) {
        report_order(audit);
        return;
    }
    check_spacing(audit, BACK);
    check_spacing(audit, FRONT);
}
