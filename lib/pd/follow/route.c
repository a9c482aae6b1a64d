#include "pd/follow/route.h"
#include "input/text/bytes.h"

/* With no yaw of its own, the player turns toward where it walks at up to this many radians a
 * second. */
#define TURN_RATE (2 * M_PI)

static bool read_yaw(const gf_pd_route *route, double *yaw, gf_error *error)
{
    gf_quat rotation = {.w = GF_NULL};
    if (!gf_pd_read_rotation(route->records, &route->rotation, &rotation, error))
        return false;
    *yaw =
        2 * atan2(route->scenario->space.file_up == GF_PD_Y ? rotation.y : rotation.z, rotation.w);
    if (route->yaw < 0)
        return true;
    if (!gf_records_number(route->records, route->yaw, yaw, error))
        return false;
    const bool radians =
        gf_name_is(gf_span_of(gf_records_unit(route->records, route->yaw)), "rad|radians");
    *yaw = radians ? remainder(*yaw, 2 * M_PI) : gf_radians(remainder(*yaw, 360));
    return true;
}

static gf_read read_sample(gf_pd_route *route, gf_pd_waypoint *next, gf_error *error)
{
    const gf_read read = gf_records_next(route->records, error);
    double at[4] = {0};
    if (read != GF_READ_OK)
        return read;
    if (!gf_records_seconds(route->records, route->time, 1, &next->t, error) ||
        !gf_pd_read_components(route->records, &route->position, at, error) ||
        !read_yaw(route, &next->pose.yaw, error))
        return GF_READ_FAILED;
    next->pose.position = gf_pd_into_model(&route->scenario->space, (gf_vec3){at[0], at[1], at[2]});
    route->origin = gf_or_default(route->origin, next->t);
    next->t -= route->origin;
    if (next->t >= route->to.t ? gf_pd_check_duration(route->timing, next->t, error)
                               : gf_fail(error, "time goes back by %g s; a trace must be in order",
                                         route->to.t - next->t))
        return GF_READ_OK;
    gf_error_locate(error, gf_records_place(route->records, route->time));
    return GF_READ_FAILED;
}

static bool take_next(gf_pd_route *route, gf_error *error)
{
    gf_pd_waypoint next = {0};
    gf_read read = GF_READ_END;
    if (route->records) {
        read = read_sample(route, &next, error);
    } else if (route->taken < route->scenario->waypoint_count) {
        next = route->scenario->waypoints[route->taken];
        read = GF_READ_OK;
    }
    route->ended = read == GF_READ_END;
    if (read == GF_READ_OK) {
        route->from = route->taken++ > 0 ? route->to : (gf_pd_waypoint){0, next.pose};
        route->to = next;
    }
    return read != GF_READ_FAILED;
}

static double short_way(double from, double to)
{
    return remainder(to - from, 2 * M_PI);
}

bool gf_pd_route_advance(gf_pd_route *route, double t, gf_error *error)
{
    while (!route->ended && route->to.t <= t)
        if (!take_next(route, error))
            return false;
    const gf_pd_pose *from = route->ended ? &route->to.pose : &route->from.pose,
                     *to = &route->to.pose;
    const double span = route->ended ? 1 : route->to.t - route->from.t,
                 along = route->ended ? 0 : (t - route->from.t) / span;
    const gf_vec3 velocity = gf_vec3_scale(gf_vec3_sub(to->position, from->position), 1 / span);
    const double sideways = route->scenario->space.model_up == GF_PD_Y ? -velocity.z : velocity.y;
    const double heading = velocity.x != 0 || sideways != 0 ? atan2(sideways, velocity.x)
                                                            : gf_or_default(route->pose.yaw, 0);

    const double elapsed = t - route->t,
                 before = gf_or_default(route->pose.yaw, gf_or_default(from->yaw, heading));
    const double turned =
        before + gf_clamp(short_way(before, heading), -TURN_RATE * elapsed, TURN_RATE * elapsed);
    const double yaw = gf_or_default(from->yaw + along * short_way(from->yaw, to->yaw), turned);
    route->pose = (gf_pd_pose){gf_vec3_lerp(from->position, to->position, along), yaw};
    route->velocity = velocity;
    route->yaw_rate = elapsed > 0 ? short_way(before, yaw) / elapsed : 0;
    route->t = t;
    return true;
}

static bool open_trace(gf_pd_route *route, const gf_source *trace, gf_error *error)
{
    gf_records *records = route->records = gf_records_open(trace, GF_RECORDS_DETECT, error);
    if (!records || !gf_records_require(records, NULL, GF_PD_TIME_NAMES, NULL, &route->time, error))
        return false;
    route->position = gf_pd_find_components(records, GF_PD_POSITION_STEMS, "xyz");
    route->rotation = gf_pd_find_components(records, GF_PD_ROTATION_STEMS, "xyzw");
    route->yaw = gf_records_find(records, "yaw|yaw_deg|heading");
    int unused;
    return route->position.count > 0 ||
           gf_records_require(records, NULL, "x", NULL, &unused, error);
}

bool gf_pd_route_open(gf_pd_route *route, const gf_pd_scenario *scenario, const gf_source *trace,
                      const gf_pd_timing *timing, gf_error *error)
{
    *route = (gf_pd_route){scenario, timing, .pose.yaw = GF_NULL, .origin = GF_NULL};
    if ((trace && !open_trace(route, trace, error)) || !gf_pd_route_advance(route, 0, error))
        return false;
    return route->taken > 0 || gf_fail(error, "%s: has no samples of the player",
                                       trace ? gf_source_name(trace) : "the scenario");
}

void gf_pd_route_close(gf_pd_route *route, gf_findings *findings)
{
    if (route->records)
        gf_records_findings(route->records, findings);
    gf_records_close(route->records);
}
