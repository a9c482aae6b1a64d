/* The randomizers. */
#ifndef GF_FALL_GAME_DEALER_H
#define GF_FALL_GAME_DEALER_H

#include "core/math/random.h"
#include "fall/game/setup.h"

enum { GF_FALL_NES_POWER_ON = 0x8988 };

typedef struct {
    const gf_fall_setup *setup;
    gf_random random;
    int64_t dealt;
    uint8_t bag[GF_FALL_PIECES];
    uint8_t history[4]; /* the latest first */
    uint16_t shifter;   /* the NES's register */
} gf_fall_dealer;

gf_fall_dealer gf_fall_dealer_of(const gf_fall_setup *setup, gf_random random);

/* The next piece; -1 once the setup's queue, if it has one, is used up. */
int gf_fall_deal(gf_fall_dealer *dealer);

/* The NES steps its register on every frame, so its pieces depend on the player's timing. */
static inline void gf_fall_dealer_tick(gf_fall_dealer *dealer)
{
    const unsigned bits = dealer->shifter;
    dealer->shifter = (uint16_t)(bits >> 1 | ((bits >> 1 ^ bits >> 9) & 1) << 15);
}

#endif
