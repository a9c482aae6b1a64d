#include "core/text/span.h"
#include "gesture/evdev/evdev.h"
#include "gesture/run/generate.h"
#include "unit/gesture/script.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- One generated session, written in every dialect and protocol, must read as the same */

typedef enum { GETEVENT, GETEVENT_LABELLED, EVEMU, EVTEST, LIBINPUT, DIALECTS } dialect;
typedef enum { SLOTS, POINTS, POINTS_WITH_IDS, PROTOCOLS } protocol;

typedef struct {
    gf_buffer text, json;
    dialect dialect;
    protocol protocol;
    int64_t us;
    bool down[4];
    int x[4], y[4], next_id;
} writer;

static void put(writer *w, int type, int code, const char *label, int value)
{
    const int64_t s = w->us / 1000000, us = w->us % 1000000;
    if (w->dialect == GETEVENT)
        gf_buffer_printf(&w->text,
                         "[%8" PRId64 ".%06" PRId64 "] /dev/input/event2: %04x %04x %08x\r\n", s,
                         us, type, code, value);
    else if (w->dialect == GETEVENT_LABELLED)
        gf_buffer_printf(&w->text, "[%8" PRId64 ".%06" PRId64 "] %-12s %-20s %08x   \n", s, us,
                         type ? "EV_ABS" : "EV_SYN", label, value);
    else if (w->dialect == EVEMU)
        gf_buffer_printf(&w->text, "E: %" PRId64 ".%06" PRId64 " %04x %04x %04d\t# %s\n", s, us,
                         type, code, value, label);
    else if (w->dialect == LIBINPUT)
        gf_buffer_printf(&w->text, "    - [%3" PRId64 ", %6" PRId64 ", %3d, %3d, %7d] # %s\n%s", s,
                         us, type, code, value, label, type + code ? "" : "  - evdev:\n");
    else if (type)
        gf_buffer_printf(&w->text,
                         "Event: time %" PRId64 ".%06" PRId64
                         ", type 3 (EV_ABS), code %d (%s), value %d\n",
                         s, us, code, label, value);
    else
        gf_buffer_printf(&w->text,
                         "Event: time %" PRId64 ".%06" PRId64 ", -------------- %s ------------\n",
                         s, us, label);
}

static void end_frame(writer *w)
{
    for (int i = 4; w->protocol != SLOTS && i-- > 0;) {
        if (!w->down[i])
            continue;
        if (w->protocol == POINTS_WITH_IDS)
            put(w, GF_EV_ABS, GF_ABS_MT_ID, "ABS_MT_TRACKING_ID", i);
        put(w, GF_EV_ABS, GF_ABS_MT_X, "ABS_MT_POSITION_X", w->x[i]);
        put(w, GF_EV_ABS, GF_ABS_MT_Y, "ABS_MT_POSITION_Y", w->y[i]);
        put(w, GF_EV_SYN, GF_SYN_MT_REPORT, "SYN_MT_REPORT", 0);
    }
    put(w, GF_EV_SYN, GF_SYN_REPORT, "SYN_REPORT", 0);
}

static bool write_event(void *context, const gf_gesture_event *event)
{
    writer *w = context;
    const int i = (int)event->id;
    if (event->time_ns / 1000 != w->us)
        end_frame(w);
    w->us = event->time_ns / 1000;
    w->down[i] = event->phase != GF_PHASE_UP;
    w->x[i] = (int)event->at.x;
    w->y[i] = (int)event->at.y;
    gf_buffer_printf(&w->json, "{\"t\":%.6f,\"phase\":\"%s\",\"id\":%d,\"x\":%d,\"y\":%d}\n",
                     (double)w->us / 1e6, (const char *[]){"down", "move", "up"}[event->phase], i,
                     w->x[i], w->y[i]);
    if (w->protocol != SLOTS)
        return true;
    put(w, GF_EV_ABS, GF_ABS_MT_SLOT, "ABS_MT_SLOT", i);
    if (event->phase != GF_PHASE_MOVE)
        put(w, GF_EV_ABS, GF_ABS_MT_ID, "ABS_MT_TRACKING_ID", w->down[i] ? w->next_id++ : -1);
    if (w->down[i]) {
        put(w, GF_EV_ABS, GF_ABS_MT_X, "ABS_MT_POSITION_X", w->x[i]);
        put(w, GF_EV_ABS, GF_ABS_MT_Y, "ABS_MT_POSITION_Y", w->y[i]);
    }
    return true;
}

