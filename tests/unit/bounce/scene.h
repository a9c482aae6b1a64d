/* Small levels and traces for the tests. */
#ifndef GF_TESTS_BOUNCE_SCENE_H
#define GF_TESTS_BOUNCE_SCENE_H

#include "core/math/random.h"
#include "core/math/vector.h"
#include "unit/harness.h"

#include <gamefeel/bounce.h>

/* A field of 10 x 12 with these bricks, each {{x0, y0}, {x1, y1}, hits}. */
#define LEVEL(...)                                       \
    ((gf_bounce_level){"",                               \
                       {10, 12},                         \
                       (gf_bounce_brick[]){__VA_ARGS__}, \
                       GF_COUNT(((gf_bounce_brick[]){__VA_ARGS__}))})
#define EMPTY_LEVEL ((gf_bounce_level){"", {10, 12}})

enum { MOST_CONTACTS = 16, MOST_RANDOM_BRICKS = 600 };

typedef struct {
    gf_bounce_contact at[MOST_CONTACTS];
    size_t count;
    gf_bounce_path path;
} recording;

/* A ball of radius 0.25 in a closed field. */
gf_bounce_config thrown(gf_vec2 position, gf_vec2 velocity);
recording traced(gf_bounce_config config, gf_bounce_level level);

/* Ten columns and six rows, as `bouncecalc play` has by default. */
gf_bounce_level default_wall(void);
gf_bounce_summary played(gf_bounce_config config, gf_bounce_level level);

/* Whether gf_bounce_verify reports `code`. */
bool verify_finds(gf_bounce_config config, gf_bounce_level level, const char *code);

/* Of any size and shape: a lattice with holes, or bricks strewn so that they overlap. The lowest
 * fifth of the field is empty. */
gf_bounce_level random_level(gf_random *random, gf_bounce_brick bricks[MOST_RANDOM_BRICKS]);

#endif
