#include "gesture/evdev/evdev.h"

enum { NO_ID = -1, NOT_GIVEN = INT32_MIN };

static const gf_gesture_evdev_point no_point = {{NAN, NAN}, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN};

void gf_gesture_evdev_init(gf_gesture_evdev *device)
{
    *device = (gf_gesture_evdev){.point = no_point, .pointer.at = GF_NOWHERE, .slots_used = 1};
    for (size_t i = 0; i < GF_COUNT(device->slots); i++)
        device->slots[i] = (gf_gesture_evdev_slot){.at = GF_NOWHERE, .tracking_id = NO_ID};
}

/* ---- Within a frame */

static void land(gf_gesture_evdev_slot *slot, int32_t tracking_id)
{
    slot->tracking_id = tracking_id;
    slot->live = slot->landed = true;
    slot->maybe_released = slot->unclosed = false;
}

/* A contact that began in this same frame never reached the game. */
static void lift(gf_gesture_evdev_slot *slot)
{
    if (!slot->landed) {
        slot->lifted = true;
        slot->lifted_at = slot->at;
    }
    slot->live = slot->landed = false;
}

static void set_coordinate(gf_gesture_evdev_slot *slot, bool is_x, int32_t value)
{
    *(is_x ? &slot->at.x : &slot->at.y) =
        gf_clamp(value, -GF_GESTURE_MAX_COORDINATE, GF_GESTURE_MAX_COORDINATE);
    *(is_x ? &slot->has_x : &slot->has_y) = true;
}

/* What protocol B makes of a tracking id. Until a SYN_MT_REPORT shows protocol A, it is assumed. */
static void set_tracking_id(gf_gesture_evdev *device, const gf_gesture_evdev_event *event,
                            gf_gesture_faults *faults)
{
    gf_gesture_evdev_slot *slot = &device->slots[device->slot];
    const bool mangled = event->value == INT32_MAX && slot->live;
    device->id_in_frame |= !slot->live || slot->tracking_id != event->value;
    if (mangled)
        gf_gesture_faults_add(faults, GF_FAULT_BAD_RELEASE_ID, event->time_ns);
    if (event->value < 0 || mangled) {
        if (slot->unclosed)
            faults->count[GF_FAULT_BUTTON_RELEASE]--; /* the id was only late */
        else
            lift(slot);
        slot->unclosed = false;
    } else if (slot->live && slot->tracking_id == NO_ID) { /* BTN_TOUCH came a frame early */
        slot->tracking_id = event->value;
    } else if (!slot->live || slot->tracking_id != event->value) {
        if (slot->live && !slot->landed) {
            slot->abandoned = slot->maybe_released;
            if (!slot->maybe_released)
                gf_gesture_faults_add(faults, GF_FAULT_REPLACED_ID, event->time_ns);
            lift(slot);
            slot->lifted_at = GF_NOWHERE; /* a position in this frame is the newcomer's */
        }
        land(slot, event->value);
    }
}

static void select_slot(gf_gesture_evdev *device, const gf_gesture_evdev_event *event,
                        gf_gesture_faults *faults)
{
    const bool valid = event->value >= 0 && event->value < GF_EVDEV_SLOTS;
    device->slot = valid ? event->value : GF_EVDEV_SLOTS;
    if (!valid)
        gf_gesture_faults_add(faults, GF_FAULT_BAD_SLOT, event->time_ns);
    else if (device->slot >= device->slots_used)
        device->slots_used = device->slot + 1;
}

static void take_contact(gf_gesture_evdev *device, const gf_gesture_evdev_event *event,
                         gf_gesture_faults *faults)
{
    const bool slotted = device->protocol != GF_PROTOCOL_A;
    const double coordinate =
        gf_clamp(event->value, -GF_GESTURE_MAX_COORDINATE, GF_GESTURE_MAX_COORDINATE);
    if (event->code == GF_ABS_MT_ID)
        device->point.tracking_id = event->value;
    else if (event->code != GF_ABS_MT_SLOT)
        *(event->code == GF_ABS_MT_X ? &device->point.at.x : &device->point.at.y) = coordinate;
    if (!slotted)
        return;

    device->protocol = GF_PROTOCOL_B;
    if (event->code == GF_ABS_MT_SLOT)
        select_slot(device, event, faults);
    else if (event->code == GF_ABS_MT_ID)
        set_tracking_id(device, event, faults);
    else
        set_coordinate(&device->slots[device->slot], event->code == GF_ABS_MT_X, event->value);
}

