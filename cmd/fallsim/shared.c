/* Loading and drawing that several commands need. */
#include "core/common_findings.h"
#include "fallsim.h"

const char *const state_names[] = {"0", "R", "2", "L", NULL};
const char *const spin_names[] = {"none", "mini", "full", NULL};
const char *const letter_names[] = {"I", "O", "T", "L", "J", "S", "Z", NULL};

void report_resolved(gf_call *call, const gf_fall_config *resolved)
{
    settings all = *(const settings *)call->settings;
    all.fall = *resolved;
    all.fall.clock = gf_fall_clock_resolved(resolved->clock);
    gf_call_resolved(call, &all);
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

static void draw_cell(gf_series *series, int x, int y)
{
    draw_rectangle(series, (gf_vec2){x - 0.47, y - 0.47}, (gf_vec2){x + 0.47, y + 0.47});
}

gf_panel *draw_board(gf_call *call, const char *title, const gf_fall_board *board, int width)
{
    gf_panel *panel = gf_report_panel(call->report, title, "column", "row (y up)");
    const int height = gf_fall_stack_height(board, width);
    gf_panel_options(panel, GF_EQUAL_AXES);
    const gf_vec2 top_right = {width - 0.5, height + 4.5};
    draw_rectangle(gf_panel_series(panel, GF_THIN_LINE, GF_GREY, NULL), (gf_vec2){-0.5, -0.5},
                   top_right);
    gf_series *cells = height > 0 ? gf_panel_series(panel, GF_AREA, GF_GREY, "stack") : NULL;
    for (int x = 0; x < width; x++)
        for (int y = 0; y < height; y++)
            if (board->columns[x] >> y & 1)
                draw_cell(cells, x, y);
    return panel;
}
