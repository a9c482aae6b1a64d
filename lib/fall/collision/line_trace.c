#include "fall/collision/line_trace.h"

#include "core/math/vector.h"
#include "fall/findings.h"

#include <stdlib.h>

/* Nearer to a face than this, a point may fall on either side of it in an engine: a fixed part,
 * and float32's spacing at the coordinate. */
#define TOUCH 1e-4
#define TOUCH_RELATIVE 1.2e-7

const char *const gf_fall_trace_outcome_names[] = {"hit",    "overlap",   "passed",
                                                   "hidden", "ambiguous", NULL};

const gf_field gf_fall_segment_fields[] = {
    {GF_FIELD(gf_fall_segment, start), .unit = "cm", .initial = "0,0,100",
     GF_RANGE(-GF_FALL_WORLD_LIMIT, GF_FALL_WORLD_LIMIT), .help = "Where the ray starts; z is up."},
    {GF_FIELD(gf_fall_segment, end), .unit = "cm", .initial = "auto",
     GF_RANGE(-GF_FALL_WORLD_LIMIT, GF_FALL_WORLD_LIMIT),
     .help = "Where it ends; automatic is ray_length straight down."},
    {GF_FIELD(gf_fall_segment, multi), .initial = "false",
     .help = "A multi trace: overlaps up to the first block, or every object of a wanted type."},
    {0},
};

/* The part of a segment, from 0 to 1, that lies inside a box. */
typedef struct {
    double enter, leave;
    int axis; /* of the face that it enters by; -1 if it starts inside */
} slab_interval;

static bool is_empty(slab_interval inside)
{
    return inside.enter > inside.leave;
}

/* A box is made a touch smaller, left as it is, or made a touch larger. */
typedef enum { SHRUNK = -1, EXACT, GROWN } box_growth;

/* The slab method of Kay and Kajiya. */
static slab_interval clip_to_box(const gf_fall_box *box, gf_vec3 start, gf_vec3 end,
                                 box_growth growth)
{
    const double from[] = {start.x, start.y, start.z}, to[] = {end.x, end.y, end.z};
    const double low[] = {box->low.x, box->low.y, box->low.z};
    const double high[] = {box->high.x, box->high.y, box->high.z};
    slab_interval inside = {0, 1, -1};
    for (int axis = 0; axis < 3; axis++) {
        const double most = (high[axis] - low[axis]) / 4, travel = to[axis] - from[axis];
        const double near =
            low[axis] - (int)growth * fmin(most, TOUCH + TOUCH_RELATIVE * fabs(low[axis]));
        const double far =
            high[axis] + (int)growth * fmin(most, TOUCH + TOUCH_RELATIVE * fabs(high[axis]));
        if (travel == 0) {
            if (from[axis] < near || from[axis] > far)
                inside.leave = -1;
            continue;
        }
        const double a = (near - from[axis]) / travel, b = (far - from[axis]) / travel;
        if (fmin(a, b) >= inside.enter)
            inside = (slab_interval){fmin(a, b), inside.leave, axis};
        inside.leave = fmin(inside.leave, fmax(a, b));
    }
    return inside;
}

bool gf_fall_segment_meets_box(const gf_fall_box *box, gf_vec3 start, gf_vec3 end,
                               gf_fall_contact *contact)
{
    const slab_interval loose = clip_to_box(box, start, end, GROWN);
    if (is_empty(loose))
        return false;
    const slab_interval exact = clip_to_box(box, start, end, EXACT);
    const slab_interval tight = clip_to_box(box, start, end, SHRUNK);
    const gf_vec3 travel = gf_vec3_sub(end, start);
    const double length = gf_vec3_length(travel);
    const gf_vec3 back = gf_vec3_scale(gf_vec3_sub(start, end), 1 / length);
    const gf_vec3 face = {exact.axis == 0 ? copysign(1, back.x) : 0,
                          exact.axis == 1 ? copysign(1, back.y) : 0,
                          exact.axis == 2 ? copysign(1, back.z) : 0};
    const bool starts_inside = exact.axis < 0;
    *contact = (gf_fall_contact){box, fabs(fmin(exact.enter, loose.leave)) * length,
                                 starts_inside ? back : face, starts_inside, is_empty(tight)};
    return true;
}

/* Equal distances keep the order of the scene. */
static int by_distance(const void *first, const void *second)
{
    const gf_fall_contact *a = &((const gf_fall_encounter *)first)->contact;
    const gf_fall_contact *b = &((const gf_fall_encounter *)second)->contact;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->box > b->box) - (a->box < b->box);
}

