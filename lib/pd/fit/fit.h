/* The controller behind a closed-loop log. */
#ifndef GF_PD_FIT_FIT_H
#define GF_PD_FIT_FIT_H

#include "pd/log/log.h"

extern const gf_field gf_pd_fit_fields[];

#endif
