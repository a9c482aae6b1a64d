#include "gesture/config.h"
#include "gesture/log.h"

static const char *const words[] = {
    [GF_PHASE_DOWN] = "down|start|started|began|begin|press|pressed",
    [GF_PHASE_MOVE] = "move|moved|motion|drag|dragged|stationary|update|rawupdate",
    [GF_PHASE_UP] = "up|end|ended|release|released",
    [GF_PHASE_CANCEL] = "cancel|canceled|cancelled",
    [GF_PHASE_WHEEL] = "wheel|scroll",
    [GF_PHASE_TICK] =
        "tick|none|hover|hover_move|hover_enter|hover_exit|over|out|enter|leave|outside",
};

/* Takes `prefix`, in any case, and a separator after it, off the front of a longer word. */
static gf_span without(gf_span word, const char *prefix)
{
    const size_t size = strlen(prefix);
    if (word.size <= size || !gf_span_ends((gf_span){word.data, size}, prefix))
        return word;
    return gf_span_from(word, size + !gf_is_letter(word.data[size]));
}

bool gf_gesture_parse_phase(gf_span word, gf_gesture_phase *phase)
{
    static const char *const prefixes[] = {"motionevent", "action", "pointer", "touch",
                                           "phase",       "mouse",  "finger"};
    for (*phase = GF_PHASE_DOWN; *phase <= GF_PHASE_TICK; ++*phase)
        if (word.size > 0 && word.data[0] == gf_gesture_phase_names[*phase][0] &&
            gf_span_is(word, gf_gesture_phase_names[*phase]))
            return true;

    const char *index = memchr(word.data, '(', word.size); /* ACTION_POINTER_DOWN(1) */
    if (index)
        word.size = (size_t)(index - word.data);
    for (size_t i = 0; i < GF_COUNT(prefixes); i++)
        word = without(word, prefixes[i]);
    for (*phase = GF_PHASE_DOWN; *phase <= GF_PHASE_TICK; ++*phase)
        if (gf_name_is(word, words[*phase]))
            return true;
    return false;
}

/* MotionEvent.getAction(), whose second byte is a pointer's index. */
bool gf_gesture_android_phase(double action, gf_gesture_phase *phase)
{
    static const gf_gesture_phase phases[] = {
        GF_PHASE_DOWN, GF_PHASE_UP,   GF_PHASE_MOVE,  GF_PHASE_CANCEL, GF_PHASE_TICK, GF_PHASE_DOWN,
        GF_PHASE_UP,   GF_PHASE_TICK, GF_PHASE_WHEEL, GF_PHASE_TICK,   GF_PHASE_TICK};
    if (action < 0 || action > 0xFFFF || action != floor(action) ||
        ((size_t)action & 0xFF) >= GF_COUNT(phases))
        return false;
    *phase = phases[(size_t)action & 0xFF];
    return true;
}
