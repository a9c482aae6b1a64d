#include "input/json/json_flat.h"
#include "core/text/number.h"

#include <limits.h>

typedef struct {
    const char *at;
    char *strings, *strings_end; /* the room that is left for them */
} cursor;

static void skip_blanks(cursor *input)
{
    while (gf_is_space(*input->at))
        input->at++;
}

static bool take_mark(cursor *input, char mark)
{
    skip_blanks(input);
    if (*input->at != mark)
        return false;
    input->at++;
    return true;
}

static bool take_string(cursor *input, char **string)
{
    if (!take_mark(input, '"'))
        return false;
    const char *from = input->at;
    char *to = *string = input->strings;
    for (; to < input->strings_end && *from != '\\' && (unsigned char)*from >= ' '; from++) {
        if (*from == '"') {
            *to = '\0';
            input->strings = to + 1;
            input->at = from + 1;
            return true;
        }
        *to++ = *from;
    }
    return false;
}

static bool take_number(cursor *input, cJSON *node)
{
    const char *end = input->at + (*input->at == '-');
    if (!gf_is_digit(*end))
        return false;
    while (gf_is_digit(*end) || *end == '.' || *end == 'e' || *end == 'E' || *end == '-' ||
           *end == '+')
        end++;
    const gf_span number = {input->at, (size_t)(end - input->at)};
    if (number.size > 40 || !gf_parse_real(number, &node->valuedouble))
        return false;
    node->type = cJSON_Number;
    node->valueint = (int)gf_clamp(node->valuedouble, INT_MIN, INT_MAX);
    input->at = end;
    return true;
}

static bool take_literal(cursor *input, const char *word, int type, cJSON *node)
{
    if (strncmp(input->at, word, strlen(word)) != 0)
        return false;
    input->at += strlen(word);
    node->type = type;
    node->valueint = type == cJSON_True;
    return true;
}

static bool take_value(cursor *input, cJSON *node)
{
    node->valuestring = NULL;
    node->valuedouble = 0;
    node->valueint = 0;
    skip_blanks(input);
    if (*input->at == '"') {
        node->type = cJSON_String;
        return take_string(input, &node->valuestring);
    }
    return take_number(input, node) || take_literal(input, "true", cJSON_True, node) ||
           take_literal(input, "false", cJSON_False, node) ||
           take_literal(input, "null", cJSON_NULL, node);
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
    cursor input = {text.data, record->strings, record->strings + GF_FLAT_BYTES};
    if (!take_mark(&input, '{'))
        return 0;
    cJSON *const first = record->members, *member = first;
    for (;; member++) {
        if (member == first + GF_FLAT_MEMBERS || !take_string(&input, &member->string) ||
            !take_mark(&input, ':') || !take_value(&input, member) || repeats_a_key(first, member))
            return 0;
        member->next = member + 1;
        member->prev = member == first ? NULL : member - 1;
        if (!take_mark(&input, ','))
            break;
    }
    member->next = NULL;
    first->prev = member; /* as in cJSON */
    record->root.type = cJSON_Object;
    record->root.child = first;
    const bool closed = take_mark(&input, '}');
    return closed && input.at - text.data <= GF_FLAT_BYTES ? (size_t)(input.at - text.data) : 0;
}
