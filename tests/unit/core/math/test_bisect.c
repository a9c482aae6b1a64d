#include "core/math/bisect.h"
#include "unit/harness.h"

static bool square_is_under(void *bound, double at)
{
    return at * at < *(double *)bound;
}

static bool square_is_over(void *bound, double at)
{
    return !square_is_under(bound, at);
}

TEST(each_method_brackets_a_square_root_from_either_side)
{
    double bound = 200;
    for (gf_bisection method = GF_BISECT_LINEAR; method <= GF_BISECT_GEOMETRIC; method++) {
        const gf_bracket up = gf_bisect(square_is_under, &bound, (gf_bracket){1, 1e9}, method, 0);
        const gf_bracket down =
            gf_bisect(square_is_over, &bound, (gf_bracket){99, 1}, method, 1e-6);
        ASSERT_NEAR(up.holds, sqrt(200), 1e-13);
        ASSERT_NEAR(down.holds, sqrt(200) * (1 + 5e-7), sqrt(200) * 5.1e-7);
    }
    const gf_bracket whole =
        gf_bisect(square_is_over, &bound, (gf_bracket){99, 0}, GF_BISECT_WHOLE, 1);
    ASSERT(whole.holds == 15 && whole.fails == 14, "%g and %g", whole.holds, whole.fails);
}
