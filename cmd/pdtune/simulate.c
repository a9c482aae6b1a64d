/* `simulate`: the trajectory, frame by frame. */
#include "pd/response/step.h"
#include "pd/response/trajectory.h"
#include "recordings.h"

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is a path in a struct */
#define COLUMN(name, member, unit_text) {GF_FIELD_AS(name, gf_pd_state, member), .unit = (unit_text)}
#define XYZ(stem, member, unit_text) \
    COLUMN(stem "x", member.x, unit_text), COLUMN(stem "y", member.y, unit_text), COLUMN(stem "z", member.z, unit_text)
#define TIME COLUMN("t", t, "s")
#define POSITION_COLUMNS \
    XYZ("", position, "{length}"), XYZ("v", velocity, "{length}/s"), XYZ("f", force, NULL)
#define ROTATION_COLUMNS \
    XYZ("q", rotation, NULL), COLUMN("qw", rotation.w, NULL), \
    XYZ("w", angular_velocity, "rad/s"), XYZ("torque_", torque, NULL)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

static const gf_field position_columns[] = {TIME, POSITION_COLUMNS, {0}};
static const gf_field rotation_columns[] = {TIME, ROTATION_COLUMNS, {0}};
const gf_field path_columns[] = {TIME, POSITION_COLUMNS, ROTATION_COLUMNS, {0}};
static const gf_field track_columns[] = {
    TIME, POSITION_COLUMNS, XYZ("target_", target, "{length}"), {0}};

static const gf_field *columns_for(const void *untyped)
{
    const gf_pd_config *config = &((const settings *)untyped)->model;
    if (((const settings *)untyped)->track.track)
        return track_columns;
    if (isnan(gf_pd_gains_of(config, GF_PD_ROTATION, 1).kp))
        return position_columns;
    return isnan(gf_pd_gains_of(config, GF_PD_POSITION, 1).kp) ? rotation_columns : path_columns;
}

#define FIELD(member) GF_FIELD(gf_pd_trajectory_summary, member)

static const gf_field results[] = {
    {FIELD(frames), .help = "after t = 0"},
    {FIELD(final_error), .unit = "{length}", .flags = GF_SPARSE,
     .help = "distance from the target at the end"},
    {FIELD(top_speed), .unit = "{length}/s", .flags = GF_SPARSE},
    {FIELD(peak_force), .unit = "kg {length}/s^2", .flags = GF_SPARSE},
    {FIELD(initial_error_deg), .unit = "deg", .flags = GF_SPARSE,
     .help = "the turn to make, the short way round"},
    {FIELD(final_error_deg), .unit = "deg", .flags = GF_SPARSE,
     .help = "what is left of it at the end"},
    {FIELD(top_angular_velocity), .unit = "rad/s", .flags = GF_SPARSE},
    {FIELD(peak_torque), .unit = "kg {length}^2/s^2", .flags = GF_SPARSE},
    TRACK_RESULTS(gf_pd_trajectory_summary),
    {0},
};

typedef struct {
    gf_report *report;
    const gf_pd_model *model;
    gf_pd_trajectory_summary summary;
    gf_series *position[3], *target[3], *spin[3], *angle;
} state_recorder;

static void add_axes(gf_series *series[3], double t, gf_vec3 vector)
{
    for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++)
        gf_series_add(series[axis], t, gf_pd_component(vector, (gf_pd_axis)axis));
}

static bool record(void *context, const gf_pd_state *state)
{
    state_recorder *recorder = context;
    gf_pd_trajectory_add(&recorder->summary, recorder->model, state);
    add_axes(recorder->position, state->t, state->position);
    add_axes(recorder->target, state->t, state->target);
    add_axes(recorder->spin, state->t, state->angular_velocity);
    gf_series_add(recorder->angle, state->t, recorder->summary.final_error_deg);
    return gf_report_row(recorder->report, state);
}

