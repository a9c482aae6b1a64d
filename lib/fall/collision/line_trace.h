/* Unreal's line traces, through a scene of boxes. */
#ifndef GF_FALL_COLLISION_LINE_TRACE_H
#define GF_FALL_COLLISION_LINE_TRACE_H

#include "fall/collision/scene.h"

extern const gf_field gf_fall_segment_fields[];

typedef struct {
    const gf_fall_project *project;
    gf_fall_trace_kind by;
    int channel;                    /* unless by object type */
    const gf_fall_profile *profile; /* only by profile */
    uint64_t object_types;          /* a bit for each channel */
} gf_fall_filter;

/* A query that says nothing traces on `usual_channel`. */
bool gf_fall_filter_of(const gf_fall_project *project, const gf_fall_query *query,
                       int usual_channel, gf_fall_filter *filter, gf_error *error);

/* "by channel Visibility" */
void gf_fall_put_filter(gf_buffer *out, const gf_fall_filter *filter);

/* The two sides of a response, and what they come to. An object query has no sides: it blocks on
 * the types that it wants. */
typedef struct {
    gf_fall_response target, ray, combined;
} gf_fall_response_pair;

gf_fall_response_pair gf_fall_responses_to(const gf_fall_filter *filter,
                                           const gf_fall_profile *body);

/* Why the combined response is what it is, as a clause. */
void gf_fall_put_reason(gf_buffer *out, const gf_fall_filter *filter, const gf_fall_profile *body);

/* Where a segment meets a box. */
typedef struct {
    const gf_fall_box *box;
    double distance;
    gf_vec3 normal;
    bool starts_inside;
    bool ambiguous; /* it only touches: it ends on a face, leaves from one, or grazes one */
} gf_fall_contact;

bool gf_fall_segment_meets_box(const gf_fall_box *box, gf_vec3 start, gf_vec3 end,
                               gf_fall_contact *contact);

extern const char *const gf_fall_trace_outcome_names[];

typedef struct {
    gf_fall_contact contact;
    gf_fall_response_pair responses;
    gf_fall_trace_outcome outcome;
    bool returned; /* the call's result certainly holds it */
} gf_fall_encounter;

typedef struct {
    GF_ARRAY(gf_fall_encounter) along; /* every box on the segment, nearest first */
    gf_maybe hit;                      /* what the call returns; unknown if that rests on a touch */
    const gf_fall_encounter *blocker;  /* the nearest certain hit, or NULL */
} gf_fall_line_trace;

/* With its end given. */
gf_fall_segment gf_fall_segment_resolved(gf_fall_segment segment, double ray_length);

/* The caller frees trace->along.items, even after a failure. */
bool gf_fall_trace_scene(const gf_fall_scene *scene, const gf_fall_filter *filter,
                         gf_fall_segment segment, gf_findings *findings, gf_fall_line_trace *trace,
                         gf_error *error);

/* Why the trace treated a box as it did, as a clause. */
void gf_fall_explain_encounter(gf_buffer *out, const gf_fall_filter *filter,
                               const gf_fall_line_trace *trace, const gf_fall_encounter *met);

#endif
