/* Two versions of a table, row by row. */
#include "report/baseline/align.h"
#include "report/baseline/compare.h"

#include <stdlib.h>

enum { OLD, NEW };
enum { CELLS_IN_A_NAME = 2, CELLS_IN_A_ROW = 8, DIGITS = 5 };

typedef struct {
    const char *name;
    bool ignored, is_key, is_file;
    double least_scale;
} column;

typedef struct {
    gf_comparison *comparison;
    const char *name;
    double fraction;
    column *columns;
    size_t width, key_count;
    struct side {
        size_t count;
        const cJSON **cells; /* for each row, a cell for each column, and then the row itself */
    } sides[2];
} table;

static const cJSON **row_at(const table *both, int side, size_t index)
{
    return both->sides[side].cells + index * (both->width + 1);
}

static bool index_cells(table *both, int side, const cJSON *rows)
{
    struct side *version = &both->sides[side];
    const size_t count = (size_t)cJSON_GetArraySize(rows);
    version->cells = calloc(count + 1, (both->width + 1) * sizeof(const cJSON *));
    for (const cJSON *row = rows && version->cells ? rows->child : NULL; row; row = row->next) {
        const cJSON **cells = row_at(both, side, version->count++);
        for (size_t i = 0; i < both->width; i++)
            cells[i] = gf_member_named(row, both->columns[i].name);
        cells[both->width] = row;
    }
    return version->cells != NULL;
}

/* What the cells of one column, on one side, have in common. */
typedef struct {
    bool present, constant, counts_rows;
    double start, least, greatest;
} survey;

static bool starts_file(const table *both, int side, size_t index)
{
    return index == 0 ||
           !gf_json_agrees(gf_member_named(row_at(both, side, index - 1)[both->width], "file"),
                           gf_member_named(row_at(both, side, index)[both->width], "file"), 0, 0);
}

static survey survey_column(const table *both, int side, size_t which)
{
    survey seen = {.constant = true, .counts_rows = true};
    const size_t count = both->sides[side].count;
    for (size_t i = 0; i < count; i++) {
        const cJSON *first = row_at(both, side, 0)[which], *cell = row_at(both, side, i)[which];
        const double number = cJSON_GetNumberValue(cell);
        seen.present |= cell != NULL;
        seen.constant &= gf_json_agrees(first, cell, 0, 0);
        seen.least = fmin(seen.least, number);
        seen.greatest = fmax(seen.greatest, number);
        seen.start = cJSON_GetNumberValue(first);
        seen.counts_rows &=
            starts_file(both, side, i)
                ? number == seen.start
                : number == cJSON_GetNumberValue(row_at(both, side, i - 1)[which]) + 1;
    }
    seen.counts_rows &= !seen.constant;
    return seen;
}

static void choose_treatment(table *both, size_t which)
{
    column *compared = &both->columns[which];
    const survey old = survey_column(both, OLD, which), is = survey_column(both, NEW, which);
    compared->is_file = strcmp(compared->name, "file") == 0;
    compared->is_key = compared->is_file || which < both->key_count;
    if (!old.present && both->sides[OLD].count > 0 && !compared->is_key) {
        compared->ignored = true;
        gf_comparison_skip(both->comparison,
                           gf_format_short("%s.%s", both->name, compared->name).text);
    } else if (compared
                   ->is_file) { /* one file against another is compared whatever they are called */
        compared->ignored = old.constant && is.constant;
    } else if (!compared->is_key) { /* numbering that an extra row has pushed along is no news */
        compared->ignored = old.counts_rows && is.counts_rows && old.start == is.start;
    }
    /* A percentage of a value that is passing through 0 would allow nothing. */
    if (old.least < 0 && old.greatest > 0)
        compared->least_scale = fmax(-old.least, old.greatest) / 10;
}

static bool agree(const table *both, const column *compared, const cJSON *old, const cJSON *is)
{
    if (compared->is_file && cJSON_IsString(old) && cJSON_IsString(is))
        return strcmp(gf_base_name(old->valuestring), gf_base_name(is->valuestring)) == 0;
    return compared->is_key ? gf_json_agrees(old, is, 1e-12, 0)
                            : gf_json_agrees(old, is, both->fraction, compared->least_scale);
}

static double distance(void *context, size_t old_index, size_t new_index)
{
    const table *both = context;
    const cJSON **old = row_at(both, OLD, old_index), **is = row_at(both, NEW, new_index);
    double differing = 0;
    for (size_t i = 0; i < both->width; i++) {
        if (both->columns[i].ignored || agree(both, &both->columns[i], old[i], is[i]))
            continue;
        if (both->columns[i].is_key)
            return GF_NONE;
        differing++;
    }
    return differing > 0 ? differing / (double)both->width : 0;
}

