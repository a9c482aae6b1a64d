#include "bounce/warnings.h"
#include "bounce/findings.h"
#include "bounce/law.h"
#include "core/common_findings.h"
#include "core/text/number.h"

void gf_bounce_check_unused(const gf_bounce_config *config, gf_findings *findings)
{
    const struct {
        const char *name;
        bool is_given;
        gf_bounce_law law;
    } parameters[] = {
        {"zone_angles_deg", config->zone_angles_deg.count > 0, GF_BOUNCE_ZONES},
        {"table", config->table.count > 0, GF_BOUNCE_TABLE},
        {"steer", !isnan(config->steer), GF_BOUNCE_BLEND},
    };
    for (size_t i = 0; i < GF_COUNT(parameters); i++)
        if (parameters[i].is_given && parameters[i].law != config->law)
            gf_findings_add(findings, GF_FINDING(UNUSED_PARAMETER),
                            GF_EVIDENCE(GF_WORD("parameter", parameters[i].name)),
                            "The %s law does not use %s.\nTo use it, set `law=%s`.",
                            gf_bounce_law_names[config->law], parameters[i].name,
                            gf_bounce_law_names[parameters[i].law]);
    if (config->speedup_bricks.count > 0 && config->speedup_percent == 0)
        gf_findings_add(findings, GF_FINDING(UNUSED_PARAMETER),
                        GF_EVIDENCE(GF_WORD("parameter", "speedup_bricks")),
                        "Each speed-up at `speedup_bricks` adds nothing.\nSet `speedup_percent`.");
}

void gf_bounce_check_law_scale(const gf_bounce_config *config, gf_findings *findings)
{
    const double reach = gf_bounce_reach(config);
    if (config->law != GF_BOUNCE_MIRROR && config->max_offset > 5 * reach)
        gf_findings_add(
            findings, GF_BOUNCE_FINDING(SCALE_MISMATCH),
            GF_EVIDENCE(GF_FIGURE("max_offset", config->max_offset), GF_FIGURE("reach", reach)),
            "max_offset is %g, but on a paddle of %g the offset reaches only %g.\n"
            "Give `paddle_width` and `field` in the unit of `max_offset`.",
            config->max_offset, config->paddle_width, reach);
}

void gf_bounce_check_scale(const gf_bounce_config *config, const gf_bounce_level *level,
                           gf_findings *findings)
{
    if (config->floor == GF_BOUNCE_WALL_FLOOR)
        return;
    gf_bounce_check_law_scale(config, findings);
    const double percent = 100 * config->paddle_width / level->field.x;
    if (percent < 2)
        gf_findings_add(
            findings, GF_BOUNCE_FINDING(SCALE_MISMATCH),
            GF_EVIDENCE(GF_FIGURE("paddle_width", config->paddle_width),
                        GF_FIGURE("width", level->field.x)),
            "A paddle of %g covers only %.2g %% of a field that is %g wide.\n"
            "Give sizes and speeds in the level's unit, or set `field` to stretch the level.",
            config->paddle_width, percent, level->field.x);
}

void gf_bounce_warn_level_ball(const gf_bounce_config *config, double offset, gf_severity severity,
                               gf_findings *findings)
{
    const double reach = fmax(gf_bounce_reach(config), fabs(offset));
    if (config->law != GF_BOUNCE_ACOS) {
        gf_findings_add(
            findings, gf_with_severity(GF_BOUNCE_FINDING(LEVEL_BALL), severity),
            GF_EVIDENCE(GF_FIGURE("offset", offset), GF_FIGURE("reach", reach)),
            "At an offset of %.4g the %s law sends the ball level, and it never comes back.\n"
            "Set `max_angle_deg` to 75 or less.",
            offset, gf_bounce_law_names[config->law]);
        return;
    }
    const double cure =
        gf_round_to(gf_bounce_safe_max_offset(config) * reach / gf_bounce_reach(config), 6);
    gf_findings_add(
        findings, gf_with_severity(GF_BOUNCE_FINDING(LEVEL_BALL), severity),
        GF_EVIDENCE(GF_FIGURE("reach", reach), GF_FIGURE("max_offset", config->max_offset),
                    GF_FIGURE("suggested_max_offset", cure),
                    GF_FIGURE("paddle_percent", 100 * (1 - config->max_offset / reach)),
                    GF_FIGURE("level_speed", config->speed * reach / config->max_offset)),
        "The offset reaches %g, and max_offset is %g. From there on acos gives no climb (its NaN "
        "is patched to 0): the ball goes level, at up to %.4g, and never comes back.\n"
        "Set `max_offset=%g`, which is 1.05 times the greatest offset.",
        reach, config->max_offset, config->speed * reach / config->max_offset, cure);
}
