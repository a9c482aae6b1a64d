/* Touch gestures: read a log of fingers, recognise what they did, and tune the thresholds.
 *
 * The recogniser works in dp (1/160 inch, which is also a CSS pixel), with y down. A log is in its
 * device's own units, and knows how to convert them. */
#ifndef GAMEFEEL_GESTURE_H
#define GAMEFEEL_GESTURE_H

#include <gamefeel/gamefeel.h>

GF_BEGIN_DECLS

enum { GF_GESTURE_MAX_FINGERS = 10, GF_GESTURE_MAX_REGIONS = 16 };

/* ---- Events: what a device reports ---- */

typedef enum {
    GF_PHASE_DOWN,
    GF_PHASE_MOVE,
    GF_PHASE_UP,
    GF_PHASE_CANCEL,
    GF_PHASE_WHEEL,
    GF_PHASE_TICK /* nothing changed, but the clock has come this far */
} gf_gesture_phase;

typedef enum { GF_BUTTON_NONE, GF_BUTTON_LEFT, GF_BUTTON_RIGHT } gf_gesture_button;

/* Events with the same time make one frame. */
typedef struct {
    int64_t time_ns; /* within 4e18 of zero */
    gf_gesture_phase phase;
    gf_gesture_button button; /* for a mouse, in place of an id */
    int64_t id;
    gf_vec2 at;                /* in dp or the log's units; GF_NULL if not given */
    double delta;              /* of a wheel; positive zooms in */
    uint32_t labels;           /* 1 << kind for each gesture that the player meant here */
    uint16_t label_directions; /* 1 << direction for each that those may have; 0 for any */
    bool time_assumed;         /* counted in frames, so the pause before it is unknown */
} gf_gesture_event;

/* ---- Gestures ---- */

typedef enum {
    GF_GESTURE_TAP,
    GF_GESTURE_DOUBLE_TAP,
    GF_GESTURE_LONG_PRESS,
    GF_GESTURE_SWIPE,
    GF_GESTURE_FLICK,
    GF_GESTURE_TWO_FINGER_TAP,
    GF_GESTURE_TWO_FINGER_SWIPE,
    GF_GESTURE_PINCH,
    GF_GESTURE_ROTATE,
    GF_GESTURE_MULTI_FINGER_SWIPE,
    GF_GESTURE_UNRECOGNIZED
} gf_gesture_kind;

enum { GF_GESTURE_KINDS = GF_GESTURE_UNRECOGNIZED + 1 };
extern const char *const gf_gesture_kind_names[];

typedef enum {
    GF_GESTURE_NO_DIRECTION = -1,
    GF_GESTURE_LEFT,
    GF_GESTURE_RIGHT,
    GF_GESTURE_UP,
    GF_GESTURE_DOWN,
    GF_GESTURE_IN,
    GF_GESTURE_OUT,
    GF_GESTURE_CLOCKWISE,
    GF_GESTURE_ANTICLOCKWISE,
    GF_GESTURE_UP_LEFT,
    GF_GESTURE_UP_RIGHT,
    GF_GESTURE_DOWN_LEFT,
    GF_GESTURE_DOWN_RIGHT
} gf_gesture_direction;

/* Why a touch made no gesture. */
typedef enum {
    GF_REASON_NONE = -1,
    GF_REASON_HELD_TOO_LONG,
    GF_REASON_MOVED_TOO_FAR,
    GF_REASON_OUTSIDE_REGION,
    GF_REASON_TOO_MANY_FINGERS,
    GF_REASON_OTHER_FINGER_DOWN,
    GF_REASON_CANCELLED,
    GF_REASON_NEVER_PRESSED,
    GF_REASON_NEVER_RELEASED
} gf_gesture_reason;

/* A measurement, and the threshold that it was held against. */
typedef struct {
    const char *threshold;  /* a member of gf_gesture_config, or NULL if none had a say */
    double measured, limit; /* in its unit */
} gf_gesture_test;

/* What does not apply to a kind is GF_NULL. */
typedef struct {
    gf_gesture_kind kind;
    int fingers;
    double start;             /* when its first finger landed, in seconds */
    double t;                 /* when it was decided, in seconds */
    double end;               /* when the fingers had finished it, in seconds */
    gf_vec2 at;               /* where they were by then, in dp */
    gf_vec2 travel, velocity; /* dp, and dp/s at release */
    gf_gesture_direction direction;
    double scale, angle_deg; /* of a pinch, above 1 outwards; of a rotation, clockwise */
    gf_gesture_reason reason;
    gf_gesture_test decided_by; /* the test that failed, or that passed most narrowly */
    int region; /* its place among the config's `regions`, from 1; 0 if it began in none */
} gf_gesture;

