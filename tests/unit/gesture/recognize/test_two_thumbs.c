/* Independent fingers, regions, and swipes that fire on the way. */
#include "core/math/random.h"
#include "core/text/short_text.h"
#include "gesture/units.h"
#include "unit/gesture/script.h"

enum { EVENTS = 200, FINGERS = 4 };
#define LANE_WIDTH 300.0

typedef struct {
    gf_gesture rows[2 * EVENTS];
    size_t count;
} row_list;

static void keep_row(void *context, const gf_gesture *gesture)
{
    row_list *list = context;
    list->rows[list->count++] = *gesture;
}

/* Adds the rows of the fingers in a mask. */
static void replay(const gf_gesture_config *config, const gf_gesture_event *events, size_t count,
                   unsigned fingers, row_list *list)
{
    gf_error error;
    gf_gesture_recognizer *recognizer =
        gf_gesture_recognizer_new(config, (gf_gesture_sink){keep_row, NULL, list}, NULL, &error);
    ASSERT_OK(recognizer);
    for (size_t i = 0; i < count; i++)
        if (fingers >> events[i].id & 1)
            gf_gesture_feed(recognizer, &events[i]);
    gf_gesture_finish(recognizer);
    gf_gesture_recognizer_free(recognizer);
}

/* Each finger taps, holds and swipes in a lane of its own, and all have lifted by the end. */
static size_t drum(gf_random *random, gf_gesture_event events[EVENTS + FINGERS])
{
    bool down[FINGERS] = {0};
    gf_vec2 at[FINGERS];
    int64_t now = 0;
    size_t count = 0;
    for (int i = 0; i < EVENTS + FINGERS; i++) {
        const int id = i < EVENTS ? gf_random_below(random, FINGERS) : i - EVENTS;
        now += 8 * GF_MILLISECOND_NS * gf_random_below(random, 8);
        if (!down[id] && i >= EVENTS)
            continue;
        const gf_gesture_phase phase = !down[id] ? GF_PHASE_DOWN
                                       : i >= EVENTS || gf_random_chance(random, 0.5)
                                           ? GF_PHASE_UP
                                           : GF_PHASE_MOVE;
        if (phase == GF_PHASE_DOWN)
            at[id] = (gf_vec2){LANE_WIDTH * (id + 0.5), gf_random_between(random, 100, 130)};
        else
            at[id].y += gf_random_between(random, -1, 1) * (gf_random_chance(random, 0.3) ? 60 : 2);
        down[id] = phase != GF_PHASE_UP;
        events[count++] = (gf_gesture_event){now, phase, .id = id, .at = at[id]};
    }
    return count;
}

static gf_gesture_config random_config(gf_random *random)
{
    gf_gesture_config config = gf_gesture_defaults();
    config.double_tap = (gf_gesture_double_tap)gf_random_below(random, 3);
    config.double_tap_interval = (gf_gesture_interval)gf_random_below(random, 3);
    config.swipe_at = (gf_gesture_swipe_at)gf_random_below(random, 2);
    config.fps = gf_random_chance(random, 0.3) ? 25 : GF_NONE;
    return config;
}

static gf_short_text describe(const gf_gesture *g)
{
    return gf_format_short("%d %.9f %.9f %.9f %g,%g %g %g %d %d", g->kind, g->start, g->t, g->end,
                           g->at.x, g->at.y, g->travel.y, g->velocity.y, g->direction, g->reason);
}

static int by_description(const void *a, const void *b)
{
    return strcmp(describe(a).text, describe(b).text);
}

static void assert_same_rows(row_list *together, row_list *apart)
{
    ck_assert_uint_eq(together->count, apart->count);
    ck_assert_uint_gt(together->count, 5);
    qsort(together->rows, together->count, sizeof(gf_gesture), by_description);
    qsort(apart->rows, apart->count, sizeof(gf_gesture), by_description);
    for (size_t i = 0; i < together->count; i++)
        ASSERT(by_description(&together->rows[i], &apart->rows[i]) == 0, "%s is not %s",
               describe(&together->rows[i]).text, describe(&apart->rows[i]).text);
}

