/* Reading a log. */
#include "pd/log/log.h"
#include "input/text/bytes.h"
#include "pd/findings.h"
#include "pd/log/log_roles.h"
#include "pd/model/quat.h"

#include <inttypes.h>

enum { FEWEST_SAMPLES = 3 };

const gf_field gf_pd_log_fields[] = {
    {GF_FIELD(gf_pd_log_options, target_value), .unit = "{length}", .initial = "auto",
     GF_RANGE(-GF_PD_LONGEST, GF_PD_LONGEST), .replaces = "target_column",
     .help = "The target, for a log that does not hold it."},
    {0},
};

gf_pd_log_options gf_pd_default_log_options(void)
{
    return (gf_pd_log_options){GF_AUTO};
}

typedef struct {
    gf_columns *columns;
    gf_pd_log_shape shape;
    gf_pd_euler_order euler;
    double target[3]; /* where there is no column */
    gf_quat first_rotation, target_rotation;
    gf_pd_sample first, last;
    double low[3], high[3], longest_jump[3];
    double target_squares[3], gap_squares[3]; /* summed: of the target, and of it less the speed */
    int64_t repeats;
} log_reader;

static void put(double values[3], gf_vec3 vector)
{
    memcpy(values, &vector, sizeof vector);
}

static bool read_rotation(const log_reader *reader, int role, gf_quat *rotation, gf_error *error)
{
    double parts[4] = {0};
    if (!gf_columns_vector(reader->columns, role, parts, error))
        return false;
    if (!gf_columns_found(reader->columns, role))
        return true;
    const gf_pd_log_form form = reader->shape.form;
    *rotation =
        form == GF_PD_QUATERNIONS
            ? gf_pd_quat_normalize((gf_quat){parts[0], parts[1], parts[2], parts[3]})
            : gf_pd_quat_of_euler((gf_vec3){parts[0], parts[1], parts[2]},
                                  form == GF_PD_ROTATORS ? GF_PD_EULER_UNREAL : reader->euler);
    return isfinite(rotation->w) ||
           gf_fail_at(error, gf_columns_place(reader->columns, role),
                      "the quaternion has no length, so it is no rotation");
}

/* The turn from the first rotation in degrees, with as many whole turns as bring it nearest to
 * `near`. */
static gf_vec3 turn_near(const log_reader *reader, gf_quat rotation, const double near[3])
{
    const gf_vec3 turn =
        gf_vec3_scale(gf_pd_rotation_vector(reader->first_rotation, rotation), gf_degrees(1));
    const gf_vec3 before = {near[0], near[1], near[2]};
    const gf_vec3 axis = gf_vec3_length(turn) > 1e-9 ? turn : before;
    const gf_vec3 whole = gf_vec3_scale(axis, 360 / fmax(gf_vec3_length(axis), 1e-9));
    const double turns = round(gf_vec3_dot(gf_vec3_sub(before, turn), whole) / (360 * 360));
    return gf_vec3_add(turn, gf_vec3_scale(whole, turns));
}

static bool read_turns(log_reader *reader, bool first, gf_pd_sample *sample, gf_error *error)
{
    gf_quat rotation = GF_PD_QUAT_IDENTITY, target = reader->target_rotation;
    if (!read_rotation(reader, GF_PD_ROLE_POSITION, &rotation, error) ||
        !read_rotation(reader, GF_PD_ROLE_TARGET, &target, error))
        return false;
    if (first)
        reader->first_rotation = rotation;
    put(sample->position, turn_near(reader, rotation, reader->last.position));
    if (!isnan(target.w))
        put(sample->target, turn_near(reader, target, sample->position));
    return true;
}

/* One column beside three positions is of the axis that moves most, which is not yet known. */
static bool is_along_main(const log_reader *reader, int role)
{
    const gf_binding binding = gf_columns_binding(reader->columns, role);
    return reader->shape.axes == 3 && binding.count == 1 && !binding.is_vector;
}

static bool read_quantity(const log_reader *reader, int role, double values[3], gf_error *error)
{
    double read[4] = {values[0], values[1], values[2]};
    if (!gf_columns_vector(reader->columns, role, read, error))
        return false;
    for (int axis = 0; axis < 3; axis++)
        values[axis] = read[is_along_main(reader, role) ? 0 : axis];
    return true;
}

/* Angles go on past a full turn, and a target is wherever is nearest. */
static void unwrap(const log_reader *reader, bool first, gf_pd_sample *sample)
{
    if (!first)
        sample->position[0] -= 360 * round((sample->position[0] - reader->last.position[0]) / 360);
    const bool same =
        !first && fabs(remainder(sample->target[0] - reader->last.target[0], 360)) < 1e-9;
    sample->target[0] =
        same ? reader->last.target[0]
             : sample->target[0] - 360 * round((sample->target[0] - sample->position[0]) / 360);
}

static int output_role(const log_reader *reader)
{
    return gf_columns_found(reader->columns, GF_PD_ROLE_FORCE) ? GF_PD_ROLE_FORCE
                                                               : GF_PD_ROLE_OUTPUT;
}

