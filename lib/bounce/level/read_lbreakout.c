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

static bool add_brick(gf_bounce_reader *reader, char character, size_t column, size_t row,
                      gf_place place)
{
    for (size_t i = 0; i < GF_COUNT(kinds); i++) {
        if (!strchr(kinds[i].characters, character))
            continue;
        if (kinds[i].omitted)
            gf_bounce_not_simulated(reader, "%s", kinds[i].omitted);
        return gf_bounce_add_cell(reader, &LATTICE, column, row, kinds[i].hits, place);
    }
    gf_bounce_not_simulated(reader, "unknown '%c' bricks, which are left out",
                            character > ' ' && character <= '~' ? character : '?');
    return true;
}

typedef enum { BRICKS, BONUSES } block;

static bool read_rows(gf_bounce_reader *reader, gf_bounce_lines *lines, block kind)
{
    gf_span line;
    for (size_t row = 0; row < ROWS; row++) {
        if (!gf_bounce_next_line(lines, &line))
            return gf_fail_at(reader->error, lines->place,
                              "the file ends after %zu rows of %s; a level has %d", row,
                              kind == BONUSES ? "bonuses" : "bricks", ROWS);
        if (line.size < COLUMNS)
            return gf_fail_at(reader->error, lines->place,
                              "'%.*s' is too short for row %zu of %d; a row has %d characters",
                              GF_QUOTE(line), row + 1, ROWS, COLUMNS);
        for (size_t column = 0; column < COLUMNS; column++) {
            if (line.data[column] == '.' || line.data[column] == ' ')
                continue;
            if (kind == BONUSES)
                gf_bounce_not_simulated(reader, "bonuses");
            else if (!add_brick(reader, line.data[column], column, row, lines->place))
                return false;
        }
    }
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
    if (!expect(reader, lines->place, line, "Bricks") || !read_rows(reader, lines, BRICKS))
        return false;
    if (!gf_bounce_next_line(lines, &line))
        return gf_fail_at(reader->error, lines->place, "the file ends where 'Bonus:' was expected");
    return expect(reader, lines->place, line, "Bonus") && read_rows(reader, lines, BONUSES) &&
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
