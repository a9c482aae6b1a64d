/* kicks: a game's kick table beside SRS. */
#include "fall/kicks/compare.h"
#include "fallsim.h"

enum { MOST_PRINTED = 3, MOST_DRAWN = 12 };

typedef struct {
    int differences, harmful, harmless;
    const char *pieces_given;
    int turns_given, half_turns_given;
} summary;

typedef struct {
    const char *pieces, *turn, *given, *srs;
    int test;
    int64_t line;
    gf_fall_kick_fault kind;
    bool harmless;
    const char *piece, *board, *before, *after, *srs_after;
} difference_row;

static const gf_field results[] = {
    {GF_FIELD(summary, differences), .help = "tests that are not SRS's"},
    {GF_FIELD(summary, harmful), .help = "of those, that put a piece elsewhere on some board"},
    {GF_FIELD(summary, harmless), .help = "that change no placement"},
    {GF_FIELD(summary, pieces_given), .help = "that the file has kicks for"},
    {GF_FIELD(summary, turns_given), .help = "of the 48 quarter turns; the rest are SRS's"},
    {GF_FIELD(summary, half_turns_given), .help = "of 24; SRS has none to compare them with"},
    {0},
};

#define EXAMPLE(name) GF_FIELD(difference_row, name), .flags = GF_QUIET

static const gf_field columns[] = {
    {GF_FIELD(difference_row, pieces)},
    {GF_FIELD(difference_row, turn)},
    {GF_FIELD(difference_row, test), .help = "from 1, which is the turn in place"},
    {GF_FIELD(difference_row, given)},
    {GF_FIELD(difference_row, srs)},
    {GF_FIELD(difference_row, kind), .choices = gf_fall_kick_fault_names},
    {GF_FIELD(difference_row, harmless)},
    {GF_FIELD(difference_row, line)},
    {EXAMPLE(piece), .help = "that shows it"},
    {EXAMPLE(board), .help = "on which it does, for moves"},
    {EXAMPLE(before), .help = "x:y of the piece's cells before the turn"},
    {EXAMPLE(after), .help = "where it lands"},
    {EXAMPLE(srs_after), .help = "where it lands under SRS"},
    {0},
};

static gf_short_text title_of(const gf_fall_kick_difference *found)
{
    return gf_format_short("%c %s, test %d", found->example.piece,
                           gf_fall_turn_text(found->from, found->to).text, found->test);
}

static void add_row(gf_report *report, const gf_fall_kick_difference *found)
{
    const gf_fall_kick_example *example = &found->example;
    const gf_short_text turn = gf_fall_turn_text(found->from, found->to),
                        given = gf_fall_offset_text(found->given),
                        srs = gf_fall_offset_text(found->srs),
                        before = gf_fall_cells_text(example->before),
                        after = gf_fall_cells_text(example->after),
                        srs_after = gf_fall_cells_text(example->srs_after);
    const char piece[] = {example->piece, '\0'};
    gf_buffer board = {0};
    difference_row row = {found->pieces,
                          turn.text,
                          found->fault == GF_FALL_KICK_MISSING ? NULL : given.text,
                          found->fault == GF_FALL_KICK_EXTRA ? NULL : srs.text,
                          found->test,
                          found->line,
                          found->fault,
                          found->harmless};
    if (!found->harmless) {
        gf_fall_put_example_board(&board, example);
        row.piece = piece;
        row.board = gf_buffer_text(&board);
        row.before = before.text;
        row.after = after.text;
        row.srs_after = srs_after.text;
    }
    gf_report_row(report, &row);
    gf_buffer_free(&board);
}

static int height_of(const gf_fall_kick_example *example)
{
    return gf_fall_stack_height(&example->board, example->width);
}

static char cell_at(const gf_fall_kick_example *example, const gf_fall_cell cells[4], int x, int y)
{
    for (int i = 0; i < 4; i++)
        if (cells[i].x == x && cells[i].y == y)
            return example->piece;
    return example->board.columns[x] >> y & 1 ? '#' : '.';
}

static void put_example(gf_buffer *out, const gf_fall_kick_difference *found)
{
    const gf_fall_kick_example *example = &found->example;
    const gf_fall_cell *const views[] = {example->before, example->after, example->srs_after};
    gf_buffer_printf(out, "%s  %-*s   %-*s   %-*s   %s\n", out->size > 0 ? "\n" : "",
                     example->width, "before", example->width, "yours", example->width, "SRS",
                     title_of(found).text);
    for (int y = height_of(example) - 1; y >= 0; y--) {
        for (size_t view = 0; view < GF_COUNT(views); view++) {
            gf_buffer_add(out, view == 0 ? "  " : "   ");
            for (int x = 0; x < example->width; x++)
                gf_buffer_put(out, cell_at(example, views[view], x, y));
        }
        gf_buffer_put(out, '\n');
    }
}

