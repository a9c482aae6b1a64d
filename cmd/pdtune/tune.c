/* `tune`: the gains that meet a spec. */
#include "recordings.h"

#define RESULT(name, member) GF_FIELD_AS(name, gf_pd_tuning, member)
/* clang-format off */
#define WORST(member, unit_text) \
    {RESULT(#member, after.member), .unit = (unit_text), .help = "in the worst case"}, \
    {RESULT(#member "_before", before.member), .unit = (unit_text), .flags = GF_SPARSE, .help = "with the gains given"}
#define ALONG_TRACK(member, unit_text) \
    {RESULT(#member, after.member), .unit = (unit_text), .flags = GF_SPARSE, .help = "along the track, in the worst case"}, \
    {RESULT(#member "_before", before.member), .unit = (unit_text), .flags = GF_SPARSE}
/* clang-format on */

static const gf_field results[] = {
    {RESULT("feasible", feasible),
     .help = "whether the spec is met; if not, the gains are the nearest"},
    {RESULT("conflicts", conflicts), .flags = GF_SPARSE, .help = "demands that cannot all be met"},
    {RESULT("kp", gains.kp), .help = "of the loop tuned"},
    {RESULT("kd", gains.kd)},
    {RESULT("ki", gains.ki)},
    {RESULT("frequency", frequency), .unit = "Hz"},
    {RESULT("damping_ratio", damping_ratio)},
    WORST(settling_time, "s"),
    WORST(rise_time, "s"),
    WORST(overshoot_percent, "%"),
    WORST(steady_state_error, "{length}"),
    WORST(phase_margin_deg, "deg"),
    WORST(gain_margin, NULL),
    ALONG_TRACK(rms_error, "{length}"),
    ALONG_TRACK(worst_error, "{length}"),
    ALONG_TRACK(lag, "s"),
    {0},
};

#define CASE(name, member) GF_FIELD_AS(name, gf_pd_tuned_case, member)

static const gf_field case_fields[] = {
    {CASE("fps", fps), .unit = "Hz"},
    {CASE("mass", mass), .unit = "kg"},
    {CASE("step", step), .unit = "{length}"},
    {CASE("verdict", after.verdict), .choices = gf_pd_verdict_names},
    {CASE("feel", after.feel), .choices = gf_pd_feel_names},
    {CASE("settling_time", after.metrics.settling_time), .unit = "s"},
    {CASE("overshoot_percent", after.metrics.overshoot_percent), .unit = "%"},
    {CASE("verdict_before", before.verdict), .choices = gf_pd_verdict_names, .flags = GF_SPARSE},
    {0},
};

static const gf_detail cases = {"cases", "Each case, with the new gains", case_fields};

static void plot_front(gf_report *report, const gf_pd_pareto_front *front, const char *title,
                       const char *axis, gf_vec2 before, gf_vec2 after)
{
    if (front->count == 0)
        return;
    gf_panel *panel = gf_report_panel(report, title, axis, "worst settling time (s)");
    gf_series *curve = gf_panel_series(panel, GF_STEPS, GF_BLUE, "the quickest on the search grid");
    for (size_t i = 0; i < front->count; i++)
        gf_series_add(curve, front->points[i].x, front->points[i].y);
    gf_panel_range(panel, GF_Y_AXIS, 0,
                   1.5 * fmax(fmax(after.y, before.y), front->points[front->count / 4].y));
    gf_panel_mark(panel, before, GF_ORANGE, "before");
    gf_panel_mark(panel, after, GF_GREEN, "tuned");
}

/* Both sets of gains, in the case that the new ones find hardest. */
static void plot_responses(gf_call *call, const gf_pd_model *model, const gf_pd_tuning *result)
{
    const gf_pd_tuned_case *worst = result->cases;
    for (size_t i = 0; i < result->case_count; i++)
        if (result->cases[i].after.metrics.settling_time > worst->after.metrics.settling_time)
            worst = &result->cases[i];
    gf_pd_config config = model->given;
    const gf_pd_loop_kind loop = config.loop;
    gf_pd_set_gains(&config, loop, gf_pd_gains_of(&model->config, loop, 1));
    if (worst->fps != model->config.fps)
        gf_pd_set_fps(&config, worst->fps);
    config.mass = worst->mass;
    config.duration = GF_AUTO;
    *(loop == GF_PD_ROTATION ? &config.step_deg : &config.step) = worst->step;

    gf_panel *panel = response_panel(
        call->report,
        gf_format_short("The slowest case: %.4g fps, %.4g kg", worst->fps, worst->mass).text);
    const double until =
        1.5 * fmax(worst->before.metrics.settling_time, worst->after.metrics.settling_time);
    draw_config(panel, &config, call->run.seed, until, GF_ORANGE, "before");
    animate_step(call, &config, "before");
    gf_pd_set_gains(&config, loop, result->gains);
    draw_config(panel, &config, call->run.seed, until, GF_GREEN, "tuned");
    animate_step(call, &config, "tuned");
}

static bool draw_distance(void *context, const gf_pd_state *state)
{
    gf_series_add(context, state->t, gf_vec3_distance(state->position, state->target));
    return true;
}

static void plot_track(gf_call *call, const gf_pd_model *model, const gf_pd_tuning *result)
{
    gf_panel *panel = gf_report_panel(call->report, "Along the track", "time (s)",
                                      "distance from the target ({length})");
    const gf_run quiet = {.seed = call->run.seed};
    gf_pd_config config = model->given;
    config.duration = GF_AUTO;
    gf_error ignored;
    if (panel && !isnan(result->before.rms_error))
        gf_pd_simulate(&config, &quiet, draw_distance,
                       gf_panel_series(panel, GF_LINE, GF_ORANGE, "before"), &ignored);
    gf_pd_set_gains(&config, GF_PD_POSITION, result->gains);
    if (panel)
        gf_pd_simulate(&config, &quiet, draw_distance,
                       gf_panel_series(panel, GF_LINE, GF_GREEN, "tuned"), &ignored);
}

static void plot(gf_call *call, const gf_pd_model *model, const gf_pd_tuning *result)
{
    const gf_pd_worst *before = &result->before, *after = &result->after;
    plot_responses(call, model, result);
    if (model->config.track_count > 0) {
        plot_track(call, model, result);
        return;
    }
    plot_front(call->report, &result->overshoot_front, "Overshoot against speed",
               "worst overshoot allowed (%)",
               (gf_vec2){before->overshoot_percent, before->settling_time},
               (gf_vec2){after->overshoot_percent, after->settling_time});
    plot_front(call->report, &result->error_front, "Sag against speed",
               "worst error allowed ({length})",
               (gf_vec2){before->steady_state_error, before->settling_time},
               (gf_vec2){after->steady_state_error, after->settling_time});
}

/* The worst case of what was made least, after and before. */
static gf_short_text describe_gain(const gf_pd_model *model, const gf_pd_tuning *result)
{
    const bool tracks = model->config.track_count > 0;
    const char *unit = tracks ? gf_pd_unit_of(model, GF_PD_POSITION) : "s";
    const double before = tracks ? result->before.rms_error : result->before.settling_time;
    const gf_short_text against = gf_format_short(", against %.3g %s before", before, unit);
    return gf_format_short("%s %.3g %s%s", tracks ? "has an RMS error of" : "settles in",
                           tracks ? result->after.rms_error : result->after.settling_time, unit,
                           isnan(before) ? "" : against.text);
}

static void put_verdict(gf_report *report, const gf_pd_model *model, const gf_pd_tuning *result)
{
    const gf_pd_gains gains = result->gains;
    const char *prefix = model->config.loop == GF_PD_ROTATION ? "rotation_" : "";
    const gf_short_text integral = gf_format_short(", %ski %g", prefix, gains.ki);
    if (isnan(gains.kp))
        gf_report_verdict(report, "The spec cannot be met: no gains settle in every case.");
    else
        gf_report_verdict(report, "%s %skp %g, %skd %g%s: the worst case %s.",
                          result->feasible ? "Use" : "The spec cannot be met. The nearest is",
                          prefix, gains.kp, prefix, gains.kd, gains.ki > 0 ? integral.text : "",
                          describe_gain(model, result).text);
}

static bool report_tuning(gf_call *call, const gf_pd_config *config, gf_error *error)
{
    settings saved = *(const settings *)call->settings;
    gf_pd_model model;
    if (!gf_pd_resolve(config, call->run.seed, &model, error))
        return false;
    gf_pd_tuning result;
    bool ok = gf_pd_tune(config, &saved.spec, &call->run, &result, error);
    if (ok) {
        report_model(call, &model, saved.model.loop, NULL);
        put_verdict(call->report, &model, &result);
        gf_report_results(call->report, &result);
        for (size_t i = 0; i < result.case_count; i++)
            gf_report_detail(call->report, &cases, &result.cases[i]);
    }
    if (ok && !isnan(result.gains.kp)) {
        plot(call, &model, &result);
        gf_pd_set_gains(&saved.model, saved.model.loop, result.gains);
        ok = gf_call_save_config(call, &saved, error);
    }
    gf_pd_tuning_free(&result);
    return ok;
}

static bool run_tune(gf_call *call, gf_error *error)
{
    return run_with_recordings(call, report_tuning, error);
}

const gf_command tune_command = {
    .name = "tune",
    .summary = "The gains that meet a spec at every frame rate.",
    .description =
        "Finds the gains with the least settling time in the worst case over rates, masses, and "
        "steps up and down, under the limit and without chatter; with track, those with the least "
        "RMS error along it. It keeps a gain margin of 2 where it can. It adds feed-forward only "
        "with "
        "gravity_feedforward, and an integral term only with integral_time. If the spec cannot be "
        "met it says which demands conflict, and exits with 1.",
    .example = "--preset hover-robot --rates 30,60,144 --max-overshoot-percent 1",
    .sections = LOOP_SECTIONS | GF_SECTION(SPEC) | GF_SECTION(TRACK),
    .essentials = "engine|mass|force_limit|controller|gravity_feedforward|feel|rates|masses|max_"
                  "overshoot_percent|max_settling_time|track|max_lag",
    FRAME_AND_TRACK_LOGS,
    .animates = true,
    .results = results,
    .run = run_tune,
    .verifies = true,
    .saves = "a config with the tuned gains",
    .plotted = "settling_time|kp|kd",
    .tabulated = "feasible|kp|kd|settling_time|overshoot_percent|steady_state_error",
};
