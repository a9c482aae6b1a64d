/* Records from the rows of a delimited table. */
#include "input/records/column_name.h"
#include "input/records/records_state.h"

#include <inttypes.h>

enum { LONGEST_QUOTED_CELL = 1 << 12 }; /* of those that span lines */

typedef struct {
    size_t cells, used; /* all of a row's, and those up to its last filled one */
} extent;

static void fill_components(gf_records *records, const gf_column *whole, gf_span line)
{
    gf_pair parts[4] = {0};
    const size_t count = whole->text.size > 0 ? gf_vector_parts(whole->text, parts) : 0;
    for (size_t i = 0; i < whole->part_count; i++) {
        gf_column *part = &records->columns.items[whole->first_part + i];
        part->text = count == whole->part_count ? parts[i].value : whole->text;
        part->offset = part->text.data ? (size_t)(part->text.data - line.data) : line.size;
    }
}

static extent fill_cells(gf_records *records, gf_span line)
{
    gf_column *columns = records->columns.items;
    gf_span row = gf_table_row(&records->layout, line), cell;
    extent found = {0};
    for (; gf_table_cell(records->layout.separator, &row, &cell); found.cells++) {
        if (found.cells < records->width) {
            columns[found.cells].text = cell;
            columns[found.cells].offset = (size_t)(cell.data - line.data);
        }
        found.used = cell.size > 0 ? found.cells + 1 : found.used;
    }
    for (size_t i = found.cells; i < records->width; i++) {
        columns[i].text = (gf_span){0};
        columns[i].offset = line.size;
    }
    for (size_t i = 0; records->width < records->columns.count && i < records->width; i++)
        if (columns[i].first_part >= records->width)
            fill_components(records, &columns[i], line);
    records->line = line;
    return found;
}

static bool has_open_quote(gf_span text)
{
    bool open = false;
    for (size_t i = gf_span_has(text, '"') ? 0 : text.size; i < text.size; i++)
        open ^= text.data[i] == '"';
    return open;
}

/* A spreadsheet's cell may hold line ends. The next lines are joined on only if that makes a whole
 * row, so that a stray quote cannot swallow data. */
static bool join_lines(gf_records *records, gf_span *line, gf_error *error)
{
    gf_buffer *joined = &records->joined;
    gf_buffer_clear(joined);
    gf_buffer_append(joined, line->data, line->size + 1);
    gf_span ahead;
    if (!gf_text_peek(records->text, LONGEST_QUOTED_CELL, &ahead, error))
        return false;

    size_t size = 0;
    bool open = true;
    const size_t reach = gf_min_size(ahead.size, LONGEST_QUOTED_CELL);
    for (; size < reach && (open || ahead.data[size] != '\n'); size++)
        open ^= ahead.data[size] == '"';
    gf_buffer_append(joined, ahead.data, size);
    gf_buffer_put(joined, '\n');
    if (joined->failed)
        return gf_fail_memory(error);

    const gf_span row = {joined->data, joined->size - 1};
    const gf_row_shape shape = gf_table_shape(&records->layout, row);
    const bool whole =
        !open && size < LONGEST_QUOTED_CELL && shape.numbers > 0 && shape.cells == records->width;
    *line = whole ? row : (gf_span){joined->data, line->size};
    if (whole)
        gf_text_skip(records->text, size + (size < ahead.size));
    return true;
}

/* Names keep their own characters, so a row is folded only where that makes numbers of its cells.
 */
static gf_span fold_if_numeric(gf_records *records, gf_span line)
{
    const gf_span folded = gf_records_fold(records, line);
    return folded.data != line.data && gf_table_shape(&records->layout, folded).numbers >
                                           gf_table_shape(&records->layout, line).numbers
               ? folded
               : line;
}

/* ---- What a line is */

typedef enum {
    ROW,
    MESSAGE,  /* a comment, a total, a repeated header, or something else that the game logged */
    NEAR_ROW, /* shaped like a row, and from the same logger, but at another level */
    OTHER_HEADER, /* of a second table, if rows follow */
    MISSEPARATED  /* a row, but for its separator */
} line_class;

