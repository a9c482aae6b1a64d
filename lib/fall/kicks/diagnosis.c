/* What the differences of a kick table mean, each with its board. */
#include "fall/findings.h"
#include "fall/game/board_text.h"
#include "fall/kicks/compare.h"
#include "fall/rotation/kick_offsets.h"

typedef gf_fall_kick_difference difference;

gf_short_text gf_fall_offset_text(gf_fall_cell offset)
{
    return offset.x == GF_NULL_INT ? gf_format_short("nothing")
                                   : gf_format_short("(%d,%d)", offset.x, offset.y);
}

void gf_fall_put_example_board(gf_buffer *out, const gf_fall_kick_example *example)
{
    const size_t start = out->size;
    gf_fall_put_board(out, &example->board, example->width, NULL);
    for (size_t i = start; i < out->size; i++)
        if (out->data[i] == '\n')
            out->data[i] = i + 1 < out->size ? '/' : '\0';
    out->size -= out->size > start;
}

gf_short_text gf_fall_turn_text(int from, int to)
{
    return gf_format_short("%s->%s", gf_fall_state_names[from], gf_fall_state_names[to]);
}

static gf_short_text describe(const difference *found)
{
    return gf_format_short("Test %d of %s for %s is %s, where SRS has %s", found->test,
                           gf_fall_turn_text(found->from, found->to).text, found->pieces,
                           gf_fall_offset_text(found->given).text,
                           gf_fall_offset_text(found->srs).text);
}

/* A finding that `shown`, which is not harmless, gives the board for. */
static void add_with_board(gf_findings *findings, gf_finding_type type, const difference *shown,
                           gf_short_text problem, gf_short_text remedy)
{
    const gf_fall_kick_example *example = &shown->example;
    const gf_short_text turn = gf_fall_turn_text(shown->from, shown->to),
                        before = gf_fall_cells_text(example->before),
                        after = gf_fall_cells_text(example->after),
                        srs_after = gf_fall_cells_text(example->srs_after);
    const char piece[] = {example->piece, '\0'};
    gf_buffer board = {0};
    gf_fall_put_example_board(&board, example);
    gf_findings_add(
        findings, type,
        GF_EVIDENCE(GF_WORD("piece", piece), GF_WORD("turn", turn.text),
                    GF_FIGURE("test", shown->test), GF_FIGURE("line", shown->line),
                    GF_WORD("board", gf_buffer_text(&board)), GF_WORD("before", before.text),
                    GF_WORD("after", after.text), GF_WORD("srs_after", srs_after.text)),
        "%s. On the board %s, the %s at %s that turns %s ends on %s, and under SRS on %s.\n%s",
        problem.text, gf_buffer_text(&board), piece, before.text, turn.text, after.text,
        srs_after.text, remedy.text);
    gf_buffer_free(&board);
}

/* Of two differences that do harm, the one that is easier to reproduce. */
static const difference *clearer(const difference *held, const difference *next)
{
    return !next->harmless && (!held || (!held->example.reachable && next->example.reachable))
               ? next
               : held;
}

static gf_short_text srs_offset_text(const gf_fall_kick_table *table, int letter, int state,
                                     int test)
{
    const gf_fall_cell offset = gf_fall_srs_offset(letter == GF_FALL_I, state, test - 1);
    return gf_fall_offset_text((gf_fall_cell){offset.x, table->y_down ? -offset.y : offset.y});
}

/* What to write in the file, so that a test that SRS has too becomes SRS's. */
static gf_short_text correction(const gf_fall_kick_table *table, int letter,
                                const difference *found)
{
    const int way = found->to == (found->from + 1) % 4 ? GF_FALL_CLOCKWISE : GF_FALL_ANTICLOCKWISE;
    const gf_fall_kick_origin origin = table->turns[letter][found->from][way].origin;
    const int sign = origin == GF_FALL_AS_TURN_BACK ? -1 : 1;
    const gf_fall_cell written = {sign * found->srs.x, sign * found->srs.y};
    if (origin != GF_FALL_AS_OFFSETS)
        return gf_format_short("For SRS, write %s in the row on line %lld%s.",
                               gf_fall_offset_text(written).text, (long long)found->line,
                               sign < 0 ? ", which this turn negates" : "");
    return gf_format_short(
        "In the table from line %lld, SRS's offset %d is %s for %s and %s for %s.",
        (long long)found->line, found->test,
        srs_offset_text(table, letter, found->from, found->test).text,
        gf_fall_state_names[found->from],
        srs_offset_text(table, letter, found->to, found->test).text,
        gf_fall_state_names[found->to]);
}

