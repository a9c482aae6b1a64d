/* The best start for one segment. */
#include "pd/fit/shooting.h"

enum { MOST_ITERATIONS = 5, MOST_HALVINGS = 3 };

#define DEPENDENT 1e-7 /* what is left of a column that the others make up */

static double size_of_state(const gf_pd_replayer *replayer, int state)
{
    const gf_pd_fit_problem *problem = replayer->problem;
    const gf_pd_hypothesis *hypothesis = &replayer->hypothesis;
    if (state < GF_PD_STATE_SUM)
        return problem->rows.range *
               (state < GF_PD_STATE_SPEED ? 1 : gf_pd_pace_of(problem, hypothesis));
    return gf_pd_usual_size(problem, hypothesis,
                            state < GF_PD_STATE_HELD ? GF_PD_FIT_SUM_LIMIT : GF_PD_FIT_LIMIT);
}

/* Modified Gram-Schmidt. `parts` may be NULL. */
static void remove_basis(const gf_pd_shot *shot, double *column, double *parts)
{
    for (int j = 0; j < shot->rank; j++) {
        const double part = gf_pd_dot(shot->basis[j], column, shot->size);
        for (size_t i = 0; i < shot->size; i++)
            column[i] -= part * shot->basis[j][i];
        if (parts)
            parts[j] = part;
    }
}

/* Adds a state's column, from the residuals after a nudge: all of them, or every `stride`. */
static void add_state(gf_pd_shot *shot, int state, const double *nudged, double nudge, size_t first,
                      size_t stride)
{
    double *column = shot->basis[shot->rank], *parts = shot->triangle[shot->rank];
    memset(column, 0, shot->size * sizeof *column);
    for (size_t i = first; i < shot->size; i += stride)
        column[i] = (shot->residuals[i] - nudged[i]) / nudge;
    const double whole = sqrt(gf_pd_dot(column, column, shot->size));
    remove_basis(shot, column, parts);
    const double left = sqrt(gf_pd_dot(column, column, shot->size));
    if (!(left > DEPENDENT * whole))
        return;
    for (size_t i = 0; i < shot->size; i++)
        column[i] /= left;
    parts[shot->rank] = left;
    shot->states[shot->rank++] = state;
}

/* Axes that do not act on each other are all nudged in one replay. */
static void linearise(const gf_pd_replayer *replayer, const gf_pd_fit_segment *segment,
                      bool coupled, gf_pd_shot *shot)
{
    const gf_pd_rows *rows = &replayer->problem->rows;
    double nudged[GF_PD_MOST_RESIDUALS];
    shot->rank = 0;
    for (int kind = 0; kind < GF_PD_STATES; kind += 3) {
        const double nudge = GF_PD_NUDGE * size_of_state(replayer, kind);
        for (int axis = 0, column = 0; axis < 3; axis++) {
            if (!gf_pd_state_is_unknown(replayer, segment, kind + axis))
                continue;
            if (coupled || column == 0) {
                gf_pd_fit_segment moved = *segment;
                for (int other = 0; other < 3; other++)
                    moved.state[kind + other] += !coupled || other == axis ? nudge : 0;
                gf_pd_replay(replayer, &moved, nudged, NULL);
            }
            add_state(shot, kind + axis, nudged, nudge, coupled ? 0 : (size_t)column,
                      coupled ? 1 : (size_t)rows->axes);
            column++;
        }
    }
}

/* The Gauss-Newton step; returns by how much it should lower the sum of squares. */
static double best_step(const gf_pd_shot *shot, double step[GF_PD_STATES])
{
    double gain = 0;
    for (int j = shot->rank - 1; j >= 0; j--) {
        step[j] = gf_pd_dot(shot->basis[j], shot->residuals, shot->size);
        gain += step[j] * step[j];
        for (int k = j + 1; k < shot->rank; k++)
            step[j] -= shot->triangle[k][j] * step[k];
        step[j] /= shot->triangle[j][j];
    }
    return gain;
}

static bool take_step(const gf_pd_replayer *replayer, const double step[GF_PD_STATES],
                      gf_pd_fit_segment *segment, gf_pd_shot *shot, bool *coupled)
{
    double residuals[GF_PD_MOST_RESIDUALS];
    for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
        gf_pd_fit_segment moved = *segment;
        for (int j = 0; j < shot->rank; j++)
            moved.state[shot->states[j]] += ldexp(step[j], -halvings);
        gf_pd_fit_efforts efforts = {0, GF_NONE, 0};
        const bool moved_coupled = gf_pd_replay(replayer, &moved, residuals, &efforts);
        const double squares = gf_pd_dot(residuals, residuals, shot->size);
        if (squares < shot->squares) {
            memcpy(shot->residuals, residuals, shot->size * sizeof *residuals);
            shot->squares = squares;
            shot->efforts = efforts;
            *segment = moved;
            *coupled = moved_coupled;
            return true;
        }
    }
    return false;
}

void gf_pd_shoot(const gf_pd_replayer *replayer, gf_pd_fit_segment *segment, gf_pd_shot *shot)
{
    const double resolution = replayer->problem->resolution;
    shot->size = segment->count * (size_t)replayer->problem->rows.axes;
    shot->efforts = (gf_pd_fit_efforts){0, GF_NONE, 0};
    bool coupled = gf_pd_replay(replayer, segment, shot->residuals, &shot->efforts);
    shot->squares = gf_pd_dot(shot->residuals, shot->residuals, shot->size);
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        double step[GF_PD_STATES];
        linearise(replayer, segment, coupled, shot);
        const double gain = best_step(shot, step), hoped = shot->squares - gain;
        const double trifle = 0.01 * fmax(hoped / (double)shot->size, resolution * resolution);
        if (gain < trifle || !take_step(replayer, step, segment, shot, &coupled) ||
            fabs(shot->squares - hoped) < fmax(trifle, 1e-3 * hoped))
            break;
    }
    segment->variance = shot->squares / fmax(1, (double)shot->size - shot->rank);
    segment->amplification =
        shot->rank > 0 ? shot->triangle[0][0] / sqrt((double)segment->count) : GF_NONE;
}

void gf_pd_sensitivity(const gf_pd_replayer *nudged, double nudge, const gf_pd_fit_segment *segment,
                       const gf_pd_shot *shot, double *column)
{
    gf_pd_replay(nudged, segment, column, NULL);
    for (size_t i = 0; i < shot->size; i++)
        column[i] = (shot->residuals[i] - column[i]) / nudge;
    remove_basis(shot, column, NULL);
}
