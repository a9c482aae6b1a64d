/* One fault shows in several ways. This gathers them under the one that says how to cure it. */
#ifndef GF_CORRIDOR_VERIFY_CAUSES_H
#define GF_CORRIDOR_VERIFY_CAUSES_H

#include "core/findings.h"

/* Adds `found` to `into`, which may be NULL. Each error that shares its cause with another follows
 * that one, and names its code as `consequence_of`. Returns the number of causes. */
int gf_corridor_add_by_cause(gf_findings *into, const gf_findings *found);

/* A figure of a finding's evidence; null if it has none of that name. */
double gf_corridor_figure_in(const gf_finding *finding, const char *name);

/* How many findings have one of `codes` ("a|b"). */
int gf_corridor_count_of(const gf_findings *found, const char *codes);

#endif
