#include "core/findings.h"
#include "core/memory.h"
#include "core/text/span.h"

#include <stdlib.h>
#include <string.h>

const char *const gf_severity_names[] = {"note", "warning", "error", NULL};

typedef struct {
    const char *code;
    int64_t count;
    int examples;
    gf_severity worst; /* of the examples */
} tally;

typedef struct {
    gf_finding finding;
    const char *unlabelled; /* the message without its label */
    bool repeated;          /* by another run */
} example;

struct gf_findings {
    GF_ARRAY(tally) tallies;
    GF_ARRAY(example) examples;
    int64_t totals[GF_ERROR + 1];
    gf_arena arena;
};

gf_findings *gf_findings_new(void)
{
    return calloc(1, sizeof(gf_findings));
}

void gf_findings_free(gf_findings *findings)
{
    if (!findings)
        return;
    free(findings->tallies.items);
    free(findings->examples.items);
    gf_arena_free(&findings->arena);
    free(findings);
}

size_t gf_findings_size(const gf_findings *findings)
{
    return findings->examples.count;
}

const gf_finding *gf_findings_at(const gf_findings *findings, size_t index)
{
    return &findings->examples.items[index].finding;
}

static tally *tally_of(const gf_findings *findings, const char *code)
{
    for (size_t i = 0; i < findings->tallies.count; i++)
        if (strcmp(findings->tallies.items[i].code, code) == 0)
            return &findings->tallies.items[i];
    return NULL;
}

int64_t gf_findings_count(const gf_findings *findings, const char *code)
{
    const tally *found = tally_of(findings, code);
    return found ? found->count : 0;
}

int64_t gf_findings_total(const gf_findings *findings, gf_severity severity)
{
    return findings->totals[severity];
}

bool gf_findings_reach(const gf_findings *findings, gf_severity severity)
{
    for (size_t i = 0; i < findings->tallies.count; i++)
        if (findings->tallies.items[i].worst >= severity)
            return true;
    return false;
}

bool gf_findings_failed(const gf_findings *findings)
{
    return findings->arena.failed;
}

static tally *count(gf_findings *findings, const char *code, int64_t times)
{
    tally *found = tally_of(findings, code);
    if (!found) {
        if (!GF_PUSH(&findings->tallies, (tally){.code = code})) {
            findings->arena.failed = true;
            return NULL;
        }
        found = &findings->tallies.items[findings->tallies.count - 1];
    }
    found->count += times;
    return found;
}

/* The last example gives way to a graver one, so that what fails a run is always shown. */
static bool has_room(const tally *of_code, gf_severity severity)
{
    return of_code->examples < GF_EXAMPLES_PER_CODE || severity > of_code->worst;
}

static void drop_last_example(gf_findings *findings, tally *of_code)
{
    example *end = findings->examples.items + --findings->examples.count, *last = end;
    while (strcmp(last->finding.code, of_code->code) != 0)
        last--;
    memmove(last, last + 1, (size_t)(end - last) * sizeof *last);
    of_code->examples--;
}

/* Keeps `finding`, whose message and remedy are already in the arena, and copies its evidence. */
static void keep(gf_findings *findings, tally *of_code, gf_finding finding, const char *unlabelled)
{
    gf_evidence *evidence =
        gf_arena_alloc(&findings->arena, finding.evidence_count * sizeof *evidence);
    if (!evidence || !finding.message)
        return;
    for (size_t i = 0; i < finding.evidence_count; i++) {
        evidence[i] = finding.evidence[i];
        evidence[i].text = gf_arena_text(&findings->arena, evidence[i].text);
    }
    finding.evidence = evidence;
    if (of_code->examples == GF_EXAMPLES_PER_CODE)
        drop_last_example(findings, of_code);
    of_code->worst = finding.severity > of_code->worst ? finding.severity : of_code->worst;
    if (GF_PUSH(&findings->examples, (example){finding, unlabelled}))
        of_code->examples++;
    else
        findings->arena.failed = true;
}

