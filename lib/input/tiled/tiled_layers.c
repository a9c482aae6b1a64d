#include "input/tiled/tiled_layers.h"

static const double FARTHEST = 1e12;

const char *gf_tiled_text(const cJSON *object, const char *names)
{
    const cJSON *member = gf_json_member(object, names);
    return cJSON_IsString(member) ? member->valuestring : "";
}

const char *gf_tiled_kind(const cJSON *object)
{
    const char *kind = gf_tiled_text(object, "class");
    return *kind ? kind : gf_tiled_text(object, "type");
}

bool gf_tiled_number(const gf_tiled_reader *reader, const cJSON *object, const char *name,
                     double *number)
{
    const cJSON *member = gf_json_member(object, name);
    *number = 0;
    if (member && !gf_json_number(reader->json, member, number, reader->error))
        return false;
    return fabs(*number) <= FARTHEST ||
           gf_json_fail(reader->json, member, reader->error, "%s is %g; the most is %g either way",
                        name, *number, FARTHEST);
}

bool gf_tiled_pair(const gf_tiled_reader *reader, const cJSON *object, const char *x, const char *y,
                   gf_vec2 *pair)
{
    return gf_tiled_number(reader, object, x, &pair->x) &&
           gf_tiled_number(reader, object, y, &pair->y);
}

bool gf_tiled_array(const gf_tiled_reader *reader, const cJSON *object, const char *name,
                    const cJSON **first)
{
    const cJSON *array = gf_json_member(object, name);
    *first = array ? array->child : NULL;
    if (array && !cJSON_IsArray(array))
        return gf_json_fail(reader->json, array, reader->error, "%s must be an array", name);
    for (const cJSON *item = *first; item; item = item->next)
        if (!cJSON_IsObject(item))
            return gf_json_fail(reader->json, item, reader->error,
                                "each item of %s must be an object, in braces", name);
    return true;
}

static bool walk(const gf_tiled_reader *reader, const cJSON *parent, const gf_tiled_layer *group,
                 gf_tiled_visit *visit)
{
    const cJSON *node;
    if (!gf_tiled_array(reader, parent, "layers", &node))
        return false;
    for (; node; node = node->next) {
        gf_tiled_layer *layer = gf_arena_alloc(&reader->map->arena, sizeof *layer);
        if (!layer)
            return gf_fail_memory(reader->error);
        *layer = (gf_tiled_layer){.name = gf_tiled_text(node, "name"),
                                  .kind = gf_tiled_text(node, "class"),
                                  .group = group,
                                  .visible = !cJSON_IsFalse(gf_json_member(node, "visible")),
                                  .node = node};
        if (!gf_tiled_pair(reader, node, "offsetx", "offsety", &layer->offset))
            return false;
        if (group) {
            layer->offset.x += group->offset.x;
            layer->offset.y += group->offset.y;
            layer->visible &= group->visible;
        }
        const bool is_group = gf_json_member(node, "layers");
        if (!(is_group ? walk(reader, node, layer, visit) : visit(reader, layer)))
            return false;
    }
    return true;
}

bool gf_tiled_each_layer(const gf_tiled_reader *reader, gf_tiled_visit *visit)
{
    return walk(reader, reader->json->root, NULL, visit);
}
