/* One game in progress: drawing stages from the pool, and keeping the count. */
#ifndef GF_CORRIDOR_GAME_GAME_H
#define GF_CORRIDOR_GAME_GAME_H

#include "core/math/random.h"
#include "input/columns/log_type.h"

#include <gamefeel/corridor.h>

enum { GF_CORRIDOR_CLEAN = -1 };

extern const gf_log_type gf_corridor_pool_log;

typedef struct {
    const gf_corridor_rules *rules;
    const gf_corridor_pool *pool; /* resolved */
    gf_random random;
    int count;     /* right answers in a row */
    int clean_run; /* clean corridors in a row */
    int anomaly;   /* in the present stage, or GF_CORRIDOR_CLEAN */
    bool found[GF_CORRIDOR_MAX_ANOMALIES];
} gf_corridor_game;

typedef enum { GF_CORRIDOR_WRONG, GF_CORRIDOR_RIGHT_ANSWER, GF_CORRIDOR_WON } gf_corridor_answer;

/* The pool with no automatic figure left, or the rules' own if `pool` is NULL. The caller frees
 * it. NULL if the rules or the pool are unsound. */
gf_corridor_pool *gf_corridor_resolve_pool(const gf_corridor_rules *rules,
                                           const gf_corridor_pool *pool, gf_error *error);

void gf_corridor_draw_stage(gf_corridor_game *game);

/* Draws whether the stage's anomaly catches the player, which resets the count. */
bool gf_corridor_is_caught(gf_corridor_game *game);

/* Scores the stage. A win starts the count again. */
gf_corridor_answer gf_corridor_judge(gf_corridor_game *game, bool turned_back);

/* The mean corridors in a game if each anomaly is drawn afresh from the whole pool; infinite if
 * the game cannot be won. */
double gf_corridor_expected_corridors(const gf_corridor_rules *rules, const gf_corridor_pool *pool);

/* Whether that is also the mean of the game as the rules have it. */
bool gf_corridor_expected_is_exact(const gf_corridor_rules *rules, const gf_corridor_pool *pool);

#endif
