/* The reference for gf_bounce_wall_search: the same answer, from trying every brick. */
#ifndef GF_TESTS_BOUNCE_NAIVE_SEARCH_H
#define GF_TESTS_BOUNCE_NAIVE_SEARCH_H

#include "bounce/game/wall.h"

bool naive_search(const gf_bounce_wall *wall, const gf_bounce_ray *ray, double limit,
                  gf_bounce_sweep_hit *hit);

#endif
