/* One-step prediction: each row's acceleration as a linear function of the rows before it (an ARX
 * model, in delta form). Both sides pass through one low-pass filter, which leaves a linear law as
 * it is and removes most of the noise. */
#ifndef GF_PD_LOG_ONE_STEP_H
#define GF_PD_LOG_ONE_STEP_H

#include "pd/log/regression.h"
#include "pd/log/rows.h"

enum {
    GF_PD_TERM_ERROR,
    GF_PD_TERM_SPEED,
    GF_PD_TERM_SUM, /* of the error over time */
    GF_PD_TERM_TARGET_SPEED,
    GF_PD_TERM_JERK, /* whose coefficient is about minus an actuator's lag */
    GF_PD_TERM_POSITION,
    GF_PD_TERM_CONSTANT /* one for each axis */
};

#define GF_PD_TERM(name) (1u << GF_PD_TERM_##name)

/* The error, the speed, and a constant for each axis that moves. */
unsigned gf_pd_plain_terms(const gf_pd_rows *rows);

/* Where in the log the controller that acts in a row saw its position and its target. */
typedef struct {
    int delay; /* rows back */
    int lead;  /* and, for the target, this many on again */
} gf_pd_alignment;

/* Fills the terms but for the jerk. False if the log does not reach that far. */
bool gf_pd_controller_terms(const gf_pd_rows *rows, gf_pd_alignment alignment, size_t row, int axis,
                            gf_pd_equation *equation);

/* Fills one row's equation along one axis, or says that it has none. */
typedef bool gf_pd_equation_source(const void *context, size_t row, int axis,
                                   gf_pd_equation *equation);

/* The filtered equations, evenly thinned to about `most`, with `gain` times the noise of an
 * acceleration. Where the body stands still there are none. False if memory ran out. */
bool gf_pd_filter_equations(const gf_pd_rows *rows, gf_pd_equation_source *source,
                            const void *context, size_t most, double gain,
                            gf_pd_equations *equations);

/* Those of the acceleration. */
bool gf_pd_one_step_equations(const gf_pd_rows *rows, gf_pd_alignment alignment, size_t most,
                              gf_pd_equations *equations);

enum { GF_PD_LONGEST_SOUGHT_DELAY = 6 };

typedef struct {
    gf_pd_alignment alignment;
    gf_pd_regression law;
} gf_pd_one_step_model;

/* The likeliest law with the plain terms and any of the `optional` ones, at a delay from `least` to
 * `most` rows. Its cost is infinite if the body hardly moves. False if memory ran out. */
bool gf_pd_find_one_step_model(const gf_pd_rows *rows, int least, int most, unsigned optional,
                               gf_pd_one_step_model *model);

#endif
