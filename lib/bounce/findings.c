#include "bounce/findings.h"

const gf_finding_type gf_bounce_findings[GF_BOUNCE_FINDING_COUNT + 1] = {
    [GF_BOUNCE_FINDING_AMBIGUOUS_LAW] = {"ambiguous-law", GF_WARNING,
                                         "Another law fits the log about as well as the best."},
    [GF_BOUNCE_FINDING_ARRAYS_AS_LEVELS] =
        {"arrays-as-levels", GF_NOTE,
         "Source code holds several arrays of rows, and each was taken for a level."},
    [GF_BOUNCE_FINDING_BALL_ESCAPES] = {"ball-escapes", GF_ERROR,
                                        "Stepped collision code lets the ball out through a side "
                                        "or the top. A warning outside verify."},
    [GF_BOUNCE_FINDING_BALL_STICKS] = {"ball-sticks", GF_ERROR,
                                       "Stepped collision code leaves the ball jittering inside a "
                                       "wall or a brick. A warning outside verify."},
    [GF_BOUNCE_FINDING_BOUNCE_THRESHOLD] = {"bounce-threshold", GF_ERROR,
                                            "The engine swallows slow bounces. Milder unless a "
                                            "stated threshold leaves the ball level."},
    [GF_BOUNCE_FINDING_BRICK_LAYER_ASSUMED] =
        {"brick-layer-assumed", GF_NOTE,
         "A Tiled map's only layer is taken for bricks. A warning if a layer of bricks is hidden, "
         "or has tiles that were left out."},
    [GF_BOUNCE_FINDING_BRICK_SIZE_ASSUMED] =
        {"brick-size-assumed", GF_NOTE,
         "Tile objects in a Tiled map have no size, so it was taken from their tile and spacing."},
    [GF_BOUNCE_FINDING_CAPPED_GAMES] =
        {"capped-games", GF_WARNING,
         "Games were stopped unfinished, at max_time or the limit on contacts."},
    [GF_BOUNCE_FINDING_CELLS_ASSUMED] = {"cells-assumed", GF_WARNING,
                                         "The cells could be characters or whole words. A note "
                                         "where characters are far more likely."},
    [GF_BOUNCE_FINDING_DOUBLE_FLIP] = {"double-flip", GF_ERROR,
                                       "Stepped collision code reverses the ball twice in one "
                                       "frame, so it goes on. A warning outside verify."},
    [GF_BOUNCE_FINDING_ENDLESS_CYCLE] = {"endless-cycle", GF_ERROR,
                                         "The ball repeats one path for ever, with bricks still "
                                         "standing. A warning outside verify."},
    [GF_BOUNCE_FINDING_FIRST_LEVEL] = {"first-level", GF_NOTE,
                                       "Only the first level of a set was traced."},
    [GF_BOUNCE_FINDING_LEGEND_ASSUMED] = {"legend-assumed", GF_WARNING,
                                          "A default meaning may not suit the level: 1 as solid, "
                                          "or a token as a brick. Often a note."},
    [GF_BOUNCE_FINDING_LEVEL_BALL] =
        {"level-ball", GF_ERROR,
         "The paddle can send the ball level, and it never comes back. A warning outside verify."},
    [GF_BOUNCE_FINDING_LEVEL_STRETCHED] =
        {"level-stretched", GF_NOTE,
         "A level was stretched from its own size to that of the field."},
    [GF_BOUNCE_FINDING_LONG_WAIT] =
        {"long-wait", GF_WARNING,
         "One game in 200 waits a minute for a ball that is nearly level. A note if that is rarer, "
         "or in play if the average game waits 20 s."},
    [GF_BOUNCE_FINDING_MAX_OFFSET_ASSUMED] =
        {"max-offset-assumed", GF_NOTE,
         "The log shows only the law's slope, so max_offset is taken as its widest hit."},
    [GF_BOUNCE_FINDING_MIRROR_ASSUMED] =
        {"mirror-assumed", GF_WARNING,
         "The offset does not steer the ball, but the log cannot test the mirror law."},
    [GF_BOUNCE_FINDING_NO_BRICKS] = {"no-bricks", GF_WARNING,
                                     "A level has no brick that can be broken."},
    [GF_BOUNCE_FINDING_NOT_SIMULATED] =
        {"not-simulated", GF_NOTE, "A level holds things that are not simulated, such as bonuses."},
    [GF_BOUNCE_FINDING_OFFSET_REVERSED] =
        {"offset-reversed", GF_NOTE,
         "A positive offset in the log sends the ball left, so its sign was reversed."},
    [GF_BOUNCE_FINDING_POOR_FIT] = {"poor-fit", GF_WARNING,
                                    "The best law differs from the log by over 3 degrees (rms)."},
    [GF_BOUNCE_FINDING_RAGGED_ROW] =
        {"ragged-row", GF_WARNING,
         "A row of a grid has more or fewer cells than the grid is wide."},
    [GF_BOUNCE_FINDING_SCALE_MISMATCH] =
        {"scale-mismatch", GF_WARNING,
         "The field, the paddle and max_offset do not seem to be in one unit."},
    [GF_BOUNCE_FINDING_SHALLOW_ANGLE] =
        {"shallow-angle", GF_WARNING,
         "The paddle or the serve can send the ball within 10 degrees of level."},
    [GF_BOUNCE_FINDING_SPEED_WITHOUT_CORRECTIONS] =
        {"speed-without-corrections", GF_NOTE,
         "The speed is varied, but the player is no more accurate with a slow ball."},
    [GF_BOUNCE_FINDING_TEMPLATE_UNREAD] =
        {"template-unread", GF_WARNING,
         "Objects in a Tiled map that may be bricks come from templates, which are not read."},
    [GF_BOUNCE_FINDING_TILESET_MISSING] = {"tileset-missing", GF_WARNING,
                                           "A Tiled map names a tileset whose file was not found."},
    [GF_BOUNCE_FINDING_TUNNELLING] =
        {"tunnelling", GF_ERROR,
         "In one fixed step the ball can pass through the paddle or a brick."},
    [GF_BOUNCE_FINDING_UNREACHABLE_BRICK] =
        {"unreachable-brick", GF_ERROR,
         "The ball has no way to a brick. A warning outside "
         "verify, or if there is a way that no game found or that a bonus opens."},
    [GF_BOUNCE_FINDING_VERTICAL_LOOP] =
        {"vertical-loop", GF_WARNING,
         "A ball that falls straight onto the paddle can go straight up again."},
    [GF_BOUNCE_FINDING_Y_DOWN] =
        {"y-down", GF_NOTE, "In the log vy is negative, so y is taken to point down the screen."},
};
