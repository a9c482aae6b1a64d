/* drop and verify: one simulation, of which the second turns error findings into an exit status. */
#include "core/math/vector.h"
#include "fallsim.h"

typedef struct {
    gf_fall_drop_outcome outcome;
    bool ambiguous;
    int64_t errors;
    int pieces, landed_right;
    double ray_length_min, ray_length_max;
    int landing_row, grid_row;
    int64_t landing_frame;
    double landing_time;
    gf_fall_timing timing;
    const char *assumptions;
} summary;

#define TIMING(name) GF_FIELD_AS(#name, summary, timing.name)

static const gf_field results[] = {
    {GF_FIELD(summary, outcome), .choices = gf_fall_drop_outcome_names,
     .help = "the first fault, or lands"},
    {GF_FIELD(summary, ambiguous), .help = "whether a landing rests on a mere touch"},
    {GF_FIELD(summary, errors), .help = "findings of that severity"},
    {GF_FIELD(summary, pieces), .help = "dropped"},
    {GF_FIELD(summary, landed_right), .help = "of those, where the grid says"},
    {GF_FIELD(summary, ray_length_min), .unit = "cm", .help = "a ray must be longer than this"},
    {GF_FIELD(summary, ray_length_max), .unit = "cm", .help = "and shorter than this"},
    {GF_FIELD(summary, landing_row), .help = "where the first piece stops"},
    {GF_FIELD(summary, grid_row), .help = "where it should"},
    {GF_FIELD(summary, landing_frame), .help = "when its first fall is refused"},
    {GF_FIELD(summary, landing_time), .unit = "s", .help = "the same, as a time"},
    {TIMING(frames_per_row), .help = "as the timer really runs"},
    {TIMING(drift_percent), .unit = "%", .help = "positive is slower than meant"},
    {TIMING(worst_drift_percent), .unit = "%", .help = "if the least jitter tips the rounding"},
    {GF_FIELD(summary, assumptions), .help = "how the rays were traced"},
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD(gf_fall_landing, number)},
    {GF_FIELD_AS("piece", gf_fall_landing, letter), .choices = letter_names},
    {GF_FIELD(gf_fall_landing, column), .help = "its leftmost, from 0"},
    {GF_FIELD(gf_fall_landing, row), .help = "of its lowest block; null if it never stops"},
    {GF_FIELD(gf_fall_landing, grid_row), .help = "where a plain grid would stop it"},
    {GF_FIELD(gf_fall_landing, frame), .help = "of its first refused fall"},
    {GF_FIELD(gf_fall_landing, time), .unit = "s"},
    {GF_FIELD(gf_fall_landing, grid_time), .unit = "s", .help = "with an exact timer too"},
    {GF_FIELD_AS("outcome", gf_fall_landing, outcome), .choices = gf_fall_drop_outcome_names},
    {GF_FIELD(gf_fall_landing, stopped_by)},
    {0},
};

static void draw_piece(gf_series *series, const gf_fall_blocks *blocks,
                       const gf_fall_landing *piece, int row)
{
    const gf_fall_shape shape = gf_fall_piece_of(piece->letter, GF_FALL_TURNS_SRS).shapes[0];
    for (const gf_fall_cell *cell = shape.cells; cell < shape.cells + 4; cell++) {
        const gf_fall_box box = gf_fall_block_at(blocks, piece->column + cell->x, row + cell->y);
        draw_box(series, &box, XZ_PLANE);
    }
}

/* Each piece that stopped has a colour and its number. One that went wrong also has an outline
 * where it should be. */
