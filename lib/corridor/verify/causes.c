#include "corridor/verify/causes.h"
#include "core/text/span.h"

enum { MOST_EVIDENCE = 16 };

/* Errors with these codes have one cause, unless they are about different warps. */
static const char *const symptoms[] = {
    "spawn-visible|void-visible|removal-visible",           /* the sub does not close the view */
    "late-for-sub-entry|late-spawn-visible|late-for-front", /* loading is too slow */
    "unload-overlap|late-removal-visible",                  /* so is unloading */
    "warp-off-floor|warp-visible",                          /* the warp lands amiss */
    "seam-mismatch",
    "overlap",
    "trigger-skipped",
    "triggers-too-close",
};

double gf_corridor_figure_in(const gf_finding *finding, const char *name)
{
    for (size_t i = 0; i < finding->evidence_count; i++)
        if (strcmp(finding->evidence[i].name, name) == 0)
            return finding->evidence[i].number;
    return GF_NULL;
}

static bool is_among(const gf_finding *finding, const char *codes)
{
    return gf_name_is(gf_span_of(finding->code), codes);
}

int gf_corridor_count_of(const gf_findings *found, const char *codes)
{
    int count = 0;
    for (size_t i = 0; i < gf_findings_size(found); i++)
        count += is_among(gf_findings_at(found, i), codes);
    return count;
}

static bool share_a_cause(const gf_finding *a, const gf_finding *b)
{
    if (fabs(gf_corridor_figure_in(a, "warp") - gf_corridor_figure_in(b, "warp")) > 0)
        return false;
    for (size_t i = 0; i < GF_COUNT(symptoms); i++)
        if (is_among(a, symptoms[i]) && is_among(b, symptoms[i]))
            return true;
    return a == b;
}

/* The first with that cause; or, of those with its code, the one that needs the largest repair. */
static const gf_finding *leader_of(const gf_findings *found, const gf_finding *member)
{
    const gf_finding *leader = NULL;
    for (size_t i = 0; i < gf_findings_size(found); i++) {
        const gf_finding *other = gf_findings_at(found, i);
        if (share_a_cause(member, other) &&
            (!leader || (strcmp(other->code, leader->code) == 0 &&
                         gf_corridor_figure_in(other, "repair_length") >
                             gf_corridor_figure_in(leader, "repair_length"))))
            leader = other;
    }
    return leader;
}

/* `cause` may be NULL. */
static void add_copy(gf_findings *into, const gf_finding *finding, const gf_finding *cause)
{
    gf_evidence evidence[MOST_EVIDENCE + 2] = {0};
    const size_t count = gf_min_size(finding->evidence_count, MOST_EVIDENCE);
    const gf_finding_type type = {finding->code, finding->severity};
    for (size_t i = 0; i < count; i++)
        evidence[i] = finding->evidence[i];
    if (cause)
        evidence[count] = (gf_evidence)GF_CONSEQUENCE_OF(cause->code);
    if (finding->remedy)
        gf_findings_add(into, type, evidence, "%s\n%s", finding->message, finding->remedy);
    else
        gf_findings_add(into, type, evidence, "%s", finding->message);
}

int gf_corridor_add_by_cause(gf_findings *into, const gf_findings *found)
{
    int causes = 0;
    for (size_t i = 0; i < gf_findings_size(found); i++) {
        const gf_finding *cause = gf_findings_at(found, i);
        const bool is_error = cause->severity == GF_ERROR;
        if (leader_of(found, cause) != cause)
            continue;
        causes += is_error;
        add_copy(into, cause, NULL);
        for (size_t j = 0; j < gf_findings_size(found); j++)
            if (j != i && share_a_cause(cause, gf_findings_at(found, j)))
                add_copy(into, gf_findings_at(found, j), cause);
    }
    return causes;
}
