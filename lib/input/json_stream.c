#include "input/json_stream.h"
#include "input/json_flat.h"
#include "input/json_scan.h"

#include <stdlib.h>

#define RECORD_KEYS "rows|events|samples|records|data|frames|log|trace|entries|points|items|values"
#define TIME_KEYS "t|time|timestamp"

/* What a first look at an object shows. Offsets are just past a '[', or 0. */
typedef struct {
    size_t named_array, first_array; /* of records: under a usual key, and under any */
    bool has_time, has_time_array;
} survey;

static void survey_member(survey *found, gf_span head, gf_token key, gf_token value, int depth)
{
    const gf_span name = {head.data + key.start + 1, key.end - key.start - 2};
    const bool array = gf_token_is(value, head, '[');
    const gf_token item = gf_json_token(head, value.end);
    const bool named = gf_name_is(name, RECORD_KEYS);
    if (array && (gf_token_is(item, head, '{') || gf_token_is(item, head, '[') ||
                  (named && gf_token_is(item, head, ']')))) {
        if (named && !found->named_array)
            found->named_array = value.end;
        if (!found->first_array)
            found->first_array = value.end;
    } else if (depth == 1 && array && item.kind == GF_TOKEN_WORD) {
        found->has_time_array |= gf_name_is(name, TIME_KEYS "|times|t_ms|time_ms|time_s");
    } else if (depth == 1) {
        found->has_time |= gf_name_is(name, TIME_KEYS);
    }
}

/* Looks through the members of the object that starts `head`, but not inside its arrays. */
static survey survey_object(gf_span head)
{
    survey found = {0};
    gf_token key = {0}, previous = {0};
    int depth = 0, arrays = 0;
    do {
        const gf_token token = gf_json_token(head, previous.end);
        if (token.kind == GF_TOKEN_END || token.kind == GF_TOKEN_BAD)
            break;
        if (arrays == 0 && key.kind == GF_TOKEN_STRING && gf_token_is(previous, head, ':'))
            survey_member(&found, head, key, token, depth);
        depth += gf_token_is(token, head, '{') - gf_token_is(token, head, '}');
        arrays += gf_token_is(token, head, '[') - gf_token_is(token, head, ']');
        key = previous;
        previous = token;
    } while (depth > 0 && !found.named_array);
    return found;
}

static bool has_second_value(gf_span head)
{
    const gf_token last = gf_json_scan(head, NULL);
    return last.kind == GF_TOKEN_MARK && gf_json_token(head, last.end).kind != GF_TOKEN_END;
}

bool gf_json_is_columnar(gf_span head)
{
    return gf_token_is(gf_json_token(head, 0), head, '{') && survey_object(head).has_time_array &&
           !has_second_value(head);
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
        const survey found = survey_object(head);
        if (found.named_array || (found.first_array && !found.has_time)) {
            stream->form = GF_STREAM_WRAPPED;
            gf_text_skip(text, found.named_array ? found.named_array : found.first_array);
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
        if (settled || ahead->size < wanted)
            return true;
    }
}

static gf_read stop_short(gf_json_stream *stream)
{
    stream->cut_at_line = gf_text_place(stream->text).line;
    stream->form = GF_STREAM_DONE;
    return GF_READ_END;
}

/* Moves past separators to the start of the next record. */
static gf_read seek_record(gf_json_stream *stream, gf_error *error)
{
    while (stream->form != GF_STREAM_DONE) {
        gf_span ahead;
        gf_token token;
        if (!look(stream, false, &ahead, &token, error))
            return GF_READ_FAILED;
        if (token.kind == GF_TOKEN_END)
            return stream->form == GF_STREAM_LINES ? GF_READ_END : stop_short(stream);

        if (gf_token_is(token, ahead, ']') && stream->form != GF_STREAM_LINES) {
            /* Arrays may follow each other, as when two logs are joined. */
            const gf_token next = gf_json_token(ahead, token.end);
            if (stream->form == GF_STREAM_ARRAY && gf_token_is(next, ahead, '['))
                token = next;
            else
                stream->form = stream->form == GF_STREAM_ARRAY ? GF_STREAM_LINES : GF_STREAM_DONE;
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
