/* Reads a level with a legend, and finds how often a novice clears it at three speeds. */
#include <gamefeel/bounce.h>

#include <stdio.h>

static const char wall[] = "_ H H H H _\n"
                           "N N S S N N\n";

static bool compare_speeds(const gf_bounce_set *set, gf_error *error)
{
    size_t count;
    const gf_bounce_level *levels = gf_bounce_set_levels(set, &count);
    gf_bounce_config config = gf_bounce_default_config();
    config.player = GF_BOUNCE_NOVICE;
    config.corrections = true;
    config.games = 200;
    for (int speed = 6; speed <= 12; speed += 3) {
        gf_bounce_summary games;
        config.speed = speed;
        if (!gf_bounce_play(&config, levels, count, NULL, &games, NULL, NULL, error))
            return false;
        printf("speed %d: %.1f %% cleared\n", speed, games.clear_percent.value);
    }
    return true;
}

int main(void)
{
    const gf_source source = {"wall", wall, sizeof wall - 1};
    gf_bounce_reading reading = gf_bounce_default_reading();
    reading.legend = "N=1,H=2,S=solid";

    gf_error error = {GF_ENVIRONMENT, "out of memory"};
    gf_bounce_set *set = gf_bounce_set_new();
    const bool ok = set && gf_bounce_set_read(set, &source, &reading, NULL, &error) &&
                    compare_speeds(set, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    gf_bounce_set_free(set);
    return ok ? 0 : 1;
}
