#include "input/table_layout.h"

enum { SAMPLE_LINES = 400 };

typedef struct {
    gf_span lines[SAMPLE_LINES];
    size_t count;
} sample;

/* Grows with the share of cells that come out as numbers. */
static double fit_of(const gf_table_layout *layout, const sample *head, size_t *rows)
{
    double fit = 0;
    *rows = 0;
    for (size_t i = 0; i < head->count; i++) {
        const gf_row_shape shape =
            gf_table_shape(layout->separator, gf_table_row(layout, head->lines[i]));
        if (shape.cells >= 2 && shape.numbers > 0) {
            fit += (double)shape.numbers / (double)shape.filled;
            ++*rows;
        }
    }
    return fit;
}

/* A tab or semicolon on most rows is never an accident, where a comma may be a decimal mark. */
static double choose_separator(gf_table_layout *layout, const sample *head)
{
    static const char separators[] = "\t;|, ";
    double fits[sizeof separators];
    size_t rows[sizeof separators], most_rows = 0;
    for (size_t i = 0; separators[i]; i++) {
        layout->separator = separators[i];
        fits[i] = fit_of(layout, head, &rows[i]);
        most_rows = rows[i] > most_rows ? rows[i] : most_rows;
    }
    size_t best = 0;
    while (separators[best] != ',' && 2 * rows[best] <= most_rows)
        best++;
    if (separators[best] == ',' && fits[best + 1] > fits[best])
        best++;
    layout->separator = separators[best];

    for (size_t i = 0; most_rows == 0 && i < 2; i++) /* no numbers at all */
        if (gf_span_has(head->lines[0], separators[i]))
            layout->separator = separators[i];
    return fits[best];
}

static bool has_prefixes(const sample *head)
{
    const gf_table_layout prefixed = {.prefixed = true};
    size_t count = 0;
    for (size_t i = 0; i < head->count; i++)
        count += !gf_span_starts(head->lines[i], "#") &&
                 gf_table_row(&prefixed, head->lines[i]).size < head->lines[i].size;
    return count >= 2;
}

/* The commonest shape among the rows that hold numbers; of equals, the later. */
static gf_row_shape usual_shape(const gf_row_shape *shapes, size_t count)
{
    gf_row_shape usual = {0};
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < count && shapes[i].numbers > 0; j++)
            alike += shapes[j].cells == shapes[i].cells && shapes[j].numbers == shapes[i].numbers;
        if (alike > 0 && alike >= best) {
            best = alike;
            usual = shapes[i];
        }
    }
    return usual;
}

static bool could_be_header(const gf_table_layout *layout, gf_row_shape line, gf_row_shape usual)
{
    if (line.numbers > 0 || line.filled == 0 || line.units == line.filled)
        return false;
    if (usual.cells > 0 && (layout->separator == ' ' || layout->prefixed))
        return line.cells == usual.cells;
    return line.filled >= gf_min_size(usual.filled, 2);
}

/* The header is the fullest line of words above the data. */
static void find_header(gf_table_layout *layout, const sample *head, const gf_row_shape *shapes,
                        gf_row_shape usual)
{
    size_t fullest = 0, line = 0;
    for (; line < head->count; line++) {
        const gf_row_shape shape = shapes[line];
        if (2 * shape.numbers > usual.numbers && 2 * shape.cells > usual.cells &&
            !gf_span_starts(head->lines[line], "#"))
            break;
        const bool rule =
            gf_span_starts(gf_span_trim(gf_table_row(layout, head->lines[line])), "--");
        if (could_be_header(layout, shape, usual) && !rule &&
            shape.filled >= fullest + (usual.numbers == 0)) {
            fullest = shape.filled;
            layout->header_line = (int64_t)line + 1;
        }
    }
    const size_t below = (size_t)layout->header_line;
    if (below > 0 && below < line && shapes[below].filled > 0 &&
        shapes[below].units == shapes[below].filled)
        layout->units_line = layout->header_line + 1;
    layout->first_data_line =
        below > 0 ? layout->header_line + (layout->units_line > 0) + 1 : (int64_t)line + 1;
}

/* Notes which decimal marks are used where they cannot be thousands separators. */
static void find_decimal_marks(gf_table_layout *layout, const sample *head)
{
    const gf_table_layout points = {.decimal_point = true}, commas = {.decimal_comma = true};
    double number;
    for (size_t i = (size_t)layout->first_data_line - 1; i < head->count; i++) {
        gf_span row = gf_table_row(layout, head->lines[i]), cell;
        while (gf_table_cell(layout->separator, &row, &cell)) {
            if (gf_span_has(cell, ','))
                layout->decimal_comma |= gf_table_number(&points, cell, &number) == GF_CELL_NUMBER;
            else if (gf_span_has(cell, '.'))
                layout->decimal_point |= gf_table_number(&commas, cell, &number) == GF_CELL_NUMBER;
        }
    }
}

gf_table_layout gf_table_layout_of(gf_span text)
{
    sample head = {.count = 0};
    while (head.count < SAMPLE_LINES && gf_span_split(&text, '\n', &head.lines[head.count]))
        head.count++;

    gf_table_layout layout = {0}, prefixed = {.prefixed = true};
    const double fit = choose_separator(&layout, &head);
    if (has_prefixes(&head) && choose_separator(&prefixed, &head) > fit + 1e-9)
        layout = prefixed;

    gf_row_shape shapes[SAMPLE_LINES] = {{0}};
    for (size_t i = 0; i < head.count; i++)
        shapes[i] = gf_table_shape(layout.separator, gf_table_row(&layout, head.lines[i]));
    const gf_row_shape usual = usual_shape(shapes, head.count);
    layout.width = usual.cells;
    find_header(&layout, &head, shapes, usual);
    find_decimal_marks(&layout, &head);
    return layout;
}
