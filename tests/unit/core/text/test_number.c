#include "core/math/random.h"
#include "core/text/number.h"
#include "unit/harness.h"

#include <inttypes.h>
#include <stdio.h>

static void assert_as_strtod(const char *text)
{
    const double expected = strtod(text, NULL);
    double value;
    const bool parsed = gf_parse_real(gf_span_of(text), &value);
    ASSERT(parsed == (bool)isfinite(expected), "%s", text);
    ASSERT(!parsed || (value == expected && !signbit(value) == !signbit(expected)), "%s gave %.17g",
           text, value);
}

static void assert_as_printf(double value)
{
    char expected[40];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(expected, sizeof expected, "%.*g", digits, value);
        if (strtod(expected, NULL) == value)
            break;
    }
    const gf_digits written = gf_format_exact(value);
    const bool millionths = fabs(value) < 1e-4 && rint(value * 1e6) / 1e6 == value;
    ASSERT(millionths ? strtod(written.text, NULL) == value : strcmp(written.text, expected) == 0,
           "%s is not %s", written.text, expected);
}

TEST(random_decimals_parse_as_by_strtod)
{
    gf_random random = gf_random_stream(1, 0);
    for (int i = 0; i < 300000; i++) {
        char text[64], *out = text;
        const int digits = 1 + gf_random_below(&random, 24);
        const int point = gf_random_below(&random, digits + 2);
        if (i % 3 == 0)
            *out++ = '-';
        for (int d = 0; d < digits; d++) {
            if (d == point)
                *out++ = '.';
            *out++ = (char)('0' + gf_random_below(&random, 10));
        }
        const int reach = i % 4 == 0 ? 340 : 30;
        snprintf(out, 16, "e%d", gf_random_below(&random, 2 * reach) - reach);
        if (i % 5 == 0)
            *out = '\0';
        assert_as_strtod(text);
    }
}

TEST(numbers_halfway_between_doubles_round_to_even)
{
    gf_random random = gf_random_stream(2, 0);
    for (int i = 0; i < 20000; i++) {
        const uint64_t odd = gf_random_bits(&random) >> 11 | UINT64_C(1) << 53 | 1;
        char text[1200];
        snprintf(text, sizeof text, "%" PRIu64 "e-%d", odd * (i % 2 ? 5 : 25), i % 2 ? 1 : 2);
        assert_as_strtod(text);
        snprintf(text, sizeof text, "%" PRIu64 ".%0*d", odd, 1 + i % 1000, i % 3 == 0);
        assert_as_strtod(text);
    }
}

TEST(the_ends_of_the_range_parse_as_by_strtod)
{
    static const char *const texts[] = {"0",
                                        "-0",
                                        "0e999999999999",
                                        "1e-999999999999",
                                        "1e999999999999",
                                        "4.9e-324",
                                        "2.4e-324",
                                        "1.7976931348623157e308",
                                        "1.7976931348623159e308",
                                        "9999999999999999999e-27",
                                        "1e-27",
                                        "9999999999999999999e27",
                                        "18446744073709551616",
                                        "+.5",
                                        "5.",
                                        " 1.5 ",
                                        "1E3"};
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        assert_as_strtod(texts[i]);
}

TEST(what_is_not_one_finite_decimal_is_refused)
{
    static const char *const texts[] = {"",    " ",   ".",    "-",   "+",   "e5",    "1e",  "1e+",
                                        "nan", "inf", "0x10", "1,5", "1 2", "1.2.3", "--1", "1f"};
    double value;
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        ASSERT(!gf_parse_real(gf_span_of(texts[i]), &value), "'%s' was accepted", texts[i]);
}

TEST(random_doubles_are_written_as_by_printf)
{
    gf_random random = gf_random_stream(3, 0);
    for (int i = 0; i < 60000; i++) {
        const uint64_t bits = gf_random_bits(&random);
        double value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value) && i % 8 == 0)
            assert_as_printf(value);
        value = gf_random_between(&random, -1, 1) * pow(10, gf_random_between(&random, -12, 17));
        assert_as_printf(value);
        assert_as_printf((float)value);
        assert_as_printf(gf_round_to(value, 1 + i % 16));
    }
}

TEST(powers_and_their_neighbours_are_written_as_by_printf)
{
    for (int exponent = -60; exponent <= 60; exponent++) {
        char text[16];
        snprintf(text, sizeof text, "1e%d", exponent);
        const double powers[] = {strtod(text, NULL), ldexp(1, exponent)};
        for (size_t i = 0; i < GF_COUNT(powers); i++) {
            assert_as_printf(powers[i]);
            assert_as_printf(nextafter(powers[i], 0));
            assert_as_printf(nextafter(powers[i], INFINITY));
        }
    }
    ck_assert_str_eq(gf_format_exact(-0.0).text, "0");
    ck_assert_str_eq(gf_format_exact(-0.000025).text, "-0.000025");
}

TEST(integers_are_exact_or_refused)
{
    int64_t value;
    ck_assert(gf_parse_integer(gf_span_of("9223372036854775807"), &value) && value == INT64_MAX);
    ck_assert(gf_parse_integer(gf_span_of("-9007199254740993"), &value) &&
              value == -9007199254740993);
    ck_assert(gf_parse_integer(gf_span_of("12.0"), &value) && value == 12);
    ck_assert(gf_parse_integer(gf_span_of("1e6"), &value) && value == 1000000);
    static const char *const texts[] = {"9223372036854775808", "1.5", "1e19", "", "1/2"};
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        ASSERT(!gf_parse_integer(gf_span_of(texts[i]), &value), "'%s' was accepted", texts[i]);
}

TEST(times_take_ratios_and_units)
{
    static const struct {
        const char *text;
        double seconds;
    } cases[] = {{"1/60", 1.0 / 60}, {"250ms", 0.25},      {"16.5 MS", 0.0165}, {"2 min", 120},
                 {"3s", 3},          {"7\xC2\xB5s", 7e-6}, {"1/60s", 1.0 / 60}};
    double value;
    for (size_t i = 0; i < GF_COUNT(cases); i++)
        ASSERT(gf_parse_seconds(gf_span_of(cases[i].text), &value) && value == cases[i].seconds,
               "%s", cases[i].text);
    static const char *const texts[] = {"1/0", "ms", "5 kg", "1/2/3", "1e308min", "1/"};
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        ASSERT(!gf_parse_seconds(gf_span_of(texts[i]), &value), "'%s' was accepted", texts[i]);
}

TEST(rounding_for_people_avoids_exponents_on_ordinary_sizes)
{
    ck_assert_str_eq(gf_format_rounded(1234567.8, 4).text, "1234568");
    ck_assert_str_eq(gf_format_rounded(9999.7, 4).text, "10000");
    ck_assert_str_eq(gf_format_rounded(0.000123456, 3).text, "0.000123");
    ck_assert_str_eq(gf_format_rounded(1.5e20, 4).text, "1.5e+20");
    ck_assert_str_eq(gf_format_rounded(-0.0, 4).text, "0");
    ck_assert(gf_round_to(2.0 / 3, 3) == 0.667);
}
