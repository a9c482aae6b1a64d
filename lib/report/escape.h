/* The user's text stays text, whatever it is written into. */
#ifndef GF_REPORT_ESCAPE_H
#define GF_REPORT_ESCAPE_H

#include "core/field.h"
#include "core/text/utf8.h"

/* A control character, a malformed byte, or one of the two codes that XML forbids outright. */
static inline bool gf_is_unprintable(uint32_t code)
{
    return gf_is_control(code) || (code >= GF_REPLACEMENT_CHARACTER && code <= 0xFFFF);
}

void gf_put_json_string(gf_buffer *out, const char *text); /* with its quotes */
void gf_put_json_value(gf_buffer *out, gf_value value);
/* The same, except that the text of a GF_JSON field is written as it is. */
void gf_put_json_content(gf_buffer *out, const gf_field *field, gf_value value);
/* "name":content */
void gf_put_json_field(gf_buffer *out, const gf_field *field, gf_value value);

/* Quoted where needed; text that a spreadsheet would run as a formula gets an apostrophe. */
void gf_put_csv_value(gf_buffer *out, gf_value value);

/* Control characters and malformed bytes become '?'; line ends and tabs too, unless `multiline`. */
void gf_put_printable(gf_buffer *out, const char *text, bool multiline);

/* Printable text for an element or a quoted attribute, in XML or HTML. */
void gf_put_xml_text(gf_buffer *out, const char *text, bool multiline);

/* Printable text for a line of Markdown or a cell of its tables. */
void gf_put_markdown_text(gf_buffer *out, const char *text);

/* One word of a POSIX shell command, quoted where needed. */
void gf_put_shell_word(gf_buffer *out, const char *word);

#endif
