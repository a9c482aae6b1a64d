#define VECTOR_BYTES 32
#define WEIGH_FUNCTION gf_fall_weigh_avx2
#include "fall/bot/weigh_kernel.h"
