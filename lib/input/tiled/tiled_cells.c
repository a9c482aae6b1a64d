/* The cells of a Tiled map's tile layers. */
#include "core/math/vector.h"
#include "input/tiled/tiled_layers.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { MOST_CELLS = 1 << 22, GID_BYTES = 4, ZLIB_OR_GZIP = MAX_WBITS + 32 };
enum { TRANSPOSED = 1 << 29 }; /* the bit of a gid that flips its tile diagonally */

/* A whole layer, or one chunk of a layer of an infinite map. */
typedef struct {
    const gf_tiled_layer *layer;
    const cJSON *data;
    gf_vec2 origin; /* in tiles */
    size_t columns, count;
} block;

/* `place` is in tiles. */
static gf_tiled_cell cell_at(const gf_tiled_map *map, const gf_tiled_layer *layer, gf_vec2 place,
                             uint32_t gid)
{
    const gf_tiled_tileset tileset = gf_tiled_tileset_of(map, gid & GF_TILED_GID_MASK);
    const gf_vec2 grid = map->tile_size, own = tileset.tile_size;
    const gf_vec2 size = tileset.fills_cell ? grid
                         : gid & TRANSPOSED ? (gf_vec2){own.y, own.x}
                                            : own;
    const gf_vec2 corner = {place.x * grid.x, place.y * grid.y + (grid.y - size.y)};
    return (gf_tiled_cell){layer, gf_vec2_add(corner, gf_vec2_add(layer->offset, tileset.offset)),
                           size, gid & GF_TILED_GID_MASK};
}

static bool add_cell(const gf_tiled_reader *reader, const block *from, size_t index, uint32_t gid)
{
    gf_tiled_map *map = reader->map;
    if ((gid & GF_TILED_GID_MASK) == 0)
        return true;
    if (map->cells.count == MOST_CELLS)
        return gf_json_fail(reader->json, from->data, reader->error,
                            "the map has too many tiles; the most is %d", MOST_CELLS);
    const size_t column = index % from->columns, row = index / from->columns;
    const gf_vec2 place = {from->origin.x + (double)column, from->origin.y + (double)row};
    return GF_PUSH(&map->cells, cell_at(map, from->layer, place, gid)) ||
           gf_fail_memory(reader->error);
}

static bool refuse_count(const gf_tiled_reader *reader, const block *from)
{
    return gf_json_fail(reader->json, from->data, reader->error,
                        "the data of the layer '%.60s' is damaged, or is not the %zu tiles that "
                        "its width and height call for",
                        from->layer->name, from->count);
}

static bool read_array(const gf_tiled_reader *reader, const block *from)
{
    if ((size_t)cJSON_GetArraySize(from->data) != from->count)
        return refuse_count(reader, from);
    size_t index = 0;
    int64_t gid;
    for (const cJSON *item = from->data->child; item; item = item->next)
        if (!gf_json_integer(reader->json, item, INT32_MIN, UINT32_MAX, &gid, reader->error) ||
            !add_cell(reader, from, index++, (uint32_t)gid))
            return false;
    return true;
}

static bool decode_base64(const char *text, gf_buffer *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    for (int held = 0; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && *text != '=' && !gf_is_space(*text))
            return false;
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        held += 6;
        if (held >= 8) {
            held -= 8;
            gf_buffer_put(bytes, (char)(bits >> held & 0xFF));
        }
    }
    return true;
}

/* False unless `packed` holds exactly `size` bytes. */
static bool unpack(const gf_buffer *packed, bool compressed, unsigned char *out, size_t size)
{
    if (!compressed) {
        memcpy(out, gf_buffer_text(packed), gf_min_size(size, packed->size));
        return packed->size == size;
    }
    z_stream stream = {.next_in = (const Bytef *)gf_buffer_text(packed),
                       .avail_in = (uInt)packed->size,
                       .next_out = out,
                       .avail_out = (uInt)size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return false;
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}

static bool read_base64(const gf_tiled_reader *reader, const block *from)
{
    const char *compression = gf_tiled_text(from->layer->node, "compression");
    if (*compression && !gf_name_is(gf_span_of(compression), "zlib|gzip"))
        return gf_json_fail(reader->json, from->data, reader->error,
                            "tile data compressed with %.20s cannot be read; in Tiled's map "
                            "properties, choose CSV, or Base64 with zlib, gzip or no compression",
                            compression);
    gf_buffer packed = {0};
    unsigned char *bytes = calloc(from->count, GID_BYTES);
    const bool decoded = decode_base64(from->data->valuestring, &packed);
    bool ok = (bytes && !packed.failed) || gf_fail_memory(reader->error);
    if (ok && !(decoded && unpack(&packed, *compression, bytes, from->count * GID_BYTES)))
        ok = refuse_count(reader, from);
    for (size_t i = 0; ok && i < from->count; i++) {
        const unsigned char *b = bytes + i * GID_BYTES;
        ok = add_cell(reader, from, i,
                      b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24);
    }
    free(bytes);
    gf_buffer_free(&packed);
    return ok;
}

static bool read_block(const gf_tiled_reader *reader, const gf_tiled_layer *layer,
                       const cJSON *node)
{
    block from = {.layer = layer, .data = gf_json_member(node, "data")};
    const cJSON *sized = gf_json_member(node, "width") ? node : reader->json->root;
    gf_vec2 size;
    if (!from.data)
        return true;
    if (!gf_tiled_pair(reader, node, "x", "y", &from.origin) ||
        !gf_tiled_pair(reader, sized, "width", "height", &size))
        return false;
    if (size.x < 1 || size.y < 1 || size.x * size.y > MOST_CELLS)
        return gf_json_fail(reader->json, node, reader->error,
                            "the layer '%.60s' is %g by %g; it must hold from 1 to %d tiles",
                            layer->name, size.x, size.y, MOST_CELLS);
    from.columns = (size_t)size.x;
    from.count = from.columns * (size_t)size.y;
    return cJSON_IsString(from.data) ? read_base64(reader, &from) : read_array(reader, &from);
}

static bool read_layer(const gf_tiled_reader *reader, const gf_tiled_layer *layer)
{
    const cJSON *chunk = NULL;
    bool ok = read_block(reader, layer, layer->node) &&
              gf_tiled_array(reader, layer->node, "chunks", &chunk);
    for (; ok && chunk; chunk = chunk->next)
        ok = read_block(reader, layer, chunk);
    return ok;
}

bool gf_tiled_read_cells(const gf_json *json, gf_tiled_map *map, gf_error *error)
{
    return gf_tiled_each_layer(&(gf_tiled_reader){json, map, error}, read_layer);
}
