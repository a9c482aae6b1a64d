#include "fall/rotation/kick_table.h"

#include "fall/findings.h"
#include "fall/rotation/kick_offsets.h"
#include "input/json/json.h"

#include <stdlib.h>

#define EXAMPLE "{\"JLSTZ\": {\"0R\": [[0,0], [-1,0]]}, \"I\": {...}}"

enum { USUAL_PIECES = (1 << GF_FALL_PIECES) - 1 - (1 << GF_FALL_I) - (1 << GF_FALL_O) };

const char *const gf_fall_state_names[] = {"0", "R", "2", "L", NULL};

gf_fall_kick_list gf_fall_srs_kicks(int letter, int from, int way)
{
    const gf_fall_turn turn = gf_fall_piece_of(letter, GF_FALL_TURNS_SRS).shapes[from].turns[way];
    gf_fall_kick_list list = {turn.count};
    for (int k = 0; k < turn.count; k++)
        list.tests[k] =
            (gf_fall_cell){turn.kicks[k].x - turn.in_place.x, turn.kicks[k].y - turn.in_place.y};
    return list;
}

bool gf_fall_same_kicks(const gf_fall_kick_list *a, const gf_fall_kick_list *b)
{
    return a->count == b->count &&
           memcmp(a->tests, b->tests, (size_t)a->count * sizeof *a->tests) == 0;
}

gf_fall_kick_list gf_fall_negated_kicks(gf_fall_kick_list list)
{
    for (int k = 0; k < list.count; k++)
        list.tests[k] = (gf_fall_cell){-list.tests[k].x, -list.tests[k].y};
    return list;
}

bool gf_fall_kicks_are_srs(const gf_fall_kick_table *table)
{
    for (int letter = 0; letter < GF_FALL_PIECES; letter++) {
        for (int turn = 0; turn < 8; turn++) {
            const gf_fall_kick_list srs = gf_fall_srs_kicks(letter, turn / 2, turn % 2);
            if (!gf_fall_same_kicks(&table->turns[letter][turn / 2][turn % 2], &srs))
                return false;
        }
    }
    return !table->has_half_turns;
}

gf_fall_piece gf_fall_piece_with(int letter, const gf_fall_kick_table *table)
{
    gf_fall_piece piece = gf_fall_piece_of(letter, GF_FALL_TURNS_SRS);
    piece.ways += table->has_half_turns;
    for (int from = 0; from < piece.states; from++) {
        for (int way = 0; way < GF_FALL_WAYS; way++) {
            const gf_fall_kick_list *list = &table->turns[letter][from][way];
            gf_fall_turn *turn = &piece.shapes[from].turns[way];
            turn->count = list->count;
            for (int k = 0; k < list->count; k++)
                turn->kicks[k] = (gf_fall_cell){turn->in_place.x + list->tests[k].x,
                                                turn->in_place.y + list->tests[k].y};
        }
    }
    return piece;
}

/* ---- From rows to turns */

typedef struct {
    gf_fall_kick_rows rows;
    gf_fall_kick_table *table;
    /* How many pieces share the row that gave each turn, since the narrower of two rows wins. */
    int breadth[GF_FALL_PIECES][4][GF_FALL_WAYS];
    bool omits_in_place, has_offsets;
    int unnamed, unlike_srs; /* rows that were placed by their order */
    gf_error *error;
} table_reader;

/* A table that names no piece is wider than any other, and a turn back that is implied wider still.
 */
enum { DEFAULT_BREADTH = GF_FALL_PIECES + 1, IMPLIED_BREADTH, NOT_GIVEN };

static bool is_in_place(gf_fall_cell test)
{
    return test.x == 0 && test.y == 0;
}

/* Leaves out the O, which does not turn, and what else a source file holds. */
static void keep_kick_rows(gf_fall_kick_rows *rows)
{
    bool any_says_kick = false;
    for (size_t i = 0; i < rows->count; i++)
        any_says_kick |= rows->items[i].label.says_kick && rows->items[i].count > 1;
    const size_t count = rows->count;
    rows->count = 0;
    for (size_t i = 0; i < count; i++) {
        const gf_fall_kick_row *row = &rows->items[i];
        const bool names_turn = row->label.state_count == 2;
        if (row->label.pieces != 1U << GF_FALL_O &&
            (names_turn || (row->count > 1 && (row->label.says_kick || !any_says_kick))))
            rows->items[rows->count++] = *row;
    }
}

static bool list_of(const table_reader *reader, const gf_fall_kick_row *row,
                    gf_fall_kick_list *list)
{
    *list =
        (gf_fall_kick_list){reader->omits_in_place, .line = row->place.line,
                            .origin = row->from_offsets ? GF_FALL_AS_OFFSETS : GF_FALL_AS_WRITTEN};
    if (row->malformed || list->count + row->count > GF_FALL_MAX_KICKS)
        return gf_fail_at(
            reader->error, row->place,
            "a turn's kicks are up to %d pairs of whole numbers, such as [[0,0], [-1,0]]",
            GF_FALL_MAX_KICKS);
    for (const gf_fall_cell *test = row->tests; test < row->tests + row->count; test++) {
        if (abs(test->x) > GF_FALL_LONGEST_KICK || abs(test->y) > GF_FALL_LONGEST_KICK)
            return gf_fail_at(
                reader->error, row->place,
                "a kick of (%d,%d) is too long; it may move a piece by up to %d cells each way",
                test->x, test->y, GF_FALL_LONGEST_KICK);
        list->tests[list->count++] =
            (gf_fall_cell){test->x, reader->table->y_down ? -test->y : test->y};
    }
    return true;
}

