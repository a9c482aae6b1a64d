/* What one touch spawns or removes is a batch, and may be logged in any order. A log may leave out
 * the opening window, all its removals, and any column. */
#include "corridor/walk/spawn_log.h"
#include "core/text/number.h"
#include "core/text/short_text.h"
#include "core/text/utf8.h"
#include "corridor/findings.h"
#include "corridor/layout/columns.h"
#include "corridor/machine/machine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

const gf_field gf_corridor_comparison_fields[] = {
    {GF_FIELD(gf_corridor_comparison, spawn_log), .initial = "none", .flags = GF_PATH,
     .help = "The game's own spawns and removals, in this table's columns, to compare with."},
    {GF_FIELD(gf_corridor_comparison, position_tolerance), .unit = "m", .initial = "0.01",
     GF_RANGE(0, 1e6), .help = "How far a logged position may be from the expected one."},
    {GF_FIELD(gf_corridor_comparison, time_tolerance), .unit = "s", .initial = "0.25",
     GF_RANGE(0, 1e9), .flags = GF_MAY_BE_NONE, .help = "The same for a logged time."},
    {0},
};

enum { TIME_ROLE, EVENT_ROLE, SEGMENT_ROLE, POSITION_ROLE, YAW_ROLE };
static const gf_column_spec spawn_columns[] = {
    [TIME_ROLE] = {"time", "the spawn log's times", GF_TIME, "t|time|timestamp|seconds",
                   .parameter = "spawn_time_column"},
    [EVENT_ROLE] = {"event", "the spawn log's events", GF_WORDS, GF_CORRIDOR_EVENT_NAMES,
                    .parameter = "spawn_event_column"},
    [SEGMENT_ROLE] = {"segment", "the spawn log's segments", GF_WORDS, "segment"},
    [POSITION_ROLE] = {"position", "the spawn log's positions", GF_LENGTH,
                       .stems = GF_CORRIDOR_POSITION_STEMS, .required = true, .limit = 1e15,
                       .parameter = "spawn_position_column"},
    [YAW_ROLE] = {"yaw", "the spawn log's yaws", GF_ANGLE, "yaw_deg|" GF_YAW_NAMES "|rotation_yaw"},
    {0},
};
const gf_log_type gf_corridor_spawns_log = {spawn_columns};

#define YAW_TOLERANCE_DEG 0.1

enum { X, Y, Z, YAW, TIME, FIGURES };
enum { EVENT = FIGURES, SEGMENT, COLUMNS, SAME = COLUMNS };
static const char *const column_titles[] = {"x", "y", "z", "yaw_deg", "t", "event", "segment"};

typedef struct {
    gf_corridor_event_kind kind;
    char segment[32];        /* "" if the log does not say */
    double figures[FIGURES]; /* null likewise */
    int64_t line;
} entry;

struct gf_corridor_spawn_log {
    gf_columns *table;
    gf_findings *findings;
    double tolerances[FIGURES];

    entry batch[GF_CORRIDOR_MAX_LIVE];
    size_t batch_size;
    bool begun; /* the opening window is behind us */

    entry next;
    bool has_next, has_removals;
    bool owes_removal; /* `owed` was not logged, which matters only if later removals are */
    entry owed;
    gf_corridor_spawn_log_outcome outcome;
};

/* Reads the coordinates that the row has, and leaves the rest. */
static bool read_position(gf_columns *table, double *coordinates, gf_error *error)
{
    const gf_binding whole = gf_columns_binding(table, POSITION_ROLE);
    gf_binding filled = whole;
    for (size_t i = 0; i < GF_COUNT(filled.at); i++)
        if (i > Z || !gf_records_has(gf_columns_records(table), filled.at[i]))
            filled.at[i] = -1;
    gf_columns_bind(table, POSITION_ROLE, filled);
    const bool ok = gf_columns_vector(table, POSITION_ROLE, coordinates, error);
    gf_columns_bind(table, POSITION_ROLE, whole);
    return ok;
}

/* A figure that the log leaves out is null. */
static bool read_figures(gf_corridor_spawn_log *log, gf_error *error)
{
    const gf_columns *table = log->table;
    double *figures = log->next.figures;
    for (int i = 0; i < FIGURES; i++)
        figures[i] = GF_NULL;
    if (gf_columns_found(table, TIME_ROLE))
        figures[TIME] = gf_columns_time(table);
    return read_position(log->table, &figures[X], error) &&
           (!gf_columns_has(table, YAW_ROLE) ||
            gf_columns_number(table, YAW_ROLE, &figures[YAW], error));
}

static void read_segment(const gf_columns *table, entry *into)
{
    if (!gf_columns_has(table, SEGMENT_ROLE))
        return;
    gf_buffer folded = {0};
    const gf_span name = gf_utf8_fold(gf_columns_text(table, SEGMENT_ROLE), &folded);
    snprintf(into->segment, sizeof into->segment, "%.*s", GF_QUOTE(name));
    gf_buffer_free(&folded);
}

