#include "input/records/json_stream.h"
#include "input/json/json_flat.h"
#include "input/json/json_scan.h"
#include "input/records/log_lines.h"

#include <stdlib.h>

#define RECORD_KEYS "rows|events|samples|records|data|frames|log|trace|entries|points|items|values"

typedef struct {
    size_t start; /* just past its '['; 0 if there is none */
    int depth;
} array_place;

/* What a first look at an object shows. */
typedef struct {
    array_place named_array, first_array; /* of records: under a usual key, and under any */
    bool has_time, has_time_array;
    int number_arrays;
} object_outline;

static void outline_member(object_outline *found, gf_span head, gf_token key, gf_token value,
                           int depth)
{
    const gf_span name = {head.data + key.start + 1, key.end - key.start - 2};
    const bool array = gf_token_is(value, head, '[');
    const gf_token item = gf_json_token(head, value.end);
    const bool named = gf_name_is(name, RECORD_KEYS);
    if (array && (gf_token_is(item, head, '{') || gf_token_is(item, head, '[') ||
                  (named && gf_token_is(item, head, ']')))) {
        if (named)
            found->named_array = (array_place){value.end, depth};
        if (!found->first_array.start)
            found->first_array = (array_place){value.end, depth};
    } else if (depth == 1 && array) {
        found->number_arrays += item.kind == GF_TOKEN_WORD;
        found->has_time_array |= gf_name_is(name, GF_TIME_KEYS "|times");
    } else if (depth == 1) {
        found->has_time |= gf_name_is(name, GF_TIME_KEYS);
    }
}

/* Looks through the members of the object that starts `head`, but not inside its arrays. */
static object_outline outline_object(gf_span head)
{
    object_outline found = {0};
    gf_token key = {0}, previous = {0};
    int depth = 0, arrays = 0;
    do {
        const gf_token token = gf_json_token(head, previous.end);
        if (token.kind == GF_TOKEN_END || token.kind == GF_TOKEN_BAD)
            break;
        if (arrays == 0 && key.kind == GF_TOKEN_STRING && gf_token_is(previous, head, ':'))
            outline_member(&found, head, key, token, depth);
        depth += gf_token_is(token, head, '{') - gf_token_is(token, head, '}');
        arrays += gf_token_is(token, head, '[') - gf_token_is(token, head, ']');
        key = previous;
        previous = token;
    } while (depth > 0 && !found.named_array.start);
    return found;
}

static bool has_second_value(gf_span head)
{
    const gf_token last = gf_json_scan(head, NULL);
    return last.kind == GF_TOKEN_MARK && gf_json_token(head, last.end).kind != GF_TOKEN_END;
}

bool gf_json_is_columnar(gf_span head)
{
    const gf_token first = gf_json_token(head, 0);
    if (gf_token_is(first, head, '['))
        return gf_json_token(head, first.end).kind == GF_TOKEN_WORD && !has_second_value(head);
    if (!gf_token_is(first, head, '{') || has_second_value(head))
        return false;
    const object_outline found = outline_object(head);
    return found.has_time_array ||
           (found.number_arrays > 0 && !found.has_time && !found.first_array.start);
}

bool gf_json_stream_open(gf_json_stream *stream, gf_text *text, gf_error *error)
{
    *stream = (gf_json_stream){.text = text, .form = GF_STREAM_LINES};
    stream->flat = calloc(1, sizeof *stream->flat);
    if (!stream->flat)
        return gf_fail_memory(error);
    gf_span head;
    if (!gf_text_peek(text, GF_MAX_RECORD_BYTES + 1, &head, error))
        return false;

    const gf_token first = gf_json_token(head, 0);
    if (gf_token_is(first, head, '[') && gf_json_token(head, first.end).kind != GF_TOKEN_WORD) {
        stream->form = GF_STREAM_ARRAY;
        gf_text_skip(text, first.end);
    } else if (gf_token_is(first, head, '{') && !has_second_value(head)) {
        const object_outline found = outline_object(head);
        const array_place array = found.named_array.start ? found.named_array : found.first_array;
        if (found.named_array.start || (array.start && !found.has_time)) {
            stream->form = GF_STREAM_WRAPPED;
            stream->wrappers = array.depth;
            gf_text_skip(text, array.start);
        }
    }
    return true;
}

static void drop_record(gf_json_stream *stream)
{
    if (stream->record.root && stream->record.root != &stream->flat->root)
        cJSON_Delete(stream->record.root);
    stream->record.root = NULL;
}

void gf_json_stream_close(gf_json_stream *stream)
{
    if (stream->flat)
        drop_record(stream);
    gf_json_free(&stream->record);
    free(stream->flat);
    stream->flat = NULL;
}

/* Whether the text stops in the middle of a word such as "true" or "-1". */
static bool is_cut_word(gf_span text, gf_token token)
{
    return token.end == text.size && token.start > 0 && strchr("tfn-", text.data[token.start]);
}

/* The first token or the whole first value, with as much look-ahead as it needs. It is END only at
 * the end of the source. */
