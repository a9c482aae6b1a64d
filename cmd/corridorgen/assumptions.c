/* What a verdict rests on. */
#include "warps.h"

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
    if (given->logic.pivot == GF_CORRIDOR_ON_PORTAL)
        gf_buffer_add(out, ", segments joined door to door");
    gf_buffer_printf(out, ", the %s machine.", gf_corridor_design_names[given->logic.machine]);
}

void put_warp_assumptions(gf_buffer *out, const gf_corridor_player *player)
{
    gf_buffer_printf(out,
                     "Assumed: a player of radius %s m at %s m/s, camera distance %s m, and a warp "
                     "that takes effect within %s m of its trigger, which is one frame's step.",
                     gf_format_rounded(player->player_radius, 4).text,
                     gf_format_rounded(player->player_speed, 4).text,
                     gf_format_rounded(player->camera_distance, 4).text,
                     gf_format_rounded(player->player_speed / player->fps, 3).text);
}
