/* The step response behind ordinary play. A played target holds too few frequencies for a division
 * of spectra, so the deconvolution is parametric: the transfer function from target to body is
 * identified as a low-order ARX model, which needs no engine or mass, and a step is passed through
 * it. Its spread comes from a block jackknife. */
#include "pd/kernel/metrics.h"
#include "pd/log/analyze.h"
#include "pd/log/one_step.h"

#include <stdlib.h>

enum { BLOCKS = 8, MOST_EQUATIONS = 4000, MOST_FRAMES = 20000, HISTORY = 8 };

#define LONGEST_RESPONSE 60  /* s */
#define MOST_UNEXPLAINED 0.1 /* of the accelerations, beyond their noise */
#define RIVAL_SCALE 1.3      /* of its residuals, against the best model's */
#define MOST_SPREAD 0.25     /* of the move */

_Static_assert((int)HISTORY > GF_PD_LONGEST_SOUGHT_DELAY, "the ring holds the longest delay");

/* A model's body, after its target has jumped from 0 to 1. */
typedef struct {
    const gf_pd_one_step_model *model;
    double h, position, speed, acceleration, sum, commands[HISTORY];
    int frame;
} response;

static void advance(response *body)
{
    const double *c = body->model->law.coefficients, h = body->h, error = 1 - body->position;
    body->sum += error * h;
    body->commands[(body->frame + body->model->alignment.delay) % HISTORY] =
        c[GF_PD_TERM_ERROR] * error + c[GF_PD_TERM_SPEED] * body->speed +
        c[GF_PD_TERM_SUM] * body->sum + c[GF_PD_TERM_POSITION] * body->position +
        (body->frame == 0 ? c[GF_PD_TERM_TARGET_SPEED] / h : 0);
    const double inertia = -c[GF_PD_TERM_JERK] / h;
    body->acceleration =
        (body->commands[body->frame++ % HISTORY] + inertia * body->acceleration) / (1 + inertia);
    body->speed += body->acceleration * h;
    body->position += body->speed * h;
}

/* Null unless it settles. */
static gf_pd_metrics metrics_of(const gf_pd_one_step_model *model, double h)
{
    const double *c = model->law.coefficients;
    const double rest = c[GF_PD_TERM_SUM] != 0
                            ? 1
                            : c[GF_PD_TERM_ERROR] / (c[GF_PD_TERM_ERROR] - c[GF_PD_TERM_POSITION]);
    response body = {model, h};
    gf_pd_tracker tracker = gf_pd_tracker_start();
    double last_outside = 0;
    while (body.frame < MOST_FRAMES && body.frame * h < LONGEST_RESPONSE) {
        advance(&body);
        gf_pd_track(&tracker, body.frame * h, body.position / rest - 1);
        last_outside = fabs(body.position / rest - 1) <= GF_PD_BAND ? last_outside : body.frame;
    }
    return last_outside < 0.7 * body.frame ? gf_pd_metrics_of(&tracker, fabs(rest), true)
                                           : gf_pd_no_metrics;
}

static void sample(const gf_pd_one_step_model *model, double h, int frames_apart,
                   double positions[GF_PD_RESPONSE_POINTS])
{
    response body = {model, h};
    for (int i = 0; i < GF_PD_RESPONSE_POINTS; i++) {
        positions[i] = body.position;
        for (int frame = 0; frame < frames_apart; frame++)
            advance(&body);
    }
}

/* The responses of the model when it is fitted without each block in turn. */
static bool jackknife(const gf_pd_equations *all, gf_pd_one_step_model model, double h,
                      int frames_apart, double positions[BLOCKS][GF_PD_RESPONSE_POINTS])
{
    gf_pd_equations rest = *all;
    if (!(rest.items = malloc(all->count * sizeof *rest.items)))
        return false;
    for (size_t block = 0; block < BLOCKS; block++) {
        rest.count = 0;
        for (size_t i = 0; i < all->count; i++)
            if (i * BLOCKS / all->count != block)
                rest.items[rest.count++] = all->items[i];
        model.law = gf_pd_regress(&rest, model.law.terms);
        sample(&model, h, frames_apart, positions[block]);
    }
    free(rest.items);
    return true;
}

