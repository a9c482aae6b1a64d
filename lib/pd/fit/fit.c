/* What the best hypothesis says, how far it can be trusted, and what the log leaves open. */
#include "core/text/number.h"
#include "pd/findings.h"
#include "pd/fit/fit_problem.h"
#include "pd/response/advice.h"

/* Shares of the log's spread: residuals with a pattern make a fit rough and then poor, and so does
 * noise. */
#define ROUGH_PERCENT 1
#define POOR_PERCENT 5
#define MOST_NOISE 0.3

#define FORCE_TOLERANCE 0.1

typedef struct {
    const gf_pd_fit_problem *problem;
    const gf_pd_hypothesis *hypothesis;
    gf_pd_fitting *result;
    double peak_force;
} review;

static void take_sample(void *context, size_t index, gf_vec3 residual, gf_vec3 force)
{
    review *seen = context;
    const gf_pd_fit_problem *problem = seen->problem;
    const gf_pd_fit_row *row = &problem->rows[index];
    const gf_pd_axis axis = problem->main;
    const double target =
        gf_pd_component(row->target, axis) + seen->hypothesis->values[GF_PD_FIT_TARGET + axis];
    seen->result->samples[seen->result->sample_count++] = (gf_pd_fitted_sample){
        row->t, gf_pd_component(row->position, axis) * problem->display_scale,
        gf_pd_component(gf_vec3_sub(row->position, residual), axis) * problem->display_scale,
        target * problem->display_scale};
    seen->peak_force = fmax(seen->peak_force, gf_vec3_length(force));
}

typedef struct {
    const gf_pd_fit_row *rows;
    double logged, replayed;
} force_squares;

static void add_forces(void *context, size_t row, gf_vec3 residual, gf_vec3 force)
{
    (void)residual;
    force_squares *sums = context;
    sums->logged += gf_vec3_dot(sums->rows[row].force, sums->rows[row].force);
    sums->replayed += gf_vec3_dot(force, force);
}

/* The logged force over the one that a hypothesis needs: sizes alone, since a row's timing is
 * unknown.
 */
static double force_ratio(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    force_squares sums = {problem->rows};
    gf_pd_replay(problem, hypothesis, add_forces, &sums);
    return sqrt(sums.logged / sums.replayed);
}

/* A body that carries its weight moves like one that has none, but a logged force tells
 * them apart. */
static void look_for_weight(const gf_pd_fit_problem *problem, gf_pd_hypothesis *hypothesis)
{
    const gf_pd_config *config = &problem->model.config;
    if (!problem->log->output_is_force || hypothesis->choices[GF_PD_FIT_LOAD] != GF_PD_LOAD_NONE)
        return;
    const gf_pd_hypothesis weightless = *hypothesis;
    for (int sign = -1; sign <= 1; sign += 2) {
        gf_pd_hypothesis carried = weightless;
        carried.choices[GF_PD_FIT_LOAD] = GF_PD_LOAD_FEEDFORWARD;
        carried.values[GF_PD_FIT_LIMIT] =
            fabs(carried.values[GF_PD_FIT_LIMIT]) + sign * config->mass * config->gravity;
        gf_pd_score_hypothesis(problem, &carried);
        if (gf_pd_evidence_for(problem, &weightless, &carried) < GF_PD_FIT_DOUBT &&
            fabs(force_ratio(problem, &carried) - 1) < FORCE_TOLERANCE)
            *hypothesis = carried;
    }
}

/* Null if its interval is wider than `size`. */
static gf_estimate estimate_of(const gf_pd_hypothesis *hypothesis, int unknown, double size)
{
    const double value = unknown == GF_PD_FIT_LIMIT ? fabs(hypothesis->values[unknown])
                                                    : hypothesis->values[unknown];
    const double half_width = GF_PD_DEVIATIONS_AT_95 * hypothesis->deviations[unknown];
    if (!(2 * half_width < fmax(value, size)))
        return (gf_estimate){GF_NULL, GF_NULL, GF_NULL};
    return (gf_estimate){fmax(0, value), fmax(0, value - half_width), fmax(0, value + half_width)};
}

/* A force that is always at its limit shows its direction, but not how much more was asked for. */
static bool bounds_the_gains(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis)
{
    gf_pd_hypothesis doubled = *hypothesis;
    for (int gain = GF_PD_FIT_KP; gain <= GF_PD_FIT_KI; gain++)
        doubled.values[gain] *= 2;
    gf_pd_score_hypothesis(problem, &doubled);
    return gf_pd_evidence_for(problem, hypothesis, &doubled) > GF_PD_FIT_DOUBT;
}

