/* Layouts drawn in Tiled. An object plays the part that its name, its class or its layer names. */
#include "corridor/findings.h"
#include "corridor/layout/layout.h"
#include "input/tiled/tiled.h"

enum {
    BACK = GF_CORRIDOR_BACK,
    START = GF_CORRIDOR_START,
    FRONT = GF_CORRIDOR_FRONT,
    MAIN,
    MAIN_ENTRY,
    MAIN_EXIT,
    SUB,
    SUB_ENTRY,
    SUB_EXIT,
    ZONE,
    PARTS
};

static const char *const part_names[PARTS] = {
    [BACK] = "back|back_trigger|trigger_back",
    [START] = "start|start_trigger|trigger_start",
    [FRONT] = "front|front_trigger|trigger_front",
    [MAIN] = "main|main_corridor|main_polygon",
    [MAIN_ENTRY] = "main_entry",
    [MAIN_EXIT] = "main_exit",
    [SUB] = "sub|sub_corridor|sub_polygon",
    [SUB_ENTRY] = "sub_entry",
    [SUB_EXIT] = "sub_exit",
    [ZONE] = "stage_zone|stage|anomaly_zone",
};

typedef struct {
    const gf_json *json;
    const gf_tiled_map *map;
    const gf_tiled_object *parts[PARTS];
    double per_metre; /* pixels */
    gf_error *error;
} map_reader;

#define PART_NAME(part) (int)strcspn(part_names[part], "|"), part_names[part]

static bool is_called(const gf_tiled_object *object, const char *names)
{
    return gf_name_is(gf_span_of(object->name), names) ||
           gf_name_is(gf_span_of(object->kind), names);
}

static int part_named(const char *name)
{
    int part = 0;
    while (part < PARTS && !gf_name_is(gf_span_of(name), part_names[part]))
        part++;
    return part;
}

static int part_of(const gf_tiled_object *object)
{
    if (part_named(object->name) < PARTS)
        return part_named(object->name);
    if (part_named(object->kind) < PARTS)
        return part_named(object->kind);
    const bool is_floor = !*object->name || is_called(object, "polygon|floor|outline");
    return is_floor ? part_named(object->layer->name) : PARTS;
}

static bool assign(map_reader *reader, int part, const gf_tiled_object *object)
{
    if (reader->parts[part])
        return gf_json_fail(reader->json, object->node, reader->error,
                            "a second object is '%.*s'; a layout has one", PART_NAME(part));
    if (object->templated)
        return gf_json_fail(reader->json, object->node, reader->error,
                            "'%.*s' comes from a template; detach it in Tiled", PART_NAME(part));
    reader->parts[part] = object;
    return true;
}

static gf_vec2 in_metres(const map_reader *reader, gf_vec2 pixels)
{
    return (gf_vec2){pixels.x / reader->per_metre, -pixels.y / reader->per_metre + 0.0};
}

static bool read_polygon(const map_reader *reader, int part, gf_corridor_polygon *polygon)
{
    const gf_tiled_object *object = reader->parts[part];
    if (object->shape != GF_TILED_POLYGON && object->shape != GF_TILED_RECTANGLE)
        return gf_json_fail(reader->json, object->node, reader->error,
                            "'%.*s' must be a polygon or a rectangle", PART_NAME(part));
    if (object->point_count > GF_CORRIDOR_MAX_POINTS)
        return gf_json_fail(reader->json, object->node, reader->error,
                            "'%.*s' has %zu points; the most is %d", PART_NAME(part),
                            object->point_count, GF_CORRIDOR_MAX_POINTS);
    for (polygon->count = 0; polygon->count < object->point_count; polygon->count++)
        polygon->points[polygon->count] = in_metres(reader, object->points[polygon->count]);
    return true;
}

/* The centre line of a rectangle along its longer side, or the two ends of a polyline. */
static gf_corridor_portal long_axis(const map_reader *reader, const gf_tiled_object *object)
{
    const gf_vec2 *points = object->points;
    if (object->shape == GF_TILED_POLYLINE)
        return (gf_corridor_portal){in_metres(reader, points[0]),
                                    in_metres(reader, points[object->point_count - 1])};
    const size_t i =
        gf_vec2_distance(points[0], points[1]) > gf_vec2_distance(points[1], points[2]);
    return (gf_corridor_portal){
        in_metres(reader, gf_vec2_lerp(points[i], points[i + 1], 0.5)),
        in_metres(reader, gf_vec2_lerp(points[i + 2], points[(i + 3) % 4], 0.5))};
}

