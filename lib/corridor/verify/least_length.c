#include "corridor/verify/least_length.h"

typedef struct {
    gf_predicate *suffices;
    void *context;
} length_test;

static bool centimetres_suffice(void *context, double centimetres)
{
    const length_test *test = context;
    return test->suffices(test->context, centimetres / 100);
}

double gf_corridor_least_length(double least, double most, gf_predicate *suffices, void *context)
{
    length_test test = {suffices, context};
    const double first = nearbyint(gf_corridor_ceil_cm(least) * 100);
    const double last = floor(most * 100 + 1e-6);
    gf_bracket bracket = {.holds = first, .fails = first - 1};
    for (int64_t stride = 100; bracket.holds > last || !centimetres_suffice(&test, bracket.holds);
         stride *= 4) {
        if (bracket.holds >= last)
            return GF_NULL;
        bracket.fails = bracket.holds;
        bracket.holds = fmin(bracket.holds + (double)stride, last);
    }
    return gf_bisect(centimetres_suffice, &test, bracket, GF_BISECT_WHOLE, 1).holds / 100;
}
