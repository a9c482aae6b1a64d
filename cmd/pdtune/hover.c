/* `hover`: a body on ray springs. */
#include "hover_plot.h"
#include "pd/hover/modes.h"
#include "recordings.h"

#define FIELD(member) GF_FIELD(gf_pd_hover_result, member)
/* clang-format off */
#define MODE(name, mode, text) \
    {GF_FIELD_AS(name "_frequency", gf_pd_hover_result, frequency[mode]), .unit = "Hz", .flags = GF_SPARSE, .help = (text)}, \
    {GF_FIELD_AS(name "_damping_ratio", gf_pd_hover_result, damping_ratio[mode]), .flags = GF_SPARSE}
/* clang-format on */

static const gf_field results[] = {
    {FIELD(stable), .help = "whether it has a rest, and small motions die out"},
    {FIELD(rest_height), .unit = "{length}", .help = "of the centre of mass"},
    {FIELD(rest_clearance), .unit = "{length}", .help = "of the lowest mount"},
    {FIELD(rest_tilt_deg), .unit = "deg"},
    MODE("heave", GF_PD_HEAVE, "up and down"),
    MODE("roll", GF_PD_ROLL, "about the forward axis, x"),
    MODE("pitch", GF_PD_PITCH, "about the side axis"),
    {FIELD(limiting_mode), .choices = gf_pd_hover_mode_names,
     .help = "the first to become unstable"},
    {FIELD(lowest_stable_rate), .unit = "Hz", .help = "at which the springs are computed"},
    {FIELD(least_clearance), .unit = "{length}", .help = "of any mount, on this path"},
    {FIELD(settling_time), .unit = "s", .help = "until within 2 % of its furthest from rest"},
    {FIELD(kp), .help = "of each mount"},
    {FIELD(kd)},
    {FIELD(ride_height), .unit = "{length}"},
    {0},
};

typedef struct {
    gf_report *report;
    hover_plot plot;
} path_recorder;

static bool record(void *context, const gf_pd_state *state)
{
    path_recorder *recorder = context;
    hover_plot_add(&recorder->plot, state);
    return gf_report_row(recorder->report, state);
}

static void put_verdict(gf_report *report, const gf_pd_rig *rig, const gf_pd_hover_result *result)
{
    static const char *const failures[] = {
        [GF_PD_TOO_WEAK] = "The springs cannot carry the body's weight.",
        [GF_PD_TOO_SOFT] = "The springs are too soft, and the body sinks to the ground.",
        [GF_PD_OUT_OF_REACH] = "The body cannot rest within reach of its rays.",
        [GF_PD_TIPS_OVER] = "The body tips over.",
    };
    const gf_short_text timing = describe_timing(&rig->model);
    const char *unit = gf_pd_unit_of(&rig->model, GF_PD_POSITION);
    if (rig->rest.footing != GF_PD_RESTS)
        gf_report_verdict(report, "%s", failures[rig->rest.footing]);
    else if (!result->stable)
        gf_report_verdict(report, "The body is not stable in %s, %s.",
                          gf_pd_hover_mode_names[result->limiting_mode], timing.text);
    else if (isnan(result->settling_time))
        gf_report_verdict(report, "The body is stable at rest, but on this path it %s, %s.",
                          result->least_clearance < 0 ? "bottoms out" : "does not settle",
                          timing.text);
    else
        gf_report_verdict(report,
                          "The body rides at a height of %.4g %s, and settles in %.3g s, %s.",
                          result->rest_height, unit, result->settling_time, timing.text);
}

static bool report_hover(gf_call *call, const gf_pd_config *config, gf_error *error)
{
    settings resolved = *(const settings *)call->settings;
    gf_pd_rig rig;
    if (!gf_pd_rig_resolve(config, &resolved.hover, call->run.seed, &rig, error))
        return false;
    resolved.hover = rig.config;
    report_model(call, &rig.model, GF_PD_POSITION, &resolved);

    path_recorder recorder = {call->report};
    gf_pd_hover_result result;
    hover_plot_start(&recorder.plot, call->report, &rig);
    if (!gf_pd_simulate_rig(&rig, call->run.findings, record, &recorder, &result, error))
        return false;
    hover_plot_finish(&recorder.plot, &result);
    put_verdict(call->report, &rig, &result);
    gf_report_results(call->report, &result);
    return true;
}

static bool run_hover(gf_call *call, gf_error *error)
{
    return run_with_frame_times(call, report_hover, error);
}

const gf_command hover_command = {
    .name = "hover",
    .summary = "A body that rides on ray springs: a hover car, or a floating capsule.",
    .description =
        "Each mount casts a ray down, and pushes with kp (ride_height - distance) - kd speed. The "
        "gains and force_limit are for one mount, and a frequency is the whole body's. A body "
        "whose start has a height of 0 is let go on unloaded springs. The table is its path, as in "
        "simulate.",
    .example = "--preset hover-car --start-velocity 6,0,0 --kerb 12,0.15 --duration 5",
    .sections = MODEL_SECTIONS | GF_SECTION(DURATION) | GF_SECTION(PATH) | GF_SECTION(HOVER) |
                GF_SECTION(TRACK),
    .ignores =
        GF_PD_NOT_IN_HOVER "|track|integral_limit|rotation_ki|rotation_integral_limit|"
                           "torque_limit|rotation_mode|target|target_rotation|target_rotation_deg",
    .essentials = "engine|mass|box_size|mounts|kp|kd|frequency|damping_ratio|ride_height|clearance|"
                  "physics_rate|start",
    FRAME_LOG,
    .results = results,
    .columns = path_columns,
    .run = run_hover,
    .plotted = "settling_time|lowest_stable_rate",
    .tabulated =
        "stable|rest_height|limiting_mode|lowest_stable_rate|least_clearance|settling_time",
    .overlays = true,
    .animates = true,
};
