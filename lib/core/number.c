#include "core/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Every power of ten that a double holds exactly. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { LARGEST_EXACT_POWER = 22, KEPT_DIGITS = 80 };
#define EXACT_INTEGERS (UINT64_C(1) << 53)

/* A number as its significant digits times a power of ten. */
typedef struct {
    bool negative;
    char digits[KEPT_DIGITS];
    int count;
    uint64_t whole; /* the digits as an integer, if there are at most 19 */
    long exponent;
} decimal;

static size_t scan_sign(gf_span text, size_t at, bool *negative)
{
    *negative = at < text.size && text.data[at] == '-';
    return at < text.size && (*negative || text.data[at] == '+') ? at + 1 : at;
}

static bool scan_exponent(gf_span text, size_t at, decimal *number)
{
    bool negative;
    long exponent = 0;
    const size_t first = scan_sign(text, at, &negative);
    for (at = first; at < text.size && gf_is_digit(text.data[at]); at++)
        if (exponent < 100000)
            exponent = exponent * 10 + (text.data[at] - '0');
    number->exponent += negative ? -exponent : exponent;
    return at > first && at == text.size;
}

static bool scan_decimal(gf_span text, decimal *number)
{
    number->count = 0;
    number->whole = 0;
    number->exponent = 0;
    bool point = false, any = false;
    size_t at = scan_sign(text, 0, &number->negative);
    for (; at < text.size; at++) {
        const char c = text.data[at];
        if (c == '.' && !point) {
            point = true;
            continue;
        }
        if (!gf_is_digit(c))
            return any && (c == 'e' || c == 'E') && scan_exponent(text, at + 1, number);
        any = true;
        number->exponent -= point;
        if (number->count == KEPT_DIGITS) {
            number->exponent++;
        } else if (number->count > 0 || c != '0') {
            number->digits[number->count++] = c;
            number->whole = number->whole * 10 + (uint64_t)(c - '0');
        }
    }
    return any;
}

static double magnitude_of(const decimal *number)
{
    /* Two exact doubles and one operation give the correctly rounded result. */
    if (number->count <= 19 && number->whole <= EXACT_INTEGERS &&
        labs(number->exponent) <= LARGEST_EXACT_POWER) {
        const double power = powers_of_ten[labs(number->exponent)];
        return number->exponent < 0 ? (double)number->whole / power : (double)number->whole * power;
    }
    /* Without a decimal point, strtod does not depend on the locale. */
    char plain[KEPT_DIGITS + 32];
    snprintf(plain, sizeof plain, "0%.*se%ld", number->count, number->digits, number->exponent);
    return strtod(plain, NULL);
}

bool gf_parse_real(gf_span text, double *value)
{
    decimal number;
    if (!scan_decimal(gf_span_trim(text), &number))
        return false;
    const double magnitude = magnitude_of(&number);
    *value = number.negative ? -magnitude : magnitude;
    return isfinite(magnitude);
}

bool gf_parse_integer(gf_span text, int64_t *value)
{
    decimal number;
    if (!scan_decimal(gf_span_trim(text), &number))
        return false;
    uint64_t whole = number.whole;
    if (number.exponent != 0 || number.count > 19) {
        const double magnitude = magnitude_of(&number);
        if (magnitude > (double)EXACT_INTEGERS || magnitude != floor(magnitude))
            return false;
        whole = (uint64_t)magnitude;
    }
    if (whole > INT64_MAX)
        return false;
    *value = number.negative ? -(int64_t)whole : (int64_t)whole;
    return true;
}

bool gf_parse_ratio(gf_span text, double *value)
{
    gf_span above;
    double below = 1;
    if (!gf_span_split(&text, '/', &above) || !gf_parse_real(above, value) ||
        (text.data && !gf_parse_real(text, &below)) || below == 0)
        return false;
    *value /= below;
    return isfinite(*value);
}

double gf_seconds_per(gf_span unit)
{
    static const struct {
        const char *names;
        double seconds;
    } units[] = {
        {"s|sec|secs|second|seconds", 1},
        {"ms|msec|millis|millisecond|milliseconds", 1e-3},
        {"us|\xC2\xB5s|\xCE\xBCs|usec|micros|microsecond|microseconds", 1e-6},
        {"ns|nsec|nanos|nanosecond|nanoseconds", 1e-9},
        {"min|mins|minute|minutes", 60},
    };
    for (size_t i = 0; i < GF_COUNT(units); i++)
        if (gf_name_is(unit, units[i].names))
            return units[i].seconds;
    return 0;
}

bool gf_parse_seconds(gf_span text, double *value)
{
    text = gf_span_trim(text);
    size_t end = text.size;
    while (end > 0 && !gf_is_digit(text.data[end - 1]) && text.data[end - 1] != '.')
        end--;
    const double unit = end == text.size ? 1 : gf_seconds_per(gf_span_from(text, end));
    if (unit == 0 || !gf_parse_ratio((gf_span){text.data, end}, value))
        return false;
    /* Dividing by 1000 rounds once, where multiplying by 0.001 rounds twice. */
    *value = unit < 1 ? *value / round(1 / unit) : *value * unit;
    return isfinite(*value);
}

/* printf writes the locale's decimal separator, whatever that is. */
static gf_digits with_point(const char *printed)
{
    gf_digits out = {{0}};
    size_t size = 0;
    for (; *printed && size + 1 < sizeof out.text; printed++) {
        if (gf_is_digit(*printed) || gf_is_letter(*printed) || *printed == '-' || *printed == '+')
            out.text[size++] = *printed;
        else if (size == 0 || out.text[size - 1] != '.')
            out.text[size++] = '.';
    }
    return out;
}

static gf_digits general(double value, int significant)
{
    char printed[48];
    snprintf(printed, sizeof printed, "%.*g", significant, value);
    return with_point(printed);
}

/* Most logged values are a whole number of millionths, and these need no printf. */
static gf_digits from_millionths(int64_t millionths)
{
    char reversed[24];
    size_t count = 0, first = 0;
    for (uint64_t rest = (uint64_t)llabs(millionths); rest > 0 || count < 7; rest /= 10)
        reversed[count++] = (char)('0' + rest % 10);
    while (first < 6 && reversed[first] == '0')
        first++;

    gf_digits out = {{0}};
    size_t size = 0;
    if (millionths < 0)
        out.text[size++] = '-';
    for (size_t i = count; i > first; i--) {
        if (i == 6)
            out.text[size++] = '.';
        out.text[size++] = reversed[i - 1];
    }
    return out;
}

gf_digits gf_exact(double value)
{
    if (fabs(value) < 1e9) {
        const double millionths = rint(value * 1e6);
        if (millionths / 1e6 == value)
            return from_millionths((int64_t)millionths);
    }
    for (int significant = 15; significant < 17; significant++) {
        const gf_digits digits = general(value, significant);
        double back;
        if (gf_parse_real(gf_span_of(digits.text), &back) && back == value)
            return digits;
    }
    return general(value, 17);
}

double gf_round_to(double value, int significant)
{
    double rounded;
    return gf_parse_real(gf_span_of(general(value, significant).text), &rounded) ? rounded : value;
}

gf_digits gf_rounded(double value, int significant)
{
    if (value == 0)
        return gf_exact(0);
    if (fabs(value) >= pow(10, significant) - 0.5 && fabs(value) < 1e15)
        return gf_exact(rint(value));
    return general(value, significant);
}
