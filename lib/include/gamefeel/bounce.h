/* Breakout: paddle laws, exact ball paths and whole games.
 *
 * The field spans (0, 0) to its size, with y up and the paddle at the bottom. Lengths are in the
 * level's own unit. Angles are from straight up, and positive to the right. docs/bouncecalc.md
 * gives the rules. A `run`, a `reading`, `findings` and a callback may always be NULL. */
#ifndef GAMEFEEL_BOUNCE_H
#define GAMEFEEL_BOUNCE_H

#include <gamefeel/gamefeel.h>

GF_BEGIN_DECLS

/* ---- Configuration ---- */

typedef enum {
    GF_BOUNCE_ACOS,   /* the sine of the angle is offset / max_offset */
    GF_BOUNCE_LINEAR, /* the angle is in proportion to the offset */
    GF_BOUNCE_ZONES,  /* equal parts of the paddle, each with one angle */
    GF_BOUNCE_CONVEX, /* the tangent of the angle is offset / max_offset */
    GF_BOUNCE_BLEND,  /* the offset sets vx, and vy comes from the incoming ball */
    GF_BOUNCE_MIRROR, /* the offset does nothing */
    GF_BOUNCE_TABLE   /* angles interpolated between the caller's points */
} gf_bounce_law;

typedef enum { GF_BOUNCE_NO_SNAP, GF_BOUNCE_LBREAKOUT_SNAP } gf_bounce_snap;
typedef enum { GF_BOUNCE_OPEN_FLOOR, GF_BOUNCE_WALL_FLOOR } gf_bounce_floor;

typedef enum {
    GF_BOUNCE_IDEAL,
    GF_BOUNCE_UNITY,
    GF_BOUNCE_UNITY_2D,
    GF_BOUNCE_BOX2D
} gf_bounce_engine;

/* Models of players, not measurements of people. */
typedef enum {
    GF_BOUNCE_USUAL_PLAYER = -1, /* average in gf_bounce_play, and perfect elsewhere */
    GF_BOUNCE_NOVICE,
    GF_BOUNCE_AVERAGE,
    GF_BOUNCE_EXPERT,
    GF_BOUNCE_PERFECT
} gf_bounce_player;

/* How contacts are found. All but the first move the ball by whole steps, as a game's code does. */
typedef enum {
    GF_BOUNCE_EXACT,
    GF_BOUNCE_FLIP_EACH,  /* every wall and brick that it overlaps negates a component */
    GF_BOUNCE_FIRST_HIT,  /* only the first thing that it overlaps does */
    GF_BOUNCE_MIN_OVERLAP /* it is pushed out along the axis that overlaps least */
} gf_bounce_collision_code;

/* What a brick's corner does to an exact path. */
typedef enum {
    GF_BOUNCE_ROUND_CORNER, /* reflects the ball about the line from the corner to its centre */
    GF_BOUNCE_FLIP_CORNER   /* negates the component that was closing faster */
} gf_bounce_corner;

