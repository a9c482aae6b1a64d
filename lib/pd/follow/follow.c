#include "pd/follow/follow.h"
#include "pd/findings.h"
#include "pd/response/advice.h"

#include <stdlib.h>

/* Without a duration, the run goes on this long after the last thing in the scenario. */
#define TRAILING_TIME 3

/* So that an event on a frame's boundary happens in the frame that starts there. */
#define SLACK 1e-9

#define FIELD(member) GF_FIELD(gf_pd_follow_options, member)
const gf_field gf_pd_follow_fields[] = {
    {FIELD(pickup_radius), .unit = "{length}", .initial = "auto", GF_RANGE(0, GF_PD_LONGEST),
     .help = "How near the player must come to a robot; auto is the scenario's, or 1.5 m."},
    {FIELD(cooldown), .unit = "s", .initial = "auto", GF_RANGE(0, 1e9),
     .help = "How long a released robot ignores the player; auto is the scenario's, or 2."},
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

    gf_pd_frame_clock clock;
    gf_frame_log frames;
    bool replaying, stopped;
    gf_pd_player_path player;
    gf_pd_robot *robots;
    bool taken[GF_PD_MOST_ROBOTS]; /* by anchor */
    size_t releases_done, impulses_done;
} follow_world;

static gf_pd_goal goal_of(const follow_world *world, int anchor)
{
    const gf_pd_player_path *player = &world->player;
    const gf_pd_axis up = world->model->up;
    const gf_pd_pose *local = &world->scenario->anchors[anchor];
    const gf_vec3 offset = gf_pd_rotate(
        gf_pd_quat_of_rotation_vector(gf_pd_along(up, player->pose.yaw)), local->position);
    const gf_vec3 spin = gf_pd_along(up, player->yaw_rate);
    return (gf_pd_goal){
        gf_vec3_add(player->pose.position, offset),
        gf_pd_quat_of_rotation_vector(gf_pd_along(up, player->pose.yaw + local->yaw)),
        gf_vec3_add(player->velocity, gf_vec3_cross(spin, offset)), spin};
}

static void emit_event(follow_world *world, const gf_pd_robot *robot, gf_pd_event_kind kind,
                       gf_pd_refusal reason)
{
    const gf_pd_event event = {world->clock.now,
                               kind,
                               (int)(robot - world->robots),
                               robot->anchor >= 0 ? robot->anchor : GF_NULL_INT,
                               reason,
                               robot->body.state.position};
    world->result->events[kind]++;
    world->stopped |= !world->observer->event(world->observer->context, &event);
}

static void close_knock(follow_world *world, const gf_pd_robot *robot)
{
    if (!robot->knocked)
        return;
    const gf_pd_knock knock = gf_pd_robot_knock_so_far(robot, world->clock.now);
    world->result->worst_recovery_time =
        fmax(world->result->worst_recovery_time, knock.recovery_time);
    world->observer->knock(world->observer->context, &knock);
    if (isnan(knock.recovery_time)) {
        world->result->unrecovered++;
        gf_findings_add(
            world->findings, GF_PD_FINDING(NO_RECOVERY),
            GF_EVIDENCE(GF_FIGURE("robot", knock.robot), GF_FIGURE("t", knock.t)),
            "Robot %d had not recovered from the knock at %.4g s by %.4g s.\nLeave more time "
            "before its next knock, the release or the end; or tune for a shorter settling time.",
            knock.robot, knock.t, world->clock.now);
    }
}

static void release_all(follow_world *world)
{
    for (gf_pd_robot *robot = world->robots; robot < world->robots + world->scenario->robot_count;
         robot++) {
        if (robot->anchor < 0)
            continue;
        close_knock(world, robot);
        emit_event(world, robot, GF_PD_RELEASE, GF_PD_NO_REASON);
        world->taken[robot->anchor] = false;
        robot->cool_until = world->clock.now + world->scenario->cooldown;
        gf_pd_robot_drop(robot, world->scenario->ground);
    }
}

static void knock(follow_world *world, const gf_pd_impulse *impulse)
{
    gf_pd_robot *robot = &world->robots[impulse->robot];
    if (robot->knock.t != world->clock.now) /* impulses in one frame are one knock */
        close_knock(world, robot);
    emit_event(world, robot, GF_PD_KNOCK, GF_PD_NO_REASON);
    gf_pd_robot_push(robot, impulse, world->clock.now);
    if (robot->anchor < 0)
        gf_findings_add(world->findings, GF_PD_FINDING(KNOCKED_INACTIVE),
                        GF_EVIDENCE(GF_FIGURE("robot", impulse->robot), GF_FIGURE("t", impulse->t)),
                        "Robot %d is not following at %.4g s, so that knock has no recovery time.",
                        impulse->robot, impulse->t);
}

