/* A command line, one argument to a line. Whatever is accepted is within range. */
#include "cli/settings/options.h"
#include "fuzz/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_error error;
    gf_settings settings;
    gf_options options;
    gf_texts arguments = {0};
    REQUIRE(gf_settings_init(&settings, &toy_tool, &error) && GF_PUSH(&arguments, "curve"));
    split_lines(data, size, &settings.arena, &arguments);
    REQUIRE(GF_PUSH(&arguments, NULL));

    if (gf_options_parse(&options, &settings, toy_tool.commands[0], (int)arguments.count - 1,
                         (char **)arguments.items, &error)) {
        options.configs.count = 0; /* no file may be opened */
        if (gf_options_apply(&options, &settings, &error))
            REQUIRE(gf_fields_check(settings.fields, settings.record, &error));
    }
    gf_options_free(&options);
    gf_settings_free(&settings);
    free(arguments.items);
    return 0;
}
