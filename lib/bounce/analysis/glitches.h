/* Findings about stepped collision code, each with a way to see it again in a trace. */
#ifndef GF_BOUNCE_ANALYSIS_GLITCHES_H
#define GF_BOUNCE_ANALYSIS_GLITCHES_H

#include "bounce/analysis/faults.h"

/* One that a trace has just met. */
void gf_bounce_warn_glitch(const gf_bounce_config *config, const gf_bounce_contact *contact,
                           gf_findings *findings);

/* Those that a batch of games met. `given` is the config before it was resolved. */
void gf_bounce_check_glitches(const gf_bounce_config *given, const gf_bounce_court *court,
                              const gf_bounce_tally *tally, const gf_bounce_level_label *label,
                              gf_severity severity, const gf_run *run);

#endif
