/* Records from lines such as "[12:00]LogTemp: t=0.1 x=2", among the other lines of a log. */
#include "input/records/column_name.h"
#include "input/records/keyed_line.h"
#include "input/records/records_state.h"

static uint64_t hash_of(const gf_pair *pair)
{
    return gf_hash_letters(gf_hash_letters(1, pair->name), pair->component);
}

static const gf_pair *time_among(const gf_pairs *pairs)
{
    for (size_t i = 0; i < pairs->count; i++) {
        gf_span name = pairs->items[i].name;
        if (gf_span_ends_nocase(name, ")") || gf_span_ends_nocase(name, "]"))
            gf_split_unit(&name);
        if (pairs->items[i].component.size == 0 && gf_name_is(name, GF_TIME_KEYS))
            return &pairs->items[i];
    }
    return NULL;
}

static gf_line_signature signature_of(gf_span line, size_t least_numbers)
{
    gf_pairs pairs;
    gf_pairs_of(line, &pairs);
    gf_line_signature kind = {0};
    size_t numbers = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        const gf_span value = pairs.items[i].value;
        kind.signature += hash_of(&pairs.items[i]);
        numbers += !gf_span_is(pairs.items[i].label, GF_OPENING_NUMBER) && value.size > 0 &&
                   (gf_is_digit(value.data[0]) || value.data[0] == '-');
    }
    if (numbers >= least_numbers && !gf_span_starts(line, "#"))
        kind.weight = time_among(&pairs) ? GF_LIKELY_DATA : 1;
    return kind;
}

gf_line_signature gf_keyed_line_signature(gf_span line)
{
    return signature_of(line, 2);
}

gf_line_signature gf_stamped_line_signature(gf_span line)
{
    gf_log_stamp stamp;
    return gf_log_stamp_of(line, &stamp) ? signature_of(line, 1) : (gf_line_signature){0};
}

static bool holds_key(const gf_pairs *pairs, size_t likely, uint64_t key)
{
    for (size_t i = 0; i < pairs->count; i++)
        if (hash_of(&pairs->items[(likely + i) % pairs->count]) == key)
            return true;
    return false;
}

static size_t usual_keys_in(const gf_keyed_state *keyed, const gf_pairs *pairs)
{
    size_t count = 0;
    for (size_t i = 0; i < keyed->usual_count; i++)
        count += holds_key(pairs, i, keyed->usual_keys[i]);
    return count;
}

static bool fill_cells(gf_records *records, gf_span line, const gf_pairs *pairs, gf_error *error)
{
    gf_records_clear(records);
    records->line = line;
    for (size_t i = 0; i < pairs->count; i++) {
        const gf_pair *pair = &pairs->items[i];
        char path[GF_LONGEST_PATH];
        gf_column *column =
            gf_records_claim(records, gf_component_name(pair->name, pair->component, path), error);
        if (!column)
            return false;
        column->text = pair->value;
        column->offset = (size_t)(pair->value.data - line.data);
        if (!column->alias && pair->label.size > pair->name.size)
            gf_records_set_alias(records, column,
                                 gf_component_name(pair->label, pair->component, path));
    }
    return true;
}

/* The words before the first value, without its label. A message that merely quotes a position has
 * others than the rows. */
static uint64_t opening_of(gf_span line, const gf_pairs *pairs)
{
    const gf_pair *first = &pairs->items[0];
    const bool labelled = first->label.size > 0 && !gf_span_is(first->label, GF_OPENING_NUMBER);
    const char *start = labelled ? first->label.data : first->value.data;
    return gf_hash_letters(0, (gf_span){line.data, (size_t)(start - line.data)});
}

static gf_read read_keyed(gf_records *records, gf_error *error)
{
    const gf_keyed_state *keyed = &records->keyed;
    gf_span line;
    gf_read read;
    while ((read = gf_text_line(records->text, &line, error)) == GF_READ_OK) {
        if (gf_span_trim(line).size == 0)
            continue;
        line = gf_records_fold(records, line);
        gf_pairs pairs;
        gf_pairs_of(line, &pairs);
        const size_t shared = gf_span_starts(line, "#") ? 0 : usual_keys_in(keyed, &pairs);
        const bool marked = shared > 0 && holds_key(&pairs, 0, keyed->required_key);
        if (marked && shared < keyed->usual_count && gf_line_is_unended(line))
            records->tally.cut_at_line = gf_records_place(records, -1).line;
        else if (2 * shared <= keyed->usual_count ||
                 (!marked && opening_of(line, &pairs) != keyed->opening))
            gf_records_skip(records);
        else if (marked)
            return fill_cells(records, line, &pairs, error) ? GF_READ_OK : GF_READ_FAILED;
        else
            gf_records_drop(records);
    }
    return read;
}

bool gf_records_start_keyed(gf_records *records, gf_span example, gf_error *error)
{
    gf_pairs pairs;
    gf_pairs_of(example, &pairs);
    if (pairs.count == 0)
        return gf_fail(error, "%s: has no lines of named numbers, such as t=0.1 x=2",
                       gf_text_place(records->text).name);
    gf_keyed_state *keyed = &records->keyed;
    const gf_pair *time = time_among(&pairs);
    keyed->opening = opening_of(example, &pairs);
    keyed->required_key = hash_of(time ? time : &pairs.items[0]);
    for (; keyed->usual_count < pairs.count; keyed->usual_count++)
        keyed->usual_keys[keyed->usual_count] = hash_of(&pairs.items[keyed->usual_count]);

    records->layout.decimal_comma = true; /* engines do not group digits */
    records->layout.decimal_point = true;
    records->named = true;
    records->form = GF_RECORDS_KEYED;
    records->read = read_keyed;
    return true;
}
