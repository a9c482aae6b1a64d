/* Parameters built up in layers, each over those before it: presets, config files and flags. The
 * tools and the library's own config readers share these rules. */
#ifndef GF_INPUT_CONFIG_LAYERS_H
#define GF_INPUT_CONFIG_LAYERS_H

#include "input/json/json.h"

enum { GF_CONFIG_SCHEMA = 1 };

/* The keys of a config that are no parameters. */
#define GF_CONFIG_KEYS "schema|description|preset|vary|shard|where|sort|top"

/* A view of what its owner keeps. */
typedef struct {
    const char *tool; /* whose presets a config may name */
    const gf_field *fields;
    void *record;
    int *given_in; /* for each field, the layer that last gave it; 0 if none has */
    int *layer;    /* the present one */
    gf_arena *arena;

    /* Sees each config first, to refuse or read the keys that are not among the fields. */
    bool (*read_other_keys)(void *context, const gf_json *json, const cJSON *config,
                            gf_error *error);
    void *context;
} gf_layers;

/* Adds a layer from a config or a whole JSON report, over one for the preset that it names. */
bool gf_layers_add_config(const gf_layers *layers, const gf_source *source, gf_error *error);

/* Notes that `field` was given in this layer, and makes the other ways to say it automatic. */
bool gf_layers_claim(const gf_layers *layers, const gf_field *field, gf_error *error);

#endif
