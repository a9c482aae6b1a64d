#include "pd/log/log_columns.h"
#include "pd/model/quat.h"

#include <stdio.h>

static const gf_pd_columns no_columns = {{-1, -1, -1, -1}, 0};

gf_pd_columns gf_pd_find_components(const gf_records *records, const char *stems, const char *axes)
{
    gf_pd_columns found = no_columns;
    gf_span rest = gf_span_of(stems), stem;
    while (found.count == 0 && gf_span_split(&rest, '|', &stem)) {
        for (int axis = 0; axes[axis]; axis++) {
            char names[160];
            snprintf(names, sizeof names, "%.*s%c|%c%.*s", GF_QUOTE(stem), axes[axis], axes[axis],
                     GF_QUOTE(stem));
            found.at[axis] = gf_records_find(records, names);
            found.count += found.at[axis] >= 0;
        }
    }
    return found;
}

bool gf_pd_read_components(const gf_records *records, const gf_pd_columns *columns, double *values,
                           gf_error *error)
{
    for (int axis = 0; axis < 4; axis++) {
        const int column = columns->at[axis];
        if (column >= 0 && !gf_records_number(records, column, &values[axis], error))
            return false;
        if (column >= 0 && fabs(values[axis]) > 1e100)
            return gf_fail_at(error, gf_records_place(records, column),
                              "column %s holds %g; the limit is 1e100",
                              gf_records_name(records, column), values[axis]);
    }
    return true;
}

bool gf_pd_read_rotation(const gf_records *records, const gf_pd_columns *columns, gf_quat *rotation,
                         gf_error *error)
{
    double q[4] = {0};
    if (columns->count < 4)
        return true;
    if (!gf_pd_read_components(records, columns, q, error))
        return false;
    *rotation = gf_pd_quat_normalize((gf_quat){q[0], q[1], q[2], q[3]});
    return isfinite(rotation->w) ||
           gf_fail_at(error, gf_records_place(records, columns->at[0]),
                      "the quaternion has no length, so it is no rotation");
}
