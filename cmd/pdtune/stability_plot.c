/* The Bode plot, the poles, and the stable region of the plane of gains. */
#include "pdtune.h"

enum { BODE_POINTS = 300, CIRCLE_POINTS = 120, REGION_CELLS = 200 };

static void plot_bode(gf_report *report, const gf_pd_loop *loop, gf_pd_gains gains,
                      const gf_pd_stability_result *result)
{
    gf_panel *gain = gf_report_panel(report, "Open loop: gain", "frequency (Hz)", "gain (dB)");
    gf_panel *phase = gf_report_panel(report, "Open loop: phase", "frequency (Hz)", "phase (deg)");
    gf_panel_options(gain, GF_LOG_X);
    gf_panel_options(phase, GF_LOG_X);
    gf_series *gain_curve = gf_panel_series(gain, GF_LINE, GF_BLUE, NULL);
    gf_series *phase_curve = gf_panel_series(phase, GF_LINE, GF_BLUE, NULL);

    const gf_pd_margins *margins = &result->margins;
    const double highest =
        loop->continuous ? fmax(30 * gf_or_default(margins->crossover_frequency, result->frequency),
                                3 * gf_pd_phase_crossover(loop, gains))
                         : 0.4999 / loop->wall_period;
    const double lowest = fmin(result->frequency, highest) / 20;
    for (int i = 0; i <= BODE_POINTS; i++) {
        const double frequency = lowest * pow(highest / lowest, (double)i / BODE_POINTS);
        const gf_pd_response response = gf_pd_response_at(loop, gains, 2 * M_PI * frequency);
        gf_series_add(gain_curve, frequency, 20 * log10(response.gain));
        gf_series_add(phase_curve, frequency, response.phase_deg);
    }
    gf_panel_rule(gain, GF_Y_AXIS, 0, GF_GREY, NULL);
    gf_panel_rule(gain, GF_Y_AXIS, -20 * log10(margins->gain_margin), GF_RED, NULL);
    gf_panel_mark(gain,
                  (gf_vec2){fmin(gf_pd_phase_crossover(loop, gains), highest),
                            -20 * log10(margins->gain_margin)},
                  GF_RED, gf_format_short("gain margin %.4g", margins->gain_margin).text);
    gf_panel_rule(phase, GF_Y_AXIS, -180, GF_GREY, NULL);
    gf_panel_mark(phase, (gf_vec2){margins->crossover_frequency, margins->phase_margin_deg - 180},
                  GF_RED, gf_format_short("phase margin %.3g deg", margins->phase_margin_deg).text);
}

static void plot_poles(gf_panel *panel, const gf_pd_loop *loop,
                       const gf_pd_stability_result *result)
{
    if (loop->continuous) {
        gf_panel_rule(panel, GF_X_AXIS, 0, GF_GREY, "edge of stability");
    } else {
        gf_panel_options(panel, GF_EQUAL_AXES);
        gf_series *circle = gf_panel_series(panel, GF_DASHES, GF_GREY, "edge of stability");
        for (int i = 0; i <= CIRCLE_POINTS; i++)
            gf_series_add(circle, cos(2 * M_PI * i / CIRCLE_POINTS),
                          sin(2 * M_PI * i / CIRCLE_POINTS));
    }
    gf_series *poles = gf_panel_series(panel, GF_CROSSES, GF_RED, "poles");
    for (int i = 0; i < result->pole_count; i++)
        gf_series_add(poles, result->poles[i].real, result->poles[i].imaginary);
}

static void plot_region(gf_report *report, const gf_pd_loop *loop, gf_pd_gains gains)
{
    enum { CLEAN, CHATTERS };
    /* Stability ends by k = 4 and d = 2 (see loop.h), and sooner with a delay. */
    const gf_pd_gains unit = gf_pd_per_period(loop, (gf_pd_gains){1, gf_pd_kd_unit(loop)});
    const double lag = 1 + loop->delay;
    const gf_vec2 edge = {loop->continuous ? 0 : (loop->delay ? 1.3 : 4.2) / (unit.kp * lag * lag),
                          loop->continuous ? sqrt(gains.kp * loop->scale) * 4
                                           : 2.1 / (unit.kd * lag)};
    const gf_vec2 far = {fmax(fmin(edge.x, 30 * gains.kp), 1.5 * gains.kp),
                         fmax(edge.y, 1.2 * gains.kd)};
    const gf_vec2 cell = gf_vec2_scale(far, 1.0 / REGION_CELLS);
    if (!isfinite(far.x + far.y))
        return;

    gf_panel *panel = gf_report_panel(report, "Stable gains (blank is unstable)", "kp", "kd");
    double *cells = gf_panel_heat_map(panel, REGION_CELLS, REGION_CELLS, gf_vec2_scale(cell, 0.5),
                                      gf_vec2_sub(far, gf_vec2_scale(cell, 0.5)), "");
    for (int row = 0; cells && row < REGION_CELLS; row++) {
        for (int column = 0; column < REGION_CELLS; column++) {
            const gf_pd_root_test test = gf_pd_test_roots(
                loop, (gf_pd_gains){(column + 0.5) * cell.x, (row + 0.5) * cell.y, gains.ki});
            *cells++ = test.trend != GF_PD_DECAYS ? GF_NULL : test.chatters ? CHATTERS : CLEAN;
        }
    }
    gf_panel_tick(panel, GF_COLOUR_AXIS, CLEAN, "settles");
    gf_panel_tick(panel, GF_COLOUR_AXIS, CHATTERS, "chatters");
    gf_panel_mark(panel, (gf_vec2){gains.kp, gains.kd}, GF_BLACK, "these gains");
}

void plot_stability(gf_report *report, const gf_pd_model *model, const gf_pd_loop *loop,
                    gf_pd_gains gains, const gf_pd_stability_result *result)
{
    gf_panel *poles = gf_report_panel(
        report, gf_format_short("Poles %s", describe_timing(model).text).text, "real", "imaginary");
    if (!poles)
        return;
    plot_poles(poles, loop, result);
    if (loop->controller == GF_PD_DRIVE) /* any gains are stable, and it has no margins */
        return;
    plot_region(report, loop, gains);
    plot_bode(report, loop, gains, result);
}
