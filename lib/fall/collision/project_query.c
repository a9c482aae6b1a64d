/* Looking up a project's channels and presets, and auditing what is left to a default. */
#include "core/text/number.h"
#include "core/text/short_text.h"
#include "fall/collision/project.h"
#include "fall/findings.h"

#include <strings.h>

enum { MOST_REDIRECTS = 8, GAME_SLOTS = GF_FALL_CHANNEL_SLOTS - GF_FALL_FIRST_GAME_CHANNEL };

const char *gf_fall_redirected(const gf_fall_project *project, gf_fall_key key, const char *name)
{
    for (size_t i = project->ini.entries.count; i-- > 0;) {
        const gf_fall_entry *entry = &project->ini.entries.items[i];
        if (entry->key == key && strcasecmp(entry->name, name) == 0)
            return entry->target;
    }
    return NULL;
}

int gf_fall_find_channel(const gf_fall_project *project, const char *name)
{
    for (int hops = 0; name && hops < MOST_REDIRECTS; hops++) {
        for (int slot = 0; slot < GF_FALL_CHANNEL_SLOTS; slot++)
            if (project->channels[slot].name && strcasecmp(project->channels[slot].name, name) == 0)
                return slot;
        name = gf_fall_redirected(project, GF_FALL_CHANNEL_REDIRECTS, name);
    }
    return -1;
}

const gf_fall_profile *gf_fall_find_profile(const gf_fall_project *project, const char *name)
{
    for (int hops = 0; name && hops < MOST_REDIRECTS; hops++) {
        for (size_t i = 0; i < project->profiles.count; i++)
            if (strcasecmp(project->profiles.items[i].name, name) == 0)
                return &project->profiles.items[i];
        name = gf_fall_redirected(project, GF_FALL_PROFILE_REDIRECTS, name);
    }
    return NULL;
}