static bool read_sample(log_reader *reader, bool first, gf_pd_sample *sample, gf_error *error)
{
    *sample = (gf_pd_sample){.target = {reader->target[0], reader->target[1], reader->target[2]}};
    if (!gf_columns_seconds(reader->columns, &sample->t, error))
        return false;
    if (reader->shape.form >= GF_PD_QUATERNIONS)
        return read_turns(reader, first, sample, error);
    if (!read_quantity(reader, GF_PD_ROLE_POSITION, sample->position, error) ||
        !read_quantity(reader, GF_PD_ROLE_TARGET, sample->target, error) ||
        !read_quantity(reader, GF_PD_ROLE_VELOCITY, sample->velocity, error) ||
        !read_quantity(reader, output_role(reader), sample->output, error))
        return false;
    if (reader->shape.form == GF_PD_ONE_ANGLE)
        unwrap(reader, first, sample);
    return true;
}

static void note_extremes(log_reader *reader, bool first, const gf_pd_sample *sample)
{
    if (first) {
        reader->first = reader->last = *sample;
        memcpy(reader->low, sample->position, sizeof reader->low);
        memcpy(reader->high, sample->position, sizeof reader->high);
    }
    for (int axis = 0; axis < 3; axis++) {
        const double x = sample->position[axis];
        reader->low[axis] = fmin(reader->low[axis], x);
        reader->high[axis] = fmax(reader->high[axis], x);
        reader->longest_jump[axis] =
            fmax(reader->longest_jump[axis], fabs(x - reader->last.position[axis]));
        const double target = sample->target[axis],
                     speed = first
                                 ? target
                                 : (x - reader->last.position[axis]) / (sample->t - reader->last.t);
        reader->target_squares[axis] += target * target;
        reader->gap_squares[axis] += (target - speed) * (target - speed);
    }
    reader->last = *sample;
}

static bool take_sample(log_reader *reader, gf_pd_log *log, gf_error *error)
{
    const bool first = log->count == 0;
    gf_pd_sample sample;
    if (!read_sample(reader, first, &sample, error))
        return false;
    if (!first && sample.t < reader->last.t)
        return gf_fail_at(
            error, gf_columns_place(reader->columns, GF_PD_ROLE_TIME),
            "time goes back from %.10g to %.10g s; a log must be of one body, in order",
            reader->last.t, sample.t);
    if (!first && sample.t == reader->last.t) {
        reader->repeats++;
        return true;
    }
    note_extremes(reader, first, &sample);
    return gf_pd_log_append(log, &sample, error);
}

/* A target that is not in the log: target_value, or else the config's. */
static void choose_target(log_reader *reader, double target_value, const gf_pd_config *config,
                          gf_pd_log *log)
{
    reader->target_rotation = (gf_quat){.w = GF_NULL};
    log->has_target = true;
    if (!isnan(target_value)) {
        put(reader->target, (gf_vec3){target_value, target_value, target_value});
        log->target_along_main = log->axes == 3;
    } else if (gf_columns_found(reader->columns, GF_PD_ROLE_TARGET)) {
        log->target_along_main =
            log->axes == 3 && gf_columns_binding(reader->columns, GF_PD_ROLE_TARGET).count == 1;
    } else if (reader->shape.form >= GF_PD_QUATERNIONS) {
        reader->target_rotation =
            isnan(config->target_rotation_deg.x)
                ? gf_pd_quat_normalize(config->target_rotation)
                : gf_pd_quat_of_euler(config->target_rotation_deg, reader->euler);
        log->has_target = !isnan(reader->target_rotation.w);
    } else if (!isnan(config->target.x) && !log->angles &&
               (log->axes == 3 || log->named_axis >= 0)) {
        put(reader->target, gf_vec3_scale(config->target, gf_pd_log_scale(log, config)));
        reader->target[0] = reader->target[log->axes == 3 ? 0 : log->named_axis];
    } else {
        log->has_target = false;
    }
}

static void describe(const log_reader *reader, gf_pd_log *log)
{
    const gf_columns *columns = reader->columns;
    log->axes = reader->shape.axes;
    log->named_axis = reader->shape.named_axis;
    log->angles = reader->shape.form != GF_PD_LENGTHS;
    log->metres = gf_columns_length_unit(columns);
    log->has_velocity = gf_columns_found(columns, GF_PD_ROLE_VELOCITY) &&
                        !is_along_main(reader, GF_PD_ROLE_VELOCITY);
    log->has_output =
        gf_columns_found(columns, output_role(reader)) && reader->shape.form < GF_PD_QUATERNIONS;
    log->output_is_force = output_role(reader) == GF_PD_ROLE_FORCE;
    log->output_along_main = is_along_main(reader, output_role(reader));
}

static bool is_guessed(const log_reader *reader, int role)
{
    return gf_columns_found(reader->columns, role) &&
           gf_columns_binding(reader->columns, role).how == GF_GUESSED;
}

