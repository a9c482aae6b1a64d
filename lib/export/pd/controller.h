/* A PD controller as source code for a game engine. The templates are in data/pdtune/builtin. */
#ifndef GF_EXPORT_PD_CONTROLLER_H
#define GF_EXPORT_PD_CONTROLLER_H

#include "pd/model/model.h"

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

typedef struct {
    gf_pd_export_target to;
    const char *file_name;
    gf_pd_model model; /* as it will run there: that engine, its units and its rate */
} gf_pd_exported;

bool gf_pd_export(const gf_pd_config *config, const gf_pd_export_options *options,
                  const gf_run *run, gf_pd_exported *exported, gf_buffer *code, gf_error *error);

#endif
