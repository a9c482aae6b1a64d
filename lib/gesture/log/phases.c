#include "gesture/log/phases.h"
#include "gesture/config.h"

static const char *const words[] = {
    [GF_PHASE_DOWN] = "down|start|started|began|begin|press|pressed",
    [GF_PHASE_MOVE] = "move|moved|motion|drag|dragged|stationary|update|rawupdate|held|repeat",
    [GF_PHASE_UP] = "up|end|ended|release|released",
    [GF_PHASE_CANCEL] = "cancel|canceled|cancelled",
    [GF_PHASE_WHEEL] = "wheel|scroll",
    [GF_PHASE_TICK] = ("tick|none|hover|hover_move|hover_enter|hover_exit|over|out|enter|leave|"
                       "outside|click|dblclick|auxclick|contextmenu|gotpointercapture|"
                       "lostpointercapture"),
};

/* Takes `prefix`, in any case, and a separator after it, off the front of a longer word. */
static bool strip(gf_span *word, const char *prefix)
{
    const size_t size = strlen(prefix);
    if (word->size <= size || !gf_span_ends_nocase((gf_span){word->data, size}, prefix))
        return false;
    *word = gf_span_from(*word, size + !gf_is_letter(word->data[size]));
    return true;
}

static bool parse_foreign_type(gf_span word, gf_gesture_event_type *type)
{
    const char *index = memchr(word.data, '(', word.size); /* ACTION_POINTER_DOWN(1) */
    if (index)
        word.size = (size_t)(index - word.data);
    strip(&word, "sdl");
    strip(&word, "ie"); /* Unreal's IE_Pressed */
    strip(&word, "ui");
    strip(&word, "event");
    strip(&word, "motionevent");
    const bool android = strip(&word, "action") || gf_span_starts(word, "POINTER_");
    const bool pointer = strip(&word, "pointer");
    type->is_android = android;
    type->family = pointer && !android     ? GF_FAMILY_POINTER
                   : strip(&word, "touch") ? GF_FAMILY_TOUCH
                   : strip(&word, "mouse") ? GF_FAMILY_MOUSE
                                           : GF_FAMILY_PLAIN;
    strip(&word, "phase");
    strip(&word, "finger");
    for (type->phase = GF_PHASE_DOWN; type->phase <= GF_PHASE_TICK; type->phase++) {
        /* Loggers write Android's POINTER_DOWN for every finger that is down. */
        type->is_state = android && pointer && type->phase == GF_PHASE_DOWN;
        type->others_stay = android && pointer && type->phase == GF_PHASE_UP;
        if (gf_name_is(word, words[type->phase]))
            return true;
    }
    return false;
}

bool gf_gesture_parse_type(gf_span word, gf_gesture_event_type *type)
{
    for (gf_gesture_phase phase = 0; word.size > 0 && phase <= GF_PHASE_TICK; phase++) {
        const char *ours = gf_gesture_phase_names[phase];
        if (word.data[0] == ours[0] && gf_span_is(word, ours)) {
            *type = (gf_gesture_event_type){phase, GF_FAMILY_PLAIN};
            return true;
        }
    }
    return parse_foreign_type(word, type);
}

bool gf_gesture_is_duplicate_event(gf_gesture_event_type type, gf_gesture_event_family *first)
{
    if (type.family == GF_FAMILY_PLAIN || type.phase == GF_PHASE_WHEEL)
        return false;
    if (*first == GF_FAMILY_UNKNOWN && type.phase == GF_PHASE_DOWN)
        *first = type.family;
    return *first != GF_FAMILY_UNKNOWN && *first != type.family;
}
