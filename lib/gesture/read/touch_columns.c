#include "gesture/read/touch_columns.h"
#include "core/math/random.h"
#include "core/text/number.h"
#include "gesture/config.h"
#include "gesture/findings.h"

#define PRESSED_NAMES "pressed|is_pressed|touching|is_touching|is_down|down|btn_touch"
#define NUMBER GF_NUMBER_OF_ANY_UNIT
#define LIMITED .limit = GF_GESTURE_MAX_COORDINATE

static const gf_column_spec roles[] = {
    [GF_TOUCH_TIME] = {"time", "times", GF_TIME, "t|time|event_time|timestamp|ts|elapsed"},
    [GF_TOUCH_PHASE] =
        {"phase", "down, move and up", GF_WORDS,
         "phase|action|action_id|action_masked|action_type|touch_phase|touch_action|touch_type|"
         "touch_event|touch_state|event_type|event_name|event|type|state|status|" PRESSED_NAMES},
    [GF_TOUCH_ID] =
        {"id", "fingers' ids", GF_WORDS,
         "pointer_id|finger_id|touch_id|contact_id|id|identifier|finger|pointer|contact|"
         "tracking_id|slot|finger_index|touch_index|pointer_index|index",
         .guesses = "touch|touch_number|finger_number"},
    [GF_TOUCH_X] = {"x", "x", NUMBER,
                    "x|pos_x|position_x|x_pos|x_position|touch_x|client_x|page_x|screen_x|raw_x|x_"
                    "coordinate|x_coord",
                    LIMITED},
    [GF_TOUCH_Y] = {"y", "y", NUMBER,
                    "y|pos_y|position_y|y_pos|y_position|touch_y|client_y|page_y|screen_y|raw_y|y_"
                    "coordinate|y_coord",
                    LIMITED},
    [GF_TOUCH_STROKE] = {"stroke", "strokes, for points that have no phase", GF_WORDS,
                         "stroke|stroke_id|stroke_index|stroke_number|swipe_id|gesture_id"},
    [GF_TOUCH_FRAME] = {"frame", "frame numbers, for a log with no times", NUMBER,
                        "frame|frame_count|frame_number|frame_index|tick", LIMITED},
    [GF_TOUCH_BUTTON] = {"button", "mouse buttons", GF_WORDS, "button"},
    [GF_TOUCH_DELTA] = {"delta", "turns of a wheel", NUMBER, "delta|wheel_delta|wheel", LIMITED},
    [GF_TOUCH_LABEL] = {"label", "gestures that were meant", GF_WORDS, "label|gesture"},
    [GF_TOUCH_DIRECTION] = {"direction", "their directions", GF_WORDS, "direction"},
    [GF_TOUCH_SCALE_X] = {"scale", "the log's units in one dp", NUMBER, "units_per_dp", LIMITED},
    [GF_TOUCH_SCALE_Y] = {"scale_y", "the same along y", NUMBER, "units_per_dp_y", LIMITED},
    [GF_TOUCH_DPI] = {"dpi", "pixels per inch", NUMBER, "dpi|density_dpi|screen_dpi", LIMITED},
    [GF_TOUCH_Y_UP] = {"y_up", "whether y points up", GF_WORDS, "y_up"},
    {0},
};

const gf_log_type gf_gesture_log_type = {roles, .counts_own_frames = true,
                                         .chooses_own_rows = true};

/* ---- Binding */

/* Tables without a header are known by their width: ours, and the HMOG data set's. */
static const struct {
    size_t width;
    int columns[GF_TOUCH_Y + 1];
    const char *names;
} headerless[] = {
    {5, {0, 1, 2, 3, 4}, "t, phase, id, x, y"},
    {4, {0, 1, -1, 2, 3}, "t, phase, x, y"},
    {11, {1, 5, 4, 6, 7}, "those of HMOG's TouchEvent.csv"},
};

