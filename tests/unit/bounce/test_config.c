#include "unit/harness.h"

#include <gamefeel/bounce.h>

TEST(a_preset_in_pixels_brings_its_field)
{
    gf_error error;
    gf_bounce_config config = gf_bounce_default_config();
    gf_bounce_reading reading = gf_bounce_default_reading();
    gf_bounce_set *set = gf_bounce_set_new();
    size_t count;
    ASSERT_OK(gf_bounce_preset("phaser", &config, &reading, NULL, &error));
    ASSERT_OK(gf_bounce_set_read(set, NULL, &reading, NULL, &error));
    const gf_bounce_level *wall = gf_bounce_set_levels(set, &count);
    ASSERT_OK(gf_bounce_resolve(&config, wall, &error));
    ASSERT(wall->field.x == 800, "the field is %g wide", wall->field.x);
    /* In that game, vx is ten times the offset. */
    ASSERT_NEAR(gf_bounce_hit(&config, (gf_bounce_impact){20, {0, -300}}).x, 200, 1e-9);
    gf_bounce_set_free(set);
}

TEST(a_bounce_config_reaches_both_structs_or_changes_nothing)
{
    gf_error error;
    gf_strings *strings = gf_strings_new();
    gf_findings *findings = gf_findings_new();
    gf_bounce_config config = gf_bounce_default_config();
    gf_bounce_reading reading = gf_bounce_default_reading();
    const gf_source saved =
                        text_source("{\"lives\": 5, \"legend\": \"H=2\", \"brick_size\": [4, 2]}"),
                    bad = text_source("{\"lives\": 7, \"field\": [-1, 2]}");
    ASSERT_OK(gf_bounce_config_read(&saved, &config, NULL, NULL, findings, &error));
    ASSERT(gf_findings_count(findings, "unused-parameter") == 2, "two keys had nowhere to go");
    ASSERT_OK(gf_bounce_config_read(&saved, &config, &reading, strings, NULL, &error));
    ASSERT_REFUSED(gf_bounce_config_read(&bad, &config, &reading, strings, NULL, &error), "field");
    ASSERT(config.lives == 5 && strcmp(reading.legend, "H=2") == 0 && reading.brick_size.y == 2,
           "a value was not read");
    gf_findings_free(findings);
    gf_strings_free(strings);
}
