#include "core/math/random.h"
#include "gesture/recognize/recognizer.h"
#include "unit/gesture/script.h"

#include <stdio.h>

TEST(a_tap_may_reach_its_limits_but_not_pass_them)
{
    ASSERT_KINDS(play(NULL, "0.1 down 0 5 5; 0.4 up 0 11 13"), "tap");
    ASSERT_KINDS(play(NULL, "0 down 0 5 5; 0.1 move 0 15.1 5; 0.2 up 0 5 5"), "swipe");
    const outcome *r = play(NULL, "0 down 0 5 5; 0.301 up 0 5 5");
    ASSERT_KINDS(r, "unrecognized");
    ck_assert_int_eq(r->gestures[0].reason, GF_REASON_HELD_TOO_LONG);
    ck_assert_str_eq(r->gestures[0].decided_by.threshold, "tap_time");
}

TEST(a_long_press_fires_on_the_clock_and_only_in_its_region)
{
    const outcome *r = play(NULL, "0 down 0 5 5; 2 up 0 5 5");
    ASSERT_NEAR(r->gestures[0].t, 0.5, 0);
    ASSERT_FOUND(r, "silent-hold", 1);
    ASSERT_KINDS(play(NULL, "0 down 0 5 5; 0.8 move 0 50 5; 1 up 0 50 5"), "long_press swipe");

    gf_gesture_config config = gf_gesture_defaults();
    config.long_press_region = (gf_list){4, {0, 0, 100, 50}};
    r = play(&config, "0 down 0 5 5; 1 up 0 5 5; 2 down 0 5 60; 3 up 0 5 60");
    ASSERT_KINDS(r, "long_press unrecognized");
    ck_assert_int_eq(r->gestures[1].reason, GF_REASON_OUTSIDE_REGION);
}

TEST(late_moves_and_zero_releases_are_repaired_and_counted)
{
    const outcome *r = play(NULL, "0 down 0 50 60; 0.1 up 0 0 0; 0.11 move 0 400 400");
    ASSERT_KINDS(r, "tap");
    ASSERT_NEAR(r->gestures[0].at.y, 60, 0);
    ASSERT_FOUND(r, "zero-release", 1);
    ASSERT_FOUND(r, "move-after-release", 1);
}

#define FIRST_TAP "0 down 0 9 9; 0.1 up 0 9 9;"

TEST(a_double_tap_is_timed_from_up_to_down)
{
    ASSERT_KINDS(play(NULL, FIRST_TAP "0.4 down 0 109 9; 0.65 up 0 109 9"), "tap tap double_tap");
    ASSERT_KINDS(play(NULL, FIRST_TAP "0.2 down 0 110 9; 0.3 up 0 110 9"), "tap tap");
    const outcome *r = play(NULL, FIRST_TAP "0.401 down 0 9 9; 0.5 up 0 9 9");
    ASSERT_KINDS(r, "tap tap");
    ASSERT_FOUND(r, "near-miss", 1);
}

TEST(a_held_tap_is_passed_on_as_soon_as_it_cannot_pair)
{
    static const struct {
        const char *script, *kinds;
        double t;
    } cases[] = {
        {FIRST_TAP "9 down 0 9 9; 9.1 up 0 9 9", "tap tap", 0.4},
        {FIRST_TAP "0.2 down 0 300 9; 0.3 up 0 300 9", "tap tap", 0.2},
        {FIRST_TAP "0.2 down 0 9 9; 0.25 move 0 50 9; 0.4 up 0 50 9", "tap swipe", 0.25},
        {FIRST_TAP "0.2 down 0 9 9; 2 up 0 9 9", "tap long_press", 0.5},
        {FIRST_TAP "0.4 down 0 9 9; 0.7 up 0 9 9", "double_tap", 0.7},
    };
    gf_gesture_config config = gf_gesture_defaults();
    config.double_tap = GF_DOUBLE_TAP_EXCLUSIVE;
    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        const outcome *r = play(&config, cases[i].script);
        ASSERT_KINDS(r, cases[i].kinds);
        ASSERT_NEAR(r->gestures[0].t, cases[i].t, 0);
    }
}

#define SIDEWAYS                                                                                \
    "0 down 0 100 9; 0 down 1 200 9; 0.02 move 0 130 9; 0.02 move 1 230 9; 0.04 move 0 160 9; " \
    "0.04 move 1 260 9; 0.06 up 0 160 9; 0.06 up 1 260 9"

