#include "gesture/regions.h"
#include "core/text/number.h"
#include "gesture/findings.h"

static bool parse_region(gf_span *text, gf_gesture_region *region)
{
    gf_span name, edge;
    if (!gf_span_split(text, '=', &name) || (name = gf_span_trim(name)).size == 0 ||
        name.size >= sizeof region->name || gf_span_has(name, ','))
        return false;
    *region = (gf_gesture_region){0};
    memcpy(region->name, name.data, name.size);
    for (size_t i = 0; i < GF_COUNT(region->edges); i++)
        if (!gf_span_split(text, ',', &edge) ||
            !gf_parse_real(gf_span_trim(edge), &region->edges[i]))
            return false;
    return true;
}

bool gf_gesture_parse_regions(const char *text, gf_gesture_regions *regions, gf_error *error)
{
    regions->count = 0;
    for (gf_span rest = gf_span_of(text ? text : ""); rest.size > 0;) {
        if (regions->count == GF_GESTURE_MAX_REGIONS)
            return gf_fail(error, "`regions` may hold at most %d", GF_GESTURE_MAX_REGIONS);
        gf_gesture_region *region = &regions->items[regions->count++];
        if (!parse_region(&rest, region))
            return gf_fail(error,
                           "`regions` takes NAME=left,top,right,bottom for each, in dp, as in "
                           "stick=0,0,400,400,fire=600,0,800,400");
        if (!(region->edges[0] < region->edges[2] && region->edges[1] < region->edges[3]))
            return gf_fail(
                error,
                "region %s is empty; give its left,top,right,bottom, not a width and a height",
                region->name);
    }
    return true;
}

int gf_gesture_region_at(const gf_gesture_regions *regions, gf_vec2 at)
{
    for (size_t i = 0; i < regions->count; i++)
        if (gf_gesture_is_within(regions->items[i].edges, at))
            return (int)i + 1;
    return 0;
}

void gf_gesture_landings_add(gf_gesture_landings *landings, int region, gf_vec2 at)
{
    if (landings->regions == 0)
        landings->least = landings->most = at;
    landings->regions |= UINT32_C(1) << region;
    landings->least = (gf_vec2){fmin(landings->least.x, at.x), fmin(landings->least.y, at.y)};
    landings->most = (gf_vec2){fmax(landings->most.x, at.x), fmax(landings->most.y, at.y)};
}

void gf_gesture_warn_of_empty_regions(const gf_gesture_regions *regions,
                                      const gf_gesture_landings *landings, gf_findings *findings)
{
    const bool all_missed = landings->regions == 1;
    for (size_t i = 0; i < regions->count; i++)
        if (!(landings->regions >> (i + 1) & 1))
            gf_findings_add(findings,
                            gf_with_severity(GF_GESTURE_FINDING(EMPTY_REGION),
                                             all_missed ? GF_WARNING : GF_NOTE),
                            GF_EVIDENCE(GF_WORD("region", regions->items[i].name)),
                            "No finger landed in region %s; they landed within "
                            "%.0f,%.0f,%.0f,%.0f.\nRegions are in dp "
                            "with y downwards, like the x and y of the rows.",
                            regions->items[i].name, landings->least.x, landings->least.y,
                            landings->most.x, landings->most.y);
}
