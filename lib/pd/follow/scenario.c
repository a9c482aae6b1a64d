#include "pd/follow/scenario.h"
#include "input/json/json.h"

#include <stdlib.h>

/* Defaults, in metres and seconds. */
#define PICKUP_RADIUS 1.5
#define COOLDOWN 2

#define ANY_LENGTH GF_RANGE(-GF_PD_LONGEST, GF_PD_LONGEST)
#define ANY_TIME GF_RANGE(0, 1e9)

typedef struct {
    gf_length_unit units;
    gf_pd_up up;
    double pickup_radius, cooldown, ground, duration;
    const char *frame_times, *name, *description;
} header;

static const gf_field header_fields[] = {
    {GF_FIELD(header, units), .initial = "auto", .choices = gf_length_unit_names},
    {GF_FIELD(header, up), .initial = "auto", .choices = gf_pd_up_names},
    {GF_FIELD(header, pickup_radius), .initial = "auto", GF_RANGE(0, GF_PD_LONGEST)},
    {GF_FIELD(header, cooldown), .unit = "s", .initial = "auto", ANY_TIME},
    {GF_FIELD(header, ground), .initial = "auto", ANY_LENGTH},
    {GF_FIELD(header, duration), .unit = "s", .initial = "auto", GF_RANGE(1e-6, 1e9)},
    {GF_FIELD(header, frame_times), .initial = "none"},
    {GF_FIELD(header, name), .initial = "none"},
    {GF_FIELD(header, description), .initial = "none"},
    {0},
};

/* An item of any of the lists. */
typedef struct {
    double t, yaw_deg;
    gf_vec3 position, impulse, angular_impulse;
    int robot;
} item;

/* clang-format off */
#define TIME {GF_FIELD(item, t), .unit = "s", .initial = "auto", ANY_TIME}
#define POSITION {GF_FIELD(item, position), .initial = "auto", ANY_LENGTH}
#define YAW {GF_FIELD(item, yaw_deg), .initial = "auto", GF_RANGE(-1e6, 1e6)}
/* clang-format on */

static const gf_field waypoint_fields[] = {TIME, POSITION, YAW, {0}};
static const gf_field pose_fields[] = {POSITION, YAW, {0}};
static const gf_field release_fields[] = {TIME, {0}};
static const gf_field impulse_fields[] = {
    TIME,
    {GF_FIELD(item, robot), .initial = "0", GF_RANGE(0, GF_PD_MOST_ROBOTS - 1)},
    {GF_FIELD(item, impulse), .initial = "0,0,0", GF_RANGE(-1e15, 1e15)},
    {GF_FIELD(item, angular_impulse), .initial = "0,0,0", GF_RANGE(-1e15, 1e15)},
    {0},
};

typedef struct {
    gf_json json;
    gf_pd_scenario *scenario;
    gf_error *error;
} scenario_reader;

/* A quarter turn about x, so that handedness and yaws are kept. */
gf_vec3 gf_pd_into_model(const gf_pd_basis_change *space, gf_vec3 vector)
{
    const gf_vec3 v = gf_vec3_scale(vector, space->scale);
    if (space->file_up == space->model_up)
        return v;
    return space->model_up == GF_PD_Y ? (gf_vec3){v.x, v.z, -v.y} : (gf_vec3){v.x, -v.z, v.y};
}

/* An object; or, for short, the value of the first field alone. */
static bool read_item(scenario_reader *reader, const cJSON *node, const gf_field *fields,
                      item *read)
{
    gf_arena *arena = &reader->scenario->arena;
    *read = (item){0};
    gf_fields_init(fields, read);
    const bool short_form =
        !cJSON_IsObject(node) && (fields == pose_fields || fields == release_fields);
    if (!(short_form
              ? gf_json_field(&reader->json, node, fields, read, arena, reader->error)
              : gf_json_fields(&reader->json, node, fields, NULL, read, arena, reader->error)))
        return false;
    return !isnan(read->t + read->position.x) ||
           gf_json_fail(&reader->json, node, reader->error, "%s is missing",
                        isnan(read->t) ? "t" : "position");
}

