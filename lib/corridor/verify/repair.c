#include "corridor/verify/repair.h"
#include "core/text/number.h"
#include "corridor/verify/least_length.h"

#define LONGEST_REPAIR 1000.0

const gf_corridor_edit_text gf_corridor_edits[] = {
    [GF_CORRIDOR_NO_EDIT] = {"none", NULL},
    [GF_CORRIDOR_LENGTHEN_JOG] = {"jog", "Lengthen the sub's jog"},
    [GF_CORRIDOR_ADD_SIDESTEP] =
        {"sidestep", "Shift the sub's exit further aside, with a square jog at its middle,"},
    [GF_CORRIDOR_LENGTHEN_LEGS] = {"leg_length", "Lengthen the main at each portal"},
    [GF_CORRIDOR_RETRACT_START] = {"start", "Move Start towards Back"},
    [GF_CORRIDOR_LENGTHEN_SUB_ENTRY] = {"sub_entry_leg", "Lengthen the sub at its entry"},
    [GF_CORRIDOR_LENGTHEN_SUB_EXIT] = {"sub_exit_leg", "Lengthen the sub at its exit"},
    [GF_CORRIDOR_MIRROR_FRONT] = {"back", "Move Back to mirror Front,"},
    [GF_CORRIDOR_PART_START] = {"start_gap", "Move Start away from"},
    [GF_CORRIDOR_WIDEN_TRIGGER] = {"trigger_width", "Widen"},
    [GF_CORRIDOR_NARROW_TRIGGER] = {"trigger_width", "Narrow"},
    [GF_CORRIDOR_THICKEN_TRIGGER] = {"trigger_thickness", "Thicken"},
};

gf_short_text gf_corridor_repair_advice(gf_corridor_repair repair, const char *otherwise)
{
    const bool has_trigger = repair.edit >= GF_CORRIDOR_PART_START;
    if (repair.edit == GF_CORRIDOR_NO_EDIT)
        return gf_format_short("%s", otherwise);
    return gf_format_short("%s%s%s by %s m", gf_corridor_edits[repair.edit].advice,
                           has_trigger ? " " : "",
                           has_trigger ? gf_corridor_trigger_titles[repair.trigger] : "",
                           gf_format_rounded(gf_corridor_rounded(repair.length), 6).text);
}

static gf_corridor_portal portal_at(const gf_corridor_polygon *outline, size_t edge)
{
    return (gf_corridor_portal){outline->points[edge], gf_corridor_vertex(outline, edge + 1)};
}

static gf_vec2 middle_of(const gf_corridor_segment *sub)
{
    return gf_vec2_scale(gf_corridor_stride(sub), 0.5);
}

/* The direction of the wall nearest to the sub's middle, turned towards the exit. */
static gf_vec2 course_of(const gf_corridor_segment *sub)
{
    double distance;
    const gf_corridor_portal wall = portal_at(
        &sub->outline, gf_corridor_nearest_edge(&sub->outline, middle_of(sub), &distance));
    const gf_vec2 along = gf_corridor_normalized(gf_vec2_sub(wall.right, wall.left));
    return gf_vec2_scale(along, gf_vec2_dot(along, middle_of(sub)) < 0 ? -1 : 1);
}

/* Square to the entry, on the side to which the exit is already offset. */
static gf_vec2 sideways_of(const gf_corridor_segment *sub)
{
    const gf_vec2 left = gf_corridor_left_of(gf_corridor_portal_heading(sub->entry));
    return gf_vec2_scale(left, gf_vec2_dot(left, middle_of(sub)) < 0 ? -1 : 1);
}

/* Where a cut from the sub's middle meets the outline. */
typedef struct {
    size_t edge;
    gf_vec2 point;
} cut_end;

static bool cut_towards(const gf_corridor_segment *sub, gf_vec2 direction, cut_end *end)
{
    const double depth = gf_corridor_raycast(&sub->outline, middle_of(sub), direction, &end->edge);
    end->point = gf_vec2_add(middle_of(sub), gf_vec2_scale(direction, depth));
    return isfinite(depth) && end->edge != gf_corridor_entry_edge(sub) &&
           end->edge != gf_corridor_exit_edge(sub);
}

