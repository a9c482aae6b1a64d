#include "corridor/repair.h"
#include "corridor/bisect.h"

#define LONGEST_REPAIR 1000.0

const gf_corridor_edit_text gf_corridor_edits[] = {
    [GF_CORRIDOR_NO_EDIT] = {"none", NULL},
    [GF_CORRIDOR_LENGTHEN_JOG] = {"jog", "Lengthen the sub's jog"},
    [GF_CORRIDOR_LENGTHEN_LEGS] = {"leg_length", "Lengthen the main at each portal"},
    [GF_CORRIDOR_RETRACT_START] = {"start", "Move Start towards Back"},
    [GF_CORRIDOR_LENGTHEN_SUB_ENTRY] = {"sub_entry_leg", "Lengthen the sub at its entry"},
    [GF_CORRIDOR_LENGTHEN_SUB_EXIT] = {"sub_exit_leg", "Lengthen the sub at its exit"},
};

static gf_corridor_portal portal_at(const gf_corridor_polygon *outline, size_t edge)
{
    return (gf_corridor_portal){outline->points[edge], gf_corridor_vertex(outline, edge + 1)};
}

static bool lengthen_jog(gf_corridor_segment *sub, double length)
{
    gf_corridor_polygon *outline = &sub->outline;
    const gf_vec2 centre = gf_scale2(gf_corridor_stride(sub), 0.5);
    if (!gf_corridor_contains(outline, centre))
        return false;
    double distance;
    const gf_corridor_portal wall =
        portal_at(outline, gf_corridor_nearest_edge(outline, centre, &distance));
    const gf_vec2 along = gf_corridor_unit(gf_sub2(wall.right, wall.left));
    size_t right, left;
    gf_corridor_cast(outline, centre, gf_scale2(gf_corridor_left_of(along), -1), &right);
    gf_corridor_cast(outline, centre, gf_corridor_left_of(along), &left);

    const size_t entry = gf_corridor_entry_edge(sub), exit = gf_corridor_exit_edge(sub);
    for (size_t i = right; i != left;) {
        i = (i + 1) % outline->count;
        outline->points[i] = gf_add2(outline->points[i], gf_scale2(along, length));
    }
    sub->entry = portal_at(outline, entry);
    sub->exit = portal_at(outline, exit);
    return true;
}

/* Draws an edge outwards into a short passage, whose far end becomes `portal`. */
static bool extrude(gf_corridor_polygon *outline, size_t edge, double length,
                    gf_corridor_portal *portal)
{
    if (outline->count + 2 > GF_CORRIDOR_MAX_POINTS)
        return false;
    const gf_corridor_portal old = portal_at(outline, edge);
    const gf_vec2 outwards = gf_scale2(gf_corridor_portal_heading(old), -length);
    memmove(&outline->points[edge + 3], &outline->points[edge + 1],
            (outline->count - edge - 1) * sizeof(gf_vec2));
    outline->points[edge + 1] = gf_add2(old.left, outwards);
    outline->points[edge + 2] = gf_add2(old.right, outwards);
    outline->count += 2;
    *portal = portal_at(outline, edge + 1);
    return true;
}

static bool lengthen_entry(gf_corridor_segment *segment, double length)
{
    return extrude(&segment->outline, gf_corridor_entry_edge(segment), length, &segment->entry);
}

static bool lengthen_exit(gf_corridor_segment *segment, double length)
{
    return extrude(&segment->outline, gf_corridor_exit_edge(segment), length, &segment->exit);
}

/* From Start's centre to Back's, along the way that Start faces. */
static double start_to_back(const gf_corridor_layout *layout)
{
    const gf_corridor_box *start = &layout->triggers[GF_CORRIDOR_START];
    return gf_dot2(start->facing,
                   gf_sub2(layout->triggers[GF_CORRIDOR_BACK].center, start->center));
}

static bool make_edit(gf_corridor_layout *layout, gf_corridor_edit edit, double length)
{
    gf_corridor_box *start = &layout->triggers[GF_CORRIDOR_START];
    switch (edit) {
    case GF_CORRIDOR_LENGTHEN_JOG:
        return lengthen_jog(&layout->sub, length);
    case GF_CORRIDOR_LENGTHEN_LEGS:
        return lengthen_entry(&layout->main, length) && lengthen_exit(&layout->main, length);
    case GF_CORRIDOR_LENGTHEN_SUB_ENTRY:
        return lengthen_entry(&layout->sub, length);
    case GF_CORRIDOR_LENGTHEN_SUB_EXIT:
        return lengthen_exit(&layout->sub, length);
    case GF_CORRIDOR_RETRACT_START:
        start->center = gf_add2(start->center,
                                gf_scale2(start->facing, copysign(length, start_to_back(layout))));
        return true;
    case GF_CORRIDOR_NO_EDIT:
        break;
    }
    return false;
}

