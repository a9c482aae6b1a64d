/* features_kernel.h, compiled for AVX2. */
#define VECTOR_BYTES 32
#define EVALUATE_FUNCTION gf_fall_evaluate_avx2
#include "fall/bot/features_kernel.h"
