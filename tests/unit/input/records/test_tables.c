#include "core/math/random.h"
#include "core/text/number.h"
#include "unit/input/reading.h"

#define CLEAN "0 1.5;0.5 -2;"

TEST(every_separator_gives_the_clean_result)
{
    ASSERT_READS("t,x\n0,1.5\n0.5,-2\n", "t x", CLEAN);
    ASSERT_READS("t, x\n0, 1.5\n0.5, -2", "t x", CLEAN);
    ASSERT_READS("t;x\n0;1,5\n0,5;-2\n", "t x", CLEAN);
    ASSERT_READS("t\tx\n0\t1,5\n0,5\t-2\n", "t x", CLEAN);
    ASSERT_READS("  t    x\n  0  1.5\n0.5   -2\n", "t x", CLEAN);
    ASSERT_READS("t x\n0 1,5\n0,5 -2\n", "t x", CLEAN);
    ASSERT_READS("\"t\",\"x\"\n\"0\",\"1,5\"\n\"0,5\",\"-2\"\n", "t x", CLEAN);
    ASSERT_READS("t,x,\n0,1.5,\n\n0.5,-2,\n,,\n", "t x", CLEAN);
    ASSERT_READS("| t | x |\n|---|---|\n| 0 | 1.5 |\n| 0.5 | -2 |\n", "t x", CLEAN "skipped 1");
    ASSERT_READS(",t,x\n0,0,1.5\n1,0.5,\xE2\x88\x92"
                 "2\n",
                 "t x", CLEAN);
}

TEST(lines_around_the_table_are_counted)
{
    ASSERT_READS("Run 7\n\nt,x\n0,1.5\n0.5,-2\n", "t x", CLEAN "skipped 1");
    ASSERT_READS("sep=;\nt;x\n0;1,5\n0,5;-2\n", "t x", CLEAN "skipped 1");
    ASSERT_READS("Clock,Body\nt,x\n0,1.5\n0.5,-2\n", "t x", CLEAN "skipped 1");
    ASSERT_READS("fps,60\nmass,2\nengine,jolt\nt,x\n0,1.5\n0.5,-2\n", "t x", CLEAN "skipped 3");
    ASSERT_READS("# kp=20 t=3\n# kp=30 t=4\n# t,x\n0,1.5\n# pause\n0.5,-2\n", "t x",
                 CLEAN "skipped 3");
    ASSERT_READS("t,x\n0,1.5\nt,x\n0.5,-2\nEnd of log\n", "t x", CLEAN "skipped 2");
    ASSERT_READS("t,x\n0,1.5\n0.5,-2\nTotal,-0.5\n", "t x", CLEAN "skipped 1");
    ASSERT_READS("t,key\n1,left\nt,key\n2,up\n", "t", "1;2;skipped 1");
    ASSERT_READS("t,x\n0,1.5\nSpawned at 1, 2, 3\n0.5,-2\n", "t x", CLEAN "skipped 1");
}

TEST(headers_match_in_any_case_and_with_units)
{
    ASSERT_READS("Time (ms),X [cm]\n0,1.5\n500,-2\n", "time x", CLEAN);
    ASSERT_READS("timeMs,pos_x\n0,1.5\n500,-2\n", "time x", CLEAN);
    ASSERT_READS("t_us,Velocity.X (m/s)\n0,1.5\n500000,-2\n", "t vx", CLEAN);
    ASSERT_READS("t,speed_m/s\n0,1.5\n0.5,-2\n", "t speed", CLEAN);
    ASSERT_READS("t,x\nms,cm\n0,1.5\n500,-2\n", "t x", CLEAN);
    ASSERT_READS("t,pos.x,x\n0,9,1.5\n0.5,9,-2\n", "t x", CLEAN);
    ASSERT_READS("when,height\n0,1.5\n0.5,-2\n", "when 2", CLEAN);
    ASSERT_SAYS("t,x_min\n0,1\n", "t x", "has no column 'x'; its columns are t, x_min");
    ASSERT_SAYS("t (frames),x\n0,1\n", "t x", "is in frames");
    ASSERT_SAYS("t,x,x\n0,1,2\n", "t x", "columns 2 and 3 are both called 'x'");
}

