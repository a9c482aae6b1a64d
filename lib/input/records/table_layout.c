#include "input/records/table_layout.h"
#include "input/records/column_name.h"
#include "input/records/log_lines.h"

enum { SAMPLE_LINES = 400 };

static const char separators[] = GF_SEPARATORS;

typedef struct {
    gf_span lines[SAMPLE_LINES];
    size_t count;
    gf_table_hints hints;
} sample;

static double share_of_numbers(gf_row_shape shape)
{
    return shape.cells >= 2 && shape.numbers > 0 ? (double)shape.numbers / (double)shape.filled : 0;
}

static bool is_dense(gf_row_shape shape)
{
    return shape.numbers >= 2 && 2 * shape.numbers >= shape.filled;
}

/* Returns the fit, which grows with the share of cells that come out as numbers. A tab or semicolon
 * on most rows is never an accident, where a comma may be a decimal mark. */
static double choose_separator(gf_table_layout *layout, const sample *rows)
{
    if (rows->hints.separator) {
        double fit = 0;
        layout->separator = rows->hints.separator;
        for (size_t i = 0; i < rows->count; i++)
            fit += share_of_numbers(gf_table_shape(layout, rows->lines[i]));
        return fit;
    }
    double fits[sizeof separators] = {0};
    size_t counts[sizeof separators] = {0}, most = 0;
    for (size_t i = 0; separators[i]; i++) {
        layout->separator = separators[i];
        for (size_t j = 0; j < rows->count; j++) {
            const double share = share_of_numbers(gf_table_shape(layout, rows->lines[j]));
            fits[i] += share;
            counts[i] += share > 0;
        }
        most = counts[i] > most ? counts[i] : most;
    }
    size_t best = 0;
    while (separators[best] != ',' && 2 * counts[best] <= most)
        best++;
    const size_t blanks = sizeof separators - 2;
    if (separators[best] == ',' && fits[blanks] > fits[best])
        best = blanks;
    layout->separator = separators[best];

    for (size_t i = 0; most == 0 && rows->count > 0 && i < 2; i++) /* no numbers at all */
        if (gf_span_has(rows->lines[0], separators[i]))
            layout->separator = separators[i];
    return fits[best];
}

/* The commonest width and prefix among the rows that hold numbers; of equals, the later. */
static void find_usual_row(gf_table_layout *layout, const sample *rows)
{
    gf_row_shape shapes[SAMPLE_LINES];
    uint64_t tags[SAMPLE_LINES];
    for (size_t i = 0; i < rows->count; i++) {
        shapes[i] = gf_table_shape(layout, rows->lines[i]);
        tags[i] = gf_table_tag(layout, rows->lines[i]);
    }
    int64_t best = 1;
    for (size_t i = 0; i < rows->count; i++) {
        int64_t as_wide = 0, alike = 0;
        for (size_t j = 0; j < rows->count && shapes[i].numbers > 0; j++) {
            const bool wide =
                shapes[j].numbers > 0 && shapes[j].cells == shapes[i].cells && tags[j] == tags[i];
            as_wide += wide;
            alike += wide && shapes[j].numbers == shapes[i].numbers;
        }
        if (as_wide * SAMPLE_LINES + alike >= best) {
            best = as_wide * SAMPLE_LINES + alike;
            layout->usual = shapes[i];
            layout->example = rows->lines[i];
            layout->tag = tags[i];
            layout->rows = as_wide;
        }
    }
}

/* Notes which decimal marks are used where they cannot be thousands separators. */
static void find_decimal_marks(gf_table_layout *layout, const sample *rows)
{
    const gf_table_layout points = {.decimal_point = true}, commas = {.decimal_comma = true};
    double number;
    for (size_t i = 0; i < rows->count; i++) {
        if (gf_table_shape(layout, rows->lines[i]).cells != layout->usual.cells)
            continue;
        gf_span row = gf_table_row(layout, rows->lines[i]), cell;
        while (gf_table_cell(layout->separator, &row, &cell)) {
            if (gf_span_has(cell, '.'))
                layout->decimal_point |= gf_table_number(&commas, cell, &number) == GF_CELL_NUMBER;
            else if (gf_span_has(cell, ',') && !gf_span_ends_nocase(cell, ","))
                layout->decimal_comma |= gf_table_number(&points, cell, &number) == GF_CELL_NUMBER;
        }
    }
}

