#include "fall/game/replay.h"

#include "core/common_findings.h"
#include "core/text/number.h"
#include "fall/findings.h"
#include "input/columns/columns.h"

enum { TIME, HELD, BUTTON, ACTION, SWITCHES };

#define FRAME_NAMES "frame|tick|frames|ticks"
#define SWITCH(name, others)                                    \
    {                                                           \
        name, "1 while " name " is down", GF_WORDS, name others \
    }

static const gf_column_spec columns[] = {
    [TIME] = {"time", "frames or times", GF_TIME, "frame|tick", .field = 1, .required = true},
    [HELD] = {"buttons", "all the buttons that are down", GF_WORDS, "buttons|keys|inputs|held",
              .stems = "buttons", .components = "x|y|z|w"},
    [BUTTON] = {"button", "one button each", GF_WORDS, "button|key|input", .field = 2},
    [ACTION] = {"action", "press or release", GF_WORDS, "action|event|state|pressed", .field = 3},
    /* In the order of their bits. A column's names are also the button's. */
    [SWITCHES] = SWITCH("left", "|move_left"),
    SWITCH("right", "|move_right"),
    SWITCH("cw", "|a|rotate|rotate_cw|rotate_right|clockwise"),
    SWITCH("ccw", "|b|rotate_ccw|rotate_left|anticlockwise|counterclockwise"),
    SWITCH("down", "|soft_drop|soft"),
    SWITCH("hard_drop", "|hard|drop|up"),
    SWITCH("hold", ""),
    SWITCH("half_turn", "|180|rotate_180|flip"),
    {0},
};

const gf_log_type gf_fall_input_log_type = {columns};

#define LONGEST_WAIT 15.0 /* s, between one press and the next, as a rule */
#define DOWN_WORDS "press|pressed|down|keydown|on|true|yes"
#define UP_WORDS "release|released|up|keyup|off|false|no"

typedef struct {
    gf_columns *table;
    const gf_read_options *options;
    bool counts_frames; /* and does not give times */
    bool guessed_milliseconds;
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
            gf_buffer_printf(out, "%s%s", separator, columns[SWITCHES + i].role);
            separator = "+";
        }
    }
    if (buttons == 0)
        gf_buffer_add(out, "none");
}

static bool has_switches(const gf_columns *table)
{
    for (int i = 0; i < GF_FALL_BUTTONS; i++)
        if (gf_columns_found(table, SWITCHES + i))
            return true;
    return false;
}

/* Keeps the roles of one form of log. */
static bool bind_roles(void *context, gf_columns *table, gf_error *error)
{
    (void)error;
    input_log *log = context;
    const gf_binding list =
        gf_columns_find_vector(table, columns[HELD].stems, columns[HELD].components);
    if (list.count > 0 && !gf_columns_was_chosen(table, HELD))
        gf_columns_bind(table, HELD, list);
    if (gf_columns_found(table, BUTTON) && gf_columns_was_chosen(table, BUTTON))
        gf_columns_bind(table, HELD, GF_UNBOUND);
    if (gf_columns_found(table, HELD)) {
        gf_columns_bind(table, BUTTON, GF_UNBOUND);
        gf_columns_bind(table, ACTION, GF_UNBOUND);
    } else if (!gf_columns_found(table, BUTTON)) { /* a lone "action" names what was tapped */
        gf_columns_bind(table, BUTTON, gf_columns_binding(table, ACTION));
        gf_columns_bind(table, ACTION, GF_UNBOUND);
    }
    if (gf_columns_found(table, HELD) || gf_columns_found(table, BUTTON))
        for (int i = 0; i < GF_FALL_BUTTONS; i++)
            gf_columns_bind(table, SWITCHES + i, GF_UNBOUND);

    const char *unit = log->options->time_unit;
    log->counts_frames =
        unit ? gf_name_is(gf_span_of(unit), FRAME_NAMES)
             : gf_name_is(gf_span_of(gf_columns_name(table, TIME).text), FRAME_NAMES) ||
                   !gf_records_have_names(gf_columns_records(table));
    return true;
}

