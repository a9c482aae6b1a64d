#include "corridor/verify/audit.h"

#define SAY GF_CORRIDOR_SAY

static double width_of(gf_corridor_portal portal)
{
    return gf_vec2_distance(portal.left, portal.right);
}

static double angle_between(gf_vec2 from, gf_vec2 to)
{
    return atan2(gf_vec2_cross(from, to), gf_vec2_dot(from, to));
}

/* Segments are never turned but by 180 degrees, so portals that meet must be alike as drawn. */
static bool check_portals(gf_corridor_audit *audit, const char *seam, gf_corridor_portal exit,
                          gf_corridor_portal entry, gf_vec2 at)
{
    const double wider = width_of(entry) - width_of(exit);
    const double angle =
        angle_between(gf_corridor_portal_heading(exit), gf_corridor_portal_heading(entry));
    if (hypot(wider, angle * width_of(exit)) / 2 <= audit->player->seam_tolerance)
        return true;
    gf_corridor_add_witness(audit, "seam-mismatch", at, at);
    gf_find(audit->findings, GF_ERROR, "seam-mismatch",
            GF_EVIDENCE(GF_WORD("seam", seam),
                        GF_FIGURE("width_difference", gf_corridor_tidy(wider)),
                        GF_FIGURE("angle_deg", gf_corridor_tidy(gf_degrees(angle))),
                        GF_CORRIDOR_POINT("", at)),
            "At the seam from %s, an exit %s m wide meets an entry %s m wide, turned by %s "
            "degrees.\nMake all four portals equally wide, and face them the same way.",
            seam, SAY(width_of(exit)), SAY(width_of(entry)), SAY(gf_degrees(angle)));
    return false;
}

/* New segments pivot on Front, but after Back are spawned at Back. They join up only if the two
 * triggers swap places when the main is turned about the middle of its portals. */
static void check_pivot(gf_corridor_audit *audit)
{
    const gf_corridor_layout *layout = audit->layout;
    const gf_corridor_box *back = &layout->triggers[GF_CORRIDOR_BACK];
    const gf_corridor_box *front = &layout->triggers[GF_CORRIDOR_FRONT];
    const gf_vec2 proper = gf_vec2_sub(gf_corridor_stride(&layout->main), front->center);
    const gf_vec2 offset = gf_corridor_tidy2(gf_vec2_sub(back->center, proper));
    const double angle = angle_between(gf_vec2_scale(front->facing, -1), back->facing);
    const gf_vec2 seam = gf_corridor_seam(layout, -1);
    const double tolerance = audit->player->seam_tolerance;
    const bool askew = fabs(angle) * gf_vec2_distance(seam, proper) > tolerance;
    if (!askew && gf_vec2_length(offset) <= tolerance)
        return;

    const gf_evidence *evidence = GF_EVIDENCE(
        GF_WORD("event", "back"), GF_WORD("trigger", "back"), GF_WORD("segment", "M-1"),
        GF_CORRIDOR_POINT("", seam), GF_CORRIDOR_POINT("offset_", offset),
        GF_FIGURE("angle_deg", gf_corridor_tidy(gf_degrees(angle))), GF_WORD("repair", "back"),
        GF_FIGURE("repair_length", gf_corridor_tidy(gf_vec2_length(offset))));
    gf_corridor_add_witness(audit, "seam-mismatch", seam, seam);
    if (askew)
        gf_find(audit->findings, GF_ERROR, "seam-mismatch", evidence,
                "After Back, the turned main is askew by %s degrees.\n"
                "Face Back the opposite way to Front, and centre it on (%s, %s).",
                SAY(gf_degrees(angle)), SAY(proper.x), SAY(proper.y));
    else
        gf_find(audit->findings, GF_ERROR, "seam-mismatch", evidence,
                "After Back, the turned main is off by (%s, %s) m.\n"
                "Centre Back on (%s, %s), as far from the entry as Front is from the exit.",
                SAY(offset.x), SAY(offset.y), SAY(proper.x), SAY(proper.y));
}

typedef struct {
    double area;
    double largest; /* of the parts, which has its middle `at` */
    gf_vec2 at;
} common_floor;

typedef struct {
    const gf_corridor_layout *layout;
    gf_corridor_tiling main, sub;
} tilings;

