#include "fall/game/board_text.h"

#include "input/json/json.h"

#include <ctype.h>

#define EMPTY_CELLS "._0-"
#define GREY_CELLS "X#*@1G8"

typedef struct {
    gf_fall_board_text *diagram;
    int rows;
} row_reader;

/* Puts a row under those read so far. */
static bool add_row(row_reader *reader, gf_span text, gf_place place, gf_error *error)
{
    gf_fall_board_text *diagram = reader->diagram;
    char row[GF_FALL_MAX_WIDTH] = {0};
    int width = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char c = (char)toupper((unsigned char)text.data[i]);
        if (gf_is_space(c) || c == '|' || c == ',' || c == '"')
            continue;
        if (c == '\0' || !strchr(EMPTY_CELLS GREY_CELLS GF_FALL_LETTERS, c))
            return gf_fail_at(error, gf_place_after(place, (gf_span){text.data, i}),
                              "this is no cell; use . for empty, and X, # or a piece's letter for "
                              "filled, or give a fumen that starts with v115@");
        if (width == GF_FALL_MAX_WIDTH)
            return gf_fail_at(error, place, "a row has at most %d cells", GF_FALL_MAX_WIDTH);
        row[width++] = (char)(strchr(EMPTY_CELLS, c) ? 0 : strchr(GREY_CELLS, c) ? 'X' : c);
    }
    if (width == 0)
        return true;
    if (width < 4)
        return gf_fail_at(error, place, "this row has %d cells; a row has at least 4", width);
    if (reader->rows > 0 && width != diagram->width)
        return gf_fail_at(error, place, "this row has %d cells, but the first has %d", width,
                          diagram->width);
    if (reader->rows++ == GF_FALL_MAX_HEIGHT)
        return gf_fail_at(error, place, "a board has at most %d rows", GF_FALL_MAX_HEIGHT);
    diagram->width = width;
    memmove(diagram->cells[1], diagram->cells[0], sizeof diagram->cells - sizeof row);
    memcpy(diagram->cells[0], row, sizeof row);
    return true;
}

static bool read_rows(row_reader *reader, gf_span text, gf_place place, gf_error *error)
{
    for (gf_span line, row; gf_span_split(&text, '\n', &line); place.line++) {
        if (gf_span_starts(gf_span_trim(line), "//"))
            continue;
        for (const char *start = line.data; gf_span_split(&line, '/', &row);) {
            place.column = 1 + (row.data - start);
            if (!add_row(reader, row, place, error))
                return false;
        }
    }
    return true;
}

/* An array of rows, alone or under "rows" or "board". */
static bool read_json_rows(row_reader *reader, gf_span text, gf_place start, gf_error *error)
{
    gf_json json = {0};
    bool ok = gf_json_parse(text, start, &json, error);
    const cJSON *rows = json.root, *row;
    if (ok && !cJSON_IsArray(rows))
        ok = gf_json_require(&json, json.root, "rows|board", &rows, error) &&
             (cJSON_IsArray(rows) || gf_json_fail(&json, rows, error, "expected an array of rows"));
    for (row = ok ? rows->child : NULL; ok && row; row = row->next) {
        ok = cJSON_IsString(row) && row->valuestring[0]
                 ? add_row(reader, gf_span_of(row->valuestring), (gf_place){start.name}, error)
                 : gf_json_fail(&json, row, error, "a row is a string such as \"XXXX..XXXX\"");
    }
    gf_json_free(&json);
    return ok;
}

/* A fumen may stand inside a link. Its version is the three digits before the '@'. */
static const char *find_version(gf_span text)
{
    for (size_t at = 4; at < text.size; at++) {
        const char *digits = text.data + at - 3;
        if (text.data[at] == '@' && gf_is_letter(digits[-1]) && gf_is_digit(digits[0]) &&
            gf_is_digit(digits[1]) && gf_is_digit(digits[2]))
            return digits;
    }
    return NULL;
}

static bool parse(gf_span text, gf_place start, int page, gf_fall_board_text *diagram,
                  gf_error *error)
{
    const char *version = find_version(text);
    if (version) {
        const size_t offset = (size_t)(version - text.data);
        const gf_place place = gf_place_after(start, (gf_span){text.data, offset - 1});
        if (memcmp(version, "115", 3) != 0)
            return gf_fail_at(error, place, "this fumen is of version %.3s; only 115 is read",
                              version);
        const bool ok = gf_fall_fumen_decode(gf_span_from(text, offset + 4), page, diagram, error);
        if (!ok)
            gf_error_locate(error, place);
        return ok;
    }
    if (page != 1)
        return gf_fail(error, "%s: page is %d, but only a fumen has pages", start.name, page);
    row_reader reader = {diagram};
    const gf_span trimmed = gf_span_trim(text);
    return gf_span_starts(trimmed, "[") || gf_span_starts(trimmed, "{")
               ? read_json_rows(&reader, text, start, error)
               : read_rows(&reader, text, start, error);
}

bool gf_fall_board_text_read(const gf_source *source, int page, gf_fall_board_text *diagram,
                             gf_error *error)
{
    *diagram = (gf_fall_board_text){0};
    gf_text *text = gf_text_open(source, error);
    gf_span all;
    const bool ok = text && gf_text_rest(text, &all, error) &&
                    parse(all, gf_text_place(text), page, diagram, error);
    if (ok)
        gf_source_describe(source, diagram->pages > 0 ? "fumen" : "board", GF_NULL_INT64);
    gf_text_close(text);
    return ok;
}

bool gf_fall_board_read(const gf_source *source, int page, gf_fall_board *board, int *width,
                        gf_error *error)
{
    gf_fall_board_text diagram;
    if (!gf_fall_board_text_read(source, page, &diagram, error))
        return false;
    *board = gf_fall_board_from_text(&diagram);
    *width = diagram.width > 0 ? diagram.width : GF_AUTO_INT;
    return true;
}

gf_fall_board gf_fall_board_from_text(const gf_fall_board_text *diagram)
{
    gf_fall_board board = {0};
    for (int y = 0; y < GF_FALL_MAX_HEIGHT; y++)
        for (int x = 0; x < diagram->width; x++)
            board.columns[x] |= (uint64_t)(diagram->cells[y][x] != 0) << y;
    return board;
}

void gf_fall_put_board(gf_buffer *out, const gf_fall_board *board, int width,
                       const gf_fall_board_text *diagram)
{
    for (int y = gf_fall_stack_height(board, width) - 1; y >= 0; y--) {
        for (int x = 0; x < width; x++) {
            const bool filled = board->columns[x] >> y & 1;
            gf_buffer_put(out, (char)(!filled ? '.' : diagram ? diagram->cells[y][x] : 'X'));
        }
        gf_buffer_put(out, '\n');
    }
}
