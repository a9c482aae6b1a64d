/* Which column has which role: as the user chose, else by its name, else by its place. */
#include "input/columns/columns_state.h"
#include "input/records/keyed_line.h"

gf_binding gf_columns_binding(const gf_columns *columns, int role)
{
    return columns->roles[role].binding;
}

bool gf_columns_found(const gf_columns *columns, int role)
{
    return columns->roles[role].binding.count > 0;
}

void gf_columns_bind(gf_columns *columns, int role, gf_binding binding)
{
    columns->roles[role].binding = binding;
}

void gf_columns_set_quantity(gf_columns *columns, int role, gf_quantity quantity)
{
    columns->roles[role].quantity = quantity;
}

int gf_first_column(const gf_columns *columns, int role)
{
    for (int i = 0; i < 4; i++)
        if (columns->roles[role].binding.at[i] >= 0)
            return columns->roles[role].binding.at[i];
    return -1;
}

static bool binds(gf_binding binding, int column)
{
    for (int i = 0; i < 4; i++)
        if (binding.at[i] == column)
            return true;
    return false;
}

bool gf_column_is_used(const gf_columns *columns, int column)
{
    for (int role = 0; role < columns->role_count; role++)
        if (binds(columns->roles[role].binding, column))
            return true;
    return column == columns->group_column;
}

static gf_binding with_stem(const gf_columns *columns, gf_span stem, const char *components)
{
    gf_binding found = {{-1, -1, -1, -1}, .is_vector = true, .how = GF_NAMED};
    gf_span rest = gf_span_of(components ? components : "x|y|z"), component;
    for (int i = 0; i < 4 && gf_span_split(&rest, '|', &component); i++) {
        found.at[i] =
            gf_records_find(columns->records, gf_format_short("%.*s%.*s|%.*s%.*s", GF_QUOTE(stem),
                                                              GF_QUOTE(component),
                                                              GF_QUOTE(component), GF_QUOTE(stem))
                                                  .text);
        found.count += found.at[i] >= 0;
    }
    return found;
}

gf_binding gf_columns_find_vector(const gf_columns *columns, const char *stems,
                                  const char *components)
{
    for (gf_span rest = gf_span_of(stems), stem; gf_span_split(&rest, '|', &stem);) {
        const gf_binding found = with_stem(columns, stem, components);
        if (found.count > 0)
            return found;
    }
    return GF_UNBOUND;
}

static gf_binding consecutive(int first, int count, gf_provenance how)
{
    gf_binding binding = {{-1, -1, -1, -1}, count, count > 1, how};
    for (int i = 0; i < count; i++)
        binding.at[i] = first + i;
    return binding;
}

/* A cell that holds a whole vector stands for its components. */
static gf_binding whole_cell(const gf_columns *columns, const gf_column_spec *spec, int column,
                             gf_provenance how)
{
    int first = column;
    const int parts =
        column >= 0 && spec->stems ? gf_records_vector(columns->records, column, &first) : 0;
    return parts > 0 && first != column ? consecutive(first, parts, how)
                                        : gf_binding_of(column, how);
}

static bool refuse_missing(const gf_columns *columns, const char *names, const char *parameter,
                           gf_error *error)
{
    int column;
    if (gf_records_require(columns->records, NULL, names, gf_format_short("`%s`", parameter).text,
                           &column, error))
        gf_error_set(error, GF_BAD_INPUT, "%s: column %s has another role; choose one with `%s`",
                     gf_source_name(&columns->source), gf_records_name(columns->records, column),
                     parameter);
    return false;
}

static int chosen_column(const gf_columns *columns, const char *chosen)
{
    const int named = gf_records_find(columns->records, chosen);
    return named >= 0 ? named : gf_records_numbered(columns->records, chosen);
}

