/* Bricks in a Tiled map. The format has no convention for them, so they are known by what they,
 * their tile or their layer are called, and everything else is named as left out. */
#include "bounce/findings.h"
#include "bounce/level/reader.h"
#include "core/text/number.h"
#include "core/text/short_text.h"
#include "input/tiled/tiled.h"

#include <stdlib.h>

#define HITS "hits|hit_points|hp|health|strength|durability"
#define SOLID "indestructible|unbreakable"
#define BREAKABLE "destructible|breakable"
#define LOOKS "color|colour|entity|type|class|kind|name|sprite|image"

typedef struct {
    gf_bounce_reader *reader;
    const gf_json *json;
    gf_tiled_map map;
    bool takes_all;  /* nothing is called a brick, and there is only one layer */
    gf_vec2 unsized; /* the size of a tile object that has none */
} tiled_level;

/* Where a property is sought, in this order. */
enum { FROM_OBJECT, FROM_TILE, FROM_LAYER, PROPERTY_SOURCES };

/* An object or a cell. */
typedef struct {
    const char *name, *kind;
    const cJSON *properties[PROPERTY_SOURCES];
    const gf_tiled_layer *layer;
    uint32_t gid; /* of its tile, or 0 */
} map_item;

static map_item tile_item(const tiled_level *level, const gf_tiled_layer *layer, uint32_t gid)
{
    const gf_tiled_tile *tile = gid ? gf_tiled_find_tile(&level->map, gid) : NULL;
    return (map_item){
        "",
        tile ? tile->kind : "",
        {NULL, tile ? tile->properties : NULL, gf_json_member(layer->node, "properties")},
        layer,
        gid};
}

static map_item object_item(const tiled_level *level, const gf_tiled_object *object)
{
    map_item result = tile_item(level, object->layer, object->gid);
    result.name = object->name;
    result.kind = object->kind;
    result.properties[FROM_OBJECT] = gf_json_member(object->node, "properties");
    return result;
}

/* ---- What an item is */

/* Whether one of `words` is a word of `text`, as in "BlueBricks" or "brick-red". */
static bool mentions(const char *text, const char *words)
{
    while (*text) {
        size_t size = 1;
        while (gf_is_letter(text[0]) && gf_is_letter(text[size]) &&
               !(text[size - 1] >= 'a' && text[size] < 'a'))
            size++;
        if (gf_is_letter(text[0]) && gf_name_is((gf_span){text, size}, words))
            return true;
        text += size;
    }
    return false;
}

static bool means_brick(const char *text)
{
    return strcasestr(text, "brick") || mentions(text, "block|blocks");
}

static bool means_solid(const char *text)
{
    return mentions(text, SOLID "|solid");
}

static bool means_other(const char *text)
{
    return mentions(text, "paddle|ball|player|spawn|spawner|start") && !means_brick(text);
}

/* Whether its name, its kind, or the text of one of its own or its tile's properties passes. */
static bool is_called(const map_item *item, bool (*test)(const char *))
{
    for (size_t i = 0; i < FROM_LAYER; i++)
        for (const cJSON *entry = item->properties[i] ? item->properties[i]->child : NULL; entry;
             entry = entry->next) {
            const cJSON *value = gf_tiled_property_value(entry);
            if (gf_name_is(gf_span_of(gf_tiled_property_name(entry)), LOOKS) &&
                cJSON_IsString(value) && test(value->valuestring))
                return true;
        }
    return test(item->name) || test(item->kind);
}

static const cJSON *property_of(const map_item *item, const char *names)
{
    const cJSON *value = NULL;
    for (size_t i = 0; i < GF_COUNT(item->properties) && !value; i++)
        value = gf_tiled_property_in(item->properties[i], names);
    return value;
}

static bool is_listed(const char *name, const char *list)
{
    for (gf_span rest = gf_span_of(list), entry; gf_span_split(&rest, ',', &entry);)
        if (*name && gf_name_is(entry, name))
            return true;
    return false;
}

static const gf_bounce_legend_entry *legend_entry_of(const tiled_level *level, const map_item *item)
{
    const gf_bounce_legend *legend = &level->reader->legend;
    return legend->count > 0 && item->gid
               ? gf_bounce_legend_find(legend, gf_span_of(gf_format_short("%u", item->gid).text))
               : NULL;
}

static bool is_brick(const tiled_level *level, const map_item *item)
{
    const char *chosen = level->reader->options->brick_layers;
    if (!chosen && legend_entry_of(level, item))
        return true;
    if (is_called(item, means_other))
        return false;
    for (const gf_tiled_layer *layer = item->layer; layer; layer = layer->group)
        if (chosen ? is_listed(layer->name, chosen)
                   : means_brick(layer->name) || means_brick(layer->kind))
            return true;
    return !chosen && (level->takes_all || is_called(item, means_brick) || property_of(item, HITS));
}

