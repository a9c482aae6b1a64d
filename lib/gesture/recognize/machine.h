/* One state machine, which makes gestures of the fingers that it is given:
 *
 *   fingers.c        keeps the fingers and the timers, and makes the machine's inputs
 *   state_machine.c  the states, and what each does with each input, using:
 *     stroke.c         one finger: long press, swipe and flick
 *     taps.c           taps, and pairing them
 *     multi_touch.c    a group of fingers: swipe, pinch and rotate
 *   emit.c           hands gestures and the game's events to the sink */
#ifndef GF_GESTURE_RECOGNIZE_MACHINE_H
#define GF_GESTURE_RECOGNIZE_MACHINE_H

#include "gesture/recognize/frame_clock.h"
#include "gesture/recognize/tracker.h"
#include "gesture/recognize/velocity.h"

/* Far below any real distance, and above the rounding that a change of scale brings. */
#define GF_GESTURE_EPSILON 1e-9

typedef enum {
    GF_STATE_IDLE,
    GF_STATE_PRESSED, /* one finger, which may yet be anything */
    GF_STATE_HELD,    /* its long press has fired */
    GF_STATE_SWIPING,
    GF_STATE_TWO,
    GF_STATE_ONE_LEFT, /* of two that have made no gesture so far */
    GF_STATE_MANY,
    GF_STATE_SPENT, /* the gesture is over, but some fingers have yet to lift */
    GF_STATES
} gf_gesture_state;

typedef enum {
    GF_INPUT_PRESS,
    GF_INPUT_MOVE,
    GF_INPUT_RELEASE,
    GF_INPUT_HOLD, /* the long press timer */
    GF_INPUT_CANCEL,
    GF_INPUT_LOSE,
    GF_INPUTS
} gf_gesture_input;

typedef struct {
    int64_t contact, id;
    int64_t landed_ns, moved_ns;
    gf_vec2 origin, at;
    gf_vec2 dispatched; /* where the game last heard that it was */
    bool moved;         /* a move has come since the machine last looked */
    bool credited;      /* it has had a part in some gesture */
    bool lifting;       /* its release has come, and waits for the end of the frame */
} gf_gesture_finger;

/* All that happens from the first press until no finger is down. */
typedef struct {
    int64_t start_ns;
    gf_vec2 origin;
    int max_fingers;
    bool recognized, may_tap;
    gf_gesture_reason reason; /* to give if it ends unrecognised */
    gf_gesture_test failed;
} gf_gesture_touch;

/* The path of a finger that is alone. */
typedef struct {
    int64_t start_ns, swiping_since_ns, held_since_ns;
    gf_vec2 origin, at, held_at;
    double max_distance; /* the farthest that it has been from its origin */
    bool may_flick;

    /* For swipes that fire on the way: where the present leg began, and how the last one went. */
    gf_vec2 corner;
    int64_t corner_ns;
    gf_gesture_direction heading;

    gf_gesture_history history;
} gf_gesture_stroke;

/* Several fingers. Peaks are kept, so that a pinch out and back is still a pinch. */
typedef struct {
    int64_t start_ns, formed_ns;
    int fingers;
    bool interrupts_swipe;
    bool follows_stroke; /* its first finger was alone, and might have made a swipe */
    gf_vec2 last[2];     /* where a pair was in the previous frame */
    int64_t moves,
        echoes; /* frames in which it moved, and one finger went where the other had been */
    gf_vec2 centre, travel;
    gf_vec2 first_axis, axis; /* from the first finger to the second */
    double first_span, span, angle;
    double peak_travel, peak_shared_travel, peak_stretch, peak_angle, peak_arc, peak_distance;
} gf_gesture_group;

/* The last tap, while it has no partner. */
typedef struct {
    bool present, held_back;
    bool followed; /* the present touch came soon and near enough to be its partner */
    bool consumed; /* and has been counted as that already */
    int64_t down_ns, up_ns, due_ns;
    gf_vec2 down_at;
    gf_gesture tap;
    gf_gesture_test pairing;
} gf_gesture_first_tap;

/* What the thresholds were held against, for one finger from its press to its release. */
typedef struct {
    bool alone; /* if not, the rest means nothing */
    double hold_time, drift;
    double
        tap_gap; /* as double_tap_time counts it; null unless it is near the still touch before */
    double release_speed;
} gf_gesture_measures;

typedef void gf_gesture_gauge(void *context, const gf_gesture_measures *touch);

typedef struct {
    int64_t down_ns, up_ns;
    gf_vec2 at;
    bool present;
} gf_gesture_still_touch;

typedef struct {
    gf_gesture_config config;    /* resolved */
    const char *swipe_threshold; /* the name under which the user knows swipe_slop */
    gf_gesture_sink sink;
    gf_findings *findings;
    gf_gesture_gauge *gauge; /* may be NULL; gets the sink's context */
    gf_gesture_faults *faults;
    const gf_gesture_frame_clock *clock;

    int region;          /* whose fingers it takes */
    int64_t id, contact; /* of the last one that it took */

    gf_gesture_state state;
    uint8_t edges_taken[GF_STATES][GF_INPUTS]; /* a bit for each next state, for the tests */
    int64_t hold_due_ns, gap_ns;

    int frame_movers;    /* how many fingers have moved in this frame */
    bool frame_compared; /* two fingers have been shown to the machine in it */
    bool unsettled;      /* a finger has a position that the machine has not seen */

    gf_gesture_finger fingers[GF_GESTURE_MAX_FINGERS]; /* in order of landing */
    int count, lifting;
    gf_gesture_finger lifted; /* the one that a release, cancel or loss has just removed */

    gf_gesture_touch touch;
    gf_gesture_stroke stroke;
    gf_gesture_group group;
    gf_gesture_first_tap first_tap;
    gf_gesture_still_touch last_still; /* kept only for the gauge */
} gf_gesture_machine;

