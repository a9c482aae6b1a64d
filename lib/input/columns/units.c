/* From the unit that a column names to the one that the mechanic wants. */
#include "input/columns/columns_state.h"

typedef struct {
    const char *name, *others;
    double size;
} unit;

static const unit lengths[] = {
    {"m", "metres|meters|metre|meter", 1},
    {"cm", "uu|centimetres|centimeters", 0.01},
    {"mm", "millimetres|millimeters", 0.001},
    {"km", "kilometres|kilometers", 1000},
    {"ft", "feet|foot", 0.3048},
    {"in", "inch|inches", 0.0254},
    {0},
};

static const unit angles[] = {
    {"deg", "degrees|degree|\xC2\xB0", 1},
    {"rad", "radians|radian", 180 / M_PI},
    {0},
};

static bool is_length(gf_quantity quantity)
{
    return quantity == GF_LENGTH || quantity == GF_SPEED;
}

static bool is_angle(gf_quantity quantity)
{
    return quantity == GF_ANGLE || quantity == GF_ANGULAR_SPEED;
}

/* In metres or degrees; 0 if the name is no unit of that quantity. */
static double size_of(gf_quantity quantity, const char *name)
{
    gf_span text = gf_span_of(name);
    if (quantity == GF_SPEED || quantity == GF_ANGULAR_SPEED) {
        if (!gf_span_ends_nocase(text, "/s"))
            return 0;
        text.size -= strlen("/s");
    }
    for (const unit *known = is_length(quantity) ? lengths : angles; known->name; known++)
        if (gf_name_is(text, known->name) || gf_name_is(text, known->others))
            return known->size;
    return 0;
}

/* A vector's unit is often written on one component alone. */
static const char *stated_unit(const gf_columns *columns, const gf_role *role, int component)
{
    for (int i = 0; i < 4; i++) {
        const int column = role->binding.at[(component + i) % 4];
        if (column >= 0 && *gf_records_unit(columns->records, column))
            return gf_records_unit(columns->records, column);
    }
    return "";
}

static double factor_for(gf_columns *columns, const gf_role *role, const char *name)
{
    if (!*name || !(is_length(role->quantity) || is_angle(role->quantity)))
        return 1;
    const double size = size_of(role->quantity, name);
    if (is_angle(role->quantity))
        return size;
    if (size == 0)
        return columns->length_unit == 0 || gf_name_is(gf_span_of(name), "unit|units|units/s") ? 1
                                                                                               : 0;
    if (columns->length_unit == 0)
        columns->length_unit = size;
    return size / columns->length_unit;
}

void gf_find_factors(gf_columns *columns)
{
    columns->length_unit = columns->request.length_unit;
    for (gf_role *role = columns->roles; role < columns->roles + columns->role_count; role++)
        for (int i = 0; i < 4; i++)
            role->factors[i] = role->binding.at[i] < 0
                                   ? 1
                                   : factor_for(columns, role, stated_unit(columns, role, i));
}

double gf_columns_length_unit(const gf_columns *columns)
{
    return columns->length_unit;
}

const char *gf_role_unit(const gf_columns *columns, int role)
{
    const gf_quantity quantity = columns->roles[role].quantity;
    const char *stated = stated_unit(columns, &columns->roles[role], 0);
    if (*stated)
        return stated;
    if (quantity == GF_TIME || quantity == GF_DURATION)
        return gf_clock_unit_name(&columns->clock);
    for (const unit *known = lengths; quantity == GF_LENGTH && known->name; known++)
        if (known->size == columns->length_unit)
            return known->name;
    return quantity == GF_ANGLE ? "deg" : NULL;
}