static void take_axis(gf_gesture_evdev *device, const gf_gesture_evdev_event *event,
                      gf_gesture_faults *faults)
{
    switch (event->code) {
    case GF_ABS_MT_SLOT:
    case GF_ABS_MT_ID:
    case GF_ABS_MT_X:
    case GF_ABS_MT_Y:
        device->touched = true;
        take_contact(device, event, faults);
        break;
    case GF_ABS_MT_PRESSURE:
        device->point.pressure = event->value;
        device->pressure_seen |= event->value > 0;
        break;
    case GF_ABS_MT_DISTANCE:
        device->point.hovering = device->slots[device->slot].hovering = event->value > 0;
        break;
    case GF_ABS_MT_MAJOR:
        device->point.size = event->value;
        device->size_seen |= event->value > 0;
        break;
    case GF_ABS_X:
    case GF_ABS_Y: /* which an accelerometer sends too, so they do not make it a touch device */
        set_coordinate(&device->pointer, event->code == GF_ABS_X, event->value);
        break;
    case GF_ABS_PRESSURE:
        if (!device->has_key)
            device->touching = event->value > 0;
        break;
    default:
        break;
    }
}

/* An absolute mouse, as in a virtual machine, has a left button in place of BTN_TOUCH. */
static void take_key(gf_gesture_evdev *device, const gf_gesture_evdev_event *event)
{
    const bool absolute_mouse = !device->has_touch_key && device->protocol == GF_PROTOCOL_SINGLE &&
                                gf_gesture_is_placed(device->pointer.at);
    if (event->code != GF_BTN_TOUCH && !(event->code == GF_BTN_LEFT && absolute_mouse))
        return;
    device->has_touch_key |= event->code == GF_BTN_TOUCH;
    device->has_key = device->touched = device->key_in_frame = true;
    device->touching = event->value != 0;
}

/* Some devices list a finger once more as it lifts, with no pressure or size. */
static void end_point(gf_gesture_evdev *device, int64_t time_ns, gf_gesture_faults *faults)
{
    const gf_gesture_evdev_point point = device->point;
    const bool gone =
        point.tracking_id == NO_ID || (point.pressure != NOT_GIVEN && device->pressure_seen
                                           ? point.pressure == 0
                                           : point.size == 0 && device->size_seen);
    device->point = no_point;
    if (device->protocol != GF_PROTOCOL_A) { /* undo what this frame was taken to mean */
        for (int i = 0; i < device->slots_used; i++)
            if (device->slots[i].landed || !device->slots[i].live)
                device->slots[i] = (gf_gesture_evdev_slot){.at = GF_NOWHERE};
        device->protocol = GF_PROTOCOL_A;
    }
    if (gone || point.hovering || gf_gesture_is_nowhere(point.at))
        return;
    if (device->point_count < GF_EVDEV_SLOTS)
        device->points[device->point_count++] = point;
    else
        gf_gesture_faults_add(faults, GF_FAULT_BAD_SLOT, time_ns);
}

static void start_dropping(gf_gesture_evdev *device)
{
    device->dropping = true;
    device->point = no_point;
    device->point_count = 0;
    for (int i = 0; i < device->slots_used; i++)
        device->slots[i].maybe_released = device->slots[i].live;
}