/* Appends the outline from one end of a cut round to the other, moved by `shift`. */
static void append_half(gf_corridor_segment *edited, const gf_corridor_segment *original,
                        cut_end first, cut_end last, gf_vec2 shift)
{
    gf_corridor_polygon *outline = &edited->outline;
    outline->points[outline->count++] = gf_vec2_add(first.point, shift);
    for (size_t i = first.edge; i != last.edge;) {
        i = (i + 1) % original->outline.count;
        outline->points[outline->count++] = gf_vec2_add(original->outline.points[i], shift);
        const gf_corridor_portal edge = portal_at(&original->outline, i);
        const gf_corridor_portal moved = {gf_vec2_add(edge.left, shift),
                                          gf_vec2_add(edge.right, shift)};
        if (i == gf_corridor_entry_edge(original))
            edited->entry = moved;
        if (i == gf_corridor_exit_edge(original))
            edited->exit = moved;
    }
    outline->points[outline->count++] = gf_vec2_add(last.point, shift);
}

/* The mitre between two directions, through the sub's middle. False unless both ends meet walls. */
static bool cut_mitre(const gf_corridor_segment *sub, gf_vec2 course, gf_vec2 way, cut_end *left,
                      cut_end *right)
{
    const gf_vec2 mitre = gf_corridor_left_of(gf_corridor_normalized(gf_vec2_add(course, way)));
    return cut_towards(sub, mitre, left) && cut_towards(sub, gf_vec2_scale(mitre, -1), right) &&
           left->edge != right->edge;
}

/* Cuts the sub in two and lets in a straight passage that runs `way`. A mitre makes the passage as
 * wide as the sub is there, and a symmetric sub stays so. A jog shorter than the sub is wide has
 * no course of its own to cut across, so it takes that of the entry. */
static bool insert_passage(gf_corridor_segment *sub, gf_vec2 way, double length)
{
    const gf_corridor_segment old = *sub;
    cut_end left, right;
    if (old.outline.count + 4 > GF_CORRIDOR_MAX_POINTS ||
        !gf_corridor_polygon_contains(&old.outline, middle_of(&old)))
        return false;
    if (!cut_mitre(&old, course_of(&old), way, &left, &right) &&
        !cut_mitre(&old, gf_corridor_portal_heading(old.entry), way, &left, &right))
        return false;
    sub->outline.count = 0;
    append_half(sub, &old, left, right, (gf_vec2){0, 0});
    append_half(sub, &old, right, left, gf_vec2_scale(way, length));
    return true;
}

