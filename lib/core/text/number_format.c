/* Numbers to text. decimal.h says why printf is not enough. */
#include "core/text/decimal.h"
#include "core/text/number.h"

#include <stdio.h>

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

/* Writes digits / 10^places without trailing zeros, and returns the end. */
static char *put_fixed(char *out, uint64_t digits, int places)
{
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    char reversed[24];
    int count = 0;
    for (; digits > 0 || count <= places; digits /= 10)
        reversed[count++] = (char)('0' + digits % 10);
    for (; count > 0; count--) {
        if (count == places)
            *out++ = '.';
        *out++ = reversed[count - 1];
    }
    return out;
}

/* The fewest of 15 to 17 digits that read back as `magnitude`, laid out as by "%g". */
static void put_shortest(char *out, double magnitude)
{
    const int exponent = gf_decimal_exponent(magnitude);
    int places = 14 - exponent;
    uint64_t digits = gf_decimal_digits(magnitude, places);
    while (places < 16 - exponent && gf_decimal_value(digits, -places) != magnitude)
        digits = gf_decimal_digits(magnitude, ++places);
    if (exponent >= -4) {
        put_fixed(out, digits, places);
        return;
    }
    /* The digits may have been rounded up to the next power of ten, as those of 1e-7 are. */
    const int shown = exponent + (gf_decimal_value(1, exponent + 1) == magnitude);
    out = put_fixed(out, digits, places + shown);
    *out++ = 'e';
    *out++ = '-';
    *out++ = (char)('0' + -shown / 10);
    *out = (char)('0' + -shown % 10);
}

gf_digits gf_format_exact(double value)
{
    const double magnitude = fabs(value), millionths = rint(magnitude * 1e6);
    gf_digits out = {{value < 0 ? '-' : '\0'}};
    if (magnitude < 1e9 && millionths / 1e6 == magnitude) { /* as most logged values are */
        put_fixed(out.text + (value < 0), (uint64_t)millionths, 6);
        return out;
    }
    if (magnitude >= GF_DECIMAL_LEAST && magnitude < GF_DECIMAL_BOUND) {
        put_shortest(out.text + (value < 0), magnitude);
        return out;
    }
    for (int significant = 15; significant < 17; significant++) {
        double back;
        out = general(value, significant);
        if (gf_parse_real(gf_span_of(out.text), &back) && back == value)
            return out;
    }
    return general(value, 17);
}

double gf_round_to(double value, int significant)
{
    double rounded;
    return gf_parse_real(gf_span_of(general(value, significant).text), &rounded) ? rounded : value;
}

gf_digits gf_format_rounded(double value, int significant)
{
    if (value == 0)
        return gf_format_exact(0);
    if (fabs(value) >= pow(10, significant) - 0.5 && fabs(value) < 1e15)
        return gf_format_exact(rint(value));
    return general(value, significant);
}
