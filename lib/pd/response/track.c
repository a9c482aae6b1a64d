#include "pd/response/track.h"

const gf_field gf_pd_track_fields[] = {{0}};
