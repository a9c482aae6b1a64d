/* Whether segments join up: equal portals, a Back that mirrors Front, a symmetric sub, and no
 * floor shared between live segments. */
#include "corridor/verify/verifier.h"

#define DIGITS GF_CORRIDOR_DIGITS
#define BY_DOORS "If your game joins segments door to door, give `pivot=portal`."

static double width_of(gf_corridor_portal portal)
{
    return gf_vec2_distance(portal.left, portal.right);
}

static double angle_between(gf_vec2 from, gf_vec2 to)
{
    return atan2(gf_vec2_cross(from, to), gf_vec2_dot(from, to));
}

/* Segments are never turned but by 180 degrees, so portals that meet must be alike as drawn. */
static bool check_portals(gf_corridor_verifier *verifier, const char *seam, gf_corridor_portal exit,
                          gf_corridor_portal entry, gf_vec2 at)
{
    const double wider = width_of(entry) - width_of(exit);
    const double angle =
        angle_between(gf_corridor_portal_heading(exit), gf_corridor_portal_heading(entry));
    if (hypot(wider, angle * width_of(exit)) / 2 <= verifier->player->seam_tolerance)
        return true;
    gf_corridor_add_witness(verifier, GF_CORRIDOR_FINDING(SEAM_MISMATCH), at, at);
    gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(SEAM_MISMATCH),
                    GF_EVIDENCE(GF_WORD("seam", seam),
                                GF_FIGURE("width_difference", gf_corridor_rounded(wider)),
                                GF_FIGURE("angle_deg", gf_corridor_rounded(gf_degrees(angle))),
                                GF_CORRIDOR_POINT("", at)),
                    "At the seam from %s, an exit %s m wide meets an entry %s m wide, turned by %s "
                    "degrees.\nMake all four portals equally wide, and face them the same way.",
                    seam, DIGITS(width_of(exit)), DIGITS(width_of(entry)),
                    DIGITS(gf_degrees(angle)));
    return false;
}

/* New segments pivot on Front, but after Back are spawned at Back. They join up only if the two
 * triggers swap places when the main is turned about the middle of its portals. */
static void check_pivot(gf_corridor_verifier *verifier)
{
    const gf_corridor_layout *layout = verifier->layout;
    const gf_corridor_box *back = &layout->triggers[GF_CORRIDOR_BACK];
    const gf_corridor_box *front = &layout->triggers[GF_CORRIDOR_FRONT];
    const gf_vec2 proper = gf_vec2_sub(gf_corridor_stride(&layout->main), front->center);
    const gf_vec2 offset = gf_corridor_rounded_point(gf_vec2_sub(back->center, proper));
    const double angle = angle_between(gf_vec2_scale(front->facing, -1), back->facing);
    const gf_vec2 seam = gf_corridor_seam(layout, -1);
    const double tolerance = verifier->player->seam_tolerance;
    const bool askew = fabs(angle) * gf_vec2_distance(seam, proper) > tolerance;
    if (!askew && gf_vec2_length(offset) <= tolerance)
        return;

    const gf_corridor_repair repair = gf_corridor_offer(
        verifier, (gf_corridor_repair){GF_CORRIDOR_MIRROR_FRONT,
                                       gf_corridor_rounded(gf_vec2_length(offset))});
    const gf_evidence *evidence = GF_EVIDENCE(
        GF_WORD("event", "back"), GF_WORD("trigger", "back"), GF_WORD("segment", "M-1"),
        GF_CORRIDOR_POINT("", seam), GF_CORRIDOR_POINT("offset_", offset),
        GF_FIGURE("angle_deg", gf_corridor_rounded(gf_degrees(angle))), GF_CORRIDOR_REPAIR(repair));
    gf_corridor_add_witness(verifier, GF_CORRIDOR_FINDING(SEAM_MISMATCH), seam, seam);
    if (askew)
        gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(SEAM_MISMATCH), evidence,
                        "After Back, the turned main is askew by %s degrees.\n"
                        "Face Back the opposite way to Front, and centre it on (%s, %s). " BY_DOORS,
                        DIGITS(gf_degrees(angle)), DIGITS(proper.x), DIGITS(proper.y));
    else
        gf_findings_add(
            verifier->findings, GF_CORRIDOR_FINDING(SEAM_MISMATCH), evidence,
            "After Back, the turned main is off by (%s, %s) m.\n"
            "Centre Back on (%s, %s), as far from the entry as Front is from the exit. " BY_DOORS,
            DIGITS(offset.x), DIGITS(offset.y), DIGITS(proper.x), DIGITS(proper.y));
}

typedef struct {
    double area;
    double largest; /* of the parts, which has its middle `at` */
    gf_vec2 at;
} common_floor;