static void bind_by_width(gf_gesture_table *table, gf_columns *columns)
{
    const size_t width = gf_records_column_count(gf_columns_records(columns));
    for (size_t i = 0; i < GF_COUNT(headerless); i++) {
        if (headerless[i].width != width)
            continue;
        table->assumed = headerless[i].names;
        for (int role = 0; role <= GF_TOUCH_Y; role++)
            if (!gf_columns_was_chosen(columns, role))
                gf_columns_bind(columns, role,
                                gf_binding_of(headerless[i].columns[role], GF_GUESSED));
    }
}

/* Unbinds `spare` beside `first`, unless the user chose only the spare, which then unbinds that. */
static void prefer(gf_columns *columns, int first, int spare)
{
    if (gf_columns_found(columns, first) && gf_columns_found(columns, spare))
        gf_columns_bind(
            columns,
            gf_columns_was_chosen(columns, spare) && !gf_columns_was_chosen(columns, first) ? first
                                                                                            : spare,
            GF_UNBOUND);
}

static bool bind(void *context, gf_columns *columns, gf_error *error)
{
    (void)error;
    gf_gesture_table *table = context;
    const bool named = gf_records_have_names(gf_columns_records(columns));
    table->columns = columns;
    table->records = gf_columns_records(columns);
    table->assumed = NULL;
    if (!named && !gf_columns_was_chosen(columns, GF_TOUCH_PHASE) &&
        !gf_columns_was_chosen(columns, GF_TOUCH_STROKE))
        bind_by_width(table, columns);
    prefer(columns, GF_TOUCH_PHASE, GF_TOUCH_STROKE);
    prefer(columns, GF_TOUCH_TIME, GF_TOUCH_FRAME);
    if (!gf_columns_found(columns, GF_TOUCH_LABEL))
        gf_columns_bind(columns, GF_TOUCH_DIRECTION, GF_UNBOUND);

    const gf_short_text phase = gf_columns_name(columns, GF_TOUCH_PHASE);
    table->says_pressed = gf_name_is(gf_span_of(phase.text), PRESSED_NAMES);
    table->says_action = !named || strcasestr(phase.text, "action");
    table->ours = table->json && strcmp(gf_columns_name(columns, GF_TOUCH_TIME).text, "t") == 0;
    table->has_screen = false;
    for (int role = 0; role < GF_TOUCH_ROLES; role++) {
        table->at[role] = gf_columns_binding(columns, role).at[0];
        table->has_screen |= role >= GF_TOUCH_SCALE_X && table->at[role] >= 0;
    }
    return true;
}

/* ---- Cells */

static int64_t hash_of(gf_span text)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < text.size; i++)
        hash = gf_mix(hash + (unsigned char)text.data[i]);
    return (int64_t)(hash >> 12); /* few enough bits to pass through a double */
}

bool gf_gesture_cell_identity(const gf_gesture_table *table, int role, int64_t *identity,
                              gf_error *error)
{
    const gf_span text = gf_gesture_table_text(table, role);
    double number;
    if (text.size > 0 && gf_parse_integer(text, identity))
        return true;
    if (gf_records_number(table->records, table->at[role], &number, error))
        *identity = fabs(number) < 9e18 && number == (double)(int64_t)number
                        ? (int64_t)number
                        : hash_of(gf_span_of(gf_format_exact(number).text));
    else if (text.size > 0)
        *identity = hash_of(text);
    else
        return false;
    return true;
}

static double code_in(const gf_gesture_table *table, gf_span word)
{
    double number;
    gf_error ignored;
    return (word.size == 0 || !gf_is_letter(word.data[0])) &&
                   gf_columns_number(table->columns, GF_TOUCH_PHASE, &number, &ignored)
               ? number
               : GF_NULL;
}

/* What can be known without a numbering. A column such as Godot's `pressed` says whether the finger
 * is down. */
