/* Falling blocks: fall timers, Unreal's line traces, move counts and whole games.
 *
 * Start from gf_fall_default_config() and change what you need. A member that names data (`rules`,
 * `curve`, `bot`, `ini`) takes a built-in name or a path. "Automatic" is GF_AUTO, GF_AUTO_INT, -1
 * in an enum, NULL or an empty list. Every `run` and `sink` may be NULL, and a NULL board is empty.
 * Boards have x to the right and y up, both from 0. */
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
    double fps;               /* 1/s; automatic is 1 / dt, the rule set's, or 60 */
    double dt;                /* s; the length of a frame, instead of fps */
    gf_fall_timer_kind timer; /* automatic is classic, or in a game what suits the curve */
} gf_fall_clock;

typedef struct {
    double interval;            /* s; the intended time per row */
    double drift_limit_percent; /* %; more drift than this is a finding; may be GF_NONE */
} gf_fall_speed;

/* The frames over which a timer is measured. */
typedef struct {
    double duration;                     /* s; of made-up frames */
    double jitter_percent;               /* %; each is longer or shorter by up to this */
    const char *dt_column, *time_column; /* of a log of frame times, by name or number from 1 */
    const char *time_unit;               /* of a log that names none: s, ms, us or ns */
    const char *log_format;              /* csv, tsv, table, json, jsonl or keyed; NULL detects */
} gf_fall_frames;

/* A gravity curve, in one of three ways. */
typedef struct {
    const char *curve;      /* guideline, nes, nes-pal, tgm, or a table in a file */
    gf_list intervals;      /* s per row, from level 1 */
    double gravity;         /* rows per frame, at every level */
    const char *curve_unit; /* of a table's speeds: s, ms, frames, G or rows/s; NULL as it says */
} gf_fall_gravity;

typedef struct {
    int width, height; /* cells */
    const char *queue; /* letters from IOTLJSZ; in a game it replaces the randomizer */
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
    const char *rules;   /* guideline, nes, nes-pal, research, plain, tspin, or a JSON file */
    int level;           /* to start at */
    int lines_per_level; /* lines; GF_NONE_INT stays at the first level */
    int spawn_y;         /* the row of a new piece's pivot */
    int reset_limit;     /* moves that may restart the lock delay; may be GF_NONE_INT */
    gf_fall_rotation rotation;
    gf_fall_randomizer randomizer;
    gf_fall_lock_reset lock_reset;
    gf_fall_scoring scoring;
    gf_maybe timed;            /* pieces fall and are steered, or else drop straight from above */
    gf_maybe hold, hard_drop;  /* whether there is such a button */
    gf_maybe reset_renewal;    /* a new lowest row renews reset_limit */
    gf_maybe kick_clears_fall; /* an upward kick zeroes the fall timer */
    gf_maybe nes_quirks;       /* the NES's wall charge, first hang and entry delay by height */
    gf_maybe clear_first;      /* without timing, rows clear before a piece that sticks out loses */
    gf_maybe count_spins;      /* a T counts once for each spin label that it can earn */
    double lock_delay;         /* s from contact to lock; with 0 a piece locks when a fall fails */
    double soft_drop;          /* s per row while down is held */
    double das;                /* s for which a direction is held before it repeats */
    double arr;                /* s between repeats; 0 goes to the wall at once */
    double entry_delay;        /* s from a lock to the next piece */
    double clear_delay;        /* s, added to that when rows clear */
    const char *rotation_system; /* srs, nes, or a file of kicks; if set, it replaces `rotation` */
    gf_maybe y_down;             /* the y of those kicks, or of the rule set's, points down */
} gf_fall_rules;

typedef struct {
    double reaction_time;      /* s from a piece's appearance to the first press */
    double tap_rate;           /* presses per second; may be GF_NONE */
    bool auto_shift;           /* the player may hold a direction, and let it repeat */
    double misdrop_percent;    /* % of pieces that are aimed one column off */
    double tap_jitter_percent; /* %; each tap and reaction is longer or shorter by up to this */
} gf_fall_hands;

typedef struct {
    const char *bot; /* dellacherie, bcts, dt10, dt20, or a JSON file of weights */
    /* Or 6 to 9 of: landing height, eroded cells, row transitions, column transitions, holes,
     * wells, hole depth, rows with holes, diversity. */
    gf_list weights;
    int64_t games;
    int64_t max_lines; /* lines at which a game is stopped, and counts as capped */
} gf_fall_player;

