/* Coordinate ascent on the F1 score, with k-fold cross-validation. Thresholds barely interact, so
 * they are tuned one at a time until none moves. */
#include "gesture/tune/tune.h"
#include "core/parallel.h"
#include "gesture/tune/score.h"
#include "gesture/tune/search.h"

enum { MAX_ROUNDS = 6 };

_Static_assert((int)GF_TUNABLE_THRESHOLDS <= (int)GF_GESTURE_MAX_THRESHOLDS,
               "a tuning must hold them all");

const gf_field gf_gesture_tune_fields[] = {
    {GF_FIELD(gf_gesture_tune_config, thresholds), .initial = "auto",
     .help = "Which to tune, as in tap_time,tap_slop. By default those two, long_press_time, "
             "double_tap_time, double_tap_distance, flick_speed, pinch_slop and rotate_slop_deg, "
             "where their gestures have labels."},
    {GF_FIELD(gf_gesture_tune_config, folds), .initial = "5", GF_RANGE(1, 100),
     .help = "The parts for cross-validation: whole logs if there are enough, else stretches of "
             "each. 1 skips it."},
    {0},
};

gf_gesture_tune_config gf_gesture_default_tune_config(void)
{
    gf_gesture_tune_config config = {0};
    gf_fields_init(gf_gesture_tune_fields, &config);
    return config;
}

typedef struct {
    gf_gesture_objective objective;
    gf_gesture_tuning tuning;
    gf_gesture_score parts[GF_SETS];
} job;

typedef struct {
    job blank;
    /* For each of the tuning's thresholds; NULL for one that is to stay. */
    const gf_gesture_threshold *searched[GF_TUNABLE_THRESHOLDS];
    gf_gesture_tuning *result;
    gf_gesture_score before, after, held_out;
    gf_error *error;
} cross_validation;

static bool parse_thresholds(const char *names, bool wanted[GF_TUNABLE_THRESHOLDS], gf_error *error)
{
    gf_span rest = gf_span_of(names ? names : ""), name;
    while (names && gf_span_split(&rest, ',', &name)) {
        size_t i = 0;
        while (i < GF_TUNABLE_THRESHOLDS && !gf_name_is(name, gf_gesture_thresholds[i].name))
            i++;
        if (i == GF_TUNABLE_THRESHOLDS)
            return gf_fail(
                error,
                "thresholds cannot hold '%.*s'; it takes tap_time, tap_slop, long_press_time, "
                "double_tap_time, double_tap_distance, flick_speed, pinch_slop and rotate_slop_deg",
                GF_QUOTE(name));
        wanted[i] = true;
    }
    return true;
}

static int64_t labels_of(const cross_validation *validation, uint32_t kinds)
{
    return gf_gesture_accuracy_of(&validation->before, kinds).labels;
}

/* Unless it is asked for by name, a threshold stays if its gestures have no labels; and what a
 * preset has turned off stays off. */
static bool plan(cross_validation *validation, const char *names, gf_error *error)
{
    gf_gesture_tuning *tuning = &validation->blank.tuning;
    bool wanted[GF_TUNABLE_THRESHOLDS] = {0};
    if (!parse_thresholds(names, wanted, error))
        return false;
    for (int kind = 0; kind < GF_GESTURE_UNRECOGNIZED; kind++)
        validation->blank.objective.kinds |=
            (uint32_t)(labels_of(validation, UINT32_C(1) << kind) > 0) << kind;
    for (size_t i = 0; i < GF_TUNABLE_THRESHOLDS; i++) {
        const gf_gesture_threshold *threshold = &gf_gesture_thresholds[i];
        const double value = *gf_gesture_threshold_in(&tuning->config, threshold);
        if (names ? !wanted[i] : !isfinite(value))
            continue;
        if (names || labels_of(validation, threshold->kinds) > 0)
            validation->searched[tuning->threshold_count] = threshold;
        tuning->thresholds[tuning->threshold_count++] = (gf_gesture_tuned_threshold){
            threshold->name, threshold->unit, value, value, GF_NULL, GF_NULL, GF_NULL};
    }
    return true;
}

static void coordinate_ascent(const cross_validation *validation, job *work)
{
    bool moved = true;
    for (int round = 0; moved && round < MAX_ROUNDS; round++) {
        moved = false;
        for (int i = 0; i < work->tuning.threshold_count; i++) {
            const gf_gesture_threshold *threshold = validation->searched[i];
            const int64_t own = threshold ? labels_of(validation, threshold->kinds) : 0;
            moved |=
                threshold && gf_gesture_search(&work->objective, &work->tuning.config, threshold,
                                               own > 0 ? own : work->tuning.before.labels,
                                               &work->tuning.thresholds[i]);
        }
    }
}

/* Job 0 tunes on everything; each of the others holds out one fold. */
static void run_job(void *context, int64_t index, int worker, void *outcome)
{
    (void)worker;
    const cross_validation *validation = context;
    job *work = outcome;
    *work = validation->blank;
    work->objective.held_out = (int)index - 1;
    coordinate_ascent(validation, work);
    gf_gesture_objective_score(&work->objective, &work->tuning.config, work->parts);
}

static bool collect_job(void *context, int64_t index, void *outcome)
{
    cross_validation *validation = context;
    const job *work = outcome;
    if (work->objective.failed) {
        *validation->error = work->objective.error;
        return false;
    }
    if (index == 0) {
        *validation->result = work->tuning;
        validation->after = work->parts[GF_TRAINING_SET];
    }
    gf_gesture_score_merge(&validation->held_out, &work->parts[GF_HELD_OUT_SET]);
    return true;
}

static bool score_start(cross_validation *validation, gf_error *error)
{
    job *first = &validation->blank;
    gf_gesture_objective_score(&first->objective, &first->tuning.config, first->parts);
    if (first->objective.failed) {
        *error = first->objective.error;
        return false;
    }
    validation->before = first->parts[GF_TRAINING_SET];
    first->tuning.before = gf_gesture_accuracy_of(&validation->before, GF_GESTURE_ALL_KINDS);
    if (first->tuning.before.labels < first->objective.folds)
        first->objective.folds = (int)first->tuning.before.labels;
    first->tuning.folds = first->objective.folds > 1 ? first->objective.folds : 0;
    return first->tuning.before.labels > 0 ||
           gf_fail(error, "the labels name no gesture, so there is nothing to tune towards");
}

bool gf_gesture_tune(const gf_gesture_recording *recordings, size_t count,
                     const gf_gesture_config *start, double tolerance,
                     const gf_gesture_tune_config *config, const gf_run *run,
                     gf_gesture_tuning *tuning, gf_error *error)
{
    const gf_run how = run ? *run : gf_default_run();
    cross_validation validation = {
        .blank = {{recordings, count, tolerance, config->folds, GF_NO_FOLD}, {.config = *start}},
        .result = tuning,
        .error = error};
    if (!gf_fields_check(gf_gesture_tune_fields, config, error) ||
        !score_start(&validation, error) || !plan(&validation, config->thresholds, error))
        return false;
    const gf_trials jobs = {
        1 + validation.blank.tuning.folds, sizeof(job), 1, run_job, collect_job, &validation};
    if (!gf_run_trials(&jobs, &how, error))
        return false;
    tuning->after = gf_gesture_accuracy_of(&validation.after, GF_GESTURE_ALL_KINDS);
    tuning->held_out = gf_gesture_accuracy_of(&validation.held_out, GF_GESTURE_ALL_KINDS);
    gf_gesture_tuning_findings(tuning, config, &validation.after, how.findings);
    return true;
}
