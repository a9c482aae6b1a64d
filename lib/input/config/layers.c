#include "input/config/layers.h"
#include "input/config/presets.h"

static bool is_stated(const gf_layers *layers, const gf_field *field)
{
    const gf_value_kind kind = gf_field_get(field, layers->record).kind;
    return kind != GF_VALUE_NULL && (kind != GF_VALUE_NONE || gf_field_takes_auto(field));
}

bool gf_layers_claim(const gf_layers *layers, const gf_field *field, gf_error *error)
{
    layers->given_in[field - layers->fields] = *layers->layer;
    if (!is_stated(layers, field))
        return true;
    for (const gf_field *other = layers->fields; other->name; other++) {
        if (other == field || !gf_fields_compete(field, other))
            continue;
        if (layers->given_in[other - layers->fields] == *layers->layer && is_stated(layers, other))
            return gf_fail(error, "%s and %s are two ways to say one thing; give only one",
                           other->name, field->name);
        gf_field_set(other, layers->record,
                     (gf_value){gf_field_takes_auto(other) ? GF_VALUE_NULL : GF_VALUE_NONE});
    }
    return true;
}

static bool check_schema(const gf_json *json, gf_error *error)
{
    const cJSON *node = gf_json_member(json->root, "schema");
    int64_t schema = GF_CONFIG_SCHEMA;
    return (!node || gf_json_integer(json, node, 1, INT32_MAX, &schema, error)) &&
           (schema <= GF_CONFIG_SCHEMA ||
            gf_json_fail(json, node, error,
                         "this config is from a later release; this one reads schema %d",
                         GF_CONFIG_SCHEMA));
}

static bool add_named_preset(const gf_layers *layers, const gf_json *json, const cJSON *config,
                             gf_error *error)
{
    const cJSON *node = gf_json_member(config, "preset");
    if (!node)
        return true;
    if (!cJSON_IsString(node))
        return gf_json_fail(json, node, error, "this must be text, in double quotes");
    const gf_source *preset = gf_preset_named(layers->tool, node->valuestring, error);
    if (preset && gf_layers_add_config(layers, preset, error))
        return true;
    gf_error_locate(error, gf_json_place(json, node));
    return false;
}

static bool add_values(const gf_layers *layers, const gf_json *json, const cJSON *config,
                       gf_error *error)
{
    ++*layers->layer;
    for (const cJSON *member = config->child; member; member = member->next) {
        const gf_field *field = gf_fields_find(layers->fields, gf_span_of(member->string));
        if (!field)
            continue;
        if (!gf_json_field(json, member, field, layers->record, layers->arena, error))
            return false;
        if (!gf_layers_claim(layers, field, error)) {
            gf_error_locate(error, gf_json_place(json, member));
            return false;
        }
    }
    return true;
}

static bool apply(const gf_layers *layers, const gf_json *json, gf_error *error)
{
    const cJSON *reported = gf_json_member(json->root, "settings");
    const cJSON *config = reported && gf_json_member(json->root, "tool") ? reported : json->root;
    return check_schema(json, error) && add_named_preset(layers, json, config, error) &&
           (cJSON_IsObject(config) || gf_json_only(json, config, "", error)) &&
           layers->read_other_keys(layers->context, json, config, error) &&
           add_values(layers, json, config, error);
}

bool gf_layers_add_config(const gf_layers *layers, const gf_source *source, gf_error *error)
{
    gf_json json = {0};
    const bool ok = gf_json_load(source, &json, error) && apply(layers, &json, error);
    gf_json_free(&json);
    return ok;
}