/* "2,3,4" or "px,py,pz"; unbound unless each is there. */
static gf_binding listed(const gf_columns *columns, const char *chosen)
{
    gf_binding found = {{-1, -1, -1, -1}, .is_vector = true};
    for (gf_span rest = gf_span_of(chosen), name; gf_span_split(&rest, ',', &name); found.count++)
        if (found.count == 4 || (found.at[found.count] = chosen_column(
                                     columns, gf_format_short("%.*s", GF_QUOTE(name)).text)) < 0)
            return GF_UNBOUND;
    return found;
}

static const char *choice_for(const gf_columns *columns, int role)
{
    const gf_reading *reading = gf_source_reading(&columns->source);
    const gf_short_text parameter = gf_column_parameter(gf_spec_of(columns, role));
    if (columns->request.chosen[role] || !reading || !reading->column_parameters)
        return columns->request.chosen[role];
    for (size_t i = 0; reading->column_parameters[i]; i++)
        if (strcmp(reading->column_parameters[i], parameter.text) == 0)
            return reading->options->columns[i];
    return NULL;
}

bool gf_columns_was_chosen(const gf_columns *columns, int role)
{
    return choice_for(columns, role) != NULL;
}

static bool bind_chosen(gf_columns *columns, int role, const char *chosen, gf_error *error)
{
    const gf_column_spec *spec = gf_spec_of(columns, role);
    gf_binding found = whole_cell(columns, spec, chosen_column(columns, chosen), GF_GIVEN);
    if (found.count == 0 && spec->stems)
        found = strchr(chosen, ',') ? listed(columns, chosen)
                                    : with_stem(columns, gf_span_of(chosen), spec->components);
    found.how = GF_GIVEN;
    gf_columns_bind(columns, role, found);
    return found.count > 0 || gf_name_is(gf_span_of(chosen), "none") ||
           refuse_missing(columns, chosen, gf_column_parameter(spec).text, error);
}

static gf_binding time_by_name(const gf_columns *columns)
{
    const gf_records *records = columns->records;
    int column = gf_records_find(records, GF_TIME_NAMES);
    const bool has_rate = !isnan(columns->options->sample_rate);
    if (column < 0 && has_rate && !columns->request.type->counts_own_frames)
        column = gf_records_find(records, "frame|frames|tick|ticks");
    if (column >= 0 || has_rate || gf_records_form_of(records) != GF_RECORDS_KEYED)
        return gf_binding_of(column, GF_NAMED);
    return gf_binding_of(gf_records_find(records, GF_OPENING_NUMBER), GF_GUESSED);
}

static gf_binding by_name(const gf_columns *columns, const gf_column_spec *spec)
{
    const gf_records *records = columns->records;
    int column = spec->names ? gf_records_find(records, spec->names) : -1;
    if (column < 0 && spec->quantity == GF_TIME)
        return time_by_name(columns);
    if (column >= 0)
        return whole_cell(columns, spec, column, GF_NAMED);
    const gf_binding vector =
        spec->stems ? gf_columns_find_vector(columns, spec->stems, spec->components) : GF_UNBOUND;
    if (vector.count > 0 || !spec->guesses)
        return vector;
    return whole_cell(columns, spec, gf_records_find(records, spec->guesses), GF_GUESSED);
}

static bool is_free(const gf_columns *columns, gf_binding binding)
{
    for (int i = 0; i < 4; i++)
        if (binding.at[i] >= 0 && gf_column_is_used(columns, binding.at[i]))
            return false;
    return true;
}

static bool has_vectors(const gf_records *records)
{
    for (int column = 0; column < (int)gf_records_column_count(records); column++)
        if (gf_records_is_part(records, column))
            return true;
    return false;
}

/* Printed vectors show where one field ends, so each role takes the first free one that suits it.
 */
