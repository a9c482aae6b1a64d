/* bouncecalc levels: levels as they are read. */
#include "bouncecalc.h"
#include "export/bounce_levels.h"

#include <inttypes.h>

typedef struct {
    size_t level;
    const char *name;
    gf_vec2 field;
    gf_bounce_census census;
} row;

typedef struct {
    size_t levels;
    gf_bounce_census census;
} results;

static const gf_field result_fields[] = {
    {GF_FIELD(results, levels), .help = "how many were read"},
    CENSUS_FIELDS(results),
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD(row, level), .help = "its number"},
    {GF_FIELD(row, name)},
    {GF_FIELD_AS("width", row, field.x), .unit = "units", .help = "of its field"},
    {GF_FIELD_AS("height", row, field.y), .unit = "units"},
    CENSUS_FIELDS(row),
    {0},
};

static bool save(gf_call *call, selection chosen, gf_error *error)
{
    FILE *stream = gf_call_save(call, call->save_path, error);
    return stream && gf_bounce_write_levels(stream, chosen.levels, chosen.count, error);
}

static bool list(gf_call *call, selection chosen, gf_error *error)
{
    results out = {.levels = chosen.count};
    for (size_t i = 0; i < chosen.count; i++) {
        const gf_bounce_level *level = &chosen.levels[i];
        const row each = {level->number, level->name, level->field, gf_bounce_census_of(level)};
        gf_bounce_census_add(&out.census, each.census);
        gf_report_row(call->report, &each);
        if (chosen.count > 1)
            gf_report_member(call->report, name_of_level(level).text, &(results){1, each.census});
    }
    gf_report_verdict(call->report,
                      "%zu level%s: %" PRId64 " destructible and %" PRId64 " solid bricks.",
                      out.levels, gf_plural(out.levels), out.census.destructible, out.census.solid);
    gf_report_results(call->report, &out);
    gf_panel *panel = draw_field(
        call, gf_format_short("Level %zu %.60s", chosen.levels->number, chosen.levels->name).text,
        chosen.levels);
    draw_bricks(panel, chosen.levels, NULL, NULL);
    return !call->save_path || save(call, chosen, error);
}

static bool run(gf_call *call, gf_error *error)
{
    return with_levels(call, list, error);
}

const gf_command levels_command = {
    .name = "levels",
    .summary = "List, draw or convert levels, as they are read.",
    .description = "Reads levels in JSON, Tiled's or LBreakout's form, or as rows of characters or "
                   "tokens, bare or pasted from source. It counts their bricks, and says what each "
                   "symbol was taken for. The plot shows the first, or --level.",
    .example = "data/bouncecalc/examples/campaign.json",
    .sections = LEVEL_SECTIONS,
    .ignores = "seed",
    .essentials = "legend|level|field|input_format|encoding",
    .files = GF_ALL_FILES,
    .file_word = "LEVEL",
    .file_optional = true,
    .takes_share = true,
    .results = result_fields,
    .columns = columns,
    .run = run,
    .saves = "the levels in our JSON, with every brick as a rectangle",
};