static bool set_turn(table_reader *reader, const gf_fall_kick_row *row, int from, int way,
                     const gf_fall_kick_list *list, int breadth)
{
    const unsigned pieces =
        row->label.pieces ? row->label.pieces & ~(1U << GF_FALL_O) : USUAL_PIECES;
    for (int letter = 0; letter < GF_FALL_PIECES; letter++) {
        gf_fall_kick_list *held = &reader->table->turns[letter][from][way];
        int *held_breadth = &reader->breadth[letter][from][way];
        if (!(pieces >> letter & 1) || breadth > *held_breadth)
            continue;
        if (breadth == *held_breadth && breadth != IMPLIED_BREADTH &&
            !gf_fall_same_kicks(held, list))
            return gf_fail_at(reader->error, row->place,
                              "this is a second %s->%s for the %c, after that on line %lld; name "
                              "each table's pieces and each row's turn, as in " EXAMPLE,
                              gf_fall_state_names[from],
                              gf_fall_state_names[gf_fall_state_after(from, way)],
                              GF_FALL_LETTERS[letter], (long long)held->line);
        *held = *list;
        *held_breadth = breadth;
    }
    reader->table->has_half_turns |= way == GF_FALL_HALF_WAY;
    return true;
}

/* Where a row stands among those beside it that name no turn either. */
static int position_of(const table_reader *reader, const gf_fall_kick_row *row, int *count)
{
    int position = 0;
    *count = 0;
    for (const gf_fall_kick_row *other = reader->rows.items;
         other < reader->rows.items + reader->rows.count; other++) {
        const bool beside =
            other->table == row->table && other->label.state_count == row->label.state_count &&
            other->label.pieces == row->label.pieces && other->label.way == row->label.way;
        *count += beside;
        position += beside && other < row;
    }
    return position;
}

/* Eight rows are in the order of the published table: 0R, R0, R2, 2R, 2L, L2, L0, 0L. Four are the
 * turns out of 0, R, 2 and L, clockwise unless they say. */
static bool guess_turn(const table_reader *reader, const gf_fall_kick_row *row, int *from, int *way)
{
    int count;
    const int position = position_of(reader, row, &count);
    const bool paired = count == 8 && row->label.state_count == 0 && row->label.way < 0;
    *from = row->label.state_count == 1 ? row->label.states[0]
            : paired                    ? (position + 1) / 2 % 4
                                        : position;
    *way = paired ? position % 2 : row->label.way < 0 ? GF_FALL_CLOCKWISE : row->label.way;
    return paired || (count == 4 && row->label.state_count < 2) ||
           gf_fail_at(reader->error, row->place,
                      "this row names no turn, and is not one of 4 or 8 that could be taken in "
                      "order; remove it if it holds no kicks, or name turns by the states 0, R, 2 "
                      "and L, as in " EXAMPLE);
}

static bool named_turn(const gf_fall_kick_label *label, int *from, int *way)
{
    *from = label->states[0];
    *way = label->way;
    for (int each = 0; label->state_count == 2 && each < GF_FALL_WAYS; each++) {
        if (gf_fall_state_after(*from, each) == label->states[1]) {
            *way = each;
            return true;
        }
    }
    return label->state_count == 1 && *way >= 0;
}

/* By x alone, which does not depend on which way is up. */
static bool resembles_srs(const gf_fall_kick_row *row, int from, int way,
                          const gf_fall_kick_list *list)
{
    const gf_fall_kick_list srs =
        gf_fall_srs_kicks(row->label.pieces == 1U << GF_FALL_I ? GF_FALL_I : GF_FALL_T, from, way);
    int misses = 0;
    for (int k = 0; k < srs.count; k++)
        misses += k >= list->count || list->tests[k].x != srs.tests[k].x;
    return misses <= 1;
}

static bool add_row(table_reader *reader, const gf_fall_kick_row *row)
{
    const int breadth = row->label.pieces ? __builtin_popcount(row->label.pieces) : DEFAULT_BREADTH;
    gf_fall_kick_list list;
    int from, way;
    if (!list_of(reader, row, &list))
        return false;
    reader->has_offsets |= row->from_offsets;
    if (named_turn(&row->label, &from, &way))
        return set_turn(reader, row, from, way, &list, breadth);
    if (row->count > 1 && is_in_place(row->tests[0]) && is_in_place(row->tests[1]))
        return gf_fail_at(reader->error, row->place,
                          "this looks like a table of offsets, but that has four rows of equal "
                          "length, one for each state, or five rows of four, one for each test");
    if (!guess_turn(reader, row, &from, &way))
        return false;
    reader->unnamed++;
    reader->unlike_srs += !resembles_srs(row, from, way, &list);
    gf_fall_kick_list back = gf_fall_negated_kicks(list);
    back.origin = GF_FALL_AS_TURN_BACK;
    return set_turn(reader, row, from, way, &list, breadth) &&
           (way != GF_FALL_CLOCKWISE ||
            set_turn(reader, row, (from + 1) % 4, GF_FALL_ANTICLOCKWISE, &back, IMPLIED_BREADTH));
}

