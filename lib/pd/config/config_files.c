/* Presets and config files, for programs. */
#include "input/config/load.h"
#include "input/config/presets.h"
#include "pd/hover/rig.h"

/* Both structs as one record. The body comes first, so that its tables serve as they are. */
typedef struct {
    gf_pd_config body;
    gf_pd_hover_config hover;
} body_on_springs;

static const gf_config_type body_type = {"pdtune", {GF_PD_CONFIG_TABLES}};

bool gf_pd_config_read(const gf_source *source, gf_pd_config *config, gf_strings *strings,
                       gf_findings *findings, gf_error *error)
{
    return gf_config_load(&body_type, source, config, sizeof *config, strings, findings, error);
}

bool gf_pd_preset(const char *name, gf_pd_config *config, gf_strings *strings, gf_error *error)
{
    return gf_config_load_preset(&body_type, name, config, sizeof *config, strings, error);
}

bool gf_pd_hover_config_read(const gf_source *source, gf_pd_config *config,
                             gf_pd_hover_config *hover, gf_strings *strings, gf_findings *findings,
                             gf_error *error)
{
    const gf_config_type type = {body_type.tool,
                                 {GF_PD_CONFIG_TABLES},
                                 {{gf_pd_hover_fields, offsetof(body_on_springs, hover)}}};
    body_on_springs both = {*config, *hover};
    if (!gf_config_load(&type, source, &both, sizeof both, strings, findings, error))
        return false;
    *config = both.body;
    *hover = both.hover;
    return true;
}

bool gf_pd_hover_preset(const char *name, gf_pd_config *config, gf_pd_hover_config *hover,
                        gf_strings *strings, gf_error *error)
{
    const gf_source *preset = gf_preset_named(body_type.tool, name, error);
    return preset && gf_pd_hover_config_read(preset, config, hover, strings, NULL, error);
}
