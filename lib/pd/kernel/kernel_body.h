/* The kernels, written once. The including file defines KERNELS (the function's name), WIDTH, the
 * types `wide` and `mask`, and splat, below, differs, both, unless, any, choose, larger, smaller,
 * magnitude and root on them (kernel_scalar.c says what each means). */
#define INLINE static inline __attribute__((always_inline))

#include "pd/kernel/frames_body.h"
#include "pd/kernel/steady_body.h"

const gf_pd_kernels *KERNELS(void)
{
    static const gf_pd_kernels kernels = {run_steady, run_frames};
    return &kernels;
}
