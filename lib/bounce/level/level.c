#include "bounce/level/level.h"
#include "bounce/config.h"

gf_bounce_census gf_bounce_census_of(const gf_bounce_level *level)
{
    gf_bounce_census census = {0};
    for (size_t i = 0; i < level->brick_count; i++) {
        const int hits = level->bricks[i].hits;
        gf_bounce_census_add(&census, (gf_bounce_census){hits > 0, hits == 0, hits});
    }
    return census;
}

void gf_bounce_census_add(gf_bounce_census *total, gf_bounce_census part)
{
    total->destructible += part.destructible;
    total->solid += part.solid;
    total->hits += part.hits;
}

bool gf_bounce_field_check(gf_vec2 field, gf_error *error)
{
    return (field.x >= 1e-3 && field.x <= 1e7 && field.y >= 1e-3 && field.y <= 1e7) ||
           gf_fail(error, "the field is %g by %g; each side must be from 0.001 to 1e7", field.x,
                   field.y);
}

static bool is_span(double low, double high)
{
    return low >= -GF_BOUNCE_LARGEST && low < high && high <= GF_BOUNCE_LARGEST;
}

bool gf_bounce_brick_check(const gf_bounce_brick *brick, gf_error *error)
{
    if (brick->hits < 0 || brick->hits > GF_BOUNCE_MOST_HITS)
        return gf_fail(error, "a brick takes %d hits; it may take from 1 to %d, or 0 to be solid",
                       brick->hits, GF_BOUNCE_MOST_HITS);
    return (is_span(brick->low.x, brick->high.x) && is_span(brick->low.y, brick->high.y)) ||
           gf_fail(error,
                   "a brick runs from %g,%g to %g,%g; it needs x0 < x1 and y0 < y1, all "
                   "within %g of 0",
                   brick->low.x, brick->low.y, brick->high.x, brick->high.y, GF_BOUNCE_LARGEST);
}

bool gf_bounce_level_check(const gf_bounce_level *level, gf_error *error)
{
    if (level->brick_count > GF_BOUNCE_MOST_BRICKS)
        return gf_fail(error, "the level has %zu bricks; the most is %d", level->brick_count,
                       GF_BOUNCE_MOST_BRICKS);
    for (size_t i = 0; i < level->brick_count; i++)
        if (!gf_bounce_brick_check(&level->bricks[i], error))
            return false;
    return gf_bounce_field_check(level->field, error);
}
