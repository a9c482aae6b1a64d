#include "core/cpu.h"

#include <sched.h>
#include <unistd.h>

const char *const gf_simd_names[] = {"scalar", "sse2", "avx2", "avx512", NULL};

static gf_simd widest_simd(void)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        const bool avx512 =
            __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
            __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
        return avx512 ? GF_SIMD_AVX512 : GF_SIMD_AVX2;
    }
#endif
    return GF_SIMD_SSE2;
}

gf_simd gf_simd_available(gf_simd wanted)
{
    const gf_simd widest = widest_simd();
    return wanted < widest ? wanted : widest;
}

static int usable_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int)gf_clamp((double)sysconf(_SC_NPROCESSORS_ONLN), 1, GF_MAX_THREADS);
}

gf_run gf_default_run(void)
{
    return (gf_run){.seed = 1, .threads = usable_cores(), .simd = widest_simd()};
}