TEST(every_dialect_and_protocol_gives_the_gestures_of_the_json)
{
    static outcome expected;
    for (int variant = 0; variant < DIALECTS * PROTOCOLS; variant++) {
        writer w = {.dialect = variant % DIALECTS, .protocol = variant / DIALECTS};
        const gf_gesture_generator generator = {
            {40, NULL, 0.5, 1, 0}, 120, GF_DOUBLE_TAP_IMMEDIATE, variant, write_event, &w};
        gf_error error;
        int64_t faults;
        ASSERT_OK(gf_gesture_generate(&generator, &faults, &error));
        end_frame(&w);

        expected = *play_log(NULL, NULL, gf_buffer_text(&w.json));
        const outcome *r = play_log(NULL, NULL, gf_buffer_text(&w.text));
        ck_assert_int_ge(r->count, 40);
        ASSERT_KINDS(r, expected.kinds);
        ASSERT_FOUND(r, "skipped-lines", 0);
        for (int i = 0; i < r->count; i++) {
            ASSERT_NEAR(r->gestures[i].t, expected.gestures[i].t, 0);
            ASSERT_NEAR(gf_vec2_distance(r->gestures[i].at, expected.gestures[i].at), 0, 1e-9);
        }

        gf_buffer mail = {0};
        for (gf_span rest = gf_span_of(w.text.data), line; gf_span_split(&rest, '\n', &line);)
            gf_buffer_printf(&mail, "> >%.*s\n", (int)line.size, line.data);
        r = play_log(NULL, NULL, mail.data);
        ASSERT_KINDS(r, expected.kinds);
        ASSERT_FOUND(r, "skipped-lines", 0);
        gf_buffer_free(&mail);
        gf_buffer_free(&w.text);
        gf_buffer_free(&w.json);
    }
}

/* ---- evdev */

#define LANDS "0 3 39 1; 0 3 35 50; 0 3 36 80; 0 0 0 0;"

TEST(a_dropped_frame_is_left_out)
{
    const outcome *r =
        play_evdev(LANDS "0.02 0 3 0; 0.02 3 35 900; 0.02 0 0 0; 0.05 3 39 -1; 0.05 0 0 0");
    ASSERT_KINDS(r, "tap");
    ASSERT_FOUND(r, "events-dropped", 1);
}

TEST(a_release_that_was_dropped_makes_no_long_press)
{
    const outcome *r =
        play_evdev(LANDS "0.02 0 3 0; 0.02 0 0 0; 3 3 39 2; 3 0 0 0; 3.05 3 39 -1; 3.05 0 0 0");
    ASSERT_KINDS(r, "unrecognized tap");
}

TEST(a_log_may_start_and_stop_in_a_touch)
{
    const outcome *r = play_evdev(
        "0 3 35 9; 0 0 0 0; 0.01 3 35 90; 0.01 0 0 0; 0.02 3 39 -1; 0.02 0 0 0;"
        "1 3 39 4; 1 3 36 7; 1 0 0 0; 1.1 3 39 -1; 1.1 0 0 0; 2 3 39 5; 2 0 0 0; 2.1 3 39 -1");
    ASSERT_KINDS(r, "unrecognized tap unrecognized");
    ck_assert_int_eq(r->gestures[0].reason, GF_REASON_NEVER_PRESSED);
    ASSERT_NEAR(r->gestures[1].at.x, 90, 0);
    ASSERT_FOUND(r, "missing-press", 1);
    ASSERT_FOUND(r, "still-down", 1);
    ASSERT_FOUND(r, "unfinished-frame", 1);
}

TEST(a_touch_with_no_position_is_not_at_the_origin)
{
    const outcome *r = play_evdev("0 3 39 1; 0 0 0 0; 0.1 3 39 -1; 0.1 0 0 0");
    ASSERT_KINDS(r, "tap");
    ck_assert(isnan(r->gestures[0].at.x));
}

TEST(single_touch_follows_the_touch_key_and_ignores_hovering)
{
    const outcome *r = play_evdev("0 3 0 5; 0 3 1 5; 0 0 0 0; 0.1 3 0 70; 0.1 1 14a 1; 0.1 0 0 0; "
                                  "0.2 1 14a 0; 0.2 0 0 0; 0.3 3 0 200; 0.3 0 0 0");
    ASSERT_KINDS(r, "tap");
    ASSERT_NEAR(r->gestures[0].at.x, 70, 0);
    ASSERT_FOUND(r, "move-after-release", 0);
}

TEST(a_touch_key_that_is_a_frame_early_or_late_makes_no_second_contact)
{
    const outcome *r =
        play_evdev("0 1 14a 1; 0 0 0 0;" LANDS "0.1 1 14a 0; 0.1 0 0 0; 0.11 3 39 -1; 0.11 0 0 0");
    ck_assert_str_eq(r->names, "press swipe release tap");
    ASSERT_FOUND(r, "button-release", 0);
}