static gf_fall_trace_outcome outcome_of(const gf_fall_encounter *met, bool ended, bool multi)
{
    const gf_fall_response response = met->responses.combined;
    if (ended)
        return GF_FALL_HIDDEN;
    if (response == GF_FALL_IGNORE || (response == GF_FALL_OVERLAP && !multi))
        return GF_FALL_PASSED;
    if (met->contact.ambiguous)
        return GF_FALL_AMBIGUOUS;
    return response == GF_FALL_BLOCK ? GF_FALL_HIT : GF_FALL_OVERLAPPED;
}

static void add_findings(const gf_fall_encounter *met, const gf_fall_encounter *blocker,
                         gf_findings *findings)
{
    const gf_fall_contact *contact = &met->contact;
    const gf_evidence *evidence =
        GF_EVIDENCE(GF_WORD("box", contact->box->name), GF_FIGURE("distance", contact->distance));
    if (met->outcome == GF_FALL_AMBIGUOUS)
        gf_findings_add(
            findings, gf_with_severity(GF_FALL_FINDING(AMBIGUOUS_CONTACT), GF_WARNING), evidence,
            "The ray only touches the surface of %s, at %.6g cm; an engine may or may not report "
            "it.\nMove the ray, or change its length, so that it is clearly in or out.",
            contact->box->name, contact->distance);
    if (met->outcome == GF_FALL_HIT && contact->starts_inside)
        gf_findings_add(
            findings, GF_FALL_FINDING(STARTS_INSIDE), evidence,
            "The ray starts inside %s, and so hits it at distance 0.\nIf that is the caster's own "
            "body, ignore it in the trace or turn its collision off.",
            contact->box->name);
    if (met->outcome == GF_FALL_HIDDEN && met->responses.combined != GF_FALL_IGNORE &&
        contact->distance - blocker->contact.distance < TOUCH)
        gf_findings_add(findings, GF_FALL_FINDING(TIED_HITS), evidence,
                        "%s is as near as %s. The engine promises no order, so it may come first.",
                        contact->box->name, blocker->contact.box->name);
}

gf_fall_segment gf_fall_segment_resolved(gf_fall_segment segment, double ray_length)
{
    if (isnan(segment.end.x))
        segment.end = gf_vec3_sub(segment.start, (gf_vec3){0, 0, ray_length});
    return segment;
}

void gf_fall_explain_encounter(gf_buffer *out, const gf_fall_filter *filter,
                               const gf_fall_line_trace *trace, const gf_fall_encounter *met)
{
    if (met->outcome == GF_FALL_HIDDEN)
        gf_buffer_printf(out, "behind %s; ", trace->blocker->contact.box->name);
    if (met->outcome == GF_FALL_AMBIGUOUS)
        gf_buffer_add(out, "only touched; ");
    gf_fall_put_reason(out, filter, met->contact.box->body);
}

bool gf_fall_trace_scene(const gf_fall_scene *scene, const gf_fall_filter *filter,
                         gf_fall_segment segment, gf_findings *findings, gf_fall_line_trace *trace,
                         gf_error *error)
{
    *trace = (gf_fall_line_trace){.hit = GF_NO};
    if (!(gf_vec3_distance(segment.start, segment.end) > TOUCH))
        return gf_fail(error, "the ray has no length; start and end must differ");
    for (size_t i = 0; i < scene->boxes.count; i++) {
        const gf_fall_box *box = &scene->boxes.items[i];
        gf_fall_encounter met = {.responses = gf_fall_responses_to(filter, box->body)};
        if (gf_fall_segment_meets_box(box, segment.start, segment.end, &met.contact) &&
            !GF_PUSH(&trace->along, met))
            return gf_fail_memory(error);
    }
    if (trace->along.count > 0)
        qsort(trace->along.items, trace->along.count, sizeof *trace->along.items, by_distance);

    const bool passes_hits = segment.multi && filter->by == GF_FALL_BY_OBJECT_TYPE;
    for (size_t i = 0; i < trace->along.count; i++) {
        gf_fall_encounter *met = &trace->along.items[i];
        met->outcome = outcome_of(met, trace->blocker && !passes_hits, segment.multi);
        met->returned = met->outcome == GF_FALL_HIT || met->outcome == GF_FALL_OVERLAPPED;
        if (met->outcome == GF_FALL_HIT && !trace->blocker)
            trace->blocker = met;
        if (met->outcome == GF_FALL_AMBIGUOUS && met->responses.combined == GF_FALL_BLOCK)
            trace->hit = GF_UNKNOWN;
        add_findings(met, trace->blocker, findings);
    }
    if (trace->blocker)
        trace->hit = GF_YES;
    return true;
}
