/* Prints how many of a log's events, already in memory, are recognised in a second of processor
 * time: the best of several runs. */
#include "core/basics.h"

#include <gamefeel/gesture.h>

#include <stdio.h>
#include <time.h>

static void count(void *context, const gf_gesture *gesture)
{
    *(size_t *)context += gesture->kind != GF_GESTURE_UNRECOGNIZED;
}

/* Null on failure. */
static double rate_for(const gf_gesture_recording *log, gf_error *error)
{
    const gf_gesture_config config = gf_gesture_defaults();
    const clock_t start = clock();
    size_t gestures = 0;
    gf_gesture_recognizer *recognizer =
        gf_gesture_recognizer_new(&config, (gf_gesture_sink){count, NULL, &gestures}, NULL, error);
    if (!recognizer)
        return GF_NULL;
    for (size_t i = 0; i < log->event_count; i++)
        gf_gesture_feed(recognizer, &log->events[i]);
    gf_gesture_finish(recognizer);
    gf_gesture_recognizer_free(recognizer);
    const bool right = gestures == log->label_count ||
                       gf_fail(error, "%zu gestures for %zu labels", gestures, log->label_count);
    return right ? (double)log->event_count * CLOCKS_PER_SEC / (double)(clock() - start) : GF_NULL;
}

int main(int argc, char **argv)
{
    const gf_gesture_log_config config = gf_gesture_log_defaults();
    gf_gesture_recording recording = {0};
    gf_error error = {.message = "usage: bench_recognize GENERATED_LOG"};
    const bool loaded = argc == 2 && gf_gesture_recording_load(&(gf_source){argv[1]}, NULL, &config,
                                                               NULL, &recording, &error);
    double best = GF_NULL;
    for (int run = 0; loaded && run < 7; run++)
        best = fmax(best, rate_for(&recording, &error));
    if (isnan(best))
        fprintf(stderr, "%s\n", error.message);
    else
        printf("%.0f\n", best);
    gf_gesture_recording_free(&recording);
    return isnan(best);
}