/* The response with a delay one row longer or shorter, where that is not clearly worse; smooth play
 * can hide a delay. */
static bool allow_for_delay(const gf_pd_rows *rows, const gf_pd_one_step_model *model, int change,
                            int frames_apart, gf_pd_recovered_step *step)
{
    gf_pd_one_step_model rival = {{model->alignment.delay + change, model->alignment.lead}};
    gf_pd_equations equations;
    if (rival.alignment.delay < 0 || rival.alignment.delay >= HISTORY)
        return true;
    if (!gf_pd_one_step_equations(rows, rival.alignment, MOST_EQUATIONS, &equations))
        return false;
    rival.law = gf_pd_regress(&equations, model->law.terms);
    free(equations.items);
    if (!(rival.law.scale < RIVAL_SCALE * model->law.scale))
        return true;
    double positions[GF_PD_RESPONSE_POINTS];
    sample(&rival, rows->interval, frames_apart, positions);
    for (int i = 0; i < GF_PD_RESPONSE_POINTS; i++) {
        step->points[i].low = fmin(step->points[i].low, positions[i]);
        step->points[i].high = fmax(step->points[i].high, positions[i]);
    }
    return true;
}

static bool describe(const gf_pd_rows *rows, const gf_pd_equations *equations,
                     const gf_pd_one_step_model *model, gf_pd_recovered_step *step)
{
    const double h = rows->interval;
    const gf_pd_metrics metrics = metrics_of(model, h);
    if (isnan(metrics.settling_time))
        return true;
    const int frames_apart = 1 + (int)(1.5 * metrics.settling_time / h / GF_PD_RESPONSE_POINTS);
    double positions[GF_PD_RESPONSE_POINTS], others[BLOCKS][GF_PD_RESPONSE_POINTS], widest = 0;
    sample(model, h, frames_apart, positions);
    if (!jackknife(equations, *model, h, frames_apart, others))
        return false;
    for (int i = 0; i < GF_PD_RESPONSE_POINTS; i++) {
        double squares = 0;
        for (int block = 0; block < BLOCKS; block++)
            squares += pow(others[block][i] - positions[i], 2);
        const double spread = gf_or_default(2 * sqrt(squares * (BLOCKS - 1) / BLOCKS), GF_NONE);
        step->points[i] = (gf_pd_response_point){i * frames_apart * h, positions[i],
                                                 positions[i] - spread, positions[i] + spread};
    }
    if (!allow_for_delay(rows, model, -1, frames_apart, step) ||
        !allow_for_delay(rows, model, 1, frames_apart, step))
        return false;
    for (const gf_pd_response_point *at = step->points; at < step->points + GF_PD_RESPONSE_POINTS;
         at++)
        widest = fmax(widest, fmax(at->high - at->position, at->position - at->low));
    if (widest <= MOST_SPREAD) {
        step->found = true;
        step->metrics = metrics;
        step->spread_percent = 100 * widest;
    }
    return true;
}

bool gf_pd_deconvolve(const gf_pd_rows *rows, gf_pd_recovered_step *step, gf_error *error)
{
    const unsigned optional =
        GF_PD_TERM(SUM) | GF_PD_TERM(TARGET_SPEED) | GF_PD_TERM(JERK) | GF_PD_TERM(POSITION);
    gf_pd_one_step_model model;
    gf_pd_equations equations = {0};
    bool ok = gf_pd_find_one_step_model(rows, 0, GF_PD_LONGEST_SOUGHT_DELAY, optional, &model) &&
              gf_pd_one_step_equations(rows, model.alignment, MOST_EQUATIONS, &equations);
    if (ok && isfinite(model.law.cost)) {
        model.law = gf_pd_regress(&equations, model.law.terms);
        const double scale = model.law.scale, noise = 1.5 * equations.noise;
        if (model.law.unexplained * (1 - fmin(1, noise / scale)) < MOST_UNEXPLAINED)
            ok = describe(rows, &equations, &model, step);
    }
    free(equations.items);
    return ok || gf_fail_memory(error);
}
