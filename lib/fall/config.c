#include "fall/config.h"

#include "core/embedded.h"
#include "core/text/short_text.h"
#include "input/config/load.h"

#include <unistd.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member designator cannot take them */
#define FIELD(part, member) GF_FIELD_AS(#member, gf_fall_config, part.member)
#define RULE(member) FIELD(rules, member), .initial = "auto"
#define SWITCH(member) RULE(member), .choices = gf_maybe_choices
#define DELAY(member) RULE(member), .unit = "s", GF_RANGE(0, GF_FALL_MAX_DELAY)

const char *const gf_fall_timer_names[] = {"classic", "carry", "frames", NULL};
static const char *const randomizers[] = {"uniform", "bag", "nes", "tgm", NULL};
static const char *const lock_resets[] = {"piece", "step", "move", NULL};
static const char *const trace_kinds[] = {"channel", "object_type", "profile", NULL};
static const char *const scorings[] = {"lines", "nes", "guideline", NULL};

const gf_field gf_fall_clock_fields[] = {
    {FIELD(clock, fps), .initial = "auto", GF_RANGE(1, 2000), .replaces = "dt",
     .help = "Frames per second: 60, or in a game the rule set's."},
    {FIELD(clock, dt), .unit = "s", .initial = "auto", GF_RANGE(0.0005, 1),
     .help = "The length of a frame, instead of fps."},
    {FIELD(clock, timer), .initial = "auto", .choices = gf_fall_timer_names,
     .help = "classic zeroes the summed time after a row, carry keeps the remainder, and frames "
             "counts whole frames. Automatic is classic; in a game it is frames if the curve is in "
             "whole frames, and otherwise carry."},
    {0},
};

const gf_field gf_fall_speed_fields[] = {
    {FIELD(speed, interval), .unit = "s", .initial = "0.5",
     GF_RANGE(GF_FALL_MIN_INTERVAL, GF_FALL_MAX_INTERVAL),
     .help = "The intended time for a piece to fall one row."},
    {FIELD(speed, drift_limit_percent), .unit = "%", .initial = "5", GF_RANGE(0, 1e6),
     .flags = GF_MAY_BE_NONE, .help = "The worst drift that passes without a timer-drift finding."},
    {0},
};

const gf_field gf_fall_frames_fields[] = {
    {FIELD(frames, duration), .unit = "s", .initial = "600", GF_ABOVE(0, 36000),
     .help = "How long to run the timer; it always runs until a row has fallen."},
    {FIELD(frames, jitter_percent), .unit = "%", .initial = "0", GF_RANGE(0, 99),
     .help = "Each frame is longer or shorter by up to this much, uniformly at random."},
    {0},
};

const gf_field gf_fall_gravity_fields[] = {
    {FIELD(gravity, curve), .initial = "auto", .flags = GF_PATH, .replaces = "intervals|gravity",
     .help = "The gravity curve: nes, nes-pal, guideline, tgm, or a table in a file. Automatic is "
             "guideline, or in a game the rule set's."},
    {FIELD(gravity, intervals), .unit = "s", .initial = "auto",
     GF_RANGE(GF_FALL_MIN_INTERVAL, GF_FALL_MAX_INTERVAL), .replaces = "gravity",
     .help = "Your own curve: the time per row at level 1, 2, and so on."},
    {FIELD(gravity, gravity), .unit = "rows/frame", .initial = "auto", GF_RANGE(0.0002, 100),
     .help = "One speed for every level, in G: 1/60 is a row in 60 frames, and 20 is instant."},
    {FIELD(gravity, curve_unit), .initial = "auto",
     .help = "The unit of a table's speeds, if its header does not say: s, ms or frames per row, "
             "G, or rows/s."},
    {0},
};