static size_t count_cells(const gf_table_layout *layout, gf_span line, bool (*counts)(gf_span cell))
{
    size_t count = 0;
    gf_span row = gf_table_row(layout, line), cell;
    while (gf_table_cell(layout->separator, &row, &cell))
        count += cell.size > 0 && counts(cell);
    return count;
}

static bool is_unit_or_dash(gf_span cell)
{
    return gf_is_unit(cell) || gf_span_is(cell, "-");
}

static bool is_row_of_units(const gf_table_layout *layout, gf_span line)
{
    const gf_row_shape shape = gf_table_shape(layout, line);
    return shape.numbers == 0 && 2 * count_cells(layout, line, is_unit_or_dash) > shape.filled;
}

typedef enum { NO_HEADER, DOUBTFUL, AS_WIDE, NAMED, NAMED_AND_AS_WIDE } header_rank;

static header_rank rank_as_header(const gf_table_layout *layout, gf_span line, gf_row_shape shape,
                                  bool first)
{
    const gf_row_shape usual = layout->usual;
    const bool blanks = layout->separator == ' ';
    if (shape.numbers > 0 || gf_span_starts(gf_span_trim(gf_table_row(layout, line)), "--"))
        return NO_HEADER;
    const bool as_wide =
        blanks || layout->prefixed
            ? shape.cells == usual.cells || (shape.cells == usual.fields &&
                                             (count_cells(layout, line, gf_is_usual_name) > 0 ||
                                              count_cells(layout, line, gf_names_a_vector) > 0))
            : (shape.cells >= usual.filled && 2 * shape.filled > usual.filled) ||
                  (shape.filled == usual.fields && usual.fields < usual.cells);
    if (!as_wide && (blanks || shape.filled < 2))
        return NO_HEADER;
    if (count_cells(layout, line, gf_is_usual_name) > 0)
        return as_wide ? NAMED_AND_AS_WIDE : NAMED;
    if (gf_table_tag(layout, line) != layout->tag)
        return NO_HEADER;
    if (as_wide) /* any sentence splits at its blanks */
        return !blanks || gf_is_comment(line) ? AS_WIDE : first ? DOUBTFUL : NO_HEADER;
    return first ? DOUBTFUL : NO_HEADER;
}

static bool starts_data(const gf_table_layout *layout, gf_span line, gf_row_shape shape)
{
    const gf_row_shape usual = layout->usual;
    return 2 * shape.numbers > usual.numbers && !gf_is_comment(line) &&
           gf_table_tag(layout, line) == layout->tag && shape.cells == usual.cells;
}

/* The header is the likeliest line above the data; of equals, the later. Returns it. */
static gf_span find_header(gf_table_layout *layout, gf_span head)
{
    const bool wordy = layout->usual.numbers == 0; /* then any row could pass for the header */
    header_rank best = NO_HEADER;
    gf_span header = gf_span_of(""), line;
    int64_t number = 1, filled_lines = 0;
    for (; gf_span_split(&head, '\n', &line); number++) {
        const gf_row_shape shape = gf_table_shape(layout, line);
        if (starts_data(layout, line, shape) || (wordy && number > SAMPLE_LINES))
            break;
        if (shape.filled == 0)
            continue;
        if (best && number == layout->header_line + 1 && is_row_of_units(layout, line)) {
            layout->units_line = number;
            continue;
        }
        const header_rank rank = rank_as_header(layout, line, shape, filled_lines++ == 0);
        if (rank > best || (rank == best && rank != NO_HEADER && !wordy)) {
            best = rank;
            header = line;
            layout->header_line = number;
            layout->units_line = 0;
        }
    }
    if (best == DOUBTFUL && filled_lines > 1 && !wordy) /* it must stand right above the data */
        layout->header_line = layout->units_line = 0;
    layout->first_data_line =
        layout->header_line > 0 ? layout->header_line + (layout->units_line > 0) + 1 : 1;
    return header;
}

