/* Recording findings. The type and its readers are in gamefeel.h. */
#ifndef GF_CORE_FINDINGS_H
#define GF_CORE_FINDINGS_H

#include "core/memory.h"

enum { GF_EXAMPLES_PER_CODE = 20 };

/* GF_EVIDENCE(GF_FIGURE("sag", 9.8), GF_WORD("engine", "jolt")). A figure named "count" says that
 * the finding stands for that many occurrences. Names must be string literals. */
#define GF_EVIDENCE(...) ((const gf_evidence[]){__VA_ARGS__, {0}})
/* clang-format off */
#define GF_FIGURE(name, number) {(name), (double)(number), NULL}
#define GF_WORD(name, text) {(name), GF_NULL, (text)}
/* clang-format on */

/* Evidence for a finding that only follows from another, whose code it gives. Add it straight after
 * that cause, under which a person is then shown it. */
#define GF_CONSEQUENCE_OF(code) GF_WORD("consequence_of", code)

/* A kind of finding. Each is declared once, in a table that ends with {0}, from which come the
 * `findings` command and the man page. */
typedef struct {
    const char *code;     /* stable, in kebab-case */
    gf_severity severity; /* at its gravest */
    const char *meaning;
} gf_finding_type;

extern const char *const gf_severity_names[];

/* For a finding that is less grave in some cases. */
static inline gf_finding_type gf_with_severity(gf_finding_type type, gf_severity severity)
{
    type.severity = severity;
    return type;
}

/* Adds a finding. The text is the problem, then a newline and the remedy. In it, as in an error, a
 * parameter stands in backquotes, as `time_unit` or `time_unit=ms`; the tools print its flag.
 * `findings` and `evidence` may be NULL. Past the first examples of a code this only counts, which
 * is cheap. */
void gf_findings_add(gf_findings *findings, gf_finding_type type, const gf_evidence *evidence,
                     const char *format, ...) GF_PRINTF(4, 5);

/* Adds all of `from`. A `label` ("kp=20", a file's name) says which of several runs they came
 * from; one that `into` already holds word for word is counted, and labelled "and others". */
void gf_findings_merge(gf_findings *into, const gf_findings *from, const char *label);

typedef void gf_rewording(gf_buffer *out, const void *context, const char *text);

/* Rewrites each message and remedy that quotes a `parameter`. */
void gf_findings_reword(gf_findings *findings, gf_rewording *reword, const void *context);

/* How many have exactly this severity, examples that were not kept included. */
int64_t gf_findings_total(const gf_findings *findings, gf_severity severity);

/* Whether any finding is at least this severe. */
bool gf_findings_reach(const gf_findings *findings, gf_severity severity);

/* Whether memory ran out, so that some are missing. */
bool gf_findings_failed(const gf_findings *findings);

#endif