const gf_field gf_fall_well_fields[] = {
    {FIELD(well, width), .unit = "cells", .initial = "auto", GF_RANGE(4, GF_FALL_MAX_WIDTH),
     .help = "The field's width: 10, or that of the board given."},
    {FIELD(well, height), .unit = "cells", .initial = "20", GF_RANGE(4, GF_FALL_MAX_HEIGHT),
     .help = "The field's height."},
    {FIELD(well, queue), .initial = "auto",
     .help = "The pieces in order, as letters from IOTLJSZ. In a game it replaces the randomizer."},
    {0},
};

const gf_field gf_fall_rules_fields[] = {
    {RULE(rules), .flags = GF_PATH,
     .help = "The rule set, which fills in every automatic rule: guideline, nes, nes-pal, "
             "research, plain, tspin, or a JSON file. Automatic is guideline."},
    {RULE(level), GF_RANGE(0, GF_FALL_MAX_LEVEL),
     .help = "The level to start at; automatic is the curve's first."},
    {RULE(lines_per_level), GF_RANGE(1, 1e6), .flags = GF_MAY_BE_NONE,
     .help = "Lines between levels; none stays at the first."},
    {SWITCH(timed),
     .help = "Pieces fall and are steered. Otherwise they drop straight from above."},
    {GF_FIELD_AS("rotation", gf_fall_config, rules.rotation_system), .initial = "auto",
     .flags = GF_PATH,
     .help = "The shapes and their kicks: srs, nes, or a file of kicks, which takes what it leaves "
             "out from SRS."},
    {SWITCH(y_down),
     .help = "The y of your own kicks points down. In SRS's published tables it points up."},
    {RULE(randomizer), .choices = randomizers, .help = "How pieces are dealt."},
    {RULE(scoring), .choices = scorings, .help = "What a clear is worth."},
    {RULE(spawn_y), GF_RANGE(1, GF_FALL_MAX_HEIGHT),
     .help = "The row, from 0, of a new piece's pivot; automatic is the top row."},
    {SWITCH(hold), .help = "A piece may be put aside, once between locks."},
    {SWITCH(hard_drop), .help = "A button drops and locks the piece at once."},
    {DELAY(soft_drop), .help = "The time per row while down is held."},
    {DELAY(das), .help = "How long a direction is held before it repeats."},
    {DELAY(arr), .help = "The time between repeats; 0 goes to the wall at once."},
    {DELAY(lock_delay), .help = "From contact to lock. With 0, a piece locks when a fall fails."},
    {RULE(lock_reset), .choices = lock_resets,
     .help = "What restarts the lock delay: only a new piece, a step down, or any move."},
    {RULE(reset_limit), GF_RANGE(0, 1000), .flags = GF_MAY_BE_NONE,
     .help = "How many moves may restart the lock delay."},
    {SWITCH(reset_renewal), .help = "Reaching a new lowest row renews that allowance."},
    {SWITCH(kick_clears_fall), .help = "An upward kick zeroes the fall timer."},
    {DELAY(entry_delay), .help = "From a lock to the next piece."},
    {DELAY(clear_delay), .help = "Added to that when rows clear."},
    {SWITCH(nes_quirks),
     .help = "Walls charge auto-shift, down prevents shifting, the first piece hangs, the entry "
             "delay grows with height, and a high start delays the first level-up."},
    {SWITCH(clear_first),
     .help = "Rows clear before a piece that sticks out of the top loses a game without timing."},
    {SWITCH(count_spins),
     .help = "In moves, a T counts once for each spin label that it can earn."},
    {0},
};

