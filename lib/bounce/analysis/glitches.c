#include "bounce/analysis/glitches.h"
#include "bounce/config.h"
#include "bounce/findings.h"
#include "core/text/number.h"
#include "core/text/short_text.h"

#include <inttypes.h>

static const struct {
    int finding;
    const char *what, *cure;
} glitches[] = {
    [GF_BOUNCE_DOUBLE_FLIP] =
        {GF_BOUNCE_FINDING_DOUBLE_FLIP,
         "overlaps two things in one frame, is reversed by each, and ploughs on",
         "Respond to one brick in a frame, and turn the ball away from it"},
    [GF_BOUNCE_BALL_STICKS] = {GF_BOUNCE_FINDING_BALL_STICKS,
                               "stays inside a wall or a brick, and is hit again in every frame",
                               "Push the ball out, and turn it away from the surface instead of "
                               "negating its velocity"},
    [GF_BOUNCE_BALL_ESCAPES] = {GF_BOUNCE_FINDING_BALL_ESCAPES,
                                "goes through a wall and out of the field",
                                "Test every wall in every frame, and put the ball back inside it"},
};

static gf_finding_type type_of(gf_bounce_glitch glitch, gf_severity severity)
{
    return gf_with_severity(gf_bounce_findings[glitches[glitch].finding], severity);
}

static gf_short_text cure_of(const gf_bounce_config *config, gf_bounce_glitch glitch)
{
    if (config->collision == GF_BOUNCE_MIN_OVERLAP)
        return gf_format_short("Raise `fps`, or use continuous collision detection.");
    return gf_format_short("%s: `collision=min-overlap`.", glitches[glitch].cure);
}

void gf_bounce_warn_glitch(const gf_bounce_config *config, const gf_bounce_contact *contact,
                           gf_findings *findings)
{
    gf_findings_add(findings, type_of(contact->glitch, GF_WARNING),
                    GF_EVIDENCE(GF_FIGURE("t", contact->t), GF_FIGURE("x", contact->position.x),
                                GF_FIGURE("y", contact->position.y)),
                    "At %.4g s, at %.4g,%.4g, the ball %s.\n%s", contact->t, contact->position.x,
                    contact->position.y, glitches[contact->glitch].what,
                    cure_of(config, contact->glitch).text);
}

/* ---- A start that shows it on the whole wall */

static gf_vec2 rounded(gf_vec2 value)
{
    return (gf_vec2){gf_round_to(value.x, 6), gf_round_to(value.y, 6)};
}

static bool is_not_yet(void *context, const gf_bounce_contact *contact)
{
    gf_bounce_glitch *sought = context;
    *sought = contact->glitch == *sought ? GF_BOUNCE_NO_GLITCH : *sought;
    return *sought != GF_BOUNCE_NO_GLITCH;
}

/* Starts two frames before the ball's approach. If the glitch comes again, `config` is that trace.
 */
static bool replays(gf_bounce_config *config, const gf_bounce_court *court, gf_bounce_glitch glitch,
                    const gf_bounce_sighting *seen)
{
    const gf_vec2 back = gf_vec2_scale(seen->approach.velocity, 2 * court->config.dt);
    config->position = rounded(gf_vec2_sub(seen->approach.position, back));
    config->velocity = rounded(seen->approach.velocity);
    config->serve_angle_deg = GF_AUTO;
    config->paddle_x = gf_round_to(seen->paddle_x, 6);
    config->contacts = seen->contacts_since_approach + 2;
    gf_bounce_path path;
    gf_error ignored; /* the start may be inside a brick that had been broken */
    return gf_bounce_trace(config, court->level, NULL, is_not_yet, &glitch, &path, &ignored) &&
           glitch == GF_BOUNCE_NO_GLITCH;
}

static void report(const gf_bounce_config *given, const gf_bounce_court *court,
                   const gf_bounce_tally *tally, gf_bounce_glitch glitch,
                   const gf_bounce_level_label *label, gf_severity severity, const gf_run *run)
{
    const gf_bounce_sighting *sightings = tally->sightings[glitch];
    const size_t count = gf_min_size((size_t)tally->glitched_games[glitch], GF_BOUNCE_SIGHTINGS);
    gf_bounce_config start = *given;
    bool found = false;
    for (size_t i = 0; !found && i < count; i++)
        found = replays(&start, court, glitch, &sightings[i]);

    gf_buffer how = {0};
    if (*label->prefix)
        gf_buffer_printf(&how, "`level=%zu` ", label->number);
    if (found) {
        gf_buffer_printf(&how, "`position=%g,%g` `velocity=%g,%g` `paddle_x=%g`", start.position.x,
                         start.position.y, start.velocity.x, start.velocity.y, start.paddle_x);
    } else {
        start.position = start.velocity = (gf_vec2){GF_NULL, GF_NULL};
        start.paddle_x = GF_NULL;
        start.contacts = sightings->contacts;
        gf_buffer_printf(&how, "`player=%s` `game=%" PRId64 "`",
                         gf_bounce_player_names[court->config.player], sightings->game);
    }
    gf_findings_add(
        run->findings, type_of(glitch, severity),
        GF_EVIDENCE(GF_FIGURE("level", label->number),
                    GF_FIGURE("games", tally->glitched_games[glitch]),
                    GF_FIGURE("x", start.position.x), GF_FIGURE("y", start.position.y),
                    GF_FIGURE("vx", start.velocity.x), GF_FIGURE("vy", start.velocity.y),
                    GF_FIGURE("paddle_x", start.paddle_x),
                    GF_FIGURE("game", found ? GF_NULL : (double)sightings->game),
                    GF_FIGURE("contacts", start.contacts), GF_FIGURE("fps", court->config.fps)),
        "%sIn %" PRId64 " of %" PRId64 " games the ball %s. To see it, trace the same design with "
        "%s `contacts=%" PRId64 "`\n%s",
        label->prefix, tally->glitched_games[glitch], tally->games, glitches[glitch].what,
        gf_buffer_text(&how), start.contacts, cure_of(given, glitch).text);
    gf_buffer_free(&how);
}

void gf_bounce_check_glitches(const gf_bounce_config *given, const gf_bounce_court *court,
                              const gf_bounce_tally *tally, const gf_bounce_level_label *label,
                              gf_severity severity, const gf_run *run)
{
    for (int glitch = GF_BOUNCE_DOUBLE_FLIP; run->findings && glitch < GF_BOUNCE_GLITCH_COUNT;
         glitch++)
        if (tally->glitched_games[glitch] > 0)
            report(given, court, tally, (gf_bounce_glitch)glitch, label, severity, run);
}
