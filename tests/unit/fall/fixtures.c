#include "fixtures.h"

#include "fall/game/board_text.h"
#include "unit/harness.h"

static void set(gf_fall_config *config, gf_span name, gf_span text, gf_arena *arena)
{
    const gf_field *const tables[] = {gf_fall_clock_fields, gf_fall_gravity_fields,
                                      gf_fall_well_fields,  gf_fall_rules_fields,
                                      gf_fall_hands_fields, gf_fall_player_fields};
    const gf_field *field = NULL;
    for (size_t i = 0; i < GF_COUNT(tables) && !field; i++)
        field = gf_fields_find(tables[i], name);
    ASSERT(field, "there is no %.*s", GF_QUOTE(name));
    gf_error error;
    gf_value value;
    ASSERT_OK(gf_field_parse(field, text, arena, &value, &error));
    gf_field_set(field, config, value);
}

const gf_fall_setup *setup_with(const char *settings)
{
    static gf_fall_setup *setup;
    static gf_arena arena;
    gf_fall_setup_free(setup);
    gf_arena_free(&arena);
    gf_fall_config config = gf_fall_default_config();
    for (gf_span rest = gf_span_of(settings), word, name; gf_span_word(&rest, &word);) {
        gf_span_split(&word, '=', &name);
        set(&config, name, word, &arena);
    }
    gf_error error;
    ASSERT_OK((setup = gf_fall_setup_new(&config, NULL, NULL, &error)));
    return setup;
}

gf_fall_board board_of(const char *rows)
{
    const gf_source source = text_source(rows);
    gf_fall_board_text diagram;
    gf_error error;
    ASSERT_OK(gf_fall_board_text_read(&source, 1, &diagram, &error));
    return gf_fall_board_from_text(&diagram);
}

gf_fall_board random_board(gf_random *random, int width, int tallest)
{
    gf_fall_board board = {0};
    const double density = gf_random_between(random, 0.15, 1.1);
    for (int y = 0, height = 1 + gf_random_below(random, tallest); y < height; y++) {
        const int gap = gf_random_below(random, width);
        for (int x = 0; x < width; x++)
            board.columns[x] |= (uint64_t)(x != gap && gf_random_chance(random, density)) << y;
    }
    return board;
}

gf_fall_game game_with(const char *settings, const char *rows)
{
    const gf_fall_board board = board_of(rows);
    return gf_fall_game_of(setup_with(settings), &board, (gf_random){1});
}

void hold_for(gf_fall_game *game, unsigned buttons, int frames)
{
    for (int i = 0; i < frames; i++)
        gf_fall_game_step(game, buttons);
}

int frames_until_lock(gf_fall_game *game, unsigned a, unsigned b, int period)
{
    int frame = 0;
    while (game->outcome.pieces == 0 && ++frame < 100000)
        gf_fall_game_step(game, frame % period ? 0 : frame / period % 2 ? a : b);
    return frame;
}
