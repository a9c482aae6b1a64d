/* Fumen, version 115: base-64 digits, least significant first. A page is its field, as runs of
 * differences from the last one; an action; and perhaps a comment. */
#include "core/text/utf8.h"
#include "fall/game/picture.h"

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
} decoder;

typedef struct {
    int colour, state, flags;
    gf_fall_cell pivot;
} action;

/* Skips padding. What follows '&' or '#' belongs to the link that the fumen stands in. */
static bool has_more(decoder *in)
{
    while (in->rest.size > 0 && (in->rest.data[0] == '?' || gf_is_space(in->rest.data[0])))
        in->rest = gf_span_from(in->rest, 1);
    return in->rest.size > 0 && in->rest.data[0] != '&' && in->rest.data[0] != '#' &&
           in->rest.data[0] != '"';
}

static bool take(decoder *in, int count, int *value, gf_error *error)
{
    *value = 0;
    for (int i = 0; i < count; i++) {
        if (!has_more(in))
            return gf_fail(error, "the fumen is cut short");
        const char *digit = memchr(digits, in->rest.data[0], sizeof digits - 1);
        if (!digit)
            return gf_fail(error, "a fumen holds only letters, digits, '+', '/' and '?'");
        *value |= (int)(digit - digits) << 6 * i;
        in->rest = gf_span_from(in->rest, 1);
    }
    return true;
}

static bool read_field(decoder *in, gf_error *error)
{
    if (in->repeats > 0) {
        in->repeats--;
        return true;
    }
    int run = 0;
    for (int cell = 0; cell < CELLS;) {
        if (!take(in, 2, &run, error))
            return false;
        const int end = cell + run % CELLS + 1;
        for (; cell < end; cell++) {
            const int colour = cell < CELLS ? in->field[cell] + run / CELLS - GREY : -1;
            if (colour < 0 || colour > GREY)
                return gf_fail(error, "the fumen's field is damaged");
            in->field[cell] = (int8_t)colour;
        }
    }
    return run != UNCHANGED || take(in, 1, &in->repeats, error);
}

static bool read_action(decoder *in, action *act, gf_error *error)
{
    int value;
    if (!take(in, 3, &value, error))
        return false;
    const int position = value / 32 % CELLS;
    *act = (action){value % 8, states[value / 8 % 4], value / 32 / CELLS,
                    .pivot = {position % WIDTH, HEIGHT - 1 - position / WIDTH}};
    if (act->colour > 0) {
        act->pivot.x -= stored_offsets[letters[act->colour]][act->state].x;
        act->pivot.y -= stored_offsets[letters[act->colour]][act->state].y;
    }
    return true;
}

/* The comment as it is stored, still escaped. */
static bool read_comment(decoder *in, gf_error *error)
{
    int length, group = 0;
    if (!take(in, 2, &length, error))
        return false;
    for (int i = 0; i < length; i++, group /= 96) {
        if (i % 4 == 0 && !take(in, 5, &group, error))
            return false;
        in->comment[i] = (char)(' ' + group % 96);
    }
    in->comment[length] = '\0';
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

static bool lock(int8_t *field, const action *act, gf_error *error)
{
    for (int i = 0; i < 4 && act->colour > 0; i++) {
        const gf_fall_cell cell = gf_fall_srs_cell(letters[act->colour], act->state, i);
        const int x = act->pivot.x + cell.x, y = act->pivot.y + cell.y;
        if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT)
            return gf_fail(error, "the fumen puts a piece outside its field");
        field[(HEIGHT - 1 - y) * WIDTH + x] = (int8_t)act->colour;
    }
    for (size_t row = 0; row < GARBAGE; row += WIDTH) {
        if (!memchr(field + row, 0, WIDTH)) {
            memmove(field + WIDTH, field, row);
            memset(field, 0, WIDTH);
        }
    }
    if (act->flags & RISE) {
        memmove(field, field + WIDTH, GARBAGE);
        memset(field + GARBAGE, 0, WIDTH);
    }
    for (int8_t *row = field; (act->flags & MIRROR) && row < field + GARBAGE; row += WIDTH) {
        for (int x = 0; x < WIDTH / 2; x++) {
            const int8_t left = row[x];
            row[x] = row[WIDTH - 1 - x];
            row[WIDTH - 1 - x] = left;
        }
    }
    return true;
}

static void keep_page(const decoder *in, const action *act, gf_fall_picture *picture)
{
    for (int cell = 0; cell < GARBAGE; cell++)
        picture->cells[HEIGHT - 1 - cell / WIDTH][cell % WIDTH] = colours[in->field[cell]];
    for (int x = 0; x < WIDTH; x++)
        picture->garbage[x] =
            (char)(in->field[GARBAGE + x] ? colours[in->field[GARBAGE + x]] : '.');
    unescape(in->comment, picture->comment);
    picture->has_piece = act->colour > 0;
    picture->letter = letters[act->colour];
    picture->state = act->state;
    picture->pivot = act->pivot;
}

bool gf_fall_fumen_decode(gf_span text, int page, gf_fall_picture *picture, gf_error *error)
{
    *picture = (gf_fall_picture){.width = WIDTH};
    decoder in = {text};
    while (has_more(&in)) {
        action act;
        if (!read_field(&in, error) || !read_action(&in, &act, error) ||
            ((act.flags & COMMENT) && !read_comment(&in, error)))
            return false;
        if (++picture->pages == page)
            keep_page(&in, &act, picture);
        if (!(act.flags & NO_LOCK) && !lock(in.field, &act, error))
            return false;
    }
    /* A fumen without pages is an empty board. */
    return page == 1 || page <= picture->pages ||
           gf_fail(error, "page is %d, but the fumen has %d", page, picture->pages);
}

/* ---- Writing */

static void put(gf_buffer *out, int count, int value)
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
        put(out, 2, (GREY + GREY * filled) * CELLS + end - cell - 1);
    }
    if (height == 0)
        put(out, 1, 0);
    put(out, 3, 32 * CELLS * COLOUR);
    return true;
}
