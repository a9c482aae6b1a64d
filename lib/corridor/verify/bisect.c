#include "corridor/verify/bisect.h"

double gf_corridor_shortest(double least, double most, bool (*suffices)(void *, double length),
                            void *context)
{
    const double last = floor(most * 100 + 1e-6);
    double enough = nearbyint(gf_corridor_round_up(least) * 100), too_few = enough - 1;
    for (int64_t stride = 100; enough > last || !suffices(context, enough / 100); stride *= 4) {
        if (enough >= last)
            return GF_NULL;
        too_few = enough;
        enough = fmin(enough + (double)stride, last);
    }
    while (enough - too_few > 1) {
        const double middle = floor((enough + too_few) / 2);
        if (suffices(context, middle / 100))
            enough = middle;
        else
            too_few = middle;
    }
    return enough / 100;
}
