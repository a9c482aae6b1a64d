#include "bounce/analysis/faults.h"
#include "bounce/findings.h"
#include "bounce/law.h"
#include "core/text/short_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

gf_bounce_level_label gf_bounce_label_of(const gf_bounce_level *levels, size_t count, size_t index)
{
    gf_bounce_level_label label = {.number =
                                       levels[index].number ? levels[index].number : index + 1};
    const char *name = levels[index].name;
    const bool in_set = count > 1 || label.number > 1;
    if (in_set && name && *name)
        snprintf(label.prefix, sizeof label.prefix, "Level %zu (%.60s): ", label.number, name);
    else if (in_set)
        snprintf(label.prefix, sizeof label.prefix, "Level %zu: ", label.number);
    return label;
}

void gf_bounce_label_error(const gf_bounce_level_label *label, gf_error *error)
{
    if (*label->prefix)
        gf_error_prefix(error, "level %zu", label->number);
}

gf_bounce_brick_list gf_bounce_list_unflagged(const gf_bounce_level *level, const bool *flags)
{
    enum { NAMED = 8 };
    gf_bounce_brick_list list = {0};
    size_t used = 0;
    for (size_t i = 0; i < level->brick_count; i++) {
        if (flags[i] || level->bricks[i].hits == 0)
            continue;
        if (list.count++ == 0)
            list.first = i;
        if (list.count <= NAMED)
            used += (size_t)snprintf(list.text + used, sizeof list.text - used, "%sbrick%zu",
                                     used ? ", " : "", i);
    }
    if (list.count > NAMED)
        snprintf(list.text + used, sizeof list.text - used, " and %zu more", list.count - NAMED);
    return list;
}

static bool is_in_field(const gf_bounce_brick *brick, gf_vec2 field)
{
    return brick->high.x > 0 && brick->low.x < field.x && brick->high.y > 0 &&
           brick->low.y < field.y;
}

/* Whether every brick can be reached once those that yield to a bonus are gone. */
static bool opens_with_bonus(const gf_bounce_court *court)
{
    gf_bounce_level level = *court->level;
    gf_bounce_brick *bricks = calloc(level.brick_count + 1, sizeof *bricks);
    bool yields = false;
    for (size_t i = 0; bricks && i < level.brick_count; i++) {
        bricks[i] = level.bricks[i];
        bricks[i].hits += bricks[i].yields_to_bonus;
        yields |= bricks[i].yields_to_bonus;
    }
    level.bricks = bricks;
    gf_bounce_court opened = {0};
    gf_error ignored;
    bool opens = yields && gf_bounce_court_open(&opened, &court->config, &level, &ignored);
    for (size_t i = 0; opens && i < level.brick_count; i++)
        opens = court->level->bricks[i].hits == 0 || opened.reachable[i];
    gf_bounce_court_close(&opened);
    free(bricks);
    return opens;
}

static void check_walled_off(const gf_bounce_court *court, const gf_bounce_level_label *label,
                             gf_severity severity, gf_findings *findings)
{
    const gf_bounce_brick_list list = gf_bounce_list_unflagged(court->level, court->reachable);
    if (list.count == 0)
        return;
    const gf_bounce_brick *first = &court->level->bricks[list.first];
    const gf_vec2 centre = gf_vec2_lerp(first->low, first->high, 0.5);
    gf_short_text remedy = {"Move the bricks into the field, or enlarge it."};
    const bool needs_bonus = opens_with_bonus(court);
    if (needs_bonus)
        remedy =
            gf_format_short("If a player can miss that bonus, open a gap in the solid bricks.");
    else if (is_in_field(first, court->level->field))
        remedy = gf_format_short(
            "Open a gap wider than %.4g in the solid bricks, unless a bonus is the way in.",
            2 * court->config.radius);
    gf_findings_add(
        findings,
        gf_with_severity(GF_BOUNCE_FINDING(UNREACHABLE_BRICK), needs_bonus ? GF_WARNING : severity),
        GF_EVIDENCE(GF_FIGURE("level", label->number), GF_FIGURE("unreachable", list.count),
                    GF_WORD("bricks", list.text), GF_FIGURE("x", centre.x),
                    GF_FIGURE("y", centre.y), GF_FIGURE("radius", court->config.radius)),
        "%sA ball of radius %.4g has no way to %s (at %.4g,%.4g), so the level cannot be "
        "cleared%s.\n%s",
        label->prefix, court->config.radius, list.text, centre.x, centre.y,
        needs_bonus ? " without its bonus" : "", remedy.text);
}