/* Three boards for each: before the turn, after it, and after SRS's. */
static void plot(gf_call *call, const gf_fall_kick_difference *const *shown, int count)
{
    int width = 10, height = 4;
    for (int i = 0; i < count; i++) {
        width = (int)fmax(width, shown[i]->example.width);
        height = (int)fmax(height, height_of(&shown[i]->example));
    }
    board_sheet sheet = start_sheet(
        call, count > 0 ? "Where a turn leaves the piece" : "No turn differs from SRS's", 3 * count,
        width, height);
    sheet.across = count > 4 ? 6 : 3;
    sheet.pitch.y += count > 4 ? 2 : 0;
    if (count == 0) {
        draw_board(&sheet, 0, &(gf_fall_board){{0}});
        return;
    }
    gf_series *before = gf_panel_series(sheet.panel, GF_AREA, GF_BLUE, "before");
    gf_series *after = gf_panel_series(sheet.panel, GF_AREA, GF_RED, "by this table");
    gf_series *srs = gf_panel_series(sheet.panel, GF_AREA, GF_GREEN, "by SRS");
    for (int i = 0; i < count; i++) {
        const gf_fall_kick_example *example = &shown[i]->example;
        const gf_vec2 middle = draw_board(&sheet, 3 * i + 1, &example->board);
        draw_cells(before, draw_board(&sheet, 3 * i, &example->board), example->before, 4);
        draw_cells(after, middle, example->after, 4);
        draw_cells(srs, draw_board(&sheet, 3 * i + 2, &example->board), example->srs_after, 4);
        const gf_vec2 caption = {middle.x + (width - 1) / 2.0,
                                 middle.y - 0.5 - (sheet.pitch.y - height) * 0.35};
        gf_panel_text(sheet.panel, caption, GF_BLACK, title_of(shown[i]).text);
        gf_panel_range(sheet.panel, GF_Y_AXIS, caption.y - 1, height);
    }
}

static void report_verdict(gf_report *report, const summary *out)
{
    const gf_short_text rest =
        out->turns_given == 48
            ? gf_format_short("%s", "")
            : gf_format_short(
                  " It gives %d of the 48 quarter turns, and the rest were taken from SRS.",
                  out->turns_given);
    if (out->differences == 0)
        gf_report_verdict(report, "The table agrees with SRS.%s", rest.text);
    else if (out->harmful == 0)
        gf_report_verdict(
            report,
            "The table differs from SRS in %d test%s, which is harmless: no placement changes.%s",
            out->differences, gf_plural(out->differences), rest.text);
    else
        gf_report_verdict(
            report,
            "The table differs from SRS in %d test%s, of which %d can put a piece elsewhere.%s",
            out->differences, gf_plural(out->differences), out->harmful, rest.text);
}

static void describe(gf_call *call, const gf_fall_kick_comparison *comparison)
{
    summary out = {(int)comparison->count, .pieces_given = comparison->pieces_given,
                   .turns_given = comparison->turns_given,
                   .half_turns_given = comparison->half_turns_given};
    const gf_fall_kick_difference *shown[MOST_DRAWN];
    gf_buffer boards = {0};
    for (size_t i = 0; i < comparison->count; i++) {
        const gf_fall_kick_difference *found = &comparison->differences[i];
        add_row(call->report, found);
        if (!found->harmless && out.harmful < MOST_PRINTED)
            put_example(&boards, found);
        if (!found->harmless && out.harmful < MOST_DRAWN)
            shown[out.harmful] = found;
        out.harmful += !found->harmless;
    }
    out.harmless = out.differences - out.harmful;
    report_verdict(call->report, &out);
    gf_report_results(call->report, &out);
    if (out.harmful > 0)
        gf_report_block(call->report, "examples",
                        out.harmful > MOST_PRINTED ? "Where the piece lands, for the first few"
                                                   : "Where the piece lands",
                        gf_buffer_text(&boards));
    gf_buffer_free(&boards);
    plot(call, shown, out.harmful < MOST_DRAWN ? out.harmful : MOST_DRAWN);
}

static bool run(gf_call *call, gf_error *error)
{
    const gf_fall_config config = game_config(call);
    gf_fall_kick_comparison comparison;
    const bool ok = gf_fall_compare_named(&config, call->file_count > 0 ? &call->files[0] : NULL,
                                          call->reading, call->run.findings, &comparison, error);
    if (ok)
        describe(call, &comparison);
    gf_fall_kick_comparison_free(&comparison);
    return ok;
}

const gf_command kicks_command = {
    .name = "kicks",
    .summary = "Compare a game's wall kicks with SRS.",
    .description = "Lists each test that differs from the Super Rotation System's, with a board on "
                   "which the piece then lands elsewhere. TABLE is JSON, a rule set with kicks, or "
                   "the table as it stands in the game's source.",
    .example = "data/fallsim/examples/kicks.json",
    .sections = GF_SECTION(RULES),
    .ignores = "level|lines_per_level|timed|randomizer|scoring|spawn_y|hold|hard_drop|soft_drop|"
               "das|arr|lock_delay|lock_reset|reset_limit|reset_renewal|kick_clears_fall|entry_"
               "delay|clear_delay|nes_quirks|clear_first|count_spins|seed",
    .essentials = "y_down|rules",
    .files = GF_ONE_FILE,
    .file_word = "TABLE",
    .file_optional = true,
    .results = results,
    .columns = columns,
    .run = run,
    .plotted = "differences|harmful",
    .tabulated = "differences|harmful|harmless",
};
