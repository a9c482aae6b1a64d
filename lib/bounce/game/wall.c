#include "bounce/game/wall.h"
#include "core/math/stats.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 64, MOST_ROWS = 1024, BAND = 8 };

/* In cells. Bricks are binned as this much smaller, so that one which fills a cell is in that cell
 * alone, and rays are widened to make up for it. */
static const double SLACK = 1e-4;

typedef struct {
    int left, right, bottom, top; /* inclusive */
} cell_range;

static int clamped_index(double coordinate, int count)
{
    return (int)gf_bounce_min(gf_bounce_max(coordinate, 0), count - 1);
}

static gf_vec2 in_cells(const gf_bounce_grid *grid, gf_vec2 point)
{
    return (gf_vec2){(point.x - grid->origin.x) * grid->per_cell.x,
                     (point.y - grid->origin.y) * grid->per_cell.y};
}

static cell_range cells_of(const gf_bounce_grid *grid, const gf_bounce_brick *brick)
{
    const gf_vec2 low = in_cells(grid, brick->low), high = in_cells(grid, brick->high);
    const int left = clamped_index(low.x + SLACK, grid->columns);
    const int bottom = clamped_index(low.y + SLACK, grid->rows);
    return (cell_range){left, clamped_index(gf_bounce_max(high.x - SLACK, left), grid->columns),
                        bottom, clamped_index(gf_bounce_max(high.y - SLACK, bottom), grid->rows)};
}

static int band_count(const gf_bounce_grid *grid)
{
    return (grid->rows + BAND - 1) / BAND;
}

/* Rows are padded to whole bands. */
static size_t mask_count(const gf_bounce_grid *grid)
{
    return (size_t)band_count(grid) * (BAND + 1);
}

/* ---- Building the grid */

/* As many cells as typical bricks fit in `span`, or a whole number of bricks to each cell. */
static int cells_across(double span, double brick, int most)
{
    const double bricks = gf_clamp(round(span / brick), 1, 1e9);
    return (int)ceil(bricks / ceil(bricks / most));
}

static size_t count_members(const gf_bounce_grid *grid)
{
    size_t members = 0;
    for (size_t i = 0; i < grid->level->brick_count; i++) {
        const cell_range cells = cells_of(grid, &grid->level->bricks[i]);
        members += (size_t)(cells.right - cells.left + 1) * (size_t)(cells.top - cells.bottom + 1);
    }
    return members;
}

/* Chooses the cells, and returns how many entries they need. `sizes` has room for two numbers for
 * each brick. Cells are merged until the grid's size is in proportion to the level's. */
static size_t choose_cells(gf_bounce_grid *grid, double *sizes)
{
    const gf_bounce_level *level = grid->level;
    const size_t count = level->brick_count;
    gf_vec2 low = level->field, high = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const gf_bounce_brick *brick = &level->bricks[i];
        low = (gf_vec2){fmin(low.x, fmax(brick->low.x, 0)), fmin(low.y, fmax(brick->low.y, 0))};
        high = (gf_vec2){fmax(high.x, fmin(brick->high.x, level->field.x)),
                         fmax(high.y, fmin(brick->high.y, level->field.y))};
        sizes[i] = brick->high.x - brick->low.x;
        sizes[count + i] = brick->high.y - brick->low.y;
    }
    const gf_vec2 span = {fmax(high.x - low.x, level->field.x / 1000),
                          fmax(high.y - low.y, level->field.y / 1000)};
    grid->origin = low;
    grid->columns = count ? cells_across(span.x, gf_median(sizes, count), MOST_COLUMNS) : 1;
    grid->rows = count ? cells_across(span.y, gf_median(sizes + count, count), MOST_ROWS) : 1;
    for (;;) {
        grid->cell = (gf_vec2){span.x / grid->columns, span.y / grid->rows};
        grid->per_cell = (gf_vec2){1 / grid->cell.x, 1 / grid->cell.y};
        const size_t members = count_members(grid);
        if (members + (size_t)grid->columns * (size_t)grid->rows <= 16 * count + 1024)
            return members;
        grid->columns = (grid->columns + 1) / 2;
        grid->rows = (grid->rows + 1) / 2;
    }
}

