/* Loading and drawing that several commands need. */
#include "core/common_findings.h"
#include "fall/kicks/compare.h"
#include "fallsim.h"

const char *const spin_names[] = {"none", "mini", "full", NULL};
const char *const letter_names[] = {"I", "O", "T", "L", "J", "S", "Z", NULL};

void report_resolved(gf_call *call, const gf_fall_config *resolved)
{
    settings all = *(const settings *)call->settings;
    all.fall = *resolved;
    all.fall.clock = gf_fall_clock_resolved(resolved->clock);
    gf_call_resolved(call, &all);
}

gf_fall_config game_config(const gf_call *call)
{
    gf_fall_config config = ((const settings *)call->settings)->fall;
    config.rules.rotation = GF_FALL_TURNS_AUTO; /* the parameter of that name is rotation_system */
    return config;
}

bool check_own_kicks(const gf_call *call, const gf_fall_setup *setup, gf_error *error)
{
    gf_fall_kick_comparison comparison = {0};
    const bool ok = !setup->has_own_kicks ||
                    gf_fall_compare_table(&setup->kicks, call->run.findings, &comparison, error);
    gf_fall_kick_comparison_free(&comparison);
    return ok;
}

bool load_piece(const gf_call *call, gf_fall_config *config, gf_error *error)
{
    const char *piece = ((const settings *)call->settings)->piece;
    if (!piece)
        return true;
    config->well.queue = piece;
    return gf_name_is(gf_span_of(piece), "I|O|T|L|J|S|Z") ||
           gf_fail(error, "piece cannot be '%.60s'; it takes one of I, O, T, L, J, S, Z", piece);
}

bool load_scene(const gf_call *call, gf_fall_scene *scene, gf_error *error)
{
    const char *ini = ((const settings *)call->settings)->fall.query.ini;
    return gf_fall_scene_read(call->file_count > 0 ? &call->files[0] : NULL, ini, call->reading,
                              call->run.findings, scene, error);
}

static void draw_rectangle(gf_series *series, gf_vec2 low, gf_vec2 high)
{
    const gf_vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    gf_series_add_polygon(series, corners, GF_COUNT(corners));
}

gf_vec2 project_onto(side_view view, gf_vec3 point)
{
    return (gf_vec2){view == YZ_PLANE ? point.y : point.x, point.z};
}

void draw_box(gf_series *series, const gf_fall_box *box, side_view view)
{
    draw_rectangle(series, project_onto(view, box->low), project_onto(view, box->high));
}

bool load_board(const gf_call *call, gf_fall_config *config, gf_fall_board_text *diagram,
                gf_error *error)
{
    const settings *given = call->settings;
    if (given->board && call->file_count > 0)
        return gf_fail(error, "there are two boards; give a file or `board`, not both");
    const char *text = given->board ? given->board : "";
    const gf_source typed = {"board", text, strlen(text)};
    if (!gf_fall_board_text_read(call->file_count > 0 ? &call->files[0] : &typed, given->page,
                                 diagram, error))
        return false;
    if (diagram->width == 0)
        return true;
    if (config->well.width != GF_AUTO_INT && config->well.width != diagram->width)
        return gf_fail(error, "the board is %d cells wide, but width is %d", diagram->width,
                       config->well.width);
    config->well.width = diagram->width;
    return true;
}

bool gives_timing(const gf_call *call)
{
    const gf_fall_config *given = &((const settings *)call->settings)->fall;
    return given->gravity.curve || given->gravity.intervals.count > 0 ||
           !isnan(given->gravity.gravity) || given->rules.level != GF_AUTO_INT ||
           !isnan(given->hands.reaction_time) || !isnan(given->hands.tap_rate) ||
           given->hands.auto_shift;
}

void note_unused_timing(const gf_call *call, const gf_fall_setup *setup)
{
    const gf_fall_config *given = &((const settings *)call->settings)->fall;
    const bool errs = given->hands.misdrop_percent > 0 || given->hands.tap_jitter_percent > 0;
    if (!setup->config.rules.timed && (gives_timing(call) || errs))
        gf_findings_add(
            call->run.findings, GF_FINDING(UNUSED_PARAMETER), NULL,
            "These rules have no timing, so gravity and the player's hands have no effect.\nUse "
            "`rules=guideline` or `rules=nes`.");
    else if (!given->hands.auto_shift && !(isnan(given->rules.das) && isnan(given->rules.arr)))
        gf_findings_add(call->run.findings, GF_FINDING(UNUSED_PARAMETER), NULL,
                        "The player only taps, so das and arr have no effect.\nAdd `auto_shift`.");
}

void draw_cells(gf_series *series, gf_vec2 origin, const gf_fall_cell *cells, size_t count)
{
    for (const gf_fall_cell *cell = cells; cell < cells + count; cell++)
        draw_rectangle(series, (gf_vec2){origin.x + cell->x - 0.45, origin.y + cell->y - 0.45},
                       (gf_vec2){origin.x + cell->x + 0.45, origin.y + cell->y + 0.45});
}

board_sheet start_sheet(gf_call *call, const char *title, int count, int width, int height)
{
    enum { GAP = 2 };
    const int across =
        (int)gf_clamp(ceil(sqrt(1.5 * count * (height + GAP) / (width + GAP))), 1, fmax(count, 1));
    board_sheet sheet = {gf_report_panel(call->report, title, count > 1 ? "" : "column",
                                         count > 1 ? "" : "row (y up)"),
                         .across = across, .width = width, .height = height,
                         .pitch = {width + GAP, height + GAP}};
    gf_panel_options(sheet.panel, GF_EQUAL_AXES);
    if (count > 1) { /* one blank tick, in place of numbers that would mean nothing */
        gf_panel_tick(sheet.panel, GF_X_AXIS, -0.5, "");
        gf_panel_tick(sheet.panel, GF_Y_AXIS, -0.5, "");
    }
    sheet.walls = gf_panel_series(sheet.panel, GF_THIN_LINE, GF_GREY, NULL);
    sheet.stacks = gf_panel_series(sheet.panel, GF_AREA, GF_GREY, NULL);
    return sheet;
}

gf_vec2 draw_board(const board_sheet *sheet, int index, const gf_fall_board *board)
{
    const int across = index % sheet->across, down = index / sheet->across;
    const gf_vec2 origin = {across * sheet->pitch.x, -down * sheet->pitch.y};
    draw_rectangle(sheet->walls, (gf_vec2){origin.x - 0.5, origin.y - 0.5},
                   (gf_vec2){origin.x + sheet->width - 0.5, origin.y + sheet->height - 0.5});
    for (int x = 0; sheet->panel && x < sheet->width; x++)
        for (int y = 0; y < sheet->height; y++)
            if (board->columns[x] >> y & 1)
                draw_cells(sheet->stacks, origin, &(gf_fall_cell){x, y}, 1);
    return origin;
}
