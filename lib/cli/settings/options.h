/* The command line, taken apart. */
#ifndef GF_CLI_SETTINGS_OPTIONS_H
#define GF_CLI_SETTINGS_OPTIONS_H

#include "cli/settings/settings.h"

/* An option that every command has. */
typedef struct {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* "FILE", or NULL if it takes none */
    const char *help;
    bool incidental; /* it has no bearing on the results, so a repeat of the run leaves it out */
} gf_global_option;

extern const gf_global_option gf_global_options[]; /* ends with {0} */
extern const char *const gf_format_names[];

typedef struct {
    const gf_field *field;
    const char *typed;
} gf_flag;

typedef enum { GF_NO_HELP, GF_SHORT_HELP, GF_FULL_HELP } gf_help_length;

typedef struct {
    gf_texts files, presets, configs, checks, each_checks;
    GF_ARRAY(gf_flag) flags;
    gf_query query;
    const char *output, *save, *plot, *plot_result, *junit, *page, *baseline;
    double tolerance_percent; /* automatic unless given */
    gf_format format;
    int threads; /* 0 for all cores */
    bool strict;
    gf_help_length help;
    gf_buffer invocation; /* for a shell, without the incidental options */
} gf_options;

/* `argv[0]` is the command's name. Free the options even if this fails. */
bool gf_options_parse(gf_options *options, const gf_settings *settings, const gf_command *command,
                      int argc, char **argv, gf_error *error);
void gf_options_free(gf_options *options);

/* Applies the presets, the configs and the flags, in that order. */
bool gf_options_apply(const gf_options *options, gf_settings *settings, gf_error *error);

/* Adds a message of the library's, with each `parameter` of the gf_settings as its flag. */
void gf_put_with_flags(gf_buffer *out, const void *settings, const char *message);

/* "--force-limit" for force_limit. */
gf_short_text gf_flag_name(const char *key);

#endif