void gf_findings_add(gf_findings *findings, gf_finding_type type, const gf_evidence *evidence,
                     const char *format, ...)
{
    if (!findings)
        return;
    gf_finding finding = {.code = type.code, .severity = type.severity, .evidence = evidence};
    int64_t times = 1;
    for (; evidence && evidence->name; evidence++, finding.evidence_count++)
        if (strcmp(evidence->name, "count") == 0)
            times = (int64_t)gf_clamp(gf_or_default(evidence->number, 1), 0, 0x1p53);
    findings->totals[type.severity] += times;
    tally *of_code = count(findings, type.code, times);
    if (!of_code || !has_room(of_code, type.severity))
        return;

    va_list arguments;
    va_start(arguments, format);
    char *text = gf_arena_vprintf(&findings->arena, format, arguments);
    va_end(arguments);
    char *line_end = text && strchr(format, '\n') ? strrchr(text, '\n') : NULL;
    if (line_end) {
        *line_end = '\0';
        finding.remedy = line_end + 1;
    }
    finding.message = text;
    keep(findings, of_code, finding, text);
}

/* The kept example that says the same, if there is one. */
static example *twin_of(const gf_findings *findings, const example *other)
{
    for (size_t i = 0; i < findings->examples.count; i++) {
        example *kept = &findings->examples.items[i];
        if (kept->finding.severity == other->finding.severity &&
            strcmp(kept->finding.code, other->finding.code) == 0 &&
            strcmp(kept->unlabelled, other->unlabelled) == 0)
            return kept;
    }
    return NULL;
}

/* "fps=30: It sags." becomes "fps=30 and others: It sags." */
static void note_repeat(gf_findings *findings, example *kept, const char *label)
{
    const char *message = kept->finding.message;
    const size_t prefix = strlen(message) - strlen(kept->unlabelled);
    const gf_span first = {message, prefix > 2 ? prefix - 2 : 0};
    if (kept->repeated || !label || first.size == 0 || gf_span_is(first, label))
        return;
    message = gf_arena_printf(&findings->arena, "%.*s and others: %s", (int)first.size, first.data,
                              kept->unlabelled);
    kept->finding.message = message ? message : kept->finding.message;
    kept->repeated = true;
}

void gf_findings_merge(gf_findings *into, const gf_findings *from, const char *label)
{
    if (!into)
        return;
    into->arena.failed |= from->arena.failed;
    for (size_t i = 0; i < GF_COUNT(from->totals); i++)
        into->totals[i] += from->totals[i];
    for (size_t i = 0; i < from->tallies.count; i++)
        count(into, from->tallies.items[i].code, from->tallies.items[i].count);
    for (size_t i = 0; i < from->examples.count; i++) {
        const example *theirs = &from->examples.items[i];
        tally *of_code = tally_of(into, theirs->finding.code);
        if (!of_code || !has_room(of_code, theirs->finding.severity))
            continue;
        example *twin = twin_of(into, theirs);
        if (twin) {
            note_repeat(into, twin, label);
            continue;
        }
        gf_finding finding = theirs->finding;
        finding.message = gf_arena_printf(&into->arena, "%s%s%s", label ? label : "",
                                          label ? ": " : "", finding.message);
        finding.remedy = gf_arena_text(&into->arena, finding.remedy);
        const char *unlabelled = gf_arena_text(&into->arena, theirs->unlabelled);
        if (unlabelled)
            keep(into, of_code, finding, unlabelled);
    }
}

static const char *reworded(gf_findings *findings, const char *text, gf_rewording *reword,
                            const void *context)
{
    if (!text || !strchr(text, '`'))
        return text;
    gf_buffer words = {0};
    reword(&words, context, text);
    const char *kept =
        words.failed ? NULL : gf_arena_text(&findings->arena, gf_buffer_text(&words));
    gf_buffer_free(&words);
    return kept ? kept : text;
}

void gf_findings_reword(gf_findings *findings, gf_rewording *reword, const void *context)
{
    for (size_t i = 0; i < findings->examples.count; i++) {
        gf_finding *finding = &findings->examples.items[i].finding;
        finding->message = reworded(findings, finding->message, reword, context);
        finding->remedy = reworded(findings, finding->remedy, reword, context);
    }
}
