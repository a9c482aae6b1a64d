/* JSON values that remember where they were written, and lenient ways to read them. */
#ifndef GF_INPUT_JSON_JSON_H
#define GF_INPUT_JSON_JSON_H

#include "core/field.h"
#include "input/text/text.h"

#include <cJSON.h>

/* A whole document, or one record of a stream. Starts as {0}; may be parsed into again. */
typedef struct {
    cJSON *root;
    gf_place start;
    gf_buffer text; /* as strict JSON, with every value at its original offset */
} gf_json;

bool gf_json_load(const gf_source *source, gf_json *json, gf_error *error);
bool gf_json_read(gf_text *text, gf_json *json, gf_error *error); /* all the rest of `text` */
bool gf_json_parse(gf_span text, gf_place start, gf_json *json, gf_error *error);
void gf_json_free(gf_json *json);

/* Whether a file that begins like this is JSON or JSON Lines, rather than a table, an INI file or
 * a log whose lines start with a bracket. */
bool gf_looks_like_json(gf_span head);

/* Where a node was written, and as what. Each takes time in proportion to the document. */
gf_span gf_json_text(const gf_json *json, const cJSON *node);
gf_place gf_json_place(const gf_json *json, const cJSON *node);
#define gf_json_fail(json, node, error, ...) \
    gf_fail_at(error, gf_json_place(json, node), __VA_ARGS__)

/* The member with one of `names` ("t|time", matched by gf_name_is); NULL if there is none, if it
 * is null, or if `object` is not an object. */
const cJSON *gf_json_member(const cJSON *object, const char *names);

/* As gf_json_member, but a missing member is an error. */
bool gf_json_require(const gf_json *json, const cJSON *object, const char *names,
                     const cJSON **member, gf_error *error);

/* Refuses a value that is not an object, a key that is not among `names` (suggesting the nearest),
 * and a key that is given twice. */
bool gf_json_only(const gf_json *json, const cJSON *object, const char *names, gf_error *error);

/* The same for the names of `fields`, and `other_keys`, which may be NULL. */
bool gf_json_only_fields(const gf_json *json, const cJSON *object, const gf_field *fields,
                         const char *other_keys, gf_error *error);

/* Numbers may be in quotes. The last reads an array of exactly `count`. */
bool gf_json_number(const gf_json *json, const cJSON *node, double *number, gf_error *error);
bool gf_json_integer(const gf_json *json, const cJSON *node, int64_t least, int64_t most,
                     int64_t *integer, gf_error *error);
bool gf_json_numbers(const gf_json *json, const cJSON *node, double *numbers, size_t count,
                     gf_error *error);

/* Reads `node` into one field of `record`, and checks its range. Text is kept in `arena`. */
bool gf_json_field(const gf_json *json, const cJSON *node, const gf_field *field, void *record,
                   gf_arena *arena, gf_error *error);

/* Reads every member of `object` into the field of the same name. A key that is neither a field
 * nor among `other_keys` (which may be NULL) is an error. */
bool gf_json_fields(const gf_json *json, const cJSON *object, const gf_field *fields,
                    const char *other_keys, void *record, gf_arena *arena, gf_error *error);

#endif
