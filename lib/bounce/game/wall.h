/* The bricks that still stand, and the search for the first that a ball meets.
 *
 * The broad phase is a uniform grid with bit masks. It is at most 64 cells wide, so that one word
 * says which cells of a row are occupied, and one more does so for a band of eight rows. A ray is a
 * run of bits in each band that it crosses, and an empty stretch costs one AND. */
#ifndef GF_BOUNCE_GAME_WALL_H
#define GF_BOUNCE_GAME_WALL_H

#include "bounce/game/sweep.h"

/* Which bricks lie in which cell. It never changes, so games share one. */
typedef struct {
    const gf_bounce_level *level;
    gf_vec2 origin, cell, per_cell; /* per_cell is 1 / cell */
    int columns, rows;
    uint32_t *first;   /* for each cell, and one more: where its bricks start in `members` */
    uint32_t *members; /* indices of bricks */
    uint64_t *masks;   /* of a whole wall: the rows, and then the bands */
    int *hits_left;    /* of a whole wall */
} gf_bounce_grid;

bool gf_bounce_grid_build(gf_bounce_grid *grid, const gf_bounce_level *level);
void gf_bounce_grid_free(gf_bounce_grid *grid);

enum { GF_BOUNCE_SOLID = -1 };

typedef struct {
    const gf_bounce_grid *grid;
    int *hits_left; /* for each brick: 0 once it is broken, or GF_BOUNCE_SOLID */
    uint64_t *rows, *bands;
} gf_bounce_wall;

/* Each is false if memory ran out, and must be freed either way. */
bool gf_bounce_wall_open(gf_bounce_wall *wall, const gf_bounce_grid *grid);
void gf_bounce_wall_close(gf_bounce_wall *wall);
void gf_bounce_wall_rebuild(gf_bounce_wall *wall);

/* Takes one hit from a brick that is not solid. True if that broke it. */
bool gf_bounce_wall_strike(gf_bounce_wall *wall, uint32_t brick);

/* The first contact before `limit`, if there is one. Of bricks that are met at the same instant the
 * lowest-numbered is hit, and two corners, as at a gap, act as one surface between them. */
bool gf_bounce_wall_search(const gf_bounce_wall *wall, const gf_bounce_ray *ray, double limit,
                           gf_bounce_sweep_hit *hit);

/* The lowest-numbered brick, from `from` on, that stands within `radius` of `centre`. */
bool gf_bounce_wall_overlap(const gf_bounce_wall *wall, gf_vec2 centre, double radius,
                            uint32_t from, uint32_t *brick);

#endif
