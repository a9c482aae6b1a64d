#include "fall/kicks/compare.h"

#include "fall/game/setup.h"
#include "fall/kicks/example.h"

#include <stdlib.h>

enum { QUARTER_TURNS = 8 /* numbered as 2 * state + way */ };

const char *const gf_fall_kick_fault_names[] = {"wrong-sign", "flipped-y", "other",
                                                "missing",    "extra",     NULL};

typedef GF_ARRAY(gf_fall_kick_difference) difference_list;

static bool share_kicks(const gf_fall_kick_table *table, int a, int b)
{
    for (int turn = 0; turn < QUARTER_TURNS; turn++)
        if (!gf_fall_same_kicks(&table->turns[a][turn / 2][turn % 2],
                                &table->turns[b][turn / 2][turn % 2]))
            return false;
    return (a == GF_FALL_I) == (b == GF_FALL_I);
}

/* Whether most of the given tests that SRS moves up or down go the other way. */
static bool is_upside_down(const gf_fall_kick_table *table, int letter)
{
    int vertical = 0, flipped = 0;
    for (int turn = 0; turn < QUARTER_TURNS; turn++) {
        const gf_fall_kick_list *own = &table->turns[letter][turn / 2][turn % 2];
        const gf_fall_kick_list srs = gf_fall_srs_kicks(letter, turn / 2, turn % 2);
        for (int k = 0; own->line > 0 && k < srs.count && k < own->count; k++) {
            vertical += srs.tests[k].y != 0;
            flipped += srs.tests[k].y != 0 && own->tests[k].y == -srs.tests[k].y &&
                       own->tests[k].x == srs.tests[k].x;
        }
    }
    return flipped >= 2 && 2 * flipped > vertical;
}

static gf_fall_kick_fault fault_of(gf_fall_cell given, gf_fall_cell srs, bool upside_down)
{
    if (given.x == GF_NULL_INT || srs.x == GF_NULL_INT)
        return srs.x == GF_NULL_INT ? GF_FALL_KICK_EXTRA : GF_FALL_KICK_MISSING;
    if (upside_down && given.x == srs.x && given.y == -srs.y)
        return GF_FALL_KICK_FLIPPED_Y;
    return abs(given.x) == abs(srs.x) && abs(given.y) == abs(srs.y) ? GF_FALL_KICK_WRONG_SIGN
                                                                    : GF_FALL_KICK_OTHER;
}

static gf_fall_cell as_written(const gf_fall_kick_table *table, const gf_fall_kick_list *list,
                               int test)
{
    if (test >= list->count)
        return (gf_fall_cell){GF_NULL_INT, GF_NULL_INT};
    return (gf_fall_cell){list->tests[test].x,
                          table->y_down ? -list->tests[test].y : list->tests[test].y};
}

/* From the first of its pieces that has one within reach, or else from any. */
static void find_example(const gf_fall_kick_table *table, int way,
                         gf_fall_kick_difference *difference)
{
    difference->harmless = true;
    for (int letter = 0; letter < GF_FALL_PIECES && !difference->example.reachable; letter++) {
        if (!strchr(difference->pieces, GF_FALL_LETTERS[letter]))
            continue;
        const gf_fall_piece own = gf_fall_piece_with(letter, table),
                            srs = gf_fall_piece_of(letter, GF_FALL_TURNS_SRS);
        const gf_fall_kick_question question = {letter,           &own, &srs,
                                                difference->from, way,  difference->test - 1};
        difference->harmless &= !gf_fall_find_kick_example(&question, &difference->example);
    }
}