/* A counting sort: `first` holds each cell's count, then its end, and at last its start. */
static void bin_bricks(gf_bounce_grid *grid)
{
    const gf_bounce_level *level = grid->level;
    uint64_t *bands = grid->masks + (ptrdiff_t)band_count(grid) * BAND;
    for (size_t i = 0; i < level->brick_count; i++) {
        const cell_range cells = cells_of(grid, &level->bricks[i]);
        grid->hits_left[i] = level->bricks[i].hits ? level->bricks[i].hits : GF_BOUNCE_SOLID;
        for (int row = cells.bottom; row <= cells.top; row++)
            for (int column = cells.left; column <= cells.right; column++) {
                grid->first[row * grid->columns + column]++;
                grid->masks[row] |= UINT64_C(1) << column;
                bands[row / BAND] |= UINT64_C(1) << column;
            }
    }
    for (int cell = 0; cell < grid->rows * grid->columns; cell++)
        grid->first[cell + 1] += grid->first[cell];
    for (size_t i = 0; i < level->brick_count; i++) {
        const cell_range cells = cells_of(grid, &level->bricks[i]);
        for (int row = cells.bottom; row <= cells.top; row++)
            for (int column = cells.left; column <= cells.right; column++)
                grid->members[--grid->first[row * grid->columns + column]] = (uint32_t)i;
    }
}

bool gf_bounce_grid_build(gf_bounce_grid *grid, const gf_bounce_level *level)
{
    *grid = (gf_bounce_grid){.level = level};
    double *sizes = calloc(2 * level->brick_count + 1, sizeof *sizes);
    if (!sizes)
        return false;
    const size_t members = choose_cells(grid, sizes);
    free(sizes);
    grid->first = calloc((size_t)grid->rows * (size_t)grid->columns + 1, sizeof *grid->first);
    grid->members = calloc(members + 1, sizeof *grid->members);
    grid->masks = calloc(mask_count(grid), sizeof *grid->masks);
    grid->hits_left = calloc(level->brick_count + 1, sizeof *grid->hits_left);
    if (!grid->first || !grid->members || !grid->masks || !grid->hits_left)
        return false;
    bin_bricks(grid);
    return true;
}

void gf_bounce_grid_free(gf_bounce_grid *grid)
{
    free(grid->first);
    free(grid->members);
    free(grid->masks);
    free(grid->hits_left);
}

/* ---- One game's wall */

bool gf_bounce_wall_open(gf_bounce_wall *wall, const gf_bounce_grid *grid)
{
    *wall =
        (gf_bounce_wall){.grid = grid,
                         .hits_left = calloc(grid->level->brick_count + 1, sizeof *wall->hits_left),
                         .rows = calloc(mask_count(grid), sizeof *wall->rows)};
    if (!wall->hits_left || !wall->rows)
        return false;
    wall->bands = wall->rows + (ptrdiff_t)band_count(grid) * BAND;
    gf_bounce_wall_rebuild(wall);
    return true;
}

void gf_bounce_wall_close(gf_bounce_wall *wall)
{
    free(wall->hits_left);
    free(wall->rows);
}

void gf_bounce_wall_rebuild(gf_bounce_wall *wall)
{
    memcpy(wall->hits_left, wall->grid->hits_left,
           wall->grid->level->brick_count * sizeof *wall->hits_left);
    memcpy(wall->rows, wall->grid->masks, mask_count(wall->grid) * sizeof *wall->rows);
}