static gf_binding among_vectors(const gf_columns *columns, const gf_column_spec *spec)
{
    const gf_records *records = columns->records;
    for (int column = 0; column < (int)gf_records_column_count(records); column++) {
        int first;
        const int parts = gf_records_vector(records, column, &first);
        const gf_binding field =
            parts > 0 ? consecutive(first, parts, GF_GUESSED) : gf_binding_of(column, GF_GUESSED);
        if (!gf_records_is_part(records, column) && (parts > 0) == (spec->stems != NULL) &&
            is_free(columns, field))
            return field;
    }
    return GF_UNBOUND;
}

static gf_binding by_place(const gf_columns *columns, const gf_column_spec *spec)
{
    if (has_vectors(columns->records))
        return among_vectors(columns, spec);
    const int left = (int)gf_records_column_count(columns->records) - spec->field + 1;
    const int width = spec->width > 1 ? spec->width : 1;
    const gf_binding field = consecutive(spec->field - 1, left < width ? left : width, GF_GUESSED);
    return left > 0 && is_free(columns, field) ? field : GF_UNBOUND;
}

static bool bind_group(gf_columns *columns, gf_error *error)
{
    const gf_short_text name = gf_format_short("%.*s", GF_QUOTE(columns->timeline.group_column));
    columns->group_column =
        columns->timeline.group_column.data ? chosen_column(columns, name.text) : -1;
    return !columns->timeline.group_column.data || columns->group_column >= 0 ||
           refuse_missing(columns, name.text, "group_by", error);
}

bool gf_bind_roles(gf_columns *columns, gf_error *error)
{
    const bool named = gf_records_have_names(columns->records);
    const char *choices[GF_MAX_ROLES] = {0};
    bool ok = bind_group(columns, error);
    columns->known_columns = gf_records_column_count(columns->records);
    for (int role = 0; role < columns->role_count; role++) {
        columns->roles[role] =
            (gf_role){{{-1, -1, -1, -1}, .how = GF_NAMED}, gf_spec_of(columns, role)->quantity};
        choices[role] = choice_for(columns, role);
        ok = ok && (!choices[role] || bind_chosen(columns, role, choices[role], error));
    }
    for (int role = 0; role < columns->role_count; role++) {
        const gf_column_spec *spec = gf_spec_of(columns, role);
        if (choices[role] || (!named && spec->field == 0))
            continue;
        const gf_binding found = named ? by_name(columns, spec) : by_place(columns, spec);
        if (found.count > 0 && (found.how == GF_NAMED || is_free(columns, found)))
            gf_columns_bind(columns, role, found);
    }
    ok = ok && (!columns->request.bind ||
                columns->request.bind(columns->request.context, columns, error));
    gf_find_factors(columns);
    return ok;
}

bool gf_columns_require(const gf_columns *columns, int role, gf_error *error)
{
    const gf_column_spec *spec = gf_spec_of(columns, role);
    const gf_short_text parameter = gf_column_parameter(spec);
    const int column = gf_first_column(columns, role);
    const char *chosen = choice_for(columns, role);
    if (column >= 0)
        return (chosen && gf_is_digit(*chosen)) ||
               gf_records_refuse_twin(columns->records, column,
                                      gf_format_short("`%s`", parameter.text).text, error);
    if (spec->quantity != GF_TIME)
        return refuse_missing(columns, spec->names ? spec->names : "x", parameter.text, error);
    if (columns->clock.source != GF_NO_CLOCK)
        return true;
    refuse_missing(columns, "t", parameter.text, error);
    if (gf_records_column_count(columns->records) > 0 && !columns->timeline.idle) {
        const gf_error missing = *error;
        gf_error_set(error, GF_BAD_INPUT, "%s, or if the log has no time give `sample_rate`",
                     missing.message);
    }
    return false;
}

gf_short_text gf_columns_name(const gf_columns *columns, int role)
{
    gf_short_text names = {""};
    for (int i = 0; i < 4; i++) {
        const int column = columns->roles[role].binding.at[i];
        if (column >= 0)
            names = gf_format_short("%s%s%.56s", names.text, *names.text ? ", " : "",
                                    gf_records_name(columns->records, column));
    }
    return names;
}
