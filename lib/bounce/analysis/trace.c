/* The path of one ball, from contact to contact. */
#include "bounce/analysis/glitches.h"
#include "bounce/findings.h"
#include "bounce/game/game.h"
#include "bounce/law.h"
#include "bounce/warnings.h"

/* A loop is a fault only if it keeps the ball from something. */
static void warn_loop(const gf_bounce_game *game, gf_findings *findings)
{
    if (game->bricks_left == 0)
        return;
    gf_findings_add(findings, gf_with_severity(GF_BOUNCE_FINDING(ENDLESS_CYCLE), GF_WARNING),
                    GF_EVIDENCE(GF_FIGURE("t", game->cycle.t),
                                GF_FIGURE("period", game->t - game->cycle.t),
                                GF_FIGURE("bricks_left", game->bricks_left)),
                    "By %.4g s the ball is in a loop of %.4g s, with bricks still standing.\n"
                    "Turn the ball a little when it has hit no brick for a while.",
                    game->cycle.t, game->t - game->cycle.t);
}

static void warn_at_rest(const gf_bounce_game *game, gf_findings *findings)
{
    const double threshold = game->court->config.bounce_threshold;
    gf_findings_add(findings, gf_with_severity(GF_BOUNCE_FINDING(BOUNCE_THRESHOLD), GF_WARNING),
                    GF_EVIDENCE(GF_FIGURE("t", game->t), GF_FIGURE("bounce_threshold", threshold)),
                    "At %.4g s the bounce threshold of %g takes the last of the ball's speed.\n"
                    "Set the engine's threshold to 0.",
                    game->t, threshold);
}

static void follow_ball(gf_bounce_game *game, gf_findings *findings, gf_bounce_visit *visit,
                        void *context, gf_bounce_path *path)
{
    const gf_bounce_config *config = &game->court->config;
    gf_bounce_contact contact;
    while (path->contacts < config->contacts && !path->lost) {
        const gf_bounce_state state = gf_bounce_game_step(game, &contact);
        if (state == GF_BOUNCE_AT_REST) {
            warn_at_rest(game, findings);
            return;
        }
        if (state == GF_BOUNCE_LOOPING && !path->looped)
            warn_loop(game, findings);
        if (contact.surface == GF_BOUNCE_PADDLE && contact.velocity.y == 0)
            gf_bounce_warn_level_ball(config, contact.offset, GF_WARNING, findings);
        if (contact.glitch != GF_BOUNCE_NO_GLITCH)
            gf_bounce_warn_glitch(config, &contact, findings);
        path->contacts++;
        path->paddle_hits += contact.surface == GF_BOUNCE_PADDLE;
        path->bricks_broken += contact.broke;
        path->looped |= state == GF_BOUNCE_LOOPING;
        path->escaped = state == GF_BOUNCE_ESCAPED;
        path->lost = path->escaped || (state == GF_BOUNCE_LOST && config->game == 0);
        if (state == GF_BOUNCE_LOST && config->game > 0)
            gf_bounce_game_serve(game);
        if (visit && !visit(context, &contact))
            return;
    }
}

bool gf_bounce_trace(const gf_bounce_config *config, const gf_bounce_level *level,
                     const gf_run *run, gf_bounce_visit *visit, void *context, gf_bounce_path *path,
                     gf_error *error)
{
    const gf_run used = run ? *run : gf_default_run();
    gf_bounce_court court;
    gf_bounce_game game = {0};
    const bool ok = gf_bounce_court_open(&court, config, level, error) &&
                    (gf_bounce_game_open(&game, &court) || gf_fail_memory(error));
    if (ok) {
        gf_bounce_game_start(&game,
                             gf_random_stream(used.seed, config->game > 0 ? config->game - 1 : 0));
        if (!isnan(config->velocity.x) && config->game == 0)
            game.ball.velocity = config->velocity; /* as given, whatever `speed` is */
        if (!isnan(config->paddle_x) || config->paddle_vx != 0)
            gf_bounce_game_script(&game, gf_or_default(config->paddle_x, level->field.x / 2),
                                  config->paddle_vx);
        *path = (gf_bounce_path){game.ball.position, game.ball.velocity};
        follow_ball(&game, used.findings, visit, context, path);
        path->duration = game.t;
        path->bricks_left = game.bricks_left;
    }
    gf_bounce_game_close(&game);
    gf_bounce_court_close(&court);
    return ok;
}
