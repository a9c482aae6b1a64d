/* Opening a log, and reading its rows. */
#include "core/text/number.h"
#include "input/columns/columns_state.h"
#include "input/records/table_layout.h"

#include <stdlib.h>

enum { PREVIEW_ROWS = 256 };

static bool start_records(gf_columns *columns, gf_text *text, gf_error *error)
{
    const char *separator = columns->options->separator;
    gf_records_options options = {.header_line = columns->options->header_line,
                                  .sparse = columns->request.type->sparse,
                                  .rewinds = true};
    options.separator = (char)(separator ? gf_separator_named(separator) : '\0');
    if (!gf_records_form_named(columns->request.format, &options.form, error) ||
        (separator && !options.separator &&
         !gf_fail(error, "separator cannot be '%.60s'; it takes one character, tab or space",
                  separator))) {
        gf_text_close(text);
        return false;
    }
    columns->records = gf_records_start(text, options, error);
    return columns->records != NULL;
}

static bool rebind_if_needed(gf_columns *columns, gf_error *error)
{
    return columns->known_columns == gf_records_column_count(columns->records) ||
           (gf_bind_roles(columns, error) && gf_clock_choose(columns, error));
}

/* A first look at the rows finds the columns that come late, and the unit of the times. What is
 * wrong in them is met again in the reading. */
static bool preview(gf_columns *columns, gf_error *error)
{
    double steps[PREVIEW_ROWS], previous = GF_NULL;
    size_t count = 0;
    bool wanted = columns->request.preview != NULL;
    gf_error ignored;
    gf_read read = GF_READ_OK;
    int row = 0;
    for (; row < PREVIEW_ROWS && (read = gf_records_next(columns->records, error)) == GF_READ_OK;
         row++) {
        if (!rebind_if_needed(columns, &ignored) || !gf_clock_choose(columns, &ignored) ||
            !gf_clock_read(columns, &ignored))
            continue;
        const double now =
            columns->clock.source == GF_CLOCK_OF_DURATIONS ? columns->clock.sum : columns->time;
        const double step =
            now - (columns->clock.source == GF_CLOCK_OF_DURATIONS ? columns->time : previous);
        if (step > 0)
            steps[count++] = step;
        previous = gf_or_default(now, previous);
        wanted = wanted && columns->request.preview(columns->request.context, columns);
    }
    if (read == GF_READ_FAILED && row == 0)
        return false;
    gf_records_rewind(columns->records);
    if (!gf_bind_roles(columns, error) || !gf_clock_choose(columns, error))
        return false;
    gf_clock_settle(columns, steps, count);
    return true;
}

static bool require_all(const gf_columns *columns, gf_error *error)
{
    for (int role = 0; role < columns->role_count; role++)
        if (gf_spec_of(columns, role)->required && !gf_columns_require(columns, role, error))
            return false;
    return true;
}

gf_columns *gf_columns_adopt(gf_text *text, const gf_log_request *request, gf_error *error)
{
    gf_columns *columns = calloc(1, sizeof *columns);
    if (!columns) {
        gf_text_close(text);
        (void)gf_fail_memory(error);
        return NULL;
    }
    const gf_log_type *type = request->type;
    columns->source = *gf_text_source(text);
    columns->request = *request;
    columns->known_columns = SIZE_MAX;
    columns->options = gf_options_apply_to(&columns->source, type)
                           ? gf_source_options(&columns->source)
                           : &gf_automatic_reading;
    columns->clock =
        (gf_clock){.role = gf_log_type_role(type, GF_TIME), .duration_role = -1, .unit = 1};
    for (; type->columns[columns->role_count].role; columns->role_count++)
        if (type->columns[columns->role_count].adds_up_to_time)
            columns->clock.duration_role = columns->role_count;
    gf_timeline_open(&columns->timeline, &columns->source, type);

    /* In any form but a table, a column may first appear at the very end. */
    if (start_records(columns, text, error) && preview(columns, error) &&
        (gf_records_form_of(columns->records) != GF_RECORDS_TABLE || require_all(columns, error)))
        return columns;
    gf_records_close(columns->records);
    gf_timeline_close(&columns->timeline);
    free(columns);
    return NULL;
}

gf_columns *gf_columns_open(const gf_source *source, const gf_log_request *request, gf_error *error)
{
    gf_text *text = gf_text_open(source, error);
    return text ? gf_columns_adopt(text, request, error) : NULL;
}

void gf_columns_close(gf_columns *columns, gf_findings *findings)
{
    if (!columns)
        return;
    gf_account_for(columns, findings);
    gf_records_close(columns->records);
    gf_timeline_close(&columns->timeline);
    free(columns);
}

const gf_records *gf_columns_records(const gf_columns *columns)
{
    return columns->records;
}

gf_timeline *gf_columns_timeline(gf_columns *columns)
{
    return &columns->timeline;
}

/* ---- Rows */

