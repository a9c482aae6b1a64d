#include "pd/log/log_columns.h"
#include "pd/model/quat.h"

#include <stdio.h>

#define POSITION_NAMES                                                                            \
    "position|pos|height|altitude|location|value|actual|measured|measurement|output|response|pv|" \
    "current"
#define ANGLE_NAMES "angle|rotation|heading|yaw|pitch|roll|theta"
#define ANGLE_OR_POSITION_NAMES ANGLE_NAMES "|" POSITION_NAMES
#define POSITION_OR_AXIS_NAMES \
    POSITION_NAMES "|z|y|x|pos_z|pos_y|pos_x|position_z|position_y|position_x"
#define TARGET_STEMS \
    "target|target_position|target_pos|target_location|setpoint|goal|ref|reference|t"
#define TARGET_NAMES                                                                            \
    "target|target_position|target_pos|target_value|target_height|setpoint|goal|ref|reference|" \
    "desired|sp|r"
#define TARGET_ANGLE_NAMES                                                        \
    "target_angle|target_rotation|target_heading|target_yaw|target_pitch|target_" \
    "roll|" TARGET_NAMES

static const gf_pd_columns no_columns = {{-1, -1, -1, -1}, 0};

gf_pd_columns gf_pd_find_components(const gf_records *records, const char *stems, const char *axes)
{
    gf_pd_columns found = no_columns;
    gf_span rest = gf_span_of(stems), stem;
    while (found.count == 0 && gf_span_split(&rest, '|', &stem)) {
        for (int axis = 0; axes[axis]; axis++) {
            char names[160];
            snprintf(names, sizeof names, "%.*s%c|%c%.*s", GF_QUOTE(stem), axes[axis], axes[axis],
                     GF_QUOTE(stem));
            found.at[axis] = gf_records_find(records, names);
            found.count += found.at[axis] >= 0;
        }
    }
    return found;
}

bool gf_pd_read_components(const gf_records *records, const gf_pd_columns *columns, double *values,
                           gf_error *error)
{
    for (int axis = 0; axis < 4; axis++) {
        const int column = columns->at[axis];
        if (column >= 0 && !gf_records_number(records, column, &values[axis], error))
            return false;
        if (column >= 0 && fabs(values[axis]) > 1e100)
            return gf_fail_at(error, gf_records_place(records, column),
                              "column %s holds %g; the limit is 1e100",
                              gf_records_name(records, column), values[axis]);
    }
    return true;
}

bool gf_pd_read_rotation(const gf_records *records, const gf_pd_columns *columns, gf_quat *rotation,
                         gf_error *error)
{
    double q[4] = {0};
    if (columns->count < 4)
        return true;
    if (!gf_pd_read_components(records, columns, q, error))
        return false;
    *rotation = gf_pd_quat_normalize((gf_quat){q[0], q[1], q[2], q[3]});
    return isfinite(rotation->w) ||
           gf_fail_at(error, gf_records_place(records, columns->at[0]),
                      "the quaternion has no length, so it is no rotation");
}

static gf_pd_columns single(int column)
{
    return (gf_pd_columns){{column, -1, -1, -1}, column >= 0};
}

/* Which of x, y and z a column is; -1 if it is none of them. */
static int axis_of(const gf_pd_columns *components, int column)
{
    for (int axis = 0; axis < 3; axis++)
        if (column >= 0 && components->at[axis] == column)
            return axis;
    return -1;
}