static bool is_occupied(const gf_bounce_wall *wall, int cell)
{
    for (uint32_t i = wall->grid->first[cell]; i < wall->grid->first[cell + 1]; i++)
        if (wall->hits_left[wall->grid->members[i]] != 0)
            return true;
    return false;
}

bool gf_bounce_wall_strike(gf_bounce_wall *wall, uint32_t brick)
{
    if (--wall->hits_left[brick] > 0)
        return false;
    const cell_range cells = cells_of(wall->grid, &wall->grid->level->bricks[brick]);
    for (int row = cells.bottom; row <= cells.top; row++) {
        for (int column = cells.left; column <= cells.right; column++)
            if (!is_occupied(wall, row * wall->grid->columns + column))
                wall->rows[row] &= ~(UINT64_C(1) << column);
        uint64_t band = 0;
        for (int i = 0; i < BAND; i++)
            band |= wall->rows[row - row % BAND + i];
        wall->bands[row / BAND] = band;
    }
    return true;
}

/* ---- Searching */

bool gf_bounce_wall_overlap(const gf_bounce_wall *wall, gf_vec2 centre, double radius,
                            uint32_t from, uint32_t *brick)
{
    const gf_bounce_grid *grid = wall->grid;
    const gf_vec2 margin = {radius + 2 * SLACK * grid->cell.x, radius + 2 * SLACK * grid->cell.y};
    const cell_range cells = cells_of(
        grid, &(gf_bounce_brick){gf_vec2_sub(centre, margin), gf_vec2_add(centre, margin)});
    uint32_t lowest = UINT32_MAX;
    for (int row = cells.bottom; row <= cells.top; row++) {
        const uint32_t *first = grid->first + (ptrdiff_t)row * grid->columns;
        for (uint32_t i = first[cells.left]; i < first[cells.right + 1]; i++) {
            const uint32_t member = grid->members[i];
            if (member >= from && member < lowest && wall->hits_left[member] != 0 &&
                gf_bounce_distance(&grid->level->bricks[member], centre) < radius)
                lowest = member;
        }
    }
    *brick = lowest;
    return lowest != UINT32_MAX;
}

/* The two earliest contacts so far. They do not depend on the order in which bricks are tried. */
typedef struct {
    const gf_bounce_wall *wall;
    const gf_bounce_ray *ray;
    gf_bounce_sweep_hit first, second;
    double instant; /* contacts that are closer in time than this are simultaneous */
    double horizon; /* nothing later can matter */
} ray_query;

static ray_query begin_search(const gf_bounce_wall *wall, const gf_bounce_ray *ray, double limit)
{
    const gf_bounce_sweep_hit none = {.t = INFINITY, .brick = UINT32_MAX};
    const double instant =
        ray->tolerance * gf_bounce_min(fabs(ray->inverse.x), fabs(ray->inverse.y));
    return (ray_query){wall, ray, none, none, instant, limit + instant};
}

static bool precedes(const gf_bounce_sweep_hit *a, const gf_bounce_sweep_hit *b)
{
    return a->t < b->t || (a->t == b->t && a->brick < b->brick);
}

static inline void try_brick(ray_query *query, uint32_t brick)
{
    gf_bounce_sweep_hit hit = {.brick = brick};
    if (query->wall->hits_left[brick] == 0 ||
        !gf_bounce_sweep(query->ray, &query->wall->grid->level->bricks[brick], query->horizon,
                         &hit))
        return;
    if (precedes(&hit, &query->first)) {
        query->second = query->first;
        query->first = hit;
        query->horizon = gf_bounce_min(query->horizon, hit.t + query->instant);
    } else if (brick != query->first.brick && precedes(&hit, &query->second)) {
        query->second = hit;
    }
}

static bool is_corner(const gf_bounce_sweep_hit *hit)
{
    return hit->normal.x != 0 && hit->normal.y != 0;
}

