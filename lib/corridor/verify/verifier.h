/* The checks that make up gf_corridor_verify. Each adds findings, and witnesses for the plan. */
#ifndef GF_CORRIDOR_VERIFY_VERIFIER_H
#define GF_CORRIDOR_VERIFY_VERIFIER_H

#include "core/text/number.h"
#include "core/text/short_text.h"
#include "corridor/findings.h"
#include "corridor/verify/repair.h"

typedef struct {
    const gf_corridor_layout *layout;
    const gf_corridor_player *player;
    const gf_corridor_logic *logic;
    gf_corridor_distances distances;
    bool repairs; /* whether anyone will read them */
    gf_findings *findings;
    gf_corridor_proof *proof;
    gf_corridor_repair first_repair;
    gf_corridor_repair
        sight_repairs[GF_CORRIDOR_SIGHT_QUERIES]; /* of length 0 until searched for */
} gf_corridor_verifier;

/* Both segments, cut into triangles. */
typedef struct {
    const gf_corridor_layout *layout;
    gf_corridor_triangulation main, sub;
} gf_corridor_floors;

gf_corridor_floors gf_corridor_floors_of(const gf_corridor_layout *layout);

/* A length or a time in a sentence. */
#define GF_CORRIDOR_DIGITS(number) gf_format_rounded(gf_corridor_rounded(number), 4).text

/* Two items of evidence each. */
#define GF_CORRIDOR_POINT(prefix, point)                   \
    GF_FIGURE(prefix "x", gf_corridor_rounded((point).x)), \
        GF_FIGURE(prefix "y", gf_corridor_rounded((point).y))
#define GF_CORRIDOR_REPAIR(repair)                                 \
    GF_WORD("repair", gf_corridor_edits[(repair).edit].dimension), \
        GF_FIGURE("repair_length", (repair).length)

/* Records a repair for an error, and gives it back. */
gf_corridor_repair gf_corridor_offer(gf_corridor_verifier *verifier, gf_corridor_repair repair);

void gf_corridor_add_witness(gf_corridor_verifier *verifier, gf_finding_type type, gf_vec2 eye,
                             gf_vec2 target);

/* Whether the segments join up: seams, symmetry and overlap. */
void gf_corridor_check_seams(gf_corridor_verifier *verifier);

/* Warns if the player is wider than a `way`, such as "portal". */
void gf_corridor_check_width(const gf_corridor_player *player, double width, const char *way,
                             gf_findings *findings);

/* Whether the triggers are sure to fire, one at a time and in order. */
void gf_corridor_check_triggers(gf_corridor_verifier *verifier);

/* Adds a finding if the player can cross a trigger that thick within a frame, and gives what it
 * lacks; else 0. `name` is for the evidence, and `title` for the sentence. */
double gf_corridor_check_thickness(const gf_corridor_player *player, gf_vec2 centre,
                                   double thickness, const char *name, const char *title,
                                   gf_findings *findings);

/* Whether anything can be seen to come or go, or is late. */
void gf_corridor_check_sight(gf_corridor_verifier *verifier);

/* gf_corridor_verify, which also gives the first repair that it found. `findings` may be NULL, and
 * so may `first_repair`. */
bool gf_corridor_prove(const gf_corridor_layout *layout, const gf_corridor_player *player,
                       const gf_corridor_logic *logic, gf_findings *findings,
                       gf_corridor_proof *proof, gf_corridor_repair *first_repair, gf_error *error);

#endif
