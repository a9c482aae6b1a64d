#include "bounce/config.h"
#include "input/config/load.h"
#include "input/config/presets.h"

const char *const gf_bounce_law_names[] = {"acos",  "linear", "zones", "convex",
                                           "blend", "mirror", "table", NULL};
const char *const gf_bounce_player_names[] = {"novice", "average", "expert", "perfect", NULL};
const char *const gf_bounce_format_names[] = {"json", "rows", "grid", "lbreakout", "tiled", NULL};
static const char *const snaps[] = {"off", "lbreakout", NULL};
static const char *const grid_meanings[] = {"colours", "hits", NULL};
static const char *const collisions[] = {"exact", "flip-each", "first-hit", "min-overlap", NULL};
static const char *const corners[] = {"round", "flip", NULL};
static const char *const floors[] = {"open", "wall", NULL};
static const char *const engines[] = {"ideal", "unity", "unity2d", "box2d", NULL};

#define FIELD(member) GF_FIELD(gf_bounce_config, member)
#define POSITIVE GF_RANGE(GF_BOUNCE_SMALLEST, GF_BOUNCE_LARGEST)
#define NOT_NEGATIVE GF_RANGE(0, GF_BOUNCE_LARGEST)
#define SIGNED GF_RANGE(-GF_BOUNCE_LARGEST, GF_BOUNCE_LARGEST)

const gf_field gf_bounce_law_fields[] = {
    {FIELD(law), .initial = "acos", .choices = gf_bounce_law_names,
     .help = "How the place where the ball lands on the paddle decides where it goes."},
    {FIELD(max_offset), .unit = "units", .initial = "auto", POSITIVE,
     .help = "What the law divides the offset by: 1.05 x (half the paddle + the radius). Linear, "
             "zones and blend are defined on half the paddle, and convex on that + the radius."},
    {FIELD(min_angle_deg), .unit = "deg", .initial = "0", GF_RANGE(0, 89),
     .help = "The least angle from straight up at which the ball leaves the paddle."},
    {FIELD(max_angle_deg), .unit = "deg", .initial = "auto", GF_ABOVE(0, 90),
     .flags = GF_MAY_BE_NONE,
     .help = "The greatest such angle. The linear law reaches it at max_offset, and takes 75 by "
             "default; the others have no limit by default."},
    {FIELD(zone_angles_deg), .unit = "deg", .initial = "auto", GF_RANGE(-90, 90),
     .help = "For the zones law, the angle of each equal part of the paddle, from the left: "
             "-60,-40,-20,20,40,60."},
    {FIELD(table), .initial = "none", GF_RANGE(-90, 90),
     .help = "For the table law, pairs of offset / max_offset and an angle in degrees, such as "
             "0,10,1,60. A table without negative offsets is mirrored."},
    {FIELD(steer), .unit = "units/s", .initial = "auto", NOT_NEGATIVE,
     .help = "For the blend law, vx at max_offset before the speed is restored: 0.55 x speed."},
    {FIELD(paddle_friction), .initial = "0", GF_RANGE(0, 10),
     .help = "The share of the paddle's velocity that is added to the ball's."},
    {FIELD(keep_speed), .initial = "true",
     .help = "Whether the ball leaves the paddle at `speed`. If not, it climbs at `speed`, a "
             "wide hit is faster, and speed-ups add to the climb alone."},
    {FIELD(snap), .initial = "off", .choices = snaps,
     .help = "Round the angle as LBreakout does, to a lopsided grid of 2 degrees."},
    {0},
};

const gf_field gf_bounce_ball_fields[] = {
    {FIELD(speed), .unit = "units/s", .initial = "auto", POSITIVE,
     .help = "The ball's speed: that of `velocity`, or else 2/3 of the field's height a second."},
    {FIELD(velocity), .unit = "units/s", .initial = "auto", SIGNED,
     .help = "The ball's velocity at the start, or for `bounce` as it comes in."},
    {FIELD(serve_angle_deg), .unit = "deg", .initial = "auto", GF_RANGE(-180, 180),
     .replaces = "velocity",
     .help = "The serve's direction; 135 is down and to the right. By default each is drawn from "
             "10 to 45 on either side."},
    {FIELD(radius), .unit = "units", .initial = "auto", NOT_NEGATIVE,
     .help = "The ball's radius: 1 % of the field's width, and at most 1/48 of its height. 0 is a "
             "point."},
    {FIELD(paddle_width), .unit = "units", .initial = "auto", POSITIVE,
     .help = "The paddle's width: 18 % of the field's."},
    {0},
};

