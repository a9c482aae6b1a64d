/* Decoding, against iconv and zlib as the encoders. */
#include "core/math/random.h"
#include "input/text/decode.h"
#include "input/text/normalize.h"
#include "input/text/text.h"
#include "unit/input/reading.h"

#include <iconv.h>
#include <zlib.h>

static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};

/* Text that starts with a byte order mark if `marked`, and what it should decode to. */
static void compose(gf_random *random, bool marked, int count, gf_buffer *saved, gf_buffer *clean)
{
    static const char *const pieces[][2] = {{"plain, ASCII 0123", "plain, ASCII 0123"},
                                            {"\t", "\t"},
                                            {"a\n", "a\n"},
                                            {"\r\n", "\n"},
                                            {"\r\r\n", "\n"},
                                            {"\rb", "\nb"},
                                            {"\xC3\xA9", "\xC3\xA9"},
                                            {"\xE6\x97\xA5", "\xE6\x97\xA5"},
                                            {"\xF0\x9F\x8E\xAE", "\xF0\x9F\x8E\xAE"},
                                            {"\xC2\xA0", " "},
                                            {"\x1B[1;31mc\x1B[m", "c"}};
    gf_buffer_add(saved, marked ? "\xEF\xBB\xBFt," : "t,");
    gf_buffer_add(clean, "t,");
    while (count-- > 0) {
        const char *const *piece = pieces[gf_random_below(random, GF_COUNT(pieces))];
        gf_buffer_add(saved, piece[0]);
        gf_buffer_add(clean, piece[1]);
    }
}

static void encode(gf_buffer *text, const char *encoding)
{
    size_t left = text->size, room = 4 * left;
    char *encoded = malloc(room), *in = text->data, *out = encoded;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    ck_assert_int_eq(iconv(converter, &in, &left, &out, &room), 0);
    iconv_close(converter);
    gf_buffer_clear(text);
    gf_buffer_append(text, encoded, (size_t)(out - encoded));
    free(encoded);
}

static void add_gzip(gf_buffer *out, void *bytes, size_t size)
{
    unsigned char *packed = malloc(size + 1024);
    z_stream stream = {
        .next_in = bytes, .avail_in = size, .next_out = packed, .avail_out = size + 1024};
    deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
    gf_buffer_append(out, packed, stream.total_out);
    deflateEnd(&stream);
    free(packed);
}

/* All the text of the bytes, or the error. Lasts until the next call. */
static const char *decoded(const void *bytes, size_t size)
{
    static gf_buffer out;
    gf_error error;
    gf_span rest;
    gf_text *text = gf_text_open(&(gf_source){"test", bytes, size}, &error);
    gf_buffer_clear(&out);
    gf_buffer_add(&out, text && gf_text_rest(text, &rest, &error) ? rest.data : error.message);
    gf_text_close(text);
    return gf_buffer_text(&out);
}

#define DECODED(literal) decoded(literal, sizeof(literal) - 1)

TEST(every_encoding_gives_the_same_text_plain_or_in_two_gzip_members)
{
    gf_random random = gf_random_stream(1, 0);
    for (size_t i = 0; i < GF_COUNT(encodings) + 3; i++) { /* the first three also without a mark */
        gf_buffer saved = {0}, clean = {0}, packed = {0};
        compose(&random, i < GF_COUNT(encodings), 60000, &saved, &clean);
        encode(&saved, encodings[i % GF_COUNT(encodings)]);
        ASSERT(strcmp(decoded(saved.data, saved.size), clean.data) == 0, "case %zu", i);
        const size_t first = 1 + (size_t)gf_random_below(&random, i % 2 ? 3 : 100000);
        add_gzip(&packed, saved.data, first);
        add_gzip(&packed, saved.data + first, saved.size - first);
        ASSERT(strcmp(decoded(packed.data, packed.size), clean.data) == 0, "gzip, case %zu", i);
        gf_buffer_free(&saved);
        gf_buffer_free(&clean);
        gf_buffer_free(&packed);
    }
}