static bool is_box(const gf_tiled_object *object)
{
    return object->point_count == 4 &&
           (object->shape == GF_TILED_RECTANGLE || object->shape == GF_TILED_POLYGON);
}

static bool is_portal(const gf_tiled_object *object)
{
    return is_box(object) || (object->shape == GF_TILED_POLYLINE && object->point_count >= 2);
}

/* A plain "entry" or "exit" belongs to the segment whose layer it is on, else to the nearer. */
static int owner_of(const map_reader *reader, const gf_tiled_object *object,
                    const gf_corridor_layout *layout)
{
    for (const gf_tiled_layer *layer = object->layer; layer; layer = layer->group)
        if (part_named(layer->name) == MAIN || part_named(layer->name) == SUB)
            return part_named(layer->name);
    const gf_vec2 centre = gf_corridor_portal_centre(long_axis(reader, object));
    double to_main, to_sub;
    gf_corridor_nearest_edge(&layout->main.outline, centre, &to_main);
    gf_corridor_nearest_edge(&layout->sub.outline, centre, &to_sub);
    if (fabs(to_main - to_sub) < 1e-3) /* drawn joined, the main leads into the sub */
        return is_called(object, "exit") ? MAIN : SUB;
    return to_main < to_sub ? MAIN : SUB;
}

static int portal_part(const map_reader *reader, const gf_tiled_object *object,
                       const gf_corridor_layout *layout)
{
    const bool of_main = owner_of(reader, object, layout) == MAIN;
    if (is_called(object, "exit"))
        return of_main ? MAIN_EXIT : SUB_EXIT;
    return of_main ? MAIN_ENTRY : SUB_ENTRY;
}

/* An unmarked portal is the one upright edge at the far left, for an entry, or at the far right. */
static bool guess_portal(const map_reader *reader, int part, const gf_corridor_polygon *outline,
                         gf_corridor_portal *portal)
{
    const double side = part == MAIN_ENTRY || part == SUB_ENTRY ? -1 : 1;
    double furthest = -INFINITY;
    for (size_t i = 0; i < outline->count; i++)
        furthest = fmax(furthest, side * outline->points[i].x);
    int found = 0;
    for (size_t i = 0; i < outline->count; i++) {
        const gf_vec2 a = outline->points[i], b = gf_corridor_vertex(outline, i + 1);
        if (fmin(side * a.x, side * b.x) > furthest - 1e-3 && fabs(a.y - b.y) > 1e-3) {
            *portal = (gf_corridor_portal){a, b};
            found++;
        }
    }
    return found == 1 || gf_json_fail(reader->json, reader->json->root, reader->error,
                                      "the map has no '%.*s'; draw it as a line along the opening",
                                      PART_NAME(part));
}

static bool read_portal(const map_reader *reader, int part, const gf_corridor_polygon *outline,
                        gf_corridor_portal *portal)
{
    const gf_tiled_object *object = reader->parts[part];
    if (!object)
        return guess_portal(reader, part, outline, portal);
    if (!is_portal(object))
        return gf_json_fail(reader->json, object->node, reader->error,
                            "'%.*s' must be a line or a thin rectangle", PART_NAME(part));
    *portal = long_axis(reader, object);
    return true;
}