static bool end_search(const ray_query *query, double limit, gf_bounce_sweep_hit *hit)
{
    *hit = query->first;
    if (query->second.t < hit->t + query->instant && is_corner(hit) && is_corner(&query->second)) {
        const gf_vec2 between = gf_vec2_add(hit->normal, query->second.normal);
        hit->normal = gf_vec2_scale(between, 1 / gf_vec2_length(between));
        hit->brick = hit->brick < query->second.brick ? hit->brick : query->second.brick;
    }
    return hit->t < limit;
}

/* The ray in units of cells. */
typedef struct {
    gf_vec2 from, velocity;
    gf_vec2 margin;  /* the radius, and the slack */
    double row_time; /* to climb one row; negative if the ball is falling */
    int columns;
} cell_ray;

/* The columns that the ball can touch in `count` rows from `row`, before `horizon`. */
static inline uint64_t columns_crossed(const cell_ray *ray, int row, int count, double horizon)
{
    const double below = (row - ray->margin.y - ray->from.y) * ray->row_time;
    const double above = (row + count + ray->margin.y - ray->from.y) * ray->row_time;
    const double enter = gf_bounce_max(gf_bounce_min(below, above), 0) * ray->velocity.x;
    const double leave = gf_bounce_min(gf_bounce_max(below, above), horizon) * ray->velocity.x;
    const int left =
        clamped_index(ray->from.x - ray->margin.x + gf_bounce_min(enter, leave), ray->columns);
    const int right =
        clamped_index(ray->from.x + ray->margin.x + gf_bounce_max(enter, leave), ray->columns);
    return (UINT64_C(2) << right) - (UINT64_C(1) << left);
}

/* Whether the ball gets to this row before `horizon`. */
static inline bool reaches(const cell_ray *ray, int row, double horizon)
{
    const double edge = ray->row_time > 0 ? row - ray->margin.y : row + 1 + ray->margin.y;
    return (edge - ray->from.y) * ray->row_time <= horizon;
}

static inline void search_row(ray_query *query, const cell_ray *ray, int row)
{
    const gf_bounce_grid *grid = query->wall->grid;
    const uint32_t *first = grid->first + (ptrdiff_t)row * grid->columns;
    uint64_t cells = query->wall->rows[row] & columns_crossed(ray, row, 1, query->horizon);
    for (; cells; cells &= cells - 1) {
        const int column = __builtin_ctzll(cells);
        for (uint32_t i = first[column]; i < first[column + 1]; i++)
            try_brick(query, grid->members[i]);
    }
}

bool gf_bounce_wall_search(const gf_bounce_wall *wall, const gf_bounce_ray *ray, double limit,
                           gf_bounce_sweep_hit *hit)
{
    const gf_bounce_grid *grid = wall->grid;
    const cell_ray scaled = {
        .from = in_cells(grid, ray->from),
        .velocity = {ray->velocity.x * grid->per_cell.x, ray->velocity.y * grid->per_cell.y},
        .margin = {ray->radius * grid->per_cell.x + 2 * SLACK,
                   ray->radius * grid->per_cell.y + 2 * SLACK},
        .row_time = ray->inverse.y * grid->cell.y,
        .columns = grid->columns,
    };
    const int step = scaled.row_time > 0 ? 1 : -1;
    ray_query query = begin_search(wall, ray, limit);
    int row = clamped_index(scaled.from.y - step * scaled.margin.y, grid->rows);
    while (row >= 0 && row < grid->rows && reaches(&scaled, row, query.horizon)) {
        const int band = row / BAND, beyond = step > 0 ? (band + 1) * BAND : band * BAND - 1;
        const uint64_t columns =
            wall->bands[band] & columns_crossed(&scaled, band * BAND, BAND, query.horizon);
        for (; columns && row != beyond && reaches(&scaled, row, query.horizon); row += step)
            if (wall->rows[row] & columns)
                search_row(&query, &scaled, row);
        row = beyond;
    }
    return end_search(&query, limit, hit);
}
