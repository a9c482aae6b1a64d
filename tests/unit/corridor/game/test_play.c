/* The installed way to play games, against the closed form. */
#include "unit/harness.h"

#include <gamefeel/corridor.h>

/* With p the chance of a right answer, a game takes (p^-goal - 1) / (1 - p) corridors. */
TEST(the_default_trials_estimate_the_closed_form)
{
    const gf_corridor_rules rules = gf_corridor_default_rules();
    const gf_corridor_trials trials = gf_corridor_default_trials();
    gf_corridor_outcome outcome;
    gf_error error;
    ASSERT_OK(gf_corridor_play(&rules, NULL, &trials, &(gf_run){.seed = 1}, &outcome, &error));

    const double p = 1 - rules.anomaly_rate * rules.miss_rate -
                     (1 - rules.anomaly_rate) * rules.false_alarm_rate;
    const double mean = (pow(p, -rules.goal) - 1) / (1 - p);
    ASSERT(outcome.games_played == 10000 && outcome.capped_games == 0, "not 10000 whole games");
    ASSERT_NEAR(outcome.expected_corridors, mean, 1e-9);
    ASSERT_NEAR(outcome.mean_corridors, mean, 4 * outcome.sd_corridors / sqrt(10000));
}
