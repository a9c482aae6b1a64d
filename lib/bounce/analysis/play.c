/* Monte Carlo estimates of how hard and how long each level is, and the whole set. */
#include "bounce/analysis/glitches.h"
#include "bounce/findings.h"
#include "bounce/law.h"
#include "bounce/warnings.h"

enum { WHOLE_SET, THIS_LEVEL, TALLIES };

static bool play_level(const gf_bounce_config *config, const gf_bounce_level *level,
                       const gf_bounce_level_label *label, const gf_run *run,
                       gf_bounce_tally *tallies, double *fall_times, gf_error *error)
{
    const bool was_sent_level = tallies[WHOLE_SET].outcomes[GF_BOUNCE_SENT_LEVEL] > 0;
    gf_bounce_court court;
    const bool ok = gf_bounce_court_open(&court, config, level, error) &&
                    gf_bounce_play_batch(&court, run, tallies, TALLIES, fall_times, true, error);
    if (ok && !was_sent_level && tallies[THIS_LEVEL].outcomes[GF_BOUNCE_SENT_LEVEL] > 0)
        gf_bounce_warn_level_ball(
            &court.config,
            gf_or_default(gf_bounce_launch_range_of(&court.config).level_offset,
                          gf_bounce_reach(&court.config)),
            GF_WARNING, run->findings);
    if (ok) {
        gf_bounce_check_level_faults(&court, &tallies[THIS_LEVEL], label, GF_WARNING,
                                     run->findings);
        gf_bounce_check_glitches(config, &court, &tallies[THIS_LEVEL], label, GF_WARNING, run);
    } else {
        gf_bounce_label_error(label, error);
    }
    gf_bounce_court_close(&court);
    return ok;
}

/* On any level one game in many has a long wait, so it is the typical game that counts. */
static void check_long_waits(const gf_bounce_config *config, const gf_bounce_tally *tally,
                             const gf_bounce_summary *total, gf_findings *findings)
{
    const double longest_bearable = 20;
    const bool is_level = gf_moments_mean(&tally->shallow_times) > total->mean_longest_wait / 2;
    if (total->mean_longest_wait > longest_bearable && config->min_slope_deg == 0)
        gf_findings_add(
            findings, gf_with_severity(GF_BOUNCE_FINDING(LONG_WAIT), GF_NOTE),
            GF_EVIDENCE(GF_FIGURE("mean_longest_wait", total->mean_longest_wait),
                        GF_FIGURE("longest_wait", total->longest_wait)),
            "On average a game has a wait of %.3g s between two paddle hits, and the longest "
            "was %.4g s. %s",
            total->mean_longest_wait, total->longest_wait,
            is_level ? "The ball is nearly level for most of it.\nTry `min_slope_deg=10`."
                     : "The ball is mostly not level, but slow or busy among the bricks.\n"
                       "Try a higher `speed`.");
}

bool gf_bounce_is_futile(const gf_bounce_config *config, const gf_bounce_level *level,
                         const gf_run *run)
{
    enum { PILOT_GAMES = 8 };
    gf_bounce_config pilot = *config;
    gf_run quiet = {.seed = run ? run->seed : gf_default_run().seed, .threads = 1};
    gf_bounce_court court;
    gf_bounce_tally tally;
    gf_error ignored; /* the analysis itself will give it */
    pilot.games = 1;
    bool futile = gf_bounce_tally_open(&tally);
    futile &= gf_bounce_court_open(&court, &pilot, level, &ignored);
    for (; futile && tally.games < PILOT_GAMES; quiet.seed ^= tally.games << 32)
        futile = gf_bounce_play_batch(&court, &quiet, &tally, 1, NULL, false, &ignored) &&
                 tally.outcomes[GF_BOUNCE_CAPPED] == tally.games;
    gf_bounce_court_close(&court);
    gf_bounce_tally_close(&tally);
    return futile;
}

bool gf_bounce_play(const gf_bounce_config *config, const gf_bounce_level *levels, size_t count,
                    const gf_run *run, gf_bounce_summary *total, gf_bounce_summary *each,
                    double *fall_times, gf_error *error)
{
    const gf_run used = run ? *run : gf_default_run();
    gf_bounce_config played = *config;
    if (played.player == GF_BOUNCE_USUAL_PLAYER)
        played.player = GF_BOUNCE_AVERAGE;
    gf_bounce_tally tallies[TALLIES];
    bool ok = (gf_bounce_tally_open(&tallies[WHOLE_SET]) || gf_fail_memory(error)) &&
              (count > 0 || gf_fail(error, "there is no level to play"));
    for (size_t i = 0; ok && i < count; i++) {
        const gf_bounce_level_label label = gf_bounce_label_of(levels, count, i);
        ok = (gf_bounce_tally_open(&tallies[THIS_LEVEL]) || gf_fail_memory(error)) &&
             play_level(&played, &levels[i], &label, &used, tallies, i == 0 ? fall_times : NULL,
                        error);
        if (ok && each)
            each[i] = gf_bounce_tally_summary(&tallies[THIS_LEVEL]);
        gf_bounce_tally_close(&tallies[THIS_LEVEL]);
    }
    if (ok) {
        *total = gf_bounce_tally_summary(&tallies[WHOLE_SET]);
        check_long_waits(config, &tallies[WHOLE_SET], total, used.findings);
    }
    gf_bounce_tally_close(&tallies[WHOLE_SET]);
    return ok;
}
