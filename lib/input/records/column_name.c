#include "input/records/column_name.h"
#include "core/text/number.h"

#include <stdio.h>

#define POSITIONS "position|pos|location|loc"
#define ROTATIONS "rotation|rot|rotator"
#define VELOCITIES "velocity|vel|linear_velocity"

static bool is_bracketed(gf_span text)
{
    return (gf_span_starts(text, "(") && gf_span_ends_nocase(text, ")")) ||
           (gf_span_starts(text, "[") && gf_span_ends_nocase(text, "]"));
}

gf_span gf_without_brackets(gf_span unit)
{
    return is_bracketed(unit) ? gf_span_trim((gf_span){unit.data + 1, unit.size - 2}) : unit;
}

bool gf_is_unit(gf_span word)
{
    word = gf_without_brackets(word);
    return word.size > 0 && word.size <= 16 &&
           (gf_seconds_per(word) > 0 ||
            gf_name_is(word, "m|cm|mm|uu|px|dp|deg|degrees|rad|radians|kg|N|Hz|%|m/s|cm/s|px/s|"
                             "deg/s|rad/s|unit|units"));
}

gf_span gf_split_unit(gf_span *name)
{
    for (size_t i = 1; i < name->size; i++) {
        const char c = name->data[i];
        const bool capital = c >= 'A' && c <= 'Z' && name->data[i - 1] >= 'a';
        const bool parted = c == '_' || c == ' ' || c == '/';
        const gf_span before = {name->data, i}, unit = gf_span_from(*name, i + parted);
        const bool least = gf_name_is(unit, "min") && !gf_name_is(before, "t|time"); /* x_min */
        if (gf_index_in(unit) >= 0)
            break;
        if (is_bracketed(unit) || ((capital || parted) && gf_is_unit(unit) && !least)) {
            *name = gf_span_trim(before);
            return gf_without_brackets(gf_span_trim(unit));
        }
    }
    return gf_span_of("");
}

int gf_index_in(gf_span suffix)
{
    int64_t index;
    return gf_span_starts(suffix, "[") && gf_parse_integer(gf_without_brackets(suffix), &index) &&
                   index >= 0 && index < 1000
               ? (int)index
               : -1;
}

bool gf_names_a_vector(gf_span word)
{
    static const char *const endings[] = {"position", "pos", "location", "velocity", "rotation"};
    for (size_t i = 0; i < GF_COUNT(endings); i++)
        if (gf_span_ends_nocase(word, endings[i]))
            return true;
    return gf_name_is(word,
                      POSITIONS "|" VELOCITIES "|" ROTATIONS "|target|goal|setpoint|force|torque");
}

gf_span gf_component_name(gf_span vector, gf_span component, char path[GF_LONGEST_PATH])
{
    if (vector.size == 0 || component.size == 0)
        return vector.size > 0 ? vector : component;
    const gf_span unit = gf_span_ends_nocase(vector, ")") || gf_span_ends_nocase(vector, "]")
                             ? gf_split_unit(&vector)
                             : gf_span_of("");
    snprintf(path, GF_LONGEST_PATH, unit.size > 0 ? "%.*s.%.*s (%.*s)" : "%.*s.%.*s%.*s",
             GF_QUOTE(vector), GF_QUOTE(component), GF_QUOTE(unit));
    return gf_span_of(path);
}

const char *gf_short_name(gf_span name)
{
    static const char *const velocities[] = {"vx", "vy", "vz"}, *const angles[] = {"pitch", "yaw",
                                                                                   "roll"};
    for (size_t i = 0; i < GF_COUNT(angles); i++)
        if (gf_span_ends_nocase(name, angles[i]) &&
            gf_name_is((gf_span){name.data, name.size - strlen(angles[i])}, ROTATIONS))
            return angles[i];
    for (size_t axis = 0; axis < GF_COUNT(velocities); axis++) {
        const char *position = velocities[axis] + 1;
        if (!gf_span_ends_nocase(name, position))
            continue;
        name.size--;
        return gf_name_is(name, POSITIONS)    ? position
               : gf_name_is(name, VELOCITIES) ? velocities[axis]
                                              : NULL;
    }
    return NULL;
}

bool gf_is_usual_name(gf_span name)
{
    if (name.size > 64) /* looking for its unit takes quadratic time */
        return false;
    gf_split_unit(&name);
    return gf_name_is(name, "t|time|timestamp|frame|x|y|z|vx|vy|vz") || gf_short_name(name);
}
