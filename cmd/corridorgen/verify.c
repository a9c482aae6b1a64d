/* corridorgen verify: the proof, as a report. */
#include "warps.h"

typedef struct {
    gf_corridor_proof proof;
    const char *failing_walk;
} results;

#define RESULT(name) GF_FIELD_AS(#name, results, proof.name)
static const gf_field result_fields[] = {
    {RESULT(passed), .flags = GF_SMALLEST, .help = "whether it is free of errors"},
    {RESULT(errors), .flags = GF_SUM, .help = "not counting their consequences"},
    {RESULT(max_load_time), .unit = "s", .flags = GF_SMALLEST,
     .help = "before the player can enter the sub"},
    {RESULT(max_unseen_load_time), .unit = "s", .flags = GF_SMALLEST,
     .help = "before the player can see the next main's place"},
    {RESULT(max_unload_time), .unit = "s", .flags = GF_SMALLEST,
     .help = "before what was removed can be seen or spawned over"},
    {RESULT(max_player_speed), .unit = "m/s", .flags = GF_SMALLEST,
     .help = "at this load time, unload time and frame rate; 0 if no speed passes"},
    {RESULT(unseen_distance), .unit = "m", .flags = GF_SMALLEST,
     .help = "the shortest walk from a verdict or a warp to that sight"},
    {RESULT(machine_states), .help = "reached in the search of every walk"},
    {GF_FIELD(results, failing_walk), .flags = GF_SPARSE, .help = "a script for walk"},
    {0},
};

#define COLUMN(name) GF_FIELD(gf_corridor_requirement, name)
static const gf_field columns[] = {
    {COLUMN(requirement)},
    {COLUMN(statement)},
    {COLUMN(holds)},
    {COLUMN(distance), .unit = "m", .help = "that the fastest player must first cover"},
    {COLUMN(time), .unit = "s", .help = "that this takes"},
    {COLUMN(margin), .unit = "s", .help = "left after loading, or after a warp's one frame"},
    {0},
};

static bool was_simplified(const gf_call *call)
{
    return gf_findings_count(call->run.findings, GF_CORRIDOR_FINDING(HOLE_IGNORED).code) > 0 ||
           gf_findings_count(call->run.findings, GF_CORRIDOR_FINDING(MESH_SIMPLIFIED).code) > 0;
}

static void give_verdict(gf_call *call, const gf_corridor_proof *proof)
{
    gf_buffer verdict = {0};
    if (proof->passed) {
        gf_buffer_add(&verdict, "The player cannot catch this corridor. ");
    } else if (proof->sightings > 0) {
        gf_buffer_printf(
            &verdict, "The player can catch this corridor, as a fault can be seen%s: %d error%s. ",
            was_simplified(call) ? " unless what was left out hides it" : "", proof->errors,
            gf_plural(proof->errors));
    } else if (proof->errors == 1 && !proof->requirements[1].holds) {
        gf_buffer_add(
            &verdict,
            "This corridor breaks requirement 2, though nothing comes or goes in view: 1 error. ");
    } else {
        gf_buffer_printf(&verdict, "This corridor fails the proof: %d error%s. ", proof->errors,
                         gf_plural(proof->errors));
    }
    put_assumptions(&verdict, call->settings);
    gf_report_verdict(call->report, "%s", gf_buffer_text(&verdict));
    gf_buffer_free(&verdict);
}

static bool save_repaired(gf_call *call, gf_corridor_layout layout, gf_error *error)
{
    const settings *given = call->settings;
    const char *path = file_argument(call) ? file_argument(call)->name : given->layout;
    bool passes;
    if (path && gf_corridor_is_mesh(path)) /* to show what was read */
        return save_layout(call, call->save_path, &layout, error);
    return gf_corridor_repair_layout(&layout, &given->player, &given->logic, call->run.findings,
                                     &passes, error) &&
           (!passes || save_layout(call, call->save_path, &layout, error));
}

static bool verify_streamed(gf_call *call, const gf_corridor_layout *layout, gf_error *error)
{
    const settings *given = call->settings;
    results out;
    if (!gf_corridor_verify(layout, &given->player, &given->logic, &call->run, &out.proof, error))
        return false;
    out.failing_walk = *out.proof.failing_walk ? out.proof.failing_walk : NULL;
    for (size_t i = 0; i < GF_CORRIDOR_REQUIREMENTS; i++)
        gf_report_row(call->report, &out.proof.requirements[i]);
    give_verdict(call, &out.proof);
    gf_report_results(call->report, &out);
    draw_plan(call->report, layout, &out.proof);
    return !call->save_path || save_repaired(call, *layout, error);
}

