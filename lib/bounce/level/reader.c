/* Sets of levels, and the choice of a reader for a file. */
#include "bounce/level/reader.h"
#include "bounce/config.h"
#include "bounce/findings.h"
#include "core/text/utf8.h"
#include "input/tiled/tiled.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char default_wall[] = "##########\n##########\n##########\n"
                                   "##########\n##########\n##########\n";
static const gf_source default_level = {"the default wall", default_wall, sizeof default_wall - 1};

gf_bounce_set *gf_bounce_set_new(void)
{
    return calloc(1, sizeof(gf_bounce_set));
}

void gf_bounce_set_free(gf_bounce_set *set)
{
    if (!set)
        return;
    free(set->levels.items);
    free(set->symbols.items);
    gf_arena_free(&set->arena);
    free(set);
}

const gf_bounce_level *gf_bounce_set_levels(const gf_bounce_set *set, size_t *count)
{
    *count = set->levels.count;
    return set->levels.items;
}

const gf_bounce_symbol *gf_bounce_set_symbols(const gf_bounce_set *set, size_t *count)
{
    *count = set->symbols.count;
    return set->symbols.items;
}

/* ---- For the readers */

bool gf_bounce_interpret(gf_bounce_reader *reader, gf_span symbol, int *hits)
{
    const gf_bounce_legend_entry *entry = gf_bounce_legend_find(&reader->legend, symbol);
    *hits = entry ? entry->hits : *hits;
    return reader->name == default_level.name ||
           gf_bounce_count_symbol(&reader->set->symbols, &reader->set->arena, symbol, *hits,
                                  entry) ||
           gf_fail_memory(reader->error);
}

/* A character at a time, since NFKC makes several of some, and each is a cell. */
gf_span gf_bounce_narrowed(gf_bounce_reader *reader, gf_span text)
{
    char *out = gf_ascii_run(text) < text.size ? gf_arena_alloc(&reader->scratch, text.size) : NULL;
    if (!out)
        return text;
    gf_buffer folded = {0};
    size_t size = 0;
    while (text.size > 0) {
        const char *start = text.data;
        gf_utf8_next(&text);
        const gf_span character = {start, (size_t)(text.data - start)};
        const gf_span plain = gf_utf8_fold(character, &folded);
        const gf_span kept = plain.size == 1 ? plain : character;
        memcpy(out + size, kept.data, kept.size);
        size += kept.size;
    }
    gf_buffer_free(&folded);
    return (gf_span){out, size};
}

bool gf_bounce_next_line(gf_bounce_lines *lines, gf_span *line)
{
    while (gf_span_split(&lines->rest, '\n', line)) {
        lines->place.line++;
        while (line->size > 0 && gf_is_space(line->data[line->size - 1]))
            line->size--;
        if (line->size > 0)
            return true;
    }
    return false;
}

bool gf_bounce_add_brick(gf_bounce_reader *reader, gf_bounce_brick brick)
{
    if (reader->bricks.count == GF_BOUNCE_MOST_BRICKS)
        return gf_fail(reader->error, "too many bricks; a level may have %d",
                       GF_BOUNCE_MOST_BRICKS);
    return gf_bounce_brick_check(&brick, reader->error) &&
           (GF_PUSH(&reader->bricks, brick) || gf_fail_memory(reader->error));
}

bool gf_bounce_add_cell(gf_bounce_reader *reader, const gf_bounce_lattice *lattice, size_t column,
                        size_t row, int hits, gf_place place)
{
    const gf_vec2 origin = lattice->top_left, cell = lattice->cell;
    const gf_bounce_brick brick = {
        {origin.x + cell.x * (double)column, origin.y - cell.y * (double)(row + 1)},
        {origin.x + cell.x * (double)(column + 1), origin.y - cell.y * (double)row},
        hits};
    if (gf_bounce_add_brick(reader, brick))
        return true;
    gf_error_locate(reader->error, place);
    return false;
}

