#include "script.h"
#include "core/text/span.h"
#include "gesture/run/replay.h"

#include <stdio.h>

static outcome last;

static void append(char *list, size_t size, const char *word)
{
    const size_t used = strlen(list);
    snprintf(list + used, size - used, "%s%s", used ? " " : "", word);
}

static void keep_gesture(void *context, const gf_gesture *gesture)
{
    ASSERT(last.count < MOST_RESULTS, "too many gestures");
    last.gestures[last.count++] = *gesture;
    append(last.kinds, sizeof last.kinds, gf_gesture_kind_names[gesture->kind]);
}

static void keep_event(void *context, const gf_gesture_dispatch *event)
{
    if (last.event_count == MOST_RESULTS)
        return;
    last.events[last.event_count++] = *event;
    append(last.names, sizeof last.names, event->name);
}

const outcome *play_log(const gf_gesture_config *config, const gf_gesture_log_config *log_config,
                        const char *text)
{
    const gf_gesture_config defaults = gf_gesture_defaults();
    const gf_gesture_log_config log_defaults = gf_gesture_log_defaults();
    gf_findings_free(last.findings);
    memset(&last, 0, sizeof last);
    last.findings = gf_findings_new();

    gf_error error;
    gf_gesture_log_facts facts;
    const gf_source source = text_source(text);
    const gf_gesture_replay_plan plan = {config ? config : &defaults, {keep_gesture, keep_event}};
    gf_gesture_log *log = gf_gesture_log_open(&source, log_config ? log_config : &log_defaults,
                                              last.findings, &error);
    ASSERT_OK(log && gf_gesture_replay(log, &plan, &facts, &error));
    gf_gesture_log_close(log);
    return &last;
}

static const outcome *play_lines(const gf_gesture_config *config, const char *script,
                                 void (*format)(gf_buffer *out, const gf_span *words))
{
    gf_buffer text = {0};
    gf_span rest = gf_span_of(script);
    for (gf_span item; gf_span_split(&rest, ';', &item);) {
        gf_span words[5] = {0};
        for (size_t i = 0; i < GF_COUNT(words); i++)
            gf_span_word(&item, &words[i]);
        format(&text, words);
    }
    play_log(config, NULL, gf_buffer_text(&text));
    gf_buffer_free(&text);
    return &last;
}

static void as_json(gf_buffer *out, const gf_span *words)
{
    gf_buffer_printf(out, "{\"t\":%.*s,\"phase\":\"%.*s\",\"id\":%.*s,\"x\":%.*s,\"y\":%.*s}\n",
                     GF_QUOTE(words[0]), GF_QUOTE(words[1]), GF_QUOTE(words[2]), GF_QUOTE(words[3]),
                     GF_QUOTE(words[4]));
}

static void as_getevent(gf_buffer *out, const gf_span *words)
{
    gf_buffer_printf(out, "[%15.6f] %04lx %04lx %08x\n", strtod(words[0].data, NULL),
                     strtoul(words[1].data, NULL, 16), strtoul(words[2].data, NULL, 16),
                     (unsigned)strtol(words[3].data, NULL, 10));
}

const outcome *play(const gf_gesture_config *config, const char *script)
{
    return play_lines(config, script, as_json);
}

const outcome *play_evdev(const char *script)
{
    return play_lines(NULL, script, as_getevent);
}
