/* Reading and writing a struct's members through its field table. */
#include "core/field.h"

const char *const gf_maybe_choices[] = {"false", "true", NULL};

size_t gf_fields_count(const gf_field *fields)
{
    size_t count = 0;
    while (fields && fields[count].name)
        count++;
    return count;
}

const gf_field *gf_fields_find(const gf_field *fields, gf_span typed)
{
    for (const gf_field *field = fields; field && field->name; field++)
        if (gf_name_is(typed, field->name))
            return field;
    return NULL;
}

static bool starts_as(const gf_field *field, const char *word)
{
    return field->initial && strcmp(field->initial, word) == 0;
}

bool gf_field_takes_auto(const gf_field *field)
{
    return (field->flags & GF_MAY_BE_AUTO) || starts_as(field, "auto");
}

bool gf_field_takes_none(const gf_field *field)
{
    return (field->flags & GF_MAY_BE_NONE) || starts_as(field, "none");
}

bool gf_field_is_boolean(const gf_field *field)
{
    return field->type == GF_BOOLEAN || field->choices == gf_maybe_choices;
}

bool gf_fields_compete(const gf_field *a, const gf_field *b)
{
    return (a->replaces && gf_name_is(gf_span_of(b->name), a->replaces)) ||
           (b->replaces && gf_name_is(gf_span_of(a->name), b->replaces));
}

/* What a NULL text or an empty list means. */
static gf_value absent(const gf_field *field)
{
    return (gf_value){.kind = starts_as(field, "none") ? GF_VALUE_NONE : GF_VALUE_NULL};
}

static gf_value get_real(const gf_field *field, double real)
{
    if (real == GF_NONE && gf_field_takes_none(field))
        return (gf_value){GF_VALUE_NONE};
    return gf_real_value(real);
}

static gf_value get_choice(const gf_field *field, int index)
{
    for (int i = 0; field->choices[i]; i++) {
        if (i == index && field->choices == gf_maybe_choices)
            return (gf_value){GF_VALUE_BOOLEAN, .boolean = index == GF_YES};
        if (i == index)
            return (gf_value){GF_VALUE_TEXT, .text = field->choices[i]};
    }
    return (gf_value){GF_VALUE_NULL};
}

static gf_value get_integer(const gf_field *field, const void *member)
{
    const bool wide = field->size == sizeof(int64_t);
    const int64_t integer = wide ? *(const int64_t *)member : *(const int *)member;
    if (field->choices)
        return get_choice(field, (int)integer);
    if (integer == (wide ? GF_NULL_INT64 : GF_NULL_INT))
        return (gf_value){GF_VALUE_NULL};
    if (integer == (wide ? GF_NONE_INT64 : GF_NONE_INT) && gf_field_takes_none(field))
        return (gf_value){GF_VALUE_NONE};
    return (gf_value){GF_VALUE_INTEGER, .integer = integer};
}

