/* fallsim's parameters and commands. */
#include "fallsim.h"

static const gf_field piece_fields[] = {
    {GF_FIELD(settings, piece), .initial = "auto", .replaces = "queue",
     .help = "One piece, instead of a queue. For moves, automatic is the fumen's, or T."},
    {0},
};

static const gf_field board_fields[] = {
    {GF_FIELD(settings, board), .initial = "none",
     .help =
         "The starting board, instead of a file: a fumen, or rows from the top separated by /."},
    {GF_FIELD(settings, page), .initial = "1", GF_RANGE(1, 1e6), .help = "The fumen's page."},
    {0},
};

static const gf_field replay_fields[] = {
    {GF_FIELD(settings, inputs), .initial = "none", .flags = GF_PATH,
     .help = "A log of button presses to replay, instead of letting a bot play."},
    {0},
};

static const gf_section sections[] = {
    [SPEED] = {"Fall speed", gf_fall_speed_fields, offsetof(settings, fall)},
    [GRAVITY] = {"Gravity", gf_fall_gravity_fields, offsetof(settings, fall)},
    [CLOCK] = {"Clock", gf_fall_clock_fields, offsetof(settings, fall)},
    [FRAMES] = {"Frame times", gf_fall_frames_fields, offsetof(settings, fall)},
    [PROJECT] = {"Collision", gf_fall_project_fields, offsetof(settings, fall)},
    [QUERY] = {"Kind of trace", gf_fall_query_fields, offsetof(settings, fall)},
    [SEGMENT] = {"Segment", gf_fall_segment_fields, offsetof(settings, segment)},
    [RAY] = {"Ray", gf_fall_ray_fields, offsetof(settings, fall)},
    [BLOCKS] = {"Blocks", gf_fall_blocks_fields, offsetof(settings, fall)},
    [WELL] = {"Field", gf_fall_well_fields, offsetof(settings, fall)},
    [PIECE] = {"Piece", piece_fields, 0},
    [BOARD] = {"Board", board_fields, 0},
    [PLAYER] = {"Bot", gf_fall_player_fields, offsetof(settings, fall)},
    [REPLAY] = {"Replay", replay_fields, 0},
    [HANDS] = {"Input speed", gf_fall_hands_fields, offsetof(settings, fall)},
    [RULES] = {"Rules", gf_fall_rules_fields, offsetof(settings, fall)},
    {0},
};

/* Of any version, so that an old one is refused as a fumen and not as a missing file. */
static bool looks_like_fumen(const char *text)
{
    for (; *text; text++)
        if (strchr("vmd", *text) && strspn(text + 1, "0123456789") == 3 && text[4] == '@')
            return true;
    return false;
}

/* The flag for an argument that stands where a file would, but is the thing itself: the name in
 * `curve nes`, or the fumen in `moves v115@...`. NULL for any other. */
static const char *flag_for(const char *command, const char *before, const char *argument)
{
    const bool may_be_value =
        before[0] == '-' && !strchr(before, '=') && strcmp(before, "--json") != 0;
    if (may_be_value || argument[0] == '-')
        return NULL;
    gf_source source;
    gf_error error;
    if (strcmp(command, "curve") == 0 &&
        gf_fall_source_named("curve", argument, NULL, &source, &error) && source.data)
        return "--curve";
    return looks_like_fumen(argument) ? "--board" : NULL;
}

int main(int argc, char **argv)
{
    static const gf_command *const commands[] = {
        &timer_command,  &curve_command, &collision_command, &trace_command, &drop_command,
        &verify_command, &play_command,  &moves_command,     &kicks_command, NULL};
    static const gf_tool tool = {
        "fallsim",        "Fall timers, line-trace collision, and whole falling-block games.",
        sizeof(settings), sections,
        commands,         .findings = gf_fall_findings};
    gf_arena arena = {0};
    for (int i = 2; i < argc; i++) {
        const char *flag = flag_for(argv[1], argv[i - 1], argv[i]);
        char *option = flag ? gf_arena_printf(&arena, "%s=%s", flag, argv[i]) : NULL;
        if (option)
            argv[i] = option;
    }
    const int status = gf_main(&tool, argc, argv);
    gf_arena_free(&arena);
    return status;
}
