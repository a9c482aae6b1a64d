#include "corridor/layout/fields.h"

const char *const gf_corridor_design_names[] = {"safe", "classic", NULL};
const char *const gf_corridor_turn_names[] = {"left", "right", NULL};
static const char *const branch_names[] = {"world", "trigger", NULL};
static const char *const pivot_names[] = {"front", "portal", NULL};
static const char *const move_names[] = {"copy", "clear", NULL};

#define PLAYER(member) GF_FIELD(gf_corridor_player, member)
const gf_field gf_corridor_player_fields[] = {
    {PLAYER(player_speed), .unit = "m/s", .initial = "4", GF_RANGE(0.01, 1000),
     .help = "The player's top speed, sprinting included."},
    {PLAYER(player_radius), .unit = "m", .initial = "0", GF_RANGE(0, 100),
     .help = "Radius of the player's collider. It comes off every distance to walk."},
    {PLAYER(camera_distance), .unit = "m", .initial = "0", GF_RANGE(0, 1000),
     .help = "Length of the camera's boom. The camera may be that far round any corner."},
    {PLAYER(load_time), .unit = "s", .initial = "0.5", GF_RANGE(0, 3600),
     .help = "The longest time from touching a trigger to the segment's being there."},
    {PLAYER(unload_time), .unit = "s", .initial = "0", GF_RANGE(0, 3600),
     .help = "The longest time from removing a segment to its being gone."},
    {PLAYER(fps), .initial = "60", GF_RANGE(1, 10000), .flags = GF_MAY_BE_NONE,
     .help = "The lowest rate at which triggers are tested; none if the player's path is swept."},
    {PLAYER(seam_tolerance), .unit = "m", .initial = "0.001", GF_RANGE(1e-6, 1),
     .help = "The widest crack between two segments that does not show."},
    {0},
};

#define LOGIC(member) GF_FIELD(gf_corridor_logic, member)
const gf_field gf_corridor_logic_fields[] = {
    {LOGIC(machine), .initial = "safe", .choices = gf_corridor_design_names,
     .help = "The state machine. classic removes the floor under a player who turns round."},
    {LOGIC(pivot), .initial = "front", .choices = pivot_names,
     .help = "What places a new segment. front puts its pivot on the touched trigger; portal joins "
             "it door to door, so Back need not mirror Front."},
    {LOGIC(obedient), .initial = "false",
     .help = "Assume that the player never turns round between a verdict and the next Start."},
    {LOGIC(trigger_repeats), .initial = "3", GF_RANGE(1, 8),
     .help = "The most events that one touch fires in the search, as with several colliders."},
    {LOGIC(branch_on), .initial = "world", .choices = branch_names,
     .help = "classic: go forward if the trigger faces +x in the world, or if it is Front."},
    {LOGIC(slot_move), .initial = "copy", .choices = move_names,
     .help = "classic: whether the slot that the kept sub moves out of is cleared."},
    {LOGIC(back_slip), .initial = "false",
     .help = "classic: going backward fills slots 1 and 2, as often written, not 1 and 0."},
    {LOGIC(armed_by_start), .initial = "true",
     .help = "classic: a verdict disarms Front and Back until the next Start."},
    {0},
};

