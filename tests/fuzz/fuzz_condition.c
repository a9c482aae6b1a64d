/* The expressions of --check and --where, one to a line. A null satisfies none. */
#include "fuzz/support.h"
#include "report/condition.h"

static void test_on_every_field(const gf_condition *parsed, const gf_settings *settings)
{
    gf_error error;
    for (const gf_field *field = settings->fields; field->name; field++) {
        gf_condition condition = *parsed;
        const gf_value value = gf_field_get(field, settings->record);
        if (gf_condition_bind(&condition, field, &error))
            REQUIRE(!gf_condition_holds(&condition, value) || value.kind != GF_VALUE_NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_error error;
    gf_settings settings;
    gf_texts lines = {0};
    REQUIRE(gf_settings_init(&settings, &toy_tool, &error));
    split_lines(data, size, &settings.arena, &lines);
    for (size_t i = 0; i < lines.count && i < 8; i++) {
        gf_condition condition;
        if (gf_condition_parse(lines.items[i], &condition, &error))
            test_on_every_field(&condition, &settings);
    }
    free(lines.items);
    gf_settings_free(&settings);
    return 0;
}
