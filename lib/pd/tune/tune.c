/* The best gains for a spec; or which of its demands conflict, and the nearest that can be had. */
#include "pd/findings.h"
#include "pd/kernel/metrics.h"
#include "pd/response/advice.h"
#include "pd/response/step.h"
#include "pd/tune/tune_problem.h"

#include <stdlib.h>

/* A peak this close to the edge of the band leaves it at the least change, and settling
 * time jumps. */
#define NEAR_THE_EDGE 0.9

static const struct {
    const char *name, *words;
} constraint_names[GF_PD_CONSTRAINTS] = {
    [GF_PD_NO_CHATTER] = {"allow_chatter", "no chatter"},
    [GF_PD_MOST_OVERSHOOT] = {"max_overshoot_percent", "max_overshoot_percent"},
    [GF_PD_LEAST_BOUNCE] = {"feel", "the feel's least overshoot"},
    [GF_PD_MOST_SETTLING] = {"max_settling_time", "max_settling_time"},
    [GF_PD_LEAST_SETTLING] = {"feel", "the feel's least settling time"},
    [GF_PD_MOST_ERROR] = {"max_error", "max_error"},
    [GF_PD_LEAST_PHASE_MARGIN] = {"min_phase_margin_deg", "min_phase_margin_deg"},
    [GF_PD_LEAST_GAIN_MARGIN] = {"min_gain_margin", "min_gain_margin"},
    [GF_PD_MOST_LAG] = {"max_lag", "max_lag"},
    [GF_PD_MOST_RMS_ERROR] = {"max_rms_error", "max_rms_error"},
};

static bool meets(const gf_pd_tune_problem *problem, const gf_pd_candidate *candidate,
                  unsigned constraints)
{
    return gf_pd_violation(problem, candidate, constraints) == 0;
}

/* Goes deeper only while that brings the spec nearer. */
static bool search(gf_pd_tune_problem *problem, const gf_run *run, gf_arena *arena,
                   gf_pd_gain_grid *grid, gf_pd_candidate *best)
{
    const unsigned calm = problem->constraints & GF_PD_CONSTRAINT(GF_PD_NO_CHATTER);
    double least_violation = GF_NONE;
    for (int depth = 0; depth < GF_PD_GRID_DEPTHS && least_violation > 0; depth++) {
        gf_pd_gain_grid deeper;
        if (!gf_pd_evaluate_grid(problem, depth, run, arena, &deeper))
            return false;
        gf_pd_candidate found = gf_pd_refine(&deeper, calm, problem->constraints, run);
        if (!meets(problem, &found, problem->wishes)) {
            deeper.wishes = problem->wishes;
            found = gf_pd_refine(&deeper, calm, problem->constraints, run);
        }
        const double violation = gf_pd_violation(problem, &found, problem->constraints);
        if (violation > 0.9 * least_violation)
            break;
        *grid = deeper;
        *best = found;
        least_violation = violation;
    }
    return true;
}

/* An irreducible infeasible set, by the deletion filter: it can be met without any one member. */
static unsigned find_conflict(const gf_pd_gain_grid *grid, const gf_run *run)
{
    unsigned conflict = grid->problem->constraints;
    for (int i = 0; i < GF_PD_CONSTRAINTS; i++) {
        const unsigned rest = conflict & ~GF_PD_CONSTRAINT(i);
        if (rest == conflict || rest == 0)
            continue;
        const gf_pd_candidate found = gf_pd_refine(grid, rest, 0, run);
        conflict = meets(grid->problem, &found, rest) ? conflict : rest;
    }
    return conflict;
}

