#include "hover_plot.h"

static const gf_vec2 nowhere = {GF_NULL, GF_NULL};

/* Of the solid box that has the body's inertia. */
static gf_vec3 half_size_of(const gf_pd_model *model)
{
    const gf_vec3 i = gf_vec3_scale(model->inertia, 1.5 / model->config.mass);
    return (gf_vec3){sqrt(fmax(0, i.y + i.z - i.x)), sqrt(fmax(0, i.x + i.z - i.y)),
                     sqrt(fmax(0, i.x + i.y - i.z))};
}

/* The view travels with the body. */
static hover_view start_view(const hover_plot *plot, gf_report *report, const char *title,
                             gf_pd_axis across)
{
    gf_panel *panel =
        gf_report_panel(report, title, "from the centre ({length})", "height ({length})");
    const double low = fmin(0, plot->rig->config.kerb.y) - 0.1 * plot->reach;
    gf_panel_options(panel, GF_ANIMATED | GF_EQUAL_AXES);
    gf_panel_range(panel, GF_X_AXIS, -plot->reach, plot->reach);
    gf_panel_range(panel, GF_Y_AXIS, low, GF_AUTO);
    gf_panel_play_for(panel, plot->rig->model.config.duration);
    hover_view view = {across, gf_panel_series(panel, GF_LINE, GF_GREY, NULL)};
    view.rays = gf_panel_series(panel, GF_LINE, GF_ORANGE, NULL);
    view.body = gf_panel_series(panel, GF_THICK_LINE, GF_BLUE, NULL);
    return view;
}

void hover_plot_start(hover_plot *plot, gf_report *report, const gf_pd_rig *rig)
{
    *plot = (hover_plot){
        rig,
        gf_report_panel(report, "Height of the centre of mass", "time (s)", "height ({length})"),
        .half_size = half_size_of(&rig->model)};
    plot->height = gf_panel_series(plot->heights, GF_LINE, GF_BLUE, NULL);
    plot->ground = gf_panel_series(plot->heights, GF_THIN_LINE, GF_GREY, "ground");
    if (rig->springs.count > 1) {
        plot->roll = gf_panel_series(gf_report_panel(report, "Roll", "time (s)", "tilt (deg)"),
                                     GF_LINE, GF_ORANGE, NULL);
        plot->pitch =
            gf_panel_series(gf_report_panel(report, "Pitch, nose up", "time (s)", "tilt (deg)"),
                            GF_LINE, GF_GREEN, NULL);
    }
    plot->reach = fmax(gf_vec3_length(plot->half_size), rig->config.ride_height);
    for (size_t i = 0; i < rig->springs.count; i++)
        plot->reach = fmax(plot->reach, gf_vec3_length(rig->springs.mounts[i].at));
    plot->reach *= 1.3;
    plot->views[0] = start_view(plot, report, "From the side", GF_PD_X);
    plot->views[1] = start_view(plot, report, "From the end", gf_pd_side_axis(rig->model.up));
}

static gf_vec2 in_view(const hover_plot *plot, const hover_view *view, const gf_pd_state *state,
                       gf_vec3 point)
{
    return (gf_vec2){gf_pd_component(gf_vec3_sub(point, state->position), view->across),
                     gf_pd_component(point, plot->rig->model.up)};
}

static void pose_ground(const hover_plot *plot, const hover_view *view, const gf_pd_state *state)
{
    const gf_pd_springs *springs = &plot->rig->springs;
    const double x = state->position.x, seen = view->across == GF_PD_X ? plot->reach : 0;
    const double edge = gf_clamp(springs->kerb.x - x, -plot->reach, plot->reach),
                 behind = gf_pd_ground_height(springs, x - seen),
                 ahead = gf_pd_ground_height(springs, x + seen);
    const gf_vec2 line[] = {
        {-plot->reach, behind}, {edge, behind}, {edge, ahead}, {plot->reach, ahead}};
    gf_series_pose(view->ground, state->t, line, GF_COUNT(line));
}

static void pose_body(const hover_plot *plot, const hover_view *view, const gf_pd_state *state)
{
    static const gf_vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    const gf_pd_springs *springs = &plot->rig->springs;
    gf_vec2 outline[GF_COUNT(corners)], rays[3 * GF_PD_MOST_MOUNTS];
    for (size_t i = 0; i < GF_COUNT(corners); i++) {
        const gf_vec3 corner = gf_vec3_add(
            gf_pd_along(view->across,
                        corners[i].x * gf_pd_component(plot->half_size, view->across)),
            gf_pd_along(springs->up, corners[i].y * gf_pd_component(plot->half_size, springs->up)));
        outline[i] = in_view(plot, view, state,
                             gf_vec3_add(state->position, gf_pd_rotate(state->rotation, corner)));
    }
    for (size_t i = 0; i < springs->count; i++) {
        const gf_pd_ray ray = gf_pd_cast_ray(springs, i, state);
        const double length = gf_or_default(ray.distance, springs->ray_length);
        rays[3 * i] = in_view(plot, view, state, ray.origin);
        rays[3 * i + 1] =
            in_view(plot, view, state, gf_vec3_sub(ray.origin, gf_vec3_scale(ray.up, length)));
        rays[3 * i + 2] = nowhere;
    }
    gf_series_pose(view->body, state->t, outline, GF_COUNT(outline));
    gf_series_pose(view->rays, state->t, rays, 3 * springs->count);
}

/* How far one of the body's axes points up. Rounding is left out, or it would fill the panel. */
static double elevation_deg(const gf_pd_state *state, gf_pd_axis axis, gf_pd_axis up)
{
    const double sine = gf_pd_component(gf_pd_rotate(state->rotation, gf_pd_along(axis, 1)), up);
    return round(1e6 * gf_degrees(asin(gf_clamp(sine, -1, 1)))) / 1e6;
}

void hover_plot_add(hover_plot *plot, const gf_pd_state *state)
{
    if (!plot->heights)
        return;
    const gf_pd_axis up = plot->rig->model.up;
    const double height = gf_pd_component(state->position, up),
                 ground = gf_pd_ground_height(&plot->rig->springs, state->position.x);
    gf_series_add(plot->height, state->t, height > ground - plot->reach ? height : GF_NULL);
    gf_series_add(plot->ground, state->t, ground);
    gf_series_add(plot->roll, state->t, elevation_deg(state, gf_pd_side_axis(up), up));
    gf_series_add(plot->pitch, state->t, elevation_deg(state, GF_PD_X, up));
    for (size_t i = 0; i < GF_COUNT(plot->views); i++) {
        pose_ground(plot, &plot->views[i], state);
        pose_body(plot, &plot->views[i], state);
    }
}

void hover_plot_finish(const hover_plot *plot, const gf_pd_hover_result *result)
{
    gf_panel_rule(plot->heights, GF_Y_AXIS, result->rest_height, GF_GREY, "rest");
    gf_panel_rule(plot->heights, GF_X_AXIS, result->settling_time, GF_GREEN,
                  gf_format_short("settled at %.3g s", result->settling_time).text);
}
