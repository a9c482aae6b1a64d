/* trace: one line trace through a scene. */
#include "core/math/vector.h"
#include "fallsim.h"

#include <stdlib.h>

typedef struct {
    gf_maybe hit;
    bool ambiguous;
    const char *hit_box;
    double distance;
    gf_vec3 location, normal;
    int hit_count, box_count;
    const char *assumptions;
} summary;

typedef struct {
    const char *box, *profile, *object_type, *reason;
    gf_fall_enabled collision_enabled;
    gf_fall_encounter met;
} box_row;

static const gf_field results[] = {
    {GF_FIELD(summary, hit), .choices = gf_maybe_choices,
     .help = "whether the call returns true; null if that is ambiguous"},
    {GF_FIELD(summary, ambiguous), .help = "whether the result rests on a mere touch"},
    {GF_FIELD(summary, hit_box), .flags = GF_SPARSE, .help = "the nearest certain hit"},
    {GF_FIELD(summary, distance), .unit = "cm", .flags = GF_SPARSE, .help = "to it"},
    {GF_FIELD(summary, location), .unit = "cm", .flags = GF_SPARSE, .help = "where it is met"},
    {GF_FIELD(summary, normal), .flags = GF_SPARSE, .help = "of its face"},
    {GF_FIELD(summary, hit_count), .help = "hits and overlaps that the call returns"},
    {GF_FIELD(summary, box_count), .help = "boxes along the ray"},
    {GF_FIELD(summary, assumptions), .help = "how the ray was traced"},
    {0},
};

#define RESPONSE(name, member) \
    GF_FIELD_AS(name, box_row, met.responses.member), .choices = gf_fall_response_names

static const gf_field columns[] = {
    {GF_FIELD(box_row, box)},
    {GF_FIELD_AS("distance", box_row, met.contact.distance), .unit = "cm"},
    {GF_FIELD_AS("outcome", box_row, met.outcome), .choices = gf_fall_trace_outcome_names},
    {GF_FIELD_AS("returned", box_row, met.returned), .flags = GF_QUIET},
    {RESPONSE("response", combined), .flags = GF_QUIET, .help = "the weaker of the two sides"},
    {RESPONSE("target_response", target), .help = "the box's to the ray's channel"},
    {RESPONSE("ray_response", ray), .help = "the ray's to the box's type"},
    {GF_FIELD_AS("box_profile", box_row, profile), .flags = GF_QUIET},
    {GF_FIELD(box_row, object_type), .flags = GF_QUIET},
    {GF_FIELD(box_row, collision_enabled), .choices = gf_fall_enabled_names, .flags = GF_QUIET},
    {GF_FIELD(box_row, reason)},
    {0},
};

static void list_boxes(gf_call *call, const gf_fall_filter *filter, const gf_fall_line_trace *trace,
                       summary *out)
{
    gf_buffer reason = {0};
    for (size_t i = 0; i < trace->along.count; i++) {
        const gf_fall_encounter *met = &trace->along.items[i];
        const gf_fall_profile *body = met->contact.box->body;
        gf_buffer_clear(&reason);
        gf_fall_explain_encounter(&reason, filter, trace, met);
        const box_row row = {met->contact.box->name,
                             body->name,
                             filter->project->channels[body->object_type].name,
                             gf_buffer_text(&reason),
                             body->enabled,
                             *met};
        gf_report_row(call->report, &row);
        out->hit_count += met->returned;
        out->ambiguous |= met->outcome == GF_FALL_AMBIGUOUS;
    }
    gf_buffer_free(&reason);
}

static void plot(gf_call *call, gf_fall_segment ray, const gf_fall_line_trace *trace,
                 gf_vec3 location)
{
    static const gf_colour colours[] = {GF_RED, GF_GREEN, GF_SKY, GF_GREY, GF_ORANGE};
    const side_view view =
        fabs(ray.end.y - ray.start.y) > fabs(ray.end.x - ray.start.x) ? YZ_PLANE : XZ_PLANE;
    gf_panel *panel = gf_report_panel(call->report, "Boxes along the ray, from the side",
                                      view == YZ_PLANE ? "y (cm)" : "x (cm)", "z (cm)");
    gf_series *by_outcome[GF_COUNT(colours)] = {0};
    for (size_t i = 0; i < trace->along.count; i++) {
        const gf_fall_encounter *met = &trace->along.items[i];
        const gf_fall_box *box = met->contact.box;
        if (!by_outcome[met->outcome])
            by_outcome[met->outcome] = gf_panel_series(panel, GF_LINE, colours[met->outcome],
                                                       gf_fall_trace_outcome_names[met->outcome]);
        draw_box(by_outcome[met->outcome], box, view);
        const double label_x = project_onto(view, gf_vec3_lerp(box->low, box->high, 0.75)).x;
        gf_panel_text(panel, (gf_vec2){label_x, (box->low.z + box->high.z) / 2}, GF_BLACK,
                      box->name);
    }
    gf_series *line = gf_panel_series(panel, GF_LINE_AND_POINTS, GF_BLACK, "ray");
    const gf_vec2 start = project_onto(view, ray.start), end = project_onto(view, ray.end);
    gf_series_add(line, start.x, start.y);
    gf_series_add(line, end.x, end.y);
    gf_panel_mark(panel, start, GF_BLACK, "start");
    gf_panel_mark(panel, project_onto(view, location), GF_RED, "hit");
}

