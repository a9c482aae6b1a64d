/* A trace logged in a game, with its columns found and its values checked. Long logs wait in a
 * temporary file, so that memory stays constant. */
#ifndef GF_PD_LOG_LOG_H
#define GF_PD_LOG_LOG_H

#include "input/columns/log_type.h"
#include "pd/model/config.h"

extern const gf_log_type gf_pd_body_log;

extern const gf_field gf_pd_log_fields[];

/* A log with one position column has it in [0]. Angles are degrees, and unwrapped; quaternions
 * become turn vectors from the first. */
typedef struct {
    double t, position[3], target[3], velocity[3], output[3];
} gf_pd_sample;

typedef struct gf_pd_log_store gf_pd_log_store;

typedef struct {
    const char *name;
    int64_t count;
    int axes;       /* 1, or 3 for x, y and z */
    int main;       /* the axis along which the body moves most */
    int named_axis; /* of a single column named x, y or z; else -1 */
    double range;   /* of the position along the main axis */
    bool angles, has_target, has_velocity, has_output;
    bool target_guessed;    /* by its place, for lack of a name */
    bool doubtful;          /* the values belie a column that was guessed */
    bool output_is_force;   /* and not a command in a unit of its own */
    bool output_along_main; /* it has one value, beside three positions */
    gf_quat first_rotation; /* of a log of quaternions */
    bool target_along_main; /* it has one value, which stands in all three places */
    double metres;          /* in the unit of length that the header names; else 0 */
    gf_pd_log_store *store;
} gf_pd_log;

/* `options` may be NULL. From `config` come the loop (for angles), a target that was given, and the
 * frame rate for times in frames. Close the log even if this fails. */
bool gf_pd_log_read(const gf_source *source, const gf_pd_log_options *options,
                    const gf_pd_config *config, gf_findings *findings, gf_pd_log *log,
                    gf_error *error);

/* The same, but a log of targets alone will do, and they then stand for the positions. */
bool gf_pd_path_read(const gf_source *source, const gf_pd_config *config, gf_findings *findings,
                     gf_pd_log *log, gf_error *error);

void gf_pd_log_close(gf_pd_log *log);

/* The header's unit; else that which the config states or its engine implies; else "units". */
const char *gf_pd_log_unit(const gf_pd_log *log, const gf_pd_config *config);

/* The log's units in one of the config's, or degrees in a radian. */
double gf_pd_log_scale(const gf_pd_log *log, const gf_pd_config *config);

/* Quick for indices near the last one asked for. The sample lasts until the next call. */
const gf_pd_sample *gf_pd_log_at(const gf_pd_log *log, int64_t index);

/* False if the temporary file failed at any point. */
bool gf_pd_log_check(const gf_pd_log *log, gf_error *error);

/* For the reader. */
bool gf_pd_log_append(gf_pd_log *log, const gf_pd_sample *sample, gf_error *error);

#endif
