/* One pair of gains in all its forms, and the gains that move alike at another rate or in another
 * controller, by pole matching. */
#ifndef GF_PD_RESPONSE_CONVERT_H
#define GF_PD_RESPONSE_CONVERT_H

#include "pd/linear/loop.h"

extern const gf_field gf_pd_convert_fields[];

static inline bool gf_pd_wants_match(const gf_pd_convert_options *options)
{
    return isfinite(options->to_fps) || (int)options->to_controller >= 0;
}

/* gf_pd_convert, of a resolved loop. */
bool gf_pd_convert_loop(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains,
                        const gf_pd_convert_options *options, const gf_run *run,
                        gf_pd_conversion *result, gf_error *error);

#endif
