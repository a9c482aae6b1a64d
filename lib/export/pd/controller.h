/* A PD controller, a joint drive or ray springs as source code for a game engine. The templates are
 * in data/pdtune/builtin. */
#ifndef GF_EXPORT_PD_CONTROLLER_H
#define GF_EXPORT_PD_CONTROLLER_H

#include "pd/hover/rig.h"

typedef enum {
    GF_PD_TO_AUTO = -1,
    GF_PD_TO_UNREAL,
    GF_PD_TO_UNITY,
    GF_PD_TO_GODOT,
    GF_PD_TO_GODOT3
} gf_pd_export_target;

typedef struct {
    gf_pd_export_target to;
} gf_pd_export_options;

extern const gf_field gf_pd_export_fields[];

typedef enum { GF_PD_AS_SCRIPT, GF_PD_AS_JOINT, GF_PD_AS_RAY_SPRINGS } gf_pd_export_kind;

typedef struct {
    gf_pd_export_target to;
    gf_pd_export_kind kind;
    const char *file_name;
    gf_pd_rig rig; /* as it will run there: that engine, its units and its rate. Only ray springs
                      have more than its model. */
} gf_pd_exported;

/* The code is for ray springs if `hover` says anything of them. */
bool gf_pd_export(const gf_pd_config *config, const gf_pd_hover_config *hover,
                  const gf_pd_export_options *options, const gf_run *run, gf_pd_exported *exported,
                  gf_buffer *code, gf_error *error);

#endif