static gf_row_fate enter_group(gf_columns *columns, gf_error *error)
{
    gf_span group = gf_records_text(columns->records, columns->group_column);
    gf_digits digits;
    double number;
    if (group.size == 0 && gf_records_has(columns->records, columns->group_column)) {
        if (!gf_records_number(columns->records, columns->group_column, &number, error))
            return GF_ROW_FAILED;
        digits = gf_format_exact(number);
        group = gf_span_of(digits.text);
    }
    if (group.size > 0)
        return gf_timeline_enter(&columns->timeline, group, error);
    if (gf_records_form_of(columns->records) == GF_RECORDS_TABLE)
        gf_records_drop(columns->records);
    else
        gf_records_skip(columns->records);
    return GF_ROW_PASSED;
}

static gf_row_fate take_row(gf_columns *columns, gf_error *error)
{
    if (!rebind_if_needed(columns, error))
        return GF_ROW_FAILED;
    const gf_row_fate in_group =
        columns->group_column < 0 ? GF_ROW_KEPT : enter_group(columns, error);
    if (in_group != GF_ROW_KEPT)
        return in_group;
    if (!gf_clock_read(columns, error))
        return GF_ROW_FAILED;
    if (columns->request.type->chooses_own_rows)
        return GF_ROW_KEPT;
    const gf_row_fate fate = gf_timeline_take(&columns->timeline, columns->time, error);
    if (fate == GF_ROW_FAILED)
        gf_error_locate(error, gf_columns_place(columns, columns->clock.role));
    return fate;
}

gf_read gf_columns_next(gf_columns *columns, gf_error *error)
{
    gf_read read;
    while ((read = gf_records_next(columns->records, error)) == GF_READ_OK) {
        const gf_row_fate fate = take_row(columns, error);
        columns->rows += fate == GF_ROW_KEPT;
        if (fate == GF_ROW_KEPT || fate == GF_ROW_FAILED)
            return fate == GF_ROW_KEPT ? GF_READ_OK : GF_READ_FAILED;
        if (fate == GF_ROWS_OVER)
            break;
    }
    return read != GF_READ_FAILED &&
                   (columns->request.type->chooses_own_rows ||
                    gf_timeline_finish(&columns->timeline, error)) &&
                   require_all(columns, error)
               ? GF_READ_END
               : GF_READ_FAILED;
}

bool gf_columns_has(const gf_columns *columns, int role)
{
    const gf_binding *binding = &columns->roles[role].binding;
    return binding->count > 0 &&
           gf_records_has(columns->records,
                          binding->at[0] >= 0 ? binding->at[0] : gf_first_column(columns, role));
}

gf_span gf_columns_text(const gf_columns *columns, int role)
{
    return gf_records_text(columns->records, columns->roles[role].binding.at[0]);
}

static bool read_component(const gf_columns *columns, int role, int component, double *number,
                           gf_error *error)
{
    const gf_role *bound = &columns->roles[role];
    const int column = bound->binding.at[component];
    const double limit =
        gf_spec_of(columns, role)->limit > 0 ? gf_spec_of(columns, role)->limit : 1e100;
    const bool is_clock = role == columns->clock.role || role == columns->clock.duration_role;
    if (bound->quantity == GF_TIME || bound->quantity == GF_DURATION
            ? !gf_records_seconds(columns->records, column, is_clock ? columns->clock.unit : 1,
                                  number, error)
            : !gf_records_number(columns->records, column, number, error))
        return false;
    *number *= bound->factors[component] > 0 ? bound->factors[component] : 1;
    return fabs(*number) <= limit ||
           gf_fail_at(error, gf_records_place(columns->records, column),
                      "column %s holds %g; the limit is %g either way",
                      gf_records_name(columns->records, column), *number, limit);
}

bool gf_columns_number(const gf_columns *columns, int role, double *number, gf_error *error)
{
    for (int i = 0; i < 4; i++)
        if (columns->roles[role].binding.at[i] >= 0)
            return read_component(columns, role, i, number, error);
    return gf_columns_require(columns, role, error) && gf_columns_seconds(columns, number, error);
}

bool gf_columns_vector(const gf_columns *columns, int role, double *components, gf_error *error)
{
    for (int i = 0; i < 4; i++)
        if (columns->roles[role].binding.at[i] >= 0 &&
            !read_component(columns, role, i, &components[i], error))
            return false;
    return !gf_spec_of(columns, role)->required || gf_columns_found(columns, role) ||
           gf_columns_require(columns, role, error);
}

gf_place gf_columns_place(const gf_columns *columns, int role)
{
    return gf_records_place(columns->records, role < 0 ? -1 : gf_first_column(columns, role));
}

bool gf_columns_is_other_event(const gf_columns *columns, int role)
{
    const bool table = gf_records_form_of(columns->records) == GF_RECORDS_TABLE;
    for (int other = 0; table && other < columns->role_count; other++)
        if (other != columns->clock.role && gf_spec_of(columns, other)->required &&
            gf_columns_has(columns, other))
            return false;
    return !gf_columns_has(columns, role);
}

void gf_columns_skip(gf_columns *columns)
{
    columns->rows--;
    gf_records_skip(columns->records);
}

void gf_columns_drop(gf_columns *columns)
{
    columns->rows--;
    gf_records_drop(columns->records);
}
