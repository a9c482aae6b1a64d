/* Fingers, frames and timers: all that stands between the tracker's steps and the machine. */
#include "gesture/recognize/recognizer.h"
#include "gesture/config.h"

#include <stdlib.h>

/* Logs round their times, so an event that is this late still belongs to the game frame. */
#define FRAME_TOLERANCE_NS 1000
/* A logger that stamps each finger as it gets to it spreads one frame over less than this. */
#define FRAME_SKEW_NS (4 * GF_MILLISECOND_NS)

gf_gesture_recognizer *gf_gesture_recognizer_new(const gf_gesture_config *config,
                                                 gf_gesture_sink sink, gf_findings *findings,
                                                 gf_error *error)
{
    if (!gf_gesture_config_check(config, error))
        return NULL;
    gf_gesture_recognizer *r = calloc(1, sizeof *r);
    if (!r) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    r->config = gf_gesture_resolve(config);
    r->swipe_threshold = isfinite(config->swipe_slop) ? "swipe_slop" : "tap_slop";
    r->sink = sink;
    r->findings = findings;
    r->hold_due_ns = r->first_tap.due_ns = GF_NEVER;
    /* In a slow game a finger is not at rest just because a whole frame has passed. */
    r->gap_ns = (int64_t)fmax(GF_VELOCITY_GAP_NS, 1e9 / config->fps + FRAME_TOLERANCE_NS);
    r->tracker.dropout_ns = gf_gesture_ns(config->dropout_time);
    r->tracker.dropout_distance = config->tap_slop;
    return r;
}

void gf_gesture_recognizer_free(gf_gesture_recognizer *recognizer)
{
    free(recognizer);
}

/* ---- Frames */

static int64_t game_frame_of(const gf_gesture_recognizer *r, int64_t time_ns)
{
    return (int64_t)ceil((double)(time_ns - r->frames_origin_ns - FRAME_TOLERANCE_NS) *
                         r->config.fps / 1e9);
}

/* When the game sees what happened at this time. */
static int64_t seen_at(const gf_gesture_recognizer *r, int64_t time_ns)
{
    if (isinf(r->config.fps))
        return time_ns;
    return r->frames_origin_ns + llrint((double)game_frame_of(r, time_ns) * 1e9 / r->config.fps);
}

int64_t gf_gesture_deadline(const gf_gesture_recognizer *r, int64_t from_ns, double seconds)
{
    return isinf(seconds) ? GF_NEVER : seen_at(r, from_ns + gf_gesture_ns(seconds));
}

static void set_clock(gf_gesture_recognizer *r, int64_t time_ns)
{
    if (time_ns == r->now_ns)
        return;
    r->now_ns = time_ns;
    r->frame = isinf(r->config.fps) ? r->frame + 1 : game_frame_of(r, time_ns);
}

static void start_clock(gf_gesture_recognizer *r, int64_t time_ns)
{
    r->started = true;
    r->frames_origin_ns = time_ns - time_ns % GF_SECOND_NS;
    r->now_ns = seen_at(r, time_ns);
    r->frame = isinf(r->config.fps) ? 0 : game_frame_of(r, time_ns);
}

/* Shows the machine where the fingers are now. */
static void flush_moves(gf_gesture_recognizer *r)
{
    if (!r->unsettled)
        return;
    if (r->count != 2 || !r->frame_compared || r->config.two_finger_update != GF_FIRST_MOVE) {
        gf_gesture_transition(r, GF_INPUT_MOVE);
        bool moved = false;
        for (int i = 0; r->sink.dispatch && i < r->count; i++)
            moved |= r->fingers[i].moved;
        if (moved)
            gf_gesture_dispatch_moves(r);
    }
    r->frame_compared = r->count == 2;
    r->unsettled = false;
    for (int i = 0; i < r->count; i++)
        r->fingers[i].moved = false;
}

static void remove_finger(gf_gesture_recognizer *r, gf_gesture_finger *finger, gf_gesture_input how)
{
    r->lifted = *finger;
    r->count--;
    memmove(finger, finger + 1, (size_t)(r->fingers + r->count - finger) * sizeof *finger);
    gf_gesture_dispatch_finger(r, how == GF_INPUT_RELEASE ? "release" : "cancel", &r->lifted);
    gf_gesture_transition(r, how);
}

/* Releases wait for this, so that fingers which lift together are measured together. */
static void flush_releases(gf_gesture_recognizer *r)
{
    flush_moves(r);
    for (int i = 0; r->lifting > 0;) {
        if (r->fingers[i].lifting) {
            r->lifting--;
            remove_finger(r, &r->fingers[i], GF_INPUT_RELEASE);
        } else {
            i++;
        }
    }
}

static void end_frame(gf_gesture_recognizer *r)
{
    flush_releases(r);
    if (r->frame_movers > 1)
        gf_gesture_count_fault(r, GF_FAULT_SHARED_FRAME);
    r->frame_movers = 0;
    r->frame_compared = false;
}

/* A long press that is due at the moment of an event comes first. A held tap comes after, since a
 * press at exactly double_tap_time still pairs with it. */
static void run_timers(gf_gesture_recognizer *r, int64_t until_ns)
{
    if (r->first_tap.due_ns < until_ns && r->first_tap.due_ns <= r->hold_due_ns) {
        set_clock(r, r->first_tap.due_ns);
        gf_gesture_taps_release_held(r);
    }
    if (r->hold_due_ns <= until_ns && r->hold_due_ns != GF_NEVER) {
        set_clock(r, r->hold_due_ns);
        gf_gesture_transition(r, GF_INPUT_HOLD);
    }
}

