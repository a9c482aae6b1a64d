/* What a tool declares to get its command line. Flags, configs, presets, help, --vary, checks,
 * output formats, plots and exit codes all follow from these tables. docs/architecture.md shows how
 * to add a command. */
#ifndef GF_CLI_CLI_H
#define GF_CLI_CLI_H

#include "core/findings.h"
#include "core/text/number.h"
#include "input/columns/log_type.h"
#include "input/reading.h"
#include "report/report.h"

#include <stdio.h>

/* The first member of every tool's settings struct. */
typedef struct {
    int64_t seed;
    const char *input_format; /* NULL to detect it */
    const char *file;         /* the one being read, where each is run apart */
    const char *preset;       /* under --vary preset=... */
    gf_read_options read;
} gf_common;

/* A field table for the struct at `offset` in the tool's settings, and a heading in the help. */
typedef struct {
    const char *title;
    const gf_field *fields;
    size_t offset;
} gf_section;

#define GF_SECTION(index) (UINT32_C(1) << (index))

/* One run of a command. Under --vary, several are under way at once on different threads. */
typedef struct {
    const void *settings; /* the tool's struct; every field is within its range */
    const gf_source *files;
    size_t file_count;
    const gf_reading *reading; /* for any other file: gf_source_via(call->reading, path) */
    gf_run run;
    gf_report *report;
    const char *save_path; /* NULL unless --save was given */
    struct gf_session *session;
} gf_call;

/* Gives the numbers that automatic settings came to, as a copy of the tool's struct. The last call
 * counts. */
void gf_call_resolved(gf_call *call, const void *resolved);

/* Whether --vary runs over one of `names` ("speed|fps"). */
bool gf_call_varies(const gf_call *call, const char *names);

/* The settings as they were given, without the values of --vary. */
const void *gf_call_unvaried(const gf_call *call);

/* For the `report` of a batch: marks where these settings lie on the grid's heat maps. */
void gf_call_mark_settings(gf_call *call, const void *settings, const char *label);

/* Says at once, on standard error, that a long run is likely to be in vain. Only the first of a
 * grid is shown. The report needs a finding too. */
void gf_call_forewarn(gf_call *call, const char *format, ...) GF_PRINTF(2, 3);

/* A stream for a file that the command makes, usually at `save_path`. It is open until the next one
 * is asked for, and put in place only if the run ends well. Write errors are caught for you. */
FILE *gf_call_save(gf_call *call, const char *path, gf_error *error);

/* If --save was given, writes the text there. */
bool gf_call_save_text(gf_call *call, const char *text, gf_error *error);

/* If --save was given, writes a copy of the tool's struct there as a config. */
bool gf_call_save_config(gf_call *call, const void *settings, gf_error *error);

/* Numbers from `first` up to, but not including, `end`. */
typedef struct {
    int64_t first, end;
} gf_share;

/* For a command that `takes_share`: which of its `count` items --shard leaves to this run. If there
 * are none, the report says so, and the command has only to return true. */
gf_share gf_call_share(gf_call *call, int64_t count);

/* A position in the --vary grid. */
typedef struct gf_cursor {
    void *settings;   /* the tool's struct, with this combination applied */
    uint32_t changed; /* a bit for each axis that the last move changed; all after a jump */
    uint32_t invalid; /* a bit for each axis whose value is out of range */
    const struct gf_grid *grid;
    int64_t indices[32];
} gf_cursor;

void gf_cursor_next(gf_cursor *cursor);
/* The bits of the axes that vary one of `names` ("kp|kd"). */
uint32_t gf_cursor_axes(const gf_cursor *cursor, const char *names);

/* Many combinations at once, for a command that can do better than one `run` each. It serves the
 * grids of more than 256 combinations, and all those of a command with a `default_grid`. */
typedef struct {
    size_t results_size;
    /* Fills `count` results structs, moving the cursor on after each, and says which were valid.
     * The reason for an invalid one is fetched from `run`. */
    void (*run)(gf_cursor *cursor, size_t count, const gf_run *run, void *results, bool *valid);

    /* A summary of the whole grid starts zeroed, is shown every row in order (NULL for an invalid
     * one), and goes to `report` for a verdict and findings. For a command with a `default_grid`
     * it is also the scalar results. */
    const gf_field *summary;
    size_t summary_size;
    void (*tally)(void *summary, const void *results);
    void (*report)(gf_call *call, const void *summary);

    /* May be NULL. Called once before the grid, to load what all combinations share into
     * `settings`, of which each gets a copy. `arena` outlives them. */
    bool (*prepare)(gf_call *call, void *settings, gf_arena *arena, gf_error *error);
} gf_batch;

typedef enum {
    GF_NO_FILE,
    GF_ONE_FILE,
    GF_EACH_FILE, /* runs once per file; rows are joined, and results combined (see GF_SUM) */
    GF_ALL_FILES  /* runs once, with every file */
} gf_file_use;

typedef enum {
    GF_FORMAT_TEXT,
    GF_FORMAT_JSON,
    GF_FORMAT_CSV,
    GF_FORMAT_JSONL,
    GF_FORMAT_MARKDOWN
} gf_format;

typedef struct {
    const char *name;
    const char *summary;     /* one line, for the list of commands */
    const char *description; /* a paragraph, for its help */
    const char *example;     /* what follows "TOOL COMMAND" */
    uint32_t sections;       /* GF_SECTION bits: the parameters that it reads */
    const char *ignores;     /* those among them that have no effect on it: "a|b" */
    const char *essentials;  /* the dozen that most people need, for -h */

    gf_file_use files;
    const char *file_word; /* "LOG" */
    bool file_optional;
    bool takes_share; /* its files hold items that --shard can split; see gf_call_share */

    /* The kind of log that its files are, and those that its parameters or files may name. They
     * bring the ROLE_column parameters, and the options for tables and times. With a `log`, those
     * options are for it alone, and each of its runs and groups counts as a file. */
    const gf_log_type *log, *other_logs[3];

    const gf_field *results; /* its scalar results, or NULL */
    const gf_field *columns; /* its main table, or NULL */
    /* For a table that depends on the settings; `columns` then serves the help. */
    const gf_field *(*columns_for)(const void *settings);

    bool (*run)(gf_call *call, gf_error *error);

    bool verifies;      /* an error finding makes the exit status 1 */
    bool judges_all;    /* so does a combination that cannot be run; implied by `verifies` */
    const char *saves;  /* what --save writes, in words; NULL if nothing */
    bool saves_rows;    /* --save gets the main table, as CSV or JSON Lines by extension */
    bool prints_blocks; /* as text it prints only its blocks, such as code to redirect */
    bool animates;      /* its plot may be a .gif */
    gf_format default_format;

    /* Under --vary: the results to plot, and to show as text ("a|b"; by default the first few).
     * With `overlays`, a few values of one parameter share the command's own plot instead. */
    const char *plotted, *tabulated;
    bool overlays;
    const gf_batch *batch;
    /* Adds the axes to use if there is no --vary, a line for each: "kp=20:400:50\n". */
    void (*default_grid)(const void *settings, gf_buffer *axes);
} gf_command;

typedef struct {
    const char *name;
    const char *summary;
    size_t settings_size;
    const gf_section *sections;        /* ends with {0} */
    const gf_command *const *commands; /* ends with NULL */
    const gf_finding_type *findings;   /* its own; ends with {0} */
} gf_tool;

/* Runs the tool, and returns its exit status. Its presets are data/<name>/presets/NAME.json. */
int gf_main(const gf_tool *tool, int argc, char **argv);

#endif
