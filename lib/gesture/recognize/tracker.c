#include "gesture/recognize/tracker.h"
#include "gesture/units.h"

/* A press that is stamped this much too early begins another recording; less is a jittery clock. */
#define RESTART_BETWEEN_TOUCHES_NS (25 * GF_MILLISECOND_NS)
#define RESTART_IN_A_TOUCH_NS (250 * GF_MILLISECOND_NS)

static bool ring_has(const gf_gesture_id_ring *ring, int64_t id)
{
    for (size_t i = 0; i < gf_min_size(ring->added, GF_REMEMBERED_IDS); i++)
        if (ring->ids[i] == id)
            return true;
    return false;
}

static void ring_add(gf_gesture_id_ring *ring, int64_t id)
{
    ring->ids[ring->added++ % GF_REMEMBERED_IDS] = id;
}

static int64_t id_of(const gf_gesture_event *event)
{
    return event->button == GF_BUTTON_NONE ? event->id : event->button == GF_BUTTON_RIGHT;
}

static gf_gesture_contact *contact_of(gf_gesture_tracker *tracker, const gf_gesture_event *event)
{
    const int64_t id = id_of(event);
    for (int i = 0; i < tracker->count; i++)
        if (tracker->contacts[i].id == id)
            return &tracker->contacts[i];
    return NULL;
}

static gf_gesture_contact *other_button(gf_gesture_tracker *tracker,
                                        const gf_gesture_contact *contact)
{
    for (int i = 0; contact->button != GF_BUTTON_NONE && i < tracker->count; i++)
        if (&tracker->contacts[i] != contact && tracker->contacts[i].button != GF_BUTTON_NONE)
            return &tracker->contacts[i];
    return NULL;
}

static gf_gesture_step *enqueue(gf_gesture_tracker *tracker, gf_gesture_step_kind kind,
                                const gf_gesture_contact *contact)
{
    gf_gesture_step *step = &tracker->queue[tracker->queued++ % GF_QUEUED_STEPS];
    *step = (gf_gesture_step){kind,
                              contact->button != GF_BUTTON_NONE,
                              tracker->now_ns,
                              contact->contact,
                              contact->id,
                              contact->at};
    return step;
}

static void count_fault(gf_gesture_tracker *tracker, gf_gesture_fault fault)
{
    gf_gesture_faults_add(&tracker->faults, fault, tracker->now_ns);
}

static void advance(gf_gesture_tracker *tracker, int64_t time_ns)
{
    if (time_ns >= tracker->now_ns)
        tracker->now_ns = time_ns;
    else
        count_fault(tracker, GF_FAULT_TIME_REVERSED);
}

static void end_contact(gf_gesture_tracker *tracker, gf_gesture_contact *contact,
                        gf_gesture_step_kind how)
{
    enqueue(tracker, how, contact);
    ring_add(&tracker->released, contact->id);
    *contact = tracker->contacts[--tracker->count];
    tracker->buttons_joined = false;
}

static void lose_all(gf_gesture_tracker *tracker)
{
    while (tracker->count > 0) {
        count_fault(tracker, GF_FAULT_STILL_DOWN);
        end_contact(tracker, &tracker->contacts[0], GF_STEP_LOST);
    }
}

static void restart(gf_gesture_tracker *tracker, int64_t time_ns)
{
    count_fault(tracker, GF_FAULT_CLOCK_RESTARTED);
    lose_all(tracker);
    tracker->now_ns = time_ns;
    enqueue(tracker, GF_STEP_RESTART, &(gf_gesture_contact){0});
}

/* The waiting release that a press at this place undoes: the nearest, if there is any. */
static gf_gesture_step *dropout_at(gf_gesture_tracker *tracker, gf_vec2 at)
{
    gf_gesture_step *nearest = NULL;
    double least = tracker->dropout_distance;
    for (size_t i = tracker->taken; i < tracker->queued; i++) {
        gf_gesture_step *step = &tracker->queue[i % GF_QUEUED_STEPS];
        const int64_t absence = tracker->now_ns - step->time_ns;
        if (step->kind == GF_STEP_RELEASE && !step->mouse && absence >= 0 &&
            absence < tracker->dropout_ns && gf_gesture_distance(step->at, at) <= least) {
            nearest = step;
            least = gf_gesture_distance(step->at, at);
        }
    }
    return nearest;
}

/* A mouse has one pointer, so a button that is pressed beside the other moves with it. */
static void set_position(gf_gesture_tracker *tracker, gf_gesture_contact *contact, gf_vec2 at)
{
    contact->at = gf_gesture_fill_unknown(at, contact->at);
    gf_gesture_contact *other = tracker->buttons_joined ? other_button(tracker, contact) : NULL;
    if (other && gf_gesture_distance(other->at, contact->at) > 0) {
        other->at = contact->at;
        enqueue(tracker, GF_STEP_MOVE, other);
    }
}

