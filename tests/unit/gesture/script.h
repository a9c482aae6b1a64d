/* Touches written as text, and what a recogniser makes of them. */
#ifndef GF_TESTS_GESTURE_SCRIPT_H
#define GF_TESTS_GESTURE_SCRIPT_H

#include "core/memory.h"
#include "unit/harness.h"

#include <gamefeel/gesture.h>

enum { MOST_RESULTS = 1024 };

typedef struct {
    gf_gesture gestures[MOST_RESULTS];
    gf_gesture_dispatch events[MOST_RESULTS];
    int count, event_count;
    char kinds[1 << 14], names[1 << 14]; /* of each, with spaces between */
    gf_findings *findings;
} outcome;

/* Each returns the same outcome, which lasts until the next call. A config may be NULL. */

/* "0 down 0 10 20; 0.1 up 0 10 20": time, phase, finger, x and y. */
const outcome *play(const gf_gesture_config *config, const char *script);
const outcome *play_log(const gf_gesture_config *config, const gf_gesture_log_config *log_config,
                        const char *text);
/* "0 3 39 5; 0 0 0 0": time, then type, code (in hexadecimal) and value, as getevent -t. */
const outcome *play_evdev(const char *script);

#define ASSERT_KINDS(result, expected) ck_assert_str_eq((result)->kinds, expected)
#define ASSERT_FOUND(result, code, times) \
    ck_assert_int_eq(gf_findings_count((result)->findings, code), times)

#endif