static const char *without_prefix(const char *name, const char *prefix)
{
    return strncasecmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

int gf_fall_game_slot(const char *name)
{
    name = without_prefix(name, "ECC_");
    const char *digits = without_prefix(name, "GameTraceChannel");
    int64_t number;
    if (digits == name || !gf_parse_integer(gf_span_of(digits), &number) || number < 1 ||
        number > GAME_SLOTS)
        return -1;
    return GF_FALL_FIRST_GAME_CHANNEL + (int)number - 1;
}

/* The names that there are, for an error about one that is not among them. */
typedef struct {
    gf_suggestion nearest;
    gf_buffer list;
} known_names;

static void add_known_name(known_names *known, const char *name)
{
    gf_suggest(&known->nearest, name);
    gf_buffer_printf(&known->list, "%s%s", known->list.size > 0 ? ", " : "", name);
}

static void fail_unknown_name(known_names *known, const char *kind, gf_error *error)
{
    const gf_span typed = known->nearest.typed;
    if (known->nearest.best)
        gf_error_set(error, GF_BAD_INPUT, "there is no %s '%.*s'; did you mean %s?", kind,
                     GF_QUOTE(typed), known->nearest.best);
    else
        gf_error_set(error, GF_BAD_INPUT, "there is no %s '%.*s'; the project has %s", kind,
                     GF_QUOTE(typed), known->list.size > 0 ? gf_buffer_text(&known->list) : "none");
    gf_buffer_free(&known->list);
}

bool gf_fall_require_channel(const gf_fall_project *project, const char *name, int *channel,
                             gf_error *error)
{
    *channel = gf_fall_find_channel(project, name);
    if (*channel < 0)
        *channel = gf_fall_find_channel(project, without_prefix(name, "ECC_"));
    if (*channel < 0)
        *channel = gf_fall_game_slot(name);
    if (*channel >= 0 && project->channels[*channel].name)
        return true;
    known_names known = {{.typed = gf_span_of(name)}};
    for (int slot = 0; slot < GF_FALL_CHANNEL_SLOTS; slot++)
        if (project->channels[slot].name)
            add_known_name(&known, project->channels[slot].name);
    fail_unknown_name(&known, "channel", error);
    return false;
}

bool gf_fall_require_profile(const gf_fall_project *project, const char *name,
                             const gf_fall_profile **profile, gf_error *error)
{
    *profile = gf_fall_find_profile(project, name);
    if (*profile)
        return true;
    known_names known = {{.typed = gf_span_of(name)}};
    for (size_t i = 0; i < project->profiles.count; i++)
        add_known_name(&known, project->profiles.items[i].name);
    fail_unknown_name(&known, "profile", error);
    return false;
}

gf_fall_answer gf_fall_answer_of(const gf_fall_project *project, const gf_fall_profile *profile,
                                 int channel)
{
    const gf_fall_entry *entry = profile->deciders[channel];
    if (!entry)
        return project->channels[channel].fallback;
    return (gf_fall_answer){profile->responses[channel], profile->decided_by[channel],
                            entry->place.name,
                            entry->place.name ? entry->place.line : GF_NULL_INT64, entry->text};
}

bool gf_fall_project_ask(const gf_fall_project *project, const char *profile, const char *channel,
                         gf_fall_answer *answer, gf_error *error)
{
    const gf_fall_profile *preset;
    int slot;
    if (!gf_fall_require_profile(project, profile, &preset, error) ||
        !gf_fall_require_channel(project, channel, &slot, error))
        return false;
    *answer = gf_fall_answer_of(project, preset, slot);
    return true;
}

void gf_fall_put_edit(gf_buffer *out, const gf_fall_profile *profile, const char *channel,
                      gf_fall_response response)
{
    const gf_short_text pair = gf_format_short("(Channel=\"%.100s\",Response=ECR_%s)", channel,
                                               gf_fall_response_names[response]);
    if (profile->edit)
        gf_buffer_printf(
            out,
            "put %s in the CustomResponses on line %lld, the only edit of %s that Unreal applies",
            pair.text, (long long)profile->edit->place.line, profile->name);
    else
        gf_buffer_printf(out, "add the line +EditProfiles=(Name=\"%s\",CustomResponses=(%s))",
                         profile->name, pair.text);
}

/* ---- The audit */

static bool blocks_all_built_in(const gf_fall_profile *profile)
{
    for (int channel = 0; channel < GF_FALL_BUILT_IN_CHANNELS; channel++)
        if (profile->responses[channel] != GF_FALL_BLOCK)
            return false;
    return true;
}

/* Whether this default goes against what the preset is for. */
static bool default_is_surprising(const gf_fall_profile *profile, gf_fall_response fallback)
{
    return gf_fall_is_queried(profile->enabled) &&
           (fallback == GF_FALL_BLOCK ? gf_fall_is_volume(profile) : blocks_all_built_in(profile));
}

static void report_defaults(const gf_fall_channel *channel, const gf_buffer *names, bool surprising,
                            gf_findings *findings)
{
    if (names->size == 0)
        return;
    const bool blocks = channel->fallback.response == GF_FALL_BLOCK;
    const char *response = gf_fall_response_names[channel->fallback.response];
    const gf_finding_type type = !surprising ? GF_FALL_FINDING(DEFAULT_ONLY)
                                 : blocks    ? GF_FALL_FINDING(BLOCKS_BY_DEFAULT)
                                             : GF_FALL_FINDING(PASSES_BY_DEFAULT);
    const char *kind = !surprising ? ""
                       : blocks    ? ", though they are made to be passed through"
                                   : ", though they block every built-in channel";
    gf_findings_add(
        findings, type,
        GF_EVIDENCE(GF_WORD("channel", channel->name), GF_WORD("response", response),
                    GF_WORD("profiles", gf_buffer_text(names)),
                    GF_FIGURE("line", channel->fallback.line)),
        "These presets answer %s with %s only because that is its default%s: %s.\nWhere that "
        "is not meant, give the preset a response of its own: in its +EditProfiles line if it has "
        "one, since Unreal ignores a second.",
        channel->name, response, kind, gf_buffer_text(names));
}

void gf_fall_audit_defaults(const gf_fall_project *project, const gf_fall_profile *profile,
                            int channel, gf_findings *findings)
{
    for (int slot = GF_FALL_FIRST_GAME_CHANNEL; slot < GF_FALL_CHANNEL_SLOTS; slot++) {
        const gf_fall_channel *custom = &project->channels[slot];
        if (!custom->name || (channel >= 0 && slot != channel))
            continue;
        gf_buffer names[2] = {0};
        for (size_t i = 0; i < project->profiles.count; i++) {
            const gf_fall_profile *preset = &project->profiles.items[i];
            if (!gf_fall_only_defaults(preset, slot) || (profile && preset != profile))
                continue;
            gf_buffer *list = &names[default_is_surprising(preset, custom->fallback.response)];
            gf_buffer_printf(list, "%s%s", list->size > 0 ? ", " : "", preset->name);
        }
        for (int surprising = 1; surprising >= 0; surprising--) {
            report_defaults(custom, &names[surprising], surprising, findings);
            gf_buffer_free(&names[surprising]);
        }
    }
}
