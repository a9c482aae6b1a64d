/* Records from lines such as "[12:00]LogTemp: t=0.1 x=2", among the other lines of a log. */
#include "core/number.h"
#include "core/random.h"
#include "input/records_state.h"

typedef struct {
    gf_span key, value;
} pair;

static bool is_key_character(char c)
{
    return gf_is_letter(c) || gf_is_digit(c) || c == '_' || c == '.';
}

/* A comma between two digits is a decimal comma; any other ends the value. */
static bool ends_value(gf_span line, size_t at)
{
    const char c = line.data[at];
    return gf_is_space(c) || c == ';' || c == ')' || c == '"' ||
           (c == ',' && !(at + 1 < line.size && gf_is_digit(line.data[at + 1])));
}

static bool next_pair(gf_span *rest, pair *found)
{
    for (size_t equals = 1; equals < rest->size; equals++) {
        if (rest->data[equals] != '=' || !is_key_character(rest->data[equals - 1]))
            continue;
        size_t start = equals, end = equals + 1;
        while (start > 0 && is_key_character(rest->data[start - 1]))
            start--;
        while (end < rest->size && !ends_value(*rest, end))
            end++;
        *found = (pair){{rest->data + start, equals - start},
                        {rest->data + equals + 1, end - equals - 1}};
        *rest = gf_span_from(*rest, end);
        return true;
    }
    return false;
}

/* The line from its time onwards, which leaves out any pairs in an engine's prefix. */
static gf_span from_time(gf_span line)
{
    pair found;
    for (gf_span rest = line; next_pair(&rest, &found);)
        if (gf_name_is(found.key, "t|time|timestamp|t_ms|time_ms"))
            return gf_span_from(line, (size_t)(found.key.data - line.data));
    return gf_span_of("");
}

/* A hash of the line's keys, or 0 if it cannot be a record. */
static uint64_t signature_of(gf_span line)
{
    uint64_t hash = 0;
    int pairs = 0;
    line = from_time(line);
    for (pair found; next_pair(&line, &found); pairs++)
        for (size_t i = 0; i <= found.key.size; i++) /* the '=' too */
            hash = gf_mix(hash + (unsigned char)found.key.data[i]);
    return pairs >= 2 ? hash : 0;
}

/* The signature that most keyed lines share (Boyer and Moore's majority vote). */
static uint64_t usual_signature(gf_span head)
{
    uint64_t leader = 0;
    int64_t lead = 0;
    for (gf_span line; gf_span_split(&head, '\n', &line);) {
        const uint64_t signature = signature_of(line);
        if (signature && lead == 0)
            leader = signature;
        if (signature)
            lead += signature == leader ? 1 : -1;
    }
    return lead >= 2 ? leader : 0;
}

bool gf_looks_keyed(gf_span head)
{
    return gf_span_has(head, '=') && usual_signature(head) != 0;
}

static gf_read read_keyed(gf_records *records, gf_error *error)
{
    gf_span line;
    gf_read read;
    while ((read = gf_text_line(records->text, &line, error)) == GF_READ_OK) {
        const uint64_t signature = signature_of(line);
        if (!records->keyed_signature)
            records->keyed_signature = signature;
        if (signature && signature == records->keyed_signature)
            break;
        if (gf_span_trim(line).size > 0)
            gf_records_skip(records);
    }
    if (read != GF_READ_OK)
        return read;

    gf_span rest = from_time(line);
    pair found;
    for (size_t i = 0; next_pair(&rest, &found); i++) {
        gf_column *column = i < records->columns.count
                                ? &records->columns.items[i]
                                : gf_records_add_column(records, found.key, error);
        if (!column)
            return GF_READ_FAILED;
        column->text = found.value;
        column->offset = (size_t)(found.value.data - line.data);
    }
    return GF_READ_OK;
}

bool gf_records_start_keyed(gf_records *records, gf_span head, gf_error *error)
{
    (void)error;
    records->keyed_signature = usual_signature(head);
    records->layout.decimal_comma = true; /* engines do not group digits */
    records->layout.decimal_point = true;
    records->named = true;
    records->read = read_keyed;
    return true;
}