static gf_vec2 stretched(gf_vec2 point, gf_vec2 old_field, gf_vec2 new_field)
{
    return (gf_vec2){point.x * (new_field.x / old_field.x), point.y * (new_field.y / old_field.y)};
}

bool gf_bounce_end_level(gf_bounce_reader *reader, gf_span name, gf_vec2 field)
{
    gf_bounce_set *set = reader->set;
    const size_t count = reader->bricks.count;
    if (!gf_bounce_field_check(field, reader->error))
        return false;
    if (set->levels.count == GF_BOUNCE_MOST_LEVELS ||
        set->brick_count + count > GF_BOUNCE_MOST_SET_BRICKS)
        return gf_fail(reader->error, "too many levels; a set may have %d, with %d bricks in all",
                       GF_BOUNCE_MOST_LEVELS, GF_BOUNCE_MOST_SET_BRICKS);

    if (name.size == 0 && reader->options->name)
        name = gf_span_of(reader->options->name);
    const gf_vec2 wanted = isnan(reader->options->field.x) ? field : reader->options->field;
    gf_bounce_brick *bricks = gf_arena_alloc(&set->arena, (count + 1) * sizeof *bricks);
    const gf_bounce_level level = {gf_arena_copy(&set->arena, name.data, name.size), wanted, bricks,
                                   count, set->levels.count + 1};
    if (!bricks || !level.name || !GF_PUSH(&set->levels, level))
        return gf_fail_memory(reader->error);
    for (size_t i = 0; i < count; i++) {
        const gf_bounce_brick *brick = &reader->bricks.items[i];
        bricks[i] = (gf_bounce_brick){stretched(brick->low, field, wanted),
                                      stretched(brick->high, field, wanted), brick->hits,
                                      brick->yields_to_bonus};
    }
    if ((wanted.x != field.x || wanted.y != field.y) && reader->findings &&
        gf_findings_count(reader->findings, GF_BOUNCE_FINDING(LEVEL_STRETCHED).code) == 0)
        gf_findings_add(reader->findings, GF_BOUNCE_FINDING(LEVEL_STRETCHED),
                        GF_EVIDENCE(GF_FIGURE("width", field.x), GF_FIGURE("height", field.y)),
                        "%s is stretched from its own %g by %g to the field of %g by %g.\n"
                        "To keep its size, set `field=auto`.",
                        reader->name, field.x, field.y, wanted.x, wanted.y);
    set->brick_count += count;
    reader->bricks.count = 0;
    return true;
}

void gf_bounce_not_simulated(gf_bounce_reader *reader, const char *format, ...)
{
    char what[sizeof reader->omissions[0].what];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);

    const size_t last = GF_BOUNCE_MOST_OMISSIONS - 1;
    size_t i = 0;
    while (i < last && reader->omissions[i].count > 0 &&
           strcmp(reader->omissions[i].what, what) != 0)
        i++;
    snprintf(reader->omissions[i].what, sizeof what, "%s", i < last ? what : "other things");
    reader->omissions[i].count++;
}

static void report_omissions(const gf_bounce_reader *reader)
{
    gf_buffer list = {0};
    int64_t total = 0;
    for (size_t i = 0; i < GF_BOUNCE_MOST_OMISSIONS && reader->omissions[i].count > 0; i++) {
        gf_buffer_printf(&list, "%s%s (%" PRId64 ")", i ? "; " : "", reader->omissions[i].what,
                         reader->omissions[i].count);
        total += reader->omissions[i].count;
    }
    if (total > 0)
        gf_findings_add(reader->findings, GF_BOUNCE_FINDING(NOT_SIMULATED),
                        GF_EVIDENCE(GF_FIGURE("instances", total)),
                        "In %s, these are not simulated: %s.", reader->name, gf_buffer_text(&list));
    gf_buffer_free(&list);
}

/* ---- Choosing a reader */

