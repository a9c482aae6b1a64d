/* What the names in a kick table say: pieces (JLSTZ, I_KICKS), states (0R, "0->1", (North, East))
 * and a way (cw). */
#ifndef GF_FALL_ROTATION_KICK_LABEL_H
#define GF_FALL_ROTATION_KICK_LABEL_H

#include "fall/rotation/piece.h"

typedef struct {
    unsigned pieces; /* a bit for each that is named */
    int states[2], state_count;
    int way; /* -1 if none is named */
    bool says_kick;
} gf_fall_kick_label;

/* The words before one bracket. */
typedef struct {
    gf_fall_kick_label named;
    bool starts_with_l; /* its first state is a lone L, which may be the piece */
    bool assigns;       /* they hold a '=', and so are no heading */
} gf_fall_label_words;

extern const gf_fall_label_words gf_fall_no_words;

void gf_fall_label_add_word(gf_fall_label_words *seen, gf_span word);

/* What `seen` adds to the labels around it. A lone L is a piece if it stands among pieces, or
 * before the rows of no other piece. */
gf_fall_kick_label gf_fall_label_within(gf_fall_kick_label outer, gf_fall_label_words seen,
                                        bool of_pairs);

#endif