/* What a demand would have to give way to, for the `others` to hold. */
static void advise_relaxing(const gf_pd_gain_grid *grid, gf_pd_constraint which, unsigned conflict,
                            const gf_run *run)
{
    const gf_pd_tune_problem *problem = grid->problem;
    unsigned others = problem->constraints & ~GF_PD_CONSTRAINT(which);
    gf_pd_candidate found = gf_pd_refine(grid, others, GF_PD_CONSTRAINT(which), run);
    const bool enough = meets(problem, &found, others);
    if (!enough)
        found = gf_pd_refine(grid, conflict & others, GF_PD_CONSTRAINT(which), run);
    const char *rest =
        enough ? "The rest of the spec then holds" : "Other demands must give way too";
    if (which == GF_PD_NO_CHATTER)
        gf_findings_add(run->findings, GF_PD_FINDING(NEAREST),
                        GF_EVIDENCE(GF_WORD("demand", constraint_names[which].name)),
                        "With allow_chatter, kp %.4g and kd %.4g would do. %s.", found.gains.kp,
                        found.gains.kd, rest);
    else
        gf_findings_add(
            run->findings, GF_PD_FINDING(NEAREST),
            GF_EVIDENCE(GF_WORD("demand", constraint_names[which].name),
                        GF_FIGURE("asked", problem->bounds[which]),
                        GF_FIGURE("reachable", found.worst[which]), GF_FIGURE("kp", found.gains.kp),
                        GF_FIGURE("kd", found.gains.kd)),
            "For %s, %.4g is the nearest to %.4g that can be had, with kp %.4g and kd %.4g. %s.",
            constraint_names[which].words, found.worst[which], problem->bounds[which],
            found.gains.kp, found.gains.kd, rest);
}

static void explain_conflict(const gf_pd_gain_grid *grid, const gf_run *run, gf_pd_tuning *result)
{
    const unsigned conflict = find_conflict(grid, run);
    gf_buffer names = {0}, words = {0};
    for (int i = 0; i < GF_PD_CONSTRAINTS; i++) {
        if (!(conflict & GF_PD_CONSTRAINT(i)))
            continue;
        gf_buffer_printf(&names, "%s%s", names.size ? "," : "", constraint_names[i].name);
        gf_buffer_printf(&words, "%s%s", words.size ? " together with " : "",
                         constraint_names[i].words);
        if (i != GF_PD_NO_CHATTER)
            gf_buffer_printf(&words, " (%.4g)", grid->problem->bounds[i]);
    }
    result->conflicts = gf_arena_text(result->memory, gf_buffer_text(&names));
    gf_findings_add(
        run->findings, GF_PD_FINDING(INFEASIBLE),
        GF_EVIDENCE(GF_WORD("conflicts", result->conflicts)), "No gains meet %s.\n%s",
        gf_buffer_text(&words),
        conflict & GF_PD_CONSTRAINT(GF_PD_MOST_ERROR)
            ? "Turn on gravity_feedforward, which removes the sag at no cost, or give an "
              "integral_time."
            : "Relax a demand as the notes say, or raise the limit or the lowest rate.");
    gf_buffer_free(&names);
    gf_buffer_free(&words);
    for (int i = 0; i < GF_PD_CONSTRAINTS; i++)
        if (conflict & GF_PD_CONSTRAINT(i))
            advise_relaxing(grid, (gf_pd_constraint)i, conflict, run);
}

static void explain_never_settling(const gf_pd_tune_problem *problem, gf_findings *findings)
{
    for (size_t i = 0; i < problem->case_count; i++) {
        const gf_pd_case *one = &problem->cases[i];
        if (gf_pd_falls(&one->loop)) {
            gf_pd_advise_fall(&one->model, &one->loop, findings);
            gf_findings_add(findings, GF_PD_FINDING(INFEASIBLE), NULL,
                            "No gains can hold the body up.");
            return;
        }
    }
    gf_findings_add(findings, GF_PD_FINDING(INFEASIBLE), NULL,
                    "No gains settle in every case within %.3g s, which is as long as the search "
                    "waits.\nCheck the limit, the damping and any integral term with pdtune step.",
                    problem->cases[0].loop.duration);
}

