/* Preparing, writing and reading layouts. */
#include "unit/corridor/support.h"

TEST(a_layout_filled_in_by_hand_is_checked)
{
    gf_corridor_layout layout = default_layout();
    gf_error error;
    layout.sub.outline.points[2].x = NAN;
    ASSERT_REFUSED(gf_corridor_prepare(&layout, &error), "sub.polygon");
    layout = default_layout();
    layout.main.exit = layout.main.entry;
    ASSERT_REFUSED(gf_corridor_prepare(&layout, &error), "separate openings");
    const gf_corridor_shape open = gf_corridor_default_shape();
    ASSERT_REFUSED(gf_corridor_build(&open, &layout, &error), "is open");
}

TEST(a_written_layout_reads_back_the_same_in_either_unit)
{
    for (int trial = 0; trial < 20; trial++) {
        gf_corridor_layout layout = default_layout(), copy;
        turn_layout(&layout, trial);
        gf_buffer text = {0};
        gf_error error;
        gf_corridor_put_layout(&text, &layout, trial % 2 ? GF_CENTIMETRES : GF_METRES);
        ASSERT_OK(
            gf_corridor_read(&(gf_source){"written", text.data, text.size}, &copy, NULL, &error));
        gf_buffer_free(&text);

        ASSERT(copy.main.outline.count == layout.main.outline.count, "the main has other points");
        for (size_t i = 0; i < layout.main.outline.count; i++)
            ASSERT_NEAR(
                gf_vec2_distance(copy.main.outline.points[i], layout.main.outline.points[i]), 0,
                1e-9);
        ASSERT_NEAR(gf_vec2_distance(copy.sub.exit.left, layout.sub.exit.left), 0, 1e-9);
        for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
            ASSERT_NEAR(gf_vec2_distance(copy.triggers[i].center, layout.triggers[i].center), 0,
                        1e-9);
            ASSERT_NEAR(gf_vec2_distance(copy.triggers[i].size, layout.triggers[i].size), 0, 1e-9);
        }
    }
}
