/* Layouts in our own JSON. */
#include "core/embedded.h"
#include "corridor/findings.h"
#include "corridor/layout/layout.h"
#include "input/tiled/tiled.h"

/* An entry this wide, in metres, is more likely to have been drawn in centimetres. */
#define SUSPECT_WIDTH 50.0

typedef struct {
    const gf_json *json;
    double per_metre;
    gf_error *error;
} json_reader;

/* [x, y], or {"x": ..., "y": ...}. */
static bool read_pair(const json_reader *reader, const cJSON *node, gf_vec2 *pair)
{
    double numbers[2] = {0};
    const cJSON *x, *y;
    const bool ok = cJSON_IsObject(node)
                        ? gf_json_only(reader->json, node, "x|y", reader->error) &&
                              gf_json_require(reader->json, node, "x", &x, reader->error) &&
                              gf_json_require(reader->json, node, "y", &y, reader->error) &&
                              gf_json_number(reader->json, x, &numbers[0], reader->error) &&
                              gf_json_number(reader->json, y, &numbers[1], reader->error)
                        : gf_json_numbers(reader->json, node, numbers, 2, reader->error);
    *pair = (gf_vec2){numbers[0] / reader->per_metre, numbers[1] / reader->per_metre};
    return ok;
}

static bool read_polygon(const json_reader *reader, const cJSON *node, gf_corridor_polygon *polygon)
{
    if (!cJSON_IsArray(node))
        return gf_json_fail(reader->json, node, reader->error, "%s must be a list of [x, y] points",
                            node->string);
    const cJSON *point;
    cJSON_ArrayForEach (point, node) {
        if (polygon->count == GF_CORRIDOR_MAX_POINTS)
            return gf_json_fail(reader->json, node, reader->error,
                                "%s has %d points; the most is %d", node->string,
                                cJSON_GetArraySize(node), GF_CORRIDOR_MAX_POINTS);
        if (!read_pair(reader, point, &polygon->points[polygon->count++]))
            return false;
    }
    return true;
}

static bool read_portal(const json_reader *reader, const cJSON *segment, const char *name,
                        gf_corridor_portal *portal)
{
    const cJSON *node;
    if (!gf_json_require(reader->json, segment, name, &node, reader->error))
        return false;
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != 2)
        return gf_json_fail(reader->json, node, reader->error,
                            "%s must be two points, [[x, y], [x, y]]", name);
    return read_pair(reader, node->child, &portal->left) &&
           read_pair(reader, node->child->next, &portal->right);
}

static bool read_segment(const json_reader *reader, const cJSON *node, const char *keys,
                         gf_corridor_segment *segment)
{
    const cJSON *polygon;
    return gf_json_only(reader->json, node, keys, reader->error) &&
           gf_json_require(reader->json, node, "polygon", &polygon, reader->error) &&
           read_polygon(reader, polygon, &segment->outline) &&
           read_portal(reader, node, "entry", &segment->entry) &&
           read_portal(reader, node, "exit", &segment->exit);
}

static bool read_box(const json_reader *reader, const cJSON *node, gf_corridor_box *box)
{
    const cJSON *center, *size, *facing = gf_json_member(node, "facing");
    if (!gf_json_only(reader->json, node, "center|centre|size|facing", reader->error) ||
        !gf_json_require(reader->json, node, "center|centre", &center, reader->error) ||
        !gf_json_require(reader->json, node, "size", &size, reader->error) ||
        !read_pair(reader, center, &box->center) || !read_pair(reader, size, &box->size) ||
        (facing && !read_pair(reader, facing, &box->facing)))
        return false;
    /* A wide box that faces along y was measured along x and y, not along its facing. */
    if (fabs(box->facing.x) < 1e-9 * fabs(box->facing.y) && box->size.x > box->size.y)
        box->size = (gf_vec2){box->size.y, box->size.x};
    return true;
}

static bool read_triggers(const json_reader *reader, const cJSON *segment, gf_corridor_box *boxes)
{
    const cJSON *triggers, *box;
    if (!gf_json_require(reader->json, segment, "triggers", &triggers, reader->error) ||
        !gf_json_only(reader->json, triggers, "back|start|front", reader->error))
        return false;
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++)
        if (!gf_json_require(reader->json, triggers, gf_corridor_trigger_names[i], &box,
                             reader->error) ||
            !read_box(reader, box, &boxes[i]))
            return false;
    return true;
}

static bool read_units(json_reader *reader)
{
    const cJSON *node = gf_json_member(reader->json->root, "units");
    const gf_span word = gf_span_of(!node ? "m" : cJSON_IsString(node) ? node->valuestring : "");
    const gf_length_unit unit =
        gf_name_is(word, "cm|centimetres|centimeters") ? GF_CENTIMETRES : GF_METRES;
    reader->per_metre = gf_units_per_metre(unit);
    return unit == GF_CENTIMETRES || gf_name_is(word, "m|metres|meters") ||
           gf_json_fail(reader->json, node, reader->error, "units must be m or cm");
}

static bool from_json(const gf_json *json, gf_corridor_layout *layout, gf_error *error)
{
    json_reader reader = {json, 1, error};
    const cJSON *main_node, *sub_node;
    if (!gf_json_only(json, json->root, "main|sub|units|name|description|note", error) ||
        !read_units(&reader) || !gf_json_require(json, json->root, "main", &main_node, error) ||
        !gf_json_require(json, json->root, "sub", &sub_node, error))
        return false;
    const cJSON *zone = gf_json_member(main_node, "stage_zone");
    return read_segment(&reader, main_node, "polygon|entry|exit|triggers|stage_zone",
                        &layout->main) &&
           read_triggers(&reader, main_node, layout->triggers) &&
           (!zone || read_polygon(&reader, zone, &layout->stage_zone)) &&
           read_segment(&reader, sub_node, "polygon|entry|exit", &layout->sub);
}

static void suspect_units(const gf_json *json, const gf_corridor_layout *layout,
                          gf_findings *findings)
{
    const double width = gf_vec2_distance(layout->main.entry.left, layout->main.entry.right);
    if (width >= SUSPECT_WIDTH && !gf_json_member(json->root, "units"))
        gf_findings_add(findings, GF_CORRIDOR_FINDING(UNITS_SUSPECT),
                        GF_EVIDENCE(GF_FIGURE("width", width)),
                        "The layout names no units, so it was read in metres, and is %g m wide.\n"
                        "Add \"units\": \"cm\" to it, or \"m\" if that is right.",
                        width);
}

static bool from_document(const gf_json *json, gf_corridor_layout *layout, gf_findings *findings,
                          gf_error *error)
{
    if (gf_looks_like_tiled(json->root))
        return gf_corridor_from_tiled(json, layout, findings, error);
    if (!from_json(json, layout, error))
        return false;
    suspect_units(json, layout, findings);
    return true;
}

bool gf_corridor_read(const gf_source *source, gf_corridor_layout *layout, gf_findings *findings,
                      gf_error *error)
{
    *layout = (gf_corridor_layout){0};
    gf_json json = {0};
    bool ok = gf_json_load(source ? source : gf_embedded("corridorgen/builtin/default.json"), &json,
                           error) &&
              from_document(&json, layout, findings, error);
    if (ok && !gf_corridor_prepare(layout, error)) {
        gf_error_locate(error, (gf_place){json.start.name});
        ok = false;
    }
    gf_json_free(&json);
    return ok;
}
