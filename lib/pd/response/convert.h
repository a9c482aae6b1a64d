/* One pair of gains in all its forms, and the gains that move alike at another rate, by pole
 * matching. */
#ifndef GF_PD_RESPONSE_CONVERT_H
#define GF_PD_RESPONSE_CONVERT_H

#include "pd/linear/loop.h"

typedef struct {
    double to_fps;
} gf_pd_convert_options;

extern const gf_field gf_pd_convert_fields[];

typedef struct {
    gf_pd_gains gains;
    double frequency, natural_frequency, damping_ratio, half_life, smooth_time;
    gf_pd_gains matched; /* null without to_fps, or if no gains match */
    gf_pd_config config; /* with the matched gains and their rate if there are any, else these */
} gf_pd_conversion;

bool gf_pd_convert(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                   const gf_pd_convert_options *options, const gf_run *run,
                   gf_pd_conversion *result, gf_error *error);

#endif