const gf_field gf_bounce_court_fields[] = {
    {FIELD(position), .unit = "units", .initial = "auto", SIGNED,
     .help = "Where the ball starts: on the paddle, or for a downward serve halfway up to the "
             "bricks."},
    {FIELD(floor), .initial = "open", .choices = floors,
     .help = "A wall closes the field and removes the paddle."},
    {FIELD(paddle_y), .unit = "units", .initial = "auto", NOT_NEGATIVE,
     .help = "The height of the paddle's top: 1/12 of the field's, or less under low bricks."},
    {FIELD(paddle_height), .unit = "units", .initial = "auto", NOT_NEGATIVE,
     .help = "The paddle's thickness: 1/40 of the field's height."},
    {FIELD(min_slope_deg), .unit = "deg", .initial = "0", GF_RANGE(0, 45),
     .help = "After a wall or a brick, turn the ball at least this far from level."},
    {FIELD(corner), .initial = "round", .choices = corners,
     .help = "On an exact path, a brick's corner reflects the ball as a round one would, or flips "
             "one component of its velocity."},
    {FIELD(engine), .initial = "ideal", .choices = engines,
     .help =
         "Sets bounce_threshold to the engine's default: 2 for unity, 1 for unity2d and box2d."},
    {FIELD(bounce_threshold), .unit = "units/s", .initial = "auto", NOT_NEGATIVE,
     .help = "A ball that meets a wall or a brick no faster than this slides along it."},
    {0},
};

const gf_field gf_bounce_speedup_fields[] = {
    {FIELD(speedup_percent), .unit = "%", .initial = "0", GF_RANGE(0, 1000),
     .help = "What each speed-up adds, as a share of `speed`. A new life starts at `speed` again."},
    {FIELD(speedup_hits), .initial = "auto", GF_RANGE(1, 1e9),
     .help = "The paddle hits that bring a speed-up, such as 4,8,12; by default every one, or none "
             "if speedup_bricks is set."},
    {FIELD(speedup_bricks), .initial = "none", GF_RANGE(1, 1e9),
     .help = "The numbers of bricks broken in one life that bring a speed-up, such as 10,20,40."},
    {FIELD(max_speed), .unit = "units/s", .initial = "none", POSITIVE,
     .help = "Where speed-ups stop."},
    {0},
};

const gf_field gf_bounce_player_fields[] = {
    {FIELD(player), .initial = "auto", .choices = gf_bounce_player_names,
     .help =
         "Sets the reaction, speed and aim; these are models, not measurements of people. It is "
         "average for `play`, and otherwise perfect."},
    {FIELD(reaction_time), .unit = "s", .initial = "auto", GF_RANGE(0, 60),
     .help = "From the ball's last turn until the paddle sets off to meet it."},
    {FIELD(max_paddle_speed), .unit = "units/s", .initial = "auto", NOT_NEGATIVE,
     .flags = GF_MAY_BE_NONE, .help = "The paddle's top speed."},
    {FIELD(aim_error), .unit = "units", .initial = "auto", NOT_NEGATIVE,
     .help = "The standard deviation of where the paddle is put."},
    {FIELD(aim_percent), .unit = "%", .initial = "auto", GF_RANGE(0, 100),
     .help = "The share of returns aimed at a brick. The rest try for the paddle's centre."},
    {FIELD(corrections), .initial = "false",
     .help = "The player refines its aim once each reaction_time, so that a slower ball is missed "
             "less. Use it to tune the speed."},
    {0},
};

const gf_field gf_bounce_motion_fields[] = {
    {FIELD(paddle_vx), .unit = "units/s", .initial = "0", SIGNED,
     .help = "The paddle's velocity, positive to the right."},
    {0},
};

const gf_field gf_bounce_trace_fields[] = {
    {FIELD(contacts), .initial = "30", GF_RANGE(1, 1e9), .help = "How many hits to follow."},
    {FIELD(paddle_x), .unit = "units", .initial = "auto", NOT_NEGATIVE,
     .help = "Start the paddle's centre here and move it at paddle_vx, in place of the player."},
    {FIELD(game), .initial = "0", GF_RANGE(0, 1e9),
     .help = "Follow this game of play or verify, from 1, with a new ball for each that is lost."},
    {0},
};

const gf_field gf_bounce_game_fields[] = {
    {FIELD(games), .initial = "1000", GF_RANGE(1, 1e9), .help = "How many to play on each level."},
    {FIELD(lives), .initial = "3", GF_RANGE(1, 1e4), .help = "Balls in a game."},
    {FIELD(max_time), .unit = "s", .initial = "auto", GF_ABOVE(0, 1e18),
     .help = "Where a game is capped: the time to fly the field's height 2000 times, and 20 more "
             "for each hit that the bricks need."},
    {0},
};

const gf_field gf_bounce_step_fields[] = {
    {FIELD(collision), .initial = "exact", .choices = collisions,
     .help = "The game's collision code. All but exact step the ball at fps: flip-each negates a "
             "component for everything that it overlaps, first-hit for the first thing alone, and "
             "min-overlap pushes it out the shortest way."},
    {FIELD(fps), .unit = "Hz", .initial = "60", GF_RANGE(0.01, 1e6), .flags = GF_MAY_BE_AUTO,
     .replaces = "dt", .help = "How often a fixed-step engine tests for overlap."},
    {FIELD(dt), .unit = "s", .initial = "auto", GF_RANGE(1e-6, 100), .help = "Its step: 1 / fps."},
    {0},
};

