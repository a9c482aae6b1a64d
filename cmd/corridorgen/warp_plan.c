/* A warp layout in a plot: its floor, and the views before and after a warp drawn over each other.
 */
#include "corridor/warp/views.h"
#include "warps.h"

static const gf_corridor_pose as_drawn = {.axis = {1, 0}};

static void draw_box(gf_series *series, const gf_corridor_box *box, gf_corridor_pose pose)
{
    const gf_corridor_convex corners = gf_corridor_moved(gf_corridor_box_corners(box), pose);
    gf_series_add_polygon(series, corners.points, corners.count);
}

void draw_warp_floor(gf_panel *panel, const gf_corridor_warp_layout *layout)
{
    static const gf_colour colours[] = {GF_PURPLE, GF_ORANGE, GF_BLUE};
    if (layout->stage_zone.count > 0)
        draw_outline(gf_panel_series(panel, GF_AREA, GF_SKY, "anomaly zone"), &layout->stage_zone,
                     as_drawn);
    draw_outline(gf_panel_series(panel, GF_LINE, GF_BLACK, "floor"), &layout->floor, as_drawn);
    for (size_t i = 0; i < layout->warp_count; i++) {
        const gf_corridor_warp *warp = &layout->warps[i];
        const gf_colour colour = colours[i % GF_COUNT(colours)];
        const gf_corridor_name name = gf_corridor_warp_name(i);
        draw_box(gf_panel_series(panel, GF_LINE, colour, name.text), &warp->trigger, as_drawn);
        draw_box(
            gf_panel_series(panel, GF_DASHES, colour, gf_format_short("%s lands", name.text).text),
            &warp->trigger, gf_corridor_warp_pose(warp));
    }
}

/* What is seen from `eye` once it has been moved by `pose`, brought back to where it was. */
static void draw_view(gf_series *series, const gf_corridor_polygon *floor, gf_vec2 eye,
                      gf_corridor_pose pose)
{
    gf_vec2 outline[2 * GF_CORRIDOR_MAX_POINTS];
    const size_t count = gf_corridor_view_from(floor, gf_corridor_transform(pose, eye), outline);
    for (size_t i = 0; i < count; i++)
        outline[i] = gf_corridor_transform(gf_corridor_inverse(pose), outline[i]);
    gf_series_add_polygon(series, outline, count);
}

static void draw_views(gf_report *report, const gf_corridor_warp_layout *layout, size_t index,
                       const gf_corridor_warp_check *check)
{
    const gf_corridor_pose pose = gf_corridor_warp_pose(&layout->warps[index]);
    if (gf_corridor_distance_outside(&layout->floor, gf_corridor_transform(pose, check->eye)) >
        1e-5)
        return;
    gf_panel *panel =
        plan_panel(report, gf_format_short("The two views at warp %zu", index + 1).text);
    draw_view(gf_panel_series(panel, GF_AREA, GF_SKY, "before"), &layout->floor, check->eye,
              as_drawn);
    draw_view(gf_panel_series(panel, GF_LINE, GF_ORANGE, "after"), &layout->floor, check->eye,
              pose);
    draw_line(gf_panel_series(panel, GF_THIN_LINE, GF_RED, NULL), check->eye, check->target);
    gf_panel_mark(panel, check->eye, GF_BLACK, "eye");
    gf_panel_mark(panel, check->target, GF_RED, "differs");
}

void draw_warp_proof(gf_report *report, const gf_corridor_warp_layout *layout,
                     const gf_corridor_warp_proof *proof)
{
    gf_panel *panel =
        plan_panel(report, proof->passed ? "The loop: it passes" : "The loop, which fails");
    draw_warp_floor(panel, layout);
    gf_series *lines = NULL;
    for (size_t i = 0; i < layout->warp_count; i++) {
        const gf_corridor_warp_check *check = &proof->warps[i];
        if (check->hidden || isnan(check->eye.x))
            continue;
        if (!lines) {
            lines = gf_panel_series(panel, GF_LINE_AND_POINTS, GF_RED,
                                    GF_CORRIDOR_FINDING(WARP_VISIBLE).code);
            draw_views(report, layout, i, check);
        }
        draw_line(lines, check->eye, check->target);
    }
}
