/* Raising a threshold turns each decision at most once. So a passage that gives the same gestures
 * at two values gives them at all between, and only the other passages need be replayed. */
#include "gesture/tune/trial.h"
#include "core/math/random.h"
#include "gesture/units.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    const gf_tuning_trial *trial;
    size_t recording;
    gf_gesture_score *parts;
    gf_verdict verdict;
} tally;

/* Within a log, folds are stretches with equal numbers of labels. */
static int fold_at(const tally *count, double t)
{
    const size_t folds = (size_t)count->trial->folds;
    const gf_corpus *corpus = count->trial->corpus;
    const gf_gesture_recording *recording = &corpus->recordings.items[count->recording];
    if (corpus->recordings.count >= folds)
        return (int)(count->recording % folds);
    size_t fold = 0;
    while (recording->label_count > 0 && fold + 1 < folds &&
           t >= recording->labels[recording->label_count * (fold + 1) / folds].start)
        fold++;
    return (int)fold;
}

static bool is_held_out(const tally *count, const gf_gesture_label *label,
                        const gf_gesture *gesture)
{
    assert(label || gesture);
    return count->trial->held_out != GF_NO_FOLD &&
           fold_at(count, label ? label->start : gesture->start) == count->trial->held_out;
}

static void count_confusion(void *context, const gf_gesture_label *label, const gf_gesture *gesture)
{
    tally *count = context;
    count->parts[is_held_out(count, label, gesture)]
        .confusion[label ? label->kind : GF_GESTURE_UNRECOGNIZED]
                  [gesture ? gesture->kind : GF_GESTURE_UNRECOGNIZED]++;
}

static void count_verdict(void *context, const gf_gesture_label *label, const gf_gesture *gesture)
{
    tally *count = context;
    gf_verdict *verdict = &count->verdict;
    const bool matched = label && gesture && label->kind == gesture->kind;
    if (gesture)
        verdict->digest = gf_mix(gf_mix(verdict->digest + (uint64_t)gf_gesture_ns(gesture->start)) +
                                 2 * (uint64_t)gesture->kind + matched);
    if (is_held_out(count, label, gesture))
        return;
    verdict->matched += matched;
    verdict->mentions += (label != NULL) + (gesture && gesture->kind != GF_GESTURE_UNRECOGNIZED);
}

static void replay(gf_tuning_trial *trial, const gf_gesture_recording *recording,
                   const gf_gesture_config *config, gf_gesture_judge judge)
{
    gf_gesture_score unused = {0};
    trial->failed =
        trial->failed || !gf_gesture_score_add(&unused, recording, config, trial->tolerance, judge,
                                               NULL, &trial->error);
}

void gf_gesture_trial_score(gf_tuning_trial *trial, const gf_gesture_config *config,
                            gf_gesture_score parts[2])
{
    parts[0] = parts[1] = (gf_gesture_score){0};
    for (size_t i = 0; i < trial->corpus->recordings.count; i++)
        replay(trial, &trial->corpus->recordings.items[i], config,
               (gf_gesture_judge){count_confusion, &(tally){trial, i, parts}});
}

/* ---- Probes */

void gf_gesture_trial_begin(gf_tuning_trial *trial, const gf_gesture_config *widest)
{
    trial->failed =
        trial->failed || !gf_gesture_cut_passages(trial->corpus, widest, trial->tolerance,
                                                  &trial->passages, &trial->error);
}

/* The verdicts at the nearest probe below `value`, or above it, or at it; NULL if there is none. */
static const gf_verdict *neighbour(const gf_tuning_trial *trial, double value, double side)
{
    const gf_probe *nearest = NULL;
    for (size_t i = 0; i < trial->probes.count; i++) {
        const gf_probe *probe = &trial->probes.items[i];
        if (side * probe->value >= side * value &&
            (!nearest || side * probe->value < side * nearest->value))
            nearest = probe;
    }
    return nearest ? nearest->verdicts : NULL;
}

static gf_verdict judge(gf_tuning_trial *trial, const gf_passage *passage,
                        const gf_gesture_config *config)
{
    tally count = {trial, passage->recording};
    replay(trial, &passage->part, config, (gf_gesture_judge){count_verdict, &count});
    return count.verdict;
}

double gf_gesture_trial_probe(gf_tuning_trial *trial, const gf_gesture_config *config, double value)
{
    if (trial->failed)
        return 0;
    const gf_verdict *below = neighbour(trial, value, -1), *above = neighbour(trial, value, 1);
    gf_verdict *verdicts = calloc(trial->passages.count, sizeof *verdicts);
    if (!verdicts || !GF_PUSH(&trial->probes, (gf_probe){value, verdicts})) {
        free(verdicts);
        trial->failed = !gf_fail_memory(&trial->error);
        return 0;
    }
    int64_t matched = 0, mentions = 0;
    for (size_t i = 0; i < trial->passages.count; i++) {
        const bool settled = below && above && below[i].digest == above[i].digest;
        verdicts[i] = settled ? below[i] : judge(trial, &trial->passages.items[i], config);
        matched += verdicts[i].matched;
        mentions += verdicts[i].mentions;
    }
    return mentions > 0 ? 2 * (double)matched / (double)mentions : 1;
}

void gf_gesture_trial_end(gf_tuning_trial *trial)
{
    for (size_t i = 0; i < trial->probes.count; i++)
        free(trial->probes.items[i].verdicts);
    free(trial->probes.items);
    free(trial->passages.items);
    trial->probes = (gf_probes){0};
    trial->passages = (gf_passages){0};
}