static void report_single(const gf_fall_kick_table *table, int letter, const difference *found,
                          gf_findings *findings)
{
    if (found->harmless && found->fault != GF_FALL_KICK_FLIPPED_Y)
        gf_findings_add(
            findings, GF_FALL_FINDING(KICK_HARMLESS), GF_EVIDENCE(GF_FIGURE("line", found->line)),
            "%s. That is harmless: it changes no placement on any board.", describe(found).text);
    else if (found->fault == GF_FALL_KICK_WRONG_SIGN)
        add_with_board(findings, GF_FALL_FINDING(KICK_WRONG_SIGN), found,
                       gf_format_short("%s: a wrong sign", describe(found).text),
                       correction(table, letter, found));
}

static void report_reverse(const gf_fall_kick_table *table, int letter, int from,
                           const difference *differences, size_t count, gf_findings *findings)
{
    const int to = (from + 1) % 4;
    const gf_fall_kick_list *there = &table->turns[letter][from][GF_FALL_CLOCKWISE];
    const gf_fall_kick_list back =
        gf_fall_negated_kicks(table->turns[letter][to][GF_FALL_ANTICLOCKWISE]);
    const difference *shown = NULL;
    for (const difference *found = differences; found < differences + count; found++)
        if ((found->from == from && found->to == to) || (found->from == to && found->to == from))
            shown = clearer(shown, found);
    if (shown && !gf_fall_same_kicks(there, &back))
        add_with_board(
            findings, GF_FALL_FINDING(KICK_NOT_REVERSED), shown,
            gf_format_short("For %s, %s is not the negation of %s%s", shown->pieces,
                            gf_fall_turn_text(shown->from, shown->to).text,
                            gf_fall_turn_text(shown->to, shown->from).text,
                            there->line > 0 && back.line > 0 ? "" : ", which is taken from SRS"),
            gf_format_short(
                "Unless that is meant, give %s the tests of %s with both signs changed.",
                gf_fall_turn_text(shown->from, shown->to).text,
                gf_fall_turn_text(shown->to, shown->from).text));
}

void gf_fall_diagnose_kicks(const gf_fall_kick_table *table, int letter,
                            const gf_fall_kick_difference *differences, size_t count,
                            gf_findings *findings)
{
    const difference *flipped = NULL, *other = NULL;
    int other_count = 0;
    for (const difference *found = differences; found < differences + count; found++) {
        report_single(table, letter, found, findings);
        if (found->fault == GF_FALL_KICK_FLIPPED_Y) {
            flipped = clearer(flipped, found);
        } else if (found->fault != GF_FALL_KICK_WRONG_SIGN) {
            other = clearer(other, found);
            other_count += !found->harmless;
        }
    }
    if (flipped)
        add_with_board(
            findings, GF_FALL_FINDING(KICK_Y_FLIPPED), flipped,
            gf_format_short("The kicks for %s are upside down: they are SRS's only if y points %s",
                            flipped->pieces, table->y_down ? "up" : "down"),
            gf_format_short(
                "%s", table->y_down ? "Negate every y, or have the game subtract it from the row. "
                                      "If it does that already, leave out `y_down`."
                                    : "If the game adds y to a row that counts from the top, the "
                                      "table is right: give `y_down`. Otherwise negate every y."));
    if (other)
        add_with_board(
            findings, GF_FALL_FINDING(KICK_DIFFERS), other,
            gf_format_short("%s%s", describe(other).text,
                            other_count > 1
                                ? gf_format_short(", and %d more differ", other_count - 1).text
                                : ""),
            other->fault == GF_FALL_KICK_OTHER
                ? correction(table, letter, other)
                : gf_format_short("If the game is meant to follow SRS, mend line %lld.",
                                  (long long)other->line));
    for (int from = 0; from < 4; from++)
        report_reverse(table, letter, from, differences, count, findings);
}
