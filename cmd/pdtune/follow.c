/* `follow`: the companion scenario. */
#include "pdtune.h"

#include <inttypes.h>

enum { MOST_ROBOTS_DRAWN = 12, MOST_EVENTS_MARKED = 40 };

/* clang-format off */
#define SCORE(Struct, prefix) \
    {GF_FIELD_AS("rms_error", Struct, prefix rms_error), .unit = "{length}", .help = "distance from the anchor while following"}, \
    {GF_FIELD_AS("worst_error", Struct, prefix worst_error), .unit = "{length}", .help = "often at pick-up"}, \
    {GF_FIELD_AS("rms_error_deg", Struct, prefix rms_error_deg), .unit = "deg", .flags = GF_SPARSE, .help = "angle from the anchor's"}, \
    {GF_FIELD_AS("worst_error_deg", Struct, prefix worst_error_deg), .unit = "deg", .flags = GF_SPARSE}, \
    {GF_FIELD_AS("active_time", Struct, prefix active_time), .unit = "s", .help = "spent following"}, \
    {GF_FIELD_AS("saturated_time", Struct, prefix saturated_time), .unit = "s", .help = "of that, at the thrust limit"}, \
    {GF_FIELD_AS("saturated_percent", Struct, prefix saturated_percent), .unit = "%"}
/* clang-format on */

#define COUNT(name, kind) GF_FIELD_AS(name, gf_pd_follow_result, events[kind])

static const gf_field results[] = {
    {COUNT("activations", GF_PD_ACTIVATION)},
    {COUNT("refusals", GF_PD_REFUSAL)},
    {COUNT("releases", GF_PD_RELEASE), .help = "one for each robot dropped"},
    {COUNT("knocks", GF_PD_KNOCK)},
    {GF_FIELD(gf_pd_follow_result, worst_recovery_time), .unit = "s",
     .help = "null if any knock has none"},
    SCORE(gf_pd_follow_result, score.),
    {GF_FIELD(gf_pd_follow_result, duration), .unit = "s"},
    {0},
};

static const char *const event_names[] = {"activation", "refusal", "release", "knock", NULL};
static const char *const reason_names[] = {"cooldown", "no-free-anchor", NULL};

static const gf_field columns[] = {
    {GF_FIELD(gf_pd_event, t), .unit = "s"},
    {GF_FIELD(gf_pd_event, event), .choices = event_names},
    {GF_FIELD(gf_pd_event, robot), .help = "numbered from 0, as are anchors"},
    {GF_FIELD(gf_pd_event, anchor)},
    {GF_FIELD(gf_pd_event, reason), .choices = reason_names, .help = "for a refusal"},
    {GF_FIELD_AS("x", gf_pd_event, position.x), .unit = "{length}", .help = "where the robot is"},
    {GF_FIELD_AS("y", gf_pd_event, position.y), .unit = "{length}"},
    {GF_FIELD_AS("z", gf_pd_event, position.z), .unit = "{length}"},
    {0},
};

static const gf_field robot_fields[] = {
    {GF_FIELD(gf_pd_follow_score, robot)}, SCORE(gf_pd_follow_score, ), {0}};

static const gf_field knock_fields[] = {
    {GF_FIELD(gf_pd_knock, t), .unit = "s"},
    {GF_FIELD(gf_pd_knock, robot)},
    {GF_FIELD_AS("peak", gf_pd_knock, peak[GF_PD_DISTANCE]), .unit = "{length}"},
    {GF_FIELD_AS("peak_deg", gf_pd_knock, peak[GF_PD_ANGLE]), .unit = "deg"},
    {GF_FIELD(gf_pd_knock, recovery_time), .unit = "s"},
    {0},
};

static const gf_detail robots = {"robots", "Each robot", robot_fields};
static const gf_detail recoveries = {
    "recoveries",
    "Each knock: how far it throws the robot, and until it is back within 2 % of that",
    knock_fields};

