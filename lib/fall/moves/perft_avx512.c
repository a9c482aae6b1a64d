/* perft_kernel.h, compiled for AVX-512. */
#define VECTOR_BYTES 64
#define PERFT_FUNCTION gf_fall_perft_avx512
#include "fall/moves/perft_kernel.h"
