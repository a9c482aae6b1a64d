/* bouncecalc: its settings, in sections, and its commands. */
#include "bounce/findings.h"
#include "bouncecalc.h"

static const gf_field hit_fields[] = {
    {GF_FIELD(settings, offset), .unit = "units", .initial = "auto",
     GF_RANGE(-GF_BOUNCE_LARGEST, GF_BOUNCE_LARGEST),
     .help = "Where the ball lands, to the right of the paddle's centre; by default, everywhere."},
    {GF_FIELD(settings, rally), .initial = "0", GF_RANGE(0, 1e9),
     .help = "The paddle hits so far in this life, which decide the speed-ups."},
    {0},
};

static const gf_field choice_fields[] = {
    {GF_FIELD(settings, level), .initial = "auto", GF_RANGE(1, GF_BOUNCE_MOST_LEVELS),
     .help = "One level of a set, from 1. By default `trace` takes the first, and the others all."},
    {0},
};

static const gf_section sections[] = {
    [HIT] = {"Hit", hit_fields, 0},
    [LAW] = {"Paddle law", gf_bounce_law_fields, offsetof(settings, game)},
    [BALL] = {"Ball and paddle", gf_bounce_ball_fields, offsetof(settings, game)},
    [MOTION] = {"Moving paddle", gf_bounce_motion_fields, offsetof(settings, game)},
    [TRACE] = {"Trace", gf_bounce_trace_fields, offsetof(settings, game)},
    [GAMES] = {"Games", gf_bounce_game_fields, offsetof(settings, game)},
    [STEP] = {"Fixed step", gf_bounce_step_fields, offsetof(settings, game)},
    [COURT] = {"Serve and rules", gf_bounce_court_fields, offsetof(settings, game)},
    [SPEEDUP] = {"Speed-ups", gf_bounce_speedup_fields, offsetof(settings, game)},
    [PLAYER] = {"Player", gf_bounce_player_fields, offsetof(settings, game)},
    [CHOICE] = {"Level sets", choice_fields, 0},
    [SIZE] = {"Field", gf_bounce_size_fields, offsetof(settings, reading)},
    [READING] = {"Reading levels", gf_bounce_reading_fields, offsetof(settings, reading)},
    {0},
};

static const gf_command *const commands[] = {
    &bounce_command, &fit_command, &levels_command, &trace_command, &play_command,
    &verify_command, NULL,
};

int main(int argc, char **argv)
{
    static const gf_tool tool = {
        .name = "bouncecalc",
        .summary = "Breakout: paddle laws, exact ball paths, and whole games.",
        .settings_size = sizeof(settings),
        .sections = sections,
        .commands = commands,
        .findings = gf_bounce_findings,
    };
    return gf_main(&tool, argc, argv);
}