/* "Units" are the level's. Sizes and speeds that are left GF_AUTO scale with the field. */
typedef struct {
    /* The paddle's law */
    gf_bounce_law law;
    double max_offset;                   /* units: what the offset is divided by */
    double min_angle_deg, max_angle_deg; /* at which the ball leaves the paddle */
    gf_list zone_angles_deg;             /* from left to right */
    gf_list table;                       /* pairs of offset / max_offset and an angle in degrees */
    double steer;                        /* units/s: the blend law's vx at max_offset */
    double paddle_friction; /* the share of the paddle's velocity that the ball takes; 1 is all */
    bool keep_speed;        /* if false, `speed` is that of the ball's climb alone */
    gf_bounce_snap snap;

    /* The ball and the paddle */
    double speed;                /* units/s */
    double radius, paddle_width; /* units */
    gf_vec2 velocity;            /* units/s, of the serve */

    /* The court */
    gf_vec2 position; /* units, of the serve */
    double serve_angle_deg;
    gf_bounce_floor floor;
    double paddle_y, paddle_height; /* units: its top, and how far it extends below that */
    double min_slope_deg;           /* from level, after a wall or a brick */
    gf_bounce_engine engine;
    double bounce_threshold; /* units/s: impacts no faster than this do not rebound */

    /* Speed-ups */
    double speedup_percent; /* of `speed`, that each adds */
    double max_speed;       /* units/s, or GF_NONE */
    gf_list speedup_hits;   /* the paddle hits that bring one; all, if this and speedup_bricks are
                               empty */

    /* The player */
    gf_bounce_player player;
    double reaction_time;    /* s */
    double max_paddle_speed; /* units/s, or GF_NONE */
    double aim_error;        /* units: the standard deviation of where the paddle is put */
    double aim_percent;      /* of the returns, that are aimed at a brick */

    /* gf_bounce_trace: a paddle that starts at `paddle_x` moves steadily, without a player */
    int64_t contacts; /* how many to follow */
    double paddle_x;  /* units */
    double paddle_vx; /* units/s */

    /* gf_bounce_play and gf_bounce_verify */
    int64_t games;   /* for each level */
    int lives;       /* balls in a game */
    double max_time; /* s, at which a game is stopped */

    /* The engine's fixed step, as either */
    double fps; /* Hz */
    double dt;  /* s */

    gf_bounce_collision_code collision;
    gf_bounce_corner corner;
    bool corrections;       /* the player refines its aim once each reaction_time */
    gf_list speedup_bricks; /* the counts of bricks broken in one life that bring a speed-up */
    int64_t game;           /* gf_bounce_trace: follow this game of gf_bounce_play, from 1; or 0 */
} gf_bounce_config;

gf_bounce_config gf_bounce_default_config(void);
gf_bounce_config gf_bounce_defaults(void); /* another name for it */

/* ---- Levels ---- */

typedef struct {
    gf_vec2 low, high;    /* units: two corners */
    int hits;             /* that break it; 0 is solid */
    bool yields_to_bonus; /* solid, but a bonus in the level breaks it */
} gf_bounce_brick;

typedef struct {
    const char *name;
    gf_vec2 field; /* units: its width and height */
    const gf_bounce_brick *bricks;
    size_t brick_count;
    size_t number; /* in its set, from 1; findings quote it */
} gf_bounce_level;

typedef struct {
    int64_t destructible, solid; /* bricks */
    int64_t hits;                /* that it takes to break them all */
} gf_bounce_census;

typedef enum {
    GF_BOUNCE_DETECT = -1,
    GF_BOUNCE_JSON,
    GF_BOUNCE_ROWS,
    GF_BOUNCE_GRID,
    GF_BOUNCE_LBREAKOUT,
    GF_BOUNCE_TILED
} gf_bounce_format;

/* What the numbers in a grid mean. 0 is always empty. */
typedef enum {
    GF_BOUNCE_COLOURS, /* 1 is solid, and greater numbers are bricks of one hit */
    GF_BOUNCE_HITS     /* negative numbers are solid */
} gf_bounce_grid_numbers;

typedef struct {
    gf_bounce_format format;
    const char *name; /* for levels that have none; may be NULL */
    gf_bounce_grid_numbers grid_numbers;
    gf_vec2 field;                /* units; unless automatic, levels are stretched to it */
    const char *solid_characters; /* in rows or a grid */
    const char *brick_layers;     /* Tiled: names with commas between; NULL to find the bricks */
    gf_vec2 brick_size;           /* units; Tiled: of tile objects that have none */
    const char *legend; /* "-1=empty,9=solid,H=2", over the format's own meanings; may be NULL */
} gf_bounce_reading;

gf_bounce_reading gf_bounce_default_reading(void);
gf_bounce_reading gf_bounce_reading_defaults(void); /* another name for it */

/* Each lays its values over `config` and `reading`, which stay as they were if the call fails. The
 * source is a config file, or a report that `bouncecalc --json` wrote. A key that is no member,
 * such as `level`, gives a finding. A preset in pixels sets the `field` of `reading`, so read
 * levels with that. `strings` keeps its text, such as a legend, and may be NULL if there is none.
 */
bool gf_bounce_config_read(const gf_source *source, gf_bounce_config *config,
                           gf_bounce_reading *reading, gf_strings *strings, gf_findings *findings,
                           gf_error *error);
bool gf_bounce_preset(const char *name, gf_bounce_config *config, gf_bounce_reading *reading,
                      gf_strings *strings, gf_error *error);

