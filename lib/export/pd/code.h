/* Filling in the templates, which are data/pdtune/builtin/TARGET_KIND.txt. */
#ifndef GF_EXPORT_PD_CODE_H
#define GF_EXPORT_PD_CODE_H

#include "export/pd/controller.h"

typedef struct {
    gf_pd_engine engine;
    const char *file_names[GF_PD_AS_RAY_SPRINGS + 1]; /* by kind; NULL where there is no template */
    const char *vector, *suffix;                      /* a mount, indented; and what ends a float */
    bool sets_inertia, sets_spin_cap;
    const char *not_run; /* how far the code was checked, if not in the engine itself */
} gf_pd_target_row;

extern const char *const gf_pd_target_names[];
extern const gf_pd_target_row gf_pd_targets[GF_PD_TO_GODOT3 + 1];

/* Whether the code depends on an inertia that was not read from the engine. */
static inline bool gf_pd_assumes_inertia(const gf_pd_exported *exported)
{
    const gf_pd_model *model = &exported->rig.model;
    if (exported->kind == GF_PD_AS_RAY_SPRINGS)
        return exported->rig.springs.count > 1;
    return model->has_rotation &&
           (model->config.rotation_mode == GF_PD_FORCE ||
            (exported->kind == GF_PD_AS_JOINT && exported->to == GF_PD_TO_GODOT));
}

void gf_pd_write_code(const gf_pd_exported *exported, gf_buffer *code);

#endif
