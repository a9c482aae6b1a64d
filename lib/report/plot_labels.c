#include "report/plot_labels.h"

#define HALF_LINE 0.45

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

bool gf_label_place(gf_label_room *room, gf_vec2 at, double width, gf_vec2 *offset)
{
    static const gf_vec2 offsets[] = {{0.7, -0.8}, {-0.7, -0.8}, {0.7, 0.8}, {-0.7, 0.8},
                                      {0.7, -1.8}, {-0.7, -1.8}, {0.7, 1.8}, {-0.7, 1.8}};
    const bool more_to_the_right = at.x < room->size.x / 2;
    for (size_t i = 0; i < GF_COUNT(offsets) && room->count < GF_MOST_LABELS; i++) {
        const bool rightwards = offsets[i].x > 0;
        const gf_vec2 start = {at.x + offsets[i].x - (rightwards ? 0 : width), at.y + offsets[i].y};
        const bool fits = start.x >= 0 && start.x + width <= room->size.x;
        if ((fits || rightwards == more_to_the_right) && is_free(room, start, width)) {
            room->taken[room->count].low = (gf_vec2){start.x, start.y - HALF_LINE};
            room->taken[room->count++].high = (gf_vec2){start.x + width, start.y + HALF_LINE};
            *offset = offsets[i];
            return true;
        }
    }
    return false;
}
