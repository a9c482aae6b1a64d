/* The faults of a design: those of its law, of its fixed step, and those that games on its levels
 * show. */
#include "bounce/analysis/glitches.h"
#include "bounce/findings.h"
#include "bounce/law.h"
#include "bounce/warnings.h"
#include "core/text/number.h"

#include <inttypes.h>
#include <stdlib.h>

enum { RARE_ONE_IN = 200 /* games */ };
static const double UNITY_2D_THRESHOLD = 1;

/* ---- The law */

static void check_vertical_loop(const gf_bounce_config *config, gf_findings *findings)
{
    enum { STEPS = 2 * GF_LIST_CAPACITY };
    int vertical = 0;
    double nearest = INFINITY;
    for (int step = -STEPS; step <= STEPS; step++) {
        const gf_bounce_impact impact = {
            gf_bounce_reach(config) * step / STEPS, {0, -config->speed}, 0};
        if (gf_bounce_hit(config, impact).x != 0)
            continue;
        vertical++;
        nearest = fabs(impact.offset) < fabs(nearest) ? impact.offset : nearest;
    }
    if (vertical == 0)
        return;
    const bool everywhere = vertical == 2 * STEPS + 1 && config->paddle_friction == 0;
    gf_findings_add(
        findings, GF_BOUNCE_FINDING(VERTICAL_LOOP),
        GF_EVIDENCE(GF_FIGURE("offset", nearest),
                    GF_FIGURE("paddle_percent", 50.0 * (vertical - 1) / STEPS)),
        "A ball that falls straight onto the paddle at an offset of %.4g goes straight up, and "
        "comes back to the same place %s.\nSet `min_angle_deg` to %s.",
        nearest, everywhere ? "whatever the player does" : "until the player moves",
        everywhere ? "10, or use a law that the offset steers" : "5 or more");
}

/* From the vertical, up or down. */
static double serve_angle_deg(const gf_bounce_config *config)
{
    return 180 - fabs(gf_bounce_angle_deg(gf_bounce_default_incoming(config)));
}

static void check_shallow_angle(const gf_bounce_court *court, const gf_bounce_launch_range *range,
                                gf_findings *findings)
{
    const gf_bounce_config *config = &court->config;
    const double paddle_deg = config->floor == GF_BOUNCE_OPEN_FLOOR && isnan(range->level_offset)
                                  ? range->greatest_angle_deg
                                  : 0;
    const double angle_deg = fmax(serve_angle_deg(config), paddle_deg);
    if (90 - angle_deg >= GF_BOUNCE_SHALLOW_DEG - 1e-9 ||
        config->min_slope_deg >= GF_BOUNCE_SHALLOW_DEG)
        return;
    const gf_vec2 direction = gf_bounce_direction(angle_deg);
    const double climb = court->bounds.high.y - gf_bounce_landing_y(court);
    const double round_trip = 2 * climb / (config->speed * (config->keep_speed ? direction.y : 1));
    gf_findings_add(
        findings, GF_BOUNCE_FINDING(SHALLOW_ANGLE),
        GF_EVIDENCE(GF_FIGURE("angle_deg", angle_deg), GF_FIGURE("round_trip_time", round_trip)),
        "The %s can send the ball %.3g degrees from level. To the top and back then takes "
        "%s%s.\n%s, or set `min_slope_deg=%g`.",
        angle_deg == paddle_deg ? "paddle" : "serve", 90 - angle_deg,
        isfinite(round_trip) ? gf_format_rounded(round_trip, 3).text : "for ever",
        isfinite(round_trip) ? " s" : "",
        angle_deg == paddle_deg ? "Set `max_angle_deg=75`" : "Serve more steeply",
        GF_BOUNCE_SHALLOW_DEG);
}

/* The paddle's fan, if there is a paddle, widened to the serve, if the design fixes that. */
static gf_bounce_launch_range range_with_serve(const gf_bounce_config *config,
                                               const gf_bounce_launch_range *paddle)
{
    gf_bounce_launch_range range = config->floor == GF_BOUNCE_OPEN_FLOOR
                                       ? *paddle
                                       : (gf_bounce_launch_range){GF_NULL, GF_NULL};
    if (!isnan(config->velocity.x) || !isnan(config->serve_angle_deg)) {
        range.least_angle_deg = fmin(range.least_angle_deg, serve_angle_deg(config));
        range.greatest_angle_deg = fmax(range.greatest_angle_deg, serve_angle_deg(config));
    }
    return range;
}

