#include "input/json/json_flat.h"
#include "core/text/number.h"

#include <limits.h>

typedef struct {
    const char *at;
    char *strings, *strings_end; /* the room that is left for them */
} cursor;

static void skip_blanks(cursor *in)
{
    while (gf_is_space(*in->at))
        in->at++;
}

static bool take_mark(cursor *in, char mark)
{
    skip_blanks(in);
    if (*in->at != mark)
        return false;
    in->at++;
    return true;
}

static bool take_string(cursor *in, char **string)
{
    if (!take_mark(in, '"'))
        return false;
    const char *from = in->at;
    char *to = *string = in->strings;
    for (; to < in->strings_end && *from != '\\' && (unsigned char)*from >= ' '; from++) {
        if (*from == '"') {
            *to = '\0';
            in->strings = to + 1;
            in->at = from + 1;
            return true;
        }
        *to++ = *from;
    }
    return false;
}

static bool take_number(cursor *in, cJSON *node)
{
    const char *end = in->at + (*in->at == '-');
    if (!gf_is_digit(*end))
        return false;
    while (gf_is_digit(*end) || *end == '.' || *end == 'e' || *end == 'E' || *end == '-' ||
           *end == '+')
        end++;
    const gf_span number = {in->at, (size_t)(end - in->at)};
    if (number.size > 40 || !gf_parse_real(number, &node->valuedouble))
        return false;
    node->type = cJSON_Number;
    node->valueint = (int)gf_clamp(node->valuedouble, INT_MIN, INT_MAX);
    in->at = end;
    return true;
}

static bool take_literal(cursor *in, const char *word, int type, cJSON *node)
{
    if (strncmp(in->at, word, strlen(word)) != 0)
        return false;
    in->at += strlen(word);
    node->type = type;
    node->valueint = type == cJSON_True;
    return true;
}

static bool take_value(cursor *in, cJSON *node)
{
    node->valuestring = NULL;
    node->valuedouble = 0;
    node->valueint = 0;
    skip_blanks(in);
    if (*in->at == '"') {
        node->type = cJSON_String;
        return take_string(in, &node->valuestring);
    }
    return take_number(in, node) || take_literal(in, "true", cJSON_True, node) ||
           take_literal(in, "false", cJSON_False, node) ||
           take_literal(in, "null", cJSON_NULL, node);
}

static bool repeats_a_key(const cJSON *first, const cJSON *member)
{
    for (const cJSON *earlier = first; earlier < member; earlier++)
        if (*earlier->string == *member->string && strcmp(earlier->string, member->string) == 0)
            return true;
    return false;
}

size_t gf_json_flat(gf_span text, gf_flat_record *record)
{
    cursor in = {text.data, record->strings, record->strings + GF_FLAT_BYTES};
    if (!take_mark(&in, '{'))
        return 0;
    cJSON *const first = record->members, *member = first;
    for (;; member++) {
        if (member == first + GF_FLAT_MEMBERS || !take_string(&in, &member->string) ||
            !take_mark(&in, ':') || !take_value(&in, member) || repeats_a_key(first, member))
            return 0;
        member->next = member + 1;
        member->prev = member == first ? NULL : member - 1;
        if (!take_mark(&in, ','))
            break;
    }
    member->next = NULL;
    first->prev = member; /* as in cJSON */
    record->root.type = cJSON_Object;
    record->root.child = first;
    const bool closed = take_mark(&in, '}');
    return closed && in.at - text.data <= GF_FLAT_BYTES ? (size_t)(in.at - text.data) : 0;
}
