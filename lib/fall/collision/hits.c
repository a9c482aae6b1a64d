/* A line trace as a program gets it: a list that owns its text. */
#include "fall/collision/line_trace.h"

#include <stdlib.h>

typedef struct {
    gf_fall_hits hits; /* first, so that a pointer to it is one to the whole */
    gf_fall_scene scene;
} owned_hits;

static bool list_hits(owned_hits *owner, const gf_fall_filter *filter,
                      const gf_fall_line_trace *trace)
{
    gf_arena *arena = &owner->scene.arena;
    gf_fall_traced_box *boxes = gf_arena_alloc(arena, (trace->along.count + 1) * sizeof *boxes);
    owner->hits = (gf_fall_hits){trace->hit, .count = trace->along.count, .boxes = boxes};
    gf_buffer reason = {0};
    for (size_t i = 0; boxes && i < trace->along.count; i++) {
        const gf_fall_encounter *met = &trace->along.items[i];
        gf_buffer_clear(&reason);
        gf_fall_explain_encounter(&reason, filter, trace, met);
        boxes[i] = (gf_fall_traced_box){
            met->contact.box->name, met->contact.distance,
            met->contact.normal,    met->outcome,
            met->returned,          gf_arena_text(arena, gf_buffer_text(&reason))};
        if (met == trace->blocker)
            owner->hits.blocker = &boxes[i];
    }
    const bool ok = !arena->failed && !reason.failed;
    gf_buffer_free(&reason);
    return ok;
}

gf_fall_hits *gf_fall_trace(const gf_fall_config *config, const gf_source *scene,
                            gf_fall_segment segment, const gf_run *run, gf_error *error)
{
    gf_findings *findings = gf_fall_run_or_default(run).findings;
    segment = gf_fall_segment_resolved(segment, config->blocks.ray_length);
    owned_hits *owner = calloc(1, sizeof *owner);
    gf_fall_filter filter;
    gf_fall_line_trace trace = {0};
    const bool ok =
        (owner || gf_fail_memory(error)) && gf_fall_check_config_with_rays(config, error) &&
        gf_fields_check(gf_fall_segment_fields, &segment, error) &&
        gf_fall_scene_read(scene, config->query.ini, NULL, findings, &owner->scene, error) &&
        gf_fall_filter_of(owner->scene.project, &config->query, GF_FALL_VISIBILITY, &filter,
                          error) &&
        gf_fall_trace_scene(&owner->scene, &filter, segment, findings, &trace, error) &&
        (list_hits(owner, &filter, &trace) || gf_fail_memory(error));
    free(trace.along.items);
    if (ok)
        return &owner->hits;
    gf_fall_hits_free((gf_fall_hits *)owner);
    return NULL;
}

void gf_fall_hits_free(gf_fall_hits *hits)
{
    if (hits)
        gf_fall_scene_free(&((owned_hits *)hits)->scene);
    free(hits);
}