static void draw_landings(gf_panel *panel, const gf_fall_blocks *blocks, const gf_fall_drops *drops)
{
    gf_series *filled[GF_BLACK] = {0};
    for (int i = 0; i < drops->count; i++) {
        const gf_fall_landing *piece = &drops->landings[i];
        const gf_colour colour = (gf_colour)(i % GF_BLACK);
        if (piece->row != GF_NULL_INT && !filled[colour])
            filled[colour] = gf_panel_series(panel, GF_AREA, colour, NULL);
        if (piece->row != GF_NULL_INT)
            draw_piece(filled[colour], blocks, piece, piece->row);
        const gf_fall_box label = gf_fall_block_at(
            blocks, piece->column + 1, piece->row == GF_NULL_INT ? piece->grid_row : piece->row);
        gf_panel_text(panel, project_onto(XZ_PLANE, gf_vec3_lerp(label.low, label.high, 0.5)),
                      GF_BLACK, gf_format_short("%d", piece->number).text);
    }
    gf_series *meant = drops->landed_right < drops->count
                           ? gf_panel_series(panel, GF_LINE, GF_BLACK, "where it should land")
                           : NULL;
    for (int i = 0; i < drops->count; i++)
        if (drops->landings[i].outcome != GF_FALL_LANDS)
            draw_piece(meant, blocks, &drops->landings[i], drops->landings[i].grid_row);
}

/* The landed blocks follow the scenery, four for each piece that stopped. */
static void plot_field(gf_call *call, const gf_fall_scene *scene, const gf_fall_drops *drops)
{
    gf_panel *panel = gf_report_panel(call->report, "Where the pieces end", "x (cm)", "z (cm)");
    gf_panel_options(panel, GF_EQUAL_AXES);
    size_t scenery = scene->boxes.count;
    for (int i = 0; i < drops->count; i++)
        scenery -= drops->landings[i].row == GF_NULL_INT ? 0 : 4;
    gf_series *solid = gf_panel_series(panel, GF_AREA, GF_GREY, "solid");
    gf_series *volumes = gf_panel_series(panel, GF_DASHES, GF_GREY, NULL);
    for (const gf_fall_box *box = scene->boxes.items; box < scene->boxes.items + scenery; box++)
        draw_box(box->solid == GF_YES ? solid : volumes, box, XZ_PLANE);
    draw_landings(panel, &((const settings *)call->settings)->fall.blocks, drops);
}

static void plot_descent(gf_call *call, const gf_fall_drops *drops)
{
    const double fps = gf_fall_clock_resolved(((const settings *)call->settings)->fall.clock).fps;
    gf_panel *panel = gf_report_panel(call->report, "Each piece's descent", "time (s)", "row");
    gf_series *real = gf_panel_series(panel, GF_STEPS, GF_BLUE, "by the timer and rays");
    gf_series *meant = gf_panel_series(panel, GF_POINTS, GF_ORANGE, "landing by the grid");
    for (const gf_fall_landing *piece = drops->landings; piece < drops->landings + drops->count;
         piece++) {
        const int last = piece->row == GF_NULL_INT ? drops->last_row : piece->row;
        double time = (double)piece->first_frame / fps;
        for (int row = piece->spawn_row; row >= last; row--) {
            gf_series_add(real, time, row);
            time += drops->timing.seconds_per_row;
        }
        gf_series_add(real, time, last);
        gf_series_end_stroke(real);
        gf_series_add(meant, piece->grid_time, piece->grid_row);
    }
}

static void report_landing_verdict(gf_report *report, const summary *out)
{
    static const char *const faults[] = {
        [GF_FALL_FALLS_THROUGH] = "falls through",
        [GF_FALL_STOPS_EARLY] = "stops early",
        [GF_FALL_SELF_HIT] = "hits itself",
    };
    const double drift = out->timing.drift_percent;
    const gf_short_text late =
        gf_format_short(", %.1f %% %s", fabs(drift), drift > 0 ? "late" : "early");
    if (out->pieces == 0)
        gf_report_verdict(report, "There is no room to drop a piece.");
    else if (out->outcome == GF_FALL_LANDS && out->ambiguous)
        gf_report_verdict(report, "Ambiguous: pieces land only if a mere touch counts as a hit.");
    else if (out->outcome == GF_FALL_LANDS)
        gf_report_verdict(report, "Every piece lands where the grid says it should%s.",
                          fabs(drift) < 0.05 ? "" : late.text);
    else
        gf_report_verdict(report, "%d of %d piece%s went wrong: the first %s.",
                          out->pieces - out->landed_right, out->pieces, gf_plural(out->pieces),
                          faults[out->outcome]);
}

