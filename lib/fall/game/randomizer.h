/* The randomizers: uniform, the 7-bag (a Fisher-Yates shuffle), the NES's single reroll, and TGM's
 * history of four. */
#ifndef GF_FALL_GAME_RANDOMIZER_H
#define GF_FALL_GAME_RANDOMIZER_H

#include "core/math/random.h"
#include "fall/game/setup.h"

enum { GF_FALL_NES_POWER_ON = 0x8988 };

typedef struct {
    const gf_fall_setup *setup;
    gf_random random;
    int64_t dealt;
    uint8_t bag[GF_FALL_PIECES];
    uint8_t history[4]; /* the latest first */
    uint16_t lfsr;      /* the NES's linear-feedback shift register */
} gf_fall_randomizer_state;

gf_fall_randomizer_state gf_fall_randomizer_start(const gf_fall_setup *setup, gf_random random);

/* The next piece; -1 once the setup's queue, if it has one, is used up. */
int gf_fall_randomizer_next(gf_fall_randomizer_state *randomizer);

/* The NES steps its register on every frame, so its pieces depend on the player's timing. */
static inline void gf_fall_randomizer_tick(gf_fall_randomizer_state *randomizer)
{
    const unsigned bits = randomizer->lfsr;
    randomizer->lfsr = (uint16_t)(bits >> 1 | ((bits >> 1 ^ bits >> 9) & 1) << 15);
}

#endif
