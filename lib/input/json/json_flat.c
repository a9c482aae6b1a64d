#include "input/json/json_flat.h"
#include "core/text/number.h"

#include <limits.h>

enum { EXACT_DIGITS = 15 };

/* Each function takes the place at which to read, and returns the one after what it read, or NULL.
 */

static const char *after_blanks(const char *at)
{
    while (gf_is_space(*at))
        at++;
    return at;
}

static const char *after_mark(const char *at, char mark)
{
    at = after_blanks(at);
    return *at == mark ? at + 1 : NULL;
}

/* From just inside its quotes. Moves `*room` past the copy. */
static const char *copy_string(const char *at, char **room, const char *room_end)
{
    for (char *to = *room; to < room_end && *at != '\\' && (unsigned char)*at >= ' '; at++) {
        if (*at == '"') {
            *to = '\0';
            *room = to + 1;
            return at + 1;
        }
        *to++ = *at;
    }
    return NULL;
}

static const char *add_digits(const char *at, uint64_t *whole)
{
    uint64_t sum = *whole;
    for (; gf_is_digit(*at); at++)
        sum = sum * 10 + (uint64_t)(*at - '0');
    *whole = sum;
    return at;
}

/* Clinger's fast path: few digits and their power of ten are both exact, so the quotient is rounded
 * correctly. */
static const char *read_number(const char *at, double *number)
{
    static const double tens[EXACT_DIGITS + 1] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *digits = at + (*at == '-');
    uint64_t whole = 0;
    const char *point = add_digits(digits, &whole);
    if (point == digits)
        return NULL;
    const char *end = *point == '.' ? add_digits(point + 1, &whole) : point;
    if (end - digits <= EXACT_DIGITS && *end != 'e' && *end != 'E') {
        const double size = (double)(int64_t)whole / tens[end == point ? 0 : end - point - 1];
        *number = digits == at ? size : -size;
        return end;
    }
    end += strspn(end, "0123456789eE+-");
    return end - at <= 40 && gf_parse_real((gf_span){at, (size_t)(end - at)}, number) ? end : NULL;
}

static const char *read_literal(const char *at, cJSON *node)
{
    const char *word = *at == 't' ? "true" : *at == 'f' ? "false" : "null";
    node->type = *at == 't' ? cJSON_True : *at == 'f' ? cJSON_False : cJSON_NULL;
    node->valueint = node->type == cJSON_True;
    return strncmp(at, word, strlen(word)) == 0 ? at + strlen(word) : NULL;
}

static const char *read_value(const char *at, cJSON *node, char **room, const char *room_end)
{
    at = after_blanks(at);
    node->valuestring = NULL;
    node->valuedouble = 0;
    node->valueint = 0;
    if (*at == '"') {
        node->type = cJSON_String;
        node->valuestring = *room;
        return copy_string(at + 1, room, room_end);
    }
    if (*at > '9')
        return read_literal(at, node);
    node->type = cJSON_Number;
    at = read_number(at, &node->valuedouble);
    const double number = node->valuedouble;
    node->valueint = number >= INT_MAX ? INT_MAX : number > INT_MIN ? (int)number : INT_MIN;
    return at;
}

/* A key is never longer than its lead, so it is kept at the same offset. */
static const char *learn_key(const char *at, gf_flat_record *record, size_t index)
{
    const gf_flat_lead *previous = index > 0 ? &record->known[index - 1] : &(gf_flat_lead){0};
    const size_t start = previous->start + previous->size;
    char *key = record->keys + start, *room = key;
    const char *end = after_mark(at, index == 0 ? '{' : ',');
    record->known_count = index;
    end = end ? after_mark(end, '"') : NULL;
    end = end ? copy_string(end, &room, record->keys + GF_FLAT_BYTES) : NULL;
    end = end ? after_mark(end, ':') : NULL;
    if (!end || (size_t)(end - at) > GF_FLAT_BYTES - start)
        return NULL;
    for (size_t i = 0; i < index; i++)
        if (strcmp(record->members[i].string, key) == 0)
            return NULL;
    record->members[index].string = key;
    record->known[record->known_count++] = (gf_flat_lead){start, (size_t)(end - at)};
    memcpy(record->leads + start, at, (size_t)(end - at));
    return end;
}

static const char *read_key(const char *at, const char *end, gf_flat_record *record, size_t index)
{
    const gf_flat_lead lead = record->known[index];
    if (index < record->known_count && lead.size <= (size_t)(end - at) &&
        memcmp(at, record->leads + lead.start, lead.size) == 0)
        return at + lead.size;
    return learn_key(at, record, index);
}

size_t gf_json_flat(gf_span text, gf_flat_record *record)
{
    const char *at = text.data;
    char *room = record->strings;
    cJSON *const first = record->members, *member = first;
    for (;; member++) {
        if (member == first + GF_FLAT_MEMBERS ||
            !(at = read_key(at, text.data + text.size, record, (size_t)(member - first))) ||
            !(at = read_value(at, member, &room, record->strings + GF_FLAT_BYTES)))
            return 0;
        member->next = member + 1;
        member->prev = member == first ? NULL : member - 1;
        if (*at != ',' && *(at = after_blanks(at)) != ',')
            break;
    }
    member->next = NULL;
    first->prev = member; /* as in cJSON */
    record->root.type = cJSON_Object;
    record->root.child = first;
    return *at == '}' && at - text.data < GF_FLAT_BYTES ? (size_t)(at - text.data) + 1 : 0;
}
