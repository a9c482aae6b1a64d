#include "pd/follow/player_path.h"
#include "input/text/bytes.h"

/* With no yaw of its own, the player turns toward where it walks at up to this many radians a
 * second. */
#define TURN_RATE (2 * M_PI)

static bool read_yaw(const gf_pd_player_path *path, double *yaw, gf_error *error)
{
    gf_quat rotation = {.w = GF_NULL};
    if (!gf_pd_read_rotation(path->records, &path->rotation, &rotation, error))
        return false;
    *yaw =
        2 * atan2(path->scenario->space.file_up == GF_PD_Y ? rotation.y : rotation.z, rotation.w);
    if (path->yaw < 0)
        return true;
    if (!gf_records_number(path->records, path->yaw, yaw, error))
        return false;
    const bool radians =
        gf_name_is(gf_span_of(gf_records_unit(path->records, path->yaw)), "rad|radians");
    *yaw = radians ? remainder(*yaw, 2 * M_PI) : gf_radians(remainder(*yaw, 360));
    return true;
}

static gf_read read_sample(gf_pd_player_path *path, gf_pd_waypoint *next, gf_error *error)
{
    const gf_read read = gf_records_next(path->records, error);
    double at[4] = {0};
    if (read != GF_READ_OK)
        return read;
    if (!gf_records_seconds(path->records, path->time, 1, &next->t, error) ||
        !gf_pd_read_components(path->records, &path->position, at, error) ||
        !read_yaw(path, &next->pose.yaw, error))
        return GF_READ_FAILED;
    next->pose.position = gf_pd_into_model(&path->scenario->space, (gf_vec3){at[0], at[1], at[2]});
    path->origin = gf_or_default(path->origin, next->t);
    next->t -= path->origin;
    if (next->t >= path->to.t ? gf_pd_check_duration(path->timing, next->t, error)
                              : gf_fail(error, "time goes back by %g s; a trace must be in order",
                                        path->to.t - next->t))
        return GF_READ_OK;
    gf_error_locate(error, gf_records_place(path->records, path->time));
    return GF_READ_FAILED;
}

static bool take_next(gf_pd_player_path *path, gf_error *error)
{
    gf_pd_waypoint next = {0};
    gf_read read = GF_READ_END;
    if (path->records) {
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

static bool open_trace(gf_pd_player_path *path, const gf_source *trace, gf_error *error)
{
    gf_records *records = path->records = gf_records_open(trace, GF_RECORDS_DETECT, error);
    if (!records || !gf_records_require(records, NULL, GF_PD_TIME_NAMES, NULL, &path->time, error))
        return false;
    path->position = gf_pd_find_components(records, GF_PD_POSITION_STEMS, "xyz");
    path->rotation = gf_pd_find_components(records, GF_PD_ROTATION_STEMS, "xyzw");
    path->yaw = gf_records_find(records, "yaw|yaw_deg|heading");
    int unused;
    return path->position.count > 0 || gf_records_require(records, NULL, "x", NULL, &unused, error);
}

bool gf_pd_player_path_open(gf_pd_player_path *path, const gf_pd_scenario *scenario,
                            const gf_source *trace, const gf_pd_timing *timing, gf_error *error)
{
    *path = (gf_pd_player_path){scenario, timing, .pose.yaw = GF_NULL, .origin = GF_NULL};
    if ((trace && !open_trace(path, trace, error)) || !gf_pd_player_path_advance(path, 0, error))
        return false;
    return path->taken > 0 || gf_fail(error, "%s: has no samples of the player",
                                      trace ? gf_source_name(trace) : "the scenario");
}

void gf_pd_player_path_close(gf_pd_player_path *path, gf_findings *findings)
{
    if (path->records)
        gf_records_findings(path->records, findings);
    gf_records_close(path->records);
}
