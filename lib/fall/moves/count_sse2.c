#define VECTOR_BYTES 16
#define COUNT_FUNCTION gf_fall_count_sse2
#include "fall/moves/count_kernel.h"
