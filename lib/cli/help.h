/* Help, from the tool's tables. */
#ifndef GF_CLI_HELP_H
#define GF_CLI_HELP_H

#include "cli/options.h"

void gf_put_tool_help(gf_buffer *out, const gf_tool *tool);
void gf_put_command_help(gf_buffer *out, const gf_settings *settings, const gf_command *command);

/* The command that every tool has: it lists the presets. */
extern const gf_command gf_presets_command;

#endif
