#include "fall/game/replay.h"

#include "fall/findings.h"

/* In the order of their bits. The first name of each is the one that is written. */
static const char *const button_names[GF_FALL_BUTTONS + 1] = {
    "left|move_left",
    "right|move_right",
    "cw|a|rotate|rotate_cw|rotate_right|clockwise",
    "ccw|b|rotate_ccw|rotate_left|anticlockwise|counterclockwise",
    "down|soft_drop|soft",
    "hard_drop|hard|drop|up",
    "hold",
};
#define DOWN_WORDS "press|pressed|down|keydown|on|true|yes"
#define UP_WORDS "release|released|up|keyup|off|false|no"

typedef struct {
    gf_records *records;
    int frame, time, buttons, button, action;
    gf_fall_game *game;
    int64_t now;    /* the frame that `held` and `tapped` are for; not yet played */
    unsigned held;  /* from `now` on */
    unsigned fresh; /* pressed on that frame, even if they were down on the one before */
    unsigned used, used_on_piece; /* in the whole log, and since the last lock */
    int64_t ignored;
    bool stopped;
    gf_fall_lock_sink *sink;
    void *context;
} input_log;

void gf_fall_put_buttons(gf_buffer *out, unsigned buttons)
{
    const char *separator = "";
    for (int i = 0; i < GF_FALL_BUTTONS; i++) {
        if (buttons >> i & 1) {
            gf_buffer_printf(out, "%s%.*s", separator, (int)strcspn(button_names[i], "|"),
                             button_names[i]);
            separator = "+";
        }
    }
    if (buttons == 0)
        gf_buffer_add(out, "none");
}

/* The columns that a JSON array of buttons becomes. */
static const char *const list_items[] = {"buttons.x", "buttons.y", "buttons.z", "buttons.w"};

static bool has_list(const input_log *log)
{
    return gf_records_find(log->records, list_items[0]) >= 0;
}

static bool find_columns(input_log *log, gf_error *error)
{
    const gf_records *records = log->records;
    log->frame = gf_records_find(records, "frame|tick");
    log->time = gf_records_find(records, "t|time|timestamp|seconds");
    log->buttons = gf_records_find(records, "buttons|keys|inputs|held");
    log->button = gf_records_find(records, "button|key|input");
    log->action = gf_records_find(records, "action|event|state|pressed");
    if (log->button < 0 && log->buttons < 0) { /* a lone "action" names what was tapped */
        log->button = log->action;
        log->action = -1;
    }
    if (!gf_records_have_names(records) && gf_records_column_count(records) > 1) {
        log->frame = 0;
        log->button = 1;
        log->action = gf_records_column_count(records) > 2 ? 2 : -1;
    }
    bool has_buttons = log->buttons >= 0 || log->button >= 0 || has_list(log);
    for (int i = 0; i < GF_FALL_BUTTONS; i++)
        has_buttons |= gf_records_find(records, button_names[i]) >= 0;
    return (log->frame >= 0 || log->time >= 0 ||
            gf_records_require(records, NULL, "frame|time", NULL, &log->frame, error)) &&
           (has_buttons ||
            gf_records_require(records, NULL, "buttons|button", NULL, &log->buttons, error));
}

/* Adds those that a cell names to `buttons`. */
static bool read_names(const input_log *log, int column, unsigned *buttons, gf_error *error)
{
    gf_span rest = gf_records_text(log->records, column), name;
    double number;
    if (gf_records_has(log->records, column) && rest.size == 0 &&
        gf_records_number(log->records, column, &number, error))
        rest = gf_span_of("a number");
    while (rest.size > 0 && gf_span_split(&rest, '+', &name)) {
        name = gf_span_trim(name);
        const int button = gf_name_index(name, button_names);
        if (button >= 0)
            *buttons |= 1U << button;
        else if (!gf_name_is(name, "none") && !gf_span_is(name, "-") && name.size > 0)
            return gf_fail_at(
                error, gf_records_place(log->records, column),
                "'%.*s' is no button; use left, right, cw, ccw, down, hard_drop, hold "
                "or none, joined by +",
                GF_QUOTE(name));
    }
    return true;
}

static bool read_switch(const input_log *log, int column, bool *down, gf_error *error)
{
    const gf_span text = gf_records_text(log->records, column);
    double number;
    *down = gf_name_is(text, DOWN_WORDS);
    if (*down || gf_name_is(text, UP_WORDS) || !gf_records_has(log->records, column))
        return true;
    if (!gf_records_number(log->records, column, &number, error) || (number != 0 && number != 1))
        return gf_fail_at(error, gf_records_place(log->records, column),
                          "a button is either down (press, 1) or up (release, 0)");
    *down = number == 1;
    return true;
}

static bool read_buttons(input_log *log, gf_error *error)
{
    if (log->buttons >= 0 || has_list(log)) {
        log->held = 0;
        for (size_t i = 0; i < GF_COUNT(list_items); i++)
            if (!read_names(log, gf_records_find(log->records, list_items[i]), &log->held, error))
                return false;
        return read_names(log, log->buttons, &log->held, error);
    }
    bool down = true;
    if (log->button >= 0) {
        unsigned named = 0;
        if (!read_names(log, log->button, &named, error) ||
            (log->action >= 0 && !read_switch(log, log->action, &down, error)))
            return false;
        log->fresh |= down ? named & ~log->held : 0;
        if (log->action >= 0)
            log->held = down ? log->held | named : log->held & ~named;
        return true;
    }
    log->held = 0;
    for (int i = 0; i < GF_FALL_BUTTONS; i++) {
        if (!read_switch(log, gf_records_find(log->records, button_names[i]), &down, error))
            return false;
        log->held |= (unsigned)down << i;
    }
    return true;
}

