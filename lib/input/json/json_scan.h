/* The tokens of JSON as people write it. cJSON builds the trees; this finds where a value ends,
 * blanks what cJSON would refuse (comments, trailing commas), and refuses what cJSON would misread
 * or could not explain. */
#ifndef GF_INPUT_JSON_JSON_SCAN_H
#define GF_INPUT_JSON_JSON_SCAN_H

#include "core/text/span.h"

typedef enum {
    GF_TOKEN_END,    /* the text ran out; inside a string or comment if `start` is before `end` */
    GF_TOKEN_BAD,    /* see `problem` */
    GF_TOKEN_STRING, /* with its quotes */
    GF_TOKEN_WORD,   /* a number, true, false or null */
    GF_TOKEN_MARK    /* one of { } [ ] : , */
} gf_token_kind;

typedef struct {
    gf_token_kind kind;
    size_t start, end;
    const char *problem;
} gf_token;

/* The first token at or after `at`. */
gf_token gf_json_token(gf_span text, size_t at);

static inline bool gf_token_is(gf_token token, gf_span text, char mark)
{
    return token.kind == GF_TOKEN_MARK && text.data[token.start] == mark;
}

/* Scans the first value of `text` and returns its last token, or an END or BAD one. If `clean` is
 * given, it holds a copy of `text`, in which comments and trailing commas are blanked. */
gf_token gf_json_scan(gf_span text, char *clean);

/* The offset of value number `ordinal`, counting every nested value in the order written. */
size_t gf_json_offset_of(gf_span text, size_t ordinal);

#endif