static const char *loop_remedy(const gf_bounce_config *config, gf_vec2 velocity)
{
    if (config->bounce_threshold > 0 && (velocity.x == 0 || velocity.y == 0))
        return "The bounce threshold turns a glancing ball along the surface; set "
               "`bounce_threshold=0`.";
    return velocity.y == 0 ? "Keep the ball off level with `min_slope_deg=10`."
                           : "Turn the ball a little when it has hit no brick for a while.";
}

static void check_loops(const gf_bounce_court *court, const gf_bounce_tally *tally,
                        const gf_bounce_level_label *label, gf_severity severity,
                        gf_findings *findings)
{
    const gf_bounce_final_state *loop = &tally->examples[GF_BOUNCE_IN_A_LOOP];
    const gf_vec2 at = loop->ball.position, velocity = loop->ball.velocity;
    const int64_t looped = tally->outcomes[GF_BOUNCE_IN_A_LOOP];
    if (looped > 0)
        gf_findings_add(
            findings, gf_with_severity(GF_BOUNCE_FINDING(ENDLESS_CYCLE), severity),
            GF_EVIDENCE(GF_FIGURE("level", label->number), GF_FIGURE("games", looped),
                        GF_FIGURE("t", loop->t), GF_FIGURE("period", loop->period),
                        GF_FIGURE("x", at.x), GF_FIGURE("y", at.y), GF_FIGURE("vx", velocity.x),
                        GF_FIGURE("vy", velocity.y), GF_FIGURE("bricks_left", loop->bricks_left)),
            "%sIn %" PRId64 " of %" PRId64 " games the ball repeats one path for ever, with "
            "bricks still standing. The first such loop passes %.4g,%.4g every %.4g s.\n%s",
            label->prefix, looped, tally->games, at.x, at.y, loop->period,
            loop_remedy(&court->config, velocity));
    else if (!court->paddle_reachable && court->config.floor == GF_BOUNCE_OPEN_FLOOR)
        gf_findings_add(
            findings, gf_with_severity(GF_BOUNCE_FINDING(ENDLESS_CYCLE), severity),
            GF_EVIDENCE(GF_FIGURE("level", label->number), GF_FIGURE("x", court->config.position.x),
                        GF_FIGURE("y", court->config.position.y)),
            "%sSolid bricks shut the ball in where it is served, so it never comes down to the "
            "paddle.\nServe from another position.",
            label->prefix);
}

static void check_capped(const gf_bounce_court *court, const gf_bounce_tally *tally,
                         const gf_bounce_level_label *label, gf_findings *findings)
{
    const int64_t capped = tally->outcomes[GF_BOUNCE_CAPPED];
    if (capped == 0)
        return;
    const gf_bounce_final_state *first = &tally->examples[GF_BOUNCE_CAPPED];
    const double slope_deg = fabs(90 - fabs(gf_bounce_angle_deg(first->ball.velocity)));
    gf_findings_add(
        findings, GF_BOUNCE_FINDING(CAPPED_GAMES),
        GF_EVIDENCE(GF_FIGURE("level", label->number), GF_FIGURE("games", capped),
                    GF_FIGURE("max_time", court->config.max_time),
                    GF_FIGURE("bricks_left", first->bricks_left),
                    GF_FIGURE("slope_deg", slope_deg)),
        "%s%" PRId64 " of %" PRId64 " games were stopped unfinished. The first had %" PRId64
        " of its bricks left at %s, and a ball %.2g degrees from level.\n%s",
        label->prefix, capped, tally->games, first->bricks_left,
        first->t > court->config.max_time ? "`max_time`" : "the limit on contacts", slope_deg,
        slope_deg < 1 ? "Keep the ball off level with `min_slope_deg=10`."
                      : "Look for bricks that are hard to hit, or raise `max_time`.");
}

void gf_bounce_check_level_faults(const gf_bounce_court *court, const gf_bounce_tally *tally,
                                  const gf_bounce_level_label *label, gf_severity severity,
                                  gf_findings *findings)
{
    if (court->census.destructible == 0)
        gf_findings_add(
            findings, GF_BOUNCE_FINDING(NO_BRICKS),
            GF_EVIDENCE(GF_FIGURE("level", label->number), GF_FIGURE("solid", court->census.solid)),
            "%sNo brick can be broken, so every game is cleared at once.\n"
            "Check the level's notation: hits of 0 is solid, and so is a 1 in a grid of integers "
            "unless `legend` or `grid_numbers` says otherwise.",
            label->prefix);
    check_walled_off(court, label, severity, findings);
    check_loops(court, tally, label, severity, findings);
    check_capped(court, tally, label, findings);
}