bool gf_gesture_evdev_take(gf_gesture_evdev *device, const gf_gesture_evdev_event *event,
                           gf_gesture_faults *faults)
{
    const bool report = event->type == GF_EV_SYN && event->code == GF_SYN_REPORT;
    device->in_frame = !report;
    if (device->dropping) { /* as the kernel prescribes: up to and including the next report */
        device->dropping = !report;
        return false;
    }
    if (event->type == GF_EV_ABS) {
        take_axis(device, event, faults);
    } else if (event->type == GF_EV_KEY) {
        take_key(device, event);
    } else if (event->type == GF_EV_SYN && event->code == GF_SYN_MT_REPORT) {
        end_point(device, event->time_ns, faults);
    } else if (event->type == GF_EV_SYN && event->code == GF_SYN_DROPPED) {
        gf_gesture_faults_add(faults, GF_FAULT_EVENTS_DROPPED, event->time_ns);
        start_dropping(device);
    } else if (event->type == GF_EV_SYN && !report) {
        gf_gesture_faults_add(faults, GF_FAULT_VENDOR_SYNC, event->time_ns);
    }
    device->touched |= device->touching;
    return report;
}

/* ---- At the end of a frame, each protocol is brought to the state of protocol B's slots */

static bool ids_tell_points_apart(const gf_gesture_evdev *device)
{
    for (int i = 0; i < device->point_count; i++) {
        if (device->points[i].tracking_id == NOT_GIVEN)
            return false;
        for (int j = 0; j < i; j++)
            if (device->points[i].tracking_id == device->points[j].tracking_id)
                return false;
    }
    return true;
}

/* One step of greedy nearest-neighbour matching: pairs the nearest point and slot that are not in
 * the two masks. */
static bool match_nearest(gf_gesture_evdev *device, bool by_id, uint64_t *points_done,
                          uint64_t *slots_done)
{
    int best_point = -1, best_slot = -1;
    double least = INFINITY;
    for (int p = 0; p < device->point_count; p++) {
        for (int s = 0; !(*points_done >> p & 1) && s < device->slots_used; s++) {
            const gf_gesture_evdev_slot *slot = &device->slots[s];
            if (!slot->live || *slots_done >> s & 1 ||
                (by_id && slot->tracking_id != device->points[p].tracking_id))
                continue;
            const double distance = gf_gesture_distance(slot->at, device->points[p].at);
            if (distance < least) {
                least = distance;
                best_point = p;
                best_slot = s;
            }
        }
    }
    if (best_point < 0)
        return false;
    gf_gesture_evdev_slot *slot = &device->slots[best_slot];
    slot->at = gf_gesture_fill_unknown(device->points[best_point].at, slot->at);
    slot->has_x = slot->has_y = true;
    *points_done |= UINT64_C(1) << best_point;
    *slots_done |= UINT64_C(1) << best_slot;
    return true;
}

static void resolve_points(gf_gesture_evdev *device)
{
    const bool by_id = ids_tell_points_apart(device);
    uint64_t points_done = 0, slots_done = 0;
    while (match_nearest(device, by_id, &points_done, &slots_done)) {
    }
    for (int s = 0; s < device->slots_used; s++)
        if (device->slots[s].live && !(slots_done >> s & 1))
            lift(&device->slots[s]);
    for (int p = 0, s = 0; p < device->point_count; p++) {
        if (points_done >> p & 1)
            continue;
        while (device->slots[s].live)
            s++;
        land(&device->slots[s], device->points[p].tracking_id);
        device->slots[s].at = device->points[p].at;
        device->slots[s].has_x = device->slots[s].has_y = true;
        if (s >= device->slots_used)
            device->slots_used = s + 1;
    }
}

/* A panel that never sends an id of -1 leaves BTN_TOUCH as the only word on its finger. */
static void resolve_touch_key(gf_gesture_evdev *device, int64_t time_ns, gf_gesture_faults *faults)
{
    if (!device->key_in_frame || device->id_in_frame)
        return;
    bool any_live = false;
    for (int i = 0; i < device->slots_used; i++) {
        gf_gesture_evdev_slot *slot = &device->slots[i];
        any_live |= slot->live;
        if (slot->live && !device->touching && !slot->hovering) {
            lift(slot);
            slot->unclosed = true;
            gf_gesture_faults_add(faults, GF_FAULT_BUTTON_RELEASE, time_ns);
        }
    }
    if (device->touching && !any_live)
        land(&device->slots[device->slot], NO_ID);
}