static bool holds_failed_number(const gf_records *records)
{
    for (size_t i = 0; i < records->width; i++) {
        const gf_span cell = gf_records_text(records, (int)i);
        if (gf_span_starts(cell, "#") || gf_name_is(cell, "nan|nan(ind)|inf|infinity"))
            return true;
    }
    return false;
}

static bool is_plain(const gf_table_layout *layout)
{
    return !layout->prefixed && layout->separator != ' ';
}

/* A line without numbers that has some of the header's names. */
static line_class classify_heading(gf_records *records, gf_span line)
{
    size_t shared = 0, in_place = 0, cells = 0;
    gf_span row = gf_table_row(&records->layout, gf_records_fold(records, line)), cell;
    for (; gf_table_cell(records->layout.separator, &row, &cell); cells++) {

        in_place += cell.size == 0 || (cells < records->width &&
                                       gf_name_is(cell, gf_records_name(records, (int)cells)));
        gf_split_unit(&cell);
        for (size_t i = 0; i < records->width && (cells == 0 || is_plain(&records->layout)); i++)
            shared += cell.size > 0 && gf_name_is(cell, records->columns.items[i].bare_name);
    }
    if (shared == 0 || !records->named)
        return ROW;
    const bool names_vectors = cells == records->layout.usual.fields && cells < records->width;
    const bool is_message = !is_plain(&records->layout) && cells != records->width;
    return in_place == cells || cells < 2 || names_vectors || is_message ? MESSAGE : OTHER_HEADER;
}

static bool fits_another_separator(const gf_table_layout *layout, gf_span line)
{
    for (const char *separator = GF_SEPARATORS; *separator; separator++) {
        const gf_row_shape shape = gf_table_shape(&(gf_table_layout){*separator}, line);
        if (*separator != layout->separator && shape.cells == layout->usual.cells &&
            shape.numbers >= layout->usual.numbers &&
            shape.starts_with_number == layout->usual.starts_with_number &&
            (shape.starts_with_number || shape.numbers > 1))
            return true;
    }
    return false;
}

/* A line without numbers may be a row all the same, for the reader to refuse or fill in: where the
 * rows have one number among words, or need only their first cell, nothing else sets it apart. */
static line_class classify_words(gf_records *records, gf_span line, bool as_wide)
{
    const gf_table_layout *layout = &records->layout;
    const gf_span first = gf_records_text(records, 0);
    if (gf_span_starts(first, "--"))
        return MESSAGE;
    if (as_wide && holds_failed_number(records))
        return ROW;
    if (layout->separator != ' ' && layout->usual.cells > 1 && !as_wide && !layout->prefixed &&
        fits_another_separator(layout, line))
        return MISSEPARATED;
    const line_class heading = classify_heading(records, line);
    if (heading == MESSAGE || (heading == OTHER_HEADER &&
                               (layout->usual.numbers > 1 || layout->usual.starts_with_number)))
        return heading;
    if (records->options.sparse && is_plain(layout) && !layout->usual.starts_with_number)
        return ROW;
    return as_wide && layout->usual.numbers == 1 && layout->usual.cells > 1 &&
                   layout->separator != ' '
               ? ROW
               : MESSAGE;
}

static gf_span first_word(gf_span line)
{
    enum { SHORTEST = 3 };
    gf_span word = {line.data, 0};
    for (size_t i = 0; i < line.size && (gf_is_letter(line.data[i]) || word.size < SHORTEST); i++)
        word = gf_is_letter(line.data[i]) ? (gf_span){word.data, word.size + 1}
                                          : (gf_span){line.data + i + 1, 0};
    return word;
}

static bool is_from_same_logger(const gf_table_layout *layout, gf_span line)
{
    return gf_hash_letters(0, first_word(line)) == gf_hash_letters(0, first_word(layout->example));
}