typedef struct {
    gf_report *report;
    gf_pd_axis up;
    size_t drawn;
    int marked;
    gf_panel *plan, *history;
    gf_series *player, *paths[MOST_ROBOTS_DRAWN], *errors[MOST_ROBOTS_DRAWN],
        *events[GF_PD_EVENT_KINDS];
    gf_panel *stage;
    gf_series *moving_player, *moving_robots[MOST_ROBOTS_DRAWN];
} follow_recorder;

static gf_vec2 from_above(const follow_recorder *recorder, gf_vec3 position)
{
    return (gf_vec2){position.x, recorder->up == GF_PD_Y ? position.z : position.y};
}

static void add_from_above(const follow_recorder *recorder, gf_series *series, gf_vec3 position)
{
    const gf_vec2 point = from_above(recorder, position);
    gf_series_add(series, point.x, point.y);
}

static void pose_from_above(const follow_recorder *recorder, gf_series *series, double t,
                            gf_vec3 position)
{
    const gf_vec2 point = from_above(recorder, position);
    gf_series_pose(series, t, &point, 1);
}

static bool record_event(void *context, const gf_pd_event *event)
{
    static const gf_style styles[] = {GF_POINTS, GF_CROSSES, GF_POINTS, GF_CROSSES};
    static const gf_colour colours[] = {GF_BLACK, GF_BLACK, GF_GREY, GF_RED};
    follow_recorder *recorder = context;
    if (!recorder->events[event->event])
        recorder->events[event->event] = gf_panel_series(
            recorder->plan, styles[event->event], colours[event->event], event_names[event->event]);
    add_from_above(recorder, recorder->events[event->event], event->position);
    return gf_report_row(recorder->report, event);
}

static void record_knock(void *context, const gf_pd_knock *knock)
{
    follow_recorder *recorder = context;
    gf_report_detail(recorder->report, &recoveries, knock);
    if (recorder->marked++ < MOST_EVENTS_MARKED) {
        gf_panel_band(recorder->history, GF_X_AXIS, knock->t, knock->t + knock->recovery_time,
                      GF_RED);
        gf_panel_rule(recorder->history, GF_X_AXIS, knock->t, GF_RED,
                      isnan(knock->recovery_time)
                          ? "knock"
                          : gf_format_short("knock, back in %.2g s", knock->recovery_time).text);
    }
}

static void record_robot(void *context, const gf_pd_follow_score *score)
{
    gf_report_detail(((follow_recorder *)context)->report, &robots, score);
}

static void draw_frame(void *context, double t, gf_vec3 player, const gf_pd_robot *all)
{
    const follow_recorder *recorder = context;
    add_from_above(recorder, recorder->player, player);
    pose_from_above(recorder, recorder->moving_player, t, player);
    gf_panel_play_for(recorder->stage, t);
    for (size_t i = 0; i < recorder->drawn; i++) {
        add_from_above(recorder, recorder->paths[i], all[i].body.state.position);
        gf_series_add(recorder->errors[i], t, all[i].error);
        pose_from_above(recorder, recorder->moving_robots[i], t, all[i].body.state.position);
    }
}

static gf_panel *plan_panel(const follow_recorder *recorder, const char *title, unsigned options)
{
    const bool y_up = recorder->up == GF_PD_Y;
    gf_panel *plan = gf_report_panel(recorder->report, title, "x ({length})",
                                     y_up ? "z ({length})" : "y ({length})");
    gf_panel_options(plan, options | GF_EQUAL_AXES | (y_up ? GF_Y_DOWN : 0));
    return plan;
}

