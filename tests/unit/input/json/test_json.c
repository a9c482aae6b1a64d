#include "input/json/json.h"
#include "unit/input/reading.h"

static gf_json json;
static gf_error error;

static bool parse(const char *text)
{
    const gf_source source = text_source(text);
    return gf_json_load(&source, &json, &error);
}

TEST(comments_and_trailing_commas_change_nothing)
{
    ASSERT_OK(
        parse("// top\n{\"a\": [1, /* ] */ 2,], # why\n \"b\": \"c:\\\\\", \"//\": \"/* */\",}\n"));
    cJSON *strict = cJSON_Parse("{\"a\":[1,2],\"b\":\"c:\\\\\",\"//\":\"/* */\"}");
    ck_assert(cJSON_Compare(json.root, strict, true));
    cJSON_Delete(strict);
}

TEST(each_mistake_is_named_where_it_is)
{
    static const char *const cases[][2] = {
        {" // nothing", "is empty"},
        {"{\"a\": [1", "test:1:9: the JSON is cut short"},
        {"/* {}", "test:1:1: the JSON is cut short"},
        {"{\"a\": 1\n \"b\": 2}", "test:2:2: a comma or } is missing"},
        {"[1 2]", "test:1:4: a comma or ] is missing"},
        {"[1,,2]", "test:1:4: a value is missing"},
        {"{\"a\" 1}", "test:1:6: a colon is missing"},
        {"{\"a\":}", "test:1:6: a value is missing"},
        {"{a: 1}", "test:1:2: not JSON: keys and text need double quotes"},
        {"<?xml version=\"1.0\"?>", "looks like XML"},
        {"{'a': 1}", "straight double quotes"},
        {"{\xE2\x80\x9C"
         "a\": 1}",
         "straight double quotes"},
        {"[-Infinity]", "NaN and Infinity are not JSON"},
        {"[.5]", "as in 0.5"},
        {"[1.5f]", "malformed"},
        {"[\"\\ud800\"]", "malformed"},
        {"[\"C:\\Users\"]", "test:1:5: unknown escape"},
        {"[\"\\uZZZZ\"]", "four hexadecimal digits"},
        {"[\"a\\u0000b\"]", "cannot hold \\u0000"},
        {"[\"a\n\"]", "test:1:2: this string is not closed"},
        {"{} {}", "test:1:4: more text follows"},
        {"[{\"a\":1,\"b\":2,\"a\":3}]", "the key 'a' is given twice"},
    };
    for (size_t i = 0; i < GF_COUNT(cases); i++)
        ASSERT_REFUSED(parse(cases[i][0]), cases[i][1]);
}

TEST(nesting_stops_at_the_limit)
{
    for (size_t depth = GF_MAX_NESTING; depth <= GF_MAX_NESTING + 1; depth++) {
        gf_buffer text = {0};
        repeat(&text, "[", depth);
        repeat(&text, "]", depth);
        ck_assert(parse(text.data) == (depth == GF_MAX_NESTING));
        gf_buffer_free(&text);
    }
    ck_assert_str_eq(error.message, "test:1:65: nested too deeply; the limit is 64 levels");
}

TEST(a_node_leads_back_to_its_text)
{
    ASSERT_OK(parse("{\"a\": {\"b\": 1}, // c\n  \"List Of\": [true, [2, 3], \"x\"]}"));
    const cJSON *inner = gf_json_member(json.root, "other|list_of")->child->next;
    ck_assert_int_eq(gf_json_place(&json, inner).line, 2);
    ck_assert_int_eq(gf_json_place(&json, inner).column, 21);
    ck_assert(gf_span_is(gf_json_text(&json, inner), "[2, 3]"));
}

TEST(members_and_numbers_are_checked)
{
    const cJSON *node;
    double numbers[2];
    int64_t integer;
    ASSERT_OK(parse("{\"size\": [\"1.5\", 2], \"seed\": 9007199254740993, \"gone\": null}"));
    ASSERT_OK(gf_json_require(&json, json.root, "size", &node, &error));
    ASSERT_OK(gf_json_numbers(&json, node, numbers, 2, &error));
    ck_assert(numbers[0] == 1.5 && numbers[1] == 2);
    ASSERT_REFUSED(gf_json_numbers(&json, node, numbers, 1, &error), "an array of 1 numbers");
    ASSERT_REFUSED(gf_json_integer(&json, node->child, 0, 9, &integer, &error), "whole number");
    ASSERT_REFUSED(gf_json_integer(&json, node->next, 0, INT64_MAX, &integer, &error),
                   "whole number");
    ASSERT_REFUSED(gf_json_require(&json, json.root, "gone|went", &node, &error),
                   "'gone' is missing");
    ASSERT_REFUSED(gf_json_only(&json, json.root, "size|speed|gone", &error),
                   "did you mean 'speed'?");
    ASSERT_REFUSED(gf_json_only(&json, json.root, "x|y", &error), "the keys are x, y");
}

