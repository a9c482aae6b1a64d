/* What a user may type for a field: parsing it, checking it, and saying what is allowed. */
#include "core/field.h"
#include "core/text/number.h"

#include <stdio.h>
#include <stdlib.h>

/* "1e9", which is easier to read than its zeros are to count. */
static gf_digits as_bound(double bound)
{
    gf_digits digits = gf_format_rounded(bound, 6);
    const double exponent = round(log10(fabs(bound)));
    if (exponent >= 6 && fabs(bound) == pow(10, exponent))
        snprintf(digits.text, sizeof digits.text, "%s1e%d", bound < 0 ? "-" : "", (int)exponent);
    return digits;
}

static void describe_range(const gf_field *field, gf_buffer *out)
{
    if (field->min == field->max)
        return;
    gf_buffer_printf(out, field->above_min ? " above %s, up to %s" : " from %s to %s",
                     as_bound(field->min).text, as_bound(field->max).text);
}

void gf_field_describe(const gf_field *field, gf_buffer *out)
{
    if (gf_field_is_boolean(field)) {
        gf_buffer_add(out, "true or false");
    } else if (field->choices) {
        for (size_t i = 0; field->choices[i]; i++)
            gf_buffer_printf(out, "%s%s", i ? ", " : "one of ", field->choices[i]);
    } else if (field->type == GF_TEXT) {
        gf_buffer_add(out, field->flags & GF_PATH   ? "a file name"
                           : field->flags & GF_JSON ? "a JSON value"
                                                    : "text");
    } else {
        if (field->type == GF_VECTOR)
            gf_buffer_printf(out, "%zu numbers", field->size / sizeof(double));
        else
            gf_buffer_add(out, field->type == GF_LIST      ? "a list of numbers"
                               : field->type == GF_INTEGER ? "a whole number"
                                                           : "a number");
        describe_range(field, out);
    }
    if (gf_field_takes_auto(field))
        gf_buffer_add(out, ", or auto");
    if (gf_field_takes_none(field))
        gf_buffer_add(out, ", or none");
}

static void refuse(const gf_field *field, gf_span typed, gf_error *error)
{
    gf_suggestion nearest = {.typed = typed};
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        gf_suggest(&nearest, field->choices[i]);

    gf_buffer allowed = {0};
    gf_field_describe(field, &allowed);
    if (field->type == GF_LIST && typed.size > (size_t)2 * GF_LIST_CAPACITY)
        gf_buffer_printf(&allowed, " (at most %d of them)", GF_LIST_CAPACITY);
    if (nearest.best)
        gf_buffer_printf(&allowed, " (did you mean %s?)", nearest.best);
    gf_error_set(error, GF_BAD_INPUT, "%s cannot be '%.*s'; it takes %s", field->name,
                 GF_QUOTE(typed), gf_buffer_text(&allowed));
    gf_buffer_free(&allowed);
}

static bool parse_number(const gf_field *field, gf_span text, double *number)
{
    const gf_span unit = gf_span_of(field->unit ? field->unit : "");
    if (gf_span_is(unit, "%") && gf_span_ends_nocase(text, "%"))
        text = gf_span_trim((gf_span){text.data, text.size - 1});
    return gf_span_is(unit, "s") ? gf_parse_seconds(text, number) : gf_parse_ratio(text, number);
}

/* "1,2,3", "(1, 2, 3)" or "[[1, 2], [3, 4]]": brackets only group. A vector may be "1080x1920". */
static bool parse_numbers(const gf_field *field, gf_span text, gf_arena *arena, gf_value *value)
{
    gf_list list = {0};
    gf_span item;
    const bool dimensions = field->type == GF_VECTOR && !gf_span_has(text, ',');
    while (gf_span_split(&text, dimensions ? 'x' : ',', &item)) {
        item = gf_span_trim(item);
        while (gf_span_starts(item, "[") || gf_span_starts(item, "("))
            item = gf_span_trim(gf_span_from(item, 1));
        while (gf_span_ends_nocase(item, "]") || gf_span_ends_nocase(item, ")"))
            item = gf_span_trim((gf_span){item.data, item.size - 1});
        if (list.count == GF_LIST_CAPACITY ||
            !parse_number(field, item, &list.values[list.count++]))
            return false;
    }
    if (field->type == GF_VECTOR && list.count * sizeof(double) != field->size)
        return false;
    *value = gf_value_keep(
        (gf_value){GF_VALUE_NUMBERS, (uint16_t)(unsigned)list.count, .numbers = list.values},
        arena);
    return true;
}