static bool add_button(gf_span name, unsigned *buttons)
{
    for (int i = 0; i < GF_FALL_BUTTONS; i++) {
        if (gf_name_is(name, columns[SWITCHES + i].names)) {
            *buttons |= 1U << i;
            return true;
        }
    }
    return name.size == 0 || gf_span_is(name, "-") || gf_name_is(name, "none");
}

/* Adds the buttons that a cell names. */
static bool read_cell(const gf_records *records, int column, unsigned *buttons, gf_error *error)
{
    gf_span rest = gf_records_text(records, column), name;
    gf_digits digits;
    double number;
    if (gf_records_has(records, column) && rest.size == 0 &&
        gf_records_number(records, column, &number, error)) {
        digits = gf_format_exact(number);
        rest = gf_span_of(digits.text);
    }
    while (rest.size > 0 && gf_span_split(&rest, '+', &name))
        if (!add_button(name = gf_span_trim(name), buttons))
            return gf_fail_at(
                error, gf_records_place(records, column),
                "'%.*s' is no button; use left, right, cw, ccw, 180, down, hard_drop, "
                "hold or none, joined by +",
                GF_QUOTE(name));
    return true;
}

/* A JSON array of buttons is a column for each item. */
static bool read_names(const gf_columns *table, int role, unsigned *buttons, gf_error *error)
{
    const gf_records *records = gf_columns_records(table);
    const gf_binding binding = gf_columns_binding(table, role);
    *buttons = 0;
    for (size_t i = 0; i < GF_COUNT(binding.at); i++)
        if (!read_cell(records, binding.at[i], buttons, error))
            return false;
    return !binding.is_vector ||
           read_cell(records, gf_records_find(records, "buttons"), buttons, error);
}

static bool read_switch(const gf_columns *table, int role, bool *down, gf_error *error)
{
    const gf_span text = gf_columns_text(table, role);
    double number;
    *down = gf_name_is(text, DOWN_WORDS);
    if (*down || gf_name_is(text, UP_WORDS) || !gf_columns_has(table, role))
        return true;
    if (!gf_columns_number(table, role, &number, error) || (number != 0 && number != 1))
        return gf_fail_at(error, gf_columns_place(table, role),
                          "a button is either down (press, 1) or up (release, 0)");
    *down = number == 1;
    return true;
}

static bool read_buttons(input_log *log, gf_error *error)
{
    const gf_columns *table = log->table;
    if (gf_columns_found(table, HELD))
        return read_names(table, HELD, &log->held, error);
    bool down = true;
    if (gf_columns_found(table, BUTTON)) {
        const bool has_action = gf_columns_found(table, ACTION);
        unsigned named;
        if (!read_names(table, BUTTON, &named, error) ||
            (has_action && !read_switch(table, ACTION, &down, error)))
            return false;
        log->fresh |= down ? named & ~log->held : 0;
        if (has_action)
            log->held = down ? log->held | named : log->held & ~named;
        return true;
    }
    log->held = 0;
    for (int i = 0; i < GF_FALL_BUTTONS; i++) {
        if (!read_switch(table, SWITCHES + i, &down, error))
            return false;
        log->held |= (unsigned)down << i;
    }
    return true;
}

