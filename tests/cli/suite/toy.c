/* A tool with no mechanic, whose every figure can be worked out by hand. The suite's tests use it
 * to pin down what lib/cli and lib/report do for any command. */
#include "cli/cli.h"
#include "input/columns/columns.h"

typedef enum { SHAPE_LINE, SHAPE_SQUARE } shape;

typedef struct {
    gf_common common;
    double gain, fps, dt, limit;
    int count;
    shape shape;
    bool flip;
    gf_vec3 at;
    const char *label, *unit;
    double width, height;
} settings;

static const char *const shapes[] = {"line", "square", NULL};

static const gf_field curve_fields[] = {
    {GF_FIELD(settings, gain), .unit = "{length}", .initial = "2", GF_ABOVE(0, 1e6),
     .help = "Scales y."},
    {GF_FIELD(settings, fps), .initial = "4", GF_RANGE(1, 1e4), .flags = GF_MAY_BE_AUTO,
     .replaces = "dt", .help = "Rows a second."},
    {GF_FIELD(settings, dt), .unit = "s", .initial = "auto", GF_ABOVE(0, 1), .help = "The step."},
    {GF_FIELD(settings, limit), .initial = "none", GF_RANGE(0, 1e9),
     .help = "Caps y: it's [a] max."},
    {GF_FIELD(settings, count), .initial = "5", GF_RANGE(0, 1e9), .help = "Rows."},
    {GF_FIELD(settings, shape), .initial = "line", .choices = shapes, .help = "How y grows."},
    {GF_FIELD(settings, flip), .initial = "false", .help = "Negates y."},
    {GF_FIELD(settings, at), .initial = "0,0,0", GF_RANGE(-9, 9), .help = "Its z is added to y."},
    {GF_FIELD(settings, label), .initial = "y", .help = "Goes wherever text can."},
    {GF_FIELD(settings, unit), .initial = "cm", .help = "Of length."},
    {0},
};

static const gf_field box_fields[] = {
    {GF_FIELD(settings, width), .initial = "3", GF_ABOVE(0, 1e6), .help = "At least the height."},
    {GF_FIELD(settings, height), .initial = "2", GF_ABOVE(0, 1e6), .help = "At most the width."},
    {0},
};

enum { CURVE, BOX };
static const gf_section sections[] = {[CURVE] = {"Curve", curve_fields}, {"Box", box_fields}, {0}};

/* ---- curve: a table, a plot, a finding and a saved config */

typedef struct {
    double total, last;
    shape kind;
    bool rises;
    const char *caption;
    gf_vec2 end;
} curve_results;

typedef struct {
    double t, y;
} point;

static const gf_field curve_result_fields[] = {
    {GF_FIELD(curve_results, total), .unit = "{length}", .help = "the sum of y"},
    {GF_FIELD(curve_results, last)},
    {GF_FIELD(curve_results, kind), .choices = shapes},
    {GF_FIELD(curve_results, rises)},
    {GF_FIELD(curve_results, caption)},
    {GF_FIELD(curve_results, end), .flags = GF_QUIET},
    {0},
};
static const gf_field point_fields[] = {
    {GF_FIELD(point, t), .unit = "s"}, {GF_FIELD(point, y), .unit = "{length}"}, {0}};

static bool run_curve(gf_call *call, gf_error *error)
{
    settings with = *(const settings *)call->settings;
    with.dt = gf_or_default(with.dt, 1 / with.fps);
    const gf_share share = gf_call_share(call, with.count);
    if (share.first == share.end && with.count > 0)
        return true;
    gf_call_resolved(call, &with);
    gf_report_unit(call->report, "length", with.unit);
    gf_panel *panel = gf_report_panel(call->report, with.label, "time (s)", "y ({length})");
    gf_series *series = gf_panel_series(panel, GF_LINE, GF_BLUE, with.label);
    gf_panel_tick(panel, GF_X_AXIS, 0, with.label);
    gf_panel_mark(panel, (gf_vec2){0, with.at.z}, GF_RED, with.label);

    curve_results results = {0, GF_NULL, with.shape, !with.flip, with.label};
    for (int i = (int)share.first; i < share.end; i++) {
        const double y = fmin(with.gain * i * (with.shape == SHAPE_LINE ? 1 : i), with.limit);
        const point row = {i * with.dt, (with.flip ? -y : y) + with.at.z};
        results.total += results.last = row.y;
        results.end = (gf_vec2){row.t, row.y};
        gf_series_add(series, row.t, row.y);
        if (!gf_report_row(call->report, &row))
            break;
    }
    if (with.gain > 10)
        gf_findings_add(call->run.findings, (gf_finding_type){"high-gain", GF_WARNING},
                        GF_EVIDENCE(GF_FIGURE("gain", with.gain)),
                        "The gain of %s is %g.\nLower it to 10.", with.label, with.gain);
    gf_report_verdict(call->report, "The total of %s is %g cm.", with.label, results.total);
    gf_report_results(call->report, &results);
    return gf_call_save_config(call, call->settings, error);
}