/* A triangle of floor where it stands in the chain, and the box around it. */
typedef struct {
    gf_corridor_convex shape;
    gf_vec2 low, high;
} placed_triangle;

static size_t place_triangles(const gf_corridor_floors *floors, gf_corridor_instance instance,
                              placed_triangle *triangles)
{
    const gf_corridor_triangulation *triangulation =
        gf_corridor_is_main(instance.place) ? &floors->main : &floors->sub;
    for (size_t i = 0; i < triangulation->count; i++) {
        triangles[i].shape = gf_corridor_placed_triangle(
            &gf_corridor_segment_at(floors->layout, instance.place)->outline,
            &triangulation->triangles[i], gf_corridor_pose_of(floors->layout, instance));
        const gf_vec2 *p = triangles[i].shape.points;
        triangles[i].low =
            (gf_vec2){fmin(p[0].x, fmin(p[1].x, p[2].x)), fmin(p[0].y, fmin(p[1].y, p[2].y))};
        triangles[i].high =
            (gf_vec2){fmax(p[0].x, fmax(p[1].x, p[2].x)), fmax(p[0].y, fmax(p[1].y, p[2].y))};
    }
    return triangulation->count;
}

static bool boxes_meet(const placed_triangle *a, const placed_triangle *b)
{
    return a->low.x < b->high.x && b->low.x < a->high.x && a->low.y < b->high.y &&
           b->low.y < a->high.y;
}

static common_floor floor_in_common(const gf_corridor_floors *floors, gf_corridor_instance a,
                                    gf_corridor_instance b)
{
    placed_triangle ours[GF_CORRIDOR_MAX_POINTS], theirs[GF_CORRIDOR_MAX_POINTS];
    const size_t our_count = place_triangles(floors, a, ours),
                 their_count = place_triangles(floors, b, theirs);
    common_floor common = {0};
    for (size_t i = 0; i < our_count; i++) {
        for (size_t j = 0; j < their_count; j++) {
            if (!boxes_meet(&ours[i], &theirs[j]))
                continue;
            const gf_corridor_convex part =
                gf_corridor_intersection(&ours[i].shape, &theirs[j].shape);
            const double area = gf_corridor_area(&part);
            common.area += area;
            if (area > common.largest) {
                common.largest = area;
                common.at = gf_corridor_rounded_point(gf_corridor_vertex_centroid(&part));
            }
        }
    }
    return common;
}

/* The floor that the sub and its turned self do not share; 0 if that is no more than a crack. */
static double asymmetry(const gf_corridor_layout *layout, double seam_tolerance)
{
    const gf_corridor_polygon *outline = &layout->sub.outline;
    const gf_corridor_floors floors = gf_corridor_floors_of(layout);
    const common_floor common =
        floor_in_common(&floors, (gf_corridor_instance){1, 1}, (gf_corridor_instance){1, -1});
    const double area = gf_corridor_rounded(
        2 * (gf_corridor_signed_area(outline->points, outline->count) - common.area));
    double perimeter = 0;
    for (size_t i = 0; i < outline->count; i++)
        perimeter += gf_vec2_distance(outline->points[i], gf_corridor_vertex(outline, i + 1));
    return area > seam_tolerance * perimeter ? area : 0;
}

/* The sub that is kept after Back is walked backwards, so it must look the same that way. */
static void check_symmetry(gf_corridor_verifier *verifier)
{
    const gf_corridor_layout *layout = verifier->layout;
    const double tolerance = verifier->player->seam_tolerance, area = asymmetry(layout, tolerance);
    if (area == 0)
        return;

    gf_corridor_layout evened = *layout;
    gf_corridor_repair repair = gf_corridor_repair_sub_legs(layout);
    if (!gf_corridor_apply_repair(&evened, repair) || asymmetry(&evened, tolerance) > 0)
        repair = GF_CORRIDOR_NO_REPAIR;
    gf_corridor_offer(verifier, repair);
    const gf_vec2 middle = gf_vec2_scale(gf_corridor_stride(&layout->sub), 0.5);
    const gf_vec2 at = gf_vec2_add(gf_corridor_seam(layout, 1), middle);
    const gf_short_text redraw = gf_format_short(
        "Make it an S or a Z that is symmetric about (%s, %s)", DIGITS(middle.x), DIGITS(middle.y));
    gf_corridor_add_witness(verifier, GF_CORRIDOR_FINDING(SUB_ASYMMETRIC), at, at);
    gf_findings_add(
        verifier->findings, GF_CORRIDOR_FINDING(SUB_ASYMMETRIC),
        GF_EVIDENCE(GF_FIGURE("area", area), GF_WORD("event", "back"), GF_WORD("segment", "S0"),
                    GF_CORRIDOR_POINT("", at), GF_CORRIDOR_REPAIR(repair)),
        "The sub differs from itself turned 180 degrees by %s m2, so the way back looks "
        "different.\n%s.",
        DIGITS(area), gf_corridor_repair_advice(repair, redraw.text).text);
}