static bool plain_type(const gf_gesture_table *table, gf_span word, double code,
                       gf_gesture_event_type *type)
{
    if ((table->given.count > 0 && gf_gesture_mapped_type(&table->given, word, code, type)) ||
        gf_gesture_parse_type(word, type))
        return true;
    const bool down = isnan(code) ? gf_name_is(word, "true") : code != 0;
    *type = (gf_gesture_event_type){down ? GF_PHASE_DOWN : GF_PHASE_UP, GF_FAMILY_PLAIN, true};
    return table->says_pressed && (!isnan(code) || gf_name_is(word, "true|false"));
}

bool gf_gesture_table_type(const gf_gesture_table *table, gf_gesture_event_type *type,
                           gf_error *error)
{
    const gf_span word = gf_gesture_table_text(table, GF_TOUCH_PHASE);
    const double code = code_in(table, word);
    if (plain_type(table, word, code, type) ||
        (table->numbering && gf_gesture_numbered_type(table->numbering, &table->codes, code, type)))
        return true;
    const gf_place place = gf_columns_place(table->columns, GF_TOUCH_PHASE);
    if (isnan(code))
        return gf_fail_at(
            error, place,
            "'%.*s' is no phase; use down, move, up, cancel or wheel, or say which it is, "
            "as in `phase_map=%.*s=move`",
            GF_QUOTE(word), GF_QUOTE(word));
    return gf_fail_at(error, place,
                      "the phase is the number %g, and platforms number them differently; say what "
                      "each is, as in `phase_map=1=down,3=move,2=up`",
                      code);
}

/* ---- The first rows */

static bool preview(void *context, const gf_columns *columns)
{
    gf_gesture_table *table = context;
    if (!table->records) /* a column that the user chose has yet to come */
        return true;
    gf_gesture_first_row row = {gf_columns_time(columns), {GF_PHASE_MOVE}, {GF_NULL}};
    gf_gesture_event event = {0};
    gf_error ignored;
    if (gf_gesture_table_has(table, GF_TOUCH_ID))
        gf_gesture_cell_identity(table, GF_TOUCH_ID, &event.id, &ignored);
    row.coded.finger = gf_gesture_finger_bit(&event);
    if (gf_gesture_table_has(table, GF_TOUCH_PHASE)) {
        const gf_span word = gf_gesture_table_text(table, GF_TOUCH_PHASE);
        const double code = code_in(table, word);
        if (!plain_type(table, word, code, &row.type))
            row.coded.code = code;
    } else if (!gf_gesture_table_has(table, GF_TOUCH_STROKE)) {
        return true;
    }
    table->first_rows[table->first_count++] = row;
    return table->first_count < GF_COUNT(table->first_rows);
}

static void settle_numbering(gf_gesture_table *table)
{
    gf_gesture_coded_event events[GF_COUNT(table->first_rows)];
    size_t count = 0;
    gf_error never;
    if (table->settled || table->given.count > 0)
        return;
    for (size_t i = 0; i < table->first_count; i++)
        if (!isnan(table->first_rows[i].coded.code))
            events[count++] = table->first_rows[i].coded;
    table->settled = true;
    table->numbering =
        count > 0 ? gf_gesture_guess_numbering(events, count, table->says_action) : NULL;
    table->numbering_fits = table->numbering || count == 0;
    if (!table->numbering && table->says_action)
        table->numbering = gf_gesture_numberings;
    if (table->numbering)
        gf_gesture_parse_phase_map(table->numbering->map, &table->codes, &never);
}

