/* A response is decided by the channel's default, then the profile, then the edits to it. */
#include "fall/collision/project.h"

#include "core/embedded.h"
#include "fall/findings.h"

#include <stdlib.h>
#include <strings.h>

#define BY_DEFAULT "channel default"

static void declare_built_in_channels(gf_fall_project *project)
{
    static const char *const names[GF_FALL_BUILT_IN_CHANNELS] = {
        "WorldStatic", "WorldDynamic", "Pawn",    "Visibility",
        "Camera",      "PhysicsBody",  "Vehicle", "Destructible"};
    for (int slot = 0; slot < GF_FALL_CHANNEL_SLOTS; slot++)
        project->channels[slot] = (gf_fall_channel){
            slot < GF_FALL_BUILT_IN_CHANNELS ? names[slot] : NULL,
            slot == GF_FALL_VISIBILITY || slot == GF_FALL_CAMERA,
            {GF_FALL_BLOCK, BY_DEFAULT, .line = GF_NULL_INT64},
        };
}

static void declare_channel(gf_fall_project *project, const gf_fall_entry *entry,
                            gf_findings *findings)
{
    const long long line = entry->place.line;
    const int slot = gf_fall_game_slot(entry->target);
    if (slot < 0) {
        gf_findings_add(
            findings, GF_FALL_FINDING(BAD_CHANNEL_SLOT), GF_EVIDENCE(GF_FIGURE("line", line)),
            "Line %lld declares %s on '%s', which is not a project's to declare, so it was "
            "skipped.\nUse one of ECC_GameTraceChannel1 to ECC_GameTraceChannel18.",
            line, entry->name, entry->target);
        return;
    }
    for (int other = 0; other < GF_FALL_CHANNEL_SLOTS; other++) {
        const char *name = project->channels[other].name;
        if (name && (other == slot || strcasecmp(name, entry->name) == 0))
            gf_findings_add(
                findings, GF_FALL_FINDING(CHANNEL_CLASH), GF_EVIDENCE(GF_FIGURE("line", line)),
                "Line %lld declares %s with the %s of the channel %s.\nGive each channel a slot "
                "and a name of its own.",
                line, entry->name, other == slot ? "slot" : "name", name);
    }
    project->channels[slot] = (gf_fall_channel){
        entry->name,
        entry->trace_type,
        {entry->default_response, BY_DEFAULT, entry->place.name, line, entry->text},
    };
}

static void apply_responses(const gf_fall_project *project, const gf_fall_entry *entry,
                            gf_fall_profile *profile, gf_findings *findings)
{
    static const char *const deciders[2][2] = {{"Profiles", "Profiles, Response omitted"},
                                               {"EditProfiles", "EditProfiles, Response omitted"}};
    for (const gf_fall_custom_response *custom = entry->responses; custom; custom = custom->next) {
        const int channel = gf_fall_find_channel(project, custom->channel);
        if (channel >= 0) {
            profile->responses[channel] = custom->response;
            profile->decided_by[channel] = deciders[entry->key == GF_FALL_EDITS][custom->omitted];
            profile->deciders[channel] = entry;
            continue;
        }
        /* The editor itself leaves responses to spare slots behind. */
        const bool spare = strstr(custom->channel, "TraceChannel") != NULL;
        gf_findings_add(
            findings,
            gf_with_severity(GF_FALL_FINDING(UNDECLARED_CHANNEL), spare ? GF_NOTE : GF_WARNING),
            GF_EVIDENCE(GF_FIGURE("line", entry->place.line), GF_WORD("profile", profile->name),
                        GF_WORD("channel", custom->channel)),
            "On line %lld, %s answers '%s', which is not the name of a declared channel.\nThe "
            "response was skipped. Declare the channel, or remove the response.",
            (long long)entry->place.line, profile->name, custom->channel);
    }
}

