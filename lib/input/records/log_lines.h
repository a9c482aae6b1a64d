/* Telling a game's data from the rest of its log: the engine's prefix on each line, and the other
 * messages between the lines. */
#ifndef GF_INPUT_RECORDS_LOG_LINES_H
#define GF_INPUT_RECORDS_LOG_LINES_H

#include "core/text/span.h"

#define GF_TIME_KEYS "t|time|timestamp|t_s|time_s|t_ms|time_ms"

/* The line without Unreal's "[2026.01.31-12.00.00:000][  7]LogTemp: Warning: ", Android's logcat
 * prefix, or the like. With `marker`, also without a leading word such as "TRACE ". */
gf_span gf_log_message(gf_span line, bool marker);

enum { GF_STAMP_FRAMES = 1000 }; /* at which Unreal's counter starts again */

typedef struct {
    double seconds, fraction; /* apart, so that differences are exact */
    int frame;                /* -1 if the prefix has no counter */
} gf_log_stamp;

/* The time that opens a line, if it is finer than a second. */
bool gf_log_stamp_of(gf_span line, gf_log_stamp *stamp);

/* "12:30:01.250", with or without an ISO date before it and a zone after. */
bool gf_parse_clock(gf_span text, double *seconds);

/* A hash of the letters in `text`. Prefixes that differ only in time and frame have the same. */
uint64_t gf_hash_letters(uint64_t hash, gf_span text);

enum { GF_LIKELY_DATA = 4 }; /* the weight of a line with a time, or under a header */

/* What kind of record a line could be. Lines of one kind share a signature. */
typedef struct {
    uint64_t signature;
    int weight; /* how strongly it suggests data; 0 if it can be no record */
} gf_line_signature;

typedef struct {
    uint64_t signature;
    int64_t votes;
    gf_span example;
} gf_line_poll;

/* The kind of line that has the most weight in `text`. If none has any, the example is "". */
gf_line_poll gf_poll_lines(gf_span text, gf_line_signature (*kind_of)(gf_span line));

#endif
