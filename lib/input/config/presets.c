#include "input/config/presets.h"
#include "core/embedded.h"
#include "core/memory.h"
#include "core/text/short_text.h"

const gf_source *gf_next_preset(const char *tool, const gf_source *previous)
{
    const gf_short_text folder = gf_format_short("%s/presets/", tool);
    for (const gf_source *file = previous ? previous + 1 : gf_embedded_files; file->name; file++)
        if (gf_span_starts(gf_span_of(file->name), folder.text))
            return file;
    return NULL;
}

gf_span gf_preset_name(const gf_source *preset)
{
    const char *name = gf_base_name(preset->name);
    return (gf_span){name, strlen(name) - strlen(".json")};
}

const gf_source *gf_preset_named(const char *tool, const char *name, gf_error *error)
{
    gf_buffer known = {0};
    const gf_source *preset = NULL;
    while ((preset = gf_next_preset(tool, preset))) {
        const gf_short_text candidate = gf_format_short("%.*s", GF_QUOTE(gf_preset_name(preset)));
        if (gf_name_is(gf_span_of(name), candidate.text))
            break;
        gf_buffer_printf(&known, "%s%s", known.size ? ", " : "", candidate.text);
    }
    if (!preset)
        (void)gf_fail(error, "unknown preset '%.60s'; the presets are %s", name,
                      gf_buffer_text(&known));
    gf_buffer_free(&known);
    return preset;
}
