#include "gesture/recognize/recognizer.h"
#include "gesture/config.h"

#include <stdlib.h>

/* A logger that stamps each finger as it gets to it spreads one frame over less than this. */
#define FRAME_SKEW_NS (4 * GF_MILLISECOND_NS)

enum { MOST_MACHINES = GF_GESTURE_MAX_REGIONS + GF_GESTURE_MAX_FINGERS };

static gf_gesture_machine *end_of(gf_gesture_recognizer *r)
{
    return r->machines + r->machine_count;
}

static gf_gesture_machine *add_machine(gf_gesture_recognizer *r, const gf_gesture_machine *like)
{
    gf_gesture_machine *m = &r->machines[r->machine_count++];
    *m = (gf_gesture_machine){
        .config = like->config,
        .swipe_threshold = like->swipe_threshold,
        .sink = like->sink,
        .findings = like->findings,
        .gauge = like->gauge,
        .faults = &r->tracker.faults,
        .clock = &r->clock,
        .hold_due_ns = GF_NEVER,
        /* In a slow game a finger is not at rest just because a whole frame has passed. */
        .gap_ns = (int64_t)fmax(GF_VELOCITY_GAP_NS, 1e9 / like->config.fps + GF_FRAME_TOLERANCE_NS),
        .first_tap.due_ns = GF_NEVER,
    };
    return m;
}

gf_gesture_recognizer *gf_gesture_recognizer_new(const gf_gesture_config *config,
                                                 gf_gesture_sink sink, gf_findings *findings,
                                                 gf_error *error)
{
    gf_gesture_regions regions;
    if (!gf_gesture_config_check(config, error) ||
        !gf_gesture_parse_regions(config->regions, &regions, error))
        return NULL;
    const size_t machines = config->independent_fingers ? MOST_MACHINES : regions.count + 1;
    gf_gesture_recognizer *r = calloc(1, sizeof *r + machines * sizeof *r->machines);
    if (!r) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    r->regions = regions;
    r->clock.fps = config->fps;
    r->tracker.dropout_ns = gf_gesture_ns(config->dropout_time);
    r->tracker.dropout_distance = config->tap_slop;
    add_machine(r, &(gf_gesture_machine){gf_gesture_resolve(config),
                                         isfinite(config->swipe_slop) ? "swipe_slop" : "tap_slop",
                                         sink, findings});
    return r;
}

void gf_gesture_recognizer_free(gf_gesture_recognizer *recognizer)
{
    free(recognizer);
}

/* ---- Which machine a finger belongs to */

static int fingers_down(gf_gesture_recognizer *r)
{
    int count = 0;
    for (gf_gesture_machine *m = r->machines; m < end_of(r); m++)
        count += m->count - m->lifting;
    return count;
}

/* Some platforms number every touch afresh, so a lone finger with an id never seen before is taken
 * for the one that has just tapped there. */
static bool taps_again(const gf_gesture_machine *m, const gf_gesture_step *press)
{
    const gf_gesture_first_tap *first = &m->first_tap;
    return press->new_id && first->present &&
           gf_gesture_seconds_since(m, first->up_ns) <= m->config.double_tap_time &&
           gf_gesture_distance(first->down_at, press->at) <= m->config.double_tap_distance;
}

/* The machine that had this finger last, else a new one, else the one that has rested longest. */
static gf_gesture_machine *machine_for_finger(gf_gesture_recognizer *r, int region,
                                              const gf_gesture_step *press)
{
    const bool alone = fingers_down(r) == 0;
    gf_gesture_machine *tapped = NULL, *oldest = NULL;
    for (gf_gesture_machine *m = r->machines; m < end_of(r); m++) {
        if (m->count > m->lifting)
            continue;
        if (m->region == region && m->id == press->id)
            return m;
        if (m->region == region && alone && taps_again(m, press) &&
            (!tapped || m->contact > tapped->contact))
            tapped = m;
        if (!oldest || m->contact < oldest->contact)
            oldest = m;
    }
    if (tapped)
        return tapped;
    if (r->machine_count < MOST_MACHINES || !oldest)
        return add_machine(r, r->machines);
    gf_gesture_end_frame(oldest);
    gf_gesture_taps_give_up(oldest);
    return oldest;
}

static gf_gesture_machine *machine_for_region(gf_gesture_recognizer *r, int region)
{
    for (gf_gesture_machine *m = r->machines; m < end_of(r); m++)
        if (m->region == region)
            return m;
    return add_machine(r, r->machines);
}