static bool compare_group(const gf_fall_kick_table *table, int letter, const char *pieces,
                          difference_list *list)
{
    const bool upside_down = is_upside_down(table, letter);
    for (int turn = 0; turn < QUARTER_TURNS; turn++) {
        const int from = turn / 2, way = turn % 2;
        const gf_fall_kick_list *own = &table->turns[letter][from][way];
        const gf_fall_kick_list srs = gf_fall_srs_kicks(letter, from, way);
        for (int k = 0; k < own->count || k < srs.count; k++) {
            gf_fall_kick_difference difference = {"",
                                                  from,
                                                  gf_fall_state_after(from, way),
                                                  k + 1,
                                                  as_written(table, own, k),
                                                  as_written(table, &srs, k),
                                                  own->line};
            if (difference.given.x == difference.srs.x && difference.given.y == difference.srs.y)
                continue;
            memcpy(difference.pieces, pieces, sizeof difference.pieces);
            difference.fault = fault_of(difference.given, difference.srs, upside_down);
            find_example(table, way, &difference);
            if (!GF_PUSH(list, difference))
                return false;
        }
    }
    return true;
}

/* The order in which tables are usually named. */
static const int usual_order[] = {GF_FALL_I, GF_FALL_J, GF_FALL_L, GF_FALL_S, GF_FALL_T, GF_FALL_Z};

static void count_given(const gf_fall_kick_table *table, gf_fall_kick_comparison *comparison)
{
    char *next = comparison->pieces_given;
    for (size_t i = 0; i < GF_COUNT(usual_order); i++) {
        const int before = comparison->turns_given + comparison->half_turns_given;
        for (int from = 0; from < 4; from++) {
            const gf_fall_kick_list *turns = table->turns[usual_order[i]][from];
            comparison->turns_given +=
                (turns[GF_FALL_CLOCKWISE].line > 0) + (turns[GF_FALL_ANTICLOCKWISE].line > 0);
            comparison->half_turns_given += turns[GF_FALL_HALF_WAY].line > 0;
        }
        if (comparison->turns_given + comparison->half_turns_given > before)
            *next++ = GF_FALL_LETTERS[usual_order[i]];
    }
}

bool gf_fall_compare_table(const gf_fall_kick_table *table, gf_findings *findings,
                           gf_fall_kick_comparison *comparison, gf_error *error)
{
    *comparison = (gf_fall_kick_comparison){0};
    count_given(table, comparison);
    difference_list list = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < GF_COUNT(usual_order); i++) {
        const int letter = usual_order[i];
        char pieces[sizeof list.items->pieces] = "", *next = pieces;
        for (size_t j = 0; j < GF_COUNT(usual_order); j++)
            if (share_kicks(table, letter, usual_order[j]))
                *next++ = GF_FALL_LETTERS[usual_order[j]];
        if (pieces[0] != GF_FALL_LETTERS[letter])
            continue;
        const size_t first = list.count;
        ok = compare_group(table, letter, pieces, &list);
        if (list.count > first)
            gf_fall_diagnose_kicks(table, letter, list.items + first, list.count - first, findings);
    }
    comparison->count = list.count;
    comparison->differences = list.items;
    return ok || gf_fail_memory(error);
}

bool gf_fall_compare_named(const gf_fall_config *config, const gf_source *table,
                           const gf_reading *reading, gf_findings *findings,
                           gf_fall_kick_comparison *comparison, gf_error *error)
{
    *comparison = (gf_fall_kick_comparison){0};
    if (table) {
        gf_fall_kick_table kicks;
        return gf_fall_kicks_read(table, config->rules.y_down, findings, &kicks, error) &&
               gf_fall_compare_table(&kicks, findings, comparison, error);
    }
    gf_fall_setup *setup = gf_fall_setup_new(config, reading, findings, error);
    const bool ok =
        setup &&
        (setup->kicks.is_given ||
         gf_fail(
             error,
             "there are no kicks to compare; give a file of them, or `rules` that have some")) &&
        gf_fall_compare_table(&setup->kicks, findings, comparison, error);
    gf_fall_setup_free(setup);
    return ok;
}

bool gf_fall_compare_kicks(const gf_fall_config *config, const gf_source *table, const gf_run *run,
                           gf_fall_kick_comparison *comparison, gf_error *error)
{
    return gf_fall_compare_named(config, table, NULL, gf_fall_run_or_default(run).findings,
                                 comparison, error);
}

void gf_fall_kick_comparison_free(gf_fall_kick_comparison *comparison)
{
    free(comparison->differences);
    *comparison = (gf_fall_kick_comparison){0};
}
