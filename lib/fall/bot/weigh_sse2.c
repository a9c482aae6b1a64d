#define VECTOR_BYTES 16
#define WEIGH_FUNCTION gf_fall_weigh_sse2
#include "fall/bot/weigh_kernel.h"
