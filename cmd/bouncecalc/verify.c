/* bouncecalc verify: the faults of a law and its levels. */
#include "bouncecalc.h"

#include <inttypes.h>
#include <stdlib.h>

#define FIGURE(member) GF_FIELD(gf_bounce_review, member)

static const gf_field result_fields[] = {
    {FIGURE(errors), .help = "findings that break the game"},
    {FIGURE(warnings)},
    {FIGURE(reach), .unit = "units",
     .help = "the greatest offset: half the paddle plus the radius"},
    {FIGURE(greatest_angle_deg), .unit = "deg", .help = "at which the paddle sends the ball"},
    {FIGURE(top_speed), .unit = "units/s", .help = "of the ball, with speed-ups"},
    {FIGURE(min_fps), .unit = "Hz", .help = "below which a fixed-step engine can miss a contact"},
    {FIGURE(unreachable_bricks)},
    {FIGURE(stuck_games), .help = "of those that were played to look for loops"},
    CENSUS_FIELDS(gf_bounce_review),
    {FIGURE(longest_wait), .unit = "s", .flags = GF_SPARSE,
     .help = "between two paddle hits, in any game"},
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

static void report(gf_call *call, gf_bounce_review *out, selection chosen,
                   const gf_bounce_review *each)
{
    for (size_t i = 0; chosen.count > 1 && i < chosen.count; i++)
        gf_report_member(call->report, name_of_level(&chosen.levels[i]).text, &each[i]);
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
    gf_bounce_review total, *each = calloc(chosen.count, sizeof *each);
    forewarn_if_futile(call, &game, chosen);
    const bool ok = ((unreachable && each) || gf_fail_memory(error)) &&
                    gf_bounce_verify_each(&game, chosen.levels, chosen.count, &call->run, &total,
                                          each, unreachable, error) &&
                    report_resolved(call, &game, chosen.levels, error);
    if (ok) {
        report(call, &total, chosen, each);
        gf_panel *plan = draw_field(call, gf_format_short("Level %zu", chosen.levels->number).text,
                                    chosen.levels);
        draw_bricks(plan, chosen.levels, unreachable, "unreachable");
        plot_law(call, &game);
    }
    free(each);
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
    .description =
        "Looks for level-ball, vertical-loop, endless-cycle, shallow-angle, "
        "unreachable-brick, tunnelling, long-wait and bounce-threshold: from the law, from the "
        "level's shape, and by playing it. With --collision it also finds double-flip, ball-sticks "
        "and ball-escapes. An error makes the exit status 1.",
    .example = "--preset classic --paddle-width 2 --games 100 # exits 1",
    .sections = GAME_SECTIONS | GF_SECTION(GAMES),
    .essentials =
        "law|max_offset|paddle_width|radius|speed|collision|fps|engine|games|legend|level",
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
