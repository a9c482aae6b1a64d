/* A Tiled map's tilesets, objects and properties. */
#include "core/text/number.h"
#include "input/tiled/tiled_layers.h"

#include <stdlib.h>

bool gf_looks_like_tiled(const cJSON *root)
{
    return cJSON_IsArray(gf_json_member(root, "layers"));
}

/* ---- Properties: an object in old maps, and an array of {name, type, value} in new ones */

const char *gf_tiled_property_name(const cJSON *property)
{
    return property->string ? property->string : gf_tiled_text(property, "name");
}

const cJSON *gf_tiled_property_value(const cJSON *property)
{
    return property->string ? property : gf_json_member(property, "value");
}

const cJSON *gf_tiled_property_in(const cJSON *properties, const char *names)
{
    for (const cJSON *item = properties ? properties->child : NULL; item; item = item->next)
        if (gf_name_is(gf_span_of(gf_tiled_property_name(item)), names))
            return gf_tiled_property_value(item);
    return NULL;
}

const cJSON *gf_tiled_property(const cJSON *node, const char *names)
{
    return gf_tiled_property_in(gf_json_member(node, "properties"), names);
}

/* ---- Tilesets */

static bool has_area(gf_vec2 size)
{
    return size.x > 0 && size.y > 0;
}

static int by_first_gid(const void *a, const void *b)
{
    const gf_tiled_tileset *first = a, *second = b;
    return (first->first_gid > second->first_gid) - (first->first_gid < second->first_gid);
}

static int by_gid(const void *a, const void *b)
{
    const gf_tiled_tile *first = a, *second = b;
    return (first->gid > second->gid) - (first->gid < second->gid);
}

const gf_tiled_tile *gf_tiled_find_tile(const gf_tiled_map *map, uint32_t gid)
{
    const gf_tiled_tile key = {.gid = gid};
    return map->tiles.count ? bsearch(&key, map->tiles.items, map->tiles.count, sizeof key, by_gid)
                            : NULL;
}

/* Old maps key a tile by its id; new ones have an array. */
static bool add_tile(const gf_tiled_reader *reader, const cJSON *node, double first_gid,
                     gf_tiled_tile tile)
{
    double id = -1;
    if (node->string ? !gf_parse_real(gf_span_of(node->string), &id)
                     : !gf_tiled_number(reader, node, "id", &id))
        id = -1;
    if (id < 0 || first_gid < 0 || first_gid + id > GF_TILED_GID_MASK)
        return gf_json_fail(reader->json, node, reader->error,
                            "this tile has no valid id; ids are whole numbers from 0");
    tile.gid = (uint32_t)(first_gid + id);
    const cJSON *image = gf_json_member(node, "image"); /* XML has the size inside it */
    return (cJSON_IsObject(image)
                ? gf_tiled_pair(reader, image, "width", "height", &tile.size)
                : gf_tiled_pair(reader, node, "imagewidth", "imageheight", &tile.size)) &&
           (GF_PUSH(&reader->map->tiles, tile) || gf_fail_memory(reader->error));
}

/* The content of a tileset's own file, if that was loaded; otherwise the map's entry for it. */
static const cJSON *content_of(const gf_tiled_reader *reader, const cJSON *tileset)
{
    const cJSON *file =
        cJSON_GetObjectItemCaseSensitive(gf_json_member(reader->json->root, GF_TILED_TILESET_FILES),
                                         gf_tiled_text(tileset, "source"));
    return file ? file : tileset;
}

/* "topleft", "center" and so on. */
static gf_vec2 anchor_named(const char *alignment)
{
    if (!*alignment || strcmp(alignment, "unspecified") == 0)
        return (gf_vec2){0, 1};
    return (gf_vec2){strstr(alignment, "left")    ? 0
                     : strstr(alignment, "right") ? 1
                                                  : 0.5,
                     strstr(alignment, "top")      ? 0
                     : strstr(alignment, "bottom") ? 1
                                                   : 0.5};
}

