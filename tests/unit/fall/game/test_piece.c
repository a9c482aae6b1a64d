#include "core/text/short_text.h"
#include "fall/rotation/piece.h"
#include "input/json/json.h"
#include "unit/harness.h"

TEST(kicks_are_the_published_ones_both_ways)
{
    static const char *const states = "0R2L";
    gf_json json = {0};
    gf_error error;
    ASSERT_OK(gf_json_load(&(gf_source){"tests/data/fallsim/perft_cases.json"}, &json, &error));
    for (int turn = 0; turn < 16; turn++) {
        const int from = turn % 4, way = turn / 4 % 2, letter = turn < 8 ? GF_FALL_I : GF_FALL_S;
        const gf_fall_piece piece = gf_fall_piece_of(letter, GF_FALL_TURNS_SRS);
        const gf_fall_shape *a = &piece.shapes[from], *b = &piece.shapes[a->turns[way].to];
        const cJSON *table =
            gf_json_member(gf_json_member(json.root, "kicks"), turn < 8 ? "I" : "JLSTZ");
        const cJSON *kicks = cJSON_GetObjectItem(
            table, gf_format_short("%c>%c", states[from], states[(from + 1 + 2 * way) % 4]).text);
        for (int k = 0; k < GF_FALL_SRS_KICKS; k++) {
            const gf_fall_cell kick = a->turns[way].kicks[k], back = b->turns[!way].kicks[k];
            const cJSON *x = cJSON_GetArrayItem(kicks, k)->child;
            ASSERT(kick.x + b->pivot.x - a->pivot.x == x->valueint &&
                       kick.y + b->pivot.y - a->pivot.y == x->next->valueint,
                   "turn %d, kick %d", turn, k);
            ASSERT(back.x == -kick.x && back.y == -kick.y, "turn %d, kick %d back", turn, k);
        }
    }
    gf_json_free(&json);
}

TEST(nes_pieces_have_their_published_cells)
{
    static const struct {
        int letter, state;
        gf_fall_cell cells[4];
    } known[] = {
        {GF_FALL_I, 0, {{-2, 0}, {-1, 0}, {0, 0}, {1, 0}}},
        {GF_FALL_I, 1, {{0, 2}, {0, 1}, {0, 0}, {0, -1}}},
        {GF_FALL_S, 0, {{0, 0}, {1, 0}, {-1, -1}, {0, -1}}},
        {GF_FALL_S, 1, {{0, 1}, {0, 0}, {1, 0}, {1, -1}}},
        {GF_FALL_Z, 0, {{-1, 0}, {0, 0}, {0, -1}, {1, -1}}},
        {GF_FALL_Z, 1, {{1, 1}, {0, 0}, {1, 0}, {0, -1}}},
        {GF_FALL_O, 0, {{-1, 0}, {0, 0}, {-1, -1}, {0, -1}}},
        {GF_FALL_T, 0, {{-1, 0}, {0, 0}, {1, 0}, {0, -1}}},
    };
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        const gf_fall_shape shape =
            gf_fall_piece_of(known[i].letter, GF_FALL_TURNS_NES).shapes[known[i].state];
        for (const gf_fall_cell *cell = known[i].cells; cell < known[i].cells + 4; cell++)
            ASSERT(shape.columns[cell->x + shape.pivot.x] >> (cell->y + shape.pivot.y) & 1, "%zu",
                   i);
    }
}