typedef enum {
    GF_FALL_BY_AUTO = -1,
    GF_FALL_BY_CHANNEL,
    GF_FALL_BY_OBJECT_TYPE,
    GF_FALL_BY_PROFILE
} gf_fall_trace_kind;

/* What a ray collides with. */
typedef struct {
    const char *ini;               /* the project's DefaultEngine.ini; automatic is "classic" */
    const char *profile, *channel; /* to trace by */
    const char *object_types;      /* or these, separated by commas or '+' */
    gf_fall_trace_kind by;         /* needed only if more than one of the three is given */
} gf_fall_query;

/* The field as Unreal sees it. It stands in the x-z plane, and cell (column, row) has its centre at
 * origin + (column + 1/2, 0, row + 1/2) * block_size. */
typedef struct {
    double ray_length;         /* cm, straight down from the centre of each block */
    double block_size;         /* cm */
    gf_vec3 origin;            /* cm */
    gf_list columns;           /* the leftmost of each piece; a short list repeats */
    const char *floor_profile; /* the floor's preset; automatic is FieldBlock */
    const char *block_profile; /* that of a piece that has landed; the same */
    const char *piece_profile; /* that of the falling piece; automatic is block_profile */
    gf_maybe piece_collision;  /* whether it has any; automatic is only with a piece_profile */
} gf_fall_blocks;

typedef struct {
    gf_fall_clock clock;
    gf_fall_speed speed;
    gf_fall_frames frames;
    gf_fall_gravity gravity;
    gf_fall_well well;
    gf_fall_rules rules;
    gf_fall_hands hands;
    gf_fall_player player;
    gf_fall_query query;   /* only for traces and drops, */
    gf_fall_blocks blocks; /* as is this */
} gf_fall_config;

gf_fall_config gf_fall_default_config(void);
gf_fall_config gf_fall_defaults(void); /* the same */

/* Each lays its values over `config`, which stays as it was if the call fails. The source is a
 * config file, or a report that `fallsim --json` wrote. A key that is no member, such as `board`,
 * gives a finding. `strings` keeps the text, such as the name in `rules`, and may be NULL if there
 * is none. */
bool gf_fall_config_read(const gf_source *source, gf_fall_config *config, gf_strings *strings,
                         gf_findings *findings, gf_error *error);
bool gf_fall_preset(const char *name, gf_fall_config *config, gf_strings *strings, gf_error *error);

/* ---- The fall timer, in float32 ---- */

/* A frame on which the piece fell. */
typedef struct {
    int64_t row, frame; /* both from 1 */
    double time;        /* s, at the end of that frame */
    double late;        /* s behind row * interval */
} gf_fall_tick;

/* Null where no row fell. Drift is positive when the piece is slower than intended. */
typedef struct {
    double frames_per_row;         /* frames, as it runs, on average */
    double nominal_frames_per_row; /* frames: interval * fps */
    double seconds_per_row;        /* s, as it runs */
    double drift_percent;          /* % */
    double worst_drift_percent;    /* %, if the least jitter tips the rounding */
    bool rounding_decides;         /* a row is due exactly as a frame ends */
    bool capped;                   /* the limit of one row per frame holds it back */
    double max_rows_per_second;    /* 1/s; null if the timer has no limit */
    double mean_fps;               /* 1/s */
    int64_t min_frames_per_row, max_frames_per_row; /* frames */
    int64_t rows_fallen;                            /* rows, in the whole run */
    double intended_rows;                           /* rows: the run's length / interval */
    double late_after_20_rows;                      /* s */
} gf_fall_timing;

/* Returns false to stop the analysis. */
typedef bool gf_fall_tick_sink(void *context, const gf_fall_tick *tick);

/* Runs the timer over the frame times in `log`, or over made-up ones if that is NULL. */
bool gf_fall_time(const gf_fall_config *config, const gf_source *log, const gf_run *run,
                  gf_fall_tick_sink *sink, void *context, gf_fall_timing *timing, gf_error *error);

/* ---- Gravity curves ---- */

/* One row of a curve, which holds until the next one's level. */
typedef struct {
    int level;
    double intended_seconds_per_row; /* s */
    double intended_rows_per_frame;  /* G */
    gf_fall_timing real;
    bool collapsed; /* it was meant to differ from the level before, and does not */
    double lock_delay, das, arr, entry_delay, clear_delay; /* s; null if the curve has none */
} gf_fall_level;

