/* The combinations that --vary asks for. */
#ifndef GF_CLI_SETTINGS_GRID_H
#define GF_CLI_SETTINGS_GRID_H

#include "cli/settings/settings.h"

enum { GF_MAX_AXES = 32 };

typedef struct {
    gf_field field; /* a component of a vector is a field of its own */
    int64_t count;
    gf_value *values; /* NULL for a long range, whose values are worked out as needed */
    bool is_range, logarithmic;
    double first, last;
    void **records; /* where the values are presets: the tool's struct for each */
} gf_grid_axis;

typedef struct gf_grid {
    gf_grid_axis axes[GF_MAX_AXES];
    int axis_count;
    int64_t count; /* of combinations */
    size_t settings_size;
} gf_grid;

/* Reads settings->query.vary, as the highest layer of the settings. */
bool gf_grid_parse(gf_grid *grid, gf_settings *settings, gf_error *error);

gf_value gf_grid_value(const gf_grid_axis *axis, int64_t index);

/* Jumps to a combination. The cursor's `grid` and `settings` must be set. */
void gf_cursor_seek(gf_cursor *cursor, int64_t combination);

/* Whether every varied value is within its range. */
bool gf_cursor_check(const gf_cursor *cursor, gf_error *error);

/* "kp=20, kd=5" */
gf_short_text gf_cursor_label(const gf_cursor *cursor);

#endif