static bool look(gf_json_stream *stream, bool whole_value, gf_span *ahead, gf_token *token,
                 gf_error *error)
{
    for (size_t wanted = 1;; wanted = 2 * ahead->size) {
        if (!gf_text_peek(stream->text, wanted, ahead, error))
            return false;
        *token = whole_value ? gf_json_scan(*ahead, NULL) : gf_json_token(*ahead, 0);
        const bool settled = token->kind == GF_TOKEN_MARK || token->end + 2 < ahead->size;
        if ((settled ? token->end : ahead->size) > GF_MAX_RECORD_BYTES)
            return gf_fail_at(error, gf_text_place(stream->text),
                              "the record is too large; the limit is 1 MiB");
        if (settled)
            return true;
        if (ahead->size < wanted) {
            if (token->kind == GF_TOKEN_BAD && is_cut_word(*ahead, *token))
                token->kind = GF_TOKEN_END;
            return true;
        }
    }
}

static gf_read stop_short(gf_json_stream *stream)
{
    stream->cut_at_line = gf_text_place(stream->text).line;
    stream->form = GF_STREAM_DONE;
    return GF_READ_END;
}

/* Reads on to the end of the object around the records, so that nothing after it goes unseen. */
static gf_read finish_wrapper(gf_json_stream *stream, gf_error *error)
{
    for (;;) {
        gf_span ahead;
        gf_token token;
        if (!look(stream, false, &ahead, &token, error))
            return GF_READ_FAILED;
        if (token.kind == GF_TOKEN_END && stream->wrappers > 0)
            return stop_short(stream);
        if (token.kind == GF_TOKEN_END) {
            stream->form = GF_STREAM_DONE;
            return GF_READ_END;
        }
        if (token.kind == GF_TOKEN_BAD || stream->wrappers == 0) {
            gf_text_skip(stream->text, token.start);
            (void)gf_fail_at(error, gf_text_place(stream->text), "%s",
                             stream->wrappers > 0 ? token.problem
                                                  : "more text follows the JSON value that holds "
                                                    "the records; give each log as its own file");
            return GF_READ_FAILED;
        }
        stream->wrappers += gf_token_is(token, ahead, '{') - gf_token_is(token, ahead, '}');
        gf_text_skip(stream->text, token.end);
    }
}

/* Moves past separators to the start of the next record. */
static gf_read seek_record(gf_json_stream *stream, gf_error *error)
{
    while (stream->form != GF_STREAM_DONE) {
        gf_span ahead;
        gf_token token;
        if (!look(stream, false, &ahead, &token, error))
            return GF_READ_FAILED;
        const bool inside = stream->form == GF_STREAM_ARRAY || stream->form == GF_STREAM_WRAPPED;
        if (token.kind == GF_TOKEN_END && !inside && token.start == token.end)
            return GF_READ_END;
        if (token.kind == GF_TOKEN_END) {
            gf_text_skip(stream->text, token.start < token.end ? token.start : 0);
            return stop_short(stream);
        }

        if (inside && gf_token_is(token, ahead, ']')) {
            if (stream->form == GF_STREAM_WRAPPED)
                return finish_wrapper(stream, error);
            stream->form = GF_STREAM_BETWEEN_ARRAYS; /* as when two logs are joined */
        } else if (stream->form == GF_STREAM_BETWEEN_ARRAYS && gf_token_is(token, ahead, '[')) {
            stream->form = GF_STREAM_ARRAY;
        } else if (!gf_token_is(token, ahead, ',')) {
            gf_text_skip(stream->text, token.start);
            return GF_READ_OK;
        }
        gf_text_skip(stream->text, token.end);
    }
    return GF_READ_END;
}

/* Takes the next record if it is flat, and all in the text that is at hand. */
static bool take_flat(gf_json_stream *stream)
{
    const gf_span ahead = gf_text_at_hand(stream->text);
    size_t gap = 0;
    while (gf_is_space(ahead.data[gap]) || ahead.data[gap] == ',')
        gap++;
    const size_t size = gf_json_flat(gf_span_from(ahead, gap), stream->flat);
    if (size == 0)
        return false;

    gf_json *record = &stream->record;
    gf_buffer_clear(&record->text);
    gf_buffer_append(&record->text, ahead.data + gap, size);
    if (record->text.failed)
        return false;
    gf_text_skip(stream->text, gap);
    record->start = gf_text_place(stream->text);
    record->root = &stream->flat->root;
    gf_text_skip(stream->text, size);
    return true;
}

gf_read gf_json_stream_next(gf_json_stream *stream, gf_error *error)
{
    drop_record(stream);
    if (stream->form != GF_STREAM_DONE && take_flat(stream))
        return GF_READ_OK;
    const gf_read found = seek_record(stream, error);
    if (found != GF_READ_OK)
        return found;

    gf_span ahead;
    gf_token last;
    if (!look(stream, true, &ahead, &last, error))
        return GF_READ_FAILED;
    if (last.kind == GF_TOKEN_END)
        return stop_short(stream);
    const gf_span record = {ahead.data, last.kind == GF_TOKEN_BAD ? ahead.size : last.end};
    if (!gf_json_parse(record, gf_text_place(stream->text), &stream->record, error))
        return GF_READ_FAILED;
    gf_text_skip(stream->text, last.end);
    return GF_READ_OK;
}
