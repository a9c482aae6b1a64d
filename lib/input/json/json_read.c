/* Reading numbers, members and fields out of a JSON tree, with errors that say where. */
#include "core/text/number.h"
#include "input/json/json.h"

#include <inttypes.h>

const cJSON *gf_json_member(const cJSON *object, const char *names)
{
    if (!cJSON_IsObject(object))
        return NULL;
    for (const cJSON *member = object->child; member; member = member->next)
        if (!cJSON_IsNull(member) && gf_name_is(gf_span_of(member->string), names))
            return member;
    return NULL;
}

static const char *name_of(const cJSON *node)
{
    return node && node->string ? node->string : "this value";
}

static bool require_object(const gf_json *json, const cJSON *node, gf_error *error)
{
    return cJSON_IsObject(node) ||
           gf_json_fail(json, node, error, "%.60s must be an object, in braces", name_of(node));
}

bool gf_json_require(const gf_json *json, const cJSON *object, const char *names,
                     const cJSON **member, gf_error *error)
{
    *member = gf_json_member(object, names);
    return *member || (require_object(json, object, error) &&
                       gf_json_fail(json, object, error, "the key '%.*s' is missing",
                                    (int)strcspn(names, "|"), names));
}

static bool refuse_key(const gf_json *json, const cJSON *member, const char *names, gf_error *error)
{
    enum { LONGEST_LIST = 240 };
    int unlisted = 0;
    gf_arena arena = {0};
    gf_buffer allowed = {0};
    gf_suggestion nearest = {.typed = gf_span_of(member->string)};
    gf_span rest = gf_span_of(names), name;
    while (gf_span_split(&rest, '|', &name)) {
        const char *known = gf_arena_copy(&arena, name.data, name.size);
        if (known)
            gf_suggest(&nearest, known);
        if (allowed.size < LONGEST_LIST)
            gf_buffer_printf(&allowed, "%s%.*s", allowed.size ? ", " : "", GF_QUOTE(name));
        else
            unlisted++;
    }
    if (unlisted > 0)
        gf_buffer_printf(&allowed, " and %d more", unlisted);
    if (nearest.best)
        (void)gf_json_fail(json, member, error, "unknown key '%.60s'; did you mean '%s'?",
                           member->string, nearest.best);
    else
        (void)gf_json_fail(json, member, error, "unknown key '%.60s'; the keys are %s",
                           member->string, gf_buffer_text(&allowed));
    gf_buffer_free(&allowed);
    gf_arena_free(&arena);
    return false;
}

bool gf_json_only(const gf_json *json, const cJSON *object, const char *names, gf_error *error)
{
    if (!require_object(json, object, error))
        return false;
    for (const cJSON *member = object->child; member; member = member->next) {
        const gf_span key = gf_span_of(member->string);
        if (!gf_name_is(key, names))
            return refuse_key(json, member, names, error);
        for (const cJSON *earlier = object->child; earlier != member; earlier = earlier->next)
            if (gf_name_is(key, earlier->string))
                return gf_json_fail(json, member, error, "the key '%.60s' is given twice; keep one",
                                    member->string);
    }
    return true;
}

bool gf_json_number(const gf_json *json, const cJSON *node, double *number, gf_error *error)
{
    if (cJSON_IsNumber(node) && isfinite(node->valuedouble)) {
        *number = node->valuedouble;
        return true;
    }
    if (!cJSON_IsString(node))
        return gf_json_fail(json, node, error, "%.60s must be a finite number", name_of(node));
    return gf_parse_real(gf_span_of(node->valuestring), number) ||
           gf_json_fail(json, node, error, "%.60s must be a finite number, not '%.60s'",
                        name_of(node), node->valuestring);
}

bool gf_json_integer(const gf_json *json, const cJSON *node, int64_t least, int64_t most,
                     int64_t *integer, gf_error *error)
{
    const bool whole =
        cJSON_IsString(node)
            ? gf_parse_integer(gf_span_of(node->valuestring), integer)
            : cJSON_IsNumber(node) && fabs(node->valuedouble) < 0x1p53 &&
                  (double)(*integer = (int64_t)node->valuedouble) == node->valuedouble;
    return (whole && *integer >= least && *integer <= most) ||
           gf_json_fail(json, node, error,
                        "%.60s must be a whole number from %" PRId64 " to %" PRId64, name_of(node),
                        least, most);
}

