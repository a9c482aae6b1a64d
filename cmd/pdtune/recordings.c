#include "recordings.h"

static bool run_with(gf_call *call, gf_pd_track_options logs, config_runner *run, gf_error *error)
{
    gf_pd_config config = ((const settings *)call->settings)->model;
    gf_arena arena = {0};
    const bool ok =
        gf_pd_load_recordings(&logs, call->reading, call->run.findings, &arena, &config, error) &&
        run(call, &config, error);
    gf_arena_free(&arena);
    return ok;
}

bool run_with_recordings(gf_call *call, config_runner *run, gf_error *error)
{
    return run_with(call, ((const settings *)call->settings)->track, run, error);
}

bool run_with_frame_times(gf_call *call, config_runner *run, gf_error *error)
{
    const settings *given = call->settings;
    return run_with(call, (gf_pd_track_options){given->track.frame_times}, run, error);
}

gf_short_text describe_tracking(const gf_pd_model *model, gf_pd_track_result tracking)
{
    if (isnan(tracking.rms_error))
        return (gf_short_text){""};
    const gf_short_text lag = gf_format_short(", and its lag %.3g s", tracking.lag);
    return gf_format_short(" Along the track its RMS error is %.3g %s%s.", tracking.rms_error,
                           gf_pd_unit_of(model, GF_PD_POSITION),
                           isnan(tracking.lag) ? "" : lag.text);
}
