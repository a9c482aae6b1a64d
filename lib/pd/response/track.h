/* Recordings from a game that take the place of settings: its frame times, and its target's path.
 */
#ifndef GF_PD_RESPONSE_TRACK_H
#define GF_PD_RESPONSE_TRACK_H

#include "input/reading.h"
#include "pd/model/config.h"

typedef struct {
    const char *frame_times, *track;
} gf_pd_track_options;

extern const gf_field gf_pd_track_fields[];

/* Reads the logs that `options` names into the config's `frame_lengths` and `track`, which then
 * live in `arena`. `reading` may be NULL. */
bool gf_pd_load_recordings(const gf_pd_track_options *options, const gf_reading *reading,
                           gf_findings *findings, gf_arena *arena, gf_pd_config *config,
                           gf_error *error);

#endif
