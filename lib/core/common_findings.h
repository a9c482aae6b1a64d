/* The findings that any tool can give. Each mechanic has a table of its own. */
#ifndef GF_CORE_COMMON_FINDINGS_H
#define GF_CORE_COMMON_FINDINGS_H

#include "core/findings.h"

enum {
    GF_FINDING_BASELINE_INCOMPLETE,
    GF_FINDING_CUT_SHORT,
    GF_FINDING_INVALID_COMBINATION,
    GF_FINDING_MISSING_FONT,
    GF_FINDING_MIXED_UNITS,
    GF_FINDING_NO_ROWS_MATCH,
    GF_FINDING_NOTHING_SAVED,
    GF_FINDING_PLOT_ABRIDGED,
    GF_FINDING_SKIPPED_LINES,
    GF_FINDING_UNIT_ASSUMED,
    GF_FINDING_UNUSED_PARAMETER,
    GF_FINDING_COUNT
};

extern const gf_finding_type gf_common_findings[GF_FINDING_COUNT + 1];

#define GF_FINDING(name) gf_common_findings[GF_FINDING_##name]

#endif
