/* What the readers of the level formats share. Each adds bricks, and then ends the level. */
#ifndef GF_BOUNCE_LEVEL_READER_H
#define GF_BOUNCE_LEVEL_READER_H

#include "bounce/level/legend.h"
#include "input/json/json.h"

struct gf_bounce_set {
    GF_ARRAY(gf_bounce_level) levels;
    size_t brick_count;
    gf_bounce_symbol_list symbols;
    gf_arena arena;
};

enum { GF_BOUNCE_MOST_OMISSIONS = 16 };

/* What the default legends took symbols for, in all the levels of a file. */
typedef struct {
    size_t bricks, solid_ones;
    gf_span word;         /* the longest token that was taken for a brick */
    bool only_ones;       /* some level has no other brick */
    bool word_may_be_gap; /* some level of tokens has no empty cell */
    bool like_coordinates;
} gf_bounce_assumptions;

typedef struct {
    gf_bounce_set *set;
    const gf_bounce_reading *options;
    gf_findings *findings;
    gf_error *error;
    const char *name; /* of the source */
    gf_bounce_legend legend;
    gf_span solid_characters;
    gf_arena scratch;

    gf_bounce_format format; /* that it turned out to have */
    int64_t rows;            /* of cells */
    gf_bounce_assumptions assumed;

    GF_ARRAY(gf_bounce_brick) bricks; /* of the level being read */
    struct {
        char what[120];
        int64_t count;
    } omissions[GF_BOUNCE_MOST_OMISSIONS];
} gf_bounce_reader;

/* Their errors say what is wrong, but not where. */
bool gf_bounce_add_brick(gf_bounce_reader *reader, gf_bounce_brick brick);
bool gf_bounce_end_level(gf_bounce_reader *reader, gf_span name, gf_vec2 field);

/* Replaces `hits`, the format's own meaning of a symbol, with the legend's if it has one, and
 * counts the symbol. */
bool gf_bounce_interpret(gf_bounce_reader *reader, gf_span symbol, int *hits);

/* The text with full-width characters in their plain forms. It lasts as long as the reader. */
gf_span gf_bounce_narrowed(gf_bounce_reader *reader, gf_span text);

/* Counts one more of something that is in the file but not in the simulation: "bonuses". */
void gf_bounce_not_simulated(gf_bounce_reader *reader, const char *format, ...) GF_PRINTF(2, 3);

/* A text, taken a line at a time. */
typedef struct {
    gf_span rest;
    gf_place place; /* of the line that was taken last */
} gf_bounce_lines;

/* Takes the next line that is not blank, without the blanks at its end. */
bool gf_bounce_next_line(gf_bounce_lines *lines, gf_span *line);

/* Equal cells, counted from the top left. Neighbours share their edges exactly. */
typedef struct {
    gf_vec2 top_left, cell;
} gf_bounce_lattice;

/* Adds a brick that fills one cell. An error is put at `place`. */
bool gf_bounce_add_cell(gf_bounce_reader *reader, const gf_bounce_lattice *lattice, size_t column,
                        size_t row, int hits, gf_place place);

void gf_bounce_report_assumptions(const gf_bounce_reader *reader);

bool gf_bounce_looks_like_lbreakout(gf_bounce_lines lines);

bool gf_bounce_read_lbreakout(gf_bounce_reader *reader, gf_bounce_lines lines);
bool gf_bounce_read_json(gf_bounce_reader *reader, const gf_json *json);
bool gf_bounce_read_tiled(gf_bounce_reader *reader, const gf_json *json);
bool gf_bounce_read_cells(gf_bounce_reader *reader, gf_bounce_lines text);
/* `count` gets the number of levels, which is 0 for a text that is not source code. */
bool gf_bounce_read_source(gf_bounce_reader *reader, gf_span text, size_t *count);

#endif
