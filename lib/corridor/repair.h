/* The smallest change to one dimension of a layout that cures a fault. Each candidate is made and
 * surveyed, so a repair holds for any shape. */
#ifndef GF_CORRIDOR_REPAIR_H
#define GF_CORRIDOR_REPAIR_H

#include "corridor/survey.h"

typedef enum {
    GF_CORRIDOR_NO_EDIT,
    GF_CORRIDOR_LENGTHEN_JOG,  /* stretches the sub at its middle, along its walls */
    GF_CORRIDOR_LENGTHEN_LEGS, /* draws both of the main's portals outwards */
    GF_CORRIDOR_RETRACT_START  /* moves Start towards Back */
} gf_corridor_edit;

typedef struct {
    gf_corridor_edit edit;
    double length; /* null if there is no repair */
} gf_corridor_repair;

/* False if the layout cannot take the edit. */
bool gf_corridor_apply(gf_corridor_layout *layout, gf_corridor_repair repair);

/* So that an outlook stays hidden for `time`. */
gf_corridor_repair gf_corridor_hide(const gf_corridor_layout *layout,
                                    const gf_corridor_player *player, gf_corridor_outlook outlook,
                                    double time);

/* So that the next main has loaded before the player enters the sub. */
gf_corridor_repair gf_corridor_delay_exit(const gf_corridor_layout *layout,
                                          const gf_corridor_player *player);

#endif
