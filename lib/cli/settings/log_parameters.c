/* The parameters that a command gets for declaring the logs that it reads. */
#include "cli/settings/settings.h"

static const gf_log_type *log_at(const gf_command *command, size_t index)
{
    if (index == 0 && command->log)
        return command->log;
    index -= command->log != NULL;
    return index < GF_COUNT(command->other_logs) ? command->other_logs[index] : NULL;
}

static bool has_parameter(const gf_log_type *log, const char *name)
{
    for (const gf_column_spec *spec = log->columns; spec->role; spec++)
        if (strcmp(gf_column_parameter(spec).text, name) == 0)
            return true;
    return false;
}

static void add_columns(gf_settings *settings, const gf_log_type *log, gf_field *fields)
{
    size_t count = gf_fields_count(fields);
    for (const gf_column_spec *spec = log->columns; spec->role && count < GF_MAX_CHOSEN_COLUMNS;
         spec++) {
        const gf_short_text name = gf_column_parameter(spec);
        if (gf_fields_find(fields, gf_span_of(name.text)))
            continue;
        gf_field field = {GF_FIELD(gf_read_options, columns[0]), .initial = "auto"};
        field.name = settings->column_parameters[count] =
            gf_arena_text(&settings->arena, name.text);
        field.offset += count * field.size;
        field.help = gf_arena_printf(
            &settings->arena, "The column of %s, by name or by number from 1%s%s.", spec->holds,
            spec->stems ? "; a vector's stem, or its columns with commas between" : "",
            spec->required ? "" : "; or none");
        fields[count++] = field;
    }
}

void gf_list_column_fields(gf_settings *settings, gf_field fields[GF_MAX_CHOSEN_COLUMNS + 1])
{
    const gf_log_type *log;
    for (const gf_command *const *command = settings->tool->commands; *command; command++)
        for (size_t i = 0; (log = log_at(*command, i)); i++)
            add_columns(settings, log, fields);
}

bool gf_log_parameter_serves(const gf_field *field, const gf_command *command)
{
    const gf_span name = gf_span_of(field->name);
    const bool of_tables = gf_fields_find(gf_table_fields, name),
               of_times = gf_fields_find(gf_timeline_fields, name);
    const gf_log_type *log;
    for (size_t i = 0; (log = log_at(command, i)); i++) {
        const bool takes_options = i == 0 || !command->log;
        if (has_parameter(log, field->name) ||
            (takes_options && (of_tables || (of_times && gf_log_type_role(log, GF_TIME) >= 0))))
            return true;
    }
    return false;
}
