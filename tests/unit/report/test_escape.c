#include "report/escape.h"
#include "unit/harness.h"

#include <cJSON.h>

#define ASSERT_WRITES(expected, put, ...)                 \
    do {                                                  \
        gf_buffer out = {0};                              \
        put(&out, __VA_ARGS__);                           \
        ck_assert_str_eq(gf_buffer_text(&out), expected); \
        gf_buffer_free(&out);                             \
    } while (0)

static gf_value text(const char *characters)
{
    return (gf_value){GF_VALUE_TEXT, .text = characters};
}

TEST(any_text_comes_back_from_json)
{
    static const char *const pieces[] = {"a",    "\"",   "\\", "\n", "\t",
                                         "\x01", "\x7f", "é",  "速", "😀"};
    unsigned seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        gf_buffer original = {0}, json = {0};
        for (int i = rand_r(&seed) % 8; i > 0; i--)
            gf_buffer_add(&original, pieces[(size_t)rand_r(&seed) % GF_COUNT(pieces)]);
        gf_put_json_string(&json, gf_buffer_text(&original));
        cJSON *parsed = cJSON_Parse(json.data);
        ASSERT(parsed && strcmp(parsed->valuestring, gf_buffer_text(&original)) == 0, "%s",
               json.data);
        cJSON_Delete(parsed);
        gf_buffer_free(&original);
        gf_buffer_free(&json);
    }
}

TEST(json_has_no_value_that_a_reader_would_get_wrong)
{
    ASSERT_WRITES("null", gf_put_json_value, gf_real_value(INFINITY));
    ASSERT_WRITES("0.30000000000000004", gf_put_json_value, gf_real_value(0.1 + 0.2));
    ASSERT_WRITES("\"9007199254740993\"", gf_put_json_value,
                  (gf_value){GF_VALUE_INTEGER, .integer = 9007199254740993});
    ASSERT_WRITES("\"a\xEF\xBF\xBD\"", gf_put_json_string, "a\xFF");
}

TEST(csv_quotes_what_it_must_and_disarms_formulas)
{
    ASSERT_WRITES("plain", gf_put_csv_value, text("plain"));
    ASSERT_WRITES("\"a,\"\"b\"\"\nc\"", gf_put_csv_value, text("a,\"b\"\nc"));
    ASSERT_WRITES("'=1+1", gf_put_csv_value, text("=1+1"));
    ASSERT_WRITES("'@x", gf_put_csv_value, text("@x"));
    ASSERT_WRITES("'-x", gf_put_csv_value, text("-x"));
    ASSERT_WRITES("-1.5", gf_put_csv_value, gf_real_value(-1.5));
    ASSERT_WRITES("", gf_put_csv_value, gf_real_value(GF_NULL));
}

TEST(xml_has_no_markup_and_no_forbidden_character)
{
    ASSERT_WRITES("&lt;a b=&quot;&amp;&quot;&gt;", gf_put_xml_text, "<a b=\"&\">", false);
    ASSERT_WRITES("a\nb???", gf_put_xml_text, "a\nb\x1b\xff\xEF\xBF\xBF", true);
    ASSERT_WRITES("a?b", gf_put_xml_text, "a\nb", false);
}

TEST(markdown_escapes_no_more_than_it_needs_to)
{
    ASSERT_WRITES("settling_time<0.9", gf_put_markdown_text, "settling_time<0.9");
    ASSERT_WRITES("\\_a\\_ \\| &lt;b> \\`c\\`", gf_put_markdown_text, "_a_ | <b> `c`");
    ASSERT_WRITES("&lt;1@a.b>", gf_put_markdown_text, "<1@a.b>");
}

TEST(shell_words_are_quoted_where_needed)
{
    ASSERT_WRITES("--kp=1/2", gf_put_shell_word, "--kp=1/2");
    ASSERT_WRITES("''", gf_put_shell_word, "");
    ASSERT_WRITES("'a<$b'", gf_put_shell_word, "a<$b");
    ASSERT_WRITES("'it'\\''s'", gf_put_shell_word, "it's");
}