/* A guided replay follows any smooth log, so it is measured against one with no controller
 * at all. */
static double spread_to_explain(const gf_pd_fit_problem *problem,
                                const gf_pd_hypothesis *hypothesis)
{
    if (!hypothesis->guided)
        return problem->spread;
    gf_pd_hypothesis idle = {.guided = true, .choices = {[GF_PD_FIT_LOAD] = GF_PD_LOAD_NONE}};
    gf_pd_score_hypothesis(problem, &idle);
    return sqrt(idle.variance);
}

static bool judge(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                  gf_pd_fitting *result, gf_findings *findings)
{
    const double share = sqrt(hypothesis->variance) / spread_to_explain(problem, hypothesis);
    result->rms_error = sqrt(hypothesis->variance) * problem->display_scale;
    result->unexplained_percent = 100 * share * sqrt(fabs(hypothesis->correlation));
    const gf_evidence *evidence =
        GF_EVIDENCE(GF_FIGURE("unexplained_percent", result->unexplained_percent),
                    GF_FIGURE("rms_error", result->rms_error));
    if (!(result->unexplained_percent <= POOR_PERCENT && share <= MOST_NOISE)) {
        gf_findings_add(
            findings, GF_PD_FINDING(POOR_FIT), evidence,
            "No PD controller explains this log: the best misses it by %.3g %% of its spread, "
            "so no gains are given.\nCheck the columns and the engine, and cut out collisions, "
            "teleports and stretches in which the controller is off.",
            100 * share);
        return false;
    }
    if (result->unexplained_percent > ROUGH_PERCENT)
        gf_findings_add(
            findings, GF_PD_FINDING(ROUGH_FIT), evidence,
            "The misses have a pattern, worth %.3g %% of the log's spread, so the game does "
            "something that the model does not, and the gains may lie outside their "
            "intervals.\nLook at the plot, and check the engine and its timing.",
            result->unexplained_percent);
    return true;
}

static void advise_load(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                        gf_findings *findings)
{
    const gf_pd_config *given = &problem->model.config;
    const int load = hypothesis->choices[GF_PD_FIT_LOAD];
    const bool level =
        problem->log->named_axis >= 0 && problem->log->named_axis != (int)problem->model.up;
    if (load == GF_PD_LOAD_NONE && !level && problem->moves[problem->model.up])
        gf_findings_add(
            findings, GF_PD_FINDING(NO_GRAVITY), NULL,
            "The body does not sag, so it was fitted without gravity.\nIf the game cancels its "
            "weight, set gravity_feedforward; if there is none, set gravity to 0.");
    if (load == GF_PD_LOAD_FEEDFORWARD)
        gf_findings_add(
            findings, GF_PD_FINDING(FITTED_FEEDFORWARD), NULL,
            "The log fits better with gravity_feedforward %s, so it was fitted that way.",
            given->gravity_feedforward ? "off" : "on");
    if (load == GF_PD_LOAD_OTHER_UP)
        gf_findings_add(findings, GF_PD_FINDING(FITTED_UP), NULL,
                        "Gravity acts along %s in this log, so it was fitted with that as up.",
                        given->up == GF_PD_Y_UP ? "z" : "y");
    if (load == GF_PD_LOAD_UNKNOWN) {
        const double pull = -hypothesis->values[GF_PD_FIT_PUSH + problem->model.up] / given->mass;
        gf_findings_add(
            findings, GF_PD_FINDING(OTHER_LOAD),
            GF_EVIDENCE(GF_FIGURE("acceleration", pull), GF_FIGURE("gravity", given->gravity)),
            "A steady load pulls the body down at %.4g, where gravity is set to %.4g; the load "
            "was fitted too.\nCheck units and gravity, and that the target is the one the "
            "controller sees.",
            pull, given->gravity);
    }
}