const gf_field gf_bounce_size_fields[] = {
    {GF_FIELD(gf_bounce_reading, field), .unit = "units", .initial = "auto", GF_RANGE(1e-3, 1e7),
     .help = "The field's width and height, to which a level is stretched: its own, or 10,12."},
    {0},
};

const gf_field gf_bounce_reading_fields[] = {
    {GF_FIELD(gf_bounce_reading, legend), .initial = "auto",
     .help =
         "What a level's characters, tokens or tile numbers stand for, as in "
         "-1=empty,9=solid,H=2, where a number is the brick's hits. The rest keep their defaults."},
    {GF_FIELD(gf_bounce_reading, solid_characters), .initial = "@",
     .help = "The characters that are solid bricks, in rows or in a grid."},
    {GF_FIELD(gf_bounce_reading, grid_numbers), .initial = "colours", .choices = grid_meanings,
     .help = "In a grid of integers: colours makes 1 solid and the rest one hit, as LearnOpenGL "
             "does; hits makes each number the brick's hits, and negative ones solid."},
    {GF_FIELD(gf_bounce_reading, brick_layers), .initial = "auto",
     .help = "In a Tiled map, the layers that hold the bricks, with commas between their names."},
    {GF_FIELD(gf_bounce_reading, brick_size), .unit = "units", .initial = "auto", POSITIVE,
     .help = "In a Tiled map, the size of tile objects that have none; by default their spacing."},
    {0},
};

#define CONFIG_TABLES                                                                             \
    gf_bounce_law_fields, gf_bounce_ball_fields, gf_bounce_court_fields, gf_bounce_player_fields, \
        gf_bounce_motion_fields, gf_bounce_trace_fields, gf_bounce_game_fields,                   \
        gf_bounce_step_fields, gf_bounce_speedup_fields

static const gf_field *const config_tables[] = {CONFIG_TABLES};

gf_bounce_config gf_bounce_default_config(void)
{
    gf_bounce_config config = {0};
    for (size_t i = 0; i < GF_COUNT(config_tables); i++)
        gf_fields_init(config_tables[i], &config);
    return config;
}

gf_bounce_config gf_bounce_defaults(void)
{
    return gf_bounce_default_config();
}

bool gf_bounce_check_ranges(const gf_bounce_config *config, gf_error *error)
{
    for (size_t i = 0; i < GF_COUNT(config_tables); i++)
        if (!gf_fields_check(config_tables[i], config, error))
            return false;
    return (isnan(config->velocity.x) == isnan(config->velocity.y) &&
            isnan(config->position.x) == isnan(config->position.y)) ||
           gf_fail(error, "position and velocity each need both x and y, or neither");
}

gf_bounce_reading gf_bounce_default_reading(void)
{
    gf_bounce_reading reading = {.format = GF_BOUNCE_DETECT};
    gf_fields_init(gf_bounce_size_fields, &reading);
    gf_fields_init(gf_bounce_reading_fields, &reading);
    return reading;
}

gf_bounce_reading gf_bounce_reading_defaults(void)
{
    return gf_bounce_default_reading();
}

bool gf_bounce_check_reading(const gf_bounce_reading *reading, gf_error *error)
{
    return gf_fields_check(gf_bounce_size_fields, reading, error) &&
           gf_fields_check(gf_bounce_reading_fields, reading, error) &&
           (isnan(reading->field.x) == isnan(reading->field.y) ||
            gf_fail(error, "field needs both a width and a height, or neither"));
}

/* ---- Presets and config files */

#define TOOL "bouncecalc"

/* Both structs as one record. The config comes first, so that its tables serve as they are. */
typedef struct {
    gf_bounce_config config;
    gf_bounce_reading reading;
} design;

bool gf_bounce_config_read(const gf_source *source, gf_bounce_config *config,
                           gf_bounce_reading *reading, gf_strings *strings, gf_findings *findings,
                           gf_error *error)
{
    gf_config_type type = {TOOL, {CONFIG_TABLES}};
    if (reading) {
        type.parts[0] = (gf_config_part){gf_bounce_size_fields, offsetof(design, reading)};
        type.parts[1] = (gf_config_part){gf_bounce_reading_fields, offsetof(design, reading)};
    }
    design both = {*config, reading ? *reading : gf_bounce_default_reading()};
    if (!gf_config_load(&type, source, &both, sizeof both, strings, findings, error))
        return false;
    *config = both.config;
    if (reading)
        *reading = both.reading;
    return true;
}

bool gf_bounce_preset(const char *name, gf_bounce_config *config, gf_bounce_reading *reading,
                      gf_strings *strings, gf_error *error)
{
    const gf_source *preset = gf_preset_named(TOOL, name, error);
    return preset && gf_bounce_config_read(preset, config, reading, strings, NULL, error);
}