TEST(times_may_be_clocks_or_carry_units)
{
    ASSERT_READS("t,x\n0:00,1.5\n00:00:00.5,-2\n", "t x", CLEAN);
    ASSERT_READS("t,x\n0ms,1.5\n500ms,-2\n", "t x", CLEAN);
    ASSERT_READS("t,x\n2000-01-01T23:59:59.5Z,1\n2000-01-02 01:00:01+01:00,2\n", "t x",
                 "86399.5 1;86401 2;");
    ASSERT_SAYS("t (min),x\n1e308,1\n", "t x", "too large");
}

TEST(a_table_needs_no_header)
{
    ASSERT_READS("0,1.5\n0.5,-2\n", "1 2", CLEAN);
    ASSERT_READS("0 1.5\n0.5 -2\n", "1 2", CLEAN);
    ASSERT_READS("0,1.5\n", "1 2", "0 1.5;");
    ASSERT_READS("0 100 200\n1 300 400\n", "1 2 3", "0 100 200;1 300 400;");
    ASSERT_SAYS("0,1.5\n0.5,-2\n", "t", "it has no header, so its columns are 1, 2");
}

TEST(a_table_may_be_mostly_words_or_one_column)
{
    ASSERT_READS("event,kind,t,note\nspawn,a b,0,k=1 j=2\nremove,c,0.5,k=3 j=4\n", "t $event $kind",
                 "0 spawn a b;0.5 remove c;");
    ASSERT_READS("file;label\na.json;tap\nb.json;swipe\n", "$file $label",
                 "a.json tap;b.json swipe;");
    ASSERT_READS("x\n1\n2\n3\n", "x", "1;2;3;");
    ASSERT_READS("who,t\nPlayer One,0\nnote: Enemy 2,0.5\n", "t $who",
                 "0 Player One;0.5 note: Enemy 2;");
    ASSERT_READS("t,x\n", "t x", "");
}

TEST(a_quoted_cell_may_hold_separators_and_line_ends)
{
    ASSERT_READS("t,note,x\n0,\"a, \"\"b\"\"\",1.5\n0.5,c,-2\n", "t x", CLEAN);
    ASSERT_READS("t,note,x\n0,\"one\n\ntwo\",1.5\n0.5,c,-2\n", "t x", CLEAN);
    ASSERT_READS("t,x,note\n0,1.5,5\" tall\n0.5,-2,6\" tall\n", "t x", CLEAN);
    ASSERT_SAYS("t,note,x\n0,\"one\ntwo\",1\n1,c,bad\n", "t x", "test:4:5: column x holds 'bad'");
}

TEST(a_damaged_cell_is_an_error_with_its_place)
{
    ASSERT_READS("t,x\n0,1\n1,NaN\n", "t x",
                 "test:3:3: column x holds 'NaN'; it needs a finite number");
    ASSERT_SAYS("t,x\n0,\n1,2\n2,3\n", "t x", "test:2:3: column x has no value");
    ASSERT_SAYS("t,x\n#DIV/0!,1\n1,2\n", "t x", "test:2:1: column t holds '#DIV/0!'");
    ASSERT_SAYS("t,x\n0,(1.5)\n", "t x", "holds '(1.5)'");
    ASSERT_SAYS("t x y z\n0 1 2 3\n1 1 2 3\n2 nan nan nan\n", "t x",
                "test:4:3: column x holds 'nan'");
    ASSERT_SAYS("t,x\n0,5,1,5\n1,5,2,5\n", "t x", "the row has 4 cells and the table 2 columns");
    ASSERT_SAYS("t x\n0 1\n1 2\nNaN -inf\n", "t x", "test:4:1: column t holds 'NaN'");
    ASSERT_SAYS("t,key\nsoon,left\n1,right\n2,up\n", "t", "test:2:1: column t holds 'soon'");
    ASSERT_SAYS(" \n\n", "t", "test: is empty");
}