static tilings tilings_of(const gf_corridor_layout *layout)
{
    tilings tiled = {layout};
    gf_corridor_triangulate(&layout->main.outline, &tiled.main);
    gf_corridor_triangulate(&layout->sub.outline, &tiled.sub);
    return tiled;
}

/* A triangle of floor where it stands in the chain, and the box around it. */
typedef struct {
    gf_corridor_convex shape;
    gf_vec2 low, high;
} tile;

static size_t lay_tiles(const tilings *tiled, gf_corridor_instance instance, tile *tiles)
{
    const gf_corridor_tiling *tiling =
        gf_corridor_is_main(instance.place) ? &tiled->main : &tiled->sub;
    for (size_t i = 0; i < tiling->count; i++) {
        tiles[i].shape = gf_corridor_placed_triangle(
            &gf_corridor_segment_at(tiled->layout, instance.place)->outline, &tiling->triangles[i],
            gf_corridor_pose_of(tiled->layout, instance));
        const gf_vec2 *p = tiles[i].shape.points;
        tiles[i].low =
            (gf_vec2){fmin(p[0].x, fmin(p[1].x, p[2].x)), fmin(p[0].y, fmin(p[1].y, p[2].y))};
        tiles[i].high =
            (gf_vec2){fmax(p[0].x, fmax(p[1].x, p[2].x)), fmax(p[0].y, fmax(p[1].y, p[2].y))};
    }
    return tiling->count;
}

static bool boxes_meet(const tile *a, const tile *b)
{
    return a->low.x < b->high.x && b->low.x < a->high.x && a->low.y < b->high.y &&
           b->low.y < a->high.y;
}

static common_floor floor_in_common(const tilings *tiled, gf_corridor_instance a,
                                    gf_corridor_instance b)
{
    tile ours[GF_CORRIDOR_MAX_POINTS], theirs[GF_CORRIDOR_MAX_POINTS];
    const size_t our_count = lay_tiles(tiled, a, ours), their_count = lay_tiles(tiled, b, theirs);
    common_floor common = {0};
    for (size_t i = 0; i < our_count; i++) {
        for (size_t j = 0; j < their_count; j++) {
            if (!boxes_meet(&ours[i], &theirs[j]))
                continue;
            const gf_corridor_convex part = gf_corridor_common(&ours[i].shape, &theirs[j].shape);
            const double area = gf_corridor_area(part.points, part.count);
            common.area += area;
            if (area > common.largest) {
                common.largest = area;
                common.at = gf_corridor_tidy2(gf_corridor_middle(&part));
            }
        }
    }
    return common;
}

/* The floor that the sub and its turned self do not share; 0 if that is no more than a crack. */
static double asymmetry(const gf_corridor_layout *layout, double seam_tolerance)
{
    const gf_corridor_polygon *outline = &layout->sub.outline;
    const tilings tiled = tilings_of(layout);
    const common_floor common =
        floor_in_common(&tiled, (gf_corridor_instance){1, 1}, (gf_corridor_instance){1, -1});
    const double area =
        gf_corridor_tidy(2 * (gf_corridor_area(outline->points, outline->count) - common.area));
    double perimeter = 0;
    for (size_t i = 0; i < outline->count; i++)
        perimeter += gf_vec2_distance(outline->points[i], gf_corridor_vertex(outline, i + 1));
    return area > seam_tolerance * perimeter ? area : 0;
}

/* The sub that is kept after Back is walked backwards, so it must look the same that way. */
static void check_symmetry(gf_corridor_audit *audit)
{
    const gf_corridor_layout *layout = audit->layout;
    const double tolerance = audit->player->seam_tolerance, area = asymmetry(layout, tolerance);
    if (area == 0)
        return;

    gf_corridor_layout evened = *layout;
    gf_corridor_repair repair = gf_corridor_even_legs(layout);
    if (!gf_corridor_apply(&evened, repair) || asymmetry(&evened, tolerance) > 0)
        repair = GF_CORRIDOR_NO_REPAIR;
    const gf_vec2 middle = gf_vec2_scale(gf_corridor_stride(&layout->sub), 0.5);
    const gf_vec2 at = gf_vec2_add(gf_corridor_seam(layout, 1), middle);
    const gf_short_text redraw = gf_format_short(
        "Make it an S or a Z that is symmetric about (%s, %s)", SAY(middle.x), SAY(middle.y));
    gf_corridor_add_witness(audit, "sub-asymmetric", at, at);
    gf_find(audit->findings, GF_ERROR, "sub-asymmetric",
            GF_EVIDENCE(GF_FIGURE("area", area), GF_WORD("event", "back"), GF_WORD("segment", "S0"),
                        GF_CORRIDOR_POINT("", at), GF_CORRIDOR_REPAIR(repair)),
            "The sub differs from itself turned 180 degrees by %s m2, so the way back looks "
            "different.\n%s.",
            SAY(area), gf_corridor_advise(repair, redraw.text).text);
}

