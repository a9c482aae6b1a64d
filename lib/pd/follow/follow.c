#include "pd/follow/follow.h"
#include "pd/follow/route.h"
#include "pd/response/advice.h"

#include <stdlib.h>

/* Without a duration, the run goes on this long after the last thing in the scenario. */
#define AFTERMATH 3

/* So that an event on a frame's boundary happens in the frame that starts there. */
#define SLACK 1e-9

#define FIELD(member) GF_FIELD(gf_pd_follow_options, member)
const gf_field gf_pd_follow_fields[] = {
    {FIELD(pickup_radius), .unit = "{length}", .initial = "auto", GF_RANGE(0, GF_PD_LONGEST),
     .help = "How near the player must come to a robot; auto is the scenario's, or 1.5 m."},
    {FIELD(cooldown), .unit = "s", .initial = "auto", GF_RANGE(0, 1e9),
     .help = "How long a released robot ignores the player; auto is the scenario's, or 2."},
    {FIELD(frame_times), .initial = "auto", .flags = GF_PATH,
     .help = "A log of frame times to replay; auto is the scenario's, if it has one."},
    {FIELD(dt_column), .initial = "auto",
     .help = "Its column of frame lengths, by name or by number from 1."},
    {0},
};

void gf_pd_override_scenario(gf_pd_scenario *scenario, gf_pd_follow_options *options,
                             const gf_pd_config *config)
{
    options->pickup_radius = scenario->pickup_radius =
        gf_or_default(options->pickup_radius, scenario->pickup_radius);
    options->cooldown = scenario->cooldown = gf_or_default(options->cooldown, scenario->cooldown);
    options->frame_times = scenario->frame_times =
        options->frame_times ? options->frame_times : scenario->frame_times;
    scenario->duration = gf_or_default(config->duration, scenario->duration);
}

typedef struct {
    const gf_pd_model *model;
    const gf_pd_scenario *scenario;
    const gf_pd_follow_observer *observer;
    gf_findings *findings;
    gf_pd_follow_result *result;

    gf_pd_clock clock;
    gf_frame_log frames;
    bool replaying, stopped;
    gf_pd_route player;
    gf_pd_robot *robots;
    bool taken[GF_PD_MOST_ROBOTS]; /* by anchor */
    size_t releases_done, impulses_done;
} world;

static gf_pd_goal goal_of(const world *now, int anchor)
{
    const gf_pd_route *player = &now->player;
    const gf_pd_axis up = now->model->up;
    const gf_pd_pose *local = &now->scenario->anchors[anchor];
    const gf_vec3 offset =
        gf_pd_rotate(gf_pd_quat_of_turn(gf_pd_along(up, player->pose.yaw)), local->position);
    const gf_vec3 spin = gf_pd_along(up, player->yaw_rate);
    return (gf_pd_goal){gf_vec3_add(player->pose.position, offset),
                        gf_pd_quat_of_turn(gf_pd_along(up, player->pose.yaw + local->yaw)),
                        gf_vec3_add(player->velocity, gf_vec3_cross(spin, offset)), spin};
}

static void announce(world *now, const gf_pd_robot *robot, gf_pd_event_kind kind,
                     gf_pd_refusal reason)
{
    const gf_pd_event event = {now->clock.now,
                               kind,
                               (int)(robot - now->robots),
                               robot->anchor >= 0 ? robot->anchor : GF_NULL_INT,
                               reason,
                               robot->body.state.position};
    now->result->events[kind]++;
    now->stopped |= !now->observer->event(now->observer->context, &event);
}

static void close_knock(world *now, const gf_pd_robot *robot)
{
    if (!robot->knocked)
        return;
    const gf_pd_knock knock = gf_pd_robot_knock_so_far(robot, now->clock.now);
    now->result->worst_recovery_time = fmax(now->result->worst_recovery_time, knock.recovery_time);
    now->observer->knock(now->observer->context, &knock);
    if (isnan(knock.recovery_time)) {
        now->result->unrecovered++;
        gf_find(
            now->findings, GF_WARNING, "no-recovery",
            GF_EVIDENCE(GF_FIGURE("robot", knock.robot), GF_FIGURE("t", knock.t)),
            "Robot %d had not recovered from the knock at %.4g s by %.4g s.\nLeave more time "
            "before its next knock, the release or the end; or tune for a shorter settling time.",
            knock.robot, knock.t, now->clock.now);
    }
}

static void release_all(world *now)
{
    for (gf_pd_robot *robot = now->robots; robot < now->robots + now->scenario->robot_count;
         robot++) {
        if (robot->anchor < 0)
            continue;
        close_knock(now, robot);
        announce(now, robot, GF_PD_RELEASE, GF_PD_NO_REASON);
        now->taken[robot->anchor] = false;
        robot->cool_until = now->clock.now + now->scenario->cooldown;
        gf_pd_robot_drop(robot, now->scenario->ground);
    }
}

