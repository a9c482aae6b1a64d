#include "core/math/random.h"

#include <gsl/gsl_randist.h>

static unsigned long next_bits(void *stream)
{
    return (unsigned long)(gf_random_bits(stream) >> 32);
}

static double next_unit(void *stream)
{
    return gf_random_unit(stream);
}

/* Lets GSL's distributions draw from one of our streams. */
static const gsl_rng_type stream_type = {
    .name = "gamefeel",
    .max = UINT32_MAX,
    .size = sizeof(gf_random),
    .get = next_bits,
    .get_double = next_unit,
};

double gf_random_normal(gf_random *random, double deviation)
{
    const gsl_rng generator = {&stream_type, random};
    return gsl_ran_gaussian_ziggurat(&generator, deviation);
}
