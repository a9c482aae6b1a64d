#include "unit/fall/fixtures.h"
#include "unit/harness.h"

TEST(a_bag_bounds_droughts_and_floods)
{
    gf_fall_randomizer_state randomizer = gf_fall_randomizer_start(setup_with(""), (gf_random){1});
    int last[GF_FALL_PIECES] = {0}, drought = 0, run = 0, flood = 0;
    for (int i = 1; i <= 100000; i++) {
        const int letter = gf_fall_randomizer_next(&randomizer);
        drought = (int)fmax(drought, i - last[letter] - 1);
        last[letter] = i;
        run = letter == GF_FALL_S || letter == GF_FALL_Z ? run + 1 : 0;
        flood = (int)fmax(flood, run);
    }
    ck_assert_int_eq(drought, 12);
    ck_assert_int_eq(flood, 4);
}

static double repeat_rate(const char *settings)
{
    enum { PIECES = 100000 };
    gf_random timing = {2};
    gf_fall_randomizer_state randomizer =
        gf_fall_randomizer_start(setup_with(settings), (gf_random){1});
    int repeats = 0;
    for (int i = 0, before = -1; i < PIECES; i++) {
        for (int frames = 20 + gf_random_below(&timing, 30); frames > 0; frames--)
            gf_fall_randomizer_tick(&randomizer);
        const int letter = gf_fall_randomizer_next(&randomizer);
        repeats += letter == before;
        before = letter;
    }
    return (double)repeats / PIECES;
}

TEST(randomizers_repeat_a_piece_as_often_as_their_rules_imply)
{
    ASSERT_NEAR(repeat_rate("randomizer=uniform"), 1.0 / 7, 0.004);
    ASSERT_NEAR(repeat_rate("randomizer=nes"), 2.0 / 8 / 7, 0.006);
    ASSERT_NEAR(repeat_rate("randomizer=tgm"), pow(4.0 / 7, 3) / 7, 0.005);

    gf_fall_randomizer_state nes = {.lfsr = GF_FALL_NES_POWER_ON};
    int period = 0;
    do
        gf_fall_randomizer_tick(&nes);
    while (++period < 70000 && nes.lfsr != GF_FALL_NES_POWER_ON);
    ck_assert_int_eq(period, 32767);
}
