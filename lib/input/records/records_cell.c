/* The values in a record's cells. */
#include "core/text/number.h"
#include "input/records/records_state.h"

#include <time.h>

bool gf_records_has(const gf_records *records, int column)
{
    return column >= 0 &&
           (records->columns.items[column].node || records->columns.items[column].text.size > 0);
}

gf_span gf_records_text(const gf_records *records, int column)
{
    return column >= 0 && records->columns.items[column].text.data
               ? records->columns.items[column].text
               : gf_span_of("");
}

bool gf_records_number(const gf_records *records, int column, double *number, gf_error *error)
{
    const gf_column *cell = &records->columns.items[column];
    if (cell->node && cell->node->type == cJSON_Number) {
        *number = cell->node->valuedouble;
        return isfinite(*number) ||
               gf_json_number(&records->json.record, cell->node, number, error);
    }

    const gf_span text = gf_records_text(records, column);
    switch (gf_table_number(&records->layout, text, number)) {
    case GF_CELL_NUMBER:
        return true;
    case GF_CELL_AMBIGUOUS:
        return gf_fail_at(error, gf_records_place(records, column),
                          "'%.*s' in column %s could have a decimal mark or a thousands separator; "
                          "save the numbers without grouping, and with one decimal mark",
                          GF_QUOTE(text), cell->name.data);
    default:
        if (text.size == 0)
            return gf_fail_at(error, gf_records_place(records, column),
                              "column %s has no value; it needs a number", cell->name.data);
        return gf_fail_at(error, gf_records_place(records, column),
                          "column %s holds '%.*s'; it needs a finite number", cell->name.data,
                          GF_QUOTE(text));
    }
}

/* "2026-01-31T" or "2026-01-31 ", as seconds since 2000, which keeps microseconds exact. */
static bool take_date(gf_span *text, double *seconds)
{
    int64_t year, month, day;
    if (text->size < 11 || text->data[4] != '-' || text->data[7] != '-' ||
        !gf_parse_integer((gf_span){text->data, 4}, &year) ||
        !gf_parse_integer((gf_span){text->data + 5, 2}, &month) ||
        !gf_parse_integer((gf_span){text->data + 8, 2}, &day))
        return false;
    struct tm date = {.tm_year = (int)year - 1900, .tm_mon = (int)month - 1, .tm_mday = (int)day};
    struct tm epoch = {.tm_year = 100, .tm_mday = 1};
    *seconds = difftime(timegm(&date), timegm(&epoch));
    *text = gf_span_from(*text, 11);
    return true;
}

bool gf_parse_clock(gf_span text, double *seconds)
{
    double midnight = 0;
    if (take_date(&text, &midnight)) { /* only differences matter, so the zone is dropped */
        size_t end = 0;
        while (end < text.size && !strchr("Z+-", text.data[end]))
            end++;
        text.size = end;
    }
    int parts = 0;
    double clock = 0, value;
    for (gf_span part; gf_span_split(&text, ':', &part); parts++) {
        if (!gf_parse_real(part, &value) || value < 0 || value > 1e6)
            return false;
        clock = clock * 60 + value;
    }
    *seconds = midnight + clock;
    return parts == 2 || parts == 3;
}

bool gf_records_seconds(const gf_records *records, int column, double seconds_per_unit,
                        double *seconds, gf_error *error)
{
    const gf_span text = gf_records_text(records, column);
    if (text.size > 0 && (gf_span_has(text, ':')
                              ? gf_parse_clock(text, seconds)
                              : gf_span_ends_nocase(text, "s") && gf_parse_seconds(text, seconds)))
        return true;
    if (!gf_records_number(records, column, seconds, error))
        return false;
    const gf_column *cell = &records->columns.items[column];
    if (seconds_per_unit == 1 && cell->seconds_per_unit == 0 && *cell->unit &&
        gf_name_is(gf_span_of(cell->unit), "frame|frames|tick|ticks|step|steps|h|hours"))
        return gf_fail_at(error, gf_records_place(records, column),
                          "column %s is in %s; a time must be in s, ms, us, ns or min",
                          cell->name.data, cell->unit);
    *seconds = gf_in_seconds(*seconds, cell->seconds_per_unit > 0 ? cell->seconds_per_unit
                                                                  : seconds_per_unit);
    return isfinite(*seconds) || gf_fail_at(error, gf_records_place(records, column),
                                            "the time in column %s is too large", cell->name.data);
}