static line_class classify(gf_records *records, gf_span line, extent row)
{
    const gf_table_layout *layout = &records->layout;
    const gf_row_shape usual = layout->usual;
    if (gf_is_comment(line) || gf_span_starts(line, "```"))
        return MESSAGE;
    if (usual.numbers == 0) /* a table of words */
        return ROW;
    const bool as_wide = row.cells == usual.cells;
    if (layout->prefixed && gf_table_tag(layout, line) != layout->tag)
        return as_wide && is_from_same_logger(layout, line) &&
                       gf_table_shape(layout, line).numbers == usual.numbers
                   ? NEAR_ROW
                   : MESSAGE;
    if (as_wide && gf_table_is_figure(gf_records_text(records, 0)))
        return ROW;

    const gf_row_shape shape = gf_table_shape(layout, line);
    const bool has_words = shape.numbers < shape.filled, few = 2 * shape.numbers < usual.numbers;
    if (gf_name_is(gf_records_text(records, 0), "total|totals|sum|average"))
        return MESSAGE;
    if (shape.numbers == 0)
        return classify_words(records, line, as_wide);
    if (as_wide)
        return layout->separator == ' ' && few && !holds_failed_number(records) ? MESSAGE : ROW;
    if (!is_plain(layout))
        return has_words ? MESSAGE : ROW;
    return (usual.starts_with_number ? !shape.starts_with_number && has_words : few) ? MESSAGE
                                                                                     : ROW;
}

/* ---- Reading */

static bool check_row(const gf_records *records, extent row, gf_error *error)
{
    const gf_table_layout *layout = &records->layout;
    const gf_place place = gf_records_place(records, -1);
    if (records->tally.other_header_line > 0)
        return gf_fail_at(error, ((gf_place){place.name, records->tally.other_header_line}),
                          "a second header, which differs from the one on line %" PRId64
                          "; give each table as a file of its own",
                          layout->header_line);
    if (row.used <= records->width)
        return true;
    if (layout->usual.cells > records->width && layout->decimal_point)
        return gf_fail_at(error, place,
                          "the rows have %zu cells, and the header names only %zu; add the name, "
                          "or the separator, that it lacks",
                          row.used, records->width);
    return gf_fail_at(error, place,
                      "the row has %zu cells and the table %zu columns; a number with a decimal "
                      "comma needs quotes, or semicolons between cells",
                      row.used, records->width);
}

static void set_aside(gf_records *records, line_class class)
{
    if (class == OTHER_HEADER && records->tally.other_header_line == 0)
        records->tally.other_header_line = gf_records_place(records, -1).line;
    if (class == NEAR_ROW)
        gf_records_drop(records);
    else
        gf_records_skip(records);
}

static gf_read read_row(gf_records *records, gf_error *error)
{
    const gf_table_layout *layout = &records->layout;
    gf_span line;
    gf_read read;
    while ((read = gf_text_line(records->text, &line, error)) == GF_READ_OK) {
        if (records->named && is_plain(layout) && has_open_quote(line) &&
            !join_lines(records, &line, error))
            return GF_READ_FAILED;
        line = fold_if_numeric(records, line);
        const extent row = fill_cells(records, line);
        if (row.used == 0 && (!layout->prefixed || gf_span_trim(line).size == 0))
            continue;
        const line_class class = classify(records, line, row);
        if (class == MISSEPARATED) {
            (void)gf_fail_at(
                error, gf_records_place(records, -1),
                "'%.*s' looks like a row, but its cells are not parted by %s as the others' are",
                GF_QUOTE(line), gf_separator_name(layout->separator).text);
            return GF_READ_FAILED;
        }
        if (class != ROW)
            set_aside(records, class);
        else if (!check_row(records, row, error))
            return GF_READ_FAILED;
        else if (gf_line_is_unended(line) && row.cells < layout->usual.cells &&
                 !records->options.sparse)
            records->tally.cut_at_line = gf_records_place(records, -1).line;
        else
            return GF_READ_OK;
    }
    return read;
}

bool gf_records_start_table(gf_records *records, gf_table_layout layout, gf_error *error)
{
    layout.example.data = gf_arena_copy(
        &records->names, layout.example.size ? layout.example.data : "", layout.example.size);
    if (!layout.example.data)
        return gf_fail_memory(error);
    records->layout = layout;
    records->form = GF_RECORDS_TABLE;
    records->read = read_row;
    return gf_records_read_header(records, error) &&
           (records->columns.count > 0 ||
            gf_fail(error,
                    "%s: holds no records; it should be a table, JSON, or lines such as t=0.1 x=2",
                    gf_text_place(records->text).name));
}
