#include "fall/collision/ini.h"

#include "fall/findings.h"

#include <stdlib.h>
#include <strings.h>

#define SECTION "[/Script/Engine.CollisionProfile]"
enum { MOST_LINES = 4096 };

const char *const gf_fall_key_names[] = {
    "Profiles",         "DefaultChannelResponses",   "EditProfiles",
    "ProfileRedirects", "CollisionChannelRedirects", NULL};

typedef struct {
    gf_fall_ini *ini;
    gf_fall_ini_origin origin;
    int lines;
    gf_findings *findings;
    gf_error *error;
} ini_reader;

/* Whether `b` gives every response that `a` does. Block is left out: the editor writes it in more
 * than one way. */
static bool covers(const gf_fall_entry *a, const gf_fall_entry *b)
{
    for (const gf_fall_custom_response *wanted = a->responses; wanted; wanted = wanted->next) {
        const gf_fall_custom_response *found = b->responses;
        while (found && (found->response != wanted->response ||
                         strcasecmp(found->channel, wanted->channel) != 0))
            found = found->next;
        if (!found && wanted->response != GF_FALL_BLOCK)
            return false;
    }
    return true;
}

static const char *value_of(const gf_fall_entry *entry)
{
    return strchr(entry->text, '(');
}

/* The engine compares text. Its own lines are not at hand, so they are compared by meaning. */
static bool matches(const gf_fall_entry *held, const gf_fall_entry *given)
{
    if (held->key != given->key || strcasecmp(held->name, given->name) != 0)
        return false;
    if (held->place.name)
        return strcasecmp(value_of(held), value_of(given)) == 0;
    return strcasecmp(held->target, given->target) == 0 && held->enabled == given->enabled &&
           covers(held, given) && covers(given, held);
}

typedef enum { MATCHING_ENTRIES, WHOLE_ARRAY } removal;

/* Removes from the array that `entry` belongs to. Returns how many went. */
static size_t remove_entries(gf_fall_ini *ini, const gf_fall_entry *entry, removal which)
{
    const size_t before = ini->entries.count;
    ini->entries.count = 0;
    for (size_t i = 0; i < before; i++) {
        const gf_fall_entry *held = &ini->entries.items[i];
        if (which == WHOLE_ARRAY ? held->key != entry->key : !matches(held, entry))
            ini->entries.items[ini->entries.count++] = *held;
    }
    return before - ini->entries.count;
}

static bool is_duplicate(const gf_fall_ini *ini, const gf_fall_entry *entry)
{
    for (size_t i = 0; i < ini->entries.count; i++)
        if (ini->entries.items[i].place.name && matches(&ini->entries.items[i], entry))
            return true;
    return false;
}

gf_findings *gf_fall_findings_for(const gf_fall_ini *ini, const gf_fall_entry *entry,
                                  gf_findings *findings)
{
    const bool of_preset = entry->key == GF_FALL_PROFILES || entry->key == GF_FALL_EDITS ||
                           entry->key == GF_FALL_PROFILE_REDIRECTS;
    return ini->focus && of_preset && strcasecmp(ini->focus, entry->name) != 0 ? NULL : findings;
}

static bool apply_entry(ini_reader *reader, char prefix, gf_fall_entry entry)
{
    const long long line = entry.place.line;
    if (!entry.name[0]) {
        gf_findings_add(
            reader->findings, GF_FALL_FINDING(NAMELESS_ENTRY), GF_EVIDENCE(GF_FIGURE("line", line)),
            "The entry on line %lld has no name, so it was skipped.\nName it, or remove it.", line);
        return true;
    }
    if (prefix == '-' && remove_entries(reader->ini, &entry, MATCHING_ENTRIES) == 0)
        gf_findings_add(
            gf_fall_findings_for(reader->ini, &entry, reader->findings),
            GF_FALL_FINDING(UNMATCHED_REMOVAL),
            GF_EVIDENCE(GF_FIGURE("line", line), GF_WORD("name", entry.name)),
            "Line %lld removes %s, but matches no entry exactly, so nothing is removed.\nA '-' "
            "line must repeat the whole value; it may have been written for another version of "
            "the engine.",
            line, entry.name);
    if (prefix == '\0')
        gf_findings_add(
            reader->findings, GF_FALL_FINDING(MISSING_PREFIX), GF_EVIDENCE(GF_FIGURE("line", line)),
            "Line %lld has no '+'. It was read as an addition, but in a Default file the engine "
            "may let it replace an entry.\nStart it with '+'.",
            line);
    if (prefix == '-' || (prefix == '+' && is_duplicate(reader->ini, &entry)))
        return true;
    if (reader->origin == GF_FALL_ENGINE_INI)
        entry.place = (gf_place){0};
    return GF_PUSH(&reader->ini->entries, entry) || gf_fail_memory(reader->error);
}

