/* A corridor as a small Godot 4 project that can be played. The templates are in
 * data/corridorgen/builtin. */
#ifndef GF_EXPORT_CORRIDOR_GODOT_PROJECT_H
#define GF_EXPORT_CORRIDOR_GODOT_PROJECT_H

#include "corridor/layout/layout.h"

/* The first line of its project.godot. */
#define GF_GODOT_PROJECT_MARK "; Written by corridorgen export."

typedef struct {
    const gf_corridor_layout *layout;
    const gf_corridor_player *player;
    gf_corridor_pivot_rule pivot;
    double wall_height, eye_height;
} gf_godot_project;

typedef struct {
    const char *file, *content; /* its name, and what it holds in words */
    const char *template_name;  /* NULL if it is made from the layout */
} gf_godot_file;

enum {
    GF_GODOT_SETTINGS,
    GF_GODOT_SCENE,
    GF_GODOT_MACHINE,
    GF_GODOT_PLAYER,
    GF_GODOT_GREY_BOX,
    GF_GODOT_LAYOUT,
    GF_GODOT_FILES
};
extern const gf_godot_file gf_godot_files[GF_GODOT_FILES];

void gf_put_godot_file(gf_buffer *out, const gf_godot_project *project, int file);

/* The command that compares a run's logs with the model, in the project's folder. */
void gf_put_godot_check(gf_buffer *out, const gf_godot_project *project);

#endif
