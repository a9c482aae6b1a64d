/* Level sets of LBreakout2 and LBreakoutHD. */
#include "bounce/level/reader.h"

enum { COLUMNS = 14, ROWS = 18 };

/* The game's 640 x 480 pixels, less the frame at the sides and the top. */
static const gf_vec2 FIELD = {560, 460};
static const gf_bounce_lattice LATTICE = {{0, 460}, {40, 20}};

static const struct {
    const char *characters;
    int hits;
    const char *omitted;
} kinds[] = {
    {"E", 0},
    {"#", 0, "the breaking of '#' bricks by an energy ball"},
    {"@", 0, "the random deflection of '@' bricks"},
    {"adefghijkFGHIJK", 1},
    {"b", 2},
    {"c", 3},
    {"v", 4},
    {"x", 1, "the healing of 'x', 'y' and 'z' bricks"},
    {"y", 2, "the healing of 'x', 'y' and 'z' bricks"},
    {"z", 3, "the healing of 'x', 'y' and 'z' bricks"},
    {"*", 1, "the explosion of '*' bricks"},
    {"!", 1, "the growth of new bricks around '!' bricks"},
};

static bool is_heading(gf_span line, const char *word)
{
    line = gf_span_trim(line);
    return gf_span_ends_nocase(line, ":") && gf_name_is((gf_span){line.data, line.size - 1}, word);
}

static bool is_version(gf_span line)
{
    gf_span word;
    return gf_span_has(line, ':') && gf_span_split(&line, ':', &word) &&
           gf_name_is(word, "version");
}

bool gf_bounce_looks_like_lbreakout(gf_bounce_lines lines)
{
    gf_span line;
    return gf_bounce_next_line(&lines, &line) && (is_version(line) || is_heading(line, "level"));
}

static int usual_hits(gf_bounce_reader *reader, char character)
{
    for (size_t i = 0; i < GF_COUNT(kinds); i++) {
        if (!strchr(kinds[i].characters, character))
            continue;
        if (kinds[i].omitted)
            gf_bounce_not_simulated(reader, "%s", kinds[i].omitted);
        return kinds[i].hits;
    }
    if (character != '.' && character != ' ')
        gf_bounce_not_simulated(reader, "unknown '%c' bricks, which are left out", character);
    return GF_BOUNCE_EMPTY_CELL;
}

static bool add_brick(gf_bounce_reader *reader, char character, size_t column, size_t row,
                      gf_place place)
{
    const gf_span symbol = {character >= ' ' && character <= '~' ? &character : "?", 1};
    int hits =
        gf_bounce_legend_find(&reader->legend, symbol) ? 1 : usual_hits(reader, *symbol.data);
    if (!gf_bounce_interpret(reader, symbol, &hits))
        return false;
    if (hits == GF_BOUNCE_EMPTY_CELL)
        return true;
    if (!gf_bounce_add_cell(reader, &LATTICE, column, row, hits, place))
        return false;
    reader->bricks.items[reader->bricks.count - 1].yields_to_bonus = hits == 0 && character == '#';
    return true;
}

typedef enum { BRICKS, BONUSES } block;

static bool next_row(gf_bounce_reader *reader, gf_bounce_lines *lines, block kind, size_t row,
                     gf_span *line)
{
    if (!gf_bounce_next_line(lines, line))
        return gf_fail_at(reader->error, lines->place,
                          "the file ends after %zu rows of %s; a level has %d", row,
                          kind == BONUSES ? "bonuses" : "bricks", ROWS);
    return line->size >= COLUMNS ||
           gf_fail_at(reader->error, lines->place,
                      "'%.*s' is too short for row %zu of %d; a row has %d characters",
                      GF_QUOTE(*line), row + 1, ROWS, COLUMNS);
}

static bool read_bricks(gf_bounce_reader *reader, gf_bounce_lines *lines)
{
    gf_span line;
    for (size_t row = 0; row < ROWS; row++) {
        if (!next_row(reader, lines, BRICKS, row, &line))
            return false;
        for (size_t column = 0; column < COLUMNS; column++)
            if (!add_brick(reader, line.data[column], column, row, lines->place))
                return false;
    }
    return true;
}

/* 'm' is the energy ball, which breaks '#' bricks. */
static bool read_bonuses(gf_bounce_reader *reader, gf_bounce_lines *lines)
{
    gf_span line;
    bool has_energy_ball = false;
    for (size_t row = 0; row < ROWS; row++) {
        if (!next_row(reader, lines, BONUSES, row, &line))
            return false;
        has_energy_ball |= gf_span_has((gf_span){line.data, COLUMNS}, 'm');
        for (size_t column = 0; column < COLUMNS; column++)
            if (line.data[column] != '.' && line.data[column] != ' ')
                gf_bounce_not_simulated(reader, "bonuses");
    }
    for (size_t i = 0; i < reader->bricks.count; i++)
        reader->bricks.items[i].yields_to_bonus &= has_energy_ball;
    return true;
}

static bool expect(gf_bounce_reader *reader, gf_place place, gf_span line, const char *heading)
{
    return is_heading(line, heading) ||
           gf_fail_at(reader->error, place, "'%s:' was expected, not '%.*s'", heading,
                      GF_QUOTE(line));
}

/* What follows "Level:". The author and the name come first, but either may be blank. */
static bool read_level(gf_bounce_reader *reader, gf_bounce_lines *lines)
{
    gf_span line = gf_span_of(""), name = line;
    for (int i = 0; gf_bounce_next_line(lines, &line) && i < 2 && !is_heading(line, "Bricks"); i++)
        name = gf_span_trim(line);
    if (!expect(reader, lines->place, line, "Bricks") || !read_bricks(reader, lines))
        return false;
    if (!gf_bounce_next_line(lines, &line))
        return gf_fail_at(reader->error, lines->place, "the file ends where 'Bonus:' was expected");
    return expect(reader, lines->place, line, "Bonus") && read_bonuses(reader, lines) &&
           gf_bounce_end_level(reader, name, FIELD);
}

bool gf_bounce_read_lbreakout(gf_bounce_reader *reader, gf_bounce_lines lines)
{
    gf_span line;
    bool more = gf_bounce_next_line(&lines, &line);
    if (more && is_version(line))
        more = gf_bounce_next_line(&lines, &line);
    if (!more)
        return gf_fail_at(reader->error, lines.place,
                          "there is no level; one starts with 'Level:'");
    for (; more; more = gf_bounce_next_line(&lines, &line))
        if (!expect(reader, lines.place, line, "Level") || !read_level(reader, &lines))
            return false;
    return true;
}