/* Where the design does not say what its engine does, Unity's default earns a note. */
static void check_bounce_threshold(const gf_bounce_config *config, gf_bounce_launch_range range,
                                   bool stated, bool seen_level, gf_findings *findings)
{
    const double threshold = stated ? config->bounce_threshold : UNITY_2D_THRESHOLD;
    const double band_deg = gf_degrees(asin(fmin(threshold / config->speed, 1)));
    const bool at_sides = range.least_angle_deg <= band_deg;
    const bool at_top = range.greatest_angle_deg >= 90 - band_deg || (stated && seen_level);
    if (threshold == 0 || (!stated && band_deg < 1) || (!at_sides && !at_top))
        return;
    const gf_severity if_stated = at_top ? GF_ERROR : GF_WARNING;
    gf_findings_add(
        findings,
        gf_with_severity(GF_BOUNCE_FINDING(BOUNCE_THRESHOLD), stated ? if_stated : GF_NOTE),
        GF_EVIDENCE(GF_FIGURE("bounce_threshold", threshold), GF_FIGURE("speed", config->speed),
                    GF_FIGURE("band_deg", band_deg),
                    GF_FIGURE("least_angle_deg", range.least_angle_deg),
                    GF_FIGURE("greatest_angle_deg", range.greatest_angle_deg)),
        "%s swallows bounces no faster than %g. At a speed of %.4g, a ball within %.3g degrees "
        "of a surface slides along it, and the game has such balls: they end up %s%s%s.\n"
        "Set the threshold to 0 in the engine (Bounce Threshold, or Velocity Threshold in 2-D) "
        "and with `bounce_threshold=0` here.",
        stated ? "The engine" : "If this runs in Unity, its 2-D default", threshold, config->speed,
        band_deg, at_sides ? "vertical at a side wall" : "", at_sides && at_top ? ", or " : "",
        at_top ? "level under the top or a brick" : "");
}

static void review_law(const gf_bounce_court *court, const gf_bounce_launch_range *range,
                       bool threshold_stated, bool seen_level, gf_findings *findings)
{
    const gf_bounce_config *config = &court->config;
    if (config->floor == GF_BOUNCE_OPEN_FLOOR) {
        if (!isnan(range->level_offset))
            gf_bounce_warn_level_ball(config, range->level_offset, GF_ERROR, findings);
        check_vertical_loop(config, findings);
    }
    check_shallow_angle(court, range, findings);
    check_bounce_threshold(config, range_with_serve(config, range), threshold_stated, seen_level,
                           findings);
}

/* ---- A fixed step */

typedef struct {
    double min_fps, speed, thickness, radius;
    size_t level;
    gf_bounce_surface surface;
} tunnelling_risk;

/* An overlap test misses whatever the ball can clear in one step. */
static void keep_worst_risk(tunnelling_risk *worst, tunnelling_risk part)
{
    part.min_fps = part.speed / (part.thickness + 2 * part.radius);
    if (part.min_fps > worst->min_fps)
        *worst = part;
}

static void assess_tunnelling(tunnelling_risk *worst, const gf_bounce_court *court, double speed,
                              size_t number)
{
    const gf_bounce_config *config = &court->config;
    if (config->floor == GF_BOUNCE_OPEN_FLOOR)
        keep_worst_risk(worst, (tunnelling_risk){0, speed, config->paddle_height, config->radius,
                                                 number, GF_BOUNCE_PADDLE});
    for (size_t i = 0; i < court->level->brick_count; i++) {
        const gf_vec2 size = gf_vec2_sub(court->level->bricks[i].high, court->level->bricks[i].low);
        keep_worst_risk(worst, (tunnelling_risk){0, speed, fmin(size.x, size.y), config->radius,
                                                 number, GF_BOUNCE_BRICK});
    }
}

static bool tunnels(const tunnelling_risk *risk, double dt)
{
    return risk->speed * dt > (risk->thickness + 2 * risk->radius) * (1 + 1e-12);
}

static void check_tunnelling(const tunnelling_risk *worst, double dt, gf_findings *findings)
{
    const double step = worst->speed * dt, safe_step = worst->thickness + 2 * worst->radius;
    if (!tunnels(worst, dt))
        return;
    gf_findings_add(
        findings, GF_BOUNCE_FINDING(TUNNELLING),
        GF_EVIDENCE(GF_FIGURE("level", worst->level), GF_FIGURE("speed", worst->speed),
                    GF_FIGURE("fps", 1 / dt), GF_FIGURE("step", step),
                    GF_FIGURE("thickness", worst->thickness), GF_FIGURE("safe_step", safe_step),
                    GF_FIGURE("min_fps", worst->min_fps), GF_FIGURE("safe_speed", safe_step / dt)),
        "At a speed of %.4g and %.4g fps the ball moves %.4g in a step. That is more than %s "
        "(%.4g) and the ball (%.4g) together, so it can pass straight through.\n"
        "Step at %.0f fps or more, keep the speed under %.4g, or use continuous collision "
        "detection.",
        worst->speed, 1 / dt, step,
        worst->surface == GF_BOUNCE_PADDLE ? "the paddle" : "the thinnest brick", worst->thickness,
        2 * worst->radius, ceil(gf_round_to(worst->min_fps, 12)), safe_step / dt);
}

