#include "pd/fit/verdict.h"
#include "pd/findings.h"

/* Shares of how much the stretches bend: residuals with a pattern make a fit rough and then poor,
 * and so does noise. */
#define ROUGH_PERCENT 1
#define POOR_PERCENT 8
#define MOST_NOISE 0.4

/* Shares of the motion that may be left out without a warning, and at all. */
#define MUCH_EXCLUDED 0.48
#define MOST_EXCLUDED 0.9
#define CLEAN_EXCLUDED 0.15 /* and in a fit that is to vouch for a lag */

#define FAINT_INTEGRAL 0.02 /* of its usual size */
#define LEAST_ANSWERED 0.4  /* of the target's travel, that falls in free rows */

/* Shares of a gain: how far its interval may reach without a warning, and at all; and by how much
 * two methods may differ. */
#define UNCERTAIN 0.09
#define UNDETERMINED 0.6
#define DISAGREEMENT 0.1

static const gf_estimate unknown = {GF_NULL, GF_NULL, GF_NULL};

static const gf_pd_hypothesis *best_of(const gf_pd_fit_review *review)
{
    return &review->motion->candidates.at[0];
}

/* The typical distance from the body to its target, in the stretches. */
static double usual_error(const gf_pd_fit_review *review)
{
    const gf_pd_rows *rows = &review->problem->rows;
    double squares = 0, count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (review->motion->states[i] != GF_PD_ROW_FREE)
            continue;
        const gf_pd_sample *sample = &rows->at[i].sample;
        squares += pow(sample->target[rows->main] - sample->position[rows->main], 2);
        count++;
    }
    return sqrt(squares / count);
}

/* Its interval covers those of the rivals. A rounded target shifts a gain in a way that no residual
 * shows, so that is allowed for too. */
static gf_estimate estimate_of(const gf_pd_fit_review *review, int which)
{
    const gf_pd_candidates *all = &review->motion->candidates;
    const double value = all->at[0].values[which],
                 rounding = value * review->problem->resolution / usual_error(review);
    gf_estimate estimate = {value, value, value};
    for (const gf_pd_hypothesis *rival = all->at; rival < all->at + all->count; rival++) {
        const double reach = GF_PD_DEVIATIONS_AT_95 * hypot(rival->deviations[which], rounding);
        if (gf_pd_is_unknown(review->problem, rival, which) &&
            (rival == all->at || isfinite(reach))) {
            const double centre =
                which == GF_PD_FIT_LIMIT ? fabs(rival->values[which]) : rival->values[which];
            estimate.low = fmin(estimate.low, centre - reach);
            estimate.high = fmax(estimate.high, centre + reach);
        }
    }
    return estimate;
}

/* What an error in a gain is measured against: little damping is known well enough if it is known
 * to be little. */
static double yardstick(const gf_pd_fit_review *review, int gain, double value)
{
    return fmax(fabs(value), gain == GF_PD_FIT_KD
                                 ? 0.2 * gf_pd_usual_size(review->problem, best_of(review), gain)
                                 : 0);
}

static double doubt_in(const gf_pd_fit_review *review, int gain, gf_estimate estimate)
{
    return gf_or_default(fmax(estimate.high - estimate.value, estimate.value - estimate.low) /
                             yardstick(review, gain, estimate.value),
                         GF_NONE);
}

static gf_estimate not_negative(gf_estimate estimate)
{
    return (gf_estimate){fmax(0, estimate.value), fmax(0, estimate.low), fmax(0, estimate.high)};
}

/* A lag, an integral term or a load can match almost any drift. They are not believed if they miss
 * every move of the target. */
static bool misses_the_moves(const gf_pd_fit_review *review)
{
    const int *choices = best_of(review)->choices;
    return (choices[GF_PD_FIT_LAGS] || choices[GF_PD_FIT_SUMS] ||
            choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_UNKNOWN) &&
           review->motion->answered < 1 - MOST_EXCLUDED;
}

static bool is_poor(const gf_pd_fit_review *review)
{
    return !(review->result->unexplained_percent <= POOR_PERCENT &&
             review->missed_share <= MOST_NOISE &&
             review->motion->excluded_motion <= MOST_EXCLUDED) ||
           misses_the_moves(review);
}

static bool is_rough(const gf_pd_fit_review *review)
{
    return review->result->unexplained_percent > ROUGH_PERCENT;
}

#define MISSES(result)                                                           \
    GF_EVIDENCE(GF_FIGURE("unexplained_percent", (result)->unexplained_percent), \
                GF_FIGURE("rms_error", (result)->rms_error))

