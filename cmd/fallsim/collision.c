/* collision: how each preset answers each channel. */
#include "fallsim.h"

typedef struct {
    gf_fall_answer answer;
    int profile_count, custom_channel_count, default_only_count;
} summary;

typedef struct {
    const char *profile, *channel, *object_type;
    gf_fall_enabled collision_enabled;
    gf_fall_answer answer;
} cell;

typedef struct {
    const char *name;
    int slot;
    gf_fall_response default_response;
    bool trace_type;
} declaration;

#define ANSWER(Struct, name) GF_FIELD_AS(#name, Struct, answer.name)

static const gf_field results[] = {
    {ANSWER(summary, response), .choices = gf_fall_response_names, .flags = GF_SPARSE,
     .help = "of the profile to the channel"},
    {ANSWER(summary, decided_by), .flags = GF_SPARSE, .help = "the kind of entry that decided it"},
    {ANSWER(summary, line), .flags = GF_SPARSE, .help = "its line, unless it is the engine's"},
    {ANSWER(summary, line_text), .flags = GF_SPARSE, .help = "that line"},
    {GF_FIELD(summary, profile_count), .flags = GF_QUIET, .help = "presets, the engine's included"},
    {GF_FIELD(summary, custom_channel_count), .flags = GF_QUIET,
     .help = "channels that the project declares"},
    {GF_FIELD(summary, default_only_count), .flags = GF_QUIET,
     .help = "listed answers to those that are only a default"},
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD(cell, profile)},
    {GF_FIELD(cell, channel)},
    {ANSWER(cell, response), .choices = gf_fall_response_names},
    {ANSWER(cell, decided_by)},
    {ANSWER(cell, line)},
    {GF_FIELD(cell, collision_enabled), .choices = gf_fall_enabled_names, .flags = GF_QUIET},
    {GF_FIELD(cell, object_type), .flags = GF_QUIET},
    {0},
};

static const gf_field declaration_columns[] = {
    {GF_FIELD(declaration, name)},
    {GF_FIELD(declaration, slot)},
    {GF_FIELD(declaration, default_response), .choices = gf_fall_response_names},
    {GF_FIELD(declaration, trace_type)},
    {0},
};

/* The declared channels, without the gaps between their slots. */
typedef struct {
    int count;
    int slots[GF_FALL_CHANNEL_SLOTS];
} channel_list;

static channel_list list_channels(const gf_fall_project *project)
{
    channel_list list = {0};
    for (int slot = 0; slot < GF_FALL_CHANNEL_SLOTS; slot++)
        if (project->channels[slot].name)
            list.slots[list.count++] = slot;
    return list;
}

/* Channel names stand in a staircase above their columns, so that the matrix stays narrow. */
static void show_matrix(gf_call *call, const gf_fall_project *project)
{
    const channel_list channels = list_channels(project);
    int margin = 0;
    for (size_t i = 0; i < project->profiles.count; i++)
        margin = (int)fmax(margin, (double)strlen(project->profiles.items[i].name));

    gf_buffer text = {0};
    for (int i = 0; i < channels.count; i++) {
        gf_buffer_printf(&text, "  %*s  ", margin, "");
        for (int before = 0; before < i; before++)
            gf_buffer_add(&text, "| ");
        gf_buffer_printf(&text, "%s\n", project->channels[channels.slots[i]].name);
    }
    for (size_t row = 0; row < project->profiles.count; row++) {
        const gf_fall_profile *profile = &project->profiles.items[row];
        gf_buffer_printf(&text, "  %-*s  ", margin, profile->name);
        for (const int *slot = channels.slots; slot < channels.slots + channels.count; slot++) {
            const char *letters = gf_fall_only_defaults(profile, *slot) ? "iob" : "IOB";
            gf_buffer_printf(&text, "%c ", letters[profile->responses[*slot]]);
        }
        gf_buffer_printf(&text, " %-15s  %s\n", gf_fall_enabled_names[profile->enabled],
                         project->channels[profile->object_type].name);
    }
    gf_report_block(call->report, "matrix",
                    "Block, Overlap or Ignore; in lower case if only a custom channel's default",
                    gf_buffer_text(&text));
    gf_report_table_shown(call->report);
    gf_buffer_free(&text);
}

static void plot_matrix(gf_call *call, const gf_fall_project *project)
{
    const channel_list channels = list_channels(project);
    gf_panel *panel = gf_report_panel(
        call->report, "Responses (d: only a custom channel's default)", "channel", "profile");
    gf_panel_options(panel, GF_Y_DOWN);
    for (int response = GF_FALL_IGNORE; response <= GF_FALL_BLOCK; response++)
        gf_panel_tick(panel, GF_COLOUR_AXIS, response, gf_fall_response_names[response]);
    for (int i = 0; i < channels.count; i++)
        gf_panel_tick(panel, GF_X_AXIS, i, project->channels[channels.slots[i]].name);
    for (int row = 0; panel && row < (int)project->profiles.count; row++) {
        const gf_fall_profile *profile = &project->profiles.items[row];
        gf_panel_tick(panel, GF_Y_AXIS, row, profile->name);
        for (int i = 0; i < channels.count; i++) {
            const int slot = channels.slots[i];
            gf_panel_cell(panel, (gf_vec2){i - 0.47, row - 0.45}, (gf_vec2){i + 0.47, row + 0.45},
                          profile->responses[slot], "response");
            if (gf_fall_only_defaults(profile, slot))
                gf_panel_text(panel, (gf_vec2){i, row}, GF_BLACK, "d");
        }
    }
}

