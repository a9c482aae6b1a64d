/* Records among the messages of an engine's log. The prefixes and messages imitate the engines'. */
#include "core/math/random.h"
#include "input/records/records.h"
#include "unit/input/reading.h"

#define CLEAN "0 1.5;0.5 -2;"

TEST(keyed_lines_take_any_punctuation)
{
    ASSERT_READS("t=0 x=1.5\nt=0.5 x=-2\n", "t x", CLEAN);
    ASSERT_READS("t=0,x=1.5\nt=0.5,x=-2\n", "t x", CLEAN);
    ASSERT_READS("t = 0; x = 1,5\nt = 0,5; x = -2\n", "t x", CLEAN);
    ASSERT_READS("Time: 0, X: 1.5\nTime: 0.5, X: -2\n", "time x", CLEAN);
    ASSERT_READS("[t=0ms|x=\"1.5\"]\n[t=500ms|x=\"-2\"]\n", "t x", CLEAN);
    ASSERT_READS("t=0 x=1.5\n", "t x", "0 1.5;");
}

TEST(keyed_lines_need_no_order_and_no_time)
{
    ASSERT_READS("x=1.5 phase=down t=0\nt=0.5 x=-2 phase=up\n", "t x $phase",
                 "0 1.5 down;0.5 -2 up;");
    ASSERT_READS("offset=0 vx=1.5\noffset=0.5 vx=-2\n", "offset vx", CLEAN);
    ASSERT_READS("t=0 x=1.5 y=0\nt=0.5 x=-2 y=0 hit=1\nt=1 x=3\n", "t x", CLEAN "1 3;");
    ASSERT_READS("t=0 x=1.5 y=0\nt=0.2 health=3\nt=0.5 x=-2 y=0\n", "t x", CLEAN "skipped 1");
    ASSERT_READS("t=0 x=1.5 y=0\nt=0.5 x=-2 y=0\nt=1 x=", "t x", CLEAN "cut 3");
    ASSERT_SAYS("t=0 x=1\nt=1 x=2\nt=2 x=nan\n", "t x", "test:3:7: column x holds 'nan'");
    ASSERT_SAYS("t=0 x=1 y=1\nt=1 x= y=2\n", "t x", "column x has no value");
}

TEST(vectors_are_read_as_engines_print_them)
{
    ASSERT_READS("t=0 pos=(0, 1.5, 0)\nt=0.5 pos=(0, -2, 0)\n", "t y", CLEAN);
    ASSERT_READS("t=0 pos=(0,0, 1,5)\nt=0,5 pos=(0,0, -2,0)\n", "t pos.y", CLEAN);
    ASSERT_READS("t=0 at=[0,1.5]\nt=0.5 at=[0,-2]\n", "t at.y", CLEAN);
    ASSERT_READS("t=0 Loc=X=0 Y=0 Z=1.5\nt=0.5 Loc=X=0 Y=0 Z=-2\n", "t z", CLEAN);
    ASSERT_READS("t=0 Loc=(X=0,Y=1.5)\nt=0.5 Loc=(X=0,Y=-2)\n", "t y", CLEAN);
    ASSERT_READS("t=0 Vel: X=7 Y=8 Pos: X=1.5 Y=0\nt=0.5 Vel: X=7 Y=8 Pos: X=-2 Y=0\n", "t x vy",
                 "0 1.5 8;0.5 -2 8;");
    ASSERT_READS("0 (0.0, 1.5, 0.0)\n0.5 (0.0, -2.0, 0.0)\n", "1 3", CLEAN);
    ASSERT_READS("0,(1.5, 0.0)\n0.5,(-2.0, 0.0)\n", "1 2", CLEAN);
}

TEST(a_marker_word_is_part_of_the_prefix)
{
    ASSERT_READS("TRACE t,x\nTRACE 0,1.5\nSCORE 7,9\nTRACE 0.5,-2\n", "t x", CLEAN "skipped 1");
    ASSERT_READS("LogTemp: HOVER 0,1.5\nLogTemp: HOVER 0.5,-2\n", "1 2", CLEAN);
}

TEST(numbers_from_another_part_of_the_engine_are_not_rows)
{
    ASSERT_READS("LogRHI: 1920 1080\nLogTemp: 0 1.5\nLogNet: 7 7\nLogTemp: 0.5 -2\n", "1 2",
                 CLEAN "skipped 2");
}

TEST(a_sentence_is_no_header_for_rows_parted_by_blanks)
{
    ASSERT_READS("Mono path is set\nLoading scene\n0 1.5\n0.5 -2\n", "1 2", CLEAN "skipped 2");
    ASSERT_READS("Mono path is set\nt x\nLoading scene\n0 1.5\n0.5 -2\n", "t x", CLEAN "skipped 2");
}

TEST(a_json_record_in_a_log_is_cut_or_refused_but_never_lost)
{
    ASSERT_READS("a: {\"t\":0,\"x\":1.5} (sent)\na: {\"t\":0.5,\"x\":-2}\na: {\"t\":1,\"x", "t x",
                 CLEAN "cut 3");
    ASSERT_SAYS("a: {\"t\":0,\"x\":1}\na: {\"t\":1,\"x\":NaN}\n", "t x",
                "test:2:15: NaN and Infinity");
}

