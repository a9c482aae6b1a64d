/* What the tests of the PD model share. */
#ifndef GF_TESTS_PD_SUPPORT_H
#define GF_TESTS_PD_SUPPORT_H

#include "core/math/random.h"
#include "pd/linear/loop.h"
#include "pd/log/log.h"
#include "unit/harness.h"

/* The reference robot in the generic engine, in centimetres. */
gf_pd_config robot(void);

/* A loop in any engine with frames, with or without a limit, drag, substeps, delay and a sum. */
gf_pd_config random_loop(gf_random *random);

gf_pd_config config_from(const char *path);

typedef struct {
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
} resolved_loop;

resolved_loop resolve_loop(const gf_pd_config *config);
gf_pd_step_result step_of(gf_pd_config config);
gf_pd_stability_result stability_of(gf_pd_config config);
gf_pd_log log_from(gf_source source, const gf_pd_config *config);

/* The textbook game loop along one axis, written without the library: it starts in hover, the
 * target jumps by `step`, and `positions` receives `count` frames, measured from the first target.
 */
void naive_step(const gf_pd_config *config, double *positions, int count);

#define RUNS "tests/data/pdtune/engine-runs/"

typedef struct {
    char path[200];
} file_name;

file_name recording_of(const char *config);

enum { FRAMES = 400 };

gf_pd_config random_robot(gf_random *random);

/* Half a second of hover and then the step, at an offset in time and space. */
gf_pd_log log_of(const gf_pd_config *config, int frames, double noise, gf_random *random);

void check_close(const char *what, double ours, double truth, double tolerance);

#endif
