/* Makes the shortest corridor for a player, walks it, writes it, and proves a warp loop too. */
#include <gamefeel/corridor.h>

#include <stdio.h>

static bool print_spawn(void *context, const gf_corridor_event *event)
{
    (void)context;
    if (event->event == GF_CORRIDOR_SPAWNED)
        printf("%6.2f s: %s at (%g, %g) m\n", event->t, event->segment, event->position.x,
               event->position.y);
    return true;
}

static bool stream(gf_corridor_config given, bool *clean, gf_error *error)
{
    gf_corridor_layout layout;
    gf_corridor_walk_result walked;
    const gf_corridor_walk_config config = {.layout = &layout,
                                            .player = &given.player,
                                            .logic = &given.logic,
                                            .rules = &given.rules,
                                            .on_event = print_spawn};
    given.walker.script = "FB";
    if (!gf_corridor_solve(&given.shape, &given.player, error) ||
        !gf_corridor_build(&given.shape, &layout, error) ||
        !gf_corridor_walk(&config, &given.walker, NULL, &walked, error))
        return false;
    *clean = walked.clean;

    char *json = gf_corridor_write(&layout, error);
    if (!json)
        return false;
    fputs(json, stdout);
    gf_corridor_text_free(json);
    return true;
}

static bool warp(const gf_corridor_player *player, gf_corridor_warp_proof *proof, gf_error *error)
{
    gf_corridor_shape shape = gf_corridor_default_shape();
    gf_corridor_warp_layout loop;
    return gf_corridor_solve_warps(&shape, player, error) &&
           gf_corridor_build_warps(&shape, &loop, error) &&
           gf_corridor_verify_warps(&loop, player, NULL, proof, error);
}

int main(void)
{
    gf_corridor_config config = gf_corridor_default_config();
    gf_corridor_warp_proof proof;
    gf_error error;
    bool clean;
    config.player.player_speed = 5;
    if (!gf_corridor_preset("first-person", &config, NULL, &error) ||
        !stream(config, &clean, &error) || !warp(&config.player, &proof, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    printf("The warp loop is safe up to %g m/s.\n", proof.max_player_speed);
    return clean && proof.passed ? 0 : 1;
}
