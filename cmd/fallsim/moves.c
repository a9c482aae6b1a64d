/* moves: a piece's placements, and the count for a whole queue. */
#include "fall/moves/perft.h"
#include "fall/moves/route_search.h"
#include "fallsim.h"

#include <stdlib.h>

typedef struct {
    int64_t nodes;
    int placements, reachable, lost, pages;
    const char *comment, *garbage, *page_piece;
} summary;

typedef struct {
    int letter;
    gf_fall_branch branch;
    gf_fall_cell pivot;
    const char *cells;
    gf_maybe reachable;
} placement;

static const gf_field results[] = {
    {GF_FIELD(summary, nodes), .help = "ways to place the whole queue"},
    {GF_FIELD(summary, placements), .help = "of its first piece"},
    {GF_FIELD(summary, reachable), .flags = GF_SPARSE, .help = "of those, in time"},
    {GF_FIELD(summary, lost), .flags = GF_SPARSE, .help = "to gravity and input speed"},
    {GF_FIELD(summary, pages), .flags = GF_SPARSE, .help = "in the fumen"},
    {GF_FIELD(summary, page_piece), .flags = GF_SPARSE,
     .help = "the page's own piece: state, x, y"},
    {GF_FIELD(summary, comment), .flags = GF_SPARSE, .help = "the page's"},
    {GF_FIELD(summary, garbage), .flags = GF_QUIET, .help = "the page's row below the floor"},
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD_AS("piece", placement, letter), .choices = letter_names},
    {GF_FIELD_AS("state", placement, branch.pose.state), .choices = gf_fall_state_names},
    {GF_FIELD_AS("x", placement, pivot.x), .help = "of the pivot, from 0 at the left"},
    {GF_FIELD_AS("y", placement, pivot.y), .help = "of the pivot, from 0 at the bottom, upwards"},
    {GF_FIELD(placement, cells), .help = "x:y of each"},
    {GF_FIELD_AS("lines", placement, branch.lines), .help = "that it clears"},
    {GF_FIELD_AS("spin", placement, branch.pose.spin), .choices = spin_names,
     .help = "with count_spins"},
    {GF_FIELD_AS("nodes", placement, branch.nodes), .help = "sequences that start with it"},
    {GF_FIELD(placement, reachable), .choices = gf_maybe_choices, .flags = GF_SPARSE,
     .help = "whether there is time for it"},
    {0},
};

/* The first piece falling in real time, for a call that gives a gravity or a tap rate. */
typedef struct {
    gf_fall_playfield playfield;
    gf_fall_route_search *routes; /* NULL if time is no object */
    gf_fall_route route;
} timed_search;

static bool start_timed_search(timed_search *search, gf_error *error)
{
    const gf_fall_setup *setup = search->playfield.setup;
    search->routes = gf_fall_route_search_new();
    if (!search->routes)
        return gf_fail_memory(error);
    gf_fall_playfield_set_level(&search->playfield, setup->config.rules.level);
    gf_fall_steered_piece steered = {0};
    steered.locked = !gf_fall_spawn(&search->playfield, setup->queue.pieces[0], &steered.piece);
    gf_fall_react(&search->playfield, &steered);
    gf_fall_route_search_begin(search->routes, &search->playfield, steered);
    return true;
}

enum { MOST_DRAWN = 120 };

/* A small board for each placement, high enough for them all. */
static board_sheet sheet_for(gf_call *call, const gf_fall_playfield *playfield,
                             const gf_fall_branches *branches)
{
    const gf_fall_setup *setup = playfield->setup;
    const int letter = setup->queue.pieces[0];
    int height = gf_fall_stack_height(&playfield->board, setup->width);
    for (size_t i = 0; i < branches->count; i++) {
        const gf_fall_pose pose = branches->items[i].pose;
        height = (int)fmax(height, pose.y + setup->pieces[letter].shapes[pose.state].height);
    }
    const int count = (int)gf_min_size(branches->count, MOST_DRAWN);
    const gf_short_text title = gf_format_short(
        "%s of %s",
        branches->count > MOST_DRAWN ? gf_format_short("The first %d placements", count).text
                                     : "Every placement",
        letter_names[letter]);
    const board_sheet sheet = start_sheet(call, title.text, count, setup->width, height);
    if (count == 0)
        draw_board(&sheet, 0, &playfield->board);
    return sheet;
}

static void list_placements(gf_call *call, timed_search *search, const gf_fall_branches *branches,
                            summary *out)
{
    const gf_fall_setup *setup = search->playfield.setup;
    const int letter = setup->queue.pieces[0];
    const board_sheet sheet = sheet_for(call, &search->playfield, branches);
    gf_series *kept =
        gf_panel_series(sheet.panel, GF_AREA, GF_BLUE, search->routes ? "reachable" : NULL);
    gf_series *lost =
        search->routes ? gf_panel_series(sheet.panel, GF_AREA, GF_RED, "no time for it") : NULL;
    int lost_count = 0;
    for (size_t i = 0; i < branches->count; i++) {
        const gf_fall_pose pose = branches->items[i].pose;
        const gf_fall_shape *shape = &setup->pieces[letter].shapes[pose.state];
        gf_fall_cell covered[4];
        gf_fall_cells_of(&setup->pieces[letter], pose, covered);
        const gf_short_text cells = gf_fall_cells_text(covered);
        placement row = {letter, branches->items[i], .cells = cells.text, .reachable = GF_UNKNOWN,
                         .pivot = {pose.x + shape->pivot.x, pose.y + shape->pivot.y}};
        if (search->routes)
            row.reachable =
                gf_fall_find_route(search->routes, pose, &search->route) ? GF_YES : GF_NO;
        lost_count += row.reachable == GF_NO;
        out->nodes += row.branch.nodes;
        if (i < MOST_DRAWN)
            draw_cells(row.reachable == GF_NO ? lost : kept,
                       draw_board(&sheet, (int)i, &search->playfield.board), covered, 4);
        gf_report_row(call->report, &row);
    }
    out->placements = (int)branches->count;
    out->lost = search->routes ? lost_count : GF_NULL_INT;
    out->reachable = search->routes ? out->placements - lost_count : GF_NULL_INT;
}

