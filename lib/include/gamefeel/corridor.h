/* The endless corridor: main and sub corridors in turn, built ahead of the player and removed
 * behind. Plans are in metres, with y to the left of x when seen from above. */
#ifndef GAMEFEEL_CORRIDOR_H
#define GAMEFEEL_CORRIDOR_H

#include <gamefeel/gamefeel.h>

GF_BEGIN_DECLS

/* ---- Layouts ---- */

enum { GF_CORRIDOR_MAX_POINTS = 256 };

typedef struct {
    size_t count;
    gf_vec2 points[GF_CORRIDOR_MAX_POINTS];
} gf_corridor_polygon;

/* An opening in an outline. Left and right are those of a player who walks from entry to exit. */
typedef struct {
    gf_vec2 left, right;
} gf_corridor_portal;

typedef struct {
    gf_corridor_polygon outline;
    gf_corridor_portal entry, exit;
} gf_corridor_segment;

/* In the order in which they must stand along the main. */
typedef enum {
    GF_CORRIDOR_BACK,
    GF_CORRIDOR_START,
    GF_CORRIDOR_FRONT,
    GF_CORRIDOR_TRIGGERS
} gf_corridor_trigger;

typedef struct {
    gf_vec2 center;
    gf_vec2 size;   /* along `facing`, then across it */
    gf_vec2 facing; /* zero for the way that the entry faces; the opposite for Back */
} gf_corridor_box;

typedef struct {
    gf_corridor_segment main, sub;
    gf_corridor_box triggers[GF_CORRIDOR_TRIGGERS];
    gf_corridor_polygon stage_zone; /* where anomalies stand; may be empty */
} gf_corridor_layout;

/* Checks a layout that was filled in by hand, and brings it into the form that every analysis
 * needs: outlines anticlockwise, portals among their edges, each origin on the entry's centre. */
bool gf_corridor_prepare(gf_corridor_layout *layout, gf_error *error);

/* Reads and prepares our JSON or a Tiled map; a NULL source gives the built-in layout. */
bool gf_corridor_read(const gf_source *source, gf_corridor_layout *layout, gf_findings *findings,
                      gf_error *error);

/* ---- Warp layouts: one floor, and teleports that make a loop of it ---- */

enum { GF_CORRIDOR_MAX_WARPS = 16 };

/* Touching the trigger moves the player from p to R(turn_deg) p + shift, and turns them likewise.
 */
typedef struct {
    gf_corridor_box trigger; /* a facing of zero is +x */
    gf_vec2 shift;           /* m */
    double turn_deg;         /* anticlockwise, about the plan's origin */
} gf_corridor_warp;

typedef struct {
    gf_corridor_polygon floor;
    gf_corridor_polygon stage_zone; /* where anomalies change at each warp; may be empty */
    size_t warp_count;
    gf_corridor_warp warps[GF_CORRIDOR_MAX_WARPS];
} gf_corridor_warp_layout;

/* Checks a warp layout that was filled in by hand, and makes its outlines anticlockwise. */
bool gf_corridor_prepare_warps(gf_corridor_warp_layout *layout, gf_error *error);

typedef enum { GF_CORRIDOR_STREAMED, GF_CORRIDOR_WARPED } gf_corridor_style;

/* What a layout file holds. */
typedef struct {
    gf_corridor_style style; /* which of the two is filled */
    gf_corridor_layout streamed;
    gf_corridor_warp_layout warped;
} gf_corridor_level;

/* As gf_corridor_read, for a file that may be of either style. */
bool gf_corridor_read_level(const gf_source *source, gf_corridor_level *level,
                            gf_findings *findings, gf_error *error);

/* Each gives a layout as our JSON, in metres, or NULL. Release it with gf_corridor_text_free. */
char *gf_corridor_write(const gf_corridor_layout *layout, gf_error *error);
char *gf_corridor_write_warps(const gf_corridor_warp_layout *layout, gf_error *error);
void gf_corridor_text_free(char *text);

/* ---- The player, and the machine that spawns and removes segments ---- */

/* In metres and seconds. The members of this and the other configs are the parameters of the same
 * names, which `corridorgen COMMAND --help` describes. */
typedef struct {
    double player_speed, player_radius, camera_distance;
    double load_time, unload_time, fps;
    double seam_tolerance;
} gf_corridor_player;

typedef enum { GF_CORRIDOR_SAFE, GF_CORRIDOR_CLASSIC } gf_corridor_design;
typedef enum { GF_CORRIDOR_BY_WORLD, GF_CORRIDOR_BY_TRIGGER } gf_corridor_branch;
typedef enum { GF_CORRIDOR_COPY, GF_CORRIDOR_CLEAR } gf_corridor_move;

/* What places a new segment: the trigger that was touched, or the door that it joins. */
typedef enum { GF_CORRIDOR_ON_FRONT, GF_CORRIDOR_ON_PORTAL } gf_corridor_pivot_rule;

typedef struct {
    gf_corridor_design machine;
    bool obedient;       /* the player never turns round between a verdict and the next Start */
    int trigger_repeats; /* the most events that one touch fires */

    /* Ways in which the classic machine gets written. */
    gf_corridor_branch branch_on;
    gf_corridor_move slot_move;
    bool back_slip, armed_by_start;

    gf_corridor_pivot_rule pivot;
} gf_corridor_logic;

