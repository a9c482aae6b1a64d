#include "input/records/records.h"
#include "unit/input/reading.h"

#define CLEAN "0 1.5;0.5 -2;"
#define FIRST "{\"t\":0,\"x\":1.5}"
#define SECOND "{\"t\":0.5,\"x\":-2}"

TEST(every_container_gives_the_clean_result)
{
    ASSERT_READS(FIRST "\n" SECOND "\n", "t x", CLEAN);
    ASSERT_READS(FIRST SECOND, "t x", CLEAN);
    ASSERT_READS(FIRST ",\n\n// pause\n" SECOND ",\n", "t x", CLEAN);
    ASSERT_READS("```json\n[" FIRST ", /* a */ " SECOND ",]\n```", "t x", CLEAN);
    ASSERT_READS("[" FIRST "]\n[]\n[" SECOND "]", "t x", CLEAN);
    ASSERT_READS("{\"fps\":60,\"hits\":[" FIRST "," SECOND "],\"end\":{\"a\":[1]}}", "t x", CLEAN);
    ASSERT_READS("{\"findings\":[{}],\"results\":{\"rows\":[" FIRST "," SECOND "]}}", "t x", CLEAN);
    ASSERT_READS("{\"events\":[]}", "t x", "");
    ASSERT_READS("{\"t\":0,\"x\":1.5,\"touches\":[{\"id\":1}]}", "t x", "0 1.5;");
}

TEST(rows_may_be_arrays)
{
    ASSERT_READS("[[0,1.5],[0.5,-2]]", "1 2", CLEAN);
    ASSERT_READS("[0,1.5]\n[0.5,-2]\n", "1 2", CLEAN);
    ASSERT_READS("[[\"t\",\"x\"],[0,1.5],[0.5,-2]]", "t x", CLEAN);
}

TEST(columns_may_be_arrays)
{
    ASSERT_READS("{\"t\":[0,0.5],\"name\":\"a\",\"x\":[1.5,\"-2\"]}", "t x", CLEAN);
    ASSERT_READS("{\"position\":[[1.5,0],[-2,0]],\"t_ms\":[0,500]}", "t x", CLEAN);
    ASSERT_READS("{\"offset\":[0,0.5],\"vx\":[1.5,-2]}", "offset vx", CLEAN);
    ASSERT_READS("{\"target\":[0,1],\"t\":[1,2,3,4,5,6,7,8,9]}", "t", "1;2;3;4;5;6;7;8;9;");
    ASSERT_READS("{\"dt\":[0.5,0.25]}", "dt", "0.5;0.25;");
    ASSERT_READS("[0.5, 0.25]\n", "1", "0.5;0.25;");
    ASSERT_SAYS("{\"t\":[0,1,2],\"x\":[1,2]}", "t x", "x has 2 values and t has 3");
    ASSERT_SAYS("{\"t\":[0,1],\n\"x\":[1,\"a\"]}", "t x", "test:2:8: column x holds 'a'");
}

TEST(keys_may_be_nested_reordered_or_in_another_case)
{
    ASSERT_READS(FIRST "{\"X\":\"-2\",\"T\":\"500ms\",\"more\":null}", "t x", CLEAN);
    ASSERT_READS("{\"t\":0,\"p\":{\"y\":1.5}}{\"t\":0.5,\"p\":[0,-2,0,0,9]}", "t p.y", CLEAN);
    ASSERT_READS("{\"t\":0,\"on\":true,\"s\":\"a\\tb \"}", "t $on $s", "0 true a\tb;");
}

TEST(a_value_does_not_outlive_its_record)
{
    ASSERT_READS(FIRST "\n {\"t\":1}", "t x", "test:2:2: column x has no value; it needs a number");
    ASSERT_SAYS(FIRST "\n{\"t\":1,\"x\":null}", "t x", "column x has no value");
}

