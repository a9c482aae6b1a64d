#include "corridor/findings.h"

const gf_finding_type gf_corridor_findings[GF_CORRIDOR_FINDING_COUNT + 1] = {
    [GF_CORRIDOR_FINDING_CAMERA_PEEKS_AT_STAGE] =
        {"camera-peeks-at-stage", GF_WARNING,
         "A camera swung ahead of the player can see the anomaly zone before Start is passed."},
    [GF_CORRIDOR_FINDING_CAPPED_GAMES] =
        {"capped-games", GF_WARNING,
         "Some games were stopped at max_corridors, so the means are too low."},
    [GF_CORRIDOR_FINDING_DOUBLE_VERDICT] = {"double-verdict", GF_ERROR,
                                            "The machine judges one stage twice."},
    [GF_CORRIDOR_FINDING_DRESSING_ASYMMETRIC] =
        {"dressing-asymmetric", GF_WARNING,
         "Something stands in the sub that the sub turned 180 degrees does not have."},
    [GF_CORRIDOR_FINDING_DRESSING_INTRUDES] =
        {"dressing-intrudes", GF_WARNING,
         "A mesh of one segment stands in another, where it may be seen to come and go."},
    [GF_CORRIDOR_FINDING_FASTER_THAN_ASSUMED] =
        {"faster-than-assumed", GF_NOTE, "The recorded player moves faster than player_speed."},
    [GF_CORRIDOR_FINDING_FLOAT32_SEAMS] =
        {"float32-seams", GF_WARNING,
         "The walk goes so far from the origin that 32-bit positions can open seams."},
    [GF_CORRIDOR_FINDING_FLOOR_GAP] =
        {"floor-gap", GF_WARNING,
         "A mesh has no floor in part of the corridor, and assume_floor filled it."},
    [GF_CORRIDOR_FINDING_FLOOR_MISSING] = {"floor-missing", GF_ERROR,
                                           "The player walks onto a segment that is not there."},
    [GF_CORRIDOR_FINDING_FLOOR_REMOVED] =
        {"floor-removed", GF_ERROR, "The machine removes the segment that the player stands on."},
    [GF_CORRIDOR_FINDING_FUTILE_GAMES] =
        {"futile-games", GF_WARNING,
         "Most games would reach max_corridors, so only a few were played."},
    [GF_CORRIDOR_FINDING_HOLE_IGNORED] =
        {"hole-ignored", GF_NOTE,
         "A pillar in a layout is taken to hide nothing, which only makes the proof stricter."},
    [GF_CORRIDOR_FINDING_IGNORED_COLUMN] = {"ignored-column", GF_NOTE,
                                            "A column of the pool is not one that is read."},
    [GF_CORRIDOR_FINDING_IGNORED_OBJECT] = {"ignored-object", GF_NOTE,
                                            "An object in a Tiled map is no part of the layout."},
    [GF_CORRIDOR_FINDING_LATE_FOR_FRONT] =
        {"late-for-front", GF_ERROR,
         "The player can reach Front before the sub beyond it has loaded."},
    [GF_CORRIDOR_FINDING_LATE_FOR_SUB_ENTRY] =
        {"late-for-sub-entry", GF_ERROR,
         "The player can enter the sub before the next main has loaded."},
    [GF_CORRIDOR_FINDING_LATE_REMOVAL_VISIBLE] =
        {"late-removal-visible", GF_ERROR,
         "A segment takes so long to unload that the player can see it vanish."},
    [GF_CORRIDOR_FINDING_LATE_SPAWN_VISIBLE] =
        {"late-spawn-visible", GF_ERROR,
         "A segment takes so long to load that the player can see it appear."},
    [GF_CORRIDOR_FINDING_LAYOUT_UNSOUND] =
        {"layout-unsound", GF_WARNING,
         "The layout fails verify, so another player may see what this one did not."},
    [GF_CORRIDOR_FINDING_LEAK] =
        {"leak", GF_ERROR,
         "The machine loses its handle to a live segment, which can then never be removed."},
    [GF_CORRIDOR_FINDING_LOG_DIFFERS] = {"log-differs", GF_ERROR,
                                         "The game's spawn log differs from the walk's events."},
    [GF_CORRIDOR_FINDING_LOG_WITHOUT_REMOVALS] =
        {"log-without-removals", GF_NOTE,
         "The spawn log has no removals, so only its spawns were compared."},
    [GF_CORRIDOR_FINDING_MESH_SIMPLIFIED] =
        {"mesh-simplified", GF_NOTE,
         "Part of a mesh, such as a pillar, was left out. That only makes the proof stricter."},
    [GF_CORRIDOR_FINDING_NEIGHBOUR_MISSING] =
        {"neighbour-missing", GF_ERROR, "The machine leaves a place next to the player empty."},
    [GF_CORRIDOR_FINDING_NOT_REPAIRED] =
        {"not-repaired", GF_WARNING,
         "No series of repairs makes the layout pass, so none was saved."},
    [GF_CORRIDOR_FINDING_NOTHING_COMPARED] =
        {"nothing-compared", GF_WARNING,
         "The spawn log has no spawn or removal, and the walk caused none."},
    [GF_CORRIDOR_FINDING_OFF_CORRIDOR] =
        {"off-corridor", GF_WARNING, "Some positions of a trace are outside the live corridor."},
    [GF_CORRIDOR_FINDING_OVERLAP] = {"overlap", GF_ERROR,
                                     "Two live segments share floor, by their shapes or because "
                                     "the machine spawns one on another."},
    [GF_CORRIDOR_FINDING_PLAYER_TOO_WIDE] =
        {"player-too-wide", GF_WARNING,
         "The player is wider than the corridor, as when player_radius is not in metres."},
    [GF_CORRIDOR_FINDING_PORTAL_MISPLACED] =
        {"portal-misplaced", GF_WARNING,
         "A node that marks a portal is not in the middle of an opening at its segment's end."},
    [GF_CORRIDOR_FINDING_REMOVAL_NEXT_TO_PLAYER] =
        {"removal-next-to-player", GF_ERROR,
         "The machine removes a segment right next to the player."},
    [GF_CORRIDOR_FINDING_REMOVAL_VISIBLE] = {"removal-visible", GF_ERROR,
                                             "A segment vanishes in view."},
    [GF_CORRIDOR_FINDING_REPAIRED] = {"repaired", GF_NOTE,
                                      "A change that was made to the saved layout."},
    [GF_CORRIDOR_FINDING_SEAM_MISMATCH] =
        {"seam-mismatch", GF_ERROR,
         "Two segments do not join up: their portals differ, or Back does not mirror Front."},
    [GF_CORRIDOR_FINDING_SPAWN_VISIBLE] = {"spawn-visible", GF_ERROR, "A segment appears in view."},
    [GF_CORRIDOR_FINDING_STAGE_OUTSIDE] =
        {"stage-outside", GF_WARNING,
         "No part of the anomaly zone is on the main's floor, so it was not checked."},
    [GF_CORRIDOR_FINDING_STAGE_VISIBLE_BEFORE_START] =
        {"stage-visible-before-start", GF_ERROR,
         "The anomaly zone can be seen before Start is passed."},
    [GF_CORRIDOR_FINDING_STALE_HANDLE] =
        {"stale-handle", GF_ERROR, "The machine still uses a handle to a segment that is gone."},
    [GF_CORRIDOR_FINDING_SUB_ASYMMETRIC] =
        {"sub-asymmetric", GF_ERROR,
         "The sub differs from itself turned 180 degrees, so the way back looks different."},
    [GF_CORRIDOR_FINDING_TELEPORT] =
        {"teleport", GF_WARNING,
         "A trace jumps further than the player can walk. A note if that is taken as a reset."},
    [GF_CORRIDOR_FINDING_TOO_FEW_VARIANTS] = {"too-few-variants", GF_ERROR,
                                              "Fewer different layouts pass than were asked for."},
    [GF_CORRIDOR_FINDING_TOO_MANY_SEGMENTS] = {"too-many-segments", GF_ERROR,
                                               "The machine holds more than five live segments."},
    [GF_CORRIDOR_FINDING_TRACE_TOO_SHORT] = {"trace-too-short", GF_WARNING,
                                             "A trace has one sample, so nothing was walked."},
    [GF_CORRIDOR_FINDING_TRIGGER_GAP] =
        {"trigger-gap", GF_ERROR,
         "A trigger does not span the corridor, so the player can walk round it."},
    [GF_CORRIDOR_FINDING_TRIGGER_INTRUDES] =
        {"trigger-intrudes", GF_ERROR,
         "A trigger reaches through a wall onto other floor, where it fires out of turn."},
    [GF_CORRIDOR_FINDING_TRIGGER_ORDER] =
        {"trigger-order", GF_ERROR,
         "From the entry, the triggers are not in the order Back, Start, Front."},
    [GF_CORRIDOR_FINDING_TRIGGER_SKIPPED] =
        {"trigger-skipped", GF_ERROR, "A trigger is thinner than the player's step in one frame."},
    [GF_CORRIDOR_FINDING_TRIGGERS_TOO_CLOSE] =
        {"triggers-too-close", GF_ERROR, "The player can touch Start and another trigger at once."},
    [GF_CORRIDOR_FINDING_UNITS_SUSPECT] =
        {"units-suspect", GF_WARNING,
         "A layout names no units, and is so wide that it may be in centimetres."},
    [GF_CORRIDOR_FINDING_UNLOAD_OVERLAP] =
        {"unload-overlap", GF_ERROR,
         "A main can be spawned where the last one is still unloading."},
    [GF_CORRIDOR_FINDING_UNWINNABLE] = {"unwinnable", GF_WARNING,
                                        "With these rules and rates the player can never win."},
    [GF_CORRIDOR_FINDING_VOID_VISIBLE] =
        {"void-visible", GF_ERROR, "The player can see an open end, where no segment stands."},
    [GF_CORRIDOR_FINDING_WALL_ASSUMED] = {"wall-assumed", GF_WARNING,
                                          "Part of a mesh was taken as a solid wall, without "
                                          "proof. A note if that is only above its walls."},
    [GF_CORRIDOR_FINDING_WARP_LOOP] = {"warp-loop", GF_ERROR,
                                       "A warp lands the player in a warp's trigger."},
    [GF_CORRIDOR_FINDING_WARP_MISSED] =
        {"warp-missed", GF_ERROR, "A recorded player crosses a warp's trigger, and is not moved."},
    [GF_CORRIDOR_FINDING_WARP_OFF_FLOOR] = {"warp-off-floor", GF_ERROR,
                                            "A warp can land the player outside the floor."},
    [GF_CORRIDOR_FINDING_WARP_VISIBLE] = {"warp-visible", GF_ERROR,
                                          "The view changes when a warp fires."},
};
