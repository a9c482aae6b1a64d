/* What the commands that step a body need to replay a game's frame times and target. */
#ifndef PDTUNE_RECORDINGS_H
#define PDTUNE_RECORDINGS_H

#include "input/columns/frame_log.h"
#include "pdtune.h"

/* For a gf_command with the section TRACK. */
#define FRAME_LOG .other_logs = {&gf_frame_log_type}
#define FRAME_AND_TRACK_LOGS .other_logs = {&gf_pd_body_log, &gf_frame_log_type}

/* The fields of a gf_pd_track_result named `tracking` in a struct. */
/* clang-format off */
#define TRACK_RESULTS(Struct) \
    {GF_FIELD_AS("rms_error", Struct, tracking.rms_error), .unit = "{length}", .flags = GF_SPARSE, .help = "with track: of the distance to the target"}, \
    {GF_FIELD_AS("worst_error", Struct, tracking.worst_error), .unit = "{length}", .flags = GF_SPARSE}, \
    {GF_FIELD_AS("lag", Struct, tracking.lag), .unit = "s", .flags = GF_SPARSE, .help = "the delay that best lines the body up with the target"}
/* clang-format on */

/* Calls `run` with the call's config, and the recordings loaded into it. A command that does not
 * follow a target leaves the track unread. */
typedef bool config_runner(gf_call *call, const gf_pd_config *config, gf_error *error);
bool run_with_recordings(gf_call *call, config_runner *run, gf_error *error);
bool run_with_frame_times(gf_call *call, config_runner *run, gf_error *error);

/* " Along the track, ...", or nothing. */
gf_short_text describe_tracking(const gf_pd_model *model, gf_pd_track_result tracking);

#endif
