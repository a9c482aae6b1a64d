/* The library knows parameters, and no flags. Its messages put one in backquotes, as `time_unit` or
 * `time_unit=ms`, and here that becomes what the user types. */
#include "cli/settings/options.h"
#include "report/escape.h"

static bool put_flag(gf_buffer *out, const gf_settings *settings, gf_span quoted)
{
    gf_span name;
    gf_span_split(&quoted, '=', &name);
    const gf_field *field = gf_fields_find(settings->fields, name);
    if (!field || !gf_span_is(name, field->name))
        return false;
    const gf_short_text flag = gf_flag_name(field->name),
                        value = gf_format_short("%.*s", (int)quoted.size,
                                                quoted.data ? quoted.data : "");
    if (gf_field_is_boolean(field) && gf_name_is(gf_span_of(value.text), "true|false")) {
        gf_buffer_printf(out, "--%s%s", value.text[0] == 'f' ? "no-" : "", flag.text + 2);
        return true;
    }
    gf_buffer_add(out, flag.text);
    if (quoted.data) {
        gf_buffer_put(out, value.text[0] == '-' ? '=' : ' ');
        gf_put_shell_word(out, value.text);
    }
    return true;
}

void gf_put_with_flags(gf_buffer *out, const void *settings, const char *message)
{
    for (const char *open, *close;
         (open = strchr(message, '`')) && (close = strchr(open + 1, '`'));) {
        gf_buffer_append(out, message, (size_t)(open - message));
        const bool known = put_flag(out, settings, (gf_span){open + 1, (size_t)(close - open - 1)});
        gf_buffer_add(out, known ? "" : "`");
        message = known ? close + 1 : open + 1;
    }
    gf_buffer_add(out, message);
}