static void start_plot(state_recorder *recorder)
{
    const gf_pd_model *model = recorder->model;
    gf_panel *path = model->has_position ? gf_report_panel(recorder->report, "Position", "time (s)",
                                                           "position ({length})")
                                         : NULL;
    gf_panel *angle =
        model->has_rotation
            ? gf_report_panel(recorder->report, "Angle from the target", "time (s)", "angle (deg)")
            : NULL;
    gf_panel *spin = model->has_rotation ? gf_report_panel(recorder->report, "Spin", "time (s)",
                                                           "angular velocity (rad/s)")
                                         : NULL;
    recorder->angle = gf_panel_series(angle, GF_LINE, GF_PURPLE, NULL);
    for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++) {
        const gf_colour colour = gf_nth_colour((size_t)axis);
        const double target = gf_pd_component(model->config.target, (gf_pd_axis)axis);
        recorder->position[axis] = gf_panel_series(path, GF_LINE, colour, gf_pd_axis_names[axis]);
        recorder->spin[axis] = gf_panel_series(spin, GF_LINE, colour, gf_pd_axis_names[axis]);
        if (model->config.track_count > 0)
            recorder->target[axis] = gf_panel_series(
                path, GF_DASHES, colour, gf_format_short("target %s", gf_pd_axis_names[axis]).text);
        else if (target != gf_pd_component(model->config.start, (gf_pd_axis)axis))
            gf_panel_rule(path, GF_Y_AXIS, target, colour,
                          gf_format_short("target %s", gf_pd_axis_names[axis]).text);
    }
}

static void put_verdict(const state_recorder *recorder)
{
    const gf_pd_model *model = recorder->model;
    const gf_pd_trajectory_summary *end = &recorder->summary;
    const gf_short_text distance =
        gf_format_short("%.4g %s", end->final_error, gf_pd_unit_of(model, GF_PD_POSITION));
    const gf_short_text angle = gf_format_short("%.4g deg", end->final_error_deg);
    if ((model->has_position && !isfinite(end->final_error)) ||
        (model->has_rotation && !isfinite(end->final_error_deg)))
        gf_report_verdict(recorder->report, "The body diverges beyond any number %s.",
                          describe_timing(model).text);
    else
        gf_report_verdict(
            recorder->report, "After %.4g s %s, the body is %s%s%s from its target.%s",
            model->config.duration, describe_timing(model).text,
            model->has_position ? distance.text : "",
            model->has_position && model->has_rotation ? " and " : "",
            model->has_rotation ? angle.text : "", describe_tracking(model, end->tracking).text);
}

/* By the kernel that sweep and tune use, so that all three agree. */
static gf_pd_track_result tracking_of(const gf_pd_model *model)
{
    gf_pd_loop loop = gf_pd_loop_of(model, GF_PD_POSITION);
    const gf_pd_gains gains = gf_pd_gains_of(&model->config, GF_PD_POSITION, loop.scale);
    gf_error ignored;
    if (model->config.track_count == 0 || !(gains.kp > 0) || !gf_pd_check_step(&loop, &ignored))
        return (gf_pd_track_result){GF_NULL, GF_NULL, GF_NULL};
    return gf_pd_step_of(model, &loop, gains).tracking;
}

static bool report_path(gf_call *call, const gf_pd_config *config, gf_error *error)
{
    gf_pd_model model;
    if (!gf_pd_resolve(config, call->run.seed, &model, error))
        return false;
    model.config.duration = gf_pd_path_duration(config);
    model.has_rotation &= config->track_count == 0;
    report_model(call, &model, GF_PD_POSITION, NULL);

    state_recorder recorder = {call->report, &model, gf_pd_trajectory_start()};
    start_plot(&recorder);
    if (!gf_pd_simulate_model(&model, call->run.findings, record, &recorder, error))
        return false;
    recorder.summary.tracking = tracking_of(&model);
    put_verdict(&recorder);
    gf_report_results(call->report, &recorder.summary);
    return true;
}

static bool run_simulate(gf_call *call, gf_error *error)
{
    return run_with_recordings(call, report_path, error);
}

const gf_command simulate_command = {
    .name = "simulate",
    .summary = "The body's path and attitude in 3-D, frame by frame.",
    .description = "One row per frame from t = 0, with the force (fx, fy, fz) that acts until the "
                   "next. A loop runs, and has columns, if it has gains. Quaternions are x, y, z, "
                   "w; spin and torque are about the world's axes. With track, the position loop "
                   "starts in hover and follows that path.",
    .example = "--preset hover-robot --target 200,0,100 --target-rotation-deg 0,0,90 --format csv",
    .sections = MODEL_SECTIONS | GF_SECTION(STEP) | GF_SECTION(DURATION) | GF_SECTION(PATH) |
                GF_SECTION(TRACK),
    .essentials = "engine|mass|kp|kd|force_limit|controller|fps|start|target|duration|track",
    FRAME_AND_TRACK_LOGS,
    .results = results,
    .columns = path_columns,
    .columns_for = columns_for,
    .run = run_simulate,
    .plotted = "final_error|top_speed",
    .overlays = true,
};
