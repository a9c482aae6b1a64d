/* Model selection: fits every law to a log, with and without limits and friction, and ranks them by
 * the Bayesian information criterion. */
#include "bounce/fit/fit.h"
#include "bounce/findings.h"
#include "bounce/level/level.h"
#include "bounce/warnings.h"
#include "core/math/stats.h"
#include "core/text/number.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_HITS = 3, DIGITS = 7 };
enum { WITH_MAX_ANGLE = 1, WITH_MIN_ANGLE = 2, WITH_FRICTION = 4, VARIANTS = 8 };

/* Fits that are closer than this differ only by the rounding of the log. */
static const double ROUNDING_DEG = 0.01;

/* ---- The data */

/* Walls and bricks' faces keep |vy|, so where the incoming ball was not logged, the last outgoing
 * one stands in for it. */
static gf_bounce_fit_point point_of(gf_bounce_log log, size_t index, bool keep_speed)
{
    const gf_vec2 out = log.samples[index].outgoing;
    gf_bounce_impact impact = log.samples[index].impact;
    impact.incoming.x = gf_or_default(impact.incoming.x, out.x);
    impact.incoming.y =
        gf_or_default(impact.incoming.y, log.samples[index - (index > 0)].outgoing.y);
    return (gf_bounce_fit_point){impact, keep_speed || out.y <= 0 ? gf_vec2_length(out) : out.y,
                                 gf_bounce_angle_deg(out)};
}

double gf_bounce_fitted_angle_deg(const gf_bounce_candidate *candidate, gf_bounce_log log,
                                  size_t index)
{
    const gf_bounce_fit_point point = point_of(log, index, candidate->config.keep_speed);
    return gf_bounce_predict(&candidate->config, &point);
}

/* Whichever of the speed and the climb varies less is the one that the game sets. */
static bool keeps_speed(gf_bounce_log log)
{
    gf_moments speed = {0}, climb = {0};
    for (size_t i = 0; i < log.count; i++) {
        gf_moments_add(&speed, gf_vec2_length(log.samples[i].outgoing));
        gf_moments_add(&climb, fabs(log.samples[i].outgoing.y));
    }
    return gf_moments_deviation(&speed) * climb.mean <=
           1.1 * gf_moments_deviation(&climb) * speed.mean + 1e-9 * speed.mean * climb.mean;
}

static int by_offset(const void *a, const void *b)
{
    const gf_bounce_fit_point *first = a, *second = b;
    const double difference = first->impact.offset != second->impact.offset
                                  ? first->impact.offset - second->impact.offset
                                  : first->angle_deg - second->angle_deg;
    return (difference > 0) - (difference < 0);
}

/* A running median of three. */
static void median_filter(gf_bounce_fit_point *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double around[] = {points[i - (i > 0)].angle_deg, points[i].angle_deg,
                           points[i + (i + 1 < count)].angle_deg};
        points[i].filtered_deg = gf_median(around, GF_COUNT(around));
    }
}

/* Fills `data`, and the speed in `base`. */
static void subsample(gf_bounce_fit_data *data, gf_bounce_log log, gf_bounce_config *base)
{
    double speeds[GF_BOUNCE_MOST_POINTS];
    data->count = gf_min_size(log.count, GF_BOUNCE_MOST_POINTS);
    data->least_angle_deg = 180;
    data->has_incoming = true;
    for (size_t i = 0; i < data->count; i++) {
        const size_t index = i * log.count / data->count;
        const gf_bounce_fit_point point = data->points[i] = point_of(log, index, base->keep_speed);
        const gf_vec2 incoming = log.samples[index].impact.incoming;
        speeds[i] = point.speed;
        data->widest_offset = fmax(data->widest_offset, fabs(point.impact.offset));
        data->least_angle_deg = fmin(data->least_angle_deg, fabs(point.angle_deg));
        data->greatest_angle_deg = fmax(data->greatest_angle_deg, fabs(point.angle_deg));
        data->has_incoming &= !isnan(incoming.x) && !isnan(incoming.y);
        data->paddle_moves |= point.impact.paddle_vx != 0;
    }
    qsort(data->points, data->count, sizeof *data->points, by_offset);
    median_filter(data->points, data->count);
    base->speed = gf_round_to(gf_median(speeds, data->count), DIGITS);
}

