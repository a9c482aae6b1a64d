#include "pd/linear/rate_limits.h"
#include "core/math/bisect.h"
#include "core/text/number.h"

#define SLOWEST_FPS 0.01
#define FASTEST_FPS 1e6
#define SCAN_RATIO 1.02
#define WORTH_HAVING 1.01

typedef struct {
    const gf_pd_model *model;
    gf_pd_gains gains;
    gf_pd_timing timing;
    gf_pd_instability instability;
} rate_search;

static bool misbehaves(void *context, double fps)
{
    rate_search *search = context;
    search->timing.frame = 1 / fps;
    const gf_pd_loop loop =
        gf_pd_loop_timed(search->model, search->model->config.loop, &search->timing);
    const gf_pd_root_test test = gf_pd_test_roots(&loop, search->gains);
    return search->instability == GF_PD_CHATTERING ? test.chatters : test.trend == GF_PD_GROWS;
}

/* Walks from `fps` by `ratio` until the answer changes, then bisects; null if it never does.
 * Substep counts and caps make the answer jump, so no smooth root finder would do. */
static double next_edge(rate_search *search, double fps, double ratio)
{
    const bool misbehaving = misbehaves(search, fps);
    double beyond = fps * ratio;
    while (misbehaves(search, beyond) == misbehaving) {
        /* Once the step is capped, slower frames change nothing. */
        if (beyond < SLOWEST_FPS || beyond > FASTEST_FPS ||
            (ratio < 1 && 1 / beyond > search->timing.max_dt))
            return GF_NULL;
        fps = beyond;
        beyond *= ratio;
    }
    const gf_bracket bracket = misbehaving ? (gf_bracket){fps, beyond} : (gf_bracket){beyond, fps};
    const gf_bracket edge = gf_bisect(misbehaves, search, bracket, GF_BISECT_LINEAR, 1e-13);
    return gf_round_to(misbehaving ? edge.holds : edge.fails, 10);
}

double gf_pd_lowest_rate(const gf_pd_model *model, gf_pd_gains gains, const gf_pd_timing *timing,
                         gf_pd_instability instability)
{
    rate_search search = {model, gains, *timing, instability};
    const double fps = 1 / timing->frame;
    return misbehaves(&search, fps) ? next_edge(&search, fps, SCAN_RATIO)
                                    : gf_or_default(next_edge(&search, fps, 1 / SCAN_RATIO), 0);
}

double gf_pd_highest_rate(const gf_pd_model *model, gf_pd_gains gains)
{
    rate_search search = {model, gains, model->timing, GF_PD_UNSTABLE};
    const bool forces_add_up =
        search.timing.tick > 0 && !search.timing.per_step && !search.timing.averages;
    return forces_add_up && !misbehaves(&search, model->config.fps)
               ? next_edge(&search, model->config.fps, SCAN_RATIO)
               : GF_NULL;
}

double gf_pd_longest_period(const gf_pd_model *model, gf_pd_gains gains)
{
    const gf_pd_loop loop = gf_pd_loop_of(model, model->config.loop);
    const gf_pd_timing bare = {.frame = loop.period * loop.parts,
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
