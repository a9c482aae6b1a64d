/* The parts of fitting a law: the evidence, first guesses, and their refinement. */
#ifndef GF_BOUNCE_FIT_FIT_H
#define GF_BOUNCE_FIT_FIT_H

#include "bounce/law.h"

enum { GF_BOUNCE_MOST_ZONES = 16, GF_BOUNCE_MOST_KNOTS = 17, GF_BOUNCE_MOST_POINTS = 2000 };

typedef struct {
    gf_bounce_impact impact;
    double speed; /* as the config means it: of the ball, or of its climb */
    double angle_deg;
    double steady_deg; /* the median of this angle and its two neighbours: a wild one is gone */
} gf_bounce_point;

/* An even sample of the log, in order of offset. */
typedef struct {
    gf_bounce_point points[GF_BOUNCE_MOST_POINTS];
    size_t count;
    double widest_offset, least_angle_deg, greatest_angle_deg;
    double stated_max_offset; /* null if the caller did not say */
    bool has_incoming, paddle_moves;
} gf_bounce_evidence;

/* A law, and which numbers in its config are free. */
typedef struct {
    gf_bounce_config config;
    double *unknowns[GF_BOUNCE_MOST_KNOTS + 3];
    size_t count;
    size_t knots; /* the most that a table may have */
    int chosen;   /* parameters that were searched for, and are not refined */
} gf_bounce_model;

static inline void gf_bounce_model_free_up(gf_bounce_model *model, double *unknown, double guess)
{
    *unknown = guess;
    model->unknowns[model->count++] = unknown;
}

/* Sets the model's law to a first guess. False if this evidence cannot test that law. */
bool gf_bounce_guess(gf_bounce_model *model, const gf_bounce_evidence *evidence);

/* Improves the unknowns. `misfit` is the mean size of the errors in degrees, each capped so
 * that a few wild points do not swamp it. False if memory ran out. */
bool gf_bounce_refine(gf_bounce_model *model, const gf_bounce_evidence *evidence, double *misfit);

static inline double gf_bounce_predict(const gf_bounce_config *config, const gf_bounce_point *point)
{
    return gf_bounce_angle_deg(gf_bounce_rebound(config, point->impact, point->speed));
}

#endif