static bool parse_choice(const gf_field *field, gf_span text, gf_value *value)
{
    const int choice = gf_name_index(text, field->choices);
    if (choice >= 0)
        *value = (gf_value){GF_VALUE_TEXT, .text = field->choices[choice]};
    return choice >= 0;
}

static bool parse_value(const gf_field *field, gf_span text, gf_arena *arena, gf_value *value)
{
    if (gf_field_is_boolean(field)) {
        *value = (gf_value){GF_VALUE_BOOLEAN, .boolean = gf_name_is(text, "true|yes|on|1")};
        return !gf_span_has(text, '-') && (value->boolean || gf_name_is(text, "false|no|off|0"));
    }
    if (field->choices)
        return parse_choice(field, text, value);
    switch (field->type) {
    case GF_REAL:
        value->kind = GF_VALUE_REAL;
        return parse_number(field, text, &value->real);
    case GF_INTEGER:
        value->kind = GF_VALUE_INTEGER;
        return gf_parse_integer(text, &value->integer) &&
               (field->size == sizeof(int64_t) || llabs(value->integer) < GF_NONE_INT);
    case GF_TEXT:
        *value = (gf_value){GF_VALUE_TEXT, .text = gf_arena_copy(arena, text.data, text.size)};
        return text.size > 0;
    default:
        return parse_numbers(field, text, arena, value);
    }
}

bool gf_field_parse(const gf_field *field, gf_span text, gf_arena *arena, gf_value *value,
                    gf_error *error)
{
    text = gf_span_trim(text);
    if (gf_name_is(text, "auto") && gf_field_takes_auto(field)) {
        *value = (gf_value){GF_VALUE_NULL};
    } else if (!field->choices && gf_name_is(text, "none") && gf_field_takes_none(field)) {
        *value = (gf_value){GF_VALUE_NONE};
    } else if (!parse_value(field, text, arena, value)) {
        refuse(field, text, error);
        return false;
    }
    return !arena->failed || gf_fail_memory(error);
}

static bool is_allowed(const gf_field *field, gf_value value)
{
    switch (value.kind) {
    case GF_VALUE_NULL:
        return gf_field_takes_auto(field) || gf_field_takes_none(field);
    case GF_VALUE_REAL:
    case GF_VALUE_INTEGER:
        return gf_field_in_range(field, gf_value_number(value));
    case GF_VALUE_NUMBERS:
        for (unsigned i = 0; i < value.count; i++)
            if (!gf_field_in_range(field, value.numbers[i]))
                return false;
        return true;
    default:
        return true;
    }
}

/* What a program can put in a struct, and gf_field_get would pass off as automatic or cut short. */
static bool is_malformed(const gf_field *field, const void *member, gf_value *value)
{
    if (field->type == GF_LIST && ((const gf_list *)member)->count > GF_LIST_CAPACITY)
        return true;
    if (value->kind != GF_VALUE_NULL)
        return false;
    if (field->choices) {
        *value = (gf_value){GF_VALUE_INTEGER, .integer = *(const int *)member};
        return value->integer != -1 || !gf_field_takes_auto(field);
    }
    if (field->type == GF_INTEGER)
        return !gf_field_takes_auto(field);
    if (field->type != GF_REAL && field->type != GF_VECTOR)
        return false;
    const double *numbers = member;
    *value = (gf_value){GF_VALUE_NUMBERS, (uint16_t)(unsigned)(field->size / sizeof(double)),
                        .numbers = numbers};
    for (unsigned i = 0; i < value->count; i++)
        if (!isnan(numbers[i]))
            return true;
    return !gf_field_takes_auto(field);
}

bool gf_field_check(const gf_field *field, const void *record, gf_error *error)
{
    gf_value value = gf_field_get(field, record);
    const bool allowed = is_allowed(field, value);
    if (!is_malformed(field, (const char *)record + field->offset, &value) && allowed)
        return true;

    gf_buffer shown = {0};
    gf_value_format(&shown, value, 0);
    refuse(field, gf_span_of(gf_buffer_text(&shown)), error);
    gf_buffer_free(&shown);
    return false;
}

bool gf_fields_check(const gf_field *fields, const void *record, gf_error *error)
{
    for (const gf_field *field = fields; field->name; field++)
        if (!gf_field_check(field, record, error))
            return false;
    return true;
}