static void describe(gf_call *call, const gf_fall_filter *filter, gf_fall_segment ray,
                     const gf_fall_line_trace *trace)
{
    const gf_vec3 nowhere = {GF_NULL, GF_NULL, GF_NULL};
    summary out = {trace->hit, .distance = GF_NULL, .location = nowhere, .normal = nowhere,
                   .box_count = (int)trace->along.count};
    list_boxes(call, filter, trace, &out);
    if (trace->blocker) {
        const gf_fall_contact *contact = &trace->blocker->contact;
        out.hit_box = contact->box->name;
        out.distance = gf_round_to(contact->distance, 12);
        out.location =
            gf_vec3_lerp(ray.start, ray.end, out.distance / gf_vec3_distance(ray.start, ray.end));
        out.normal = contact->normal;
        gf_report_verdict(call->report, "The ray hits %s at %.6g cm.", out.hit_box, out.distance);
    } else if (trace->hit == GF_UNKNOWN) {
        gf_report_verdict(call->report,
                          "Ambiguous: the ray only touches a box that would block it.");
    } else {
        gf_report_verdict(call->report, "Nothing blocks the ray%s.",
                          out.hit_count > 0 ? ", so the call returns false with its overlaps" : "");
    }
    gf_buffer assumptions = {0};
    gf_buffer_add(&assumptions, ray.multi ? "multi trace " : "single trace ");
    gf_fall_put_filter(&assumptions, filter);
    gf_buffer_add(&assumptions, "; simple collision, as solid axis-aligned boxes");
    out.assumptions = gf_buffer_text(&assumptions);
    gf_report_results(call->report, &out);
    gf_buffer_free(&assumptions);
    plot(call, ray, trace, out.location);
}

static bool run(gf_call *call, gf_error *error)
{
    settings resolved = *(const settings *)call->settings;
    gf_fall_segment *ray = &resolved.segment;
    *ray = gf_fall_segment_resolved(*ray, resolved.fall.blocks.ray_length);

    gf_fall_scene scene = {0};
    gf_fall_filter filter;
    gf_fall_line_trace trace = {0};
    const bool ok = load_scene(call, &scene, error) &&
                    gf_fall_filter_of(scene.project, &resolved.fall.query, GF_FALL_VISIBILITY,
                                      &filter, error) &&
                    gf_fall_trace_scene(&scene, &filter, *ray, call->run.findings, &trace, error);
    if (ok) {
        resolved.fall.query.by = filter.by;
        gf_call_resolved(call, &resolved);
        describe(call, &filter, *ray, &trace);
    }
    free(trace.along.items);
    gf_fall_scene_free(&scene);
    return ok;
}

const gf_command trace_command = {
    .name = "trace",
    .summary = "Run one of Unreal's six line traces through a scene of boxes.",
    .description = "Traces by --channel, --object-types or --profile, single or --multi, and lists "
                   "every box along the ray with the reason that it was hit or passed. SCENE is "
                   "JSON: {\"boxes\": [{\"name\", \"center\", \"size\", \"profile\"}, ...]}.",
    .example = "data/fallsim/examples/room.json --start 450,0,1000 --end 450,0,-50 --channel "
               "TetriminoBlock --multi",
    .sections = GF_SECTION(PROJECT) | GF_SECTION(QUERY) | GF_SECTION(SEGMENT) | GF_SECTION(RAY),
    .essentials = "ini|start|end|channel|object_types|profile|multi",
    .files = GF_ONE_FILE,
    .file_word = "SCENE",
    .results = results,
    .columns = columns,
    .run = run,
    .plotted = "distance|hit_count",
    .tabulated = "hit|hit_box|distance|hit_count|ambiguous",
};
