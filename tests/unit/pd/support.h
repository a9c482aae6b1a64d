/* What the tests of the PD model share. */
#ifndef GF_TESTS_PD_SUPPORT_H
#define GF_TESTS_PD_SUPPORT_H

#include "core/math/random.h"
#include "pd/log/log.h"
#include "pd/model/model.h"
#include "unit/harness.h"

/* The reference robot in the generic engine, in centimetres. */
gf_pd_config robot(void);

/* A loop in any engine with frames, with or without a limit, drag, substeps, delay and a sum. */
gf_pd_config random_loop(gf_random *random);

gf_pd_config config_from(const char *path);
gf_pd_step_result step_of(gf_pd_config config);
gf_pd_stability_result stability_of(gf_pd_config config);
gf_pd_log log_from(gf_source source, const gf_pd_config *config);

/* The textbook game loop along one axis, written without the library: it starts in hover, the
 * target jumps by `step`, and `positions` receives `count` frames, measured from the first target.
 */
void naive_step(const gf_pd_config *config, double *positions, int count);

#endif
