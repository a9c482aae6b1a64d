#include "unit/bounce/scene.h"

gf_bounce_config thrown(gf_vec2 position, gf_vec2 velocity)
{
    gf_bounce_config config = gf_bounce_defaults();
    config.position = position;
    config.velocity = velocity;
    config.radius = 0.25;
    config.floor = GF_BOUNCE_WALL_FLOOR;
    config.games = 1;
    return config;
}

static bool keep(void *context, const gf_bounce_contact *contact)
{
    recording *kept = context;
    kept->at[kept->count++] = *contact;
    return kept->count < MOST_CONTACTS;
}

recording traced(gf_bounce_config config, gf_bounce_level level)
{
    const gf_run run = gf_default_run();
    recording kept = {0};
    gf_error error;
    ASSERT_OK(gf_bounce_trace(&config, &level, &run, keep, &kept, &kept.path, &error));
    return kept;
}

gf_bounce_level default_wall(void)
{
    static gf_bounce_brick bricks[60];
    for (int row = 0; row < 6; row++)
        for (int column = 0; column < 10; column++)
            bricks[row * 10 + column] =
                (gf_bounce_brick){{column, 8 + 0.4 * row}, {column + 1, 8 + 0.4 * (row + 1)}, 1};
    return (gf_bounce_level){"", {10, 12}, bricks, GF_COUNT(bricks)};
}

gf_bounce_summary played(gf_bounce_config config, gf_bounce_level level)
{
    const gf_run run = gf_default_run();
    gf_bounce_summary summary;
    gf_error error;
    ASSERT_OK(gf_bounce_play(&config, &level, 1, &run, &summary, NULL, NULL, &error));
    return summary;
}

bool verify_finds(gf_bounce_config config, gf_bounce_level level, const char *code)
{
    gf_run run = gf_default_run();
    gf_bounce_review review;
    gf_error error;
    run.findings = gf_findings_new();
    config.games = 5;
    ASSERT_OK(gf_bounce_verify(&config, &level, 1, &run, &review, NULL, &error));
    const bool found = gf_findings_count(run.findings, code) > 0;
    gf_findings_free(run.findings);
    return found;
}

gf_bounce_level random_level(gf_random *random, gf_bounce_brick bricks[MOST_RANDOM_BRICKS])
{
    const double width = pow(10, gf_random_between(random, -1, 3.5));
    gf_bounce_level level = {"", {width, width * gf_random_between(random, 0.6, 1.5)}, bricks};
    const bool strewn = gf_random_chance(random, 0.4);
    const int columns = 1 + gf_random_below(random, gf_random_chance(random, 0.2) ? 150 : 16);
    const int rows =
        1 + gf_random_below(random, (int)gf_min_size(30, MOST_RANDOM_BRICKS / columns));
    const gf_vec2 cell = {width / columns, 0.7 * level.field.y / rows};
    const double floor = 0.2 * level.field.y, fill = gf_random_between(random, 0.1, 1);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            gf_bounce_brick brick = {{column * cell.x, floor + row * cell.y},
                                     {(column + 1) * cell.x, floor + (row + 1) * cell.y},
                                     gf_random_below(random, 5)};
            if (strewn) {
                brick.low.x += cell.x * gf_random_between(random, -1, 0.99);
                brick.low.y += cell.y * gf_random_between(random, 0, 0.99);
                brick.high.y += cell.y * gf_random_between(random, 0, 1);
            }
            if (gf_random_chance(random, strewn ? fill / 2 : fill))
                bricks[level.brick_count++] = brick;
        }
    return level;
}