static bool is_text(const cJSON *value, const char *words)
{
    return cJSON_IsString(value) && gf_name_is(gf_span_of(value->valuestring), words);
}

static bool is_true(const cJSON *value)
{
    return cJSON_IsTrue(value) || is_text(value, "true|yes|1");
}

static bool is_false(const cJSON *value)
{
    return cJSON_IsFalse(value) || is_text(value, "false|no|0");
}

static bool read_hits(const tiled_level *level, const map_item *item, int *hits)
{
    const cJSON *value = property_of(item, HITS);
    int64_t number = 1;
    if (value && !gf_json_integer(level->json, value, -1, GF_BOUNCE_MOST_HITS, &number,
                                  level->reader->error))
        return false;
    const bool solid = is_true(property_of(item, SOLID)) ||
                       is_false(property_of(item, BREAKABLE)) ||
                       (!value && (is_true(property_of(item, "solid")) ||
                                   is_called(item, means_solid) || means_solid(item->layer->name)));
    *hits = solid || number < 0 ? 0 : (int)number;
    return true;
}

/* ---- Adding them */

static bool add_brick(tiled_level *level, const map_item *item, gf_vec2 low, gf_vec2 high,
                      const cJSON *node)
{
    for (size_t i = 0; i < FROM_LAYER; i++)
        for (const cJSON *entry = item->properties[i] ? item->properties[i]->child : NULL; entry;
             entry = entry->next) {
            const gf_span name = gf_span_of(gf_tiled_property_name(entry));
            if (!gf_name_is(name, HITS "|" SOLID "|" BREAKABLE "|solid|" LOOKS))
                gf_bounce_not_simulated(level->reader, "the bricks' property '%.*s'",
                                        GF_QUOTE(name));
        }
    const double height = level->map.size.y;
    gf_bounce_brick brick = {{low.x, height - high.y}, {high.x, height - low.y}};
    if (!read_hits(level, item, &brick.hits) ||
        (item->gid &&
         !gf_bounce_interpret(level->reader, gf_span_of(gf_format_short("%u", item->gid).text),
                              &brick.hits)))
        return false;
    if (brick.hits == GF_BOUNCE_EMPTY_CELL || gf_bounce_add_brick(level->reader, brick))
        return true;
    gf_error_locate(level->reader->error, gf_json_place(level->json, node));
    return false;
}

static bool add_object(tiled_level *level, const gf_tiled_object *object)
{
    const map_item item = object_item(level, object);
    if (!is_brick(level, &item) || (object->shape == GF_TILED_POINT && !object->templated)) {
        const gf_span name = gf_span_of(*item.name ? item.name : item.kind);
        if (name.size > 0)
            gf_bounce_not_simulated(level->reader, "the object '%.*s'", GF_QUOTE(name));
        else
            gf_bounce_not_simulated(level->reader, "objects in the layer '%.*s'",
                                    GF_QUOTE(gf_span_of(item.layer->name)));
        return true;
    }
    if (object->shape == GF_TILED_POINT)
        return gf_json_fail(level->json, object->node, level->reader->error,
                            "this brick's size is in a template; in Tiled's export options, turn "
                            "on 'Detach templates'");
    gf_vec2 low = object->points[0], high = low;
    for (size_t i = 1; i < object->point_count; i++) {
        low = (gf_vec2){fmin(low.x, object->points[i].x), fmin(low.y, object->points[i].y)};
        high = (gf_vec2){fmax(high.x, object->points[i].x), fmax(high.y, object->points[i].y)};
    }
    if (object->shape == GF_TILED_TILE && !object->sized) {
        high.x = low.x + gf_or_default(level->unsized.x, high.x - low.x);
        low.y = high.y - gf_or_default(level->unsized.y, high.y - low.y);
    }
    if (fmod(object->rotation_deg, 90) != 0 ||
        (object->shape != GF_TILED_RECTANGLE && object->shape != GF_TILED_TILE))
        gf_bounce_not_simulated(
            level->reader, "the outlines of turned or shaped bricks, which count as their boxes");
    return add_brick(level, &item, low, high, object->node);
}

