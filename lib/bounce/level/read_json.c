/* Our own JSON: a level, an array of them, or {"levels": [...]}. */
#include "bounce/level/reader.h"
#include "core/text/number.h"

#define DRAWING_KEYS "rows|grid"

static bool fail_at_node(gf_bounce_reader *reader, const gf_json *json, const cJSON *node)
{
    gf_error_locate(reader->error, gf_json_place(json, node));
    return false;
}

/* Games keep their own data beside ours, such as colours and scores. Only a key that resembles one
 * of ours, which is absent, is a mistake. */
static bool omit_other_keys(gf_bounce_reader *reader, const gf_json *json, const cJSON *object,
                            const char *const *keys)
{
    for (const cJSON *member = object->child; member; member = member->next) {
        gf_suggestion nearest = {.typed = gf_span_of(member->string)};
        bool known = false;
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
    static const char *const keys[] = {"rect", "hits", NULL};
    const cJSON *rect, *hits_node = gf_json_member(node, "hits");
    double at[4];
    int64_t hits = 1;
    if (!gf_json_require(json, node, "rect", &rect, reader->error) ||
        !omit_other_keys(reader, json, node, keys) ||
        !gf_json_numbers(json, rect, at, 4, reader->error) ||
        (hits_node &&
         !gf_json_integer(json, hits_node, 0, GF_BOUNCE_MOST_HITS, &hits, reader->error)))
        return false;
    return gf_bounce_add_brick(reader,
                               (gf_bounce_brick){{at[0], at[1]}, {at[2], at[3]}, (int)hits}) ||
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

static bool is_drawing(const cJSON *node)
{
    return node && cJSON_IsArray(node) &&
           (cJSON_IsString(node->child) || cJSON_IsArray(node->child));
}

static bool is_grid(const cJSON *drawing)
{
    return is_drawing(drawing) && cJSON_IsArray(drawing->child);
}

/* Writes a row as the line that a text file would have. */
static bool write_row(gf_bounce_reader *reader, const gf_json *json, const cJSON *row, bool in_grid,
                      gf_buffer *text)
{
    if (in_grid ? !cJSON_IsArray(row) : !cJSON_IsString(row))
        return gf_json_fail(json, row, reader->error,
                            "rows must all be strings, or all be arrays of whole numbers");
    if (!in_grid) { /* with dots for spaces, so that a blank row keeps its place */
        for (const char *c = *row->valuestring ? row->valuestring : " "; *c; c++)
            gf_buffer_put(text, gf_is_space(*c) ? '.' : *c);
    }
    int64_t value;
    for (const cJSON *cell = row->child; cell; cell = cell->next) {
        if (!gf_json_integer(json, cell, INT32_MIN, INT32_MAX, &value, reader->error))
            return false;
        gf_buffer_printf(text, "%d ", (int)value);
    }
    gf_buffer_put(text, '\n');
    return !text->failed || gf_fail_memory(reader->error);
}

static bool read_drawing(gf_bounce_reader *reader, const gf_json *json, const cJSON *drawing,
                         gf_vec2 field)
{
    if (!is_drawing(drawing))
        return gf_json_fail(json, drawing, reader->error,
                            "%s must be an array of strings, or of arrays of whole numbers",
                            drawing->string);
    gf_buffer text = {0};
    bool ok = true;
    for (const cJSON *row = drawing->child; row && ok; row = row->next)
        ok = write_row(reader, json, row, is_grid(drawing), &text);
    const gf_bounce_lines lines = {{text.data, text.size}, {"row"}};
    if (ok && !(is_grid(drawing) ? gf_bounce_add_grid : gf_bounce_add_rows)(reader, lines, field))
        ok = fail_at_node(reader, json, drawing);
    gf_buffer_free(&text);
    return ok;
}

/* A drawing needs no field of its own. */
static bool read_field(gf_bounce_reader *reader, const gf_json *json, const cJSON *level,
                       const cJSON *drawing, gf_vec2 *field)
{
    const cJSON *node;
    double size[2];
    *field = reader->options->field;
    if (drawing && isnan(field->x))
        *field = is_grid(drawing) ? GF_BOUNCE_GRID_FIELD : GF_BOUNCE_DEFAULT_FIELD;
    if (!isnan(field->x) && !gf_json_member(level, "field"))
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
    const cJSON *drawing = is_drawing(level) ? level : gf_json_member(level, DRAWING_KEYS);
    if (!drawing && is_drawing(bricks) && !is_grid(bricks)) {
        drawing = bricks;
        bricks = NULL;
    }
    gf_vec2 field;
    if ((cJSON_IsObject(level) && !omit_other_keys(reader, json, level, keys)) ||
        !read_field(reader, json, level, drawing, &field) ||
        (!drawing && !gf_json_require(json, level, "bricks", &bricks, reader->error)) ||
        (bricks && !read_bricks(reader, json, bricks)) ||
        (drawing && !read_drawing(reader, json, drawing, field)))
        return false;
    return gf_bounce_end_level(reader, gf_span_of(cJSON_IsString(name) ? name->valuestring : ""),
                               field) ||
           fail_at_node(reader, json, level);
}

bool gf_bounce_read_json(gf_bounce_reader *reader, const gf_json *json)
{
    const cJSON *levels = gf_json_member(json->root, "levels");
    if (!levels && cJSON_IsArray(json->root) && !is_drawing(json->root))
        levels = json->root;
    if (!levels)
        return read_level(reader, json, json->root);
    if (!cJSON_IsArray(levels) || !levels->child)
        return gf_json_fail(json, levels, reader->error,
                            "a set must be an array of one or more levels");
    for (const cJSON *level = levels->child; level; level = level->next)
        if (!read_level(reader, json, level))
            return false;
    return true;
}
