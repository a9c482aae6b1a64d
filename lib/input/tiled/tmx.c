#include "input/tiled/tmx.h"

#include <expat.h>

enum { DEEPEST = 64 };

typedef enum {
    ITEM,    /* an object, in the parent's array `key` */
    MEMBER,  /* the parent's `key` is an object of its attributes */
    WRAPPER, /* what it holds belongs to its parent */
    FLAG,    /* the parent's `key` is true */
    POINTS,  /* the parent's `key` is an array of {x, y} */
    CELL     /* one number in the parent's array `key` */
} element_role;

typedef struct {
    const char *parents, *name;
    element_role role;
    const char *key;
} element_rule;

/* Any other element is passed over, with all that it holds. */
static const element_rule rules[] = {
    {"document", "map|tileset", ITEM},
    {"map", "tileset", ITEM, "tilesets"},
    {"map|group", "layer|objectgroup|group", ITEM, "layers"},
    {"tileset", "tile", ITEM, "tiles"},
    {"tileset", "tileoffset", MEMBER, "tileoffset"},
    {"tile", "image", MEMBER, "image"},
    {"objectgroup", "object", ITEM, "objects"},
    {"map|tileset|tile|group|layer|objectgroup|object", "properties", WRAPPER},
    {"properties", "property", ITEM, "properties"},
    {"layer", "data", WRAPPER},
    {"data", "chunk", ITEM, "chunks"},
    {"data|chunk", "tile", CELL, "data"},
    {"object", "point", FLAG, "point"},
    {"object", "ellipse", FLAG, "ellipse"},
    {"object", "text", FLAG, "text"},
    {"object", "polygon", POINTS, "polygon"},
    {"object", "polyline", POINTS, "polyline"},
};

typedef struct {
    char name[16];
    element_role role;
    const char *open_array; /* the key of the array that its last child went into */
} element;

typedef struct {
    XML_Parser parser;
    gf_buffer out, text; /* the JSON, and the characters since the last tag */
    int64_t line;        /* that `out` has reached */
    element path[DEEPEST];
    int depth, ignored_depth;
    bool is_csv;
    const char *problem;
} translator;

static void put_string(gf_buffer *out, gf_span text)
{
    gf_buffer_put(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        const unsigned char c = (unsigned char)text.data[i];
        if (c < ' ' || c == '"' || c == '\\')
            gf_buffer_printf(out, "\\u%04x", c);
        else
            gf_buffer_put(out, (char)c);
    }
    gf_buffer_put(out, '"');
}

/* Every value is followed by a comma, since gf_json_parse allows one before a closing bracket. */
static void put_member(gf_buffer *out, const char *key, gf_span value)
{
    put_string(out, gf_span_of(key));
    gf_buffer_put(out, ':');
    put_string(out, value);
    gf_buffer_put(out, ',');
}

static const char *attribute(const char **attributes, const char *name, const char *otherwise)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return otherwise;
}

static void put_attributes(gf_buffer *out, const char **attributes)
{
    const bool holds_boolean = strcmp(attribute(attributes, "type", ""), "bool") == 0;
    for (; *attributes; attributes += 2) {
        const gf_span key = gf_span_of(attributes[0]), value = gf_span_of(attributes[1]);
        if (gf_span_is(key, "visible") || (holds_boolean && gf_span_is(key, "value")))
            gf_buffer_printf(out, "\"%s\":%s,", key.data,
                             gf_name_is(value, "0|false") ? "false" : "true");
        else
            put_member(out, key.data, value);
    }
}

/* "0,0 32,-8" */
static void put_points(gf_buffer *out, const char *key, gf_span points)
{
    gf_buffer_printf(out, "\"%s\":[", key);
    for (gf_span pair, x; gf_span_word(&points, &pair) && gf_span_split(&pair, ',', &x);) {
        gf_buffer_put(out, '{');
        put_member(out, "x", x);
        put_member(out, "y", pair);
        gf_buffer_add(out, "},");
    }
    gf_buffer_add(out, "],");
}

static void put_csv(translator *tmx, gf_span csv)
{
    gf_buffer_add(&tmx->out, "\"data\":[");
    for (gf_span line, cell; gf_span_split(&csv, '\n', &line);) {
        while (gf_span_token(&line, ",", &cell)) {
            put_string(&tmx->out, cell);
            gf_buffer_put(&tmx->out, ',');
        }
        if (csv.size > 0) {
            gf_buffer_put(&tmx->out, '\n');
            tmx->line++;
        }
    }
    gf_buffer_add(&tmx->out, "],");
}

/* Opens the array `key` of the innermost object, unless it is open already. NULL only closes. */
static void enter_array(translator *tmx, const char *key)
{
    element *owner = &tmx->path[tmx->depth];
    while (owner->role != ITEM)
        owner--;
    if (key && owner->open_array && strcmp(key, owner->open_array) == 0)
        return;
    if (owner->open_array)
        gf_buffer_add(&tmx->out, "],");
    if (key)
        gf_buffer_printf(&tmx->out, "\"%s\":[", key);
    owner->open_array = key;
}

static void move_to_tag(translator *tmx)
{
    const int64_t line = (int64_t)XML_GetCurrentLineNumber(tmx->parser);
    if (tmx->line >= line)
        return;
    for (; tmx->line < line; tmx->line++)
        gf_buffer_put(&tmx->out, '\n');
    gf_buffer_printf(&tmx->out, "%*s", (int)XML_GetCurrentColumnNumber(tmx->parser), "");
}

