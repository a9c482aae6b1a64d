/* A tool's parameters, built up in layers: defaults, preset, configs, flags. */
#ifndef GF_CLI_SETTINGS_SETTINGS_H
#define GF_CLI_SETTINGS_SETTINGS_H

#include "cli/cli.h"
#include "input/config/presets.h"
#include "report/model.h"

typedef GF_ARRAY(const char *) gf_texts;

/* The options that shape the main table. They repeat a run too, so a config may hold them. */
typedef struct {
    gf_texts vary, where;
    const char *shard, *sort;
    int64_t top;
} gf_query;

enum { GF_GENERAL_SECTION = -1, GF_LOG_SECTION = -2 };

typedef struct {
    const gf_tool *tool;
    gf_field *fields; /* every parameter, with its offset in the tool's struct */
    int *sections;    /* of each field: an index into the tool's, or one of those above */
    int *layers;      /* in which each field was last given; 0 if never */
    size_t count;
    int layer;
    void *record; /* the tool's struct */
    gf_query query;
    const char *column_parameters[GF_MAX_CHOSEN_COLUMNS + 1];
    gf_ledger configs; /* the files that the layers came from */
    gf_arena arena;
} gf_settings;

/* Starts with the defaults. Free it even if this fails. */
bool gf_settings_init(gf_settings *settings, const gf_tool *tool, gf_error *error);
void gf_settings_free(gf_settings *settings);

/* Each adds a layer. */
bool gf_settings_add_preset(gf_settings *settings, const char *name, gf_error *error);
bool gf_settings_add_config(gf_settings *settings, const gf_source *source, gf_error *error);

/* A new copy of the tool's struct: the preset, and over it every field that has been given. */
void *gf_settings_over_preset(gf_settings *settings, const char *name, gf_error *error);

/* Starts a layer, and sets a field in it from what the user typed. */
void gf_settings_begin_layer(gf_settings *settings);
bool gf_settings_set(gf_settings *settings, const gf_field *field, const char *typed,
                     gf_error *error);

/* Notes that `field` was given in this layer, and makes the other ways to say it automatic. */
bool gf_settings_claim(gf_settings *settings, const gf_field *field, gf_error *error);

/* Whether the command's report has that parameter, and whether it also has an effect there. */
bool gf_settings_used_by(const gf_settings *settings, const gf_field *field,
                         const gf_command *command);
bool gf_settings_affects(const gf_settings *settings, const gf_field *field,
                         const gf_command *command);

/* A field of gf_read_options for each role in the tool's logs. `fields` starts zeroed. */
void gf_list_column_fields(gf_settings *settings, gf_field fields[GF_MAX_CHOSEN_COLUMNS + 1]);
bool gf_log_parameter_serves(const gf_field *field, const gf_command *command);

/* Fills `report->settings` with a config that repeats this run of `command`. Where presets vary, it
 * leaves out what is theirs to say. */
void gf_settings_describe(const gf_settings *settings, const gf_command *command,
                          gf_report *report);

/* Whether an argument of --vary is "preset=...". */
bool gf_varies_preset(const char *axis);

/* `record` as a config file: the fields that were given, or that differ from their defaults. */
void gf_settings_put_config(const gf_settings *settings, const void *record, gf_buffer *out);

#endif