static void press(gf_gesture_tracker *tracker, const gf_gesture_event *event)
{
    if (tracker->now_ns - event->time_ns >
        (tracker->count > 0 ? RESTART_IN_A_TOUCH_NS : RESTART_BETWEEN_TOUCHES_NS))
        restart(tracker, event->time_ns);
    gf_gesture_contact *stuck = contact_of(tracker, event);
    if (stuck) { /* before the clock moves, or it would seem to have been held until now */
        gf_gesture_faults_add(&tracker->faults, GF_FAULT_MISSING_RELEASE, event->time_ns);
        end_contact(tracker, stuck, GF_STEP_LOST);
    }
    advance(tracker, event->time_ns);
    tracker->presses++;
    if (!gf_gesture_is_placed(event->at))
        count_fault(tracker, GF_FAULT_UNKNOWN_POSITION);
    if (tracker->count >= GF_GESTURE_MAX_FINGERS)
        count_fault(tracker, GF_FAULT_TOO_MANY_FINGERS);
    if (tracker->count == GF_TRACKED_CONTACTS)
        return;

    gf_gesture_contact *contact = &tracker->contacts[tracker->count++];
    *contact = (gf_gesture_contact){id_of(event), tracker->presses, event->button, event->at};
    if (tracker->count > tracker->max_contacts)
        tracker->max_contacts = tracker->count;
    const gf_gesture_contact *other = other_button(tracker, contact);
    if (other)
        tracker->buttons_joined =
            gf_gesture_distance(other->at, contact->at) <= tracker->dropout_distance;

    gf_gesture_step *dropout = event->button == GF_BUTTON_NONE && !event->time_assumed
                                   ? dropout_at(tracker, event->at)
                                   : NULL;
    if (dropout) {
        gf_gesture_faults_add(&tracker->faults, GF_FAULT_DROPOUT, dropout->time_ns);
        dropout->kind = GF_STEP_TICK;
        contact->contact = dropout->contact;
        contact->at = dropout->at;
    }
    set_position(tracker, contact, event->at);
    enqueue(tracker, dropout ? GF_STEP_MOVE : GF_STEP_PRESS, contact)->new_id =
        !ring_has(&tracker->released, contact->id);
}

static void move(gf_gesture_tracker *tracker, gf_gesture_contact *contact, gf_vec2 at)
{
    set_position(tracker, contact, at);
    enqueue(tracker, GF_STEP_MOVE, contact);
}

static void release(gf_gesture_tracker *tracker, gf_gesture_contact *contact,
                    const gf_gesture_event *event)
{
    const bool cancelled = event->phase == GF_PHASE_CANCEL;
    const bool zero = event->at.x == 0 && event->at.y == 0;
    if (!zero)
        set_position(tracker, contact, event->at);
    else if (!cancelled && (contact->at.x != 0 || contact->at.y != 0))
        count_fault(tracker, GF_FAULT_ZERO_RELEASE);
    tracker->releases += !cancelled;
    end_contact(tracker, contact, cancelled ? GF_STEP_CANCEL : GF_STEP_RELEASE);
}

static void tick(gf_gesture_tracker *tracker, int64_t time_ns)
{
    if (time_ns > tracker->now_ns)
        tracker->now_ns = time_ns;
    enqueue(tracker, GF_STEP_TICK, &(gf_gesture_contact){0});
}

/* An event of a finger that is not down. One that never landed is counted once, not per event. */
static void ignore(gf_gesture_tracker *tracker, const gf_gesture_event *event)
{
    const int64_t id = id_of(event);
    const bool moves = event->phase == GF_PHASE_MOVE;
    tick(tracker, event->time_ns);
    if (ring_has(&tracker->released, id)) {
        count_fault(tracker, moves ? GF_FAULT_MOVE_AFTER_RELEASE : GF_FAULT_REPEATED_RELEASE);
        return;
    }
    if (!ring_has(&tracker->strays, id)) {
        count_fault(tracker, GF_FAULT_MISSING_PRESS);
        ring_add(&tracker->strays, id);
    }
    /* Some drivers clear every slot, used or not; those releases have no position. */
    if (!moves && !gf_gesture_is_nowhere(event->at)) {
        enqueue(tracker, GF_STEP_STRAY, &(gf_gesture_contact){.at = event->at});
        ring_add(&tracker->released, id);
    }
}

static void follow(gf_gesture_tracker *tracker, const gf_gesture_event *event)
{
    gf_gesture_contact *contact = contact_of(tracker, event);
    if (!contact) {
        ignore(tracker, event);
        return;
    }
    advance(tracker, event->time_ns);
    if (event->phase == GF_PHASE_MOVE)
        move(tracker, contact, event->at);
    else
        release(tracker, contact, event);
}

void gf_gesture_track(gf_gesture_tracker *tracker, const gf_gesture_event *event)
{
    if (!tracker->started)
        tracker->now_ns = event->time_ns;
    tracker->started = true;

    switch (event->phase) {
    case GF_PHASE_DOWN:
        press(tracker, event);
        break;
    case GF_PHASE_MOVE:
    case GF_PHASE_UP:
    case GF_PHASE_CANCEL:
        follow(tracker, event);
        break;
    case GF_PHASE_WHEEL:
        advance(tracker, event->time_ns);
        enqueue(tracker, GF_STEP_WHEEL, &(gf_gesture_contact){.at = event->at})->delta =
            event->delta;
        break;
    case GF_PHASE_TICK:
        tick(tracker, event->time_ns);
        break;
    }
}

void gf_gesture_track_end(gf_gesture_tracker *tracker)
{
    lose_all(tracker);
    tracker->ended = true;
}
