/* Two robust regressions, on the rows where the output is off its limits: of the body's
 * acceleration on the output, and of the output on the error and the speed. */
#include "pd/fit/output.h"
#include "core/math/stats.h"
#include "pd/log/one_step.h"

#include <stdlib.h>

enum { MOST_EQUATIONS = 900, FIRST_ROW = 2, OFFSET_SAMPLES = 301 };

/* Terms of the acceleration's regression, in places that it does not otherwise use. */
enum { OUTPUT = GF_PD_TERM_ERROR, OUTPUT_BEFORE = GF_PD_TERM_SPEED, OUTPUT_AFTER = GF_PD_TERM_SUM };

#define EXACT 0.005           /* the share of a response that may be left unexplained */
#define MOST_UNEXPLAINED 0.04 /* and that which leaves it of any use */
#define FAR_CLOSER 4
#define CAUTION 10          /* the factor on residuals that are taken for the noise */
#define LEAST_NOISE 0.01    /* of what was expected */
#define MOST_DEVIATION 0.05 /* of a coefficient, as a share of it */

typedef struct {
    const gf_pd_fit_problem *problem;
    double low[3], high[3], longest; /* its extremes, on each axis and in length */
    gf_pd_alignment alignment;
    bool logged_speed;
    size_t gap; /* between the two rows whose difference is an equation */
} outputs;

