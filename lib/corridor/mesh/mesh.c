/* Mesh files: which are read, how they are laid out in space, and the way to a layout. */
#include "corridor/mesh/mesh.h"
#include "corridor/mesh/extract.h"
#include "corridor/mesh/isolate.h"
#include "corridor/mesh/scene/import.h"
#include "input/text/text.h"

#include <stdlib.h>

typedef struct {
    const char *endings;
    const char *format; /* as Assimp knows it; NULL for one that is refused */
    const char *what, *how_to_export;
} file_kind;

static const file_kind kinds[] = {
    {".glb", "glb"},
    {".gltf", "gltf"},
    {".obj", "obj"},
    {".tscn .scn .escn", NULL, "a Godot scene", "in Godot, use Scene > Export As > glTF 2.0 Scene"},
    {".unity .prefab", NULL, "a Unity scene or prefab",
     "in Unity, export it with the glTFast package"},
    {".umap .uasset", NULL, "an Unreal level or asset", "in Unreal, use File > Export All"},
    {".blend", NULL, "a Blender file", "in Blender, use File > Export > glTF 2.0"},
    {".fbx .dae .usd .usda .usdc .usdz", NULL, "a mesh in a format that is not read",
     "export it again, or convert it in Blender"},
};

static const file_kind *kind_of(const char *name)
{
    gf_span stem = gf_span_of(name ? name : "");
    if (gf_span_ends_nocase(stem, ".gz"))
        stem.size -= strlen(".gz");
    const char *dot = memrchr(stem.data, '.', stem.size);
    for (size_t i = 0; dot && i < GF_COUNT(kinds); i++)
        for (gf_span rest = gf_span_of(kinds[i].endings), ending; gf_span_word(&rest, &ending);)
            if (ending.size == (size_t)(stem.data + stem.size - dot) &&
                strncasecmp(dot, ending.data, ending.size) == 0)
                return &kinds[i];
    return NULL;
}

bool gf_corridor_is_mesh(const char *name)
{
    return kind_of(name);
}

/* Our own grey boxes say at their start how they were written. */
static gf_corridor_convention convention_of(gf_span content, const char *format,
                                            const gf_corridor_mesh_options *options)
{
    const gf_span head = {content.data, gf_min_size(content.size, 100)};
    const bool ours =
        gf_span_contains(head, "# gamefeel ") || gf_span_contains(head, "\"gamefeel ");
    const gf_span said = {head.data, ours ? head.size : 0};
    const gf_length_unit unit =
        gf_span_contains(said, "100 to the metre") ? GF_CENTIMETRES : GF_METRES;
    return (gf_corridor_convention){
        .per_metre =
            gf_units_per_metre(options->mesh_units == GF_ENGINE_UNITS ? unit : options->mesh_units),
        .z_is_up = options->mesh_up == GF_CORRIDOR_USUAL_UP ? gf_span_contains(said, ": z up")
                                                            : options->mesh_up == GF_CORRIDOR_Z_UP,
        .half_turned = ours ? gf_span_contains(said, " for unity") : options->from_unity,
        .has_transforms = strcmp(format, "obj") != 0,
        .is_grey_box = ours};
}

static bool load_text(const gf_source *source, gf_buffer *content, gf_error *error)
{
    gf_text *text = gf_text_open(source, error);
    gf_span all;
    const bool ok = text && gf_text_rest(text, &all, error);
    if (ok)
        gf_buffer_append(content, all.data, all.size);
    gf_text_close(text);
    return ok && (!content->failed || gf_fail_memory(error));
}

/* All that the isolated process hands back. It holds no pointer to what that process allocates. */
typedef struct {
    bool ok;
    gf_error error;
    gf_corridor_side_files side_files;
    gf_corridor_extraction extraction;
} outcome;

typedef struct {
    const gf_corridor_mesh_file *file;
    const gf_corridor_mesh_options *options;
} request;

static void import_and_extract(const void *given, void *result)
{
    const request *asked = given;
    outcome *out = result;
    gf_corridor_scene scene;
    out->ok = gf_corridor_import(asked->file, &scene, &out->side_files, &out->error) &&
              gf_corridor_extract(&scene, asked->options, &out->extraction, &out->error);
    gf_corridor_scene_free(&scene);
}

static void list_inputs(const gf_corridor_mesh_file *file, const outcome *out)
{
    gf_source_describe(file->source, file->format, GF_NULL_INT64);
    for (const char *path = out->side_files.paths; *path; path += strlen(path) + 1) {
        const gf_source side = gf_source_beside(file->source, path);
        gf_source_describe(&side, "mesh data", GF_NULL_INT64);
    }
}

static bool read_content(const gf_corridor_mesh_file *file, const gf_corridor_mesh_options *options,
                         gf_corridor_layout *layout, gf_findings *findings, gf_error *error)
{
    outcome *out = calloc(1, sizeof *out);
    if (!out)
        return gf_fail_memory(error);
    bool ok =
        gf_corridor_isolate(import_and_extract, &(request){file, options}, out, sizeof *out, error);
    list_inputs(file, out);
    if (ok && out->ok) {
        *layout = out->extraction.layout;
        gf_corridor_add_remarks(&out->extraction.remarks, findings);
    } else if (ok) {
        *error = out->error;
        ok = false;
    }
    free(out);
    if (!ok)
        gf_error_locate(error, (gf_place){gf_source_name(file->source)});
    return ok;
}

bool gf_corridor_read_mesh(const gf_source *source, const gf_corridor_mesh_options *options,
                           gf_corridor_layout *layout, gf_findings *findings, gf_error *error)
{
    const gf_place place = {gf_source_name(source)};
    const file_kind *kind = kind_of(source->name);
    if (!kind)
        return gf_fail_at(error, place, "a mesh's name must end in .glb, .gltf or .obj");
    if (!kind->format)
        return gf_fail_at(error, place, "is %s; %s, and give the level as .glb, .gltf or .obj",
                          kind->what, kind->how_to_export);
    gf_buffer bytes = {0};
    bool ok = gf_fields_check(gf_corridor_mesh_fields, options, error) &&
              (strcmp(kind->format, "glb") == 0 ? gf_corridor_load_bytes
                                                : load_text)(source, &bytes, error);
    const gf_span content = {gf_buffer_text(&bytes), bytes.size};
    const gf_corridor_mesh_file file = {source, kind->format, content,
                                        convention_of(content, kind->format, options)};
    ok = ok && read_content(&file, options, layout, findings, error);
    gf_buffer_free(&bytes);
    return ok;
}