TEST(the_touch_key_releases_a_finger_whose_id_is_repeated_in_every_frame)
{
    ASSERT_KINDS(play_evdev("0 1 14a 1;" LANDS "0.1 3 39 1; 0.1 1 14a 0; 0.1 0 0 0"), "tap");
}

TEST(in_protocol_a_a_point_with_no_pressure_has_lifted)
{
    ASSERT_KINDS(play_evdev("0 3 35 5; 0 3 36 5; 0 3 3a 40; 0 0 2 0; 0 0 0 0; 0.1 3 35 5; 0.1 3 36 "
                            "5; 0.1 3 3a 0; 0.1 0 2 0; 0.1 0 0 0"),
                 "tap");
}

TEST(devices_keep_their_own_frames_and_slots)
{
    const char *log = "$ adb shell getevent -t\n"
                      "add device 1: /dev/input/event1\n  name:     \"panel\"\n"
                      "[ 1.000000] /dev/input/event1: 0003 0039 00000001\n"
                      "[ 1.000000] /dev/input/event0: 0001 0072 00000001\n"
                      "[ 1.000000] /dev/input/event0: 0000 0000 00000000\n"
                      "[ 1.000000] /dev/input/event1: 0003 0035 00000010\n"
                      "[ 1.000000] /dev/input/event1: 0003 0036 00000010\n"
                      "[ 1.000000] /dev/input/event1: 0000 0000 00000000\n"
                      "[ 1.010000] /dev/input/event7: 0003 0039 00000009\n"
                      "[ 1.010000] /dev/input/event7: 0003 0035 00000100\n"
                      "[ 1.010000] /dev/input/event7: 0003 0036 00000100\n"
                      "[ 1.010000] /dev/input/event7: 0000 0000 00000000\n"
                      "[ 1.100000] /dev/input/event1: 0003 0039 ffffffff\n"
                      "[ 1.100000] /dev/input/event1: 0000 0000 00000000\n";
    const outcome *r = play_log(NULL, NULL, log);
    ASSERT_FOUND(r, "several-devices", 1);
    ASSERT_FOUND(r, "skipped-lines", 1);
    ASSERT_FOUND(r, "replaced-id", 0);
    ASSERT_FOUND(r, "unknown-position", 0);

    gf_gesture_log_config config = gf_gesture_log_defaults();
    for (int i = 0; i < 2; i++) {
        config.device = i ? "panel" : "event1";
        ASSERT_KINDS(play_log(NULL, &config, log), "tap");
    }
}

TEST(the_evtest_of_python_evdev)
{
    ASSERT_KINDS(play_log(NULL, NULL,
                          "time 1.000000 type 1 (EV_KEY), code 330  (BTN_TOUCH), value 1\n"
                          "time 1.000000 type 3 (EV_ABS), code 0    (ABS_X), value 25\n"
                          "time 1.000000 --------- SYN_REPORT --------\n"
                          "time 1.080000 type 1 (EV_KEY), code 330  (BTN_TOUCH), value 0\n"
                          "time 1.080000 --------- SYN_REPORT --------\n"),
                 "tap");
}

#define LIBINPUT_TAP                                                                            \
    "  events:\n  - evdev:\n    - [0, 0, 3, 57, 1]\n    - [0, 0, 3, 53, 254]\n    - [0, 0, 3, " \
    "54, 508]\n    - [0, 0, 0, 0, 0]\n"                                                         \
    "  - evdev:\n    - [0, 90000, 3, 57, -1]\n    - [0, 90000, 0, 0, 0]\n"

TEST(the_scale_comes_from_the_best_source_at_hand)
{
    const char *log =
        "version: 1\ndevices:\n- node: /dev/input/event4\n  evdev:\n    codes:\n      1: [1, 2, 3, "
        "4, 5]\n"
        "    absinfo:\n      53: [0, 3999, 0, 0, 16]\n      54: [0, 3999, 0, 0, 8]\n" LIBINPUT_TAP;
    gf_gesture_log_config config = gf_gesture_log_defaults();
    ASSERT_NEAR(gf_vec2_distance(play_log(NULL, &config, log)->gestures[0].at, (gf_vec2){100, 400}),
                0, 1e-9);
    config.dpi = 320;
    config.screen = (gf_vec2){1000, 2000};
    ASSERT_NEAR(gf_vec2_distance(play_log(NULL, &config, log)->gestures[0].at,
                                 (gf_vec2){254 / 8.0, 508 / 4.0}),
                0, 1e-9);
    config.units_per_dp = 2;
    ASSERT_NEAR(play_log(NULL, &config, log)->gestures[0].at.y, 254, 0);
    ASSERT_FOUND(play_log(NULL, NULL, "devices:\n- node: /dev/input/event4\n" LIBINPUT_TAP),
                 "unknown-scale", 1);
}

