/* A walk through the live corridor, event by event, in constant memory. */
#ifndef GF_CORRIDOR_WALK_WALK_H
#define GF_CORRIDOR_WALK_WALK_H

#include "corridor/layout/axes.h"
#include "corridor/layout/layout.h"

/* Who walks, if there is no trace. */
typedef struct {
    const char *script; /* NULL for the wanderer */
    int corridors;
    double turn_rate;
} gf_corridor_walker;

extern const gf_field gf_corridor_walker_fields[];

typedef enum {
    GF_CORRIDOR_TOUCHED,
    GF_CORRIDOR_JUDGED,
    GF_CORRIDOR_SPAWNED,
    GF_CORRIDOR_REMOVED,
    GF_CORRIDOR_WAS_RESET
} gf_corridor_event_kind;

/* Text that does not apply is NULL. The window and the list are as the touch left them. */
typedef struct {
    double t;
    gf_corridor_event_kind event;
    const char *trigger, *segment;
    gf_vec3 position; /* in the engine's axes: of the trigger, or of the segment's origin */
    double yaw_deg;
    const char *verdict, *anomaly;
    int count;
    const char *window, *removal_list;
    gf_corridor_instance instance;
} gf_corridor_event;

extern const gf_field gf_corridor_event_fields[];

typedef struct {
    const gf_corridor_layout *layout; /* prepared */
    const gf_corridor_player *player;
    const gf_corridor_logic *logic;
    const gf_corridor_rules *rules;
    const gf_corridor_pool *pool; /* may be NULL */
    gf_corridor_axes axes;
    gf_vec3 origin; /* of the first main, in the engine's axes */

    /* Each may be NULL. False from `on_event` ends the walk; from `on_step`, only those calls. */
    bool (*on_event)(void *context, const gf_corridor_event *event);
    bool (*on_step)(void *context, gf_vec2 position);
    void *context;
} gf_corridor_walk_config;

typedef struct {
    bool clean; /* nothing was seen, and the machine held */
    int64_t corridors, verdicts, spawns, removals, resets, sightings;
    int max_live;
    double duration;
    gf_vec3 last_main; /* the origin of the current main, in the engine's axes */
    double furthest;   /* the largest coordinate of any seam, in metres */
    double float32_corridors;
} gf_corridor_walk_result;

/* A point of the plan, in the engine's axes and about the config's origin. */
gf_vec3 gf_corridor_in_world(const gf_corridor_walk_config *config, gf_vec2 point);

/* Adds a warning if the layout's proof has errors. */
void gf_corridor_warn_unsound(int errors, gf_findings *findings);

bool gf_corridor_walk(const gf_corridor_walk_config *config, const gf_corridor_walker *walker,
                      const gf_run *run, gf_corridor_walk_result *result, gf_error *error);

/* Walks a file: a trace, or a script that takes the place of the walker's. `format` is a word for
 * gf_records_form_named. */
bool gf_corridor_replay(const gf_corridor_walk_config *config, const gf_corridor_walker *walker,
                        const gf_source *source, const char *format, const gf_run *run,
                        gf_corridor_walk_result *result, gf_error *error);

#endif
