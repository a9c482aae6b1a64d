/* A game's own kicks for the pieces of the Super Rotation System (SRS). */
#ifndef GF_FALL_ROTATION_KICK_TABLE_H
#define GF_FALL_ROTATION_KICK_TABLE_H

#include "fall/rotation/piece.h"
#include "input/text/text.h"

enum { GF_FALL_LONGEST_KICK = 3 };

/* How the file gives a turn's tests. */
typedef enum {
    GF_FALL_AS_WRITTEN,
    GF_FALL_AS_TURN_BACK, /* the negation of the row for the opposite turn */
    GF_FALL_AS_OFFSETS    /* of its two states */
} gf_fall_kick_origin;

/* Offsets from the turn in place, with y up, as SRS's tables are published. */
typedef struct {
    int count;
    gf_fall_cell tests[GF_FALL_MAX_KICKS];
    int64_t line; /* 0 if the file does not give this turn */
    gf_fall_kick_origin origin;
} gf_fall_kick_list;

typedef struct {
    gf_fall_kick_list turns[GF_FALL_PIECES][4][GF_FALL_WAYS]; /* by the state that is left */
    bool is_given, has_half_turns;
    bool y_down; /* in the file */
} gf_fall_kick_table;

extern const char *const gf_fall_state_names[];

static inline int gf_fall_state_after(int from, int way)
{
    return (from + (way == GF_FALL_CLOCKWISE ? 1 : way == GF_FALL_HALF_WAY ? 2 : 3)) % 4;
}

gf_fall_kick_list gf_fall_srs_kicks(int letter, int from, int way);
bool gf_fall_same_kicks(const gf_fall_kick_list *a, const gf_fall_kick_list *b);
gf_fall_kick_list gf_fall_negated_kicks(gf_fall_kick_list list);

/* Each lays what it reads over SRS. A file may be a rule set, whose `kicks` are then read; unless
 * `y_down` is given, the file's own key of that name counts. */
bool gf_fall_kicks_parse(gf_span text, gf_place start, bool y_down, gf_findings *findings,
                         gf_fall_kick_table *table, gf_error *error);
bool gf_fall_kicks_read(const gf_source *source, gf_maybe y_down, gf_findings *findings,
                        gf_fall_kick_table *table, gf_error *error);

/* Whether a table that was read turns every piece as SRS does, and in no other way. */
bool gf_fall_kicks_are_srs(const gf_fall_kick_table *table);

gf_fall_piece gf_fall_piece_with(int letter, const gf_fall_kick_table *table);

#endif
