#include "export/bounce_levels.h"
#include "core/text/number.h"
#include "report/escape.h"

static void write_level(gf_buffer *out, const gf_bounce_level *level)
{
    gf_buffer_add(out, "{\"name\": ");
    gf_put_json_string(out, level->name);
    gf_buffer_printf(out, ", \"field\": [%s, %s], \"bricks\": [",
                     gf_format_exact(level->field.x).text, gf_format_exact(level->field.y).text);
    for (size_t i = 0; i < level->brick_count; i++) {
        const gf_bounce_brick *brick = &level->bricks[i];
        gf_buffer_printf(out, "%s\n  {\"rect\": [%s, %s, %s, %s], \"hits\": %d%s}", i ? "," : "",
                         gf_format_exact(brick->low.x).text, gf_format_exact(brick->low.y).text,
                         gf_format_exact(brick->high.x).text, gf_format_exact(brick->high.y).text,
                         brick->hits, brick->yields_to_bonus ? ", \"yields_to_bonus\": true" : "");
    }
    gf_buffer_add(out, "\n]}");
}

bool gf_bounce_write_levels(FILE *stream, const gf_bounce_level *levels, size_t count,
                            gf_error *error)
{
    gf_buffer text = {0};
    gf_buffer_add(&text, count > 1 ? "{\"levels\": [\n" : "");
    for (size_t i = 0; i < count; i++) {
        gf_buffer_add(&text, i ? ",\n" : "");
        write_level(&text, &levels[i]);
    }
    fprintf(stream, "%s%s\n", gf_buffer_text(&text), count > 1 ? "\n]}" : "");
    const bool ok = !text.failed || gf_fail_memory(error);
    gf_buffer_free(&text);
    return ok;
}
