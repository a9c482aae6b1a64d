/* Explicit-state model checking: a breadth-first search of every walk that a player can take
 * through a machine. */
#ifndef GF_CORRIDOR_MACHINE_MODEL_CHECK_H
#define GF_CORRIDOR_MACHINE_MODEL_CHECK_H

#include "corridor/machine/machine.h"

typedef struct {
    int states; /* that were reached; all of them if there is no failure */
    gf_corridor_failure failure;
    int culprit;
    /* The shortest failing walk: '+' and '-' are steps, '!' fires the last trigger once more, and
     * 'R' is a reset. */
    char steps[GF_CORRIDOR_MAX_STEPS + 1];
    char touches[12 * GF_CORRIDOR_MAX_STEPS]; /* "Start@0, Back@0, Start@0" */
} gf_corridor_model_check;

bool gf_corridor_check_model(const gf_corridor_logic *logic, gf_corridor_model_check *search,
                             gf_error *error);

#endif
