/* What the solvers of both styles share: the search of two lengths that trade against each other.
 */
#ifndef GF_CORRIDOR_VERIFY_PAIR_SEARCH_H
#define GF_CORRIDOR_VERIFY_PAIR_SEARCH_H

#include <gamefeel/corridor.h>

#define GF_CORRIDOR_LONGEST 2000.0        /* of any dimension, in metres */
#define GF_CORRIDOR_TRIGGER_CLEARANCE 0.5 /* so that nobody trips the next one by accident */

/* Two of the shape's lengths. A leg counts twice towards the whole, and a span once. */
typedef struct {
    gf_corridor_shape *shape;
    const gf_corridor_player *player;
    bool (*passes)(const gf_corridor_shape *shape, const gf_corridor_player *player);
    double *leg, *span;
    double least_leg, most_leg, least_span;
    bool leg_is_open, span_is_open;
} gf_corridor_pair_search;

/* Sets whichever of the pair is open. If nothing will do, they stay as they came. */
bool gf_corridor_minimise(gf_corridor_pair_search *search);

/* Sets a length that is open, to a whole centimetre. */
void gf_corridor_fill(double *length, double wanted);

/* Fills the triggers' thickness, the stage and the hall's turn, and gives the hall ample length. */
void gf_corridor_fill_common(gf_corridor_shape *shape, const gf_corridor_player *player);

#endif
