/* Tiled's XML (.tmx and .tsx) as the JSON that Tiled would have saved, so that one reader serves
 * both. Each element keeps its line, and so errors point into the XML. */
#ifndef GF_INPUT_TILED_TMX_H
#define GF_INPUT_TILED_TMX_H

#include "input/json/json.h"

bool gf_tmx_parse(gf_span xml, const char *name, gf_json *json, gf_error *error);

#endif
