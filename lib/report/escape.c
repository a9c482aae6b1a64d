#include "report/escape.h"

/* How much of the start of `text` neither JSON nor CSV would change. */
static size_t plain_size(const char *text)
{
    size_t size = 0;
    while (text[size] >= ' ' && text[size] <= '~' && text[size] != '"' && text[size] != '\\')
        size++;
    return size;
}

void gf_put_json_string(gf_buffer *out, const char *text)
{
    gf_buffer_put(out, '"');
    for (gf_span rest = gf_span_of(text); rest.size > 0;) {
        const size_t plain = plain_size(rest.data);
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

void gf_put_json_content(gf_buffer *out, const gf_field *field, gf_value value)
{
    if ((field->flags & GF_JSON) && value.kind == GF_VALUE_TEXT)
        gf_buffer_add(out, value.text);
    else
        gf_put_json_value(out, value);
}

void gf_put_json_field(gf_buffer *out, const gf_field *field, gf_value value)
{
    gf_put_json_string(out, field->name);
    gf_buffer_put(out, ':');
    gf_put_json_content(out, field, value);
}

static void put_csv_text(gf_buffer *out, const char *text)
{
    const bool formula = *text && strchr("=+-@\t\r", *text);
    const bool quoted = strpbrk(text, ",;\"\n\r\t") != NULL;
    gf_buffer_add(out, quoted ? "\"" : "");
    gf_buffer_add(out, formula ? "'" : "");
    const size_t plain = plain_size(text);
    gf_buffer_append(out, text, plain);
    for (gf_span rest = gf_span_of(text + plain); rest.size > 0;) {
        uint32_t code = gf_utf8_next(&rest);
        if (code == '"')
            gf_buffer_put(out, '"');
        if (gf_is_control(code) && code != '\n' && code != '\t')
            code = '?';
        char bytes[4];
        gf_buffer_append(out, bytes, gf_utf8_encode(code, bytes));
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
        if (gf_is_unprintable(code) && !allowed)
            gf_buffer_put(out, '?');
        else
            gf_buffer_append(out, bytes, gf_utf8_encode(code, bytes));
    }
}

/* Adds printable `text` through `put`, which sees each character with those on either side. */
static void put_each(gf_buffer *out, const char *text, bool multiline,
                     void (*put)(gf_buffer *out, char before, const char *at))
{
    gf_buffer printable = {0};
    gf_put_printable(&printable, text, multiline);
    for (size_t i = 0; i < printable.size; i++)
        put(out, (char)(i ? printable.data[i - 1] : ' '), printable.data + i);
    out->failed |= printable.failed;
    gf_buffer_free(&printable);
}

static void put_xml_character(gf_buffer *out, char before, const char *at)
{
    (void)before;
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    const char *found = strchr(special, *at);
    if (found)
        gf_buffer_add(out, entities[found - special]);
    else
        gf_buffer_put(out, *at);
}

void gf_put_xml_text(gf_buffer *out, const char *text, bool multiline)
{
    put_each(out, text, multiline, put_xml_character);
}

static bool is_alphanumeric(char c)
{
    return gf_is_letter(c) || gf_is_digit(c);
}

/* The source should read well too, so settling_time<0.9 is left as it is. */
static void put_markdown_character(gf_buffer *out, char before, const char *at)
{
    const bool in_word = is_alphanumeric(before) && is_alphanumeric(at[1]);
    const bool could_open_tag = *at == '<' && (strchr(at, '>') || !strchr(" =-.0123456789", at[1]));
    if (could_open_tag || *at == '&') {
        put_xml_character(out, before, at);
        return;
    }
    if (strchr("\\`*[]|~#$", *at) || (*at == '_' && !in_word))
        gf_buffer_put(out, '\\');
    gf_buffer_put(out, *at);
}

void gf_put_markdown_text(gf_buffer *out, const char *text)
{
    put_each(out, text, false, put_markdown_character);
}

void gf_put_shell_word(gf_buffer *out, const char *word)
{
    bool plain = *word != '\0';
    for (const char *c = word; *c; c++)
        plain &= is_alphanumeric(*c) || strchr("%+,-./:=@_", *c);
    gf_buffer_add(out, plain ? "" : "'");
    for (; *word; word++)
        gf_buffer_append(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    gf_buffer_add(out, plain ? "" : "'");
}