TEST(errors_name_their_place)
{
    ASSERT_SAYS(FIRST "\n{\"t\":1, \"x\":\"far\"}", "t x", "test:2:13: column x holds 'far'");
    ASSERT_SAYS(FIRST "\n{\"t\":1,\"x\":1e999}", "t x", "test:2:12: x must be a finite number");
    ASSERT_SAYS(FIRST "\n{\"t\":1,\"t\":2}", "t x", "the key 't' is given twice");
    ASSERT_SAYS(FIRST "\nLoading\n" SECOND, "t x", "test:2:1: not JSON");
    ASSERT_SAYS(FIRST "\n7\n", "t x", "test:2:1: a record must be an object or an array");
    ASSERT_SAYS(FIRST "\n{\"t\":1\n" SECOND, "t x", "test:3:1: a comma or } is missing");
}

TEST(a_log_cut_at_any_byte_gives_its_whole_records_and_says_so)
{
    static const char *const openings[] = {"", "[", "{\"events\":["};
    const char *last = "{\"t\":1,\"on\":true,\"s\":\"\\u00e9\",\"x\":-3.5e1,\"p\":[null]}";
    gf_buffer text = {0};
    for (size_t i = 0; i < GF_COUNT(openings); i++) {
        for (int size = 1; size < (int)strlen(last); size++) {
            gf_buffer_clear(&text);
            gf_buffer_printf(&text, "%s" FIRST ",\n" SECOND ",\n%.*s", openings[i], size, last);
            ASSERT_READS(text.data, "t x", CLEAN "cut 3");
        }
    }
    gf_buffer_free(&text);
    ASSERT_READS("[" FIRST "," SECOND, "t x", CLEAN "cut 1");
    ASSERT_READS("{\"events\":[" FIRST "," SECOND "]", "t x", CLEAN "cut 1");
    ASSERT_READS(FIRST SECOND "\n/* never closed\n" SECOND, "t x", CLEAN "cut 2");
}

static int64_t count_records(const gf_buffer *text, gf_error *error)
{
    gf_records *records =
        gf_records_open(&(gf_source){"test", text->data, text->size}, GF_RECORDS_DETECT, error);
    int64_t count = 0;
    gf_read read = GF_READ_FAILED;
    while (records && (read = gf_records_next(records, error)) == GF_READ_OK)
        count++;
    gf_records_close(records);
    return read == GF_READ_END ? count : -1;
}

TEST(records_may_straddle_the_end_of_the_window_at_any_byte)
{
    const char *piece = "[" FIRST ",/* c */{\"t\":1,\"p\":[true,\"\\u00e9\"]}] // d\n";
    gf_buffer text = {0};
    gf_error error;
    for (size_t shift = 0; shift < strlen(piece); shift++) {
        gf_buffer_clear(&text);
        gf_buffer_add(&text, "[]");
        for (int i = 0; i < 17; i++)
            gf_buffer_printf(&text, "%*s", i < 16 ? 65536 - 16 : 65536 - (int)shift, "[]");
        repeat(&text, piece, 20);
        ck_assert_int_eq(count_records(&text, &error), 40);
    }
    gf_buffer_free(&text);
}

TEST(a_second_document_after_a_long_one_is_not_dropped)
{
    gf_buffer text = {0};
    gf_error error;
    gf_buffer_add(&text, "{\"events\":[");
    repeat(&text, FIRST ",", 100000);
    gf_buffer_add(&text, "]}\n");
    ck_assert_int_eq(count_records(&text, &error), 100000);
    gf_buffer_add(&text, "{\"events\":[" SECOND "]}");
    ASSERT_REFUSED(count_records(&text, &error) >= 0, "test:2:1: more text follows");
    gf_buffer_free(&text);
}

TEST(a_record_past_the_limit_is_refused)
{
    gf_buffer text = {0};
    gf_buffer_add(&text, FIRST "\n{\"note\":\"");
    repeat(&text, "0123456789abcdef", GF_MAX_RECORD_BYTES / 16);
    gf_buffer_add(&text, "\"}");
    ASSERT_READS(text.data, "t", "test:2:1: the record is too large; the limit is 1 MiB");
    gf_buffer_free(&text);
}
