/* The parts of fitting a law: the data, first guesses, and their refinement. */
#ifndef GF_BOUNCE_FIT_FIT_H
#define GF_BOUNCE_FIT_FIT_H

#include "bounce/law.h"

enum { GF_BOUNCE_MOST_ZONES = 16, GF_BOUNCE_MOST_KNOTS = 17, GF_BOUNCE_MOST_POINTS = 2000 };

typedef struct {
    gf_bounce_impact impact;
    double speed; /* as the config means it: of the ball, or of its climb */
    double angle_deg;
    double filtered_deg; /* the median of this angle and its two neighbours: a wild one is gone */
} gf_bounce_fit_point;

/* An even sample of the log, in order of offset. */
typedef struct {
    gf_bounce_fit_point points[GF_BOUNCE_MOST_POINTS];
    size_t count;
    double widest_offset, least_angle_deg, greatest_angle_deg;
    double stated_max_offset; /* null if the caller did not say */
    bool has_incoming, paddle_moves;
} gf_bounce_fit_data;

/* A law, and which numbers in its config are free. */
typedef struct {
    gf_bounce_config config;
    double *unknowns[GF_BOUNCE_MOST_KNOTS + 3];
    size_t count;
    size_t knots; /* the most that a table may have */
    int searched; /* parameters that were searched for, and so are not among the unknowns */
} gf_bounce_model;

static inline void gf_bounce_model_add_unknown(gf_bounce_model *model, double *unknown,
                                               double guess)
{
    *unknown = guess;
    model->unknowns[model->count++] = unknown;
}

/* Sets the model's law to a first guess. False if these data cannot test that law. */
bool gf_bounce_initial_guess(gf_bounce_model *model, const gf_bounce_fit_data *data);

/* Improves the unknowns. `misfit` is the mean size of the errors in degrees, each capped so
 * that a few wild points do not swamp it. False if memory ran out. */
bool gf_bounce_refine(gf_bounce_model *model, const gf_bounce_fit_data *data, double *misfit);

static inline double gf_bounce_predict(const gf_bounce_config *config,
                                       const gf_bounce_fit_point *point)
{
    return gf_bounce_angle_deg(gf_bounce_rebound(config, point->impact, point->speed));
}

#endif