/* Room for the items of a list, which may be absent; NULL on failure. */
static void *allocate_items(scenario_reader *reader, const cJSON *list, size_t size, size_t most)
{
    const size_t count = (size_t)cJSON_GetArraySize(list);
    if (list && !cJSON_IsArray(list)) {
        (void)gf_json_fail(&reader->json, list, reader->error, "%s must be a list", list->string);
        return NULL;
    }
    if (list && count > most) {
        (void)gf_json_fail(&reader->json, list, reader->error, "%s has %zu items; the limit is %zu",
                           list->string, count, most);
        return NULL;
    }
    void *room = gf_arena_alloc(&reader->scenario->arena, (count + 1) * size);
    if (!room)
        (void)gf_fail_memory(reader->error);
    return room;
}

static gf_pd_pose pose_of(const scenario_reader *reader, const item *read)
{
    return (gf_pd_pose){gf_pd_into_model(&reader->scenario->space, read->position),
                        gf_radians(read->yaw_deg)};
}

static bool read_poses(scenario_reader *reader, const cJSON *list, gf_pd_pose **poses,
                       size_t *count)
{
    if (!(*poses = allocate_items(reader, list, sizeof **poses, GF_PD_MOST_ROBOTS)))
        return false;
    for (const cJSON *node = list->child; node; node = node->next) {
        item read;
        if (!read_item(reader, node, pose_fields, &read))
            return false;
        read.yaw_deg = gf_or_default(read.yaw_deg, 0);
        (*poses)[(*count)++] = pose_of(reader, &read);
    }
    return *count > 0 || gf_json_fail(&reader->json, list, reader->error,
                                      "%s is empty; list at least one position", list->string);
}

/* Behind the player's shoulders, and then further out. */
static bool place_usual_anchors(gf_pd_scenario *scenario, const gf_pd_model *model, gf_error *error)
{
    static const gf_vec3 usual[] = {{-0.5, 0.6, 1.5}, {-0.5, -0.6, 1.5}, {-1, 1, 1}, {-1, -1, 1}};
    const gf_pd_basis_change space = {model->metre, GF_PD_Z, model->up};
    if (!(scenario->anchors =
              gf_arena_alloc(&scenario->arena, GF_COUNT(usual) * sizeof(gf_pd_pose))))
        return gf_fail_memory(error);
    for (size_t i = 0; i < GF_COUNT(usual); i++)
        scenario->anchors[scenario->anchor_count++].position = gf_pd_into_model(&space, usual[i]);
    return true;
}

static bool read_waypoints(scenario_reader *reader, const cJSON *list)
{
    gf_pd_scenario *scenario = reader->scenario;
    if (!(scenario->waypoints = allocate_items(reader, list, sizeof(gf_pd_waypoint), SIZE_MAX)))
        return false;
    double last = -1;
    for (const cJSON *node = list->child; node; node = node->next) {
        item read;
        if (!read_item(reader, node, waypoint_fields, &read))
            return false;
        if (read.t <= last)
            return gf_json_fail(&reader->json, node, reader->error,
                                "t is %g, after a waypoint at %g; times must rise", read.t, last);
        last = read.t;
        scenario->waypoints[scenario->waypoint_count++] =
            (gf_pd_waypoint){read.t, pose_of(reader, &read)};
    }
    return last >= 0 || gf_json_fail(&reader->json, list, reader->error,
                                     "player is empty; list at least one waypoint");
}

