/* perft_kernel.h, compiled for SSE2. */
#define VECTOR_BYTES 16
#define PERFT_FUNCTION gf_fall_perft_sse2
#include "fall/moves/perft_kernel.h"
