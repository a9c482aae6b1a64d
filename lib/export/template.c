#include "export/template.h"
#include "core/text/span.h"

#include <assert.h>

static const char *value_of(const gf_template_variable *variables, gf_span name)
{
    while (variables->name && !gf_span_is(name, variables->name))
        variables++;
    assert(variables->name);
    return variables->text;
}

void gf_fill_template(const char *text, const gf_template_variable *variables, gf_buffer *out)
{
    const char *const start = text;
    int hidden = 0; /* how many sections deep within one that is left out */
    for (const char *tag; (tag = strstr(text, "{{"));) {
        if (!hidden)
            gf_buffer_append(out, text, (size_t)(tag - text));
        const char kind = tag[2];
        const bool section = kind == '#' || kind == '^' || kind == '/';
        const bool partial = kind == '>';
        const char *name = tag + 2 + (section || partial), *end = strstr(name, "}}");
        assert(end);
        const char *value = value_of(variables, (gf_span){name, (size_t)(end - name)});
        text = end + 2;
        if (partial && !hidden && value)
            gf_fill_template(value, variables, out);
        else if (!section && !hidden && value)
            gf_buffer_add(out, value);
        else if (kind == '/')
            hidden -= hidden > 0;
        else if (section)
            hidden += hidden > 0 || (kind == '#') != (value != NULL);
        text += (section || partial) && *text == '\n' && (tag == start || tag[-1] == '\n');
    }
    gf_buffer_add(out, text);
}
