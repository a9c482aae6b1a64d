/* Records from JSON. */
#include "input/records_state.h"

#include <stdio.h>

enum { LONGEST_PATH = 128 };

/* Keys usually come in the same order in every record, so the search starts after the last one. */
static gf_column *column_named(gf_records *records, const char *name, size_t *guess,
                               gf_error *error)
{
    const size_t count = records->columns.count;
    for (size_t tried = 0, at = *guess; tried < count; tried++, at++) {
        at = at < count ? at : 0;
        if (strcmp(records->columns.items[at].name, name) == 0) {
            *guess = at + 1;
            return &records->columns.items[at];
        }
    }
    return gf_records_add_column(records, gf_span_of(name), error);
}

static void fill(gf_column *column, const cJSON *value)
{
    column->node = value->type == cJSON_NULL ? NULL : value;
    column->text = value->type == cJSON_String  ? gf_span_trim(gf_span_of(value->valuestring))
                   : value->type == cJSON_True  ? gf_span_of("true")
                   : value->type == cJSON_False ? gf_span_of("false")
                                                : gf_span_of("");
}

static bool flatten(gf_records *records, const cJSON *parent, const char *path, size_t *guess,
                    gf_error *error)
{
    int index = 0;
    for (const cJSON *value = parent->child; value; value = value->next, index++) {
        char joined[LONGEST_PATH];
        if (path && value->string)
            snprintf(joined, sizeof joined, "%.60s.%.60s", path, value->string);
        else if (path && index < 4)
            snprintf(joined, sizeof joined, "%.60s.%c", path, "xyzw"[index]);
        else if (path)
            break;
        else if (!value->string)
            snprintf(joined, sizeof joined, "%d", index + 1);
        const char *name = path || !value->string ? joined : value->string;

        if (value->child) {
            if (!flatten(records, value, name, guess, error))
                return false;
        } else if (*name) {
            gf_column *column = column_named(records, name, guess, error);
            if (!column)
                return false;
            fill(column, value);
        }
    }
    return true;
}

static gf_read read_streamed(gf_records *records, gf_error *error)
{
    for (size_t i = 0; i < records->columns.count; i++) {
        records->columns.items[i].node = NULL;
        records->columns.items[i].text = (gf_span){0};
    }
    const gf_read read = gf_json_stream_next(&records->json, error);
    records->cut_at_line = records->json.cut_at_line;
    if (read != GF_READ_OK)
        return read;

    const cJSON *record = records->json.record.root;
    size_t guess = 0;
    records->named |= cJSON_IsObject(record);
    const bool ok = cJSON_IsObject(record) || cJSON_IsArray(record)
                        ? flatten(records, record, NULL, &guess, error)
                        : gf_json_fail(&records->json.record, record, error,
                                       "a record must be an object or an array");
    return ok ? GF_READ_OK : GF_READ_FAILED;
}

/* Each column walks down its own array. */
static gf_read read_columnar(gf_records *records, gf_error *error)
{
    (void)error; /* the lengths were checked at the start */
    if (records->columns.count == 0 || !records->columns.items[0].upcoming)
        return GF_READ_END;
    for (size_t i = 0; i < records->columns.count; i++) {
        gf_column *column = &records->columns.items[i];
        fill(column, column->upcoming);
        column->upcoming = column->upcoming->next;
    }
    return GF_READ_OK;
}

static bool start_columnar(gf_records *records, gf_error *error)
{
    gf_json *json = &records->json.record;
    if (!gf_json_read(records->text, json, error))
        return false;
    const cJSON *first = NULL;
    for (const cJSON *member = json->root->child; member; member = member->next) {
        if (!cJSON_IsArray(member))
            continue;
        first = first ? first : member;
        if (cJSON_GetArraySize(member) != cJSON_GetArraySize(first))
            return gf_json_fail(
                json, member, error,
                "%.60s has %d values and %.60s has %d; columns must be equally long",
                member->string, cJSON_GetArraySize(member), first->string,
                cJSON_GetArraySize(first));
        gf_column *column = gf_records_add_column(records, gf_span_of(member->string), error);
        if (!column)
            return false;
        column->upcoming = member->child;
    }
    records->named = true;
    records->read = read_columnar;
    return true;
}

bool gf_records_start_json(gf_records *records, gf_span head, gf_error *error)
{
    if (gf_json_is_columnar(head))
        return start_columnar(records, error);
    records->read = read_streamed;
    return gf_json_stream_open(&records->json, records->text, error);
}
