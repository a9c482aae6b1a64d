/* How well a body follows a moving target. */
#ifndef GF_PD_LOG_TRACKING_H
#define GF_PD_LOG_TRACKING_H

#include "core/basics.h"

typedef struct {
    double t;
    gf_vec3 position, target;
} gf_pd_path_point;

/* The delay that best lines the body up with the target, whatever steady offset lies between them;
 * null if the target never moves, or if no delay does. Times must rise. */
double gf_pd_lag_of(const gf_pd_path_point *path, size_t count);

#endif