/* ---- Tables and browsers */

static void assert_one_tap(const char *const *logs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const outcome *r = play_log(NULL, NULL, logs[i]);
        ASSERT(strcmp(r->kinds, "tap") == 0 && r->gestures[0].t == 1.08 &&
                   r->gestures[0].at.x == 12.5,
               "log %zu gave %s at %g s", i, r->kinds, r->gestures[0].t);
    }
}

/* clang-format off */
TEST(tables_of_one_tap)
{
    static const char *const logs[] = {
        "Time (ms);Action;Pointer Id;X;Y\n1000;ACTION_DOWN;0;12,5;20\n1080;ACTION_UP;0;12,5;20\n",

        "timestamp,action,x,y\n1000000000,0,12.5,20\n1080000000,1,12.5,20\n",

        "id,time,touch_state,pointer_id,x,y\n1,1,Began,0,12.5,20\n2,1.08,Ended,0,12.5,20\n",

        "time,phase,fingerId,position.x,position.y\n"
        "1,TouchPhase.Began,a,12.5,20\n1.04,Stationary,a,12.5,20\n1.08,Ended,a,12.5,20\n",

        "time_ms,index,pressed,x,y\n990,0,false,1,1\n1000,0,true,12.5,20\n1040,0,true,12.5,20\n"
        "1080,0,false,12.5,20\n1090,0,false,1,1\n",

        "t,type,x,y\n1,SDL_FINGERDOWN,12.5,20\n1.08,SDL_EVENT_FINGER_UP,12.5,20\n",

        "1,down,0,12.5,20\n1.08,up,0,12.5,20\n",

        "1399999999000,1000,77,1,0,0,12.5,20,1,0.1,0\n"
        "1399999999080,1080,77,1,0,1,12.5,20,1,0.1,0\n",

        "timeStamp,type,clientX,clientY\n1000,touchstart,12.5,20\n1080,touchend,12.5,20\n"
        "1380,mousedown,12.5,20\n1381,mouseup,12.5,20\n1381,click,12.5,20\n",
    };
    assert_one_tap(logs, GF_COUNT(logs));
}

TEST(json_logs_of_one_tap)
{
    static const char *const logs[] = {
        "{\"events\":[{\"t\":1,\"phase\":\"down\",\"x\":12.5,\"y\":20},{\"t\":1.08,\"phase\":\"up\"}]}",

        "[{\"t\":1,\"pressed\":true,\"x\":12.5,\"y\":20},{\"t\":1.08,\"pressed\":false}]",

        "[{\"t\":1000,\"type\":\"pointerdown\",\"x\":12.5,\"y\":20},{\"t\":1080,\"type\":\"pointerup\"}]",

        "[{\"type\":\"pointerdown\",\"pageX\":99,\"clientX\":12.5,\"clientY\":20,\"timeStamp\":1000},"
        "{\"type\":\"touchstart\",\"changedTouches\":[{\"clientX\":12.5,\"clientY\":20}],\"timeStamp\":1000},"
        "{\"type\":\"pointerup\",\"clientX\":12.5,\"clientY\":20,\"timeStamp\":1080},{\"type\":\"click\"}]",

        "{\"type\":\"touchstart\",\"timeStamp\":1000,"
        "\"touches\":{\"0\":{\"identifier\":4294967296,\"clientX\":12.5,\"clientY\":20},\"length\":1}}\n"
        "{\"type\":\"touchend\",\"touches\":{\"length\":0},\"timeStamp\":1080}\n",

        "{\"type\":\"mousemove\",\"clientX\":1,\"clientY\":2,\"timeStamp\":900}\n"
        "{\"type\":\"mousedown\",\"button\":0,\"clientX\":12.5,\"clientY\":20,\"timeStamp\":1000}\n"
        "{\"type\":\"mouseup\",\"button\":0,\"clientX\":12.5,\"clientY\":20,\"timeStamp\":1080}\n",
    };
    assert_one_tap(logs, GF_COUNT(logs));
}
/* clang-format on */