TEST(a_form_can_be_insisted_on)
{
    gf_error error;
    gf_records_form form;
    const gf_source source = text_source("t,x\n0,1\n");
    ASSERT_OK(gf_records_form_named("keyed", &form, &error));
    ASSERT_REFUSED(gf_records_open(&source, form, &error), "has no lines of named numbers");
    ASSERT_OK(gf_records_form_named("JSONL", &form, &error));
    ASSERT_REFUSED(gf_records_open(&source, form, &error), "test:1:1: not JSON");
    ASSERT_REFUSED(gf_records_form_named("xml", &form, &error), "it takes one of json");
}

typedef struct {
    const char *before, *after; /* the frame number; NULL if the prefix has none */
    const char *trailer;        /* lines that follow each message */
    int trailer_lines;
} engine;

static const engine engines[] = {
    {"[2026.01.31-12.00.00:016][", "]LogTemp: Warning: ", ""},
    {"[2026.01.31-12.00.00:016][", "]LogBlueprintUserMessages: [BP_Hover_C_0] ", ""},
    {"01-31 12:00:00.", "  4321  4350 I Unity   : ", ""},
    {"I/godot   (", "): ", ""},
    {"2026-01-31 12:00:00,", " INFO game: ", ""},
    {"\x1B[1;32m[12:00:", "]\x1B[0m ", ""},
    {NULL, NULL, ""},
    {NULL, NULL,
     "UnityEngine.Debug:Log (object)\nHover:FixedUpdate () (at Assets/Hover.cs:42)\n\n"
     "(Filename: Assets/Hover.cs Line: 42)\n\n",
     3},
};

static const char *const messages[] = {
    "Godot Engine v4.2.1.stable.official - https://godotengine.org",
    "Vulkan API 1.3.260 - Forward+ - Using Device #0: NVIDIA, GeForce RTX 3070",
    "LogInit: Memory total: Physical=31.9GB (32GB approx) Virtual=36.7GB",
    "LogConfig: Setting CVar [[r.Shadow.MaxResolution:2048]]",
    "LogPluginManager: Mounting Engine plugin Paper2D",
    "LogShaderCompilers: Display: Jobs assigned 12, completed 12 (100.00%)",
    "Unloading 5 unused assets",
    "Total: 12.5 ms (FindLiveObjects: 0.4 ms CreateObjectMapping: 0.1 ms)",
    "LogAnalytics: {\"event\":\"start\",\"build\":77}",
    "Desktop is 1920 x 1080 @ 60 Hz",
};

typedef struct {
    const char *header, *columns;
    const char *before_t, *before_x, *after_x;
} form;

static const form forms[] = {
    {"t,x,y,z", "t x", "", ",", ",0,-1"},
    {"t x y z", "t x", "", " ", " 0 -1"},
    {NULL, "1 2", "", " ", " 0 -1"},
    {NULL, "1 2", "", ", ", ", 0, -1"},
    {NULL, "1 2", "", ";", ""},
    {NULL, "t x", "t=", " x=", " y=0"},
    {NULL, "t x", "Hover t: ", " pos: (", ", 0.0, 1.0)"},
    {NULL, "t x", "{\"t\":", ",\"position\":{\"x\":", ",\"y\":0}}"},
};

/* Returns how many of its lines hold no record. */
static int put_log(const engine *source, const form *style, int preamble, gf_random *random,
                   gf_buffer *text, gf_buffer *expected)
{
    int others = 0;
    for (int row = style->header ? -1 : 0; row < 40 + preamble / 4; row++) {
        for (int left = others == 0 ? preamble : gf_random_chance(random, 0.2); left > 0; left--) {
            gf_buffer_printf(text, "%s\n", messages[gf_random_below(random, GF_COUNT(messages))]);
            others++;
        }
        if (source->before)
            gf_buffer_printf(text, "%s%3d%s", source->before, 100 + row % 900, source->after);
        if (row < 0) {
            gf_buffer_add(text, style->header);
        } else {
            const double t = row / 4.0, x = gf_random_below(random, 4000) / 4.0 - 100;
            gf_buffer_printf(text, "%s%g%s%g%s", style->before_t, t, style->before_x, x,
                             style->after_x);
            gf_buffer_printf(expected, "%g %g;", t, x);
        }
        gf_buffer_printf(text, "\n%s", source->trailer);
        others += source->trailer_lines;
    }
    return others;
}

static void assert_found(const engine *source, const form *style, int preamble, gf_random *random)
{
    gf_buffer text = {0}, expected = {0};
    const int others = put_log(source, style, preamble, random, &text, &expected);
    gf_buffer_printf(&expected, "skipped %d", others);
    const char *read = reading_of(text.data, style->columns);
    ASSERT(strcmp(read, expected.data) == 0, "engine %d, form %d, preamble %d gave %.300s",
           (int)(source - engines), (int)(style - forms), preamble, read);
    gf_buffer_free(&text);
    gf_buffer_free(&expected);
}

TEST(every_form_is_found_in_the_log_of_every_engine)
{
    static const int preambles[] = {1, 2, 30, 600};
    gf_random random = gf_random_stream(1, 0);
    for (size_t e = 0; e < GF_COUNT(engines); e++)
        for (size_t f = 0; f < GF_COUNT(forms); f++)
            for (size_t p = 0; p < GF_COUNT(preambles); p++)
                assert_found(&engines[e], &forms[f], preambles[p], &random);
}

TEST(records_are_found_after_more_than_a_mebibyte_of_messages)
{
    gf_random random = gf_random_stream(2, 0);
    for (size_t f = 0; f < GF_COUNT(forms); f++)
        assert_found(&engines[0], &forms[f], 22000, &random);
}