/* A trigger faces along its shorter side: Back away from the exit, and the others towards it. */
static bool read_trigger(const map_reader *reader, int part, gf_corridor_layout *layout)
{
    const gf_tiled_object *object = reader->parts[part];
    if (!is_box(object))
        return gf_json_fail(reader->json, object->node, reader->error,
                            "trigger '%.*s' must be a rectangle", PART_NAME(part));
    const gf_corridor_portal axis = long_axis(reader, object);
    const double span = gf_vec2_distance(axis.left, axis.right);
    const double area =
        fabs(gf_corridor_signed_area(object->points, 4)) / reader->per_metre / reader->per_metre;
    gf_corridor_box *box = &layout->triggers[part];
    *box = (gf_corridor_box){gf_corridor_portal_centre(axis)};
    if (!(span > 0))
        return true; /* preparing refuses it by name */
    const gf_vec2 facing = gf_corridor_portal_heading(axis);
    const gf_vec2 onwards = gf_vec2_sub(gf_corridor_portal_centre(layout->main.exit),
                                        gf_corridor_portal_centre(layout->main.entry));
    box->size = (gf_vec2){area / span, span};
    box->facing =
        gf_vec2_scale(facing, (gf_vec2_dot(facing, onwards) < 0) == (part == BACK) ? 1 : -1);
    return true;
}

static bool read_scale(map_reader *reader)
{
    const cJSON *scale = gf_tiled_property(reader->json->root, "pixels_per_metre|pixels_per_meter");
    reader->per_metre = reader->map->tile_size.x;
    if (scale && !gf_json_number(reader->json, scale, &reader->per_metre, reader->error))
        return false;
    if (*reader->map->orientation && strcmp(reader->map->orientation, "orthogonal") != 0)
        return gf_json_fail(reader->json, reader->json->root, reader->error,
                            "the map is %.40s; only an orthogonal one is a floor plan",
                            reader->map->orientation);
    return reader->per_metre > 0 ||
           gf_json_fail(reader->json, scale ? scale : reader->json->root, reader->error,
                        "the map has no scale; give it a property pixels_per_metre above 0");
}

static bool read_floors(map_reader *reader, gf_corridor_layout *layout)
{
    for (size_t i = 0; i < reader->map->objects.count; i++) {
        const gf_tiled_object *object = &reader->map->objects.items[i];
        const int part = part_of(object);
        if (part < PARTS && !assign(reader, part, object))
            return false;
    }
    static const int needed[] = {MAIN, SUB, BACK, START, FRONT};
    for (size_t i = 0; i < GF_COUNT(needed); i++)
        if (!reader->parts[needed[i]])
            return gf_json_fail(reader->json, reader->json->root, reader->error,
                                "the map has no object named '%.*s'; a layout needs main, sub, "
                                "back, start and front",
                                PART_NAME(needed[i]));
    return read_polygon(reader, MAIN, &layout->main.outline) &&
           read_polygon(reader, SUB, &layout->sub.outline) &&
           (!reader->parts[ZONE] || read_polygon(reader, ZONE, &layout->stage_zone));
}

static bool read_portals(map_reader *reader, gf_corridor_layout *layout, gf_findings *findings)
{
    for (size_t i = 0; i < reader->map->objects.count; i++) {
        const gf_tiled_object *object = &reader->map->objects.items[i];
        if (part_of(object) < PARTS)
            continue;
        if (!is_called(object, "entry|exit") || !is_portal(object))
            gf_findings_add(findings, GF_CORRIDOR_FINDING(IGNORED_OBJECT),
                            GF_EVIDENCE(GF_WORD("name", object->name)),
                            "The object '%s' is no part of the layout; it hides nothing.",
                            object->name);
        else if (!assign(reader, portal_part(reader, object, layout), object))
            return false;
    }
    return read_portal(reader, MAIN_ENTRY, &layout->main.outline, &layout->main.entry) &&
           read_portal(reader, MAIN_EXIT, &layout->main.outline, &layout->main.exit) &&
           read_portal(reader, SUB_ENTRY, &layout->sub.outline, &layout->sub.entry) &&
           read_portal(reader, SUB_EXIT, &layout->sub.outline, &layout->sub.exit);
}

bool gf_corridor_from_tiled(const gf_json *json, gf_corridor_layout *layout, gf_findings *findings,
                            gf_error *error)
{
    gf_tiled_map map = {0};
    map_reader reader = {json, &map, .error = error};
    const bool ok = gf_tiled_read(json, &map, error) && read_scale(&reader) &&
                    read_floors(&reader, layout) && read_portals(&reader, layout, findings) &&
                    read_trigger(&reader, BACK, layout) && read_trigger(&reader, START, layout) &&
                    read_trigger(&reader, FRONT, layout);
    gf_tiled_free(&map);
    return ok;
}