typedef struct {
    int levels;
    gf_fall_level *rows;                           /* one for each */
    int intended_speeds, real_speeds;              /* how many different ones there are */
    int collapsed_levels;                          /* how many rows are `collapsed` */
    int first_collapsed_level, first_capped_level; /* null if there is none */
    double worst_drift_percent;                    /* %, over all levels */
    double speed_ratio;                            /* fastest to slowest, as it runs */
} gf_fall_curve_timing;

/* Runs the timer at each level of the curve in `table`, or of the config's if that is NULL. Free
 * the result, even after a failure. */
bool gf_fall_time_curve(const gf_fall_config *config, const gf_source *table, const gf_run *run,
                        gf_fall_curve_timing *timing, gf_error *error);
void gf_fall_curve_timing_free(gf_fall_curve_timing *timing);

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
    int64_t line;           /* from 1; null if the engine decides */
    const char *line_text;
} gf_fall_answer;

typedef struct gf_fall_project gf_fall_project;

/* A DefaultEngine.ini laid over the engine's channels and presets. `ini` and `findings` may be
 * NULL. */
gf_fall_project *gf_fall_project_read(const gf_source *ini, gf_findings *findings, gf_error *error);
void gf_fall_project_free(gf_fall_project *project);
bool gf_fall_project_ask(const gf_fall_project *project, const char *profile, const char *channel,
                         gf_fall_answer *answer, gf_error *error);

/* ---- Line traces and drops, in a JSON scene of boxes ---- */

typedef struct {
    gf_vec3 start; /* cm; z is up */
    gf_vec3 end;   /* cm; if x is automatic, the config's ray_length straight down */
    bool multi;    /* overlaps up to the first block, or every object of a wanted type */
} gf_fall_segment;

typedef enum {
    GF_FALL_HIT,
    GF_FALL_OVERLAPPED,
    GF_FALL_PASSED,
    GF_FALL_HIDDEN,   /* behind the hit that ended the trace */
    GF_FALL_AMBIGUOUS /* only touched, so an engine may decide either way */
} gf_fall_trace_outcome;

typedef struct {
    const char *name;
    double distance; /* cm from the start */
    gf_vec3 normal;  /* of the face that the ray meets; a unit vector */
    gf_fall_trace_outcome outcome;
    bool returned;      /* the call's result certainly holds it */
    const char *reason; /* "BlockAll overlaps Shot (channel default)" */
} gf_fall_traced_box;

typedef struct {
    gf_maybe hit; /* what Unreal's call returns; unknown if that rests on a touch */
    const gf_fall_traced_box *blocker; /* the nearest certain hit, or NULL */
    size_t count;
    const gf_fall_traced_box *boxes; /* every one on the segment, nearest first */
} gf_fall_hits;

/* Traces as the config's query says, and by default on the channel Visibility. */
gf_fall_hits *gf_fall_trace(const gf_fall_config *config, const gf_source *scene,
                            gf_fall_segment segment, const gf_run *run, gf_error *error);
void gf_fall_hits_free(gf_fall_hits *hits);

typedef enum {
    GF_FALL_NOT_DROPPED = -1,
    GF_FALL_LANDS,
    GF_FALL_FALLS_THROUGH,
    GF_FALL_STOPS_EARLY,
    GF_FALL_SELF_HIT
} gf_fall_drop_outcome;

/* Rows are those of the piece's lowest block. `row`, `frame`, `time` and `stopped_by` are null if
 * it never stops. */
typedef struct {
    int number;          /* from 1 */
    int letter;          /* an index into "IOTLJSZ" */
    int column;          /* its leftmost */
    int spawn_row;       /* where it starts */
    int grid_row;        /* where a plain grid stops it */
    int row;             /* where its rays do */
    int64_t first_frame; /* frames played before it appeared */
    int64_t frame;       /* of the first fall that is refused */
    double time;         /* s; the same moment */
    double grid_time;    /* s; when it would land on the grid, with an exact timer */
    gf_fall_drop_outcome outcome;
    const char *stopped_by; /* the name of a box */
} gf_fall_landing;

enum { GF_FALL_MAX_DROPPED = 256 };

typedef struct {
    int count;
    gf_fall_landing landings[GF_FALL_MAX_DROPPED];
    gf_fall_drop_outcome outcome; /* the first fault, if there is one */
    int landed_right;             /* pieces */
    /* cm. Lengths strictly between these land every piece as the grid does, if every solid box
     * blocks the ray. Null if no length does. */
    double ray_length_min, ray_length_max;
    bool ambiguous; /* some piece was stopped by a mere touch */
    gf_fall_timing timing;
    int last_row;          /* a piece that goes below it has left the scene */
    const char *traced_by; /* "by channel Visibility" */
} gf_fall_drops;

