/* The endless corridor: main and sub corridors in turn, built ahead of the player and removed
 * behind. Plans are in metres, with y to the left of x when seen from above.
 *
 * Any `run`, `findings` or callback may be NULL; a NULL run is gf_default_run(). Start each config
 * from its default function. */
#ifndef GAMEFEEL_CORRIDOR_H
#define GAMEFEEL_CORRIDOR_H

#include <gamefeel/gamefeel.h>

GF_BEGIN_DECLS

/* ---- Layouts ---- */

enum { GF_CORRIDOR_MAX_POINTS = 256 };

typedef struct {
    size_t count;
    gf_vec2 points[GF_CORRIDOR_MAX_POINTS]; /* m */
} gf_corridor_polygon;

/* An opening in an outline. Left and right are those of a player who walks from entry to exit. */
typedef struct {
    gf_vec2 left, right; /* m */
} gf_corridor_portal;

typedef struct {
    gf_corridor_polygon outline; /* of the floor */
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
    gf_vec2 center; /* m */
    gf_vec2 size;   /* m: along `facing`, then across it */
    gf_vec2
        facing; /* a direction; zero for the way that the entry faces, or for Back the opposite */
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

typedef struct {
    double player_speed;    /* m/s, at most */
    double player_radius;   /* m; it thickens the triggers, and keeps the eye off the walls */
    double camera_distance; /* m of boom, which may reach round a corner */
    double load_time, unload_time; /* s, at most, from a touch until a segment has come, or gone */
    double fps; /* the lowest rate at which triggers are tested; GF_NONE if the path is swept */
    double seam_tolerance; /* m: the widest crack, or step in a wall, that does not show */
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
    gf_corridor_branch branch_on; /* what says that the player goes forward */
    gf_corridor_move slot_move;   /* what happens to the slot that the kept sub leaves */
    bool back_slip;               /* going backward fills slots 1 and 2, not 1 and 0 */
    bool armed_by_start;          /* a verdict disarms Front and Back until the next Start */

    gf_corridor_pivot_rule pivot;
} gf_corridor_logic;

gf_corridor_player gf_corridor_default_player(void);
gf_corridor_logic gf_corridor_default_logic(void);

/* ---- Verifying ---- */

typedef struct {
    int requirement;
    const char *statement;
    bool holds;
    double distance; /* m that the player must cover first; all three are null if the machine fails
                        it */
    double time;     /* s that this takes at top speed */
    double margin;   /* s left after loading */
} gf_corridor_requirement;

/* Where a finding shows: a line from `eye` to `target`, or a spot if the two are the same. */
typedef struct {
    const char *code;
    gf_vec2 eye, target; /* m */
} gf_corridor_witness;

enum { GF_CORRIDOR_REQUIREMENTS = 4, GF_CORRIDOR_MAX_WITNESSES = 40, GF_CORRIDOR_MAX_STEPS = 64 };

typedef struct {
    bool passed;
    int errors;                  /* not counting their consequences */
    double max_load_time;        /* s from Front until the player can enter the sub */
    double max_unseen_load_time; /* s from Front or Back until the new main's place can be seen */
    double max_unload_time;  /* s from Start until what it removed can be seen or spawned over */
    double max_player_speed; /* m/s; 0 if no speed passes, and null if any does */
    double unseen_distance;  /* m that the player walks in max_unseen_load_time */
    int machine_states;      /* reached by the search of every walk */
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

typedef struct {
    bool hidden;
    double unseen_distance; /* m that the player can overshoot before the two views differ */
    gf_vec2 eye, target;    /* m: that first difference, at the trigger's end */
} gf_corridor_warp_check;

typedef struct {
    bool passed;
    int errors;             /* not counting their consequences */
    int sightings;          /* the warps that can be seen */
    double unseen_distance; /* m: the least of any warp's */
    double
        max_player_speed; /* m/s at this frame rate; 0 if no speed passes, and null if any does */
    gf_corridor_warp_check warps[GF_CORRIDOR_MAX_WARPS];
} gf_corridor_warp_proof;

/* Proves that no warp can be seen, or lands in a trigger or off the floor. The load and unload
 * times play no part. */
bool gf_corridor_verify_warps(const gf_corridor_warp_layout *layout,
                              const gf_corridor_player *player, const gf_run *run,
                              gf_corridor_warp_proof *proof, gf_error *error);

/* ---- Generating ---- */

typedef enum { GF_CORRIDOR_EITHER = -1, GF_CORRIDOR_LEFT, GF_CORRIDOR_RIGHT } gf_corridor_turn;

/* Two Z shapes with right angles. Any length but the width may be GF_AUTO. */
typedef struct {
    double width;             /* m from wall to wall */
    double hall_length;       /* m between the centre lines of the main's legs */
    double leg_length;        /* m from each of the main's portals to the hall */
    double stage_length;      /* m of anomaly zone, in the middle of the hall */
    double jog;               /* m between the centre lines of the sub's legs */
    double sub_leg_length;    /* m from each of the sub's portals to the jog */
    double trigger_inset;     /* m from the entry to Back's centre, and from Front's to the exit */
    double start_gap;         /* m from Back's centre to Start's */
    double trigger_thickness; /* m */
    gf_corridor_turn hall_turn, jog_turn; /* the way into each */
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

/* The same for a warp loop, which is the main alone, with a forward warp and a turned one for going
 * back. A leg runs from the middle of a passage to the hall, and `start_gap` from the turned warp's
 * trigger to where both land. The sub's members and `trigger_inset` must stay open. */
bool gf_corridor_solve_warps(gf_corridor_shape *shape, const gf_corridor_player *player,
                             gf_error *error);
bool gf_corridor_build_warps(const gf_corridor_shape *shape, gf_corridor_warp_layout *layout,
                             gf_error *error);

/* ---- The game ---- */

enum { GF_CORRIDOR_MAX_ANOMALIES = 1024 };

typedef struct {
    char name[64];
    double weight;      /* its share of the draws, against the others' */
    double difficulty;  /* the chance of missing it; GF_AUTO for the rules' miss_rate */
    double caught_rate; /* the chance that it catches the player; GF_AUTO for the rules' */
} gf_corridor_anomaly;

typedef struct {
    size_t count;
    gf_corridor_anomaly anomalies[GF_CORRIDOR_MAX_ANOMALIES];
} gf_corridor_pool;

typedef struct {
    int goal;        /* right answers in a row that win */
    bool final_gate; /* after the goal, only a clean corridor leads out */
    bool repeats;    /* an anomaly that was found may return before all are */
    int anomalies;   /* how many, all alike, where there is no pool */
    int force_after; /* clean corridors in a row that force an anomaly, or GF_NONE_INT */

    /* Chances, from 0 to 1. */
    double anomaly_rate;     /* that a corridor has an anomaly */
    double miss_rate;        /* of walking on past one */
    double false_alarm_rate; /* of turning back from none */
    double caught_rate;      /* that one catches the player */
} gf_corridor_rules;

typedef struct {
    int64_t games;
    int64_t max_corridors; /* at which a game is stopped */
} gf_corridor_trials;

typedef struct {
    int64_t games_played;      /* fewer than were asked for, if most would be stopped */
    int64_t capped_games;      /* stopped; if any were, the means are only lower bounds */
    double expected_corridors; /* exact; null where there is no closed form, or no way to win */
    double mean_corridors, mean_corridors_low, mean_corridors_high; /* with its 95 % interval */
    double sd_corridors;
    double mean_anomalies, mean_anomalies_seen; /* met in a game: all, and different ones */
    double mean_mistakes, mean_caught;          /* times in a game */
    double percentiles[101]; /* of the corridors in a game; null where the cap cut them off */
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

/* ---- Walking: one player's events, in constant memory ---- */

typedef enum {
    GF_CORRIDOR_PLAN,   /* z up, right-handed */
    GF_CORRIDOR_UNREAL, /* z up, left-handed */
    GF_CORRIDOR_UNITY,  /* y up, left-handed */
    GF_CORRIDOR_GODOT   /* y up, right-handed, as glTF is */
} gf_corridor_engine;

/* The engine's own is cm for Unreal, and else m. */
enum { GF_CORRIDOR_ENGINE_UNITS = -1, GF_CORRIDOR_METRES, GF_CORRIDOR_CENTIMETRES };

/* Zero is the plan's own axes, in metres. */
typedef struct {
    gf_corridor_engine engine;
    int units; /* one of the above */
} gf_corridor_axes;

/* One segment of the chain. Main k has the place 2k, and the sub that follows it 2k + 1. */
typedef struct {
    int place;
    int heading; /* 1, or -1 if it is turned 180 degrees */
} gf_corridor_instance;

typedef enum {
    GF_CORRIDOR_TOUCHED,
    GF_CORRIDOR_JUDGED,
    GF_CORRIDOR_SPAWNED,
    GF_CORRIDOR_REMOVED,
    GF_CORRIDOR_WAS_RESET,
    GF_CORRIDOR_WAS_WARPED
} gf_corridor_event_kind;

/* Text that does not apply is NULL, and the rest lasts only as long as the callback. */
typedef struct {
    double t; /* s */
    gf_corridor_event_kind event;
    const char *trigger, *segment; /* "front" or "warp 1"; "M0" or "S-1" */
    gf_vec3
        position;   /* in the config's axes: of the trigger, the segment's origin or the landing */
    double yaw_deg; /* about the up axis */
    const char *verdict, *anomaly;     /* "right", "wrong" or "won"; a name from the pool */
    int count;                         /* right answers in a row */
    const char *window, *removal_list; /* the live segments, and those that Start will remove */
    gf_corridor_instance instance;
} gf_corridor_event;

typedef struct {
    const gf_corridor_layout *layout; /* prepared */
    const gf_corridor_player *player;
    const gf_corridor_logic *logic;
    const gf_corridor_rules *rules;
    const gf_corridor_pool *pool; /* may be NULL */
    gf_corridor_axes axes;        /* of traces and events */
    gf_vec3 origin;               /* of the plan, in those axes and their unit */

    /* False from `on_event` ends the walk; from `on_step`, only those calls. A step's position is
     * on the plan, in m, and is null where the player jumps. */
    bool (*on_event)(void *context, const gf_corridor_event *event);
    bool (*on_step)(void *context, gf_vec2 position);
    void *context;

    /* A prepared warp layout, or NULL. It takes the place of the layout, logic, rules and pool. */
    const gf_corridor_warp_layout *warps;
} gf_corridor_walk_config;

/* Who walks, if there is no trace. */
typedef struct {
    const char *script; /* choices, such as "FFB"; NULL for a seeded wanderer */
    int corridors;      /* to walk; GF_AUTO_INT for the script once, or 10 */
    double turn_rate;   /* the wanderer's chance of turning round at each step */
} gf_corridor_walker;

typedef struct {
    bool clean;        /* nothing was seen, and the machine held */
    int64_t corridors; /* new mains entered, or warps taken */
    int64_t verdicts, spawns, removals, resets, sightings;
    int max_live;             /* segments at once */
    double duration;          /* s */
    gf_vec3 last_main;        /* the origin of the current main, in the config's axes */
    double furthest;          /* m: the largest coordinate of any seam */
    double float32_corridors; /* straight on, before 32-bit positions can open seams */
} gf_corridor_walk_result;

gf_corridor_walker gf_corridor_default_walker(void);

/* `walker` may be NULL for the default. What the player could see is a finding. */
bool gf_corridor_walk(const gf_corridor_walk_config *config, const gf_corridor_walker *walker,
                      const gf_run *run, gf_corridor_walk_result *result, gf_error *error);

/* Walks a file: a trace of t, x, y and z, or a script that takes the place of the walker's.
 * `format` is a word such as "csv", or NULL to detect it. */
bool gf_corridor_replay(const gf_corridor_walk_config *config, const gf_corridor_walker *walker,
                        const gf_source *source, const char *format, const gf_run *run,
                        gf_corridor_walk_result *result, gf_error *error);

/* ---- Presets and config files ---- */

/* One file holds the parameters of all these structs. Pass each on to the call that takes it. */
typedef struct {
    gf_corridor_player player;
    gf_corridor_logic logic;
    gf_corridor_shape shape;
    gf_corridor_rules rules;
    gf_corridor_trials trials;
    gf_corridor_axes axes;
    gf_corridor_walker walker;
} gf_corridor_config;

gf_corridor_config gf_corridor_default_config(void);

/* Each lays its values over `config`, which stays as it was if the call fails. The source is a
 * config file, or a report that `corridorgen --json` wrote. A key that is no member, such as
 * `layout`, gives a finding. `strings` keeps the walker's script, and may be NULL if there is none.
 */
bool gf_corridor_config_read(const gf_source *source, gf_corridor_config *config,
                             gf_strings *strings, gf_findings *findings, gf_error *error);
bool gf_corridor_preset(const char *name, gf_corridor_config *config, gf_strings *strings,
                        gf_error *error);

GF_END_DECLS

#endif
