/* Our own JSON: a level, an array of them, or {"levels": [...]}. */
#include "bounce/level/sheet.h"
#include "core/text/number.h"

#include <stdlib.h>

#define DRAWING_KEYS "rows|grid"
#define OTHER_DRAWING_KEYS "layout|map|pattern|matrix|cells|tiles|blocks|data|level"

static bool fail_at_node(gf_bounce_reader *reader, const gf_json *json, const cJSON *node)
{
    gf_error_locate(reader->error, gf_json_place(json, node));
    return false;
}

/* Games keep their own data beside ours, such as colours and scores. Only a key that resembles one
 * of ours, which is absent, is a mistake. */
static bool omit_other_keys(gf_bounce_reader *reader, const gf_json *json, const cJSON *object,
                            const char *const *keys, const cJSON *drawing)
{
    for (const cJSON *member = object->child; member; member = member->next) {
        gf_suggestion nearest = {.typed = gf_span_of(member->string)};
        bool known = member == drawing;
        for (size_t i = 0; keys[i]; i++) {
            known |= gf_name_is(nearest.typed, keys[i]);
            gf_suggest(&nearest, keys[i]);
        }
        if (!known && nearest.best && nearest.distance <= 1 &&
            !gf_json_member(object, nearest.best))
            return gf_json_fail(json, member, reader->error,
                                "unknown key '%.60s'; did you mean %s?", member->string,
                                nearest.best);
        if (!known)
            gf_bounce_not_simulated(reader, "the key '%.*s'", GF_QUOTE(nearest.typed));
    }
    return true;
}

static bool read_brick(gf_bounce_reader *reader, const gf_json *json, const cJSON *node)
{
    static const char *const keys[] = {"rect", "hits", "yields_to_bonus", NULL};
    const cJSON *rect, *hits_node = gf_json_member(node, "hits");
    double at[4];
    int64_t hits = 1;
    if (!gf_json_require(json, node, "rect", &rect, reader->error) ||
        !omit_other_keys(reader, json, node, keys, NULL) ||
        !gf_json_numbers(json, rect, at, 4, reader->error) ||
        (hits_node &&
         !gf_json_integer(json, hits_node, 0, GF_BOUNCE_MOST_HITS, &hits, reader->error)))
        return false;
    const bool yields = hits == 0 && cJSON_IsTrue(gf_json_member(node, "yields_to_bonus"));
    return gf_bounce_add_brick(
               reader, (gf_bounce_brick){{at[0], at[1]}, {at[2], at[3]}, (int)hits, yields}) ||
           fail_at_node(reader, json, rect);
}

static bool read_bricks(gf_bounce_reader *reader, const gf_json *json, const cJSON *bricks)
{
    if (!cJSON_IsArray(bricks))
        return gf_json_fail(json, bricks, reader->error,
                            "bricks must be an array of {\"rect\": [x0, y0, x1, y1], \"hits\": 1}");
    for (const cJSON *node = bricks->child; node; node = node->next)
        if (!read_brick(reader, json, node))
            return false;
    return true;
}

/* An array of strings, or of arrays of cells. */
static bool is_drawing(const cJSON *node)
{
    return node && cJSON_IsArray(node) &&
           (cJSON_IsString(node->child) ||
            (cJSON_IsArray(node->child) && !cJSON_IsArray(node->child->child)));
}

static bool is_grid(const cJSON *drawing)
{
    return cJSON_IsArray(drawing->child);
}

/* A cell's place is its row and column, since finding its line would take a search. */
static gf_bounce_piece piece_of(gf_bounce_reader *reader, const cJSON *node, gf_place place)
{
    const char *text = cJSON_IsString(node)  ? node->valuestring
                       : cJSON_IsTrue(node)  ? "true"
                       : cJSON_IsFalse(node) ? "false"
                                             : "null";
    if (cJSON_IsNumber(node))
        text = gf_arena_printf(&reader->scratch, "%.15g", node->valuedouble);
    return (gf_bounce_piece){gf_bounce_narrowed(reader, gf_span_of(text ? text : "")), place};
}

static bool add_cells(gf_bounce_reader *reader, const cJSON *row, gf_place place,
                      gf_bounce_sheet *sheet)
{
    for (const cJSON *cell = row->child; cell; cell = cell->next, place.column++) {
        if (cJSON_IsArray(cell) || cJSON_IsObject(cell))
            return gf_fail_at(reader->error, place, "a cell must be a number, a string or null");
        if (!gf_bounce_sheet_add(reader, sheet, piece_of(reader, cell, place), cell == row->child))
            return false;
    }
    return true;
}

