/* An Unreal project's collision channels and presets, resolved from its INI entries. */
#ifndef GF_FALL_COLLISION_PROJECT_H
#define GF_FALL_COLLISION_PROJECT_H

#include "fall/collision/ini.h"

enum {
    GF_FALL_WORLD_STATIC = 0,
    GF_FALL_WORLD_DYNAMIC = 1,
    GF_FALL_PAWN = 2,
    GF_FALL_VISIBILITY = 3,
    GF_FALL_CAMERA = 4,
    GF_FALL_BUILT_IN_CHANNELS = 8,
    GF_FALL_FIRST_GAME_CHANNEL = 14,
    GF_FALL_OLD_CHANNEL_SLOTS = 32, /* with 18 for the game, where Unreal 5.8 has 50 */
    GF_FALL_CHANNEL_SLOTS = 64
};

typedef struct {
    const char *name; /* NULL if the slot is not declared */
    bool trace_type;
    gf_fall_answer fallback;
} gf_fall_channel;

/* How something takes part in collision: a preset, or a box that has been customised. */
typedef struct {
    const char *name;
    gf_fall_enabled enabled;
    int object_type;
    gf_fall_response responses[GF_FALL_CHANNEL_SLOTS];
    const char *decided_by[GF_FALL_CHANNEL_SLOTS];
    const gf_fall_entry *deciders[GF_FALL_CHANNEL_SLOTS]; /* NULL for the channel's default */
    const gf_fall_entry *edit;                            /* its first EditProfiles, or NULL */
} gf_fall_profile;

struct gf_fall_project {
    gf_fall_ini ini;
    gf_fall_channel channels[GF_FALL_CHANNEL_SLOTS];
    GF_ARRAY(gf_fall_profile) profiles;
};

/* The project that `ini` names: "classic" or a path. NULL is the engine alone. */
gf_fall_project *gf_fall_project_named(const char *ini, const gf_reading *reading,
                                       gf_findings *findings, gf_error *error);

/* As gf_fall_project_read, but unless `focus` is NULL, with no findings about other presets. */
gf_fall_project *gf_fall_project_read_for(const gf_source *ini, const char *focus,
                                          gf_findings *findings, gf_error *error);

/* These follow redirects, and ignore case. They give -1 or NULL for an unknown name. */
int gf_fall_find_channel(const gf_fall_project *project, const char *name);
const gf_fall_profile *gf_fall_find_profile(const gf_fall_project *project, const char *name);

/* For what a user typed: a channel may also be given by its slot (ECC_GameTraceChannel1), and an
 * unknown name is an error that lists the known ones. */
bool gf_fall_require_channel(const gf_fall_project *project, const char *name, int *channel,
                             gf_error *error);
bool gf_fall_require_profile(const gf_fall_project *project, const char *name,
                             const gf_fall_profile **profile, gf_error *error);

/* What the last redirect of this kind renames `name` to, or NULL. */
const char *gf_fall_redirected(const gf_fall_project *project, gf_fall_key key, const char *name);

/* Says how to give a preset a response, as a clause: where its edit is, or the line to add. */
void gf_fall_put_edit(gf_buffer *out, const gf_fall_profile *profile, const char *channel,
                      gf_fall_response response);

/* The slot of "ECC_GameTraceChannel3", or -1. */
int gf_fall_game_slot(const char *name);

gf_fall_answer gf_fall_answer_of(const gf_fall_project *project, const gf_fall_profile *profile,
                                 int channel);

static inline bool gf_fall_is_queried(gf_fall_enabled enabled)
{
    return enabled == GF_FALL_QUERY_ONLY || enabled == GF_FALL_QUERY_AND_PHYSICS ||
           enabled == GF_FALL_QUERY_AND_PROBE;
}

/* Whether the preset answers a custom channel only through that channel's default. */
static inline bool gf_fall_only_defaults(const gf_fall_profile *profile, int channel)
{
    return channel >= GF_FALL_FIRST_GAME_CHANNEL && !profile->deciders[channel];
}

/* Whether it is made to be walked through, as a trigger is. */
static inline bool gf_fall_is_volume(const gf_fall_profile *profile)
{
    return profile->responses[GF_FALL_PAWN] == GF_FALL_OVERLAP;
}

/* Finds the presets that answer a custom channel only through its default. A `profile` other than
 * NULL, or a `channel` other than -1, narrows the search. */
void gf_fall_audit_defaults(const gf_fall_project *project, const gf_fall_profile *profile,
                            int channel, gf_findings *findings);

#endif
