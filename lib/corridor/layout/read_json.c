/* Layouts in our own JSON. */
#include "core/embedded.h"
#include "corridor/findings.h"
#include "corridor/layout/layout.h"
#include "input/reading.h"
#include "input/tiled/tiled.h"

#include <stdlib.h>

/* An entry this wide, in metres, is more likely to have been drawn in centimetres. */
#define SUSPECT_WIDTH 50.0
#define TWIN_TOLERANCE 0.01 /* m */

typedef GF_ARRAY(gf_vec2) corner_list;

typedef struct {
    const gf_json *json;
    double per_metre;
    gf_findings *findings;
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
    const char *name = node->string ? node->string : "a hole";
    if (!cJSON_IsArray(node))
        return gf_json_fail(reader->json, node, reader->error, "%s must be a list of [x, y] points",
                            name);
    const cJSON *point;
    cJSON_ArrayForEach (point, node) {
        if (polygon->count == GF_CORRIDOR_MAX_POINTS)
            return gf_json_fail(reader->json, node, reader->error,
                                "%s has %d points; the most is %d", name, cJSON_GetArraySize(node),
                                GF_CORRIDOR_MAX_POINTS);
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

/* Without its pillars a floor has more lines of sight and shorter walks, never fewer or longer. */
static bool read_hole(const json_reader *reader, const cJSON *hole, const char *segment,
                      corner_list *corners)
{
    gf_corridor_polygon pillar = {0};
    if (!read_polygon(reader, hole, &pillar))
        return false;
    if (pillar.count < 3)
        return gf_json_fail(reader->json, hole, reader->error, "a hole needs 3 points or more");
    const gf_vec2 at = pillar.points[0];
    gf_findings_add(
        reader->findings, GF_CORRIDOR_FINDING(HOLE_IGNORED),
        GF_EVIDENCE(GF_WORD("segment", segment), GF_FIGURE("x", at.x), GF_FIGURE("y", at.y)),
        "The pillar at (%g, %g) in the %s is left out, also of a saved layout, so a line "
        "of sight that it blocks is still reported.\n"
        "To count on it, join it to a wall in the polygon.",
        at.x, at.y, segment);
    for (size_t i = 0; i < pillar.count; i++)
        if (!GF_PUSH(corners, pillar.points[i]))
            return gf_fail_memory(reader->error);
    return true;
}

static bool has_corner_at(const corner_list *corners, gf_vec2 point)
{
    for (size_t i = 0; i < corners->count; i++)
        if (gf_vec2_distance(corners->items[i], point) <= TWIN_TOLERANCE)
            return true;
    return false;
}

/* The sub is also walked backwards, so each corner of a pillar needs a twin across its middle. */
static void check_twins(const corner_list *corners, const gf_corridor_segment *sub,
                        gf_findings *findings)
{
    const gf_vec2 twice_the_middle =
        gf_vec2_add(gf_corridor_portal_centre(sub->entry), gf_corridor_portal_centre(sub->exit));
    for (size_t i = 0; i < corners->count; i++) {
        const gf_vec2 at = corners->items[i], twin = gf_vec2_sub(twice_the_middle, at);
        if (has_corner_at(corners, twin))
            continue;
        gf_findings_add(findings, GF_CORRIDOR_FINDING(DRESSING_ASYMMETRIC),
                        GF_EVIDENCE(GF_FIGURE("x", at.x), GF_FIGURE("y", at.y)),
                        "The way back through the sub looks different: a pillar has a corner at "
                        "(%g, %g), and none has one at (%g, %g).\n"
                        "Give each pillar a twin, turned 180 degrees about the sub's middle.",
                        at.x, at.y, twin.x, twin.y);
        return;
    }
}

static bool read_holes(const json_reader *reader, const cJSON *node,
                       const gf_corridor_segment *segment)
{
    const cJSON *holes = gf_json_member(node, "holes"), *hole;
    if (holes && !cJSON_IsArray(holes))
        return gf_json_fail(reader->json, holes, reader->error, "holes must be a list of polygons");
    corner_list corners = {0};
    bool ok = true;
    cJSON_ArrayForEach (hole, holes)
        ok = ok && read_hole(reader, hole, node->string, &corners);
    if (ok && gf_name_is(gf_span_of(node->string), "sub"))
        check_twins(&corners, segment, reader->findings);
    free(corners.items);
    return ok;
}

static bool read_segment(const json_reader *reader, const cJSON *node, const char *keys,
                         gf_corridor_segment *segment)
{
    const cJSON *polygon;
    return gf_json_only(reader->json, node, keys, reader->error) &&
           gf_json_require(reader->json, node, "polygon", &polygon, reader->error) &&
           read_polygon(reader, polygon, &segment->outline) &&
           read_portal(reader, node, "entry", &segment->entry) &&
           read_portal(reader, node, "exit", &segment->exit) && read_holes(reader, node, segment);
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

static bool read_streamed(json_reader *reader, gf_corridor_layout *layout)
{
    const gf_json *json = reader->json;
    gf_error *error = reader->error;
    const cJSON *main_node, *sub_node;
    if (!gf_json_only(json, json->root, "main|sub|units|name|description|note", error) ||
        !read_units(reader) || !gf_json_require(json, json->root, "main", &main_node, error) ||
        !gf_json_require(json, json->root, "sub", &sub_node, error))
        return false;
    const cJSON *zone = gf_json_member(main_node, "stage_zone");
    return read_segment(reader, main_node, "polygon|holes|entry|exit|triggers|stage_zone",
                        &layout->main) &&
           read_triggers(reader, main_node, layout->triggers) &&
           (!zone || read_polygon(reader, zone, &layout->stage_zone)) &&
           read_segment(reader, sub_node, "polygon|holes|entry|exit", &layout->sub);
}

static bool read_warp(const json_reader *reader, const cJSON *node, gf_corridor_warp *warp)
{
    const cJSON *trigger, *shift, *turn = gf_json_member(node, "turn_deg");
    return gf_json_only(reader->json, node, "trigger|shift|turn_deg|name", reader->error) &&
           gf_json_require(reader->json, node, "trigger", &trigger, reader->error) &&
           gf_json_require(reader->json, node, "shift", &shift, reader->error) &&
           read_box(reader, trigger, &warp->trigger) && read_pair(reader, shift, &warp->shift) &&
           (!turn || gf_json_number(reader->json, turn, &warp->turn_deg, reader->error));
}

static bool read_floor(const json_reader *reader, const cJSON *node,
                       gf_corridor_warp_layout *layout)
{
    const cJSON *polygon, *zone = gf_json_member(node, "stage_zone"),
                          *holes = gf_json_member(node, "holes");
    if (holes)
        return gf_json_fail(reader->json, holes, reader->error,
                            "the proof of a warp cannot compare pillars; leave out holes, and give "
                            "both ends of each warp the same ones");
    return gf_json_only(reader->json, node, "polygon|stage_zone", reader->error) &&
           gf_json_require(reader->json, node, "polygon", &polygon, reader->error) &&
           read_polygon(reader, polygon, &layout->floor) &&
           (!zone || read_polygon(reader, zone, &layout->stage_zone));
}

static bool read_warped(json_reader *reader, gf_corridor_warp_layout *layout)
{
    const gf_json *json = reader->json;
    gf_error *error = reader->error;
    const cJSON *floor, *warps, *warp;
    if (!gf_json_only(json, json->root, "floor|warps|units|name|description|note", error) ||
        !read_units(reader) || !gf_json_require(json, json->root, "floor", &floor, error) ||
        !gf_json_require(json, json->root, "warps", &warps, error) ||
        !read_floor(reader, floor, layout))
        return false;
    if (!cJSON_IsArray(warps) || cJSON_GetArraySize(warps) > GF_CORRIDOR_MAX_WARPS)
        return gf_json_fail(json, warps, error, "warps must be a list of at most %d",
                            GF_CORRIDOR_MAX_WARPS);
    cJSON_ArrayForEach (warp, warps)
        if (!read_warp(reader, warp, &layout->warps[layout->warp_count++]))
            return false;
    return true;
}

static void suspect_units(const json_reader *reader, const gf_corridor_level *level)
{
    const gf_corridor_portal entry = level->streamed.main.entry;
    const gf_vec2 trigger = level->warped.warps[0].trigger.size;
    const double width = level->style == GF_CORRIDOR_WARPED
                             ? fmax(trigger.x, trigger.y)
                             : gf_vec2_distance(entry.left, entry.right);
    if (width >= SUSPECT_WIDTH && !gf_json_member(reader->json->root, "units"))
        gf_findings_add(reader->findings, GF_CORRIDOR_FINDING(UNITS_SUSPECT),
                        GF_EVIDENCE(GF_FIGURE("width", width)),
                        "The layout names no units, so it was read in metres, and is %g m wide.\n"
                        "Add \"units\": \"cm\" to it, or \"m\" if that is right.",
                        width);
}

static bool from_document(const gf_source *source, const gf_json *json, gf_corridor_level *level,
                          gf_findings *findings, gf_error *error)
{
    const bool tiled = gf_looks_like_tiled(json->root);
    const bool warped =
        !tiled && !gf_json_member(json->root, "main") && gf_json_member(json->root, "floor|warps");
    json_reader reader = {json, 1, findings, error};
    gf_source_describe(source, tiled ? "tiled" : warped ? "warp layout" : "layout", GF_NULL_INT64);
    level->style = warped ? GF_CORRIDOR_WARPED : GF_CORRIDOR_STREAMED;
    if (tiled)
        return gf_corridor_from_tiled(json, &level->streamed, findings, error);
    if (!(warped ? read_warped(&reader, &level->warped) : read_streamed(&reader, &level->streamed)))
        return false;
    suspect_units(&reader, level);
    return true;
}

bool gf_corridor_read_level(const gf_source *source, gf_corridor_level *level,
                            gf_findings *findings, gf_error *error)
{
    *level = (gf_corridor_level){0};
    source = source ? source : gf_embedded("corridorgen/builtin/default.json");
    gf_json json = {0};
    bool ok =
        gf_tiled_load(source, &json, error) && from_document(source, &json, level, findings, error);
    if (ok &&
        !(level->style == GF_CORRIDOR_WARPED ? gf_corridor_prepare_warps(&level->warped, error)
                                             : gf_corridor_prepare(&level->streamed, error))) {
        gf_error_locate(error, (gf_place){json.start.name});
        ok = false;
    }
    gf_json_free(&json);
    return ok;
}

bool gf_corridor_read(const gf_source *source, gf_corridor_layout *layout, gf_findings *findings,
                      gf_error *error)
{
    gf_corridor_level level;
    if (!gf_corridor_read_level(source, &level, findings, error))
        return false;
    *layout = level.streamed;
    return level.style == GF_CORRIDOR_STREAMED ||
           gf_fail(error, "%s: is a warp layout; read it with gf_corridor_read_level",
                   gf_source_name(source));
}