static void knock(world *now, const gf_pd_impulse *impulse)
{
    gf_pd_robot *robot = &now->robots[impulse->robot];
    if (robot->knock.t != now->clock.now) /* impulses in one frame are one knock */
        close_knock(now, robot);
    announce(now, robot, GF_PD_KNOCK, GF_PD_NO_REASON);
    gf_pd_robot_push(robot, impulse, now->clock.now);
    if (robot->anchor < 0)
        gf_find(now->findings, GF_NOTE, "knocked-inactive",
                GF_EVIDENCE(GF_FIGURE("robot", impulse->robot), GF_FIGURE("t", impulse->t)),
                "Robot %d is not following at %.4g s, so that knock has no recovery time.",
                impulse->robot, impulse->t);
}

/* Pick-up fires only on entering the radius. */
static void try_pickup(world *now, gf_pd_robot *robot)
{
    const gf_pd_scenario *scenario = now->scenario;
    const bool was_inside = robot->inside, cooling = now->clock.now < robot->cool_until - SLACK;
    robot->inside = gf_vec3_distance(robot->body.state.position, now->player.pose.position) <=
                    scenario->pickup_radius;
    if (!cooling && robot->cool_until > 0 && robot->inside && was_inside)
        gf_find(
            now->findings, GF_NOTE, "cooled-inside",
            GF_EVIDENCE(GF_FIGURE("robot", robot - now->robots), GF_FIGURE("t", now->clock.now)),
            "Robot %td's cool-down ends at %.4g s with the player beside it, so it lies there "
            "until the player leaves and comes back.\nIn the game, test for overlap when the "
            "cool-down ends.",
            robot - now->robots, now->clock.now);
    robot->cool_until = cooling ? robot->cool_until : 0;
    if (robot->anchor >= 0 || !robot->inside || was_inside)
        return;

    size_t anchor = 0;
    while (anchor < scenario->anchor_count && now->taken[anchor])
        anchor++;
    if (cooling || anchor == scenario->anchor_count) {
        announce(now, robot, GF_PD_REFUSAL, cooling ? GF_PD_COOLING_DOWN : GF_PD_NO_FREE_ANCHOR);
        return;
    }
    const gf_pd_goal goal = goal_of(now, (int)anchor);
    now->taken[anchor] = true;
    gf_pd_robot_activate(robot, (int)anchor, &goal);
    announce(now, robot, GF_PD_ACTIVATION, GF_PD_NO_REASON);
}

static bool next_frame(world *now, gf_pd_frame *frame, gf_error *error)
{
    for (double length = 0; now->replaying;) {
        const gf_read read = gf_frame_log_next(&now->frames, &length, error);
        if (read == GF_READ_FAILED)
            return false;
        if (read == GF_READ_OK && length > 0) {
            *frame = gf_pd_clock_replay(&now->clock, length);
            return true;
        }
        now->replaying = read == GF_READ_OK;
        if (!now->replaying)
            gf_find(now->findings, GF_NOTE, "frame-times-ended",
                    GF_EVIDENCE(GF_FIGURE("t", now->clock.now)),
                    "The recorded frame times end at %.4g s, and the rest runs at %.4g fps.",
                    now->clock.now, now->model->config.fps);
    }
    *frame = gf_pd_clock_next(&now->clock);
    return true;
}

static bool play_frame(world *now, gf_error *error)
{
    const gf_pd_scenario *scenario = now->scenario;
    const double t = now->clock.now;
    for (; now->releases_done < scenario->release_count &&
           scenario->releases[now->releases_done] <= t + SLACK;
         now->releases_done++)
        release_all(now);
    for (size_t i = 0; i < scenario->robot_count; i++)
        try_pickup(now, &now->robots[i]);
    for (; now->impulses_done < scenario->impulse_count &&
           scenario->impulses[now->impulses_done].t <= t + SLACK;
         now->impulses_done++)
        knock(now, &scenario->impulses[now->impulses_done]);

    gf_pd_frame frame;
    if (!next_frame(now, &frame, error))
        return false;
    for (gf_pd_robot *robot = now->robots; robot < now->robots + scenario->robot_count; robot++) {
        const gf_pd_goal goal = robot->anchor >= 0 ? goal_of(now, robot->anchor)
                                                   : (gf_pd_goal){.rotation = GF_PD_NO_TURN};
        gf_pd_robot_advance(robot, &frame, &goal, t);
    }
    if (now->observer->frame)
        now->observer->frame(now->observer->context, t, now->player.pose.position, now->robots);
    return gf_pd_route_advance(&now->player, now->clock.now, error);
}

