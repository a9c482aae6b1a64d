/* Text laid out for a terminal: wrapped paragraphs and aligned tables. */
#include "core/utf8.h"
#include "report/escape.h"
#include "report/writers.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PAGE_WIDTH = 100, FEWEST_DIGITS = 4, MOST_DIGITS = 12 };

void gf_put_wrapped(gf_buffer *out, const char *text, size_t column, size_t indent)
{
    gf_buffer printable = {0};
    gf_put_printable(&printable, text, true);
    gf_span rest = gf_span_of(gf_buffer_text(&printable)), word;
    for (bool first = true; gf_span_word(&rest, &word); first = false) {
        const size_t width = gf_utf8_width(word);
        if (!first && column + 1 + width > PAGE_WIDTH) {
            gf_buffer_printf(out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (!first) {
            gf_buffer_put(out, ' ');
            column++;
        }
        gf_buffer_append(out, word.data, word.size);
        column += width;
    }
    gf_buffer_put(out, '\n');
    gf_buffer_free(&printable);
}

static void put_value(gf_buffer *out, gf_value value, int digits)
{
    if (value.kind == GF_VALUE_NULL)
        gf_buffer_put(out, '-');
    else if (value.kind == GF_VALUE_BOOLEAN)
        gf_buffer_add(out, value.boolean ? "yes" : "no");
    else if (value.kind == GF_VALUE_TEXT)
        gf_put_printable(out, value.text, false);
    else
        gf_value_format(out, value, digits);
}

void gf_put_for_people(gf_buffer *out, gf_value value)
{
    put_value(out, value, FEWEST_DIGITS + 1);
}

typedef struct {
    bool shown, left;
    int digits;
    size_t width;
} column_style;

/* A cell of the table, where row -2 is the names and row -1 the units. */
static gf_span cell_text(const gf_report *report, const gf_excerpt *excerpt, ptrdiff_t row,
                         size_t column, int digits, gf_buffer *scratch)
{
    const gf_field *field = &excerpt->columns[column];
    gf_buffer_clear(scratch);
    if (row == -2)
        gf_put_printable(scratch, field->name, false);
    else if (row == -1)
        gf_report_expand_units(report, field->unit ? field->unit : "", scratch);
    else
        put_value(scratch, gf_excerpt_row(excerpt, (size_t)row)[column], digits);
    return gf_span_of(gf_buffer_text(scratch));
}

/* Times keep their milliseconds, however late they are. */
static int digits_for(const gf_field *field, double largest)
{
    const bool time = field->unit && strcmp(field->unit, "s") == 0;
    return time && largest >= 10 ? (int)fmin(floor(log10(largest)) + 4, MOST_DIGITS + 1)
                                 : FEWEST_DIGITS;
}

static column_style style_of(const gf_report *report, const gf_excerpt *excerpt, size_t column,
                             gf_buffer *scratch)
{
    const gf_field *field = &excerpt->columns[column];
    const ptrdiff_t rows = (ptrdiff_t)gf_excerpt_size(excerpt);
    column_style style = {.shown = !(field->flags & GF_SPARSE)};
    double largest = 0;
    for (ptrdiff_t row = 0; row < rows; row++) {
        const gf_value value = gf_excerpt_row(excerpt, (size_t)row)[column];
        style.shown |= value.kind != GF_VALUE_NULL;
        largest = fmax(largest, fabs(gf_value_number(value)));
    }
    style.shown &= !(field->flags & GF_QUIET);
    style.left = field->type == GF_TEXT || field->choices || field->type == GF_BOOLEAN;
    style.digits = digits_for(field, largest);
    for (ptrdiff_t row = -2; row < rows; row++) {
        const size_t width =
            gf_utf8_width(cell_text(report, excerpt, row, column, style.digits, scratch));
        style.width = width > style.width ? width : style.width;
    }
    return style;
}

static void end_line(gf_buffer *out)
{
    while (out->size > 0 && out->data[out->size - 1] == ' ')
        out->size--;
    if (out->size > 0 && out->data[out->size - 1] != '\n') /* a row of no units is left out */
        gf_buffer_put(out, '\n');
    gf_buffer_add(out, "");
}

void gf_put_text_table(gf_buffer *out, const gf_report *report, const gf_excerpt *excerpt)
{
    const size_t columns = gf_fields_count(excerpt->columns), rows = gf_excerpt_size(excerpt);
    column_style *styles = calloc(columns + 1, sizeof *styles);
    gf_buffer scratch = {0};
    out->failed |= !styles;
    for (size_t column = 0; styles && column < columns; column++)
        styles[column] = style_of(report, excerpt, column, &scratch);

    for (ptrdiff_t row = -2; styles && row < (ptrdiff_t)rows; row++) {
        if (row == (ptrdiff_t)excerpt->head.count && (int64_t)rows < excerpt->count)
            gf_buffer_printf(out, "  ... %" PRId64 " rows left out; --format csv gives them all\n",
                             excerpt->count - (int64_t)rows);
        for (size_t column = 0; column < columns; column++) {
            const column_style style = styles[column];
            const gf_span text = cell_text(report, excerpt, row, column, style.digits, &scratch);
            const int padding = (int)(style.width - gf_utf8_width(text));
            if (style.shown)
                gf_buffer_printf(out, "  %*s%s%*s", style.left ? 0 : padding, "", text.data,
                                 style.left ? padding : 0, "");
        }
        end_line(out);
    }
    gf_buffer_free(&scratch);
    free(styles);
}