TEST(two_fingers_are_compared_once_a_frame)
{
    const outcome *r = play(NULL, SIDEWAYS);
    ASSERT_KINDS(r, "two_finger_swipe");
    ASSERT_FOUND(r, "shared-frame", 2);
    ck_assert_str_eq(r->names,
                     "press press two_finger_swipe pinch two_finger_swipe pinch release release");
    ASSERT_NEAR(r->events[4].step.x, 30, 0);
    ASSERT_NEAR(r->events[4].total.x, 60, 0);
    ASSERT_NEAR(r->events[5].scale, 1, 0);

    gf_gesture_config config = gf_gesture_defaults();
    config.two_finger_update = GF_FIRST_MOVE;
    r = play(&config, SIDEWAYS);
    ASSERT_KINDS(r, "two_finger_swipe pinch");
    ASSERT_NEAR(r->events[3].scale, 0.7, 1e-12);
}

TEST(fingers_that_are_stamped_a_moment_apart_share_a_frame)
{
    const outcome *r = play(NULL, "0 down 0 100 9; 0 down 1 200 9; 0.02 move 0 130 9; "
                                  "0.021 move 1 230 9; 0.04 move 1 260 9; 0.0405 move 0 160 9; "
                                  "0.06 up 0 160 9; 0.06 up 1 260 9");
    ASSERT_KINDS(r, "two_finger_swipe");
    ASSERT_FOUND(r, "shared-frame", 2);
}

TEST(a_tap_beside_a_finger_that_is_busy_is_not_lost_silently)
{
    static const struct {
        const char *before, *after, *kinds;
    } cases[] = {
        {"0.1 move 0 50 9;", "", "swipe unrecognized"},
        {"", "", "long_press unrecognized"},
        {"0.1 move 0 50 9;", "1.5 move 0 90 9;", "swipe unrecognized swipe"},
    };
    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        char script[200];
        snprintf(script, sizeof script,
                 "0 down 0 9 9; %s 1 down 1 500 9; 1.1 up 1 500 9; %s 2 up 0 null null",
                 cases[i].before, cases[i].after);
        const outcome *r = play(NULL, script);
        ASSERT_KINDS(r, cases[i].kinds);
        ck_assert_int_eq(r->gestures[1].reason, GF_REASON_OTHER_FINGER_DOWN);
        ASSERT_NEAR(r->gestures[1].start, 1, 0);
        ASSERT_NEAR(r->gestures[1].at.x, 500, 0);
    }
    ASSERT_KINDS(play(NULL, "0 down 0 9 9; 0.2 down 1 500 9; 0.3 up 1 500 9; 0.4 move 0 90 9; "
                            "1 up 0 90 9"),
                 "unrecognized swipe");
}

TEST(the_finger_that_made_nothing_gets_the_row_whichever_lifts_first)
{
    const outcome *r = play(NULL, "0 down 0 9 9; 1 down 1 500 9; 1.5 up 0 9 9; 2 up 1 500 9");
    ASSERT_KINDS(r, "long_press unrecognized");
    ASSERT_NEAR(r->gestures[1].start, 1, 0);
    ASSERT_KINDS(play(NULL, "0 down 0 9 9; 0.1 move 0 90 9; 1 down 1 500 9; 1.5 up 0 90 9; 1.6 "
                            "move 1 400 9; 2 up 1 400 9"),
                 "swipe swipe");
}

TEST(two_resting_fingers_are_explained_by_their_time_unless_they_nearly_pinched)
{
    const outcome *r = play(NULL, "0 down 0 9 9; 0 down 1 99 9; 1 up 0 9 9; 1 up 1 99 9");
    ck_assert_str_eq(r->gestures[0].decided_by.threshold, "tap_time");
    r = play(NULL, "0 down 0 9 9; 0 down 1 99 9; 1 up 0 2 9; 1 up 1 107 9");
    ck_assert_str_eq(r->gestures[0].decided_by.threshold, "pinch_slop");
}