/* "row 7 (t=0.5, gesture=tap)": its keys, and up to `most` other cells. */
static void put_row(gf_buffer *out, const table *both, int side, size_t index, size_t most)
{
    const bool is_main = strcmp(both->name, "rows") == 0;
    gf_buffer_printf(out, "%s%srow %zu%s", is_main ? "" : both->name, is_main ? "" : " ", index + 1,
                     side == OLD ? " of the baseline" : "");
    const cJSON **cells = row_at(both, side, index);
    size_t shown = 0, others = 0;
    for (size_t i = 0; i < both->width; i++) {
        const column *compared = &both->columns[i];
        if (!cells[i] || cJSON_IsNull(cells[i]) || (compared->is_file && compared->ignored) ||
            (!compared->is_key && others++ >= most))
            continue;
        gf_buffer_printf(out, "%s%s=", shown++ ? ", " : " (", compared->name);
        gf_put_json_briefly(out, cells[i], DIGITS);
    }
    gf_buffer_add(out, shown ? ")" : "");
}

static void note_lone_row(table *both, int side, size_t index)
{
    const gf_change change = {side == OLD ? GF_MISSING : GF_ADDED, both->name,
                              .row = side == NEW ? index + 1 : 0,
                              .old_row = side == OLD ? index + 1 : 0};
    if (!gf_comparison_count(both->comparison, change.kind))
        return;
    gf_buffer message = {0};
    put_row(&message, both, side, index, CELLS_IN_A_ROW);
    const cJSON *row = row_at(both, side, index)[both->width];
    gf_comparison_keep(both->comparison, change, side == OLD ? row : NULL, side == NEW ? row : NULL,
                       &message);
}

static void note_pair(table *both, size_t old_index, size_t new_index)
{
    const cJSON **old = row_at(both, OLD, old_index), **is = row_at(both, NEW, new_index);
    for (size_t i = 0; i < both->width; i++) {
        const column *compared = &both->columns[i];
        both->comparison->baseline->compared += !compared->ignored;
        if (compared->ignored || agree(both, compared, old[i], is[i]) ||
            !gf_comparison_count(both->comparison, GF_CHANGED))
            continue;
        gf_buffer message = {0};
        put_row(&message, both, NEW, new_index, both->key_count ? 0 : CELLS_IN_A_NAME);
        gf_buffer_printf(&message, ": %s ", compared->name);
        gf_put_json_move(&message, old[i], is[i]);
        gf_comparison_keep(
            both->comparison,
            (gf_change){GF_CHANGED, both->name, compared->name, new_index + 1, old_index + 1},
            old[i], is[i], &message);
    }
}

static void visit(void *context, size_t old_index, size_t new_index)
{
    if (old_index == GF_NO_ITEM)
        note_lone_row(context, NEW, new_index);
    else if (new_index == GF_NO_ITEM)
        note_lone_row(context, OLD, old_index);
    else
        note_pair(context, old_index, new_index);
}

static void note_lost_columns(table *both, const cJSON *old_row, const cJSON *new_row)
{
    for (const cJSON *cell = old_row && new_row ? old_row->child : NULL; cell; cell = cell->next) {
        if (!cell->string || strcmp(cell->string, "file") == 0 ||
            gf_member_named(new_row, cell->string) ||
            !gf_comparison_count(both->comparison, GF_MISSING))
            continue;
        gf_buffer message = {0};
        gf_buffer_printf(&message, "column %s of %s", cell->string, both->name);
        gf_comparison_keep(both->comparison, (gf_change){GF_MISSING, both->name, cell->string},
                           NULL, NULL, &message);
    }
}

bool gf_compare_table(gf_comparison *comparison, const char *name, const cJSON *old,
                      const cJSON *is, size_t key_count)
{
    enum { MOST_COLUMNS = 256 }; /* far more than any command has; a baseline could claim any */
    const cJSON *old_row = old ? old->child : NULL, *new_row = is ? is->child : NULL;
    const cJSON *model = new_row ? new_row : old_row;
    column columns[MOST_COLUMNS];
    table both = {comparison, name, comparison->baseline->tolerance_percent / 100, columns,
                  .key_count = key_count};
    for (const cJSON *cell = model ? model->child : NULL;
         cell && cell->string && both.width < MOST_COLUMNS; cell = cell->next)
        columns[both.width++] = (column){cell->string};

    note_lost_columns(&both, old_row, new_row);
    bool ok = index_cells(&both, OLD, old) && index_cells(&both, NEW, is);
    for (size_t i = 0; ok && i < both.width; i++)
        choose_treatment(&both, i);
    ok = ok && gf_align(&(gf_alignment){both.sides[OLD].count, both.sides[NEW].count, distance,
                                        visit, &both});
    free(both.sides[OLD].cells);
    free(both.sides[NEW].cells);
    return ok;
}
