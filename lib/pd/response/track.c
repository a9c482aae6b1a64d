#include "pd/response/track.h"
#include "input/columns/frame_log.h"
#include "pd/findings.h"
#include "pd/log/log.h"
#include "pd/model/model.h"

#include <stdlib.h>

enum { MOST_ROWS = 10000000 }; /* every candidate goes through them, so they are kept in memory */

const gf_field gf_pd_track_fields[] = {
    {GF_FIELD(gf_pd_track_options, frame_times), .initial = "auto", .flags = GF_PATH,
     .help = "A log of frame lengths or time stamps, to replay instead of fps."},
    {GF_FIELD(gf_pd_track_options, track), .initial = "none", .flags = GF_PATH,
     .help = "A log of a moving target for the body to follow, such as one that fit reads."},
    {0},
};

static bool refuse_length(const gf_source *source, gf_error *error)
{
    return gf_fail(error, "%s: has over %d rows; choose a stretch with `from` and `until`",
                   gf_source_name(source), MOST_ROWS);
}

static bool load_frames(const gf_source *source, gf_findings *findings, gf_arena *arena,
                        gf_pd_config *config, gf_error *error)
{
    GF_ARRAY(double) lengths = {0};
    gf_frame_log log;
    bool ok = gf_frame_log_open(&log, source, &(gf_frame_columns){0}, error);
    double length;
    for (gf_read read; ok && (read = gf_frame_log_next(&log, &length, error)) != GF_READ_END;)
        ok = read == GF_READ_OK && (lengths.count < MOST_ROWS || refuse_length(source, error)) &&
             (length == 0 || GF_PUSH(&lengths, length) || gf_fail_memory(error));
    gf_frame_log_close(&log, findings);

    double *kept = ok ? gf_arena_alloc(arena, lengths.count * sizeof *kept) : NULL;
    for (size_t i = 0; kept && i < lengths.count; i++)
        kept[i] = lengths.items[i];
    config->frame_lengths = kept;
    config->frame_count = kept ? lengths.count : 0;
    free(lengths.items);
    return ok && (kept || gf_fail_memory(error));
}

static bool keep_track(const gf_pd_log *log, gf_arena *arena, gf_pd_config *config, gf_error *error)
{
    gf_pd_track_point *points = gf_arena_alloc(arena, (size_t)log->count * sizeof *points);
    if (!points)
        return gf_fail_memory(error);
    const gf_pd_up up =
        config->up == GF_PD_UP_AUTO ? gf_pd_engine_row_of(config->engine)->up : config->up;
    const gf_pd_axis lone = log->named_axis >= 0 ? (gf_pd_axis)log->named_axis
                            : up == GF_PD_Y_UP   ? GF_PD_Y
                                                 : GF_PD_Z;
    const double start = gf_pd_log_at(log, 0)->t, unit = 1 / gf_pd_log_scale(log, config);
    for (int64_t i = 0; i < log->count; i++) {
        const gf_pd_sample *sample = gf_pd_log_at(log, i);
        const double *at = log->has_target ? sample->target : sample->position;
        const gf_vec3 place = log->axes == 1           ? gf_pd_along(lone, at[0])
                              : log->target_along_main ? gf_pd_along((gf_pd_axis)log->main, at[0])
                                                       : (gf_vec3){at[0], at[1], at[2]};
        points[i] = (gf_pd_track_point){sample->t - start, gf_vec3_scale(place, unit)};
    }
    config->track = points;
    config->track_count = (size_t)log->count;
    return gf_pd_log_check(log, error);
}

static bool load_track(const gf_source *source, gf_findings *findings, gf_arena *arena,
                       gf_pd_config *config, gf_error *error)
{
    gf_pd_config untargeted = *config;
    untargeted.target = (gf_vec3){GF_AUTO, GF_AUTO, GF_AUTO};
    gf_pd_log log;
    const bool ok = gf_pd_path_read(source, &untargeted, findings, &log, error) &&
                    (!log.angles ||
                     gf_fail(error, "%s: holds angles, and `track` is a path for the position loop",
                             log.name)) &&
                    (log.count <= MOST_ROWS || refuse_length(source, error)) &&
                    keep_track(&log, arena, config, error);
    if (ok && !log.has_target)
        gf_findings_add(findings, GF_PD_FINDING(TRACK_IS_POSITION), NULL,
                        "%s has no target, so its positions are taken as the path to follow.\nIf "
                        "another column holds the target, name it with `target_column`.",
                        log.name);
    gf_pd_log_close(&log);
    return ok;
}

bool gf_pd_load_recordings(const gf_pd_track_options *options, const gf_reading *reading,
                           gf_findings *findings, gf_arena *arena, gf_pd_config *config,
                           gf_error *error)
{
    /* With two files, the options for tables and times are the track's. */
    gf_reading of_frames = reading ? *reading : (gf_reading){&gf_automatic_reading};
    if (options->track && options->frame_times && strcmp(options->track, options->frame_times) != 0)
        of_frames.log = &gf_pd_body_log;
    const gf_source frames = gf_source_via(&of_frames, options->frame_times),
                    track = gf_source_via(reading, options->track);
    return (!options->track || load_track(&track, findings, arena, config, error)) &&
           (!options->frame_times || load_frames(&frames, findings, arena, config, error));
}