/* Whether the stretches show the body answering a change: of its target, or from a known rest. */
static bool is_excited(const gf_pd_fit_review *review)
{
    return best_of(review)->choices[GF_PD_FIT_START] != GF_PD_START_MOVING ||
           review->motion->free_travel > 2 * review->problem->rows.stillness;
}

/* A body that only drifts to a steady target shows two modes. Those may be a PD loop's, or the slow
 * two of a much stiffer PID loop; only a sag, which an integral would remove, tells them apart. */
static bool may_hide_an_integral(const gf_pd_fit_review *review)
{
    const gf_pd_fit_problem *problem = review->problem;
    const gf_pd_config config = gf_pd_model_of_hypothesis(problem, best_of(review)).config;
    const bool sags = problem->log->has_target && config.gravity != 0 &&
                      !config.gravity_feedforward &&
                      problem->rows.moves[config.up == GF_PD_Y_UP ? GF_PD_Y : GF_PD_Z];
    return problem->options.has_integral == GF_UNKNOWN &&
           !best_of(review)->choices[GF_PD_FIT_SUMS] && !sags && !is_excited(review);
}

static bool lacks_its_sag(const gf_pd_fit_review *review)
{
    return best_of(review)->choices[GF_PD_FIT_LOAD] != GF_PD_LOAD_AS_GIVEN &&
           !gf_pd_fit_is_level(review->problem);
}

/* Such a term is little more than a free force in each stretch. */
static bool has_faint_integral(const gf_pd_fit_review *review)
{
    const gf_pd_hypothesis *best = best_of(review);
    return best->choices[GF_PD_FIT_SUMS] && review->problem->options.has_integral != GF_YES &&
           best->values[GF_PD_FIT_KI] <
               FAINT_INTEGRAL * gf_pd_usual_size(review->problem, best, GF_PD_FIT_KI);
}

/* A lag can stand in for much that the model lacks, and then takes the gains with it. It is trusted
 * only if it explains nearly all of the log, and with no other odd choice. */
static bool lag_is_suspect(const gf_pd_fit_review *review)
{
    const int *choices = best_of(review)->choices;
    return choices[GF_PD_FIT_LAGS] && review->problem->options.has_lag != GF_YES &&
           (review->motion->excluded_motion > CLEAN_EXCLUDED || choices[GF_PD_FIT_DERIVATIVE] ||
            choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_UNKNOWN || has_faint_integral(review));
}

#define LOG_A_STEP "Log a change of target too, from before it happens"
#define OR_RULE_IT_OUT ", or give `has_integral=false` if there is none."

static const char *one_axis_remedy(const gf_pd_fit_review *review)
{
    return review->problem->rows.axes > 1 && review->problem->loop == GF_PD_POSITION
               ? " If each axis has its own gains or limit, choose one with `position_column`."
               : "";
}

static bool refuse_undetermined(const gf_pd_fit_review *review, const char *text)
{
    gf_findings_add(review->findings, GF_PD_FINDING(GAINS_UNDETERMINED), NULL, "%s", text);
    return false;
}

static bool refuse_disagreement(const gf_pd_fit_review *review, const char *other, int gain,
                                double ours, double theirs)
{
    const char *name = gain == GF_PD_FIT_KP ? "kp" : "kd";
    gf_findings_add(
        review->findings, GF_PD_FINDING(METHODS_DISAGREE),
        GF_EVIDENCE(GF_WORD("gain", name), GF_FIGURE("from_stretches", ours),
                    GF_FIGURE("otherwise", theirs)),
        "The free stretches give %s %.4g, but %s %.4g, so no gains are given.\nThe game "
        "does something that the model does not. Check the columns, `engine` and "
        "`controller`, or choose a cleaner part with `from` and `until`.",
        name, ours, other, theirs);
    return false;
}

static bool differ(const gf_pd_fit_review *review, int gain, gf_estimate ours, gf_estimate theirs)
{
    const double gap = fabs(ours.value - theirs.value);
    return gap > DISAGREEMENT * yardstick(review, gain, ours.value) &&
           gap > ours.high - ours.low + theirs.high - theirs.low;
}

static gf_estimate around(double value, double deviation)
{
    const double reach = GF_PD_DEVIATIONS_AT_95 * deviation;
    return (gf_estimate){value, value - reach, value + reach};
}

