/* Which bricks the solid ones wall off. The ball's room is cut into cells along the outlines of the
 * solid bricks, grown by the radius, and flooded from the serve. A cell is closed only if all of it
 * is, so a brick that can be reached is never reported. Straight gaps are judged exactly, and
 * diagonal ones to a fraction of the radius. */
#include "bounce/game/court.h"
#include "core/memory.h"

#include <gsl/gsl_interp.h>
#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

enum { CUTS_PER_CORNER = 8 };
typedef enum { OPEN, CLOSED, FLOODED } cell_state;

typedef GF_ARRAY(double) cut_list;

typedef struct {
    const gf_bounce_court *court;
    cut_list x, y;
    size_t columns, rows;
    unsigned char *cells;
} plan;

typedef struct {
    size_t first, last;
} index_range;

static bool cut_around(cut_list *cuts, double low, double high, double radius)
{
    for (int i = 0; i <= CUTS_PER_CORNER; i++)
        if (!GF_PUSH(cuts, low - radius * i / CUTS_PER_CORNER) ||
            !GF_PUSH(cuts, high + radius * i / CUTS_PER_CORNER))
            return false;
    return true;
}

/* Leaves distinct cuts from `low` to `high`, in order, and not many more than `most`. */
static bool finish_cuts(cut_list *cuts, double low, double high, double tolerance, size_t most)
{
    if (!GF_PUSH(cuts, low) || !GF_PUSH(cuts, high))
        return false;
    double *at = cuts->items;
    for (size_t i = 0; i < cuts->count; i++)
        at[i] = gf_clamp(at[i], low, high);
    gsl_sort(at, 1, cuts->count);
    size_t distinct = 1, kept = 1;
    for (size_t i = 1; i < cuts->count; i++)
        if (at[i] > at[distinct - 1] + tolerance)
            at[distinct++] = at[i];
    const size_t stride = 1 + distinct / most;
    for (size_t i = stride; i + 1 < distinct; i += stride)
        at[kept++] = at[i];
    at[kept] = high;
    cuts->count = kept + 1;
    return true;
}

static bool cut_room(plan *room)
{
    const gf_bounce_court *court = room->court;
    const gf_bounce_level *level = court->level;
    for (size_t i = 0; i < level->brick_count; i++) {
        const gf_bounce_brick *brick = &level->bricks[i];
        if (brick->hits == 0 &&
            (!cut_around(&room->x, brick->low.x, brick->high.x, court->config.radius) ||
             !cut_around(&room->y, brick->low.y, brick->high.y, court->config.radius)))
            return false;
    }
    /* Every brick might cover every cell, so many bricks get fewer cells. */
    const size_t most = (size_t)gf_clamp(sqrt(2e9 / (double)(level->brick_count + 1)), 64, 2048);
    if (!finish_cuts(&room->x, court->room.low.x, court->room.high.x, court->tolerance, most) ||
        !finish_cuts(&room->y, court->room.low.y, court->room.high.y, court->tolerance, most))
        return false;
    room->columns = room->x.count - 1;
    room->rows = room->y.count - 1;
    room->cells = calloc(room->columns * room->rows, 1);
    return room->cells;
}

static size_t cell_at(const cut_list *cuts, double coordinate)
{
    return gsl_interp_bsearch(cuts->items, coordinate, 0, cuts->count - 1);
}

static index_range cells_near(const cut_list *cuts, double low, double high, double radius)
{
    return (index_range){cell_at(cuts, low - radius), cell_at(cuts, high + radius)};
}

/* How far the cell's farthest and nearest points lie outside an interval. */
static double farthest(const cut_list *cuts, size_t cell, double low, double high)
{
    return fmax(fmax(low - cuts->items[cell], cuts->items[cell + 1] - high), 0);
}

static double nearest(const cut_list *cuts, size_t cell, double low, double high)
{
    return fmax(fmax(low - cuts->items[cell + 1], cuts->items[cell] - high), 0);
}

static void close_cells(plan *room, const gf_bounce_brick *solid)
{
    const double radius = room->court->config.radius + 2 * room->court->tolerance;
    const index_range across = cells_near(&room->x, solid->low.x, solid->high.x, radius);
    const index_range up = cells_near(&room->y, solid->low.y, solid->high.y, radius);
    for (size_t row = up.first; row <= up.last; row++) {
        const double dy = farthest(&room->y, row, solid->low.y, solid->high.y);
        for (size_t column = across.first; column <= across.last; column++) {
            const double dx = farthest(&room->x, column, solid->low.x, solid->high.x);
            if (dx * dx + dy * dy <= radius * radius)
                room->cells[row * room->columns + column] = CLOSED;
        }
    }
}

static bool is_touched(const plan *room, const gf_bounce_brick *brick)
{
    const double radius = room->court->config.radius - 2 * room->court->tolerance;
    const index_range across = cells_near(&room->x, brick->low.x, brick->high.x, radius);
    const index_range up = cells_near(&room->y, brick->low.y, brick->high.y, radius);
    for (size_t row = up.first; row <= up.last; row++) {
        const double dy = nearest(&room->y, row, brick->low.y, brick->high.y);
        for (size_t column = across.first; column <= across.last; column++) {
            const double dx = nearest(&room->x, column, brick->low.x, brick->high.x);
            if (room->cells[row * room->columns + column] == FLOODED &&
                dx * dx + dy * dy < radius * radius)
                return true;
        }
    }
    return false;
}

typedef struct {
    uint32_t *cells;
    size_t count;
} frontier;

static void wet(plan *room, frontier *pending, size_t column, size_t row)
{
    const size_t cell = row * room->columns + column;
    if (column < room->columns && row < room->rows && room->cells[cell] == OPEN) {
        room->cells[cell] = FLOODED;
        pending->cells[pending->count++] = (uint32_t)cell;
    }
}

/* A ball that starts against a solid brick may count as in a closed cell, so the flood starts from
 * every cell that meets there. */
static bool flood_from(plan *room, gf_vec2 start)
{
    frontier pending = {calloc(room->columns * room->rows, sizeof *pending.cells)};
    if (!pending.cells)
        return false;
    const double slack = 4 * room->court->tolerance;
    for (int corner = 0; corner < 4; corner++)
        wet(room, &pending, cell_at(&room->x, start.x + (corner & 1 ? slack : -slack)),
            cell_at(&room->y, start.y + (corner & 2 ? slack : -slack)));
    while (pending.count > 0) {
        const size_t cell = pending.cells[--pending.count];
        const size_t column = cell % room->columns, row = cell / room->columns;
        wet(room, &pending, column - 1, row);
        wet(room, &pending, column + 1, row);
        wet(room, &pending, column, row - 1);
        wet(room, &pending, column, row + 1);
    }
    free(pending.cells);
    return true;
}

bool gf_bounce_court_flood(gf_bounce_court *court)
{
    const gf_bounce_level *level = court->level;
    plan room = {.court = court};
    bool ok = cut_room(&room);
    for (size_t i = 0; ok && i < level->brick_count; i++)
        if (level->bricks[i].hits == 0)
            close_cells(&room, &level->bricks[i]);
    ok = ok && flood_from(&room, court->config.position);
    for (size_t i = 0; ok && i < level->brick_count; i++)
        court->reachable[i] = level->bricks[i].hits > 0 && is_touched(&room, &level->bricks[i]);
    const gf_bounce_brick lane = {{0, 0},
                                  {level->field.x, court->config.paddle_y + court->config.radius}};
    court->paddle_reachable = ok && is_touched(&room, &lane);
    free(room.x.items);
    free(room.y.items);
    free(room.cells);
    return ok;
}
