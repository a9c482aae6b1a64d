/* Writes a layout in our own JSON, as read_json.c reads it. */
#include "core/text/number.h"
#include "corridor/layout/layout.h"

#include <stdlib.h>

static void put_pair(gf_buffer *out, gf_vec2 pair, double scale)
{
    /* Twelve digits drop the noise of scaling, and keep all that verify can tell apart. */
    gf_buffer_printf(out, "[%s, %s]", gf_format_exact(gf_round_to(pair.x * scale, 12) + 0.0).text,
                     gf_format_exact(gf_round_to(pair.y * scale, 12) + 0.0).text);
}

static void put_points(gf_buffer *out, const char *key, const gf_vec2 *points, size_t count,
                       double scale)
{
    gf_buffer_printf(out, "\n    \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        gf_buffer_add(out, i == 0 ? "" : i % 4 == 0 ? ",\n      " : ", ");
        put_pair(out, points[i], scale);
    }
    gf_buffer_put(out, ']');
}

static void put_segment(gf_buffer *out, const gf_corridor_segment *segment, double scale)
{
    put_points(out, "polygon", segment->outline.points, segment->outline.count, scale);
    gf_buffer_put(out, ',');
    put_points(out, "entry", (gf_vec2[]){segment->entry.right, segment->entry.left}, 2, scale);
    gf_buffer_put(out, ',');
    put_points(out, "exit", (gf_vec2[]){segment->exit.right, segment->exit.left}, 2, scale);
}

static void put_zone(gf_buffer *out, const gf_corridor_polygon *zone, double scale)
{
    if (zone->count == 0)
        return;
    gf_buffer_put(out, ',');
    put_points(out, "stage_zone", zone->points, zone->count, scale);
}

static void put_box(gf_buffer *out, const gf_corridor_box *box, double scale)
{
    gf_buffer_add(out, "{\"center\": ");
    put_pair(out, box->center, scale);
    gf_buffer_add(out, ", \"size\": ");
    put_pair(out, box->size, scale);
    gf_buffer_add(out, ", \"facing\": ");
    put_pair(out, box->facing, 1);
    gf_buffer_put(out, '}');
}

static void put_triggers(gf_buffer *out, const gf_corridor_box *boxes, double scale)
{
    gf_buffer_add(out, ",\n    \"triggers\": {");
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        gf_buffer_printf(out, "%s\n      \"%s\": ", i > 0 ? "," : "", gf_corridor_trigger_names[i]);
        put_box(out, &boxes[i], scale);
    }
    gf_buffer_add(out, "\n    }");
}

void gf_corridor_put_layout(gf_buffer *out, const gf_corridor_layout *layout, gf_length_unit unit)
{
    const double scale = gf_units_per_metre(unit);
    gf_buffer_printf(out, "{\n  \"units\": \"%s\",\n  \"main\": {", gf_length_unit_names[unit]);
    put_segment(out, &layout->main, scale);
    put_triggers(out, layout->triggers, scale);
    put_zone(out, &layout->stage_zone, scale);
    gf_buffer_add(out, "\n  },\n  \"sub\": {");
    put_segment(out, &layout->sub, scale);
    gf_buffer_add(out, "\n  }\n}\n");
}

void gf_corridor_put_warps(gf_buffer *out, const gf_corridor_warp_layout *layout,
                           gf_length_unit unit)
{
    const double scale = gf_units_per_metre(unit);
    gf_buffer_printf(out, "{\n  \"units\": \"%s\",\n  \"floor\": {", gf_length_unit_names[unit]);
    put_points(out, "polygon", layout->floor.points, layout->floor.count, scale);
    put_zone(out, &layout->stage_zone, scale);
    gf_buffer_add(out, "\n  },\n  \"warps\": [");
    for (size_t i = 0; i < layout->warp_count; i++) {
        gf_buffer_printf(out, "%s\n    {\"trigger\": ", i > 0 ? "," : "");
        put_box(out, &layout->warps[i].trigger, scale);
        gf_buffer_add(out, ",\n     \"shift\": ");
        put_pair(out, layout->warps[i].shift, scale);
        gf_buffer_printf(out, ", \"turn_deg\": %s}",
                         gf_format_exact(layout->warps[i].turn_deg).text);
    }
    gf_buffer_add(out, "\n  ]\n}\n");
}

static char *hand_over(gf_buffer *text, gf_error *error)
{
    if (!text->failed)
        return text->data;
    gf_buffer_free(text);
    (void)gf_fail_memory(error);
    return NULL;
}

char *gf_corridor_write(const gf_corridor_layout *layout, gf_error *error)
{
    gf_corridor_layout prepared = *layout;
    gf_buffer text = {0};
    if (!gf_corridor_prepare(&prepared, error))
        return NULL;
    gf_corridor_put_layout(&text, &prepared, GF_METRES);
    return hand_over(&text, error);
}

char *gf_corridor_write_warps(const gf_corridor_warp_layout *layout, gf_error *error)
{
    gf_corridor_warp_layout prepared = *layout;
    gf_buffer text = {0};
    if (!gf_corridor_prepare_warps(&prepared, error))
        return NULL;
    gf_corridor_put_warps(&text, &prepared, GF_METRES);
    return hand_over(&text, error);
}

void gf_corridor_text_free(char *text)
{
    free(text);
}
