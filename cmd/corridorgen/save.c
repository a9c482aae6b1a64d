/* A layout as a file, in the format that its extension names. */
#include "export/corridor/grey_box.h"
#include "warps.h"

static bool ends_with(const char *path, const char *extension)
{
    return gf_span_ends_nocase(gf_span_of(path), extension);
}

bool check_save_path(const char *path, bool several, gf_error *error)
{
    return !path || ends_with(path, ".json") || ends_with(path, ".gltf") ||
           ends_with(path, ".obj") || (!several && strcmp(path, "-") == 0) ||
           gf_fail(error, "--save: cannot tell the format of '%s'; end it in .json, .gltf or .obj",
                   path);
}

/* It frees the text. */
static bool save_text(gf_call *call, const char *path, gf_buffer *text, gf_error *error)
{
    FILE *file = text->failed ? NULL : gf_call_save(call, path, error);
    const bool ok = text->failed ? gf_fail_memory(error) : file != NULL;
    if (file)
        fputs(gf_buffer_text(text), file);
    gf_buffer_free(text);
    return ok;
}

bool save_layout(gf_call *call, const char *path, const gf_corridor_layout *layout, gf_error *error)
{
    const settings *given = call->settings;
    const gf_length_unit unit = gf_corridor_length_unit(given->axes);
    gf_buffer text = {0};
    if (ends_with(path, ".gltf"))
        gf_put_grey_box_gltf(&text, layout, given->wall_height, given->axes);
    else if (ends_with(path, ".obj"))
        gf_put_grey_box_obj(&text, layout, given->wall_height, given->axes);
    else
        gf_corridor_put_layout(&text, layout, unit);
    return save_text(call, path, &text, error);
}

bool save_warps(gf_call *call, const gf_corridor_warp_layout *layout, gf_error *error)
{
    const settings *given = call->settings;
    gf_buffer text = {0};
    if (ends_with(call->save_path, ".gltf") || ends_with(call->save_path, ".obj"))
        return gf_fail(error, "--save: a warp layout has no grey box; end '%s' in .json",
                       call->save_path);
    gf_corridor_put_warps(&text, layout, gf_corridor_length_unit(given->axes));
    return save_text(call, call->save_path, &text, error);
}
