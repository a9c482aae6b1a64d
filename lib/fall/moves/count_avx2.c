#define VECTOR_BYTES 32
#define COUNT_FUNCTION gf_fall_count_avx2
#include "fall/moves/count_kernel.h"
