/* Which bricks the solid ones wall off: a flood fill of the ball's configuration space. That is cut
 * into cells along the outlines of the solid bricks, grown by the radius, and flooded from the
 * serve. A cell is closed only if all of it is, so a brick that can be reached is never reported.
 * Straight gaps are judged exactly, and diagonal ones to a fraction of the radius. */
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
} cell_map;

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
    double *values = cuts->items;
    for (size_t i = 0; i < cuts->count; i++)
        values[i] = gf_clamp(values[i], low, high);
    gsl_sort(values, 1, cuts->count);
    size_t distinct = 1, kept = 1;
    for (size_t i = 1; i < cuts->count; i++)
        if (values[i] > values[distinct - 1] + tolerance)
            values[distinct++] = values[i];
    const size_t stride = 1 + distinct / most;
    for (size_t i = stride; i + 1 < distinct; i += stride)
        values[kept++] = values[i];
    values[kept] = high;
    cuts->count = kept + 1;
    return true;
}

static bool partition(cell_map *map)
{
    const gf_bounce_court *court = map->court;
    const gf_bounce_level *level = court->level;
    for (size_t i = 0; i < level->brick_count; i++) {
        const gf_bounce_brick *brick = &level->bricks[i];
        if (brick->hits == 0 &&
            (!cut_around(&map->x, brick->low.x, brick->high.x, court->config.radius) ||
             !cut_around(&map->y, brick->low.y, brick->high.y, court->config.radius)))
            return false;
    }
    /* Every brick might cover every cell, so many bricks get fewer cells. */
    const size_t most = (size_t)gf_clamp(sqrt(2e9 / (double)(level->brick_count + 1)), 64, 2048);
    if (!finish_cuts(&map->x, court->bounds.low.x, court->bounds.high.x, court->tolerance, most) ||
        !finish_cuts(&map->y, court->bounds.low.y, court->bounds.high.y, court->tolerance, most))
        return false;
    map->columns = map->x.count - 1;
    map->rows = map->y.count - 1;
    map->cells = calloc(map->columns * map->rows, 1);
    return map->cells;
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

static void close_cells(cell_map *map, const gf_bounce_brick *solid)
{
    const double radius = map->court->config.radius + 2 * map->court->tolerance;
    const index_range across = cells_near(&map->x, solid->low.x, solid->high.x, radius);
    const index_range up = cells_near(&map->y, solid->low.y, solid->high.y, radius);
    for (size_t row = up.first; row <= up.last; row++) {
        const double dy = farthest(&map->y, row, solid->low.y, solid->high.y);
        for (size_t column = across.first; column <= across.last; column++) {
            const double dx = farthest(&map->x, column, solid->low.x, solid->high.x);
            if (dx * dx + dy * dy <= radius * radius)
                map->cells[row * map->columns + column] = CLOSED;
        }
    }
}

static bool is_touched(const cell_map *map, const gf_bounce_brick *brick)
{
    const double radius = map->court->config.radius - 2 * map->court->tolerance;
    const index_range across = cells_near(&map->x, brick->low.x, brick->high.x, radius);
    const index_range up = cells_near(&map->y, brick->low.y, brick->high.y, radius);
    for (size_t row = up.first; row <= up.last; row++) {
        const double dy = nearest(&map->y, row, brick->low.y, brick->high.y);
        for (size_t column = across.first; column <= across.last; column++) {
            const double dx = nearest(&map->x, column, brick->low.x, brick->high.x);
            if (map->cells[row * map->columns + column] == FLOODED &&
                dx * dx + dy * dy < radius * radius)
                return true;
        }
    }
    return false;
}

typedef struct {
    uint32_t *cells;
    size_t count;
} cell_stack;

static void fill_cell(cell_map *map, cell_stack *pending, size_t column, size_t row)
{
    const size_t cell = row * map->columns + column;
    if (column < map->columns && row < map->rows && map->cells[cell] == OPEN) {
        map->cells[cell] = FLOODED;
        pending->cells[pending->count++] = (uint32_t)cell;
    }
}

/* A ball that starts against a solid brick may count as in a closed cell, so the flood starts from
 * every cell that meets there. */
static bool flood_fill(cell_map *map, gf_vec2 start)
{
    cell_stack pending = {calloc(map->columns * map->rows, sizeof *pending.cells)};
    if (!pending.cells)
        return false;
    const double slack = 4 * map->court->tolerance;
    for (int corner = 0; corner < 4; corner++)
        fill_cell(map, &pending, cell_at(&map->x, start.x + (corner & 1 ? slack : -slack)),
                  cell_at(&map->y, start.y + (corner & 2 ? slack : -slack)));
    while (pending.count > 0) {
        const size_t cell = pending.cells[--pending.count];
        const size_t column = cell % map->columns, row = cell / map->columns;
        fill_cell(map, &pending, column - 1, row);
        fill_cell(map, &pending, column + 1, row);
        fill_cell(map, &pending, column, row - 1);
        fill_cell(map, &pending, column, row + 1);
    }
    free(pending.cells);
    return true;
}

bool gf_bounce_mark_reachable(gf_bounce_court *court)
{
    const gf_bounce_level *level = court->level;
    cell_map map = {.court = court};
    bool ok = partition(&map);
    for (size_t i = 0; ok && i < level->brick_count; i++)
        if (level->bricks[i].hits == 0)
            close_cells(&map, &level->bricks[i]);
    ok = ok && flood_fill(&map, court->config.position);
    for (size_t i = 0; ok && i < level->brick_count; i++)
        court->reachable[i] = level->bricks[i].hits > 0 && is_touched(&map, &level->bricks[i]);
    const gf_bounce_brick lane = {{0, 0},
                                  {level->field.x, court->config.paddle_y + court->config.radius}};
    court->paddle_reachable = ok && is_touched(&map, &lane);
    free(map.x.items);
    free(map.y.items);
    free(map.cells);
    return ok;
}
