/* What the parts of a drop share: world.c builds it, drop.c runs it, diagnosis.c explains. */
#ifndef GF_FALL_DROP_WORLD_H
#define GF_FALL_DROP_WORLD_H

#include "fall/drop/drop.h"

typedef struct {
    gf_fall_blocks blocks;
    int width, height;
    gf_fall_queue queue;
    gf_fall_scene *scene;
    gf_fall_filter filter;
    const gf_fall_profile *floor, *landed, *falling; /* the last is NULL without collision */
    const gf_fall_profile *made_up; /* FieldBlock, if the project lacks it; else NULL */
} gf_fall_world;

bool gf_fall_world_of(const gf_fall_config *config, gf_fall_scene *scene, gf_findings *findings,
                      gf_fall_world *world, gf_error *error);

/* Adds the finding for a piece that did not land where it should have. `ground` is what the grid
 * rests it on, and `stopper` what stopped it, if anything did. */
void gf_fall_diagnose_landing(const gf_fall_world *world, const gf_fall_drops *drops,
                              const gf_fall_landing *landing, const gf_fall_box *ground,
                              gf_fall_contact stopper, gf_findings *findings);

/* Warns if the blocks are of the made-up preset, or a floor that was laid is. */
void gf_fall_warn_of_made_up_preset(const gf_fall_world *world, bool has_floor,
                                    gf_findings *findings);

/* Notes it, and is true, if the top of `ground` lies between two rows. */
bool gf_fall_note_if_off_grid(const gf_fall_world *world, const gf_fall_box *ground,
                              gf_findings *findings);

/* The findings for a piece with nothing under it, and for one that would appear inside `box`. */
void gf_fall_warn_of_no_ground(const gf_fall_world *world, const gf_fall_landing *piece,
                               gf_findings *findings);
void gf_fall_report_no_room(const gf_fall_landing *piece, const gf_fall_box *box,
                            gf_findings *findings);

#endif