static bool read_tileset(const gf_tiled_reader *reader, const cJSON *tileset)
{
    const cJSON *content = content_of(reader, tileset);
    const cJSON *tiles = gf_json_member(content, "tiles");
    const cJSON *old = gf_json_member(content, "tileproperties");
    const char *source = gf_tiled_text(tileset, "source");
    if (*source && content == tileset && !reader->map->external_tileset)
        reader->map->external_tileset = source;

    gf_tiled_tileset added = {.anchor = anchor_named(gf_tiled_text(content, "objectalignment")),
                              .fills_cell =
                                  strcmp(gf_tiled_text(content, "tilerendersize"), "grid") == 0};
    bool ok =
        gf_tiled_number(reader, tileset, "firstgid", &added.first_gid) &&
        gf_tiled_pair(reader, content, "tilewidth", "tileheight", &added.tile_size) &&
        gf_tiled_pair(reader, gf_json_member(content, "tileoffset"), "x", "y", &added.offset) &&
        (GF_PUSH(&reader->map->tilesets, added) || gf_fail_memory(reader->error));
    for (const cJSON *node = tiles ? tiles->child : NULL; node && ok; node = node->next)
        ok = add_tile(reader, node, added.first_gid,
                      (gf_tiled_tile){0, gf_tiled_kind(node), gf_json_member(node, "properties")});
    for (const cJSON *node = old ? old->child : NULL; node && ok; node = node->next)
        ok = add_tile(reader, node, added.first_gid, (gf_tiled_tile){0, "", node});
    return ok;
}

/* An old map may give a tile's type and its properties in separate places. */
static void merge_tiles(gf_tiled_map *map)
{
    gf_tiled_tile *tiles = map->tiles.items;
    if (map->tiles.count == 0)
        return;
    qsort(tiles, map->tiles.count, sizeof *tiles, by_gid);
    size_t last = 0;
    for (size_t i = 1; i < map->tiles.count; i++) {
        if (tiles[i].gid != tiles[last].gid)
            tiles[++last] = tiles[i];
        if (*tiles[i].kind)
            tiles[last].kind = tiles[i].kind;
        if (tiles[i].properties)
            tiles[last].properties = tiles[i].properties;
        if (has_area(tiles[i].size))
            tiles[last].size = tiles[i].size;
    }
    map->tiles.count = last + 1;
}

static bool read_tilesets(const gf_tiled_reader *reader)
{
    const cJSON *tileset;
    bool ok = gf_tiled_array(reader, reader->json->root, "tilesets", &tileset);
    for (int count = 1; ok && tileset; tileset = tileset->next, count++)
        ok = count <= GF_TILED_MOST_TILESETS
                 ? read_tileset(reader, tileset)
                 : gf_json_fail(reader->json, tileset, reader->error,
                                "too many tilesets; the most is %d", GF_TILED_MOST_TILESETS);
    merge_tiles(reader->map);
    if (reader->map->tilesets.count > 0)
        qsort(reader->map->tilesets.items, reader->map->tilesets.count, sizeof(gf_tiled_tileset),
              by_first_gid);
    return ok;
}

