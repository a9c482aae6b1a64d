/* One invocation of a command, from its options to its exit status. Private to lib/cli. */
#ifndef GF_CLI_SESSION_SESSION_H
#define GF_CLI_SESSION_SESSION_H

#include "cli/session/progress.h"
#include "cli/settings/grid.h"
#include "cli/settings/options.h"
#include "report/baseline/baseline.h"
#include "report/plot/gnuplot.h"
#include "report/write/writers.h"

/* What counts as one file: a FILE argument, or a run or a group in one. */
typedef struct {
    gf_source file;
    gf_log_part part;
    const char *label;
} gf_input;

typedef struct {
    GF_ARRAY(gf_source) files;
    GF_ARRAY(gf_input) parts;
} gf_inputs;

bool gf_is_pipe(const char *path);
void gf_inputs_close(gf_inputs *inputs);

/* Part `index`, from 1, of `count`. */
typedef struct {
    int64_t index, count;
} gf_shard;

typedef struct gf_session {
    const gf_command *command;
    gf_settings settings;
    gf_options options;
    gf_grid grid;
    const void *unvaried; /* the settings before the grid wrote to them */
    gf_inputs inputs;
    bool survey;          /* the logs are first searched for their runs */
    gf_share share;       /* of the runs, which are numbered by file and then by combination */
    gf_shard inner_shard; /* 1 of 1, unless --shard is left to the command */
    size_t selected_file;
    gf_run run;
    gf_progress progress;
    _Atomic bool forewarned;

    gf_report report;
    gf_checks checks;
    gf_baseline baseline;
    gf_rows *rows;      /* NULL if the output has no table */
    bool rows_are_runs; /* a row holds the scalar results of one combination or file */
    gf_plot *plot;
    const void *marked; /* settings to show on the heat maps of a grid, or NULL */
    const char *mark_label;
    gf_picture_format picture_format;

    gf_output *output, *spool;
    GF_ARRAY(gf_output *) saved;
    bool saves_config;
    gf_row_writer writer, saver, rows_to_compare;
    gf_excerpt excerpt, page_excerpt;
    bool analysed; /* every row has been made and checked */
} gf_session;

/* The stages, in order. */
bool gf_session_prepare(gf_session *session, gf_error *error);
bool gf_session_open_table(gf_session *session, gf_error *error);
bool gf_session_open_outputs(gf_session *session, gf_error *error);
bool gf_session_run(gf_session *session, gf_error *error);
bool gf_session_deliver(gf_session *session, gf_error *error);
void gf_session_free(gf_session *session);

/* A pipe that must be read more than once is first copied aside. */
bool gf_session_open_inputs(gf_session *session, gf_error *error);

/* Logs stream, so a second run in one is met only on the way. Whether a session with a survey can
 * still take the place of this gf_session. */
bool gf_session_can_start_over(const void *session);

/* Refuses outputs that would replace an input or each other, and standard input read twice. */
bool gf_session_protect_files(const gf_session *session, gf_error *error);

bool gf_session_protect_what_was_read(const gf_session *session, gf_error *error);

/* Whether the run writes anything but its report. */
bool gf_session_makes_files(const gf_session *session);

/* Works out `share` from --shard. */
bool gf_session_take_share(gf_session *session, gf_error *error);
/* Reports that the share is empty. */
void gf_session_sit_out(gf_session *session);
/* The combinations of one file that are in the share; without --vary, a file has just one. */
gf_share gf_session_share_of(const gf_session *session, size_t file);

/* Runs every combination of the grid. */
bool gf_session_vary(gf_session *session, gf_error *error);
/* The scalar results of a whole grid. */
const gf_field *gf_vary_results(const gf_session *session);

/* Whether the command is run once for each of several files. */
bool gf_session_splits_files(const gf_session *session);
/* How many times that is; 1 if it is not. */
size_t gf_session_part_count(const gf_session *session);

/* Points the settings at file `index`, if the command reads one at a time. */
void gf_session_select_file(gf_session *session, size_t index);

/* A call on the selected file, or on all, that reports to `report`. */
gf_call gf_session_call(gf_session *session, const void *settings, gf_report *report);

typedef enum { GF_READ_WHOLE, GF_SURVEY } gf_call_purpose;

/* The same on any `inputs`. Its `files` are NULL if memory ran out. */
gf_call gf_session_call_on(gf_session *session, const void *settings, gf_report *report,
                           const gf_input *inputs, size_t count, gf_call_purpose purpose);

bool gf_session_add_checks(gf_session *session, gf_error *error);

/* Tests the checks on scalar results; `file` names the one among several that they are of. */
void gf_session_check_results(gf_session *session, const void *results, const char *file);

/* Tests --check-each on the members that one run pooled, or else on its `results`, and warns of a
 * member that a --check hides. `report` may be NULL, and so may `run`, which names it. */
void gf_session_check_members(gf_session *session, const void *results, const gf_report *report,
                              const char *run);

bool gf_is_capable_terminal(FILE *stream);
bool gf_wants_colour(FILE *stream);

#endif