/* The record's frame, as the log numbers it. */
static bool read_frame(const input_log *log, double *frame, gf_error *error)
{
    if (!gf_columns_seconds(log->table, frame, error))
        return false;
    *frame *= log->game->playfield.setup->config.clock.fps;
    *frame = log->counts_frames && isnan(log->options->sample_rate) ? gf_round_to(*frame, 12)
                                                                    : round(*frame);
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
    while ((read = gf_columns_next(log->table, error)) == GF_READ_OK && !log->stopped) {
        double frame;
        if (!read_frame(log, &frame, error))
            return false;
        base = gf_or_default(base, frame == 0 || !log->counts_frames);
        const double number = frame + base;
        if (number != floor(number) || number < fmax(1, (double)log->now) || number > GF_MAX_FRAMES)
            return gf_fail_at(error, gf_columns_place(log->table, -1),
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
    if (log->guessed_milliseconds)
        gf_findings_add(
            findings, GF_FINDING(SUSPECT_TIME_UNIT), GF_EVIDENCE(GF_WORD("unit", "ms")),
            "The log's times name no unit, and are too far apart for seconds. They were read as "
            "ms.\nSay which unit they are in, as in `time_unit=ms` or `time_unit=frames`.");
    if (gf_columns_found(log->table, BUTTON))
        gf_columns_miss(log->table, ACTION, findings, "each row was taken for a tap");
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
            "The queue or `max_lines` ended the game with %lld records of the log still to come.",
            (long long)log->ignored);
    if (log->used_on_piece && !is_over(log) && log->game->wait == 0)
        gf_findings_add(
            findings, GF_FALL_FINDING(PIECE_IN_FLIGHT),
            GF_EVIDENCE(GF_FIGURE("frame", log->game->frames)),
            "The log ends while it is steering a piece, which is not on the final board.\nTo "
            "play on, add a record for a later frame.");
    if ((log->used & GF_FALL_HALF_TURN) && !log->game->playfield.setup->kicks.has_half_turns)
        gf_findings_add(findings, GF_FALL_FINDING(HALF_TURN_ASSUMED), NULL,
                        "The log presses the half turn, but these rules have no kicks for it, so "
                        "pieces turned in place or not at all.\nGive the game's in a `rotation` "
                        "file, such as {\"02\": [[0,0]]} if it has none.");
    const bool hold = (log->used & GF_FALL_HOLD) && !rules->hold;
    if (hold || ((log->used & GF_FALL_HARD_DROP) && !rules->hard_drop))
        gf_findings_add(findings, GF_FALL_FINDING(BUTTON_UNUSED),
                        GF_EVIDENCE(GF_WORD("button", hold ? "hold" : "hard_drop")),
                        "The log presses %s, which does nothing under these rules.\nCheck `rules`.",
                        hold ? "hold" : "hard_drop");
}

/* Without a header the first column is of frames, and a column of times is in seconds unless its
 * rows are absurdly far apart. */
static double unit_of_times(void *context, double step)
{
    input_log *log = context;
    if (log->counts_frames)
        return log->game->playfield.setup->config.clock.dt;
    log->guessed_milliseconds = step >= LONGEST_WAIT;
    return log->guessed_milliseconds ? 1e-3 : 1;
}

bool gf_fall_replay(const gf_source *source, const char *format, gf_fall_game *game,
                    gf_findings *findings, gf_fall_lock_sink *sink, void *context, gf_error *error)
{
    const gf_fall_config *config = &game->playfield.setup->config;
    if (!config->rules.timed)
        return gf_fail(error, "these rules have no timing, so there are no buttons to replay; use "
                              "guideline or nes");
    input_log log = {
        .options = gf_source_options(source), .game = game, .sink = sink, .context = context};
    const gf_log_request request = {&gf_fall_input_log_type,           format,
                                    .frame_seconds = config->clock.dt, .bind = bind_roles,
                                    .guess_time_unit = unit_of_times,  .context = &log};
    gf_columns *table = log.table = gf_columns_open(source, &request, error);
    const bool ok = table &&
                    (gf_columns_found(table, BUTTON) || has_switches(table) ||
                     gf_columns_require(table, HELD, error)) &&
                    play_records(&log, error) &&
                    (log.now > 0 || gf_fail(error, "%s: holds no records", gf_source_name(source)));
    if (ok)
        add_findings(&log, findings);
    gf_columns_close(table, findings);
    return ok;
}