/* Of all but a trace, whose end is known only when it is reached. */
static double last_time_in(const gf_pd_scenario *scenario)
{
    return fmax(
        scenario->waypoint_count ? scenario->waypoints[scenario->waypoint_count - 1].t : 0,
        fmax(scenario->release_count ? scenario->releases[scenario->release_count - 1] : 0,
             scenario->impulse_count ? scenario->impulses[scenario->impulse_count - 1].t : 0));
}

static gf_pd_follow_score score_of(const gf_pd_tracking *tracking, int robot, bool turns)
{
    const double any = tracking->time > 0 ? 1 : GF_NULL, angle = turns ? any : GF_NULL;
    return (gf_pd_follow_score){robot,
                                tracking->time,
                                tracking->saturated_time,
                                100 * tracking->saturated_time / tracking->time,
                                sqrt(tracking->squares[0] / tracking->time),
                                any * tracking->worst[0],
                                angle * sqrt(tracking->squares[1] / tracking->time),
                                angle * tracking->worst[1]};
}

static void sum_up(world *now)
{
    const gf_pd_scenario *scenario = now->scenario;
    gf_pd_follow_result *result = now->result;
    gf_pd_tracking all = {0};
    for (size_t i = 0; i < scenario->robot_count; i++) {
        const gf_pd_tracking *one = &now->robots[i].tracking;
        const gf_pd_follow_score score = score_of(one, (int)i, now->model->has_rotation);
        close_knock(now, &now->robots[i]);
        now->observer->robot(now->observer->context, &score);
        all = (gf_pd_tracking){
            all.time + one->time,
            all.saturated_time + one->saturated_time,
            {all.squares[0] + one->squares[0], all.squares[1] + one->squares[1]},
            {fmax(all.worst[0], one->worst[0]), fmax(all.worst[1], one->worst[1])}};
    }
    result->score = score_of(&all, GF_NULL_INT, now->model->has_rotation);
    result->worst_recovery_time = result->unrecovered > 0 ? GF_NULL : result->worst_recovery_time;
    result->duration = now->clock.now;

    const size_t missed =
        scenario->release_count - now->releases_done + scenario->impulse_count - now->impulses_done;
    if (missed > 0)
        gf_find(now->findings, GF_WARNING, "after-the-end", GF_EVIDENCE(GF_FIGURE("count", missed)),
                "%zu releases or impulses come after the run ends at %.4g s.\nRaise the duration.",
                missed, now->clock.now);
    if (result->events[GF_PD_ACTIVATION] == 0)
        gf_find(now->findings, GF_WARNING, "no-activation",
                GF_EVIDENCE(GF_FIGURE("pickup_radius", scenario->pickup_radius)),
                "The player never comes within %.4g %s of a robot.\nCheck the scenario's units and "
                "up axis, and pickup_radius.",
                scenario->pickup_radius, gf_pd_unit_of(now->model, GF_PD_POSITION));
}

static bool play(world *now, gf_error *error)
{
    const gf_pd_scenario *scenario = now->scenario;
    for (size_t i = 0; i < scenario->robot_count; i++)
        gf_pd_robot_place(&now->robots[i], now->model, &scenario->robots[i], scenario->ground);
    const double last = last_time_in(scenario);
    while (!now->stopped &&
           now->clock.now + SLACK <
               gf_or_default(scenario->duration, fmax(last, now->player.to.t) + AFTERMATH))
        if (!play_frame(now, error))
            return false;
    sum_up(now);
    return true;
}

bool gf_pd_follow(const gf_pd_model *model, const gf_pd_scenario *scenario,
                  const gf_frame_columns *frame_columns, const gf_run *run,
                  const gf_pd_follow_observer *observer, gf_pd_follow_result *result,
                  gf_error *error)
{
    *result = (gf_pd_follow_result){.worst_recovery_time = GF_NULL};
    const double robot_time =
        gf_or_default(scenario->duration, last_time_in(scenario) + AFTERMATH) *
        (double)scenario->robot_count;
    if (!gf_pd_require_gains(model, GF_PD_POSITION, error) ||
        !gf_pd_check_duration(&model->timing, robot_time, error))
        return false;
    gf_pd_advise_body(model, run->findings);

    world now = {model,
                 scenario,
                 observer,
                 run->findings,
                 result,
                 gf_pd_clock_start(&model->timing),
                 .replaying = scenario->frame_times,
                 .robots = calloc(scenario->robot_count, sizeof(gf_pd_robot))};
    const bool ok =
        (now.robots || gf_fail_memory(error)) &&
        gf_pd_route_open(&now.player, scenario,
                         scenario->trace ? &(gf_source){scenario->trace} : NULL, &model->timing,
                         error) &&
        (!now.replaying || gf_frame_log_open(&now.frames, &(gf_source){scenario->frame_times},
                                             frame_columns, error)) &&
        play(&now, error);
    gf_frame_log_close(&now.frames, run->findings);
    gf_pd_route_close(&now.player, run->findings);
    free(now.robots);
    return ok;
}