/* The gains that the output's two regressions come to. */
static void gains_from_output(const gf_pd_fit_review *review, gf_estimate gains[3])
{
    const gf_pd_output_fit *output = review->output;
    const double push = output->acceleration.value;
    const gf_pd_gains felt = {output->kp.value * push, output->kd.value * push,
                              output->ki.value * push};
    const gf_pd_gains found =
        gf_pd_gains_for(review->problem, felt, review->problem->rows.interval);
    const gf_pd_measured parts[] = {output->kp, output->kd, output->ki};
    const double values[] = {found.kp, found.kd, found.ki};
    for (int gain = 0; gain < 3; gain++)
        gains[gain] = around(values[gain],
                             fabs(values[gain]) * hypot(parts[gain].deviation / parts[gain].value,
                                                        output->acceleration.deviation / push));
}

static bool output_is_usable(const gf_pd_fit_review *review)
{
    return review->problem->model.config.controller != GF_PD_DRIVE &&
           review->problem->frames_per_row[best_of(review)->choices[GF_PD_FIT_SPARSE]] == 1;
}

static bool methods_agree(const gf_pd_fit_review *review, const gf_estimate gains[3])
{
    const gf_pd_hypothesis *windows = &review->motion->in_windows;
    gf_estimate logged[3];
    gains_from_output(review, logged);
    for (int gain = GF_PD_FIT_KP; gain <= GF_PD_FIT_KD; gain++) {
        if (differ(review, gain, gains[gain],
                   around(windows->values[gain], windows->deviations[gain])))
            return refuse_disagreement(review, "short windows of them give", gain,
                                       gains[gain].value, windows->values[gain]);
        if (output_is_usable(review) && differ(review, gain, gains[gain], logged[gain]))
            return refuse_disagreement(review, "the logged output gives", gain, gains[gain].value,
                                       logged[gain].value);
    }
    return true;
}

static void warn_of_doubts(const gf_pd_fit_review *review, const gf_estimate gains[3], double doubt)
{
    if (is_rough(review))
        gf_findings_add(
            review->findings, GF_PD_FINDING(ROUGH_FIT), MISSES(review->result),
            "The misses have a pattern, worth %.3g %% of the motion, so the game does something "
            "that the model does not, and the gains may lie outside their intervals.\nLook at the "
            "plot, and check the engine and its timing.%s",
            review->result->unexplained_percent, one_axis_remedy(review));
    else if (review->motion->excluded_motion > MUCH_EXCLUDED)
        gf_findings_add(review->findings, GF_PD_FINDING(ROUGH_FIT), MISSES(review->result),
                        "The gains explain only %.2g %% of the time in which the body moves.\nLook "
                        "at the plot: is the rest a contact, or another controller?",
                        100 * (1 - review->motion->excluded_motion));
    if (may_hide_an_integral(review))
        gf_findings_add(review->findings, GF_PD_FINDING(GAINS_UNCERTAIN), NULL,
                        "The log shows only a drift to a steady target, which a stiffer controller "
                        "with an integral term would also give.\n" LOG_A_STEP OR_RULE_IT_OUT);
    else if (review->motion->answered < LEAST_ANSWERED)
        gf_findings_add(
            review->findings, GF_PD_FINDING(GAINS_UNCERTAIN), NULL,
            "Most of the target's moves fall in rows that were left out, and those "
            "say most about the gains.\nLog moves that start clear of floors and walls.");
    else if (lag_is_suspect(review))
        gf_findings_add(
            review->findings, GF_PD_FINDING(GAINS_UNCERTAIN), NULL,
            "The fit needs a lag, which may stand in for something else: a filtered "
            "derivative, a smoothed target, friction or another integrator. The gains "
            "would then be wrong.\nCheck `engine`, and give `has_lag` as true or false.");
    else if (has_faint_integral(review) && review->motion->excluded_motion > CLEAN_EXCLUDED)
        gf_findings_add(
            review->findings, GF_PD_FINDING(GAINS_UNCERTAIN), NULL,
            "The fit needs a faint integral term, which may stand in for friction or wind. "
            "The gains would then be wrong.\nGive `has_integral` as true or false.");
    else if (doubt > UNCERTAIN)
        gf_findings_add(
            review->findings, GF_PD_FINDING(GAINS_UNCERTAIN),
            GF_EVIDENCE(GF_FIGURE("percent", 100 * doubt)),
            "The log leaves kp anywhere from %.3g to %.3g, and kd from %.3g to %.3g.\nLog "
            "larger or more moves, with more digits, or state what you know, such as "
            "`delay_frames`.",
            gains[0].low, gains[0].high, gains[1].low, gains[1].high);
}

