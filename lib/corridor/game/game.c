#include "corridor/game/game.h"

#include <string.h>

static double weight_left(const gf_corridor_game *game)
{
    double total = 0;
    for (size_t i = 0; i < game->pool->count; i++)
        total += game->found[i] ? 0 : game->pool->anomalies[i].weight;
    return total;
}

static int draw_anomaly(gf_corridor_game *game)
{
    double total = weight_left(game);
    if (total == 0) { /* all were found, so all return */
        memset(game->found, 0, game->pool->count);
        total = weight_left(game);
    }
    double mark = gf_random_unit(&game->random) * total;
    int drawn = 0;
    for (size_t i = 0; i < game->pool->count && mark >= 0; i++) {
        if (game->found[i] || game->pool->anomalies[i].weight == 0)
            continue;
        drawn = (int)i;
        mark -= game->pool->anomalies[i].weight;
    }
    return drawn;
}

void gf_corridor_draw_stage(gf_corridor_game *game)
{
    const bool anomalous = gf_random_chance(&game->random, game->rules->anomaly_rate) ||
                           game->clean_run >= game->rules->force_after;
    game->anomaly = anomalous ? draw_anomaly(game) : GF_CORRIDOR_CLEAN;
    game->clean_run = anomalous ? 0 : game->clean_run + 1;
}

bool gf_corridor_is_caught(gf_corridor_game *game)
{
    const bool caught =
        game->anomaly != GF_CORRIDOR_CLEAN &&
        gf_random_chance(&game->random, game->pool->anomalies[game->anomaly].caught_rate);
    if (caught)
        game->count = 0;
    return caught;
}

gf_corridor_answer gf_corridor_judge(gf_corridor_game *game, bool turned_back)
{
    const gf_corridor_rules *rules = game->rules;
    const bool anomalous = game->anomaly != GF_CORRIDOR_CLEAN;
    if (turned_back != anomalous) {
        game->count = 0;
        return GF_CORRIDOR_WRONG;
    }
    if (anomalous)
        game->found[game->anomaly] = !rules->repeats;

    const bool at_gate = game->count == rules->goal;
    game->count += !at_gate;
    const bool wins = rules->final_gate ? at_gate && !anomalous : game->count >= rules->goal;
    if (!wins)
        return GF_CORRIDOR_RIGHT_ANSWER;
    game->count = 0;
    return GF_CORRIDOR_WON;
}
