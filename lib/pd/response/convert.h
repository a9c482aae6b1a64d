/* One pair of gains in all its forms, and the gains that move alike at another rate or in another
 * controller, by pole matching. */
#ifndef GF_PD_RESPONSE_CONVERT_H
#define GF_PD_RESPONSE_CONVERT_H

#include "pd/linear/loop.h"

typedef struct {
    double to_fps;
    gf_pd_controller_kind to_controller; /* or -1 */
} gf_pd_convert_options;

extern const gf_field gf_pd_convert_fields[];

static inline bool gf_pd_wants_match(const gf_pd_convert_options *options)
{
    return isfinite(options->to_fps) || (int)options->to_controller >= 0;
}

typedef struct {
    gf_pd_gains gains;
    double frequency, natural_frequency, damping_ratio, half_life, smooth_time;
    gf_pd_gains matched; /* null if there is nothing to match, or no gains do */
    gf_pd_config config; /* with the matched gains and their setting if there are any, else these */
} gf_pd_conversion;

bool gf_pd_convert(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                   const gf_pd_convert_options *options, const gf_run *run,
                   gf_pd_conversion *result, gf_error *error);

#endif
