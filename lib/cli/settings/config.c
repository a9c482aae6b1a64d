/* Settings from and to JSON: presets, config files, and the `settings` of a report. */
#include "cli/settings/settings.h"
#include "input/config/layers.h"
#include "report/escape.h"
#include "report/write/writers.h"

#include <stdlib.h>

static bool read_text(gf_settings *settings, const gf_json *json, const cJSON *node,
                      const char **text, gf_error *error)
{
    if (!cJSON_IsString(node))
        return gf_json_fail(json, node, error, "this must be text, in double quotes");
    *text = gf_arena_text(&settings->arena, node->valuestring);
    return *text || gf_fail_memory(error);
}

/* One string, or an array of them, which replaces what lower layers gave. */
static bool read_texts(gf_settings *settings, const gf_json *json, const cJSON *node,
                       gf_texts *texts, gf_error *error)
{
    if (!node)
        return true;
    texts->count = 0;
    const bool several = cJSON_IsArray(node);
    for (const cJSON *item = several ? node->child : node; item;
         item = several ? item->next : NULL) {
        const char *text;
        if (!read_text(settings, json, item, &text, error))
            return false;
        if (!GF_PUSH(texts, text))
            return gf_fail_memory(error);
    }
    return true;
}

static bool read_query(gf_settings *settings, const gf_json *json, const cJSON *config,
                       gf_error *error)
{
    gf_query *query = &settings->query;
    const cJSON *sort = gf_json_member(config, "sort"), *top = gf_json_member(config, "top");
    const cJSON *shard = gf_json_member(config, "shard");
    return read_texts(settings, json, gf_json_member(config, "vary"), &query->vary, error) &&
           (!shard || read_text(settings, json, shard, &query->shard, error)) &&
           read_texts(settings, json, gf_json_member(config, "where"), &query->where, error) &&
           (!sort || read_text(settings, json, sort, &query->sort, error)) &&
           (!top || gf_json_integer(json, top, 0, GF_NONE_INT64, &query->top, error));
}

static bool read_other_keys(void *context, const gf_json *json, const cJSON *config,
                            gf_error *error)
{
    gf_settings *settings = context;
    return gf_json_only_fields(json, config, settings->fields, GF_CONFIG_KEYS, error) &&
           read_query(settings, json, config, error);
}

static gf_layers layers_of(gf_settings *settings)
{
    return (gf_layers){settings->tool->name, settings->fields, settings->record, settings->layers,
                       &settings->layer,     &settings->arena, read_other_keys,  settings};
}

bool gf_settings_claim(gf_settings *settings, const gf_field *field, gf_error *error)
{
    const gf_layers layers = layers_of(settings);
    return gf_layers_claim(&layers, field, error);
}

bool gf_settings_add_config(gf_settings *settings, const gf_source *source, gf_error *error)
{
    const gf_layers layers = layers_of(settings);
    return gf_layers_add_config(&layers, source, error);
}

bool gf_settings_add_preset(gf_settings *settings, const char *name, gf_error *error)
{
    const gf_source *preset = gf_preset_named(settings->tool->name, name, error);
    return preset && gf_settings_add_config(settings, preset, error);
}

static gf_entry entry_of(const gf_field *field, const void *record)
{
    const gf_value value = gf_field_get(field, record);
    bool is_json = false;
    if ((field->flags & GF_JSON) && value.kind == GF_VALUE_TEXT && strchr("[{", value.text[0])) {
        cJSON *parsed = cJSON_ParseWithOpts(value.text, NULL, true); /* a flag may hold anything */
        is_json = parsed != NULL;
        cJSON_Delete(parsed);
    }
    return (gf_entry){field->name, value, is_json};
}

static void describe_text(gf_report *report, const char *name, const char *text)
{
    if (text)
        gf_report_add_entry(report, &report->settings,
                            (gf_entry){name, {GF_VALUE_TEXT, .text = text}, false});
}

static void describe_texts(gf_report *report, const char *name, const gf_texts *texts)
{
    if (texts->count == 0)
        return;
    gf_buffer array = {0};
    for (size_t i = 0; i < texts->count; i++) {
        gf_buffer_put(&array, i ? ',' : '[');
        gf_put_json_string(&array, texts->items[i]);
    }
    gf_buffer_put(&array, ']');
    report->arena.failed |= array.failed;
    gf_report_add_entry(report, &report->settings,
                        (gf_entry){name, {GF_VALUE_TEXT, .text = gf_buffer_text(&array)}, true});
    gf_buffer_free(&array);
}

void gf_settings_describe(const gf_settings *settings, const gf_command *command, gf_report *report)
{
    const gf_query *query = &settings->query;
    bool presets_vary = false;
    for (size_t i = 0; i < query->vary.count; i++)
        presets_vary |= gf_varies_preset(query->vary.items[i]);
    for (size_t i = 0; i < settings->count; i++) {
        const gf_field *field = &settings->fields[i];
        if (gf_settings_used_by(settings, field, command) &&
            (settings->layers[i] > 0 || !presets_vary))
            gf_report_add_entry(report, &report->settings, entry_of(field, settings->record));
    }

    describe_texts(report, "vary", &query->vary);
    describe_text(report, "shard", query->shard);
    describe_texts(report, "where", &query->where);
    describe_text(report, "sort", query->sort);
    if (query->top != GF_NONE_INT64)
        gf_report_add_entry(report, &report->settings,
                            (gf_entry){"top", {GF_VALUE_INTEGER, .integer = query->top}, false});
}

void gf_settings_put_config(const gf_settings *settings, const void *record, gf_buffer *out)
{
    gf_entries entries = {0};
    void *defaults = calloc(1, settings->tool->settings_size);
    bool ok =
        defaults &&
        GF_PUSH(&entries, (gf_entry){"schema", {GF_VALUE_INTEGER, .integer = GF_CONFIG_SCHEMA}});
    if (ok)
        gf_fields_init(settings->fields, defaults);
    for (size_t i = 0; ok && i < settings->count; i++) {
        const gf_entry entry = entry_of(&settings->fields[i], record);
        const bool usual =
            gf_value_equal(entry.value, gf_field_get(&settings->fields[i], defaults));
        if (!usual || (settings->layers[i] > 0 && entry.value.kind != GF_VALUE_NULL))
            ok = GF_PUSH(&entries, entry);
    }
    gf_put_json_entries(out, &entries, "auto", 0);
    gf_buffer_put(out, '\n');
    out->failed |= !ok;
    free(entries.items);
    free(defaults);
}