/* Levels, in the order that they were added. */
typedef struct gf_bounce_set gf_bounce_set;

gf_bounce_set *gf_bounce_set_new(void);
void gf_bounce_set_free(gf_bounce_set *set);
/* Adds every level in `source`, or if that is NULL a wall of 10 x 6 bricks. What the levels hold
 * that is not simulated is named in `findings`, which may be NULL. */
bool gf_bounce_set_read(gf_bounce_set *set, const gf_source *source,
                        const gf_bounce_reading *reading, gf_findings *findings, gf_error *error);
/* They last until the set is added to or freed. */
const gf_bounce_level *gf_bounce_set_levels(const gf_bounce_set *set, size_t *count);

enum { GF_BOUNCE_EMPTY_CELL = -1 };

/* What one character, token or tile was taken for. */
typedef struct {
    const char *symbol;
    int64_t count; /* of cells, in the whole set */
    int hits;      /* as a brick's, or GF_BOUNCE_EMPTY_CELL */
    bool given;    /* by the legend */
} gf_bounce_symbol;

/* In the order that they were met. They last as the levels do. */
const gf_bounce_symbol *gf_bounce_set_symbols(const gf_bounce_set *set, size_t *count);

/* Checks a config, and gives its automatic members the numbers that they have on this level. The
 * analyses below do so themselves. */
bool gf_bounce_resolve(gf_bounce_config *config, const gf_bounce_level *level, gf_error *error);

/* ---- One paddle hit ---- */

typedef struct {
    double offset;    /* units, of the ball from the centre of the paddle */
    gf_vec2 incoming; /* units/s */
    double paddle_vx; /* units/s */
    int64_t rally;    /* paddle hits in this life, with this one; it decides the speed-ups */
    int64_t bricks;   /* broken in this life; so does this */
} gf_bounce_impact;

/* The velocity that the ball leaves with. The config must have been resolved. */
gf_vec2 gf_bounce_hit(const gf_bounce_config *config, gf_bounce_impact impact);

/* ---- Which law a game uses ---- */

typedef struct {
    gf_bounce_impact impact; /* `incoming` is null if it was not recorded */
    gf_vec2 outgoing;        /* units/s */
} gf_bounce_sample;

typedef struct {
    gf_bounce_sample *samples; /* release them with free() */
    size_t count;
} gf_bounce_log;

/* Reads a table, JSON or log lines with offset, vx and vy, and perhaps vx_in, vy_in and paddle_vx.
 * A log with y down, or with offsets to the left, is turned round. `format` may be NULL. */
bool gf_bounce_log_read(const gf_source *source, const char *format, gf_findings *findings,
                        gf_bounce_log *log, gf_error *error);

enum { GF_BOUNCE_LAW_COUNT = GF_BOUNCE_TABLE + 1 };

typedef struct {
    gf_bounce_config config; /* the one given, with this law and its best parameters */
    int parameters;          /* how many were fitted */
    double rms_error_deg, worst_error_deg; /* null for a mirror law that is only assumed */
} gf_bounce_candidate;

/* The laws that the log can test, best first. Of two that fit alike, the simpler is better. */
typedef struct {
    gf_bounce_candidate candidates[GF_BOUNCE_LAW_COUNT];
    size_t count;
} gf_bounce_ranking;

/* Where only a ratio shows in the log, `max_offset` or `paddle_width` in `config` settles it. */
bool gf_bounce_fit(const gf_bounce_config *config, gf_bounce_log log, gf_findings *findings,
                   gf_bounce_ranking *ranking, gf_error *error);

/* The angle at which a fitted law sends the ball of one sample. */
double gf_bounce_fitted_angle_deg(const gf_bounce_candidate *candidate, gf_bounce_log log,
                                  size_t index);

/* ---- The path of one ball ---- */

typedef enum {
    GF_BOUNCE_LEFT,
    GF_BOUNCE_RIGHT,
    GF_BOUNCE_TOP,
    GF_BOUNCE_BOTTOM,
    GF_BOUNCE_PADDLE,
    GF_BOUNCE_BRICK
} gf_bounce_surface;

