#include "pd/log/log_roles.h"
#include "pd/log/log.h"

#define POSITION_NAMES                                                                        \
    "position|pos|height|altitude|location|value|actual|measured|measurement|measured_value|" \
    "process_value|process_variable|current_value|actual_value|response|pv|current"
#define ANGLE_NAMES "angle|rotation|heading|yaw|pitch|roll|theta|yaw_angle"
#define ROTATION_STEMS "q|rotation|rot|quat|rotator|euler|euler_angles|rotation_degrees"
#define TARGET_STEMS \
    "target|target_position|target_pos|target_location|setpoint|goal|ref|reference|t"
#define TARGET_NAMES                                                                            \
    "target|target_position|target_pos|target_value|target_height|setpoint|goal|ref|reference|" \
    "desired|sp|r|target_altitude|target_location|set_point"
#define TARGET_ANGLE_NAMES \
    "target_angle|target_rotation|target_heading|target_yaw|target_pitch|target_roll"
#define TARGET_ROTATION_STEMS "target_q|target_rotation|target_rot|target_euler"
#define QUATERNION "x|y|z|w"
#define ROTATOR "roll|pitch|yaw"

static const gf_column_spec roles[] = {
    [GF_PD_ROLE_TIME] = {"time", "times", GF_TIME, .guesses = "frame|frames|tick", .field = 1,
                         .required = true, .limit = 1e18},
    [GF_PD_ROLE_POSITION] = {"position", "positions or angles", GF_LENGTH, POSITION_NAMES,
                             GF_POSITION_STEMS "|current_position|current_location",
                             .guesses = "output", .field = 2, .required = true},
    [GF_PD_ROLE_TARGET] = {"target", "targets", GF_LENGTH, TARGET_NAMES, TARGET_STEMS, .field = 3},
    [GF_PD_ROLE_VELOCITY] = {"velocity", "velocities", GF_SPEED,
                             "velocity|vel|v|angular_velocity|omega", "velocity|vel|v"},
    [GF_PD_ROLE_FORCE] = {"force", "forces or torques", GF_NUMBER_OF_ANY_UNIT,
                          "force|f|thrust|u|torque", "force|f|thrust"},
    [GF_PD_ROLE_OUTPUT] = {"output", "the controller's outputs, in any unit", GF_NUMBER_OF_ANY_UNIT,
                           "output|throttle|command|control|pid_output|controller_output",
                           "output|command"},
    {0},
};

const gf_log_type gf_pd_body_log = {roles, .every_frame = true, .keeps_seconds = true};

static gf_binding named(const gf_columns *columns, const char *names)
{
    return gf_binding_of(gf_records_find(gf_columns_records(columns), names), GF_NAMED);
}

static void suggest(gf_columns *columns, int role, gf_binding binding)
{
    if (!gf_columns_was_chosen(columns, role))
        gf_columns_bind(columns, role, binding);
}

/* A quaternion, a rotator, Euler angles or one angle, whichever is there first. */
static gf_binding find_rotation(const gf_columns *columns, const char *stems, const char *names)
{
    const gf_binding parts = gf_columns_find_vector(columns, stems, QUATERNION),
                     rotator = gf_columns_find_vector(columns, stems, ROTATOR),
                     angle = named(columns, names);
    int first;
    if (rotator.count == 3)
        return rotator;
    if (angle.count > 0 && gf_records_vector(gf_columns_records(columns), angle.at[0], &first) == 0)
        return angle;
    return parts.count == 4 || (parts.count == 3 && parts.at[3] < 0) ? parts : GF_UNBOUND;
}

/* Of a rotator's target, the same angle as the one column of positions. */
static gf_binding matching_part(const gf_columns *columns, gf_binding target)
{
    const gf_binding position = gf_columns_binding(columns, GF_PD_ROLE_POSITION),
                     rotator = gf_columns_find_vector(columns, ROTATION_STEMS "|", ROTATOR);
    for (int i = 0; i < 3 && position.count == 1 && target.count == 3; i++)
        if (rotator.at[i] == position.at[0])
            return gf_binding_of(target.at[i], target.how);
    return target;
}

static gf_pd_log_form form_of_rotation(const gf_columns *columns)
{
    const gf_binding position = gf_columns_binding(columns, GF_PD_ROLE_POSITION);
    if (position.count != 3 || position.at[1] < 0)
        return position.count == 4 ? GF_PD_QUATERNIONS : GF_PD_ONE_ANGLE;
    const char *second = gf_records_name(gf_columns_records(columns), position.at[1]);
    return gf_span_ends_nocase(gf_span_of(second), "pitch") ? GF_PD_ROTATORS : GF_PD_EULER_ANGLES;
}

