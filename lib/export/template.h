/* A subset of Mustache. {{name}} is a value; {{#name}}...{{/name}} is kept only if that value is
 * set, and {{^name}}...{{/name}} only if it is not. {{>name}} fills the value in as a template
 * itself. Any of those three alone on its line takes the line with it. */
#ifndef GF_EXPORT_TEMPLATE_H
#define GF_EXPORT_TEMPLATE_H

#include "core/memory.h"

typedef struct {
    const char *name;
    const char *text; /* NULL if it is not set */
} gf_template_variable;

/* `variables` ends with {0}, and must name every tag. */
void gf_fill_template(const char *text, const gf_template_variable *variables, gf_buffer *out);

#endif