static double length_of(const double v[3])
{
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static bool is_at(double value, double limit)
{
    return fabs(value - limit) <= 1e-4 * fabs(limit);
}

/* Any extreme may be a limit, and little is lost if it is not. */
static void find_limits(outputs *log)
{
    const gf_pd_rows *rows = &log->problem->rows;
    for (int axis = 0; axis < 3; axis++) {
        log->low[axis] = GF_NONE;
        log->high[axis] = -GF_NONE;
    }
    for (const gf_pd_row *row = rows->at; row < rows->at + rows->count; row++) {
        for (int axis = 0; axis < 3; axis++) {
            log->low[axis] = fmin(log->low[axis], row->sample.output[axis]);
            log->high[axis] = fmax(log->high[axis], row->sample.output[axis]);
        }
        log->longest = fmax(log->longest, length_of(row->sample.output));
    }
}

static bool is_limited(const outputs *log, size_t row, int axis)
{
    const double *output = log->problem->rows.at[row].sample.output;
    return is_at(output[axis], log->low[axis]) || is_at(output[axis], log->high[axis]) ||
           is_at(length_of(output), log->longest);
}

/* One column of outputs beside three of positions is of the main axis. */
static bool has_output(const outputs *log, int axis)
{
    return log->high[axis] > log->low[axis] &&
           (!log->problem->log->output_along_main || axis == log->problem->rows.main);
}

/* Here the delay is that from the output's row to the acceleration's, less the lead. */
static bool acceleration_equation(const void *context, size_t row, int axis,
                                  gf_pd_equation *equation)
{
    const outputs *log = context;
    const gf_pd_rows *rows = &log->problem->rows;
    const gf_pd_config *config = &log->problem->model.config;
    if (!has_output(log, axis) || row < FIRST_ROW + (size_t)log->problem->most_delay ||
        row + 2 >= rows->count)
        return false;
    const gf_pd_row *cause = &rows->at[row] - log->alignment.delay + log->alignment.lead;
    const double h = gf_pd_row_span(rows, row);
    const gf_pd_step_rule rule = gf_pd_step_rule_of(config, config->damping, h);
    equation->response = (gf_pd_row_speed(rows, row + 1, axis) / rule.after -
                          gf_pd_row_speed(rows, row, axis) * rule.before * rule.last) /
                         h;
    equation->terms[OUTPUT] = cause->sample.output[axis];
    equation->terms[OUTPUT_BEFORE] = cause[-1].sample.output[axis];
    equation->terms[OUTPUT_AFTER] = cause[1].sample.output[axis];
    equation->terms[GF_PD_TERM_JERK] =
        (gf_pd_row_acceleration(rows, row, axis) - gf_pd_row_acceleration(rows, row - 1, axis)) / h;
    equation->terms[GF_PD_TERM_CONSTANT + axis] = 1;
    return true;
}

static bool output_at(const outputs *log, size_t row, int axis, gf_pd_equation *equation)
{
    const gf_pd_rows *rows = &log->problem->rows;
    if (!has_output(log, axis) || is_limited(log, row, axis) ||
        !gf_pd_controller_terms(rows, log->alignment, row, axis, equation))
        return false;
    equation->response = rows->at[row].sample.output[axis];
    if (log->logged_speed)
        equation->terms[GF_PD_TERM_SPEED] =
            rows->at[row - (size_t)log->alignment.delay].sample.velocity[axis];
    return true;
}

/* The change over a few rows, in which no constant appears, nor whatever an integral did while the
 * output was at a limit. */
static bool output_equation(const void *context, size_t row, int axis, gf_pd_equation *equation)
{
    const outputs *log = context;
    gf_pd_equation earlier = {0};
    if (row < log->gap + FIRST_ROW + (size_t)log->problem->most_delay ||
        row + 1 >= log->problem->rows.count || !output_at(log, row, axis, equation) ||
        !output_at(log, row - log->gap, axis, &earlier))
        return false;
    equation->response -= earlier.response;
    for (int term = 0; term < GF_PD_MOST_TERMS; term++)
        equation->terms[term] -= earlier.terms[term];
    return true;
}

typedef struct {
    outputs log;
    gf_pd_regression law;
} reading;

/* Keeps this way of reading the log if it is clearly the best so far. The noise of an output is
 * `gain` times that of an acceleration. */
static bool try_reading(outputs log, gf_pd_equation_source *source, unsigned terms,
                        unsigned optional, double gain, reading *best)
{
    gf_pd_equations equations;
    gf_pd_rows rows = log.problem->rows;
    rows.smoothing += rows.smoothing == 1 && source == output_equation;
    if (!gf_pd_filter_equations(&rows, source, &log, MOST_EQUATIONS, gain, &equations))
        return false;
    gf_pd_regression law = gf_pd_regress_stepwise(&equations, terms, optional);
    /* An output is computed and not measured, so it may be far more exact than the noise allows. */
    for (int term = 0; source == output_equation && term < GF_PD_MOST_TERMS; term++)
        law.deviations[term] *= gf_clamp(CAUTION * law.scale / equations.noise, LEAST_NOISE, 1);
    /* In a dying response any alignment fits, and one with smaller gains passes on less noise. */
    const double most = source == output_equation ? best->law.scale / FAR_CLOSER : GF_NONE;
    if (gf_pd_explains_better(&equations, &law, &best->law) && law.scale <= most)
        *best = (reading){log, law};
    free(equations.items);
    return true;
}

static bool regress_acceleration(outputs log, reading *best)
{
    const unsigned terms = gf_pd_plain_terms(&log.problem->rows) & ~(1u << OUTPUT_BEFORE);
    bool ok = true;
    for (int delay = 0; ok && delay <= log.problem->most_delay + 1; delay++) {
        log.alignment =
            delay > log.problem->most_delay ? (gf_pd_alignment){0, 1} : (gf_pd_alignment){delay, 0};
        ok = try_reading(log, acceleration_equation, terms, 0, 1, best);
    }
    const unsigned blurs = 1u << OUTPUT_BEFORE | 1u << OUTPUT_AFTER | GF_PD_TERM(JERK);
    return ok && (isinf(best->law.cost) ||
                  try_reading(best->log, acceleration_equation, terms, blurs, 1, best));
}

/* An output that acted before its own row was logged after the step, so it saw the row before. */
static bool regress_output(outputs log, bool after_the_step, reading *best)
{
    const gf_pd_fit_problem *problem = log.problem;
    const gf_pd_rows *rows = &problem->rows;
    const unsigned sum = problem->options.has_integral == GF_NO ? 0 : GF_PD_TERM(SUM),
                   terms = GF_PD_TERM(ERROR) | GF_PD_TERM(SPEED) |
                           (problem->options.has_integral == GF_YES ? sum : 0),
                   optional = sum | (rows->target_moves ? GF_PD_TERM(TARGET_SPEED) : 0);
    const double time = rows->interval * rows->smoothing,
                 gain =
                     4 * (log.high[rows->main] - log.low[rows->main]) / rows->range * time * time;
    log.gap = 3 * (size_t)(rows->smoothing + 1);
    bool ok = true;
    for (int speed = problem->log->has_velocity; speed >= 0; speed--) {
        log.logged_speed = speed;
        log.alignment = (gf_pd_alignment){after_the_step, after_the_step};
        ok = ok && try_reading(log, output_equation, terms, optional, gain, best);
        for (int delay = 0; delay <= problem->most_delay; delay++) {
            log.alignment = (gf_pd_alignment){delay};
            ok = ok && try_reading(log, output_equation, terms, optional, gain, best);
        }
    }
    return ok;
}

static double offset_of(const reading *found)
{
    const gf_pd_fit_problem *problem = found->log.problem;
    const double *c = found->law.coefficients;
    double offsets[OFFSET_SAMPLES];
    size_t count = 0;
    for (size_t row = 0; row < problem->rows.count;
         row += 1 + problem->rows.count / OFFSET_SAMPLES) {
        gf_pd_equation at = {0};
        if (output_at(&found->log, row, (int)problem->model.up, &at))
            offsets[count++] = at.response - c[GF_PD_TERM_ERROR] * at.terms[GF_PD_TERM_ERROR] -
                               c[GF_PD_TERM_SPEED] * at.terms[GF_PD_TERM_SPEED];
    }
    return found->law.terms & GF_PD_TERM(SUM) ? GF_NULL : gf_median(offsets, count);
}

static gf_pd_measured acceleration_of(const gf_pd_regression *law)
{
    const double *c = law->coefficients, value = c[OUTPUT] + c[OUTPUT_BEFORE] + c[OUTPUT_AFTER];
    /* Neighbouring outputs are much alike, so their sum is known better than each one. */
    const double deviation = fmin(law->deviations[OUTPUT], fabs(value) * law->unexplained);
    return law->unexplained < 8 * MOST_UNEXPLAINED && deviation < MOST_DEVIATION * fabs(value)
               ? (gf_pd_measured){value, deviation}
               : (gf_pd_measured){GF_NULL, GF_NULL};
}

static void take_gains(const reading *found, gf_pd_output_fit *fit)
{
    const double *c = found->law.coefficients, *deviations = found->law.deviations;
    const gf_pd_measured kp = {c[GF_PD_TERM_ERROR], deviations[GF_PD_TERM_ERROR]},
                         kd = {-c[GF_PD_TERM_SPEED], deviations[GF_PD_TERM_SPEED]};
    const double least_kd = fabs(kp.value) * found->log.problem->rows.interval;
    if (!(found->law.unexplained < MOST_UNEXPLAINED &&
          kp.deviation < MOST_DEVIATION * fabs(kp.value) &&
          kd.deviation < MOST_DEVIATION * fmax(fabs(kd.value), least_kd)))
        return;
    fit->kp = kp;
    fit->kd = kd;
    fit->ki = (gf_pd_measured){c[GF_PD_TERM_SUM], deviations[GF_PD_TERM_SUM]};
    fit->offset = offset_of(found);
}

bool gf_pd_fit_output(const gf_pd_fit_problem *problem, gf_pd_output_fit *fit)
{
    const gf_pd_measured unknown = {GF_NULL, GF_NULL};
    *fit = (gf_pd_output_fit){unknown, unknown, unknown, unknown, GF_NULL};
    if (!problem->log->has_output || problem->rows.axes == 0)
        return true;
    outputs log = {problem};
    find_limits(&log);
    reading push = {log, {.scale = GF_NONE, .unexplained = 1, .cost = GF_NONE}}, command = push;
    if (!regress_acceleration(log, &push) ||
        (problem->log->has_target && !regress_output(log, push.log.alignment.lead, &command)))
        return false;
    fit->acceleration = acceleration_of(&push.law);
    take_gains(&command, fit);
    fit->exact = push.law.unexplained < EXACT && command.law.unexplained < EXACT &&
                 fit->kp.value * fit->acceleration.value > 0;
    return true;
}
