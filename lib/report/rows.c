#include "report/rows.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    gf_condition condition;
    size_t column;
} filter;

typedef struct {
    size_t column;
    bool descending;
} sort_key;

typedef struct {
    const gf_rows *rows; /* for qsort, which passes no context */
    int64_t arrival;
    gf_value *cells;
} held_row;

struct gf_rows {
    GF_ARRAY(gf_field) columns; /* ends with {0}, which `count` leaves out */
    size_t count, lead_count;
    gf_value *cells;

    GF_ARRAY(filter) filters;
    gf_checks *checks;
    GF_ARRAY(sort_key) keys;
    int64_t top, matched;
    GF_ARRAY(held_row) held;
    const gf_value *cutoff; /* a row must come before this one to reach the top */
    GF_ARRAY(gf_row_sink) sinks;

    bool failed;
    gf_error failure;
};

gf_rows *gf_rows_new(const gf_field *lead, const gf_field *body, gf_checks *checks, gf_error *error)
{
    gf_rows *rows = calloc(1, sizeof *rows);
    bool ok = rows != NULL;
    for (const gf_field *field = lead; ok && field && field->name; field++)
        ok = GF_PUSH(&rows->columns, *field);
    for (const gf_field *field = body; ok && field && field->name; field++)
        ok = gf_fields_find(lead, gf_span_of(field->name)) || GF_PUSH(&rows->columns, *field);
    if (!ok || !GF_PUSH(&rows->columns, (gf_field){0}) ||
        !(rows->cells = calloc(rows->columns.count, sizeof *rows->cells))) {
        gf_rows_free(rows);
        (void)gf_fail_memory(error);
        return NULL;
    }
    rows->count = rows->columns.count - 1;
    rows->lead_count = gf_fields_count(lead);
    rows->checks = checks;
    rows->top = GF_NONE_INT64;
    return rows;
}

static void drop_held_from(gf_rows *rows, size_t kept)
{
    while (rows->held.count > kept)
        free(rows->held.items[--rows->held.count].cells);
}

void gf_rows_free(gf_rows *rows)
{
    if (!rows)
        return;
    drop_held_from(rows, 0);
    free(rows->held.items);
    free(rows->columns.items);
    free(rows->cells);
    free(rows->filters.items);
    free(rows->keys.items);
    free(rows->sinks.items);
    free(rows);
}

const gf_field *gf_rows_columns(const gf_rows *rows)
{
    return rows->columns.items;
}

size_t gf_rows_lead_count(const gf_rows *rows)
{
    return rows->lead_count;
}

void gf_refuse_name(gf_span name, const gf_field *fields, const gf_field *more, gf_error *error)
{
    const gf_field *tables[] = {fields, more};
    gf_suggestion nearest = {.typed = name};
    gf_buffer known = {0};
    for (size_t i = 0; i < GF_COUNT(tables); i++) {
        for (const gf_field *field = tables[i]; field && field->name; field++) {
            gf_suggest(&nearest, field->name);
            if (i == 0 || !gf_fields_find(fields, gf_span_of(field->name)))
                gf_buffer_printf(&known, "%s%s", known.size ? ", " : "", field->name);
        }
    }
    if (nearest.best)
        (void)gf_fail(error, "unknown name '%.*s'; did you mean '%s'?", GF_QUOTE(name),
                      nearest.best);
    else
        (void)gf_fail(error, "unknown name '%.*s'; the names are %s", GF_QUOTE(name),
                      gf_buffer_text(&known));
    gf_buffer_free(&known);
}

static bool find_column(const gf_rows *rows, gf_span name, size_t *column, gf_error *error)
{
    const gf_field *field = gf_fields_find(rows->columns.items, name);
    if (field)
        *column = (size_t)(field - rows->columns.items);
    else
        gf_refuse_name(name, rows->columns.items, NULL, error);
    return field != NULL;
}

bool gf_rows_add_filter(gf_rows *rows, const char *where, gf_error *error)
{
    filter added;
    if (!gf_condition_parse(where, &added.condition, error))
        return false;
    const gf_field *field = gf_condition_field(&added.condition, rows->columns.items);
    return find_column(rows, field ? gf_span_of(field->name) : added.condition.name, &added.column,
                       error) &&
           gf_condition_bind(&added.condition, &rows->columns.items[added.column], error) &&
           (GF_PUSH(&rows->filters, added) || gf_fail_memory(error));
}

