/* A trace holds the game's own jumps. A move is a warp if, with that warp undone, it is a shorter
 * move that touches the warp's trigger. */
#include "corridor/walk/replay_warps.h"
#include "corridor/verify/verifier.h"
#include "corridor/warp/warp_proof.h"

#include <stdlib.h>

#define LATEST_WARP 0.25 /* seconds after its trigger is entered */

typedef struct {
    gf_corridor_trace *trace;
    const gf_corridor_walk_config *config;
    gf_corridor_walk_result *result;
    gf_corridor_warp_views views;
    gf_corridor_sample last;
    double entered[GF_CORRIDOR_MAX_WARPS]; /* when, if the warp has yet to follow; else null */
    bool trailing, stopped;
} warp_replay;

/* Where and when a warp took the player. */
typedef struct {
    size_t warp;
    double t, length;
    gf_vec2 from;
} departure;

static void leave_trail(warp_replay *replay, gf_vec2 at)
{
    replay->trailing = replay->trailing && replay->config->on_step(replay->config->context, at);
}

static void emit(warp_replay *replay, gf_corridor_event event, gf_corridor_pose at)
{
    const gf_corridor_walk_config *config = replay->config;
    event.t = gf_corridor_rounded(event.t);
    event.position = gf_corridor_in_world(config, at.origin);
    event.yaw_deg = gf_corridor_yaw_deg(config->axes, at.axis);
    event.count = GF_NULL_INT;
    replay->stopped |= config->on_event && !config->on_event(config->context, &event);
}

/* The fraction of the move at which it first touches a trigger; null if it does not. */
static double contact(const warp_replay *replay, size_t warp, gf_vec2 margin, gf_vec2 to)
{
    double span[2];
    return gf_corridor_sweep_box(&replay->config->warps->warps[warp].trigger, margin,
                                 replay->last.at, to, span) &&
                   span[0] <= 1 && span[1] >= 0
               ? fmax(span[0], 0)
               : GF_NULL;
}

/* The trace does not say where between two samples the warp fired, so it is taken to be at the last
 * sample if that had touched the trigger, and else up to one frame's step after the touch. */
static bool find_departure(const warp_replay *replay, gf_corridor_sample next, departure *found)
{
    const gf_corridor_player *player = replay->config->player;
    const gf_corridor_sample last = replay->last;
    const double straight = gf_vec2_distance(last.at, next.at);
    const gf_vec2 margin = {player->player_radius + GF_CORRIDOR_EPSILON,
                            gf_corridor_body_margin(player).y};
    found->length = straight;
    for (size_t i = 0; i < replay->config->warps->warp_count; i++) {
        gf_corridor_sample undone = next;
        undone.at = gf_corridor_transform(
            gf_corridor_inverse(gf_corridor_warp_pose(&replay->config->warps->warps[i])), next.at);
        const double length = gf_vec2_distance(last.at, undone.at);
        const double touch = isnan(replay->entered[i]) ? contact(replay, i, margin, undone.at) : 0;
        if (isnan(touch) || length >= found->length ||
            gf_corridor_is_teleport(player, last, undone))
            continue;
        const double fraction =
            touch > 0 ? fmin(touch + player->player_speed / player->fps / length, 1) : 0;
        *found = (departure){i, last.t + (next.t - last.t) * fraction, length,
                             gf_vec2_lerp(last.at, undone.at, fraction)};
    }
    return found->length < straight;
}

/* A speck of floor at a point, or at the nearest one if that is in a wall. */
static bool stand_at(const gf_corridor_navmesh *navmesh, gf_vec2 at, gf_corridor_region *floor)
{
    const gf_corridor_box speck = {
        gf_corridor_locate(navmesh, GF_CORRIDOR_MAIN, at).shape.points[0], {1e-4, 1e-4}, {1, 0}};
    const gf_corridor_convex corners = gf_corridor_box_corners(&speck);
    return gf_corridor_cover(navmesh, &corners, floor);
}

static bool look_around(warp_replay *replay, departure left, gf_vec2 landing)
{
    const double camera = replay->config->player->camera_distance;
    gf_corridor_region stands[GF_CORRIDOR_WARP_ENDS] = {0};
    gf_corridor_difference seen;
    const bool ok = stand_at(&replay->views.navmesh, left.from, &stands[GF_CORRIDOR_DEPARTURE]) &&
                    stand_at(&replay->views.navmesh, landing, &stands[GF_CORRIDOR_ARRIVAL]) &&
                    gf_corridor_first_difference(&replay->views, left.warp, stands, camera, &seen);
    free(stands[GF_CORRIDOR_DEPARTURE].items);
    free(stands[GF_CORRIDOR_ARRIVAL].items);
    if (!ok)
        return false;
    if (!seen.at_once && seen.distance + GF_CORRIDOR_SLACK >= camera)
        return true;
    replay->result->sightings++;
    gf_findings_add(
        replay->trace->findings, GF_CORRIDOR_FINDING(WARP_VISIBLE),
        GF_EVIDENCE(GF_FIGURE("t", gf_corridor_rounded(left.t)), GF_FIGURE("warp", left.warp + 1),
                    GF_CORRIDOR_POINT("eye_", seen.eye), GF_CORRIDOR_POINT("target_", seen.target)),
        "At %.3f s, warp %zu can be seen: %s.\nRun verify with this player's speed, radius "
        "and lowest frame rate, and plot the two views.",
        left.t, left.warp + 1, gf_corridor_describe_difference(&seen).text);
    return true;
}