static void doubt(const log_reader *reader, int role, const char *why, gf_pd_log *log,
                  gf_findings *findings)
{
    gf_columns_doubt(reader->columns, role, findings, why);
    log->doubtful |= is_guessed(reader, role);
}

static void doubt_guesses(const log_reader *reader, gf_pd_log *log, gf_findings *findings)
{
    const int main = log->main;
    const double before = fabs(reader->first.target[main] - reader->first.position[main]),
                 after = fabs(reader->last.target[main] - reader->last.position[main]);
    log->target_guessed = is_guessed(reader, GF_PD_ROLE_TARGET);
    if (log->range > 0 && reader->longest_jump[main] > 0.9 * log->range)
        doubt(reader, GF_PD_ROLE_POSITION,
              "it covers its whole range in one row, as a target does and no body can", log,
              findings);
    if (reader->gap_squares[main] < 0.1 * reader->target_squares[main])
        doubt(reader, GF_PD_ROLE_TARGET, "it matches the body's velocity", log, findings);
    else if (after > 0.9 * log->range && after > before + log->range / 2)
        doubt(reader, GF_PD_ROLE_TARGET,
              gf_format_short("the body moves away from it, and ends %.3g off", after).text, log,
              findings);
}

/* The columns of a rotation beside a position, or the other way round, are no sign of a target. */
static void miss_target(const log_reader *reader, const gf_pd_log *log, gf_findings *findings)
{
    const bool both_loops = gf_columns_find_vector(reader->columns, "q", "x|y|z|w").count == 4;
    if (!log->has_target && !both_loops)
        gf_columns_miss(reader->columns, GF_PD_ROLE_TARGET, findings, "that is unknown");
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
    doubt_guesses(reader, log, findings);
    miss_target(reader, log, findings);
    if (reader->repeats > 0)
        gf_findings_add(findings, GF_PD_FINDING(REPEATED_TIME),
                        GF_EVIDENCE(GF_FIGURE("count", reader->repeats)),
                        "%" PRId64
                        " samples repeat the time of the one before, and were left out.\nLog once "
                        "per physics step, with enough digits in the time. If the log holds "
                        "several bodies, give `group_by`.",
                        reader->repeats);
    return true;
}

static bool read_log(const gf_source *source, gf_pd_log_options options, bool path_only,
                     const gf_pd_config *config, gf_findings *findings, gf_pd_log *log,
                     gf_error *error)
{
    *log = (gf_pd_log){.name = gf_source_label(source)};
    log_reader reader = {
        .shape = {config->loop == GF_PD_ROTATION, !isnan(options.target_value), path_only}};
    const gf_log_request request = {
        &gf_pd_body_log, options.format,
        .frame_seconds = gf_or_default(config->dt, 1 / gf_or_default(config->fps, 60)),
        .bind = gf_pd_bind_roles, .context = &reader.shape};
    bool ok = gf_fields_check(gf_pd_log_fields, &options, error) &&
              gf_pd_check_ranges(config, error) &&
              (reader.columns = gf_columns_open(source, &request, error));
    if (ok) {
        reader.euler = gf_pd_engine_row_of(config->engine)->euler;
        describe(&reader, log);
        choose_target(&reader, options.target_value, config, log);
    }
    for (gf_read read; ok && (read = gf_columns_next(reader.columns, error)) != GF_READ_END;)
        ok = read == GF_READ_OK && take_sample(&reader, log, error);
    ok = ok && finish(&reader, log, findings, error);
    gf_columns_close(reader.columns, findings);
    return ok;
}

bool gf_pd_log_read(const gf_source *source, const gf_pd_log_options *options,
                    const gf_pd_config *config, gf_findings *findings, gf_pd_log *log,
                    gf_error *error)
{
    return read_log(source, options ? *options : gf_pd_default_log_options(), false, config,
                    findings, log, error);
}

bool gf_pd_path_read(const gf_source *source, const gf_pd_config *config, gf_findings *findings,
                     gf_pd_log *log, gf_error *error)
{
    return read_log(source, gf_pd_default_log_options(), true, config, findings, log, error);
}

const char *gf_pd_log_unit(const gf_pd_log *log, const gf_pd_config *config)
{
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"m", 1},     {"cm", 0.01},   {"mm", 0.001},
                 {"km", 1000}, {"ft", 0.3048}, {"in", 0.0254}};
    if (log->angles)
        return "deg";
    for (size_t i = 0; i < GF_COUNT(units); i++)
        if (units[i].metres == log->metres)
            return units[i].name;
    const bool stated = config->units != GF_PD_UNITS_AUTO || config->engine != GF_PD_GENERIC;
    return stated ? gf_length_unit_names[gf_pd_length_unit(config)] : "units";
}

double gf_pd_log_scale(const gf_pd_log *log, const gf_pd_config *config)
{
    if (log->angles)
        return gf_degrees(1);
    return log->metres > 0 ? 1 / (log->metres * gf_units_per_metre(gf_pd_length_unit(config))) : 1;
}
