/* Writes a layout in our own JSON, as read_json.c reads it. */
#include "core/text/number.h"
#include "corridor/layout/layout.h"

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

static void put_triggers(gf_buffer *out, const gf_corridor_box *boxes, double scale)
{
    gf_buffer_add(out, ",\n    \"triggers\": {");
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        gf_buffer_printf(out, "%s\n      \"%s\": {\"center\": ", i > 0 ? "," : "",
                         gf_corridor_trigger_names[i]);
        put_pair(out, boxes[i].center, scale);
        gf_buffer_add(out, ", \"size\": ");
        put_pair(out, boxes[i].size, scale);
        gf_buffer_add(out, ", \"facing\": ");
        put_pair(out, boxes[i].facing, 1);
        gf_buffer_put(out, '}');
    }
    gf_buffer_add(out, "\n    }");
}

void gf_corridor_put_layout(gf_buffer *out, const gf_corridor_layout *layout, gf_length_unit unit)
{
    const double scale = gf_units_per_metre(unit);
    gf_buffer_printf(out, "{\n  \"units\": \"%s\",\n  \"main\": {", gf_length_unit_names[unit]);
    put_segment(out, &layout->main, scale);
    put_triggers(out, layout->triggers, scale);
    if (layout->stage_zone.count > 0) {
        gf_buffer_put(out, ',');
        put_points(out, "stage_zone", layout->stage_zone.points, layout->stage_zone.count, scale);
    }
    gf_buffer_add(out, "\n  },\n  \"sub\": {");
    put_segment(out, &layout->sub, scale);
    gf_buffer_add(out, "\n  }\n}\n");
}