static void advise_choices(const gf_pd_fit_problem *problem, const gf_pd_fit_outcome *outcome,
                           gf_findings *findings)
{
    const gf_pd_hypothesis *hypothesis = &outcome->best;
    const int frames = problem->frames_per_row[hypothesis->choices[GF_PD_FIT_SPARSE]];
    advise_load(problem, hypothesis, findings);
    if (outcome->least_delay < outcome->most_delay)
        gf_findings_add(
            findings, GF_PD_FINDING(DELAY_UNCERTAIN),
            GF_EVIDENCE(GF_FIGURE("least", outcome->least_delay),
                        GF_FIGURE("most", outcome->most_delay)),
            "Delays of %d to %d frames fit about equally, and the intervals allow for "
            "that.\nGive delay_frames if you know it, or log a sharper move with more digits.",
            outcome->least_delay, outcome->most_delay);
    if (frames > 1)
        gf_findings_add(findings, GF_PD_FINDING(SPARSE_LOG),
                        GF_EVIDENCE(GF_FIGURE("log_every", frames)),
                        "The log was fitted as one row in every %d steps.", frames);
    if (hypothesis->choices[GF_PD_FIT_DERIVATIVE])
        gf_findings_add(
            findings, GF_PD_FINDING(FITTED_DERIVATIVE), NULL,
            "The log fits better with the derivative on the %s, so it was fitted that way.",
            problem->model.config.derivative == GF_PD_ON_ERROR ? "measurement" : "error");
    if (!problem->log->has_target)
        gf_findings_add(
            findings, GF_PD_FINDING(NO_TARGET), NULL,
            "The log has no target, so a fixed one was fitted too, and the sag says nothing "
            "about kp.\nGive target_value or target_column.");
}

/* Motion shows only accelerations, and only the sum of all that opposes speed. */
static void advise_unknowns(const review *seen, gf_findings *findings)
{
    const gf_pd_fit_problem *problem = seen->problem;
    const gf_pd_config *config = &problem->model.config;
    const bool turning = problem->loop == GF_PD_ROTATION;
    const double ratio = force_ratio(problem, seen->hypothesis);
    if (isnan(seen->result->limit.value))
        gf_findings_add(findings, GF_PD_FINDING(LIMIT_NOT_REACHED),
                        GF_EVIDENCE(GF_FIGURE("at_least", seen->peak_force)),
                        "The log never shows the limit, so it cannot be determined; it is at least "
                        "%.4g.\nLog a larger step to find it.",
                        seen->peak_force);
    if (problem->log->output_is_force && fabs(ratio - 1) > FORCE_TOLERANCE)
        gf_findings_add(
            findings, GF_PD_FINDING(FORCE_MISMATCH),
            GF_EVIDENCE(GF_FIGURE("ratio", ratio), GF_FIGURE("implied_mass", ratio * config->mass)),
            "The logged force is %.3g times what the motion needs, and the gains and limit are off "
            "by as much.\nIf the force is right, the %s is %.4g.",
            ratio, turning ? "inertia" : "mass", ratio * config->mass);
    else
        gf_findings_add(
            findings, GF_PD_FINDING(BODY_ASSUMED),
            GF_EVIDENCE(GF_FIGURE("mass", config->mass), GF_FIGURE("damping", config->damping)),
            "Motion cannot tell the gains from the %s, or kd from the engine's drag. They were "
            "taken as %.4g and %.4g.",
            turning ? "inertia" : "mass", config->mass, config->damping);
}

static double tidy(double value)
{
    return gf_round_to(value, 6);
}

static void apply(const gf_pd_fit_problem *problem, const gf_pd_hypothesis *hypothesis,
                  gf_pd_fitting *result)
{
    const gf_pd_model model = gf_pd_model_of_hypothesis(problem, hypothesis);
    gf_pd_config *config = &result->config;
    config->loop = problem->loop;
    config->axis = model.given.axis;
    gf_pd_set_gains(config, problem->loop,
                    (gf_pd_gains){tidy(result->kp.value), tidy(result->kd.value),
                                  tidy(gf_or_default(result->ki.value, 0))});
    double *limit = problem->loop == GF_PD_ROTATION ? &config->torque_limit : &config->force_limit;
    *limit = gf_or_default(tidy(result->limit.value), *limit);
    config->delay_frames = hypothesis->delay;
    config->derivative = model.config.derivative;
    config->gravity_feedforward = model.config.gravity_feedforward;
    if (hypothesis->choices[GF_PD_FIT_LOAD] == GF_PD_LOAD_OTHER_UP)
        config->up = model.config.up;

    const double rate = tidy(1 / model.timing.frame);
    if (!isnan(config->dt))
        config->dt = 1 / rate;
    else if (isnan(config->physics_rate) && model.engine->physics_rate > 0)
        config->physics_rate = rate;
    else
        config->fps = rate;
}

