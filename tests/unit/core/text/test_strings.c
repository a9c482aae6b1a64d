/* Spans, names, UTF-8, buffers and arenas. */
#include "core/math/random.h"
#include "core/memory.h"
#include "core/text/utf8.h"
#include "unit/harness.h"

#include <ctype.h>
#include <locale.h>
#include <wchar.h>

static void fold(const char *name, char *out)
{
    for (; *name; name++)
        if (!strchr(" _-.", *name))
            *out++ = (char)tolower(*name);
    *out = '\0';
}

TEST(names_match_as_their_folded_forms_do)
{
    gf_random random = gf_random_stream(1, 0);
    int matches = 0;
    for (int trial = 0; trial < 100000; trial++) {
        char names[3][5] = {{0}}, folded[3][5];
        for (int i = 0; i < 3; i++) {
            for (int size = gf_random_below(&random, 5); size > 0; size--)
                names[i][size - 1] = "abAB1 _-."[gf_random_below(&random, 9)];
            fold(names[i], folded[i]);
        }
        gf_buffer known = {0};
        gf_buffer_printf(&known, "%s|%s", names[1], names[2]);
        const bool expected =
            strcmp(folded[0], folded[1]) == 0 || strcmp(folded[0], folded[2]) == 0;
        ASSERT(gf_name_is(gf_span_of(names[0]), known.data) == expected, "%s in %s", names[0],
               known.data);
        matches += expected;
        gf_buffer_free(&known);
    }
    ck_assert_int_gt(matches, 1000);
}

static const char *nearest_to(const char *typed)
{
    static const char *const known[] = {"kp", "mass", "force_limit", "torque_limit", "frequency"};
    gf_suggestion suggestion = {.typed = gf_span_of(typed)};
    for (size_t i = 0; i < GF_COUNT(known); i++)
        gf_suggest(&suggestion, known[i]);
    return suggestion.best;
}

TEST(suggestions_cover_slips_and_abbreviations_only)
{
    ck_assert_pstr_eq(nearest_to("msas"), "mass");
    ck_assert_pstr_eq(nearest_to("forse-limt"), "force_limit");
    ck_assert_pstr_eq(nearest_to("freq"), "frequency");
    ck_assert_pstr_eq(nearest_to("gravity"), NULL);
    ck_assert_pstr_eq(
        nearest_to("a name that is a good deal longer than any that the table has room for"), NULL);
}

TEST(splitting_keeps_empty_pieces_and_words_do_not)
{
    gf_buffer out = {0};
    gf_span rest = gf_span_of(",a,, b ,"), piece;
    while (gf_span_split(&rest, ',', &piece))
        gf_buffer_printf(&out, "<%.*s>", GF_QUOTE(gf_span_trim(piece)));
    for (rest = gf_span_of(" c \t d"); gf_span_word(&rest, &piece);)
        gf_buffer_printf(&out, "(%.*s)", GF_QUOTE(piece));
    ck_assert_str_eq(out.data, "<><a><><b><>(c)(d)");
    gf_buffer_free(&out);
}

TEST(utf8_agrees_with_the_c_library)
{
    ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
    for (uint32_t code = 1; code <= 0x10FFFF; code += code == 0xD7FF ? 0x801 : 1) {
        char ours[4], theirs[16];
        uint32_t back = 0;
        const size_t size = gf_utf8_encode(code, ours);
        ASSERT(wcrtomb(theirs, (wchar_t)code, NULL) == size && memcmp(ours, theirs, size) == 0,
               "U+%X", code);
        ASSERT(gf_utf8_decode((gf_span){ours, size}, &back) == size && back == code, "U+%X", code);
        ASSERT(gf_utf8_decode((gf_span){ours, size - 1}, &back) == 0, "U+%X cut short", code);
    }
    static const char *const malformed[] = {
        "\x80", "\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF", "\xC3("};
    for (size_t i = 0; i < GF_COUNT(malformed); i++) {
        gf_span text = gf_span_of(malformed[i]);
        ck_assert_uint_eq(gf_utf8_next(&text), GF_REPLACEMENT_CHARACTER);
        ck_assert_ptr_eq(text.data, malformed[i] + 1);
    }
    ck_assert_uint_eq(gf_utf8_width(gf_span_of("a\xC3\xA9\xE6\x97\xA5")), 4);
    ck_assert_uint_eq(gf_utf8_width(gf_span_of("e\xCC\x81\xE2\x9C\x85")), 3); /* accent, tick */
}

TEST(arena_blocks_are_zeroed_aligned_and_apart)
{
    gf_arena arena = {0};
    gf_random random = gf_random_stream(2, 0);
    for (int i = 0; i < 2000; i++) {
        const size_t size = (size_t)gf_random_below(&random, i % 500 ? 300 : 3000000);
        unsigned char *bytes = gf_arena_alloc(&arena, size);
        ASSERT(bytes && (uintptr_t)bytes % _Alignof(max_align_t) == 0, "block %d", i);
        for (size_t at = 0; at < size; at++)
            ASSERT(bytes[at]++ == 0, "block %d was used", i);
    }
    gf_arena_free(&arena);
}

TEST(a_size_that_would_overflow_fails_cleanly)
{
    GF_ARRAY(double) array = {0};
    ck_assert(GF_PUSH(&array, 1.5));
    ck_assert(!gf_reserve(&array.items, &array.capacity, SIZE_MAX / 4, sizeof(double)));
    ck_assert(array.items[0] == 1.5);
    free(array.items);
    gf_arena arena = {0};
    ck_assert(!gf_arena_alloc(&arena, SIZE_MAX - 3) && arena.failed);
    gf_arena_free(&arena);
}

TEST(a_long_prefix_leaves_room_for_the_cause)
{
    gf_error error;
    gf_error_set(&error, GF_ENVIRONMENT, "the cause");
    gf_error_prefix(&error, "%5000s", "name");
    ck_assert(gf_span_ends_nocase(gf_span_of(error.message), ": the cause") &&
              error.fault == GF_ENVIRONMENT);
}

TEST(a_base_name_follows_either_kind_of_slash)
{
    ck_assert_str_eq(gf_base_name("logs/run.csv"), "run.csv");
    ck_assert_str_eq(gf_base_name("C:\\logs/old\\run.csv"), "run.csv");
    ck_assert_str_eq(gf_base_name("run.csv"), "run.csv");
}

TEST(only_a_matching_pair_of_quotes_comes_off)
{
    ck_assert(gf_span_is(gf_span_unquoted(gf_span_of("'a b'")), "a b"));
    ck_assert(gf_span_is(gf_span_unquoted(gf_span_of("\"a'")), "\"a'"));
    ck_assert(gf_span_is(gf_span_unquoted(gf_span_of("\"")), "\""));
}
