/* A response is decided by the channel's default, then the profile, then the first edit of
 * it, as in UCollisionProfile::FillProfileData. */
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
                "Line %lld declares %s with the %s of the channel %s%s.\nGive each channel a slot "
                "and a name of its own.",
                line, entry->name, other == slot ? "slot" : "name", name,
                other == slot ? ", so it was dropped" : "");
    }
    if (project->channels[slot].name)
        return;
    if (slot >= GF_FALL_OLD_CHANNEL_SLOTS)
        gf_findings_add(
            findings, gf_with_severity(GF_FALL_FINDING(BAD_CHANNEL_SLOT), GF_NOTE),
            GF_EVIDENCE(GF_FIGURE("line", line)),
            "Line %lld declares %s on %s. Unreal 5.8 has that slot, but older versions end at 18.",
            line, entry->name, entry->target);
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

/* -1 for a preset that the engine deletes. */
static int object_type_of(const gf_fall_project *project, const gf_fall_entry *entry,
                          gf_findings *findings)
{
    const int type = gf_fall_find_channel(project, entry->target);
    if (type >= 0 && !project->channels[type].trace_type)
        return type;
    const long long line = entry->place.line;
    const gf_evidence *evidence =
        GF_EVIDENCE(GF_FIGURE("line", line), GF_WORD("profile", entry->name));
    if (!entry->target[0]) {
        gf_findings_add(
            findings, gf_with_severity(GF_FALL_FINDING(UNKNOWN_OBJECT_TYPE), GF_NOTE), evidence,
            "On line %lld, %s has no object type; WorldStatic was assumed.\nSet ObjectTypeName.",
            line, entry->name);
        return GF_FALL_WORLD_STATIC;
    }
    gf_findings_add(
        findings, GF_FALL_FINDING(UNKNOWN_OBJECT_TYPE), evidence,
        "On line %lld, %s has the object type '%s', which is no object channel, so Unreal deletes "
        "the preset.\nSet ObjectTypeName to a channel that is declared with bTraceType=False.",
        line, entry->name, entry->target);
    return -1;
}

static gf_fall_profile profile_of(const gf_fall_project *project, const gf_fall_entry *entry,
                                  int object_type, gf_findings *findings)
{
    gf_fall_profile profile = {entry->name, entry->enabled, object_type};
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
    const int object_type = object_type_of(project, entry, findings);
    if (object_type < 0)
        return true;
    const gf_fall_profile profile = profile_of(project, entry, object_type, findings);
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

/* An edit is matched by the preset's own name, and not through a redirect. One that matches nothing
 * may have been meant for any preset, so it is never out of focus. */
static void edit_profile(gf_fall_project *project, const gf_fall_entry *entry,
                         gf_findings *findings)
{
    const long long line = entry->place.line;
    const gf_evidence *evidence =
        GF_EVIDENCE(GF_FIGURE("line", line), GF_WORD("profile", entry->name));
    const gf_fall_profile *found = gf_fall_find_profile(project, entry->name);
    if (!found) {
        gf_findings_add(
            findings, GF_FALL_FINDING(UNKNOWN_PROFILE), evidence,
            "Line %lld edits %s, which does not exist, so it was skipped.\nCheck the name.", line,
            entry->name);
    } else if (strcasecmp(found->name, entry->name) != 0) {
        gf_findings_add(findings, GF_FALL_FINDING(UNKNOWN_PROFILE), evidence,
                        "Line %lld edits %s, which is only a redirect, so Unreal ignores the "
                        "line.\nEdit %s by that name.",
                        line, entry->name, found->name);
    } else if (found->edit) {
        gf_findings_add(gf_fall_findings_for(&project->ini, entry, findings),
                        GF_FALL_FINDING(EDIT_IGNORED), evidence,
                        "Line %lld edits %s again, but Unreal applies only the first edit of a "
                        "preset.\nMove its responses into the CustomResponses on line %lld.",
                        line, entry->name, (long long)found->edit->place.line);
    } else {
        gf_fall_profile *profile = &project->profiles.items[found - project->profiles.items];
        profile->edit = entry;
        apply_responses(project, entry, profile,
                        gf_fall_findings_for(&project->ini, entry, findings));
    }
}

static bool resolve(gf_fall_project *project, gf_findings *findings)
{
    const gf_fall_entry *first = project->ini.entries.items;
    const gf_fall_entry *end = first + project->ini.entries.count;
    if (project->ini.focus &&
        gf_fall_redirected(project, GF_FALL_PROFILE_REDIRECTS, project->ini.focus))
        project->ini.focus = NULL; /* it may stand for another */
    declare_built_in_channels(project);
    for (const gf_fall_entry *entry = first; entry < end; entry++)
        if (entry->key == GF_FALL_CHANNELS)
            declare_channel(project, entry, findings);
    for (const gf_fall_entry *entry = first; entry < end; entry++)
        if (entry->key == GF_FALL_PROFILES &&
            !define_profile(project, entry, gf_fall_findings_for(&project->ini, entry, findings)))
            return false;
    for (const gf_fall_entry *entry = first; entry < end; entry++)
        if (entry->key == GF_FALL_EDITS)
            edit_profile(project, entry, findings);
    return true;
}

gf_fall_project *gf_fall_project_read_for(const gf_source *ini, const char *focus,
                                          gf_findings *findings, gf_error *error)
{
    gf_fall_project *project = calloc(1, sizeof *project);
    if (project)
        project->ini.focus = focus;
    const gf_source *engine = gf_embedded("fallsim/builtin/engine.ini");
    if ((project || gf_fail_memory(error)) &&
        gf_fall_ini_read(&project->ini, engine, GF_FALL_ENGINE_INI, NULL, error) &&
        (!ini || gf_fall_ini_read(&project->ini, ini, GF_FALL_PROJECT_INI, findings, error)) &&
        (resolve(project, findings) || gf_fail_memory(error)))
        return project;
    gf_fall_project_free(project);
    return NULL;
}

gf_fall_project *gf_fall_project_read(const gf_source *ini, gf_findings *findings, gf_error *error)
{
    return gf_fall_project_read_for(ini, NULL, findings, error);
}

gf_fall_project *gf_fall_project_named(const char *ini, const gf_reading *reading,
                                       gf_findings *findings, gf_error *error)
{
    gf_source source;
    if (ini && !gf_fall_source_named("ini", ini, reading, &source, error))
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
