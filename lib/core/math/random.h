/* Seeded random streams (SplitMix64). A stream costs nothing to start, so every trial gets its
 * own, and results do not depend on which thread ran which trial. */
#ifndef GF_CORE_MATH_RANDOM_H
#define GF_CORE_MATH_RANDOM_H

#include "core/basics.h"

typedef struct {
    uint64_t state;
} gf_random;

/* Spreads every bit of `bits` over the result; also a good hash of an integer. */
static inline uint64_t gf_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

static inline uint64_t gf_random_bits(gf_random *random)
{
    return gf_mix(random->state += UINT64_C(0x9E3779B97F4A7C15));
}

/* The stream for trial `index` of a run with this seed. */
static inline gf_random gf_random_stream(int64_t seed, int64_t index)
{
    gf_random root = {(uint64_t)seed};
    return (gf_random){gf_mix(gf_random_bits(&root) + (uint64_t)index)};
}

/* In [0, 1). */
static inline double gf_random_unit(gf_random *random)
{
    return (double)(gf_random_bits(random) >> 11) * 0x1p-53;
}

static inline double gf_random_between(gf_random *random, double low, double high)
{
    return low + (high - low) * gf_random_unit(random);
}

/* In [0, count), with a bias below count / 2^32. */
static inline int gf_random_below(gf_random *random, int count)
{
    return (int)(((gf_random_bits(random) >> 32) * (uint64_t)count) >> 32);
}

static inline bool gf_random_chance(gf_random *random, double probability)
{
    return gf_random_unit(random) < probability;
}

/* Normal with mean 0. */
double gf_random_normal(gf_random *random, double deviation);

#endif
