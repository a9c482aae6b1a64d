/* A tool's man page, in roff. */
#include "cli/help/help.h"
#include "core/common_findings.h"
#include "input/json/json.h"

#include <ctype.h>

/* One line of running text. In `literal` text, what the user must type stays as it is typed. */
static void put_line(gf_buffer *out, const char *text, bool literal)
{
    gf_span rest = gf_span_of(text), word;
    gf_buffer_add(out, "\\&");
    for (bool first = true; gf_span_word(&rest, &word); first = false) {
        gf_buffer_add(out, first ? "" : " ");
        const bool is_flag = literal || gf_span_starts(word, "-");
        gf_buffer_add(out, is_flag ? "\\%" : ""); /* never hyphenated */
        for (const char *c = word.data; c < word.data + word.size; c++) {
            const char *escape = *c == '\\'              ? "\\e"
                                 : *c == '-' && is_flag  ? "\\-"
                                 : *c == '\'' && literal ? "\\(aq"
                                                         : NULL;
            gf_buffer_append(out, escape ? escape : c, escape ? strlen(escape) : 1);
        }
    }
    gf_buffer_put(out, '\n');
}

static void put_item(gf_buffer *out, const char *term, const char *text)
{
    gf_buffer_add(out, ".TP\n.B\n");
    put_line(out, term, true);
    put_line(out, text, false);
}

static void put_subheading(gf_buffer *out, const char *title)
{
    gf_buffer_add(out, ".SS\n");
    put_line(out, title, false);
}

static void put_lead_in(gf_buffer *out, const char *title)
{
    gf_buffer_printf(out, ".PP\n%s:\n", title);
}

static void put_groups(gf_buffer *out, const gf_settings *settings, const gf_command *command)
{
    gf_buffer groups = {0};
    const char *last = "";
    for (size_t i = 0; i < settings->count; i++) {
        const char *title = gf_section_title(settings, i);
        if (!gf_settings_affects(settings, &settings->fields[i], command) ||
            strcmp(title, last) == 0)
            continue;
        gf_buffer_printf(&groups, "%s%s", *last ? "; " : "Its parameters: ", title);
        last = title;
    }
    gf_buffer_put(&groups, '.');
    if (command->saves)
        gf_buffer_printf(&groups, " --save writes %s.", command->saves);
    gf_buffer_add(out, ".PP\n");
    put_line(out, gf_buffer_text(&groups), false);
    gf_buffer_free(&groups);
}

static void put_command(gf_buffer *out, const gf_settings *settings, const gf_command *command)
{
    put_subheading(out, gf_command_usage(command).text);
    put_line(out, command->description ? command->description : command->summary, false);
    if (command->example) {
        gf_buffer example = {0};
        gf_buffer_printf(&example, "%s %s %s", settings->tool->name, command->name,
                         command->example);
        gf_buffer_add(out, ".IP\n");
        put_line(out, gf_buffer_text(&example), true);
        gf_buffer_free(&example);
    }
    put_groups(out, settings, command);
    gf_list_results(&(gf_listing){out, put_lead_in, put_item}, command);
}

static void put_presets(gf_buffer *out, const gf_tool *tool)
{
    for (const gf_source *preset = NULL; (preset = gf_next_preset(tool->name, preset));) {
        gf_json json = {0};
        gf_error error;
        out->failed |= !gf_json_load(preset, &json, &error);
        const char *description = cJSON_GetStringValue(gf_json_member(json.root, "description"));
        gf_buffer_add(out, preset == gf_next_preset(tool->name, NULL) ? ".SH PRESETS\n" : "");
        put_item(out, gf_format_short("%.*s", GF_QUOTE(gf_preset_name(preset))).text,
                 description ? description : "");
        gf_json_free(&json);
    }
}

static void put_closing_sections(gf_buffer *out, const gf_tool *tool)
{
    gf_buffer_add(out, ".SH EXIT STATUS\n");
    put_item(out, "0", "The analysis ran.");
    put_item(out, "1",
             "A check or the baseline failed, a verifying command found an error, or --strict met "
             "a warning.");
    put_item(out, "2", "Bad usage or input.");
    put_item(out, "3", "The environment failed: the disk, memory or gnuplot.");
    gf_buffer_add(out, ".SH ENVIRONMENT\n");
    put_item(out, "GAMEFEEL_SIMD", "The widest instructions to use: scalar, sse2, avx2 or avx512.");
    put_item(out, "NO_COLOR", "If it is not empty, there is no colour.");
    put_item(out, "TMPDIR", "Where the rows of a JSON report wait for the verdict.");
    gf_buffer_printf(
        out,
        ".SH SEE ALSO\nThe guides \\%%%s.md, \\%%usage.md and \\%%ci.md are installed "
        "in \\%%share/doc/gamefeel.\nThe examples read files below data/, and run from "
        "\\%%share/gamefeel.\n",
        tool->name);
}

void gf_put_manual(gf_buffer *out, const gf_settings *settings)
{
    const gf_tool *tool = settings->tool;
    const gf_listing to = {out, put_subheading, put_item};
    gf_buffer_add(out, ".TH ");
    for (const char *c = tool->name; *c; c++)
        gf_buffer_put(out, (char)toupper((unsigned char)*c));
    gf_buffer_printf(out, " 1 \"\" \"gamefeel %s\" \"gamefeel\"\n.ad l\n.nh\n.SH NAME\n%s \\- ",
                     GF_VERSION, tool->name);
    put_line(out, tool->summary, false);
    gf_buffer_printf(out,
                     ".SH SYNOPSIS\n.B %s\n.I COMMAND\n.RI [ FILE ...]\n.RI [ options ]\n"
                     ".SH DESCRIPTION\n",
                     tool->name);
    put_line(out,
             "Each parameter is both a flag and a key of a JSON config, where it has underscores "
             "for hyphens. The layers, lowest first, are the defaults, --preset, each --config, "
             "flags and --vary. A FILE of - is standard input.",
             false);

    gf_buffer_add(out, ".SH COMMANDS\n");
    const gf_command *command;
    for (size_t i = 0; (command = gf_tool_command(tool, i)); i++)
        put_command(out, settings, command);
    gf_buffer_add(out, ".SH PARAMETERS\n");
    gf_list_parameters(&to, settings, NULL);
    gf_buffer_add(out, ".SH OPTIONS\n");
    gf_list_options(&to, NULL);
    put_subheading(out, "In place of a command");
    gf_list_tool_options(&to);
    put_presets(out, tool);
    gf_buffer_add(out, ".SH FINDINGS\n");
    gf_list_finding_types(&to, tool->findings);
    put_subheading(out, "Of any tool");
    gf_list_finding_types(&to, gf_common_findings);
    put_closing_sections(out, tool);
}
