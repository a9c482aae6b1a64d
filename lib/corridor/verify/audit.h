/* The checks that make up gf_corridor_verify. Each adds findings, and witnesses for the plan. */
#ifndef GF_CORRIDOR_VERIFY_AUDIT_H
#define GF_CORRIDOR_VERIFY_AUDIT_H

#include "core/findings.h"
#include "core/text/number.h"
#include "core/text/short_text.h"
#include "corridor/verify/repair.h"

typedef struct {
    const gf_corridor_layout *layout;
    const gf_corridor_player *player;
    gf_corridor_survey survey;
    bool repairs;   /* whether anyone will read them */
    bool withdraws; /* whether a player who turns round has the pending pair removed */
    gf_findings *findings;
    gf_corridor_proof *proof;
} gf_corridor_audit;

/* A length or a time in a sentence. */
#define GF_CORRIDOR_SAY(number) gf_format_rounded(gf_corridor_tidy(number), 4).text

/* Two items of evidence each. */
#define GF_CORRIDOR_POINT(prefix, point)                \
    GF_FIGURE(prefix "x", gf_corridor_tidy((point).x)), \
        GF_FIGURE(prefix "y", gf_corridor_tidy((point).y))
#define GF_CORRIDOR_REPAIR(repair)                                 \
    GF_WORD("repair", gf_corridor_edits[(repair).edit].dimension), \
        GF_FIGURE("repair_length", (repair).length)

/* The repair in words, if there is one. It has no full stop, so that another way out can follow. */
gf_short_text gf_corridor_advise(gf_corridor_repair repair, const char *otherwise);

void gf_corridor_add_witness(gf_corridor_audit *audit, const char *code, gf_vec2 eye,
                             gf_vec2 target);

/* Whether the segments join up: seams, symmetry and overlap. */
void gf_corridor_audit_fit(gf_corridor_audit *audit);

/* Whether the triggers are sure to fire, one at a time and in order. */
void gf_corridor_audit_triggers(gf_corridor_audit *audit);

/* Whether anything can be seen to come or go, or is late. */
void gf_corridor_audit_sight(gf_corridor_audit *audit);

#endif