TEST(a_rotation_adds_up_past_half_a_turn)
{
    gf_buffer script = {0};
    for (int step = 0; step <= 28; step++) {
        const double angle = gf_radians(10 * (step < 28 ? step : 27));
        for (int finger = 0; finger < 2; finger++)
            gf_buffer_printf(&script, "%s%g %s %d %.9f %.9f", script.size ? ";" : "", step * 0.02,
                             step == 0   ? "down"
                             : step < 28 ? "move"
                                         : "up",
                             finger, 200 + (finger ? 50 : -50) * cos(angle),
                             200 + (finger ? 50 : -50) * sin(angle));
    }
    const outcome *r = play(NULL, gf_buffer_text(&script));
    gf_buffer_free(&script);
    ASSERT_KINDS(r, "rotate");
    ASSERT_NEAR(r->gestures[0].angle_deg, 270, 1e-6);
    ck_assert_int_eq(r->gestures[0].direction, GF_GESTURE_CLOCKWISE);
}

TEST(a_swipe_that_is_split_over_two_ids_stays_one)
{
    const outcome *r = play(NULL, "0 down 1 0 9; 0.1 move 1 50 9; 0.2 move 1 100 9; 0.21 down 2 "
                                  "110 9; 0.22 up 1 100 9; 0.3 move 2 200 9; 0.5 up 2 200 9");
    ASSERT_KINDS(r, "swipe");
    ASSERT_NEAR(r->gestures[0].travel.x, 200, 0);
    ASSERT_FOUND(r, "split-id", 1);
}

TEST(a_mouse_is_two_fingers_and_its_wheel_a_pinch)
{
    const outcome *r =
        play_log(NULL, NULL,
                 "t,phase,button,x,y,delta\n0,move,,1,1,\n0.1,down,right,5,5,\n0.2,up,right,5,5,\n"
                 "1,down,left,5,5,\n1.02,down,right,5,5,\n1.1,move,,45,5,\n1.2,move,left,85,5,\n"
                 "1.3,up,left,85,5,\n1.3,up,right,85,5,\n2,wheel,,9,9,-3\n");
    ASSERT_KINDS(r, "tap two_finger_swipe pinch");
    ASSERT_NEAR(r->gestures[1].travel.x, 80, 0);
    ASSERT_NEAR(r->gestures[2].scale, 1 / 1.1, 0);
    ck_assert_str_eq(r->names, "press release tap press press two_finger_swipe pinch "
                               "two_finger_swipe pinch release release pinch");
    ck_assert_uint_eq(gf_findings_size(r->findings), 0);
}

TEST(a_game_sees_events_and_timers_at_its_frames)
{
    gf_gesture_config config = gf_gesture_defaults();
    config.fps = 10;
    config.long_press_time = 0.45;
    const outcome *r =
        play(&config,
             "0.01 down 0 0 9; 0.11 move 0 1 9; 0.15 move 0 3 9; 0.2 move 0 4 9; 0.92 up 0 4 9");
    ck_assert_str_eq(r->names, "press swipe long_press release");
    ASSERT_NEAR(r->events[1].step.x, 4, 0);
    ASSERT_NEAR(r->gestures[0].t, 0.6, 0);
    ck_assert_int_eq(r->events[3].frame, 10);
    ASSERT_KINDS(play(&config, "0 down 0 0 9; 0.1 move 0 100 9; 0.2 move 0 200 9; 0.21 up 0 200 9"),
                 "swipe flick");
}

TEST(joined_recordings_are_replayed_apart)
{
    const outcome *r = play(NULL, FIRST_TAP FIRST_TAP "5 tick 0 0 0");
    ASSERT_KINDS(r, "tap tap");
    ASSERT_FOUND(r, "clock-restarted", 1);
}

/* ---- Any events at all */

typedef struct {
    int down;
    int64_t touches, rows, taps, double_taps;
    double latest;
} ledger;

static void count_gesture(void *context, const gf_gesture *gesture)
{
    ledger *book = context;
    book->rows++;
    book->taps += gesture->kind == GF_GESTURE_TAP;
    book->double_taps += gesture->kind == GF_GESTURE_DOUBLE_TAP;
    ASSERT(gesture->start <= gesture->t, "decided at %g, before its start at %g", gesture->t,
           gesture->start);
    ASSERT((gesture->reason != GF_REASON_NONE) == (gesture->kind == GF_GESTURE_UNRECOGNIZED),
           "a reason is amiss");
}

