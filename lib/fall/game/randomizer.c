#include "fall/game/randomizer.h"

enum { TGM_DRAWS = 4, NES_WARM_UP = 4096 };

gf_fall_randomizer_state gf_fall_randomizer_start(const gf_fall_setup *setup, gf_random random)
{
    gf_fall_randomizer_state randomizer = {setup, random, .bag = {0, 1, 2, 3, 4, 5, 6},
                                           .history = {GF_FALL_Z, GF_FALL_Z, GF_FALL_Z, GF_FALL_Z},
                                           .lfsr = GF_FALL_NES_POWER_ON};
    if (setup->config.rules.randomizer == GF_FALL_DEAL_NES) /* the frames spent in the menus */
        for (int left = gf_random_below(&randomizer.random, NES_WARM_UP); left > 0; left--)
            gf_fall_randomizer_tick(&randomizer);
    return randomizer;
}

static int draw_from_bag(gf_fall_randomizer_state *randomizer)
{
    const int taken = (int)(randomizer->dealt % GF_FALL_PIECES);
    const int pick = taken + gf_random_below(&randomizer->random, GF_FALL_PIECES - taken);
    const uint8_t letter = randomizer->bag[pick];
    randomizer->bag[pick] = randomizer->bag[taken];
    randomizer->bag[taken] = letter;
    return letter;
}

static int draw_as_nes(gf_fall_randomizer_state *randomizer)
{
    static const uint8_t order[] = {GF_FALL_T, GF_FALL_J, GF_FALL_Z, GF_FALL_O,
                                    GF_FALL_S, GF_FALL_L, GF_FALL_I};
    static const uint8_t ids[] = {
        [GF_FALL_T] = 2,  [GF_FALL_J] = 7,  [GF_FALL_Z] = 8, [GF_FALL_O] = 10,
        [GF_FALL_S] = 11, [GF_FALL_L] = 14, [GF_FALL_I] = 18};
    const bool first = randomizer->dealt == 0;
    const int64_t index = ((randomizer->lfsr >> 8) + randomizer->dealt + 1) % 8;
    if (index < GF_FALL_PIECES && (first || order[index] != randomizer->history[0]))
        return order[index];
    gf_fall_randomizer_tick(randomizer);
    return order[((randomizer->lfsr >> 8) % 8 + (first ? 0 : ids[randomizer->history[0]])) % 7];
}

static int draw_as_tgm(gf_fall_randomizer_state *randomizer)
{
    static const uint8_t openers[] = {GF_FALL_I, GF_FALL_T, GF_FALL_L, GF_FALL_J};
    if (randomizer->dealt == 0)
        return openers[gf_random_below(&randomizer->random, GF_COUNT(openers))];
    for (int draw = 1;; draw++) {
        const int letter = gf_random_below(&randomizer->random, GF_FALL_PIECES);
        if (draw == TGM_DRAWS || !memchr(randomizer->history, letter, sizeof randomizer->history))
            return letter;
    }
}

static int draw(gf_fall_randomizer_state *randomizer)
{
    switch (randomizer->setup->config.rules.randomizer) {
    case GF_FALL_DEAL_BAG:
        return draw_from_bag(randomizer);
    case GF_FALL_DEAL_NES:
        return draw_as_nes(randomizer);
    case GF_FALL_DEAL_TGM:
        return draw_as_tgm(randomizer);
    default:
        return gf_random_below(&randomizer->random, GF_FALL_PIECES);
    }
}

int gf_fall_randomizer_next(gf_fall_randomizer_state *randomizer)
{
    const gf_fall_queue *queue = &randomizer->setup->queue;
    if (queue->count > 0)
        return randomizer->dealt < queue->count ? queue->pieces[randomizer->dealt++] : -1;
    const int letter = draw(randomizer);
    memmove(randomizer->history + 1, randomizer->history, sizeof randomizer->history - 1);
    randomizer->history[0] = (uint8_t)letter;
    randomizer->dealt++;
    return letter;
}
