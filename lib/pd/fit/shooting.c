/* Levenberg-Marquardt over a hypothesis's unknowns, with each segment's start eliminated by
 * variable projection (Kaufman's form). Every segment has a variance of its own, so that one in
 * which something else acted counts for little. */
#include "pd/fit/shooting.h"
#include "core/parallel.h"

#include <stdlib.h>

enum { MOST_ITERATIONS = 30, PATIENCE = 4, BATCH = 12, FEWEST_INDEPENDENT = 20 };
enum { MANY_SEGMENTS = 32, SCORED_PARTS = 8 };

#define CONVERGED 0.1      /* a fall in cost that is not worth another iteration */
#define NEARLY_CONVERGED 2 /* and one that is not worth a second try */
#define OUT_OF_REACH 40    /* this far above a rival's cost, no price makes up for it */
#define MOST_DAMPING 10
#define LONGEST_STEP 3 /* in usual sizes */

_Static_assert((int)GF_PD_FIT_UNKNOWNS <= GF_PD_MOST_TERMS, "the unknowns fit the equations");

typedef struct {
    const gf_pd_fit_problem *problem;
    size_t segment_count;
    int count, unknowns[GF_PD_FIT_UNKNOWNS];
    double sizes[GF_PD_FIT_UNKNOWNS];

    gf_pd_replayer nudged[GF_PD_FIT_UNKNOWNS];
    gf_pd_shot shot;
    double columns[GF_PD_FIT_UNKNOWNS][GF_PD_MOST_RESIDUALS];
    gf_pd_fit_segment segments[]; /* at the best point so far, and then at the one on trial */
} solver;

typedef struct {
    gf_pd_hypothesis hypothesis;
    gf_pd_normal_equations normal;
    double squares, neighbours, batches; /* weighted sums, for the residuals' correlation */
} point;

static void add_correlation(const gf_pd_shot *shot, size_t axes, double weight, point *at)
{
    const double *residuals = shot->residuals;
    at->squares += weight * shot->squares;
    at->neighbours += weight * gf_pd_dot(residuals, residuals + axes, shot->size - axes);
    for (size_t axis = 0; axis < axes; axis++) {
        double sum = 0;
        for (size_t i = axis, row = 1; i < shot->size; i += axes, row++) {
            sum += residuals[i];
            if (row % BATCH == 0) {
                at->batches += weight * sum * sum;
                sum = 0;
            }
        }
    }
}

static void add_segment(solver *task, const gf_pd_fit_segment *segment, point *at)
{
    const gf_pd_shot *shot = &task->shot;
    gf_pd_hypothesis *hypothesis = &at->hypothesis;
    const double least = pow(task->problem->resolution, 2), size = (double)shot->size,
                 ratio = segment->variance / least, weight = 1 / fmax(segment->variance, least);
    hypothesis->cost += size * (ratio > 1 ? 1 + log(ratio) : ratio);
    hypothesis->observations += size;
    hypothesis->segment_unknowns += shot->rank;
    gf_pd_fit_efforts *efforts = &hypothesis->efforts;
    *efforts = (gf_pd_fit_efforts){fmax(efforts->peak_force, shot->efforts.peak_force),
                                   fmin(efforts->least_lift, shot->efforts.least_lift),
                                   fmax(efforts->peak_sum, shot->efforts.peak_sum)};
    add_correlation(shot, (size_t)task->problem->rows.axes, weight, at);
    for (int i = 0; i < task->count; i++) {
        double *column = task->columns[i];
        gf_pd_sensitivity(&task->nudged[i], GF_PD_NUDGE, segment, shot, column);
        at->normal.moments[i] += weight * gf_pd_dot(column, shot->residuals, shot->size);
        for (int j = 0; j <= i; j++)
            at->normal.products[i][j] += weight * gf_pd_dot(column, task->columns[j], shot->size);
    }
}

/* The larger of what an AR(1) model and batch means say. Residuals under the log's resolution
 * count as if they were filled up to it with independent noise. */
static double inflation_of(const point *at)
{
    const double count = at->hypothesis.observations, squares = fmax(at->squares, count);
    const double correlation = at->neighbours / squares;
    return gf_clamp(fmax((1 + correlation) / (1 - correlation),
                         (at->batches + squares - at->squares) / squares),
                    1, fmax(1, count / FEWEST_INDEPENDENT));
}

static point evaluate(solver *task, gf_pd_hypothesis hypothesis, gf_pd_fit_segment *segments)
{
    hypothesis.cost = hypothesis.observations = 0;
    hypothesis.segment_unknowns = 0;
    hypothesis.efforts = (gf_pd_fit_efforts){0, GF_NONE, 0};
    point at = {hypothesis, {task->count}};
    const gf_pd_replayer replayer = gf_pd_replayer_of(task->problem, &hypothesis);
    for (int i = 0; i < task->count; i++) {
        gf_pd_hypothesis nudged = hypothesis;
        nudged.values[task->unknowns[i]] += GF_PD_NUDGE * task->sizes[i];
        task->nudged[i] = gf_pd_replayer_of(task->problem, &nudged);
    }
    for (size_t i = 0; i < task->segment_count; i++) {
        gf_pd_shoot(&replayer, &segments[i], &task->shot);
        add_segment(task, &segments[i], &at);
    }
    at.hypothesis.inflation = inflation_of(&at);
    return at;
}

