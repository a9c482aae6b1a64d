/* Unreal's text form of a struct: (Name="A",List=((Key=1),(Key=2))). */
#include "fall/collision/ini.h"
#include "fall/findings.h"

const char *const gf_fall_enabled_names[] = {
    "NoCollision", "QueryOnly",     "PhysicsOnly", "QueryAndPhysics",
    "ProbeOnly",   "QueryAndProbe", NULL};
const char *const gf_fall_response_names[] = {"Ignore", "Overlap", "Block", NULL};

enum { LONGEST_NAME = 200, MOST_RESPONSES = 256 };

static const char *const members_of[] = {
    [GF_FALL_PROFILES] =
        "Name|CollisionEnabled|ObjectTypeName|CustomResponses|bCanModify|HelpMessage",
    [GF_FALL_CHANNELS] = "Channel|Name|DefaultResponse|bTraceType|bStaticObject",
    [GF_FALL_EDITS] = "Name|CustomResponses",
    [GF_FALL_PROFILE_REDIRECTS] = "OldName|NewName",
    [GF_FALL_CHANNEL_REDIRECTS] = "OldName|NewName",
};

typedef struct {
    gf_fall_entry *entry;
    const char *start; /* of the value, which is at entry->place */
    gf_arena *arena;
    gf_findings *findings;
    gf_error *error;
} entry_parser;

#define fail_near(parser, span, ...)                                                         \
    gf_fail_at(                                                                              \
        (parser)->error,                                                                     \
        gf_place_after((parser)->entry->place,                                               \
                       (gf_span){(parser)->start, (size_t)((span).data - (parser)->start)}), \
        __VA_ARGS__)

gf_fall_response gf_fall_response_named(gf_span name)
{
    static const char *const prefixed[] = {"Ignore|ECR_Ignore", "Overlap|ECR_Overlap",
                                           "Block|ECR_Block", NULL};
    return gf_name_index(name, prefixed);
}

/* Takes text off the front of `rest` up to one of `ends` that is outside quotes and brackets, or
 * all of it. */
static bool take_until(const entry_parser *parser, gf_span *rest, const char *ends, gf_span *taken)
{
    size_t at = 0, depth = 0;
    bool quoted = false;
    for (; at < rest->size; at++) {
        const char c = rest->data[at];
        if (quoted && c == '\\' && at + 1 < rest->size)
            at++;
        else if (c == '"')
            quoted = !quoted;
        else if (!quoted && depth == 0 && c && strchr(ends, c))
            break;
        else if (!quoted && c == ')' && depth == 0)
            return fail_near(parser, gf_span_from(*rest, at), "this ')' closes nothing");
        else if (!quoted)
            depth = depth + (c == '(') - (c == ')');
    }
    if (quoted || depth > 0)
        return fail_near(parser, *rest, "a %s here is never closed; a value stays on one line",
                         quoted ? "quote" : "'('");
    *taken = gf_span_trim((gf_span){rest->data, at});
    *rest = gf_span_from(*rest, at + (at < rest->size));
    return true;
}

static bool strip_brackets(const entry_parser *parser, gf_span *text)
{
    if (!gf_span_starts(*text, "(") || !gf_span_ends_nocase(*text, ")"))
        return fail_near(parser, *text, "expected a value in brackets, such as (Name=\"Pawn\")");
    *text = gf_span_trim((gf_span){text->data + 1, text->size - 2});
    return true;
}

/* Takes "Key=Value" off the front of `rest`. */
static bool take_member(const entry_parser *parser, gf_span *rest, gf_span *key, gf_span *value)
{
    if (!take_until(parser, rest, ",", value))
        return false;
    if (!gf_span_has(*value, '='))
        return fail_near(parser, *value, "expected Key=Value");
    gf_span_split(value, '=', key);
    *key = gf_span_trim(*key);
    *value = gf_span_trim(*value);
    *rest = gf_span_trim(*rest);
    return true;
}

static bool read_name(const entry_parser *parser, gf_span value, const char **name)
{
    if (value.size > LONGEST_NAME)
        return fail_near(parser, value, "a name has at most %d bytes", LONGEST_NAME);
    value = gf_span_unquoted(value);
    *name = gf_arena_copy(parser->arena, value.data, value.size);
    return *name || gf_fail_memory(parser->error);
}

/* The value of an enum, which may be written with its type: ECollisionEnabled::QueryOnly. */
static gf_span enumerator(gf_span value)
{
    value = gf_span_unquoted(value);
    for (size_t at = 0; at + 1 < value.size; at++)
        if (value.data[at] == ':' && value.data[at + 1] == ':')
            return gf_span_from(value, at + 2);
    return value;
}

