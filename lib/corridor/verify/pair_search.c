#include "corridor/verify/pair_search.h"
#include "corridor/verify/least_length.h"

#define USUAL_STAGE 14.0
#define USUAL_THICKNESS 0.2

static bool span_suffices(void *context, double length)
{
    gf_corridor_pair_search *search = context;
    *search->span = length;
    return search->passes(search->shape, search->player);
}

static bool leg_suffices(void *context, double length)
{
    gf_corridor_pair_search *search = context;
    *search->leg = length;
    return search->passes(search->shape, search->player);
}

/* The length of the pair with this leg and the shortest span that will do; infinite if none. */
static double cost_with(gf_corridor_pair_search *search, double leg)
{
    *search->leg = leg;
    *search->span =
        gf_corridor_least_length(search->least_span, GF_CORRIDOR_LONGEST, span_suffices, search);
    return gf_or_default(2 * leg + *search->span, INFINITY);
}

/* The cost may dip more than once, so the whole range is scanned, and then ever more finely. */
static double best_leg(gf_corridor_pair_search *search, double best)
{
    enum { SAMPLES = 8 };
    double least = cost_with(search, best), low = search->least_leg;
    double high = fmin(search->most_leg, fmax(best, (least - search->least_span) / 2));
    for (bool finest = false; !finest;) {
        const double stride = gf_corridor_ceil_cm(fmax((high - low) / SAMPLES, 0.01));
        for (int i = 0; i <= SAMPLES && low + i * stride <= high + 1e-6; i++) {
            const double leg = gf_corridor_ceil_cm(low + i * stride), cost = cost_with(search, leg);
            if (cost < least - 1e-6 || (cost < least + 1e-6 && leg < best)) {
                least = cost;
                best = leg;
            }
        }
        low = fmax(search->least_leg, best - stride);
        high = best + stride;
        finest = stride < 0.015;
    }
    return best;
}

bool gf_corridor_minimise(gf_corridor_pair_search *search)
{
    const double leg = *search->leg, span = *search->span;
    bool solved;
    if (search->span_is_open) {
        solved = isfinite(cost_with(search, search->leg_is_open ? best_leg(search, leg) : leg));
    } else if (search->leg_is_open) {
        *search->leg =
            gf_corridor_least_length(search->least_leg, search->most_leg, leg_suffices, search);
        solved = !isnan(*search->leg);
    } else {
        solved = search->passes(search->shape, search->player);
    }
    if (!solved) {
        *search->leg = leg;
        *search->span = span;
    }
    return solved;
}

void gf_corridor_fill(double *length, double wanted)
{
    *length = gf_or_default(*length, gf_corridor_ceil_cm(fmin(wanted, GF_CORRIDOR_LONGEST)));
}

void gf_corridor_fill_common(gf_corridor_shape *shape, const gf_corridor_player *player)
{
    const double step = player->player_speed / player->fps, hall = shape->hall_length;
    gf_corridor_fill(&shape->trigger_thickness,
                     fmax(USUAL_THICKNESS, step - 2 * player->player_radius));
    gf_corridor_fill(&shape->stage_length,
                     isnan(hall) ? USUAL_STAGE : fmax(hall - shape->width, hall / 4) * 2 / 3);
    gf_corridor_fill(&shape->hall_length, shape->stage_length + 4 * shape->width);
    if (shape->hall_turn == GF_CORRIDOR_EITHER)
        shape->hall_turn = GF_CORRIDOR_LEFT;
}
