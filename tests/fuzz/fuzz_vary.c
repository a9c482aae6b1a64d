/* --vary, one axis to a line. A combination that the cursor calls valid is within range. */
#include "cli/settings/grid.h"
#include "fuzz/support.h"

static void walk(const gf_grid *grid, gf_settings *settings)
{
    gf_error error;
    gf_cursor cursor = {.settings = settings->record, .grid = grid};
    REQUIRE(grid->count >= 1 && grid->count <= GF_MAX_COMBINATIONS);
    for (int64_t part = 0; part <= 4; part++) {
        const int64_t combination = (grid->count - 1) * part / 4;
        gf_cursor_seek(&cursor, combination);
        if (part % 2 == 1 && combination + 1 < grid->count)
            gf_cursor_next(&cursor);
        REQUIRE(gf_cursor_label(&cursor).text[0] || grid->axis_count == 0);
        if (gf_cursor_check(&cursor, &error))
            REQUIRE(gf_fields_check(settings->fields, settings->record, &error));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_error error;
    gf_settings settings;
    gf_grid grid = {0};
    REQUIRE(gf_settings_init(&settings, &toy_tool, &error));
    split_lines(data, size, &settings.arena, &settings.query.vary);
    if (gf_grid_parse(&grid, &settings, &error))
        walk(&grid, &settings);
    gf_settings_free(&settings);
    return 0;
}
