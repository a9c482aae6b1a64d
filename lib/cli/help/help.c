#include "cli/help/help.h"
#include "report/write/writers.h"

enum { TERM_WIDTH = 30, SHORT_TERM_WIDTH = 27, COMMAND_WIDTH = 14 };

const gf_command *gf_tool_command(const gf_tool *tool, size_t index)
{
    static const gf_command *const common[] = {&gf_presets_command, &gf_findings_command};
    size_t own = 0;
    while (tool->commands[own])
        own++;
    if (index < own)
        return tool->commands[index];
    return index - own < GF_COUNT(common) ? common[index - own] : NULL;
}

bool gf_option_serves(const gf_global_option *option, const gf_command *command)
{
    const gf_span name = gf_span_of(option->name);
    if (command && gf_name_is(name, "save"))
        return command->saves != NULL;
    return !command || command->results || !gf_name_is(name, "vary|plot|plot-result|shard|threads");
}

void gf_list_options(const gf_listing *to, const gf_command *command)
{
    gf_buffer saves = {0};
    for (const gf_global_option *option = gf_global_options; option->name; option++) {
        if (!gf_option_serves(option, command))
            continue;
        const bool is_save = command && strcmp(option->name, "save") == 0;
        if (is_save)
            gf_buffer_printf(&saves, "Write %s.", command->saves);
        const gf_short_text term = gf_format_short(
            "%s--%s%s%s", option->letter ? gf_format_short("-%c, ", option->letter).text : "",
            option->name, option->argument ? " " : "", option->argument ? option->argument : "");
        to->item(to->out, term.text, is_save ? gf_buffer_text(&saves) : option->help);
    }
    gf_buffer_free(&saves);
}

void gf_list_tool_options(const gf_listing *to)
{
    to->item(to->out, "--version", "Show the version.");
    to->item(to->out, "--man", "Print the man page, for 'man -l -'.");
    to->item(to->out, "--completion SHELL", "Print the completions for bash, zsh or fish.");
}

const char *gf_argument_word(const gf_field *field)
{
    static const char *const vectors[] = {"X,Y", "X,Y,Z", "X,Y,Z,W"};
    if (field->choices)
        return "WORD";
    switch (field->type) {
    case GF_VECTOR:
        return vectors[field->size / sizeof(double) - 2];
    case GF_LIST:
        return "N,...";
    case GF_TEXT:
        return field->flags & GF_PATH ? "FILE" : field->flags & GF_JSON ? "JSON" : "TEXT";
    default:
        return "N";
    }
}

static gf_short_text term_for(const gf_field *field)
{
    const gf_short_text flag = gf_flag_name(field->name);
    return gf_field_is_boolean(field)
               ? gf_format_short("--[no-]%s", flag.text + 2)
               : gf_format_short("%s %s", flag.text, gf_argument_word(field));
}

static void list_parameter(const gf_listing *to, const gf_field *field)
{
    const bool boolean = gf_field_is_boolean(field);
    gf_buffer text = {0};
    gf_buffer_printf(&text, "%s [", field->help);
    if (field->unit) {
        gf_report_expand_units(NULL, field->unit, &text);
        gf_buffer_add(&text, "; ");
    }
    if (!boolean && field->type != GF_TEXT) {
        gf_field_describe(field, &text);
        gf_buffer_add(&text, "; ");
    }
    gf_buffer_printf(&text, "default %s]", field->initial);
    to->item(to->out, term_for(field).text, gf_buffer_text(&text));
    gf_buffer_free(&text);
}

const char *gf_section_title(const gf_settings *settings, size_t field)
{
    const int section = settings->sections[field];
    if (section == GF_LOG_SECTION)
        return "Reading a log";
    return section == GF_GENERAL_SECTION ? "General" : settings->tool->sections[section].title;
}

void gf_list_parameters(const gf_listing *to, const gf_settings *settings,
                        const gf_command *command)
{
    const char *heading = "";
    for (size_t i = 0; i < settings->count; i++) {
        if (command && !gf_settings_affects(settings, &settings->fields[i], command))
            continue;
        if (strcmp(gf_section_title(settings, i), heading) != 0)
            to->heading(to->out, heading = gf_section_title(settings, i));
        list_parameter(to, &settings->fields[i]);
    }
}

static void list_fields(const gf_listing *to, const char *title, const gf_field *fields)
{
    if (fields)
        to->heading(to->out, title);
    for (const gf_field *field = fields; field && field->name; field++) {
        gf_buffer text = {0};
        gf_buffer_add(&text, field->help ? field->help : "");
        if (field->unit) {
            gf_report_expand_units(NULL, gf_format_short(" [%s]", field->unit).text, &text);
        } else if (field->choices) {
            gf_buffer_add(&text, " [");
            gf_field_describe(field, &text);
            gf_buffer_put(&text, ']');
        }
        to->item(to->out, field->name, gf_buffer_text(&text));
        gf_buffer_free(&text);
    }
}

void gf_list_results(const gf_listing *to, const gf_command *command)
{
    const bool is_grid = command->default_grid && command->batch;
    list_fields(to, "Results", is_grid ? command->batch->summary : command->results);
    list_fields(to, "Columns", command->default_grid ? command->results : command->columns);
}

