/* What the commands share in reading their settings and files. */
#include "corridorgen.h"

#include <stdlib.h>

static bool read_level(gf_call *call, const gf_source *source, gf_corridor_level *level,
                       gf_error *error)
{
    const settings *given = call->settings;
    if (!source || !gf_corridor_is_mesh(source->name))
        return gf_corridor_read_level(source, level, call->run.findings, error);
    gf_corridor_mesh_options options = given->mesh;
    options.from_unity = given->axes.engine == GF_CORRIDOR_UNITY;
    *level = (gf_corridor_level){.style = GF_CORRIDOR_STREAMED};
    return gf_corridor_read_mesh(source, &options, &level->streamed, call->run.findings, error);
}

bool load_level(gf_call *call, const gf_source *file, gf_corridor_level *level, gf_error *error)
{
    const char *path = ((const settings *)call->settings)->layout;
    if (file || !path)
        return read_level(call, file, level, error);
    const gf_source named = gf_source_via(call->reading, path);
    return read_level(call, &named, level, error);
}

bool load_layout(gf_call *call, const gf_source *file, gf_corridor_layout *layout, gf_error *error)
{
    gf_corridor_level level;
    if (!load_level(call, file, &level, error))
        return false;
    *layout = level.streamed;
    return level.style == GF_CORRIDOR_STREAMED ||
           gf_fail(error, "this command needs a layout with a main and a sub, not one with warps");
}

bool load_pool(gf_call *call, const gf_source *file, gf_corridor_pool **pool, gf_error *error)
{
    const char *path = ((const settings *)call->settings)->pool;
    *pool = NULL;
    if (!file && !path)
        return true;
    const gf_source source = file ? *file : gf_source_via(call->reading, path);
    *pool = malloc(sizeof **pool);
    return *pool ? gf_corridor_read_pool(&source, *pool, call->run.findings, error)
                 : gf_fail_memory(error);
}

void resolve_settings(gf_call *call, settings resolved)
{
    resolved.axes.units = gf_corridor_length_unit(resolved.axes);
    gf_report_unit(call->report, "length", gf_length_unit_names[resolved.axes.units]);
    gf_call_resolved(call, &resolved);
}