const gf_field gf_fall_hands_fields[] = {
    {FIELD(hands, reaction_time), .unit = "s", .initial = "auto", GF_RANGE(0, 10),
     .help = "From a piece's appearance to the first press: 0.2. With 0 the player plans ahead, "
             "and may hold a direction before the piece appears."},
    {FIELD(hands, tap_rate), .unit = "1/s", .initial = "auto", GF_RANGE(0.1, 1000),
     .flags = GF_MAY_BE_NONE,
     .help = "Presses per second: 10, or 5 with auto_shift. A shift and a turn can share a press, "
             "and a press takes at least two frames."},
    {FIELD(hands, auto_shift), .initial = "false",
     .help = "The player may also hold a direction, and let das and arr repeat it."},
    {FIELD(hands, misdrop_percent), .unit = "%", .initial = "0", GF_RANGE(0, 100),
     .help = "The share of pieces that the player aims one column off."},
    {FIELD(hands, tap_jitter_percent), .unit = "%", .initial = "0", GF_RANGE(0, 100),
     .help = "Each tap and reaction is longer or shorter than the player planned by up to this "
             "much, uniformly at random."},
    {0},
};

const gf_field gf_fall_player_fields[] = {
    {FIELD(player, bot), .initial = "dellacherie", .flags = GF_PATH | GF_MAY_BE_AUTO,
     .replaces = "weights",
     .help = "Who chooses placements: dellacherie, bcts, dt10, dt20, or a JSON file of weights."},
    {FIELD(player, weights), .initial = "auto", GF_RANGE(-1e9, 1e9),
     .help = "Your own bot: 6 to 9 weights, for landing height, eroded cells, row transitions, "
             "column transitions, holes, wells, hole depth, rows with holes and diversity."},
    {FIELD(player, games), .initial = "100", GF_RANGE(1, 1e7), .help = "How many games to play."},
    {FIELD(player, max_lines), .initial = "auto", GF_RANGE(1, GF_FALL_MAX_LINES),
     .help = "Stop a game here and count it as capped: 500, or 100000 without timing. A replay "
             "runs to the end of its log."},
    {0},
};

const gf_field gf_fall_project_fields[] = {
    {FIELD(query, ini), .initial = "auto", .flags = GF_PATH,
     .help = "The project's DefaultEngine.ini, or classic for the classic design's. Automatic is "
             "classic, but for the collision command the engine alone."},
    {FIELD(query, profile), .initial = "auto",
     .help = "The preset to look up, or the one that a ray is traced by."},
    {FIELD(query, channel), .initial = "auto",
     .help =
         "The channel to look up, or the one that a ray is traced on: TetriminoBlock in a drop, "
         "and otherwise Visibility."},
    {0},
};

const gf_field gf_fall_query_fields[] = {
    {FIELD(query, object_types), .initial = "auto",
     .help = "The types that a ray is to find, separated by commas or +."},
    {FIELD(query, by), .initial = "auto", .choices = trace_kinds,
     .help = "The kind of trace. It is needed only if more than one of channel, object_types and "
             "profile is given."},
    {0},
};

const gf_field gf_fall_ray_fields[] = {
    {FIELD(blocks, ray_length), .unit = "cm", .initial = "100", GF_RANGE(0.001, 1e7),
     .help = "How far down a ray reaches."},
    {0},
};

const gf_field gf_fall_blocks_fields[] = {
    {FIELD(blocks, block_size), .unit = "cm", .initial = "100", GF_RANGE(0.01, 1e5),
     .help = "The side of a block, which is also how far a piece falls in one step."},
    {FIELD(blocks, origin), .unit = "cm", .initial = "0,0,0", GF_RANGE(-1e7, 1e7),
     .help = "The field's bottom left corner. Columns run along x, and rows up z."},
    {FIELD(blocks, columns), .initial = "auto", GF_RANGE(0, GF_FALL_MAX_WIDTH - 1),
     .help =
         "The leftmost column, from 0, of each piece of the queue (by default " GF_FALL_USUAL_QUEUE
         "); a short list repeats. Automatic is the middle."},
    {FIELD(blocks, floor_profile), .initial = "auto",
     .help = "The floor's preset; automatic is a field block's. A scene gets this floor only if it "
             "is given, or if a piece has nothing else to land on."},
    {FIELD(blocks, block_profile), .initial = "auto",
     .help = "The preset of a piece that has landed; automatic is a field block's."},
    {FIELD(blocks, piece_collision), .initial = "auto", .choices = gf_maybe_choices,
     .help = "The falling piece has collision on. Automatic is true only with a piece_profile."},
    {FIELD(blocks, piece_profile), .initial = "auto",
     .help = "The falling piece's preset; automatic is block_profile."},
    {0},
};

