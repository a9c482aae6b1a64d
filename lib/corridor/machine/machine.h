/* The state machines that spawn and remove segments, and a referee that watches what they do. */
#ifndef GF_CORRIDOR_MACHINE_MACHINE_H
#define GF_CORRIDOR_MACHINE_MACHINE_H

#include "corridor/findings.h"
#include "corridor/layout/layout.h"

enum { GF_CORRIDOR_MAX_LIVE = 8, GF_CORRIDOR_NOWHERE = INT32_MIN };

/* In the order in which the referee prefers to name them. */
typedef enum {
    GF_CORRIDOR_NO_FAILURE,
    GF_CORRIDOR_FLOOR_REMOVED,
    GF_CORRIDOR_REMOVAL_NEXT_TO_PLAYER,
    GF_CORRIDOR_OVERLAP,
    GF_CORRIDOR_LEAK,
    GF_CORRIDOR_STALE_HANDLE,
    GF_CORRIDOR_NEIGHBOUR_MISSING,
    GF_CORRIDOR_TOO_MANY,
    GF_CORRIDOR_DOUBLE_VERDICT
} gf_corridor_failure;

/* The finding for each failure. `problem` follows the name of the segment at fault. */
typedef struct {
    const gf_finding_type *finding;
    const char *problem;
} gf_corridor_failure_text;
extern const gf_corridor_failure_text gf_corridor_failures[];

/* Segments in order of place. Unused entries are zero, so that sets compare with memcmp. */
typedef struct {
    int count;
    gf_corridor_instance items[GF_CORRIDOR_MAX_LIVE];
} gf_corridor_segment_set;

/* A handle is the place of a segment, or GF_CORRIDOR_NOWHERE. */
typedef struct {
    int slots[3];
    int pending[2];                 /* safe: the main and sub that wait for the player */
    gf_corridor_segment_set listed; /* what the next main's Start will remove */
    int judged; /* safe: this stage has its verdict; classic: triggers are disarmed */

    /* The referee's, which no machine reads. */
    gf_corridor_segment_set live;
    int stage;    /* the main whose Start was touched last */
    int verdicts; /* since the player came to it */
} gf_corridor_machine;

/* What one event did. */
typedef struct {
    bool verdict, new_stage;
    gf_corridor_segment_set removed, spawned;
    gf_corridor_failure failure;
    int culprit;
} gf_corridor_effect;

/* Nothing is live until the first reset. */
gf_corridor_machine gf_corridor_idle_machine(void);

/* Removes all that the machine holds, and spawns main 0 and its subs with Start already touched. */
gf_corridor_effect gf_corridor_machine_reset(gf_corridor_machine *machine);

/* The player touches a trigger of the live main at `place`. Stop at the first failure. */
gf_corridor_effect gf_corridor_machine_touch(gf_corridor_machine *machine,
                                             const gf_corridor_logic *logic, int place,
                                             gf_corridor_trigger trigger);

/* The heading of the live segment at `place`; 0 if there is none. */
int gf_corridor_heading_at(const gf_corridor_machine *machine, int place);

/* Renumbers every place, by an even amount. */
void gf_corridor_machine_shift(gf_corridor_machine *machine, int places);

/* ---- The corridor as a line
 *
 * Triggers span the corridor, so every walk is a series of steps between stations. A main has
 * seven (entry, Back, Start, two in the hall, Front, exit), and the sub after it has one. */

enum { GF_CORRIDOR_STATIONS = 8, GF_CORRIDOR_FIRST_STATION = 3 };

static inline int gf_corridor_station_offset(int station)
{
    return (station % GF_CORRIDOR_STATIONS + GF_CORRIDOR_STATIONS) % GF_CORRIDOR_STATIONS;
}

static inline int gf_corridor_station_place(int station)
{
    const int offset = gf_corridor_station_offset(station);
    return (station - offset) / GF_CORRIDOR_STATIONS * 2 + (offset == GF_CORRIDOR_STATIONS - 1);
}

bool gf_corridor_trigger_at(const gf_corridor_machine *machine, int station,
                            gf_corridor_trigger *trigger);

#endif
