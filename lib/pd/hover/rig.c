#include "pd/hover/rig.h"
#include "input/json/json.h"
#include "pd/hover/rest.h"

enum { MOST_ROUNDS = 8 };

#define PULLING_REACH 1.5 /* ride heights */

static const char *const direction_names[] = {"body", "world", NULL};

#define FIELD(member) GF_FIELD(gf_pd_hover_config, member)
#define A_LENGTH .unit = "{length}", .initial = "auto", GF_RANGE(1e-6, 1e6)

const gf_field gf_pd_hover_fields[] = {
    {FIELD(mounts), .initial = "auto", .flags = GF_JSON,
     .help = "Where the rays start, from the centre of mass with x forward: [[x,y,z],...]. Auto is "
             "one ray, at the centre."},
    {FIELD(ride_height), A_LENGTH, .replaces = "clearance",
     .help =
         "The distance to the ground at which a spring gives no force. The body sags below it."},
    {FIELD(clearance), A_LENGTH,
     .help = "Instead of ride_height: how far above the ground the lowest mount is to rest."},
    {FIELD(ray_length), A_LENGTH,
     .help = "How far a ray reaches; auto is ride_height, or half as far again with pull."},
    {FIELD(ray_direction), .initial = "body", .choices = direction_names,
     .help = "Whether rays and their forces tilt with the body, or stay upright in the world."},
    {FIELD(pull), .initial = "false", .help = "The springs also pull the body down."},
    {FIELD(kerb), .unit = "{length}", .initial = "0,0", GF_RANGE(-GF_PD_LONGEST, GF_PD_LONGEST),
     .help = "x,height: the ground has that height from that x on, and is at 0 before it."},
    {0},
};

gf_pd_hover_config gf_pd_default_hover_config(void)
{
    gf_pd_hover_config hover = {0};
    gf_fields_init(gf_pd_hover_fields, &hover);
    return hover;
}

bool gf_pd_has_springs(const gf_pd_hover_config *hover)
{
    return hover->mounts || !isnan(hover->ride_height) || !isnan(hover->clearance);
}

static bool read_mount(const cJSON *node, gf_vec3 *at)
{
    double xyz[3];
    for (int i = 0; i < 3; i++)
        xyz[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(node, i));
    *at = (gf_vec3){xyz[0], xyz[1], xyz[2]};
    return cJSON_IsArray(node) && cJSON_GetArraySize(node) == 3 && gf_vec3_length(*at) <= 1e6;
}

static bool read_mounts(const char *text, gf_pd_springs *springs, gf_error *error)
{
    gf_json json = {0};
    bool ok =
        gf_json_parse(gf_span_of(text ? text : "[[0,0,0]]"), (gf_place){"mounts"}, &json, error) &&
        cJSON_IsArray(json.root) && json.root->child;
    for (const cJSON *node = ok ? json.root->child : NULL; ok && node; node = node->next)
        ok = springs->count < GF_PD_MOST_MOUNTS &&
             read_mount(node, &springs->mounts[springs->count++].at);
    gf_json_free(&json);
    return ok ||
           gf_fail(error,
                   "`mounts` takes a list of 1 to %d points within 1e6 of the centre, such as "
                   "[[1.6,0,0.9],[1.6,0,-0.9],[-1.6,0,0]]",
                   GF_PD_MOST_MOUNTS);
}

/* A result that left these out without a word would not be of the user's game. */
static bool refuse_other_controllers(const gf_pd_config *config, gf_error *error)
{
    static const gf_field *const tables[] = {gf_pd_position_fields, gf_pd_rotation_fields,
                                             gf_pd_timing_fields};
    gf_pd_config plain = gf_pd_default_config();
    plain.delay_frames = config->delay_frames == 0 ? 0 : plain.delay_frames;
    for (size_t i = 0; i < GF_COUNT(tables); i++)
        for (const gf_field *field = tables[i]; field->name; field++)
            if (gf_name_is(gf_span_of(field->name), GF_PD_NOT_IN_HOVER) &&
                !gf_value_equal(gf_field_get(field, config), gf_field_get(field, &plain)))
                return gf_fail(error, "ray springs are not modelled with `%s`; give `%s=%s`",
                               field->name, field->name, field->initial);
    return config->engine != GF_PD_CONTINUOUS ||
           gf_fail(error,
                   "ray springs need an engine that takes steps; give `engine=generic` and a "
                   "high `fps`");
}

