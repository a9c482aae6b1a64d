#include "pd/follow/player_path.h"

/* With no yaw of its own, the player turns toward where it walks at up to this many radians a
 * second. */
#define TURN_RATE (2 * M_PI)

enum { TIME, POSITION, YAW, ROTATION };

static const gf_column_spec trace_columns[] = {
    [TIME] = {"time", "times", GF_TIME, .field = 1, .required = true},
    [POSITION] = {"position", "positions", GF_LENGTH, .stems = GF_POSITION_STEMS, .field = 2,
                  .width = 3, .required = true},
    [YAW] = {"yaw", "the player's headings", GF_ANGLE,
             GF_YAW_NAMES "|yaw_deg|rotation_yaw|rot_yaw"},
    [ROTATION] = {"rotation", "quaternions", .stems = "q|rotation|rot|quat",
                  .components = "x|y|z|w"},
    {0},
};

const gf_log_type gf_pd_trace_log = {trace_columns};

/* A yaw comes before a quaternion, unless that was chosen. Three components are Euler angles, in
 * some order that the log does not give. */
static bool choose_heading(void *context, gf_columns *trace, gf_error *error)
{
    (void)context;
    const int components = gf_columns_binding(trace, ROTATION).count;
    if (components > 0 && gf_columns_was_chosen(trace, ROTATION)) {
        gf_columns_bind(trace, YAW, GF_UNBOUND);
        return components == 4 ||
               gf_fail(error, "`rotation_column` takes the four columns of a quaternion; for an "
                              "angle, give `yaw_column`");
    }
    if (components < 4 || gf_columns_found(trace, YAW))
        gf_columns_bind(trace, ROTATION, GF_UNBOUND);
    return true;
}

/* Null if the trace has none. Of a quaternion, it is the twist about the up axis. */
static bool read_yaw(const gf_pd_player_path *path, double *yaw, gf_error *error)
{
    double degrees = GF_NULL, q[4] = {GF_NULL, GF_NULL, GF_NULL, GF_NULL};
    if (!gf_columns_vector(path->trace, ROTATION, q, error) ||
        (gf_columns_found(path->trace, YAW) &&
         !gf_columns_number(path->trace, YAW, &degrees, error)))
        return false;
    *yaw = gf_or_default(gf_radians(remainder(degrees, 360)),
                         2 * atan2(q[path->scenario->space.file_up], q[3]));
    return q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0 ||
           gf_fail_at(error, gf_columns_place(path->trace, ROTATION),
                      "the quaternion has no length, so it is no rotation");
}

static gf_read read_sample(gf_pd_player_path *path, gf_pd_waypoint *next, gf_error *error)
{
    gf_read read;
    while ((read = gf_columns_next(path->trace, error)) == GF_READ_OK &&
           gf_columns_is_other_event(path->trace, POSITION))
        gf_columns_skip(path->trace);
    if (read != GF_READ_OK)
        return read;
    double at[4] = {0};
    if (!gf_columns_seconds(path->trace, &next->t, error) ||
        !gf_columns_vector(path->trace, POSITION, at, error) ||
        !read_yaw(path, &next->pose.yaw, error))
        return GF_READ_FAILED;
    next->pose.position = gf_pd_into_model(&path->scenario->space, (gf_vec3){at[0], at[1], at[2]});
    path->origin = gf_or_default(path->origin, next->t);
    next->t -= path->origin;
    if (next->t >= path->to.t ? gf_pd_check_duration(path->timing, next->t, error)
                              : gf_fail(error, "time goes back by %g s; a trace must be in order",
                                        path->to.t - next->t))
        return GF_READ_OK;
    gf_error_locate(error, gf_columns_place(path->trace, TIME));
    return GF_READ_FAILED;
}

static bool take_next(gf_pd_player_path *path, gf_error *error)
{
    gf_pd_waypoint next = {0};
    gf_read read = GF_READ_END;
    if (path->trace) {
        read = read_sample(path, &next, error);
    } else if (path->taken < path->scenario->waypoint_count) {
        next = path->scenario->waypoints[path->taken];
        read = GF_READ_OK;
    }
    path->ended = read == GF_READ_END;
    if (read == GF_READ_OK) {
        path->from = path->taken++ > 0 ? path->to : (gf_pd_waypoint){0, next.pose};
        path->to = next;
    }
    return read != GF_READ_FAILED;
}

static double short_way(double from, double to)
{
    return remainder(to - from, 2 * M_PI);
}

bool gf_pd_player_path_advance(gf_pd_player_path *path, double t, gf_error *error)
{
    while (!path->ended && path->to.t <= t)
        if (!take_next(path, error))
            return false;
    const gf_pd_pose *from = path->ended ? &path->to.pose : &path->from.pose, *to = &path->to.pose;
    const double span = path->ended ? 1 : path->to.t - path->from.t,
                 along = path->ended ? 0 : (t - path->from.t) / span;
    const gf_vec3 velocity = gf_vec3_scale(gf_vec3_sub(to->position, from->position), 1 / span);
    const double sideways = path->scenario->space.model_up == GF_PD_Y ? -velocity.z : velocity.y;
    const double heading = velocity.x != 0 || sideways != 0 ? atan2(sideways, velocity.x)
                                                            : gf_or_default(path->pose.yaw, 0);

    const double elapsed = t - path->t,
                 before = gf_or_default(path->pose.yaw, gf_or_default(from->yaw, heading));
    const double turned =
        before + gf_clamp(short_way(before, heading), -TURN_RATE * elapsed, TURN_RATE * elapsed);
    const double yaw = gf_or_default(from->yaw + along * short_way(from->yaw, to->yaw), turned);
    path->pose = (gf_pd_pose){gf_vec3_lerp(from->position, to->position, along), yaw};
    path->velocity = velocity;
    path->yaw_rate = elapsed > 0 ? short_way(before, yaw) / elapsed : 0;
    path->t = t;
    return true;
}

bool gf_pd_player_path_open(gf_pd_player_path *path, const gf_pd_scenario *scenario,
                            const gf_source *trace, const gf_pd_timing *timing, gf_error *error)
{
    *path = (gf_pd_player_path){scenario, timing, .pose.yaw = GF_NULL, .origin = GF_NULL};
    const gf_log_request request = {&gf_pd_trace_log, .length_unit = scenario->length_unit,
                                    .bind = choose_heading};
    if ((trace && !(path->trace = gf_columns_open(trace, &request, error))) ||
        !gf_pd_player_path_advance(path, 0, error))
        return false;
    return path->taken > 0 || gf_fail(error, "%s: has no samples of the player",
                                      trace ? gf_source_name(trace) : "the scenario");
}

void gf_pd_player_path_close(gf_pd_player_path *path, bool yaw_matters, gf_findings *findings)
{
    if (!path->trace)
        return;
    if (gf_columns_binding(path->trace, POSITION).count < 3)
        gf_columns_doubt(path->trace, POSITION, findings, "it lacks one of the three components");
    if (yaw_matters && !gf_columns_found(path->trace, ROTATION))
        gf_columns_miss(path->trace, YAW, findings, "the player is taken to face where it walks");
    gf_columns_close(path->trace, findings);
}
