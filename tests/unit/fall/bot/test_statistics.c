#include "fall/bot/statistics.h"
#include "unit/fall/fixtures.h"
#include "unit/harness.h"

static void add(gf_fall_tally *tally, int level, gf_fall_ending ending)
{
    gf_fall_tally_add(
        tally,
        &(gf_fall_outcome){
            .lines = level, .pieces = 10, .denied = 1, .end_level = level, .ending = ending});
}

/* The 6-MP arm of Freireich's remission trial (1963), the textbook example, with levels for weeks.
 */
TEST(survival_matches_the_textbook_kaplan_meier_table)
{
    static const int events[] = {6, 6, 6, 7, 10, 13, 16, 22, 23};
    static const int censored[] = {6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35};
    static const double percents[] = {85.7, 80.7, 75.3, 69.0, 62.7, 53.8, 44.8};
    gf_fall_tally *tally = gf_fall_tally_new(setup_with("level=0"));
    for (size_t i = 0; i < GF_COUNT(events); i++)
        add(tally, events[i], GF_FALL_TOPPED_OUT);
    for (size_t i = 0; i < GF_COUNT(censored); i++)
        add(tally, censored[i], GF_FALL_CAPPED);

    size_t steps = 0;
    gf_fall_survival row = gf_fall_survival_start(tally);
    while (gf_fall_survival_next(tally, &row))
        if (row.topped_out > 0 && steps < GF_COUNT(percents))
            ASSERT_NEAR(row.survival_percent, percents[steps++], 0.05);
    ck_assert_uint_eq(steps, GF_COUNT(percents));
    ck_assert_int_eq(row.level, 35);

    const gf_fall_statistics games = gf_fall_statistics_of(tally);
    ck_assert_int_eq(games.unplayable_level, 23);
    ck_assert_int_eq(games.median_end_level, GF_NULL_INT); /* capped games lie below it */
    ck_assert_int_eq(games.capped_games, 12);
    ASSERT_NEAR(games.denied_percent, 10, 1e-12);
    gf_fall_tally_free(tally);
}

TEST(the_interval_of_a_mean_stops_at_zero)
{
    gf_fall_tally *tally = gf_fall_tally_new(setup_with(""));
    add(tally, 1, GF_FALL_TOPPED_OUT);
    add(tally, 3, GF_FALL_TOPPED_OUT);
    const gf_estimate lines = gf_fall_statistics_of(tally).mean_lines;
    ASSERT_NEAR(lines.value, 2, 0);
    ASSERT_NEAR(lines.low, 0, 0);
    ASSERT_NEAR(lines.high, 2 + tan(0.475 * M_PI),
                1e-6); /* t with one degree of freedom is Cauchy */
    gf_fall_tally_free(tally);
}
