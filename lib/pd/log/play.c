/* The analysis of ordinary play, in which the target keeps moving. */
#include "pd/findings.h"
#include "pd/log/analyze.h"
#include "pd/log/tracking.h"
#include "pd/model/quat.h"

#include <stdlib.h>

enum { FEWEST_ROWS = 24 };

static gf_vec3 vector_of(const double values[3])
{
    return (gf_vec3){values[0], values[1], values[2]};
}

static gf_quat turn_of(const double degrees[3])
{
    return gf_pd_quat_of_rotation_vector(gf_vec3_scale(vector_of(degrees), gf_radians(1)));
}

static double distance_to_target(const gf_pd_log *log, const gf_pd_sample *sample)
{
    if (log->axes == 1 || log->target_along_main)
        return fabs(sample->target[log->main] - sample->position[log->main]);
    if (!log->angles)
        return gf_vec3_distance(vector_of(sample->target), vector_of(sample->position));
    return gf_degrees(
        gf_vec3_length(gf_pd_rotation_vector(turn_of(sample->position), turn_of(sample->target))));
}

static void measure_errors(const gf_pd_log *log, gf_pd_analysis *analysis)
{
    double squares = 0;
    for (int64_t i = 0; i < log->count; i++) {
        const double distance = distance_to_target(log, gf_pd_log_at(log, i));
        squares += distance * distance;
        analysis->worst_error = fmax(analysis->worst_error, distance);
    }
    analysis->rms_error = sqrt(squares / (double)log->count);
}

static bool measure_lag(const gf_pd_rows *rows, double *lag, gf_error *error)
{
    gf_pd_path_point *path = malloc(rows->count * sizeof *path);
    if (!path)
        return gf_fail_memory(error);
    for (size_t i = 0; i < rows->count; i++) {
        const gf_pd_sample *sample = &rows->at[i].sample;
        path[i] =
            (gf_pd_path_point){sample->t, vector_of(sample->position), vector_of(sample->target)};
    }
    *lag = gf_pd_lag_of(path, rows->count);
    free(path);
    return true;
}

bool gf_pd_analyze_play(const gf_pd_log *log, gf_findings *findings, gf_pd_analysis *analysis,
                        gf_error *error)
{
    measure_errors(log, analysis);
    gf_pd_rows rows;
    bool ok = gf_pd_rows_of(log, (gf_pd_row_layout){GF_PD_X, 1, GF_NONE}, &rows, error);
    if (rows.smoothing > 1) /* noise biases a regression, and nothing refines this one */
        rows.smoothing = (int)fmin(2 * rows.smoothing, GF_PD_MOST_SMOOTHING);
    ok = ok && measure_lag(&rows, &analysis->lag, error) &&
         (rows.count < FEWEST_ROWS || gf_pd_deconvolve(&rows, &analysis->recovered, error));
    free(rows.at);
    if (ok && !analysis->recovered.found)
        gf_findings_add(findings, GF_PD_FINDING(NO_RESPONSE), NULL,
                        "No step response can be recovered from this play: no stable linear law "
                        "fits it closely enough.\nLog livelier play that stays under the force "
                        "limit, or let pdtune fit find the limit too.");
    return ok;
}