static bool read_response(const entry_parser *parser, gf_span value, gf_fall_response *response)
{
    *response = gf_fall_response_named(enumerator(value));
    return *response != GF_FALL_NO_RESPONSE ||
           fail_near(parser, value,
                     "'%.*s' is no response; use ECR_Ignore, ECR_Overlap or ECR_Block",
                     GF_QUOTE(value));
}

static void skip_member(const entry_parser *parser, gf_span key)
{
    const gf_place place = parser->entry->place;
    gf_findings_add(
        parser->findings, GF_FALL_FINDING(UNKNOWN_FIELD),
        GF_EVIDENCE(GF_FIGURE("line", place.line)),
        "Line %lld has a field '%.*s', which %s does not take there, so it was skipped.\n"
        "Check its spelling and its place.",
        (long long)place.line, GF_QUOTE(key), gf_fall_key_names[parser->entry->key]);
}

static bool read_custom_response(const entry_parser *parser, gf_span text,
                                 gf_fall_custom_response *custom)
{
    *custom = (gf_fall_custom_response){"", GF_FALL_BLOCK, .omitted = true};
    bool ok = strip_brackets(parser, &text);
    for (gf_span key, value; ok && text.size > 0;) {
        if (!take_member(parser, &text, &key, &value))
            return false;
        if (gf_name_is(key, "Channel")) {
            ok = read_name(parser, value, &custom->channel);
        } else if (gf_name_is(key, "Response")) {
            ok = read_response(parser, value, &custom->response);
            custom->omitted = false;
        } else {
            skip_member(parser, key);
        }
    }
    return ok;
}

static bool read_custom_responses(const entry_parser *parser, gf_span text)
{
    if (text.size > 0 && !strip_brackets(parser, &text))
        return false;
    gf_fall_custom_response **tail = &parser->entry->responses;
    for (int count = 0; gf_span_trim(text).size > 0; count++, tail = &(*tail)->next) {
        if (count == MOST_RESPONSES)
            return fail_near(parser, text, "a profile has at most %d responses", MOST_RESPONSES);
        *tail = gf_arena_alloc(parser->arena, sizeof **tail);
        if (!*tail)
            return gf_fail_memory(parser->error);
        gf_span item;
        if (!take_until(parser, &text, ",", &item) || !read_custom_response(parser, item, *tail))
            return false;
    }
    return true;
}

static bool read_member(const entry_parser *parser, gf_span key, gf_span value)
{
    gf_fall_entry *entry = parser->entry;
    if (!gf_name_is(key, members_of[entry->key])) {
        skip_member(parser, key);
        return true;
    }
    if (gf_name_is(key, "Name|OldName"))
        return read_name(parser, value, &entry->name);
    if (gf_name_is(key, "Channel"))
        return read_name(parser, enumerator(value), &entry->target);
    if (gf_name_is(key, "NewName|ObjectTypeName"))
        return read_name(parser, value, &entry->target);
    if (gf_name_is(key, "CustomResponses"))
        return read_custom_responses(parser, value);
    if (gf_name_is(key, "DefaultResponse"))
        return read_response(parser, value, &entry->default_response);
    if (gf_name_is(key, "CollisionEnabled")) {
        entry->enabled = gf_name_index(enumerator(value), gf_fall_enabled_names);
        return entry->enabled >= 0 ||
               fail_near(parser, value,
                         "CollisionEnabled cannot be '%.*s'; use NoCollision, QueryOnly, "
                         "PhysicsOnly, QueryAndPhysics, ProbeOnly or QueryAndProbe",
                         GF_QUOTE(value));
    }
    if (gf_name_is(key, "bTraceType")) {
        entry->trace_type = gf_name_is(gf_span_unquoted(value), "true|yes|on|1");
        return entry->trace_type || gf_name_is(gf_span_unquoted(value), "false|no|off|0") ||
               fail_near(parser, value, "bTraceType is True or False");
    }
    return true; /* the rest have no bearing on a trace */
}

bool gf_fall_entry_parse(gf_span value, gf_fall_entry *entry, gf_arena *arena,
                         gf_findings *findings, gf_error *error)
{
    const entry_parser parser = {entry, value.data, arena, findings, error};
    entry->name = entry->target = "";
    entry->enabled = GF_FALL_NO_COLLISION;
    entry->default_response = GF_FALL_BLOCK;
    gf_span members;
    if (!take_until(&parser, &value, ";", &members) || !strip_brackets(&parser, &members))
        return false;
    for (gf_span key, member; members.size > 0;)
        if (!take_member(&parser, &members, &key, &member) || !read_member(&parser, key, member))
            return false;
    return true;
}
