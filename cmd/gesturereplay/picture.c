#include "gesture/units.h"
#include "tool.h"

enum { CONTACT_LANE = -1 };

/* Beyond this a clock is an uptime or a date, whose digits would crowd the axis. */
#define LARGEST_PLAIN_TIME 1000.0

static void begin(picture *drawing, gf_report *report, double t)
{
    drawing->paths = gf_report_panel(report, "Finger paths", "x (dp)", "y (dp)");
    if (!drawing->paths)
        return;
    gf_panel_options(drawing->paths, GF_EQUAL_AXES | GF_Y_DOWN);
    drawing->presses = gf_panel_series(drawing->paths, GF_POINTS, GF_BLACK, "press");

    drawing->origin = fabs(t) > LARGEST_PLAIN_TIME ? floor(t) : 0;
    gf_panel *timeline = gf_report_panel(
        report, "Timeline",
        drawing->origin != 0 ? gf_format_short("time after %.0f (s)", drawing->origin).text
                             : "time (s)",
        "gesture");
    gf_panel_options(timeline, GF_Y_DOWN);
    gf_panel_range(timeline, GF_Y_AXIS, CONTACT_LANE - 0.6, GF_GESTURE_KINDS - 0.4);
    gf_panel_tick(timeline, GF_Y_AXIS, CONTACT_LANE, "touching");
    for (int kind = 0; kind < GF_GESTURE_KINDS; kind++)
        gf_panel_tick(timeline, GF_Y_AXIS, kind, gf_gesture_kind_names[kind]);
    drawing->contact = gf_panel_series(timeline, GF_LINE, GF_BLACK, NULL);
    drawing->spans = gf_panel_series(timeline, GF_LINE, GF_SKY, "under way");
    drawing->decisions = gf_panel_series(timeline, GF_POINTS, GF_BLUE, "decided");
    drawing->timeline = timeline;
}

/* The finger that an event belongs to; for a press, a free one will do. -1 if there is none. */
static int finger_of(const picture *drawing, const gf_gesture_event *event)
{
    int vacant = -1;
    for (int i = GF_GESTURE_MAX_FINGERS; i-- > 0;) {
        if (!drawing->fingers[i].down)
            vacant = i;
        else if (drawing->fingers[i].id == event->id && drawing->fingers[i].button == event->button)
            return i;
    }
    return event->phase == GF_PHASE_DOWN ? vacant : -1;
}

static void land(picture *drawing, int index, const gf_gesture_event *event, gf_vec2 at)
{
    drawn_finger *finger = &drawing->fingers[index];
    if (!finger->path)
        finger->path = gf_panel_series(drawing->paths, GF_LINE, gf_nth_colour((size_t)index),
                                       gf_format_short("finger %d", index + 1).text);
    gf_series_end_stroke(finger->path);
    gf_series_add(drawing->presses, at.x, at.y);
    drawing->down += !finger->down;
    *finger = (drawn_finger){true, event->id, event->button, finger->path};
}

void picture_event(picture *drawing, gf_report *report, const gf_gesture_event *event,
                   gf_vec2 at_dp)
{
    if (!drawing->begun)
        begin(drawing, report, gf_gesture_seconds(event->time_ns));
    drawing->begun = true;
    const int index =
        drawing->paths && event->phase <= GF_PHASE_CANCEL ? finger_of(drawing, event) : -1;
    if (index < 0)
        return;
    const bool lifts = event->phase == GF_PHASE_UP || event->phase == GF_PHASE_CANCEL;
    if (event->phase == GF_PHASE_DOWN)
        land(drawing, index, event, at_dp);
    if (gf_gesture_is_placed(at_dp) && !(lifts && at_dp.x == 0 && at_dp.y == 0))
        gf_series_add(drawing->fingers[index].path, at_dp.x, at_dp.y);
    gf_series_add(drawing->contact, gf_gesture_seconds(event->time_ns) - drawing->origin,
                  CONTACT_LANE);
    drawing->fingers[index].down = !lifts;
    if (lifts && --drawing->down == 0)
        gf_series_end_stroke(drawing->contact);
}

/* A flick is captioned in place of its swipe, and a double tap in place of its taps. */
static bool subsumes(const gf_gesture *gesture, const gf_gesture *earlier)
{
    return earlier->t == gesture->t ||
           (gesture->kind == GF_GESTURE_DOUBLE_TAP && earlier->start >= gesture->start);
}

static void caption(picture *drawing, const gf_gesture *gesture)
{
    if (drawing->captions > MOST_CAPTIONS)
        return;
    while (drawing->captions > 0 && subsumes(gesture, &drawing->captioned[drawing->captions - 1]))
        drawing->captions--;
    if (drawing->captions < MOST_CAPTIONS)
        drawing->captioned[drawing->captions] = *gesture;
    drawing->captions++;
}

void picture_gesture(picture *drawing, const gf_gesture *gesture)
{
    if (!drawing->paths)
        return;
    const bool lost = gesture->kind == GF_GESTURE_UNRECOGNIZED;
    if (lost && !drawing->lost)
        drawing->lost = gf_panel_series(drawing->timeline, GF_CROSSES, GF_RED, "lost");
    gf_series_add(drawing->spans, gesture->start - drawing->origin, gesture->kind);
    gf_series_add(drawing->spans, fmax(gesture->t, gesture->end) - drawing->origin, gesture->kind);
    gf_series_end_stroke(drawing->spans);
    gf_series_add(lost ? drawing->lost : drawing->decisions, gesture->t - drawing->origin,
                  gesture->kind);
    caption(drawing, gesture);
}

void picture_finish(const picture *drawing)
{
    for (int i = 0; drawing->captions <= MOST_CAPTIONS && i < drawing->captions; i++) {
        const gf_gesture *gesture = &drawing->captioned[i];
        if (gesture->kind == GF_GESTURE_UNRECOGNIZED)
            gf_panel_mark(drawing->paths, gesture->at, GF_RED,
                          gf_gesture_reason_names[gesture->reason]);
        else
            gf_panel_mark(drawing->paths, gesture->at, GF_GREY,
                          gf_gesture_kind_names[gesture->kind]);
    }
}
