#define VECTOR_BYTES 64
#define COUNT_FUNCTION gf_fall_count_avx512
#include "fall/moves/count_kernel.h"