static bool judge_motion(const gf_pd_fit_review *review, gf_estimate gains[3])
{
    if (is_poor(review)) {
        gf_findings_add(
            review->findings, GF_PD_FINDING(POOR_FIT), MISSES(review->result),
            "No PD controller explains this log: the best misses %.3g %% of its motion, "
            "so no gains are given.\nCheck the columns and `engine`, and keep to where "
            "the controller is on, with `from` and `until`.%s",
            100 * fmin(1, fmax(review->missed_share, review->motion->excluded_motion)),
            one_axis_remedy(review));
        return false;
    }
    for (int gain = GF_PD_FIT_KP; gain <= GF_PD_FIT_KI; gain++)
        gains[gain] = estimate_of(review, gain);
    const double doubt = fmax(doubt_in(review, GF_PD_FIT_KP, gains[GF_PD_FIT_KP]),
                              doubt_in(review, GF_PD_FIT_KD, gains[GF_PD_FIT_KD]));
    if (may_hide_an_integral(review) && lacks_its_sag(review))
        return refuse_undetermined(
            review, "The log shows only a drift to a steady target, and no sag. An integral term "
                    "may carry the weight, and the gains could then be many times "
                    "larger.\n" LOG_A_STEP OR_RULE_IT_OUT);
    if (!(gains[GF_PD_FIT_KP].value > 0 && doubt < UNDETERMINED) || review->motion->stays_at_limit)
        return refuse_undetermined(
            review, "The log does not determine the gains: the body stays at its limit, its moves "
                    "are lost in the noise, or nothing pulls it to its target.\nLog a step that it "
                    "can follow, from rest until it rests again.");
    if (!methods_agree(review, gains))
        return false;
    if (!best_of(review)->choices[GF_PD_FIT_SUMS])
        gains[GF_PD_FIT_KI].value = 0;
    warn_of_doubts(review, gains, doubt);
    return true;
}

static void trust_output(const gf_pd_fit_review *review, gf_estimate gains[3])
{
    gains_from_output(review, gains);
    const double kp = gains[GF_PD_FIT_KP].value;
    if (is_poor(review) || is_rough(review) ||
        differ(review, GF_PD_FIT_KP, around(kp, 0), estimate_of(review, GF_PD_FIT_KP)))
        gf_findings_add(review->findings, GF_PD_FINDING(ROUGH_FIT), MISSES(review->result),
                        "The gains come from the logged output. The body does not move as the "
                        "model's would, so the limit, lag and delay may be wrong.\nLook at the "
                        "plot, and check the engine and its timing.");
}

/* With a steady load to fit, almost any column can pass for the target. */
static bool columns_are_belied(const gf_pd_fit_review *review)
{
    const gf_pd_log *log = review->problem->log;
    return log->doubtful ||
           (log->target_guessed && best_of(review)->choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_UNKNOWN);
}

void gf_pd_judge_fit(const gf_pd_fit_review *review)
{
    gf_pd_fitting *result = review->result;
    if (review->motion->candidates.count == 0) {
        refuse_undetermined(review, "The body never moves by more than the log's noise, so the log "
                                    "says nothing about its gains.\nLog a step, or choose another "
                                    "`position_column`.");
        return;
    }
    if (columns_are_belied(review)) {
        refuse_undetermined(
            review,
            "The columns were guessed, and the motion does not bear them out, "
            "so no gains are given.\nName them with `position_column` and `target_column`.");
        return;
    }
    if (best_of(review)->choices[GF_PD_FIT_LIMITED] && !is_poor(review)) {
        const gf_estimate limit = estimate_of(review, GF_PD_FIT_LIMIT);
        result->limit = doubt_in(review, GF_PD_FIT_LIMIT, limit) < UNDETERMINED ? limit : unknown;
    }
    gf_estimate gains[3];
    result->from_output = review->output->exact && output_is_usable(review);
    if (result->from_output)
        trust_output(review, gains);
    else if (!judge_motion(review, gains))
        return;
    result->accepted = true;
    result->kp = not_negative(gains[GF_PD_FIT_KP]);
    result->kd = not_negative(gains[GF_PD_FIT_KD]);
    result->ki = gains[GF_PD_FIT_KI].value == 0 ? (gf_estimate){0, GF_NULL, GF_NULL}
                                                : not_negative(gains[GF_PD_FIT_KI]);
    if (gains[GF_PD_FIT_KD].high < -0.01 * yardstick(review, GF_PD_FIT_KD, 0))
        gf_findings_add(review->findings, GF_PD_FINDING(TOO_MUCH_DRAG),
                        GF_EVIDENCE(GF_FIGURE("kd", gains[GF_PD_FIT_KD].value)),
                        "The body is damped less than the engine's drag alone would damp it, so kd "
                        "is given as 0.\nCheck `damping`.");
}
