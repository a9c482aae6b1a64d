/* Which boxes a ray responds to, and why. */
#include "core/text/short_text.h"
#include "fall/collision/line_trace.h"

static bool read_object_types(const char *text, gf_fall_filter *filter, gf_error *error)
{
    do {
        const gf_span word = gf_span_trim((gf_span){text, strcspn(text, ",+")});
        const gf_short_text name = gf_format_short("%.*s", (int)word.size, word.data);
        int type;
        if (!gf_fall_require_channel(filter->project, name.text, &type, error))
            return false;
        if (filter->project->channels[type].trace_type)
            return gf_fail(error,
                           "%s is a trace channel, and no object has it as its type; give it "
                           "as the channel instead",
                           name.text);
        filter->object_types |= UINT64_C(1) << type;
        text += strcspn(text, ",+");
    } while (*text++);
    return true;
}

bool gf_fall_filter_of(const gf_fall_project *project, const gf_fall_query *query,
                       int usual_channel, gf_fall_filter *filter, gf_error *error)
{
    *filter = (gf_fall_filter){project, query->by, usual_channel};
    if (query->by == GF_FALL_BY_AUTO) {
        if (!!query->channel + !!query->object_types + !!query->profile > 1)
            return gf_fail(error,
                           "a ray is traced by one of channel, object_types and profile; give "
                           "only one, or choose with `by`");
        filter->by = query->profile        ? GF_FALL_BY_PROFILE
                     : query->object_types ? GF_FALL_BY_OBJECT_TYPE
                                           : GF_FALL_BY_CHANNEL;
    }
    if (filter->by == GF_FALL_BY_CHANNEL)
        return !query->channel ||
               gf_fall_require_channel(project, query->channel, &filter->channel, error);
    if (filter->by == GF_FALL_BY_OBJECT_TYPE)
        return query->object_types ? read_object_types(query->object_types, filter, error)
                                   : gf_fail(error, "a trace by object type needs `object_types`");
    if (!query->profile)
        return gf_fail(error, "a trace by profile needs a `profile`");
    if (!gf_fall_require_profile(project, query->profile, &filter->profile, error))
        return false;
    filter->channel = filter->profile->object_type;
    return true;
}

void gf_fall_put_filter(gf_buffer *out, const gf_fall_filter *filter)
{
    const gf_fall_channel *channels = filter->project->channels;
    if (filter->by == GF_FALL_BY_CHANNEL)
        gf_buffer_printf(out, "by channel %s", channels[filter->channel].name);
    if (filter->by == GF_FALL_BY_PROFILE)
        gf_buffer_printf(out, "by profile %s (channel %s)", filter->profile->name,
                         channels[filter->channel].name);
    const char *lead = "by object type ";
    for (int type = 0; type < GF_FALL_CHANNEL_SLOTS; type++) {
        if (filter->object_types >> type & 1) {
            gf_buffer_printf(out, "%s%s", lead, channels[type].name);
            lead = " or ";
        }
    }
}

gf_fall_response_pair gf_fall_responses_to(const gf_fall_filter *filter,
                                           const gf_fall_profile *body)
{
    gf_fall_response_pair responses = {GF_FALL_NO_RESPONSE, GF_FALL_NO_RESPONSE, GF_FALL_IGNORE};
    if (filter->by == GF_FALL_BY_OBJECT_TYPE) {
        if (filter->object_types >> body->object_type & 1)
            responses.combined = GF_FALL_BLOCK;
    } else {
        responses.target = body->responses[filter->channel];
        responses.ray =
            filter->profile ? filter->profile->responses[body->object_type] : GF_FALL_BLOCK;
        responses.combined = responses.ray < responses.target ? responses.ray : responses.target;
    }
    if (!gf_fall_is_queried(body->enabled))
        responses.combined = GF_FALL_IGNORE;
    return responses;
}

void gf_fall_put_reason(gf_buffer *out, const gf_fall_filter *filter, const gf_fall_profile *body)
{
    static const char *const verbs[] = {"ignores", "overlaps", "blocks"};
    const gf_fall_channel *channels = filter->project->channels;
    const gf_fall_response_pair responses = gf_fall_responses_to(filter, body);
    const char *type = channels[body->object_type].name;
    if (!gf_fall_is_queried(body->enabled))
        gf_buffer_printf(out, "traces do not see %s", gf_fall_enabled_names[body->enabled]);
    else if (filter->by == GF_FALL_BY_OBJECT_TYPE)
        gf_buffer_printf(out, "its type, %s, is %s", type,
                         responses.combined == GF_FALL_BLOCK ? "wanted" : "not wanted");
    else if (responses.ray < responses.target)
        gf_buffer_printf(out, "the ray's profile %s %s (%s)", verbs[responses.ray], type,
                         filter->profile->decided_by[body->object_type]);
    else
        gf_buffer_printf(out, "%s %s %s (%s)", body->name, verbs[responses.target],
                         channels[filter->channel].name, body->decided_by[filter->channel]);
}