/* ---- Each level */

typedef struct {
    int64_t errors, warnings;
} finding_counts;

/* How many there are beyond those `before`. */
static finding_counts count_findings(const gf_findings *findings, finding_counts before)
{
    if (!findings)
        return before;
    return (finding_counts){gf_findings_total(findings, GF_ERROR) - before.errors,
                            gf_findings_total(findings, GF_WARNING) - before.warnings};
}

typedef struct {
    const gf_bounce_config *config;
    const gf_run *run;
    gf_bounce_review *review; /* of the level at hand */
    tunnelling_risk worst;
    double dt;
    gf_vec2 reviewed_field; /* the law depends on the level only through its size */
    finding_counts of_law;
} verification;

/* Bricks that have a way in, which no game found. Clears their flags in `reached`. */
static void check_unhit_bricks(const gf_bounce_court *court, const gf_bounce_tally *tally,
                               const double *fall_times, const gf_bounce_level_label *label,
                               bool *reached, gf_findings *findings)
{
    for (size_t i = 0; i < court->level->brick_count; i++)
        reached[i] = !court->reachable[i] || !isnan(fall_times[i]);
    const gf_bounce_brick_list list = gf_bounce_list_unflagged(court->level, reached);
    /* Games that were lost or caught in a loop ended too soon to say. */
    const bool played_out = tally->outcomes[GF_BOUNCE_CAPPED] > 0;
    if (list.count > 0 && played_out)
        gf_findings_add(
            findings, gf_with_severity(GF_BOUNCE_FINDING(UNREACHABLE_BRICK), GF_WARNING),
            GF_EVIDENCE(GF_FIGURE("level", label->number), GF_FIGURE("unreachable", list.count),
                        GF_WORD("bricks", list.text), GF_FIGURE("games", tally->games)),
            "%sNone of %" PRId64 " games broke %s, though no solid bricks close the way.\n"
            "Widen the way in, or give the paddle more angles.",
            label->prefix, tally->games, list.text);
    for (size_t i = 0; i < court->level->brick_count; i++)
        reached[i] = court->reachable[i] && (reached[i] || !played_out);
}

/* Only time spent nearly level counts: a slow ball, or one that is busy behind the wall, is no
 * fault. Some game always has one if enough are played, so it is their share that warns. */
static void check_long_wait(const gf_bounce_tally *tally, const gf_bounce_summary *games,
                            const gf_bounce_level_label *label, gf_findings *findings)
{
    const bool is_rare = tally->long_waits * RARE_ONE_IN < tally->games;
    if (tally->long_waits > 0)
        gf_findings_add(
            findings,
            gf_with_severity(GF_BOUNCE_FINDING(LONG_WAIT), is_rare ? GF_NOTE : GF_WARNING),
            GF_EVIDENCE(GF_FIGURE("level", label->number), GF_FIGURE("games", tally->long_waits),
                        GF_FIGURE("longest_wait", games->longest_wait),
                        GF_FIGURE("mean_longest_wait", games->mean_longest_wait)),
            "%sIn %" PRId64 " of %" PRId64 " games the player waits over a minute for a ball that "
            "is within %g degrees of level. The longest wait is %.4g s.\n"
            "Keep the ball steeper than that after each bounce: `min_slope_deg=%g`.",
            label->prefix, tally->long_waits, tally->games, GF_BOUNCE_SHALLOW_DEG,
            games->longest_wait, GF_BOUNCE_SHALLOW_DEG);
}

static void review_law_once(verification *verifier, const gf_bounce_court *court,
                            const gf_bounce_launch_range *range, const gf_bounce_tally *tally)
{
    gf_findings *findings = verifier->run->findings;
    const gf_vec2 field = court->level->field;
    if (field.x == verifier->reviewed_field.x && field.y == verifier->reviewed_field.y)
        return;
    const finding_counts before = count_findings(findings, (finding_counts){0});
    review_law(court, range,
               !isnan(verifier->config->bounce_threshold) ||
                   court->config.engine != GF_BOUNCE_IDEAL,
               tally->level_loops > 0, findings);
    verifier->of_law = count_findings(findings, before);
    verifier->reviewed_field = field;
}