static void report_placement_count(gf_call *call, const gf_fall_setup *setup, const summary *out)
{
    const char *letter = letter_names[setup->queue.pieces[0]];
    const gf_short_text lost =
        gf_format_short(", of which %d cannot be reached in time", out->lost);
    const gf_short_text queue = gf_format_short(" The queue of %d can be placed in %lld ways.",
                                                setup->queue.count, (long long)out->nodes);
    gf_report_verdict(call->report, "%s has %d placement%s%s.%s", letter, out->placements,
                      gf_plural(out->placements), out->lost == GF_NULL_INT ? "" : lost.text,
                      setup->queue.count > 1 ? queue.text : "");
    if (out->placements == 0)
        gf_findings_add(
            call->run.findings, GF_FALL_FINDING(SPAWN_BLOCKED), NULL,
            "The board is in the way of the %s as it appears, with its pivot on row %d.", letter,
            setup->config.rules.spawn_y);
}

static void describe(gf_call *call, const gf_fall_board_text *diagram, timed_search *search,
                     const gf_fall_branches *branches)
{
    const bool fumen = diagram->pages > 0;
    const gf_short_text piece = !diagram->has_piece
                                    ? gf_format_short("none")
                                    : gf_format_short("%s %s %d %d", letter_names[diagram->letter],
                                                      gf_fall_state_names[diagram->state],
                                                      diagram->pivot.x, diagram->pivot.y);
    summary out = {.pages = fumen ? diagram->pages : GF_NULL_INT,
                   .comment = diagram->comment[0] ? diagram->comment : NULL,
                   .garbage = fumen ? diagram->garbage : NULL,
                   .page_piece = diagram->has_piece ? piece.text : NULL};
    list_placements(call, search, branches, &out);
    report_placement_count(call, search->playfield.setup, &out);
    gf_report_results(call->report, &out);

    gf_buffer rows = {0};
    gf_fall_put_board(&rows, &search->playfield.board, diagram->width, diagram);
    gf_report_block(call->report, "board", rows.size > 0 ? "Board (y is up)" : "The board is empty",
                    gf_buffer_text(&rows));
    gf_buffer_free(&rows);
}

static bool run(gf_call *call, gf_error *error)
{
    gf_fall_config config = game_config(call);
    gf_fall_board_text diagram;
    if (!load_board(call, &config, &diagram, error) || !load_piece(call, &config, error))
        return false;
    if (!config.well.queue)
        config.well.queue = letter_names[diagram.has_piece ? diagram.letter : GF_FALL_T];
    gf_fall_setup *setup = gf_fall_setup_new(&config, call->reading, call->run.findings, error);
    if (!setup)
        return false;

    timed_search search = {{setup, gf_fall_board_from_text(&diagram)}};
    gf_fall_branches branches = {0};
    const bool timed = setup->config.rules.timed && gives_timing(call);
    note_unused_timing(call, setup);
    bool ok = check_own_kicks(call, setup, error) &&
              (!timed || start_timed_search(&search, error)) &&
              gf_fall_perft_divide(setup, &search.playfield.board, &call->run, &branches, error);
    if (ok) {
        report_resolved(call, &setup->config);
        describe(call, &diagram, &search, &branches);
        ok = !search.routes || !gf_fall_route_search_failed(search.routes) || gf_fail_memory(error);
    }
    free(branches.items);
    free(search.route.items);
    gf_fall_route_search_free(search.routes);
    gf_fall_setup_free(setup);
    return ok;
}

const gf_command moves_command = {
    .name = "moves",
    .summary = "List a piece's placements, or count those of a whole queue.",
    .description = "Finds every placement that shifts, turns and steps down can reach; hold is not "
                   "used. Given a gravity, a curve, a level or a tap rate, it also says which "
                   "placements of the first piece a player has no time for. BOARD is rows of text, "
                   "where . is empty, or a fumen.",
    .example = "data/fallsim/examples/tsd.txt --piece T --gravity 1 --tap-rate 8",
    .sections = GF_SECTION(GRAVITY) | GF_SECTION(CLOCK) | GF_SECTION(WELL) | GF_SECTION(PIECE) |
                GF_SECTION(BOARD) | GF_SECTION(HANDS) | GF_SECTION(RULES),
    .ignores = "lines_per_level|randomizer|scoring|hold|hard_drop|entry_delay|clear_delay|clear_"
               "first|misdrop_percent|tap_jitter_percent",
    .essentials = "piece|queue|board|rules|rotation|gravity|level|reaction_time|tap_rate",
    .other_logs = {&gf_fall_curve_log_type},
    .files = GF_ONE_FILE,
    .file_word = "BOARD",
    .file_optional = true,
    .results = results,
    .columns = columns,
    .run = run,
    .plotted = "nodes|lost",
    .tabulated = "nodes|placements|reachable|lost",
};