static bool add_cell(tiled_level *level, const gf_tiled_cell *cell)
{
    const map_item item = tile_item(level, cell->layer, cell->gid);
    const gf_vec2 low = cell->position, size = cell->size;
    if (is_brick(level, &item))
        return add_brick(level, &item, low, (gf_vec2){low.x + size.x, low.y + size.y},
                         cell->layer->node);
    gf_bounce_not_simulated(level->reader, "tiles in the layer '%.*s'",
                            GF_QUOTE(gf_span_of(cell->layer->name)));
    return true;
}

/* ---- Guesses, each of which is reported */

static int by_reading_order(const void *a, const void *b)
{
    const gf_vec2 *first = a, *second = b;
    const double difference = first->y != second->y ? first->y - second->y : first->x - second->x;
    return (difference > 0) - (difference < 0);
}

/* In old maps a tile object has no size, and the game draws a brick that may be wider than its
 * tile. Bricks in a row mostly touch, so their least spacing is their width. */
static bool guess_unsized(tiled_level *level)
{
    GF_ARRAY(gf_vec2) places = {0};
    gf_vec2 tile = {0, 0};
    bool ok = true;
    for (size_t i = 0; ok && i < level->map.objects.count; i++) {
        const gf_tiled_object *object = &level->map.objects.items[i];
        const map_item item = object_item(level, object);
        if (object->shape == GF_TILED_TILE && !object->sized && is_brick(level, &item)) {
            ok = GF_PUSH(&places, object->position) || gf_fail_memory(level->reader->error);
            tile = object->size;
        }
    }
    if (ok && places.count > 0) {
        double spacing = INFINITY;
        qsort(places.items, places.count, sizeof *places.items, by_reading_order);
        for (size_t i = 1; i < places.count; i++)
            if (places.items[i].y == places.items[i - 1].y &&
                places.items[i].x > places.items[i - 1].x)
                spacing = fmin(spacing, places.items[i].x - places.items[i - 1].x);
        level->unsized.x = spacing == 2 * tile.x || spacing == 3 * tile.x ? spacing : tile.x;
        gf_findings_add(
            level->reader->findings, GF_BOUNCE_FINDING(BRICK_SIZE_ASSUMED),
            GF_EVIDENCE(GF_FIGURE("width", level->unsized.x), GF_FIGURE("height", tile.y)),
            "%s gives no size for %zu bricks; from their tile and spacing they are taken as %g "
            "by %g.\nIf that is wrong, set `brick_size`.",
            level->reader->name, places.count, level->unsized.x, tile.y);
    }
    free(places.items);
    return ok;
}

static map_item nth_item(const tiled_level *level, size_t index)
{
    const gf_tiled_map *map = &level->map;
    if (index < map->objects.count)
        return object_item(level, &map->objects.items[index]);
    const gf_tiled_cell *cell = &map->cells.items[index - map->objects.count];
    return tile_item(level, cell->layer, cell->gid);
}

/* The items of one layer, which stand together from `first`. */
typedef struct {
    const gf_tiled_layer *layer;
    size_t end, bricks;
    size_t other_tiles; /* cells that nothing explains */
} layer_census;

static layer_census count_layer(const tiled_level *level, size_t first)
{
    const gf_tiled_map *map = &level->map;
    layer_census census = {nth_item(level, first).layer, first};
    for (; census.end < map->objects.count + map->cells.count; census.end++) {
        const map_item item = nth_item(level, census.end);
        if (item.layer != census.layer)
            break;
        const gf_bounce_legend_entry *entry = legend_entry_of(level, &item);
        if (is_brick(level, &item))
            census.bricks += !entry || entry->hits != GF_BOUNCE_EMPTY_CELL;
        else
            census.other_tiles += census.end >= map->objects.count && !*item.kind;
    }
    return census;
}

static void check_layers(const tiled_level *level)
{
    const gf_bounce_reader *reader = level->reader;
    const gf_finding_type type =
        gf_with_severity(GF_BOUNCE_FINDING(BRICK_LAYER_ASSUMED), GF_WARNING);
    for (size_t first = 0; first < level->map.objects.count + level->map.cells.count;) {
        const layer_census census = count_layer(level, first);
        if (census.bricks > 0 && !census.layer->visible)
            gf_findings_add(reader->findings, type, GF_EVIDENCE(GF_FIGURE("bricks", census.bricks)),
                            "In %s, the layer '%.60s' is hidden, but its %zu bricks were counted.\n"
                            "Name the layers that the game uses in `brick_layers`.",
                            reader->name, census.layer->name, census.bricks);
        if (census.bricks > 0 && census.other_tiles > 0)
            gf_findings_add(reader->findings, type,
                            GF_EVIDENCE(GF_FIGURE("bricks", census.bricks),
                                        GF_FIGURE("left_out", census.other_tiles)),
                            "In %s, %zu tiles of the layer '%.60s' are bricks, and %zu were left "
                            "out, as nothing says what they are.\nIf they are bricks too, name "
                            "the layer in `brick_layers`; if not, make them empty in `legend`.",
                            reader->name, census.bricks, census.layer->name, census.other_tiles);
        first = census.end;
    }
}

