#include "fall/findings.h"

const gf_finding_type gf_fall_findings[GF_FALL_FINDING_COUNT + 1] = {
    [GF_FALL_FINDING_AMBIGUOUS_CONTACT] = {"ambiguous-contact", GF_ERROR,
                                           "A ray only touches a surface, so an engine may decide "
                                           "either way. In a lone trace, a warning."},
    [GF_FALL_FINDING_BAD_CHANNEL_SLOT] =
        {"bad-channel-slot", GF_WARNING,
         "A channel is declared on a slot that is not a project's to use, so it was skipped. A "
         "note for a slot that only newer engines have."},
    [GF_FALL_FINDING_BLOCKS_BY_DEFAULT] = {"blocks-by-default", GF_WARNING,
                                           "A preset that is made to be passed through blocks a "
                                           "custom channel, only by its default."},
    [GF_FALL_FINDING_BUTTON_UNUSED] =
        {"button-unused", GF_WARNING,
         "A replayed log presses hold or hard drop, which these rules do not have."},
    [GF_FALL_FINDING_CAPPED_GAMES] =
        {"capped-games", GF_NOTE,
         "Some games were stopped at the limit of lines, so the means are lower bounds."},
    [GF_FALL_FINDING_CHANNEL_ASSUMED] =
        {"channel-assumed", GF_WARNING,
         "The project has no TetriminoBlock channel and none was given, so Visibility was traced."},
    [GF_FALL_FINDING_CHANNEL_CLASH] =
        {"channel-clash", GF_WARNING,
         "Two channels share a name, or a slot, which the first keeps."},
    [GF_FALL_FINDING_DEFAULT_ONLY] =
        {"default-only", GF_NOTE,
         "Some presets answer a custom channel only through that channel's default."},
    [GF_FALL_FINDING_EDIT_IGNORED] =
        {"edit-ignored", GF_WARNING,
         "A preset is edited again, but Unreal applies only its first EditProfiles."},
    [GF_FALL_FINDING_ENDLESS_PIECE] =
        {"endless-piece", GF_WARNING,
         "Moves restart the lock delay without limit, so a piece can be kept alive for ever."},
    [GF_FALL_FINDING_FALLS_THROUGH] =
        {"falls-through", GF_ERROR, "A piece falls past the row where a plain grid would stop it."},
    [GF_FALL_FINDING_FLAT_CURVE] =
        {"flat-curve", GF_WARNING,
         "The fastest level of a gravity curve is hardly faster than the slowest."},
    [GF_FALL_FINDING_FLOOR_ASSUMED] =
        {"floor-assumed", GF_WARNING,
         "The scene has nothing solid under a piece, so a floor was laid below it."},
    [GF_FALL_FINDING_HALF_TURN_ASSUMED] = {"half-turn-assumed", GF_WARNING,
                                           "A replayed log presses the half turn, for which the "
                                           "rules have no kicks, so the piece turned in place."},
    [GF_FALL_FINDING_INPUTS_LEFT_OVER] = {"inputs-left-over", GF_WARNING,
                                          "The game topped out before its log ended. A note if the "
                                          "queue or the limit of lines ended it."},
    [GF_FALL_FINDING_KICK_DIFFERS] = {"kick-differs", GF_NOTE,
                                      "A kick table has tests that SRS does not, or lacks some."},
    [GF_FALL_FINDING_KICK_HARMLESS] =
        {"kick-harmless", GF_NOTE,
         "A kick differs from SRS, but changes no placement on any board."},
    [GF_FALL_FINDING_KICK_LAYOUT_ASSUMED] =
        {"kick-layout-assumed", GF_WARNING,
         "A kick table's rows have no names, are offsets, or leave out the turn in place. A note "
         "unless rows without names are unlike SRS."},
    [GF_FALL_FINDING_KICK_NOT_REVERSED] =
        {"kick-not-reversed", GF_WARNING,
         "The kicks of a turn are not the negation of those of the turn back, as SRS's are."},
    [GF_FALL_FINDING_KICK_WRONG_SIGN] = {"kick-wrong-sign", GF_WARNING,
                                         "A kick is SRS's, but for a sign."},
    [GF_FALL_FINDING_KICK_Y_FLIPPED] =
        {"kick-y-flipped", GF_WARNING,
         "A kick table is SRS's, but with its y axis the other way up."},
    [GF_FALL_FINDING_LEVELS_COLLAPSE] = {"levels-collapse", GF_WARNING,
                                         "Levels that were meant to differ fall at one speed."},
    [GF_FALL_FINDING_LEVEL_SLOWER] =
        {"level-slower", GF_WARNING,
         "A level of a gravity curve is slower than the one before it."},
    [GF_FALL_FINDING_LOG_TOO_SHORT] = {"log-too-short", GF_WARNING,
                                       "No row falls within the log of frame times."},
    [GF_FALL_FINDING_MISSING_PREFIX] =
        {"missing-prefix", GF_WARNING,
         "An INI entry has no '+', so the engine may let it replace another."},
    [GF_FALL_FINDING_NAMELESS_ENTRY] = {"nameless-entry", GF_WARNING,
                                        "An INI entry has no name, so it was skipped."},
    [GF_FALL_FINDING_NO_COLLISION_SECTION] =
        {"no-collision-section", GF_NOTE,
         "The INI file has no collision section, so only the engine's channels and presets apply."},
    [GF_FALL_FINDING_NO_ROOM] = {"no-room", GF_ERROR,
                                 "A piece would appear inside something solid, so it was not "
                                 "dropped. A note after the first piece."},
    [GF_FALL_FINDING_OFF_GRID] =
        {"off-grid", GF_NOTE,
         "The top of the ground lies between two rows, so a piece rests above it."},
    [GF_FALL_FINDING_PASSES_BY_DEFAULT] = {"passes-by-default", GF_WARNING,
                                           "A preset that blocks every built-in channel lets a "
                                           "custom one through, only by its default."},
    [GF_FALL_FINDING_PIECE_IN_FLIGHT] =
        {"piece-in-flight", GF_NOTE,
         "A replayed log ends while it is steering a piece, which is not on the final board."},
    [GF_FALL_FINDING_PRESET_ASSUMED] =
        {"preset-assumed", GF_WARNING,
         "The project has no FieldBlock preset, so one was made up for the floor or the blocks."},
    [GF_FALL_FINDING_PROFILE_REDEFINED] =
        {"profile-redefined", GF_NOTE,
         "A preset is defined again, differently. The later definition was taken to win."},
    [GF_FALL_FINDING_SELF_HIT] = {"self-hit", GF_ERROR,
                                  "A falling piece's rays hit its own blocks, so it never moves."},
    [GF_FALL_FINDING_SPAWN_BLOCKED] =
        {"spawn-blocked", GF_NOTE,
         "The board is in the way of the piece as it appears, so it has no placements."},
    [GF_FALL_FINDING_STARTS_INSIDE] =
        {"starts-inside", GF_NOTE,
         "A ray starts inside a box that blocks it, and so hits it at distance 0."},
    [GF_FALL_FINDING_STOPS_EARLY] =
        {"stops-early", GF_ERROR, "A piece stops above the row where a plain grid would stop it."},
    [GF_FALL_FINDING_TIED_HITS] =
        {"tied-hits", GF_NOTE,
         "Two boxes are equally near along a ray, and the engine promises no order."},
    [GF_FALL_FINDING_TIMER_CAPPED] =
        {"timer-capped", GF_WARNING,
         "The timer gives at most one row per frame, which is fewer than intended."},
    [GF_FALL_FINDING_TIMER_DRIFT] =
        {"timer-drift", GF_WARNING,
         "The real time per row differs from the intended by more than the limit."},
    [GF_FALL_FINDING_UNDECLARED_CHANNEL] = {"undeclared-channel", GF_WARNING,
                                            "A preset answers a channel that is not declared. A "
                                            "note for a spare slot that the editor left."},
    [GF_FALL_FINDING_UNKNOWN_FIELD] =
        {"unknown-field", GF_WARNING,
         "An INI entry has a field that its key does not take, so the field was skipped."},
    [GF_FALL_FINDING_UNKNOWN_KEY] =
        {"unknown-key", GF_WARNING,
         "A line of the collision section sets an unknown key, so it was skipped."},
    [GF_FALL_FINDING_UNKNOWN_OBJECT_TYPE] =
        {"unknown-object-type", GF_WARNING,
         "A preset's object type is no object channel, so Unreal deletes the preset. A note if it "
         "has none, and is WorldStatic."},
    [GF_FALL_FINDING_UNKNOWN_PROFILE] =
        {"unknown-profile", GF_WARNING,
         "EditProfiles names a preset that does not exist, so the edit was skipped."},
    [GF_FALL_FINDING_UNMATCHED_REMOVAL] =
        {"unmatched-removal", GF_NOTE,
         "A '-' line matches no entry exactly, so it removes nothing."},
};