TEST(touches_with_no_identifier_are_known_by_their_order)
{
    ASSERT_KINDS(play_log(NULL, NULL,
                          "{\"type\":\"touchstart\",\"t\":0,\"touches\":[{\"x\":5,\"y\":5},{\"x\":"
                          "105,\"y\":5}]}\n"
                          "{\"type\":\"touchmove\",\"t\":50,\"touches\":[{\"x\":5,\"y\":5},{\"x\":"
                          "205,\"y\":5}]}\n"
                          "{\"type\":\"touchend\",\"t\":80,\"touches\":[]}\n"),
                 "pinch");
}

TEST(a_pointer_down_that_lists_every_finger_adds_only_the_new_one)
{
    const outcome *r = play_log(NULL, NULL,
                                "t,action,id,x,y\n0,0,0,9,9\n0.02,261,0,9,9\n0.02,261,1,99,9\n"
                                "0.1,ACTION_POINTER_UP(1),1,99,9\n0.12,1,0,9,9\n");
    ASSERT_KINDS(r, "two_finger_tap");
    ck_assert_uint_eq(gf_findings_size(r->findings), 0);
}

TEST(a_pointer_up_that_lists_every_finger_is_not_blamed_on_the_device)
{
    const char *const actions[] = {"6", "262", "ACTION_POINTER_UP", "ACTION_POINTER_UP(1)"};
    for (size_t i = 0; i < GF_COUNT(actions); i++) {
        char log[256];
        snprintf(log, sizeof log,
                 "t,action,id,x,y\n0,0,0,9,9\n0.02,5,0,9,9\n0.02,5,1,99,9\n"
                 "0.1,%s,0,9,9\n0.1,%s,1,99,9\n0.11,2,0,10,9\n0.12,1,0,10,9\n",
                 actions[i], actions[i]);
        const outcome *r = play_log(NULL, NULL, log);
        ck_assert_uint_eq(gf_findings_count(r->findings, "ambiguous-finger"), 1);
        ck_assert_uint_eq(gf_findings_count(r->findings, "move-after-release"), 0);
        ck_assert_uint_eq(gf_findings_count(r->findings, "repeated-release"), 0);
    }
}

TEST(a_second_android_finger_needs_a_column_of_ids)
{
    const outcome *r = play_log(NULL, NULL,
                                "t,action,x,y\n0,ACTION_DOWN,9,9\n0.02,ACTION_POINTER_DOWN,99,9\n"
                                "0.1,ACTION_POINTER_UP,99,9\n0.11,ACTION_MOVE,9,9\n"
                                "0.12,ACTION_UP,9,9\n");
    ck_assert_uint_eq(gf_findings_count(r->findings, "ambiguous-finger"), 1);
    ck_assert_uint_eq(gf_findings_count(r->findings, "move-after-release"), 0);
}

TEST(two_of_three_fingers_may_lift_at_once)
{
    const outcome *r = play_log(NULL, NULL,
                                "t,action,id,x,y\n0,0,0,9,9\n0.02,5,1,99,9\n0.02,5,2,199,9\n"
                                "0.1,6,2,199,9\n0.1,6,1,99,9\n0.12,1,0,9,9\n");
    ck_assert_uint_eq(gf_findings_size(r->findings), 0);
}

TEST(the_unit_of_time_is_guessed_from_few_events)
{
    ASSERT_KINDS(play_log(NULL, NULL, "t,phase,x,y\n0,down,5,5\n9,up,5,5\n"), "long_press");
    ASSERT_KINDS(play_log(NULL, NULL, "t,phase,x,y\n0,down,5,5\n30,up,5,5\n"), "tap");
    ASSERT_KINDS(
        play_log(NULL, NULL, "t,phase,x,y\n0,down,5,5\n16,move,45,5\n32,move,85,5\n33,up,85,5\n"),
        "swipe flick");
}

TEST(units_that_cannot_be_right_are_warned_of)
{
    ASSERT_FOUND(play_log(NULL, NULL,
                          "{\"t\":1000,\"phase\":\"down\",\"x\":5,\"y\":5}\n"
                          "{\"t\":1080,\"phase\":\"up\"}\n"),
                 "time-unit", 1);
    ASSERT_FOUND(play_log(NULL, NULL, "t,phase,x,y\n0,down,.1,.5\n.1,up,.9,.5\n"),
                 "tiny-coordinates", 1);
}

TEST(frame_numbers_stand_in_for_times)
{
    gf_gesture_log_config config = gf_gesture_log_defaults();
    config.sample_rate = 30;
    const outcome *r = play_log(NULL, &config, "frame,phase,x,y\n30,down,5,5\n60,up,5,5\n");
    ASSERT_KINDS(r, "long_press");
    ASSERT_NEAR(r->gestures[0].t, 1.5, 0);
    ASSERT_FOUND(r, "no-times", 0);
}
