#define WEIGH_FUNCTION gf_fall_weigh_scalar
#include "fall/weigh_kernel.h"