static void set_estimates(const review *seen, const gf_pd_fit_outcome *outcome,
                          gf_findings *findings)
{
    const gf_pd_fit_problem *problem = seen->problem;
    const gf_pd_hypothesis *hypothesis = seen->hypothesis;
    gf_pd_fitting *result = seen->result;
    const double scale = gf_pd_gain_scale(&problem->model, GF_PD_POSITION);
    const gf_estimate kp = estimate_of(hypothesis, GF_PD_FIT_KP, 0);
    const gf_estimate kd = estimate_of(hypothesis, GF_PD_FIT_KD, 0.2 * sqrt(kp.value * scale));
    if (hypothesis->choices[GF_PD_FIT_LIMITED])
        result->limit = estimate_of(hypothesis, GF_PD_FIT_LIMIT, 0);
    result->accepted = kp.value > 0 && kd.value >= 0 && bounds_the_gains(problem, hypothesis);
    if (!result->accepted) {
        gf_findings_add(
            findings, GF_PD_FINDING(GAINS_UNDETERMINED), NULL,
            "The log does not determine the gains: the body stays at its limit, or nothing pulls "
            "it to its target.\nLog a step that it can follow, from rest until it rests again.");
        return;
    }
    result->kp = (gf_estimate){kp.value, outcome->gains[GF_PD_FIT_KP].low,
                               outcome->gains[GF_PD_FIT_KP].high};
    result->kd = (gf_estimate){kd.value, outcome->gains[GF_PD_FIT_KD].low,
                               outcome->gains[GF_PD_FIT_KD].high};
    result->ki = hypothesis->choices[GF_PD_FIT_SUMS] ? estimate_of(hypothesis, GF_PD_FIT_KI, 0)
                                                     : (gf_estimate){0, GF_NULL, GF_NULL};
    result->delay_frames = hypothesis->delay;
    result->frequency =
        gf_pd_natural_frequency((gf_pd_gains){kp.value, kd.value}, scale) / (2 * M_PI);
    result->damping_ratio = gf_pd_damping_ratio((gf_pd_gains){kp.value, kd.value}, scale);
    apply(problem, hypothesis, result);
    if (hypothesis->values[GF_PD_FIT_KD] < -0.002 * sqrt(kp.value * scale) && kd.high == 0)
        gf_findings_add(
            findings, GF_PD_FINDING(TOO_MUCH_DRAG),
            GF_EVIDENCE(GF_FIGURE("kd", hypothesis->values[GF_PD_FIT_KD])),
            "The body is damped less than the engine's drag alone would damp it, so kd is "
            "given as 0.\nCheck damping.");
    advise_choices(problem, outcome, findings);
    advise_unknowns(seen, findings);
}

bool gf_pd_fit(const gf_pd_log *log, const gf_pd_config *config, const gf_pd_fit_options *options,
               const gf_run *run, gf_pd_fitting *result, gf_error *error)
{
    const gf_estimate unknown = {GF_NULL, GF_NULL, GF_NULL};
    *result = (gf_pd_fitting){false,   unknown, unknown, unknown, unknown, GF_NULL_INT,
                              GF_NULL, GF_NULL, GF_NULL, GF_NULL, GF_NULL, *config};
    gf_pd_fit_problem problem;
    if (!gf_pd_fit_problem_init(log, config, options, run, &result->arena, &problem, error))
        return false;
    gf_pd_advise_model(&problem.model, log->angles, run->findings);
    if (!(problem.range > 1e-30)) {
        gf_findings_add(
            run->findings, GF_PD_FINDING(GAINS_UNDETERMINED), NULL,
            "The body never moves, so the log says nothing about its gains.\nLog a step, or "
            "choose another column.");
        return true;
    }

    gf_pd_fit_outcome outcome;
    result->samples = gf_arena_alloc(&result->arena, problem.count * sizeof *result->samples);
    if (!result->samples || !gf_pd_search_fit(&problem, run, &outcome))
        return gf_fail_memory(error);
    look_for_weight(&problem, &outcome.best);
    review seen = {&problem, &outcome.best, result};
    gf_pd_replay(&problem, &outcome.best, take_sample, &seen);
    result->log_rate = 1 / problem.interval;
    if (judge(&problem, &outcome.best, result, run->findings))
        set_estimates(&seen, &outcome, run->findings);
    return true;
}
