#include "pdtune.h"

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is a path in a struct */
#define COLUMN(name, member, in) {GF_FIELD_AS(name, gf_pd_state, member), .unit = (in)}
#define XYZ(stem, member, in) \
    COLUMN(stem "x", member.x, in), COLUMN(stem "y", member.y, in), COLUMN(stem "z", member.z, in)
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
static const gf_field all_columns[] = {TIME, POSITION_COLUMNS, ROTATION_COLUMNS, {0}};

static const gf_field *columns_for(const void *untyped)
{
    const gf_pd_config *config = &((const settings *)untyped)->model;
    if (isnan(gf_pd_gains_of(config, GF_PD_ROTATION, 1).kp))
        return position_columns;
    return isnan(gf_pd_gains_of(config, GF_PD_POSITION, 1).kp) ? rotation_columns : all_columns;
}

typedef struct {
    int64_t frames;
    double final_error, top_speed, peak_force;
    double initial_error_deg, final_error_deg, top_angular_velocity, peak_torque;
} outcome;

static const gf_field results[] = {
    {GF_FIELD(outcome, frames), .help = "after t = 0"},
    {GF_FIELD(outcome, final_error), .unit = "{length}", .flags = GF_SPARSE,
     .help = "distance from the target at the end"},
    {GF_FIELD(outcome, top_speed), .unit = "{length}/s", .flags = GF_SPARSE},
    {GF_FIELD(outcome, peak_force), .unit = "kg {length}/s^2", .flags = GF_SPARSE},
    {GF_FIELD(outcome, initial_error_deg), .unit = "deg", .flags = GF_SPARSE,
     .help = "the turn to make, the short way round"},
    {GF_FIELD(outcome, final_error_deg), .unit = "deg", .flags = GF_SPARSE,
     .help = "what is left of it at the end"},
    {GF_FIELD(outcome, top_angular_velocity), .unit = "rad/s", .flags = GF_SPARSE},
    {GF_FIELD(outcome, peak_torque), .unit = "kg {length}^2/s^2", .flags = GF_SPARSE},
    {0},
};

typedef struct {
    gf_report *report;
    const gf_pd_model *model;
    outcome outcome;
    gf_series *position[3], *spin[3], *angle;
} recorder;

static void add_axes(gf_series *series[3], double t, gf_vec3 vector)
{
    for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++)
        gf_series_add(series[axis], t, gf_pd_component(vector, (gf_pd_axis)axis));
}

static bool record(void *context, const gf_pd_state *state)
{
    recorder *to = context;
    const gf_pd_config *config = &to->model->config;
    outcome *so_far = &to->outcome;
    so_far->frames++;
    if (to->model->has_position) {
        so_far->final_error = gf_vec3_distance(state->position, config->target);
        so_far->top_speed = fmax(so_far->top_speed, gf_vec3_length(state->velocity));
        so_far->peak_force = fmax(so_far->peak_force, gf_vec3_length(state->force));
        add_axes(to->position, state->t, state->position);
    }
    if (to->model->has_rotation) {
        so_far->final_error_deg = gf_degrees(
            gf_vec3_length(gf_pd_turn_between(state->rotation, config->target_rotation)));
        so_far->initial_error_deg =
            gf_or_default(so_far->initial_error_deg, so_far->final_error_deg);
        so_far->top_angular_velocity =
            fmax(so_far->top_angular_velocity, gf_vec3_length(state->angular_velocity));
        so_far->peak_torque = fmax(so_far->peak_torque, gf_vec3_length(state->torque));
        gf_series_add(to->angle, state->t, so_far->final_error_deg);
        add_axes(to->spin, state->t, state->angular_velocity);
    }
    return gf_report_row(to->report, state);
}

static void start_plot(recorder *to)
{
    const gf_pd_model *model = to->model;
    gf_panel *path = model->has_position ? gf_report_panel(to->report, "Position", "time (s)",
                                                           "position ({length})")
                                         : NULL;
    gf_panel *angle = model->has_rotation ? gf_report_panel(to->report, "Angle from the target",
                                                            "time (s)", "angle (deg)")
                                          : NULL;
    gf_panel *spin = model->has_rotation ? gf_report_panel(to->report, "Spin", "time (s)",
                                                           "angular velocity (rad/s)")
                                         : NULL;
    to->angle = gf_panel_series(angle, GF_LINE, GF_PURPLE, NULL);
    for (int axis = GF_PD_X; axis <= GF_PD_Z; axis++) {
        const gf_colour colour = gf_nth_colour((size_t)axis);
        const double target = gf_pd_component(model->config.target, (gf_pd_axis)axis);
        to->position[axis] = gf_panel_series(path, GF_LINE, colour, gf_pd_axis_names[axis]);
        to->spin[axis] = gf_panel_series(spin, GF_LINE, colour, gf_pd_axis_names[axis]);
        if (target != gf_pd_component(model->config.start, (gf_pd_axis)axis))
            gf_panel_rule(path, GF_Y_AXIS, target, colour,
                          gf_format_short("target %s", gf_pd_axis_names[axis]).text);
    }
}

static void put_verdict(const recorder *from)
{
    const gf_pd_model *model = from->model;
    const outcome *end = &from->outcome;
    const gf_short_text distance =
        gf_format_short("%.4g %s", end->final_error, gf_pd_unit_of(model, GF_PD_POSITION));
    const gf_short_text angle = gf_format_short("%.4g deg", end->final_error_deg);
    if ((model->has_position && !isfinite(end->final_error)) ||
        (model->has_rotation && !isfinite(end->final_error_deg)))
        gf_report_verdict(from->report, "The body diverges beyond any number %s.",
                          describe_timing(model).text);
    else
        gf_report_verdict(from->report, "After %.4g s %s, the body is %s%s%s from its target.",
                          model->config.duration, describe_timing(model).text,
                          model->has_position ? distance.text : "",
                          model->has_position && model->has_rotation ? " and " : "",
                          model->has_rotation ? angle.text : "");
}

static bool run_simulate(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_pd_model model;
    if (!gf_pd_resolve(&given->model, call->run.seed, &model, error))
        return false;
    model.config.duration = gf_or_default(model.config.duration, GF_PD_PATH_DURATION);
    report_model(call, &model, GF_PD_POSITION, NULL);

    recorder to = {call->report, &model};
    gf_fields_clear(results, &to.outcome);
    to.outcome.frames = -1;
    start_plot(&to);
    if (!gf_pd_simulate(&given->model, &call->run, record, &to, error))
        return false;
    put_verdict(&to);
    gf_report_results(call->report, &to.outcome);
    return true;
}

const gf_command simulate_command = {
    .name = "simulate",
    .summary = "The body's path and attitude in 3-D, frame by frame.",
    .description = "One row per frame from t = 0, with the force (fx, fy, fz) that acts until the "
                   "next. A loop runs, and has columns, if it has gains. Quaternions are x, y, z, "
                   "w; spin and torque are about the world's axes.",
    .example = "--preset hover-robot --target 200,0,100 --target-rotation-deg 0,0,90 --format csv",
    .sections = MODEL_SECTIONS | GF_SECTION(STEP) | GF_SECTION(DURATION) | GF_SECTION(PATH),
    .results = results,
    .columns = all_columns,
    .columns_for = columns_for,
    .run = run_simulate,
    .plotted = "final_error|top_speed",
    .overlays = true,
};
