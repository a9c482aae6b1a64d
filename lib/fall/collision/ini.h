/* The collision section of Unreal's INI files, as the arrays that their lines build up. */
#ifndef GF_FALL_COLLISION_INI_H
#define GF_FALL_COLLISION_INI_H

#include "fall/config.h"
#include "input/text/text.h"

typedef enum {
    GF_FALL_ENABLED_AUTO = -1,
    GF_FALL_NO_COLLISION,
    GF_FALL_QUERY_ONLY,
    GF_FALL_PHYSICS_ONLY,
    GF_FALL_QUERY_AND_PHYSICS,
    GF_FALL_PROBE_ONLY,
    GF_FALL_QUERY_AND_PROBE
} gf_fall_enabled;

extern const char *const gf_fall_enabled_names[], *const gf_fall_response_names[];

/* "Block" or "ECR_Block", in any case; GF_FALL_NO_RESPONSE for anything else. */
gf_fall_response gf_fall_response_named(gf_span name);

typedef enum {
    GF_FALL_PROFILES,
    GF_FALL_CHANNELS,
    GF_FALL_EDITS,
    GF_FALL_PROFILE_REDIRECTS,
    GF_FALL_CHANNEL_REDIRECTS
} gf_fall_key;

extern const char *const gf_fall_key_names[];

typedef struct gf_fall_custom_response {
    const char *channel;
    gf_fall_response response;
    bool omitted; /* and so Block */
    struct gf_fall_custom_response *next;
} gf_fall_custom_response;

/* One element of an array. Names that are not given are "". */
typedef struct {
    gf_fall_key key;
    gf_place place; /* without a name for the engine's own */
    const char *text;
    const char *name;   /* a redirect's old one */
    const char *target; /* a redirect's new name, a channel's slot, or a profile's object type */
    gf_fall_enabled enabled;
    gf_fall_response default_response;
    bool trace_type;
    gf_fall_custom_response *responses;
} gf_fall_entry;

/* Starts as {0}. */
typedef struct {
    GF_ARRAY(gf_fall_entry) entries;
    gf_arena arena;
    const char *focus; /* the one preset that findings are wanted about; NULL for all */
} gf_fall_ini;

/* `findings`, or NULL if the entry is about a preset out of focus. */
gf_findings *gf_fall_findings_for(const gf_fall_ini *ini, const gf_fall_entry *entry,
                                  gf_findings *findings);

typedef enum { GF_FALL_ENGINE_INI, GF_FALL_PROJECT_INI } gf_fall_ini_origin;

/* Lays a file over what has been read. */
bool gf_fall_ini_read(gf_fall_ini *ini, const gf_source *source, gf_fall_ini_origin origin,
                      gf_findings *findings, gf_error *error);
void gf_fall_ini_free(gf_fall_ini *ini);

/* Reads the "(Name=...,...)" of an entry whose key and place are set. */
bool gf_fall_entry_parse(gf_span value, gf_fall_entry *entry, gf_arena *arena,
                         gf_findings *findings, gf_error *error);

#endif