static const gf_config_type config_type = {
    "fallsim",
    {gf_fall_clock_fields, gf_fall_speed_fields, gf_fall_frames_fields, gf_fall_gravity_fields,
     gf_fall_well_fields, gf_fall_rules_fields, gf_fall_hands_fields, gf_fall_player_fields,
     gf_fall_project_fields, gf_fall_query_fields, gf_fall_ray_fields, gf_fall_blocks_fields}};

gf_fall_config gf_fall_default_config(void)
{
    gf_fall_config config = {.rules.rotation = GF_FALL_TURNS_AUTO};
    for (const gf_field *const *table = config_type.tables; *table; table++)
        gf_fields_init(*table, &config);
    return config;
}

gf_fall_config gf_fall_defaults(void)
{
    return gf_fall_default_config();
}

bool gf_fall_config_read(const gf_source *source, gf_fall_config *config, gf_strings *strings,
                         gf_findings *findings, gf_error *error)
{
    return gf_config_load(&config_type, source, config, sizeof *config, strings, findings, error);
}

bool gf_fall_preset(const char *name, gf_fall_config *config, gf_strings *strings, gf_error *error)
{
    return gf_config_load_preset(&config_type, name, config, sizeof *config, strings, error);
}

static bool check_tables_before(const gf_field *end, const gf_fall_config *config, gf_error *error)
{
    for (const gf_field *const *table = config_type.tables; *table != end; table++)
        if (!gf_fields_check(*table, config, error))
            return false;
    return true;
}

/* A program that casts no rays may leave the last members zeroed. */
bool gf_fall_check_config(const gf_fall_config *config, gf_error *error)
{
    return check_tables_before(gf_fall_project_fields, config, error);
}

bool gf_fall_check_config_with_rays(const gf_fall_config *config, gf_error *error)
{
    return check_tables_before(NULL, config, error);
}

gf_fall_clock gf_fall_clock_resolved(gf_fall_clock clock)
{
    clock.fps = gf_or_default(clock.fps, gf_or_default(1 / clock.dt, 60));
    clock.dt = gf_or_default(clock.dt, 1 / clock.fps);
    if (clock.timer == GF_FALL_TIMER_AUTO)
        clock.timer = GF_FALL_TIMER_CLASSIC;
    return clock;
}

bool gf_fall_names_file(const char *name)
{
    return strpbrk(name, "./") || strcmp(name, "-") == 0 || access(name, F_OK) == 0;
}

bool gf_fall_source_named(const char *kind, const char *name, const gf_reading *reading,
                          gf_source *source, gf_error *error)
{
    const gf_short_text prefix = gf_format_short("fallsim/builtin/%s-", kind);
    gf_buffer known = {0};
    bool found = false;
    for (const gf_source *file = gf_embedded_files; file->name && !found; file++) {
        if (!gf_span_starts(gf_span_of(file->name), prefix.text))
            continue;
        const char *rest = file->name + strlen(prefix.text);
        const gf_short_text stem = gf_format_short("%.*s", (int)strcspn(rest, "."), rest);
        gf_buffer_printf(&known, "%s, ", stem.text);
        found = !strchr(name, '.') && gf_name_is(gf_span_of(name), stem.text);
        *source = (gf_source){name, file->data, file->size};
    }
    if (!found)
        *source = gf_source_via(reading, name);
    const bool ok = found || gf_fall_names_file(name) ||
                    gf_fail(error, "%s cannot be '%.60s'; it takes %sor a file", kind, name,
                            gf_buffer_text(&known));
    gf_buffer_free(&known);
    return ok;
}
