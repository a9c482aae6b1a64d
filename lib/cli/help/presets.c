/* The `presets` command of every tool. */
#include "cli/help/help.h"
#include "cli/session/session.h"
#include "input/json/json.h"

typedef struct {
    const char *name, *description, *settings;
} preset_row;

static const gf_field columns[] = {
    {GF_FIELD(preset_row, name), .help = "for --preset"},
    {GF_FIELD(preset_row, description)},
    {GF_FIELD(preset_row, settings), .flags = GF_JSON | GF_QUIET, .help = "the preset as a config"},
    {0},
};

static bool list_presets(gf_call *call, gf_error *error)
{
    const gf_tool *tool = call->session->settings.tool;
    bool ok = true;
    for (const gf_source *preset = NULL; ok && (preset = gf_next_preset(tool->name, preset));) {
        gf_json json = {0};
        char *settings = NULL;
        ok = gf_json_load(preset, &json, error) &&
             ((settings = cJSON_PrintUnformatted(json.root)) || gf_fail_memory(error));
        const gf_short_text name = gf_format_short("%.*s", GF_QUOTE(gf_preset_name(preset)));
        if (ok)
            gf_report_row(call->report, &(preset_row){name.text,
                                                      cJSON_GetStringValue(
                                                          gf_json_member(json.root, "description")),
                                                      settings});
        cJSON_free(settings);
        gf_json_free(&json);
    }
    gf_report_verdict(call->report,
                      "Start from one of these with --preset NAME; --json shows what each sets.");
    return ok;
}

const gf_command gf_presets_command = {
    .name = "presets",
    .summary = "List the built-in configs.",
    .ignores = "seed",
    .columns = columns,
    .run = list_presets,
};
