/* The plot of a log: finger paths, and a timeline of its gestures. */
#include "touch_plot.h"
#include "gesture/config.h"
#include "gesture/units.h"

enum {
    CONTACT_LANE = 0,
    MOST_PATHS = 60
};                       /* after so many touches, only their presses are drawn */
#define LEAST_SPAN 200.0 /* dp */
#define LEAST_ASPECT 0.6

/* Beyond this a clock is an uptime or a date, whose digits would crowd the axis. */
#define LARGEST_PLAIN_TIME 1000.0

static void begin(touch_plot *plot, gf_report *report, double t)
{
    plot->paths = gf_report_panel(report, "Finger paths", "x (dp)", "y (dp)");
    if (!plot->paths)
        return;
    gf_panel_options(plot->paths, GF_EQUAL_AXES | GF_Y_DOWN);
    plot->later_presses = gf_panel_series(plot->paths, GF_DOTS, GF_GREY, NULL);
    plot->presses = gf_panel_series(plot->paths, GF_POINTS, GF_BLACK, "press");
    plot->least = plot->most = GF_NOWHERE;

    plot->origin = fabs(t) > LARGEST_PLAIN_TIME ? floor(t) : 0;
    plot->first_t = t - plot->origin;
    gf_panel *timeline = gf_report_panel(
        report, "Timeline",
        plot->origin != 0 ? gf_format_short("time after %.0f (s)", plot->origin).text : "time (s)",
        "gesture");
    gf_panel_options(timeline, GF_Y_DOWN);
    gf_panel_category(timeline, GF_Y_AXIS, "touching");
    plot->contact = gf_panel_series(timeline, GF_LINE, GF_BLACK, NULL);
    plot->spans = gf_panel_series(timeline, GF_LINE, GF_SKY, "under way");
    plot->decisions = gf_panel_series(timeline, GF_POINTS, GF_BLUE, "decided");
    plot->timeline = timeline;
}

/* The finger that an event belongs to; for a press, a free one will do. -1 if there is none. */
static int finger_of(const touch_plot *plot, const gf_gesture_event *event)
{
    int vacant = -1;
    for (int i = GF_GESTURE_MAX_FINGERS; i-- > 0;) {
        if (!plot->fingers[i].down)
            vacant = i;
        else if (plot->fingers[i].id == event->id && plot->fingers[i].button == event->button)
            return i;
    }
    return event->phase == GF_PHASE_DOWN ? vacant : -1;
}

static void land(touch_plot *plot, int index, const gf_gesture_event *event, gf_vec2 at)
{
    drawn_finger *finger = &plot->fingers[index];
    const bool drawn = ++plot->touches <= MOST_PATHS;
    if (!finger->path && drawn)
        finger->path = gf_panel_series(plot->paths, GF_LINE, gf_nth_colour((size_t)index),
                                       gf_format_short("finger %d", index + 1).text);
    gf_series_end_stroke(finger->path);
    gf_series_add(drawn ? plot->presses : plot->later_presses, at.x, at.y);
    plot->down += !finger->down;
    *finger = (drawn_finger){true, event->id, event->button, drawn ? finger->path : NULL};
}

void touch_plot_event(touch_plot *plot, gf_report *report, const gf_gesture_event *event,
                      gf_vec2 at_dp)
{
    if (!plot->begun)
        begin(plot, report, gf_gesture_seconds(event->time_ns));
    plot->begun = true;
    const int index = plot->paths && event->phase <= GF_PHASE_CANCEL ? finger_of(plot, event) : -1;
    if (index < 0)
        return;
    const bool lifts = event->phase == GF_PHASE_UP || event->phase == GF_PHASE_CANCEL;
    if (event->phase == GF_PHASE_DOWN)
        land(plot, index, event, at_dp);
    if (gf_gesture_is_placed(at_dp) && !(lifts && at_dp.x == 0 && at_dp.y == 0)) {
        gf_series_add(plot->fingers[index].path, at_dp.x, at_dp.y);
        plot->least = (gf_vec2){fmin(plot->least.x, at_dp.x), fmin(plot->least.y, at_dp.y)};
        plot->most = (gf_vec2){fmax(plot->most.x, at_dp.x), fmax(plot->most.y, at_dp.y)};
    }
    gf_series_add(plot->contact, gf_gesture_seconds(event->time_ns) - plot->origin, CONTACT_LANE);
    plot->fingers[index].down = !lifts;
    if (lifts && --plot->down == 0)
        gf_series_end_stroke(plot->contact);
}

