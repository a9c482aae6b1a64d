/* Draws the state machine from its table. When the manual's copy is stale, the failure prints the
 * new one. */
#include "gesture/recognize/recognizer.h"
#include "input/text/text.h"
#include "unit/gesture/script.h"

static const char *const states[GF_STATES] = {
    [GF_STATE_IDLE] = "idle", [GF_STATE_PRESSED] = "pressed",
    [GF_STATE_HELD] = "held", [GF_STATE_SWIPING] = "swiping",
    [GF_STATE_TWO] = "two",   [GF_STATE_ONE_LEFT] = "one_left",
    [GF_STATE_MANY] = "many", [GF_STATE_SPENT] = "spent",
};

static const char *const inputs[GF_INPUTS] = {
    [GF_INPUT_PRESS] = "press", [GF_INPUT_MOVE] = "move",     [GF_INPUT_RELEASE] = "release",
    [GF_INPUT_HOLD] = "hold",   [GF_INPUT_CANCEL] = "cancel", [GF_INPUT_LOSE] = "lose",
};

static void draw_arrow(gf_buffer *diagram, gf_gesture_state from, gf_gesture_state to)
{
    int labels = 0;
    for (gf_gesture_input input = 0; input < GF_INPUTS; input++) {
        if (!gf_gesture_has_edge(from, input, to))
            continue;
        if (labels++ == 0)
            gf_buffer_printf(diagram, "\n    %s --> %s: %s", states[from], states[to],
                             inputs[input]);
        else
            gf_buffer_printf(diagram, ", %s", inputs[input]);
    }
}

TEST(the_manual_shows_the_machine_as_it_is)
{
    gf_buffer diagram = {0};
    gf_buffer_add(&diagram, "```mermaid\nstateDiagram-v2\n    [*] --> idle");
    for (gf_gesture_state from = 0; from < GF_STATES; from++)
        for (gf_gesture_state to = 0; to < GF_STATES; to++)
            if (to != from)
                draw_arrow(&diagram, from, to);
    gf_buffer_add(&diagram, "\n```\n");

    gf_error error;
    gf_span manual;
    gf_text *text = gf_text_open(&(gf_source){.name = "docs/gesturereplay.md"}, &error);
    ASSERT_OK(text && gf_text_peek(text, GF_MAX_RECORD_BYTES, &manual, &error));
    ASSERT(gf_span_contains(manual, diagram.data), "docs/gesturereplay.md should hold:\n%s",
           diagram.data);
    gf_text_close(text);
    gf_buffer_free(&diagram);
}