static void review_court(verification *verifier, const gf_bounce_court *court,
                         const gf_bounce_tally *tally, const gf_bounce_level_label *label,
                         const double *fall_times, bool *reached)
{
    const gf_bounce_config *config = &court->config;
    const gf_bounce_launch_range range = gf_bounce_launch_range_of(config);
    const gf_bounce_summary games = gf_bounce_tally_summary(tally);
    gf_findings *findings = verifier->run->findings;
    review_law_once(verifier, court, &range, tally);

    const finding_counts before = count_findings(findings, (finding_counts){0});
    gf_bounce_check_level_faults(court, tally, label, GF_ERROR, findings);
    gf_bounce_check_glitches(verifier->config, court, tally, label, GF_ERROR, verifier->run);
    check_unhit_bricks(court, tally, fall_times, label, reached, findings);
    if (games.stuck_games == 0 && config->floor == GF_BOUNCE_OPEN_FLOOR)
        check_long_wait(tally, &games, label, findings);
    const finding_counts own = count_findings(findings, before);

    const double speed = fmax(fmax(tally->top_speed, gf_vec2_length(config->velocity)),
                              config->floor == GF_BOUNCE_OPEN_FLOOR ? range.top_speed : 0);
    tunnelling_risk risk = {0};
    assess_tunnelling(&risk, court, speed, label->number);
    keep_worst_risk(&verifier->worst, risk);
    verifier->dt = config->dt;
    *verifier->review = (gf_bounce_review){
        .reach = gf_bounce_reach(config),
        .greatest_angle_deg = range.greatest_angle_deg,
        .top_speed = speed,
        .min_fps = risk.min_fps,
        .unreachable_bricks = (int64_t)gf_bounce_list_unflagged(court->level, reached).count,
        .stuck_games = games.stuck_games,
        .census = court->census,
        .longest_wait = games.longest_wait,
        .errors = own.errors + verifier->of_law.errors + (findings && tunnels(&risk, config->dt)),
        .warnings = own.warnings + verifier->of_law.warnings,
    };
}

static bool review_level(verification *verifier, const gf_bounce_level *level,
                         const gf_bounce_level_label *label, bool *unreachable, gf_error *error)
{
    gf_bounce_court court;
    gf_bounce_tally tally;
    double *fall_times = calloc(level->brick_count + 1, sizeof *fall_times);
    bool *reached = calloc(level->brick_count + 1, sizeof *reached);
    const bool allocated = gf_bounce_tally_open(&tally) && fall_times && reached;
    const bool ok =
        gf_bounce_court_open(&court, verifier->config, level, error) &&
        (allocated || gf_fail_memory(error)) &&
        gf_bounce_play_batch(&court, verifier->run, &tally, 1, fall_times, false, error);
    if (ok) {
        review_court(verifier, &court, &tally, label, fall_times, reached);
        for (size_t i = 0; unreachable && i < level->brick_count; i++)
            unreachable[i] = level->bricks[i].hits > 0 && !reached[i];
    } else {
        gf_bounce_label_error(label, error);
    }
    gf_bounce_court_close(&court);
    gf_bounce_tally_close(&tally);
    free(fall_times);
    free(reached);
    return ok;
}

static void add_review(gf_bounce_review *total, const gf_bounce_review *level)
{
    total->reach = fmax(total->reach, level->reach);
    total->greatest_angle_deg = fmax(total->greatest_angle_deg, level->greatest_angle_deg);
    total->top_speed = fmax(total->top_speed, level->top_speed);
    total->min_fps = fmax(total->min_fps, level->min_fps);
    total->unreachable_bricks += level->unreachable_bricks;
    total->stuck_games += level->stuck_games;
    gf_bounce_census_add(&total->census, level->census);
    total->longest_wait = fmax(total->longest_wait, level->longest_wait);
}

bool gf_bounce_verify_each(const gf_bounce_config *config, const gf_bounce_level *levels,
                           size_t count, const gf_run *run, gf_bounce_review *total,
                           gf_bounce_review *each, bool *unreachable, gf_error *error)
{
    const gf_run used = run ? *run : gf_default_run();
    const finding_counts before = count_findings(used.findings, (finding_counts){0});
    verification verifier = {.config = config, .run = &used};
    gf_bounce_review unwanted;
    *total = (gf_bounce_review){.longest_wait = GF_NULL};
    for (size_t i = 0; i < count; i++) {
        const gf_bounce_level_label label = gf_bounce_label_of(levels, count, i);
        verifier.review = each ? &each[i] : &unwanted;
        if (!review_level(&verifier, &levels[i], &label, i == 0 ? unreachable : NULL, error))
            return false;
        add_review(total, verifier.review);
    }
    check_tunnelling(&verifier.worst, verifier.dt, used.findings);
    const finding_counts found = count_findings(used.findings, before);
    total->errors = found.errors;
    total->warnings = found.warnings;
    return true;
}

bool gf_bounce_verify(const gf_bounce_config *config, const gf_bounce_level *levels, size_t count,
                      const gf_run *run, gf_bounce_review *review, bool *unreachable,
                      gf_error *error)
{
    return gf_bounce_verify_each(config, levels, count, run, review, NULL, unreachable, error);
}
