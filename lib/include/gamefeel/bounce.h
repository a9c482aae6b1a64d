/* Breakout: paddle laws, exact ball paths and whole games.
 *
 * The field spans (0, 0) to its size, with y up and the paddle at the bottom. Lengths are in the
 * level's own unit. Angles are from straight up, and positive to the right. docs/bouncecalc.md
 * gives the rules, and `bouncecalc play --help` the range and default of each parameter. */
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

/* Sizes and speeds that are left GF_AUTO scale with the field. */
typedef struct {
    /* The paddle's law */
    gf_bounce_law law;
    double max_offset; /* what the offset is divided by */
    double min_angle_deg, max_angle_deg;
    gf_list zone_angles_deg; /* from left to right */
    gf_list table;           /* pairs of offset / max_offset and an angle in degrees */
    double steer;            /* blend: vx at max_offset */
    double paddle_friction;  /* the share of the paddle's velocity that the ball takes */
    bool keep_speed;         /* if false, `speed` is that of the ball's climb alone */
    gf_bounce_snap snap;

    /* The ball and the paddle */
    double speed, radius, paddle_width;
    gf_vec2 velocity; /* of the serve */

    /* The court */
    gf_vec2 position; /* of the serve */
    double serve_angle_deg;
    gf_bounce_floor floor;
    double paddle_y, paddle_height; /* its top, and how far it extends below that */
    double min_slope_deg;           /* from level, after a wall or a brick */
    gf_bounce_engine engine;
    double bounce_threshold; /* impacts no faster than this do not rebound */

    /* Speed-ups */
    double speedup_percent, max_speed;
    gf_list speedup_hits; /* the paddle hits that bring a speed-up; every one if empty */

    /* The player */
    gf_bounce_player player;
    double reaction_time, max_paddle_speed, aim_error, aim_percent;

    /* gf_bounce_trace: a paddle that starts at `paddle_x` moves steadily, without a player */
    int64_t contacts;
    double paddle_x, paddle_vx;

    /* gf_bounce_play and gf_bounce_verify */
    int64_t games; /* for each level */
    int lives;
    double max_time;

    /* gf_bounce_verify: the engine's fixed step, as either */
    double fps, dt;
} gf_bounce_config;

gf_bounce_config gf_bounce_defaults(void);

/* ---- Levels ---- */

typedef struct {
    gf_vec2 low, high;
    int hits; /* that break it; 0 is solid */
} gf_bounce_brick;

typedef struct {
    const char *name;
    gf_vec2 field;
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
    gf_vec2 field;                /* unless automatic, levels are stretched to it */
    const char *solid_characters; /* in rows of characters */
    const char *brick_layers;     /* Tiled: names with commas between; NULL to find the bricks */
    gf_vec2 brick_size;           /* Tiled: of tile objects that have none */
} gf_bounce_reading;

gf_bounce_reading gf_bounce_reading_defaults(void);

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

/* Checks a config, and gives its automatic members the numbers that they have on this level. The
 * analyses below do so themselves. */
bool gf_bounce_resolve(gf_bounce_config *config, const gf_bounce_level *level, gf_error *error);

/* ---- One paddle hit ---- */

typedef struct {
    double offset; /* of the ball from the centre of the paddle */
    gf_vec2 incoming;
    double paddle_vx;
    int64_t rally; /* paddle hits in this life, with this one; it decides the speed-ups */
} gf_bounce_impact;

/* The velocity that the ball leaves with. The config must have been resolved. */
gf_vec2 gf_bounce_hit(const gf_bounce_config *config, gf_bounce_impact impact);

/* ---- Which law a game uses ---- */

typedef struct {
    gf_bounce_impact impact; /* `incoming` is null if it was not recorded */
    gf_vec2 outgoing;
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

typedef struct {
    double t;
    gf_bounce_surface surface;
    size_t brick;               /* its index in the level */
    bool broke;                 /* that brick */
    double offset;              /* from the centre of the paddle, if that was hit */
    gf_vec2 position, velocity; /* of the ball's centre, as it leaves */
} gf_bounce_contact;

typedef struct {
    gf_vec2 position, velocity; /* at the start */
    int64_t contacts, paddle_hits, bricks_broken, bricks_left;
    double duration;
    bool lost, looped;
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
    /* Of the games that were cleared */
    gf_estimate mean_time, p10_time, median_time, p90_time;
    double last_three_time, last_three_percent;
    /* Of all games */
    double mean_contacts, mean_paddle_hits, mean_lives_lost;
    double longest_wait, mean_longest_wait; /* between paddle hits */
    double top_speed;
} gf_bounce_summary;

/* Plays `games` games on each of `count` levels. `each` gets a summary for each level, and
 * `fall_times` the mean time at which each brick of the first level broke (null if it never did);
 * either may be NULL. */
bool gf_bounce_play(const gf_bounce_config *config, const gf_bounce_level *levels, size_t count,
                    const gf_run *run, gf_bounce_summary *total, gf_bounce_summary *each,
                    double *fall_times, gf_error *error);

/* ---- Faults in a design ---- */

typedef struct {
    double reach; /* the greatest offset: half the paddle plus the radius */
    double greatest_angle_deg, top_speed;
    double min_fps; /* below which a fixed-step engine can miss a contact */
    int64_t unreachable_bricks, stuck_games;
    gf_bounce_census census;
} gf_bounce_review;

/* Reports each fault to `run->findings`. `unreachable` may be NULL, or gets a flag for each brick
 * of the first level. */
bool gf_bounce_verify(const gf_bounce_config *config, const gf_bounce_level *levels, size_t count,
                      const gf_run *run, gf_bounce_review *review, bool *unreachable,
                      gf_error *error);

GF_END_DECLS

#endif
