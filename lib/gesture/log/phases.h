/* The words and numbers that programs have for the phase of a touch. */
#ifndef GF_GESTURE_LOG_PHASES_H
#define GF_GESTURE_LOG_PHASES_H

#include "core/text/span.h"

#include <gamefeel/gesture.h>

typedef enum {
    GF_FAMILY_UNKNOWN,
    GF_FAMILY_PLAIN, /* "down", "ACTION_DOWN" */
    GF_FAMILY_TOUCH,
    GF_FAMILY_POINTER,
    GF_FAMILY_MOUSE
} gf_gesture_event_family;

typedef struct {
    gf_gesture_phase phase; /* a tick if it concerns no finger that is down, such as "hover" */
    gf_gesture_event_family family;
    bool is_state; /* "is down" or "is up", which need not be news */
    bool is_android;
    bool others_stay; /* Android's POINTER_UP, which is never the last finger's */
} gf_gesture_event_type;

bool gf_gesture_parse_type(gf_span word, gf_gesture_event_type *type);

/* Keeps the set of fingers that are `down`. One that is said to be down, and was already, has only
 * moved. */
static inline gf_gesture_phase gf_gesture_follow_state(gf_gesture_event_type type, uint64_t finger,
                                                       uint64_t *down)
{
    const bool was_down = *down & finger;
    if (type.is_state && was_down == (type.phase == GF_PHASE_DOWN))
        return was_down ? GF_PHASE_MOVE : GF_PHASE_TICK;
    if (type.phase == GF_PHASE_DOWN)
        *down |= finger;
    else if (type.phase == GF_PHASE_UP || type.phase == GF_PHASE_CANCEL)
        *down &= ~finger;
    return type.phase;
}

/* A browser tells of one finger up to three times over, so only the family that is the first to
 * press is read. `first` starts as unknown. */
bool gf_gesture_is_duplicate_event(gf_gesture_event_type type, gf_gesture_event_family *first);

/* ---- phase_codes.c: phases that are numbers, or words of a program's own */

typedef struct {
    struct {
        gf_span word;
        double number; /* null if the word is none */
        gf_gesture_phase phase;
    } entries[32];
    size_t count;
    bool has_move; /* if not, its "down" means "is down" */
} gf_gesture_phase_map;

/* "1=down,3=move,2=up", which must outlive the map; NULL gives an empty one. */
bool gf_gesture_parse_phase_map(const char *text, gf_gesture_phase_map *map, gf_error *error);
/* `number` is null for a word. */
bool gf_gesture_mapped_type(const gf_gesture_phase_map *map, gf_span word, double number,
                            gf_gesture_event_type *type);

typedef struct {
    const char *platform, *map;
} gf_gesture_numbering;

extern const gf_gesture_numbering gf_gesture_numberings[]; /* Android's is the first */

bool gf_gesture_numbered_type(const gf_gesture_numbering *numbering,
                              const gf_gesture_phase_map *map, double number,
                              gf_gesture_event_type *type);

typedef struct {
    double code;
    uint64_t finger; /* its bit */
} gf_gesture_coded_event;

/* The numbering under which the events make whole touches; NULL if there is none. Android's is
 * believed more readily if it is `expected`. */
const gf_gesture_numbering *gf_gesture_guess_numbering(const gf_gesture_coded_event *events,
                                                       size_t count, bool expected);

#endif
