/* Compares a game's own log of spawns and removals with a walk's events, as both stream past. */
#ifndef GF_CORRIDOR_WALK_SPAWN_LOG_H
#define GF_CORRIDOR_WALK_SPAWN_LOG_H

#include "corridor/walk/walk.h"
#include "input/columns/log_type.h"

typedef struct {
    const char *spawn_log; /* its path */
    double position_tolerance, time_tolerance;
} gf_corridor_comparison;

extern const gf_field gf_corridor_comparison_fields[];
extern const gf_log_type gf_corridor_spawns_log;

typedef struct gf_corridor_spawn_log gf_corridor_spawn_log;

typedef struct {
    bool matches; /* false too if nothing was compared */
    int64_t compared;
    int64_t first_difference_line; /* null if there is none, or if the log ends too soon */
} gf_corridor_spawn_log_outcome;

gf_corridor_spawn_log *gf_corridor_spawn_log_open(const gf_source *source,
                                                  const gf_corridor_comparison *comparison,
                                                  gf_corridor_axes axes, gf_findings *findings,
                                                  gf_error *error);
void gf_corridor_spawn_log_close(gf_corridor_spawn_log *log);

/* Each is false if the log cannot be read. The first difference is a finding. */
bool gf_corridor_spawn_log_expect(gf_corridor_spawn_log *log, const gf_corridor_event *event,
                                  gf_error *error);
bool gf_corridor_spawn_log_finish(gf_corridor_spawn_log *log,
                                  gf_corridor_spawn_log_outcome *outcome, gf_error *error);

#endif
