/* Raising a threshold turns each decision at most once. So a segment that gives the same gestures
 * at two values gives them at all between, and only the other segments need be replayed. */
#include "gesture/tune/objective.h"
#include "core/math/random.h"
#include "gesture/tune/score.h"
#include "gesture/units.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    const gf_gesture_objective *objective;
    size_t recording;
    gf_gesture_score *parts;
    gf_gesture_segment_score score;
} fold_tally;

/* Within a log, folds are stretches with equal numbers of labels. */
static int fold_at(const fold_tally *tally, double t)
{
    const size_t folds = (size_t)tally->objective->folds;
    const gf_gesture_recording *recording = &tally->objective->recordings[tally->recording];
    if (tally->objective->recording_count >= folds)
        return (int)(tally->recording % folds);
    size_t fold = 0;
    while (recording->label_count > 0 && fold + 1 < folds &&
           t >= recording->labels[recording->label_count * (fold + 1) / folds].start)
        fold++;
    return (int)fold;
}

static bool is_held_out(const fold_tally *tally, const gf_gesture_label *label,
                        const gf_gesture *gesture)
{
    assert(label || gesture);
    return tally->objective->held_out != GF_NO_FOLD &&
           fold_at(tally, label ? label->start : gesture->start) == tally->objective->held_out;
}

static void count_confusion(void *context, const gf_gesture_label *label, const gf_gesture *gesture)
{
    fold_tally *tally = context;
    gf_gesture_score_pair(
        &tally->parts[is_held_out(tally, label, gesture) ? GF_HELD_OUT_SET : GF_TRAINING_SET],
        label, gesture);
}

static void count_matches(void *context, const gf_gesture_label *label, const gf_gesture *gesture)
{
    fold_tally *tally = context;
    gf_gesture_segment_score *score = &tally->score;
    const bool matched = gf_gesture_meets(gesture, label);
    if (gesture)
        score->digest = gf_mix(gf_mix(score->digest + (uint64_t)gf_gesture_ns(gesture->start)) +
                               2 * (uint64_t)gesture->kind + matched);
    if (is_held_out(tally, label, gesture))
        return;
    score->matched += matched;
    score->labels_and_gestures +=
        (label != NULL) + (gesture && tally->objective->kinds >> gesture->kind & 1);
}

static void replay(gf_gesture_objective *objective, const gf_gesture_recording *recording,
                   const gf_gesture_config *config, gf_gesture_judge judge)
{
    gf_gesture_score unused = {0};
    objective->failed =
        objective->failed || !gf_gesture_score_add(&unused, recording, config, objective->tolerance,
                                                   judge, NULL, &objective->error);
}

void gf_gesture_objective_score(gf_gesture_objective *objective, const gf_gesture_config *config,
                                gf_gesture_score parts[GF_SETS])
{
    parts[GF_TRAINING_SET] = parts[GF_HELD_OUT_SET] = (gf_gesture_score){0};
    for (size_t i = 0; i < objective->recording_count; i++)
        replay(objective, &objective->recordings[i], config,
               (gf_gesture_judge){count_confusion, &(fold_tally){objective, i, parts}});
}

/* ---- Probes */

void gf_gesture_objective_begin(gf_gesture_objective *objective, const gf_gesture_config *widest)
{
    objective->failed =
        objective->failed ||
        !gf_gesture_split_at_pauses(objective->recordings, objective->recording_count, widest,
                                    objective->tolerance, &objective->segments, &objective->error);
}

typedef enum { BELOW = -1, ABOVE = 1 } direction;

/* The scores of the nearest probe at `value` or to one side of it; NULL if there is none. */
static const gf_gesture_segment_score *neighbour(const gf_gesture_objective *objective,
                                                 double value, direction side)
{
    const double sign = side;
    const gf_gesture_probe *nearest = NULL;
    for (size_t i = 0; i < objective->probes.count; i++) {
        const gf_gesture_probe *probe = &objective->probes.items[i];
        if (sign * probe->value >= sign * value &&
            (!nearest || sign * probe->value < sign * nearest->value))
            nearest = probe;
    }
    return nearest ? nearest->scores : NULL;
}

static gf_gesture_segment_score score_segment(gf_gesture_objective *objective,
                                              const gf_gesture_segment *segment,
                                              const gf_gesture_config *config)
{
    fold_tally tally = {objective, segment->recording};
    replay(objective, &segment->part, config, (gf_gesture_judge){count_matches, &tally});
    return tally.score;
}

gf_gesture_tune_sample gf_gesture_objective_probe(gf_gesture_objective *objective,
                                                  const gf_gesture_config *config, double value)
{
    if (objective->failed)
        return (gf_gesture_tune_sample){value};
    const gf_gesture_segment_score *below = neighbour(objective, value, BELOW),
                                   *above = neighbour(objective, value, ABOVE);
    gf_gesture_segment_score *scores = calloc(objective->segments.count, sizeof *scores);
    if (!scores || !GF_PUSH(&objective->probes, (gf_gesture_probe){value, scores})) {
        free(scores);
        objective->failed = !gf_fail_memory(&objective->error);
        return (gf_gesture_tune_sample){value};
    }
    int64_t matched = 0, labels_and_gestures = 0;
    for (size_t i = 0; i < objective->segments.count; i++) {
        const bool settled = below && above && below[i].digest == above[i].digest;
        scores[i] =
            settled ? below[i] : score_segment(objective, &objective->segments.items[i], config);
        matched += scores[i].matched;
        labels_and_gestures += scores[i].labels_and_gestures;
    }
    const double f1 =
        labels_and_gestures > 0 ? 2 * (double)matched / (double)labels_and_gestures : 1;
    return (gf_gesture_tune_sample){value, f1, matched, labels_and_gestures - 2 * matched};
}

void gf_gesture_objective_end(gf_gesture_objective *objective)
{
    for (size_t i = 0; i < objective->probes.count; i++)
        free(objective->probes.items[i].scores);
    free(objective->probes.items);
    free(objective->segments.items);
    objective->probes = (gf_gesture_probes){0};
    objective->segments = (gf_gesture_segments){0};
}