/* The record's frame, as the log numbers it. */
static bool read_frame(const input_log *log, double *frame, gf_error *error)
{
    if (log->frame >= 0)
        return gf_records_number(log->records, log->frame, frame, error);
    if (!gf_records_seconds(log->records, log->time, 1, frame, error))
        return false;
    *frame = round(*frame * log->game->playfield.setup->config.clock.fps);
    return true;
}

static bool is_over(const input_log *log)
{
    return log->stopped || log->game->outcome.ending != GF_FALL_PLAYING;
}

static void play_through(input_log *log, int64_t last_frame)
{
    gf_fall_game *game = log->game;
    while (game->frames < last_frame && !is_over(log)) {
        const int64_t placed = game->outcome.pieces;
        game->piece.held &= ~log->fresh;
        const unsigned buttons = log->held | log->fresh;
        log->used |= buttons;
        log->used_on_piece |= buttons & ~game->piece.held;
        gf_fall_game_step(game, buttons);
        log->fresh = 0;
        if (game->outcome.pieces > placed) {
            log->used_on_piece = 0;
            log->stopped = log->sink && !log->sink(log->context, game);
        }
    }
}

static bool play_records(input_log *log, gf_error *error)
{
    gf_read read;
    double base = GF_NULL; /* added to the log's frames, to count from 1 */
    while ((read = gf_records_next(log->records, error)) == GF_READ_OK && !log->stopped) {
        double frame;
        if (!read_frame(log, &frame, error))
            return false;
        base = gf_or_default(base, frame == 0 || log->frame < 0);
        const double number = frame + base;
        if (number != floor(number) || number < fmax(1, (double)log->now) || number > GF_MAX_FRAMES)
            return gf_fail_at(error, gf_records_place(log->records, -1),
                              "frame %.10g; frames are whole numbers, in order, from 0 to %d",
                              frame, GF_MAX_FRAMES);
        log->now = (int64_t)number;
        play_through(log, log->now - 1);
        log->ignored += is_over(log);
        if (!read_buttons(log, error))
            return false;
    }
    play_through(log, log->now);
    return read != GF_READ_FAILED;
}

static void add_findings(const input_log *log, gf_findings *findings)
{
    const gf_fall_rules *rules = &log->game->playfield.setup->config.rules;
    gf_records_findings(log->records, findings);
    if (log->ignored > 0 && log->game->outcome.ending == GF_FALL_TOPPED_OUT)
        gf_findings_add(
            findings, GF_FALL_FINDING(INPUTS_LEFT_OVER),
            GF_EVIDENCE(GF_FIGURE("records", log->ignored)),
            "The game topped out with %lld records of the log still to come.\nCheck that the "
            "rules, the level and the queue or seed are those of the recording.",
            (long long)log->ignored);
    else if (log->ignored > 0)
        gf_findings_add(
            findings, gf_with_severity(GF_FALL_FINDING(INPUTS_LEFT_OVER), GF_NOTE),
            GF_EVIDENCE(GF_FIGURE("records", log->ignored)),
            "The queue or max_lines ended the game with %lld records of the log still to come.",
            (long long)log->ignored);
    if (log->used_on_piece && !is_over(log) && log->game->wait == 0)
        gf_findings_add(
            findings, GF_FALL_FINDING(PIECE_IN_FLIGHT),
            GF_EVIDENCE(GF_FIGURE("frame", log->game->frames)),
            "The log ends while it is steering a piece, which is not on the final board.\nTo "
            "play on, add a record for a later frame.");
    const bool hold = (log->used & GF_FALL_HOLD) && !rules->hold;
    if (hold || ((log->used & GF_FALL_HARD_DROP) && !rules->hard_drop))
        gf_findings_add(findings, GF_FALL_FINDING(BUTTON_UNUSED),
                        GF_EVIDENCE(GF_WORD("button", hold ? "hold" : "hard_drop")),
                        "The log presses %s, which does nothing under these rules.\nCheck --rules.",
                        hold ? "hold" : "hard_drop");
}

bool gf_fall_replay(const gf_source *source, gf_records_form form, gf_fall_game *game,
                    gf_findings *findings, gf_fall_lock_sink *sink, void *context, gf_error *error)
{
    if (!game->playfield.setup->config.rules.timed)
        return gf_fail(error, "these rules have no timing, so there are no buttons to replay; use "
                              "guideline or nes");
    input_log log = {gf_records_open(source, form, error), .game = game, .sink = sink,
                     .context = context};
    const bool ok = log.records && find_columns(&log, error) && play_records(&log, error) &&
                    (log.now > 0 || gf_fail(error, "%s: holds no records", source->name));
    if (ok)
        add_findings(&log, findings);
    gf_records_close(log.records);
    return ok;
}
