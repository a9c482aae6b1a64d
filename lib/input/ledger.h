/* The account of the files that a run read, and of how it took them. The report shows it, and no
 * output may replace a file that is in it. */
#ifndef GF_INPUT_LEDGER_H
#define GF_INPUT_LEDGER_H

#include "core/memory.h"

/* How a column came to have its role, or its unit. */
typedef enum { GF_GIVEN, GF_NAMED, GF_GUESSED } gf_provenance;

extern const char *const gf_provenance_names[];

typedef struct {
    const char *role, *name;
    const char *unit; /* NULL if it has none */
    gf_provenance how;
    bool unit_guessed; /* from the values, against the usual one */
} gf_ledger_column;

enum { GF_MAX_LOG_PARTS = 10000 };

/* One run of one group in a log. {0} is the whole. */
typedef struct {
    int run; /* from 1 */
    const char *group;
} gf_log_part;

typedef struct gf_ledger_entry {
    const char *file, *label;
    const char *format;         /* NULL until a reader says */
    int64_t rows, skipped_rows; /* null where the format has no rows */
    gf_ledger_column *columns;
    const char **unused_columns;
    size_t column_count, unused_count;

    bool latin1, characters_are_data;
    bool is_setting;    /* a config or a baseline, which the report does not list */
    gf_log_part *parts; /* after a survey */
    size_t part_count;
    bool needs_survey; /* a second run was met */

    gf_arena *arena; /* the ledger's, for all of the above */
    struct gf_ledger_entry *next;
} gf_ledger_entry;

/* Starts as {0}, and must not move once it has entries. */
typedef struct {
    gf_ledger_entry *first, *last;
    gf_arena arena;
} gf_ledger;

/* The entry with that label, made if need be; NULL if memory ran out. */
gf_ledger_entry *gf_ledger_enter(gf_ledger *ledger, const char *file, const char *label);

/* Copies the entries that `into` lacks. */
void gf_ledger_merge(gf_ledger *into, const gf_ledger *from);

bool gf_ledger_needs_survey(const gf_ledger *ledger);
bool gf_ledger_entry_guesses(const gf_ledger_entry *entry);

#endif
