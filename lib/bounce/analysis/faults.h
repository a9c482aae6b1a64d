/* Findings about a level and the games played on it, which `play` and `verify` share. */
#ifndef GF_BOUNCE_ANALYSIS_FAULTS_H
#define GF_BOUNCE_ANALYSIS_FAULTS_H

#include "bounce/game/batch.h"

/* Which level a finding or an error is about. */
typedef struct {
    size_t number;   /* from 1 */
    char prefix[96]; /* "Level 3 (Fate): ", or "" if there is only one */
} gf_bounce_level_label;

gf_bounce_level_label gf_bounce_label_of(const gf_bounce_level *levels, size_t count, size_t index);
void gf_bounce_label_error(const gf_bounce_level_label *label, gf_error *error);

/* Reports a level without bricks, walled-off bricks, loops and capped games. What leaves a game
 * stuck gets `severity`. */
void gf_bounce_check_level_faults(const gf_bounce_court *court, const gf_bounce_tally *tally,
                                  const gf_bounce_level_label *label, gf_severity severity,
                                  gf_findings *findings);

/* "brick3, brick7 and 2 more": the breakable bricks whose flag is false. */
typedef struct {
    char text[160];
    size_t count, first;
} gf_bounce_brick_list;

gf_bounce_brick_list gf_bounce_list_unflagged(const gf_bounce_level *level, const bool *flags);

#endif
