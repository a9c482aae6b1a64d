/* Presets and configs through the library, against reports that the tool wrote. */
#include "core/text/short_text.h"
#include "corridor/layout/shape.h"
#include "input/json/json.h"
#include "unit/corridor/support.h"

static void assert_gives(gf_corridor_config config, const cJSON *results)
{
    gf_error error;
    gf_corridor_layout layout;
    gf_corridor_proof proof;
    ASSERT_OK(gf_corridor_solve(&config.shape, &config.player, &error));
    ASSERT_OK(gf_corridor_build(&config.shape, &layout, &error));
    ASSERT_OK(gf_corridor_verify(&layout, &config.player, &config.logic, NULL, &proof, &error));
    ASSERT_NEAR(gf_corridor_shape_length(&config.shape),
                gf_json_member(results, "length")->valuedouble, 1e-6);
    ASSERT(proof.passed == (bool)cJSON_IsTrue(gf_json_member(results, "passed")),
           "another verdict");
}

TEST(each_corridor_preset_and_report_gives_what_the_tool_gave)
{
    static const char *const presets[] = {"classic", "first-person", "third-person"};
    gf_error error;
    for (size_t i = 0; i < GF_COUNT(presets); i++) {
        const gf_short_text path =
            gf_format_short("tests/data/corridorgen/reports/%s.json", presets[i]);
        const gf_source report = {path.text};
        gf_json json = {0};
        gf_corridor_config named = gf_corridor_default_config(), saved = named;
        named.player.load_time = 0.7;
        named.shape.width = 2.5;
        ASSERT_OK(gf_json_load(&report, &json, &error));
        ASSERT_OK(gf_corridor_preset(presets[i], &named, NULL, &error));
        ASSERT_OK(gf_corridor_config_read(&report, &saved, NULL, NULL, &error));
        assert_gives(named, gf_json_member(json.root, "results"));
        assert_gives(saved, gf_json_member(json.root, "results"));
        gf_json_free(&json);
    }
}

TEST(a_corridor_config_reaches_every_struct_and_names_other_keys)
{
    gf_error error;
    gf_strings *strings = gf_strings_new();
    gf_findings *findings = gf_findings_new();
    gf_corridor_config config = gf_corridor_default_config();
    const gf_source source = text_source("{\"preset\": \"third-person\", \"load_time\": \"250ms\", "
                                         "\"pivot\": \"portal\", \"jog\": 9,"
                                         " \"goal\": 5, \"games\": 70, \"engine\": \"unity\", "
                                         "\"script\": \"FB\", \"layout\": \"a\"}");
    ASSERT_OK(gf_corridor_config_read(&source, &config, strings, findings, &error));
    ASSERT(config.player.camera_distance == 4 && config.player.load_time == 0.25 &&
               config.logic.pivot == GF_CORRIDOR_ON_PORTAL && config.shape.jog == 9 &&
               config.rules.goal == 5 && config.trials.games == 70 &&
               config.axes.engine == GF_CORRIDOR_UNITY && strcmp(config.walker.script, "FB") == 0,
           "a value was not read");
    ASSERT(gf_findings_count(findings, "unused-parameter") == 1, "layout was not named");
    gf_findings_free(findings);
    gf_strings_free(strings);
}

TEST(a_bad_corridor_config_changes_nothing)
{
    gf_error error;
    gf_corridor_config config = gf_corridor_default_config();
    const gf_source source = text_source("{\"goal\": 5, \"width\": -1}");
    ASSERT_REFUSED(gf_corridor_config_read(&source, &config, NULL, NULL, &error), "width");
    ASSERT_REFUSED(gf_corridor_preset("first-persn", &config, NULL, &error), "first-person");
    ASSERT(config.rules.goal == gf_corridor_default_rules().goal, "goal was changed");
}
