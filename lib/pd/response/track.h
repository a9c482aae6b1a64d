/* A recorded target path for the body to follow. */
#ifndef GF_PD_RESPONSE_TRACK_H
#define GF_PD_RESPONSE_TRACK_H

#include "core/field.h"

typedef struct {
    const char *track;
} gf_pd_track_options;

extern const gf_field gf_pd_track_fields[];

#endif