/* Draws an edge outwards into a short passage, whose far end becomes `portal`. */
static bool extrude(gf_corridor_polygon *outline, size_t edge, double length,
                    gf_corridor_portal *portal)
{
    if (outline->count + 2 > GF_CORRIDOR_MAX_POINTS)
        return false;
    const gf_corridor_portal old = portal_at(outline, edge);
    const gf_vec2 outwards = gf_vec2_scale(gf_corridor_portal_heading(old), -length);
    memmove(&outline->points[edge + 3], &outline->points[edge + 1],
            (outline->count - edge - 1) * sizeof(gf_vec2));
    outline->points[edge + 1] = gf_vec2_add(old.left, outwards);
    outline->points[edge + 2] = gf_vec2_add(old.right, outwards);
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

/* From Start's centre to another trigger's, along the way that Start faces. */
static double from_start_to(const gf_corridor_layout *layout, gf_corridor_trigger trigger)
{
    const gf_corridor_box *start = &layout->triggers[GF_CORRIDOR_START];
    return gf_vec2_dot(start->facing, gf_vec2_sub(layout->triggers[trigger].center, start->center));
}

static void move_start_towards(gf_corridor_layout *layout, gf_corridor_trigger trigger,
                               double length)
{
    gf_corridor_box *start = &layout->triggers[GF_CORRIDOR_START];
    const double along = from_start_to(layout, trigger) < 0 ? -length : length;
    start->center = gf_vec2_add(start->center, gf_vec2_scale(start->facing, along));
}

static void mirror_front(gf_corridor_layout *layout)
{
    const gf_corridor_box *front = &layout->triggers[GF_CORRIDOR_FRONT];
    gf_corridor_box *back = &layout->triggers[GF_CORRIDOR_BACK];
    back->center = gf_vec2_sub(gf_corridor_stride(&layout->main), front->center);
    back->facing = gf_vec2_scale(front->facing, -1);
}

static bool make_edit(gf_corridor_layout *layout, gf_corridor_repair repair)
{
    const double length = repair.length;
    gf_vec2 *size = &layout->triggers[repair.trigger].size;
    switch (repair.edit) {
    case GF_CORRIDOR_LENGTHEN_JOG:
        return insert_passage(&layout->sub, course_of(&layout->sub), length);
    case GF_CORRIDOR_ADD_SIDESTEP:
        return insert_passage(&layout->sub, sideways_of(&layout->sub), length);
    case GF_CORRIDOR_LENGTHEN_LEGS:
        return lengthen_entry(&layout->main, length) && lengthen_exit(&layout->main, length);
    case GF_CORRIDOR_LENGTHEN_SUB_ENTRY:
        return lengthen_entry(&layout->sub, length);
    case GF_CORRIDOR_LENGTHEN_SUB_EXIT:
        return lengthen_exit(&layout->sub, length);
    case GF_CORRIDOR_RETRACT_START:
        move_start_towards(layout, GF_CORRIDOR_BACK, length);
        return true;
    case GF_CORRIDOR_PART_START:
        move_start_towards(layout, repair.trigger, -length);
        return true;
    case GF_CORRIDOR_MIRROR_FRONT:
        mirror_front(layout);
        return true;
    case GF_CORRIDOR_WIDEN_TRIGGER:
        size->y += length;
        return true;
    case GF_CORRIDOR_NARROW_TRIGGER:
        size->y -= length;
        return true;
    case GF_CORRIDOR_THICKEN_TRIGGER:
        size->x += length;
        return true;
    case GF_CORRIDOR_NO_EDIT:
        break;
    }
    return false;
}

bool gf_corridor_apply_repair(gf_corridor_layout *layout, gf_corridor_repair repair)
{
    gf_error ignored;
    return make_edit(layout, repair) && gf_corridor_prepare(layout, &ignored);
}

typedef struct {
    const gf_corridor_layout *layout;
    gf_corridor_is_cured *cures;
    const void *context;
    gf_corridor_edit edit;
} repair_search;

static bool succeeds(void *context, double length)
{
    const repair_search *search = context;
    gf_corridor_layout edited = *search->layout;
    return gf_corridor_apply_repair(&edited, (gf_corridor_repair){search->edit, length}) &&
           search->cures(&edited, search->context);
}

static gf_corridor_repair smallest(repair_search search, gf_corridor_edit edit, double most)
{
    search.edit = edit;
    const double length = gf_corridor_least_length(0.01, most, succeeds, &search);
    return (gf_corridor_repair){isnan(length) ? GF_CORRIDOR_NO_EDIT : edit, length};
}

gf_corridor_repair gf_corridor_repair_by_lengthening(const gf_corridor_layout *layout,
                                                     gf_corridor_is_cured *cures,
                                                     const void *context)
{
    const repair_search search = {layout, cures, context};
    /* A new jog closes any view, but changes the sub's shape, so it has to save half the length. */
    const gf_corridor_repair sidestep = smallest(search, GF_CORRIDOR_ADD_SIDESTEP, LONGEST_REPAIR);
    const double most = gf_or_default(2 * sidestep.length, LONGEST_REPAIR);
    const gf_corridor_repair jog = smallest(search, GF_CORRIDOR_LENGTHEN_JOG, most);
    /* There are two legs, so they are the smaller repair only at under half the length. */
    const gf_corridor_repair legs =
        smallest(search, GF_CORRIDOR_LENGTHEN_LEGS, gf_or_default(jog.length - 0.01, most) / 2);
    return legs.edit != GF_CORRIDOR_NO_EDIT  ? legs
           : jog.edit != GF_CORRIDOR_NO_EDIT ? jog
                                             : sidestep;
}

typedef struct {
    gf_corridor_sight_query query;
    double clearance, walk;
} sight_goal;

static bool hides(const gf_corridor_layout *edited, const void *context)
{
    const sight_goal *goal = context;
    return gf_corridor_stays_hidden(edited, goal->query, goal->clearance, goal->walk);
}

static bool delays_exit(const gf_corridor_layout *edited, const void *player)
{
    return gf_corridor_loads_before_exit(edited, player);
}

static bool is_in_order(const gf_corridor_layout *edited, const void *unused)
{
    (void)unused;
    gf_corridor_distances distances;
    gf_error ignored;
    return gf_corridor_measure_distances(edited, 0, &distances, &ignored) &&
           gf_corridor_triggers_in_order(&distances);
}

/* The least between the centres of Back and Start that keeps the player from touching both at
 * once, or from touching Back while what Start removed is still unloading. */
static double least_start_gap(const gf_corridor_layout *layout, const gf_corridor_player *player)
{
    const gf_corridor_box *boxes = layout->triggers;
    return (boxes[GF_CORRIDOR_BACK].size.x + boxes[GF_CORRIDOR_START].size.x) / 2 +
           2 * player->player_radius + fmax(player->player_speed * player->unload_time, 0.01);
}

gf_corridor_repair gf_corridor_repair_sight(const gf_corridor_layout *layout,
                                            const gf_corridor_player *player,
                                            gf_corridor_sight_query query, double time)
{
    const sight_goal goal = {query, gf_corridor_eye_clearance(player),
                             gf_corridor_reach(player, time)};
    return gf_corridor_repair_by_lengthening(layout, hides, &goal);
}

gf_corridor_repair gf_corridor_repair_stage(const gf_corridor_layout *layout,
                                            const gf_corridor_player *player, double walk)
{
    const sight_goal goal = {GF_CORRIDOR_START_STAGE, gf_corridor_eye_clearance(player), walk};
    return smallest((repair_search){layout, hides, &goal}, GF_CORRIDOR_RETRACT_START,
                    fabs(from_start_to(layout, GF_CORRIDOR_BACK)) -
                        least_start_gap(layout, player));
}

gf_corridor_repair gf_corridor_repair_exit_time(const gf_corridor_layout *layout,
                                                const gf_corridor_player *player)
{
    return smallest((repair_search){layout, delays_exit, player}, GF_CORRIDOR_LENGTHEN_LEGS,
                    LONGEST_REPAIR);
}

gf_corridor_repair gf_corridor_repair_order(const gf_corridor_layout *layout,
                                            const gf_corridor_player *player)
{
    repair_search search = {layout, is_in_order, .edit = GF_CORRIDOR_RETRACT_START};
    const double length = gf_corridor_ceil_cm(fabs(from_start_to(layout, GF_CORRIDOR_BACK)) +
                                              least_start_gap(layout, player));
    return succeeds(&search, length) ? (gf_corridor_repair){search.edit, length}
                                     : GF_CORRIDOR_NO_REPAIR;
}

/* The way into a segment, as a factor on its portal's heading. */
typedef enum { AT_EXIT = -1, AT_ENTRY = 1 } inwards;

/* From a portal's centre straight in to the facing wall. */
static double depth_at(const gf_corridor_segment *segment, gf_corridor_portal portal, inwards way)
{
    size_t wall;
    return gf_corridor_raycast(&segment->outline, gf_corridor_portal_centre(portal),
                               gf_vec2_scale(gf_corridor_portal_heading(portal), way), &wall);
}

gf_corridor_repair gf_corridor_repair_sub_legs(const gf_corridor_layout *layout)
{
    const gf_corridor_segment *sub = &layout->sub;
    const double lacking = depth_at(sub, sub->exit, AT_EXIT) - depth_at(sub, sub->entry, AT_ENTRY);
    return (gf_corridor_repair){lacking > 0 ? GF_CORRIDOR_LENGTHEN_SUB_ENTRY
                                            : GF_CORRIDOR_LENGTHEN_SUB_EXIT,
                                gf_corridor_rounded(fabs(lacking))};
}
