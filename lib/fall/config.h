/* The field tables of gf_fall_config, and the data that its names stand for. */
#ifndef GF_FALL_CONFIG_H
#define GF_FALL_CONFIG_H

#include "input/reading.h"

#include <gamefeel/fall.h>

/* All with offsets into gf_fall_config. */
extern const gf_field gf_fall_clock_fields[], gf_fall_speed_fields[], gf_fall_frames_fields[],
    gf_fall_gravity_fields[], gf_fall_well_fields[], gf_fall_rules_fields[], gf_fall_hands_fields[],
    gf_fall_player_fields[], gf_fall_project_fields[], gf_fall_query_fields[], gf_fall_ray_fields[],
    gf_fall_blocks_fields[];

extern const char *const gf_fall_timer_names[];

#define GF_FALL_USUAL_QUEUE "IOT"
#define GF_FALL_MAX_DELAY 10
#define GF_FALL_MIN_INTERVAL 1e-4
#define GF_FALL_MAX_INTERVAL 100
#define GF_FALL_MAX_LINES INT64_C(10000000000)
enum { GF_FALL_MAX_LEVEL = 9999 };

bool gf_fall_check_config(const gf_fall_config *config, gf_error *error);
/* Its query and blocks too. */
bool gf_fall_check_config_with_rays(const gf_fall_config *config, gf_error *error);

static inline gf_run gf_fall_run_or_default(const gf_run *run)
{
    return run ? *run : gf_default_run();
}

/* With every member given: 60 fps and the classic timer, unless it says otherwise. */
gf_fall_clock gf_fall_clock_resolved(gf_fall_clock clock);

/* False for a bare word that is no file, and so more likely a mistyped name. */
bool gf_fall_names_file(const char *name);

/* The built-in data of a `kind` ("rules", "curve", "bot", "ini") with this name, or else the file.
 * A bare word that is neither is an error that lists the built-in names. `reading` may be NULL. */
bool gf_fall_source_named(const char *kind, const char *name, const gf_reading *reading,
                          gf_source *source, gf_error *error);

#endif
