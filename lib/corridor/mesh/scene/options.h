/* What the user says of a mesh: its nodes, units and axes. */
#ifndef GF_CORRIDOR_MESH_SCENE_OPTIONS_H
#define GF_CORRIDOR_MESH_SCENE_OPTIONS_H

#include "core/field.h"
#include "core/math/units.h"

#include <gamefeel/corridor.h>

/* What a node can stand for. Segments, and then their portals, alternate main and sub. */
typedef enum {
    GF_CORRIDOR_PART_MAIN,
    GF_CORRIDOR_PART_SUB,
    GF_CORRIDOR_PART_ENTRY,
    GF_CORRIDOR_PART_EXIT = GF_CORRIDOR_PART_ENTRY + 2,
    GF_CORRIDOR_PART_TRIGGER = GF_CORRIDOR_PART_EXIT + 2,
    GF_CORRIDOR_PART_ZONE = GF_CORRIDOR_PART_TRIGGER + GF_CORRIDOR_TRIGGERS,
    GF_CORRIDOR_PARTS
} gf_corridor_part;

typedef enum { GF_CORRIDOR_USUAL_UP = -1, GF_CORRIDOR_Y_UP, GF_CORRIDOR_Z_UP } gf_corridor_up;

typedef struct {
    const char *nodes[GF_CORRIDOR_PARTS]; /* NULL for the name in our own grey boxes */
    const char *ignore_nodes;
    double eye_height;
    bool assume_walls, assume_floor;
    gf_length_unit mesh_units;
    gf_corridor_up mesh_up;
    bool from_unity; /* no parameter: it follows from the engine */
} gf_corridor_mesh_options;

/* The first GF_CORRIDOR_PARTS are those of `nodes`. */
extern const gf_field gf_corridor_mesh_fields[];

#endif