/* ---- One law */

/* Frees the parameters that a variant adds. False if the law or the log has no use for them. */
static bool add_variant(gf_bounce_model *model, const gf_bounce_fit_data *data, int variant)
{
    gf_bounce_config *config = &model->config;
    if (config->law == GF_BOUNCE_TABLE) { /* its variants are its sizes */
        model->knots = GF_BOUNCE_MOST_KNOTS - 2 * (size_t)variant;
        variant = 0;
    }
    if ((config->law == GF_BOUNCE_ZONES && variant != 0) ||
        (variant & WITH_FRICTION && !data->paddle_moves))
        return false;
    if (!gf_bounce_initial_guess(model, data))
        return false;
    const double greatest = 0.97 * fmin(data->greatest_angle_deg, 90);
    if (variant & WITH_MAX_ANGLE && config->law == GF_BOUNCE_LINEAR) {
        gf_bounce_model_add_unknown(model, &config->max_offset,
                                    config->max_offset * greatest / config->max_angle_deg);
        config->max_angle_deg = greatest;
    } else if (variant & WITH_MAX_ANGLE) {
        gf_bounce_model_add_unknown(model, &config->max_angle_deg, greatest);
    }
    if (variant & WITH_MIN_ANGLE)
        gf_bounce_model_add_unknown(model, &config->min_angle_deg, data->least_angle_deg + 0.5);
    if (variant & WITH_FRICTION)
        gf_bounce_model_add_unknown(model, &config->paddle_friction, 0.1);
    return model->count + (size_t)model->searched + 2 <= data->count;
}

/* Rounds the parameters, and says whether they make a law that the other commands accept. */
static bool round_parameters(gf_bounce_model *model)
{
    gf_bounce_config *config = &model->config;
    if (config->law == GF_BOUNCE_LINEAR && config->max_angle_deg > 90) {
        config->max_offset *= 90 / config->max_angle_deg;
        config->max_angle_deg = 90;
    }
    const bool are_angles = config->law == GF_BOUNCE_ZONES || config->law == GF_BOUNCE_TABLE;
    for (size_t i = 0; i < model->count; i++) {
        const double value = *model->unknowns[i];
        *model->unknowns[i] =
            are_angles ? gf_clamp(round(value * 1e5) / 1e5, -90, 90) : gf_round_to(value, DIGITS);
    }
    gf_bounce_config resolved = *config;
    gf_error ignored;
    return gf_bounce_resolve_law(&resolved, GF_BOUNCE_DEFAULT_FIELD, &ignored);
}

/* Lower is better: the Bayesian information criterion for each point, but a parameter must also
 * take 3 % off the error, since noise in a real log is not the same at every offset. */
static double information_criterion(double misfit, int parameters, size_t count)
{
    const double n = (double)count;
    const double error = fmax(misfit * sqrt(n / (n - parameters)), ROUNDING_DEG);
    return log(error) + parameters * (0.03 + log(n) / (2 * n));
}

static bool fit_law(const gf_bounce_config *base, const gf_bounce_fit_data *data,
                    gf_bounce_candidate *best, double *best_score)
{
    *best_score = INFINITY;
    for (int variant = 0; variant < VARIANTS; variant++) {
        gf_bounce_model model = {*base};
        double misfit;
        if (!add_variant(&model, data, variant))
            continue;
        if (!gf_bounce_refine(&model, data, &misfit))
            return false;
        const int parameters = (int)model.count + model.searched;
        const double score = information_criterion(misfit, parameters, data->count);
        if (score < *best_score && round_parameters(&model)) {
            *best_score = score;
            *best = (gf_bounce_candidate){model.config, parameters};
        }
    }
    return true;
}