static void start_plot(follow_recorder *recorder, const gf_pd_scenario *scenario)
{
    recorder->plan = plan_panel(recorder, "From above", 0);
    recorder->stage = plan_panel(recorder, "The player and robots, from above", GF_ANIMATED);
    recorder->moving_player = gf_panel_series(recorder->stage, GF_CROSSES, GF_BLACK, "player");
    recorder->history = gf_report_panel(recorder->report, "Distance from the anchor", "time (s)",
                                        "distance ({length})");
    recorder->player = gf_panel_series(recorder->plan, GF_DASHES, GF_GREY, "player");
    recorder->drawn = gf_min_size(scenario->robot_count, MOST_ROBOTS_DRAWN);
    for (size_t i = 0; i < recorder->drawn; i++) {
        recorder->paths[i] = gf_panel_series(recorder->plan, GF_THIN_LINE, gf_nth_colour(i), NULL);
        recorder->moving_robots[i] =
            gf_panel_series(recorder->stage, GF_BALLS, gf_nth_colour(i), NULL);
        recorder->errors[i] = gf_panel_series(recorder->history, GF_LINE, gf_nth_colour(i),
                                              gf_format_short("robot %zu", i).text);
    }
    for (size_t i = 0; i < scenario->release_count && i < MOST_EVENTS_MARKED; i++)
        gf_panel_rule(recorder->history, GF_X_AXIS, scenario->releases[i], GF_GREY, "release");
}

static void put_verdict(gf_report *report, const gf_pd_model *model,
                        const gf_pd_follow_result *result)
{
    const char *unit = gf_pd_unit_of(model, GF_PD_POSITION);
    const gf_pd_follow_score *score = &result->score;
    const int64_t count = result->events[GF_PD_ACTIVATION];
    if (count == 0)
        gf_report_verdict(report, "No robot is picked up.");
    else if (!isfinite(score->rms_error))
        gf_report_verdict(report, "A robot diverges beyond any number %s.",
                          describe_timing(model).text);
    else
        gf_report_verdict(
            report,
            "Over %" PRId64
            " pick-up%s, robots trail their anchors by %.3g %s (RMS), and by %.3g %s at worst.",
            count, gf_plural(count), score->rms_error, unit, score->worst_error, unit);
}

static bool run_follow(gf_call *call, gf_error *error)
{
    settings resolved = *(const settings *)call->settings;
    gf_pd_model model;
    gf_pd_scenario scenario = {0};
    gf_pd_follow_result result;
    bool ok = gf_pd_resolve(&resolved.model, call->run.seed, &model, error) &&
              gf_pd_scenario_read(&call->files[0], &model, &scenario, error);
    if (ok) {
        resolved.follow.frame_times = resolved.track.frame_times;
        gf_pd_override_scenario(&scenario, &resolved.follow, &resolved.model);
        resolved.track.frame_times = resolved.follow.frame_times;
        report_model(call, &model, GF_PD_POSITION, &resolved);
        follow_recorder recorder = {call->report, model.up};
        start_plot(&recorder, &scenario);
        const gf_pd_follow_observer observer = {record_event, record_knock, record_robot,
                                                recorder.plan ? draw_frame : NULL, &recorder};
        ok = gf_pd_follow(&model, &scenario, call->reading, &call->run, &observer, &result, error);
    }
    if (ok) {
        put_verdict(call->report, &model, &result);
        gf_report_results(call->report, &result);
    }
    gf_arena_free(&scenario.arena);
    return ok;
}

const gf_command follow_command = {
    .name = "follow",
    .summary = "Companions that are picked up, follow the player, and are knocked and released.",
    .description = "Plays a scenario: the player's path as waypoints or a recorded trace, the "
                   "robots, anchors, releases and impulses. Each activation, refusal, release and "
                   "knock is a row. Pick-up fires only on entering the radius.",
    .example = "data/pdtune/examples/companions.json --preset hover-robot",
    .sections = MODEL_SECTIONS | GF_SECTION(DURATION) | GF_SECTION(FOLLOW) | GF_SECTION(TRACK),
    .ignores = "track",
    .files = GF_ONE_FILE,
    .file_word = "SCENARIO",
    .other_logs = {&gf_pd_trace_log, &gf_frame_log_type},
    .essentials = "engine|mass|kp|kd|force_limit|gravity_feedforward|fps|pickup_radius|cooldown|"
                  "frame_times|duration",
    .results = results,
    .columns = columns,
    .run = run_follow,
    .animates = true,
    .plotted = "rms_error|worst_recovery_time",
    .tabulated = "activations|refusals|rms_error|worst_error|worst_recovery_time|saturated_percent",
};
