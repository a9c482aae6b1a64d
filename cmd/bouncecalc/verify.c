/* bouncecalc verify: the faults of a law and its levels. */
#include "bouncecalc.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    gf_bounce_review review; /* first, so that its own fields serve here */
    int64_t errors, warnings;
} results;

#define FIGURE(member) GF_FIELD(gf_bounce_review, member)

static const gf_field result_fields[] = {
    {GF_FIELD(results, errors), .help = "findings that break the game"},
    {GF_FIELD(results, warnings)},
    {FIGURE(reach), .unit = "units",
     .help = "the greatest offset: half the paddle plus the radius"},
    {FIGURE(greatest_angle_deg), .unit = "deg", .help = "at which the paddle sends the ball"},
    {FIGURE(top_speed), .unit = "units/s", .help = "of the ball, with speed-ups"},
    {FIGURE(min_fps), .unit = "Hz", .help = "below which a fixed-step engine can miss a contact"},
    {FIGURE(unreachable_bricks)},
    {FIGURE(stuck_games), .help = "of those that were played to look for loops"},
    CENSUS_FIELDS(gf_bounce_review),
    {0},
};

static void plot_law(gf_call *call, const gf_bounce_config *game)
{
    gf_panel *panel = draw_law(call, game, 0);
    gf_panel_range(panel, GF_Y_AXIS, -95, 95);
    gf_panel_band(panel, GF_Y_AXIS, 80, 90, GF_RED);
    gf_panel_band(panel, GF_Y_AXIS, -90, -80, GF_RED);
    gf_panel_text(panel, (gf_vec2){0, 85}, GF_RED, "too shallow");
}

static void report(gf_call *call, results *out)
{
    out->errors = gf_findings_total(call->run.findings, GF_ERROR);
    out->warnings = gf_findings_total(call->run.findings, GF_WARNING);
    gf_report_verdict(call->report, "The design %s: %" PRId64 " error%s and %" PRId64 " warning%s.",
                      out->errors ? "is broken" : "works", out->errors, gf_plural(out->errors),
                      out->warnings, gf_plural(out->warnings));
    gf_report_results(call->report, out);
}

static bool verify(gf_call *call, selection chosen, gf_error *error)
{
    gf_bounce_config game = ((const settings *)call->settings)->game;
    bool *unreachable = calloc(chosen.levels->brick_count + 1, sizeof *unreachable);
    results out = {0};
    const bool ok = (unreachable || gf_fail_memory(error)) &&
                    gf_bounce_verify(&game, chosen.levels, chosen.count, &call->run, &out.review,
                                     unreachable, error) &&
                    report_resolved(call, &game, chosen.levels, error);
    if (ok) {
        report(call, &out);
        gf_panel *plan = draw_field(call, gf_format_short("Level %zu", chosen.levels->number).text,
                                    chosen.levels);
        draw_bricks(plan, chosen.levels, unreachable, "unreachable");
        plot_law(call, &game);
    }
    free(unreachable);
    return ok;
}

static bool run(gf_call *call, gf_error *error)
{
    return with_levels(call, verify, error);
}

const gf_command verify_command = {
    .name = "verify",
    .summary = "Find the faults in a law and its levels.",
    .description = "Looks for level-ball, vertical-loop, endless-cycle, shallow-angle, "
                   "unreachable-brick, tunnelling and bounce-threshold: from the law, from the "
                   "level's shape, and by playing it. An error makes the exit status 1.",
    .example = "--preset classic --paddle-width 2 --games 100 # exits 1",
    .sections = GAME_SECTIONS | GF_SECTION(GAMES) | GF_SECTION(STEP),
    .files = GF_ALL_FILES,
    .file_word = "LEVEL",
    .file_optional = true,
    .takes_share = true,
    .results = result_fields,
    .run = run,
    .verifies = true,
    .plotted = "errors|min_fps",
    .tabulated = "errors|warnings|greatest_angle_deg|min_fps|unreachable_bricks|stuck_games",
};
