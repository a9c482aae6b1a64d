/* Reading a log. */
#include "core/common_findings.h"
#include "input/text/bytes.h"
#include "pd/findings.h"
#include "pd/log/log_columns.h"
#include "pd/model/quat.h"

#include <inttypes.h>

enum { FEWEST_SAMPLES = 3 };

static const char *const time_unit_names[] = {"s", "ms", "us", "ns", "frames", NULL};

#define FIELD(member) GF_FIELD(gf_pd_log_options, member)
const gf_field gf_pd_log_fields[] = {
    {FIELD(time_column), .initial = "auto",
     .help = "The column of times, by name or by number from 1."},
    {FIELD(position_column), .initial = "auto",
     .help = "The column of positions or angles; of x, y and z, auto is the one that moves most."},
    {FIELD(target_column), .initial = "auto", .replaces = "target_value",
     .help = "The column of targets."},
    {FIELD(target_value), .unit = "{length}", .initial = "auto",
     GF_RANGE(-GF_PD_LONGEST, GF_PD_LONGEST),
     .help = "The target, for a log that does not hold it."},
    {FIELD(velocity_column), .initial = "auto",
     .help = "The column of velocities, if there is one."},
    {FIELD(force_column), .initial = "auto", .help = "The column of forces, if there is one."},
    {FIELD(time_unit), .initial = "auto", .choices = time_unit_names,
     .help = "The unit of the times, where the header has none; frames are counted at fps."},
    {0},
};

typedef struct {
    gf_records *records;
    gf_pd_log_columns columns;
    double seconds_per_unit, degrees_per_unit;
    double target[3]; /* where there is no column */
    gf_quat first_rotation, target_rotation;
    gf_pd_sample last;
    double low[3], high[3];
    int64_t repeats;
} log_reader;

static void put(double values[3], gf_vec3 vector)
{
    memcpy(values, &vector, sizeof vector);
}

/* The turns from the first rotation, in degrees. */
static bool read_turns(log_reader *reader, bool first, gf_pd_sample *sample, gf_error *error)
{
    gf_quat rotation = GF_PD_QUAT_IDENTITY, target = reader->target_rotation;
    if (!gf_pd_read_rotation(reader->records, &reader->columns.position, &rotation, error) ||
        !gf_pd_read_rotation(reader->records, &reader->columns.target, &target, error))
        return false;
    if (first)
        reader->first_rotation = rotation;
    put(sample->position,
        gf_vec3_scale(gf_pd_rotation_vector(reader->first_rotation, rotation), gf_degrees(1)));
    if (!isnan(target.w))
        put(sample->target,
            gf_vec3_scale(gf_pd_rotation_vector(reader->first_rotation, target), gf_degrees(1)));
    return true;
}

static bool read_quantity(const log_reader *reader, const gf_pd_columns *columns, double values[3],
                          gf_error *error)
{
    double read[4] = {values[0], values[1], values[2]};
    if (!gf_pd_read_components(reader->records, columns, read, error))
        return false;
    for (int axis = 0; axis < 3; axis++)
        values[axis] = read[columns->along_main ? 0 : axis];
    return true;
}

/* Angles go on past a full turn, and a target is wherever is nearest. */
static void unwrap(const log_reader *reader, bool first, gf_pd_sample *sample)
{
    sample->position[0] *= reader->degrees_per_unit;
    sample->target[0] *= reader->columns.target.count > 0 ? reader->degrees_per_unit : 1;
    if (!first)
        sample->position[0] -= 360 * round((sample->position[0] - reader->last.position[0]) / 360);
    const bool same =
        !first && fabs(remainder(sample->target[0] - reader->last.target[0], 360)) < 1e-9;
    sample->target[0] =
        same ? reader->last.target[0]
             : sample->target[0] - 360 * round((sample->target[0] - sample->position[0]) / 360);
}

static bool read_sample(log_reader *reader, bool first, gf_pd_sample *sample, gf_error *error)
{
    const gf_pd_log_columns *columns = &reader->columns;
    *sample = (gf_pd_sample){.target = {reader->target[0], reader->target[1], reader->target[2]}};
    if (!gf_records_seconds(reader->records, columns->time, reader->seconds_per_unit, &sample->t,
                            error))
        return false;
    if (fabs(sample->t) > 1e18)
        return gf_fail_at(error, gf_records_place(reader->records, columns->time),
                          "the time is %g; the limit is 1e18", sample->t);
    if (columns->quaternions)
        return read_turns(reader, first, sample, error);
    if (!read_quantity(reader, &columns->position, sample->position, error) ||
        !read_quantity(reader, &columns->target, sample->target, error) ||
        !read_quantity(reader, &columns->velocity, sample->velocity, error) ||
        !read_quantity(reader, &columns->force, sample->force, error))
        return false;
    if (columns->angles)
        unwrap(reader, first, sample);
    return true;
}

static bool take_sample(log_reader *reader, gf_pd_log *log, gf_error *error)
{
    const bool first = log->count == 0;
    gf_pd_sample sample;
    if (!read_sample(reader, first, &sample, error))
        return false;
    if (!first && sample.t < reader->last.t)
        return gf_fail_at(
            error, gf_records_place(reader->records, reader->columns.time),
            "time goes back from %.10g to %.10g s; a log must be one run of one body, in order",
            reader->last.t, sample.t);
    if (!first && sample.t == reader->last.t) {
        reader->repeats++;
        return true;
    }
    for (int axis = 0; axis < 3; axis++) {
        reader->low[axis] =
            first ? sample.position[axis] : fmin(reader->low[axis], sample.position[axis]);
        reader->high[axis] =
            first ? sample.position[axis] : fmax(reader->high[axis], sample.position[axis]);
    }
    reader->last = sample;
    return gf_pd_log_append(log, &sample, error);
}

