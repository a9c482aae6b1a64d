#include "report/output.h"
#include "report/plot/gnuplot.h"
#include "report/plot/plot_labels.h"
#include "report/plot/plot_model.h"
#include "unit/harness.h"

TEST(a_long_series_is_thinned_and_keeps_its_ends_and_spikes)
{
    enum { POINTS = 1000000, SPIKE = 123457 };
    gf_plot *plot = gf_plot_new();
    gf_series *series = gf_panel_series(gf_plot_panel(plot, "", "", ""), GF_LINE, GF_BLUE, NULL);
    for (int i = 0; i < POINTS; i++)
        gf_series_add(series, i, i == SPIKE ? 9 : sin(i));

    size_t kept = 0;
    double last = -1, spike_at = 0;
    for (size_t i = 0; i < series->buckets.count; i++) {
        gf_plot_point points[4];
        const size_t count = gf_bucket_points(&series->buckets.items[i], points);
        for (size_t j = 0; j < count; j++, kept++) {
            ASSERT(kept > 0 ? points[j].x > last : points[j].x == 0, "point %zu is astray", kept);
            last = points[j].x;
            spike_at = points[j].y == 9 ? last : spike_at;
        }
    }
    ck_assert_uint_lt(kept, 20000);
    ck_assert(spike_at == SPIKE && last == POINTS - 1);
    gf_plot_free(plot);
}

TEST(drawing_on_no_panel_does_nothing)
{
    gf_series *series = gf_panel_series(NULL, GF_LINE, GF_BLUE, "a");
    gf_series_add(series, 1, 2);
    gf_panel_rule(NULL, GF_X_AXIS, 1, GF_RED, "b");
    gf_panel_cell(NULL, (gf_vec2){0, 0}, (gf_vec2){1, 1}, 1, "c");
    ck_assert(!series && !gf_panel_heat_map(NULL, 2, 2, (gf_vec2){0, 0}, (gf_vec2){1, 1}, "d"));
}

TEST(a_label_reaches_gnuplot_as_letters_and_escapes)
{
    gf_plot *plot = gf_plot_new();
    gf_plot_panel(plot, "`a` \"1\n", "", "");
    gf_buffer script = {0};
    gf_gnuplot_script(plot, GF_SVG, false, &script);
    ck_assert_ptr_nonnull(strstr(script.data, "set title \"\\140a\\140 \\042\\061\\077\"\n"));
    gf_buffer_free(&script);
    gf_plot_free(plot);
}

TEST(labels_at_one_place_take_turns_round_it_and_stay_inside)
{
    gf_label_room room = {{80, 20}};
    gf_label_spot spots[9];
    size_t placed = 0;
    while (placed < GF_COUNT(spots) &&
           gf_label_place(&room, &(gf_vec2){40, 10}, 1, 12, &spots[placed]))
        placed++;
    ck_assert_uint_eq(placed, 8);
    for (size_t i = 0; i < placed; i++)
        for (size_t j = 0; j < i; j++)
            ck_assert(spots[i].offset.x != spots[j].offset.x ||
                      spots[i].offset.y != spots[j].offset.y);

    ck_assert(gf_label_place(&room, &(gf_vec2){80, 0}, 1, 12, spots));
    ck_assert(spots->offset.x < 0 && spots->offset.y > 0);
}

TEST(a_label_goes_to_the_side_and_the_end_that_are_free_of_data)
{
    const gf_vec2 ends[] = {{80, 10}, {0, 10}};
    gf_label_room room = {{80, 20}};
    gf_label_spot spot;
    gf_label_avoid(&room, (gf_vec2){0, 9.2}, (gf_vec2){80, 9.2});
    gf_label_avoid(&room, (gf_vec2){40, 10.8}, (gf_vec2){90, 10.8});
    ck_assert(gf_label_place(&room, ends, GF_COUNT(ends), 12, &spot));
    ck_assert(spot.anchor.x == 0 && spot.offset.x > 0 && spot.offset.y == 0.8);
}

TEST(ticks_slant_only_when_they_would_overlap)
{
    for (int count = 3; count <= 30; count += 27) {
        gf_plot *plot = gf_plot_new();
        for (int i = 0; i < count; i++)
            gf_panel_tick(gf_plot_panel(plot, "", "", ""), GF_X_AXIS, i, "WorldDynamic");
        gf_buffer script = {0};
        gf_gnuplot_script(plot, GF_PNG, false, &script);
        ck_assert((strstr(script.data, "rotate by") != NULL) == (count == 30));
        gf_buffer_free(&script);
        gf_plot_free(plot);
    }
}

static void assert_drawn(gf_plot *plot, const char *what)
{
    gf_error error;
    gf_output_handle_signals();
    for (int format = GF_SVG; format <= GF_TERMINAL; format += GF_TERMINAL) {
        gf_buffer picture = {0};
        ASSERT(gf_plot_render(plot, (gf_picture_format)format, NULL, &picture, &error), "%s: %s",
               what, error.message);
        gf_buffer_free(&picture);
    }
    gf_plot_free(plot);
}

/* gnuplot refuses an empty, flat or endless range, so it must never be given one. */
TEST(degenerate_data_is_drawn)
{
    static const double pairs[][2] = {{NAN, NAN},       {0, 0},           {5, 5},   {-1e308, 1e308},
                                      {1e-320, 2e-320}, {1e15, 1e15 + 1}, {-2, -1}, {1e-90, 1e90}};
    static const unsigned options[] = {0, GF_LOG_X | GF_LOG_Y, GF_EQUAL_AXES | GF_Y_DOWN};
    for (size_t i = 0; i < GF_COUNT(pairs); i++) {
        gf_plot *plot = gf_plot_new();
        const double a = pairs[i][0], b = pairs[i][1];
        for (size_t j = 0; j < GF_COUNT(options); j++) {
            gf_panel *panel = gf_plot_panel(plot, gf_format_short("%zu", j).text, "x", "y");
            gf_panel_options(panel, options[j]);
            for (int style = GF_LINE; style <= GF_AREA; style++)
                gf_series_add_polygon(gf_panel_series(panel, (gf_style)style, GF_RED, "series"),
                                      (gf_vec2[]){{a, a}, {b, b}}, 2);
            gf_panel_rule(panel, GF_X_AXIS, a, GF_GREY, "rule");
            gf_panel_band(panel, GF_Y_AXIS, a, b, GF_GREY);
            gf_panel_cell(panel, (gf_vec2){a, a}, (gf_vec2){b, b}, a, "cell");
        }
        gf_panel *map = gf_plot_panel(plot, "map", "x", "y");
        double *cells = gf_panel_heat_map(map, 2, 2, (gf_vec2){0, 0}, (gf_vec2){1, 1}, "z");
        cells[0] = a;
        cells[3] = b;
        assert_drawn(plot, gf_format_short("%g to %g", a, b).text);
    }
}
