/* Reads a recorded player's samples onto the plan, and reports what makes the recording doubtful.
 */
#ifndef GF_CORRIDOR_WALK_TRACE_H
#define GF_CORRIDOR_WALK_TRACE_H

#include "corridor/layout/columns.h"
#include "corridor/walk/walk.h"

#define GF_CORRIDOR_WALL_SLACK 0.05 /* how far outside a wall a sample may be, in metres */

extern const gf_log_type gf_corridor_trace_log;

typedef struct {
    double t;
    gf_vec2 at;
    bool is_reset;
    int64_t line;
} gf_corridor_sample;

typedef struct {
    const gf_corridor_walk_config *config;
    gf_findings *findings;
    gf_columns *table;
    int64_t samples, strays, first_stray_line;
    double last_time;

    gf_corridor_sample pace_mark; /* from which speed is being measured */
    double top_speed;

    /* Of the first rows, in the log's own unit of time, from which that unit is guessed. */
    double first_speeds[256], guessed_unit;
    size_t first_speed_count;
} gf_corridor_trace;

/* Takes over `text`. Close the trace even if this fails, and do not move it. */
bool gf_corridor_trace_open(gf_corridor_trace *trace, gf_text *text, const char *format,
                            const gf_corridor_walk_config *config, gf_findings *findings,
                            gf_error *error);
void gf_corridor_trace_close(gf_corridor_trace *trace);

gf_read gf_corridor_trace_next(gf_corridor_trace *trace, gf_corridor_sample *sample,
                               gf_error *error);

/* How far from a trigger, along and across it, a recorded player touches it. */
static inline gf_vec2 gf_corridor_body_margin(const gf_corridor_player *player)
{
    return (gf_vec2){player->player_radius, fmax(player->player_radius, GF_CORRIDOR_WALL_SLACK)};
}

/* Whether the move is too long and too fast to be a walk. */
bool gf_corridor_is_teleport(const gf_corridor_player *player, gf_corridor_sample from,
                             gf_corridor_sample to);

/* Adds the finding for such a move: a note if it is taken as a reset, and else a warning. */
void gf_corridor_report_teleport(const gf_corridor_trace *trace, gf_corridor_sample from,
                                 gf_corridor_sample to, bool as_reset);

/* `on_foot` is false if the player was put there: at the start, by a reset or by a jump. */
void gf_corridor_trace_pace(gf_corridor_trace *trace, gf_corridor_sample sample, bool on_foot);
/* Counts a sample that is off the floor. */
void gf_corridor_trace_stray(gf_corridor_trace *trace, gf_corridor_sample sample);

/* Adds the findings about the whole trace, and clears `*clean` if it cannot show a clean walk.
 * False if no sample was on the floor. */
bool gf_corridor_trace_finish(const gf_corridor_trace *trace, bool *clean, gf_error *error);

#endif