TEST(the_result_does_not_depend_on_where_reads_end)
{
    gf_random random = gf_random_stream(2, 0);
    for (int trial = 0; trial < 1000; trial++) {
        gf_buffer saved = {0}, clean = {0};
        compose(&random, true, 20, &saved, &clean);
        encode(&saved, encodings[trial % GF_COUNT(encodings)]);
        char out[2048];
        size_t size = 0;
        gf_error error;
        gf_decoder decoder;
        gf_normalizer normalizer = {0};
        ASSERT_OK(gf_decoder_open(&decoder, NULL, (gf_span){saved.data, saved.size}, &error));
        gf_span raw = {saved.data, 0};
        for (size_t left = saved.size; left > 0;) {
            const size_t more = gf_min_size(left, 1 + (size_t)gf_random_below(&random, 12));
            raw.size += more;
            left -= more;
            gf_span text;
            ASSERT_OK(gf_decode(&decoder, &raw, left == 0, &text, &error));
            size += gf_normalize(&normalizer, text, left == 0, out + size);
        }
        gf_decoder_close(&decoder);
        ASSERT(gf_span_is((gf_span){out, size}, clean.data), "trial %d", trial);
        gf_buffer_free(&saved);
        gf_buffer_free(&clean);
    }
}

TEST(damaged_characters_are_replaced)
{
    ck_assert_str_eq(DECODED("5 \xB5s\x1A"), "5 \xC2\xB5s");
    ck_assert_str_eq(DECODED("\xFF\xFE\x00\xD8x\0y"), "\xEF\xBF\xBDx\xEF\xBF\xBD");
    ck_assert_str_eq(DECODED("\xC3\xA9t\xE9"), "\xC3\xA9t\xC3\xA9");
    ck_assert_str_eq(DECODED("\xF6\xAA\xB1\xBE"), "\xC3\xB6\xC2\xAA\xC2\xB1\xC2\xBE");
    ck_assert_str_eq(DECODED("a\r"), "a\n");
    ck_assert_str_eq(DECODED("a\x1B[\nb"), "a\nb");
    ck_assert_str_eq(DECODED(""), "");
}

TEST(what_is_not_text_is_named)
{
    ck_assert_ptr_nonnull(strstr(DECODED("ab\ncd\0e"), "test:2:3: holds a NUL byte"));
    ck_assert_ptr_nonnull(strstr(DECODED("PK\3\4sheet"), "save it as CSV"));
    gf_buffer packed = {0};
    char words[] = "some words to pack";
    add_gzip(&packed, words, sizeof words - 1);
    for (size_t size = 2; size < packed.size; size++)
        ck_assert_str_eq(decoded(packed.data, size), "test: the gzip data is cut short");
    packed.data[packed.size - 6] ^= 1;
    ck_assert_str_eq(decoded(packed.data, packed.size), "test: the gzip data is damaged");
    gf_buffer_free(&packed);

    gf_error error;
    ASSERT_REFUSED(gf_text_open(&(gf_source){"no/such.csv"}, &error),
                   "no/such.csv: cannot be read");
    ASSERT_REFUSED(gf_text_open(&(gf_source){"."}, &error), "Is a directory");
    ck_assert_int_eq(error.fault, GF_BAD_INPUT);
}

TEST(lines_are_whole_and_counted_up_to_the_limit)
{
    static const size_t sizes[] = {
        0, 65534, 0, 1, 65536, GF_MAX_RECORD_BYTES, 7, GF_MAX_RECORD_BYTES + 1};
    gf_buffer all = {0};
    for (size_t i = 0; i < GF_COUNT(sizes); i++)
        gf_buffer_printf(&all, "%*s\r\n", (int)sizes[i], "");
    gf_error error;
    gf_span line;
    gf_text *text = gf_text_open(&(gf_source){"test", all.data, all.size}, &error);
    for (size_t i = 0; i + 1 < GF_COUNT(sizes); i++) {
        ASSERT_OK(gf_text_line(text, &line, &error) == GF_READ_OK);
        ck_assert_uint_eq(line.size, sizes[i]);
        ck_assert_int_eq(gf_text_line_place(text).line, i + 1);
    }
    ASSERT_REFUSED(gf_text_line(text, &line, &error) != GF_READ_FAILED,
                   "test:8:1: the line is too long");
    gf_text_close(text);
    gf_buffer_free(&all);
}

TEST(a_small_archive_cannot_unpack_past_the_limit)
{
    gf_buffer blanks = {0}, member = {0}, packed = {0};
    gf_buffer_printf(&blanks, "%*s", 1 << 20, "");
    add_gzip(&member, blanks.data, blanks.size);
    for (int i = 0; i < 1000; i++)
        gf_buffer_append(&packed, member.data, member.size);
    ck_assert_ptr_nonnull(strstr(decoded(packed.data, packed.size), "read whole is 64 MiB"));
    gf_buffer_free(&blanks);
    gf_buffer_free(&member);
    gf_buffer_free(&packed);
}
