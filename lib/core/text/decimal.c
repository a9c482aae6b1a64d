#include "core/text/decimal.h"

#include <string.h>

__extension__ typedef unsigned __int128 wide;

static const uint64_t powers_of_five[GF_DECIMAL_PLACES + 1] = {1,
                                                               5,
                                                               25,
                                                               125,
                                                               625,
                                                               3125,
                                                               15625,
                                                               78125,
                                                               390625,
                                                               1953125,
                                                               9765625,
                                                               48828125,
                                                               244140625,
                                                               1220703125,
                                                               6103515625,
                                                               30517578125,
                                                               152587890625,
                                                               762939453125,
                                                               3814697265625,
                                                               19073486328125,
                                                               95367431640625,
                                                               476837158203125,
                                                               2384185791015625,
                                                               11920928955078125,
                                                               59604644775390625,
                                                               298023223876953125,
                                                               1490116119384765625,
                                                               7450580596923828125};

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, LAST_EXACT_POWER = 22 };

static double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

double gf_decimal_value(uint64_t digits, int exponent)
{
    if (exponent >= 0)
        return (double)((wide)digits * powers_of_five[exponent]) * power_of_two(exponent);
    const uint64_t divisor = powers_of_five[-exponent];
    /* Two exact doubles and one division round correctly. */
    if (digits == 0 || (digits >> FRACTION_BITS <= 1 && -exponent <= LAST_EXACT_POWER))
        return (double)(int64_t)digits / (double)(int64_t)divisor * power_of_two(exponent);

    /* A quotient of 62 or 63 bits, whose last says whether anything was left over. */
    const int shift = 62 + __builtin_clzll(digits) - __builtin_clzll(divisor);
    const wide dividend = (wide)digits << shift;
    const uint64_t quotient = (uint64_t)(dividend / divisor);
    const bool inexact = (wide)quotient * divisor != dividend;
    return (double)(int64_t)(quotient | inexact) * power_of_two(exponent - shift);
}

/* magnitude * 10^places is exactly the result divided by 2^shift. */
static wide scaled(double magnitude, int places, int *shift)
{
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    const uint64_t leading_one = UINT64_C(1) << FRACTION_BITS;
    *shift = EXPONENT_BIAS + FRACTION_BITS - (int)(bits >> FRACTION_BITS) - places;
    return (wide)((bits & (leading_one - 1)) | leading_one) * powers_of_five[places];
}

int gf_decimal_exponent(double magnitude)
{
    const int at_least = (int)floor(ilogb(magnitude) * (M_LN2 / M_LN10));
    int shift;
    const wide digits = scaled(magnitude, 14 - at_least, &shift);
    return at_least + (digits >> shift >= UINT64_C(1000000000000000));
}

uint64_t gf_decimal_digits(double magnitude, int places)
{
    int shift;
    const wide exact = scaled(magnitude, places, &shift), half = (wide)1 << (shift - 1);
    const uint64_t below = (uint64_t)(exact >> shift);
    const wide rest = exact & (2 * half - 1);
    return below + (rest > half || (rest == half && below % 2 == 1));
}
