/* What the commands of bouncecalc share. */
#ifndef BOUNCECALC_H
#define BOUNCECALC_H

#include "bounce/config.h"
#include "bounce/level/level.h"
#include "cli/cli.h"

typedef struct {
    gf_common common;
    gf_bounce_config game;
    gf_bounce_reading reading;
    double offset;
    int64_t rally;
    int level;
} settings;

enum { HIT, LAW, BALL, MOTION, TRACE, GAMES, STEP, COURT, SPEEDUP, PLAYER, CHOICE, SIZE, READING };

#define LEVEL_SECTIONS (GF_SECTION(CHOICE) | GF_SECTION(SIZE) | GF_SECTION(READING))
#define GAME_SECTIONS                                                               \
    (GF_SECTION(LAW) | GF_SECTION(BALL) | GF_SECTION(COURT) | GF_SECTION(SPEEDUP) | \
     GF_SECTION(PLAYER) | GF_SECTION(STEP) | LEVEL_SECTIONS)

/* The fields for a struct whose member `census` is a gf_bounce_census. */
/* clang-format off */
#define CENSUS_FIELDS(Struct) \
    {GF_FIELD_AS("destructible", Struct, census.destructible), .help = "bricks that break"}, \
    {GF_FIELD_AS("solid", Struct, census.solid), .help = "bricks that do not"}, \
    {GF_FIELD_AS("hits", Struct, census.hits), .help = "hits that it takes to break them all"}
/* clang-format on */

extern const gf_command bounce_command, fit_command, levels_command, trace_command, play_command,
    verify_command;

/* The levels of a call's files, narrowed by `level` and by --shard. */
typedef struct {
    const gf_bounce_level *levels;
    size_t count;
} selection;

/* Reads the levels, and runs `work` on them. */
typedef bool level_work(gf_call *call, selection chosen, gf_error *error);
bool with_levels(gf_call *call, level_work *work, gf_error *error);

/* Tells the report what `game` comes to on this level, and leaves that in `game`. */
bool report_resolved(gf_call *call, gf_bounce_config *game, const gf_bounce_level *level,
                     gf_error *error);

/* "level 3 (Fate)", for a member of the results. */
gf_short_text name_of_level(const gf_bounce_level *level);

/* Says at the start if the games on the first level will nearly all run to their cap. */
void forewarn_if_futile(gf_call *call, const gf_bounce_config *game, selection chosen);

/* A plan of the field, with its solid bricks. */
gf_panel *draw_field(gf_call *call, const char *title, const gf_bounce_level *level);
void draw_box(gf_series *series, gf_vec2 low, gf_vec2 high);
/* The bricks that break; those that are `marked`, if that is not NULL, in red under `label`. */
void draw_bricks(gf_panel *panel, const gf_bounce_level *level, const bool *marked,
                 const char *label);
/* The angle against the offset, this many hits into a rally. */
gf_panel *draw_law(gf_call *call, const gf_bounce_config *game, int64_t rally);

#endif