/* Pick-up fires only on entering the radius. */
static void try_pickup(follow_world *world, gf_pd_robot *robot)
{
    const gf_pd_scenario *scenario = world->scenario;
    const bool was_inside = robot->inside, cooling = world->clock.now < robot->cool_until - SLACK;
    robot->inside = gf_vec3_distance(robot->body.state.position, world->player.pose.position) <=
                    scenario->pickup_radius;
    if (!cooling && robot->cool_until > 0 && robot->inside && was_inside)
        gf_findings_add(
            world->findings, GF_PD_FINDING(COOLED_INSIDE),
            GF_EVIDENCE(GF_FIGURE("robot", robot - world->robots),
                        GF_FIGURE("t", world->clock.now)),
            "Robot %td's cool-down ends at %.4g s with the player beside it, so it lies there "
            "until the player leaves and comes back.\nIn the game, test for overlap when the "
            "cool-down ends.",
            robot - world->robots, world->clock.now);
    robot->cool_until = cooling ? robot->cool_until : 0;
    if (robot->anchor >= 0 || !robot->inside || was_inside)
        return;

    size_t anchor = 0;
    while (anchor < scenario->anchor_count && world->taken[anchor])
        anchor++;
    if (cooling || anchor == scenario->anchor_count) {
        emit_event(world, robot, GF_PD_REFUSAL,
                   cooling ? GF_PD_COOLING_DOWN : GF_PD_NO_FREE_ANCHOR);
        return;
    }
    const gf_pd_goal goal = goal_of(world, (int)anchor);
    world->taken[anchor] = true;
    gf_pd_robot_activate(robot, (int)anchor, &goal);
    emit_event(world, robot, GF_PD_ACTIVATION, GF_PD_NO_REASON);
}

static bool next_frame(follow_world *world, gf_pd_frame *frame, gf_error *error)
{
    for (double length = 0; world->replaying;) {
        const gf_read read = gf_frame_log_next(&world->frames, &length, error);
        if (read == GF_READ_FAILED)
            return false;
        if (read == GF_READ_OK && length > 0) {
            *frame = gf_pd_frame_clock_replay(&world->clock, length);
            return true;
        }
        world->replaying = read == GF_READ_OK;
        if (!world->replaying)
            gf_findings_add(
                world->findings, GF_PD_FINDING(FRAME_TIMES_ENDED),
                GF_EVIDENCE(GF_FIGURE("t", world->clock.now)),
                "The recorded frame times end at %.4g s, and the rest runs at %.4g fps.",
                world->clock.now, world->model->config.fps);
    }
    *frame = gf_pd_frame_clock_next(&world->clock);
    return true;
}

static bool play_frame(follow_world *world, gf_error *error)
{
    const gf_pd_scenario *scenario = world->scenario;
    const double t = world->clock.now;
    for (; world->releases_done < scenario->release_count &&
           scenario->releases[world->releases_done] <= t + SLACK;
         world->releases_done++)
        release_all(world);
    for (size_t i = 0; i < scenario->robot_count; i++)
        try_pickup(world, &world->robots[i]);
    for (; world->impulses_done < scenario->impulse_count &&
           scenario->impulses[world->impulses_done].t <= t + SLACK;
         world->impulses_done++)
        knock(world, &scenario->impulses[world->impulses_done]);

    gf_pd_frame frame;
    if (!next_frame(world, &frame, error))
        return false;
    for (gf_pd_robot *robot = world->robots; robot < world->robots + scenario->robot_count;
         robot++) {
        const gf_pd_goal goal = robot->anchor >= 0 ? goal_of(world, robot->anchor)
                                                   : (gf_pd_goal){.rotation = GF_PD_QUAT_IDENTITY};
        gf_pd_robot_advance(robot, &frame, &goal, t);
    }
    if (world->observer->frame)
        world->observer->frame(world->observer->context, t, world->player.pose.position,
                               world->robots);
    return gf_pd_player_path_advance(&world->player, world->clock.now, error);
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
                                sqrt(tracking->squares[GF_PD_DISTANCE] / tracking->time),
                                any * tracking->worst[GF_PD_DISTANCE],
                                angle * sqrt(tracking->squares[GF_PD_ANGLE] / tracking->time),
                                angle * tracking->worst[GF_PD_ANGLE]};
}

