/* corridorgen's sections of parameters, and its commands. */
#include "corridorgen.h"

static const gf_field layout_fields[] = {
    {GF_FIELD(settings, layout), .initial = "none", .flags = GF_PATH,
     .help = "Our JSON, a Tiled map or a mesh; none is the built-in layout."},
    {0},
};

static const char *const style_names[] = {"stream", "warp", NULL};

static const gf_field making_fields[] = {
    {GF_FIELD(settings, style), .initial = "stream", .choices = style_names,
     .help = "Segments that are spawned ahead of the player, or one floor with two teleports."},
    {GF_FIELD(settings, variants), .initial = "none", GF_RANGE(1, 1000),
     .help = "Make this many different layouts that pass, by the seed, instead of the shortest."},
    {GF_FIELD(settings, wall_height), .unit = "m", .initial = "3", GF_RANGE(0.01, 1000),
     .help = "Of the walls and triggers in a grey box."},
    {0},
};

static const gf_field world_fields[] = {
    {GF_FIELD(settings, origin), .initial = "0,0,0", GF_RANGE(-1e9, 1e9),
     .help = "Where the centre of the first main's entry is, in the engine's axes and unit."},
    {0},
};

static const gf_field pool_fields[] = {
    {GF_FIELD(settings, pool), .initial = "none", .flags = GF_PATH,
     .help = "A table of anomalies: name, weight, difficulty, caught_rate."},
    {0},
};

static const gf_field pace_fields[] = {
    {GF_FIELD(settings, search_time), .unit = "s", .initial = "15", GF_RANGE(0, 3600),
     .help = "Time spent looking in each corridor, on top of walking it. The default is a guess."},
    {0},
};

static const char *const target_names[] = {"godot", NULL};

static const gf_field export_fields[] = {
    {GF_FIELD(settings, to), .initial = "godot", .choices = target_names,
     .help = "The engine to write for: Godot 4. For another, generate saves a grey box."},
    {0},
};

static const gf_section sections[] = {
    [LAYOUT] = {"Layout", layout_fields, 0},
    [MESH] = {"Meshes (.glb, .gltf and .obj)", gf_corridor_mesh_fields, offsetof(settings, mesh)},
    [SHAPE] = {"Dimensions (auto is solved for)", gf_corridor_shape_fields,
               offsetof(settings, shape)},
    [MAKING] = {"What to make", making_fields, 0},
    [PLAYER] = {"Player and loading", gf_corridor_player_fields, offsetof(settings, player)},
    [LOGIC] = {"State machine", gf_corridor_logic_fields, offsetof(settings, logic)},
    [AXES] = {"Engine", gf_corridor_axes_fields, offsetof(settings, axes)},
    [WORLD] = {"The game's world", world_fields, 0},
    [WALKER] = {"Without a trace", gf_corridor_walker_fields, offsetof(settings, walker)},
    [COMPARISON] = {"Comparing with a game", gf_corridor_comparison_fields,
                    offsetof(settings, comparison)},
    [RULES] = {"Rules", gf_corridor_rules_fields, offsetof(settings, rules)},
    [POOL] = {"Anomalies", pool_fields, 0},
    [TRIALS] = {"Games", gf_corridor_trials_fields, offsetof(settings, trials)},
    [PACE] = {"Pace", pace_fields, 0},
    [EXPORT] = {"Export", export_fields, 0},
    {0},
};

int main(int argc, char **argv)
{
    static const gf_command *const commands[] = {&generate_command, &verify_command, &walk_command,
                                                 &play_command,     &export_command, NULL};
    static const gf_tool tool = {
        "corridorgen",
        "Generate an endless corridor, and prove that the player cannot catch it.",
        sizeof(settings),
        sections,
        commands,
        gf_corridor_findings};
    return gf_main(&tool, argc, argv);
}
