#include "pd/log/one_step.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

enum { SEARCH_EQUATIONS = 900 };

/* A miss under this share of a lively response counts as noise, so that the long tail of a
 * response, which almost any law can match, does not outvote its start. */
#define COARSENESS 0.005

unsigned gf_pd_plain_terms(const gf_pd_rows *rows)
{
    unsigned terms = GF_PD_TERM(ERROR) | GF_PD_TERM(SPEED);
    for (int axis = 0; axis < 3; axis++)
        terms |= rows->moves[axis] ? GF_PD_TERM(CONSTANT) << axis : 0;
    return terms;
}

bool gf_pd_controller_terms(const gf_pd_rows *rows, gf_pd_alignment alignment, size_t row, int axis,
                            gf_pd_equation *equation)
{
    if (row <= (size_t)alignment.delay || row + (size_t)alignment.lead >= rows->count)
        return false;
    const size_t seen = row - (size_t)alignment.delay, aimed = seen + (size_t)alignment.lead;
    const double position = rows->at[seen].sample.position[axis],
                 target = rows->at[aimed].sample.target[axis];
    double *terms = equation->terms;
    terms[GF_PD_TERM_ERROR] = target - position;
    terms[GF_PD_TERM_SPEED] = gf_pd_row_speed(rows, seen, axis);
    terms[GF_PD_TERM_SUM] = rows->at[aimed].target_sum[axis] - rows->at[seen].position_sum[axis];
    terms[GF_PD_TERM_TARGET_SPEED] =
        (target - rows->at[aimed - 1].sample.target[axis]) / gf_pd_row_span(rows, seen);
    terms[GF_PD_TERM_POSITION] = position;
    terms[GF_PD_TERM_CONSTANT + axis] = 1;
    return true;
}

static bool filter_one(const gf_pd_filter *filter, gf_pd_equation_source *source,
                       const void *context, size_t first, int axis, gf_pd_equation *sum)
{
    *sum = (gf_pd_equation){0};
    for (size_t k = 0; k < filter->size; k++) {
        gf_pd_equation raw = {0};
        if (!source(context, first + k, axis, &raw))
            return false;
        sum->response += filter->weights[k] * raw.response;
        for (int term = 0; term < GF_PD_MOST_TERMS; term++)
            sum->terms[term] += filter->weights[k] * raw.terms[term];
    }
    return true;
}

/* The size that a tenth of the responses exceed. */
static double lively_response(const gf_pd_equations *equations)
{
    double sizes[SEARCH_EQUATIONS];
    size_t count = 0;
    for (size_t i = 0; i < equations->count; i += 1 + equations->count / SEARCH_EQUATIONS)
        sizes[count++] = gf_or_default(fabs(equations->items[i].response), 0);
    return count > 0 ? gsl_stats_select(sizes, 1, count, count * 9 / 10) : 0;
}

bool gf_pd_filter_equations(const gf_pd_rows *rows, gf_pd_equation_source *source,
                            const void *context, size_t most, double gain,
                            gf_pd_equations *equations)
{
    const gf_pd_filter filter = gf_pd_filter_of(rows, rows->smoothing);
    const size_t closest = 1 + (size_t)rows->smoothing / 3, span = filter.size + 2;
    size_t moving = 0;
    for (size_t i = 0; i + span <= rows->count; i += closest)
        for (int axis = 0; axis < 3; axis++)
            moving += rows->moves[axis] && gf_pd_rows_move(rows, i, span, axis);
    const size_t stride = closest * (1 + moving / most);

    *equations =
        (gf_pd_equations){malloc(3 * (rows->count / stride + 1) * sizeof *equations->items), 0,
                          fmax(1, (double)rows->smoothing / (double)stride),
                          gain * rows->noise * filter.acceleration_noise};
    for (size_t i = 0; equations->items && i + span <= rows->count; i += stride)
        for (int axis = 0; axis < 3; axis++)
            equations->count += rows->moves[axis] && gf_pd_rows_move(rows, i, span, axis) &&
                                filter_one(&filter, source, context, i + 1, axis,
                                           &equations->items[equations->count]);
    equations->noise = fmax(equations->noise, COARSENESS * lively_response(equations));
    return equations->items != NULL;
}

