/* From a call's files to the levels that it is about. */
#include "bounce/warnings.h"
#include "bouncecalc.h"

static bool choose_format(const char *name, gf_bounce_format *format, gf_error *error)
{
    *format = name ? gf_name_index(gf_span_of(name), gf_bounce_format_names) : GF_BOUNCE_DETECT;
    return !name || *format != GF_BOUNCE_DETECT ||
           gf_fail(error,
                   "input_format cannot be '%.60s'; for a level it takes json, rows, grid, "
                   "lbreakout or tiled",
                   name);
}

static bool read_all(gf_call *call, gf_bounce_set *set, gf_error *error)
{
    const settings *given = call->settings;
    gf_bounce_reading reading = given->reading;
    bool ok = choose_format(given->common.input_format, &reading.format, error);
    if (call->file_count == 0)
        return ok && gf_bounce_set_read(set, NULL, &reading, call->run.findings, error);
    for (size_t i = 0; ok && i < call->file_count; i++) {
        reading.name = call->file_count > 1 ? call->files[i].name : NULL;
        ok = gf_bounce_set_read(set, &call->files[i], &reading, call->run.findings, error);
    }
    return ok;
}

static bool choose(const gf_bounce_set *set, int number, selection *chosen, gf_error *error)
{
    chosen->levels = gf_bounce_set_levels(set, &chosen->count);
    if (number == GF_AUTO_INT)
        return true;
    if ((size_t)number > chosen->count)
        return gf_fail(error, "level is %d, but the last is %zu", number, chosen->count);
    *chosen = (selection){chosen->levels + number - 1, 1};
    return true;
}

/* A shard may be left with no levels, and so with no work. */
static bool work_on_share(gf_call *call, level_work *work, selection chosen, gf_error *error)
{
    const gf_share share = gf_call_share(call, (int64_t)chosen.count);
    const selection mine = {chosen.levels + share.first, (size_t)(share.end - share.first)};
    return mine.count == 0 || work(call, mine, error);
}

bool with_levels(gf_call *call, level_work *work, gf_error *error)
{
    const settings *given = call->settings;
    gf_bounce_set *set = gf_bounce_set_new();
    selection chosen;
    const bool ok = (set || gf_fail_memory(error)) && read_all(call, set, error) &&
                    choose(set, given->level, &chosen, error) &&
                    work_on_share(call, work, chosen, error);
    gf_bounce_set_free(set);
    return ok;
}

bool report_resolved(gf_call *call, gf_bounce_config *game, const gf_bounce_level *level,
                     gf_error *error)
{
    if (!gf_bounce_resolve(game, level, error))
        return false;
    const settings *given = call->settings;
    settings resolved = *given;
    resolved.game = *game;
    resolved.reading.field = level->field;
    gf_call_resolved(call, &resolved);
    gf_bounce_check_unused(&given->game, call->run.findings);
    gf_bounce_check_scale(game, level, call->run.findings);
    return true;
}
