/* The columns of a log, and finding them by name. */
#include "core/text/number.h"
#include "core/text/utf8.h"
#include "input/records/records_state.h"

void gf_records_set_unit(gf_records *records, gf_column *column, gf_span unit)
{
    column->unit = gf_arena_copy(&records->names, unit.data, unit.size);
    column->seconds_per_unit = gf_seconds_per(unit);
}

void gf_records_set_alias(gf_records *records, gf_column *column, gf_span alias)
{
    column->alias = gf_arena_copy(&records->names, alias.data, alias.size);
}

/* "pos[1]" is pos.y, and "x[0]" the first x. */
static gf_span without_index(gf_span name, char path[GF_LONGEST_PATH])
{
    const char *bracket = memrchr(name.data, '[', name.size);
    const gf_span stem = {name.data, bracket ? (size_t)(bracket - name.data) : 0};
    const int index = bracket ? gf_index_in(gf_span_from(name, stem.size)) : -1;
    if (index >= 0 && index < 4 && gf_names_a_vector(stem))
        return gf_component_name(stem, (gf_span){&"xyzw"[index], 1}, path);
    return index == 0 && stem.size > 0 ? stem : name;
}

gf_column *gf_records_add_column(gf_records *records, gf_span name, gf_error *error)
{
    if (records->columns.count == GF_MAX_COLUMNS) {
        (void)gf_fail_at(error, gf_records_place(records, -1), "too many columns; the limit is %d",
                         GF_MAX_COLUMNS);
        return NULL;
    }
    const gf_digits number = gf_format_exact((double)records->columns.count + 1);
    name = name.size > 0 ? (gf_span){name.data, gf_min_size(name.size, GF_LONGEST_PATH)}
                         : gf_span_of(number.text);
    gf_column column = {.name = {gf_arena_copy(&records->names, name.data, name.size), name.size}};
    gf_buffer folded = {0};
    char path[GF_LONGEST_PATH];
    name = gf_utf8_fold(name, &folded);
    gf_records_set_unit(records, &column, gf_split_unit(&name));
    name = without_index(name, path);
    column.bare_name = gf_arena_copy(&records->names, name.data, name.size);
    column.short_name = gf_short_name(name);
    gf_buffer_free(&folded);
    if (!records->names.failed && GF_PUSH(&records->columns, column))
        return &records->columns.items[records->columns.count - 1];
    (void)gf_fail_memory(error);
    return NULL;
}

void gf_records_clear(gf_records *records)
{
    records->next_claim = 0;
    for (size_t i = 0; i < records->columns.count; i++) {
        gf_column *column = &records->columns.items[i];
        column->claimed = false;
        column->text = (gf_span){0};
        column->offset = 0;
        column->node = NULL;
    }
}

/* Keys usually come in the same order in every record, so the search starts after the last one. */
static gf_column *unclaimed(gf_records *records, gf_span name, bool exactly)
{
    const size_t count = records->columns.count;
    for (size_t tried = 0, at = records->next_claim; tried < count; tried++, at++) {
        at = at < count ? at : 0;
        gf_column *column = &records->columns.items[at];
        const bool matches = exactly ? column->name.size == name.size &&
                                           memcmp(column->name.data, name.data, name.size) == 0
                                     : gf_name_is(name, column->name.data);
        if (matches && !column->claimed)
            return column;
    }
    return NULL;
}

gf_column *gf_records_claim(gf_records *records, gf_span name, gf_error *error)
{
    name.size = gf_min_size(name.size, GF_LONGEST_PATH);
    gf_column *column = unclaimed(records, name, true);
    if (!column)
        column = unclaimed(records, name, false);
    if (!column)
        column = gf_records_add_column(records, name, error);
    if (column) {
        column->claimed = true;
        records->next_claim = (size_t)(column - records->columns.items) + 1;
    }
    return column;
}

size_t gf_records_column_count(const gf_records *records)
{
    return records->columns.count;
}

bool gf_records_have_names(const gf_records *records)
{
    return records->named;
}

const char *gf_records_name(const gf_records *records, int column)
{
    return records->columns.items[column].name.data;
}

const char *gf_records_unit(const gf_records *records, int column)
{
    return records->columns.items[column].unit;
}

bool gf_records_has_time_unit(const gf_records *records, int column)
{
    return gf_seconds_per(gf_span_of(gf_records_unit(records, column))) > 0;
}

/* A column's own name comes before its name without a unit, and that before its short name
 * and its alias. */
static int find_one(const gf_records *records, gf_span name)
{
    int found = -1;
    size_t best = 4;
    for (size_t i = 0; i < records->columns.count; i++) {
        const gf_column *column = &records->columns.items[i];
        const char *const names[] = {column->name.data, column->bare_name, column->short_name,
                                     column->alias};
        for (size_t rank = 0; rank < best; rank++) {
            if (names[rank] && gf_name_is(name, names[rank])) {
                best = rank;
                found = (int)i;
            }
        }
    }
    return found;
}

int gf_records_find(const gf_records *records, const char *names)
{
    gf_span rest = gf_span_of(names), name;
    int column = -1;
    while (column < 0 && gf_span_split(&rest, '|', &name))
        column = find_one(records, name);
    return column;
}

int gf_records_numbered(const gf_records *records, const char *text)
{
    const size_t count =
        records->form == GF_RECORDS_TABLE ? records->width : records->columns.count;
    int64_t number;
    return gf_parse_integer(gf_span_of(text), &number) && number >= 1 && number <= (int64_t)count
               ? (int)number - 1
               : -1;
}

int gf_records_vector(const gf_records *records, int column, int *first)
{
    *first = (int)records->columns.items[column].first_part;
    return (int)records->columns.items[column].part_count;
}

bool gf_records_is_part(const gf_records *records, int column)
{
    return records->columns.items[column].is_part;
}

bool gf_records_refuse_twin(const gf_records *records, int column, const char *option,
                            gf_error *error)
{
    const char *name = gf_records_name(records, column);
    for (int other = column + 1; other < (int)records->columns.count; other++)
        if (strcmp(name, gf_records_name(records, other)) == 0)
            return gf_fail(error, "%s: columns %d and %d are both called '%s'; rename one%s%s",
                           gf_text_place(records->text).name, column + 1, other + 1, name,
                           option ? ", or choose by number with " : "", option ? option : "");
    return true;
}

bool gf_records_require(const gf_records *records, const char *chosen, const char *usual,
                        const char *option, int *column, gf_error *error)
{
    const char *names = chosen ? chosen : usual;
    *column = gf_records_find(records, names);
    if (*column >= 0)
        return gf_records_refuse_twin(records, *column, option, error);
    if (chosen && (*column = gf_records_numbered(records, chosen)) >= 0)
        return true;

    const char *file = gf_text_place(records->text).name;
    if (records->columns.count == 0)
        return gf_fail(error, "%s: holds no records", file);
    gf_buffer known = {0};
    for (size_t i = 0; i < records->columns.count && known.size < 400; i++)
        gf_buffer_printf(&known, "%s%.40s", i ? ", " : "", gf_records_name(records, (int)i));
    gf_error_set(error, GF_BAD_INPUT, "%s: has no column '%.*s'; %sits columns are %s%s%s", file,
                 (int)strcspn(names, "|"), names, records->named ? "" : "it has no header, so ",
                 gf_buffer_text(&known), option ? ". Choose one by name or number with " : "",
                 option ? option : "");
    gf_buffer_free(&known);
    return false;
}