static bool read_document(gf_bounce_reader *reader, const gf_json *json)
{
    const bool is_map =
        reader->options->format == GF_BOUNCE_TILED || gf_looks_like_tiled(json->root);
    reader->format = is_map ? GF_BOUNCE_TILED : GF_BOUNCE_JSON;
    return is_map ? gf_bounce_read_tiled(reader, json) : gf_bounce_read_json(reader, json);
}

/* Rows that are pasted from source may start with a bracket too, but have no keys in quotes. */
static bool read_json_or_source(gf_bounce_reader *reader, gf_text *file, gf_span text)
{
    gf_json json = {0};
    size_t count = 0;
    bool ok = gf_tiled_parse(file, &json, reader->error);
    if (ok)
        ok = read_document(reader, &json);
    else if (reader->options->format == GF_BOUNCE_DETECT && gf_looks_like_json(text) &&
             !gf_span_contains(text, "\":"))
        ok = gf_bounce_read_source(reader, gf_bounce_narrowed(reader, text), &count) && count > 0;
    gf_json_free(&json);
    return ok;
}

static bool read_drawing(gf_bounce_reader *reader, gf_span text)
{
    size_t count;
    text = gf_bounce_narrowed(reader, text);
    return gf_bounce_read_source(reader, text, &count) &&
           (count > 0 || gf_bounce_read_cells(reader, (gf_bounce_lines){text, {reader->name}}));
}

static bool read_text(gf_bounce_reader *reader, gf_text *file, gf_span text)
{
    const gf_bounce_lines lines = {text, {reader->name}};
    const gf_bounce_format chosen = reader->options->format;
    const bool detects = chosen == GF_BOUNCE_DETECT;
    if (gf_span_trim(text).size == 0)
        return gf_fail_at(reader->error, lines.place, "is empty; a level was expected");
    if (chosen == GF_BOUNCE_LBREAKOUT || (detects && gf_bounce_looks_like_lbreakout(lines))) {
        reader->format = GF_BOUNCE_LBREAKOUT;
        return gf_bounce_read_lbreakout(reader, lines);
    }
    if (chosen == GF_BOUNCE_JSON || chosen == GF_BOUNCE_TILED || gf_looks_like_xml(text) ||
        (detects && gf_looks_like_json(text)))
        return read_json_or_source(reader, file, text);
    return read_drawing(reader, text);
}

static bool read_file(gf_bounce_reader *reader, const gf_source *source)
{
    gf_text *text = gf_text_open(source, reader->error);
    gf_span all;
    const bool ok = text && gf_text_rest(text, &all, reader->error) &&
                    read_text(reader, text, all) &&
                    (!reader->scratch.failed || gf_fail_memory(reader->error));
    if (ok) {
        gf_bounce_report_assumptions(reader);
        report_omissions(reader);
        gf_source_describe(source, gf_bounce_format_names[reader->format],
                           reader->rows > 0 ? reader->rows : GF_NULL_INT64);
    }
    if (reader->rows > 0)
        gf_source_holds_characters(source);
    gf_text_close(text);
    return ok;
}

static gf_span option_text(gf_bounce_reader *reader, const char *text)
{
    return gf_bounce_narrowed(reader, gf_span_of(text ? text : ""));
}

bool gf_bounce_set_read(gf_bounce_set *set, const gf_source *source,
                        const gf_bounce_reading *reading, gf_findings *findings, gf_error *error)
{
    gf_bounce_reading options = reading ? *reading : gf_bounce_default_reading();
    if (!gf_bounce_check_reading(&options, error))
        return false;
    if (!source) {
        source = &default_level;
        options = (gf_bounce_reading){GF_BOUNCE_ROWS, options.name, .field = options.field};
    }
    gf_bounce_reader reader = {set, &options, findings, error, gf_source_name(source)};
    reader.solid_characters = option_text(&reader, options.solid_characters);
    const bool ok =
        gf_bounce_legend_parse(option_text(&reader, options.legend), &reader.legend, error) &&
        read_file(&reader, source);
    free(reader.legend.items);
    free(reader.bricks.items);
    gf_arena_free(&reader.scratch);
    return ok;
}
