/* What the readers of a Tiled map's objects and of its cells share. */
#ifndef GF_INPUT_TILED_TILED_LAYERS_H
#define GF_INPUT_TILED_TILED_LAYERS_H

#include "input/tiled/tiled.h"

#define GF_TILED_GID_MASK UINT32_C(0x0FFFFFFF) /* the top four bits flip and turn the tile */

/* The member of a loaded map that holds its external tilesets, each under its "source". */
#define GF_TILED_TILESET_FILES "tileset files"

enum { GF_TILED_MOST_TILESETS = 1024 };

typedef struct {
    const gf_json *json;
    gf_tiled_map *map;
    gf_error *error;
} gf_tiled_reader;

/* Calls `visit` for every layer of the map that is not a group, in the order of the file. */
typedef bool gf_tiled_visit(const gf_tiled_reader *reader, const gf_tiled_layer *layer);
bool gf_tiled_each_layer(const gf_tiled_reader *reader, gf_tiled_visit *visit);

/* Members that may be left out: a text is then "", and a number 0. */
const char *gf_tiled_text(const cJSON *object, const char *names);
bool gf_tiled_number(const gf_tiled_reader *reader, const cJSON *object, const char *name,
                     double *number);
bool gf_tiled_pair(const gf_tiled_reader *reader, const cJSON *object, const char *x, const char *y,
                   gf_vec2 *pair);
bool gf_tiled_array(const gf_tiled_reader *reader, const cJSON *object, const char *name,
                    const cJSON **first);

/* The tileset that holds `gid`, with that tile's own size. Without one, tiles fit the map's grid.
 */
gf_tiled_tileset gf_tiled_tileset_of(const gf_tiled_map *map, uint32_t gid);

/* Its class, or in older maps its type. */
const char *gf_tiled_kind(const cJSON *object);

#endif
