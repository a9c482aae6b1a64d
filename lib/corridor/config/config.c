/* gf_corridor_config: the parameters of all the structs, read as one record. */
#include "corridor/layout/axes.h"
#include "corridor/layout/fields.h"
#include "corridor/walk/walk.h"
#include "input/config/load.h"

static const gf_config_type type = {
    "corridorgen", .parts = {
                       {gf_corridor_player_fields, offsetof(gf_corridor_config, player)},
                       {gf_corridor_logic_fields, offsetof(gf_corridor_config, logic)},
                       {gf_corridor_shape_fields, offsetof(gf_corridor_config, shape)},
                       {gf_corridor_rules_fields, offsetof(gf_corridor_config, rules)},
                       {gf_corridor_trials_fields, offsetof(gf_corridor_config, trials)},
                       {gf_corridor_axes_fields, offsetof(gf_corridor_config, axes)},
                       {gf_corridor_walker_fields, offsetof(gf_corridor_config, walker)},
                   }};

gf_corridor_config gf_corridor_default_config(void)
{
    gf_corridor_config config = {0};
    for (const gf_config_part *part = type.parts; part->fields; part++)
        gf_fields_init(part->fields, (char *)&config + part->offset);
    return config;
}

bool gf_corridor_config_read(const gf_source *source, gf_corridor_config *config,
                             gf_strings *strings, gf_findings *findings, gf_error *error)
{
    return gf_config_load(&type, source, config, sizeof *config, strings, findings, error);
}

bool gf_corridor_preset(const char *name, gf_corridor_config *config, gf_strings *strings,
                        gf_error *error)
{
    return gf_config_load_preset(&type, name, config, sizeof *config, strings, error);
}
