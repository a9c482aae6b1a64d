/* GitHub-flavoured Markdown, for a job summary or a comment on a change. */
#include "report/escape.h"
#include "report/write/document.h"
#include "report/write/writers.h"

/* Indented, since no text can close such a block as it could a fenced one. */
static void put_code(gf_buffer *out, const char *lines)
{
    gf_buffer printable = {0};
    gf_put_printable(&printable, lines, true);
    gf_span rest = gf_span_of(gf_buffer_text(&printable)), line;
    while (gf_span_split(&rest, '\n', &line))
        if (line.size > 0 || rest.data)
            gf_buffer_printf(out, "    %.*s\n", (int)line.size, line.data);
    gf_buffer_put(out, '\n');
    out->failed |= printable.failed;
    gf_buffer_free(&printable);
}

static const gf_dialect markdown = {
    .tags =
        {
            [GF_TITLE] = {"## ", "\n\n"},
            [GF_HEADING] = {"### ", "\n\n"},
            [GF_VERDICT] = {"**", "**\n\n"},
            [GF_PARAGRAPH] = {NULL, "\n\n"},
            [GF_BULLETS] = {NULL, "\n"},
            [GF_BULLET] = {"- ", "\n"},
            [GF_TABLE] = {NULL, "\n"},
            [GF_HEAD_ROW] = {"|", "\n"},
            [GF_RULE_ROW] = {"|", "\n"},
            [GF_RULE_CELL] = {"---|"},
            [GF_RULE_NUMBER] = {"---:|"},
            [GF_ROW] = {"|", "\n"},
            [GF_HEAD_CELL] = {" ", " |"},
            [GF_HEAD_NUMBER] = {" ", " |"},
            [GF_CELL] = {" ", " |"},
            [GF_NUMBER] = {" ", " |"},
            [GF_BAD] = {"**", "**"},
            [GF_DOUBTFUL] = {"**", "**"},
            [GF_REMEDY] = {"\n  - "},
            [GF_FOLD] = {"<details>", "</details>\n\n"},
            [GF_FOLD_TITLE] = {"<summary>", "</summary>\n\n"},
        },
    .put_text = gf_put_markdown_text,
    .put_code = put_code,
    .examples = 3,
    .side_rows = 40,
};

void gf_put_markdown(gf_buffer *out, const gf_report *report, const gf_excerpt *rows)
{
    gf_put_document(out, &markdown, report, rows, NULL);
}