/* ---- events: a log of t,x in, and a numbered row for each record out */

typedef struct {
    int64_t events;
    double largest;
} event_results;

typedef struct {
    int64_t number;
    double t, x;
} event;

static const gf_field event_result_fields[] = {
    {GF_FIELD(event_results, events), .flags = GF_SUM},
    {GF_FIELD(event_results, largest), .flags = GF_LARGEST},
    {0}};
static const gf_field event_fields[] = {
    {GF_FIELD(event, number)}, {GF_FIELD(event, t), .unit = "s"}, {GF_FIELD(event, x)}, {0}};

static bool run_events(gf_call *call, gf_error *error)
{
    static const gf_detail peak = {"peak", "The largest", event_fields};
    const double gain = ((const settings *)call->settings)->gain;
    gf_series *series = gf_panel_series(gf_report_panel(call->report, "Events", "t", "x"),
                                        GF_POINTS, GF_BLUE, NULL);
    gf_records *log = gf_records_open(&call->files[0], GF_RECORDS_DETECT, error);
    int t, x;
    bool ok = log && gf_records_require(log, NULL, "t", NULL, &t, error) &&
              gf_records_require(log, NULL, "x", NULL, &x, error);
    event row = {0}, largest = {.x = GF_NULL};
    gf_read read = GF_READ_FAILED;
    while (ok && (read = gf_records_next(log, error)) == GF_READ_OK) {
        ok = gf_records_number(log, t, &row.t, error) && gf_records_number(log, x, &row.x, error);
        row.number++;
        row.x *= gain;
        largest = row.x <= largest.x ? largest : row;
        gf_series_add(series, row.t, row.x);
        ok = ok && gf_report_row(call->report, &row);
    }
    gf_records_close(log);
    gf_report_detail(call->report, &peak, &largest);
    gf_report_verdict(call->report, "%d events.", (int)row.number);
    gf_report_results(call->report, &(event_results){row.number, largest.x});
    return ok && read == GF_READ_END;
}

/* ---- trace and pool: the column reader, on each file and on all together */

enum { TIME, POSITION, YAW, ID };

static const gf_column_spec trace_columns[] = {
    [TIME] = {"time", "times", GF_TIME, .field = 1, .required = true},
    [POSITION] = {"position", "positions", GF_LENGTH, .stems = GF_POSITION_STEMS,
                  .guesses = "value", .field = 2, .width = 3, .required = true},
    [YAW] = {"yaw", "headings", GF_ANGLE, GF_YAW_NAMES},
    [ID] = {"id", "names", GF_WORDS, "id"},
    {0},
};
static const gf_log_type trace_log = {trace_columns, .every_frame = true};

typedef struct {
    double t, position[4], yaw_deg;
} sample;

typedef struct {
    int64_t samples, capped;
    double mean_x;
} trace_results;

static const gf_field sample_fields[] = {{GF_FIELD(sample, t)},
                                         {GF_FIELD_AS("x", sample, position[0])},
                                         {GF_FIELD_AS("y", sample, position[1])},
                                         {GF_FIELD_AS("z", sample, position[2])},
                                         {GF_FIELD(sample, yaw_deg)},
                                         {0}};
static const gf_field trace_fields[] = {
    {GF_FIELD(trace_results, samples), .flags = GF_SUM},
    {GF_FIELD(trace_results, capped)},
    {GF_FIELD(trace_results, mean_x), GF_LOWER_BOUND_IF(trace_results, capped)},
    {0}};

static void add_sample(trace_results *results, double x, double limit)
{
    results->capped += x > limit;
    results->mean_x += (fmin(x, limit) - results->mean_x) / (double)++results->samples;
}