static void forget_triggers(warp_replay *replay)
{
    for (size_t i = 0; i < GF_CORRIDOR_MAX_WARPS; i++)
        replay->entered[i] = GF_NULL;
}

static bool take_warp(warp_replay *replay, departure left)
{
    const gf_corridor_pose pose = gf_corridor_warp_pose(&replay->config->warps->warps[left.warp]);
    const gf_vec2 landing = gf_corridor_transform(pose, left.from);
    const gf_corridor_name name = gf_corridor_warp_name(left.warp);
    emit(replay, (gf_corridor_event){left.t, GF_CORRIDOR_TOUCHED, name.text},
         (gf_corridor_pose){left.from, {1, 0}});
    emit(replay, (gf_corridor_event){left.t, GF_CORRIDOR_WAS_WARPED, name.text},
         (gf_corridor_pose){landing, pose.axis});
    leave_trail(replay, left.from);
    leave_trail(replay, (gf_vec2){NAN, NAN});
    leave_trail(replay, landing);
    forget_triggers(replay);
    replay->result->corridors++;
    return look_around(replay, left, landing);
}

static void watch_triggers(warp_replay *replay, gf_corridor_sample next)
{
    for (size_t i = 0; i < replay->config->warps->warp_count; i++) {
        const double touch = contact(replay, i, (gf_vec2){0, 0}, next.at);
        double *entered = &replay->entered[i];
        if (touch > 0 && isnan(*entered))
            *entered = replay->last.t + (next.t - replay->last.t) * touch;
        if (!(next.t - *entered > LATEST_WARP))
            continue;
        gf_findings_add(
            replay->trace->findings, GF_CORRIDOR_FINDING(WARP_MISSED),
            GF_EVIDENCE(GF_FIGURE("t", gf_corridor_rounded(*entered)), GF_FIGURE("warp", i + 1),
                        GF_FIGURE("line", next.line)),
            "At %.3f s the player enters the trigger of warp %zu, and is not moved.\n"
            "Check that the game's trigger is where the layout has it, and that it is not "
            "too thin for a frame's step.",
            *entered, i + 1);
        replay->result->clean = false;
        *entered = GF_NULL;
    }
}

/* The player was put there by something other than a warp. */
static void take_jump(warp_replay *replay, gf_corridor_sample next)
{
    if (next.is_reset) {
        replay->result->resets++;
        emit(replay, (gf_corridor_event){next.t, GF_CORRIDOR_WAS_RESET},
             (gf_corridor_pose){next.at, {1, 0}});
    } else {
        gf_corridor_report_teleport(replay->trace, replay->last, next, false);
        replay->result->clean = false;
    }
    leave_trail(replay, (gf_vec2){NAN, NAN});
    forget_triggers(replay);
}

static bool take_sample(warp_replay *replay, gf_corridor_sample next)
{
    const bool first = replay->trace->samples == 1;
    departure left;
    const bool warps = !first && !next.is_reset && find_departure(replay, next, &left);
    const bool jumps =
        !first && !warps &&
        (next.is_reset || gf_corridor_is_teleport(replay->config->player, replay->last, next));
    const bool on_foot = !first && !warps && !jumps;
    if (warps && !take_warp(replay, left))
        return false;
    if (jumps)
        take_jump(replay, next);
    if (on_foot)
        watch_triggers(replay, next);
    if (gf_corridor_distance_outside(&replay->config->warps->floor, next.at) >=
        GF_CORRIDOR_WALL_SLACK)
        gf_corridor_trace_stray(replay->trace, next);
    gf_corridor_trace_pace(replay->trace, next, on_foot);
    leave_trail(replay, next.at);
    replay->result->duration += first ? 0 : next.t - replay->last.t;
    replay->last = next;
    return true;
}

bool gf_corridor_replay_warps(gf_corridor_trace *trace, gf_corridor_walk_result *result,
                              gf_error *error)
{
    const gf_corridor_walk_config *config = trace->config;
    gf_corridor_warp_proof proof;
    if (!gf_corridor_verify_warps(config->warps, config->player, NULL, &proof, error))
        return false;
    gf_corridor_warn_unsound(proof.errors, trace->findings);
    *result = (gf_corridor_walk_result){.clean = true,
                                        .max_live = GF_NULL_INT,
                                        .last_main = {GF_NULL, GF_NULL, GF_NULL},
                                        .furthest = GF_NULL,
                                        .float32_corridors = GF_NULL};
    warp_replay replay = {trace, config, result, .trailing = config->on_step != NULL};
    forget_triggers(&replay);

    bool has_memory = gf_corridor_warp_views_init(&replay.views, config->warps,
                                                  config->player->seam_tolerance, 0);
    gf_corridor_sample next;
    gf_read read = GF_READ_END;
    while (has_memory && !replay.stopped &&
           (read = gf_corridor_trace_next(trace, &next, error)) == GF_READ_OK)
        has_memory = take_sample(&replay, next);
    gf_corridor_warp_views_free(&replay.views);
    result->clean &= result->sightings == 0 && !replay.stopped;
    result->duration = gf_corridor_rounded(result->duration);
    return has_memory ? read != GF_READ_FAILED : gf_fail_memory(error);
}
