#include "input/reading.h"

/* gf_source is installed, and programs fill it member by member, so it cannot grow. One that
 * carries a reading has that as its `data`, and a size that no buffer can have. */
#define CARRIES_READING SIZE_MAX

const gf_read_options gf_automatic_reading = {.header_line = GF_AUTO_INT,
                                              .sample_rate = GF_AUTO,
                                              .from = GF_AUTO,
                                              .until = GF_AUTO,
                                              .run = GF_AUTO_INT};

#define FIELD(member) GF_FIELD(gf_read_options, member), .initial = "auto"

const gf_field gf_encoding_fields[] = {
    {FIELD(encoding), .help = "The encoding of the files, as iconv names it: cp932, cp1252."},
    {0},
};

const gf_field gf_table_fields[] = {
    {FIELD(separator), .help = "What parts a table's cells: a character, tab or space."},
    {FIELD(header_line), GF_RANGE(0, 1e6),
     .help = "The line that names a table's columns; 0 if none does."},
    {FIELD(group_by), .help = "A column that tells bodies or users apart; each counts as a file. "
                              "COLUMN=VALUE picks one."},
    {0},
};

const gf_field gf_timeline_fields[] = {
    {FIELD(time_unit), .help = "The unit of times that name none: s, ms, us, ns, min or frames."},
    {FIELD(sample_rate), .unit = "Hz", GF_RANGE(1e-3, 1e6),
     .help = "Rows per second, for a log that has no times."},
    {FIELD(from), .unit = "s", GF_RANGE(0, 1e9),
     .help = "Read from this long after the log's first row."},
    {FIELD(until), .unit = "s", GF_RANGE(0, 1e9),
     .help = "Read until this long after its first row."},
    {FIELD(run), GF_RANGE(1, GF_MAX_LOG_PARTS),
     .help = "One of the runs in a log whose time starts again; else each counts as a file."},
    {0},
};

gf_source gf_source_via(const gf_reading *reading, const char *path)
{
    return (gf_source){path, reading, reading ? CARRIES_READING : 0};
}

gf_source gf_source_beside(const gf_source *source, const char *path)
{
    const gf_reading *reading = gf_source_reading(source);
    return gf_source_via(reading && reading->for_others ? reading->for_others : reading, path);
}

const gf_reading *gf_source_reading(const gf_source *source)
{
    return source && source->data && source->size == CARRIES_READING ? source->data : NULL;
}

const gf_read_options *gf_source_options(const gf_source *source)
{
    const gf_reading *reading = gf_source_reading(source);
    return reading ? reading->options : &gf_automatic_reading;
}

gf_source gf_source_plain(const gf_source *source)
{
    const gf_reading *reading = gf_source_reading(source);
    return reading ? (gf_source){source->name, reading->data, reading->size} : *source;
}

const char *gf_source_name(const gf_source *source)
{
    if (!source->name)
        return "<memory>";
    return strcmp(source->name, "-") == 0 ? "<stdin>" : source->name;
}

const char *gf_source_label(const gf_source *source)
{
    const gf_reading *reading = gf_source_reading(source);
    return reading && reading->label ? reading->label : gf_source_name(source);
}

bool gf_source_can_start_over(const gf_source *source)
{
    const gf_reading *reading = gf_source_reading(source);
    return reading && reading->can_start_over && reading->can_start_over(reading->session);
}

gf_ledger_entry *gf_source_entry(const gf_source *source)
{
    const gf_reading *reading = gf_source_reading(source);
    return reading && reading->ledger
               ? gf_ledger_enter(reading->ledger, gf_source_name(source), gf_source_label(source))
               : NULL;
}

void gf_source_describe(const gf_source *source, const char *format, int64_t rows)
{
    gf_ledger_entry *entry = gf_source_entry(source);
    if (!entry)
        return;
    entry->format = gf_arena_text(entry->arena, format);
    entry->rows = rows;
}

void gf_source_holds_characters(const gf_source *source)
{
    gf_ledger_entry *entry = gf_source_entry(source);
    if (entry)
        entry->characters_are_data = true;
}
