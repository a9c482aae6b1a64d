/* Boards on which two versions of a piece turn differently. */
#ifndef GF_FALL_KICKS_EXAMPLE_H
#define GF_FALL_KICKS_EXAMPLE_H

#include "fall/rotation/piece.h"

/* One test of one turn. */
typedef struct {
    int letter;
    const gf_fall_piece *own, *srs;
    int from, way, test;
} gf_fall_kick_question;

/* Finds a board on which either piece turns by that test, and the other ends elsewhere. False only
 * if there is no such board. */
bool gf_fall_find_kick_example(const gf_fall_kick_question *question,
                               gf_fall_kick_example *example);

#endif
