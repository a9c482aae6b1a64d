/* The parameters of the structs in corridor.h. */
#ifndef GF_CORRIDOR_LAYOUT_FIELDS_H
#define GF_CORRIDOR_LAYOUT_FIELDS_H

#include "core/field.h"

#include <gamefeel/corridor.h>

extern const gf_field gf_corridor_player_fields[];
extern const gf_field gf_corridor_logic_fields[];
extern const gf_field gf_corridor_shape_fields[];
extern const gf_field gf_corridor_rules_fields[];
extern const gf_field gf_corridor_trials_fields[];

extern const char *const gf_corridor_design_names[];
extern const char *const gf_corridor_turn_names[];

/* Any `pivot` but GF_CORRIDOR_ON_PORTAL is Front, since a program may fill in only the others. */
bool gf_corridor_check_logic(const gf_corridor_logic *logic, gf_error *error);

#endif
