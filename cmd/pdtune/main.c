/* pdtune's sections of settings, and its commands. */
#include "pd/findings.h"
#include "pdtune.h"

static const gf_section sections[] = {
    [BODY] = {"Engine and body", gf_pd_body_fields, offsetof(settings, model)},
    [POSITION] = {"Position controller", gf_pd_position_fields, offsetof(settings, model)},
    [ROTATION] = {"Rotation controller", gf_pd_rotation_fields, offsetof(settings, model)},
    [TIMING] = {"Timing", gf_pd_timing_fields, offsetof(settings, model)},
    [LOOP] = {"The move", gf_pd_loop_fields, offsetof(settings, model)},
    [STEP] = {"The move", gf_pd_step_fields, offsetof(settings, model)},
    [DURATION] = {"The move", gf_pd_duration_fields, offsetof(settings, model)},
    [PATH] = {"Start and target", gf_pd_path_fields, offsetof(settings, model)},
    [LOADS] = {"Loads", gf_pd_load_fields, offsetof(settings, loads)},
    [LOG] = {"The log", gf_pd_log_fields, offsetof(settings, log)},
    [FIT] = {"The log", gf_pd_fit_fields, offsetof(settings, fit)},
    [SPEC] = {"What the gains must do", gf_pd_spec_fields, offsetof(settings, spec)},
    [TRACK] = {"Recordings", gf_pd_track_fields, offsetof(settings, track)},
    [FOLLOW] = {"Companions", gf_pd_follow_fields, offsetof(settings, follow)},
    [HOVER] = {"Ray springs", gf_pd_hover_fields, offsetof(settings, hover)},
    [EXPORT] = {"Export", gf_pd_export_fields, offsetof(settings, exported)},
    [CONVERT] = {"Conversion", gf_pd_convert_fields, offsetof(settings, convert)},
    {0},
};

static const gf_command *const commands[] = {
    &step_command,
    &error_command,
    &stability_command,
    &sweep_command,
    &tune_command,
    &simulate_command,
    &follow_command,
    &hover_command,
    &analyze_command,
    &fit_command,
    &export_command,
    &convert_command,
    NULL,
};

int main(int argc, char **argv)
{
    static const gf_tool tool = {
        .name = "pdtune",
        .summary = "how a PD-controlled body will move in your engine at every frame rate, and "
                   "which gains you want.",
        .settings_size = sizeof(settings),
        .sections = sections,
        .commands = commands,
        .findings = gf_pd_findings,
    };
    return gf_main(&tool, argc, argv);
}
