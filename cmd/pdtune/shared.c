/* Pieces of reports that several commands use. */
#include "pd/response/step.h"
#include "pdtune.h"

enum { MOST_PLOTTED_FRAMES = 300000 };

void report_model(gf_call *call, const gf_pd_model *model, gf_pd_loop_kind loop,
                  const settings *others)
{
    settings resolved = others ? *others : *(const settings *)call->settings;
    resolved.model = model->config;
    gf_call_resolved(call, &resolved);
    gf_report_unit(call->report, "length", gf_pd_unit_of(model, loop));
    gf_report_unit(call->report, "distance", gf_pd_unit_of(model, GF_PD_POSITION));
}

gf_short_text describe_timing(const gf_pd_model *model)
{
    const gf_pd_config *config = &model->config;
    const char *engine = gf_pd_engine_names[config->engine];
    if (config->engine == GF_PD_CONTINUOUS)
        return gf_format_short("in continuous time");
    const char *mean = config->frame_count > 0 ? "a recorded mean of " : "";
    if (model->timing.tick > 0)
        return gf_format_short("in %s at %s%.4g fps, with physics at %.4g Hz", engine, mean,
                               config->fps, config->physics_rate);
    return gf_format_short("in %s at %s%.4g fps", engine, mean, config->fps);
}

double response_window(const gf_pd_loop *loop, const gf_pd_step_result *result)
{
    const double frame = loop->continuous ? 0 : loop->timing.frame;
    const double settled = 1.6 * result->metrics.settling_time + 3 * frame;
    const double restless =
        fmax(3 / result->frequency, (result->verdict == GF_PD_DIVERGES ? 15 : 30) * frame);
    const double hitch = loop->timing.hitch > 0 ? loop->timing.hitch_time + loop->timing.hitch : 0;
    return gf_or_default(loop->duration, hitch + gf_or_default(settled, restless));
}

void draw_response(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                   double until, gf_series *position, gf_series *effort)
{
    gf_pd_axis_sim sim;
    gf_pd_axis_sim_start(&sim, model, loop, gains);
    const double start = sim.position;
    gf_pd_axis_sim_move_target(&sim, loop->step);
    gf_series_add(position, 0, 0);
    /* A diverging body is followed only as far as shows that it is. */
    while (position && sim.t < until && sim.clock.frames < MOST_PLOTTED_FRAMES &&
           fabs(sim.position - start) < 10 * fabs(loop->step)) {
        const double before = sim.t;
        gf_pd_axis_sim_advance(&sim);
        gf_series_add(position, sim.t, (sim.position - start) * loop->display_scale);
        gf_series_add(effort, before, sim.effort);
    }
    gf_series_add(effort, sim.t, sim.effort);
}

gf_panel *response_panel(gf_report *report, const char *title)
{
    return gf_report_panel(report, title, "time (s)", "moved from the start ({length})");
}

double draw_loop(gf_panel *panel, const gf_pd_model *model, const gf_pd_loop *loop,
                 gf_pd_gains gains, double until, gf_colour colour, const char *label)
{
    gf_error ignored;
    if (!panel || !gf_pd_check_step(loop, &ignored))
        return until;
    const gf_pd_step_result result = gf_pd_step_of(model, loop, gains);
    until = gf_or_default(until, response_window(loop, &result));
    draw_response(model, loop, gains, until, gf_panel_series(panel, GF_LINE, colour, label), NULL);
    return until;
}

void draw_config(gf_panel *panel, const gf_pd_config *config, int64_t seed, double until,
                 gf_colour colour, const char *label)
{
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    gf_error ignored;
    if (panel && gf_pd_loop_from_config(config, seed, &model, &loop, &gains, &ignored))
        draw_loop(panel, &model, &loop, gains, until, colour, label);
}