/* Returns the fall in cost that the step promises. */
static double propose(const solver *task, const point *from, double damping, gf_pd_hypothesis *next)
{
    double step[GF_PD_MOST_TERMS], longest = LONGEST_STEP, promise = 0;
    gf_pd_solve_normal(&from->normal, damping, step, NULL);
    for (int i = 0; i < task->count; i++) {
        longest = fmax(longest, fabs(step[i]));
        promise += step[i] * from->normal.moments[i];
    }
    *next = from->hypothesis;
    for (int i = 0; i < task->count; i++)
        next->values[task->unknowns[i]] += step[i] * task->sizes[i] * LONGEST_STEP / longest;
    return promise;
}

static point minimise(solver *task, const gf_pd_hypothesis *start, double hopeless)
{
    gf_pd_fit_segment *kept = task->segments, *tried = kept + task->segment_count;
    point best = evaluate(task, *start, kept);
    double damping = 1e-9;
    for (int i = 0; i < MOST_ITERATIONS && damping < MOST_DAMPING; i++) {
        gf_pd_hypothesis next;
        const double promise = propose(task, &best, damping, &next);
        if (!(promise > CONVERGED * best.hypothesis.inflation) ||
            best.hypothesis.cost - (i < 2 ? 20 : 5) * promise > hopeless)
            break;
        memcpy(tried, kept, task->segment_count * sizeof *kept);
        const point trial = evaluate(task, next, tried);
        if (trial.hypothesis.cost < best.hypothesis.cost) {
            const double fall = best.hypothesis.cost - trial.hypothesis.cost;
            best = trial;
            memcpy(kept, tried, task->segment_count * sizeof *kept);
            damping /= 10;
            if (fall < CONVERGED * best.hypothesis.inflation ||
                (i >= PATIENCE && best.hypothesis.cost - PATIENCE * fall > hopeless))
                break;
        } else if (promise < NEARLY_CONVERGED * best.hypothesis.inflation ||
                   (i >= PATIENCE && best.hypothesis.cost - promise > hopeless)) {
            break;
        } else {
            damping = fmax(40 * damping, 1e-3);
        }
    }
    return best;
}

bool gf_pd_solve_hypothesis(const gf_pd_fit_problem *problem, const gf_pd_fit_segments *segments,
                            const gf_pd_hypothesis *rival, gf_pd_hypothesis *hypothesis)
{
    solver *task = malloc(sizeof *task + 2 * segments->count * sizeof *task->segments);
    if (!task)
        return false;
    task->problem = problem;
    task->segment_count = segments->count;
    task->count = 0;
    for (int i = 0; i < GF_PD_FIT_UNKNOWNS; i++) {
        if (gf_pd_is_unknown(problem, hypothesis, i)) {
            task->sizes[task->count] = gf_pd_usual_size(problem, hypothesis, i);
            task->unknowns[task->count++] = i;
        }
    }
    const gf_pd_replayer replayer = gf_pd_replayer_of(problem, hypothesis);
    for (size_t i = 0; i < segments->count; i++) {
        task->segments[i] = segments->items[i];
        gf_pd_guess_state(&replayer, &task->segments[i]);
    }

    const point best =
        minimise(task, hypothesis, rival ? rival->cost + OUT_OF_REACH * rival->inflation : GF_NONE);
    double step[GF_PD_MOST_TERMS], variances[GF_PD_MOST_TERMS];
    gf_pd_solve_normal(&best.normal, 0, step, variances);
    *hypothesis = best.hypothesis;
    memset(hypothesis->deviations, 0, sizeof hypothesis->deviations);
    for (int i = 0; i < task->count; i++)
        hypothesis->deviations[task->unknowns[i]] =
            sqrt(variances[i] * hypothesis->inflation) * task->sizes[i];
    free(task);
    return true;
}

typedef struct {
    gf_pd_replayer replayer;
    gf_pd_fit_segments *segments;
    gf_pd_shot *shots; /* one for each part */
    size_t parts;
} scoring;

static void score_part(void *context, int64_t part, int worker)
{
    (void)worker;
    const scoring *all = context;
    const size_t count = all->segments->count;
    for (size_t i = count * (size_t)part / all->parts; i < count * (size_t)(part + 1) / all->parts;
         i++) {
        gf_pd_guess_state(&all->replayer, &all->segments->items[i]);
        gf_pd_shoot(&all->replayer, &all->segments->items[i], &all->shots[part]);
    }
}

bool gf_pd_score_segments(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                          gf_pd_fit_segments *segments)
{
    const size_t parts = segments->count < MANY_SEGMENTS ? 1 : SCORED_PARTS;
    scoring all = {gf_pd_replayer_of(problem, hypothesis), segments,
                   malloc(parts * sizeof *all.shots), parts};
    if (!all.shots)
        return false;
    gf_parallel_for((int64_t)parts, problem->threads, score_part, &all);
    free(all.shots);
    return true;
}
