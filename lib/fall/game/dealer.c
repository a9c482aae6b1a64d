#include "fall/game/dealer.h"

enum { TGM_DRAWS = 4, NES_WARM_UP = 4096 };

gf_fall_dealer gf_fall_dealer_of(const gf_fall_setup *setup, gf_random random)
{
    gf_fall_dealer dealer = {setup, random, .bag = {0, 1, 2, 3, 4, 5, 6},
                             .history = {GF_FALL_Z, GF_FALL_Z, GF_FALL_Z, GF_FALL_Z},
                             .shifter = GF_FALL_NES_POWER_ON};
    if (setup->config.rules.randomizer == GF_FALL_DEAL_NES) /* the frames spent in the menus */
        for (int left = gf_random_below(&dealer.random, NES_WARM_UP); left > 0; left--)
            gf_fall_dealer_tick(&dealer);
    return dealer;
}

static int from_bag(gf_fall_dealer *dealer)
{
    const int taken = (int)(dealer->dealt % GF_FALL_PIECES);
    const int pick = taken + gf_random_below(&dealer->random, GF_FALL_PIECES - taken);
    const uint8_t letter = dealer->bag[pick];
    dealer->bag[pick] = dealer->bag[taken];
    dealer->bag[taken] = letter;
    return letter;
}

static int as_nes(gf_fall_dealer *dealer)
{
    static const uint8_t order[] = {GF_FALL_T, GF_FALL_J, GF_FALL_Z, GF_FALL_O,
                                    GF_FALL_S, GF_FALL_L, GF_FALL_I};
    static const uint8_t ids[] = {
        [GF_FALL_T] = 2,  [GF_FALL_J] = 7,  [GF_FALL_Z] = 8, [GF_FALL_O] = 10,
        [GF_FALL_S] = 11, [GF_FALL_L] = 14, [GF_FALL_I] = 18};
    const bool first = dealer->dealt == 0;
    const int64_t index = ((dealer->shifter >> 8) + dealer->dealt + 1) % 8;
    if (index < GF_FALL_PIECES && (first || order[index] != dealer->history[0]))
        return order[index];
    gf_fall_dealer_tick(dealer);
    return order[((dealer->shifter >> 8) % 8 + (first ? 0 : ids[dealer->history[0]])) % 7];
}

static int as_tgm(gf_fall_dealer *dealer)
{
    static const uint8_t openers[] = {GF_FALL_I, GF_FALL_T, GF_FALL_L, GF_FALL_J};
    if (dealer->dealt == 0)
        return openers[gf_random_below(&dealer->random, GF_COUNT(openers))];
    for (int draw = 1;; draw++) {
        const int letter = gf_random_below(&dealer->random, GF_FALL_PIECES);
        if (draw == TGM_DRAWS || !memchr(dealer->history, letter, sizeof dealer->history))
            return letter;
    }
}

static int draw(gf_fall_dealer *dealer)
{
    switch (dealer->setup->config.rules.randomizer) {
    case GF_FALL_DEAL_BAG:
        return from_bag(dealer);
    case GF_FALL_DEAL_NES:
        return as_nes(dealer);
    case GF_FALL_DEAL_TGM:
        return as_tgm(dealer);
    default:
        return gf_random_below(&dealer->random, GF_FALL_PIECES);
    }
}

int gf_fall_deal(gf_fall_dealer *dealer)
{
    const gf_fall_queue *queue = &dealer->setup->queue;
    if (queue->count > 0)
        return dealer->dealt < queue->count ? queue->pieces[dealer->dealt++] : -1;
    const int letter = draw(dealer);
    memmove(dealer->history + 1, dealer->history, sizeof dealer->history - 1);
    dealer->history[0] = (uint8_t)letter;
    dealer->dealt++;
    return letter;
}