/* A flick is captioned in place of its swipe, and a double tap in place of its taps. */
static bool subsumes(const gf_gesture *gesture, const gf_gesture *earlier)
{
    return earlier->t == gesture->t ||
           (gesture->kind == GF_GESTURE_DOUBLE_TAP && earlier->start >= gesture->start);
}

static void caption(touch_plot *plot, const gf_gesture *gesture)
{
    if (plot->captions > MAX_CAPTIONS)
        return;
    while (plot->captions > 0 && subsumes(gesture, &plot->captioned[plot->captions - 1]))
        plot->captions--;
    if (plot->captions < MAX_CAPTIONS)
        plot->captioned[plot->captions] = *gesture;
    plot->captions++;
}

void touch_plot_gesture(touch_plot *plot, const gf_gesture *gesture)
{
    if (!plot->paths)
        return;
    const bool lost = gesture->kind == GF_GESTURE_UNRECOGNIZED;
    const int lane =
        gf_panel_category(plot->timeline, GF_Y_AXIS, gf_gesture_kind_names[gesture->kind]);
    plot->last_lane = lane > plot->last_lane ? lane : plot->last_lane;
    if (lost && !plot->lost)
        plot->lost = gf_panel_series(plot->timeline, GF_CROSSES, GF_RED, "lost");
    gf_series_add(plot->spans, gesture->start - plot->origin, lane);
    gf_series_add(plot->spans, fmax(gesture->t, gesture->end) - plot->origin, lane);
    gf_series_end_stroke(plot->spans);
    gf_series_add(lost ? plot->lost : plot->decisions, gesture->t - plot->origin, lane);
    caption(plot, gesture);
}

/* Strokes of one point draw nothing, but the axes make room for them. */
static void make_room(gf_panel *panel, gf_vec2 least, gf_vec2 most)
{
    gf_series *corners = gf_panel_series(panel, GF_LINE, GF_GREY, NULL);
    gf_series_add(corners, least.x, least.y);
    gf_series_end_stroke(corners);
    gf_series_add(corners, most.x, most.y);
}

void touch_plot_finish(const touch_plot *plot)
{
    const gf_vec2 size = gf_vec2_sub(plot->most, plot->least),
                  centre = gf_vec2_scale(gf_vec2_add(plot->most, plot->least), 0.5);
    const gf_vec2 half = {fmax(LEAST_SPAN, LEAST_ASPECT * size.y) / 2,
                          fmax(LEAST_SPAN, LEAST_ASPECT * size.x) / 2};
    make_room(plot->paths, gf_vec2_sub(centre, half), gf_vec2_add(centre, half));
    make_room(plot->timeline, (gf_vec2){plot->first_t, CONTACT_LANE - 0.5},
              (gf_vec2){plot->first_t + 1, plot->last_lane + 0.5});
    for (int i = 0; plot->captions <= MAX_CAPTIONS && i < plot->captions; i++) {
        const gf_gesture *gesture = &plot->captioned[i];
        if (gesture->kind == GF_GESTURE_UNRECOGNIZED)
            gf_panel_mark(plot->paths, gesture->at, GF_RED,
                          gf_gesture_reason_names[gesture->reason]);
        else
            gf_panel_mark(plot->paths, gesture->at, GF_GREY, gf_gesture_kind_names[gesture->kind]);
    }
}
