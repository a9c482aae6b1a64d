/* Records from JSON: streamed, among the messages of a log, or as an object of arrays. */
#include "input/json/json_scan.h"
#include "input/records/records_state.h"

#include <stdio.h>

enum { LONGEST_VECTOR = 4 };

static inline void fill(gf_column *column, const cJSON *value)
{
    column->node = value->type == cJSON_NULL ? NULL : value;
    column->text = value->type == cJSON_String  ? gf_span_trim(gf_span_of(value->valuestring))
                   : value->type == cJSON_True  ? gf_span_of("true")
                   : value->type == cJSON_False ? gf_span_of("false")
                                                : gf_span_of("");
}

/* Puts a value in the column `name`, or its parts in name.x, name.y and so on. */
static bool spread(gf_records *records, const char *name, const cJSON *value, gf_error *error)
{
    if (!value->child && *name) {
        gf_column *column = gf_records_claim(records, gf_span_of(name), error);
        if (column)
            fill(column, value);
        return column != NULL;
    }
    int index = 0;
    for (const cJSON *part = value->child; part && (part->string || index < LONGEST_VECTOR);
         part = part->next, index++) {
        char path[GF_LONGEST_PATH];
        if (part->string)
            snprintf(path, sizeof path, "%.60s.%.60s", name, part->string);
        else
            snprintf(path, sizeof path, "%.60s.%c", name, "xyzw"[index]);
        if (!spread(records, path, part, error))
            return false;
    }
    return true;
}

static bool take_array(gf_records *records, const cJSON *record, gf_error *error)
{
    size_t index = 0;
    for (const cJSON *item = record->child; item; item = item->next, index++) {
        char number[24];
        const bool has_heading = records->named && index < records->columns.count;
        if (!has_heading)
            snprintf(number, sizeof number, "%zu", index + 1);
        if (!spread(records, has_heading ? records->columns.items[index].name.data : number, item,
                    error))
            return false;
    }
    return true;
}

/* Keys nearly always come in the order of the columns, and then need no search. */
static bool take_in_order(gf_records *records, const cJSON *member)
{
    if (member->child || records->next_claim >= records->columns.count)
        return false;
    gf_column *column = &records->columns.items[records->next_claim];
    if (column->claimed || strcmp(column->name.data, member->string) != 0)
        return false;
    column->claimed = true;
    records->next_claim++;
    fill(column, member);
    return true;
}

static gf_read take_record(gf_records *records, gf_error *error)
{
    const cJSON *record = records->json.record.root;
    bool ok = true;
    gf_records_clear(records);
    if (record->type == cJSON_Object) {
        records->named = true;
        for (const cJSON *member = record->child; member && ok; member = member->next)
            ok = take_in_order(records, member) || spread(records, member->string, member, error);
    } else {
        ok = record->type == cJSON_Array ? take_array(records, record, error)
                                         : gf_json_fail(&records->json.record, record, error,
                                                        "a record must be an object or an array");
    }
    return ok ? GF_READ_OK : GF_READ_FAILED;
}

/* ["t", "x"], above rows that are arrays. */
static bool is_header(const cJSON *record)
{
    for (const cJSON *item = record->child; item; item = item->next)
        if (!cJSON_IsString(item) || !gf_is_letter(item->valuestring[0]))
            return false;
    return cJSON_IsArray(record) && record->child;
}

static gf_read read_streamed(gf_records *records, gf_error *error)
{
    gf_read read = gf_json_stream_next(&records->json, error);
    const bool first = !records->json_started;
    records->json_started = true;
    if (read == GF_READ_OK && first && is_header(records->json.record.root)) {
        for (const cJSON *item = records->json.record.root->child; item && !records->named;
             item = item->next)
            if (!gf_records_add_column(records, gf_span_of(item->valuestring), error))
                return GF_READ_FAILED;
        records->named = true;
        read = gf_json_stream_next(&records->json, error);
    }
    records->tally.cut_at_line = records->json.cut_at_line;
    if (read == GF_READ_OK)
        return take_record(records, error);
    gf_records_clear(records);
    return read;
}

static gf_read read_columnar(gf_records *records, gf_error *error)
{
    if (records->arrays.count == 0 || !records->arrays.items[0].upcoming)
        return GF_READ_END;
    gf_records_clear(records);
    for (size_t i = 0; i < records->arrays.count; i++) {
        gf_json_column *array = &records->arrays.items[i];
        if (!spread(records, array->name, array->upcoming, error))
            return GF_READ_FAILED;
        array->upcoming = array->upcoming->next;
    }
    return GF_READ_OK;
}

