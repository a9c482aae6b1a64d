/* What baseline.c and compare_table.c share. */
#ifndef GF_REPORT_BASELINE_COMPARE_H
#define GF_REPORT_BASELINE_COMPARE_H

#include "report/baseline/baseline.h"

typedef struct {
    gf_baseline *baseline;
    gf_buffer skipped; /* the names that the baseline lacks */
} gf_comparison;

/* The member with exactly this name, even if it is null; else NULL. */
static inline const cJSON *gf_member_named(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* Whether the two agree within a `fraction` of the old value, or of `least_scale` if that is
 * larger. NULL is the same as null. */
bool gf_json_agrees(const cJSON *old, const cJSON *is, double fraction, double least_scale);

/* A value in a few words. */
void gf_put_json_briefly(gf_buffer *out, const cJSON *node, int digits);
/* "0.82 -> 0.91 (+11 %)" */
void gf_put_json_move(gf_buffer *out, const cJSON *old, const cJSON *is);

/* Counts a change, and is true if there is room to keep it. */
bool gf_comparison_count(gf_comparison *comparison, gf_change_kind kind);
/* Keeps it, with copies of its values and message, and frees `message`. */
void gf_comparison_keep(gf_comparison *comparison, gf_change change, const cJSON *old,
                        const cJSON *is, gf_buffer *message);
void gf_comparison_skip(gf_comparison *comparison, const char *name);

/* Either array of rows may be NULL. False if memory ran out. */
bool gf_compare_table(gf_comparison *comparison, const char *name, const cJSON *old,
                      const cJSON *is, size_t key_count);

#endif
