/* The records of a JSON log, one at a time, in constant memory. The log may be JSON Lines, one
 * array (even on one line), or an object that holds the array, as in {"events": [...]}. */
#ifndef GF_INPUT_RECORDS_JSON_STREAM_H
#define GF_INPUT_RECORDS_JSON_STREAM_H

#include "input/json/json.h"

typedef struct {
    gf_text *text;
    gf_json record;
    enum {
        GF_STREAM_LINES,
        GF_STREAM_ARRAY,
        GF_STREAM_BETWEEN_ARRAYS,
        GF_STREAM_WRAPPED,
        GF_STREAM_DONE
    } form;
    int wrappers; /* how many objects are open around a wrapped array */
    /* The line on which the log stopped inside a record or before its closing bracket, as when a
     * game crashes; else 0. The whole records before it are still given. */
    int64_t cut_at_line;
    struct gf_flat_record *flat; /* nodes that `record` may be borrowing */
} gf_json_stream;

/* Reads from `text`, which must outlive the stream. Close it even if this fails. */
bool gf_json_stream_open(gf_json_stream *stream, gf_text *text, gf_error *error);
void gf_json_stream_close(gf_json_stream *stream);

/* Parses the next record into stream->record, which lasts until the next call. */
gf_read gf_json_stream_next(gf_json_stream *stream, gf_error *error);

/* Whether `head` is one object with an array of numbers for each column, {"t": [0, 1], ...}, or is
 * one such array alone. */
bool gf_json_is_columnar(gf_span head);

#endif
