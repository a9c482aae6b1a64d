/* The floor plan in a plot, with the witnesses of what is wrong. */
#include "corridorgen.h"

gf_panel *plan_panel(gf_report *report, const char *title)
{
    gf_panel *panel = gf_report_panel(report, title, "x (m)", "y (m)");
    gf_panel_options(panel, GF_EQUAL_AXES);
    return panel;
}

void draw_outline(gf_series *series, const gf_corridor_polygon *outline, gf_corridor_pose pose)
{
    gf_vec2 points[GF_CORRIDOR_MAX_POINTS];
    for (size_t i = 0; i < outline->count; i++)
        points[i] = gf_corridor_transform(pose, outline->points[i]);
    if (outline->count > 0)
        gf_series_add_polygon(series, points, outline->count);
}

void draw_line(gf_series *series, gf_vec2 from, gf_vec2 to)
{
    gf_series_add(series, from.x, from.y);
    gf_series_add(series, to.x, to.y);
    gf_series_end_stroke(series);
}

static void draw_walls(gf_series *walls, gf_series *portals, const gf_corridor_layout *layout,
                       int place)
{
    const gf_corridor_segment *segment = gf_corridor_segment_at(layout, place);
    const gf_corridor_polygon *outline = &segment->outline;
    const gf_vec2 seam = gf_corridor_seam(layout, place);
    const size_t entry = gf_corridor_entry_edge(segment), exit = gf_corridor_exit_edge(segment);
    for (size_t i = 0; i < outline->count; i++)
        draw_line(i == entry || i == exit ? portals : walls, gf_vec2_add(seam, outline->points[i]),
                  gf_vec2_add(seam, gf_corridor_vertex(outline, i + 1)));
}

typedef enum { BEHIND = -1, AHEAD = 1 } open_end;

/* Names the main that will stand beyond an open end. */
static void name_next_main(gf_panel *panel, const gf_corridor_layout *layout, open_end way)
{
    const gf_corridor_portal entry = layout->main.entry;
    const gf_vec2 seam = gf_corridor_seam(layout, way == AHEAD ? 2 : -1);
    const double beyond = (double)way * gf_vec2_length(gf_corridor_seam(layout, 2)) / 25;
    const gf_vec2 at = gf_vec2_add(seam, gf_vec2_scale(gf_corridor_portal_heading(entry), beyond));
    const gf_vec2 edge = gf_vec2_lerp(seam, at, 1.5);
    gf_panel_text(panel, at, GF_GREY, gf_corridor_name_of(2 * way).text);
    /* A stroke of one point draws nothing, but the axes make room for it. */
    gf_series_add(gf_panel_series(panel, GF_THIN_LINE, GF_GREY, NULL), edge.x, edge.y);
}

static void draw_window(gf_panel *panel, const gf_corridor_layout *layout)
{
    gf_series *mains = gf_panel_series(panel, GF_LINE, GF_BLACK, "main M0");
    gf_series *subs = gf_panel_series(panel, GF_LINE, GF_BLUE, "subs S-1, S0");
    gf_series *portals = gf_panel_series(panel, GF_THIN_LINE, GF_GREY, "portal");
    for (int place = -1; place <= 1; place++)
        draw_walls(place == 0 ? mains : subs, portals, layout, place);
    name_next_main(panel, layout, BEHIND);
    name_next_main(panel, layout, AHEAD);
}

static void draw_next(gf_panel *panel, const gf_corridor_layout *layout)
{
    static const gf_corridor_instance next[] = {{2, 1}, {3, 1}, {-2, -1}, {-2, 1}, {-3, 1}};
    gf_series *later = gf_panel_series(panel, GF_DASHES, GF_GREY, "also live at times");
    for (size_t i = 0; i < GF_COUNT(next); i++)
        draw_outline(later, &gf_corridor_segment_at(layout, next[i].place)->outline,
                     gf_corridor_pose_of(layout, next[i]));
}

static void draw_contents(gf_panel *panel, const gf_corridor_layout *layout)
{
    static const gf_colour colours[] = {GF_ORANGE, GF_GREEN, GF_PURPLE};
    if (layout->stage_zone.count > 0)
        draw_outline(gf_panel_series(panel, GF_AREA, GF_SKY, "anomaly zone"), &layout->stage_zone,
                     (gf_corridor_pose){.axis = {1, 0}});
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        const gf_corridor_convex box = gf_corridor_box_corners(&layout->triggers[i]);
        gf_series_add_polygon(
            gf_panel_series(panel, GF_LINE, colours[i], gf_corridor_trigger_titles[i]), box.points,
            box.count);
    }
}

static bool is_spot(const gf_corridor_witness *witness)
{
    return gf_vec2_distance(witness->eye, witness->target) == 0;
}

static bool is_first_of_its_code(const gf_corridor_witness *all, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(all[i].code, all[index].code) == 0)
            return false;
    return true;
}

static void draw_lines_of(gf_series *series, const gf_corridor_proof *proof, const char *code)
{
    for (size_t i = 0; i < proof->witness_count; i++)
        if (strcmp(proof->witnesses[i].code, code) == 0)
            draw_line(series, proof->witnesses[i].eye, proof->witnesses[i].target);
}

static void draw_witnesses(gf_panel *panel, const gf_corridor_proof *proof)
{
    static const gf_style styles[] = {GF_LINE, GF_THIN_LINE, GF_DASHES, GF_LINE_AND_POINTS};
    const gf_corridor_witness *all = proof->witnesses;
    size_t kinds = 0;
    for (size_t i = 0; i < proof->witness_count; i++) {
        if (is_spot(&all[i]))
            gf_panel_mark(panel, all[i].eye, GF_RED, all[i].code);
        else if (is_first_of_its_code(all, i))
            draw_lines_of(
                gf_panel_series(panel, styles[kinds++ % GF_COUNT(styles)], GF_RED, all[i].code),
                proof, all[i].code);
    }
    gf_series *eyes = kinds > 0 ? gf_panel_series(panel, GF_POINTS, GF_BLACK, "eye") : NULL;
    for (size_t i = 0; i < proof->witness_count; i++)
        if (!is_spot(&all[i]))
            gf_series_add(eyes, all[i].eye.x, all[i].eye.y);
}

static void draw_first_sights(gf_panel *panel, const gf_corridor_proof *proof)
{
    gf_series *series =
        gf_panel_series(panel, GF_DASHES, GF_GREY,
                        gf_format_short("first sight of the open end, %s s on",
                                        gf_format_rounded(proof->max_unseen_load_time, 4).text)
                            .text);
    for (size_t i = 0; i < GF_COUNT(proof->first_sights); i++)
        draw_line(series, proof->first_sights[i].eye, proof->first_sights[i].target);
}

static bool has_witness(const gf_corridor_proof *proof, gf_finding_type type)
{
    bool found = false;
    for (size_t i = 0; i < proof->witness_count; i++)
        found |= strcmp(proof->witnesses[i].code, type.code) == 0;
    return found;
}

void draw_plan(gf_report *report, const gf_corridor_layout *layout, const gf_corridor_proof *proof)
{
    gf_panel *panel = plan_panel(report, proof->passed ? "The live window: it passes"
                                                       : "The live window, and where it fails");
    if (has_witness(proof, GF_CORRIDOR_FINDING(OVERLAP)) ||
        has_witness(proof, GF_CORRIDOR_FINDING(TRIGGER_INTRUDES)))
        draw_next(panel, layout);
    draw_window(panel, layout);
    draw_contents(panel, layout);
    if (proof->passed)
        draw_first_sights(panel, proof);
    draw_witnesses(panel, proof);
}