/* A null is worse than any number. */
static void keep_worse(double *worst, double next, double sign, bool first)
{
    if (first || isnan(next) || next * sign > *worst * sign)
        *worst = next;
}

/* As `step` and `stability` would find it. `gains` may be null. */
static gf_pd_step_result measure(const gf_pd_case *one, gf_pd_gains gains, bool first,
                                 gf_pd_worst *worst)
{
    gf_pd_step_result result = {.verdict = (gf_pd_verdict)-1,
                                .feel = GF_PD_NO_FEEL,
                                .metrics = gf_pd_no_metrics,
                                .tracking = {GF_NULL, GF_NULL, GF_NULL}};
    gf_pd_margins margins = {GF_NULL, GF_NULL};
    if (gains.kp > 0) {
        gf_pd_loop loop = one->loop;
        loop.duration = GF_AUTO;
        result = gf_pd_step_of(&one->model, &loop, gains);
        margins = gf_pd_margins_of(&loop, gains);
    }
    keep_worse(&worst->rise_time, result.metrics.rise_time, 1, first);
    keep_worse(&worst->settling_time, result.metrics.settling_time, 1, first);
    keep_worse(&worst->overshoot_percent, result.metrics.overshoot_percent, 1, first);
    keep_worse(&worst->steady_state_error, fabs(result.metrics.steady_state_error), 1, first);
    keep_worse(&worst->phase_margin_deg, margins.phase_margin_deg, -1, first);
    keep_worse(&worst->gain_margin, margins.gain_margin, -1, first);
    keep_worse(&worst->rms_error, result.tracking.rms_error, 1, first);
    keep_worse(&worst->worst_error, result.tracking.worst_error, 1, first);
    keep_worse(&worst->lag, result.tracking.lag, 1, first);
    return result;
}

static bool measure_cases(const gf_pd_tune_problem *problem, gf_pd_gains before,
                          gf_pd_tuning *result)
{
    result->cases = gf_arena_alloc(result->memory, problem->case_count * sizeof *result->cases);
    for (size_t i = 0; result->cases && i < problem->case_count; i++) {
        const gf_pd_case *one = &problem->cases[i];
        result->cases[result->case_count++] = (gf_pd_tuned_case){
            one->loop.fps, one->model.config.mass, one->loop.step * one->loop.display_scale,
            measure(one, before, i == 0, &result->before),
            measure(one, result->gains, i == 0, &result->after)};
    }
    return result->cases;
}

static void advise(const gf_pd_tune_problem *problem, const gf_pd_tuning *result,
                   gf_findings *findings)
{
    const gf_pd_case *slowest = problem->cases;
    for (size_t i = 0; i < problem->case_count; i++)
        slowest = problem->cases[i].loop.fps < slowest->loop.fps ? &problem->cases[i] : slowest;
    gf_pd_advise_engine(&slowest->model, slowest->loop.kind == GF_PD_ROTATION, findings);

    if (result->gains.kp > 0)
        gf_pd_advise_recording(&problem->cases[0].model, &problem->cases[0].loop, result->gains,
                               findings);

    const double edge = result->after.overshoot_percent / (100 * GF_PD_BAND);
    if (edge > NEAR_THE_EDGE && edge <= 1)
        gf_findings_add(
            findings, GF_PD_FINDING(NEAR_THE_EDGE),
            GF_EVIDENCE(GF_FIGURE("overshoot_percent", result->after.overshoot_percent)),
            "The overshoot, %.3g %%, only just stays in the 2 %% band, so a small change in "
            "the game would add a swing to the settling time.\nFor some slack, set "
            "max_overshoot_percent to 1.",
            result->after.overshoot_percent);
    if (problem->objective == GF_PD_MOST_RMS_ERROR &&
        !(problem->constraints & GF_PD_CONSTRAINT(GF_PD_MOST_OVERSHOOT)) &&
        result->after.overshoot_percent >= GF_PD_BOUNCY_FROM_PERCENT)
        gf_findings_add(
            findings, GF_PD_FINDING(TRACKS_BUT_RINGS),
            GF_EVIDENCE(GF_FIGURE("overshoot_percent", result->after.overshoot_percent)),
            "To follow the track as closely as the spec asks, these gains overshoot a jump of the "
            "target by %.3g "
            "%%.\nIf your target can jump, allow a larger `max_rms_error` or `max_lag`.",
            result->after.overshoot_percent);
    const bool unasked = problem->wishes & GF_PD_CONSTRAINT(GF_PD_LEAST_GAIN_MARGIN);
    if (result->after.gain_margin < GF_PD_USUAL_GAIN_MARGIN * (1 - 1e-3))
        gf_findings_add(
            findings, gf_with_severity(GF_PD_FINDING(THIN_MARGIN), unasked ? GF_WARNING : GF_NOTE),
            GF_EVIDENCE(GF_FIGURE("gain_margin", result->after.gain_margin)),
            "The gain margin is %.3g, so a somewhat slower frame or lighter body would make the "
            "loop unstable.\n%s",
            result->after.gain_margin,
            unasked ? "The spec leaves no room for a margin of 2: relax it, or accept this with "
                      "`min_gain_margin=1`."
                    : "List your lowest frame rate in `rates`, or use `min_gain_margin=2`.");
}