bool gf_json_numbers(const gf_json *json, const cJSON *node, double *numbers, size_t count,
                     gf_error *error)
{
    if (!cJSON_IsArray(node) || (size_t)cJSON_GetArraySize(node) != count)
        return gf_json_fail(json, node, error, "%.60s must be an array of %zu numbers",
                            name_of(node), count);
    const cJSON *item = node->child;
    for (size_t i = 0; i < count; i++, item = item->next)
        if (!gf_json_number(json, item, &numbers[i], error))
            return false;
    return true;
}

/* The node as it would be typed after a flag, so that flags and configs share one parser. */
static void spell(const cJSON *node, gf_buffer *out)
{
    if (cJSON_IsString(node)) {
        gf_buffer_add(out, node->valuestring);
    } else if (cJSON_IsNumber(node)) {
        gf_buffer_add(out, gf_format_exact(node->valuedouble).text);
    } else if (cJSON_IsArray(node)) {
        for (const cJSON *item = node->child; item; item = item->next) {
            spell(item, out);
            if (item->next)
                gf_buffer_put(out, ',');
        }
    } else {
        gf_buffer_add(out, cJSON_IsTrue(node)    ? "true"
                           : cJSON_IsFalse(node) ? "false"
                           : cJSON_IsNull(node)  ? "null"
                                                 : "{...}");
    }
}

/* {"x":1,"y":2,"z":3}, as engines serialise a vector. */
static void spell_components(const cJSON *node, gf_buffer *out)
{
    static const char *const axes[] = {"x", "y", "z", "w"};
    for (int i = 0; i < 4 && i < cJSON_GetArraySize(node); i++) {
        const cJSON *component = gf_json_member(node, axes[i]);
        gf_buffer_add(out, i ? "," : "");
        spell(component ? component : node, out);
    }
}

static void spell_for(const gf_field *field, const gf_json *json, const cJSON *node, gf_buffer *out)
{
    const bool nested = cJSON_IsArray(node) || cJSON_IsObject(node);
    const bool rounded = cJSON_IsNumber(node) && fabs(node->valuedouble) >= 0x1p53; /* a seed */
    const bool absent = cJSON_IsNull(node) || (cJSON_IsArray(node) && !node->child);
    if (rounded || (nested && (field->flags & GF_JSON))) {
        const gf_span written = gf_json_text(json, node);
        gf_buffer_append(out, written.data, written.size);
    } else if (absent && (gf_field_takes_none(field) != gf_field_takes_auto(field))) {
        gf_buffer_add(out, gf_field_takes_none(field) ? "none" : "auto");
    } else if (cJSON_IsObject(node) && field->type == GF_VECTOR) {
        spell_components(node, out);
    } else {
        spell(node, out);
    }
}

bool gf_json_field(const gf_json *json, const cJSON *node, const gf_field *field, void *record,
                   gf_arena *arena, gf_error *error)
{
    const bool takes_null = gf_field_takes_none(field) != gf_field_takes_auto(field);
    if (field->type == GF_TEXT &&
        (cJSON_IsObject(node) ? !(field->flags & GF_JSON) : cJSON_IsNull(node) && !takes_null))
        return gf_json_fail(json, node, error, "%s must be text, in double quotes", field->name);

    gf_buffer typed = {0};
    gf_value value;
    spell_for(field, json, node, &typed);
    bool ok = (!typed.failed || gf_fail_memory(error)) &&
              gf_field_parse(field, gf_span_of(gf_buffer_text(&typed)), arena, &value, error);
    gf_buffer_free(&typed);
    if (ok) {
        gf_field_set(field, record, value);
        ok = gf_field_check(field, record, error);
    }
    if (!ok)
        gf_error_locate(error, gf_json_place(json, node));
    return ok;
}

bool gf_json_only_fields(const gf_json *json, const cJSON *object, const gf_field *fields,
                         const char *other_keys, gf_error *error)
{
    gf_buffer names = {0};
    gf_buffer_add(&names, other_keys ? other_keys : "");
    for (const gf_field *field = fields; field->name; field++)
        gf_buffer_printf(&names, "%s%s", names.size ? "|" : "", field->name);
    const bool ok = (!names.failed || gf_fail_memory(error)) &&
                    gf_json_only(json, object, gf_buffer_text(&names), error);
    gf_buffer_free(&names);
    return ok;
}

bool gf_json_fields(const gf_json *json, const cJSON *object, const gf_field *fields,
                    const char *other_keys, void *record, gf_arena *arena, gf_error *error)
{
    bool ok = gf_json_only_fields(json, object, fields, other_keys, error);
    for (const cJSON *member = ok ? object->child : NULL; member && ok; member = member->next) {
        const gf_field *field = gf_fields_find(fields, gf_span_of(member->string));
        ok = !field || gf_json_field(json, member, field, record, arena, error);
    }
    return ok;
}
