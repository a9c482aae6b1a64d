/* Falling blocks: fall timers, Unreal's collision presets, move counts and whole games.
 *
 * Start from gf_fall_defaults() and change what you need. `fallsim COMMAND --help` describes each
 * member under the same name. A member that names data (`rules`, `curve`, `bot`, `ini`) takes a
 * built-in name or a path. Boards have x to the right and y up, both from 0. */
#ifndef GAMEFEEL_FALL_H
#define GAMEFEEL_FALL_H

#include <gamefeel/gamefeel.h>

GF_BEGIN_DECLS

/* ---- Configuration ---- */

typedef enum {
    GF_FALL_TIMER_AUTO = -1,
    GF_FALL_TIMER_CLASSIC, /* past the interval: one row, and the sum is zeroed */
    GF_FALL_TIMER_CARRY,   /* a row for each whole interval, and the rest is kept */
    GF_FALL_TIMER_FRAMES   /* a row every round(interval * fps) frames */
} gf_fall_timer_kind;

typedef struct {
    double fps, dt;
    gf_fall_timer_kind timer;
} gf_fall_clock;

typedef struct {
    double interval; /* the intended seconds per row */
    double drift_limit_percent;
} gf_fall_speed;

/* The frames over which a timer is measured. */
typedef struct {
    double duration, jitter_percent;
    const char *dt_column, *time_column, *time_unit; /* of a log of frame times */
    const char *log_format; /* as --input-format takes it; NULL to detect it */
} gf_fall_frames;

/* A gravity curve, in one of three ways. */
typedef struct {
    const char *curve;
    gf_list intervals; /* seconds per row, from level 1 */
    double gravity;    /* rows per frame, at every level */
} gf_fall_gravity;

typedef struct {
    int width, height;
    const char *queue; /* letters from IOTLJSZ */
} gf_fall_well;

typedef enum { GF_FALL_TURNS_AUTO = -1, GF_FALL_TURNS_SRS, GF_FALL_TURNS_NES } gf_fall_rotation;

typedef enum {
    GF_FALL_DEAL_AUTO = -1,
    GF_FALL_DEAL_UNIFORM,
    GF_FALL_DEAL_BAG,
    GF_FALL_DEAL_NES,
    GF_FALL_DEAL_TGM
} gf_fall_randomizer;

/* What restarts the lock delay. Each includes those before it. */
typedef enum {
    GF_FALL_RESET_AUTO = -1,
    GF_FALL_RESET_PIECE,
    GF_FALL_RESET_STEP,
    GF_FALL_RESET_MOVE
} gf_fall_lock_reset;

typedef enum {
    GF_FALL_SCORE_AUTO = -1,
    GF_FALL_SCORE_LINES,
    GF_FALL_SCORE_NES,
    GF_FALL_SCORE_GUIDELINE
} gf_fall_scoring;

/* Whatever is left automatic comes from the rule set that `rules` names. */
typedef struct {
    const char *rules;
    int level, lines_per_level, spawn_y, reset_limit;
    gf_fall_rotation rotation;
    gf_fall_randomizer randomizer;
    gf_fall_lock_reset lock_reset;
    gf_fall_scoring scoring;
    gf_maybe timed, hold, hard_drop, reset_renewal, kick_clears_fall, nes_quirks;
    gf_maybe clear_first, count_spins;
    double lock_delay, soft_drop, das, arr, entry_delay, clear_delay;
} gf_fall_rules;

typedef struct {
    double reaction_time, tap_rate;
    bool auto_shift;
} gf_fall_hands;

typedef struct {
    const char *bot;
    gf_list weights;
    int64_t games, max_lines;
} gf_fall_player;

typedef struct {
    gf_fall_clock clock;
    gf_fall_speed speed;
    gf_fall_frames frames;
    gf_fall_gravity gravity;
    gf_fall_well well;
    gf_fall_rules rules;
    gf_fall_hands hands;
    gf_fall_player player;
} gf_fall_config;

