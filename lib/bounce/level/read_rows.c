/* Levels that are drawn as rows of characters. */
#include "bounce/level/reader.h"
#include "core/text/utf8.h"

static const char EMPTY[] = " ._-0";
static const char USUAL_MARKS[] = "#=*@+xXoO123456789";

/* Takes one character, of however many bytes, off the front of a line. */
static bool take_character(gf_span *line, gf_span *character)
{
    uint32_t code;
    if (line->size == 0)
        return false;
    const size_t size = gf_utf8_decode(*line, &code);
    *character = (gf_span){line->data, size ? size : 1};
    *line = gf_span_from(*line, character->size);
    return true;
}

static bool is_among(gf_span character, const char *characters)
{
    return memmem(characters, strlen(characters), character.data, character.size);
}

static size_t width_of(gf_span line)
{
    size_t width = 0;
    for (gf_span character; take_character(&line, &character);)
        width++;
    return width;
}

/* Any text could be taken for bricks, so rows must keep to the usual marks, form a block, or be
 * mostly runs of one character, as prose never is. */
bool gf_bounce_looks_like_rows(gf_bounce_lines lines, const char *solid_characters)
{
    bool usual = true, block = true;
    size_t rows = 0, width = 0, marks = 0, repeats = 0;
    for (gf_span line, character; gf_bounce_next_line(&lines, &line); rows++) {
        block &= (rows == 0 || width_of(line) == width) && !gf_span_has(line, ' ') &&
                 !gf_span_has(line, ',') && !gf_span_has(line, '\t');
        width = width_of(line);
        while (take_character(&line, &character)) {
            if (is_among(character, EMPTY))
                continue;
            usual &= is_among(character, USUAL_MARKS) || is_among(character, solid_characters);
            marks++;
            repeats +=
                line.size >= character.size && !memcmp(line.data, character.data, character.size);
        }
    }
    return usual || (block && rows > 1) || 2 * repeats >= marks;
}

/* Rows hang as the default wall does, and are squeezed if they would reach below the middle. */
bool gf_bounce_add_rows(gf_bounce_reader *reader, gf_bounce_lines lines, gf_vec2 field)
{
    double columns = 0, rows = 0;
    gf_span line, character;
    for (gf_bounce_lines counted = lines; gf_bounce_next_line(&counted, &line); rows++)
        columns = fmax(columns, (double)width_of(line));
    const gf_bounce_lattice lattice = {{0, field.y * 13 / 15},
                                       {field.x / columns, field.y / 30 * fmin(1, 11 / rows)}};

    for (size_t row = 0; gf_bounce_next_line(&lines, &line); row++)
        for (size_t column = 0; take_character(&line, &character); column++) {
            const bool solid = is_among(character, reader->options->solid_characters);
            const int hits = gf_is_digit(*character.data) ? *character.data - '0' : 1;
            if ((solid || !is_among(character, EMPTY)) &&
                !gf_bounce_add_cell(reader, &lattice, column, row, solid ? 0 : hits, lines.place))
                return false;
        }
    return true;
}
