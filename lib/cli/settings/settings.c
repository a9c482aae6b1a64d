/* The parameters in memory. config.c reads and writes them as JSON. */
#include "cli/settings/settings.h"

#include <stdlib.h>

static const gf_field common_fields[] = {
    {GF_FIELD(gf_common, seed), .initial = "1", GF_RANGE(0, 0x1p63),
     .help = "Fixes all randomness."},
    {GF_FIELD(gf_common, input_format), .initial = "auto",
     .help = "The format of the files, where it cannot be detected from their content."},
    {0},
};

static void add_fields(gf_settings *settings, const gf_field *fields, size_t offset, int section)
{
    for (const gf_field *field = fields; field->name; field++) {
        settings->sections[settings->count] = section;
        settings->fields[settings->count] = *field;
        settings->fields[settings->count++].offset += offset;
    }
}

/* Only those that some command of the tool has a use for. */
static void add_log_fields(gf_settings *settings, const gf_field *fields)
{
    for (const gf_field *field = fields; field->name; field++) {
        const gf_command *const *command = settings->tool->commands;
        while (*command && !gf_log_parameter_serves(field, *command))
            command++;
        if (*command)
            add_fields(settings, (const gf_field[]){*field, {0}}, offsetof(gf_common, read),
                       GF_LOG_SECTION);
    }
}

bool gf_settings_init(gf_settings *settings, const gf_tool *tool, gf_error *error)
{
    *settings = (gf_settings){.tool = tool, .query.top = GF_NONE_INT64};
    gf_field column_fields[GF_MAX_CHOSEN_COLUMNS + 1] = {{0}};
    gf_list_column_fields(settings, column_fields);
    const gf_field *const log_fields[] = {column_fields, gf_timeline_fields, gf_table_fields};
    size_t room = gf_fields_count(common_fields) + gf_fields_count(gf_encoding_fields) + 1;
    for (size_t i = 0; i < GF_COUNT(log_fields); i++)
        room += gf_fields_count(log_fields[i]);
    for (const gf_section *section = tool->sections; section->fields; section++)
        room += gf_fields_count(section->fields);

    gf_arena *arena = &settings->arena;
    settings->fields = gf_arena_alloc(arena, room * sizeof *settings->fields);
    settings->sections = gf_arena_alloc(arena, room * sizeof *settings->sections);
    settings->layers = gf_arena_alloc(arena, room * sizeof *settings->layers);
    settings->record = gf_arena_alloc(arena, tool->settings_size);
    if (arena->failed)
        return gf_fail_memory(error);

    for (int i = 0; tool->sections[i].fields; i++)
        add_fields(settings, tool->sections[i].fields, tool->sections[i].offset, i);
    for (size_t i = 0; i < GF_COUNT(log_fields); i++)
        add_log_fields(settings, log_fields[i]);
    add_fields(settings, common_fields, 0, GF_GENERAL_SECTION);
    add_fields(settings, gf_encoding_fields, offsetof(gf_common, read), GF_GENERAL_SECTION);
    ((gf_common *)settings->record)->read = gf_automatic_reading;
    gf_fields_init(settings->fields, settings->record);
    return true;
}

void gf_settings_free(gf_settings *settings)
{
    free(settings->query.vary.items);
    free(settings->query.where.items);
    gf_arena_free(&settings->configs.arena);
    gf_arena_free(&settings->arena);
}

void gf_settings_begin_layer(gf_settings *settings)
{
    settings->layer++;
}

bool gf_settings_set(gf_settings *settings, const gf_field *field, const char *typed,
                     gf_error *error)
{
    gf_value value;
    if (!gf_field_parse(field, gf_span_of(typed), &settings->arena, &value, error))
        return false;
    gf_field_set(field, settings->record, value);
    return gf_field_check(field, settings->record, error) &&
           gf_settings_claim(settings, field, error);
}

void *gf_settings_over_preset(gf_settings *settings, const char *name, gf_error *error)
{
    gf_settings merged;
    bool ok = gf_settings_init(&merged, settings->tool, error) &&
              gf_settings_add_preset(&merged, name, error);
    gf_settings_begin_layer(&merged);
    for (size_t i = 0; ok && i < settings->count; i++) {
        const gf_field *field = &merged.fields[i];
        if (settings->layers[i] == 0)
            continue;
        gf_field_set(field, merged.record, gf_field_get(field, settings->record));
        ok = gf_settings_claim(&merged, field, error);
    }
    void *kept = ok ? gf_arena_alloc(&settings->arena, settings->tool->settings_size) : NULL;
    if (kept)
        ((gf_common *)kept)->read = gf_automatic_reading;
    for (const gf_field *field = merged.fields; kept && field->name; field++)
        gf_field_set(field, kept,
                     gf_value_keep(gf_field_get(field, merged.record), &settings->arena));
    gf_settings_free(&merged);
    return ok && (!settings->arena.failed || gf_fail_memory(error)) ? kept : NULL;
}

bool gf_varies_preset(const char *axis)
{
    return gf_name_is((gf_span){axis, strcspn(axis, "=")}, "preset");
}

bool gf_settings_used_by(const gf_settings *settings, const gf_field *field,
                         const gf_command *command)
{
    const int section = settings->sections[field - settings->fields];
    if (section == GF_LOG_SECTION)
        return gf_log_parameter_serves(field, command);
    if (section == GF_GENERAL_SECTION)
        return field->offset != offsetof(gf_common, input_format) || command->files != GF_NO_FILE;
    return (command->sections & GF_SECTION(section)) != 0;
}

bool gf_settings_affects(const gf_settings *settings, const gf_field *field,
                         const gf_command *command)
{
    return gf_settings_used_by(settings, field, command) &&
           !(command->ignores && gf_name_is(gf_span_of(field->name), command->ignores));
}