/* The log is of a rotation if the user says so, or if it holds nothing else. */
static gf_pd_log_form choose_form(gf_columns *columns, bool turning)
{
    const gf_binding position = gf_columns_binding(columns, GF_PD_ROLE_POSITION),
                     rotation = find_rotation(columns, ROTATION_STEMS, ANGLE_NAMES);
    const bool chosen = gf_columns_was_chosen(columns, GF_PD_ROLE_POSITION);
    const bool lacking = position.count == 0 || position.how == GF_GUESSED;
    if (rotation.count > 0 && !chosen && (turning || lacking))
        gf_columns_bind(columns, GF_PD_ROLE_POSITION, rotation);
    else if (!turning && !(rotation.count == 1 && rotation.at[0] == position.at[0]))
        return GF_PD_LENGTHS;

    const gf_pd_log_form form = form_of_rotation(columns);
    gf_binding target = find_rotation(columns, TARGET_ROTATION_STEMS, TARGET_ANGLE_NAMES);
    const gf_binding plain = gf_columns_find_vector(columns, "target", ROTATOR);
    target = plain.count == 3 ? plain : target;
    if (target.count > 0)
        suggest(columns, GF_PD_ROLE_TARGET, matching_part(columns, target));
    else if (form == GF_PD_QUATERNIONS)
        suggest(columns, GF_PD_ROLE_TARGET, gf_columns_find_vector(columns, "target", QUATERNION));
    const gf_quantity quantity = form == GF_PD_QUATERNIONS ? GF_NUMBER_OF_ANY_UNIT : GF_ANGLE;
    gf_columns_set_quantity(columns, GF_PD_ROLE_POSITION, quantity);
    gf_columns_set_quantity(columns, GF_PD_ROLE_TARGET, quantity);
    gf_columns_bind(columns, GF_PD_ROLE_VELOCITY, GF_UNBOUND);
    if (named(columns, "torque").count > 0)
        suggest(columns, GF_PD_ROLE_FORCE, named(columns, "torque"));
    return form;
}

/* Which of x, y and z the one column of positions is; -1 if it is none of them. */
static int axis_of_position(const gf_columns *columns)
{
    const gf_binding position = gf_columns_binding(columns, GF_PD_ROLE_POSITION),
                     parts =
                         gf_columns_find_vector(columns, roles[GF_PD_ROLE_POSITION].stems, NULL);
    for (int axis = 0; axis < 3; axis++)
        if (position.is_vector ? position.at[axis] >= 0
                               : position.count > 0 && parts.at[axis] == position.at[0])
            return axis;
    return -1;
}

/* Beside one column of positions, a vector stands for its component on the same axis. */
static void keep_one_axis(gf_columns *columns, int axis)
{
    for (int role = GF_PD_ROLE_POSITION; role <= GF_PD_ROLE_OUTPUT; role++) {
        const gf_binding binding = gf_columns_binding(columns, role);
        int column = axis < 0 ? -1 : binding.at[axis];
        for (int i = 0; i < 4 && axis < 0 && binding.count == 1; i++)
            column = binding.at[i] >= 0 ? binding.at[i] : column;
        if (binding.is_vector)
            gf_columns_bind(columns, role, gf_binding_of(column, binding.how));
    }
}

/* Without a header, a column is taken for the target only if nothing else is left. */
static bool target_is_a_wild_guess(const gf_columns *columns)
{
    const gf_binding target = gf_columns_binding(columns, GF_PD_ROLE_TARGET);
    return target.how == GF_GUESSED && !target.is_vector &&
           (gf_records_column_count(gf_columns_records(columns)) != 3 ||
            gf_columns_was_chosen(columns, GF_PD_ROLE_POSITION));
}

static void drop_if_shared(gf_columns *columns, int role, int with)
{
    if (gf_columns_binding(columns, role).at[0] == gf_columns_binding(columns, with).at[0] &&
        gf_columns_binding(columns, role).at[0] >= 0)
        suggest(columns, role, GF_UNBOUND);
}

bool gf_pd_bind_roles(void *context, gf_columns *columns, gf_error *error)
{
    (void)error;
    gf_pd_log_shape *shape = context;
    if (shape->path_only && !gf_columns_found(columns, GF_PD_ROLE_POSITION))
        suggest(columns, GF_PD_ROLE_POSITION, gf_columns_binding(columns, GF_PD_ROLE_TARGET));
    if (!gf_columns_found(columns, GF_PD_ROLE_POSITION))
        suggest(columns, GF_PD_ROLE_POSITION,
                gf_binding_of(named(columns, "output").at[0], GF_GUESSED));
    shape->form = choose_form(columns, shape->turning);
    const int parts = gf_columns_binding(columns, GF_PD_ROLE_POSITION).count;
    shape->axes = parts > 1 ? 3 : 1;
    shape->named_axis = parts > 1 ? -1 : axis_of_position(columns);
    if (shape->axes == 1)
        keep_one_axis(columns, shape->named_axis);

    const bool other_form = shape->form >= GF_PD_QUATERNIONS &&
                            gf_columns_binding(columns, GF_PD_ROLE_TARGET).count != parts;
    if (shape->target_given || other_form || target_is_a_wild_guess(columns))
        gf_columns_bind(columns, GF_PD_ROLE_TARGET, GF_UNBOUND);
    drop_if_shared(columns, GF_PD_ROLE_OUTPUT, GF_PD_ROLE_POSITION);
    const bool output_chosen = gf_columns_binding(columns, GF_PD_ROLE_OUTPUT).how == GF_GIVEN &&
                               gf_columns_found(columns, GF_PD_ROLE_OUTPUT);
    if (output_chosen)
        gf_columns_bind(columns, GF_PD_ROLE_FORCE, GF_UNBOUND);
    else if (gf_columns_found(columns, GF_PD_ROLE_FORCE))
        gf_columns_bind(columns, GF_PD_ROLE_OUTPUT, GF_UNBOUND);
    return true;
}
