/* perft_kernel.h, compiled for AVX2. */
#define VECTOR_BYTES 32
#define PERFT_FUNCTION gf_fall_perft_avx2
#include "fall/moves/perft_kernel.h"
