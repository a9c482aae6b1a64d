/* What the commands share for warp layouts. */
#ifndef CORRIDORGEN_WARPS_H
#define CORRIDORGEN_WARPS_H

#include "corridorgen.h"

/* ---- assumptions.c */
void put_warp_assumptions(gf_buffer *out, const gf_corridor_player *player);

/* ---- save.c. Only as JSON. */
bool save_warps(gf_call *call, const gf_corridor_warp_layout *layout, gf_error *error);

/* ---- transforms.c. With `style=warp` these rows are the main table, and else one beside it. */
extern const gf_field warp_columns[];
void report_warps(gf_report *report, const gf_corridor_warp_layout *layout, const settings *given);

/* ---- warp_plan.c */
void draw_warp_floor(gf_panel *panel, const gf_corridor_warp_layout *layout);
void draw_warp_proof(gf_report *report, const gf_corridor_warp_layout *layout,
                     const gf_corridor_warp_proof *proof);

#endif