/* Returns how many there are. A person who asked for one response is not shown them. */
static int list_declarations(gf_call *call, const gf_fall_project *project, bool is_lookup)
{
    static const gf_detail shown = {"custom_channels", "Custom channels", declaration_columns};
    static const gf_detail unshown = {"custom_channels", .columns = declaration_columns,
                                      .json_only = true};
    int count = 0;
    for (int slot = GF_FALL_FIRST_GAME_CHANNEL; slot < GF_FALL_CHANNEL_SLOTS; slot++) {
        const gf_fall_channel *channel = &project->channels[slot];
        if (!channel->name)
            continue;
        const declaration row = {channel->name, slot - GF_FALL_FIRST_GAME_CHANNEL + 1,
                                 channel->fallback.response, channel->trace_type};
        gf_report_detail(call->report, is_lookup ? &unshown : &shown, &row);
        count++;
    }
    return count;
}

/* Returns how many of the cells are only a custom channel's default. */
static int list_cells(gf_call *call, const gf_fall_project *project, const gf_fall_profile *only,
                      int channel)
{
    int defaults = 0;
    for (size_t i = 0; i < project->profiles.count; i++) {
        const gf_fall_profile *profile = &project->profiles.items[i];
        for (int slot = 0; slot < GF_FALL_CHANNEL_SLOTS && (!only || profile == only); slot++) {
            if (!project->channels[slot].name || (channel >= 0 && slot != channel))
                continue;
            const cell row = {profile->name, project->channels[slot].name,
                              project->channels[profile->object_type].name, profile->enabled,
                              gf_fall_answer_of(project, profile, slot)};
            defaults += gf_fall_only_defaults(profile, slot);
            gf_report_row(call->report, &row);
        }
    }
    return defaults;
}

static void report_answer(gf_report *report, const gf_fall_profile *profile, const char *channel,
                          gf_fall_answer answer)
{
    const gf_short_text where = answer.source ? gf_format_short("line %lld", (long long)answer.line)
                                              : gf_format_short("built in");
    const gf_short_text unseen = gf_format_short(" It is %s, though, so no trace sees it.",
                                                 gf_fall_enabled_names[profile->enabled]);
    gf_report_verdict(report, "%s answers %s with %s (%s; %s).%s", profile->name, channel,
                      gf_fall_response_names[answer.response], answer.decided_by, where.text,
                      gf_fall_is_queried(profile->enabled) ? "" : unseen.text);
}

static bool describe(gf_call *call, const gf_fall_project *project, gf_error *error)
{
    const gf_fall_query *query = &((const settings *)call->settings)->fall.query;
    const gf_fall_profile *profile = NULL;
    int channel = -1;
    if ((query->profile && !gf_fall_require_profile(project, query->profile, &profile, error)) ||
        (query->channel && !gf_fall_require_channel(project, query->channel, &channel, error))) {
        if (call->file_count == 0 && !query->ini)
            gf_error_prefix(error, "no INI file was given");
        return false;
    }

    summary out = {{GF_FALL_NO_RESPONSE, .line = GF_NULL_INT64}, (int)project->profiles.count};
    out.custom_channel_count = list_declarations(call, project, profile && channel >= 0);
    out.default_only_count = list_cells(call, project, profile, channel);
    if (profile && channel >= 0) {
        out.answer = gf_fall_answer_of(project, profile, channel);
        report_answer(call->report, profile, project->channels[channel].name, out.answer);
        gf_report_table_shown(call->report);
    } else {
        gf_report_verdict(call->report, "The project has %d preset%s and %d custom channel%s.",
                          out.profile_count, gf_plural(out.profile_count), out.custom_channel_count,
                          gf_plural(out.custom_channel_count));
    }
    if (!profile && channel < 0)
        show_matrix(call, project);
    plot_matrix(call, project);
    gf_fall_audit_defaults(project, profile, channel, call->run.findings);
    gf_report_results(call->report, &out);
    return true;
}

static bool run(gf_call *call, gf_error *error)
{
    const gf_fall_query *query = &((const settings *)call->settings)->fall.query;
    gf_source named;
    const gf_source *ini = call->file_count > 0 ? &call->files[0] : query->ini ? &named : NULL;
    if (ini == &named && !gf_fall_source_named("ini", query->ini, call->reading, &named, error))
        return false;
    gf_fall_project *project = gf_fall_project_read_for(ini, query->channel ? query->profile : NULL,
                                                        call->run.findings, error);
    const bool ok = project && describe(call, project, error);
    gf_fall_project_free(project);
    return ok;
}

const gf_command collision_command = {
    .name = "collision",
    .summary = "Show how each preset of an Unreal project answers each channel.",
    .description = "Lays a DefaultEngine.ini (INI, or else --ini) over Unreal's built-in channels "
                   "and presets. With --profile and --channel it gives that one response and the "
                   "line that decided it; either alone narrows the table.",
    .example =
        "data/fallsim/examples/DefaultEngine.ini --profile BlockAll --channel TetriminoBlock",
    .sections = GF_SECTION(PROJECT),
    .essentials = "profile|channel",
    .files = GF_EACH_FILE,
    .file_word = "INI",
    .file_optional = true,
    .results = results,
    .columns = columns,
    .run = run,
    .plotted = "default_only_count",
    .tabulated = "response|decided_by|line",
};
