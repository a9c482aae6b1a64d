/* corridorgen generate: the shortest layout that passes, or variants of it. */
#include "corridor/layout/shape.h"
#include "warps.h"

#include <stdlib.h>

typedef struct {
    int variant;
    bool passed;
    double length;
    gf_corridor_shape shape;
    double max_load_time, max_unseen_load_time, max_player_speed;
} design;

#define DIMENSION(name) GF_FIELD_AS(#name, design, shape.name), .unit = "m", .flags = GF_SPARSE
#define TURN(name) \
    GF_FIELD_AS(#name, design, shape.name), .choices = gf_corridor_turn_names, .flags = GF_QUIET

/* The results are these without the first. */
static const gf_field variant_columns[] = {
    {GF_FIELD(design, variant)},
    {GF_FIELD(design, passed), .help = "whether verify finds no error"},
    {GF_FIELD(design, length), .unit = "m", .flags = GF_SPARSE,
     .help = "one main and one sub, or one loop, along the centre line"},
    {DIMENSION(hall_length)},
    {DIMENSION(leg_length)},
    {DIMENSION(jog)},
    {DIMENSION(sub_leg_length)},
    {DIMENSION(stage_length), .help = "the anomaly zone"},
    {TURN(hall_turn)},
    {TURN(jog_turn)},
    {GF_FIELD(design, max_load_time), .unit = "s", .help = "before the player can enter the sub"},
    {GF_FIELD(design, max_unseen_load_time), .unit = "s",
     .help = "before the player can see the next main's place"},
    {GF_FIELD(design, max_player_speed), .unit = "m/s", .help = "at this load time and frame rate"},
    {0},
};

static const gf_field *columns_for(const void *given)
{
    if (((const settings *)given)->style == GF_CORRIDOR_WARPED)
        return warp_columns;
    return ((const settings *)given)->variants == GF_NONE_INT ? transform_columns : variant_columns;
}

typedef enum { WITHOUT_PLAN, WITH_PLAN } plotting;

/* `shape` is NULL for a layout that was read. */
static bool assess(gf_call *call, const gf_corridor_layout *layout, const gf_corridor_shape *shape,
                   plotting plot, design *made, gf_error *error)
{
    const settings *given = call->settings;
    gf_corridor_proof proof;
    if (!gf_corridor_verify(layout, &given->player, &given->logic, &call->run, &proof, error))
        return false;
    gf_fields_clear(variant_columns, made);
    if (shape) {
        made->shape = *shape;
        made->length = gf_corridor_rounded(gf_corridor_shape_length(shape));
    }
    made->passed = proof.passed;
    made->max_load_time = proof.max_load_time;
    made->max_unseen_load_time = proof.max_unseen_load_time;
    made->max_player_speed = proof.max_player_speed;
    if (plot == WITH_PLAN)
        draw_plan(call->report, layout, &proof);
    return true;
}

static void report_design(gf_call *call, const design *made, const char *verdict)
{
    gf_buffer assumed = {0};
    put_assumptions(&assumed, call->settings);
    gf_report_verdict(call->report, "%s %s", verdict, gf_buffer_text(&assumed));
    gf_report_results(call->report, made);
    gf_buffer_free(&assumed);
}

static bool finish_one(gf_call *call, const gf_corridor_layout *layout,
                       const gf_corridor_shape *shape, gf_error *error)
{
    const settings *given = call->settings;
    design made;
    if (!assess(call, layout, shape, WITH_PLAN, &made, error))
        return false;
    if (given->variants == GF_NONE_INT)
        report_transforms(call->report, layout, given->axes);
    if (made.passed && shape)
        report_design(
            call, &made,
            gf_format_short("A corridor of %s m passes.", gf_format_rounded(made.length, 6).text)
                .text);
    else
        report_design(call, &made,
                      made.passed ? "This corridor passes." : "This corridor does not pass.");
    return !call->save_path || save_layout(call, call->save_path, layout, error);
}

static bool make_shortest(gf_call *call, gf_error *error)
{
    settings resolved = *(const settings *)call->settings;
    gf_corridor_layout layout;
    if (!gf_corridor_solve(&resolved.shape, &resolved.player, error) ||
        !gf_corridor_build(&resolved.shape, &layout, error))
        return false;
    resolve_settings(call, resolved);
    return finish_one(call, &layout, &resolved.shape, error);
}

/* hall.json becomes hall-1.json, hall-2.json, ... */
static bool save_variant(gf_call *call, int number, const gf_corridor_layout *layout,
                         gf_error *error)
{
    const char *extension = strrchr(call->save_path, '.');
    gf_buffer path = {0};
    gf_buffer_printf(&path, "%.*s-%d%s", (int)(extension - call->save_path), call->save_path,
                     number, extension);
    const bool ok =
        path.failed ? gf_fail_memory(error) : save_layout(call, path.data, layout, error);
    gf_buffer_free(&path);
    return ok;
}

static bool report_variants(gf_call *call, const gf_corridor_shape *shapes, size_t count,
                            gf_error *error)
{
    design first = {0};
    for (size_t i = 0; i < count; i++) {
        gf_corridor_layout layout;
        design made;
        if (!gf_corridor_build(&shapes[i], &layout, error) ||
            !assess(call, &layout, &shapes[i], i == 0 ? WITH_PLAN : WITHOUT_PLAN, &made, error) ||
            (call->save_path && !save_variant(call, (int)i + 1, &layout, error)))
            return false;
        made.variant = (int)i + 1;
        gf_report_row(call->report, &made);
        first = i == 0 ? made : first;
    }
    report_design(call, &first,
                  gf_format_short("%zu different corridor%s %s; the figures are the first one's.",
                                  count, gf_plural(count),
                                  first.passed ? "made and verified" : "made")
                      .text);
    return true;
}

static bool make_variants(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    size_t count = (size_t)given->variants;
    gf_corridor_shape *shapes = calloc(count, sizeof *shapes);
    if (!shapes)
        return gf_fail_memory(error);
    bool ok =
        gf_corridor_variants(&given->shape, &given->player, &call->run, shapes, &count, error);
    if (ok && count < (size_t)given->variants)
        gf_findings_add(call->run.findings, GF_CORRIDOR_FINDING(TOO_FEW_VARIANTS),
                        GF_EVIDENCE(GF_FIGURE("variants", count)),
                        "Only %zu of %d different layouts pass with the dimensions given.\n"
                        "Leave more of them open.",
                        count, given->variants);
    ok = ok &&
         (count > 0 ? report_variants(call, shapes, count, error) : make_shortest(call, error));
    free(shapes);
    return ok;
}

/* `shape` is NULL for a layout that was read. */
static bool finish_loop(gf_call *call, const gf_corridor_warp_layout *layout,
                        const gf_corridor_shape *shape, gf_error *error)
{
    const settings *given = call->settings;
    gf_corridor_warp_proof proof;
    design made;
    if (!gf_corridor_verify_warps(layout, &given->player, &call->run, &proof, error))
        return false;
    gf_fields_clear(variant_columns, &made);
    made.passed = proof.passed;
    made.max_player_speed = proof.max_player_speed;
    if (shape) {
        made.shape = *shape;
        made.length = gf_corridor_rounded(gf_corridor_loop_length(shape));
    }
    gf_buffer assumed = {0};
    put_warp_assumptions(&assumed, &given->player);
    gf_report_verdict(
        call->report, "%s %s. %s",
        shape ? gf_format_short("A loop of %s m", gf_format_rounded(made.length, 6).text).text
              : "This loop",
        made.passed ? "passes" : "does not pass", gf_buffer_text(&assumed));
    gf_buffer_free(&assumed);
    gf_report_results(call->report, &made);
    report_warps(call->report, layout, given);
    draw_warp_proof(call->report, layout, &proof);
    return !call->save_path || save_warps(call, layout, error);
}

static bool make_loop(gf_call *call, gf_error *error)
{
    settings resolved = *(const settings *)call->settings;
    gf_corridor_warp_layout layout;
    if (resolved.variants != GF_NONE_INT)
        return gf_fail(
            error,
            "--variants are of streamed corridors; for loops, try --vary hall_length=25:40:4");
    if (!gf_corridor_solve_warps(&resolved.shape, &resolved.player, error) ||
        !gf_corridor_build_warps(&resolved.shape, &layout, error))
        return false;
    resolve_settings(call, resolved);
    return finish_loop(call, &layout, &resolved.shape, error);
}

static bool tabulate_file(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    gf_corridor_level level;
    if (given->variants != GF_NONE_INT)
        return gf_fail(error, "variants are made from dimensions; leave out the layout file");
    if (!load_level(call, file_argument(call), &level, error))
        return false;
    if (level.style == GF_CORRIDOR_WARPED)
        return finish_loop(call, &level.warped, NULL, error);
    return given->style == GF_CORRIDOR_WARPED
               ? gf_fail(error, "a warp loop is made from dimensions; leave out the layout file")
               : finish_one(call, &level.streamed, NULL, error);
}

static bool run_generate(gf_call *call, gf_error *error)
{
    const settings *given = call->settings;
    resolve_settings(call, *given);
    if (!check_save_path(call->save_path, given->variants != GF_NONE_INT, error))
        return false;
    if (file_argument(call))
        return tabulate_file(call, error);
    if (given->style == GF_CORRIDOR_WARPED)
        return make_loop(call, error);
    return given->variants == GF_NONE_INT ? make_shortest(call, error) : make_variants(call, error);
}

const gf_command generate_command = {
    .name = "generate",
    .summary = "Make the shortest corridor that passes, with its spawn transforms and a grey box.",
    .description =
        "Builds a Z-shaped main and sub. Dimensions left at auto are solved, to the "
        "centimetre, for the shortest corridor that passes verify. The table says where "
        "to spawn each segment, in the engine's axes; with --variants it lists the "
        "variants instead. With --style warp it makes one floor with two teleports, and the table "
        "says where they are. Given a LAYOUT, it tabulates and saves that one.",
    .example = "--player-speed 5 --load-time 0.8 --engine unreal --save corridor.gltf",
    .sections = GF_SECTION(MESH) | GF_SECTION(SHAPE) | GF_SECTION(MAKING) | GF_SECTION(PLAYER) |
                GF_SECTION(LOGIC) | GF_SECTION(AXES),
    .essentials = "style|player_speed|player_radius|camera_distance|load_time|width|hall_length|"
                  "stage_length|engine|variants",
    .files = GF_ONE_FILE,
    .file_word = "LAYOUT",
    .file_optional = true,
    .results = variant_columns + 1,
    .columns = transform_columns,
    .columns_for = columns_for,
    .run = run_generate,
    .verifies = true,
    .saves = "the layout as .json, or a grey box as .gltf or .obj; variants are numbered",
    .plotted = "length",
    .tabulated = "passed|length|hall_length|leg_length|jog|sub_leg_length",
};
