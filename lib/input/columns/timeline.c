#include "input/columns/timeline.h"

#include <stdlib.h>

#define LEAST_FALL 0.1 /* seconds; less is rows out of order */
#define SURE_FALL 1.0
#define EDGE 1e-9 /* so that rounding does not decide about a row at the end of a stretch */

bool gf_options_apply_to(const gf_source *source, const struct gf_log_type *type)
{
    const gf_reading *reading = gf_source_reading(source);
    return reading && (!reading->log || reading->log == type);
}

void gf_timeline_open(gf_timeline *timeline, const gf_source *source,
                      const struct gf_log_type *type)
{
    *timeline = (gf_timeline){*source, .idle = !gf_options_apply_to(source, type), .until = GF_NONE,
                              .longest_pause = GF_NONE};
    if (timeline->idle)
        return;
    const gf_reading *reading = gf_source_reading(source);
    const gf_read_options *options = reading->options;
    timeline->from = gf_or_default(options->from, 0);
    timeline->until = gf_or_default(options->until, GF_NONE);
    timeline->surveying = reading->surveying;
    timeline->wanted = reading->part;
    if (options->run != GF_AUTO_INT)
        timeline->wanted.run = options->run;
    if (options->group_by) {
        const char *mark = strchr(options->group_by, '=');
        timeline->group_column = (gf_span){options->group_by, strcspn(options->group_by, "=")};
        timeline->wanted.group = mark ? mark + 1 : reading->part.group;
    }
}

void gf_timeline_close(gf_timeline *timeline)
{
    free(timeline->tracks.items);
    gf_arena_free(&timeline->arena);
}

static gf_row_fate add_track(gf_timeline *timeline, const char *group, gf_error *error)
{
    timeline->current = timeline->tracks.count;
    const bool ok = !timeline->arena.failed &&
                    GF_PUSH(&timeline->tracks, (gf_track){group, 1, GF_NULL, GF_NULL});
    return ok || gf_fail_memory(error) ? GF_ROW_KEPT : GF_ROW_FAILED;
}

gf_row_fate gf_timeline_enter(gf_timeline *timeline, gf_span group, gf_error *error)
{
    if (timeline->wanted.group && !gf_span_is(group, timeline->wanted.group))
        return GF_ROW_PASSED;
    const size_t count = timeline->tracks.count;
    for (size_t i = 0; i < count; i++) {
        const size_t at = (timeline->current + i) % count;
        if (gf_span_is(group, timeline->tracks.items[at].group)) {
            timeline->current = at;
            return GF_ROW_KEPT;
        }
    }
    const char *file = gf_source_name(&timeline->source);
    if (count == GF_MAX_LOG_PARTS)
        (void)gf_fail(error, "%s: column %.*s has over %d values, which is too many to group by",
                      file, GF_QUOTE(timeline->group_column), GF_MAX_LOG_PARTS);
    else if (count > 0 && !timeline->surveying)
        (void)gf_fail(error,
                      "%s: holds several groups, and here only one can be read; choose it, as in "
                      "`group_by=%.*s=%.*s`",
                      file, GF_QUOTE(timeline->group_column), GF_QUOTE(group));
    else
        return add_track(timeline, gf_arena_copy(&timeline->arena, group.data, group.size), error);
    return GF_ROW_FAILED;
}

static bool starts_run(const gf_timeline *timeline, const gf_track *track, double seconds)
{
    const double fall = track->latest - seconds;
    return fall > SURE_FALL || (fall > LEAST_FALL && 2 * fall > track->latest - track->first) ||
           -fall > timeline->longest_pause;
}

static gf_row_fate refuse_second_run(const gf_timeline *timeline, gf_error *error)
{
    gf_ledger_entry *entry = gf_source_entry(&timeline->source);
    if (entry)
        entry->needs_survey = true;
    (void)gf_fail(
        error,
        "a second run starts here, as the time goes back or pauses; choose one, as in `run=1`");
    return GF_ROW_FAILED;
}

gf_row_fate gf_timeline_take(gf_timeline *timeline, double seconds, gf_error *error)
{
    if (timeline->idle)
        return GF_ROW_KEPT;
    if (timeline->tracks.count == 0 && add_track(timeline, NULL, error) == GF_ROW_FAILED)
        return GF_ROW_FAILED;
    gf_track *track = &timeline->tracks.items[timeline->current];
    if (isnan(seconds))
        return timeline->surveying ? GF_ROW_PASSED : GF_ROW_KEPT;
    if (starts_run(timeline, track, seconds)) {
        if (!timeline->surveying && timeline->wanted.run == 0)
            return refuse_second_run(timeline, error);
        track->runs += track->runs <= GF_MAX_LOG_PARTS;
        track->first = GF_NULL;
    }
    track->first = gf_or_default(track->first, seconds);
    track->latest = seconds;

    const int wanted = timeline->wanted.run;
    const double elapsed = seconds - track->first;
    if (timeline->surveying || track->runs < wanted ||
        (timeline->from > 0 && elapsed < timeline->from - EDGE))
        return GF_ROW_PASSED;
    if (wanted > 0 && track->runs > wanted)
        return GF_ROWS_OVER;
    if (elapsed > timeline->until + EDGE)
        return wanted > 0 ? GF_ROWS_OVER : GF_ROW_PASSED;
    timeline->kept++;
    return GF_ROW_KEPT;
}

static bool list_parts(const gf_timeline *timeline, gf_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < timeline->tracks.count; i++)
        count += timeline->wanted.run > 0 ? 1 : (size_t)timeline->tracks.items[i].runs;
    gf_ledger_entry *entry = gf_source_entry(&timeline->source);
    if (!entry || count > GF_MAX_LOG_PARTS ||
        !(entry->parts = gf_arena_alloc(entry->arena, count * sizeof *entry->parts)))
        return gf_fail(error, "%s: has over %d runs", gf_source_name(&timeline->source),
                       GF_MAX_LOG_PARTS);
    for (size_t i = 0; i < timeline->tracks.count; i++) {
        const gf_track *track = &timeline->tracks.items[i];
        const int runs = timeline->wanted.run > 0 ? 1 : track->runs;
        const char *group = gf_arena_text(entry->arena, track->group);
        for (int run = 1; run <= runs; run++)
            entry->parts[entry->part_count++] = (gf_log_part){runs > 1 ? run : 0, group};
    }
    return gf_fail(error, "%s: was only surveyed", gf_source_name(&timeline->source));
}

bool gf_timeline_finish(const gf_timeline *timeline, gf_error *error)
{
    const char *file = gf_source_label(&timeline->source);
    if (timeline->surveying)
        return list_parts(timeline, error);
    if (timeline->idle || timeline->kept > 0)
        return true;
    if (timeline->tracks.count == 0)
        return !timeline->wanted.group ||
               gf_fail(error, "%s: no row has '%.60s' in column %.*s", file, timeline->wanted.group,
                       GF_QUOTE(timeline->group_column));
    const gf_track *track = &timeline->tracks.items[0];
    if (track->runs < timeline->wanted.run)
        return gf_fail(error, "%s: has %d run%s, so there is no run %d", file, track->runs,
                       gf_plural(track->runs), timeline->wanted.run);
    if (timeline->from == 0 && timeline->until == GF_NONE)
        return true;
    if (isnan(track->first))
        return gf_fail(error, "%s: has no times for `from` or `until` to go by", file);
    return gf_fail(error, "%s: no row lies between `from` and `until`; the log lasts %.6g s", file,
                   track->latest - track->first);
}