/* Every way in which two segments are live together, each once. */
static const struct {
    gf_corridor_instance a, b;
    const char *event;
} pairs[] = {
    {{0, 1}, {-1, 1}, "start"}, {{0, 1}, {1, 1}, "start"},  {{-1, 1}, {1, 1}, "start"},
    {{0, 1}, {2, 1}, "front"},  {{0, 1}, {3, 1}, "front"},  {{-1, 1}, {2, 1}, "front"},
    {{-1, 1}, {3, 1}, "front"}, {{0, 1}, {-2, -1}, "back"},
};

static bool is_apart(const gf_corridor_layout *layout, const void *crack_area)
{
    const tilings tiled = tilings_of(layout);
    for (size_t i = 0; i < GF_COUNT(pairs); i++)
        if (floor_in_common(&tiled, pairs[i].a, pairs[i].b).area > *(const double *)crack_area)
            return false;
    return true;
}

static void check_overlaps(gf_corridor_audit *audit)
{
    const gf_corridor_layout *layout = audit->layout;
    const double crack_area = audit->player->seam_tolerance * width_of(layout->main.entry);
    if (is_apart(layout, &crack_area))
        return;
    /* One repair parts every pair, since parting one could push another together. */
    const gf_corridor_repair repair = audit->repairs
                                          ? gf_corridor_lengthen(layout, is_apart, &crack_area)
                                          : GF_CORRIDOR_NO_REPAIR;
    const tilings tiled = tilings_of(layout);
    for (size_t i = 0; i < GF_COUNT(pairs); i++) {
        const common_floor common = floor_in_common(&tiled, pairs[i].a, pairs[i].b);
        if (common.area <= crack_area)
            continue;
        const gf_corridor_name a = gf_corridor_name_of(pairs[i].a.place);
        const gf_corridor_name b = gf_corridor_name_of(pairs[i].b.place);
        gf_corridor_add_witness(audit, "overlap", common.at, common.at);
        gf_find(audit->findings, GF_ERROR, "overlap",
                GF_EVIDENCE(GF_FIGURE("area", gf_corridor_tidy(common.area)),
                            GF_WORD("segment", a.text), GF_WORD("other_segment", b.text),
                            GF_WORD("event", pairs[i].event), GF_CORRIDOR_POINT("", common.at),
                            GF_CORRIDOR_REPAIR(repair)),
                "%s and %s%s share %s m2 of floor, around (%s, %s).\n"
                "%s, or cut back what sticks out there.",
                a.text, pairs[i].b.heading < 0 ? "the turned " : "", b.text, SAY(common.area),
                SAY(common.at.x), SAY(common.at.y),
                gf_corridor_advise(repair, "Jog the sub the other way").text);
    }
}

static void check_width(gf_corridor_audit *audit)
{
    const double width = width_of(audit->layout->main.entry);
    if (2 * audit->player->player_radius > width)
        gf_find(audit->findings, GF_WARNING, "player-too-wide",
                GF_EVIDENCE(GF_FIGURE("width", gf_corridor_tidy(width))),
                "A player %s m wide does not fit through a portal of %s m.\n"
                "Give player_radius in metres, whatever the layout's units.",
                SAY(2 * audit->player->player_radius), SAY(width));
}

void gf_corridor_audit_fit(gf_corridor_audit *audit)
{
    const gf_corridor_layout *layout = audit->layout;
    const bool exit_fits = check_portals(audit, "main to sub", layout->main.exit, layout->sub.entry,
                                         gf_corridor_seam(layout, 1));
    const bool entry_fits = check_portals(audit, "sub to main", layout->sub.exit,
                                          layout->main.entry, gf_corridor_seam(layout, 0));
    check_width(audit);
    check_symmetry(audit);
    if (exit_fits && entry_fits) {
        check_pivot(audit);
        check_overlaps(audit);
    }
}
