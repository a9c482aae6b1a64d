/* Lining up two sequences, so that an item put into one is seen as that, and not as a change in
 * every item after it. */
#ifndef GF_REPORT_BASELINE_ALIGN_H
#define GF_REPORT_BASELINE_ALIGN_H

#include "core/basics.h"

#define GF_NO_ITEM SIZE_MAX

typedef struct {
    size_t old_count, new_count;
    /* 0 if two items are the same, up to 1 if they have nothing in common, and GF_NONE if one
     * cannot be a changed form of the other. */
    double (*distance)(void *context, size_t old_index, size_t new_index);
    /* Receives every item once, in order: paired, or with GF_NO_ITEM for its partner. */
    void (*visit)(void *context, size_t old_index, size_t new_index);
    void *context;
} gf_alignment;

/* False if memory ran out. Time and memory are bounded: sequences too long and too different to
 * search are paired by position. */
bool gf_align(const gf_alignment *alignment);

#endif