/* Moves on to the next spawn or removal. */
static bool read_entry(gf_corridor_spawn_log *log, gf_error *error)
{
    gf_read read;
    log->has_next = false;
    while ((read = gf_columns_next(log->table, error)) == GF_READ_OK) {
        const bool has_position = gf_columns_has(log->table, POSITION_ROLE);
        const bool removes = gf_corridor_cell_is(
            log->table, EVENT_ROLE, "remove|removed|removal|destroy|destroyed|despawn");
        if (removes || gf_corridor_cell_is(log->table, EVENT_ROLE, "spawn|spawned") ||
            (has_position && !gf_columns_has(log->table, EVENT_ROLE))) {
            log->next = (entry){removes ? GF_CORRIDOR_REMOVED : GF_CORRIDOR_SPAWNED,
                                .line = gf_columns_place(log->table, -1).line};
            read_segment(log->table, &log->next);
            log->has_next = true;
            log->has_removals |= removes;
            return read_figures(log, error);
        }
        if (gf_corridor_cell_is(log->table, EVENT_ROLE, "trigger|verdict|reset"))
            continue;
        if (has_position)
            gf_columns_drop(log->table);
        else
            gf_columns_skip(log->table);
    }
    return read == GF_READ_END;
}

/* Spawns are seconds or minutes apart, which is too far for the reader's usual test. */
static double guess_time_unit(void *unused, double step)
{
    (void)unused;
    return step >= 1000 ? 1e-3 : 1;
}

gf_corridor_spawn_log *gf_corridor_spawn_log_open(const gf_source *source,
                                                  const gf_corridor_comparison *comparison,
                                                  gf_corridor_axes axes, gf_findings *findings,
                                                  gf_error *error)
{
    gf_corridor_spawn_log *log = malloc(sizeof *log);
    if (!log) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    const double near = comparison->position_tolerance * gf_corridor_per_metre(axes);
    const gf_log_request request = {&gf_corridor_spawns_log,
                                    .length_unit = 1 / gf_corridor_per_metre(axes),
                                    .guess_time_unit = guess_time_unit};
    *log = (gf_corridor_spawn_log){
        .table = gf_columns_open(source, &request, error),
        .findings = findings,
        .tolerances = {near, near, near, YAW_TOLERANCE_DEG, comparison->time_tolerance},
        .outcome = {.matches = true, .first_difference_line = GF_NULL_INT64}};
    if (log->table && read_entry(log, error))
        return log;
    gf_corridor_spawn_log_close(log);
    return NULL;
}

void gf_corridor_spawn_log_close(gf_corridor_spawn_log *log)
{
    if (log)
        gf_columns_close(log->table, log->findings);
    free(log);
}

/* "M1" must be the same; "main" or "sub" the same kind; a game's own name for it passes. */
static bool names_agree(const char *logged, const char *expected)
{
    const gf_span name = gf_span_of(logged);
    int64_t number;
    if (gf_name_is(name, "main|sub"))
        return gf_name_is(name, expected[0] == 'M' ? "main" : "sub");
    if (name.size > 1 && strchr("MS", logged[0]) &&
        gf_parse_integer(gf_span_from(name, 1), &number))
        return strcmp(logged, expected) == 0;
    return true;
}

static int first_difference(const gf_corridor_spawn_log *log, const entry *expected)
{
    if (log->next.kind != expected->kind)
        return EVENT;
    if (!names_agree(log->next.segment, expected->segment))
        return SEGMENT;
    for (int i = 0; i < FIGURES; i++) {
        const double off = log->next.figures[i] - expected->figures[i];
        if (fabs(i == YAW ? remainder(off, 360) : off) > log->tolerances[i])
            return i;
    }
    return SAME;
}

static gf_short_text describe(const entry *what)
{
    gf_short_text said;
    size_t size = (size_t)snprintf(said.text, sizeof said.text, "%s%s%s",
                                   what->kind == GF_CORRIDOR_SPAWNED ? "spawn" : "remove",
                                   *what->segment ? " " : "", what->segment);
    for (int i = 0; i < FIGURES; i++)
        if (!isnan(what->figures[i]))
            size += (size_t)snprintf(said.text + size, sizeof said.text - size, " %s=%.10g",
                                     column_titles[i], what->figures[i]);
    return said;
}

static const char *remedy_for(int column)
{
    switch (column) {
    case X:
    case Y:
    case Z:
        return "Check the segments' pivots, and `engine`, `units` and `origin`.";
    case YAW:
        return "Spawn both segments facing the way that the touched trigger faces.";
    case TIME:
        return "If the two clocks differ, use `time_tolerance=none`.";
    default:
        return "Check the game's machine against the rows before this.";
    }
}

