/* Breakout levels in the JSON that bounce/level/read_json.c reads, each brick as a rectangle. */
#ifndef GF_EXPORT_BOUNCE_LEVELS_H
#define GF_EXPORT_BOUNCE_LEVELS_H

#include <gamefeel/bounce.h>
#include <stdio.h>

/* One level is written as an object, and several as {"levels": [...]}. */
bool gf_bounce_write_levels(FILE *stream, const gf_bounce_level *levels, size_t count,
                            gf_error *error);

#endif