static gf_value get_vector(const gf_field *field, const double *numbers)
{
    const unsigned count = (unsigned)(field->size / sizeof(double));
    for (unsigned i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return get_real(field, numbers[i]);
    return (gf_value){GF_VALUE_NUMBERS, (uint16_t)count, .numbers = numbers};
}

static gf_value get_member(const gf_field *field, const void *record)
{
    const void *member = (const char *)record + field->offset;
    switch (field->type) {
    case GF_REAL:
        return get_real(field, *(const double *)member);
    case GF_INTEGER:
        return get_integer(field, member);
    case GF_BOOLEAN:
        return (gf_value){GF_VALUE_BOOLEAN, .boolean = *(const bool *)member};
    case GF_TEXT: {
        const char *text = *(const char *const *)member;
        return text ? (gf_value){GF_VALUE_TEXT, .text = text} : absent(field);
    }
    case GF_VECTOR:
        return get_vector(field, member);
    case GF_LIST: {
        const gf_list *list = member;
        const uint16_t count = (uint16_t)gf_min_size(list->count, GF_LIST_CAPACITY);
        return count ? (gf_value){GF_VALUE_NUMBERS, count, .numbers = list->values} : absent(field);
    }
    }
    return (gf_value){GF_VALUE_NULL};
}

gf_value gf_field_get(const gf_field *field, const void *record)
{
    gf_value value = get_member(field, record);
    if (field->may_be_bound)
        value.is_lower_bound =
            *(const int64_t *)(const void *)((const char *)record + field->cap_count_offset) > 0;
    return value;
}

static double real_of(gf_value value)
{
    return value.kind == GF_VALUE_NONE ? GF_NONE : gf_value_number(value);
}

static int choice_of(const gf_field *field, gf_value value)
{
    if (value.kind == GF_VALUE_BOOLEAN)
        return value.boolean;
    for (int i = 0; value.kind == GF_VALUE_TEXT && field->choices[i]; i++)
        if (strcmp(field->choices[i], value.text) == 0)
            return i;
    return -1;
}

static void set_integer(const gf_field *field, void *member, gf_value value)
{
    int64_t integer = value.kind == GF_VALUE_INTEGER ? value.integer
                      : value.kind == GF_VALUE_NONE  ? GF_NONE_INT64
                                                     : GF_NULL_INT64;
    if (field->choices)
        integer = choice_of(field, value);
    if (field->size == sizeof(int64_t))
        *(int64_t *)member = integer;
    else if (value.kind == GF_VALUE_INTEGER) /* too large a number must stay a number */
        *(int *)member = (int)gf_clamp((double)integer, GF_NULL_INT + 1, GF_NONE_INT - 1);
    else
        *(int *)member = (int)gf_clamp((double)integer, GF_NULL_INT, GF_NONE_INT);
}

static void set_list(gf_list *list, gf_value value)
{
    list->count = 0;
    if (value.kind == GF_VALUE_NUMBERS) {
        list->count = gf_min_size(value.count, GF_LIST_CAPACITY);
        memmove(list->values, value.numbers, list->count * sizeof(double));
    } else if (!isnan(gf_value_number(value))) {
        list->values[list->count++] = gf_value_number(value);
    }
}

void gf_field_set(const gf_field *field, void *record, gf_value value)
{
    void *member = (char *)record + field->offset;
    switch (field->type) {
    case GF_REAL:
        *(double *)member = real_of(value);
        break;
    case GF_INTEGER:
        set_integer(field, member, value);
        break;
    case GF_BOOLEAN:
        *(bool *)member = value.kind == GF_VALUE_BOOLEAN && value.boolean;
        break;
    case GF_TEXT:
        *(const char **)member = value.kind == GF_VALUE_TEXT ? value.text : NULL;
        break;
    case GF_VECTOR:
        for (size_t i = 0; i < field->size / sizeof(double); i++)
            ((double *)member)[i] = value.kind == GF_VALUE_NUMBERS && i < value.count
                                        ? value.numbers[i]
                                        : real_of(value);
        break;
    case GF_LIST:
        set_list(member, value);
        break;
    }
}

void gf_fields_clear(const gf_field *fields, void *record)
{
    for (const gf_field *field = fields; field && field->name; field++)
        gf_field_set(field, record, (gf_value){GF_VALUE_NULL});
}

void gf_fields_init(const gf_field *fields, void *record)
{
    gf_arena scratch = {0};
    for (const gf_field *field = fields; field->name; field++) {
        gf_value value = {GF_VALUE_NULL};
        gf_error error;
        if (field->initial)
            gf_field_parse(field, gf_span_of(field->initial), &scratch, &value, &error);
        if (field->type == GF_TEXT && value.kind == GF_VALUE_TEXT)
            value.text = field->initial; /* outlives the scratch arena */
        gf_field_set(field, record, value);
    }
    gf_arena_free(&scratch);
}

void *gf_fields_keep(const gf_field *fields, const void *record, gf_arena *arena)
{
    size_t extent = 0;
    for (const gf_field *field = fields; field->name; field++)
        if (field->offset + field->size > extent)
            extent = field->offset + field->size;
    char *copy = gf_arena_alloc(arena, extent);
    for (const gf_field *field = fields; copy && field->name; field++) {
        memcpy(copy + field->offset, (const char *)record + field->offset, field->size);
        if (field->type == GF_TEXT)
            gf_field_set(field, copy, gf_value_keep(gf_field_get(field, record), arena));
    }
    return copy;
}