TEST(independent_fingers_give_the_rows_of_each_finger_alone)
{
    for (int trial = 0; trial < 60; trial++) {
        gf_random random = gf_random_stream(7, trial);
        gf_gesture_config config = random_config(&random);
        gf_gesture_event events[EVENTS + FINGERS];
        const size_t count = drum(&random, events);
        row_list together = {0}, apart = {0};
        for (int id = 0; id < FINGERS; id++)
            replay(&config, events, count, 1U << id, &apart);
        config.independent_fingers = true;
        replay(&config, events, count, ~0U, &together);
        assert_same_rows(&together, &apart);
    }
}

TEST(regions_give_the_rows_of_their_fingers_alone)
{
    for (int trial = 0; trial < 60; trial++) {
        gf_random random = gf_random_stream(8, trial);
        gf_gesture_config config = random_config(&random);
        gf_gesture_event events[EVENTS + FINGERS];
        const size_t count = drum(&random, events);
        row_list together = {0}, apart = {0};
        replay(&config, events, count, 1 | 2, &apart);
        replay(&config, events, count, 4, &apart);
        replay(&config, events, count, 8, &apart);
        config.regions = "stick=0,0,600,400, fire=600,0,900,400";
        replay(&config, events, count, ~0U, &together);
        assert_same_rows(&together, &apart);
        for (const gf_gesture *row = together.rows; row < together.rows + together.count; row++)
            ck_assert_int_eq(row->region, row->at.x < 600 ? 1 : row->at.x < 900 ? 2 : 0);
    }
}

TEST(a_finger_keeps_the_region_where_it_landed)
{
    gf_gesture_config config = gf_gesture_defaults();
    config.regions = "a=0,0,100,100,b=100,0,200,100";
    const outcome *result = play(
        &config,
        "0 down 0 50 50; 0.1 move 0 150 50; 0.2 down 1 160 50; 0.3 up 1 160 50; 0.4 up 0 150 50");
    ASSERT_KINDS(result, "tap swipe");
    ASSERT(result->gestures[0].region == 2 && result->gestures[1].region == 1, "wrong regions");
}

TEST(a_swipe_fires_at_its_distance_and_at_each_turn)
{
    gf_gesture_config config = gf_gesture_defaults();
    config.swipe_at = GF_SWIPE_AT_DISTANCE;
    config.directions = 8;
    const outcome *result =
        play(&config, "0 down 0 100 100; 0.1 move 0 100 85; 0.2 move 0 100 80; 0.3 move 0 101 65;"
                      "0.4 move 0 115 65; 0.5 move 0 125 66; 0.6 move 0 105 86; 1 up 0 105 86");
    ASSERT_KINDS(result, "swipe swipe swipe");
    const gf_gesture *rows = result->gestures;
    ASSERT(rows[0].t == 0.2 && rows[0].direction == GF_GESTURE_UP, "the first leg");
    ASSERT(rows[1].t == 0.5 && rows[1].start == 0.3 && rows[1].direction == GF_GESTURE_RIGHT,
           "the turn");
    ck_assert_int_eq(rows[2].direction, GF_GESTURE_DOWN_LEFT);
    ASSERT_KINDS(play(&config, "0 down 0 9 9; 0.01 move 0 39 9; 0.02 move 0 69 9; 0.03 up 0 69 9"),
                 "swipe flick");
    ASSERT_KINDS(play(&config, "0 down 0 9 9; 0.01 move 0 24 9; 0.03 up 0 24 9"), "unrecognized");
}

TEST(a_contact_is_down_only_while_it_does_not_hover)
{
    const outcome *result =
        play_evdev("1 3 39 1; 1 3 35 100; 1 3 36 100; 1 3 3b 10; 1 0 0 0; 1.5 3 35 140; 1.5 0 0 0;"
                   "1.7 3 3b 0; 1.7 1 14a 1; 1.7 0 0 0; 1.78 3 3b 4; 1.78 1 14a 0; 1.78 0 0 0; 2.5 "
                   "3 35 300; 2.5 0 0 0;"
                   "3 3 39 -1; 3 0 0 0; 4 3 39 2; 4 0 0 0; 5 3 39 -1; 5 0 0 0");
    ASSERT_KINDS(result, "tap");
    ASSERT(result->gestures[0].start == 1.7 && result->gestures[0].t == 1.78 &&
               result->gestures[0].at.x == 140,
           "wrong tap");
    ASSERT_FOUND(result, "repeated-release", 0);
    ASSERT_FOUND(result, "button-release", 0);
}
