/* gf_corridor_config: the parameters of all the structs, read as one record. */
#include "corridor/layout/axes.h"
#include "corridor/layout/fields.h"
#include "corridor/walk/walk.h"
#include "input/config/load.h"

#include <assert.h>

enum { MOST_FIELDS = 64 };

static const struct {
    const gf_field *fields;
    size_t offset;
} parts[] = {
    {gf_corridor_player_fields, offsetof(gf_corridor_config, player)},
    {gf_corridor_logic_fields, offsetof(gf_corridor_config, logic)},
    {gf_corridor_shape_fields, offsetof(gf_corridor_config, shape)},
    {gf_corridor_rules_fields, offsetof(gf_corridor_config, rules)},
    {gf_corridor_trials_fields, offsetof(gf_corridor_config, trials)},
    {gf_corridor_axes_fields, offsetof(gf_corridor_config, axes)},
    {gf_corridor_walker_fields, offsetof(gf_corridor_config, walker)},
};

/* Fills `fields` with one table for the whole struct, to which the type then points. */
static gf_config_type config_type(gf_field fields[MOST_FIELDS + 1])
{
    size_t count = 0;
    for (size_t i = 0; i < GF_COUNT(parts); i++) {
        for (const gf_field *field = parts[i].fields; field->name; field++) {
            assert(count < MOST_FIELDS);
            fields[count] = *field;
            fields[count++].offset += parts[i].offset;
        }
    }
    fields[count] = (gf_field){0};
    return (gf_config_type){"corridorgen", {fields}};
}

gf_corridor_config gf_corridor_default_config(void)
{
    gf_corridor_config config = {0};
    for (size_t i = 0; i < GF_COUNT(parts); i++)
        gf_fields_init(parts[i].fields, (char *)&config + parts[i].offset);
    return config;
}

bool gf_corridor_config_read(const gf_source *source, gf_corridor_config *config,
                             gf_strings *strings, gf_findings *findings, gf_error *error)
{
    gf_field fields[MOST_FIELDS + 1];
    const gf_config_type type = config_type(fields);
    return gf_config_load(&type, source, config, sizeof *config, strings, findings, error);
}

bool gf_corridor_preset(const char *name, gf_corridor_config *config, gf_strings *strings,
                        gf_error *error)
{
    gf_field fields[MOST_FIELDS + 1];
    const gf_config_type type = config_type(fields);
    return gf_config_load_preset(&type, name, config, sizeof *config, strings, error);
}