static const element_rule *rule_for(const char *parent, const char *name)
{
    for (size_t i = 0; i < GF_COUNT(rules); i++)
        if (gf_name_is(gf_span_of(parent), rules[i].parents) &&
            gf_name_is(gf_span_of(name), rules[i].name))
            return &rules[i];
    return NULL;
}

static void put_element(translator *tmx, const element_rule *rule, const char **attributes)
{
    enter_array(tmx, rule->role == ITEM || rule->role == CELL ? rule->key : NULL);
    move_to_tag(tmx);
    if (rule->role == FLAG) {
        gf_buffer_printf(&tmx->out, "\"%s\":true,", rule->key);
    } else if (rule->role == MEMBER) {
        gf_buffer_printf(&tmx->out, "\"%s\":{", rule->key);
        put_attributes(&tmx->out, attributes);
        gf_buffer_add(&tmx->out, "},");
    } else if (rule->role == POINTS) {
        put_points(&tmx->out, rule->key, gf_span_of(attribute(attributes, "points", "")));
    } else if (rule->role == CELL) {
        put_string(&tmx->out, gf_span_of(attribute(attributes, "gid", "0")));
        gf_buffer_put(&tmx->out, ',');
    } else {
        gf_buffer_add(&tmx->out, rule->role == ITEM ? "{" : "");
        put_attributes(&tmx->out, attributes);
    }
}

static void start_element(void *context, const char *name, const char **attributes)
{
    translator *tmx = context;
    const element_rule *rule = rule_for(tmx->path[tmx->depth].name, name);
    if (tmx->depth == 0 && !rule)
        tmx->problem = "this XML is not from Tiled, whose files start with <map> or <tileset>";
    if (tmx->depth + 1 == DEEPEST)
        tmx->problem = "the groups are nested too deeply";
    if (tmx->problem)
        XML_StopParser(tmx->parser, XML_FALSE);
    if (tmx->problem || tmx->ignored_depth > 0 || !rule) {
        tmx->ignored_depth++;
        return;
    }
    put_element(tmx, rule, attributes);
    if (strcmp(name, "data") == 0)
        tmx->is_csv = strcmp(attribute(attributes, "encoding", ""), "csv") == 0;
    element *entered = &tmx->path[++tmx->depth];
    *entered = (element){.role = rule->role};
    strncat(entered->name, name, sizeof entered->name - 1);
    gf_buffer_clear(&tmx->text);
}

static void end_element(void *context, const char *name)
{
    translator *tmx = context;
    if (tmx->ignored_depth > 0) {
        tmx->ignored_depth--;
        return;
    }
    const gf_span text = {gf_buffer_text(&tmx->text), tmx->text.size};
    const bool has_text = gf_span_trim(text).size > 0;
    const bool has_tiles = has_text && gf_name_is(gf_span_of(name), "data|chunk");
    if (has_tiles && tmx->is_csv)
        put_csv(tmx, text);
    else if (has_tiles || (has_text && strcmp(name, "property") == 0))
        put_member(&tmx->out, has_tiles ? "data" : "value", text);
    if (tmx->path[tmx->depth].role == ITEM) {
        enter_array(tmx, NULL);
        gf_buffer_add(&tmx->out, tmx->depth > 1 ? "}," : "}");
    }
    tmx->depth--;
    tmx->out.failed |= tmx->text.failed;
    gf_buffer_clear(&tmx->text);
}

static void add_text(void *context, const char *text, int size)
{
    translator *tmx = context;
    if (tmx->ignored_depth == 0)
        gf_buffer_append(&tmx->text, text, (size_t)size);
}

static bool translate(translator *tmx, gf_span xml, const char *name, gf_error *error)
{
    XML_SetUserData(tmx->parser, tmx);
    XML_SetElementHandler(tmx->parser, start_element, end_element);
    XML_SetCharacterDataHandler(tmx->parser, add_text);
    if (XML_Parse(tmx->parser, xml.data, (int)xml.size, XML_TRUE) == XML_STATUS_OK)
        return !tmx->out.failed || gf_fail_memory(error);
    const gf_place place = {name, (int64_t)XML_GetCurrentLineNumber(tmx->parser),
                            (int64_t)XML_GetCurrentColumnNumber(tmx->parser) + 1};
    return tmx->problem ? gf_fail_at(error, place, "%s", tmx->problem)
                        : gf_fail_at(error, place, "the XML is damaged or cut short: %s",
                                     XML_ErrorString(XML_GetErrorCode(tmx->parser)));
}

bool gf_tmx_parse(gf_span xml, const char *name, gf_json *json, gf_error *error)
{
    const gf_span content = gf_span_trim(xml); /* XML allows nothing before its declaration */
    translator tmx = {XML_ParserCreate("UTF-8"), .line = 1, .path = {{"document", ITEM}}};
    const gf_place start = gf_place_after((gf_place){name, 1, 1},
                                          (gf_span){xml.data, (size_t)(content.data - xml.data)});
    const bool ok = (tmx.parser || gf_fail_memory(error)) &&
                    translate(&tmx, content, name, error) &&
                    gf_json_parse((gf_span){tmx.out.data, tmx.out.size}, start, json, error);
    XML_ParserFree(tmx.parser);
    gf_buffer_free(&tmx.out);
    gf_buffer_free(&tmx.text);
    return ok;
}
