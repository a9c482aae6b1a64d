/* The pool of anomalies: reading it from a table, checking it, and filling in its defaults. */
#include "core/text/utf8.h"
#include "corridor/findings.h"
#include "corridor/game/game.h"
#include "corridor/layout/columns.h"
#include "corridor/layout/fields.h"

#include <stdio.h>
#include <stdlib.h>

static const gf_field anomaly_fields[] = {
    {GF_FIELD(gf_corridor_anomaly, weight), .initial = "1", GF_RANGE(0, 1e12)},
    {GF_FIELD(gf_corridor_anomaly, difficulty), .initial = "auto", GF_RANGE(0, 1)},
    {GF_FIELD(gf_corridor_anomaly, caught_rate), .initial = "auto", GF_RANGE(0, 1)},
    {0},
};

/* The figures come in the order of anomaly_fields. */
enum { WEIGHT, DIFFICULTY, CAUGHT_RATE, NAME, ROLES };
static const gf_column_spec pool_columns[] = {
    [WEIGHT] = {"weight", "the pool's weights", GF_NUMBER_OF_ANY_UNIT, "weight"},
    [DIFFICULTY] = {"difficulty", "the pool's miss rates", GF_NUMBER_OF_ANY_UNIT,
                    "difficulty|miss_rate|miss"},
    [CAUGHT_RATE] = {"caught_rate", "the pool's caught rates", GF_NUMBER_OF_ANY_UNIT,
                     "caught_rate|catch_rate"},
    [NAME] = {"name", "the anomalies' names", GF_WORDS, "name|anomaly|id"},
    {0},
};
const gf_log_type gf_corridor_pool_log = {pool_columns, .sparse = true};

static gf_corridor_anomaly numbered_anomaly(size_t index)
{
    gf_corridor_anomaly anomaly = {.weight = 1, .difficulty = GF_AUTO, .caught_rate = GF_AUTO};
    snprintf(anomaly.name, sizeof anomaly.name, "anomaly%zu", index + 1);
    return anomaly;
}

/* As much of the name as fits, in whole characters. */
static void copy_name(gf_corridor_anomaly *anomaly, gf_span name)
{
    size_t size = 0;
    for (gf_span rest = name; rest.size > 0;) {
        gf_utf8_next(&rest);
        if (name.size - rest.size >= sizeof anomaly->name)
            break;
        size = name.size - rest.size;
    }
    if (size > 0)
        snprintf(anomaly->name, sizeof anomaly->name, "%.*s", (int)size, name.data);
}

static bool read_anomaly(const gf_columns *table, gf_corridor_anomaly *anomaly, gf_error *error)
{
    if (gf_columns_has(table, NAME))
        copy_name(anomaly, gf_columns_text(table, NAME));
    for (int role = WEIGHT; role < NAME; role++) {
        double number;
        if (!gf_columns_has(table, role))
            continue;
        if (!gf_columns_number(table, role, &number, error))
            return false;
        gf_field_set(&anomaly_fields[role], anomaly, gf_real_value(number));
        if (!gf_field_check(&anomaly_fields[role], anomaly, error)) {
            gf_error_locate(error, gf_columns_place(table, role));
            return false;
        }
    }
    return true;
}

static bool is_read(const gf_columns *table, int column)
{
    for (int role = 0; role < ROLES; role++)
        if (gf_columns_binding(table, role).at[0] == column)
            return true;
    return false;
}

static bool has_unread_number(const gf_columns *table)
{
    const gf_records *records = gf_columns_records(table);
    double number;
    gf_error ignored;
    for (int column = 0; (size_t)column < gf_records_column_count(records); column++)
        if (!is_read(table, column) && gf_records_has(records, column) &&
            gf_records_number(records, column, &number, &ignored))
            return true;
    return false;
}