/* What stepped collision code did wrong. */
typedef enum {
    GF_BOUNCE_NO_GLITCH,
    GF_BOUNCE_DOUBLE_FLIP, /* two flips in one frame cancelled */
    GF_BOUNCE_BALL_STICKS, /* the third frame in a row with a contact on one surface */
    GF_BOUNCE_BALL_ESCAPES /* the ball is gone, beyond `surface` */
} gf_bounce_glitch;

typedef struct {
    double t; /* s */
    gf_bounce_surface surface;
    size_t brick;               /* its index in the level */
    bool broke;                 /* that brick */
    double offset;              /* units from the centre of the paddle, if that was hit */
    gf_vec2 position, velocity; /* units and units/s, of the ball's centre as it leaves */
    gf_bounce_glitch glitch;
} gf_bounce_contact;

typedef struct {
    gf_vec2 position, velocity; /* units and units/s, at the start */
    int64_t contacts, paddle_hits, bricks_broken, bricks_left;
    double duration; /* s */
    bool lost, looped;
    bool escaped; /* it was lost through a wall */
} gf_bounce_path;

/* Follows the ball for `contacts` hits, or until it is lost or `visit` returns false. */
typedef bool gf_bounce_visit(void *context, const gf_bounce_contact *contact);
bool gf_bounce_trace(const gf_bounce_config *config, const gf_bounce_level *level,
                     const gf_run *run, gf_bounce_visit *visit, void *context, gf_bounce_path *path,
                     gf_error *error);

/* ---- Whole games ---- */

typedef gf_estimate gf_bounce_estimate; /* another name for it */

typedef struct {
    gf_bounce_census census;
    int64_t games_played, cleared_games, lost_games, stuck_games, capped_games;
    gf_estimate clear_percent;
    /* In seconds, to clear a level. While games are capped, a mean is only a lower bound, and a
     * percentile that falls among them is null. */
    gf_estimate mean_time, p10_time, median_time, p90_time;
    double last_three_time, last_three_percent; /* of mean_time, spent on the last three bricks */
    /* Of all games */
    double mean_contacts, mean_paddle_hits, mean_lives_lost;
    double longest_wait, mean_longest_wait; /* s, between paddle hits */
    double top_speed;                       /* units/s */
    /* With each game played on, however many lives it takes. This is only a lower bound while some
     * are unfinished even so, and null if all are. */
    gf_estimate mean_lives_needed;
    int64_t unfinished_games;
} gf_bounce_summary;

/* Plays a few games to tell whether nearly all would run to their cap, which takes long. */
bool gf_bounce_is_futile(const gf_bounce_config *config, const gf_bounce_level *level,
                         const gf_run *run);

/* Plays `games` games on each of `count` levels. `each` gets a summary for each level, and
 * `fall_times` the mean time at which each brick of the first level broke (null if it never did);
 * either may be NULL. */
bool gf_bounce_play(const gf_bounce_config *config, const gf_bounce_level *levels, size_t count,
                    const gf_run *run, gf_bounce_summary *total, gf_bounce_summary *each,
                    double *fall_times, gf_error *error);

/* ---- Faults in a design ---- */

typedef struct {
    double reach; /* units, the greatest offset: half the paddle plus the radius */
    double greatest_angle_deg;
    double top_speed; /* units/s */
    double min_fps;   /* Hz, below which a fixed-step engine can miss a contact */
    int64_t unreachable_bricks, stuck_games;
    gf_bounce_census census;
    double longest_wait;      /* s, between two paddle hits */
    int64_t errors, warnings; /* among its findings; 0 if the run collects none */
} gf_bounce_review;

/* Reports each fault to `run->findings`. `unreachable` may be NULL, or gets a flag for each brick
 * of the first level. */
bool gf_bounce_verify(const gf_bounce_config *config, const gf_bounce_level *levels, size_t count,
                      const gf_run *run, gf_bounce_review *review, bool *unreachable,
                      gf_error *error);
/* The same, and `each`, unless it is NULL, gets a review for each level. */
bool gf_bounce_verify_each(const gf_bounce_config *config, const gf_bounce_level *levels,
                           size_t count, const gf_run *run, gf_bounce_review *total,
                           gf_bounce_review *each, bool *unreachable, gf_error *error);

GF_END_DECLS

#endif
