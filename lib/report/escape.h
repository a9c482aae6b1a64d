/* The user's text stays text, whatever it is written into. */
#ifndef GF_REPORT_ESCAPE_H
#define GF_REPORT_ESCAPE_H

#include "core/field.h"

void gf_put_json_string(gf_buffer *out, const char *text); /* with its quotes */
void gf_put_json_value(gf_buffer *out, gf_value value);
/* "name":value. The value of a GF_JSON field is written as it is. */
void gf_put_json_field(gf_buffer *out, const gf_field *field, gf_value value);

/* Quoted where needed; text that a spreadsheet would run as a formula gets an apostrophe. */
void gf_put_csv_value(gf_buffer *out, gf_value value);

/* Control characters and malformed bytes become '?'; line ends and tabs too, unless `multiline`. */
void gf_put_printable(gf_buffer *out, const char *text, bool multiline);

#endif
