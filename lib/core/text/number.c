/* Numbers from text. decimal.h says why strtod is not enough. */
#include "core/text/number.h"
#include "core/text/decimal.h"

#include <stdio.h>
#include <stdlib.h>

enum { WHOLE_DIGITS = 19, KEPT_DIGITS = 800 }; /* no double needs more to be rounded correctly */

/* A number as its significant digits times a power of ten. */
typedef struct {
    bool negative;
    gf_span digits; /* as written, with any leading zeros and point */
    size_t count;   /* of the significant ones */
    uint64_t whole; /* those as an integer, if there are at most WHOLE_DIGITS */
    int64_t exponent;
} decimal;

static size_t scan_sign(gf_span text, size_t at, bool *negative)
{
    if (at == text.size || gf_is_digit(text.data[at])) {
        *negative = false;
        return at;
    }
    /* .NET writes the typographic minus sign in some languages. */
    const bool typographic = gf_span_starts(gf_span_from(text, at), "\xE2\x88\x92");
    *negative = typographic || text.data[at] == '-';
    return at + (typographic ? 3 : *negative || text.data[at] == '+');
}

static bool scan_exponent(gf_span text, size_t at, decimal *number)
{
    bool negative;
    int64_t exponent = 0;
    const size_t first = scan_sign(text, at, &negative);
    for (at = first; at < text.size && gf_is_digit(text.data[at]); at++)
        if (exponent < INT32_MAX)
            exponent = exponent * 10 + (text.data[at] - '0');
    number->exponent += negative ? -exponent : exponent;
    return at > first && at == text.size;
}

static bool scan_decimal(gf_span text, decimal *number)
{
    const size_t first = scan_sign(text, 0, &number->negative);
    size_t at = first, count = 0, after_point = 0;
    uint64_t whole = 0;
    for (; at < text.size; at++) {
        const char c = text.data[at];
        if (gf_is_digit(c)) {
            count += count > 0 || c != '0';
            whole = whole * 10 + (uint64_t)(c - '0');
        } else if (c == '.' && !after_point) {
            after_point = at + 1;
        } else {
            break;
        }
    }
    if (at - first == (after_point > 0))
        return false;
    number->digits = (gf_span){text.data + first, at - first};
    number->count = count;
    number->whole = whole;
    number->exponent = after_point ? -(int64_t)(at - after_point) : 0;
    return at == text.size ||
           ((text.data[at] == 'e' || text.data[at] == 'E') && scan_exponent(text, at + 1, number));
}

/* Without a decimal point, strtod does not depend on the locale. */
static double by_strtod(const decimal *number)
{
    char plain[KEPT_DIGITS + 32] = "0";
    size_t size = 1;
    long long exponent = number->exponent;
    for (size_t i = 0; i < number->digits.size; i++) {
        const char c = number->digits.data[i];
        if (c == '.' || (c == '0' && size == 1))
            continue;
        if (size <= KEPT_DIGITS) {
            plain[size++] = c;
            continue;
        }
        exponent++;
        if (c != '0') /* all that matters now is that the rest is not zero */
            plain[KEPT_DIGITS] = '1';
    }
    snprintf(plain + size, sizeof plain - size, "e%lld", exponent);
    return strtod(plain, NULL);
}

static double magnitude_of(const decimal *number)
{
    if (number->count > WHOLE_DIGITS || llabs(number->exponent) > GF_DECIMAL_PLACES)
        return by_strtod(number);
    return gf_decimal_value(number->whole, (int)number->exponent);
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
    for (; number.count > WHOLE_DIGITS; number.count--, number.exponent++) { /* drop zeros */
        number.digits.size -= gf_span_ends_nocase(number.digits, ".");
        if (number.digits.data[--number.digits.size] != '0')
            return false;
    }
    uint64_t whole = 0;
    for (size_t i = 0; i < number.digits.size; i++)
        if (number.digits.data[i] != '.')
            whole = whole * 10 + (uint64_t)(number.digits.data[i] - '0');
    for (; whole > 0 && number.exponent < 0; number.exponent++, whole /= 10)
        if (whole % 10 != 0)
            return false;
    for (; whole > 0 && number.exponent > 0; number.exponent--, whole *= 10)
        if (whole > INT64_MAX / 10)
            return false;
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

double gf_in_seconds(double count, double seconds_per_unit)
{
    /* Dividing by 1000 rounds once, where multiplying by 0.001 rounds twice. */
    const double per_second = rint(1 / seconds_per_unit);
    return 1 / per_second == seconds_per_unit ? count / per_second : count * seconds_per_unit;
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
    *value = gf_in_seconds(*value, unit);
    return isfinite(*value);
}