static void report_guesses(const table_reader *reader, gf_findings *findings)
{
    const gf_finding_type type = GF_FALL_FINDING(KICK_LAYOUT_ASSUMED);
    if (reader->unnamed > 0)
        gf_findings_add(findings,
                        gf_with_severity(type, reader->unlike_srs > 0 ? GF_WARNING : GF_NOTE),
                        GF_EVIDENCE(GF_FIGURE("rows", reader->unnamed)),
                        "%d rows name no turn, and were taken in order: eight as 0R, R0, R2, 2R, "
                        "2L, L2, L0, 0L, and four as the turns out of 0, R, 2 and L, negated for "
                        "the turns back. So read, %d of them are unlike SRS.\nIf the game takes "
                        "them otherwise, name each, as in \"0R\": [[0,0], [-1,0]].",
                        reader->unnamed, reader->unlike_srs);
    if (reader->has_offsets)
        gf_findings_add(
            findings, gf_with_severity(type, GF_NOTE), NULL,
            "The rows were taken for offsets of the states 0, R, 2 and L. A turn's tests are "
            "those of the old state minus those of the new, and the first is the turn in place.");
    if (reader->omits_in_place)
        gf_findings_add(findings, gf_with_severity(type, GF_NOTE), NULL,
                        "No row starts with (0,0), so the game was taken to try the turn in place "
                        "first, as test 1.");
}

static void start_from_srs(table_reader *reader, bool y_down)
{
    *reader->table = (gf_fall_kick_table){.is_given = true, .y_down = y_down};
    for (int letter = 0; letter < GF_FALL_PIECES; letter++) {
        for (int from = 0; from < 4; from++) {
            for (int way = 0; way < GF_FALL_WAYS; way++) {
                reader->table->turns[letter][from][way] = gf_fall_srs_kicks(letter, from, way);
                reader->breadth[letter][from][way] = NOT_GIVEN;
            }
        }
    }
}

bool gf_fall_kicks_parse(gf_span text, gf_place start, bool y_down, gf_findings *findings,
                         gf_fall_kick_table *table, gf_error *error)
{
    table_reader reader = {.table = table, .omits_in_place = true, .error = error};
    start_from_srs(&reader, y_down);
    bool ok = gf_fall_scan_kicks(text, start, &reader.rows, error) &&
              (gf_fall_expand_offsets(&reader.rows) || gf_fail_memory(error));
    keep_kick_rows(&reader.rows);
    for (size_t i = 0; i < reader.rows.count; i++)
        reader.omits_in_place &=
            reader.rows.items[i].count == 0 || !is_in_place(reader.rows.items[i].tests[0]);
    ok = ok &&
         (reader.rows.count > 0 ||
          gf_fail(error, "%s: holds no kicks; write each turn as a list of pairs, as in " EXAMPLE,
                  start.name));
    for (size_t i = 0; ok && i < reader.rows.count; i++)
        ok = add_row(&reader, &reader.rows.items[i]);
    if (ok)
        report_guesses(&reader, findings);
    free(reader.rows.items);
    return ok;
}

/* Takes a JSON document's y_down, and narrows the text to its kicks if it is a rule set. */
static void look_at_keys(gf_json *json, gf_span *text, gf_place *start, gf_maybe *y_down)
{
    gf_error not_json;
    if (!gf_json_parse(*text, *start, json, &not_json))
        return;
    const cJSON *kicks = gf_json_member(json->root, "kicks");
    if (*y_down == GF_UNKNOWN)
        *y_down = cJSON_IsTrue(gf_json_member(json->root, "y_down")) ? GF_YES : GF_NO;
    if (kicks && !gf_json_member(json->root, "i_kicks|kicks_i")) {
        *text = gf_json_text(json, kicks);
        *start = gf_json_place(json, kicks);
    }
}

bool gf_fall_kicks_read(const gf_source *source, gf_maybe y_down, gf_findings *findings,
                        gf_fall_kick_table *table, gf_error *error)
{
    gf_text *file = gf_text_open(source, error);
    gf_json json = {0};
    gf_span text;
    bool ok = file && gf_text_rest(file, &text, error);
    if (ok) {
        gf_place start = gf_text_place(file);
        look_at_keys(&json, &text, &start, &y_down);
        ok = gf_fall_kicks_parse(text, start, y_down == GF_YES, findings, table, error);
        gf_source_describe(source, "kicks", GF_NULL_INT64);
    }
    gf_json_free(&json);
    gf_text_close(file);
    return ok;
}