TEST(grouped_digits_are_never_guessed_at)
{
    ASSERT_SAYS("t,x\n0.5,\"1,200\"\n", "t x", "thousands separator");
    ASSERT_SAYS("t;x\n0,5;1.200\n", "t x", "thousands separator");
    ASSERT_SAYS("t;x\n0,5;1 200,5\n", "t x", "thousands separator");
    ASSERT_SAYS("t,x\n0.5,\"1,200.5\"\n", "t x", "thousands separator");
    ASSERT_READS("t\tx\n0,016\t1,200\n", "t x", "0.016 1.2;");
    ASSERT_READS("t,x\n1.016,1.200\n", "t x", "1.016 1.2;");
}

TEST(a_last_row_that_was_cut_is_reported)
{
    ASSERT_READS("t,x,y\n0,1.5,0\n0.5,-2,0\n1,3", "t x", CLEAN "cut 4");
    ASSERT_SAYS("t,x,y\n0,1.5,0\n1,3\n2,3,4\n", "t y", "test:3:4: column y has no value");
}

TEST(too_many_columns_and_too_long_a_line_are_refused)
{
    gf_buffer text = {0};
    repeat(&text, "1,", 5000);
    ASSERT_SAYS(text.data, "1", "too many columns; the limit is 4096");
    repeat(&text, "1,", 600000);
    ASSERT_READS(text.data, "1", "test:1:1: the line is too long; the limit is 1 MiB");
    gf_buffer_free(&text);
}

TEST(a_huge_title_is_passed_over)
{
    gf_buffer text = {0};
    gf_buffer_printf(&text, "a%*s,c\nt,x\n0,1.5\n0.5,-2\n", 1000000, "b");
    ASSERT_READS(text.data, "t x", CLEAN "skipped 1");
    gf_buffer_free(&text);
}

typedef struct {
    const char *separator, *quote;
    bool decimal_comma;
} dialect;

static void put_row(const dialect *style, gf_random *random, int width, gf_buffer *text,
                    gf_buffer *expected)
{
    for (int column = 0; column < width; column++) {
        const double scale = pow(10, gf_random_below(random, 3));
        gf_digits digits = gf_format_exact((gf_random_below(random, 400000) - 100000) / scale);
        if (column < 2)
            gf_buffer_printf(expected, "%s%c", digits.text, column ? ';' : ' ');
        char *point = strchr(digits.text, '.');
        if (point && style->decimal_comma)
            *point = ',';
        gf_buffer_printf(text, "%s%s%s%s", style->quote, digits.text, style->quote,
                         column + 1 < width ? style->separator : "\n");
    }
}

TEST(random_tables_read_back_in_every_dialect)
{
    static const dialect dialects[] = {
        {",", ""},        {", ", ""}, {",", "\""}, {",", "\"", true}, {";", ""},  {";", "", true},
        {"\t", "", true}, {"\t", ""}, {" ", ""},   {"  ", "", true},  {" | ", ""}};
    gf_random random = gf_random_stream(1, 0);
    gf_buffer text = {0}, expected = {0};
    for (int trial = 0; trial < 3000; trial++) {
        const dialect *style = &dialects[trial % GF_COUNT(dialects)];
        const int width = 2 + gf_random_below(&random, 5);
        const bool titled = gf_random_chance(&random, 0.3);
        const bool headed = gf_random_chance(&random, 0.7);
        gf_buffer_clear(&text);
        gf_buffer_clear(&expected);
        gf_buffer_add(&text, titled ? "Recorded on build 1234 of the game at night\n" : "");
        for (int column = 0; headed && column < width; column++)
            gf_buffer_printf(&text, "%c%s", "txyzab"[column],
                             column + 1 < width ? style->separator : "\n");
        for (int rows = 3 + gf_random_below(&random, 20); rows > 0; rows--)
            put_row(style, &random, width, &text, &expected);
        gf_buffer_add(&expected, titled ? "skipped 1" : "");
        const char *read = reading_of(text.data, headed ? "t x" : "1 2");
        ASSERT(strcmp(read, expected.data) == 0, "%.900s\ngave %.900s", text.data, read);
    }
    gf_buffer_free(&text);
    gf_buffer_free(&expected);
}
