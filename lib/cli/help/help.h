/* Help, man pages and shell completions, all from the tool's tables. */
#ifndef GF_CLI_HELP_HELP_H
#define GF_CLI_HELP_HELP_H

#include "cli/settings/options.h"

extern const gf_command gf_presets_command, gf_findings_command;

/* The tool's commands, then those two, which every tool has; NULL after that. */
const gf_command *gf_tool_command(const gf_tool *tool, size_t index);

void gf_put_tool_help(gf_buffer *out, const gf_tool *tool);
void gf_put_short_help(gf_buffer *out, const gf_settings *settings, const gf_command *command);
void gf_put_command_help(gf_buffer *out, const gf_settings *settings, const gf_command *command);
void gf_put_manual(gf_buffer *out, const gf_settings *settings);
/* `shell` is bash, zsh or fish. */
bool gf_put_completion(gf_buffer *out, const gf_settings *settings, const char *shell,
                       gf_error *error);

/* ---- The lists that --help and the man page share */

/* How a list of terms is laid out. */
typedef struct {
    gf_buffer *out;
    void (*heading)(gf_buffer *out, const char *title);
    void (*item)(gf_buffer *out, const char *term, const char *text);
} gf_listing;

/* An item for a terminal. */
void gf_put_help_item(gf_buffer *out, const char *term, const char *text);

/* Where `command` is NULL, these list what any command has. */
void gf_list_parameters(const gf_listing *to, const gf_settings *settings,
                        const gf_command *command);
void gf_list_options(const gf_listing *to, const gf_command *command);

void gf_list_results(const gf_listing *to, const gf_command *command);
void gf_list_finding_types(const gf_listing *to, const gf_finding_type *types);
/* Those that stand in place of a command, such as --version. */
void gf_list_tool_options(const gf_listing *to);

/* "run LOG... [options]" */
gf_short_text gf_command_usage(const gf_command *command);
/* What stands for the value in "--name N". */
const char *gf_argument_word(const gf_field *field);
/* Whether `option` is of any use with `command`. */
bool gf_option_serves(const gf_global_option *option, const gf_command *command);
const char *gf_section_title(const gf_settings *settings, size_t field);

#endif