static bool read_trace(gf_call *call, const gf_source *file, trace_results *all, gf_error *error)
{
    const double limit = ((const settings *)call->settings)->limit;
    trace_results own = {0};
    gf_columns *log = gf_columns_open(file, &(gf_log_request){&trace_log, .length_unit = 1}, error);
    gf_read read = GF_READ_FAILED;
    for (sample row = {0}; log && (read = gf_columns_next(log, error)) == GF_READ_OK;) {
        if (!gf_columns_seconds(log, &row.t, error) ||
            !gf_columns_vector(log, POSITION, row.position, error) ||
            !gf_columns_vector(log, YAW, &row.yaw_deg, error) || !gf_report_row(call->report, &row))
            break;
        add_sample(&own, row.position[0], limit);
        add_sample(all, row.position[0], limit);
    }
    if (log && own.mean_x > 1000)
        gf_columns_doubt(log, POSITION, call->run.findings, "it is far away");
    if (log)
        gf_columns_miss(log, YAW, call->run.findings, "it never turns");
    gf_columns_close(log, call->run.findings);
    if (call->file_count > 1)
        gf_report_member(call->report, gf_source_label(file), &own);
    return read == GF_READ_END;
}

static bool run_trace(gf_call *call, gf_error *error)
{
    trace_results all = {0};
    for (size_t i = 0; i < call->file_count; i++)
        if (!read_trace(call, &call->files[i], &all, error))
            return false;
    gf_report_results(call->report, &all);
    return true;
}

/* ---- box and verify: scalars alone, a rule that spans fields, an error finding and a batch
 * function */

typedef struct {
    double area;
} box_results;

static const gf_field box_result_fields[] = {{GF_FIELD(box_results, area)}, {0}};

static bool run_verify(gf_call *call, gf_error *error)
{
    const settings *box = call->settings;
    if (box->height > box->width)
        return gf_fail(error, "height must not exceed width");
    if (box->width > 1000 * box->height)
        gf_findings_add(call->run.findings, (gf_finding_type){"sliver", GF_ERROR}, NULL,
                        "The box is %g wide.\nMake it taller.", box->width);
    gf_report_block(call->report, "picture", "Picture",
                    box->width > 5 ? "+--+\n|  |\n" : "+--+\n||\n");
    gf_report_results(call->report, &(box_results){box->width * box->height});
    return true;
}

static void run_boxes(gf_cursor *cursor, size_t count, const gf_run *run, void *results,
                      bool *valid)
{
    (void)run;
    for (size_t i = 0; i < count; i++, gf_cursor_next(cursor)) {
        const settings *box = cursor->settings;
        valid[i] = !cursor->invalid && box->height <= box->width;
        ((box_results *)results)[i].area = box->width * box->height;
    }
}

static void tally_box(void *summary, const void *results)
{
    ((box_results *)summary)->area += results ? ((const box_results *)results)->area : 0;
}

static void report_boxes(gf_call *call, const void *summary)
{
    gf_report_verdict(call->report, "The batch covers %g.", ((const box_results *)summary)->area);
}

int main(int argc, char **argv)
{
    static const gf_batch boxes = {sizeof(box_results), run_boxes, box_result_fields,
                                   sizeof(box_results), tally_box, report_boxes};
    static const gf_command curve = {
        .name = "curve",
        .summary = "Draw a curve.",
        .example = "--gain 3",
        .sections = GF_SECTION(CURVE),
        .takes_share = true,
        .results = curve_result_fields,
        .columns = point_fields,
        .run = run_curve,
        .saves = "a config",
        .overlays = true,
    };
    static const gf_command events = {
        .name = "events",
        .summary = "List a log's events.",
        .sections = GF_SECTION(CURVE),
        .files = GF_EACH_FILE,
        .file_word = "LOG",
        .results = event_result_fields,
        .columns = event_fields,
        .run = run_events,
        .saves = "the events",
        .saves_rows = true,
    };
    static const gf_command verify = {
        .name = "verify",
        .summary = "Verify a box.",
        .sections = GF_SECTION(BOX),
        .results = box_result_fields,
        .run = run_verify,
        .verifies = true,
        .batch = &boxes,
    };
    gf_command box = verify;
    box.name = "box";
    box.verifies = false;
    const gf_command trace = {"trace",
                              "Read a trace.",
                              .sections = GF_SECTION(CURVE),
                              .files = GF_EACH_FILE,
                              .file_word = "LOG",
                              .log = &trace_log,
                              .results = trace_fields,
                              .columns = sample_fields,
                              .run = run_trace};
    gf_command pool = trace;
    pool.name = "pool";
    pool.files = GF_ALL_FILES;
    const gf_command *const commands[] = {&curve, &events, &verify, &box, &trace, &pool, NULL};
    return gf_main(&(gf_tool){"toy", "A toy.", sizeof(settings), sections, commands}, argc, argv);
}
