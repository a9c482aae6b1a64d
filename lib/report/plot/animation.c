/* Collecting what an animation shows. Motion is sampled and held, as a screen holds a game's frame,
 * so a low frame rate looks as it would in the game. */
#include "report/plot/plot_model.h"

#include <string.h>

/* The first frame that starts at `t` or later. */
static size_t frame_from(double t)
{
    return (size_t)ceil(gf_clamp(t, 0, GF_LONGEST_ANIMATION) * GF_ANIMATION_RATE - 1e-6);
}

int gf_plot_last_frame(const gf_plot *plot)
{
    return (int)frame_from(plot->seconds);
}

bool gf_series_pose(gf_series *series, double t, const gf_vec2 *points, size_t count)
{
    if (!series || t > GF_LONGEST_ANIMATION)
        return false;
    const size_t start = frame_from(t) * count;
    series->pose_size = count;
    while (series->poses.count < start + count) {
        const size_t next = series->poses.count;
        const gf_vec2 held =
            next < count ? (gf_vec2){GF_NULL, GF_NULL} : series->poses.items[next - count];
        if (!GF_PUSH(&series->poses, held)) {
            series->plot->arena.failed = true;
            return false;
        }
    }
    memcpy(&series->poses.items[start], points, count * sizeof *points);
    return true;
}

const gf_vec2 *gf_series_pose_at(const gf_series *series, int frame)
{
    return &series->poses.items[gf_min_size((size_t)frame * series->pose_size,
                                            series->poses.count - series->pose_size)];
}

void gf_panel_play_for(gf_panel *panel, double seconds)
{
    if (panel)
        panel->plot->seconds = fmax(panel->plot->seconds, seconds);
}

int gf_panel_lane(gf_panel *panel, const char *label)
{
    if (!panel)
        return 0;
    gf_plot *plot = panel->plot;
    const gf_annotation tick = {GF_TICK,
                                GF_X_AXIS,
                                {panel->lanes, 0},
                                .label = plot->overlay ? plot->overlay_label
                                                       : gf_arena_text(&plot->arena, label)};
    plot->arena.failed |= !GF_PUSH(&panel->annotations, tick);
    panel->ranges[GF_X_AXIS] = (gf_extent){-0.5, panel->lanes + 0.5};
    return panel->lanes++;
}