static bool find_position(const gf_records *records, const gf_pd_log_options *options, bool turning,
                          gf_pd_log_columns *columns, gf_error *error)
{
    const gf_pd_columns components = gf_pd_find_components(records, GF_PD_POSITION_STEMS, "xyz");
    const gf_pd_columns quaternion = gf_pd_find_components(records, GF_PD_ROTATION_STEMS, "xyzw");
    const int angle = gf_records_find(records, ANGLE_NAMES),
              position = gf_records_find(records, POSITION_NAMES);
    columns->angles =
        turning || (components.count == 0 && position < 0 && (quaternion.count == 4 || angle >= 0));

    if (!options->position_column && columns->angles && angle < 0 && quaternion.count == 4) {
        columns->position = quaternion;
        columns->quaternions = true;
        columns->axes = 3;
        return true;
    }
    if (!options->position_column && !columns->angles && position < 0 && components.count > 1) {
        columns->position = components;
        columns->axes = 3;
        return true;
    }
    const char *named = columns->angles ? ANGLE_OR_POSITION_NAMES : POSITION_OR_AXIS_NAMES;
    const char *usual = gf_records_have_names(records) ? named : "2";
    int column;
    if (!gf_records_require(records, options->position_column, usual, "--position-column", &column,
                            error))
        return false;
    columns->position = single(column);
    columns->axes = 1;
    columns->angles = turning || column == angle;
    columns->axis = axis_of(&components, column);
    return true;
}

/* The columns that go with the position: by flag, by a plain name, or by a stem and its axis. */
static bool find_companion(const gf_records *records, const gf_pd_log_columns *columns,
                           const char *chosen, const char *names, const char *stems,
                           const char *option, gf_pd_columns *found, gf_error *error)
{
    int column = gf_records_find(records, names);
    if (chosen && !gf_records_require(records, chosen, NULL, option, &column, error))
        return false;
    const gf_pd_columns components = gf_pd_find_components(records, stems, "xyz");
    if (columns->axes == 3)
        *found = components.count > 0 && !chosen ? components : single(column);
    else
        *found = single(column < 0 && columns->axis >= 0 ? components.at[columns->axis] : column);
    found->along_main = columns->axes == 3 && (components.count == 0 || chosen) && column >= 0;
    return true;
}

bool gf_pd_find_log_columns(const gf_records *records, const gf_pd_log_options *options,
                            bool turning, gf_pd_log_columns *columns, gf_error *error)
{
    *columns = (gf_pd_log_columns){.time_unit = options->time_unit,
                                   .axis = -1,
                                   .target = no_columns,
                                   .velocity = no_columns,
                                   .force = no_columns};
    const bool named = gf_records_have_names(records);
    if (!gf_records_require(records, options->time_column,
                            named ? GF_PD_TIME_NAMES "|ms|millis|frame|tick" : "1", "--time-column",
                            &columns->time, error) ||
        !find_position(records, options, turning, columns, error))
        return false;
    const gf_span time_name = gf_span_of(gf_records_name(records, columns->time));
    if (columns->time_unit == GF_PD_TIME_AUTO)
        columns->time_unit = gf_name_is(time_name, "frame|frames|tick") ? GF_PD_FRAMES
                             : gf_name_is(time_name, "ms|millis")       ? GF_PD_MILLISECONDS
                                                                        : GF_PD_SECONDS;
    if (columns->quaternions) {
        columns->target =
            gf_pd_find_components(records, "target_q|target_rotation|target_rot", "xyzw");
        columns->target = columns->target.count == 4 ? columns->target : no_columns;
        return true;
    }
    const char *target_names = columns->angles ? TARGET_ANGLE_NAMES : TARGET_NAMES;
    if (!named)
        target_names = gf_records_column_count(records) == 3 && !options->position_column &&
                               !options->velocity_column && !options->force_column &&
                               isnan(options->target_value)
                           ? "3"
                           : "target";
    return find_companion(records, columns, options->target_column, target_names, TARGET_STEMS,
                          "--target-column", &columns->target, error) &&
           find_companion(records, columns, options->velocity_column,
                          "velocity|vel|v|angular_velocity|omega", "velocity|vel|v",
                          "--velocity-column", &columns->velocity, error) &&
           find_companion(records, columns, options->force_column, "force|f|thrust|u|torque",
                          "force|f|thrust", "--force-column", &columns->force, error);
}
