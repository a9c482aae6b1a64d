/* Fumen, version 115: base-64 digits, least significant first. A page is its field, as runs of
 * differences from the last one; an action; and perhaps a comment. */
#include "core/text/utf8.h"
#include "fall/game/board_text.h"

#include <stdlib.h>

enum {
    WIDTH = GF_FALL_FUMEN_WIDTH,
    HEIGHT = GF_FALL_FUMEN_HEIGHT,
    CELLS = WIDTH * (HEIGHT + 1), /* from the top left; the last row is the garbage */
    GARBAGE = WIDTH * HEIGHT,
    GREY = 8,
    UNCHANGED = GREY * CELLS + CELLS - 1
};
enum { RISE = 1, MIRROR = 2, COLOUR = 4, COMMENT = 8, NO_LOCK = 16 };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char colours[] = "\0ILOZTJSX";
static const int letters[] = {-1,        GF_FALL_I, GF_FALL_L, GF_FALL_O,
                              GF_FALL_Z, GF_FALL_T, GF_FALL_J, GF_FALL_S};
static const int states[] = {2, 1, 0, 3};

/* The stored position, from the pivot, by piece and state. */
static const gf_fall_cell stored_offsets[GF_FALL_PIECES][4] = {
    [GF_FALL_O] = {[0] = {0, 1}, [2] = {-1, 0}, [3] = {-1, 1}},
    [GF_FALL_I] = {[2] = {-1, 0}, [3] = {0, 1}},
    [GF_FALL_S] = {[0] = {0, 1}, [1] = {1, 0}},
    [GF_FALL_Z] = {[0] = {0, 1}, [3] = {-1, 0}},
};

typedef struct {
    gf_span rest;
    int8_t field[CELLS];
    int repeats; /* further pages that leave their field out */
    char comment[GF_FALL_MAX_COMMENT];
} fumen_decoder;

typedef struct {
    int colour, state, flags;
    gf_fall_cell pivot;
} page_action;

/* Skips padding. What follows '&' or '#' belongs to the link that the fumen stands in. */
static bool has_more(fumen_decoder *decoder)
{
    while (decoder->rest.size > 0 &&
           (decoder->rest.data[0] == '?' || gf_is_space(decoder->rest.data[0])))
        decoder->rest = gf_span_from(decoder->rest, 1);
    return decoder->rest.size > 0 && decoder->rest.data[0] != '&' && decoder->rest.data[0] != '#' &&
           decoder->rest.data[0] != '"';
}

static bool take_digits(fumen_decoder *decoder, int count, int *value, gf_error *error)
{
    *value = 0;
    for (int i = 0; i < count; i++) {
        if (!has_more(decoder))
            return gf_fail(error, "the fumen is cut short");
        const char *digit = memchr(digits, decoder->rest.data[0], sizeof digits - 1);
        if (!digit)
            return gf_fail(error, "a fumen holds only letters, digits, '+', '/' and '?'");
        *value |= (int)(digit - digits) << 6 * i;
        decoder->rest = gf_span_from(decoder->rest, 1);
    }
    return true;
}

static bool read_field(fumen_decoder *decoder, gf_error *error)
{
    if (decoder->repeats > 0) {
        decoder->repeats--;
        return true;
    }
    int run = 0;
    for (int cell = 0; cell < CELLS;) {
        if (!take_digits(decoder, 2, &run, error))
            return false;
        const int end = cell + run % CELLS + 1;
        for (; cell < end; cell++) {
            const int colour = cell < CELLS ? decoder->field[cell] + run / CELLS - GREY : -1;
            if (colour < 0 || colour > GREY)
                return gf_fail(error, "the fumen's field is damaged");
            decoder->field[cell] = (int8_t)colour;
        }
    }
    return run != UNCHANGED || take_digits(decoder, 1, &decoder->repeats, error);
}

static bool read_action(fumen_decoder *decoder, page_action *action, gf_error *error)
{
    int value;
    if (!take_digits(decoder, 3, &value, error))
        return false;
    const int position = value / 32 % CELLS;
    *action = (page_action){value % 8, states[value / 8 % 4], value / 32 / CELLS,
                            .pivot = {position % WIDTH, HEIGHT - 1 - position / WIDTH}};
    if (action->colour > 0) {
        action->pivot.x -= stored_offsets[letters[action->colour]][action->state].x;
        action->pivot.y -= stored_offsets[letters[action->colour]][action->state].y;
    }
    return true;
}

/* The comment as it is stored, still escaped. */
static bool read_comment(fumen_decoder *decoder, gf_error *error)
{
    int length, group = 0;
    if (!take_digits(decoder, 2, &length, error))
        return false;
    for (int i = 0; i < length; i++, group /= 96) {
        if (i % 4 == 0 && !take_digits(decoder, 5, &group, error))
            return false;
        decoder->comment[i] = (char)(' ' + group % 96);
    }
    decoder->comment[length] = '\0';
    return true;
}

