/* Parsing JSON into a tree, and finding the way back from a node to its place in the file. */
#include "input/json/json.h"
#include "input/json/json_scan.h"

#include <errno.h>
#include <stdlib.h>

/* Counts the values written before `wanted`; true once it is found. */
static bool count_before(const cJSON *node, const cJSON *wanted, size_t *count)
{
    if (node == wanted)
        return true;
    ++*count;
    for (const cJSON *child = node->child; child; child = child->next)
        if (count_before(child, wanted, count))
            return true;
    return false;
}

static size_t offset_of(const gf_json *json, const cJSON *node)
{
    size_t ordinal = 0;
    if (!json->root || !node || !count_before(json->root, node, &ordinal))
        return 0;
    return gf_json_offset_of((gf_span){json->text.data, json->text.size}, ordinal);
}

gf_place gf_json_place(const gf_json *json, const cJSON *node)
{
    return gf_place_after(json->start, (gf_span){json->text.data, offset_of(json, node)});
}

gf_span gf_json_text(const gf_json *json, const cJSON *node)
{
    gf_span text = gf_span_from((gf_span){json->text.data, json->text.size}, offset_of(json, node));
    text.size = gf_json_scan(text, NULL).end;
    return text;
}

static int by_key(const void *a, const void *b)
{
    return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

static bool refuse_repeated_keys(const gf_json *json, const cJSON *node, gf_error *error)
{
    GF_ARRAY(const cJSON *) members = {0};
    bool ok = true;
    for (const cJSON *child = node->child; child && ok; child = child->next)
        ok = (!child->string || GF_PUSH(&members, child) || gf_fail_memory(error)) &&
             (!child->child || refuse_repeated_keys(json, child, error));
    if (ok && members.count > 1)
        qsort(members.items, members.count, sizeof(const cJSON *), by_key);
    for (size_t i = 1; ok && i < members.count; i++)
        if (by_key(&members.items[i - 1], &members.items[i]) == 0)
            ok = gf_json_fail(json, members.items[i], error,
                              "the key '%.60s' is given twice; keep one", members.items[i]->string);
    free(members.items);
    return ok;
}

/* Checks the syntax, and leaves strict JSON in json->text. */
static bool clean(gf_span text, gf_json *json, gf_error *error)
{
    gf_buffer_clear(&json->text);
    gf_buffer_append(&json->text, text.data, text.size);
    if (json->text.failed)
        return gf_fail_memory(error);

    gf_token token = gf_json_scan(text, json->text.data);
    if (token.kind == GF_TOKEN_END) {
        token.problem = gf_json_token(text, 0).start == text.size
                            ? "is empty; JSON was expected"
                            : "the JSON is cut short; a closing bracket or quote is missing";
    } else if (token.kind != GF_TOKEN_BAD) {
        json->text.size = token.end;
        token = gf_json_token(text, token.end);
        if (token.kind == GF_TOKEN_END)
            return true;
        token.problem = "more text follows the JSON value; only one is allowed";
    }
    return gf_fail_at(error, gf_place_after(json->start, (gf_span){text.data, token.start}), "%s",
                      token.problem);
}

static bool build(gf_span text, gf_place start, gf_json *json, gf_error *error)
{
    cJSON_Delete(json->root);
    json->root = NULL;
    json->start = start;
    if (!clean(text, json, error))
        return false;

    const char *end = json->text.data;
    json->text.data[json->text.size] = '\0';
    errno = 0;
    json->root = cJSON_ParseWithLengthOpts(json->text.data, json->text.size + 1, &end, true);
    if (!json->root && errno == ENOMEM)
        return gf_fail_environment(error, "%s: there is not enough memory to hold it", start.name);
    const gf_span parsed = {text.data, gf_min_size((size_t)(end - json->text.data), text.size)};
    return json->root || gf_fail_at(error, gf_place_after(start, parsed),
                                    "a number or a \\u escape is malformed here");
}

bool gf_json_parse(gf_span text, gf_place start, gf_json *json, gf_error *error)
{
    return build(text, start, json, error) && refuse_repeated_keys(json, json->root, error);
}

bool gf_json_read(gf_text *text, gf_json *json, gf_error *error)
{
    gf_span rest;
    gf_source_describe(gf_text_source(text), "json", GF_NULL_INT64);
    return gf_text_rest(text, &rest, error) &&
           gf_json_parse(rest, gf_text_place(text), json, error);
}

bool gf_json_load(const gf_source *source, gf_json *json, gf_error *error)
{
    gf_text *text = gf_text_open(source, error);
    const bool ok = text && gf_json_read(text, json, error);
    gf_text_close(text);
    return ok;
}

void gf_json_free(gf_json *json)
{
    cJSON_Delete(json->root);
    gf_buffer_free(&json->text);
    json->root = NULL;
}

bool gf_looks_like_json(gf_span head)
{
    const gf_token first = gf_json_token(head, 0);
    if (!gf_token_is(first, head, '['))
        return gf_token_is(first, head, '{');
    const gf_token second = gf_json_token(head, first.end);
    const gf_token third = gf_json_token(head, second.end);
    if (second.kind == GF_TOKEN_WORD) /* "[1, 2]", but not "[  12.345] /dev/input/event1" */
        return gf_token_is(third, head, ',');
    if (gf_token_is(second, head, '[')) /* "[[1, 2]]", but not "[[stage]] 1" */
        return third.kind != GF_TOKEN_BAD;
    return second.kind != GF_TOKEN_BAD;
}
