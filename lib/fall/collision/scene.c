#include "fall/collision/scene.h"

#include "core/math/vector.h"
#include "input/json/json.h"

#include <stdlib.h>

#define CENTRE "center|centre|location|position"
#define EXTENT "extent|half_extent"
#define PROFILE "profile|preset|collision_profile"
#define ENABLED "collision_enabled|enabled"
#define BOX_KEYS                                                                         \
    "name|min|max|size|object_type|responses|default_response|solid|description|" CENTRE \
    "|" EXTENT "|" PROFILE "|" ENABLED
#define BY_THE_SCENE "the scene"

typedef struct {
    gf_json json;
    const gf_fall_project *project;
    gf_fall_scene *scene;
    gf_error *error;
} scene_reader;

/* Says where a look-up that failed was written. */
static bool locate_if_missing(const scene_reader *reader, const cJSON *node, bool found)
{
    if (!found)
        gf_error_locate(reader->error, gf_json_place(&reader->json, node));
    return found;
}

static bool read_word(const scene_reader *reader, const cJSON *node, const char **word)
{
    *word = cJSON_GetStringValue(node);
    return *word || gf_json_fail(&reader->json, node, reader->error, "expected a name in quotes");
}

static bool read_vector(const scene_reader *reader, const cJSON *node, gf_vec3 *vector)
{
    const gf_field field = {node->string, GF_VECTOR, .size = sizeof *vector,
                            GF_RANGE(-GF_FALL_WORLD_LIMIT, GF_FALL_WORLD_LIMIT)};
    return gf_json_field(&reader->json, node, &field, vector, &reader->scene->arena, reader->error);
}

static bool read_bounds(const scene_reader *reader, const cJSON *object, gf_fall_box *box)
{
    const cJSON *low = gf_json_member(object, "min"), *high = gf_json_member(object, "max");
    const cJSON *centre = gf_json_member(object, CENTRE), *size = gf_json_member(object, "size");
    const cJSON *extent = gf_json_member(object, EXTENT);
    if (low && high && !centre && !size && !extent) {
        if (!read_vector(reader, low, &box->low) || !read_vector(reader, high, &box->high))
            return false;
    } else if (centre && !size != !extent && !low && !high) {
        gf_vec3 middle, half;
        if (!read_vector(reader, centre, &middle) ||
            !read_vector(reader, size ? size : extent, &half))
            return false;
        half = gf_vec3_scale(half, size ? 0.5 : 1);
        box->low = gf_vec3_sub(middle, half);
        box->high = gf_vec3_add(middle, half);
    } else {
        return gf_json_fail(&reader->json, object, reader->error,
                            "a box has min and max, or center and one of size and extent");
    }
    return (box->low.x < box->high.x && box->low.y < box->high.y && box->low.z < box->high.z) ||
           gf_json_fail(&reader->json, object, reader->error,
                        "a box needs a size above 0 on every axis");
}

/* Sets the responses to the channels from `first` up to `end`. */
static bool read_response(const scene_reader *reader, const cJSON *node, int first, int end,
                          gf_fall_profile *body)
{
    const char *word;
    if (!read_word(reader, node, &word))
        return false;
    const gf_fall_response response = gf_fall_response_named(gf_span_of(word));
    if (response == GF_FALL_NO_RESPONSE)
        return gf_json_fail(&reader->json, node, reader->error,
                            "'%.60s' is no response; use Ignore, Overlap or Block", word);
    for (int channel = first; channel < end; channel++) {
        body->responses[channel] = response;
        body->decided_by[channel] = BY_THE_SCENE;
    }
    return true;
}

static bool read_responses(const scene_reader *reader, const cJSON *object, gf_fall_profile *body)
{
    const cJSON *all = gf_json_member(object, "default_response");
    const cJSON *responses = gf_json_member(object, "responses"), *node;
    if (all && !read_response(reader, all, 0, GF_FALL_CHANNEL_SLOTS, body))
        return false;
    if (responses && !cJSON_IsObject(responses))
        return gf_json_fail(&reader->json, responses, reader->error,
                            "expected an object such as {\"Visibility\": \"Ignore\"}");
    cJSON_ArrayForEach (node, responses) {
        int channel;
        if (!locate_if_missing(
                reader, node,
                gf_fall_require_channel(reader->project, node->string, &channel, reader->error)) ||
            !read_response(reader, node, channel, channel + 1, body))
            return false;
    }
    return true;
}

