/* What this machine can do.
 *
 * On x86-64 the Makefile compiles files named *_avx2.c and *_avx512.c for those instruction sets
 * (both with BMI2 and POPCNT); on other processors they get no special flags and are never
 * chosen. GF_SIMD_SSE2 stands for the 128-bit vectors that every 64-bit processor has. */
#ifndef GF_CORE_CPU_H
#define GF_CORE_CPU_H

#include "core/basics.h"

extern const char *const gf_simd_names[];

/* `wanted`, or the widest level that this processor has if that is less. */
gf_simd gf_simd_available(gf_simd wanted);

#endif
