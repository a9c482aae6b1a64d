#include "fuzz/support.h"

typedef enum { LINE, SQUARE } curve_shape;

typedef struct {
    gf_common common;
    double gain, fps, dt, limit;
    int count;
    curve_shape shape;
    gf_maybe smooth;
    bool flip;
    gf_vec3 at;
    gf_list weights;
    const char *title, *rules;
} toy;

static const char *const shapes[] = {"line", "square", NULL};

static const gf_field toy_fields[] = {
    {GF_FIELD(toy, gain), .initial = "2", GF_ABOVE(0, 1e6)},
    {GF_FIELD(toy, fps), .initial = "60", GF_RANGE(1, 1e4), .flags = GF_MAY_BE_AUTO,
     .replaces = "dt"},
    {GF_FIELD(toy, dt), .unit = "s", .initial = "auto", GF_ABOVE(0, 1)},
    {GF_FIELD(toy, limit), .initial = "none", GF_RANGE(0, 1e9)},
    {GF_FIELD(toy, count), .initial = "6", GF_RANGE(1, 100)},
    {GF_FIELD(toy, shape), .initial = "line", .choices = shapes},
    {GF_FIELD(toy, smooth), .initial = "auto", .choices = gf_maybe_choices},
    {GF_FIELD(toy, flip), .initial = "false"},
    {GF_FIELD(toy, at), .initial = "0,0,1", GF_RANGE(-9, 9)},
    {GF_FIELD(toy, weights), .initial = "auto", GF_RANGE(-9, 9)},
    {GF_FIELD(toy, title), .initial = "curve"},
    {GF_FIELD(toy, rules), .initial = "none", .flags = GF_JSON},
    {0},
};

typedef struct {
    double t, y;
    curve_shape kind;
    gf_vec2 point;
} sample;

static const gf_field results[] = {
    {GF_FIELD_AS("height", sample, y)}, {GF_FIELD_AS("end", sample, point)}, {0}};
static const gf_field columns[] = {{GF_FIELD(sample, t), .unit = "s"},
                                   {GF_FIELD(sample, y)},
                                   {GF_FIELD(sample, kind), .choices = shapes},
                                   {0}};

static bool run_curve(gf_call *call, gf_error *error)
{
    const toy *settings = call->settings;
    sample row = {0};
    for (int i = 0; i < settings->count; i++) {
        row = (sample){i / 4.0, settings->gain * i, i % 2 ? SQUARE : LINE, {i, 1}};
        gf_report_row(call->report, &row);
    }
    gf_report_results(call->report, &row);
    return true;
}

static const gf_command curve = {.name = "curve",
                                 .summary = "Draw a curve.",
                                 .sections = GF_SECTION(0),
                                 .results = results,
                                 .columns = columns,
                                 .run = run_curve};
static const gf_section sections[] = {{"Toy", toy_fields, 0}, {0}};
static const gf_command *const commands[] = {&curve, NULL};
const gf_tool toy_tool = {.name = "toy",
                          .summary = "A toy.",
                          .settings_size = sizeof(toy),
                          .sections = sections,
                          .commands = commands};

void split_lines(const uint8_t *data, size_t size, gf_arena *arena, gf_texts *lines)
{
    gf_span rest = {(const char *)data, size}, line;
    while (gf_span_split(&rest, '\n', &line) && (line.size > 0 || rest.data))
        REQUIRE(GF_PUSH(lines, gf_arena_copy(arena, line.data, line.size)));
}
