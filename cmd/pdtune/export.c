/* `export`: a controller as engine code. */
#include "pdtune.h"

#define SETTING(member) GF_FIELD_AS(#member, gf_pd_exported, rig.model.config.member)

static const gf_field results[] = {
    {GF_FIELD(gf_pd_exported, file_name), .help = "the name that the engine expects"},
    {SETTING(physics_rate), .unit = "Hz", .help = "the fixed rate that the code is for"},
    {SETTING(kp), .flags = GF_SPARSE, .help = "in that engine's units, as are the rest"},
    {SETTING(kd), .flags = GF_SPARSE},
    {SETTING(rotation_kp), .flags = GF_SPARSE},
    {SETTING(rotation_kd), .flags = GF_SPARSE},
    {0},
};

static bool run_export(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_pd_exported exported;
    gf_buffer code = {0};
    const bool ok = gf_pd_export(&given->model, &given->hover, &given->exported, &call->run,
                                 &exported, &code, error) &&
                    gf_call_save_text(call, code.data, error);
    if (ok) {
        gf_report_verdict(call->report, "The controller is %s, for physics at %.6g Hz.",
                          exported.file_name, exported.rig.model.config.physics_rate);
        gf_report_results(call->report, &exported);
        gf_report_block(call->report, "code", exported.file_name, code.data);
    }
    gf_buffer_free(&code);
    return ok;
}

const gf_command export_command = {
    .name = "export",
    .summary = "A controller with these gains, in your engine's language.",
    .description =
        "The code is in that engine's units, and runs in its fixed-rate physics "
        "callback: a PD script, the joint of a drive, or ray springs if the config has them. "
        "A script prints a line in every step, which analyze and fit read back. "
        "Findings say how the gains will do there.",
    .example = "--preset hover-robot --to unity",
    .sections = MODEL_SECTIONS | GF_SECTION(HOVER) | GF_SECTION(EXPORT),
    .ignores = "kerb|jitter_percent|hitch|hitch_time|delay_frames|max_speed|gyroscopic",
    .essentials = "to|engine|controller|mass|kp|kd|force_limit|gravity_feedforward|rotation_kp|"
                  "rotation_kd|physics_rate",
    .results = results,
    .run = run_export,
    .saves = "the code",
    .prints_blocks = true,
};