/* A target that is not in the log: target_value, or else the config's. */
static void choose_target(log_reader *reader, const gf_pd_log_options *options,
                          const gf_pd_config *config, gf_pd_log *log)
{
    gf_pd_log_columns *columns = &reader->columns;
    reader->target_rotation = (gf_quat){.w = GF_NULL};
    if (!isnan(options->target_value)) {
        columns->target = (gf_pd_columns){{-1, -1, -1, -1}, 0};
        put(reader->target,
            (gf_vec3){options->target_value, options->target_value, options->target_value});
        log->has_target = true;
        log->target_along_main = columns->axes == 3;
    } else if (columns->target.count > 0) {
        log->has_target = true;
        log->target_along_main = columns->target.along_main;
    } else if (columns->quaternions) {
        reader->target_rotation =
            isnan(config->target_rotation_deg.x)
                ? gf_pd_quat_normalize(config->target_rotation)
                : gf_pd_quat_of_euler(config->target_rotation_deg,
                                      gf_pd_engine_row_of(config->engine)->euler);
        log->has_target = !isnan(reader->target_rotation.w);
    } else if (!isnan(config->target.x) && !columns->angles &&
               (columns->axes == 3 || columns->axis >= 0)) {
        put(reader->target, config->target);
        reader->target[0] = reader->target[columns->axes == 3 ? 0 : columns->axis];
        log->has_target = true;
    }
}

static bool prepare(log_reader *reader, const gf_pd_log_options *options,
                    const gf_pd_config *config, gf_pd_log *log, gf_error *error)
{
    gf_pd_log_columns *columns = &reader->columns;
    if (!gf_pd_find_log_columns(reader->records, options, config->loop == GF_PD_ROTATION, columns,
                                error))
        return false;
    const double units[] = {1, 1e-3, 1e-6, 1e-9,
                            gf_or_default(config->dt, 1 / gf_or_default(config->fps, 60))};
    reader->seconds_per_unit = units[columns->time_unit];

    int column = -1;
    for (int axis = 0; column < 0; axis++)
        column = columns->position.at[axis];
    const gf_span unit = gf_span_of(gf_records_unit(reader->records, column));
    reader->degrees_per_unit = gf_name_is(unit, "rad|radians") ? gf_degrees(1) : 1;
    log->unit = columns->angles             ? "deg"
                : gf_name_is(unit, "cm|uu") ? "cm"
                : gf_name_is(unit, "m")     ? "m"
                                            : NULL;
    log->axes = columns->axes;
    log->named_axis = columns->axis;
    log->angles = columns->angles;
    log->has_velocity =
        columns->velocity.count > 0 && !columns->angles && !columns->velocity.along_main;
    log->has_force = columns->force.count > 0 && !columns->force.along_main;
    choose_target(reader, options, config, log);
    return true;
}

static bool finish(const log_reader *reader, gf_pd_log *log, gf_findings *findings, gf_error *error)
{
    if (log->count < FEWEST_SAMPLES)
        return gf_fail(error, "%s: has %" PRId64 " samples; a response needs at least %d",
                       log->name, log->count, FEWEST_SAMPLES);
    for (int axis = 0; axis < log->axes; axis++) {
        if (reader->high[axis] - reader->low[axis] > log->range) {
            log->range = reader->high[axis] - reader->low[axis];
            log->main = axis;
        }
    }
    log->first_rotation = reader->first_rotation;
    gf_records_findings(reader->records, findings);
    if (reader->repeats > 0)
        gf_findings_add(findings, GF_PD_FINDING(REPEATED_TIME),
                        GF_EVIDENCE(GF_FIGURE("count", reader->repeats)),
                        "%" PRId64
                        " samples repeat the time of the one before, and were left out.\nLog "
                        "once per physics step, with enough digits in the time.",
                        reader->repeats);
    const double interval = (reader->last.t - gf_pd_log_at(log, 0)->t) / (double)(log->count - 1);
    if (interval >= 1 && reader->seconds_per_unit == 1)
        gf_findings_add(
            findings, GF_FINDING(SUSPECT_TIME_UNIT), GF_EVIDENCE(GF_FIGURE("interval", interval)),
            "The samples are %.4g s apart, which is no game's frame time.\nIf the times are "
            "not seconds, set time_unit.",
            interval);
    return true;
}

bool gf_pd_log_read(const gf_source *source, const char *format, const gf_pd_log_options *options,
                    const gf_pd_config *config, gf_findings *findings, gf_pd_log *log,
                    gf_error *error)
{
    *log = (gf_pd_log){.name = gf_source_name(source)};
    log_reader reader = {0};
    gf_records_form form;
    bool ok = gf_fields_check(gf_pd_log_fields, options, error) &&
              gf_records_form_named(format, &form, error) &&
              (reader.records = gf_records_open(source, form, error)) &&
              prepare(&reader, options, config, log, error);
    for (gf_read read; ok && (read = gf_records_next(reader.records, error)) != GF_READ_END;)
        ok = read == GF_READ_OK && take_sample(&reader, log, error);
    ok = ok && finish(&reader, log, findings, error);
    gf_records_close(reader.records);
    return ok;
}

const char *gf_pd_log_unit(const gf_pd_log *log, const gf_pd_config *config)
{
    if (log->unit)
        return log->unit;
    const bool stated = config->units != GF_PD_UNITS_AUTO || config->engine != GF_PD_GENERIC;
    return stated ? gf_length_unit_names[gf_pd_length_unit(config)] : "units";
}
