/* The units of length that engines work in. */
#ifndef GF_CORE_MATH_UNITS_H
#define GF_CORE_MATH_UNITS_H

#include "core/basics.h"

typedef enum { GF_ENGINE_UNITS = -1, GF_METRES, GF_CENTIMETRES } gf_length_unit;

/* The `choices` of a gf_length_unit: "m" and "cm". */
extern const char *const gf_length_unit_names[];

static inline double gf_units_per_metre(gf_length_unit unit)
{
    return unit == GF_CENTIMETRES ? 100 : 1;
}

#endif
