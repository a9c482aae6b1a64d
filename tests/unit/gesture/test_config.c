#include "unit/harness.h"

#include <gamefeel/gesture.h>

TEST(a_gesture_config_lies_over_its_preset_and_names_other_keys)
{
    gf_error error;
    gf_strings *strings = gf_strings_new();
    gf_findings *findings = gf_findings_new();
    gf_gesture_config config = gf_gesture_default_config();
    const gf_source source =
        text_source("{\"preset\": \"android\", \"double_tap_time\": \"250ms\", "
                    "\"regions\": \"fire=0,0,9,9\", \"dpi\": 420}");
    ASSERT_OK(gf_gesture_config_read(&source, &config, strings, findings, &error));
    ASSERT(config.tap_slop == 8 && config.double_tap_on_down && config.double_tap_time == 0.25 &&
               strcmp(config.regions, "fire=0,0,9,9") == 0,
           "a value was not read");
    ASSERT(gf_findings_count(findings, "unused-parameter") == 1, "dpi was not named");
    gf_findings_free(findings);
    gf_strings_free(strings);
}

TEST(a_gesture_preset_is_found_by_name_and_a_bad_config_changes_nothing)
{
    gf_error error;
    gf_gesture_config config = gf_gesture_default_config();
    const gf_source source = text_source("{\"tap_slop\": 5, \"tap_time\": -1}");
    ASSERT_OK(gf_gesture_preset("flutter", &config, NULL, &error));
    ASSERT_REFUSED(gf_gesture_config_read(&source, &config, NULL, NULL, &error), "tap_time");
    ASSERT_REFUSED(gf_gesture_preset("andriod", &config, NULL, &error), "android");
    ASSERT(config.tap_slop == 18, "tap_slop is not Flutter's");
}