static int length_of(const cJSON *member)
{
    return cJSON_IsArray(member) ? cJSON_GetArraySize(member) : 0;
}

static bool start_columnar(gf_records *records, gf_error *error)
{
    gf_json *json = &records->json.record;
    if (!gf_json_read(records->text, json, error))
        return false;
    records->read = read_columnar;
    if (cJSON_IsArray(json->root)) /* plain numbers are one column, which has no name */
        return GF_PUSH(&records->arrays,
                       (gf_json_column){"1", json->root->child, json->root->child}) ||
               gf_fail_memory(error);

    const char *longest = "";
    int rows = 0;
    for (const cJSON *member = json->root->child; member; member = member->next) {
        if (length_of(member) > rows) {
            rows = length_of(member);
            longest = member->string;
        }
    }
    for (const cJSON *member = json->root->child; member; member = member->next) {
        const int length = length_of(member);
        if (!cJSON_IsArray(member) || (length <= LONGEST_VECTOR && rows > 2 * LONGEST_VECTOR))
            continue; /* a setting, such as "target": [0, 0, 1] */
        if (length != rows)
            return gf_json_fail(
                json, member, error,
                "%.60s has %d values and %.60s has %d; columns must be equally long",
                member->string, length, longest, rows);
        if (!GF_PUSH(&records->arrays,
                     (gf_json_column){member->string, member->child, member->child}))
            return gf_fail_memory(error);
    }
    records->named = true;
    return true;
}

bool gf_records_start_json(gf_records *records, gf_span head, gf_error *error)
{
    if (gf_json_is_columnar(head))
        return start_columnar(records, error);
    records->read = read_streamed;
    return gf_json_stream_open(&records->json, records->text, error);
}

/* The line from its first brace; empty if it has none. */
static gf_span object_in(gf_span line)
{
    const char *brace = memchr(line.data, '{', line.size);
    return gf_span_from(line, brace ? (size_t)(brace - line.data) : line.size);
}

/* The key, with its quotes, that marks an object as a record: its time, or else its first. */
static gf_span marking_key(gf_span object, bool *timed)
{
    gf_span first = {0};
    gf_token token = gf_json_token(object, 0), next;
    for (; token.kind != GF_TOKEN_END && token.kind != GF_TOKEN_BAD; token = next) {
        next = gf_json_token(object, token.end);
        if (token.kind != GF_TOKEN_STRING || !gf_token_is(next, object, ':'))
            continue;
        const gf_span key = {object.data + token.start, token.end - token.start};
        *timed = gf_name_is((gf_span){key.data + 1, key.size - 2}, GF_TIME_KEYS);
        if (*timed)
            return key;
        first = first.data ? first : key;
    }
    return first;
}

gf_line_signature gf_json_line_signature(gf_span line)
{
    const gf_span object = object_in(line);
    if (gf_json_scan(object, NULL).kind != GF_TOKEN_MARK || gf_span_starts(line, "#"))
        return (gf_line_signature){0};
    bool timed = false;
    const gf_span key = marking_key(object, &timed);
    return (gf_line_signature){gf_hash_letters(0, key), timed ? GF_LIKELY_DATA : key.size > 0};
}

static gf_read read_logged(gf_records *records, gf_error *error)
{
    gf_span line;
    gf_read read;
    while ((read = gf_text_line(records->text, &line, error)) == GF_READ_OK) {
        gf_place place = gf_text_line_place(records->text);
        gf_span object = object_in(line);
        if (gf_span_starts(line, "#") || !gf_span_contains(object, records->logged_key)) {
            if (gf_span_trim(line).size > 0)
                gf_records_skip_line(records, place.line);
            continue;
        }
        const gf_token last = gf_json_scan(object, NULL);
        if (last.kind != GF_TOKEN_MARK && gf_line_is_unended(line)) {
            records->tally.cut_at_line = place.line;
            continue;
        }
        place.column += object.data - line.data;
        object.size = last.kind == GF_TOKEN_MARK ? last.end : object.size;
        gf_records_clear(records);
        records->line = line;
        return gf_json_parse(object, place, &records->json.record, error)
                   ? take_record(records, error)
                   : GF_READ_FAILED;
    }
    return read;
}

bool gf_records_start_logged_json(gf_records *records, gf_span example, gf_error *error)
{
    bool timed;
    const gf_span key = marking_key(object_in(example), &timed);
    records->logged_key = gf_arena_copy(&records->names, key.data, key.size);
    records->read = read_logged;
    return records->logged_key || gf_fail_memory(error);
}
