/* bouncecalc bounce: where a paddle law sends the ball. */
#include "bounce/law.h"
#include "bounce/warnings.h"
#include "bouncecalc.h"

enum { TABLE_STEPS = 10 }; /* on each side of the centre */

typedef struct {
    double offset, vx, vy, speed_out, angle_deg;
} hit;

typedef struct {
    hit one; /* first, so that the fields of a hit serve here too */
    double reach;
    gf_bounce_launch_range range;
} results;

/* clang-format off */
#define HIT_FIELDS(field_flags) \
    {GF_FIELD(hit, vx), .unit = "units/s", .flags = (field_flags), .help = "to the right"}, \
    {GF_FIELD(hit, vy), .unit = "units/s", .flags = (field_flags), .help = "upward"}, \
    {GF_FIELD(hit, speed_out), .unit = "units/s", .flags = (field_flags), .help = "as the ball leaves"}, \
    {GF_FIELD(hit, angle_deg), .unit = "deg", .flags = (field_flags), \
     .help = "from straight up, positive to the right"}
/* clang-format on */

static const gf_field result_fields[] = {
    HIT_FIELDS(GF_SPARSE),
    {GF_FIELD(results, reach), .unit = "units",
     .help = "the greatest offset: half the paddle plus the radius"},
    {GF_FIELD_AS("least_angle_deg", results, range.least_angle_deg), .unit = "deg",
     .help = "the steepest that the paddle can send the ball"},
    {GF_FIELD_AS("greatest_angle_deg", results, range.greatest_angle_deg), .unit = "deg",
     .help = "and the shallowest"},
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD(hit, offset), .unit = "units", .help = "of the ball from the paddle's centre"},
    HIT_FIELDS(0),
    {0},
};

static hit hit_at(const settings *given, double offset)
{
    const gf_bounce_config *game = &given->game;
    const gf_bounce_impact impact = {offset, gf_bounce_default_incoming(game), game->paddle_vx,
                                     given->rally};
    const gf_vec2 out = gf_bounce_hit(game, impact);
    return (hit){offset, out.x, out.y, gf_vec2_length(out), gf_bounce_angle_deg(out)};
}

static void plot(gf_call *call, const settings *given, const results *out)
{
    const gf_bounce_config *game = &given->game;
    const double reach = gf_bounce_reach(game), half = game->paddle_width / 2;
    gf_panel *fan = gf_report_panel(call->report, "Where the ball goes", "offset (units)",
                                    "height above the paddle (units)");
    gf_panel_options(fan, GF_EQUAL_AXES);
    draw_box(gf_panel_series(fan, GF_AREA, GF_GREY, NULL), (gf_vec2){-half, -half / 8},
             (gf_vec2){half, 0});
    gf_series *rays = gf_panel_series(fan, GF_LINE, GF_BLUE, NULL);
    for (int step = -TABLE_STEPS; step <= TABLE_STEPS; step++) {
        const hit ray = hit_at(given, reach * step / TABLE_STEPS);
        const double time = 1.5 * reach / game->speed;
        gf_series_add(rays, ray.offset, game->radius);
        gf_series_add(rays, ray.offset + ray.vx * time, game->radius + ray.vy * time);
        gf_series_end_stroke(rays);
    }

    gf_panel *angles = draw_law(call, game, given->rally);
    const double greatest = out->range.greatest_angle_deg;
    gf_panel_rule(angles, GF_Y_AXIS, -greatest, GF_GREY,
                  gf_format_short("up to %.4g deg", greatest).text);
    gf_panel_rule(angles, GF_Y_AXIS, greatest, GF_GREY, NULL);
    gf_panel_mark(angles, (gf_vec2){out->one.offset, out->one.angle_deg}, GF_RED,
                  gf_format_short("%.4g deg", out->one.angle_deg).text);
}

static void report_one(gf_call *call, const hit *out)
{
    if (out->vx == 0)
        gf_report_verdict(call->report, "The ball leaves straight up, at a speed of %s.",
                          gf_format_rounded(out->speed_out, 4).text);
    else
        gf_report_verdict(
            call->report, "The ball leaves %s degrees %s of straight up, at a speed of %s.",
            gf_format_rounded(fabs(out->angle_deg), 4).text, out->vx < 0 ? "left" : "right",
            gf_format_rounded(out->speed_out, 4).text);
    gf_report_row(call->report, out);
}

static void report_table(gf_call *call, const settings *given, const results *out)
{
    gf_report_verdict(
        call->report, "The %s law sends the ball from %s to %s degrees off straight up.",
        gf_bounce_law_names[given->game.law], gf_format_rounded(out->range.least_angle_deg, 4).text,
        gf_format_rounded(out->range.greatest_angle_deg, 4).text);
    for (int step = -TABLE_STEPS; step <= TABLE_STEPS; step++) {
        const hit row = hit_at(given, gf_round_to(out->reach * step / TABLE_STEPS, 14));
        gf_report_row(call->report, &row);
    }
}

static bool run(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    settings resolved = *given;
    gf_bounce_config *game = &resolved.game;
    gf_vec2 *field = &resolved.reading.field;
    *field = isnan(field->x) ? GF_BOUNCE_DEFAULT_FIELD : *field;
    if (!gf_bounce_resolve_law(game, *field, error))
        return false;
    gf_call_resolved(call, &resolved);
    gf_bounce_check_unused(&given->game, call->run.findings);

    results out = {.one = {GF_NULL, GF_NULL, GF_NULL, GF_NULL, GF_NULL},
                   .reach = gf_bounce_reach(game),
                   .range = gf_bounce_launch_range_of(game)};
    double level_offset = out.range.level_offset;
    if (isnan(resolved.offset)) {
        report_table(call, &resolved, &out);
        gf_bounce_check_law_scale(game, call->run.findings);
    } else {
        out.one = hit_at(&resolved, resolved.offset);
        level_offset = out.one.vy == 0 ? resolved.offset : GF_NULL;
        report_one(call, &out.one);
    }
    if (!isnan(level_offset))
        gf_bounce_warn_level_ball(game, level_offset, GF_WARNING, call->run.findings);
    gf_report_results(call->report, &out);
    plot(call, &resolved, &out);
    return true;
}

const gf_command bounce_command = {
    .name = "bounce",
    .summary = "Show where a paddle law sends the ball.",
    .description = "Gives the ball's velocity after one paddle hit or, without --offset, a table "
                   "across the paddle. The blend and mirror laws use the incoming ball, which is "
                   "--velocity, or else falls at 45 degrees to the right; --paddle-friction uses "
                   "the paddle's speed, --paddle-vx. To overlay laws in one "
                   "plot, add --vary law=acos,linear.",
    .example = "--preset classic --offset 0.5",
    .sections = GF_SECTION(HIT) | GF_SECTION(LAW) | GF_SECTION(BALL) | GF_SECTION(MOTION) |
                GF_SECTION(SPEEDUP) | GF_SECTION(SIZE),
    .ignores = "seed|speedup_bricks",
    .essentials =
        "law|offset|max_offset|min_angle_deg|max_angle_deg|speed|radius|paddle_width|velocity",
    .results = result_fields,
    .columns = columns,
    .run = run,
    .plotted = "angle_deg|greatest_angle_deg",
    .tabulated = "vx|vy|speed_out|angle_deg|least_angle_deg|greatest_angle_deg",
    .overlays = true,
};