/* Lets the config's queue fall by its timer and find the ground with rays, and compares that with a
 * plain grid. If `scene` is NULL there is only a floor. */
gf_fall_drops *gf_fall_drop(const gf_fall_config *config, const gf_source *scene, const gf_run *run,
                            gf_error *error);
void gf_fall_drops_free(gf_fall_drops *drops);

/* ---- Boards, move counts and games ---- */

enum { GF_FALL_MAX_WIDTH = 32, GF_FALL_MAX_HEIGHT = 40 };

/* Bit y of columns[x] is the cell (x, y). */
typedef struct {
    uint64_t columns[GF_FALL_MAX_WIDTH];
} gf_fall_board;

/* Reads rows of text from the top, with '.' for empty, or a fumen's `page`, from 1. `width` is in
 * cells, and automatic if there are no rows; give it to the config's well. */
bool gf_fall_board_read(const gf_source *source, int page, gf_fall_board *board, int *width,
                        gf_error *error);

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
    double seconds; /* s of play */
    gf_fall_ending ending;
} gf_fall_outcome;

/* Returns false to stop the analysis. */
typedef bool gf_fall_outcome_sink(void *context, const gf_fall_outcome *outcome);

/* Lets the bot play from `board`, and hands over the games in order, on the calling thread. */
bool gf_fall_play(const gf_fall_config *config, const gf_fall_board *board, const gf_run *run,
                  gf_fall_outcome_sink *sink, void *context, gf_error *error);

/* Means are per game, and only lower bounds while `capped_games` is above 0; a median that the cap
 * cut off is null. So are the levels and `denied_percent` of games without timing. */
typedef struct {
    int64_t games_played, capped_games;
    gf_estimate mean_lines; /* lines */
    gf_estimate mean_score; /* points */
    double median_lines;    /* lines */
    double mean_pieces;     /* pieces */
    double mean_end_level;
    int median_end_level;
    int unplayable_level;  /* half have topped out by its end; null if they get through them all */
    double denied_percent; /* % of pieces with no time for their best placement */
} gf_fall_statistics;

/* As gf_fall_play, and summarises the games. */
bool gf_fall_summarise_games(const gf_fall_config *config, const gf_fall_board *board,
                             const gf_run *run, gf_fall_outcome_sink *sink, void *context,
                             gf_fall_statistics *statistics, gf_error *error);

/* ---- Kick tables, beside the Super Rotation System (SRS) ---- */

typedef struct {
    int x, y; /* cells */
} gf_fall_cell;

/* A board on which a turn puts a piece elsewhere than SRS does. */
typedef struct {
    char piece; /* its letter */
    int width;  /* cells */
    gf_fall_board board;
    gf_fall_cell before[4];
    gf_fall_cell after[4], srs_after[4]; /* where it lands; unturned if no test fits */
    bool reachable;                      /* a way from above to `before` was found */
} gf_fall_kick_example;

typedef enum {
    GF_FALL_KICK_WRONG_SIGN,
    GF_FALL_KICK_FLIPPED_Y, /* as are most of the table's */
    GF_FALL_KICK_OTHER,
    GF_FALL_KICK_MISSING,
    GF_FALL_KICK_EXTRA
} gf_fall_kick_fault;

typedef struct {
    char pieces[8];          /* the letters of those that share the table */
    int from, to;            /* states: 0, R, 2 and L are 0 to 3 */
    int test;                /* from 1, which is the turn in place */
    gf_fall_cell given, srs; /* offsets, with y as the file has it; null where there is none */
    int64_t line;            /* in the file */
    gf_fall_kick_fault fault;
    bool harmless;                /* it changes no turn, on any board */
    gf_fall_kick_example example; /* unless it is harmless */
} gf_fall_kick_difference;

typedef struct {
    size_t count;
    gf_fall_kick_difference *differences;
    char pieces_given[8]; /* the letters of those that have any turn in the file */
    int turns_given;      /* quarter turns: 8 for each of the six pieces that turn is all */
    int half_turns_given; /* SRS has none, so they are no differences */
} gf_fall_kick_comparison;

/* Compares the kicks in `table`, or if that is NULL those of the config's rules. Free the result,
 * even after a failure. */
bool gf_fall_compare_kicks(const gf_fall_config *config, const gf_source *table, const gf_run *run,
                           gf_fall_kick_comparison *comparison, gf_error *error);
void gf_fall_kick_comparison_free(gf_fall_kick_comparison *comparison);

GF_END_DECLS

#endif