gf_tiled_tileset gf_tiled_tileset_of(const gf_tiled_map *map, uint32_t gid)
{
    size_t low = 0; /* how many start at or before `gid` */
    for (size_t high = map->tilesets.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (map->tilesets.items[middle].first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    gf_tiled_tileset found =
        low > 0 ? map->tilesets.items[low - 1] : (gf_tiled_tileset){.anchor = anchor_named("")};
    const gf_tiled_tile *tile = gf_tiled_find_tile(map, gid);
    if (tile && has_area(tile->size))
        found.tile_size = tile->size;
    if (!has_area(found.tile_size))
        found.tile_size = map->tile_size;
    return found;
}

/* ---- Objects */

/* Gives a tile object its tile's kind and size, and finds which point of its box `position` is. */
static bool read_tile_object(const gf_tiled_reader *reader, const cJSON *gid_node,
                             gf_tiled_object *object, gf_vec2 *anchor)
{
    int64_t gid;
    if (!gf_json_integer(reader->json, gid_node, INT32_MIN, UINT32_MAX, &gid, reader->error))
        return false;
    object->gid = (uint32_t)gid & GF_TILED_GID_MASK;
    const gf_tiled_tile *tile = gf_tiled_find_tile(reader->map, object->gid);
    if (tile && !*object->kind)
        object->kind = tile->kind;

    const gf_tiled_tileset tileset = gf_tiled_tileset_of(reader->map, object->gid);
    *anchor = tileset.anchor;
    if (!object->sized)
        object->size = tileset.tile_size;
    return true;
}

static gf_tiled_shape shape_of(const cJSON *node, bool sized)
{
    if (gf_json_member(node, "gid"))
        return GF_TILED_TILE;
    if (gf_json_member(node, "polygon"))
        return GF_TILED_POLYGON;
    if (gf_json_member(node, "polyline"))
        return GF_TILED_POLYLINE;
    if (gf_json_member(node, "text"))
        return GF_TILED_TEXT;
    if (!sized || cJSON_IsTrue(gf_json_member(node, "point")))
        return GF_TILED_POINT;
    return cJSON_IsTrue(gf_json_member(node, "ellipse")) ? GF_TILED_ELLIPSE : GF_TILED_RECTANGLE;
}

/* Quarter turns are exact, so that right angles stay right. */
static gf_vec2 placed(const gf_tiled_object *object, gf_vec2 local)
{
    const double angle = fmod(object->rotation_deg, 360) * (M_PI / 180);
    const bool square = fmod(object->rotation_deg, 90) == 0;
    const double c = square ? round(cos(angle)) : cos(angle);
    const double s = square ? round(sin(angle)) : sin(angle);
    return (gf_vec2){object->position.x + (c * local.x - s * local.y),
                     object->position.y + (s * local.x + c * local.y)};
}

static bool read_points(const gf_tiled_reader *reader, gf_tiled_object *object, gf_vec2 anchor)
{
    static const gf_vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const cJSON *vertex = NULL;
    size_t count = object->shape == GF_TILED_POINT ? 1 : GF_COUNT(corners);
    if (object->shape == GF_TILED_POLYGON || object->shape == GF_TILED_POLYLINE) {
        const char *key = object->shape == GF_TILED_POLYGON ? "polygon" : "polyline";
        if (!gf_tiled_array(reader, object->node, key, &vertex))
            return false;
        count = (size_t)cJSON_GetArraySize(gf_json_member(object->node, key));
        if (count == 0)
            return gf_json_fail(reader->json, object->node, reader->error, "this %s has no points",
                                key);
    }
    gf_vec2 *points = gf_arena_alloc(&reader->map->arena, count * sizeof *points);
    if (!points)
        return gf_fail_memory(reader->error);
    for (size_t i = 0; i < count; i++) {
        gf_vec2 local = {(corners[i % 4].x - anchor.x) * object->size.x,
                         (corners[i % 4].y - anchor.y) * object->size.y};
        if (vertex && !gf_tiled_pair(reader, vertex, "x", "y", &local))
            return false;
        vertex = vertex ? vertex->next : NULL;
        points[i] = placed(object, local);
    }
    object->points = points;
    object->point_count = count;
    return true;
}

static bool read_object(const gf_tiled_reader *reader, const gf_tiled_layer *layer,
                        const cJSON *node)
{
    gf_tiled_object object = {
        .name = gf_tiled_text(node, "name"),
        .kind = gf_tiled_kind(node),
        .layer = layer,
        .visible = layer->visible && !cJSON_IsFalse(gf_json_member(node, "visible")),
        .templated = gf_json_member(node, "template"),
        .node = node,
    };
    if (!gf_tiled_pair(reader, node, "x", "y", &object.position) ||
        !gf_tiled_pair(reader, node, "width", "height", &object.size) ||
        !gf_tiled_number(reader, node, "rotation", &object.rotation_deg))
        return false;
    object.position.x += layer->offset.x;
    object.position.y += layer->offset.y;
    object.sized = object.size.x != 0 || object.size.y != 0;
    object.shape = shape_of(node, object.sized);

    gf_vec2 anchor = {0, 0};
    if (object.shape == GF_TILED_TILE &&
        !read_tile_object(reader, gf_json_member(node, "gid"), &object, &anchor))
        return false;
    return read_points(reader, &object, anchor) &&
           (GF_PUSH(&reader->map->objects, object) || gf_fail_memory(reader->error));
}

static bool read_objects(const gf_tiled_reader *reader, const gf_tiled_layer *layer)
{
    const cJSON *node;
    bool ok = gf_tiled_array(reader, layer->node, "objects", &node);
    for (; ok && node; node = node->next)
        ok = read_object(reader, layer, node);
    return ok;
}

bool gf_tiled_read(const gf_json *json, gf_tiled_map *map, gf_error *error)
{
    const gf_tiled_reader reader = {json, map, error};
    const cJSON *layers;
    gf_vec2 tiles;
    if (!gf_json_require(json, json->root, "layers", &layers, error) ||
        !gf_tiled_pair(&reader, json->root, "tilewidth", "tileheight", &map->tile_size) ||
        !gf_tiled_pair(&reader, json->root, "width", "height", &tiles))
        return false;
    map->size = (gf_vec2){tiles.x * map->tile_size.x, tiles.y * map->tile_size.y};
    map->orientation = gf_tiled_text(json->root, "orientation");
    return read_tilesets(&reader) && gf_tiled_each_layer(&reader, read_objects);
}

void gf_tiled_free(gf_tiled_map *map)
{
    free(map->objects.items);
    free(map->cells.items);
    free(map->tiles.items);
    free(map->tilesets.items);
    gf_arena_free(&map->arena);
    *map = (gf_tiled_map){0};
}
