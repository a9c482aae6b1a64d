#include "fall/bot/bot.h"

#include "core/cpu.h"
#include "input/json/json.h"

#define WEIGHT(name, feature) \
    GF_FIELD_AS(name, gf_fall_bot, weights[feature]), .initial = "0", GF_RANGE(-1e9, 1e9)

enum { FEWEST_WEIGHTS = 6 };

static const gf_field bot_fields[] = {
    {WEIGHT("landing_height", GF_FALL_LANDING_HEIGHT)},
    {WEIGHT("eroded_cells", GF_FALL_ERODED_CELLS)},
    {WEIGHT("row_transitions", GF_FALL_ROW_TRANSITIONS)},
    {WEIGHT("column_transitions", GF_FALL_COLUMN_TRANSITIONS)},
    {WEIGHT("holes", GF_FALL_HOLES)},
    {WEIGHT("wells", GF_FALL_WELLS)},
    {WEIGHT("hole_depth", GF_FALL_HOLE_DEPTH)},
    {WEIGHT("rows_with_holes", GF_FALL_ROWS_WITH_HOLES)},
    {WEIGHT("diversity", GF_FALL_DIVERSITY)},
    {GF_FIELD(gf_fall_bot, whole_wells), .initial = "false"},
    {0},
};

bool gf_fall_bot_read(const gf_source *source, gf_fall_bot *bot, gf_error *error)
{
    *bot = (gf_fall_bot){0};
    gf_json json = {0};
    gf_arena arena = {0};
    const bool ok = gf_json_load(source, &json, error) &&
                    gf_json_fields(&json, json.root, bot_fields, "description", bot, &arena, error);
    if (ok)
        gf_source_describe(source, "json", GF_NULL_INT64);
    gf_arena_free(&arena);
    gf_json_free(&json);
    return ok;
}

bool gf_fall_bot_of(const gf_fall_player *player, const gf_reading *reading, gf_fall_bot *bot,
                    gf_error *error)
{
    const gf_list *weights = &player->weights;
    if (weights->count == 0) {
        gf_source source;
        return gf_fall_source_named("bot", player->bot ? player->bot : "dellacherie", reading,
                                    &source, error) &&
               gf_fall_bot_read(&source, bot, error);
    }
    if (weights->count < FEWEST_WEIGHTS || weights->count > GF_FALL_FEATURES)
        return gf_fail(error, "weights has %zu numbers; it takes from %d to %d", weights->count,
                       FEWEST_WEIGHTS, GF_FALL_FEATURES);
    *bot = (gf_fall_bot){0};
    memcpy(bot->weights, weights->values, weights->count * sizeof *bot->weights);
    return true;
}

size_t gf_fall_list_drops(const gf_fall_setup *setup, const gf_fall_board *board, int letter,
                          gf_fall_candidate candidates[GF_FALL_MAX_DROPS])
{
    const gf_fall_piece *piece = &setup->pieces[letter];
    size_t count = 0;
    for (int state = 0; state < piece->distinct; state++) {
        const gf_fall_shape *shape = &piece->shapes[state];
        for (int x = 0; x + shape->width <= setup->width; x++)
            candidates[count++].pose = (gf_fall_pose){state, x, gf_fall_drop_row(board, shape, x)};
    }
    return count;
}

gf_fall_evaluator *gf_fall_evaluator_for(gf_simd simd)
{
    simd = gf_simd_available(simd);
    return simd >= GF_SIMD_AVX2   ? gf_fall_evaluate_avx2
           : simd == GF_SIMD_SSE2 ? gf_fall_evaluate_sse2
                                  : gf_fall_evaluate_scalar;
}
