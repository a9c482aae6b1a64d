/* A kick table beside SRS, test by test. */
#ifndef GF_FALL_KICKS_COMPARE_H
#define GF_FALL_KICKS_COMPARE_H

#include "fall/rotation/kick_table.h"

extern const char *const gf_fall_kick_fault_names[];

/* Free the comparison, even after a failure. */
bool gf_fall_compare_table(const gf_fall_kick_table *table, gf_findings *findings,
                           gf_fall_kick_comparison *comparison, gf_error *error);

/* As gf_fall_compare_kicks, with a `reading` for the files that the config names. */
bool gf_fall_compare_named(const gf_fall_config *config, const gf_source *table,
                           const gf_reading *reading, gf_findings *findings,
                           gf_fall_kick_comparison *comparison, gf_error *error);

/* Adds the findings for the differences of one group of pieces, of which `letter` is one. */
void gf_fall_diagnose_kicks(const gf_fall_kick_table *table, int letter,
                            const gf_fall_kick_difference *differences, size_t count,
                            gf_findings *findings);

/* "0->R" */
gf_short_text gf_fall_turn_text(int from, int to);
/* "(-2,1)", or "nothing". */
gf_short_text gf_fall_offset_text(gf_fall_cell offset);
/* Its rows from the top, with '/' between them. */
void gf_fall_put_example_board(gf_buffer *out, const gf_fall_kick_example *example);

#endif
