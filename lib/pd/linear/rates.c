#include "pd/linear/rates.h"
#include "core/text/number.h"

#define SLOWEST_FPS 0.01
#define FASTEST_FPS 1e6
#define SCAN_RATIO 1.02
#define WORTH_HAVING 1.01

typedef struct {
    const gf_pd_model *model;
    gf_pd_gains gains;
    gf_pd_timing timing;
    gf_pd_trouble trouble;
} search;

static bool is_troubled(search *of, double fps)
{
    of->timing.frame = 1 / fps;
    const gf_pd_loop loop = gf_pd_loop_timed(of->model, of->model->config.loop, &of->timing);
    const gf_pd_signs signs = gf_pd_signs_of(&loop, of->gains);
    return of->trouble == GF_PD_CHATTERING ? signs.chatters : signs.trend == GF_PD_GROWS;
}

/* Walks from `fps` by `ratio` until the answer changes, then bisects; null if it never does.
 * Substep counts and caps make the answer jump, so no smooth root finder would do. */
static double next_edge(search *of, double fps, double ratio)
{
    const bool troubled = is_troubled(of, fps);
    double beyond = fps * ratio;
    while (is_troubled(of, beyond) == troubled) {
        /* Once the step is capped, slower frames change nothing. */
        if (beyond < SLOWEST_FPS || beyond > FASTEST_FPS ||
            (ratio < 1 && 1 / beyond > of->timing.max_dt))
            return GF_NULL;
        fps = beyond;
        beyond *= ratio;
    }
    while (fabs(beyond - fps) > 1e-13 * fps) {
        const double middle = (fps + beyond) / 2;
        *(is_troubled(of, middle) == troubled ? &fps : &beyond) = middle;
    }
    return gf_round_to(fps, 10);
}

double gf_pd_lowest_rate(const gf_pd_model *model, gf_pd_gains gains, const gf_pd_timing *timing,
                         gf_pd_trouble trouble)
{
    search of = {model, gains, *timing, trouble};
    const double fps = 1 / timing->frame;
    return is_troubled(&of, fps) ? next_edge(&of, fps, SCAN_RATIO)
                                 : gf_or_default(next_edge(&of, fps, 1 / SCAN_RATIO), 0);
}

double gf_pd_highest_rate(const gf_pd_model *model, gf_pd_gains gains)
{
    search of = {model, gains, model->timing, GF_PD_UNSTABLE};
    const bool forces_add_up = of.timing.tick > 0 && !of.timing.per_step;
    return forces_add_up && !is_troubled(&of, model->config.fps)
               ? next_edge(&of, model->config.fps, SCAN_RATIO)
               : GF_NULL;
}

double gf_pd_longest_period(const gf_pd_model *model, gf_pd_gains gains)
{
    const gf_pd_loop loop = gf_pd_loop_of(model, model->config.loop);
    const gf_pd_timing bare = {.frame = loop.period,
                               .max_dt = GF_NONE,
                               .max_substep_dt = GF_NONE,
                               .substeps = model->timing.per_step ? 1 : model->timing.substeps};
    const double rate = gf_pd_lowest_rate(model, gains, &bare, GF_PD_UNSTABLE);
    return rate > 0 ? 1 / rate : GF_NULL;
}

gf_pd_substep_rates gf_pd_substep_rates_of(const gf_pd_model *model, gf_pd_gains gains)
{
    gf_pd_config config = model->given;
    gf_pd_timing with = model->timing;
    if (with.substeps == 1 && isinf(with.max_substep_dt)) {
        config.substepping = GF_YES;
        config.max_substeps = model->engine->max_dt > 0 ? GF_AUTO_INT : 1000;
        with = gf_pd_resolve_timing(&config, 0);
        config = model->given;
    }
    config.substepping = GF_NO;
    config.substeps = 1;
    const gf_pd_timing without = gf_pd_resolve_timing(&config, 0);

    gf_pd_substep_rates rates = {
        .one_step = gf_pd_lowest_rate(model, gains, &without, GF_PD_UNSTABLE),
        .substepped = gf_pd_lowest_rate(model, gains, &with, GF_PD_UNSTABLE),
    };
    with.per_step = true;
    rates.controlled = gf_pd_lowest_rate(model, gains, &with, GF_PD_UNSTABLE);
    const double one = gf_or_default(rates.one_step, GF_NONE),
                 many = gf_or_default(rates.substepped, GF_NONE);
    rates.effect = many * WORTH_HAVING < one   ? GF_PD_SUBSTEPS_HELP
                   : one * WORTH_HAVING < many ? GF_PD_SUBSTEPS_HARM
                                               : GF_PD_SUBSTEPS_IDLE;
    return rates;
}