/* A contact is down only while its distance from the glass is 0. */
static void resolve_hover(gf_gesture_evdev_slot *slot)
{
    if (slot->withheld && (slot->lifted || slot->landed))
        slot->lifted = slot->abandoned = slot->withheld = false;
    if (!slot->live) {
        slot->has_x &= !slot->hovering;
        slot->has_y &= !slot->hovering;
        return;
    }
    if (slot->hovering && !slot->withheld && !slot->landed) {
        slot->lifted = true;
        slot->lifted_at = slot->at;
    }
    if (slot->hovering || slot->withheld)
        slot->landed = slot->has_x = slot->has_y = !slot->hovering;
    slot->withheld = slot->hovering;
}

static void resolve_pointer(gf_gesture_evdev *device)
{
    gf_gesture_evdev_slot *slot = &device->slots[0];
    slot->at = device->pointer.at;
    slot->has_x = device->pointer.has_x && device->touching;
    slot->has_y = device->pointer.has_y && device->touching;
    if (device->touching && slot->live && slot->maybe_released && device->key_in_frame) {
        slot->abandoned = true;
        lift(slot);
    }
    if (device->touching && !slot->live)
        land(slot, NO_ID);
    else if (!device->touching && (slot->live || device->key_in_frame))
        lift(slot);
}

static void push(const gf_gesture_evdev *device, int slot, gf_gesture_phase phase, int64_t time_ns,
                 gf_vec2 at, gf_gesture_log *log)
{
    gf_gesture_log_push(
        log, &(gf_gesture_event){time_ns, phase, .id = device->first_id + slot, .at = at});
}

static void push_changes(gf_gesture_evdev *device, int64_t time_ns, gf_gesture_log *log)
{
    /* A lost release is put at the last frame, so that the finger does not seem held until now. */
    for (int i = 0; i < device->slots_used; i++)
        if (device->slots[i].abandoned)
            push(device, i, GF_PHASE_CANCEL, log->frames > 0 ? log->last_ns : time_ns, GF_NOWHERE,
                 log);
    for (int i = 0; i < device->slots_used; i++) {
        const gf_gesture_evdev_slot *slot = &device->slots[i];
        if (slot->lifted && !slot->abandoned)
            push(device, i, GF_PHASE_UP, time_ns, slot->lifted_at, log);
        else if (!slot->lifted && !slot->landed && (slot->has_x || slot->has_y))
            push(device, i, GF_PHASE_MOVE, time_ns, slot->at, log);
    }
    for (int i = 0; i < device->slots_used; i++) {
        gf_gesture_evdev_slot *slot = &device->slots[i];
        if (slot->landed)
            push(device, i, GF_PHASE_DOWN, time_ns, slot->at, log);
        if (slot->landed && !(slot->has_x && slot->has_y) && gf_gesture_is_placed(slot->at))
            gf_gesture_faults_add(&log->faults, GF_FAULT_REUSED_POSITION, time_ns);
        slot->landed = slot->lifted = slot->abandoned = slot->has_x = slot->has_y = false;
    }
}

void gf_gesture_evdev_commit(gf_gesture_evdev *device, int64_t time_ns, gf_gesture_log *log)
{
    if (device->protocol == GF_PROTOCOL_A)
        resolve_points(device);
    else if (device->protocol == GF_PROTOCOL_B)
        resolve_touch_key(device, time_ns, &log->faults);
    else
        resolve_pointer(device);

    for (int i = 0; device->protocol == GF_PROTOCOL_B && i < device->slots_used; i++)
        resolve_hover(&device->slots[i]);

    const size_t queued = log->queue.count;
    push_changes(device, time_ns, log);
    if (log->queue.count == queued)
        push(device, 0, GF_PHASE_TICK, time_ns, GF_NOWHERE, log);
    gf_gesture_log_frame(log, time_ns);

    device->point = no_point;
    device->point_count = 0;
    device->key_in_frame = device->id_in_frame = device->pointer.has_x = device->pointer.has_y =
        false;
}