/* What the controller hands to the game, frame by frame. */
typedef struct {
    double t; /* s */
    int64_t frame;
    const char *
        name; /* "press", "release", "cancel" or a gesture's; "move" if swipes fire at a distance */
    int fingers;
    int64_t id;                        /* GF_NULL_INT64 unless it concerns one finger */
    gf_vec2 at, step, total, velocity; /* dp, and dp/s */
    double scale;                      /* of a pinch so far */
    int region;                        /* as in a gesture */
} gf_gesture_dispatch;

/* ---- Recognising ---- */

typedef enum {
    GF_VELOCITY_LSQ2,
    GF_VELOCITY_FLUTTER,
    GF_VELOCITY_IMPULSE,
    GF_VELOCITY_LAST,
    GF_VELOCITY_MEAN,
    GF_VELOCITY_OVERALL
} gf_gesture_velocity;

typedef enum {
    GF_DOUBLE_TAP_IMMEDIATE,
    GF_DOUBLE_TAP_EXCLUSIVE,
    GF_DOUBLE_TAP_OFF
} gf_gesture_double_tap;

typedef enum { GF_UP_TO_DOWN, GF_UP_TO_UP, GF_DOWN_TO_DOWN } gf_gesture_interval;
typedef enum { GF_EACH_FRAME, GF_FIRST_MOVE, GF_EACH_MOVE } gf_gesture_update;
typedef enum { GF_SWIPE_AT_RELEASE, GF_SWIPE_AT_DISTANCE } gf_gesture_swipe_at;

/* GF_NONE turns a limit, or its gesture, off. */
typedef struct {
    double tap_time;           /* s: the longest that a tap may be held */
    double tap_slop;           /* dp: the farthest that it may stray */
    double swipe_slop;         /* dp: straying farther starts a swipe; GF_AUTO for tap_slop */
    double long_press_time;    /* s */
    double long_press_slop;    /* dp; GF_AUTO for tap_slop */
    gf_list long_press_region; /* dp: left, top, right, bottom; empty for anywhere */
    double flick_speed;        /* dp/s: a faster release is a flick too */
    gf_gesture_velocity velocity;
    double fps;          /* Hz: the game's frames; GF_NONE for the device's */
    double dropout_time; /* s: a finger that is back sooner never left */

    gf_gesture_double_tap double_tap;
    double double_tap_time;     /* s, over double_tap_interval */
    double double_tap_distance; /* dp between the two taps */

    double pinch_slop;      /* dp of change in the distance between two fingers */
    double rotate_slop_deg; /* of turn in the line between them */
    double pinch_ratio;     /* the share of their travel that either must also reach */
    double chord_time;      /* s: fingers that land this close make one gesture */
    double handover_time;   /* s: a swipe carries on through a briefer second contact */
    double wheel_scale;     /* of the pinch for one turn of a wheel */

    /* Where platforms differ in their rules, rather than in their numbers. */
    bool strict_limits;   /* a tap must be under each limit, not merely at it */
    bool round_positions; /* to whole dp */
    bool slop_at_release; /* a tap is measured where it lifts, not at its farthest */
    bool swipe_after_long_press;
    gf_gesture_interval double_tap_interval;
    double double_tap_min_gap;    /* s from the first release to the second press */
    double double_tap_min_period; /* s between the presses */
    bool double_tap_on_down;      /* it is decided at the second press */
    double flick_distance;        /* dp that the samples of a flick must span */
    double max_flick_speed;       /* dp/s: a faster release is reported at this */
    bool flick_per_axis;          /* those speeds apply to each axis */
    bool diagonal_flick;          /* dx may equal dy exactly */
    bool overshoot_flick;         /* a fitted velocity counts even if the finger had stopped */
    gf_gesture_update two_finger_update;
    double pinch_min_span; /* dp: closer fingers do not pinch */
    bool two_finger_tap;
    bool last_finger_taps;       /* the last of several fingers may make a tap */
    bool double_tap_takes_touch; /* with double_tap_on_down, the second touch makes no tap or swipe
                                  */

    gf_gesture_swipe_at swipe_at;
    double swipe_distance; /* dp, for GF_SWIPE_AT_DISTANCE */
    int directions;        /* 4 or 8; 0 is 4 */
    bool independent_fingers;
    const char *regions; /* dp: "stick=left,top,right,bottom,fire=..."; NULL for none */
} gf_gesture_config;