static void measure_errors(gf_bounce_candidate *candidate, gf_bounce_log log)
{
    double squares = 0;
    for (size_t i = 0; i < log.count; i++) {
        const double error = fabs(gf_bounce_fitted_angle_deg(candidate, log, i) -
                                  gf_bounce_angle_deg(log.samples[i].outgoing));
        squares += error * error;
        candidate->worst_error_deg = fmax(candidate->worst_error_deg, error);
    }
    candidate->rms_error_deg = sqrt(squares / (double)log.count);
}

/* ---- All of them */

static bool rank_laws(gf_bounce_config base, const gf_bounce_fit_data *data, gf_bounce_log log,
                      gf_bounce_ranking *ranking)
{
    double scores[GF_BOUNCE_LAW_COUNT];
    ranking->count = 0;
    for (int law = 0; law < GF_BOUNCE_LAW_COUNT; law++) {
        gf_bounce_candidate candidate;
        double score;
        base.law = (gf_bounce_law)law;
        if (!fit_law(&base, data, &candidate, &score))
            return false;
        if (isinf(score))
            continue;
        measure_errors(&candidate, log);
        size_t place = ranking->count++;
        for (; place > 0 && scores[place - 1] > score; place--) {
            scores[place] = scores[place - 1];
            ranking->candidates[place] = ranking->candidates[place - 1];
        }
        scores[place] = score;
        ranking->candidates[place] = candidate;
    }
    return true;
}

/* A few wild rows can swamp the error of a law that has all the rest right. */
static bool accounts_for(const gf_bounce_candidate *law, const gf_bounce_fit_data *data,
                         double spread_deg)
{
    size_t right = 0;
    for (size_t i = 0; i < data->count; i++) {
        const gf_bounce_fit_point *point = &data->points[i];
        right += fabs(gf_bounce_predict(&law->config, point) - point->angle_deg) < spread_deg / 10;
    }
    return law->rms_error_deg < spread_deg / 2 || 5 * right >= 4 * data->count;
}

/* Without the incoming ball, the mirror law cannot be tested. It is what remains when the angle has
 * no trend across the paddle, and no law accounts for its spread. */
static bool is_unsteered(const gf_bounce_fit_data *data, const gf_bounce_ranking *ranking)
{
    const size_t count = data->count;
    double offsets[GF_BOUNCE_MOST_POINTS], angles[GF_BOUNCE_MOST_POINTS];
    for (size_t i = 0; i < count; i++) {
        offsets[i] = data->points[i].impact.offset;
        angles[i] = data->points[i].angle_deg;
    }
    const double spread_deg = gsl_stats_sd(angles, 1, count);
    const double r = gsl_stats_correlation(offsets, 1, angles, 1, count);
    const bool has_trend = r * r > fmin(0.5, 9 / (double)count);
    const bool explained =
        ranking->count > 0 && accounts_for(ranking->candidates, data, spread_deg);
    return spread_deg < ROUNDING_DEG || (!has_trend && !explained);
}

static void assume_mirror(gf_bounce_config base, gf_bounce_ranking *ranking, gf_findings *findings)
{
    gf_bounce_candidate *first = ranking->candidates;
    memmove(first + 1, first, ranking->count++ * sizeof *first);
    base.law = GF_BOUNCE_MIRROR;
    *first = (gf_bounce_candidate){base, 0, GF_NULL, GF_NULL};
    gf_findings_add(
        findings, GF_BOUNCE_FINDING(MIRROR_ASSUMED), NULL,
        "The offset does not steer the ball, which leaves the mirror law, but this log cannot "
        "test that.\nLog vx_in, vy_in and paddle_vx too.");
}