static void describe(gf_call *call, const gf_fall_drops *drops)
{
    const gf_fall_landing *first = &drops->landings[0];
    gf_buffer assumptions = {0};
    gf_buffer_printf(&assumptions,
                     "single traces %s, from the centre of each block; solid axis-aligned boxes",
                     drops->traced_by);
    const summary out = {.outcome = drops->outcome,
                         .ambiguous = drops->ambiguous,
                         .errors = gf_findings_total(call->run.findings, GF_ERROR),
                         .pieces = drops->count,
                         .landed_right = drops->landed_right,
                         .ray_length_min = drops->ray_length_min,
                         .ray_length_max = drops->ray_length_max,
                         .landing_row = first->row,
                         .grid_row = drops->count > 0 ? first->grid_row : GF_NULL_INT,
                         .landing_frame = first->frame,
                         .landing_time = first->time,
                         .timing = drops->timing,
                         .assumptions = gf_buffer_text(&assumptions)};
    for (int i = 0; i < drops->count; i++)
        gf_report_row(call->report, &drops->landings[i]);
    report_landing_verdict(call->report, &out);
    gf_report_results(call->report, &out);
    gf_buffer_free(&assumptions);
}

static bool run(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_fall_config config = given->fall;
    gf_fall_scene scene = {0};
    gf_fall_drops drops;
    const bool ok = load_scene(call, &scene, error) && load_piece(call, &config, error) &&
                    gf_fall_drop_into(&config, &scene, call->run.findings, &drops, error);
    if (ok) {
        report_resolved(call, &given->fall);
        describe(call, &drops);
        plot_field(call, &scene, &drops);
        plot_descent(call, &drops);
    }
    gf_fall_scene_free(&scene);
    return ok;
}

#define DROP_COMMAND                                                                              \
    .sections = GF_SECTION(SPEED) | GF_SECTION(CLOCK) | GF_SECTION(PROJECT) | GF_SECTION(QUERY) | \
                GF_SECTION(RAY) | GF_SECTION(BLOCKS) | GF_SECTION(WELL) | GF_SECTION(PIECE),      \
    .essentials = "ini|channel|object_types|floor_profile|block_profile|block_size|ray_length|"   \
                  "queue|interval|fps",                                                           \
    .files = GF_ONE_FILE, .file_word = "SCENE", .file_optional = true, .results = results,        \
    .columns = columns, .run = run, .plotted = "landing_row|landed_right",                        \
    .tabulated = "outcome|landed_right|landing_row|grid_row|landing_time|drift_percent"

const gf_command drop_command = {
    .name = "drop",
    .summary = "Drop pieces by timer and rays, and compare with a plain grid.",
    .description = "Each time that the timer fires, the piece's four blocks cast a ray straight "
                   "down, and it falls a row unless one is blocked. Pieces stack, on a floor or in "
                   "a SCENE of boxes.",
    .example = "--preset classic --queue IOTL",
    DROP_COMMAND,
};

const gf_command verify_command = {
    .name = "verify",
    .summary = "Check that pieces land where they should; for CI.",
    .description = "Runs drop, and exits with 1 if a piece falls through, stops early or hits "
                   "itself, or if a ray ends exactly on a face. Timer drift is a warning, which "
                   "--strict makes a failure.",
    .example = "--ini data/fallsim/examples/DefaultEngine.ini --block-size 100",
    .verifies = true,
    DROP_COMMAND,
};
