#include "corridor/mesh/scene/options.h"

#define FIELD(member) GF_FIELD(gf_corridor_mesh_options, member)
#define NODE(name, part)                                                                 \
    GF_FIELD_AS(name "_node", gf_corridor_mesh_options, nodes[GF_CORRIDOR_PART_##part]), \
        .initial = "auto"

static const char *const up_names[] = {"y", "z", NULL};

const gf_field gf_corridor_mesh_fields[] = {
    {NODE("main", MAIN), .help = "The node that holds the main, if it is not called Main."},
    {NODE("sub", SUB), .help = "The same for Sub."},
    {NODE("main_entry", ENTRY), .help = "The middle of its entry: Main_Entry, or else its origin."},
    {NODE("sub_entry", ENTRY + 1), .help = "The same for Sub_Entry."},
    {NODE("main_exit", EXIT), .help = "The middle of its exit, if not Main_Exit."},
    {NODE("sub_exit", EXIT + 1), .help = "The same for Sub_Exit."},
    {NODE("back", TRIGGER), .help = "The trigger's box, if not Trigger_Back."},
    {NODE("start", TRIGGER + 1), .help = "The same for Trigger_Start."},
    {NODE("front", TRIGGER + 2), .help = "The same for Trigger_Front."},
    {NODE("stage_zone", ZONE), .help = "Where anomalies stand, if not Stage_Zone."},
    {FIELD(ignore_nodes), .initial = "none",
     .help = "Nodes that hide nothing, such as doors that open: Door*,Fog."},
    {FIELD(eye_height), .unit = "m", .initial = "1.6", GF_RANGE(0.01, 100),
     .help = "Of the eye above the floor. A wall must also be solid below and above it."},
    {FIELD(assume_walls), .initial = "false",
     .help = "Take a gap in the walls, or an edge with no wall, as closed."},
    {FIELD(assume_floor), .initial = "false",
     .help = "Take a gap in the floor as one that no player can fall through."},
    {FIELD(mesh_units), .initial = "auto", .choices = gf_length_unit_names,
     .help = "The mesh's unit: m, unless it is a grey box that says otherwise."},
    {FIELD(mesh_up), .initial = "auto", .choices = up_names, .help = "Its up axis: y, likewise."},
    {0},
};