static gf_fall_profile profile_of(const gf_fall_project *project, const gf_fall_entry *entry,
                                  gf_findings *findings)
{
    gf_fall_profile profile = {entry->name, entry->enabled,
                               gf_fall_find_channel(project, entry->target)};
    if (profile.object_type < 0 || project->channels[profile.object_type].trace_type) {
        gf_findings_add(
            findings,
            gf_with_severity(GF_FALL_FINDING(UNKNOWN_OBJECT_TYPE),
                             entry->target[0] ? GF_WARNING : GF_NOTE),
            GF_EVIDENCE(GF_FIGURE("line", entry->place.line), GF_WORD("profile", entry->name)),
            "On line %lld, %s has the object type '%s', which is no object channel; WorldStatic "
            "was assumed.\nSet ObjectTypeName.",
            (long long)entry->place.line, entry->name, entry->target);
        profile.object_type = GF_FALL_WORLD_STATIC;
    }
    for (int channel = 0; channel < GF_FALL_CHANNEL_SLOTS; channel++) {
        profile.responses[channel] = project->channels[channel].fallback.response;
        profile.decided_by[channel] = BY_DEFAULT;
    }
    apply_responses(project, entry, &profile, findings);
    return profile;
}

static bool define_profile(gf_fall_project *project, const gf_fall_entry *entry,
                           gf_findings *findings)
{
    const gf_fall_profile profile = profile_of(project, entry, findings);
    for (size_t i = 0; i < project->profiles.count; i++) {
        gf_fall_profile *earlier = &project->profiles.items[i];
        if (strcasecmp(earlier->name, entry->name) != 0)
            continue;
        if (earlier->enabled != profile.enabled || earlier->object_type != profile.object_type ||
            memcmp(earlier->responses, profile.responses, sizeof profile.responses) != 0)
            gf_findings_add(
                findings, GF_FALL_FINDING(PROFILE_REDEFINED),
                GF_EVIDENCE(GF_FIGURE("line", entry->place.line), GF_WORD("profile", entry->name)),
                "Line %lld changes %s without removing its earlier definition; the later one "
                "was taken to win.\nRemove the earlier one with a '-' line, or use EditProfiles.",
                (long long)entry->place.line, entry->name);
        *earlier = profile;
        return true;
    }
    return GF_PUSH(&project->profiles, profile);
}

static void edit_profile(gf_fall_project *project, const gf_fall_entry *entry,
                         gf_findings *findings)
{
    const gf_fall_profile *found = gf_fall_find_profile(project, entry->name);
    if (found)
        apply_responses(project, entry, &project->profiles.items[found - project->profiles.items],
                        findings);
    else
        gf_findings_add(
            findings, GF_FALL_FINDING(UNKNOWN_PROFILE),
            GF_EVIDENCE(GF_FIGURE("line", entry->place.line), GF_WORD("profile", entry->name)),
            "Line %lld edits %s, which does not exist, so it was skipped.\nCheck the name.",
            (long long)entry->place.line, entry->name);
}

static bool resolve(gf_fall_project *project, gf_findings *findings)
{
    const gf_fall_entry *first = project->ini.entries.items;
    const gf_fall_entry *end = first + project->ini.entries.count;
    declare_built_in_channels(project);
    for (const gf_fall_entry *entry = first; entry < end; entry++)
        if (entry->key == GF_FALL_CHANNELS)
            declare_channel(project, entry, findings);
    for (const gf_fall_entry *entry = first; entry < end; entry++)
        if (entry->key == GF_FALL_PROFILES && !define_profile(project, entry, findings))
            return false;
    for (const gf_fall_entry *entry = first; entry < end; entry++)
        if (entry->key == GF_FALL_EDITS)
            edit_profile(project, entry, findings);
    return true;
}

gf_fall_project *gf_fall_project_read(const gf_source *ini, gf_findings *findings, gf_error *error)
{
    gf_fall_project *project = calloc(1, sizeof *project);
    const gf_source *engine = gf_embedded("fallsim/builtin/engine.ini");
    if ((project || gf_fail_memory(error)) &&
        gf_fall_ini_read(&project->ini, engine, GF_FALL_ENGINE_INI, NULL, error) &&
        (!ini || gf_fall_ini_read(&project->ini, ini, GF_FALL_PROJECT_INI, findings, error)) &&
        (resolve(project, findings) || gf_fail_memory(error)))
        return project;
    gf_fall_project_free(project);
    return NULL;
}

gf_fall_project *gf_fall_project_named(const char *ini, gf_findings *findings, gf_error *error)
{
    gf_source source;
    if (ini && !gf_fall_source_named("ini", ini, &source, error))
        return NULL;
    return gf_fall_project_read(ini ? &source : NULL, findings, error);
}

void gf_fall_project_free(gf_fall_project *project)
{
    if (!project)
        return;
    gf_fall_ini_free(&project->ini);
    free(project->profiles.items);
    free(project);
}
