/* The smallest change to one dimension of a layout that cures a fault. Each candidate is made and
 * measured, so a repair holds for any shape. */
#ifndef GF_CORRIDOR_VERIFY_REPAIR_H
#define GF_CORRIDOR_VERIFY_REPAIR_H

#include "core/text/short_text.h"
#include "corridor/sight/distances.h"

typedef enum {
    GF_CORRIDOR_NO_EDIT,
    GF_CORRIDOR_LENGTHEN_JOG,  /* stretches the sub at its middle, along its walls */
    GF_CORRIDOR_ADD_SIDESTEP,  /* puts a jog there that is square to its portals */
    GF_CORRIDOR_LENGTHEN_LEGS, /* draws both of the main's portals outwards */
    GF_CORRIDOR_RETRACT_START, /* moves Start towards Back, and on past it */
    GF_CORRIDOR_LENGTHEN_SUB_ENTRY,
    GF_CORRIDOR_LENGTHEN_SUB_EXIT,
    GF_CORRIDOR_MIRROR_FRONT, /* puts Back where Front is when the main is turned */
    GF_CORRIDOR_PART_START,   /* moves Start away from the repair's trigger */
    GF_CORRIDOR_WIDEN_TRIGGER,
    GF_CORRIDOR_NARROW_TRIGGER,
    GF_CORRIDOR_THICKEN_TRIGGER
} gf_corridor_edit;

/* For each edit: its name in a finding's evidence, and the start of a sentence that advises it. */
typedef struct {
    const char *dimension, *advice;
} gf_corridor_edit_text;
extern const gf_corridor_edit_text gf_corridor_edits[];

typedef struct {
    gf_corridor_edit edit;
    double length;               /* null if there is no repair */
    gf_corridor_trigger trigger; /* for the last four edits */
} gf_corridor_repair;

#define GF_CORRIDOR_NO_REPAIR ((gf_corridor_repair){GF_CORRIDOR_NO_EDIT, GF_NULL})

/* "Lengthen the sub's jog by 1.1 m", or `otherwise` if there is no repair. It has no full stop, so
 * that another way out can follow. */
gf_short_text gf_corridor_repair_advice(gf_corridor_repair repair, const char *otherwise);

/* False if the layout cannot take the edit. */
bool gf_corridor_apply_repair(gf_corridor_layout *layout, gf_corridor_repair repair);

/* Whether an edited layout is rid of some fault. */
typedef bool gf_corridor_is_cured(const gf_corridor_layout *edited, const void *context);

/* The cure that adds the least corridor, to the sub's middle or to the main's ends. */
gf_corridor_repair gf_corridor_repair_by_lengthening(const gf_corridor_layout *layout,
                                                     gf_corridor_is_cured *cures,
                                                     const void *context);

/* So that what a query looks at stays hidden for `time`. */
gf_corridor_repair gf_corridor_repair_sight(const gf_corridor_layout *layout,
                                            const gf_corridor_player *player,
                                            gf_corridor_sight_query query, double time);

/* So that the stage stays hidden within `walk` of Start. */
gf_corridor_repair gf_corridor_repair_stage(const gf_corridor_layout *layout,
                                            const gf_corridor_player *player, double walk);

/* So that the next main has loaded before the player enters the sub. */
gf_corridor_repair gf_corridor_repair_exit_time(const gf_corridor_layout *layout,
                                                const gf_corridor_player *player);

/* So that Start, which stands before Back, comes far enough after it. */
gf_corridor_repair gf_corridor_repair_order(const gf_corridor_layout *layout,
                                            const gf_corridor_player *player);

/* So that the sub's two legs are equally long. Whether that makes it symmetric is not checked. */
gf_corridor_repair gf_corridor_repair_sub_legs(const gf_corridor_layout *layout);

#endif
