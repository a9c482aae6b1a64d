#include "core/math/bisect.h"

static double middle_of(gf_bracket bracket, gf_bisection method)
{
    if (method == GF_BISECT_GEOMETRIC)
        return sqrt(bracket.holds * bracket.fails);
    const double mean = (bracket.holds + bracket.fails) / 2;
    return method == GF_BISECT_WHOLE ? floor(mean) : mean;
}

gf_bracket gf_bisect(gf_predicate *predicate, void *context, gf_bracket bracket,
                     gf_bisection method, double tolerance)
{
    while (fabs(bracket.fails - bracket.holds) >
           tolerance * (method == GF_BISECT_WHOLE ? 1 : fabs(bracket.holds))) {
        const double middle = middle_of(bracket, method);
        if (middle == bracket.holds || middle == bracket.fails)
            break;
        if (predicate(context, middle))
            bracket.holds = middle;
        else
            bracket.fails = middle;
    }
    return bracket;
}
