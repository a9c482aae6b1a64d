/* Files compiled into the library: all of data/<tool>/presets/ and data/<tool>/builtin/. */
#ifndef GF_CORE_EMBEDDED_H
#define GF_CORE_EMBEDDED_H

#include "core/basics.h"

/* Named by their path below data/, in order; the last entry has no name. Each is followed by a
 * NUL that `size` does not count. */
extern const gf_source gf_embedded_files[];

/* The file at `path` ("pdtune/presets/hover-robot.json"), or NULL. */
const gf_source *gf_embedded(const char *path);

#endif
