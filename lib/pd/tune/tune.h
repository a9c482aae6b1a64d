/* The field table of gf_pd_spec. */
#ifndef GF_PD_TUNE_TUNE_H
#define GF_PD_TUNE_TUNE_H

#include "pd/linear/loop.h"

extern const gf_field gf_pd_spec_fields[];

#endif
