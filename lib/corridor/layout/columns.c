#include "corridor/layout/columns.h"

#define NAMES(axis) axis "|position_" axis "|pos_" axis "|location_" axis "|player_" axis
const char *const gf_corridor_axis_columns[3] = {NAMES("x"), NAMES("y"), NAMES("z")};

static bool is_layout(gf_span head)
{
    return gf_span_contains(head, "\"polygon\"") || gf_span_contains(head, "\"objectgroup\"");
}

gf_text *gf_corridor_open_table(const gf_source *source, const char *what, gf_span *head,
                                gf_error *error)
{
    enum { HEAD_SIZE = 1 << 16 };
    gf_text *text = gf_text_open(source, error);
    if (text && gf_text_peek(text, HEAD_SIZE, head, error) &&
        (!is_layout(*head) || gf_fail_at(error, (gf_place){gf_text_place(text).name},
                                         "this is a layout, not %s; give it with --layout", what)))
        return text;
    gf_text_close(text);
    return NULL;
}

bool gf_corridor_read_coordinate(const gf_records *records, int column, gf_corridor_axes axes,
                                 double *coordinate, gf_error *error)
{
    if (!gf_records_number(records, column, coordinate, error))
        return false;
    const gf_span unit = gf_span_of(gf_records_unit(records, column));
    const double per_metre = unit.size == 0                        ? gf_corridor_per_metre(axes)
                             : gf_name_is(unit, "m|metres|meters") ? 1
                             : gf_name_is(unit, "cm|uu")           ? 100
                             : gf_name_is(unit, "mm")              ? 1000
                                                                   : 0;
    if (per_metre == 0)
        return gf_fail_at(error, gf_records_place(records, column),
                          "positions are in '%.*s'; use m, cm or mm", GF_QUOTE(unit));
    *coordinate *= gf_corridor_per_metre(axes) / per_metre;
    return fabs(*coordinate) <= 1e15 ||
           gf_fail_at(error, gf_records_place(records, column),
                      "a position of %g is out of range; the most is 1e15", *coordinate);
}