bool gf_rows_set_order(gf_rows *rows, const char *order, gf_error *error)
{
    gf_span rest = gf_span_of(order), name;
    while (gf_span_split(&rest, ',', &name)) {
        sort_key key = {.descending = gf_span_starts(gf_span_trim(name), "-")};
        if (!find_column(rows, name, &key.column, error))
            return false;
        if (!GF_PUSH(&rows->keys, key))
            return gf_fail_memory(error);
    }
    return true;
}

void gf_rows_set_top(gf_rows *rows, int64_t top)
{
    rows->top = top;
}

bool gf_rows_add_sink(gf_rows *rows, gf_row_sink sink, gf_error *error)
{
    return GF_PUSH(&rows->sinks, sink) || gf_fail_memory(error);
}

static gf_value cell_of(const gf_rows *rows, size_t column, const void *lead, const void *body)
{
    const void *record = column < rows->lead_count ? lead : body;
    return record ? gf_field_get(&rows->columns.items[column], record) : (gf_value){GF_VALUE_NULL};
}

bool gf_rows_match(const gf_rows *rows, const void *lead, const void *body)
{
    for (size_t i = 0; i < rows->filters.count; i++) {
        const filter *where = &rows->filters.items[i];
        if (!gf_condition_holds(&where->condition, cell_of(rows, where->column, lead, body)))
            return false;
    }
    return true;
}

/* "kp=20, kd=5", or "row 7" for a table with no lead. */
static const char *name_row(gf_rows *rows, const void *lead)
{
    gf_buffer name = {0};
    for (size_t i = 0; i < rows->lead_count; i++) {
        gf_buffer_printf(&name, "%s%s=", i ? ", " : "", rows->columns.items[i].name);
        gf_value_format(&name, cell_of(rows, i, lead, NULL), 6);
    }
    if (rows->lead_count == 0)
        gf_buffer_printf(&name, "row %" PRId64, rows->matched);
    const char *kept = gf_arena_text(&rows->checks->arena, gf_buffer_text(&name));
    gf_buffer_free(&name);
    return kept;
}

static void run_checks(gf_rows *rows, const void *lead, const void *body)
{
    for (size_t i = 0; rows->checks && i < rows->checks->list.count; i++) {
        gf_check *check = &rows->checks->list.items[i];
        if (check->column >= 0 &&
            gf_check_test(rows->checks, check, cell_of(rows, (size_t)check->column, lead, body)))
            check->where = name_row(rows, lead);
    }
}

void gf_rows_end_part(gf_rows *rows, const char *file)
{
    for (size_t i = 0; rows->checks && i < rows->checks->list.count; i++) {
        gf_check *check = &rows->checks->list.items[i];
        if (check->column >= 0 && check->tested == check->tested_before_part &&
            gf_check_test(rows->checks, check, (gf_value){GF_VALUE_NULL}))
            check->where = gf_arena_printf(&rows->checks->arena, "%s, which has no rows", file);
        check->tested_before_part = check->tested;
    }
}

/* Nulls come last in either direction. */
static int compare_values(gf_value a, gf_value b, bool descending)
{
    if (a.kind == GF_VALUE_NULL || b.kind == GF_VALUE_NULL)
        return (a.kind == GF_VALUE_NULL) - (b.kind == GF_VALUE_NULL);
    int order;
    if (a.kind == GF_VALUE_TEXT && b.kind == GF_VALUE_TEXT) {
        order = strcmp(a.text, b.text);
    } else {
        const double x =
            a.kind == GF_VALUE_REAL ? a.real : gf_or_default(gf_value_number(a), GF_NONE);
        const double y =
            b.kind == GF_VALUE_REAL ? b.real : gf_or_default(gf_value_number(b), GF_NONE);
        order = (x > y) - (x < y);
    }
    return descending ? -order : order;
}

