/* A map's file, in XML or JSON, and the files of its tilesets. */
#include "input/tiled/tiled_layers.h"
#include "input/tiled/tmx.h"

#include <sys/stat.h>

bool gf_looks_like_xml(gf_span head)
{
    head = gf_span_trim(head);
    return gf_span_starts(head, "<?xml") || gf_span_starts(head, "<map") ||
           gf_span_starts(head, "<tileset") || gf_span_starts(head, "<!--");
}

static bool parse(gf_text *text, gf_json *json, gf_error *error)
{
    const gf_source *source = gf_text_source(text);
    gf_span all;
    if (!gf_text_rest(text, &all, error))
        return false;
    if (!gf_looks_like_xml(all))
        return gf_json_read(text, json, error);
    gf_source_describe(source, "tmx", GF_NULL_INT64);
    return gf_tmx_parse(all, gf_source_name(source), json, error);
}

static bool add_tileset(const gf_source *source, const char *key, cJSON *files, gf_error *error)
{
    gf_json tileset = {0};
    gf_text *text = gf_text_open(source, error);
    const bool ok = text && parse(text, &tileset, error) &&
                    (cJSON_AddItemToObject(files, key, tileset.root) || gf_fail_memory(error));
    if (ok) {
        gf_source_describe(source, "tileset", GF_NULL_INT64);
        tileset.root = NULL;
    }
    gf_json_free(&tileset);
    gf_text_close(text);
    return ok;
}

/* They go after all else in the document, so that its own nodes keep their places. */
static bool add_tilesets(const gf_source *map, gf_json *json, gf_error *error)
{
    const cJSON *tilesets = gf_json_member(json->root, "tilesets");
    cJSON *files = cJSON_AddObjectToObject(json->root, GF_TILED_TILESET_FILES);
    const char *name = gf_source_name(map);
    gf_arena paths = {0};
    bool ok = files || gf_fail_memory(error);
    const cJSON *tileset = tilesets ? tilesets->child : NULL;
    for (int i = 0; ok && tileset && i < GF_TILED_MOST_TILESETS; i++, tileset = tileset->next) {
        const char *file = gf_tiled_text(tileset, "source");
        const int folder = *file == '/' ? 0 : (int)(gf_base_name(name) - name);
        const char *path = gf_arena_printf(&paths, "%.*s%s", folder, name, file);
        struct stat status;
        ok = path || gf_fail_memory(error);
        if (ok && stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            const gf_source source = gf_source_beside(map, path);
            ok = add_tileset(&source, file, files, error);
        }
    }
    gf_arena_free(&paths);
    return ok;
}

bool gf_tiled_parse(gf_text *text, gf_json *json, gf_error *error)
{
    const gf_source *source = gf_text_source(text);
    return parse(text, json, error) &&
           (!gf_looks_like_tiled(json->root) || gf_source_plain(source).data ||
            add_tilesets(source, json, error));
}

bool gf_tiled_load(const gf_source *source, gf_json *json, gf_error *error)
{
    gf_text *text = gf_text_open(source, error);
    const bool ok = text && gf_tiled_parse(text, json, error);
    gf_text_close(text);
    return ok;
}