typedef struct {
    double force_limit, dt;
    int64_t seed;
    gf_vec3 target;
    gf_list gains;
    const char *name, *shape;
} config;

static const gf_field fields[] = {
    {GF_FIELD(config, force_limit), .initial = "none", GF_RANGE(0, 1e20)},
    {GF_FIELD(config, dt), .unit = "s", .initial = "auto", GF_ABOVE(0, 1)},
    {GF_FIELD(config, seed), .initial = "1", GF_RANGE(0, 0x1p63)},
    {GF_FIELD(config, target), .initial = "0,0,0", GF_RANGE(-9, 9)},
    {GF_FIELD(config, gains), .initial = "auto", GF_RANGE(0, 9)},
    {GF_FIELD(config, name), .initial = "a"},
    {GF_FIELD(config, shape), .initial = "none", .flags = GF_JSON},
    {0},
};

static bool configure(const char *text, config *out)
{
    static gf_arena arena;
    gf_fields_init(fields, out);
    return parse(text) && gf_json_fields(&json, json.root, fields, "note", out, &arena, &error);
}

TEST(fields_take_every_spelling)
{
    config out;
    ASSERT_OK(configure("{\"Force Limit\": \"20\", \"dt\": \"1/60\", \"seed\": 9007199254740993, "
                        "\"target\": {\"z\":3,\"x\":1,\"y\":2}, \"gains\": [[1,2],[3]], "
                        "\"shape\": {\"r\": 1}, \"note\": 0}",
                        &out));
    ck_assert(out.force_limit == 20 && out.dt == 1.0 / 60 && out.seed == 9007199254740993);
    ck_assert(out.target.x == 1 && out.target.z == 3 && out.gains.count == 3);
    ck_assert_str_eq(out.shape, "{\"r\": 1}");
    ASSERT_OK(configure("{\"force_limit\": null, \"dt\": null, \"gains\": []}", &out));
    ck_assert(out.force_limit == GF_NONE && isnan(out.dt) && out.gains.count == 0);
}

TEST(fields_refuse_what_they_cannot_hold)
{
    static const char *const cases[][2] = {
        {"{\"dt\": 2}", "test:1:8: dt cannot be '2'; it takes a number above 0, up to 1, or auto"},
        {"{\"force_limit\": 1e999}", "cannot be '1e999'"},
        {"{\"seed\": null}", "seed cannot be 'null'"},
        {"{\"target\": {\"x\":1,\"y\":2}}", "it takes 3 numbers"},
        {"{\"name\": {}}", "name must be text"},
        {"{\"name\": null}", "name must be text"},
        {"{\"dt\": 0.1, \"DT\": 0.2}", "the key 'DT' is given twice"},
        {"[]", "must be an object"},
    };
    config out;
    for (size_t i = 0; i < GF_COUNT(cases); i++)
        ASSERT_REFUSED(configure(cases[i][0], &out), cases[i][1]);
}

TEST(json_is_told_from_other_text_that_starts_with_a_bracket)
{
    static const char *const json_heads[] = {"{", "// a\n[{", "[]", "[[1", "[0, 1]", "[\"a\""};
    static const char *const other_heads[] = {"",
                                              "t,x",
                                              "[/Script/Engine.Input]",
                                              "[Section]",
                                              "[   12.345] /dev/input",
                                              "[2026.01.31-12.00.00:000][ 1]",
                                              "[[stage]] 1"};
    for (size_t i = 0; i < GF_COUNT(json_heads); i++)
        ASSERT(gf_looks_like_json(gf_span_of(json_heads[i])), "%s", json_heads[i]);
    for (size_t i = 0; i < GF_COUNT(other_heads); i++)
        ASSERT(!gf_looks_like_json(gf_span_of(other_heads[i])), "%s", other_heads[i]);
}