/* Times in our own format are seconds, whatever they look like. */
static double guess_time_unit(void *context, double step)
{
    (void)step;
    gf_gesture_table *table = context;
    gf_gesture_time_steps steps = {0};
    bool ours = table->ours;
    uint64_t down = 0;
    settle_numbering(table);
    for (gf_gesture_first_row *row = table->first_rows;
         row < table->first_rows + table->first_count; row++) {
        if (table->numbering)
            gf_gesture_numbered_type(table->numbering, &table->codes, row->coded.code, &row->type);
        gf_gesture_time_steps_add(&steps, row->time,
                                  gf_gesture_follow_state(row->type, row->coded.finger, &down));
        ours &= row->type.family <= GF_FAMILY_PLAIN;
    }
    if (!ours)
        return gf_gesture_seconds_in(gf_gesture_guess_time_unit(&steps, table->log->findings));
    gf_gesture_check_time_unit(&steps, GF_TIME_S, table->log->findings);
    return 1;
}

/* Any text passes for a table, so one with none of the usual columns is probably not one. */
static bool check_table(const gf_gesture_table *table, gf_error *error)
{
    if (table->at[GF_TOUCH_TIME] >= 0 || table->at[GF_TOUCH_PHASE] >= 0 ||
        table->at[GF_TOUCH_X] >= 0)
        return gf_gesture_table_require_phase(table, error);
    return gf_fail(
        error,
        "%s: is not JSON, getevent, evemu, evtest, libinput record or an engine's printed events, "
        "nor a "
        "table of t, phase, x and y; for another table give `time_column`, `phase_column`, "
        "`x_column` and `y_column`",
        table->log->name);
}

bool gf_gesture_table_require_phase(const gf_gesture_table *table, gf_error *error)
{
    if (table->at[GF_TOUCH_STROKE] >= 0 ||
        gf_columns_require(table->columns, GF_TOUCH_PHASE, error))
        return true;
    const gf_error missing = *error;
    return table->at[GF_TOUCH_X] < 0 || table->at[GF_TOUCH_PHASE] >= 0
               ? false
               : gf_fail(error, "%s, or for points with no phase give `stroke_column`",
                         missing.message);
}

bool gf_gesture_table_open(gf_gesture_table *table, gf_error *error)
{
    gf_gesture_log *log = table->log;
    const gf_gesture_log_config *config = &log->config;
    const gf_log_request request = {
        &gf_gesture_log_type,
        config->format,
        .frame_seconds = gf_or_default(1 / config->sample_rate, 0),
        .chosen = {config->time_column, config->phase_column, config->id_column, config->x_column,
                   config->y_column, config->stroke_column},
        .time_unit =
            config->time_unit == GF_TIME_AUTO ? NULL : gf_gesture_clock_names[config->time_unit],
        .bind = bind,
        .preview = preview,
        .guess_time_unit = guess_time_unit,
        .context = table};
    if (!gf_gesture_parse_phase_map(config->phase_map, &table->given, error))
        return false;
    table->columns = gf_columns_adopt(log->text, &request, error);
    log->text = NULL;
    if (!table->columns)
        return false;
    settle_numbering(table);
    log->stretch.timeline = gf_columns_timeline(table->columns);
    return table->json || check_table(table, error);
}

void gf_gesture_table_findings(const gf_gesture_table *table, gf_findings *findings)
{
    const gf_gesture_numbering *numbering = table->numbering;
    if (table->assumed)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(NO_HEADER), NULL,
            "The table has no header, so its columns were taken to be %s.\nIf they are not, "
            "number them with `time_column`, `phase_column`, `x_column` and `y_column`.",
            table->assumed);
    if (!numbering ||
        (table->numbering_fits && table->says_action && numbering == gf_gesture_numberings))
        return;
    gf_findings_add(findings,
                    gf_with_severity(GF_GESTURE_FINDING(GUESSED_PHASES),
                                     table->numbering_fits ? GF_NOTE : GF_WARNING),
                    GF_EVIDENCE(GF_WORD("phase_map", numbering->map)),
                    "The phases are numbers, and were read as in %s, which their order %s: %s.\nIf "
                    "that is wrong, give `phase_map`.",
                    numbering->platform, table->numbering_fits ? "bears out" : "does not bear out",
                    numbering->map);
}
