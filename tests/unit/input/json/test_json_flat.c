/* The short cut for flat records must never differ from cJSON. */
#include "core/math/random.h"
#include "input/json/json.h"
#include "input/json/json_flat.h"
#include "unit/harness.h"

#define PICK(random, words) (words)[gf_random_below(random, GF_COUNT(words))]

static void write_record(gf_random *random, gf_buffer *out)
{
    static const char *const keys[] = {"t", "x", "y", "id", "phase", "", "T", "tt", "\xC3\xA9"};
    static const char *const values[] = {
        "0",          "-0",         "1.5",   "-2e-3", "1E+9",  "0.1234567890123456789",
        "3000000000", "01",         "1.",    "true",  "null",  "\"move\"",
        "false",      "\"a\\\"b\"", "1e999", "\"\"",  "[1,2]", "-7"};
    static const char *const blanks[] = {"", "", "", " ", "\n\t"};
    gf_buffer_clear(out);
    for (int left = 1 + gf_random_below(random, 4); left > 0; left--) {
        gf_buffer_printf(out, "%c%s", out->size ? ',' : '{', PICK(random, blanks));
        gf_buffer_printf(out, "\"%s\"", PICK(random, keys));
        gf_buffer_printf(out, "%s:", PICK(random, blanks));
        gf_buffer_add(out, PICK(random, values));
        gf_buffer_add(out, PICK(random, blanks));
    }
    gf_buffer_put(out, '}');
    static const char damage[] = "\"\\,:{}[]e.-+0 \n/#tn";
    if (gf_random_chance(random, 0.4)) {
        const int at = gf_random_below(random, (int)out->size);
        out->data[at] = damage[gf_random_below(random, sizeof damage - 1)];
    }
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_members(const cJSON *a, const cJSON *b)
{
    for (; a && b; a = a->next, b = b->next)
        if (a->type != b->type || a->valuedouble != b->valuedouble || a->valueint != b->valueint ||
            !same_text(a->string, b->string) || !same_text(a->valuestring, b->valuestring) ||
            !same_text(a->prev->string, b->prev->string))
            return false;
    return !a && !b;
}

TEST(whatever_it_accepts_cjson_reads_alike)
{
    static gf_flat_record flat;
    gf_random random = gf_random_stream(1, 0);
    gf_buffer text = {0};
    gf_json json = {0};
    gf_error error;
    int accepted = 0;
    for (int i = 0; i < 100000; i++) {
        write_record(&random, &text);
        const size_t size = gf_json_flat((gf_span){text.data, text.size}, &flat);
        if (size == 0)
            continue;
        accepted++;
        ASSERT(gf_json_parse((gf_span){text.data, size}, (gf_place){"test", 1, 1}, &json, &error),
               "%s: %s", text.data, error.message);
        ASSERT(same_members(flat.root.child, json.root->child), "%s", text.data);
    }
    ck_assert_int_gt(accepted, 30000);
    gf_json_free(&json);
    gf_buffer_free(&text);
}

TEST(records_too_large_for_its_nodes_are_left_to_cjson)
{
    static gf_flat_record flat;
    gf_buffer text = {0};
    for (int members = 1; members < 2 * GF_FLAT_MEMBERS; members++) {
        text.size -= text.size > 0;
        gf_buffer_printf(&text, "%c\"k%d\":1}", text.size ? ',' : '{', members);
        ck_assert_uint_eq(gf_json_flat((gf_span){text.data, text.size}, &flat),
                          members <= GF_FLAT_MEMBERS ? text.size : 0);
    }
    for (int size = GF_FLAT_BYTES - 12; size < GF_FLAT_BYTES + 4; size++) {
        gf_buffer_clear(&text);
        gf_buffer_printf(&text, "{\"k\":\"%0*d\"}", size, 0);
        ck_assert_uint_eq(gf_json_flat((gf_span){text.data, text.size}, &flat),
                          text.size <= GF_FLAT_BYTES ? text.size : 0);
    }
    gf_buffer_free(&text);
}
