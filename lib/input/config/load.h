/* What the installed gf_MECHANIC_config_read and gf_MECHANIC_preset do. */
#ifndef GF_INPUT_CONFIG_LOAD_H
#define GF_INPUT_CONFIG_LOAD_H

#include "core/field.h"

/* A struct inside the record. */
typedef struct {
    const gf_field *fields;
    size_t offset;
} gf_config_part;

/* Both lists end with NULL fields. */
typedef struct {
    const char *tool;
    const gf_field *tables[16]; /* of the record itself */
    gf_config_part parts[8];
} gf_config_type;

/* Each lays its values over those in `record`, and leaves it unchanged if it fails. */
bool gf_config_load(const gf_config_type *type, const gf_source *source, void *record, size_t size,
                    gf_strings *strings, gf_findings *findings, gf_error *error);
bool gf_config_load_preset(const gf_config_type *type, const char *name, void *record, size_t size,
                           gf_strings *strings, gf_error *error);

#endif
