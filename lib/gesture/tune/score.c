/* Matching what was recognised with what was meant: greedy interval matching, which fills a
 * confusion matrix. */
#include "gesture/tune/score.h"
#include "core/memory.h"

#include <stdlib.h>

#define ROUNDING 1e-6 /* of times that have been through a file */
enum { NOTHING = GF_GESTURE_UNRECOGNIZED };

typedef struct {
    gf_gesture gesture;
    size_t order;
    const gf_gesture_label *label;
} outcome;

typedef struct {
    GF_ARRAY(outcome) outcomes;
    bool out_of_memory;
    const gf_gesture_recording *recording;
    bool *label_taken;
} matching;

static void keep_gesture(void *context, const gf_gesture *gesture)
{
    matching *match = context;
    match->out_of_memory |= !GF_PUSH(&match->outcomes, (outcome){*gesture, match->outcomes.count});
}

static int by_start(const void *a, const void *b)
{
    const outcome *first = a, *second = b;
    if (first->gesture.start != second->gesture.start)
        return first->gesture.start < second->gesture.start ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

/* A label of several gestures may hold a direction for each, so only those of the same sort count.
 */
bool gf_gesture_meets(const gf_gesture *gesture, const gf_gesture_label *label)
{
    if (!gesture || !label || gesture->kind != label->kind)
        return false;
    const unsigned pinches = 1 << GF_GESTURE_IN | 1 << GF_GESTURE_OUT,
                   turns = 1 << GF_GESTURE_CLOCKWISE | 1 << GF_GESTURE_ANTICLOCKWISE;
    const unsigned own =
        gesture->direction == GF_GESTURE_NO_DIRECTION ? 0 : 1U << gesture->direction;
    const unsigned sort = own & pinches ? pinches
                          : own & turns ? turns
                          : own         ? ~(pinches | turns)
                                        : 0;
    return !(label->directions & sort) || label->directions & own;
}

typedef enum { SAME_KIND, ANY_KIND } match_rule;

/* Gives each free gesture the earliest free label that overlaps it. Both are in order of start, so
 * one sweep does it. */
static void match_overlaps(matching *match, double tolerance, match_rule rule)
{
    const gf_gesture_label *labels = match->recording->labels;
    const size_t count = match->recording->label_count;
    size_t first = 0;
    for (size_t i = 0; i < match->outcomes.count; i++) {
        outcome *result = &match->outcomes.items[i];
        const gf_gesture *gesture = &result->gesture;
        const double from = gesture->start - tolerance,
                     to = fmax(gesture->t, gesture->end) + tolerance;
        while (first < count && (match->label_taken[first] || labels[first].t < from))
            first++;
        for (size_t j = first; !result->label && j < count && labels[j].start <= to; j++) {
            if (!match->label_taken[j] && labels[j].t >= from &&
                (rule == ANY_KIND || gf_gesture_meets(gesture, &labels[j]))) {
                match->label_taken[j] = true;
                result->label = &labels[j];
            }
        }
    }
}

void gf_gesture_score_pair(gf_gesture_score *score, const gf_gesture_label *label,
                           const gf_gesture *gesture)
{
    const int meant = label ? (int)label->kind : NOTHING,
              got = gesture ? (int)gesture->kind : NOTHING;
    if (label && gesture && gf_gesture_meets(gesture, label)) {
        const double latency = gesture->t - label->t;
        if (score->matched++ == 0 || latency > score->max_latency)
            score->max_latency = latency;
        score->total_latency[meant] += latency;
    } else if (label && meant == got) {
        score->confusion[meant][NOTHING]++;
        score->confusion[NOTHING][got]++;
        return;
    }
    score->confusion[meant][got]++;
}

void gf_gesture_score_merge(gf_gesture_score *into, const gf_gesture_score *from)
{
    if (from->matched > 0 && (into->matched == 0 || from->max_latency > into->max_latency))
        into->max_latency = from->max_latency;
    into->matched += from->matched;
    for (int i = 0; i < GF_GESTURE_KINDS; i++) {
        into->total_latency[i] += from->total_latency[i];
        for (int j = 0; j < GF_GESTURE_KINDS; j++)
            into->confusion[i][j] += from->confusion[i][j];
    }
}

static void tally(gf_gesture_score *score, const gf_gesture_label *label, const gf_gesture *gesture,
                  gf_gesture_judge judge)
{
    gf_gesture_score_pair(score, label, gesture);
    if (judge.pair)
        judge.pair(judge.context, label, gesture);
}

static void tally_in_order(const matching *match, gf_gesture_score *score, gf_gesture_judge judge)
{
    const gf_gesture_recording *recording = match->recording;
    size_t next = 0;
    for (size_t i = 0; i <= match->outcomes.count; i++) {
        const outcome *result = i < match->outcomes.count ? &match->outcomes.items[i] : NULL;
        for (; next < recording->label_count &&
               (!result || recording->labels[next].start < result->gesture.start);
             next++)
            if (!match->label_taken[next])
                tally(score, &recording->labels[next], NULL, judge);
        if (result)
            tally(score, result->label, &result->gesture, judge);
    }
}

bool gf_gesture_score_add(gf_gesture_score *score, const gf_gesture_recording *recording,
                          const gf_gesture_config *config, double tolerance, gf_gesture_judge judge,
                          gf_findings *findings, gf_error *error)
{
    matching match = {.recording = recording};
    gf_gesture_recognizer *recognizer = gf_gesture_recognizer_new(
        config, (gf_gesture_sink){.gesture = keep_gesture, .context = &match}, findings, error);
    if (!recognizer)
        return false;
    for (size_t i = 0; i < recording->event_count; i++)
        gf_gesture_feed(recognizer, &recording->events[i]);
    gf_gesture_finish(recognizer);
    gf_gesture_recognizer_free(recognizer);

    match.label_taken = calloc(recording->label_count + 1, sizeof *match.label_taken);
    const bool ok = (match.label_taken && !match.out_of_memory) || gf_fail_memory(error);
    if (ok) {
        if (match.outcomes.count > 0)
            qsort(match.outcomes.items, match.outcomes.count, sizeof(outcome), by_start);
        /* Exact overlaps go first, so that the tolerance cannot take a neighbour's label. */
        match_overlaps(&match, ROUNDING, SAME_KIND);
        match_overlaps(&match, tolerance + ROUNDING, SAME_KIND);
        match_overlaps(&match, ROUNDING, ANY_KIND);
        match_overlaps(&match, tolerance + ROUNDING, ANY_KIND);
        tally_in_order(&match, score, judge);
    }
    free(match.label_taken);
    free(match.outcomes.items);
    return ok;
}

static double ratio(double part, int64_t whole)
{
    return whole > 0 ? part / (double)whole : GF_NULL;
}

gf_gesture_accuracy gf_gesture_accuracy_of(const gf_gesture_score *score, uint32_t kinds)
{
    gf_gesture_accuracy accuracy = {0};
    double latency = 0;
    for (int kind = 0; kind < NOTHING; kind++) {
        if (!(kinds >> kind & 1))
            continue;
        accuracy.matched += score->confusion[kind][kind];
        latency += score->total_latency[kind];
        for (int other = 0; other <= NOTHING; other++) {
            accuracy.labels += score->confusion[kind][other];
            accuracy.gestures += score->confusion[other][kind];
        }
    }
    accuracy.precision = ratio((double)accuracy.matched, accuracy.gestures);
    accuracy.recall = ratio((double)accuracy.matched, accuracy.labels);
    accuracy.f1 = ratio(2 * (double)accuracy.matched, accuracy.labels + accuracy.gestures);
    accuracy.latency = ratio(latency, accuracy.matched);
    return accuracy;
}