typedef struct {
    const gf_pd_rows *rows;
    gf_pd_alignment alignment;
    size_t first; /* the same at every delay, so that their costs compare */
} one_step_source;

static bool one_step_equation(const void *context, size_t row, int axis, gf_pd_equation *equation)
{
    const one_step_source *source = context;
    const gf_pd_rows *rows = source->rows;
    if (row < source->first || rows->at[row].limited ||
        !gf_pd_controller_terms(rows, source->alignment, row, axis, equation))
        return false;
    equation->response = gf_pd_row_acceleration(rows, row, axis);
    /* A lag makes a backward difference, but only a central one is free of the response's noise. */
    const size_t ahead = rows->smoothing > 1 && row + 2 < rows->count;
    equation->terms[GF_PD_TERM_JERK] = (gf_pd_row_acceleration(rows, row + ahead, axis) -
                                        gf_pd_row_acceleration(rows, row - 1, axis)) /
                                       (gf_pd_row_span(rows, row) * (double)(1 + ahead));
    return true;
}

bool gf_pd_one_step_equations(const gf_pd_rows *rows, gf_pd_alignment alignment, size_t most,
                              gf_pd_equations *equations)
{
    const size_t first = gf_min_size(GF_PD_LONGEST_SOUGHT_DELAY + 1, 2 + rows->count / 8);
    const one_step_source source = {rows, alignment, first};
    return gf_pd_filter_equations(rows, one_step_equation, &source, most, 1, equations);
}

/* Keeps the law at this alignment if it is clearly better than the model's. */
static bool try_alignment(const gf_pd_rows *rows, gf_pd_alignment alignment, unsigned optional,
                          gf_pd_one_step_model *model)
{
    gf_pd_equations equations;
    if (!gf_pd_one_step_equations(rows, alignment, SEARCH_EQUATIONS, &equations))
        return false;
    const unsigned plain = gf_pd_plain_terms(rows);
    gf_pd_regression law = gf_pd_regress_stepwise(&equations, plain, optional);
    if (law.coefficients[GF_PD_TERM_JERK] > 0) /* no lag, but a way to undo the delay */
        law = gf_pd_regress_stepwise(&equations, plain, optional & ~GF_PD_TERM(JERK));
    const int saved = __builtin_popcount(model->law.terms) - __builtin_popcount(law.terms);
    if (saved > 0 ? !gf_pd_explains_better(&equations, &model->law, &law)
                  : gf_pd_explains_better(&equations, &law, &model->law))
        *model = (gf_pd_one_step_model){alignment, law};
    free(equations.items);
    return true;
}

/* Another law could then do better only by fitting the noise. */
static bool leaves_only_noise(const gf_pd_rows *rows, const gf_pd_one_step_model *model)
{
    return rows->smoothing > 1 &&
           model->law.scale <
               1.2 * rows->noise * gf_pd_filter_of(rows, rows->smoothing).acceleration_noise;
}

bool gf_pd_find_one_step_model(const gf_pd_rows *rows, int least, int most, unsigned optional,
                               gf_pd_one_step_model *model)
{
    *model = (gf_pd_one_step_model){{least}, {.scale = GF_NONE, .unexplained = 1, .cost = GF_NONE}};
    bool ok = true;
    for (int delay = least; ok && delay <= most && !leaves_only_noise(rows, model); delay++)
        ok = try_alignment(rows, (gf_pd_alignment){delay}, optional, model);
    return ok &&
           (!rows->target_moves || leaves_only_noise(rows, model) ||
            try_alignment(rows, (gf_pd_alignment){model->alignment.delay, 1}, optional, model));
}
