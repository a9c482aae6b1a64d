#include "core/math/units.h"

const char *const gf_length_unit_names[] = {"m", "cm", NULL};