static bool read_sheet(gf_bounce_reader *reader, const cJSON *drawing, gf_bounce_sheet *sheet)
{
    gf_bounce_pieces lines = {0};
    gf_place place = {"row", 1, 1};
    bool ok = true;
    for (const cJSON *row = drawing->child; row && ok; row = row->next, place.line++) {
        if (is_grid(drawing) ? !cJSON_IsArray(row) : !cJSON_IsString(row))
            ok = gf_fail_at(reader->error, place,
                            "rows must all be strings, or all be arrays of cells");
        else if (is_grid(drawing))
            ok = add_cells(reader, row, place, sheet);
        else
            ok = GF_PUSH(&lines, piece_of(reader, row, place)) || gf_fail_memory(reader->error);
    }
    ok = ok && (is_grid(drawing) || gf_bounce_split(reader, lines, GF_BOUNCE_ROWS, sheet));
    free(lines.items);
    return ok;
}

static bool read_drawing(gf_bounce_reader *reader, const gf_json *json, const cJSON *drawing,
                         gf_vec2 *field)
{
    if (!is_drawing(drawing))
        return gf_json_fail(json, drawing, reader->error,
                            "%s must be an array of strings, or of arrays of cells",
                            drawing->string);
    gf_bounce_sheet sheet = {.format = GF_BOUNCE_GRID};
    const bool ok =
        read_sheet(reader, drawing, &sheet) && gf_bounce_add_sheet(reader, &sheet, field);
    free(sheet.cells.items);
    return ok || fail_at_node(reader, json, drawing);
}

static const cJSON *drawing_named(const cJSON *level, const char *keys)
{
    for (const cJSON *member = level->child; member && member->string; member = member->next)
        if (is_drawing(member) && gf_name_is(gf_span_of(member->string), keys))
            return member;
    return NULL;
}

/* Under "bricks", short arrays of numbers are more likely coordinates than cells. */
static const cJSON *drawing_of(const gf_bounce_reader *reader, const cJSON *level)
{
    const cJSON *bricks = gf_json_member(level, "bricks");
    const cJSON *drawing = is_drawing(level) ? level : drawing_named(level, DRAWING_KEYS);
    if (drawing)
        return drawing;
    if (bricks)
        return is_drawing(bricks) && (!is_grid(bricks) || cJSON_GetArraySize(bricks->child) > 5 ||
                                      reader->legend.count > 0)
                   ? bricks
                   : NULL;
    drawing = drawing_named(level, OTHER_DRAWING_KEYS);
    return drawing ? drawing : gf_json_member(level, DRAWING_KEYS);
}

/* A drawing needs no field of its own. */
static bool read_field(gf_bounce_reader *reader, const gf_json *json, const cJSON *level,
                       bool is_drawn, gf_vec2 *field)
{
    const cJSON *node;
    double size[2];
    *field = reader->options->field;
    if ((is_drawn || !isnan(field->x)) && !gf_json_member(level, "field"))
        return true;
    if (!gf_json_require(json, level, "field", &node, reader->error) ||
        !gf_json_numbers(json, node, size, 2, reader->error))
        return false;
    *field = (gf_vec2){size[0], size[1]};
    return gf_bounce_field_check(*field, reader->error) || fail_at_node(reader, json, node);
}

static bool read_level(gf_bounce_reader *reader, const gf_json *json, const cJSON *level)
{
    static const char *const keys[] = {"field", "bricks",      "rows", "grid",
                                       "name",  "description", NULL};
    const cJSON *bricks = gf_json_member(level, "bricks"), *name = gf_json_member(level, "name");
    const cJSON *drawing = drawing_of(reader, level);
    if (cJSON_IsObject(level) && !omit_other_keys(reader, json, level, keys, drawing))
        return false;
    if (!drawing && !bricks)
        return gf_json_fail(json, level, reader->error,
                            "no bricks, rows or grid key was found, and a level needs one");
    gf_vec2 field;
    if ((bricks && bricks != drawing && !read_bricks(reader, json, bricks)) ||
        !read_field(reader, json, level, drawing, &field) ||
        (drawing && !read_drawing(reader, json, drawing, &field)))
        return false;
    const char *title = cJSON_IsString(name) ? name->valuestring : level->string;
    return gf_bounce_end_level(reader, gf_span_of(title ? title : ""), field) ||
           fail_at_node(reader, json, level);
}

/* As in {"level1": [...], "level2": [...]}, where no key is one that a level has. */
static bool is_set_by_name(const cJSON *root)
{
    for (const cJSON *member = root->child; member; member = member->next)
        if (!member->string || !is_drawing(member) ||
            gf_name_is(gf_span_of(member->string),
                       DRAWING_KEYS "|" OTHER_DRAWING_KEYS "|bricks|levels"))
            return false;
    return root->child;
}

bool gf_bounce_read_json(gf_bounce_reader *reader, const gf_json *json)
{
    const cJSON *levels = gf_json_member(json->root, "levels");
    if (!levels && cJSON_IsArray(json->root) && !is_drawing(json->root))
        levels = json->root;
    if (is_set_by_name(json->root))
        levels = json->root;
    if (!levels)
        return read_level(reader, json, json->root);
    if (!levels->child || (levels != json->root && !cJSON_IsArray(levels)))
        return gf_json_fail(json, levels, reader->error,
                            "a set must be an array of one or more levels");
    for (const cJSON *level = levels->child; level; level = level->next)
        if (!read_level(reader, json, level))
            return false;
    return true;
}