static int by_time(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static bool read_events(scenario_reader *reader, const cJSON *releases, const cJSON *impulses)
{
    gf_pd_scenario *scenario = reader->scenario;
    if (!(scenario->releases = allocate_items(reader, releases, sizeof(double), SIZE_MAX)) ||
        !(scenario->impulses = allocate_items(reader, impulses, sizeof(gf_pd_impulse), SIZE_MAX)))
        return false;
    item read;
    for (const cJSON *node = releases ? releases->child : NULL; node; node = node->next) {
        if (!read_item(reader, node, release_fields, &read))
            return false;
        scenario->releases[scenario->release_count++] = read.t;
    }
    const gf_pd_basis_change *space = &scenario->space;
    for (const cJSON *node = impulses ? impulses->child : NULL; node; node = node->next) {
        if (!read_item(reader, node, impulse_fields, &read))
            return false;
        if ((size_t)read.robot >= scenario->robot_count)
            return gf_json_fail(&reader->json, node, reader->error,
                                "there is no robot %d; they are numbered from 0 to %zu", read.robot,
                                scenario->robot_count - 1);
        scenario->impulses[scenario->impulse_count++] = (gf_pd_impulse){
            read.t, read.robot, gf_pd_into_model(space, read.impulse),
            gf_vec3_scale(gf_pd_into_model(space, read.angular_impulse), space->scale)};
    }
    qsort(scenario->releases, scenario->release_count, sizeof(double), by_time);
    qsort(scenario->impulses, scenario->impulse_count, sizeof(gf_pd_impulse), by_time);
    return true;
}

/* A path in a scenario starts from the scenario's own folder. */
static const char *path_beside(const gf_source *source, const char *path, gf_arena *arena)
{
    const int folder = (int)(gf_base_name(source->name) - source->name);
    if (!path || path[0] == '/')
        return gf_arena_text(arena, path);
    return gf_arena_printf(arena, "%.*s%s", folder, source->name, path);
}

static bool read_scenario(scenario_reader *reader, const gf_source *source,
                          const gf_pd_model *model)
{
    gf_pd_scenario *scenario = reader->scenario;
    const cJSON *root = reader->json.root, *player, *robots,
                *anchors = gf_json_member(root, "anchors");
    header head;
    gf_fields_init(header_fields, &head);
    if (!gf_json_fields(&reader->json, root, header_fields,
                        "player|robots|anchors|releases|impulses", &head, &scenario->arena,
                        reader->error) ||
        !gf_json_require(&reader->json, root, "player", &player, reader->error) ||
        !gf_json_require(&reader->json, root, "robots", &robots, reader->error))
        return false;
    const double metre =
        head.units == GF_ENGINE_UNITS ? model->metre : gf_units_per_metre(head.units);
    scenario->space = (gf_pd_basis_change){model->metre / metre,
                                           head.up == GF_PD_UP_AUTO ? model->up
                                           : head.up == GF_PD_Y_UP  ? GF_PD_Y
                                                                    : GF_PD_Z,
                                           model->up};
    scenario->length_unit = 1 / metre;
    scenario->trace = path_beside(source, cJSON_GetStringValue(player), &scenario->arena);
    scenario->frame_times = path_beside(source, head.frame_times, &scenario->arena);
    if ((!cJSON_IsString(player) && !read_waypoints(reader, player)) ||
        !read_poses(reader, robots, &scenario->robots, &scenario->robot_count) ||
        !(anchors ? read_poses(reader, anchors, &scenario->anchors, &scenario->anchor_count)
                  : place_usual_anchors(scenario, model, reader->error)) ||
        !read_events(reader, gf_json_member(root, "releases"), gf_json_member(root, "impulses")))
        return false;

    double lowest = GF_NONE;
    for (size_t i = 0; i < scenario->robot_count; i++)
        lowest = fmin(lowest, gf_pd_component(scenario->robots[i].position, model->up));
    scenario->ground = gf_or_default(head.ground * scenario->space.scale, lowest);
    scenario->pickup_radius =
        gf_or_default(head.pickup_radius * scenario->space.scale, PICKUP_RADIUS * model->metre);
    scenario->cooldown = gf_or_default(head.cooldown, COOLDOWN);
    scenario->duration = head.duration;
    return !scenario->arena.failed || gf_fail_memory(reader->error);
}

bool gf_pd_scenario_read(const gf_source *source, const gf_pd_model *model,
                         gf_pd_scenario *scenario, gf_error *error)
{
    *scenario = (gf_pd_scenario){0};
    scenario_reader reader = {.scenario = scenario, .error = error};
    const bool ok =
        gf_json_load(source, &reader.json, error) && read_scenario(&reader, source, model);
    gf_json_free(&reader.json);
    return ok;
}