static int compare_held(const void *first, const void *second)
{
    const held_row *a = first, *b = second;
    for (size_t i = 0; i < a->rows->keys.count; i++) {
        const sort_key key = a->rows->keys.items[i];
        const int order =
            compare_values(a->cells[key.column], b->cells[key.column], key.descending);
        if (order != 0)
            return order;
    }
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static bool misses_top(const gf_rows *rows, const void *lead, const void *body)
{
    if (rows->keys.count == 0)
        return rows->matched > rows->top;
    for (size_t i = 0; rows->cutoff && i < rows->keys.count; i++) {
        const sort_key key = rows->keys.items[i];
        const int order = compare_values(cell_of(rows, key.column, lead, body),
                                         rows->cutoff[key.column], key.descending);
        if (order != 0)
            return order > 0;
    }
    return rows->cutoff || rows->top == 0;
}

static void sort_and_cut(gf_rows *rows)
{
    if (rows->held.count == 0)
        return;
    qsort(rows->held.items, rows->held.count, sizeof(held_row), compare_held);
    if ((int64_t)rows->held.count >= rows->top) {
        rows->cutoff = rows->held.items[rows->top - 1].cells;
        drop_held_from(rows, (size_t)rows->top);
    }
}

gf_value *gf_cells_copy(const gf_value *cells, size_t count)
{
    size_t numbers = 0, characters = 1;
    for (size_t i = 0; i < count; i++) {
        numbers += cells[i].kind == GF_VALUE_NUMBERS ? cells[i].count : 0;
        characters += cells[i].kind == GF_VALUE_TEXT ? strlen(cells[i].text) + 1 : 0;
    }
    gf_value *copy = malloc(count * sizeof *copy + numbers * sizeof(double) + characters);
    if (!copy)
        return NULL;
    double *next_number = (double *)(copy + count);
    char *next_text = (char *)(next_number + numbers);
    for (size_t i = 0; i < count; i++) {
        copy[i] = cells[i];
        if (cells[i].kind == GF_VALUE_NUMBERS) {
            copy[i].numbers =
                memcpy(next_number, cells[i].numbers, cells[i].count * sizeof(double));
            next_number += cells[i].count;
        } else if (cells[i].kind == GF_VALUE_TEXT) {
            copy[i].text = next_text;
            next_text = stpcpy(next_text, cells[i].text) + 1;
        }
    }
    return copy;
}

static bool hold(gf_rows *rows)
{
    const held_row row = {rows, rows->matched, gf_cells_copy(rows->cells, rows->count)};
    if (!row.cells || !GF_PUSH(&rows->held, row)) {
        free(row.cells);
        return gf_fail_environment(&rows->failure,
                                   "out of memory: --sort holds every row; add --top");
    }
    if ((int64_t)rows->held.count / 2 > rows->top)
        sort_and_cut(rows);
    return true;
}

static bool write_row(gf_rows *rows, const gf_value *cells)
{
    for (size_t i = 0; i < rows->sinks.count; i++)
        if (!rows->sinks.items[i].write(rows->sinks.items[i].context, cells, &rows->failure))
            return false;
    return true;
}

bool gf_rows_push(gf_rows *rows, const void *lead, const void *body)
{
    if (rows->failed || !gf_rows_match(rows, lead, body))
        return !rows->failed;
    rows->matched++;
    run_checks(rows, lead, body);
    if (misses_top(rows, lead, body))
        return true;
    for (size_t i = 0; i < rows->count; i++)
        rows->cells[i] = cell_of(rows, i, lead, body);
    rows->failed = !(rows->keys.count > 0 ? hold(rows) : write_row(rows, rows->cells));
    return !rows->failed;
}

int64_t gf_rows_matched(const gf_rows *rows)
{
    return rows->matched;
}

bool gf_rows_failed(const gf_rows *rows)
{
    return rows->failed;
}

bool gf_rows_finish(gf_rows *rows, gf_error *error)
{
    sort_and_cut(rows);
    for (size_t i = 0; i < rows->held.count && !rows->failed; i++)
        rows->failed = !write_row(rows, rows->held.items[i].cells);
    if (rows->failed)
        *error = rows->failure;
    return !rows->failed;
}
