/* The score is a step function of a threshold, so it is scanned on a geometric grid, and then both
 * edges of the best plateau are bisected. "Best" is regularised towards the value that was given: a
 * move must mend enough touches, and the farther it goes the more. */
#include "gesture/tune/search.h"
#include "core/text/number.h"

enum { SCAN_POINTS = 15 };
#define EDGE_PRECISION 1.01 /* the ratio at which bisection stops */
#define MARGIN 1.25         /* how far to keep from the edge of a plateau */

enum { FEWEST_MENDED = 5 }; /* by a sign test, fewer may well be chance */
#define DECISIVE_SHARE 0.25 /* of the labels, which is enough however few they are */
#define COST_OF_MOVING 0.03 /* in mistakes per label, for a factor of e */

typedef struct {
    gf_gesture_objective *objective;
    gf_gesture_config config;
    const gf_gesture_threshold *threshold;
    gf_gesture_tuned_threshold *tuned;
    gf_gesture_tune_sample given;
    double labels;
} search;

static gf_gesture_tune_sample score_at(search *s, double value)
{
    *gf_gesture_threshold_in(&s->config, s->threshold) = value;
    return gf_gesture_objective_probe(s->objective, &s->config, value);
}

static void sample(search *s, double value)
{
    gf_gesture_tuned_threshold *tuned = s->tuned;
    int at = tuned->sample_count;
    for (int i = 0; i < tuned->sample_count; i++)
        if (tuned->samples[i].value == value)
            return;
    for (; at > 0 && tuned->samples[at - 1].value > value; at--)
        tuned->samples[at] = tuned->samples[at - 1];
    tuned->samples[at] = score_at(s, value);
    tuned->sample_count++;
}

/* The given value, or the end of the search that stands for 0 or none. */
static double anchor_of(const search *s)
{
    const double given = s->given.value;
    return given > 0 && isfinite(given)
               ? given
               : gf_clamp(given, s->threshold->lowest, s->threshold->highest);
}

static void scan(search *s)
{
    const double lowest = s->threshold->lowest, highest = s->threshold->highest;
    s->tuned->sample_count = 0;
    /* The ends first, then ever finer steps, so that each point lies between two others. */
    sample(s, highest);
    for (int stride = SCAN_POINTS; stride > 0; stride /= 2)
        for (int i = 0; i < SCAN_POINTS; i += stride)
            sample(s, gf_round_to(lowest * pow(highest / lowest, i / (SCAN_POINTS - 1.0)), 4));
    sample(s, anchor_of(s));
}

/* Above 0 if the evidence for moving there is clear. */
static double merit(const search *s, const gf_gesture_tune_sample *there)
{
    const double fewer_mistakes = (double)(s->given.mistakes - there->mistakes);
    const double mended = there->matched > s->given.matched
                              ? (double)(there->matched - s->given.matched)
                              : fewer_mistakes;
    if (mended < fmin(FEWEST_MENDED, DECISIVE_SHARE * s->labels))
        return 0;
    return fewer_mistakes / s->labels - COST_OF_MOVING * fabs(log(there->value / anchor_of(s)));
}

typedef struct {
    int first, last;
    bool moves;
} plateau;

static plateau best_plateau(const search *s)
{
    const gf_gesture_tune_sample *samples = s->tuned->samples;
    int best = 0;
    double most = 0;
    while (samples[best].value != anchor_of(s))
        best++;
    for (int i = 0; i < s->tuned->sample_count; i++) {
        if (merit(s, &samples[i]) > most) {
            most = merit(s, &samples[i]);
            best = i;
        }
    }
    plateau found = {best, best, most > 0};
    while (found.first > 0 && samples[found.first - 1].f1 == samples[best].f1)
        found.first--;
    while (found.last + 1 < s->tuned->sample_count &&
           samples[found.last + 1].f1 == samples[best].f1)
        found.last++;
    return found;
}

/* Halves the wider of the gaps at the plateau's ends. That may uncover a higher plateau, so there
 * is no fixed predicate to give gf_bisect. */
static bool refine_edge(search *s, plateau found)
{
    const gf_gesture_tuned_threshold *tuned = s->tuned;
    const gf_gesture_tune_sample *first = &tuned->samples[found.first],
                                 *last = &tuned->samples[found.last];
    const double below = found.first > 0 ? first->value / first[-1].value : 1;
    const double above = found.last + 1 < tuned->sample_count ? last[1].value / last->value : 1;
    if (fmax(below, above) <= EDGE_PRECISION || tuned->sample_count >= GF_GESTURE_TUNE_SAMPLES - 1)
        return false;
    sample(s,
           gf_round_to(below > above ? first->value / sqrt(below) : last->value * sqrt(above), 4));
    return true;
}

/* The middle of a plateau, unless that is an unusual value and a usual one is safely inside it too.
 * With only one edge, the logs give no reason to go far from that. */
static double choose_value(const gf_gesture_threshold *threshold, double low, double high)
{
    if (isnan(low) || isnan(high))
        return gf_clamp(isnan(high) ? low * MARGIN : high / MARGIN, threshold->lowest,
                        threshold->highest);
    const double middle = (low + high) / 2;
    return gf_clamp(gf_clamp(middle, threshold->usual_low, threshold->usual_high),
                    fmin(low * MARGIN, middle), fmax(high / MARGIN, middle));
}

static void describe(const search *s, plateau best)
{
    gf_gesture_tuned_threshold *tuned = s->tuned;
    const gf_gesture_tune_sample *samples = tuned->samples, *better = &samples[best.first];
    tuned->low = best.first > 0 ? samples[best.first].value : GF_NULL;
    tuned->high = best.last + 1 < tuned->sample_count ? samples[best.last].value : GF_NULL;
    /* Past the long press every tap_time is the same, since no such touch is left to be a tap. */
    if (s->threshold == &gf_gesture_thresholds[GF_TAP_TIME] && isnan(tuned->high) &&
        tuned->low < s->config.long_press_time && isfinite(s->config.long_press_time))
        tuned->high = s->config.long_press_time;
    for (int i = 0; i < tuned->sample_count; i++)
        if (samples[i].f1 > better->f1 ||
            (samples[i].f1 == better->f1 && samples[i].value < tuned->before))
            better = &samples[i];
    tuned->passed_over = !best.moves && better->f1 > s->given.f1 ? better->value : GF_NULL;
}

bool gf_gesture_search(gf_gesture_objective *objective, gf_gesture_config *config,
                       const gf_gesture_threshold *threshold, int64_t labels,
                       gf_gesture_tuned_threshold *tuned)
{
    search s = {objective, *config, threshold, tuned, {tuned->before}, fmax((double)labels, 1)};
    const double previous = tuned->value;
    *gf_gesture_threshold_in(&s.config, threshold) = fmax(tuned->before, threshold->highest);
    gf_gesture_objective_begin(objective, &s.config);
    scan(&s);
    s.given = score_at(&s, tuned->before);
    plateau best;
    do
        best = best_plateau(&s);
    while (refine_edge(&s, best));
    describe(&s, best);

    tuned->value = tuned->before;
    if (best.moves) {
        const gf_gesture_tune_sample *middle = &tuned->samples[(best.first + best.last) / 2];
        const double choice = gf_round_to(choose_value(threshold, tuned->low, tuned->high), 3);
        /* A value between samples is not known to score as they do. */
        tuned->value =
            !isnan(choice) && score_at(&s, choice).f1 >= middle->f1 ? choice : middle->value;
    }
    *gf_gesture_threshold_in(config, threshold) = tuned->value;
    gf_gesture_objective_end(objective);
    return tuned->value != previous;
}
