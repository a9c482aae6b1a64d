#include "input/columns/log_type.h"

gf_short_text gf_column_parameter(const gf_column_spec *spec)
{
    return spec->parameter ? gf_format_short("%s", spec->parameter)
                           : gf_format_short("%s_column", spec->role);
}

int gf_log_type_role(const gf_log_type *type, gf_quantity quantity)
{
    for (int role = 0; type->columns[role].role; role++)
        if (type->columns[role].quantity == quantity)
            return role;
    return -1;
}
