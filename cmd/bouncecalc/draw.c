/* Plans of a level, and the curve of a law. */
#include "bounce/law.h"
#include "bouncecalc.h"

void draw_box(gf_series *series, gf_vec2 low, gf_vec2 high)
{
    const gf_vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    gf_series_add_polygon(series, corners, GF_COUNT(corners));
}

gf_panel *draw_field(gf_call *call, const char *title, const gf_bounce_level *level)
{
    gf_panel *panel = gf_report_panel(call->report, title, "x (units)", "y (units)");
    gf_panel_options(panel, GF_EQUAL_AXES);
    gf_panel_range(panel, GF_X_AXIS, 0, level->field.x);
    gf_panel_range(panel, GF_Y_AXIS, 0, level->field.y);
    gf_series *solid = NULL;
    for (size_t i = 0; panel && i < level->brick_count; i++) {
        if (level->bricks[i].hits > 0)
            continue;
        solid = solid ? solid : gf_panel_series(panel, GF_AREA, GF_BLACK, "solid");
        draw_box(solid, level->bricks[i].low, level->bricks[i].high);
    }
    draw_box(gf_panel_series(panel, GF_THIN_LINE, GF_GREY, NULL), (gf_vec2){0, 0}, level->field);
    return panel;
}

void draw_bricks(gf_panel *panel, const gf_bounce_level *level, const bool *marked,
                 const char *label)
{
    gf_series *fills[2] = {NULL, NULL};
    for (size_t i = 0; panel && i < level->brick_count; i++) {
        const bool is_marked = marked && marked[i];
        if (level->bricks[i].hits == 0)
            continue;
        if (!fills[is_marked])
            fills[is_marked] = gf_panel_series(panel, GF_AREA, is_marked ? GF_RED : GF_SKY,
                                               is_marked ? label : "brick");
        draw_box(fills[is_marked], level->bricks[i].low, level->bricks[i].high);
    }
}

gf_panel *draw_law(gf_call *call, const gf_bounce_config *game, int64_t rally)
{
    enum { STEPS = 200 }; /* on each side of the centre */
    gf_panel *panel = gf_report_panel(call->report, "Angle across the paddle", "offset (units)",
                                      "angle from straight up (deg)");
    gf_series *curve = gf_panel_series(panel, GF_LINE, GF_BLUE, gf_bounce_law_names[game->law]);
    gf_bounce_impact impact = {0, gf_bounce_default_incoming(game), game->paddle_vx, rally};
    for (int step = -STEPS; panel && step <= STEPS; step++) {
        impact.offset = gf_bounce_reach(game) * step / STEPS;
        gf_series_add(curve, impact.offset, gf_bounce_angle_deg(gf_bounce_hit(game, impact)));
    }
    return panel;
}