static bool read_object_type(const scene_reader *reader, const cJSON *node, gf_fall_profile *body)
{
    const char *word;
    return read_word(reader, node, &word) &&
           locate_if_missing(
               reader, node,
               gf_fall_require_channel(reader->project, word, &body->object_type, reader->error)) &&
           (!reader->project->channels[body->object_type].trace_type ||
            gf_json_fail(&reader->json, node, reader->error,
                         "%.60s is a trace channel, not an object type", word));
}

/* A preset, with the box's own changes on top. */
static bool read_body(const scene_reader *reader, const cJSON *object, gf_fall_box *box)
{
    static const gf_field enabled_field = {
        GF_FIELD_AS("collision_enabled", gf_fall_profile, enabled),
        .choices = gf_fall_enabled_names};
    const cJSON *preset = gf_json_member(object, PROFILE);
    const char *name = "BlockAll";
    if ((preset && !read_word(reader, preset, &name)) ||
        !locate_if_missing(
            reader, preset ? preset : object,
            gf_fall_require_profile(reader->project, name, &box->body, reader->error)))
        return false;
    const cJSON *enabled = gf_json_member(object, ENABLED);
    const cJSON *type = gf_json_member(object, "object_type");
    if (!enabled && !type && !gf_json_member(object, "responses|default_response"))
        return true;

    gf_fall_profile *body = gf_arena_alloc(&reader->scene->arena, sizeof *body);
    if (!body)
        return gf_fail_memory(reader->error);
    *body = *box->body;
    body->name = "Custom";
    box->body = body;
    return (!enabled || gf_json_field(&reader->json, enabled, &enabled_field, body,
                                      &reader->scene->arena, reader->error)) &&
           (!type || read_object_type(reader, type, body)) && read_responses(reader, object, body);
}

static bool read_box(const scene_reader *reader, const cJSON *object)
{
    static const gf_field name_field = {GF_FIELD(gf_fall_box, name)};
    static const gf_field solid_field = {GF_FIELD(gf_fall_box, solid), .choices = gf_maybe_choices};
    gf_arena *arena = &reader->scene->arena;
    const size_t count = reader->scene->boxes.count;
    if (count == GF_FALL_MAX_BOXES)
        return gf_json_fail(&reader->json, object, reader->error, "a scene has at most %d boxes",
                            GF_FALL_MAX_BOXES);
    gf_fall_box box = {gf_arena_printf(arena, "box %zu", count + 1), .solid = GF_UNKNOWN};
    if (!gf_json_only(&reader->json, object, BOX_KEYS, reader->error) ||
        !read_bounds(reader, object, &box) || !read_body(reader, object, &box))
        return false;

    const cJSON *name = gf_json_member(object, "name"), *solid = gf_json_member(object, "solid");
    return (!name || gf_json_field(&reader->json, name, &name_field, &box, arena, reader->error)) &&
           (!solid ||
            gf_json_field(&reader->json, solid, &solid_field, &box, arena, reader->error)) &&
           ((!arena->failed && GF_PUSH(&reader->scene->boxes, box)) ||
            gf_fail_memory(reader->error));
}

static bool read_boxes(const scene_reader *reader)
{
    const cJSON *boxes = reader->json.root, *box;
    if (!cJSON_IsArray(boxes) &&
        !(gf_json_only(&reader->json, boxes, "boxes|name|description", reader->error) &&
          gf_json_require(&reader->json, reader->json.root, "boxes", &boxes, reader->error)))
        return false;
    if (!cJSON_IsArray(boxes))
        return gf_json_fail(&reader->json, boxes, reader->error, "expected an array of boxes");
    cJSON_ArrayForEach (box, boxes) {
        if (!read_box(reader, box))
            return false;
    }
    return true;
}

bool gf_fall_scene_read(const gf_source *source, const char *ini, const gf_reading *reading,
                        gf_findings *findings, gf_fall_scene *scene, gf_error *error)
{
    scene->project = gf_fall_project_named(ini ? ini : "classic", reading, findings, error);
    if (!scene->project || !source)
        return scene->project != NULL;
    scene_reader reader = {.project = scene->project, .scene = scene, .error = error};
    const bool ok = gf_json_load(source, &reader.json, error) && read_boxes(&reader);
    if (ok)
        gf_source_describe(source, "json", (int64_t)scene->boxes.count);
    gf_json_free(&reader.json);
    return ok ||
           (gf_span_ends_nocase(gf_span_of(gf_source_name(source)), ".ini") &&
            gf_fail(error, "%s: is not a JSON scene; give a project with `ini`", source->name));
}

void gf_fall_scene_free(gf_fall_scene *scene)
{
    gf_fall_project_free(scene->project);
    free(scene->boxes.items);
    gf_arena_free(&scene->arena);
}
