/* Troubles that people report with real devices and real recognisers, one test for each. */
#include "unit/gesture/script.h"

#define TAP_AT_500_800 "0 3 39 1; 0 3 35 500; 0 3 36 800; 0 0 0 0; 0.05 3 39 -1; 0.05 0 0 0;"

TEST(a_new_touch_with_only_one_coordinate_is_a_tap)
{
    const outcome *r = play_evdev(
        TAP_AT_500_800
        "1 3 39 2; 1 3 36 300; 1 0 0 0; 1.02 3 35 501; 1.02 0 0 0; 1.05 3 39 -1; 1.05 0 0 0");
    ASSERT_KINDS(r, "tap tap");
    ASSERT_NEAR(r->gestures[1].at.x, 501, 0);

    /* With no earlier touch the coordinate is unknown, which is not zero. */
    r = play_evdev(
        "1 3 39 2; 1 3 36 300; 1 0 0 0; 1.02 3 35 501; 1.02 0 0 0; 1.05 3 39 -1; 1.05 0 0 0");
    ASSERT_KINDS(r, "tap");
    ASSERT_FOUND(r, "unknown-position", 1);
}

TEST(a_replayed_tap_with_no_coordinates_and_a_mangled_release)
{
    const outcome *r =
        play_evdev(TAP_AT_500_800 "1 3 39 2; 1 0 0 0; 1.05 3 39 2147483647; 1.05 0 0 0");
    ASSERT_KINDS(r, "tap tap");
    ASSERT_NEAR(r->gestures[1].at.y, 800, 0);
    ASSERT_FOUND(r, "bad-release-id", 1);
    ASSERT_FOUND(r, "still-down", 0);
}

TEST(a_missing_last_release_is_reported_and_does_not_run_on)
{
    const outcome *r = play(NULL, "0 down 0 10 10; 0.02 move 0 11 10");
    ASSERT_KINDS(r, "unrecognized");
    ck_assert_int_eq(r->gestures[0].reason, GF_REASON_NEVER_RELEASED);
    ASSERT_FOUND(r, "still-down", 1);

    r = play(NULL, "0 down 0 10 10; 0.02 move 0 60 10; 5 down 0 300 300; 5.1 move 0 300 340; 5.3 "
                   "up 0 300 340");
    ASSERT_KINDS(r, "swipe swipe");
    ASSERT_NEAR(r->gestures[1].travel.x, 0, 0);
    ASSERT_FOUND(r, "missing-release", 1);
}

TEST(only_sync_code_zero_ends_a_frame)
{
    const outcome *r = play_evdev(
        "0 3 39 1; 0 0 4 9; 0 3 35 500; 0 0 5 77; 0 3 36 800; 0 0 0 0; 0.05 3 39 -1; 0.05 0 0 0");
    ASSERT_KINDS(r, "tap");
    ASSERT_FOUND(r, "unknown-position", 0);
    ASSERT_FOUND(r, "vendor-sync", 2);
}

TEST(a_release_through_the_touch_key_alone_is_at_the_last_position)
{
    const outcome *r =
        play_evdev("0 1 14a 1; 0 3 39 0; 0 3 35 500; 0 3 36 800; 0 0 0 0; 0.05 3 35 0; 0.05 3 36 "
                   "0; 0.05 1 14a 0; 0.05 0 0 0;"
                   "1 1 14a 1; 1 3 35 90; 1 3 36 70; 1 0 0 0; 1.05 1 14a 0; 1.05 0 0 0");
    ASSERT_KINDS(r, "tap tap");
    ASSERT_NEAR(r->gestures[0].at.x, 500, 0);
    ASSERT_NEAR(r->gestures[1].at.x, 90, 0);
    ASSERT_FOUND(r, "button-release", 2);
    ASSERT_FOUND(r, "zero-release", 1);
}

TEST(a_finger_that_changes_slot_does_not_jump)
{
    const outcome *r = play_evdev("0 3 39 1; 0 3 35 100; 0 3 36 100; 0 0 0 0;"
                                  "0.05 3 39 2; 0.05 3 35 400; 0.05 3 2f 1; 0.05 3 39 3; 0.05 3 35 "
                                  "100; 0.05 3 36 100; 0.05 0 0 0;"
                                  "0.15 3 39 -1; 0.15 3 2f 0; 0.15 3 39 -1; 0.15 0 0 0");
    ASSERT_KINDS(r, "two_finger_tap");
    ASSERT_FOUND(r, "replaced-id", 1);
}

TEST(a_dropout_is_no_double_tap)
{
    const outcome *r =
        play(NULL, "0 down 1 50 50; 0.1 up 1 50 50; 0.117 down 2 51 50; 0.2 up 2 51 50");
    ASSERT_KINDS(r, "tap");
    ASSERT_FOUND(r, "dropout", 1);
    ASSERT_KINDS(play(NULL, "0 down 1 50 50; 0.25 up 1 50 50; 0.267 down 2 51 50; 0.55 up 2 51 50"),
                 "long_press");
    ASSERT_KINDS(play(NULL, "0 down 1 50 50; 0.1 up 1 50 50; 0.154 down 2 51 50; 0.2 up 2 51 50"),
                 "tap tap double_tap");
}

#define FAST "0 down 0 0 50; 0.01 move 0 30 50; 0.02 move 0 60 50; 0.03 move 0 90 50;"

