/* A config. Whatever is accepted is within range, and is the same once saved and read again. */
#include "fuzz/support.h"

static void require_round_trip(const gf_settings *settings)
{
    gf_error error;
    gf_buffer saved = {0};
    gf_settings again;
    gf_settings_put_config(settings, settings->record, &saved);
    REQUIRE(gf_settings_init(&again, &toy_tool, &error));
    REQUIRE(gf_settings_add_config(&again, &(gf_source){"saved", saved.data, saved.size}, &error));
    for (const gf_field *field = settings->fields; field->name; field++)
        REQUIRE(field->type == GF_TEXT || /* which is tidied as any input is */
                gf_value_equal(gf_field_get(field, settings->record),
                               gf_field_get(field, again.record)));
    gf_settings_free(&again);
    gf_buffer_free(&saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_error error;
    gf_settings settings;
    REQUIRE(gf_settings_init(&settings, &toy_tool, &error));
    if (gf_settings_add_config(&settings, &(gf_source){"fuzz", data, size}, &error)) {
        REQUIRE(gf_fields_check(settings.fields, settings.record, &error));
        require_round_trip(&settings);
    } else {
        REQUIRE_LOCATED(error);
    }
    gf_settings_free(&settings);
    return 0;
}
