/* The basics that every mechanic of libgamefeel shares.
 *
 * A function that can fail returns false (or NULL) and fills a gf_error. No function prints,
 * exits, reads the clock or keeps global state, so any may be called from any thread. The one
 * piece of process-wide set-up is GSL's: call gsl_set_error_handler_off() once, or a numerical
 * failure aborts the program before the library can report it. */
#ifndef GAMEFEEL_GAMEFEEL_H
#define GAMEFEEL_GAMEFEEL_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The library hides every symbol that is not declared between these two. */
/* clang-format off */
#ifdef __cplusplus
#define GF_BEGIN_DECLS _Pragma("GCC visibility push(default)") extern "C" {
#define GF_END_DECLS } _Pragma("GCC visibility pop")
#else
#define GF_BEGIN_DECLS _Pragma("GCC visibility push(default)")
#define GF_END_DECLS _Pragma("GCC visibility pop")
#endif
/* clang-format on */

GF_BEGIN_DECLS

#define GF_VERSION "0.1.0"

/* Values that are not numbers. A parameter may be automatic (derived from the others) or none (a
 * lifted limit); a result that does not exist is null. */
#define GF_AUTO ((double)NAN)
#define GF_NONE ((double)INFINITY)
#define GF_NULL ((double)NAN)
#define GF_AUTO_INT INT32_MIN
#define GF_NONE_INT INT32_MAX
#define GF_NULL_INT INT32_MIN
#define GF_AUTO_INT64 INT64_MIN
#define GF_NONE_INT64 INT64_MAX
#define GF_NULL_INT64 INT64_MIN

/* A boolean that may be automatic or null. */
typedef enum { GF_UNKNOWN = -1, GF_NO, GF_YES } gf_maybe;

typedef struct {
    double x, y;
} gf_vec2;

typedef struct {
    double x, y, z;
} gf_vec3;

typedef struct {
    double x, y, z, w;
} gf_quat;

/* A figure, with its 95 % confidence interval. */
typedef struct {
    double value, low, high;
} gf_estimate;

/* A short list of numbers, held by value so that a config can be copied by assignment. */
enum { GF_LIST_CAPACITY = 256 };
typedef struct {
    size_t count;
    double values[GF_LIST_CAPACITY];
} gf_list;

/* ---- Errors ---- */

typedef enum {
    GF_BAD_INPUT = 2,  /* the caller can cure it by changing a parameter or a file */
    GF_ENVIRONMENT = 3 /* memory, disk or another program failed */
} gf_fault;

typedef struct {
    gf_fault fault;
    char message[1024]; /* "file:line:column: what is wrong; what is allowed"; it names a
                           `parameter` so */
} gf_error;

/* ---- Input ---- */

/* Where a reader gets its bytes: `data` if it is set, else the file `name` ("-" is standard
 * input). Messages call the source by its name either way. */
typedef struct {
    const char *name;
    const void *data;
    size_t size;
} gf_source;

/* Owns the text that reading a preset or a config puts into a config struct, such as the name of a
 * rule set. Free it when that struct is no longer used. */
typedef struct gf_strings gf_strings;

gf_strings *gf_strings_new(void);
void gf_strings_free(gf_strings *strings);

/* The outcome of asking a streaming reader for its next item. */
typedef enum { GF_READ_FAILED = -1, GF_READ_END, GF_READ_OK } gf_read;

/* ---- Findings: problems in the user's design or log, as opposed to errors in the call ---- */

typedef enum { GF_NOTE, GF_WARNING, GF_ERROR } gf_severity;

/* A named figure that shows a finding: `text` if it is set, else `number`. */
typedef struct {
    const char *name;
    double number;
    const char *text;
} gf_evidence;

typedef struct {
    const char *code; /* stable, in kebab-case */
    gf_severity severity;
    const char *message;
    const char *remedy; /* NULL if there is nothing to do */
    const gf_evidence *evidence;
    size_t evidence_count;
} gf_finding;

/* A collection that keeps the first 20 examples of each code, and counts the rest. */
typedef struct gf_findings gf_findings;

gf_findings *gf_findings_new(void);
void gf_findings_free(gf_findings *findings);
size_t gf_findings_size(const gf_findings *findings);
const gf_finding *gf_findings_at(const gf_findings *findings, size_t index);
/* How often `code` occurred, examples that were not kept included. */
int64_t gf_findings_count(const gf_findings *findings, const char *code);

/* ---- How an analysis is run ---- */

typedef enum { GF_SIMD_SCALAR, GF_SIMD_SSE2, GF_SIMD_AVX2, GF_SIMD_AVX512 } gf_simd;

/* Of these, only the seed changes a result. Wherever a run is taken, NULL stands for the default.
 */
typedef struct {
    int64_t seed;
    int threads;
    gf_simd simd;          /* the widest instructions to use; more than the CPU has is safe */
    gf_findings *findings; /* may be NULL; written only from the calling thread */
    void (*progress)(void *context, int64_t done, int64_t total); /* may be NULL */
    void *progress_context;
} gf_run;

/* Seed 1, every core, the widest SIMD, no findings and no progress. */
gf_run gf_default_run(void);

GF_END_DECLS

#endif