static gf_span take_given_header(gf_table_layout *layout, gf_span head, int header_line)
{
    gf_span header = gf_span_of(""), next;
    for (int number = 1; number <= header_line && gf_span_split(&head, '\n', &header); number++)
        continue;
    layout->header_line = header_line;
    if (header_line > 0 && gf_span_split(&head, '\n', &next) && is_row_of_units(layout, next))
        layout->units_line = header_line + 1;
    layout->first_data_line = header_line + (layout->units_line > 0) + 1;
    return header;
}

/* Completes a layout that has its separator. Returns the header. */
static gf_span complete(gf_table_layout *layout, const sample *rows, gf_span head)
{
    find_usual_row(layout, rows);
    find_decimal_marks(layout, rows);
    if (rows->hints.header_line == GF_AUTO_INT)
        return find_header(layout, head);
    if (rows->count > 0 && layout->usual.numbers == 0) /* a table of words */
        layout->usual = gf_table_shape(layout, rows->lines[0]);
    return take_given_header(layout, head, rows->hints.header_line);
}

static gf_table_layout layout_for(const sample *rows, gf_span head)
{
    gf_table_layout plain = {0}, prefixed = {.prefixed = true};
    const double fit = choose_separator(&plain, rows);
    const gf_span header = complete(&plain, rows, head);
    plain.certain = plain.header_line > 0 && plain.separator != ' ' &&
                    gf_table_shape(&plain, header).cells == plain.usual.cells &&
                    gf_log_message(header, true).size == header.size;
    if (plain.certain || choose_separator(&prefixed, rows) <= fit + 1e-9)
        return plain;
    complete(&prefixed, rows, head);
    return prefixed;
}

/* A line that is mostly numbers, by its prefix, its likeliest separator and its width. */
static gf_line_signature row_kind(gf_span line)
{
    gf_line_signature kind = {0};
    double best = 0;
    for (size_t i = 0; separators[i] && best < 1 && !gf_is_comment(line); i++) {
        const gf_table_layout layout = {.separator = separators[i], .prefixed = true};
        if (!gf_span_has(line, layout.separator))
            continue;
        const gf_row_shape shape = gf_table_shape(&layout, line);
        if (is_dense(shape) && share_of_numbers(shape) > best) {
            best = share_of_numbers(shape);
            kind = (gf_line_signature){gf_table_tag(&layout, line) + shape.cells * 8 + i, 1};
        }
    }
    return kind;
}

gf_table_layout gf_table_layout_of(gf_span head, gf_table_hints hints)
{
    sample rows = {.hints = hints};
    gf_span below = head, line;
    for (int number = 0; number < hints.header_line && gf_span_split(&below, '\n', &line); number++)
        continue;
    gf_span rest = below;
    while (rows.count < SAMPLE_LINES && gf_span_split(&rest, '\n', &line))
        if (gf_span_trim(line).size > 0)
            rows.lines[rows.count++] = line;
    gf_table_layout layout = layout_for(&rows, head);
    const bool regular = 2 * layout.rows >= (int64_t)rows.count;
    layout.certain &= regular;
    if (layout.certain)
        return layout;

    /* Perhaps the rows come after a long preamble, or are spread thinly among other messages. */
    const gf_line_poll poll = gf_poll_lines(below, row_kind);
    if (poll.votes < 2 || (regular && poll.votes < layout.rows))
        return layout;
    rows.count = 0;
    for (rest = below; rows.count < SAMPLE_LINES && gf_span_split(&rest, '\n', &line);)
        if (row_kind(line).signature == poll.signature)
            rows.lines[rows.count++] = line;
    layout = layout_for(&rows, head);
    layout.certain = false;
    layout.rows = poll.votes;
    return layout;
}