static void check_best_law(const gf_bounce_ranking *ranking, const gf_bounce_fit_data *data,
                           gf_findings *findings)
{
    const gf_bounce_candidate *best = ranking->candidates, *next = best + 1;
    const gf_bounce_config *config = &best->config;
    if (best->rms_error_deg > 3)
        gf_findings_add(findings, GF_BOUNCE_FINDING(POOR_FIT),
                        GF_EVIDENCE(GF_FIGURE("rms_error_deg", best->rms_error_deg),
                                    GF_FIGURE("worst_error_deg", best->worst_error_deg)),
                        "The best law is out by %.3g degrees on average, and by %.3g at worst.\n%s",
                        best->rms_error_deg, best->worst_error_deg,
                        data->has_incoming
                            ? "Check that every row is a paddle hit, and log paddle_vx."
                            : "Log vx_in, vy_in and paddle_vx too: the mirror and blend "
                              "laws depend on them.");
    else if (ranking->count > 1 && next->parameters <= best->parameters &&
             next->rms_error_deg < fmax(1.1 * best->rms_error_deg, ROUNDING_DEG))
        gf_findings_add(
            findings, GF_BOUNCE_FINDING(AMBIGUOUS_LAW),
            GF_EVIDENCE(GF_WORD("rival", gf_bounce_law_names[next->config.law]),
                        GF_FIGURE("rival_rms_error_deg", next->rms_error_deg)),
            "The %s law fits about as well.\nLog more hits near the ends of the paddle.",
            gf_bounce_law_names[next->config.law]);
    if ((config->law == GF_BOUNCE_LINEAR || config->law == GF_BOUNCE_BLEND) &&
        isnan(data->stated_max_offset) && config->max_offset == data->widest_offset)
        gf_findings_add(
            findings, GF_BOUNCE_FINDING(MAX_OFFSET_ASSUMED),
            GF_EVIDENCE(GF_FIGURE("max_offset", config->max_offset)),
            "The log shows only the law's slope, so `max_offset` is taken as its widest hit, %g.\n"
            "Give `paddle_width` to have the parameters at the paddle's end.",
            config->max_offset);
    if (config->law == GF_BOUNCE_ACOS && data->widest_offset >= config->max_offset &&
        isinf(config->max_angle_deg)) {
        gf_bounce_config seen = *config;
        seen.paddle_width = 2 * data->widest_offset;
        seen.radius = 0;
        gf_bounce_warn_level_ball(&seen, data->widest_offset, GF_WARNING, findings);
    }
}

/* The caller's config, with every member of the law at its plainest. */
static gf_bounce_config base_config(const gf_bounce_config *config, gf_bounce_log log)
{
    gf_bounce_config base = *config;
    gf_fields_init(gf_bounce_law_fields, &base);
    base.max_angle_deg = GF_NONE;
    base.keep_speed = keeps_speed(log);
    return base;
}

bool gf_bounce_fit(const gf_bounce_config *config, gf_bounce_log log, gf_findings *findings,
                   gf_bounce_ranking *ranking, gf_error *error)
{
    if (!gf_bounce_check_ranges(config, error))
        return false;
    if (log.count < FEWEST_HITS)
        return gf_fail(error, "the log has %zu paddle hits; at least %d are needed", log.count,
                       FEWEST_HITS);
    gf_bounce_fit_data *data = calloc(1, sizeof *data);
    if (!data)
        return gf_fail_memory(error);
    gf_bounce_config base = base_config(config, log);
    subsample(data, log, &base);
    data->stated_max_offset = gf_or_default(config->max_offset, config->paddle_width / 2);

    const double spread =
        data->points[data->count - 1].impact.offset - data->points[0].impact.offset;
    const bool ok =
        (spread >= GF_BOUNCE_SMALLEST ||
         gf_fail(error, "every hit is at the same offset; log hits across the paddle")) &&
        (rank_laws(base, data, log, ranking) || gf_fail_memory(error));
    if (ok && !data->has_incoming && is_unsteered(data, ranking))
        assume_mirror(base, ranking, findings);
    else if (ok && ranking->count > 0)
        check_best_law(ranking, data, findings);
    free(data);
    return ok && (ranking->count > 0 ||
                  gf_fail(error, "no law fits these %zu hits; log more", log.count));
}
