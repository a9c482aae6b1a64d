/* What an accepted fit found, and what it had to assume. */
#include "pd/findings.h"
#include "pd/fit/verdict.h"

#define FORCE_TOLERANCE 0.1

static void advise_load(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                        gf_findings *findings)
{
    const gf_pd_config *given = &problem->model.config;
    const int load = hypothesis->choices[GF_PD_FIT_LOAD];
    if (load == GF_PD_LOAD_NONE && !gf_pd_fit_is_level(problem) &&
        problem->rows.moves[problem->model.up])
        gf_findings_add(
            findings, GF_PD_FINDING(NO_GRAVITY), NULL,
            "The body does not sag, so it was fitted without gravity.\nIf the game cancels its "
            "weight, give `gravity_feedforward`; if there is none, give `gravity=0`.");
    if (load == GF_PD_LOAD_FEEDFORWARD)
        gf_findings_add(
            findings, GF_PD_FINDING(FITTED_FEEDFORWARD), NULL,
            "The log fits better with `gravity_feedforward` %s, so it was fitted that way.",
            given->gravity_feedforward ? "off" : "on");
    if (load == GF_PD_LOAD_OTHER_UP)
        gf_findings_add(findings, GF_PD_FINDING(FITTED_UP), NULL,
                        "Gravity acts along %s in this log, so it was fitted with that as up.",
                        given->up == GF_PD_Y_UP ? "z" : "y");
    if (load == GF_PD_LOAD_UNKNOWN) {
        const double pull =
            0 - hypothesis->values[GF_PD_FIT_PUSH + problem->model.up] / given->mass;
        gf_findings_add(
            findings, GF_PD_FINDING(OTHER_LOAD),
            GF_EVIDENCE(GF_FIGURE("acceleration", pull), GF_FIGURE("gravity", given->gravity)),
            "A steady load pulls the body down at %.4g, where gravity is set to %.4g; the load "
            "was fitted too.\nCheck `units` and `gravity`, and that the target is the one the "
            "controller sees.",
            pull, given->gravity);
    }
}

/* Gains from a logged output do not depend on the delay. */
static void advise_delay(const gf_pd_candidates *all, bool from_output, gf_findings *findings)
{
    const gf_pd_hypothesis *best = &all->at[0];
    int least = best->choices[GF_PD_FIT_DELAY], most = least;
    for (int i = 1; i < all->count; i++) {
        const int delay = all->at[i].choices[GF_PD_FIT_DELAY];
        least = delay < least ? delay : least;
        most = delay > most ? delay : most;
    }
    if (least < most)
        gf_findings_add(
            findings,
            gf_with_severity(GF_PD_FINDING(DELAY_UNCERTAIN), from_output ? GF_NOTE : GF_WARNING),
            GF_EVIDENCE(GF_FIGURE("least", least), GF_FIGURE("most", most)),
            "Delays of %d to %d frames fit about equally, and the intervals allow for "
            "that.\nGive `delay_frames` if you know it, or log a sharper move with more digits.",
            least, most);
}

static void advise_choices(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                           gf_findings *findings)
{
    const int frames = problem->frames_per_row[hypothesis->choices[GF_PD_FIT_SPARSE]];
    if (frames > 1)
        gf_findings_add(findings, GF_PD_FINDING(SPARSE_LOG),
                        GF_EVIDENCE(GF_FIGURE("log_every", frames)),
                        "The log was fitted as one row in every %d steps.", frames);
    if (hypothesis->choices[GF_PD_FIT_DERIVATIVE])
        gf_findings_add(
            findings, GF_PD_FINDING(FITTED_DERIVATIVE), NULL,
            "The log fits better with the derivative on the %s, so it was fitted that way.",
            problem->model.config.derivative == GF_PD_ON_ERROR ? "measurement" : "error");
    if (!problem->log->has_target && !isnan(problem->options.log.target_value))
        gf_findings_add(
            findings, GF_PD_FINDING(NO_TARGET), NULL,
            "The body never comes near `target_value`, so it is not clear which axis that is for, "
            "and a fixed target was fitted instead.\nChoose the axis with `position_column`.");
    else if (!problem->log->has_target)
        gf_findings_add(
            findings, GF_PD_FINDING(NO_TARGET), NULL,
            "The log has no target, so a fixed one was fitted too, and the sag says nothing "
            "about kp.\nGive `target_value` or `target_column`.");
}

/* Motion shows only accelerations, and only the sum of all that opposes speed. A logged force shows
 * the mass too; it may be in the log's unit of length, or in the config's. */
static void advise_body(const gf_pd_fit_review *review)
{
    const gf_pd_fit_problem *problem = review->problem;
    const gf_pd_config *config = &problem->model.config;
    const char *body = problem->loop == GF_PD_ROTATION ? "inertia" : "mass";
    const double ratio = 1 / review->result->output_scale;
    if (problem->log->output_is_force && fabs(ratio - 1) > FORCE_TOLERANCE &&
        fabs(ratio / problem->log_scale - 1) > FORCE_TOLERANCE)
        gf_findings_add(
            review->findings, GF_PD_FINDING(FORCE_MISMATCH),
            GF_EVIDENCE(GF_FIGURE("ratio", ratio), GF_FIGURE("implied_mass", ratio * config->mass)),
            "The logged force is %.3g times what the motion needs, and the gains and limit are off "
            "by as much.\nIf the force is right, `%s` is %.4g. If it has a unit of its own, name "
            "it with `output_column`.",
            ratio, body, ratio * config->mass);
    else
        gf_findings_add(
            review->findings, GF_PD_FINDING(BODY_ASSUMED),
            GF_EVIDENCE(GF_FIGURE("mass", config->mass), GF_FIGURE("damping", config->damping)),
            "Motion cannot tell the gains from the %s, or kd from the engine's drag. They were "
            "taken as %.4g and %.4g.",
            body, config->mass, config->damping);
}

void gf_pd_advise_fit(const gf_pd_fit_review *review)
{
    const gf_pd_hypothesis *best = &review->motion->candidates.at[0];
    const gf_pd_fitting *result = review->result;
    if (result->excluded_percent > 0)
        gf_findings_add(review->findings, GF_PD_FINDING(ROWS_EXCLUDED),
                        GF_EVIDENCE(GF_FIGURE("percent", result->excluded_percent)),
                        "In %.3g %% of the rows something else acted on the body, such as a floor, "
                        "a wall or a knock, so they were left out. The plot shades them.",
                        result->excluded_percent);
    advise_load(review->problem, best, review->findings);
    advise_delay(&review->motion->candidates, result->from_output, review->findings);
    advise_choices(review->problem, best, review->findings);
    if (isnan(result->limit.value))
        gf_findings_add(review->findings, GF_PD_FINDING(LIMIT_NOT_REACHED),
                        GF_EVIDENCE(GF_FIGURE("at_least", best->efforts.peak_force)),
                        "The log never shows the limit, so it cannot be determined; it is at least "
                        "%.4g.\nLog a larger step to find it.",
                        best->efforts.peak_force);
    advise_body(review);
}
