/* How the files of one run are read: what the user said about them, and where the account of them
 * goes. It travels with a gf_source, so that every reader below a mechanic sees it. */
#ifndef GF_INPUT_READING_H
#define GF_INPUT_READING_H

#include "core/field.h"
#include "input/ledger.h"

enum { GF_MAX_CHOSEN_COLUMNS = 48 };

/* Whatever is automatic is found from the file. */
typedef struct {
    const char *encoding;
    const char *separator;
    int header_line; /* 0 if there is no header */
    const char *time_unit;
    double sample_rate, from, until;
    int run;
    const char *group_by; /* "COLUMN", or "COLUMN=VALUE" for one group */
    const char
        *columns[GF_MAX_CHOSEN_COLUMNS]; /* one for each of a reading's `column_parameters` */
} gf_read_options;

extern const gf_read_options gf_automatic_reading;
extern const gf_field gf_encoding_fields[], gf_table_fields[], gf_timeline_fields[];

typedef struct gf_reading {
    const gf_read_options *options;
    const char *const *column_parameters; /* "time_column" and so on; ends with NULL */
    gf_ledger *ledger;                    /* may be NULL */
    const struct gf_log_type *log; /* the kind that the table options are for; NULL for all */

    /* Of a FILE argument, and not of the files that it names. */
    const struct gf_reading *for_others;
    const void *data; /* its bytes, if they were a pipe's */
    size_t size;
    gf_log_part part;
    const char *label; /* the file's name, with the part's */
    bool surveying;    /* the reader is only to list the parts in the ledger, and fail */
    bool (*can_start_over)(const void *session); /* with each run as a file of its own */
    const void *session;
} gf_reading;

/* The file at `path`, to be read in that way. `reading` may be NULL, and must outlive the source.
 */
gf_source gf_source_via(const gf_reading *reading, const char *path);

/* A file that `source` names, such as a scenario's trace. `source` may be NULL. */
gf_source gf_source_beside(const gf_source *source, const char *path);

/* NULL for a source that a program filled in itself. */
const gf_reading *gf_source_reading(const gf_source *source);
const gf_read_options *gf_source_options(const gf_source *source); /* never NULL */
/* Just its name and bytes. */
gf_source gf_source_plain(const gf_source *source);

/* What messages call its file, and what a report calls this run or group of that file. */
const char *gf_source_name(const gf_source *source);
const char *gf_source_label(const gf_source *source);

/* Whether a second run, if it is refused now, will be read as a file of its own. */
bool gf_source_can_start_over(const gf_source *source);

/* Its entry in the ledger, made if need be; NULL if there is no ledger. */
gf_ledger_entry *gf_source_entry(const gf_source *source);

/* Says what a reader took the file for: "ini", 12 entries. `rows` may be GF_NULL_INT64. */
void gf_source_describe(const gf_source *source, const char *format, int64_t rows);

/* Says that characters beyond ASCII are data in this file, so that a wrong encoding misleads. */
void gf_source_holds_characters(const gf_source *source);

#endif
