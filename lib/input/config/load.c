#include "input/config/load.h"
#include "core/common_findings.h"
#include "input/config/layers.h"
#include "input/config/presets.h"

#include <stdlib.h>

struct gf_strings {
    gf_arena arena;
};

gf_strings *gf_strings_new(void)
{
    return calloc(1, sizeof(gf_strings));
}

void gf_strings_free(gf_strings *strings)
{
    if (strings)
        gf_arena_free(&strings->arena);
    free(strings);
}

typedef struct {
    const gf_field *fields;
    gf_findings *findings;
} other_keys;

/* One config serves every command of a tool, so a key may belong to some other struct. */
static bool note_other_keys(void *context, const gf_json *json, const cJSON *config,
                            gf_error *error)
{
    (void)json;
    (void)error;
    const other_keys *known = context;
    for (const cJSON *member = config->child; member; member = member->next) {
        const gf_span key = gf_span_of(member->string);
        const bool automatic = cJSON_IsString(member) && strcmp(member->valuestring, "auto") == 0;
        if (!automatic && !gf_fields_find(known->fields, key) &&
            !gf_name_is(key, "schema|description|preset"))
            gf_findings_add(known->findings, GF_FINDING(UNUSED_PARAMETER),
                            GF_EVIDENCE(GF_WORD("parameter", member->string)),
                            "%.*s is no member of this config, so it was not read.", GF_QUOTE(key));
    }
    return true;
}

static gf_field *append_fields(gf_field *next, gf_config_part part)
{
    for (const gf_field *field = part.fields; field->name; field++, next++) {
        *next = *field;
        next->offset += part.offset;
    }
    return next;
}

static gf_field *joined_fields(const gf_config_type *type, gf_arena *arena)
{
    size_t count = 0;
    for (const gf_field *const *table = type->tables; *table; table++)
        count += gf_fields_count(*table);
    for (const gf_config_part *part = type->parts; part->fields; part++)
        count += gf_fields_count(part->fields);
    gf_field *fields = gf_arena_alloc(arena, (count + 1) * sizeof *fields), *next = fields;
    if (!fields)
        return NULL;
    for (const gf_field *const *table = type->tables; *table; table++)
        next = append_fields(next, (gf_config_part){*table});
    for (const gf_config_part *part = type->parts; part->fields; part++)
        next = append_fields(next, *part);
    return fields;
}

static bool keep_text(const gf_layers *layers, gf_strings *strings, gf_error *error)
{
    for (const gf_field *field = layers->fields; field->name; field++) {
        const gf_value value = gf_field_get(field, layers->record);
        if (field->type != GF_TEXT || value.kind != GF_VALUE_TEXT ||
            !layers->given_in[field - layers->fields])
            continue;
        if (!strings)
            return gf_fail(error, "%s is text, so reading it needs a gf_strings", field->name);
        gf_field_set(field, layers->record, gf_value_keep(value, &strings->arena));
    }
    return !strings || !strings->arena.failed || gf_fail_memory(error);
}

bool gf_config_load(const gf_config_type *type, const gf_source *source, void *record, size_t size,
                    gf_strings *strings, gf_findings *findings, gf_error *error)
{
    gf_arena scratch = {0};
    int layer = 0;
    other_keys known = {joined_fields(type, &scratch), findings};
    const gf_layers layers = {
        type->tool,
        known.fields,
        gf_arena_alloc(&scratch, size),
        gf_arena_alloc(&scratch, gf_fields_count(known.fields) * sizeof layer),
        &layer,
        &scratch,
        note_other_keys,
        &known};
    bool ok = !scratch.failed || gf_fail_memory(error);
    if (ok)
        memcpy(layers.record, record, size);
    ok = ok && gf_layers_add_config(&layers, source, error) && keep_text(&layers, strings, error);
    if (ok)
        memcpy(record, layers.record, size);
    gf_arena_free(&scratch);
    return ok;
}

bool gf_config_load_preset(const gf_config_type *type, const char *name, void *record, size_t size,
                           gf_strings *strings, gf_error *error)
{
    const gf_source *preset = gf_preset_named(type->tool, name, error);
    return preset && gf_config_load(type, preset, record, size, strings, NULL, error);
}
