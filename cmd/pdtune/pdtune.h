/* What pdtune's commands share. */
#ifndef PDTUNE_H
#define PDTUNE_H

#include "cli/cli.h"
#include "export/pd/controller.h"
#include "pd/fit/fit.h"
#include "pd/follow/follow.h"
#include "pd/hover/rig.h"
#include "pd/response/advice.h"
#include "pd/response/convert.h"
#include "pd/response/steady_state.h"
#include "pd/response/track.h"
#include "pd/tune/tune.h"

typedef struct {
    gf_common common;
    gf_pd_config model;
    gf_pd_loads loads;
    gf_pd_log_options log;
    gf_pd_fit_options fit;
    gf_pd_spec spec;
    gf_pd_follow_options follow;
    gf_pd_hover_config hover;
    gf_pd_export_options exported;
    gf_pd_convert_options convert;
    gf_pd_track_options track;
} settings;

enum {
    BODY,
    POSITION,
    ROTATION,
    TIMING,
    LOOP,
    STEP,
    DURATION,
    PATH,
    LOADS,
    LOG,
    FIT,
    SPEC,
    TRACK,
    FOLLOW,
    HOVER,
    EXPORT,
    CONVERT
};

#define MODEL_SECTIONS \
    (GF_SECTION(BODY) | GF_SECTION(POSITION) | GF_SECTION(ROTATION) | GF_SECTION(TIMING))
#define LOOP_SECTIONS (MODEL_SECTIONS | GF_SECTION(LOOP) | GF_SECTION(STEP))

extern const gf_command step_command, error_command, stability_command, simulate_command,
    analyze_command, sweep_command, tune_command, fit_command, follow_command, hover_command,
    export_command, convert_command;

/* The fields of the gf_pd_metrics named `metrics` in a struct. */
/* clang-format off */
#define METRIC(Struct, member, unit_text, text) \
    {GF_FIELD_AS(#member, Struct, metrics.member), .unit = (unit_text), .flags = GF_LARGEST, .help = (text)}
#define STEP_METRICS(Struct) \
    METRIC(Struct, rise_time, "s", "from 10 % to 90 % of the move"), \
    METRIC(Struct, settling_time, "s", "until it stays within 2 % of the move"), \
    METRIC(Struct, overshoot_percent, "%", "past the rest position"), \
    METRIC(Struct, peak, "{length}", "furthest from the start"), \
    METRIC(Struct, peak_time, "s", "null if it never overshoots"), \
    METRIC(Struct, steady_state_error, "{length}", "the target minus the rest position")
#define ERROR_INTEGRALS(Struct) \
    METRIC(Struct, iae, "{length} s", "integral of the distance from rest"), \
    METRIC(Struct, ise, "{length}^2 s", "integral of its square"), \
    METRIC(Struct, itae, "{length} s^2", "integral of it, weighted by time")
#define GAINS_AND_RATES(Struct) \
    {GF_FIELD(Struct, kp), .help = "of the loop analysed"}, \
    {GF_FIELD(Struct, kd)}, \
    {GF_FIELD(Struct, frequency), .unit = "Hz", .help = "the same gains as a natural frequency"}, \
    {GF_FIELD(Struct, damping_ratio), .help = "and a damping ratio, without the engine's drag"}, \
    {GF_FIELD(Struct, fps), .unit = "Hz", .help = "frames a second"}, \
    {GF_FIELD(Struct, physics_rate), .unit = "Hz", .help = "physics steps per second of physics time"}
/* clang-format on */

/* Reports the model's units and resolved settings. `others` may hold resolved settings of other
 * sections, or be NULL. */
void report_model(gf_call *call, const gf_pd_model *model, gf_pd_loop_kind loop,
                  const settings *others);

/* "in unreal at 60 fps", with the physics rate if it is another. */
gf_short_text describe_timing(const gf_pd_model *model);

/* Draws a step response for `until` seconds, measured from the start. `effort` may be NULL. */
void draw_response(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                   double until, gf_series *position, gf_series *effort);

/* Draws a loop's response, if it has one, and returns for how long; `until` may be automatic. */
double draw_loop(gf_panel *panel, const gf_pd_model *model, const gf_pd_loop *loop,
                 gf_pd_gains gains, double until, gf_colour colour, const char *label);
void draw_config(gf_panel *panel, const gf_pd_config *config, int64_t seed, double until,
                 gf_colour colour, const char *label);
gf_panel *response_panel(gf_report *report, const char *title);

/* Adds the config's step response to the animation, beside those that are there; nothing if it has
 * none. `label` may be NULL. */
void animate_step(gf_call *call, const gf_pd_config *config, const char *label);

/* How long a plot of a response should be. */
double response_window(const gf_pd_loop *loop, const gf_pd_step_result *result);

extern const gf_field step_results[], path_columns[];
extern const gf_batch step_batch;
bool run_step(gf_call *call, gf_error *error);

void plot_stability(gf_report *report, const gf_pd_model *model, const gf_pd_loop *loop,
                    gf_pd_gains gains, const gf_pd_stability_result *result);

#endif
