/* Saying what was read: the ledger's entry for a log, and the warnings about its columns. */
#include "core/common_findings.h"
#include "input/columns/columns_state.h"

static bool is_unused(const gf_columns *columns, int column)
{
    int first;
    const bool has_own_parts =
        gf_records_vector(columns->records, column, &first) > 0 && first != column;
    return !has_own_parts && !gf_column_is_used(columns, column);
}

static const char *clock_name(gf_clock_source source)
{
    return source == GF_CLOCK_OF_PREFIX    ? "the log's prefix"
           : source == GF_CLOCK_OF_COUNTER ? "the prefix's frame counter"
           : source == GF_CLOCK_OF_ROWS    ? "the row number"
                                           : NULL;
}

static void enter_role(const gf_columns *columns, int role, gf_ledger_entry *entry)
{
    const gf_clock *clock = &columns->clock;
    const char *counted = role == clock->role ? clock_name(clock->source) : NULL;
    if (!counted && !gf_columns_found(columns, role))
        return;
    const bool is_clock = role == clock->role || role == clock->duration_role;
    gf_ledger_column column = {gf_spec_of(columns, role)->role, counted,
                               gf_arena_text(entry->arena, gf_role_unit(columns, role)),
                               columns->roles[role].binding.how,
                               is_clock && !clock->unit_is_stated && clock->unit != 1};
    if (counted)
        column.how = clock->counts_frames ? GF_GIVEN : GF_GUESSED;
    else
        column.name = gf_arena_text(entry->arena, gf_columns_name(columns, role).text);
    entry->columns[entry->column_count++] = column;
}

static void enter(const gf_columns *columns, gf_ledger_entry *entry)
{
    const gf_records *records = columns->records;
    const size_t count = gf_records_column_count(records);
    entry->format = gf_records_format(records);
    entry->rows = columns->rows;
    entry->skipped_rows = gf_records_left_out(records);
    entry->column_count = entry->unused_count = 0;
    entry->columns =
        gf_arena_alloc(entry->arena, ((size_t)columns->role_count + 1) * sizeof *entry->columns);
    entry->unused_columns = gf_arena_alloc(entry->arena, count * sizeof *entry->unused_columns);
    if (entry->arena->failed)
        return;
    for (int role = 0; role < columns->role_count; role++)
        enter_role(columns, role, entry);
    if (columns->group_column >= 0)
        entry->columns[entry->column_count++] = (gf_ledger_column){
            "group", gf_arena_text(entry->arena, gf_records_name(records, columns->group_column))};
    for (int column = 0; column < (int)count; column++)
        if (is_unused(columns, column))
            entry->unused_columns[entry->unused_count++] =
                gf_arena_text(entry->arena, gf_records_name(records, column));
}

static void warn_of_time_unit(const gf_columns *columns, gf_findings *findings)
{
    const gf_clock *clock = &columns->clock;
    if (clock->suspect_step == 0)
        return;
    const char *unit = gf_clock_unit_name(clock);
    gf_findings_add(findings, GF_FINDING(SUSPECT_TIME_UNIT),
                    GF_EVIDENCE(GF_FIGURE("interval", clock->suspect_step), GF_WORD("unit", unit)),
                    "The times in %s name no unit, and are %.4g apart, which is too far for "
                    "seconds. They were read as %s.\n%s",
                    gf_source_name(&columns->source), clock->suspect_step, unit,
                    columns->timeline.idle ? "Put the unit in the header, as in time_ms."
                    : clock->suspect_step == 1
                        ? "Say which unit they are in, as in `time_unit=frames`."
                        : "Say which unit they are in, as in `time_unit=ms`.");
}

static void warn_of_units(const gf_columns *columns, gf_findings *findings)
{
    for (int role = 0; role < columns->role_count; role++) {
        const double *factors = columns->roles[role].factors;
        if (factors[0] * factors[1] * factors[2] * factors[3] == 0)
            gf_findings_add(findings, GF_FINDING(UNKNOWN_UNIT),
                            GF_EVIDENCE(GF_WORD("unit", gf_role_unit(columns, role))),
                            "Column %s is in '%s', which cannot be converted, so its numbers were "
                            "taken as they stand.\nGive lengths in m, cm or mm, and angles in deg "
                            "or rad, or name no unit.",
                            gf_columns_name(columns, role).text, gf_role_unit(columns, role));
    }
}

void gf_account_for(const gf_columns *columns, gf_findings *findings)
{
    gf_ledger_entry *entry = gf_source_entry(&columns->source);
    if (entry)
        enter(columns, entry);
    gf_records_findings(columns->records, findings);
    warn_of_time_unit(columns, findings);
    warn_of_units(columns, findings);
}

void gf_columns_doubt(const gf_columns *columns, int role, gf_findings *findings, const char *why)
{
    const gf_column_spec *spec = gf_spec_of(columns, role);
    if (!gf_columns_found(columns, role) || columns->roles[role].binding.how != GF_GUESSED)
        return;
    const gf_short_text name = gf_columns_name(columns, role),
                        parameter = gf_column_parameter(spec);
    gf_findings_add(findings, GF_FINDING(DOUBTFUL_COLUMN),
                    GF_EVIDENCE(GF_WORD("role", spec->role), GF_WORD("column", name.text)),
                    "Column %s was taken for the %s, but %s.\nName the right one with `%s`%s.",
                    name.text, spec->role, why, parameter.text,
                    spec->required ? ""
                                   : gf_format_short(", or give `%s=none`", parameter.text).text);
}

void gf_columns_miss(const gf_columns *columns, int role, gf_findings *findings,
                     const char *consequence)
{
    if (gf_columns_found(columns, role) || gf_columns_was_chosen(columns, role))
        return;
    gf_short_text unused = {""};
    const char *first = NULL;
    for (int column = 0; column < (int)gf_records_column_count(columns->records); column++) {
        const char *name = gf_records_name(columns->records, column);
        if (is_unused(columns, column) && strlen(unused.text) < 120) {
            unused = gf_format_short("%s%s%.40s", unused.text, first ? ", " : "", name);
            first = first ? first : name;
        }
    }
    const gf_column_spec *spec = gf_spec_of(columns, role);
    const gf_short_text parameter = gf_column_parameter(spec);
    const bool alone = first && strcmp(first, unused.text) == 0;
    if (first)
        gf_findings_add(findings, GF_FINDING(MISSING_COLUMN),
                        GF_EVIDENCE(GF_WORD("role", spec->role)),
                        "%s has no column for the %s, so %s. Not used: %s.\nIf one of those holds "
                        "it, name it with `%s%s%s`; if not, give `%s=none`.",
                        gf_source_name(&columns->source), spec->role, consequence, unused.text,
                        parameter.text, alone ? "=" : "", alone ? first : "", parameter.text);
}
