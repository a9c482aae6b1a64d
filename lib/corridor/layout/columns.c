#include "corridor/layout/columns.h"
#include "core/text/utf8.h"

static bool is_layout(gf_span head)
{
    return gf_span_contains(head, "\"polygon\"") || gf_span_contains(head, "\"objectgroup\"");
}

gf_text *gf_corridor_open_table(const gf_source *source, const char *what, gf_span *head,
                                gf_error *error)
{
    enum { HEAD_SIZE = 1 << 16 };
    gf_text *text = gf_text_open(source, error);
    if (text && gf_text_peek(text, HEAD_SIZE, head, error) &&
        (!is_layout(*head) || gf_fail_at(error, (gf_place){gf_text_place(text).name},
                                         "this is a layout, not %s; give it with `layout`", what)))
        return text;
    gf_text_close(text);
    return NULL;
}

bool gf_corridor_cell_is(const gf_columns *table, int role, const char *words)
{
    gf_buffer folded = {0};
    const bool is = gf_columns_has(table, role) &&
                    gf_name_is(gf_utf8_fold(gf_columns_text(table, role), &folded), words);
    gf_buffer_free(&folded);
    return is;
}