/* A template may hold the name that makes an object a brick, and a brick's hits. */
static void check_other_files(const tiled_level *level)
{
    const gf_bounce_reader *reader = level->reader;
    size_t templated = 0;
    for (size_t i = 0; i < level->map.objects.count; i++) {
        const map_item item = nth_item(level, i);
        templated += level->map.objects.items[i].templated &&
                     (is_brick(level, &item) ||
                      (!*item.name && !*item.kind && !reader->options->brick_layers));
    }
    if (templated > 0)
        gf_findings_add(reader->findings, GF_BOUNCE_FINDING(TEMPLATE_UNREAD),
                        GF_EVIDENCE(GF_FIGURE("objects", templated)),
                        "%s takes %zu object%s from templates, which are not read, so bricks or "
                        "their hits may be missing.\nExport the map with Tiled's option 'Detach "
                        "templates'.",
                        reader->name, templated, gf_plural((int64_t)templated));
    if (level->map.external_tileset)
        gf_findings_add(
            reader->findings, GF_BOUNCE_FINDING(TILESET_MISSING), NULL,
            "The tileset '%.200s' of %s was not found, so the hits of its tiles are not "
            "known.\nPut it where the map says, or embed it.",
            level->map.external_tileset, reader->name);
}

/* Makes sure that something will be taken for a brick. */
static bool find_bricks(tiled_level *level)
{
    gf_buffer names = {0};
    const gf_tiled_layer *last = NULL;
    size_t layers = 0;
    bool found = false;
    for (size_t i = 0; !found && i < level->map.objects.count + level->map.cells.count; i++) {
        const map_item item = nth_item(level, i);
        found = is_brick(level, &item);
        if (item.layer != last && layers++ < 12)
            gf_buffer_printf(&names, "%s'%.40s'", last ? ", " : "", item.layer->name);
        last = item.layer;
    }
    level->takes_all = !found && layers == 1 && !level->reader->options->brick_layers;
    if (level->takes_all)
        gf_findings_add(
            level->reader->findings, GF_BOUNCE_FINDING(BRICK_LAYER_ASSUMED), NULL,
            "Nothing in %s is called a brick, so its only layer, %s, is taken for bricks.",
            level->reader->name, gf_buffer_text(&names));
    else if (!found)
        gf_error_set(
            level->reader->error, GF_BAD_INPUT,
            "%s: no bricks were found%s; name their layers in `brick_layers` (the map has %s)",
            level->reader->name,
            level->map.external_tileset ? ", and a tileset's own file is missing" : "",
            layers ? gf_buffer_text(&names) : "none with anything in it");
    gf_buffer_free(&names);
    return found || level->takes_all;
}

static bool read_map(tiled_level *level)
{
    gf_bounce_reader *reader = level->reader;
    const gf_tiled_map *map = &level->map;
    const gf_place file = {reader->name};
    if (*map->orientation && strcmp(map->orientation, "orthogonal") != 0)
        return gf_fail_at(reader->error, file, "the map is %.20s; only orthogonal maps are read",
                          map->orientation);
    if (!gf_bounce_field_check(map->size, reader->error)) {
        gf_error_locate(reader->error, file);
        return false;
    }
    bool ok = find_bricks(level) && (!isnan(level->unsized.x) || guess_unsized(level));
    for (size_t i = 0; ok && i < map->objects.count; i++)
        ok = add_object(level, &map->objects.items[i]);
    for (size_t i = 0; ok && i < map->cells.count; i++)
        ok = add_cell(level, &map->cells.items[i]);
    if (!reader->options->brick_layers)
        check_layers(level);
    check_other_files(level);
    const cJSON *name = gf_tiled_property(level->json->root, "name|title");
    return ok && gf_bounce_end_level(
                     reader, gf_span_of(cJSON_IsString(name) ? name->valuestring : ""), map->size);
}

bool gf_bounce_read_tiled(gf_bounce_reader *reader, const gf_json *json)
{
    tiled_level level = {reader, json, .unsized = reader->options->brick_size};
    const bool ok = gf_tiled_read(json, &level.map, reader->error) &&
                    gf_tiled_read_cells(json, &level.map, reader->error) && read_map(&level);
    gf_tiled_free(&level.map);
    return ok;
}
