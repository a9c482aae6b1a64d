/* The report as a marked-up document. document.c decides what it says; a dialect, how that is
 * spelled. */
#ifndef GF_REPORT_WRITE_DOCUMENT_H
#define GF_REPORT_WRITE_DOCUMENT_H

#include "report/excerpt.h"

typedef enum {
    GF_TITLE,
    GF_HEADING,
    GF_VERDICT,
    GF_PARAGRAPH,
    GF_BULLETS,
    GF_BULLET,
    GF_TABLE,
    GF_HEAD_ROW,
    GF_RULE_ROW, /* under the head row, where Markdown sets each column's alignment */
    GF_RULE_CELL,
    GF_RULE_NUMBER,
    GF_ROW,
    GF_HEAD_CELL,
    GF_HEAD_NUMBER,
    GF_CELL,
    GF_NUMBER,
    GF_GOOD,
    GF_BAD,
    GF_DOUBTFUL,
    GF_NEUTRAL,
    GF_REMEDY,
    GF_FOLD, /* a part that the reader opens; it starts with a GF_FOLD_TITLE */
    GF_FOLD_TITLE,
    GF_ELEMENT_COUNT
} gf_element;

typedef struct {
    struct {
        const char *open, *close; /* either may be NULL */
    } tags[GF_ELEMENT_COUNT];
    void (*put_text)(gf_buffer *out, const char *text);
    void (*put_code)(gf_buffer *out, const char *lines);
    int examples; /* of each kind of finding */
    int64_t side_rows;
} gf_dialect;

/* `rows` is NULL if there is no main table. `picture` is markup for the plot, or NULL. */
void gf_put_document(gf_buffer *out, const gf_dialect *dialect, const gf_report *report,
                     const gf_excerpt *rows, const char *picture);

#endif