/* A frequency is that of the body bouncing level, with each mount bearing its share. */
static bool resolve_model(const gf_pd_config *config, size_t mounts, int64_t seed,
                          gf_pd_model *model, gf_error *error)
{
    if (!gf_pd_resolve(config, seed, model, error) || !refuse_other_controllers(config, error))
        return false;
    if (!(model->config.kp > 0))
        return gf_fail(error,
                       "the springs need gains: give `kp` above 0 and `kd` (or `frequency` and "
                       "`damping_ratio`), or a preset such as hover-car");
    if (model->timing.tick > 0 && !model->timing.per_step)
        return gf_fail(error,
                       "at a fixed physics rate, ray springs are modelled only in the physics "
                       "step; give `control=physics`");
    const double share = config->mass / (double)mounts;
    const gf_pd_gains gains = gf_pd_gains_of(config, GF_PD_POSITION, share);
    gf_pd_set_gains(&model->config, GF_PD_POSITION, gains);
    model->config.frequency = gf_pd_natural_frequency(gains, share) / (2 * M_PI);
    model->config.damping_ratio = gf_pd_damping_ratio(gains, share);
    model->config.duration = gf_or_default(config->duration, GF_PD_PATH_DURATION);
    return true;
}

/* A longer ride_height lifts the body along its rays. It changes nothing else unless the body is
 * free to lean, and then a few rounds settle it. */
static void resolve_heights(gf_pd_rig *rig)
{
    gf_pd_hover_config *hover = &rig->config;
    gf_pd_springs *springs = &rig->springs;
    springs->ride_height = gf_or_default(hover->ride_height, hover->clearance);
    for (int round = 0; isnan(hover->ride_height) && round < MOST_ROUNDS; round++) {
        const gf_pd_rest rest = gf_pd_find_rest(&rig->model, springs);
        const gf_vec3 ray = gf_pd_cast_ray(springs, 0, &rest.state).up;
        const double lift = (hover->clearance - rest.clearance) / gf_pd_component(ray, springs->up);
        if (!(fabs(lift) > 1e-9 * hover->clearance))
            break;
        springs->ride_height += lift;
    }
    hover->ride_height = springs->ride_height;
    hover->ray_length = springs->ray_length =
        gf_or_default(hover->ray_length, hover->ride_height * (hover->pull ? PULLING_REACH : 1));
    rig->rest = gf_pd_find_rest(&rig->model, springs);
}

/* No body starts with its centre in the ground, so that height stands for "on unloaded springs". */
static void resolve_start(gf_pd_rig *rig)
{
    gf_pd_config *config = &rig->model.config;
    if (gf_pd_component(config->start, rig->model.up) != 0)
        return;
    const gf_pd_state start = {.position = config->start, .rotation = config->start_rotation};
    double lowest = GF_NONE;
    for (size_t i = 0; i < rig->springs.count; i++)
        lowest = fmin(lowest, gf_pd_cast_ray(&rig->springs, i, &start).clearance);
    config->start =
        gf_vec3_add(config->start, gf_pd_along(rig->model.up, rig->config.ride_height - lowest));
}

bool gf_pd_rig_resolve(const gf_pd_config *config, const gf_pd_hover_config *hover, int64_t seed,
                       gf_pd_rig *rig, gf_error *error)
{
    *rig = (gf_pd_rig){.config = *hover};
    gf_pd_springs *springs = &rig->springs;
    if (!gf_fields_check(gf_pd_hover_fields, hover, error) ||
        !read_mounts(hover->mounts, springs, error) ||
        !resolve_model(config, springs->count, seed, &rig->model, error))
        return false;
    if (isnan(hover->ride_height) && isnan(hover->clearance))
        return gf_fail(error, "say how high the body rides: give `ride_height`, or `clearance`");

    springs->kp = rig->model.config.kp;
    springs->kd = rig->model.config.kd;
    springs->ray_length = GF_NONE;
    springs->direction = hover->ray_direction;
    springs->up = rig->model.up;
    springs->kerb = hover->kerb;
    for (size_t i = 0; i < springs->count; i++) {
        springs->mounts[i].least = hover->pull ? -config->force_limit : 0;
        springs->mounts[i].most = config->force_limit;
    }
    resolve_heights(rig);
    resolve_start(rig);
    return true;
}