static bool tune(const gf_pd_model *model, const gf_pd_spec *spec, const gf_run *run,
                 gf_pd_tuning *result, gf_error *error)
{
    gf_arena *arena = result->memory;
    const gf_pd_config *config = &model->given;
    gf_pd_tune_problem problem;
    if (!gf_pd_tune_problem_init(config, spec, run->seed, arena, &problem, error))
        return false;
    gf_pd_gain_grid grid = {0};
    gf_pd_candidate best = {0};
    if (!search(&problem, run, arena, &grid, &best))
        return gf_fail_memory(error);

    result->feasible = meets(&problem, &best, problem.constraints);
    if (!best.settles) {
        explain_never_settling(&problem, run->findings);
    } else {
        result->gains = best.gains;
        const double sag = best.worst[GF_PD_MOST_ERROR];
        result->overshoot_front = gf_pd_pareto_front_of(
            &grid, GF_PD_MOST_OVERSHOOT, 0, fmax(10, 1.5 * best.worst[GF_PD_MOST_OVERSHOOT]));
        result->error_front = gf_pd_pareto_front_of(&grid, GF_PD_MOST_ERROR, 0, 3 * sag);
        if (!result->feasible)
            explain_conflict(&grid, run, result);
    }
    const double scale = gf_pd_gain_scale(model, config->loop);
    result->frequency = gf_pd_natural_frequency(result->gains, scale) / (2 * M_PI);
    result->damping_ratio = gf_pd_damping_ratio(result->gains, scale) * problem.kd_unit;
    if (!measure_cases(&problem, gf_pd_gains_of(&model->config, config->loop, scale), result) ||
        arena->failed)
        return gf_fail_memory(error);
    advise(&problem, result, run->findings);
    return true;
}

bool gf_pd_tune(const gf_pd_config *config, const gf_pd_spec *spec, const gf_run *run,
                gf_pd_tuning *result, gf_error *error)
{
    const gf_run used = run ? *run : gf_default_run();
    *result =
        (gf_pd_tuning){.gains = {GF_NULL, GF_NULL, GF_NULL}, .memory = calloc(1, sizeof(gf_arena))};
    gf_pd_model model;
    return (result->memory || gf_fail_memory(error)) &&
           gf_pd_resolve(config, used.seed, &model, error) &&
           tune(&model, spec, &used, result, error);
}

void gf_pd_tuning_free(gf_pd_tuning *result)
{
    if (result->memory)
        gf_arena_free(result->memory);
    free(result->memory);
    *result = (gf_pd_tuning){0};
}
