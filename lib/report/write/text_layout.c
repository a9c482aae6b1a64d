/* Text laid out for a terminal: wrapped paragraphs and aligned tables. */
#include "core/text/utf8.h"
#include "report/escape.h"
#include "report/write/writers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/ioctl.h>

enum { NARROWEST_PAGE = 60, WIDEST_PAGE = 100 };

static size_t page_width = WIDEST_PAGE;

size_t gf_page_width(void)
{
    return page_width;
}

void gf_fit_page_to(FILE *stream)
{
    struct winsize window;
    if (ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 && window.ws_col >= NARROWEST_PAGE)
        page_width = gf_min_size(window.ws_col, WIDEST_PAGE);
}

void gf_put_wrapped(gf_buffer *out, const char *text, size_t column, size_t indent)
{
    gf_buffer printable = {0};
    gf_put_printable(&printable, text, true);
    gf_span rest = gf_span_of(gf_buffer_text(&printable)), word;
    for (const char *previous = NULL; gf_span_word(&rest, &word); previous = rest.data) {
        const size_t width = gf_utf8_width(word);
        const size_t gap = previous ? (size_t)(word.data - previous) : 0;
        if (previous && column + gap + width > page_width) {
            gf_buffer_printf(out, "\n%*s", (int)indent, "");
            column = indent;
        } else {
            gf_buffer_printf(out, "%*s", (int)gap, "");
            column += gap;
        }
        gf_buffer_append(out, word.data, word.size);
        column += width;
    }
    gf_buffer_put(out, '\n');
    gf_buffer_free(&printable);
}

typedef struct {
    gf_column_style style;
    size_t width;
} column_layout;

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
        gf_put_human_value(scratch, gf_excerpt_row(excerpt, (size_t)row)[column], digits);
    return gf_span_of(gf_buffer_text(scratch));
}

static column_layout layout_of(const gf_report *report, const gf_excerpt *excerpt, size_t column,
                               gf_buffer *scratch)
{
    column_layout layout = {gf_excerpt_style(excerpt, column)};
    for (ptrdiff_t row = -2; row < (ptrdiff_t)gf_excerpt_size(excerpt); row++) {
        const size_t width =
            gf_utf8_width(cell_text(report, excerpt, row, column, layout.style.digits, scratch));
        layout.width = width > layout.width ? width : layout.width;
    }
    return layout;
}

static void end_line(gf_buffer *out)
{
    while (out->size > 0 && out->data[out->size - 1] == ' ')
        out->size--;
    if (out->size > 0 && out->data[out->size - 1] != '\n') /* a row of no units is left out */
        gf_buffer_put(out, '\n');
    gf_buffer_add(out, "");
}

void gf_put_text_table(gf_buffer *out, const gf_report *report, const gf_excerpt *rows,
                       const char *fuller)
{
    const size_t columns = gf_fields_count(rows->columns);
    column_layout *layouts = calloc(columns + 1, sizeof *layouts);
    gf_buffer scratch = {0};
    out->failed |= !layouts;
    for (size_t column = 0; layouts && column < columns; column++)
        layouts[column] = layout_of(report, rows, column, &scratch);

    for (ptrdiff_t row = -2; layouts && row < (ptrdiff_t)gf_excerpt_size(rows); row++) {
        const int64_t gap = row < 0 ? 0 : gf_excerpt_gap(rows, (size_t)row);
        if (gap > 0)
            gf_buffer_printf(out, "  ... %" PRId64 " row%s left out; %s gives them all\n", gap,
                             gf_plural(gap), fuller);
        for (size_t column = 0; column < columns; column++) {
            const gf_column_style style = layouts[column].style;
            const gf_span text = cell_text(report, rows, row, column, style.digits, &scratch);
            const int padding = (int)(layouts[column].width - gf_utf8_width(text));
            if (style.shown)
                gf_buffer_printf(out, "  %*s%s%*s", style.numeric ? padding : 0, "", text.data,
                                 style.numeric ? 0 : padding, "");
        }
        end_line(out);
    }
    gf_buffer_free(&scratch);
    free(layouts);
}