static bool read_line(ini_reader *reader, gf_span line, gf_place place)
{
    gf_span value = gf_span_trim(line), key;
    const char prefix =
        (char)(value.data[0] && strchr("+-.!", value.data[0]) ? value.data[0] : '\0');
    const gf_span whole = value;
    const bool has_value = gf_span_has(value, '=');
    gf_span_split(&value, '=', &key);
    key = gf_span_trim(gf_span_from(key, prefix != '\0'));

    const int array = gf_name_index(key, gf_fall_key_names);
    if (array < 0) {
        gf_findings_add(
            reader->findings, GF_FALL_FINDING(UNKNOWN_KEY),
            GF_EVIDENCE(GF_FIGURE("line", place.line)),
            "Line %lld sets '%.*s', which is no key of the collision section.\nCheck its "
            "spelling; it was skipped.",
            (long long)place.line, GF_QUOTE(key));
        return true;
    }
    gf_fall_entry entry = {(gf_fall_key)array};
    if (++reader->lines > MOST_LINES)
        return gf_fail_at(reader->error, place, "the section has over %d entries", MOST_LINES);
    if (prefix == '!') {
        remove_entries(reader->ini, &entry, WHOLE_ARRAY);
        return true;
    }
    if (!has_value || memchr(line.data, '\0', line.size))
        return gf_fail_at(reader->error, place, "expected %s=(...)", gf_fall_key_names[entry.key]);

    place.column = 1 + (value.data - line.data);
    entry.place = place;
    entry.text = gf_arena_copy(&reader->ini->arena, whole.data, whole.size);
    return (entry.text || gf_fail_memory(reader->error)) &&
           gf_fall_entry_parse(value, &entry, &reader->ini->arena, reader->findings,
                               reader->error) &&
           apply_entry(reader, prefix, entry);
}

static bool is_section(gf_span header)
{
    const size_t size = strlen(SECTION);
    return header.size >= size && strncasecmp(header.data, SECTION, size) == 0;
}

bool gf_fall_ini_read(gf_fall_ini *ini, const gf_source *source, gf_fall_ini_origin origin,
                      gf_findings *findings, gf_error *error)
{
    ini_reader reader = {ini, origin, .findings = findings, .error = error};
    gf_text *text = gf_text_open(source, error);
    const char *name = text ? gf_arena_text(&ini->arena, gf_text_place(text).name) : NULL;
    bool ok = text && (name || gf_fail_memory(error));
    bool inside = false, found = false, has_sections = false, has_content = false;
    gf_read read = GF_READ_FAILED;
    for (gf_span line; ok && (read = gf_text_line(text, &line, error)) == GF_READ_OK;) {
        const gf_span content = gf_span_trim(line);
        if (content.size == 0 || content.data[0] == ';' || content.data[0] == '#' ||
            gf_span_starts(content, "//"))
            continue;
        has_content = true;
        if (content.data[0] == '[') {
            has_sections = true;
            found |= inside = is_section(content);
        } else if (inside) {
            ok = read_line(&reader, line, (gf_place){name, gf_text_line_place(text).line});
        }
    }
    gf_text_close(text);
    if (!ok || read == GF_READ_FAILED)
        return false;
    if (!has_content)
        return gf_fail(error, "%s: is empty; collision settings follow " SECTION, name);
    gf_source_describe(source, "ini", reader.lines);
    if (!has_sections)
        return gf_fail(error, "%s: has no [section] line; collision settings follow " SECTION,
                       name);
    if (!found)
        gf_findings_add(findings, GF_FALL_FINDING(NO_COLLISION_SECTION), NULL,
                        "%s has no " SECTION
                        " section, so only the engine's channels and presets apply.",
                        name);
    return true;
}

void gf_fall_ini_free(gf_fall_ini *ini)
{
    free(ini->entries.items);
    gf_arena_free(&ini->arena);
}
