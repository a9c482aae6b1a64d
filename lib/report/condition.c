#include "report/condition.h"
#include "core/text/number.h"

#include <inttypes.h>
#include <stdlib.h>

bool gf_condition_parse(const char *text, gf_condition *condition, gf_error *error)
{
    *condition = (gf_condition){.text = text};
    gf_span rest = gf_span_trim(gf_span_of(text));
    const bool negated = gf_span_starts(rest, "!");
    rest = gf_span_from(rest, negated);
    const size_t name_size = gf_min_size(strcspn(rest.data, "<>=!"), rest.size);
    const gf_span sign = {rest.data + name_size, strspn(rest.data + name_size, "<>=!")};

    condition->name = gf_span_trim((gf_span){rest.data, name_size});
    condition->operand = gf_span_unquoted(gf_span_trim(gf_span_from(rest, name_size + sign.size)));
    condition->bare = sign.size == 0;
    const bool unequal = gf_span_is(sign, "!=");
    condition->if_less = unequal || gf_span_is(sign, "<") || gf_span_is(sign, "<=");
    condition->if_greater = unequal || gf_span_is(sign, ">") || gf_span_is(sign, ">=");
    condition->if_equal = condition->bare || gf_span_is(sign, "==") || gf_span_is(sign, "<=") ||
                          gf_span_is(sign, ">=");
    if (condition->bare)
        condition->operand = gf_span_of(negated ? "false" : "true");

    const bool compares = condition->if_less || condition->if_equal || condition->if_greater;
    return (condition->name.size > 0 && condition->operand.size > 0 && compares &&
            (condition->bare || !negated)) ||
           gf_fail(error,
                   "cannot read the condition '%.100s'; write NAME OP VALUE with one of "
                   "< <= > >= == !=, in quotes, or the name of a boolean",
                   text);
}

/* Which number of `field` the name ends by choosing, or -1. */
static int component_named(gf_span name, const gf_field *field)
{
    static const char *const endings[] = {".x", ".y", ".z", ".w"};
    for (size_t i = 0; field->type == GF_VECTOR && i < field->size / sizeof(double); i++)
        if (gf_span_ends_nocase(name, endings[i]) &&
            gf_name_is((gf_span){name.data, name.size - 2}, field->name))
            return (int)i;
    return -1;
}

const gf_field *gf_condition_field(const gf_condition *condition, const gf_field *fields)
{
    const gf_field *found = gf_fields_find(fields, condition->name);
    for (const gf_field *field = fields; !found && field && field->name; field++)
        if (component_named(condition->name, field) >= 0)
            found = field;
    return found;
}

static bool bind_operand(gf_condition *condition, const gf_field *field, gf_error *error)
{
    condition->component = component_named(condition->name, field);
    const bool numeric = !field->choices && field->type != GF_BOOLEAN && field->type != GF_TEXT;
    if (condition->bare && !gf_field_is_boolean(field))
        return gf_fail(error, "%s is not a boolean; compare it with a value", field->name);
    if (field->type == GF_VECTOR && condition->component < 0)
        return gf_fail(error, "%s is a vector; compare one component, such as %s.x", field->name,
                       field->name);
    if (field->type == GF_LIST)
        return gf_fail(error, "%s holds several numbers, and cannot be compared", field->name);
    if (!numeric && condition->if_less != condition->if_greater)
        return gf_fail(error, "%s is not a number; compare it with == or !=", field->name);

    const gf_field operand = {.name = field->name,
                              .type = numeric ? GF_REAL : field->type,
                              .unit = field->unit,
                              .choices = field->choices};
    gf_arena scratch = {0};
    gf_value value = {GF_VALUE_NULL};
    const bool ok = gf_field_parse(&operand, condition->operand, &scratch, &value, error);
    condition->number = gf_value_number(value);
    if (ok && field->choices && value.kind == GF_VALUE_TEXT)
        condition->operand = gf_span_of(value.text);
    gf_arena_free(&scratch);
    return ok;
}

bool gf_condition_bind(gf_condition *condition, const gf_field *field, gf_error *error)
{
    if (bind_operand(condition, field, error))
        return true;
    const gf_span rest = condition->operand;
    if (gf_span_contains(rest, "&&") || gf_span_contains(rest, " and ") ||
        (gf_span_has(rest, ',') && strpbrk(rest.data, "<>=")))
        (void)gf_fail(error, "give each condition in an option of its own");
    gf_error_prefix(error, "'%.100s'", condition->text);
    return false;
}

static gf_value subject_of(const gf_condition *condition, gf_value value)
{
    return value.kind == GF_VALUE_NUMBERS ? gf_real_value(value.numbers[condition->component])
                                          : value;
}

bool gf_condition_holds(const gf_condition *condition, gf_value value)
{
    value = subject_of(condition, value);
    if (value.kind == GF_VALUE_TEXT)
        return gf_span_is(condition->operand, value.text) == condition->if_equal;
    const double number = value.kind == GF_VALUE_NONE ? GF_NONE : gf_value_number(value);
    if (value.is_lower_bound)
        return condition->if_greater &&
               (number > condition->number || (condition->if_equal && number == condition->number));
    return (condition->if_less && number < condition->number) ||
           (condition->if_equal && number == condition->number) ||
           (condition->if_greater && number > condition->number);
}

bool gf_check_test(gf_checks *checks, gf_check *check, gf_value value)
{
    const bool fails = !gf_condition_holds(&check->condition, value);
    const bool first_failure = fails && check->failed == 0;
    if (first_failure || check->tested == 0)
        check->value = gf_value_keep(subject_of(&check->condition, value), &checks->arena);
    check->tested++;
    check->failed += fails;
    return first_failure;
}

void gf_check_explain(const gf_check *check, gf_buffer *out)
{
    if (check->tested == 0) {
        gf_buffer_add(out, "there are no rows to check");
    } else if (check->failed == 0 && check->tested > 1) {
        gf_buffer_printf(out, "holds for all %" PRId64, check->tested);
    } else {
        gf_buffer_printf(out, "%.*s is %s", GF_QUOTE(check->condition.name),
                         check->value.kind == GF_VALUE_NULL ? "null"
                         : check->value.is_lower_bound      ? "at least "
                                                            : "");
        gf_value_format(out, check->value, 6);
        if (check->where)
            gf_buffer_printf(out, " at %s", check->where);
        if (check->tested > 1)
            gf_buffer_printf(out, " (%" PRId64 " of %" PRId64 " fail)", check->failed,
                             check->tested);
    }
}

bool gf_checks_passed(const gf_checks *checks)
{
    for (size_t i = 0; i < checks->list.count; i++)
        if (!gf_check_passed(&checks->list.items[i]))
            return false;
    return true;
}

void gf_checks_free(gf_checks *checks)
{
    free(checks->list.items);
    gf_arena_free(&checks->arena);
}
