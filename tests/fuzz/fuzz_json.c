/* JSON documents: every node leads back to text that parses to the same, and the short cut for flat
 * records agrees with cJSON. */
#include "fuzz/support.h"
#include "input/json/json.h"
#include "input/json/json_flat.h"

static bool same(const cJSON *a, const cJSON *b)
{
    if (a->type != b->type || a->valuedouble != b->valuedouble ||
        (cJSON_IsString(a) && strcmp(a->valuestring, b->valuestring) != 0))
        return false;
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
        if (!same(a, b) || (a->string && strcmp(a->string, b->string) != 0))
            return false;
    return !a && !b;
}

static void require_parses_as(gf_span text, const cJSON *node)
{
    gf_json again = {0};
    gf_error error;
    REQUIRE(gf_json_parse(text, (gf_place){"fuzz", 1, 1}, &again, &error) &&
            same(again.root, node));
    gf_json_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gf_flat_record flat;
    gf_error error;
    gf_json json = {0};
    gf_span all;
    gf_text *text = gf_text_open(&(gf_source){"fuzz", data, size}, &error);
    const bool decoded = text && gf_text_rest(text, &all, &error);
    const size_t flat_size = decoded ? gf_json_flat(all, &flat) : 0;
    if (flat_size > 0)
        require_parses_as((gf_span){all.data, flat_size}, &flat.root);

    if (decoded && gf_json_read(text, &json, &error)) {
        for (const cJSON *node = json.root; node; node = node->child ? node->child->prev : NULL)
            require_parses_as(gf_json_text(&json, node), node);
    } else {
        REQUIRE_LOCATED(error);
    }
    gf_json_free(&json);
    gf_text_close(text);
    return 0;
}