gf_fall_config gf_fall_defaults(void);

/* ---- The fall timer, in float32 ---- */

/* A frame on which the piece fell. */
typedef struct {
    int64_t row, frame; /* both from 1 */
    double time, late;
} gf_fall_tick;

/* Null where no row fell. Drift is positive when the piece is slower than intended. */
typedef struct {
    double frames_per_row, nominal_frames_per_row, seconds_per_row;
    double drift_percent, worst_drift_percent;
    bool rounding_decides, capped;
    double max_rows_per_second, mean_fps;
    int64_t min_frames_per_row, max_frames_per_row, rows_fallen;
    double intended_rows, late_after_20_rows;
} gf_fall_timing;

/* Returns false to stop the analysis. */
typedef bool gf_fall_tick_sink(void *context, const gf_fall_tick *tick);

/* Runs the timer over the frame times in `log`, or over made-up ones if that is NULL. `sink` may be
 * NULL. */
bool gf_fall_time(const gf_fall_config *config, const gf_source *log, const gf_run *run,
                  gf_fall_tick_sink *sink, void *context, gf_fall_timing *timing, gf_error *error);

/* ---- Unreal's collision presets ---- */

/* In order of strength: two responses combine to the weaker. */
typedef enum {
    GF_FALL_NO_RESPONSE = -1,
    GF_FALL_IGNORE,
    GF_FALL_OVERLAP,
    GF_FALL_BLOCK
} gf_fall_response;

/* Its text lasts as long as the project. */
typedef struct {
    gf_fall_response response;
    const char *decided_by; /* "channel default", "Profiles", "EditProfiles, Response omitted" */
    const char *source;     /* the file that holds the deciding line; NULL if the engine does */
    int64_t line;
    const char *line_text;
} gf_fall_answer;

typedef struct gf_fall_project gf_fall_project;

/* A DefaultEngine.ini laid over the engine's channels and presets. `ini` and `findings` may be
 * NULL. */
gf_fall_project *gf_fall_project_read(const gf_source *ini, gf_findings *findings, gf_error *error);
void gf_fall_project_free(gf_fall_project *project);
bool gf_fall_project_ask(const gf_fall_project *project, const char *profile, const char *channel,
                         gf_fall_answer *answer, gf_error *error);

/* ---- Boards, move counts and games ---- */

enum { GF_FALL_MAX_WIDTH = 32, GF_FALL_MAX_HEIGHT = 40 };

/* Bit y of columns[x] is the cell (x, y). */
typedef struct {
    uint64_t columns[GF_FALL_MAX_WIDTH];
} gf_fall_board;

/* The number of ways to place the config's queue, one piece after another, on `board`. */
bool gf_fall_count(const gf_fall_config *config, const gf_fall_board *board, const gf_run *run,
                   int64_t *nodes, gf_error *error);

typedef enum {
    GF_FALL_PLAYING,
    GF_FALL_TOPPED_OUT,
    GF_FALL_CAPPED,
    GF_FALL_QUEUE_EMPTY
} gf_fall_ending;

typedef struct {
    int64_t game; /* from 1 */
    int64_t lines, score, pieces, tetrises, t_spins;
    int64_t denied; /* pieces whose best placement the player had no time to reach */
    int end_level;  /* null in a game without timing, as is `seconds` */
    double seconds;
    gf_fall_ending ending;
} gf_fall_outcome;

/* Returns false to stop the analysis. */
typedef bool gf_fall_outcome_sink(void *context, const gf_fall_outcome *outcome);

/* Lets the bot play from `board`, and hands over the games in order, on the calling thread.
 * `sink` may be NULL. */
bool gf_fall_play(const gf_fall_config *config, const gf_fall_board *board, const gf_run *run,
                  gf_fall_outcome_sink *sink, void *context, gf_error *error);

GF_END_DECLS

#endif