/* ---- fingers.c */

gf_gesture_finger *gf_gesture_finger_of(gf_gesture_machine *m, int64_t contact);
/* Takes a step of one of its fingers, or one that belongs to no finger. */
void gf_gesture_take_step(gf_gesture_machine *m, const gf_gesture_step *step);
void gf_gesture_end_frame(gf_gesture_machine *m);

static inline double gf_gesture_seconds_since(const gf_gesture_machine *m, int64_t from_ns)
{
    return (double)(m->clock->now_ns - from_ns) / 1e9;
}

static inline bool gf_gesture_exceeds(gf_gesture_test test)
{
    return test.measured > test.limit + GF_GESTURE_EPSILON;
}

static inline void gf_gesture_count_fault(gf_gesture_machine *m, gf_gesture_fault fault)
{
    gf_gesture_faults_add(m->faults, fault, m->clock->now_ns);
}

/* ---- state_machine.c. The fingers already include one that is pressed, and lack one that has
 * left. */

void gf_gesture_transition(gf_gesture_machine *m, gf_gesture_input input);
bool gf_gesture_has_edge(gf_gesture_state from, gf_gesture_input input, gf_gesture_state to);

/* ---- stroke.c */

/* A stroke that is cut off, by a second finger or a lost release, counts as not released. */
typedef enum { GF_NOT_RELEASED, GF_RELEASED } gf_gesture_stroke_end;

void gf_gesture_stroke_begin(gf_gesture_machine *m);
void gf_gesture_stroke_follow(gf_gesture_machine *m);
/* Carries the stroke on with the one finger that is left of two, if they look like one. */
bool gf_gesture_stroke_hand_over(gf_gesture_machine *m);
bool gf_gesture_stroke_is_swipe(const gf_gesture_machine *m, gf_gesture_stroke_end end);
/* With swipe_at distance, fires a swipe if the finger has gone far enough in a new direction. */
void gf_gesture_stroke_steer(gf_gesture_machine *m);
/* How far it has strayed, and how fast it is leaving, as a tap and a flick are judged. */
double gf_gesture_stroke_drift(const gf_gesture_machine *m);
double gf_gesture_stroke_release_speed(gf_gesture_machine *m);
void gf_gesture_stroke_arm_hold(gf_gesture_machine *m);
void gf_gesture_stroke_fire_hold(gf_gesture_machine *m);
void gf_gesture_stroke_report_hold(gf_gesture_machine *m);
void gf_gesture_stroke_report_swipe(gf_gesture_machine *m, gf_gesture_stroke_end end);

/* ---- taps.c */

void gf_gesture_taps_press(gf_gesture_machine *m);
/* Whether a double tap has taken the present touch, which then makes no tap or swipe. */
bool gf_gesture_taps_own_touch(const gf_gesture_machine *m);
/* Judges a touch that has just ended within `max_distance` of where it began. */
void gf_gesture_taps_classify(gf_gesture_machine *m, gf_gesture_kind kind, double max_distance);
/* No partner is coming for the last tap. */
void gf_gesture_taps_give_up(gf_gesture_machine *m);
/* The wait for one is over, so a tap that was held back is passed on. */
void gf_gesture_taps_release_held(gf_gesture_machine *m);

/* ---- multi_touch.c */

gf_vec2 gf_gesture_group_centre(const gf_gesture_machine *m);
void gf_gesture_group_begin(gf_gesture_machine *m, int64_t start_ns);
/* Goes on with other fingers, without taking the jump of their centre for movement. */
void gf_gesture_group_regroup(gf_gesture_machine *m);
void gf_gesture_group_follow(gf_gesture_machine *m);
double gf_gesture_group_scale(const gf_gesture_group *group);
/* Reports the gestures that the group has made; false if there are none. */
bool gf_gesture_group_classify(gf_gesture_machine *m);
void gf_gesture_group_report_interrupted_swipe(gf_gesture_machine *m);

/* ---- emit.c */

/* A gesture that is decided now, with nothing optional filled in. */
gf_gesture gf_gesture_make(const gf_gesture_machine *m, gf_gesture_kind kind, int64_t start_ns,
                           int fingers, gf_vec2 at);
gf_gesture_direction gf_gesture_direction_of(const gf_gesture_machine *m, gf_vec2 travel);

/* Rows. */
void gf_gesture_emit(gf_gesture_machine *m, const gf_gesture *gesture);
void gf_gesture_emit_unrecognized(gf_gesture_machine *m, gf_gesture_reason reason, int64_t start_ns,
                                  gf_vec2 at);
/* The game's events. */
void gf_gesture_dispatch_gesture(gf_gesture_machine *m, const gf_gesture *gesture);
void gf_gesture_dispatch_finger(gf_gesture_machine *m, const char *name,
                                const gf_gesture_finger *finger);
void gf_gesture_dispatch_moves(gf_gesture_machine *m);
/* Both. */
void gf_gesture_emit_and_dispatch(gf_gesture_machine *m, const gf_gesture *gesture);

#endif
