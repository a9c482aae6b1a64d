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
static const char *const column_names[] = {"weight", "difficulty|miss_rate|miss",
                                           "caught_rate|catch_rate", "name|anomaly|id"};
enum { NAME = 3 };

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

static bool read_anomaly(const gf_records *records, gf_corridor_anomaly *anomaly, gf_error *error)
{
    const int name = gf_records_find(records, column_names[NAME]);
    if (gf_records_has(records, name))
        copy_name(anomaly, gf_records_text(records, name));
    for (size_t i = 0; anomaly_fields[i].name; i++) {
        const int column = gf_records_find(records, column_names[i]);
        double number;
        if (!gf_records_has(records, column))
            continue;
        if (!gf_records_number(records, column, &number, error))
            return false;
        gf_field_set(&anomaly_fields[i], anomaly, gf_real_value(number));
        if (!gf_field_check(&anomaly_fields[i], anomaly, error)) {
            gf_error_locate(error, gf_records_place(records, column));
            return false;
        }
    }
    return true;
}

/* A misspelt column would otherwise leave a default in place without a word. */
static bool check_columns(const gf_records *records, gf_findings *findings, gf_error *error)
{
    int column;
    if (!gf_records_require(records, NULL, "name|anomaly|id|weight|difficulty|miss_rate|miss", NULL,
                            &column, error))
        return false;
    for (column = 0; (size_t)column < gf_records_column_count(records); column++) {
        bool used = false;
        for (size_t i = 0; i < GF_COUNT(column_names); i++)
            used |= gf_records_find(records, column_names[i]) == column;
        const char *name = gf_records_name(records, column);
        if (!used && *name)
            gf_findings_add(findings, GF_CORRIDOR_FINDING(IGNORED_COLUMN),
                            GF_EVIDENCE(GF_WORD("column", name)),
                            "The pool's column '%s' is not read.\n"
                            "The columns are name, weight, difficulty and caught_rate.",
                            name);
    }
    return true;
}

static bool read_anomalies(gf_records *records, gf_corridor_pool *pool, gf_error *error)
{
    gf_read read;
    for (pool->count = 0; (read = gf_records_next(records, error)) == GF_READ_OK; pool->count++) {
        if (pool->count == GF_CORRIDOR_MAX_ANOMALIES)
            return gf_fail_at(error, gf_records_place(records, -1),
                              "the pool has more than %d anomalies", GF_CORRIDOR_MAX_ANOMALIES);
        pool->anomalies[pool->count] = numbered_anomaly(pool->count);
        if (!read_anomaly(records, &pool->anomalies[pool->count], error))
            return false;
    }
    return read == GF_READ_END;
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
    gf_records *records = text ? gf_records_adopt(text, GF_RECORDS_DETECT, error) : NULL;
    bool ok =
        records && read_anomalies(records, pool, error) && check_columns(records, findings, error);
    if (ok && !check_pool(pool, error)) {
        gf_error_locate(error, (gf_place){gf_records_place(records, -1).name});
        ok = false;
    }
    if (ok)
        gf_records_findings(records, findings);
    gf_records_close(records);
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
