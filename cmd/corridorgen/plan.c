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
        points[i] = gf_corridor_place(pose, outline->points[i]);
    if (outline->count > 0)
        gf_series_add_polygon(series, points, outline->count);
}

static void draw_segments(gf_panel *panel, const gf_corridor_layout *layout, bool with_next)
{
    static const gf_corridor_instance next[] = {{2, 1}, {3, 1}, {-2, -1}};
    gf_series *mains = gf_panel_series(panel, GF_LINE, GF_BLACK, "main");
    gf_series *subs = gf_panel_series(panel, GF_LINE, GF_BLUE, "sub");
    for (int place = -1; place <= 1; place++)
        draw_outline(place == 0 ? mains : subs, &gf_corridor_segment_at(layout, place)->outline,
                     gf_corridor_pose_of(layout, (gf_corridor_instance){place, 1}));
    gf_series *later =
        with_next ? gf_panel_series(panel, GF_DASHES, GF_GREY, "spawned next") : NULL;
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

static void draw_sight_line(gf_series *series, const gf_corridor_witness *witness)
{
    gf_series_add(series, witness->eye.x, witness->eye.y);
    gf_series_add(series, witness->target.x, witness->target.y);
    gf_series_end_stroke(series);
}

/* One series for each code. */
static void draw_witnesses(gf_panel *panel, const gf_corridor_proof *proof)
{
    static const gf_style styles[] = {GF_LINE_AND_POINTS, GF_LINE, GF_DASHES, GF_THIN_LINE};
    const gf_corridor_witness *all = proof->witnesses;
    gf_series *series[GF_CORRIDOR_MAX_WITNESSES];
    size_t kinds = 0;
    for (size_t i = 0; i < proof->witness_count; i++) {
        size_t first = 0;
        while (strcmp(all[first].code, all[i].code) != 0)
            first++;
        if (gf_distance2(all[i].eye, all[i].target) == 0) {
            series[i] = NULL;
            gf_panel_mark(panel, all[i].eye, GF_RED, all[i].code);
            continue;
        }
        series[i] = first < i ? series[first]
                              : gf_panel_series(panel, styles[kinds++ % GF_COUNT(styles)], GF_RED,
                                                all[i].code);
        draw_sight_line(series[i], &all[i]);
    }
}

static void draw_first_sights(gf_panel *panel, const gf_corridor_proof *proof)
{
    gf_series *series = gf_panel_series(panel, GF_DASHES, GF_GREY,
                                        gf_label("first sight of the open end, %s s on",
                                                 gf_rounded(proof->max_unseen_load_time, 4).text)
                                            .text);
    for (size_t i = 0; i < GF_COUNT(proof->first_sights); i++)
        draw_sight_line(series, &proof->first_sights[i]);
}

void draw_plan(gf_report *report, const gf_corridor_layout *layout, const gf_corridor_proof *proof)
{
    gf_panel *panel = plan_panel(report, proof->passed ? "The live window: it passes"
                                                       : "The live window, and what gives it away");
    bool overlaps = false;
    for (size_t i = 0; i < proof->witness_count; i++)
        overlaps |= strcmp(proof->witnesses[i].code, "overlap") == 0;
    draw_segments(panel, layout, overlaps);
    draw_contents(panel, layout);
    if (proof->passed)
        draw_first_sights(panel, proof);
    draw_witnesses(panel, proof);
}
