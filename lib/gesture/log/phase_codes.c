/* Platforms number their phases differently, so a numbering is believed only if, under it, fingers
 * land before they move and lift before they land again. */
#include "core/text/number.h"
#include "gesture/log/phases.h"

enum { ANDROID_POINTER_DOWN = 5, ANDROID_POINTER_UP = 6 };
#define MOST_MISFITS 0.05 /* of the events */
/* A device that loses presses is more likely than other codes. */
#define MOST_EXPECTED_MISFITS 0.25

const gf_gesture_numbering gf_gesture_numberings[] = {
    {"Android", "0=down,1=up,2=move,3=cancel,4=none,5=down,6=up,7=none,8=wheel,9=none,10=none"},
    {"UITouch and Unity's Input", "0=down,1=move,2=move,3=up,4=cancel"},
    {"Unity's Input System", "0=none,1=down,2=move,3=up,4=cancel,5=move"},
    {"Jetpack Compose", "1=down,2=up,3=move"},
    {"Flutter", "0=cancel,1=none,2=none,3=none,4=down,5=move,6=up"},
    {0},
};

bool gf_gesture_parse_phase_map(const char *text, gf_gesture_phase_map *map, gf_error *error)
{
    *map = (gf_gesture_phase_map){0};
    for (gf_span rest = gf_span_of(text ? text : ""), pair, word;
         text && gf_span_split(&rest, ',', &pair);) {
        gf_gesture_event_type type;
        if (map->count == GF_COUNT(map->entries))
            return gf_fail(error, "`phase_map` may hold at most %zu pairs", map->count);
        if (!gf_span_split(&pair, '=', &word) || !pair.data ||
            !gf_gesture_parse_type(gf_span_trim(pair), &type))
            return gf_fail(error, "`phase_map` takes the log's words or numbers, each with down, "
                                  "move, up, cancel, wheel "
                                  "or none, as in 1=down,3=move,2=up");
        double number;
        map->entries[map->count].word = gf_span_trim(word);
        map->entries[map->count].number = gf_parse_real(word, &number) ? number : GF_NULL;
        map->entries[map->count++].phase = type.phase;
        map->has_move |= type.phase == GF_PHASE_MOVE;
    }
    return true;
}

bool gf_gesture_mapped_type(const gf_gesture_phase_map *map, gf_span word, double number,
                            gf_gesture_event_type *type)
{
    for (size_t i = 0; i < map->count; i++) {
        const gf_span known = map->entries[i].word;
        if (isnan(number)
                ? known.size == word.size && strncasecmp(known.data, word.data, word.size) == 0
                : number == map->entries[i].number) {
            const gf_gesture_phase phase = map->entries[i].phase;
            *type = (gf_gesture_event_type){phase, GF_FAMILY_PLAIN,
                                            !map->has_move &&
                                                (phase == GF_PHASE_DOWN || phase == GF_PHASE_UP)};
            return true;
        }
    }
    return false;
}

bool gf_gesture_numbered_type(const gf_gesture_numbering *numbering,
                              const gf_gesture_phase_map *map, double number,
                              gf_gesture_event_type *type)
{
    const bool android = numbering == gf_gesture_numberings;
    if (android && number <= 0xFFFF) /* the second byte is a pointer's index */
        number = fmod(number, 0x100);
    if (isnan(number) || !gf_gesture_mapped_type(map, gf_span_of(""), number, type))
        return false;
    type->is_android = android;
    type->is_state = android && number == ANDROID_POINTER_DOWN;
    type->others_stay = android && number == ANDROID_POINTER_UP;
    return true;
}

/* The share of events that are out of place or cancel a touch; 1 if nothing lands. */
static double misfit(const gf_gesture_numbering *numbering, const gf_gesture_coded_event *events,
                     size_t count)
{
    gf_gesture_phase_map map;
    gf_error never;
    uint64_t down = 0, ever_down = 0;
    double misfits = 0;
    gf_gesture_parse_phase_map(numbering->map, &map, &never);
    for (const gf_gesture_coded_event *event = events; event < events + count; event++) {
        gf_gesture_event_type type;
        if (!gf_gesture_numbered_type(numbering, &map, event->code, &type))
            return 1;
        const bool was_down = down & event->finger;
        if (type.phase == GF_PHASE_DOWN)
            misfits += was_down && !type.is_state;
        else if (type.phase == GF_PHASE_TICK || type.phase == GF_PHASE_WHEEL)
            misfits += was_down;
        else
            misfits += !was_down || type.phase == GF_PHASE_CANCEL;
        if (type.phase == GF_PHASE_DOWN)
            ever_down |= down |= event->finger;
        else if (type.phase == GF_PHASE_UP || type.phase == GF_PHASE_CANCEL)
            down &= ~event->finger;
    }
    return ever_down ? misfits / (double)count : 1;
}

/* Two codes that take turns could be either way round; so could 0 and 1 for "is down". */
static bool says_little(const gf_gesture_coded_event *events, size_t count, double misfits)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, events[i].code);
        most = fmax(most, events[i].code);
    }
    return most <= 1 || most == least || (most - least <= 1 && misfits > 0);
}

const gf_gesture_numbering *gf_gesture_guess_numbering(const gf_gesture_coded_event *events,
                                                       size_t count, bool expected)
{
    const gf_gesture_numbering *best = gf_gesture_numberings;
    const double android = misfit(best, events, count);
    double least = android;
    for (const gf_gesture_numbering *other = best + 1; other->map; other++) {
        const double share = misfit(other, events, count);
        if (share < least) {
            least = share;
            best = other;
        }
    }
    if (expected && android <= (least > MOST_MISFITS ? MOST_EXPECTED_MISFITS : MOST_MISFITS))
        return gf_gesture_numberings;
    return least <= MOST_MISFITS && !says_little(events, count, least) ? best : NULL;
}
