/* Values: the content of a field, apart from the struct that holds it. */
#include "core/field.h"
#include "core/text/number.h"

#include <inttypes.h>

double gf_value_number(gf_value value)
{
    switch (value.kind) {
    case GF_VALUE_REAL:
        return value.real;
    case GF_VALUE_INTEGER:
        return (double)value.integer;
    case GF_VALUE_BOOLEAN:
        return value.boolean;
    default:
        return GF_NULL;
    }
}

bool gf_value_equal(gf_value a, gf_value b)
{
    if (a.kind != b.kind)
        return gf_value_number(a) == gf_value_number(b);
    switch (a.kind) {
    case GF_VALUE_NULL:
    case GF_VALUE_NONE:
        return true;
    case GF_VALUE_INTEGER:
        return a.integer == b.integer;
    case GF_VALUE_TEXT:
        return strcmp(a.text, b.text) == 0;
    case GF_VALUE_NUMBERS:
        for (unsigned i = 0; i < a.count && i < b.count; i++)
            if (a.numbers[i] != b.numbers[i])
                return false;
        return a.count == b.count;
    default:
        return gf_value_number(a) == gf_value_number(b);
    }
}

gf_value gf_value_keep(gf_value value, gf_arena *arena)
{
    if (value.kind == GF_VALUE_TEXT) {
        value.text = gf_arena_text(arena, value.text);
        return value.text ? value : (gf_value){GF_VALUE_NULL};
    }
    if (value.kind == GF_VALUE_NUMBERS) {
        double *numbers = gf_arena_alloc(arena, value.count * sizeof *numbers);
        if (!numbers)
            return (gf_value){GF_VALUE_NULL};
        value.numbers = memcpy(numbers, value.numbers, value.count * sizeof *numbers);
    }
    return value;
}

static void format_real(gf_buffer *out, double real, int significant)
{
    const gf_digits digits =
        significant ? gf_format_rounded(real, significant) : gf_format_exact(real);
    gf_buffer_add(out, digits.text);
}

void gf_value_format(gf_buffer *out, gf_value value, int significant)
{
    switch (value.kind) {
    case GF_VALUE_NULL:
        break;
    case GF_VALUE_NONE:
        gf_buffer_add(out, "none");
        break;
    case GF_VALUE_REAL:
        format_real(out, value.real, significant);
        break;
    case GF_VALUE_INTEGER:
        if (value.integer > -1000000000 && value.integer < 1000000000)
            format_real(out, (double)value.integer, 0);
        else
            gf_buffer_printf(out, "%" PRId64, value.integer);
        break;
    case GF_VALUE_BOOLEAN:
        gf_buffer_add(out, value.boolean ? "true" : "false");
        break;
    case GF_VALUE_TEXT:
        gf_buffer_add(out, value.text);
        break;
    case GF_VALUE_NUMBERS:
        for (unsigned i = 0; i < value.count; i++) {
            if (i > 0)
                gf_buffer_put(out, ',');
            format_real(out, value.numbers[i], significant);
        }
        break;
    }
}