/* Takes one UTF-16 unit off a text escaped as JavaScript does it: "%E9" or "%u843D". */
static uint32_t take_unit(const char **text)
{
    const char *at = *text;
    const size_t skip = at[0] == '%' && at[1] == 'u' ? 2 : 1, count = 2 * skip;
    if (at[0] != '%' || strspn(at + skip, "0123456789abcdefABCDEF") < count)
        return (unsigned char)*(*text)++;
    char hex[5] = {0};
    memcpy(hex, at + skip, count);
    *text += skip + count;
    return (uint32_t)strtoul(hex, NULL, 16);
}

/* The result is never longer than the text. */
static void unescape(const char *text, char *out)
{
    while (*text) {
        uint32_t code = take_unit(&text);
        const char *after = text;
        const uint32_t low = *text && code >> 10 == 0xD800 >> 10 ? take_unit(&after) : 0;
        if (low >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            text = after;
        } else if (code == 0 || code >> 11 == 0xD800 >> 11) {
            code = GF_REPLACEMENT_CHARACTER;
        }
        char bytes[4];
        const size_t size = gf_utf8_encode(code, bytes);
        memcpy(out, bytes, size);
        out += size;
    }
    *out = '\0';
}

static bool lock_page(int8_t *field, const page_action *action, gf_error *error)
{
    for (int i = 0; i < 4 && action->colour > 0; i++) {
        const gf_fall_cell cell = gf_fall_srs_cell(letters[action->colour], action->state, i);
        const int x = action->pivot.x + cell.x, y = action->pivot.y + cell.y;
        if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT)
            return gf_fail(error, "the fumen puts a piece outside its field");
        field[(HEIGHT - 1 - y) * WIDTH + x] = (int8_t)action->colour;
    }
    for (size_t row = 0; row < GARBAGE; row += WIDTH) {
        if (!memchr(field + row, 0, WIDTH)) {
            memmove(field + WIDTH, field, row);
            memset(field, 0, WIDTH);
        }
    }
    if (action->flags & RISE) {
        memmove(field, field + WIDTH, GARBAGE);
        memset(field + GARBAGE, 0, WIDTH);
    }
    for (int8_t *row = field; (action->flags & MIRROR) && row < field + GARBAGE; row += WIDTH) {
        for (int x = 0; x < WIDTH / 2; x++) {
            const int8_t left = row[x];
            row[x] = row[WIDTH - 1 - x];
            row[WIDTH - 1 - x] = left;
        }
    }
    return true;
}

static void keep_page(const fumen_decoder *decoder, const page_action *action,
                      gf_fall_board_text *diagram)
{
    for (int cell = 0; cell < GARBAGE; cell++)
        diagram->cells[HEIGHT - 1 - cell / WIDTH][cell % WIDTH] = colours[decoder->field[cell]];
    for (int x = 0; x < WIDTH; x++)
        diagram->garbage[x] =
            (char)(decoder->field[GARBAGE + x] ? colours[decoder->field[GARBAGE + x]] : '.');
    unescape(decoder->comment, diagram->comment);
    diagram->has_piece = action->colour > 0;
    diagram->letter = letters[action->colour];
    diagram->state = action->state;
    diagram->pivot = action->pivot;
}

bool gf_fall_fumen_decode(gf_span text, int page, gf_fall_board_text *diagram, gf_error *error)
{
    *diagram = (gf_fall_board_text){.width = WIDTH};
    fumen_decoder decoder = {text};
    while (has_more(&decoder)) {
        page_action action;
        if (!read_field(&decoder, error) || !read_action(&decoder, &action, error) ||
            ((action.flags & COMMENT) && !read_comment(&decoder, error)))
            return false;
        if (++diagram->pages == page)
            keep_page(&decoder, &action, diagram);
        if (!(action.flags & NO_LOCK) && !lock_page(decoder.field, &action, error))
            return false;
    }
    /* A fumen without pages is an empty board. */
    return page == 1 || page <= diagram->pages ||
           gf_fail(error, "page is %d, but the fumen has %d", page, diagram->pages);
}

/* ---- Writing */

static void put_digits(gf_buffer *out, int count, int value)
{
    for (; count > 0; count--, value >>= 6)
        gf_buffer_put(out, digits[value & 63]);
}

static bool is_filled(const gf_fall_board *board, int cell)
{
    return cell < GARBAGE && (board->columns[cell % WIDTH] >> (HEIGHT - 1 - cell / WIDTH) & 1);
}

bool gf_fall_fumen_encode(gf_buffer *out, const gf_fall_board *board, int width)
{
    const int height = gf_fall_stack_height(board, width);
    if (width != WIDTH || height > HEIGHT)
        return false;
    gf_buffer_add(out, "v115@");
    for (int cell = 0, end = 0; cell < CELLS; cell = end) {
        const bool filled = is_filled(board, cell);
        while (end < CELLS && is_filled(board, end) == filled)
            end++;
        put_digits(out, 2, (GREY + GREY * filled) * CELLS + end - cell - 1);
    }
    if (height == 0)
        put_digits(out, 1, 0);
    put_digits(out, 3, 32 * CELLS * COLOUR);
    return true;
}
