/* gesturereplay: its sections of settings, and its commands. */
#include "tool.h"

static const gf_field view_fields[] = {
    {GF_FIELD(view_settings, explain), .initial = "false",
     .help = "Say which threshold decided each gesture, and by how much."},
    {GF_FIELD(view_settings, dispatch), .initial = "false",
     .help = "List the events that the game would get, frame by frame, instead of the gestures."},
    {0},
};

static const gf_field label_output_fields[] = {
    {GF_FIELD(view_settings, save_labels), .initial = "none", .flags = GF_PATH,
     .help = "Also write the labels there, as a table of t and gesture."},
    {0},
};

static const gf_section sections[] = {
    [VIEW] = {"What to show", view_fields, offsetof(settings, view)},
    [SCORING] = {"Labels", gf_gesture_score_fields, offsetof(settings, score)},
    [TUNING] = {"Tuning", gf_gesture_tune_fields, offsetof(settings, tune)},
    [GENERATING] = {"The player", gf_gesture_generate_fields, offsetof(settings, generate)},
    [LABEL_OUTPUT] = {"Labels", label_output_fields, offsetof(settings, view)},
    [EXPORT] = {"The code", gf_gesture_export_fields, offsetof(settings, exported)},
    [ONE_FINGER] = {"One finger", gf_gesture_one_finger_fields, offsetof(settings, rules)},
    [DOUBLE_TAPS] = {"Double taps", gf_gesture_double_tap_fields, offsetof(settings, rules)},
    [TWO_FINGERS] = {"Several fingers", gf_gesture_two_finger_fields, offsetof(settings, rules)},
    [LOG] = {"Reading the log", gf_gesture_log_fields, offsetof(settings, log)},
    [PLATFORM_RULES] = {"Platform rules, which the presets set", gf_gesture_rule_fields,
                        offsetof(settings, rules)},
    {0},
};

static const gf_command *const commands[] = {&run_command,      &inspect_command, &stats_command,
                                             &convert_command,  &score_command,   &tune_command,
                                             &generate_command, &export_command,  NULL};

int main(int argc, char **argv)
{
    static const gf_tool tool = {
        .name = "gesturereplay",
        .summary = "Replay touch logs through a gesture recogniser, and tune its thresholds.",
        .settings_size = sizeof(settings),
        .sections = sections,
        .commands = commands,
        .findings = gf_gesture_findings,
    };
    return gf_main(&tool, argc, argv);
}
