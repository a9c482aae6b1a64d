/* corridorgen export: a layout as a Godot 4 project that can be played. */
#include "corridorgen.h"
#include "export/corridor/godot_project.h"

#include <errno.h>
#include <sys/stat.h>

typedef struct {
    bool passed;
} results;

static const gf_field result_fields[] = {
    {GF_FIELD(results, passed), .help = "whether verify finds no error"},
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD(gf_godot_file, file)},
    {GF_FIELD(gf_godot_file, content)},
    {0},
};

static bool is_another_project(const char *path)
{
    char line[sizeof GF_GODOT_PROJECT_MARK] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    const bool ours = fgets(line, sizeof line, file) && strcmp(line, GF_GODOT_PROJECT_MARK) == 0;
    fclose(file);
    return !ours;
}

static bool save_file(gf_call *call, const gf_godot_project *project, int index, gf_error *error)
{
    gf_buffer path = {0}, text = {0};
    gf_buffer_printf(&path, "%s/%s", call->save_path, gf_godot_files[index].file);
    gf_put_godot_file(&text, project, index);
    bool ok = !(path.failed || text.failed) || gf_fail_memory(error);
    if (ok && index == GF_GODOT_SETTINGS && is_another_project(path.data))
        ok = gf_fail(
            error,
            "--save: '%s' holds a Godot project that you made or edited; choose a new folder",
            call->save_path);
    FILE *file = ok ? gf_call_save(call, path.data, error) : NULL;
    if (file)
        fputs(text.data, file);
    gf_buffer_free(&path);
    gf_buffer_free(&text);
    return file;
}

static bool save_project(gf_call *call, const gf_godot_project *project, gf_error *error)
{
    if (strcmp(call->save_path, "-") == 0)
        return gf_fail(error, "--save: a project is several files, so name a folder");
    if (mkdir(call->save_path, 0777) != 0 && errno != EEXIST)
        return gf_fail_environment(error, "%s: cannot be written: %s", call->save_path,
                                   strerror(errno));
    for (int i = 0; i < GF_GODOT_FILES; i++)
        if (!save_file(call, project, i, error))
            return false;
    return true;
}

static void report_project(gf_call *call, const gf_godot_project *project, bool passed)
{
    const char *warning = passed ? "" : "This corridor does not pass. ";
    if (call->save_path)
        gf_report_verdict(call->report, "%sWrote a Godot 4 project. To play it: godot --path %s",
                          warning, call->save_path);
    else
        gf_report_verdict(call->report,
                          "%sNothing was written; give --save FOLDER for these files.", warning);
    gf_buffer check = {0};
    gf_put_godot_check(&check, project);
    gf_report_block(call->report, "check", "After playing, run this in the project's folder",
                    gf_buffer_text(&check));
    gf_buffer_free(&check);
    gf_report_results(call->report, &(results){passed});
    for (int i = 0; i < GF_GODOT_FILES; i++)
        gf_report_row(call->report, &gf_godot_files[i]);
}

static bool run_export(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    if (given->logic.machine != GF_CORRIDOR_SAFE)
        return gf_fail(error, "only the safe machine is exported; leave out `machine`");
    if (given->wall_height <= given->mesh.eye_height)
        return gf_fail(
            error,
            "the player would see over the walls; make `wall_height` more than `eye_height`");
    gf_corridor_layout layout;
    gf_corridor_proof proof;
    const gf_godot_project project = {&layout, &given->player, given->logic.pivot,
                                      given->wall_height, given->mesh.eye_height};
    if (!load_layout(call, file_argument(call), &layout, error) ||
        !gf_corridor_verify(&layout, &given->player, &given->logic, &call->run, &proof, error) ||
        (call->save_path && !save_project(call, &project, error)))
        return false;
    report_project(call, &project, proof.passed);
    return true;
}

const gf_command export_command = {
    .name = "export",
    .summary = "Write a small Godot 4 project in which to walk the corridor.",
    .description =
        "It holds the grey box, a first-person walker and the safe machine, and writes "
        "logs that walk reads. The layout is verified too. One that fails is exported all "
        "the same, so that you can see the fault. With no LAYOUT it is the built-in one.",
    .example = "--to godot --preset first-person --save corridor",
    .sections = GF_SECTION(EXPORT) | GF_SECTION(LAYOUT) | GF_SECTION(MESH) | GF_SECTION(MAKING) |
                GF_SECTION(PLAYER) | GF_SECTION(LOGIC),
    .ignores = "seed|style|variants|obedient|branch_on|slot_move|back_slip|armed_by_start",
    .essentials = "to|player_speed|player_radius|load_time|pivot|wall_height|eye_height",
    .files = GF_ONE_FILE,
    .file_word = "LAYOUT",
    .file_optional = true,
    .results = result_fields,
    .columns = columns,
    .run = run_export,
    .verifies = true,
    .saves = "the project, as a folder",
};
