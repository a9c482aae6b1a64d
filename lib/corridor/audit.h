/* The checks that make up gf_corridor_verify. Each adds findings, and witnesses for the plan. */
#ifndef GF_CORRIDOR_AUDIT_H
#define GF_CORRIDOR_AUDIT_H

#include "core/findings.h"
#include "core/number.h"
#include "corridor/survey.h"

typedef struct {
    const gf_corridor_layout *layout;
    const gf_corridor_player *player;
    gf_corridor_survey survey;
    bool repairs; /* whether anyone will read them */
    gf_findings *findings;
    gf_corridor_proof *proof;
} gf_corridor_audit;

/* A length or a time in a sentence. */
#define GF_CORRIDOR_SAY(number) gf_rounded(gf_corridor_tidy(number), 4).text

static inline void gf_corridor_add_witness(gf_corridor_audit *audit, const char *code, gf_vec2 eye,
                                           gf_vec2 target)
{
    gf_corridor_proof *proof = audit->proof;
    if (proof->witness_count < GF_CORRIDOR_MAX_WITNESSES)
        proof->witnesses[proof->witness_count++] = (gf_corridor_witness){code, eye, target};
}

/* Whether the segments join up: seams, symmetry and overlap. */
void gf_corridor_audit_fit(gf_corridor_audit *audit);

/* Whether the triggers are sure to fire, one at a time and in order. */
void gf_corridor_audit_triggers(gf_corridor_audit *audit);

/* Whether anything can be seen to come or go, or is late. */
void gf_corridor_audit_sight(gf_corridor_audit *audit);

#endif