/* Either entry may be NULL, for the end of its stream. */
static void report(gf_corridor_spawn_log *log, const entry *expected, const entry *logged,
                   int column)
{
    const gf_short_text wanted = expected ? describe(expected) : (gf_short_text){"nothing more"};
    const gf_short_text found = logged ? describe(logged) : (gf_short_text){"nothing more"};
    const gf_short_text where =
        logged ? gf_format_short("on line %" PRId64 ", in %s", logged->line, column_titles[column])
               : (gf_short_text){"at its end"};
    log->outcome.matches = false;
    log->outcome.first_difference_line = logged ? logged->line : GF_NULL_INT64;
    gf_findings_add(log->findings, GF_CORRIDOR_FINDING(LOG_DIFFERS),
                    GF_EVIDENCE(GF_FIGURE("line", logged ? (double)logged->line : GF_NULL),
                                GF_WORD("column", column_titles[column]),
                                GF_WORD("expected", wanted.text), GF_WORD("logged", found.text)),
                    "The spawn log first differs %s: it has %s, where the walk has %s.\n%s",
                    where.text, found.text, wanted.text, remedy_for(column));
}

/* The member of the batch that the next entry is, or else is most like. */
static size_t closest(const gf_corridor_spawn_log *log, int *difference)
{
    static const int likeness[] = {
        [EVENT] = 0, [SEGMENT] = 1, [X] = 2, [Y] = 3, [Z] = 4, [YAW] = 5, [TIME] = 6, [SAME] = 7};
    size_t best = 0;
    *difference = EVENT;
    for (size_t i = 0; i < log->batch_size; i++) {
        const int column = first_difference(log, &log->batch[i]);
        if (likeness[column] > likeness[*difference]) {
            *difference = column;
            best = i;
        }
    }
    return best;
}

static bool is_left_out(gf_corridor_spawn_log *log)
{
    const entry *first = &log->batch[0];
    if (!log->begun) {
        int difference;
        closest(log, &difference);
        log->begun = true;
        return !log->has_next ||
               (difference != SAME && !(log->next.figures[TIME] <= first->figures[TIME]));
    }
    if (first->kind != GF_CORRIDOR_REMOVED || log->has_removals)
        return false;
    if (!log->owes_removal)
        log->owed = *first;
    log->owes_removal = true;
    return true;
}

static bool compare_batch(gf_corridor_spawn_log *log, gf_error *error)
{
    if (log->batch_size > 0 && is_left_out(log))
        log->batch_size = 0;
    while (log->batch_size > 0 && log->outcome.matches) {
        int difference;
        const size_t index = closest(log, &difference);
        if (log->owes_removal && log->has_removals) {
            report(log, &log->owed, &log->next, EVENT);
        } else if (!log->has_next) {
            report(log, &log->batch[0], NULL, EVENT);
        } else if (difference != SAME) {
            report(log, &log->batch[index], &log->next, difference);
        } else {
            log->batch[index] = log->batch[--log->batch_size];
            log->outcome.compared++;
            if (!read_entry(log, error))
                return false;
        }
    }
    log->batch_size = 0;
    return true;
}

bool gf_corridor_spawn_log_expect(gf_corridor_spawn_log *log, const gf_corridor_event *event,
                                  gf_error *error)
{
    if (log->batch_size > 0 && event->event != log->batch[0].kind && !compare_batch(log, error))
        return false;
    if (log->outcome.matches && log->batch_size < GF_COUNT(log->batch) &&
        (event->event == GF_CORRIDOR_SPAWNED || event->event == GF_CORRIDOR_REMOVED)) {
        const gf_vec3 at = event->position;
        entry *added = &log->batch[log->batch_size++];
        *added = (entry){event->event, .figures = {at.x, at.y, at.z, event->yaw_deg, event->t}};
        snprintf(added->segment, sizeof added->segment, "%s", event->segment);
    }
    return true;
}

bool gf_corridor_spawn_log_finish(gf_corridor_spawn_log *log,
                                  gf_corridor_spawn_log_outcome *outcome, gf_error *error)
{
    if (!compare_batch(log, error))
        return false;
    if (log->outcome.matches && log->has_next)
        report(log, NULL, &log->next, EVENT);
    if (log->outcome.matches && log->owes_removal)
        gf_findings_add(log->findings, GF_CORRIDOR_FINDING(LOG_WITHOUT_REMOVALS), NULL,
                        "The spawn log has no removals, so only its spawns were compared.");
    if (log->outcome.matches && log->outcome.compared == 0) {
        log->outcome.matches = false;
        gf_findings_add(log->findings, GF_CORRIDOR_FINDING(NOTHING_COMPARED), NULL,
                        "The spawn log has no spawn or removal, and the walk caused none, so "
                        "nothing was compared.\nRecord a walk that leaves the first main.");
    }
    gf_columns_miss(log->table, YAW_ROLE, log->findings,
                    "a segment that faces the wrong way would pass");
    *outcome = log->outcome;
    return true;
}
