/* Small things that every file needs: limits, attributes and errors. */
#ifndef GF_CORE_BASICS_H
#define GF_CORE_BASICS_H

#include <gamefeel/gamefeel.h>

#include <stdarg.h>

#define GF_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define GF_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Limits, far above real use. docs/input.md lists them for users. */
#define GF_MAX_DOCUMENT_BYTES ((size_t)64 << 20)
#define GF_MAX_RECORD_BYTES ((size_t)1 << 20)
#define GF_MAX_PREAMBLE_BYTES ((size_t)8 << 20)
#define GF_MAX_NESTING 64
#define GF_MAX_COMBINATIONS 100000000
#define GF_MAX_FRAMES 1000000000
#define GF_MAX_THREADS 1024

void gf_error_set(gf_error *error, gf_fault fault, const char *format, ...) GF_PRINTF(3, 4);

/* Puts "<text>: " in front of the message, to say where it happened. */
void gf_error_prefix(gf_error *error, const char *format, ...) GF_PRINTF(2, 3);

/* Each sets the error and is false, so that a function can `return gf_fail(...)`. They are macros
 * so that static analysis sees the false. */
#define gf_fail(error, ...) (gf_error_set(error, GF_BAD_INPUT, __VA_ARGS__), false)
#define gf_fail_environment(error, ...) (gf_error_set(error, GF_ENVIRONMENT, __VA_ARGS__), false)
#define gf_fail_memory(error) gf_fail_environment(error, "out of memory")

/* `value`, or `fallback` if it is automatic. */
static inline double gf_or_default(double value, double fallback)
{
    return isnan(value) ? fallback : value;
}

static inline double gf_clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static inline size_t gf_min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

#endif
