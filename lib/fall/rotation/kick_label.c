#include "fall/rotation/kick_label.h"

#include <ctype.h>

const gf_fall_label_words gf_fall_no_words = {{.way = -1}};

static void add_state(gf_fall_kick_label *named, int state)
{
    if (named->state_count < 2)
        named->states[named->state_count] = state;
    named->state_count++;
}

static int state_named(gf_span word)
{
    static const char *const names[] = {"0|north|spawn|up|zero", "1|r|90|east|right",
                                        "2|south|reverse|down|two", "3|l|270|west|left", NULL};
    return gf_name_index(word, names);
}

/* "0R", "01" or "NE". */
static bool add_lettered_turn(gf_fall_kick_label *named, gf_span word)
{
    static const char *const alphabets[] = {"0123", "0R2L", "0r2l", "NESW"};
    for (size_t i = 0; word.size == 2 && i < GF_COUNT(alphabets); i++) {
        const char *from = strchr(alphabets[i], word.data[0]),
                   *to = strchr(alphabets[i], word.data[1]);
        if (from && to) {
            add_state(named, (int)(from - alphabets[i]));
            add_state(named, (int)(to - alphabets[i]));
            return true;
        }
    }
    return false;
}

/* Only a J or a Z tells a run of letters from a word such as "list". */
static unsigned pieces_named(gf_span word)
{
    static const char letters[] = GF_FALL_LETTERS;
    if (gf_name_is(word, "long|bar|straight"))
        return 1U << GF_FALL_I;
    unsigned pieces = 0;
    for (size_t i = 0; i < word.size; i++) {
        const char *letter = strchr(letters, toupper((unsigned char)word.data[i]));
        if (!letter)
            return 0;
        pieces |= 1U << (letter - letters);
    }
    return word.size == 1 || (pieces & (1U << GF_FALL_J | 1U << GF_FALL_Z)) ? pieces : 0;
}

/* One part of an identifier. A letter that begins a type's name, as in IList, is no piece. */
static void add_part(gf_fall_label_words *seen, gf_span part, bool may_be_piece)
{
    gf_fall_kick_label *named = &seen->named;
    const int state = state_named(part);
    seen->starts_with_l |= named->state_count == 0 && gf_name_is(part, "l");
    if (add_lettered_turn(named, part))
        return;
    if (state >= 0) {
        add_state(named, state);
    } else if (gf_name_is(part, "ccw|counter|anti|counterclockwise|anticlockwise")) {
        named->way = GF_FALL_ANTICLOCKWISE;
    } else if (gf_name_is(part, "cw|clockwise") && named->way < 0) {
        named->way = GF_FALL_CLOCKWISE;
    } else if (gf_name_is(part, "180|half")) {
        named->way = GF_FALL_HALF_WAY;
    } else if (may_be_piece) {
        named->pieces |= pieces_named(part);
    }
}

/* Alone in a longer name, a direction is no state: kicks_left is a way, and y_down nothing. */
static void reconsider_direction(gf_fall_kick_label *named, const char *name)
{
    const bool left = strcasestr(name, "left"), right = strcasestr(name, "right");
    if (left || right)
        named->way = left ? GF_FALL_ANTICLOCKWISE : GF_FALL_CLOCKWISE;
    named->state_count -= left || right || strcasestr(name, "up") || strcasestr(name, "down");
}

/* Splits at underscores and where the case changes: JLSTZWallKicks is JLSTZ, Wall and Kicks. */
void gf_fall_label_add_word(gf_fall_label_words *seen, gf_span word)
{
    const gf_short_text name = gf_format_short("%.*s", GF_QUOTE(word));
    const bool says_kick = strcasestr(name.text, "kick");
    const int states_before = seen->named.state_count;
    seen->named.says_kick |= says_kick;
    const unsigned char *c = (const unsigned char *)word.data;
    for (size_t start = 0, end = 1; end <= word.size; end++) {
        const bool turns_upper =
            end < word.size && isupper(c[end]) &&
            (islower(c[end - 1]) ||
             (isupper(c[end - 1]) && end + 1 < word.size && islower(c[end + 1])));
        if (end < word.size && c[end] != '_' && !turns_upper)
            continue;
        start += c[start] == '_';
        const bool begins_type = turns_upper && end == 1 && isupper(c[0]) && !says_kick &&
                                 !strcasestr(name.text, "offset");
        if (end > start)
            add_part(seen, (gf_span){word.data + start, end - start}, !begins_type);
        start = end;
    }
    if (seen->named.state_count == states_before + 1 && state_named(word) < 0)
        reconsider_direction(&seen->named, name.text);
}

gf_fall_kick_label gf_fall_label_within(gf_fall_kick_label outer, gf_fall_label_words seen,
                                        bool of_pairs)
{
    gf_fall_kick_label own = seen.named;
    if (seen.starts_with_l && own.state_count == 1 &&
        (own.pieces || (!outer.pieces && !of_pairs))) {
        own.pieces |= 1U << GF_FALL_L;
        own.state_count = 0;
    }
    for (int i = 0; i < own.state_count; i++)
        add_state(&outer, own.states[i < 2 ? i : 0]);
    outer.pieces = own.pieces ? own.pieces : outer.pieces;
    outer.way = own.way >= 0 ? own.way : outer.way;
    outer.says_kick |= own.says_kick;
    return outer;
}