static void give_warp_verdict(gf_call *call, const gf_corridor_warp_proof *proof)
{
    gf_buffer verdict = {0};
    if (proof->passed)
        gf_buffer_add(&verdict, "The player cannot catch this loop. ");
    else
        gf_buffer_printf(&verdict, "%s: %d error%s. ",
                         proof->sightings > 0
                             ? "The player can catch this loop, as a warp can be seen"
                             : "This loop fails the proof",
                         proof->errors, gf_plural(proof->errors));
    put_warp_assumptions(&verdict, &((const settings *)call->settings)->player);
    gf_report_verdict(call->report, "%s", gf_buffer_text(&verdict));
    gf_buffer_free(&verdict);
}

static bool verify_warped(gf_call *call, const gf_corridor_warp_layout *layout, gf_error *error)
{
    const gf_corridor_player *player = &((const settings *)call->settings)->player;
    gf_corridor_warp_proof proof;
    if (!gf_corridor_verify_warps(layout, player, &call->run, &proof, error))
        return false;
    for (size_t i = 0; i < layout->warp_count; i++) {
        const double distance = proof.warps[i].unseen_distance,
                     time = distance / player->player_speed;
        const gf_short_text statement =
            gf_format_short("%s leaves the view as it was", gf_corridor_warp_name(i).text);
        gf_report_row(call->report,
                      &(gf_corridor_requirement){(int)i + 1, statement.text, proof.warps[i].hidden,
                                                 distance, gf_corridor_rounded(time),
                                                 gf_corridor_rounded(time - 1 / player->fps)});
    }
    results out;
    gf_fields_clear(result_fields, &out);
    out.proof.passed = proof.passed;
    out.proof.errors = proof.errors;
    out.proof.max_player_speed = proof.max_player_speed;
    out.proof.unseen_distance = proof.unseen_distance;
    give_warp_verdict(call, &proof);
    gf_report_results(call->report, &out);
    draw_warp_proof(call->report, layout, &proof);
    if (call->save_path && !proof.passed)
        gf_findings_add(
            call->run.findings, GF_CORRIDOR_FINDING(NOT_REPAIRED), NULL,
            "A warp layout has no automatic repairs, so none was saved.\n"
            "Mend it by hand, or start from one that generate makes with `style=warp`.");
    return !call->save_path || !proof.passed || save_warps(call, layout, error);
}

static bool run_verify(gf_call *call, gf_error *error)
{
    gf_corridor_level level;
    if (!check_save_path(call->save_path, false, error) ||
        !load_level(call, file_argument(call), &level, error))
        return false;
    return level.style == GF_CORRIDOR_WARPED ? verify_warped(call, &level.warped, error)
                                             : verify_streamed(call, &level.streamed, error);
}

const gf_command verify_command = {
    .name = "verify",
    .summary = "Prove that nothing can be seen to appear or vanish, or show where it can.",
    .description =
        "Checks the four requirements, exact visibility from anywhere in each trigger, seams and "
        "overlaps, and every walk through the state machine. Each error comes with a witness and, "
        "where one dimension cures it, the smallest repair. In a layout with warps, it proves that "
        "none can be seen, or lands in a trigger or off the floor. With no LAYOUT it checks the "
        "built-in one.",
    .example = "data/corridorgen/examples/diagonal.json --preset first-person",
    .sections = GF_SECTION(MESH) | GF_SECTION(LAYOUT) | GF_SECTION(PLAYER) | GF_SECTION(LOGIC),
    .files = GF_EACH_FILE,
    .file_word = "LAYOUT",
    .file_optional = true,
    .results = result_fields,
    .columns = columns,
    .run = run_verify,
    .verifies = true,
    .saves = "the layout, repaired so that it passes (but a mesh as it was read), as .json, .gltf "
             "or .obj",
    .ignores = "seed",
    .essentials =
        "player_speed|player_radius|camera_distance|load_time|unload_time|fps|machine|pivot",
    .plotted = "max_load_time|max_unseen_load_time|max_player_speed",
    .tabulated = "passed|errors|max_load_time|max_unseen_load_time|max_player_speed",
};
