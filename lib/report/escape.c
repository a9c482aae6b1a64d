#include "report/escape.h"
#include "core/utf8.h"

void gf_put_json_string(gf_buffer *out, const char *text)
{
    gf_buffer_put(out, '"');
    for (gf_span rest = gf_span_of(text); rest.size > 0;) {
        size_t plain = 0;
        while (rest.data[plain] >= ' ' && rest.data[plain] <= '~' && rest.data[plain] != '"' &&
               rest.data[plain] != '\\')
            plain++;
        gf_buffer_append(out, rest.data, plain);
        rest = gf_span_from(rest, plain);
        if (rest.size == 0)
            break;

        const uint32_t code = gf_utf8_next(&rest);
        char bytes[4];
        if (code == '"' || code == '\\' || code == '\n')
            gf_buffer_printf(out, "\\%c", code == '\n' ? 'n' : (char)code);
        else if (gf_is_control(code))
            gf_buffer_printf(out, "\\u%04x", (unsigned)code);
        else
            gf_buffer_append(out, bytes, gf_utf8_encode(code, bytes));
    }
    gf_buffer_put(out, '"');
}

void gf_put_json_value(gf_buffer *out, gf_value value)
{
    /* Most readers of JSON would round a larger integer. */
    const bool too_large = value.kind == GF_VALUE_INTEGER && fabs((double)value.integer) >= 0x1p53;
    if (value.kind == GF_VALUE_NULL) {
        gf_buffer_add(out, "null");
    } else if (value.kind == GF_VALUE_TEXT) {
        gf_put_json_string(out, value.text);
    } else if (value.kind == GF_VALUE_NUMBERS || value.kind == GF_VALUE_NONE || too_large) {
        gf_buffer_put(out, value.kind == GF_VALUE_NUMBERS ? '[' : '"');
        gf_value_format(out, value, 0);
        gf_buffer_put(out, value.kind == GF_VALUE_NUMBERS ? ']' : '"');
    } else {
        gf_value_format(out, value, 0);
    }
}

void gf_put_json_field(gf_buffer *out, const gf_field *field, gf_value value)
{
    gf_put_json_string(out, field->name);
    gf_buffer_put(out, ':');
    if ((field->flags & GF_JSON) && value.kind == GF_VALUE_TEXT)
        gf_buffer_add(out, value.text);
    else
        gf_put_json_value(out, value);
}

static void put_csv_text(gf_buffer *out, const char *text)
{
    const bool formula = *text && strchr("=+-@\t\r", *text);
    const bool quoted = strpbrk(text, ",;\"\n\r\t") != NULL;
    gf_buffer_add(out, quoted ? "\"" : "");
    gf_buffer_add(out, formula ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            gf_buffer_put(out, '"');
        const bool control = (unsigned char)*text < ' ' && !gf_is_space(*text);
        gf_buffer_put(out, (char)(control ? '?' : *text));
    }
    gf_buffer_add(out, quoted ? "\"" : "");
}

void gf_put_csv_value(gf_buffer *out, gf_value value)
{
    if (value.kind == GF_VALUE_TEXT) {
        put_csv_text(out, value.text);
    } else if (value.kind == GF_VALUE_NUMBERS) {
        gf_buffer_put(out, '"');
        gf_value_format(out, value, 0);
        gf_buffer_put(out, '"');
    } else {
        gf_value_format(out, value, 0);
    }
}

void gf_put_printable(gf_buffer *out, const char *text, bool multiline)
{
    for (gf_span rest = gf_span_of(text); rest.size > 0;) {
        const uint32_t code = gf_utf8_next(&rest);
        const bool allowed = multiline && (code == '\n' || code == '\t');
        char bytes[4];
        if ((gf_is_control(code) && !allowed) || code == GF_REPLACEMENT_CHARACTER)
            gf_buffer_put(out, '?');
        else
            gf_buffer_append(out, bytes, gf_utf8_encode(code, bytes));
    }
}