static void sum_up(follow_world *world)
{
    const gf_pd_scenario *scenario = world->scenario;
    gf_pd_follow_result *result = world->result;
    gf_pd_tracking all = {0};
    for (size_t i = 0; i < scenario->robot_count; i++) {
        const gf_pd_tracking *one = &world->robots[i].tracking;
        const gf_pd_follow_score score = score_of(one, (int)i, world->model->has_rotation);
        close_knock(world, &world->robots[i]);
        world->observer->robot(world->observer->context, &score);
        all = (gf_pd_tracking){all.time + one->time,
                               all.saturated_time + one->saturated_time,
                               {all.squares[GF_PD_DISTANCE] + one->squares[GF_PD_DISTANCE],
                                all.squares[GF_PD_ANGLE] + one->squares[GF_PD_ANGLE]},
                               {fmax(all.worst[GF_PD_DISTANCE], one->worst[GF_PD_DISTANCE]),
                                fmax(all.worst[GF_PD_ANGLE], one->worst[GF_PD_ANGLE])}};
    }
    result->score = score_of(&all, GF_NULL_INT, world->model->has_rotation);
    result->worst_recovery_time = result->unrecovered > 0 ? GF_NULL : result->worst_recovery_time;
    result->duration = world->clock.now;

    const size_t missed = scenario->release_count - world->releases_done + scenario->impulse_count -
                          world->impulses_done;
    if (missed > 0)
        gf_findings_add(
            world->findings, GF_PD_FINDING(AFTER_THE_END), GF_EVIDENCE(GF_FIGURE("count", missed)),
            "%zu releases or impulses come after the run ends at %.4g s.\nRaise `duration`.",
            missed, world->clock.now);
    if (result->events[GF_PD_ACTIVATION] == 0)
        gf_findings_add(
            world->findings, GF_PD_FINDING(NO_ACTIVATION),
            GF_EVIDENCE(GF_FIGURE("pickup_radius", scenario->pickup_radius)),
            "The player never comes within %.4g %s of a robot.\nCheck the scenario's units and "
            "up axis, and `pickup_radius`.",
            scenario->pickup_radius, gf_pd_unit_of(world->model, GF_PD_POSITION));
}

static bool play(follow_world *world, gf_error *error)
{
    const gf_pd_scenario *scenario = world->scenario;
    for (size_t i = 0; i < scenario->robot_count; i++)
        gf_pd_robot_place(&world->robots[i], world->model, &scenario->robots[i], scenario->ground);
    const double last = last_time_in(scenario);
    while (!world->stopped &&
           world->clock.now + SLACK <
               gf_or_default(scenario->duration, fmax(last, world->player.to.t) + TRAILING_TIME))
        if (!play_frame(world, error))
            return false;
    sum_up(world);
    return true;
}

/* Whether the results depend on which way the player faces. */
static bool yaw_matters(const gf_pd_model *model, const gf_pd_scenario *scenario)
{
    bool matters = model->has_rotation;
    for (size_t i = 0; i < scenario->anchor_count; i++) {
        const gf_vec3 anchor = scenario->anchors[i].position;
        matters |= gf_vec3_length(gf_vec3_cross(anchor, gf_pd_along(model->up, 1))) > 0;
    }
    return matters;
}

/* The options for tables and times are the trace's, so frame times in another file go without.
 * The result points to `options`. */
static gf_reading reading_of_frames(const gf_pd_scenario *scenario, const gf_reading *reading,
                                    gf_read_options *options)
{
    gf_reading of_frames = reading ? *reading : (gf_reading){&gf_automatic_reading};
    if (!scenario->trace || !scenario->frame_times ||
        strcmp(scenario->trace, scenario->frame_times) == 0)
        return of_frames;
    *options = *of_frames.options;
    for (size_t i = 0; of_frames.column_parameters && of_frames.column_parameters[i]; i++)
        if (strcmp(of_frames.column_parameters[i], "time_column") == 0)
            options->columns[i] = NULL;
    of_frames.options = options;
    of_frames.log = &gf_pd_trace_log;
    return of_frames;
}

bool gf_pd_follow(const gf_pd_model *model, const gf_pd_scenario *scenario,
                  const gf_reading *reading, const gf_run *run,
                  const gf_pd_follow_observer *observer, gf_pd_follow_result *result,
                  gf_error *error)
{
    *result = (gf_pd_follow_result){.worst_recovery_time = GF_NULL};
    const double robot_time =
        gf_or_default(scenario->duration, last_time_in(scenario) + TRAILING_TIME) *
        (double)scenario->robot_count;
    if (!gf_pd_require_gains(model, GF_PD_POSITION, error) ||
        !gf_pd_check_duration(&model->timing, robot_time, error))
        return false;
    gf_pd_advise_body(model, run->findings);

    follow_world world = {model,
                          scenario,
                          observer,
                          run->findings,
                          result,
                          gf_pd_frame_clock_start(&model->timing),
                          .replaying = scenario->frame_times,
                          .robots = calloc(scenario->robot_count, sizeof(gf_pd_robot))};
    gf_read_options frame_options;
    const gf_reading of_frames = reading_of_frames(scenario, reading, &frame_options);
    const gf_source trace = gf_source_via(reading, scenario->trace),
                    frames = gf_source_via(&of_frames, scenario->frame_times);
    const bool ok = (world.robots || gf_fail_memory(error)) &&
                    gf_pd_player_path_open(&world.player, scenario, scenario->trace ? &trace : NULL,
                                           &model->timing, error) &&
                    (!world.replaying ||
                     gf_frame_log_open(&world.frames, &frames, &(gf_frame_columns){0}, error)) &&
                    play(&world, error);
    gf_frame_log_close(&world.frames, run->findings);
    gf_pd_player_path_close(&world.player, yaw_matters(model, scenario), run->findings);
    free(world.robots);
    return ok;
}
