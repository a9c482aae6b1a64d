#include "report/plot/plot_labels.h"
#include "core/math/vector.h"

#define HALF_LINE 0.45
enum { DISTANCE_COST = 12, OVERHANG_COST = 1000 }; /* in cells of ink */

static bool is_free(const gf_label_room *room, gf_vec2 start, double width)
{
    if (start.y < HALF_LINE || start.y > room->size.y - HALF_LINE)
        return false;
    for (size_t i = 0; i < room->count; i++)
        if (start.x < room->taken[i].high.x && start.x + width > room->taken[i].low.x &&
            start.y - HALF_LINE < room->taken[i].high.y &&
            start.y + HALF_LINE > room->taken[i].low.y)
            return false;
    return true;
}

static int cell_along(double place, double size)
{
    return (int)gf_clamp(place / size * GF_INK_CELLS, 0, GF_INK_CELLS - 1);
}

void gf_label_avoid(gf_label_room *room, gf_vec2 from, gf_vec2 to)
{
    const double reach =
        fmax(fabs(to.x - from.x) / room->size.x, fabs(to.y - from.y) / room->size.y);
    const int steps = 1 + (int)(fmin(reach, 4) * GF_INK_CELLS);
    for (int i = 0; i <= steps; i++) {
        const gf_vec2 at = gf_vec2_lerp(from, to, (double)i / steps);
        if (at.x >= 0 && at.x <= room->size.x && at.y >= 0 && at.y <= room->size.y)
            room->ink[cell_along(at.y, room->size.y)][cell_along(at.x, room->size.x)] = true;
    }
}

static int ink_under(const gf_label_room *room, gf_vec2 start, double width)
{
    const gf_vec2 size = room->size;
    const int left = cell_along(start.x, size.x), right = cell_along(start.x + width, size.x);
    const int top = cell_along(start.y + HALF_LINE, size.y);
    int ink = 0;
    for (int row = cell_along(start.y - HALF_LINE, size.y); row <= top; row++)
        for (int column = left; column <= right; column++)
            ink += room->ink[row][column];
    return ink;
}

static gf_vec2 start_of(gf_label_spot spot, double width)
{
    return gf_vec2_sub(gf_vec2_add(spot.anchor, spot.offset),
                       (gf_vec2){spot.offset.x > 0 ? 0 : width, 0});
}

/* Infinite where the label cannot go. One that is too long for either side may overhang the wider.
 */
static double cost_of(const gf_label_room *room, gf_label_spot spot, double width)
{
    const gf_vec2 start = start_of(spot, width);
    const bool fits = start.x >= 0 && start.x + width <= room->size.x;
    const bool on_wider_side = (spot.offset.x > 0) == (spot.anchor.x < room->size.x / 2);
    if (!(fits || on_wider_side) || !is_free(room, start, width))
        return GF_NONE;
    return ink_under(room, start, width) + (fits ? 0 : OVERHANG_COST) +
           (fabs(spot.offset.y) > 1 ? DISTANCE_COST : 0);
}

bool gf_label_place(gf_label_room *room, const gf_vec2 *anchors, size_t count, double width,
                    gf_label_spot *spot)
{
    static const gf_vec2 offsets[] = {{0.7, -0.8}, {-0.7, -0.8}, {0.7, 0.8}, {-0.7, 0.8},
                                      {0.7, -1.8}, {-0.7, -1.8}, {0.7, 1.8}, {-0.7, 1.8}};
    double least = GF_NONE;
    for (size_t i = 0; i < count * GF_COUNT(offsets) && room->count < GF_MOST_LABELS; i++) {
        const gf_label_spot tried = {anchors[i / GF_COUNT(offsets)],
                                     offsets[i % GF_COUNT(offsets)]};
        const double cost = cost_of(room, tried, width);
        if (cost < least) {
            least = cost;
            *spot = tried;
        }
    }
    if (!isfinite(least))
        return false;
    const gf_vec2 start = start_of(*spot, width);
    room->taken[room->count].low = (gf_vec2){start.x, start.y - HALF_LINE};
    room->taken[room->count++].high = (gf_vec2){start.x + width, start.y + HALF_LINE};
    return true;
}