static void end_recording(gf_gesture_recognizer *r)
{
    end_frame(r);
    run_timers(r, GF_NEVER);
    gf_gesture_taps_give_up(r);
    r->started = false;
}

/* ---- Steps */

static gf_gesture_finger *finger_of(gf_gesture_recognizer *r, int64_t contact)
{
    for (int i = 0; i < r->count; i++)
        if (r->fingers[i].contact == contact)
            return &r->fingers[i];
    return NULL;
}

static gf_vec2 position_of(const gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    return r->config.round_positions ? (gf_vec2){floor(step->at.x + 0.5), floor(step->at.y + 0.5)}
                                     : step->at;
}

static void press(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    flush_releases(r);
    if (r->count == GF_GESTURE_MAX_FINGERS)
        return;
    const gf_vec2 at = position_of(r, step);
    r->fingers[r->count++] =
        (gf_gesture_finger){step->contact, step->id, r->now_ns, GF_NEVER, at, at, at};
    gf_gesture_dispatch_finger(r, "press", &r->fingers[r->count - 1]);
    gf_gesture_transition(r, GF_INPUT_PRESS);
}

static void set_position(gf_gesture_recognizer *r, gf_gesture_finger *finger,
                         const gf_gesture_step *step)
{
    finger->at = position_of(r, step);
    finger->origin = gf_gesture_fill_unknown(finger->origin, finger->at);
    r->unsettled = true;
}

static void move(gf_gesture_recognizer *r, gf_gesture_finger *finger, const gf_gesture_step *step)
{
    set_position(r, finger, step);
    finger->moved = true;
    r->frame_movers += finger->moved_ns != r->now_ns && !step->mouse;
    finger->moved_ns = r->now_ns;
    /* Two mouse buttons are moved by one event, so they are never seen half way. */
    if (r->config.two_finger_update != GF_EACH_FRAME && r->count == 2 && !step->mouse)
        flush_moves(r);
}

static void release(gf_gesture_recognizer *r, gf_gesture_finger *finger,
                    const gf_gesture_step *step)
{
    set_position(r, finger, step);
    finger->lifting = true;
    r->lifting++;
    if (r->config.two_finger_update == GF_EACH_MOVE)
        flush_releases(r);
}

static void abort_finger(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    flush_releases(r);
    gf_gesture_finger *finger = finger_of(r, step->contact);
    if (finger)
        remove_finger(r, finger, step->kind == GF_STEP_CANCEL ? GF_INPUT_CANCEL : GF_INPUT_LOSE);
}

static void turn_wheel(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    if (step->delta == 0)
        return;
    flush_releases(r);
    gf_gesture pinch = gf_gesture_make(r, GF_GESTURE_PINCH, r->now_ns, 2, step->at);
    pinch.scale = step->delta > 0 ? r->config.wheel_scale : 1 / r->config.wheel_scale;
    pinch.direction = step->delta > 0 ? GF_GESTURE_OUT : GF_GESTURE_IN;
    gf_gesture_emit_and_dispatch(r, &pinch);
}

/* Whether a move is the rest of the present frame, although its time is a little later. */
static bool completes_frame(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    if (step->kind != GF_STEP_MOVE || r->frame_movers == 0 ||
        step->time_ns - r->now_ns >= FRAME_SKEW_NS || isfinite(r->config.fps) ||
        r->config.two_finger_update == GF_EACH_MOVE)
        return false;
    const gf_gesture_finger *finger = finger_of(r, step->contact);
    return finger && finger->moved_ns != r->now_ns;
}

static void enter_frame_of(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    if (step->kind == GF_STEP_RESTART)
        end_recording(r);
    if (!r->started)
        start_clock(r, step->time_ns);
    const int64_t time_ns = seen_at(r, step->time_ns);
    if (time_ns == r->now_ns || completes_frame(r, step))
        return;
    end_frame(r);
    run_timers(r, time_ns);
    set_clock(r, time_ns);
}

static void apply(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    enter_frame_of(r, step);
    gf_gesture_finger *finger = finger_of(r, step->contact); /* an eleventh has none */
    switch (step->kind) {
    case GF_STEP_PRESS:
        press(r, step);
        break;
    case GF_STEP_MOVE:
        if (finger)
            move(r, finger, step);
        break;
    case GF_STEP_RELEASE:
        if (finger)
            release(r, finger, step);
        break;
    case GF_STEP_CANCEL:
    case GF_STEP_LOST:
        abort_finger(r, step);
        break;
    case GF_STEP_STRAY:
        flush_releases(r);
        gf_gesture_emit_unrecognized(r, GF_REASON_NEVER_PRESSED, r->now_ns, step->at);
        break;
    case GF_STEP_WHEEL:
        turn_wheel(r, step);
        break;
    case GF_STEP_TICK:
    case GF_STEP_RESTART:
        break;
    }
}

static void drain(gf_gesture_recognizer *r)
{
    for (const gf_gesture_step *step; (step = gf_gesture_next_step(&r->tracker));)
        apply(r, step);
}

void gf_gesture_feed(gf_gesture_recognizer *recognizer, const gf_gesture_event *event)
{
    gf_gesture_track(&recognizer->tracker, event);
    drain(recognizer);
}

void gf_gesture_finish(gf_gesture_recognizer *recognizer)
{
    gf_gesture_track_end(&recognizer->tracker);
    drain(recognizer);
    end_recording(recognizer);
    gf_gesture_faults_report(&recognizer->tracker.faults, recognizer->findings);
}
