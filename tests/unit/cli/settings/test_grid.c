#include "cli/settings/grid.h"
#include "unit/harness.h"

typedef struct {
    gf_common common;
    double a;
    int b;
    gf_vec2 c;
} record;

static const gf_field fields[] = {
    {GF_FIELD(record, a), .initial = "1", GF_RANGE(0, 10)},
    {GF_FIELD(record, b), .initial = "1", GF_RANGE(0, 10)},
    {GF_FIELD(record, c), .initial = "7,8", GF_RANGE(0, 10)},
    {0},
};
static const gf_tool tool = {"test", "", sizeof(record), (const gf_section[]){{"", fields}, {0}},
                             (const gf_command *const[]){NULL}};

static gf_settings settings;
static gf_grid grid;

static void parse_grid(const char *const *axes)
{
    gf_error error;
    ASSERT_OK(gf_settings_init(&settings, &tool, &error));
    for (; *axes; axes++)
        ck_assert(GF_PUSH(&settings.query.vary, *axes));
    ASSERT_OK(gf_grid_parse(&grid, &settings, &error));
}

TEST(stepping_and_seeking_agree_with_nested_loops)
{
    parse_grid((const char *[]){"a=0:12:4", "seed=5", "c.y=1,2", "b=9:11:3", NULL});
    ck_assert_int_eq(grid.count, 24);
    record stepped = *(record *)settings.record, sought = stepped;
    gf_cursor step = {&stepped, .grid = &grid}, seek = {&sought, .grid = &grid};
    gf_cursor_seek(&step, 0);
    for (int i = 0; i < 24; i++, gf_cursor_next(&step)) {
        gf_cursor_seek(&seek, i);
        const int a = i / 6 * 4, y = i / 3 % 2 + 1, b = i % 3 + 9;
        ck_assert(stepped.a == a && stepped.b == b && stepped.c.x == 7 && stepped.c.y == y);
        ck_assert(sought.a == a && sought.b == b && sought.c.y == y && sought.common.seed == 5);
        ck_assert_uint_eq(step.invalid, (a > 10) + 8 * (b > 10));
        ck_assert_uint_eq(seek.invalid, step.invalid);
        ck_assert_int_eq((step.changed & gf_cursor_axes(&step, "a")) != 0, i % 6 == 0);
    }
    gf_settings_free(&settings);
}

TEST(a_range_too_long_to_tabulate_keeps_its_ends_and_its_spacing)
{
    parse_grid((const char *[]){"a=0.1:10:10000001:log", NULL});
    ASSERT_NEAR(gf_grid_value(grid.axes, 0).real, 0.1, 0);
    ASSERT_NEAR(gf_grid_value(grid.axes, 5000000).real, 1, 1e-14);
    ASSERT_NEAR(gf_grid_value(grid.axes, 10000000).real, 10, 0);
    gf_settings_free(&settings);
}
