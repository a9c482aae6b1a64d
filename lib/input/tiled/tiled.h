/* Maps from the Tiled editor, in XML or JSON, old or new. Coordinates are Tiled's own: pixels,
 * with y down. Groups are flattened, and their offsets and those of the layers are applied. */
#ifndef GF_INPUT_TILED_TILED_H
#define GF_INPUT_TILED_TILED_H

#include "input/json/json.h"

/* Text that a file leaves out is "". Each `node` serves gf_json_fail and gf_tiled_property. */
typedef struct gf_tiled_layer {
    const char *name, *kind; /* a kind is what Tiled calls a class, and once called a type */
    const struct gf_tiled_layer *group; /* NULL at the top */
    gf_vec2 offset;
    bool visible;
    const cJSON *node;
} gf_tiled_layer;

/* What the map says about one tile of a tileset. */
typedef struct {
    uint32_t gid;
    const char *kind;
    const cJSON *properties;
    gf_vec2 size; /* of its own image, in a collection of images; otherwise 0 */
} gf_tiled_tile;

typedef struct {
    double first_gid;
    gf_vec2 tile_size, offset; /* at which its tiles are drawn */
    gf_vec2 anchor;            /* the point of a tile object's box, from 0 to 1, that is placed */
    bool fills_cell;           /* in a tile layer, its tiles are scaled to the map's grid */
} gf_tiled_tileset;

typedef enum {
    GF_TILED_RECTANGLE,
    GF_TILED_ELLIPSE,
    GF_TILED_TILE,
    GF_TILED_TEXT,
    GF_TILED_POINT, /* also a rectangle of no size, which is how old maps mark a point */
    GF_TILED_POLYGON,
    GF_TILED_POLYLINE
} gf_tiled_shape;

typedef struct {
    const char *name, *kind; /* a tile object without a kind takes its tile's */
    const gf_tiled_layer *layer;
    gf_tiled_shape shape;
    gf_vec2 position, size; /* a tile object that has no size takes its tileset's */
    bool sized;             /* false if it did so */
    double rotation_deg;    /* clockwise on the screen, about `position` */
    /* Placed and rotated: the vertices, the one point, or the four corners of the object's box. */
    const gf_vec2 *points;
    size_t point_count;
    uint32_t gid; /* without the flip bits; 0 unless it is a tile */
    bool visible;
    bool templated; /* part of it is in a template file, which is not read */
    const cJSON *node;
} gf_tiled_object;

/* A cell of a tile layer that is not empty. A tile of another size than the grid's stands on the
 * cell's bottom left corner, as Tiled draws it. */
typedef struct {
    const gf_tiled_layer *layer;
    gf_vec2 position; /* of the tile's top left corner */
    gf_vec2 size;
    uint32_t gid; /* without the flip bits */
} gf_tiled_cell;

/* Starts as {0}, and points into the document that it was read from. */
typedef struct {
    gf_vec2 size, tile_size;
    const char *orientation;      /* positions are a plan only if this is "orthogonal" or "" */
    const char *external_tileset; /* the first whose own file was not found */
    GF_ARRAY(gf_tiled_object) objects;
    GF_ARRAY(gf_tiled_cell) cells;
    GF_ARRAY(gf_tiled_tile) tiles;
    GF_ARRAY(gf_tiled_tileset) tilesets; /* by first_gid */
    gf_arena arena;
} gf_tiled_map;

/* As gf_json_load and gf_json_read, for a document that may be a map. XML (.tmx) becomes the JSON
 * that Tiled would have saved, and a map in a file gets the tilesets (.tsx, .tsj) that it names.
 * Any other JSON is left as it is. */
bool gf_tiled_load(const gf_source *source, gf_json *json, gf_error *error);
bool gf_tiled_parse(gf_text *text, gf_json *json, gf_error *error);

bool gf_looks_like_xml(gf_span head);
bool gf_looks_like_tiled(const cJSON *root);

/* Reads the tilesets and the objects. Free the map whether or not this succeeds. */
bool gf_tiled_read(const gf_json *json, gf_tiled_map *map, gf_error *error);
/* Then, for a caller that wants them, the cells: arrays or base64, plain, zlib or gzip. */
bool gf_tiled_read_cells(const gf_json *json, gf_tiled_map *map, gf_error *error);
void gf_tiled_free(gf_tiled_map *map);

/* NULL if the map says nothing about this tile. */
const gf_tiled_tile *gf_tiled_find_tile(const gf_tiled_map *map, uint32_t gid);

/* The value of the custom property with one of `names` ("hits|health") on a map, layer or object;
 * NULL if there is none. Old maps hold every value as a string. */
const cJSON *gf_tiled_property(const cJSON *node, const char *names);
/* The same in a "properties" value itself, which may be NULL. */
const cJSON *gf_tiled_property_in(const cJSON *properties, const char *names);

/* The name and the value of one child of a "properties" value, for a caller that walks them. */
const char *gf_tiled_property_name(const cJSON *property);
const cJSON *gf_tiled_property_value(const cJSON *property);

#endif
