#include "cli/help.h"
#include "report/writers.h"

enum { TERM_WIDTH = 30 };

/* A term, and its explanation in a column beside it. */
static void put_item(gf_buffer *out, const char *term, const char *text, int width)
{
    if ((int)strlen(term) + 4 > width)
        gf_buffer_printf(out, "  %s\n%*s", term, width, "");
    else
        gf_buffer_printf(out, "  %-*s", width - 2, term);
    gf_put_wrapped(out, text, (size_t)width, (size_t)width);
}

static void put_global_options(gf_buffer *out, const gf_command *command)
{
    gf_buffer_add(out, "\nOptions:\n");
    for (const gf_global_option *option = gf_global_options; option->name; option++) {
        const bool is_save = command && strcmp(option->name, "save") == 0;
        if (is_save && !command->saves)
            continue;
        const gf_label_text letter = gf_label("-%c, ", option->letter);
        put_item(out,
                 gf_label("%s--%s %s", option->letter ? letter.text : "", option->name,
                          option->argument ? option->argument : "")
                     .text,
                 is_save ? gf_label("Write %s.", command->saves).text : option->help, TERM_WIDTH);
    }
}

void gf_put_tool_help(gf_buffer *out, const gf_tool *tool)
{
    gf_buffer_printf(out, "%s: ", tool->name);
    gf_put_wrapped(out, tool->summary, strlen(tool->name) + 2, 2);
    gf_buffer_printf(out, "\nUsage: %s COMMAND [FILE...] [options]\n\nCommands:\n", tool->name);
    for (const gf_command *const *command = tool->commands; *command; command++)
        put_item(out, (*command)->name, (*command)->summary, 14);
    put_item(out, gf_presets_command.name, gf_presets_command.summary, 14);
    put_global_options(out, NULL);
    gf_buffer_printf(out,
                     "\n'%s COMMAND --help' shows a command's parameters and results.\n"
                     "Exit status: 0 the analysis ran, 1 a check failed, 2 bad usage or input, "
                     "3 the environment failed.\n",
                     tool->name);
}

static const char *argument_word(const gf_field *field)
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

static void put_parameter(gf_buffer *out, const gf_field *field)
{
    const gf_label_text flag = gf_flag_name(field->name);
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
    put_item(out,
             boolean ? gf_label("--[no-]%s", flag.text + 2).text
                     : gf_label("%s %s", flag.text, argument_word(field)).text,
             gf_buffer_text(&text), TERM_WIDTH);
    gf_buffer_free(&text);
}

static void put_results(gf_buffer *out, const char *title, const gf_field *fields)
{
    if (fields)
        gf_buffer_printf(out, "\n%s:\n", title);
    for (const gf_field *field = fields; field && field->name; field++) {
        gf_buffer text = {0};
        gf_buffer_add(&text, field->help ? field->help : "");
        if (field->unit) {
            gf_report_expand_units(NULL, gf_label(" [%s]", field->unit).text, &text);
        } else if (field->choices) {
            gf_buffer_add(&text, " [");
            gf_field_describe(field, &text);
            gf_buffer_put(&text, ']');
        }
        put_item(out, field->name, gf_buffer_text(&text), TERM_WIDTH);
        gf_buffer_free(&text);
    }
}

static void put_usage(gf_buffer *out, const gf_tool *tool, const gf_command *command)
{
    gf_buffer_printf(out, "Usage: %s %s", tool->name, command->name);
    if (command->files != GF_NO_FILE)
        gf_buffer_printf(out, " %s%s%s%s", command->file_optional ? "[" : "", command->file_word,
                         command->files == GF_ONE_FILE ? "" : "...",
                         command->file_optional ? "]" : "");
    gf_buffer_add(out, " [options]\n\n");
    gf_put_wrapped(out, command->description ? command->description : command->summary, 0, 0);
    if (command->example)
        gf_buffer_printf(out, "\nExample:\n  %s %s %s\n", tool->name, command->name,
                         command->example);
}

void gf_put_command_help(gf_buffer *out, const gf_settings *settings, const gf_command *command)
{
    put_usage(out, settings->tool, command);
    const char *heading = "";
    for (size_t i = 0; i < settings->count; i++) {
        const int section = settings->sections[i];
        const char *title = section < 0 ? "General" : settings->tool->sections[section].title;
        if (!gf_settings_used_by(settings, &settings->fields[i], command))
            continue;
        if (strcmp(title, heading) != 0)
            gf_buffer_printf(out, "\n%s:\n", title);
        heading = title;
        put_parameter(out, &settings->fields[i]);
    }
    put_results(out, "Results", command->results);
    put_results(out, "Columns", command->columns);
    put_global_options(out, command);
}
