/* Settings that are allowed, but are unlikely to be what was meant. */
#include "bouncecalc.h"
#include "core/common_findings.h"

void find_unused_settings(gf_call *call)
{
    const gf_bounce_config *game = &((const settings *)call->settings)->game;
    const struct {
        const char *name;
        bool is_given;
        gf_bounce_law law;
    } own[] = {
        {"zone_angles_deg", game->zone_angles_deg.count > 0, GF_BOUNCE_ZONES},
        {"table", game->table.count > 0, GF_BOUNCE_TABLE},
        {"steer", !isnan(game->steer), GF_BOUNCE_BLEND},
    };
    for (size_t i = 0; i < GF_COUNT(own); i++)
        if (own[i].is_given && own[i].law != game->law)
            gf_findings_add(call->run.findings, GF_FINDING(UNUSED_PARAMETER),
                            GF_EVIDENCE(GF_WORD("parameter", own[i].name)),
                            "The %s law does not use %s.\nTo use it, set law to %s.",
                            gf_bounce_law_names[game->law], own[i].name,
                            gf_bounce_law_names[own[i].law]);
}

void find_wrong_law_scale(gf_call *call, const gf_bounce_config *game)
{
    const double reach = gf_bounce_reach(game);
    if (game->law != GF_BOUNCE_MIRROR && game->max_offset > 5 * reach)
        gf_find(call->run.findings, GF_WARNING, "scale-mismatch",
                GF_EVIDENCE(GF_FIGURE("max_offset", game->max_offset), GF_FIGURE("reach", reach)),
                "max_offset is %g, but on a paddle of %g the offset reaches only %g.\n"
                "Give paddle_width and field in the unit of max_offset.",
                game->max_offset, game->paddle_width, reach);
}

void find_wrong_scale(gf_call *call, const gf_bounce_config *game, const gf_bounce_level *level)
{
    if (game->floor == GF_BOUNCE_WALL_FLOOR)
        return;
    find_wrong_law_scale(call, game);
    const double percent = 100 * game->paddle_width / level->field.x;
    if (percent < 2)
        gf_find(call->run.findings, GF_WARNING, "scale-mismatch",
                GF_EVIDENCE(GF_FIGURE("paddle_width", game->paddle_width),
                            GF_FIGURE("width", level->field.x)),
                "A paddle of %g covers only %.2g %% of a field that is %g wide.\n"
                "Give sizes and speeds in the level's unit, or set field to stretch the level.",
                game->paddle_width, percent, level->field.x);
}
