#include "corridor/repair.h"
#include "corridor/bisect.h"

#define LONGEST_REPAIR 1000.0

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

/* Draws an edge outwards into a short passage, and gives the passage's far end. */
static gf_corridor_portal extrude(gf_corridor_polygon *outline, size_t edge, double length)
{
    const gf_corridor_portal old = portal_at(outline, edge);
    const gf_vec2 outwards = gf_scale2(gf_corridor_portal_heading(old), -length);
    memmove(&outline->points[edge + 3], &outline->points[edge + 1],
            (outline->count - edge - 1) * sizeof(gf_vec2));
    outline->points[edge + 1] = gf_add2(old.left, outwards);
    outline->points[edge + 2] = gf_add2(old.right, outwards);
    outline->count += 2;
    return portal_at(outline, edge + 1);
}

static bool lengthen_legs(gf_corridor_segment *segment, double length)
{
    if (segment->outline.count + 4 > GF_CORRIDOR_MAX_POINTS)
        return false;
    segment->entry = extrude(&segment->outline, gf_corridor_entry_edge(segment), length);
    segment->exit = extrude(&segment->outline, gf_corridor_exit_edge(segment), length);
    return true;
}

static bool retract_start(gf_corridor_box *triggers, double length)
{
    gf_corridor_box *start = &triggers[GF_CORRIDOR_START];
    const double to_back =
        gf_dot2(start->facing, gf_sub2(triggers[GF_CORRIDOR_BACK].center, start->center));
    start->center = gf_add2(start->center, gf_scale2(start->facing, copysign(length, to_back)));
    return true;
}

bool gf_corridor_apply(gf_corridor_layout *layout, gf_corridor_repair repair)
{
    const bool made =
        repair.edit == GF_CORRIDOR_LENGTHEN_JOG    ? lengthen_jog(&layout->sub, repair.length)
        : repair.edit == GF_CORRIDOR_LENGTHEN_LEGS ? lengthen_legs(&layout->main, repair.length)
                                                   : retract_start(layout->triggers, repair.length);
    gf_error ignored;
    return made && gf_corridor_prepare(layout, &ignored);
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

/* How far Start can move before the player could touch it and Back at once. */
static double room_for_start(const gf_corridor_layout *layout, const gf_corridor_player *player)
{
    const gf_corridor_box *back = &layout->triggers[GF_CORRIDOR_BACK];
    const gf_corridor_box *start = &layout->triggers[GF_CORRIDOR_START];
    return fabs(gf_dot2(start->facing, gf_sub2(back->center, start->center))) -
           (back->size.x + start->size.x) / 2 - 2 * player->player_radius -
           player->player_speed * player->unload_time - 0.01;
}

gf_corridor_repair gf_corridor_hide(const gf_corridor_layout *layout,
                                    const gf_corridor_player *player, gf_corridor_outlook outlook,
                                    double time)
{
    trial attempt = {layout, player, outlook, time};
    if (outlook == GF_CORRIDOR_START_STAGE)
        return smallest(&attempt, GF_CORRIDOR_RETRACT_START, room_for_start(layout, player), hides);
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