/* A misspelt column would otherwise leave a default in place without a word. */
static void report_unread(const gf_columns *table, bool holds_numbers, gf_findings *findings)
{
    const gf_records *records = gf_columns_records(table);
    for (int column = 0; (size_t)column < gf_records_column_count(records); column++) {
        const char *name = gf_records_name(records, column);
        if (!is_read(table, column) && *name)
            gf_findings_add(findings, GF_CORRIDOR_FINDING(IGNORED_COLUMN),
                            GF_EVIDENCE(GF_WORD("column", name)),
                            "The pool's column '%s' is not read.\n"
                            "The columns are name, weight, difficulty and caught_rate.",
                            name);
    }
    for (int role = WEIGHT; holds_numbers && role <= DIFFICULTY; role++)
        gf_columns_miss(table, role, findings, "every anomaly has the same");
}

static bool read_anomalies(gf_columns *table, gf_corridor_pool *pool, gf_findings *findings,
                           gf_error *error)
{
    gf_read read;
    bool unread_numbers = false;
    for (pool->count = 0; (read = gf_columns_next(table, error)) == GF_READ_OK;) {
        if (pool->count == GF_CORRIDOR_MAX_ANOMALIES)
            return gf_fail_at(error, gf_columns_place(table, -1),
                              "the pool has more than %d anomalies", GF_CORRIDOR_MAX_ANOMALIES);
        pool->anomalies[pool->count] = numbered_anomaly(pool->count);
        if (!read_anomaly(table, &pool->anomalies[pool->count++], error))
            return false;
        unread_numbers |= has_unread_number(table);
    }
    if (read == GF_READ_FAILED)
        return false;
    report_unread(table, unread_numbers, findings);
    return gf_columns_found(table, WEIGHT) || gf_columns_found(table, DIFFICULTY) ||
           gf_columns_require(table, NAME, error);
}

static bool check_pool(const gf_corridor_pool *pool, gf_error *error)
{
    if (pool->count > GF_CORRIDOR_MAX_ANOMALIES)
        return gf_fail(error, "the pool has more than %d anomalies", GF_CORRIDOR_MAX_ANOMALIES);
    double total = 0;
    for (size_t i = 0; i < pool->count; i++) {
        if (!gf_fields_check(anomaly_fields, &pool->anomalies[i], error))
            return false;
        total += pool->anomalies[i].weight;
    }
    return total > 0 || gf_fail(error, "the pool needs an anomaly with a weight above 0");
}

bool gf_corridor_read_pool(const gf_source *source, gf_corridor_pool *pool, gf_findings *findings,
                           gf_error *error)
{
    gf_span head;
    gf_text *text = gf_corridor_open_table(source, "a pool of anomalies", &head, error);
    gf_columns *table =
        text ? gf_columns_adopt(text, &(gf_log_request){&gf_corridor_pool_log}, error) : NULL;
    bool ok = table && read_anomalies(table, pool, findings, error);
    if (ok && !check_pool(pool, error)) {
        gf_error_locate(error, (gf_place){gf_columns_place(table, -1).name});
        ok = false;
    }
    gf_columns_close(table, findings);
    return ok;
}

gf_corridor_pool *gf_corridor_resolve_pool(const gf_corridor_rules *rules,
                                           const gf_corridor_pool *pool, gf_error *error)
{
    if (!gf_fields_check(gf_corridor_rules_fields, rules, error) ||
        (pool && !check_pool(pool, error)))
        return NULL;
    gf_corridor_pool *resolved = malloc(sizeof *resolved);
    if (!resolved) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    resolved->count = pool ? pool->count : (size_t)rules->anomalies;
    for (size_t i = 0; i < resolved->count; i++) {
        gf_corridor_anomaly *anomaly = &resolved->anomalies[i];
        *anomaly = pool ? pool->anomalies[i] : numbered_anomaly(i);
        anomaly->difficulty = gf_or_default(anomaly->difficulty, rules->miss_rate);
        anomaly->caught_rate = gf_or_default(anomaly->caught_rate, rules->caught_rate);
    }
    return resolved;
}
