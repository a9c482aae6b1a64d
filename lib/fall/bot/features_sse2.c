/* features_kernel.h, compiled for SSE2. */
#define VECTOR_BYTES 16
#define EVALUATE_FUNCTION gf_fall_evaluate_sse2
#include "fall/bot/features_kernel.h"