bool gf_corridor_apply(gf_corridor_layout *layout, gf_corridor_repair repair)
{
    gf_error ignored;
    return make_edit(layout, repair.edit, repair.length) && gf_corridor_prepare(layout, &ignored);
}

typedef struct {
    const gf_corridor_layout *layout;
    const gf_corridor_player *player;
    gf_corridor_outlook outlook;
    double time;
    gf_corridor_edit edit;
} trial;

static bool survey_edited(const trial *attempt, double length, gf_corridor_survey *survey)
{
    gf_corridor_layout edited = *attempt->layout;
    gf_error ignored;
    return gf_corridor_apply(&edited, (gf_corridor_repair){attempt->edit, length}) &&
           gf_corridor_take_survey(&edited, survey, &ignored);
}

static bool hides(void *context, double length)
{
    const trial *attempt = context;
    gf_corridor_survey survey;
    return survey_edited(attempt, length, &survey) &&
           gf_corridor_hidden_for(&survey.glimpses[attempt->outlook], attempt->player,
                                  attempt->time);
}

static bool delays_exit(void *context, double length)
{
    const trial *attempt = context;
    gf_corridor_survey survey;
    return survey_edited(attempt, length, &survey) &&
           gf_corridor_lasts(survey.front_to_exit - attempt->player->player_radius, attempt->player,
                             attempt->player->load_time);
}

static gf_corridor_repair smallest(trial *attempt, gf_corridor_edit edit, double most,
                                   bool (*cures)(void *, double))
{
    attempt->edit = edit;
    const double length = gf_corridor_shortest(0.01, most, cures, attempt);
    return (gf_corridor_repair){isnan(length) ? GF_CORRIDOR_NO_EDIT : edit, length};
}

/* The least between the centres of Back and Start that keeps the player from touching both at
 * once, or from touching Back while what Start removed is still unloading. */
static double least_start_gap(const gf_corridor_layout *layout, const gf_corridor_player *player)
{
    const gf_corridor_box *boxes = layout->triggers;
    return (boxes[GF_CORRIDOR_BACK].size.x + boxes[GF_CORRIDOR_START].size.x) / 2 +
           2 * player->player_radius + fmax(player->player_speed * player->unload_time, 0.01);
}

gf_corridor_repair gf_corridor_hide(const gf_corridor_layout *layout,
                                    const gf_corridor_player *player, gf_corridor_outlook outlook,
                                    double time)
{
    trial attempt = {layout, player, outlook, time};
    if (outlook == GF_CORRIDOR_START_STAGE)
        return smallest(&attempt, GF_CORRIDOR_RETRACT_START,
                        fabs(start_to_back(layout)) - least_start_gap(layout, player), hides);
    const gf_corridor_repair jog =
        smallest(&attempt, GF_CORRIDOR_LENGTHEN_JOG, LONGEST_REPAIR, hides);
    /* There are two legs, so they are the smaller repair only at under half the length. */
    const gf_corridor_repair legs = smallest(&attempt, GF_CORRIDOR_LENGTHEN_LEGS,
                                             gf_or(jog.length / 2 - 0.01, LONGEST_REPAIR), hides);
    return legs.edit != GF_CORRIDOR_NO_EDIT ? legs : jog;
}

gf_corridor_repair gf_corridor_delay_exit(const gf_corridor_layout *layout,
                                          const gf_corridor_player *player)
{
    trial attempt = {layout, player};
    return smallest(&attempt, GF_CORRIDOR_LENGTHEN_LEGS, LONGEST_REPAIR, delays_exit);
}

gf_corridor_repair gf_corridor_reorder(const gf_corridor_layout *layout,
                                       const gf_corridor_player *player)
{
    const trial attempt = {layout, player, .edit = GF_CORRIDOR_RETRACT_START};
    const double length =
        gf_corridor_round_up(fabs(start_to_back(layout)) + least_start_gap(layout, player));
    gf_corridor_survey survey;
    return survey_edited(&attempt, length, &survey) && gf_corridor_triggers_in_order(&survey)
               ? (gf_corridor_repair){attempt.edit, length}
               : GF_CORRIDOR_NO_REPAIR;
}

/* From a portal's centre straight in (`way` 1 at an entry, -1 at an exit) to the facing wall. */
static double depth_at(const gf_corridor_segment *segment, gf_corridor_portal portal, double way)
{
    size_t wall;
    return gf_corridor_cast(&segment->outline, gf_corridor_portal_centre(portal),
                            gf_scale2(gf_corridor_portal_heading(portal), way), &wall);
}

gf_corridor_repair gf_corridor_even_legs(const gf_corridor_layout *layout)
{
    const gf_corridor_segment *sub = &layout->sub;
    const double lacking = depth_at(sub, sub->exit, -1) - depth_at(sub, sub->entry, 1);
    return (gf_corridor_repair){lacking > 0 ? GF_CORRIDOR_LENGTHEN_SUB_ENTRY
                                            : GF_CORRIDOR_LENGTHEN_SUB_EXIT,
                                gf_corridor_tidy(fabs(lacking))};
}