gf_corridor_player gf_corridor_default_player(void);
gf_corridor_logic gf_corridor_default_logic(void);

/* ---- Verifying ---- */

typedef struct {
    int requirement;
    const char *statement;
    bool holds;
    double distance; /* that the fastest player covers while the segment loads */
    double time, margin;
} gf_corridor_requirement;

/* Where a finding shows: a line from `eye` to `target`, or a spot if the two are the same. */
typedef struct {
    const char *code;
    gf_vec2 eye, target;
} gf_corridor_witness;

enum { GF_CORRIDOR_REQUIREMENTS = 4, GF_CORRIDOR_MAX_WITNESSES = 40, GF_CORRIDOR_MAX_STEPS = 64 };

typedef struct {
    bool passed;
    int errors;
    double max_load_time, max_unseen_load_time, max_unload_time, max_player_speed;
    double unseen_distance;
    int machine_states;
    char failing_walk[GF_CORRIDOR_MAX_STEPS + 1]; /* a script for `corridorgen walk`, or "" */
    gf_corridor_requirement requirements[GF_CORRIDOR_REQUIREMENTS];
    gf_corridor_witness first_sights[2]; /* of the open end, past Back and past Front */
    gf_corridor_witness witnesses[GF_CORRIDOR_MAX_WITNESSES];
    size_t witness_count;
    int sightings; /* the errors, consequences included, that have a clear line of sight */
} gf_corridor_proof;

/* A layout that fails is a result: the call is true, and the reasons are findings. */
bool gf_corridor_verify(const gf_corridor_layout *layout, const gf_corridor_player *player,
                        const gf_corridor_logic *logic, const gf_run *run, gf_corridor_proof *proof,
                        gf_error *error);

/* Makes the smallest repairs, one after another, until the whole layout passes, and gives a note
 * for each. If it never does, `*passes` is false and the layout stays as it was. */
bool gf_corridor_repair_layout(gf_corridor_layout *layout, const gf_corridor_player *player,
                               const gf_corridor_logic *logic, gf_findings *findings, bool *passes,
                               gf_error *error);

/* ---- Generating ---- */

typedef enum { GF_CORRIDOR_EITHER = -1, GF_CORRIDOR_LEFT, GF_CORRIDOR_RIGHT } gf_corridor_turn;

/* Two Z shapes with right angles. Any length but the width may be GF_AUTO. */
typedef struct {
    double width;
    double hall_length, leg_length, stage_length;
    double jog, sub_leg_length;
    double trigger_inset, start_gap, trigger_thickness;
    gf_corridor_turn hall_turn, jog_turn;
} gf_corridor_shape;

gf_corridor_shape gf_corridor_default_shape(void);

/* Fills the open dimensions, to the centimetre, for the shortest corridor that passes. If none
 * does, they are filled all the same, and gf_corridor_verify says what is wrong. */
bool gf_corridor_solve(gf_corridor_shape *shape, const gf_corridor_player *player, gf_error *error);

/* Up to `*count` different shapes that pass and keep what `wanted` fixes; updates `*count`. */
bool gf_corridor_variants(const gf_corridor_shape *wanted, const gf_corridor_player *player,
                          const gf_run *run, gf_corridor_shape *shapes, size_t *count,
                          gf_error *error);

/* The layout of a shape that has no open dimension. */
bool gf_corridor_build(const gf_corridor_shape *shape, gf_corridor_layout *layout, gf_error *error);

/* ---- The game ---- */

enum { GF_CORRIDOR_MAX_ANOMALIES = 1024 };

typedef struct {
    char name[64];
    double weight;
    double difficulty;  /* the chance of missing it; GF_AUTO for the rules' miss_rate */
    double caught_rate; /* the chance that it catches the player; GF_AUTO for the rules' */
} gf_corridor_anomaly;

typedef struct {
    size_t count;
    gf_corridor_anomaly anomalies[GF_CORRIDOR_MAX_ANOMALIES];
} gf_corridor_pool;

typedef struct {
    int goal;
    bool final_gate, repeats;
    int anomalies; /* how many, all alike, where there is no pool */
    int force_after;
    double anomaly_rate, miss_rate, false_alarm_rate, caught_rate;
} gf_corridor_rules;

typedef struct {
    int64_t games, max_corridors;
} gf_corridor_trials;

typedef struct {
    int64_t games_played, capped_games;
    double expected_corridors; /* exact; null where there is no closed form, or no way to win */
    double mean_corridors, mean_corridors_low, mean_corridors_high, sd_corridors;
    double mean_anomalies, mean_anomalies_seen; /* met in a game: all, and different ones */
    double mean_mistakes, mean_caught;
    double percentiles[101]; /* of the corridors in a game */
} gf_corridor_outcome;

gf_corridor_rules gf_corridor_default_rules(void);
gf_corridor_trials gf_corridor_default_trials(void);

/* A table or JSON list with the columns name, weight, difficulty and caught_rate. */
bool gf_corridor_read_pool(const gf_source *source, gf_corridor_pool *pool, gf_findings *findings,
                           gf_error *error);

/* `pool` may be NULL. */
bool gf_corridor_play(const gf_corridor_rules *rules, const gf_corridor_pool *pool,
                      const gf_corridor_trials *trials, const gf_run *run,
                      gf_corridor_outcome *outcome, gf_error *error);

GF_END_DECLS

#endif
