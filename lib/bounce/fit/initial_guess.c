/* A first guess at each law's parameters, for least squares to start from. */
#include "bounce/fit/fit.h"
#include "core/math/stats.h"

/* ---- Smooth laws: each point gives the one parameter by itself, and the median is taken */

static double implied_gain(const gf_bounce_config *config, const gf_bounce_fit_point *point)
{
    const double angle = gf_radians(point->angle_deg), offset = point->impact.offset;
    const double climb = config->keep_speed ? fabs(point->impact.incoming.y) : point->speed;
    switch (config->law) {
    case GF_BOUNCE_ACOS:
        return sin(angle) / offset;
    case GF_BOUNCE_LINEAR:
        return point->angle_deg / offset;
    case GF_BOUNCE_CONVEX:
        return tan(angle) / offset;
    default:
        return tan(angle) * climb / offset;
    }
}

/* Points at the least or greatest angle may have been clamped, and say nothing about the gain.
 * A second pass takes them if there are no others. */
static double median_gain(const gf_bounce_config *config, const gf_bounce_fit_data *data)
{
    double gains[GF_BOUNCE_MOST_POINTS];
    size_t count = 0;
    for (int pass = 0; pass < 2 && count == 0; pass++)
        for (size_t i = 0; i < data->count; i++) {
            const gf_bounce_fit_point *point = &data->points[i];
            const double size = fabs(point->angle_deg);
            const double gain = implied_gain(config, point);
            const bool is_inner =
                size > 1.05 * data->least_angle_deg && size < 0.95 * data->greatest_angle_deg;
            if (isfinite(gain) && (is_inner || pass > 0))
                gains[count++] = gain;
        }
    return gf_median(gains, count);
}

static bool guess_smooth(gf_bounce_model *model, const gf_bounce_fit_data *data)
{
    gf_bounce_config *config = &model->config;
    const double gain = median_gain(config, data);
    if (!(gain > 0))
        return false;
    if (config->law == GF_BOUNCE_LINEAR) {
        config->max_offset = fmax(config->max_offset, data->widest_offset);
        gf_bounce_model_add_unknown(model, &config->max_angle_deg, gain * config->max_offset);
    } else if (config->law == GF_BOUNCE_BLEND) {
        gf_bounce_model_add_unknown(model, &config->steer, gain * config->max_offset);
    } else {
        gf_bounce_model_add_unknown(model, &config->max_offset, 1 / gain);
    }
    return true;
}

/* ---- Zones: their borders make the error a staircase, so count and width need a grid search */

/* Sets the zones' mean angles, and returns the sum of squared errors; infinite if one is empty. */
static double zone_error(const gf_bounce_fit_data *data, size_t zones, double max_offset,
                         double *angles)
{
    double error = 0;
    size_t next = 0;
    for (size_t zone = 0; zone < zones; zone++) {
        const double border = max_offset * (2 * ((double)zone + 1 - 1e-12) / (double)zones - 1);
        double sum = 0, squares = 0, count = 0;
        for (;
             next < data->count && (zone + 1 == zones || data->points[next].impact.offset < border);
             next++) {
            const double angle_deg = data->points[next].filtered_deg;
            sum += angle_deg;
            squares += angle_deg * angle_deg;
            count++;
        }
        if (count == 0)
            return INFINITY;
        angles[zone] = sum / count;
        error += fmax(squares - sum * sum / count, 0);
    }
    return error;
}

/* The middle of the widths that fit best, or the stated one if it is as good. */
static double best_width(const gf_bounce_fit_data *data, size_t zones, double *least)
{
    enum { STEPS = 2000 };
    double angles[GF_BOUNCE_MOST_ZONES], first = GF_NULL, last = GF_NULL;
    *least = INFINITY;
    for (int step = 0; step <= STEPS; step++) {
        const double width = data->widest_offset * (0.5 + (double)step / STEPS);
        const double error = zone_error(data, zones, width, angles);
        if (error < *least)
            first = width;
        if (error <= *least)
            last = width;
        *least = fmin(*least, error);
    }
    const double stated = data->stated_max_offset;
    const double error = isnan(stated) ? INFINITY : zone_error(data, zones, stated, angles);
    if (error > *least || isinf(error))
        return (first + last) / 2;
    *least = error;
    return stated;
}

/* The number of zones is chosen by a penalised log error, after the Bayesian information criterion.
 */
static bool guess_zones(gf_bounce_model *model, const gf_bounce_fit_data *data)
{
    const double n = (double)data->count, rounding = 1e-4 * n;
    gf_list *angles = &model->config.zone_angles_deg;
    double best = INFINITY;
    for (size_t zones = 2; zones <= gf_min_size(GF_BOUNCE_MOST_ZONES, data->count / 2); zones++) {
        double error;
        const double width = best_width(data, zones, &error);
        const double score = log(error + rounding) + (double)zones * (0.05 + 2 * log(n) / n);
        if (score < best) {
            best = score;
            angles->count = zones;
            model->config.max_offset = width;
        }
    }
    if (isinf(best))
        return false;
    zone_error(data, angles->count, model->config.max_offset, angles->values);
    for (size_t i = 0; i < angles->count; i++)
        gf_bounce_model_add_unknown(model, &angles->values[i], angles->values[i]);
    model->searched = 1;
    return true;
}

/* ---- A table, with as many points between each pair of knots */

static bool guess_table(gf_bounce_model *model, const gf_bounce_fit_data *data)
{
    const size_t knots = gf_min_size(model->knots, (data->count + 1) / 2);
    gf_list *table = &model->config.table;
    model->config.max_offset = fmax(model->config.max_offset, data->widest_offset);
    table->count = 0;
    for (size_t knot = 0; knots > 1 && knot < knots; knot++) {
        const gf_bounce_fit_point *point = &data->points[knot * (data->count - 1) / (knots - 1)];
        const double d = point->impact.offset / model->config.max_offset;
        if (table->count > 0 && d == table->values[table->count - 2])
            continue;
        table->values[table->count++] = d;
        gf_bounce_model_add_unknown(model, &table->values[table->count++], point->angle_deg);
    }
    return table->count > 0;
}

bool gf_bounce_initial_guess(gf_bounce_model *model, const gf_bounce_fit_data *data)
{
    model->config.max_offset = gf_or_default(data->stated_max_offset, data->widest_offset);
    switch (model->config.law) {
    case GF_BOUNCE_ZONES:
        return guess_zones(model, data);
    case GF_BOUNCE_TABLE:
        return guess_table(model, data);
    case GF_BOUNCE_MIRROR:
        return data->has_incoming;
    case GF_BOUNCE_CONVEX: /* at a fixed climb, it is the blend law */
        return model->config.keep_speed && guess_smooth(model, data);
    default:
        return guess_smooth(model, data);
    }
}
