/* Presets and config files, through the installed header. */
#include "unit/pd/support.h"

static gf_source text(const char *json)
{
    return (gf_source){"config.json", json, strlen(json)};
}

TEST(a_config_file_lies_over_a_preset)
{
    gf_pd_config config = gf_pd_default_config();
    gf_findings *findings = gf_findings_new();
    gf_error error;
    const gf_source good = text("{\"frequency\": 2, \"clearance\": 1}"),
                    bad = text("{\"kd\": 1, \"mass\": -1}");
    ASSERT_OK(gf_pd_preset("hover-robot", &config, NULL, &error));
    ASSERT_OK(gf_pd_config_read(&good, &config, NULL, findings, &error));
    ck_assert(!gf_pd_config_read(&bad, &config, NULL, NULL, &error));
    ck_assert(config.engine == GF_PD_UNREAL && config.kd == 25);
    ASSERT_NEAR(stability_of(config).kp, 16 * M_PI * M_PI, 1e-9);
    ck_assert_int_eq(gf_findings_count(findings, "unused-parameter"), 1);
    gf_findings_free(findings);
}

TEST(a_hover_preset_fills_both_structs)
{
    gf_pd_config config = gf_pd_default_config();
    gf_pd_hover_config hover = gf_pd_default_hover_config();
    gf_strings *strings = gf_strings_new();
    gf_pd_hover_result result;
    gf_error error;
    ASSERT_OK(gf_pd_hover_preset("hover-car", &config, &hover, strings, &error));
    ASSERT_OK(gf_pd_simulate_hover(&config, &hover, NULL, NULL, NULL, &result, &error));
    ASSERT_NEAR(result.rest_clearance, 0.8, 1e-6);
    ASSERT_NEAR(result.kp, 800 * pow(2 * M_PI * 1.25, 2) / 4, 1e-6);
    gf_strings_free(strings);
}
