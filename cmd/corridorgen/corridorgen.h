/* corridorgen's settings, and what its commands share. */
#ifndef CORRIDORGEN_H
#define CORRIDORGEN_H

#include "cli/cli.h"
#include "corridor/findings.h"
#include "corridor/layout/fields.h"
#include "corridor/mesh/mesh.h"
#include "corridor/walk/spawn_log.h"

typedef struct {
    gf_common common;
    const char *layout, *pool;
    gf_corridor_mesh_options mesh;
    gf_corridor_shape shape;
    gf_corridor_style style;
    int variants;
    double wall_height;
    gf_corridor_player player;
    gf_corridor_logic logic;
    gf_corridor_axes axes;
    gf_vec3 origin;
    gf_corridor_walker walker;
    gf_corridor_comparison comparison;
    gf_corridor_rules rules;
    gf_corridor_trials trials;
    double search_time;
    int to;
} settings;

enum {
    LAYOUT,
    MESH,
    SHAPE,
    MAKING,
    PLAYER,
    LOGIC,
    AXES,
    WORLD,
    WALKER,
    COMPARISON,
    RULES,
    POOL,
    TRIALS,
    PACE,
    EXPORT
};

extern const gf_command generate_command, verify_command, walk_command, play_command,
    export_command;

/* ---- inputs.c. In each, `file` overrides the parameter of that name, and may be NULL. */

/* The built-in layout if there is neither. The second refuses a warp layout. */
bool load_level(gf_call *call, const gf_source *file, gf_corridor_level *level, gf_error *error);
bool load_layout(gf_call *call, const gf_source *file, gf_corridor_layout *layout, gf_error *error);
/* `*pool` is NULL if there is neither; the caller frees it. */
bool load_pool(gf_call *call, const gf_source *file, gf_corridor_pool **pool, gf_error *error);

static inline const gf_source *file_argument(const gf_call *call)
{
    return call->file_count > 0 ? &call->files[0] : NULL;
}

/* Reports the settings with the engine's unit filled in, and gives lengths that unit. */
void resolve_settings(gf_call *call, settings resolved);

/* ---- assumptions.c */

/* "Assumed: a point player ...": what a verdict rests on. */
void put_assumptions(gf_buffer *out, const settings *given);

/* ---- plan.c */

gf_panel *plan_panel(gf_report *report, const char *title);
void draw_line(gf_series *series, gf_vec2 from, gf_vec2 to);
void draw_outline(gf_series *series, const gf_corridor_polygon *outline, gf_corridor_pose pose);
void draw_plan(gf_report *report, const gf_corridor_layout *layout, const gf_corridor_proof *proof);

/* ---- save.c */

/* `path` may be NULL. `-` takes JSON, but only one layout. */
bool check_save_path(const char *path, bool several, gf_error *error);
bool save_layout(gf_call *call, const char *path, const gf_corridor_layout *layout,
                 gf_error *error);

/* ---- transforms.c: the table of spawn transforms, and the triggers beside it */

extern const gf_field transform_columns[];
void report_transforms(gf_report *report, const gf_corridor_layout *layout, gf_corridor_axes axes);

#endif