static void count_event(void *context, const gf_gesture_dispatch *event)
{
    ledger *book = context;
    ASSERT(event->t >= book->latest, "time ran backwards at %g", event->t);
    book->latest = event->t;
    book->touches += strcmp(event->name, "press") == 0 && book->down++ == 0;
    book->down -= strcmp(event->name, "release") == 0 || strcmp(event->name, "cancel") == 0;
    ASSERT(book->down >= 0, "a finger lifted that was not down");
}

static gf_gesture_config random_config(gf_random *random)
{
    gf_gesture_config config = gf_gesture_defaults();
    config.double_tap = (gf_gesture_double_tap)gf_random_below(random, 3);
    config.double_tap_interval = (gf_gesture_interval)gf_random_below(random, 3);
    config.two_finger_update = (gf_gesture_update)gf_random_below(random, 3);
    config.velocity = (gf_gesture_velocity)gf_random_below(random, 6);
    config.last_finger_taps = gf_random_chance(random, 0.3);
    config.fps = gf_random_chance(random, 0.3) ? 30 : GF_NONE;
    config.long_press_time = gf_random_between(random, 0, 0.6);
    return config;
}

static void feed_noise(gf_gesture_recognizer *recognizer, gf_random *random)
{
    static const gf_gesture_phase phases[] = {
        GF_PHASE_DOWN, GF_PHASE_DOWN, GF_PHASE_DOWN, GF_PHASE_MOVE, GF_PHASE_MOVE,
        GF_PHASE_MOVE, GF_PHASE_UP,   GF_PHASE_UP,   GF_PHASE_UP,   GF_PHASE_CANCEL};
    const int ids = 1 + gf_random_below(random, 5);
    const double spread = gf_random_chance(random, 0.5) ? 8 : 100;
    gf_gesture_event event = {0};
    for (int i = 0; i < 300; i++) {
        event.time_ns += GF_MILLISECOND_NS * 40 * gf_random_below(random, 4);
        event.phase = phases[gf_random_below(random, GF_COUNT(phases))];
        event.id = gf_random_below(random, ids);
        event.at.x =
            gf_random_chance(random, 0.02) ? GF_NULL : gf_random_between(random, 0, spread);
        event.at.y = gf_random_between(random, 0, spread);
        gf_gesture_feed(recognizer, &event);
    }
    gf_gesture_finish(recognizer);
}

TEST(noise_keeps_the_invariants_and_takes_every_edge_of_the_machine)
{
    unsigned taken[GF_STATES][GF_INPUTS] = {0};
    for (int trial = 0; trial < 400; trial++) {
        gf_random random = gf_random_stream(1, trial);
        const gf_gesture_config config = random_config(&random);
        ledger book = {0};
        gf_error error;
        gf_gesture_recognizer *recognizer = gf_gesture_recognizer_new(
            &config, (gf_gesture_sink){count_gesture, count_event, &book}, NULL, &error);
        ASSERT_OK(recognizer);
        feed_noise(recognizer, &random);
        ASSERT(book.down == 0 && recognizer->machines->state == GF_STATE_IDLE,
               "trial %d left a finger down", trial);
        ASSERT(config.double_tap == GF_DOUBLE_TAP_EXCLUSIVE
                   ? book.rows + book.double_taps >= book.touches
                   : book.rows - book.double_taps >= book.touches,
               "trial %d lost a touch", trial);
        ASSERT(config.double_tap == GF_DOUBLE_TAP_EXCLUSIVE || 2 * book.double_taps <= book.taps,
               "trial %d used a tap twice", trial);
        for (int state = 0; state < GF_STATES; state++)
            for (int input = 0; input < GF_INPUTS; input++)
                taken[state][input] |= recognizer->machines->edges_taken[state][input];
        gf_gesture_recognizer_free(recognizer);
    }
    for (gf_gesture_state from = 0; from < GF_STATES; from++)
        for (gf_gesture_input input = 0; input < GF_INPUTS; input++)
            for (gf_gesture_state to = 0; to < GF_STATES; to++)
                ASSERT(gf_gesture_has_edge(from, input, to) == (taken[from][input] >> to & 1),
                       "the table is wrong about input %d from state %d to %d", input, from, to);
}

TEST(a_config_is_checked)
{
    gf_error error;
    gf_gesture_config config = gf_gesture_defaults();
    config.tap_slop = -1;
    ASSERT_REFUSED(gf_gesture_recognizer_new(&config, (gf_gesture_sink){0}, NULL, &error),
                   "tap_slop");
}