void gf_list_finding_types(const gf_listing *to, const gf_finding_type *types)
{
    for (const gf_finding_type *type = types; type && type->code; type++)
        to->item(to->out, type->code,
                 gf_format_short("%s [%s]", type->meaning, gf_severity_names[type->severity]).text);
}

gf_short_text gf_command_usage(const gf_command *command)
{
    if (command->files == GF_NO_FILE)
        return gf_format_short("%s [options]", command->name);
    return gf_format_short("%s %s%s%s%s [options]", command->name,
                           command->file_optional ? "[" : "", command->file_word,
                           command->files == GF_ONE_FILE ? "" : "...",
                           command->file_optional ? "]" : "");
}

/* ---- For a terminal */

/* A term, and its explanation in a column beside it. */
static void put_columns(gf_buffer *out, const char *term, const char *text, int width)
{
    if (!*text)
        gf_buffer_printf(out, "  %s", term);
    else if ((int)strlen(term) + 4 > width)
        gf_buffer_printf(out, "  %s\n%*s", term, width, "");
    else
        gf_buffer_printf(out, "  %-*s", width - 2, term);
    gf_put_wrapped(out, text, (size_t)width, (size_t)width);
}

void gf_put_help_item(gf_buffer *out, const char *term, const char *text)
{
    put_columns(out, term, text, TERM_WIDTH);
}

static void put_heading(gf_buffer *out, const char *title)
{
    gf_buffer_printf(out, "\n%s:\n", title);
}

void gf_put_tool_help(gf_buffer *out, const gf_tool *tool)
{
    const gf_listing to = {out, put_heading, gf_put_help_item};
    gf_buffer_printf(out, "%s: ", tool->name);
    gf_put_wrapped(out, tool->summary, strlen(tool->name) + 2, 2);
    gf_buffer_printf(out, "\nUsage: %s COMMAND [FILE...] [options]\n", tool->name);
    put_heading(out, "Commands");
    const gf_command *command;
    for (size_t i = 0; (command = gf_tool_command(tool, i)); i++)
        put_columns(out, command->name, command->summary, COMMAND_WIDTH);
    put_heading(out, "Options");
    gf_list_options(&to, NULL);
    put_heading(out, "In place of a command");
    gf_list_tool_options(&to);
    gf_buffer_put(out, '\n');
    gf_put_wrapped(out,
                   gf_format_short(
                       "'%s COMMAND -h' shows a command's main parameters, and --help all of them.",
                       tool->name)
                       .text,
                   0, 0);
    gf_put_wrapped(out,
                   "Exit status: 0 the analysis ran, 1 a check failed, 2 bad usage or input, "
                   "3 the environment failed.",
                   0, 0);
}

static void put_essential(gf_buffer *out, const gf_field *field)
{
    const char *stop = strstr(field->help, ". ");
    gf_buffer text = {0};
    gf_buffer_append(&text, field->help,
                     stop ? (size_t)(stop + 1 - field->help) : strlen(field->help));
    gf_buffer_add(&text, " [");
    if (field->unit)
        gf_report_expand_units(NULL, gf_format_short("%s; ", field->unit).text, &text);
    if (field->choices && !gf_field_is_boolean(field)) {
        gf_field_describe(field, &text);
        gf_buffer_add(&text, "; ");
    }
    gf_buffer_printf(&text, "default %s]", field->initial);
    put_columns(out, term_for(field).text, gf_buffer_text(&text), SHORT_TERM_WIDTH);
    gf_buffer_free(&text);
}

static void put_opening(gf_buffer *out, const char *tool, const gf_command *command,
                        const char *text)
{
    gf_buffer_printf(out, "Usage: %s %s\n\n", tool, gf_command_usage(command).text);
    gf_put_wrapped(out, text, 0, 0);
    if (command->example)
        gf_buffer_printf(out, "\nExample:\n  %s %s %s\n", tool, command->name, command->example);
}

void gf_put_short_help(gf_buffer *out, const gf_settings *settings, const gf_command *command)
{
    const char *tool = settings->tool->name;
    put_opening(out, tool, command, command->summary);
    gf_span rest = command->essentials ? gf_span_of(command->essentials) : (gf_span){0}, name;
    if (rest.data)
        put_heading(out, "Main parameters");
    while (gf_span_split(&rest, '|', &name))
        if (gf_fields_find(settings->fields, name))
            put_essential(out, gf_fields_find(settings->fields, name));
    gf_buffer_put(out, '\n');
    gf_put_wrapped(out,
                   gf_format_short("Also --preset, -c, --vary, --check, --json%s. '%s %s --help' "
                                   "has every parameter, result and option.",
                                   command->saves ? " and --save" : " and more", tool,
                                   command->name)
                       .text,
                   0, 0);
}

void gf_put_command_help(gf_buffer *out, const gf_settings *settings, const gf_command *command)
{
    const gf_listing to = {out, put_heading, gf_put_help_item};
    put_opening(out, settings->tool->name, command,
                command->description ? command->description : command->summary);
    gf_list_parameters(&to, settings, command);
    gf_list_results(&to, command);
    put_heading(out, "Options");
    gf_list_options(&to, command);
}
