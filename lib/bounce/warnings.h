/* Findings about settings that are allowed, but are unlikely to be what was meant. */
#ifndef GF_BOUNCE_WARNINGS_H
#define GF_BOUNCE_WARNINGS_H

#include <gamefeel/bounce.h>

/* Parameters that belong to another law. The config is as it was given, not resolved. */
void gf_bounce_check_unused(const gf_bounce_config *config, gf_findings *findings);

/* Lengths of a resolved config that seem to be in different units: max_offset against the paddle
 * and, given a level, the paddle against the field. */
void gf_bounce_check_law_scale(const gf_bounce_config *config, gf_findings *findings);
void gf_bounce_check_scale(const gf_bounce_config *config, const gf_bounce_level *level,
                           gf_findings *findings);

/* Says that the law sends the ball level at `offset`, and gives the cure. */
void gf_bounce_warn_level_ball(const gf_bounce_config *config, double offset, gf_severity severity,
                               gf_findings *findings);

#endif