gf_gesture_config gf_gesture_default_config(void);
gf_gesture_config gf_gesture_defaults(void); /* the same */

/* Each lays its values over `config`, which stays as it was if the call fails. The source is a
 * config file, or a report that `gesturereplay --json` wrote. A key that is no member, such as
 * `dpi`, gives a finding. `strings` keeps `regions`, and may be NULL if there are none. */
bool gf_gesture_config_read(const gf_source *source, gf_gesture_config *config, gf_strings *strings,
                            gf_findings *findings, gf_error *error);
bool gf_gesture_preset(const char *name, gf_gesture_config *config, gf_strings *strings,
                       gf_error *error);

/* Where the results go. Any member may be NULL. A gesture comes once its
 * fingers have finished it; a release is passed on only after `dropout_time` of further events. */
typedef struct {
    void (*gesture)(void *context, const gf_gesture *gesture);
    void (*dispatch)(void *context, const gf_gesture_dispatch *dispatch);
    void *context;
} gf_gesture_sink;

typedef struct gf_gesture_recognizer gf_gesture_recognizer;

/* `findings`, which may be NULL, receives near misses and the device's misbehaviour. */
gf_gesture_recognizer *gf_gesture_recognizer_new(const gf_gesture_config *config,
                                                 gf_gesture_sink sink, gf_findings *findings,
                                                 gf_error *error);
void gf_gesture_recognizer_free(gf_gesture_recognizer *recognizer);

/* Takes events in dp, in any state of disrepair. Call `finish` once, after the last. */
void gf_gesture_feed(gf_gesture_recognizer *recognizer, const gf_gesture_event *event);
void gf_gesture_finish(gf_gesture_recognizer *recognizer);

/* ---- Reading logs ---- */

typedef enum { GF_TIME_AUTO = -1, GF_TIME_S, GF_TIME_MS, GF_TIME_US, GF_TIME_NS } gf_gesture_clock;

/* What is GF_AUTO or NULL is found from the log. */
typedef struct {
    const char *format;  /* "jsonl", "csv", "browser", "godot", "getevent" and so on */
    double units_per_dp; /* the log's units in one dp */
    double dpi;          /* pixels per inch */
    gf_vec2 screen;      /* pixels */
    const char *axes;    /* the path of the output of `getevent -lp` */
    const char *device;  /* its name or path, in an evdev log of several */
    bool y_up;
    double sample_rate; /* Hz, for a log without times */
    gf_gesture_clock time_unit;
    /* Each is a name, or a number from 1. */
    const char *time_column, *phase_column, *id_column, *x_column, *y_column, *stroke_column;
    const char *phase_map; /* "1=down,3=move,2=up" */
} gf_gesture_log_config;

gf_gesture_log_config gf_gesture_default_log_config(void);
gf_gesture_log_config gf_gesture_log_defaults(void); /* the same */

typedef struct gf_gesture_log gf_gesture_log;

/* A log is read in constant memory. Its findings are complete once it has been read to the end.
 * The strings in `config` must outlive it. */
gf_gesture_log *gf_gesture_log_open(const gf_source *source, const gf_gesture_log_config *config,
                                    gf_findings *findings, gf_error *error);
void gf_gesture_log_close(gf_gesture_log *log);

/* The next event, in the log's own units. */
gf_read gf_gesture_log_next(gf_gesture_log *log, gf_gesture_event *event, gf_error *error);
/* Its units in one dp along each axis, and a position in dp. Both need an event to have been read.
 */
gf_vec2 gf_gesture_log_scale(const gf_gesture_log *log);
gf_vec2 gf_gesture_log_to_dp(const gf_gesture_log *log, gf_vec2 at);

/* ---- Scoring and tuning against what the player meant ---- */

/* A gesture that was meant at some moment from `start` to `t`, in seconds. */
typedef struct {
    double start, t;
    gf_gesture_kind kind;
    uint16_t directions; /* 1 << direction for each that it may have; 0 for any */
} gf_gesture_label;

/* A log held in memory, in dp, with its labels in order of `start`. */
typedef struct {
    const char *name;
    gf_gesture_event *events;
    size_t event_count;
    gf_gesture_label *labels;
    size_t label_count;
} gf_gesture_recording;

/* Reads a whole log, with the labels in a table of t and gesture, or if `labels` is NULL with those
 * in the log or in NAME.labels.csv beside it. The name is the source's own. Free it even on
 * failure. */