typedef struct {
    gf_corridor_instance a, b;
    const char *event;
} live_pair;

/* Every way in which two segments are live together, each once. */
static const live_pair pairs[] = {
    {{0, 1}, {-1, 1}, "start"}, {{0, 1}, {1, 1}, "start"},  {{-1, 1}, {1, 1}, "start"},
    {{0, 1}, {2, 1}, "front"},  {{0, 1}, {3, 1}, "front"},  {{-1, 1}, {2, 1}, "front"},
    {{-1, 1}, {3, 1}, "front"}, {{0, 1}, {-2, -1}, "back"},
};

static bool is_apart(const gf_corridor_layout *layout, const void *crack_area)
{
    const gf_corridor_floors floors = gf_corridor_floors_of(layout);
    for (size_t i = 0; i < GF_COUNT(pairs); i++)
        if (floor_in_common(&floors, pairs[i].a, pairs[i].b).area > *(const double *)crack_area)
            return false;
    return true;
}

static void report_overlap(gf_corridor_verifier *verifier, const live_pair *pair,
                           common_floor common, gf_corridor_repair repair)
{
    const gf_corridor_name a = gf_corridor_name_of(pair->a.place);
    const gf_corridor_name b = gf_corridor_name_of(pair->b.place);
    gf_corridor_add_witness(verifier, GF_CORRIDOR_FINDING(OVERLAP), common.at, common.at);
    gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(OVERLAP),
                    GF_EVIDENCE(GF_FIGURE("area", gf_corridor_rounded(common.area)),
                                GF_WORD("segment", a.text), GF_WORD("other_segment", b.text),
                                GF_WORD("event", pair->event), GF_CORRIDOR_POINT("", common.at),
                                GF_CORRIDOR_REPAIR(repair)),
                    "%s and %s%s share %s m2 of floor, around (%s, %s).\n"
                    "%s, or cut back what sticks out there.",
                    a.text, pair->b.heading < 0 ? "the turned " : "", b.text, DIGITS(common.area),
                    DIGITS(common.at.x), DIGITS(common.at.y),
                    gf_corridor_repair_advice(repair, "Jog the sub the other way").text);
}

static void check_overlaps(gf_corridor_verifier *verifier)
{
    const gf_corridor_layout *layout = verifier->layout;
    const double crack_area = verifier->player->seam_tolerance * width_of(layout->main.entry);
    const gf_corridor_floors floors = gf_corridor_floors_of(layout);
    common_floor shared[GF_COUNT(pairs)];
    bool overlaps = false;
    for (size_t i = 0; i < GF_COUNT(pairs); i++) {
        shared[i] = floor_in_common(&floors, pairs[i].a, pairs[i].b);
        overlaps |= shared[i].area > crack_area;
    }
    /* One repair parts every pair, since parting one could push another together. */
    const gf_corridor_repair repair =
        overlaps && verifier->repairs
            ? gf_corridor_repair_by_lengthening(layout, is_apart, &crack_area)
            : GF_CORRIDOR_NO_REPAIR;
    gf_corridor_offer(verifier, repair);
    for (size_t i = 0; i < GF_COUNT(pairs); i++)
        if (shared[i].area > crack_area)
            report_overlap(verifier, &pairs[i], shared[i], repair);
}

void gf_corridor_check_width(const gf_corridor_player *player, double width, const char *way,
                             gf_findings *findings)
{
    if (2 * player->player_radius > width)
        gf_findings_add(findings, GF_CORRIDOR_FINDING(PLAYER_TOO_WIDE),
                        GF_EVIDENCE(GF_FIGURE("width", gf_corridor_rounded(width))),
                        "A player %s m wide does not fit through a %s of %s m.\n"
                        "Give `player_radius` in metres, whatever the layout's units.",
                        DIGITS(2 * player->player_radius), way, DIGITS(width));
}

void gf_corridor_check_seams(gf_corridor_verifier *verifier)
{
    const gf_corridor_layout *layout = verifier->layout;
    const bool exit_fits = check_portals(verifier, "main to sub", layout->main.exit,
                                         layout->sub.entry, gf_corridor_seam(layout, 1));
    const bool entry_fits = check_portals(verifier, "sub to main", layout->sub.exit,
                                          layout->main.entry, gf_corridor_seam(layout, 0));
    gf_corridor_check_width(verifier->player, width_of(verifier->layout->main.entry), "portal",
                            verifier->findings);
    check_symmetry(verifier);
    if (!exit_fits || !entry_fits)
        return;
    if (verifier->logic->pivot != GF_CORRIDOR_ON_PORTAL)
        check_pivot(verifier);
    check_overlaps(verifier);
}
