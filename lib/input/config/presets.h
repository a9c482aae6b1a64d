/* The configs that are compiled in: data/<tool>/presets/NAME.json. */
#ifndef GF_INPUT_CONFIG_PRESETS_H
#define GF_INPUT_CONFIG_PRESETS_H

#include "core/text/span.h"

/* In order: the one after `previous` (NULL for the first), or NULL. */
const gf_source *gf_next_preset(const char *tool, const gf_source *previous);
gf_span gf_preset_name(const gf_source *preset);

/* A failure lists those that there are. */
const gf_source *gf_preset_named(const char *tool, const char *name, gf_error *error);

#endif
