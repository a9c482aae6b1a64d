/* The export command: the recogniser as code for a game. */
#include "tool.h"

static const gf_field result_fields[] = {
    {GF_FIELD(gf_gesture_exported, file_name), .help = "the name to give the code"},
    {0},
};

static bool run_export(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_gesture_export_options options = given->exported;
    if (options.to == GF_GESTURE_TO_AUTO && call->save_path)
        options.to = gf_gesture_target_of(call->save_path);

    gf_gesture_exported exported;
    gf_buffer code = {0};
    const bool ok =
        gf_gesture_export(&given->rules, &options, call->run.findings, &exported, &code, error) &&
        gf_call_save_text(call, code.data, error);
    if (ok) {
        gf_report_verdict(call->report, "The controller is %s.", exported.file_name);
        gf_report_results(call->report, &exported);
        if (!call->save_path)
            gf_report_block(call->report, "code", exported.file_name, code.data);
    }
    gf_buffer_free(&code);
    return ok;
}

const gf_command export_command = {
    .name = "export",
    .summary = "The recogniser with these thresholds, as code for your game.",
    .description = "Writes one file, which raises the engine's own kind of event for each gesture "
                   "that run would give. It can also record the player's touches, as a log that "
                   "every command reads. A setting that the code does not implement is refused.",
    .example = "--to godot --tap-time 0.35",
    .sections = GF_SECTION(EXPORT) | RECOGNIZING,
    .essentials = "to|tap_time|tap_slop|long_press_time|flick_speed|double_tap|swipe_at|directions|"
                  "independent_fingers|regions",
    .results = result_fields,
    .run = run_export,
    .saves = "the code",
    .prints_blocks = true,
};