TEST(a_rest_before_release_is_no_flick)
{
    ASSERT_KINDS(play(NULL, FAST "0.07 up 0 90 50"), "swipe flick");
    const outcome *r = play(NULL, FAST "0.071 up 0 90 50");
    ASSERT_KINDS(r, "swipe");
    ASSERT_FOUND(r, "stale-velocity", 1);

    /* A device that repeats the resting position makes the fitted parabola turn back. */
    r = play(NULL, FAST "0.04 move 0 90 50; 0.05 move 0 90 50; 0.06 move 0 90 50; 0.07 move 0 90 "
                        "50; 0.08 up 0 90 50");
    ck_assert_double_lt(r->gestures[0].velocity.x, -300);
    ASSERT_KINDS(r, "swipe");
    ck_assert_str_eq(r->gestures[0].decided_by.threshold, "flick_speed");
    ASSERT_NEAR(r->gestures[0].decided_by.measured, 0, 0);
}

TEST(flicks_of_two_and_three_samples)
{
    const outcome *r = play(NULL, "0 down 0 0 50; 0.02 move 0 40 50; 0.03 up 0 40 50");
    ASSERT_KINDS(r, "swipe flick");
    ASSERT_NEAR(r->gestures[1].velocity.x, 2000, 1e-6);
    r = play(NULL, "0 down 0 0 50; 0.02 move 0 40 50; 0.04 move 0 80 50; 0.05 up 0 80 50");
    ASSERT_NEAR(r->gestures[1].velocity.x, 2000, 1e-6);
}

TEST(a_sideways_final_sample_keeps_the_direction)
{
    const char *script = "0 down 0 50 300; 0.016 move 0 50 260; 0.032 move 0 50 220; 0.048 move 0 "
                         "50 180; 0.064 move 0 80 178; 0.07 up 0 80 178";
    const outcome *r = play(NULL, script);
    ASSERT_KINDS(r, "swipe flick");
    ck_assert_int_eq(r->gestures[1].direction, GF_GESTURE_UP);

    gf_gesture_config config = gf_gesture_defaults();
    config.velocity = GF_VELOCITY_LAST;
    ck_assert_int_eq(play(&config, script)->gestures[1].direction, GF_GESTURE_RIGHT);
}

TEST(no_swipe_or_flick_comes_out_of_a_pinch)
{
    /* The first finger slides before the second lands, and flies on after it has lifted. */
    ASSERT_KINDS(play(NULL, "0 down 0 80 100; 0.02 move 0 100 100; 0.03 down 1 400 100; 0.1 move 0 "
                            "150 100; 0.1 move 1 350 100; 0.12 up 1 350 100;"
                            "0.13 move 0 190 100; 0.14 move 0 230 100; 0.15 up 0 230 100"),
                 "pinch");
    ASSERT_KINDS(play(NULL, "0 down 0 100 100; 0 down 1 400 100; 0.1 move 1 200 100; 0.11 up 0 100 "
                            "100; 0.11 up 1 200 100"),
                 "pinch");
}

TEST(the_scale_is_frozen_at_the_first_lift)
{
    const outcome *r =
        play(NULL, "0 down 0 100 100; 0 down 1 200 100; 0.1 move 0 50 100; 0.1 move 1 250 100; 0.2 "
                   "up 0 50 100; 0.21 move 1 100 100; 0.22 up 1 100 100");
    ASSERT_KINDS(r, "pinch");
    ASSERT_NEAR(r->gestures[0].scale, 2, 0);
    ASSERT_NEAR(r->gestures[0].t, 0.2, 0);
}

#define PAIR "0 down 0 100 100; 0 down 1 200 100;"
#define LIFT "0.4 up 0 null null; 0.4 up 1 null null"

TEST(parallel_and_opposed_movement_near_the_threshold)
{
    ASSERT_KINDS(play(NULL, PAIR "0.1 move 0 92 100; 0.1 move 1 208 100;" LIFT), "unrecognized");
    ASSERT_KINDS(play(NULL, PAIR "0.1 move 0 91.5 100; 0.1 move 1 208.5 100;" LIFT), "pinch");
    ASSERT_KINDS(play(NULL, PAIR "0.1 move 0 110 100; 0.1 move 1 210 100;" LIFT), "unrecognized");
    ASSERT_KINDS(play(NULL, PAIR "0.1 move 0 117 100; 0.1 move 1 217 100;" LIFT),
                 "two_finger_swipe");
    ASSERT_KINDS(play(NULL, PAIR "0.1 move 0 150 100; 0.1 move 1 350 100;" LIFT),
                 "two_finger_swipe pinch");
}

TEST(three_quick_taps_hold_one_double_tap)
{
    const char *script =
        "0 down 0 9 9; 0.05 up 0 9 9; 0.15 down 0 9 9; 0.2 up 0 9 9; 0.3 down 0 9 9; 0.35 up 0 9 9";
    ASSERT_KINDS(play(NULL, script), "tap tap double_tap tap");
    gf_gesture_config config = gf_gesture_defaults();
    config.double_tap = GF_DOUBLE_TAP_EXCLUSIVE;
    ASSERT_KINDS(play(&config, script), "double_tap tap");
}

TEST(a_slow_injected_tap_shows_its_margin)
{
    const outcome *r = play(NULL, "100 down 0 9 9; 100.52 up 0 9 9");
    ASSERT_KINDS(r, "long_press");
    ASSERT_NEAR(r->gestures[0].t, 100.5, 0);
    ck_assert_str_eq(r->gestures[0].decided_by.threshold, "long_press_time");
    ASSERT_NEAR(r->gestures[0].decided_by.measured, 0.52, 1e-9);
    ASSERT_FOUND(r, "near-miss", 1);
}