#define SHAPE(member) GF_FIELD(gf_corridor_shape, member)
#define OPEN_LENGTH(member) SHAPE(member), .unit = "m", .initial = "auto", GF_RANGE(0.01, 2000)
const gf_field gf_corridor_shape_fields[] = {
    {SHAPE(width), .unit = "m", .initial = "3", GF_RANGE(0.1, 100),
     .help = "From wall to wall, everywhere."},
    {OPEN_LENGTH(hall_length),
     .help = "The hall that holds the anomalies, between the centre lines of the main's legs."},
    {OPEN_LENGTH(leg_length), .help = "Each leg of the main, from its portal to the hall."},
    {OPEN_LENGTH(stage_length),
     .help = "The anomaly zone, mid-hall. auto is 14, or what a given hall can hide."},
    {OPEN_LENGTH(jog), .help = "The sub's sidestep, between the centre lines of its legs."},
    {OPEN_LENGTH(sub_leg_length), .help = "Each leg of the sub, from its portal to the jog."},
    {OPEN_LENGTH(trigger_inset),
     .help = "From the entry to Back's centre, and from Front's centre to the exit."},
    {OPEN_LENGTH(start_gap), .help = "From Back's centre to Start's."},
    {OPEN_LENGTH(trigger_thickness),
     .help = "Of all three triggers. auto is 0.2, or what one frame's step needs."},
    {SHAPE(hall_turn), .initial = "auto", .choices = gf_corridor_turn_names,
     .help = "The way into the hall. auto is left, or either among variants."},
    {SHAPE(jog_turn), .initial = "auto", .choices = gf_corridor_turn_names,
     .help = "The way into the jog. auto is left, or either among variants."},
    {0},
};

#define RULE(member) GF_FIELD(gf_corridor_rules, member)
const gf_field gf_corridor_rules_fields[] = {
    {RULE(goal), .initial = "8", GF_RANGE(1, 1000), .help = "Right answers in a row that win."},
    {RULE(final_gate), .initial = "false",
     .help = "After the goal, only going on through a clean corridor leads out."},
    {RULE(anomaly_rate), .initial = "0.5", GF_RANGE(0, 1),
     .help = "The chance that a corridor has an anomaly."},
    {RULE(miss_rate), .initial = "0.1", GF_RANGE(0, 1),
     .help = "The chance of walking on past an anomaly that has no difficulty of its own."},
    {RULE(false_alarm_rate), .initial = "0.05", GF_RANGE(0, 1),
     .help = "The chance of turning back in a clean corridor."},
    {RULE(caught_rate), .initial = "0", GF_RANGE(0, 1),
     .help = "The chance that an anomaly catches the player before any answer."},
    {RULE(anomalies), .initial = "31", GF_RANGE(1, GF_CORRIDOR_MAX_ANOMALIES),
     .help = "How many anomalies there are, all alike, if no pool is given."},
    {RULE(repeats), .initial = "false",
     .help = "Let an anomaly that was found return before all the others are."},
    {RULE(force_after), .initial = "none", GF_RANGE(1, 32),
     .help = "Force an anomaly after this many clean corridors in a row."},
    {0},
};

const gf_field gf_corridor_trials_fields[] = {
    {GF_FIELD(gf_corridor_trials, games), .initial = "10000", GF_RANGE(1, 1e9),
     .help = "Games to play."},
    {GF_FIELD(gf_corridor_trials, max_corridors), .initial = "100000", GF_RANGE(1, 1e9),
     .help = "A game that lasts this long is stopped, and counted in capped_games."},
    {0},
};

bool gf_corridor_check_logic(const gf_corridor_logic *logic, gf_error *error)
{
    gf_corridor_logic known = *logic;
    known.pivot = GF_CORRIDOR_ON_FRONT;
    return gf_fields_check(gf_corridor_logic_fields, &known, error);
}

gf_corridor_player gf_corridor_default_player(void)
{
    gf_corridor_player player = {0};
    gf_fields_init(gf_corridor_player_fields, &player);
    return player;
}

gf_corridor_logic gf_corridor_default_logic(void)
{
    gf_corridor_logic logic = {0};
    gf_fields_init(gf_corridor_logic_fields, &logic);
    return logic;
}

gf_corridor_shape gf_corridor_default_shape(void)
{
    gf_corridor_shape shape = {0};
    gf_fields_init(gf_corridor_shape_fields, &shape);
    return shape;
}

gf_corridor_rules gf_corridor_default_rules(void)
{
    gf_corridor_rules rules = {0};
    gf_fields_init(gf_corridor_rules_fields, &rules);
    return rules;
}

gf_corridor_trials gf_corridor_default_trials(void)
{
    gf_corridor_trials trials = {0};
    gf_fields_init(gf_corridor_trials_fields, &trials);
    return trials;
}
