/* What the commands share in reading their settings and files. */
#include "corridorgen.h"

#include <stdlib.h>

bool load_layout(gf_call *call, const gf_source *file, gf_corridor_layout *layout, gf_error *error)
{
    const gf_source named = {((const settings *)call->settings)->layout};
    return gf_corridor_read(file || !named.name ? file : &named, layout, call->run.findings, error);
}

bool load_pool(gf_call *call, const gf_source *file, gf_corridor_pool **pool, gf_error *error)
{
    const gf_source named = {((const settings *)call->settings)->pool};
    *pool = NULL;
    if (!file && !named.name)
        return true;
    *pool = malloc(sizeof **pool);
    return *pool ? gf_corridor_read_pool(file ? file : &named, *pool, call->run.findings, error)
                 : gf_fail_memory(error);
}

void resolve_settings(gf_call *call, settings resolved)
{
    resolved.axes.units = gf_corridor_length_unit(resolved.axes);
    gf_report_unit(call->report, "length", gf_length_unit_names[resolved.axes.units]);
    gf_call_resolved(call, &resolved);
}

void put_assumptions(gf_buffer *out, const settings *given)
{
    const gf_corridor_player *player = &given->player;
    gf_buffer_printf(
        out, "Assumed: %s player (radius %s m) at %s m/s, camera distance %s m, load time %s s",
        given->logic.obedient       ? "an obedient"
        : player->player_radius > 0 ? "a round"
                                    : "a point",
        gf_format_rounded(player->player_radius, 4).text,
        gf_format_rounded(player->player_speed, 4).text,
        gf_format_rounded(player->camera_distance, 4).text,
        gf_format_rounded(player->load_time, 4).text);
    if (player->unload_time > 0)
        gf_buffer_printf(out, ", unload time %s s", gf_format_rounded(player->unload_time, 4).text);
    gf_buffer_printf(out, ", the %s machine.", gf_corridor_design_names[given->logic.machine]);
}