static gf_gesture_machine *assign(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    const int region = gf_gesture_region_at(&r->regions, step->at);
    gf_gesture_machine *m = r->machines->config.independent_fingers
                                ? machine_for_finger(r, region, step)
                                : machine_for_region(r, region);
    gf_gesture_landings_add(&r->landings, region, step->at);
    m->region = region;
    m->id = step->id;
    m->contact = step->contact;
    return m;
}

static gf_gesture_machine *owner_of(gf_gesture_recognizer *r, int64_t contact)
{
    for (gf_gesture_machine *m = r->machines; m < end_of(r); m++)
        if (gf_gesture_finger_of(m, contact))
            return m;
    return NULL;
}

/* ---- Frames and timers */

/* Fires the first timer that is due, if any is. A long press that is due at the moment of an event
 * comes before it. A held tap comes after, since a press at exactly double_tap_time still pairs. */
static bool fire_timer(gf_gesture_recognizer *r, int64_t until_ns)
{
    gf_gesture_machine *tap = r->machines, *hold = r->machines;
    for (gf_gesture_machine *m = r->machines; m < end_of(r); m++) {
        tap = m->first_tap.due_ns < tap->first_tap.due_ns ? m : tap;
        hold = m->hold_due_ns < hold->hold_due_ns ? m : hold;
    }
    if (tap->first_tap.due_ns < until_ns && tap->first_tap.due_ns <= hold->hold_due_ns) {
        gf_gesture_clock_set(&r->clock, tap->first_tap.due_ns);
        gf_gesture_taps_release_held(tap);
        return true;
    }
    if (hold->hold_due_ns > until_ns || hold->hold_due_ns == GF_NEVER)
        return false;
    gf_gesture_clock_set(&r->clock, hold->hold_due_ns);
    gf_gesture_transition(hold, GF_INPUT_HOLD);
    return true;
}

static void run_until(gf_gesture_recognizer *r, int64_t time_ns)
{
    for (gf_gesture_machine *m = r->machines; m < end_of(r); m++)
        gf_gesture_end_frame(m);
    while (fire_timer(r, time_ns)) {
    }
}

static void end_recording(gf_gesture_recognizer *r)
{
    run_until(r, GF_NEVER);
    for (gf_gesture_machine *m = r->machines; m < end_of(r); m++)
        gf_gesture_taps_give_up(m);
    r->clock.started = false;
}

/* Whether a move is the rest of the present frame, although its time is a little later. */
static bool completes_frame(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    if (step->kind != GF_STEP_MOVE || step->time_ns - r->clock.now_ns >= FRAME_SKEW_NS ||
        isfinite(r->clock.fps))
        return false;
    gf_gesture_machine *m = owner_of(r, step->contact);
    return m && m->frame_movers > 0 && m->config.two_finger_update != GF_EACH_MOVE &&
           gf_gesture_finger_of(m, step->contact)->moved_ns != r->clock.now_ns;
}

static void enter_frame_of(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    if (step->kind == GF_STEP_RESTART)
        end_recording(r);
    if (!r->clock.started)
        gf_gesture_clock_start(&r->clock, step->time_ns);
    const int64_t time_ns = gf_gesture_seen_at(&r->clock, step->time_ns);
    if (time_ns == r->clock.now_ns || completes_frame(r, step))
        return;
    run_until(r, time_ns);
    gf_gesture_clock_set(&r->clock, time_ns);
}

/* ---- Steps */

/* NULL for an eleventh finger, and for the clock's own steps. */
static gf_gesture_machine *machine_for(gf_gesture_recognizer *r, const gf_gesture_step *step)
{
    if (step->kind == GF_STEP_PRESS)
        return fingers_down(r) < GF_GESTURE_MAX_FINGERS ? assign(r, step) : NULL;
    if (step->kind == GF_STEP_STRAY || step->kind == GF_STEP_WHEEL)
        return assign(r, step);
    return step->kind == GF_STEP_TICK ? NULL : owner_of(r, step->contact);
}

static void drain(gf_gesture_recognizer *r)
{
    for (const gf_gesture_step *step; (step = gf_gesture_next_step(&r->tracker));) {
        enter_frame_of(r, step);
        gf_gesture_machine *m = machine_for(r, step);
        if (m)
            gf_gesture_take_step(m, step);
    }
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
    gf_gesture_faults_report(&recognizer->tracker.faults, recognizer->machines->findings);
    gf_gesture_warn_of_empty_regions(&recognizer->regions, &recognizer->landings,
                                     recognizer->machines->findings);
}