bool gf_gesture_recording_load(const gf_source *log, const gf_source *labels,
                               const gf_gesture_log_config *config, gf_findings *findings,
                               gf_gesture_recording *recording, gf_error *error);
void gf_gesture_recording_free(gf_gesture_recording *recording);

typedef struct {
    /* By label, then by result. The last row is "nothing meant", and the last column "nothing
     * recognised". */
    int64_t confusion[GF_GESTURE_KINDS][GF_GESTURE_KINDS];
    /* Seconds from each label's `t` to the decision that matched it. */
    double total_latency[GF_GESTURE_KINDS], max_latency;
    int64_t matched;
} gf_gesture_score;

/* Told of every label and gesture, paired where they belong together; either may be NULL. */
typedef struct {
    void (*pair)(void *context, const gf_gesture_label *label, const gf_gesture *gesture);
    void *context;
} gf_gesture_judge;

/* Adds one recording to `score`, which starts as {0}. A label may be `tolerance` seconds off. */
bool gf_gesture_score_add(gf_gesture_score *score, const gf_gesture_recording *recording,
                          const gf_gesture_config *config, double tolerance, gf_gesture_judge judge,
                          gf_findings *findings, gf_error *error);

typedef struct {
    int64_t labels, gestures, matched;
    double precision, recall, f1; /* 0 to 1 */
    double latency;               /* s, on average */
} gf_gesture_accuracy;

/* For the kinds in a mask of 1 << kind. */
gf_gesture_accuracy gf_gesture_accuracy_of(const gf_gesture_score *score, uint32_t kinds);
#define GF_GESTURE_ALL_KINDS ((UINT32_C(1) << GF_GESTURE_UNRECOGNIZED) - 1)

typedef struct {
    const char *thresholds; /* "tap_time,tap_slop"; NULL for all whose gestures have labels */
    int folds;              /* parts for cross-validation; 1 skips it */
} gf_gesture_tune_config;

gf_gesture_tune_config gf_gesture_default_tune_config(void);

enum { GF_GESTURE_MAX_THRESHOLDS = 8, GF_GESTURE_TUNE_SAMPLES = 64 };

typedef struct {
    double value, f1;
    int64_t matched, mistakes; /* labels that were met; labels and gestures that were not */
} gf_gesture_tune_sample;

/* Values are in `unit`. */
typedef struct {
    const char *name, *unit;
    double before, value;
    double low, high;   /* of the values that score as well; null where the logs set no bound */
    double passed_over; /* a value that scores better, on too little evidence; else null */
    gf_gesture_tune_sample
        samples[GF_GESTURE_TUNE_SAMPLES]; /* in order of value, with the others as tuned */
    int sample_count;
} gf_gesture_tuned_threshold;

/* It owns nothing. */
typedef struct {
    gf_gesture_config config;
    gf_gesture_accuracy before, after;
    gf_gesture_accuracy held_out; /* each part of the logs, under thresholds tuned on the rest */
    int folds;                    /* 0 if there was too little to divide */
    gf_gesture_tuned_threshold thresholds[GF_GESTURE_MAX_THRESHOLDS];
    int threshold_count;
} gf_gesture_tuning;

/* Moves the thresholds of `start` where the labels give clear reason to. A label may be `tolerance`
 * seconds off. `run` may be NULL. */
bool gf_gesture_tune(const gf_gesture_recording *recordings, size_t count,
                     const gf_gesture_config *start, double tolerance,
                     const gf_gesture_tune_config *config, const gf_run *run,
                     gf_gesture_tuning *tuning, gf_error *error);

/* ---- Generating labelled touches */

typedef struct {
    int64_t count;        /* of gestures */
    const char *gestures; /* "tap,flick"; NULL for every kind */
    double jitter;        /* dp: the standard deviation of each coordinate */
    double sloppiness;    /* multiplies how long taps last, and how far they slide */
    double fault_rate;    /* the chance of each fault, for each contact */
} gf_gesture_generate_config;

typedef struct {
    gf_gesture_generate_config config;
    double sample_rate;               /* Hz */
    gf_gesture_double_tap double_tap; /* decides how a pair of taps is labelled */
    int64_t seed;
    /* Takes each event, in dp; false stops the generator. It may be NULL. */
    bool (*take)(void *context, const gf_gesture_event *event);
    void *context;
} gf_gesture_generator;

gf_gesture_generator gf_gesture_default_generator(void);

/* `faults`, which may be NULL, is set to the number that were put in. */
bool gf_gesture_generate(const gf_gesture_generator *generator, int64_t *faults, gf_error *error);

GF_END_DECLS

#endif
