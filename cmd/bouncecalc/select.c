/* From a call's files to the levels that it is about. */
#include "bounce/warnings.h"
#include "bouncecalc.h"
#include "core/common_findings.h"

typedef struct {
    gf_bounce_symbol symbol;
    const char *meaning, *how;
} symbol_row;

static const gf_field symbol_columns[] = {
    {GF_FIELD_AS("symbol", symbol_row, symbol.symbol)},
    {GF_FIELD_AS("count", symbol_row, symbol.count)},
    {GF_FIELD(symbol_row, meaning)},
    {GF_FIELD(symbol_row, how)},
    {0},
};

static const gf_detail symbols_detail = {"symbols", "What each symbol was taken for",
                                         symbol_columns};

static void report_symbols(gf_call *call, const gf_bounce_set *set)
{
    size_t count;
    const gf_bounce_symbol *symbols = gf_bounce_set_symbols(set, &count);
    bool used_legend = false;
    for (size_t i = 0; i < count; i++) {
        const int hits = symbols[i].hits;
        const gf_short_text brick = gf_format_short("%d hit%s", hits, gf_plural(hits));
        const char *meaning = hits > 0 ? brick.text : hits == 0 ? "solid" : "empty";
        gf_report_detail(
            call->report, &symbols_detail,
            &(symbol_row){symbols[i], meaning, symbols[i].given ? "given" : "default"});
        used_legend |= symbols[i].given;
    }
    if (((const settings *)call->settings)->reading.legend && !used_legend)
        gf_findings_add(call->run.findings, GF_FINDING(UNUSED_PARAMETER),
                        GF_EVIDENCE(GF_WORD("parameter", "legend")),
                        "No level has any symbol of `legend`.");
}

static bool choose_format(const char *name, gf_bounce_format *format, gf_error *error)
{
    *format = name ? gf_name_index(gf_span_of(name), gf_bounce_format_names) : GF_BOUNCE_DETECT;
    return !name || *format != GF_BOUNCE_DETECT ||
           gf_fail(error,
                   "`input_format` cannot be '%.60s'; for a level it takes json, rows, grid, "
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
        return gf_fail(error, "`level` is %d, but the last is %zu", number, chosen->count);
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
    if (ok)
        report_symbols(call, set);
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

gf_short_text name_of_level(const gf_bounce_level *level)
{
    return *level->name ? gf_format_short("level %zu (%.120s)", level->number, level->name)
                        : gf_format_short("level %zu", level->number);
}

void forewarn_if_futile(gf_call *call, const gf_bounce_config *game, selection chosen)
{
    if (game->games >= 100 && gf_bounce_is_futile(game, chosen.levels, &call->run))
        gf_call_forewarn(call,
                         "the first games on %s all ran to their cap, so the rest will be slow and "
                         "say little; try `games=20` first, and read its findings",
                         name_of_level(chosen.levels).text);
}
