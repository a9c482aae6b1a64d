# shellcheck shell=bash
# Each of corridorgen's findings is raised by a real run.
LAYOUTS=$DATA/corridorgen/layouts
WARPS=$DATA/corridorgen/warps
EXAMPLES=$ROOT/data/corridorgen/examples

# shellcheck source=tests/cli/corridorgen/levels.bash
source "$ROOT/tests/cli/corridorgen/levels.bash"

verify() { corridorgen verify --json "$@"; }
walk() { corridorgen walk --json "$@"; }
verify_edited() { jq "$1" "$LAYOUTS/default.json" | verify - "${@:2}"; }
verify_mesh() { edited "$1" && verify level.gltf "${@:2}"; }

# Touches Front, then jumps past the next main's Back and Start to touch its Front.
walk_with_a_jump() {
    printf '%s\n' t,x,y 0,9.5,20 1,9.5,24 3,17,24 6,17,24 6.01,42,57 7,45,57 | walk - "$@"
}

provoke() {
    case $1 in
    camera-peeks-at-stage) verify --preset third-person ;;
    capped-games) corridorgen play --json --games 10 --max-corridors 5 ;;
    dressing-asymmetric) verify_mesh 'box("Sub"; "Statue"; [4, 2, 1]; [0.4, 0.4, 2])' ;;
    dressing-intrudes) verify_mesh 'box("Main"; "Sign"; [23.5, 28, 1]; [0.4, 0.4, 2])' ;;
    faster-than-assumed) walk_with_a_jump --player-speed 2 ;;
    float32-seams) walk --script F --corridors 20 --seam-tolerance 1e-5 ;;
    floor-gap) verify_mesh 'without("Slab2")' --assume-floor ;;
    floor-missing | layout-unsound) walk --script F --load-time 60 ;;
    floor-removed) verify --machine classic ;;
    futile-games) corridorgen play --json --goal 30 --miss-rate 0.9 --max-corridors 1000 --games 10001 ;;
    hole-ignored) verify_edited '.sub.holes = [[[4, 4], [5, 4], [5, 5], [4, 5]]]' ;;
    ignored-column) printf '%s\n' name,wieght a,2 | corridorgen play --json --games 10 - ;;
    ignored-object) jq '.layers[0].objects += [{name: "lamp"}]' "$EXAMPLES/tiled.tmj" | verify - ;;
    late-for-front) verify_edited '.main.triggers.front.center = [6, 0]' --load-time 7 ;;
    late-for-sub-entry | late-spawn-visible) verify --load-time 3 ;;
    late-removal-visible | unload-overlap) verify --unload-time 3 ;;
    leak) verify --machine classic --back-slip --slot-move clear ;;
    log-differs) printf '%s\n' x 500 | walk --script F --spawn-log - ;;
    log-without-removals) printf '%s\n' x 28 47 | walk --script F --spawn-log - ;;
    mesh-simplified) verify_mesh . ;;
    neighbour-missing | teleport) walk_with_a_jump ;;
    not-repaired) verify --machine classic --save fixed.json ;;
    nothing-compared) echo t,x | walk --script + --spawn-log - ;;
    off-corridor) printf '%s\n' t,x,y 0,9.5,10 1,12,10 | walk - ;;
    overlap) verify "$LAYOUTS/broken_alcove_overlap.json" ;;
    player-too-wide) verify --player-radius 42 ;;
    portal-misplaced) verify_mesh 'node("Sub_Exit").translation[2] += 0.5' ;;
    removal-next-to-player) verify --machine classic --back-slip --obedient ;;
    removal-visible | spawn-visible | void-visible) verify "$LAYOUTS/broken_short_jog.json" ;;
    repaired) verify --load-time 1 --save fixed.json ;;
    seam-mismatch) verify "$LAYOUTS/broken_pivot_gap.json" ;;
    stage-outside) verify_edited '.main.stage_zone[][0] += 50' ;;
    stage-visible-before-start) verify "$LAYOUTS/broken_early_peek.json" ;;
    sub-asymmetric) verify "$LAYOUTS/broken_lopsided_sub.json" ;;
    too-few-variants) corridorgen generate --json --jog 3 --variants 2 ;;
    too-many-segments) walk_with_a_jump --machine classic --no-armed-by-start ;;
    trace-too-short) printf '%s\n' t,x,y 0,9.5,10 | walk - ;;
    trigger-gap) verify_edited '.main.triggers.start.size = [0.2, 2]' ;;
    trigger-intrudes) verify_edited '.main.triggers.start += {size: [0.2, 20], facing: [1, -1]}' ;;
    trigger-order) verify "$LAYOUTS/broken_start_before_back.json" ;;
    trigger-skipped) verify --fps 10 ;;
    triggers-too-close) verify --player-radius 0.65 ;;
    units-suspect) jq 'del(.units)' "$EXAMPLES/diagonal.json" | verify - ;;
    unwinnable) corridorgen play --json --miss-rate 1 --anomaly-rate 1 ;;
    wall-assumed) verify_mesh 'without("Panel5")' --assume-walls ;;
    warp-loop) verify "$WARPS/ping_pong.json" ;;
    warp-missed) printf '%s\n' t,x,y 0,22,20 2,29,20 | walk - --layout "$WARPS/sound.json" ;;
    warp-off-floor) jq '.warps[0].shift = [-10, 10]' "$WARPS/sound.json" | verify - ;;
    warp-visible) verify "$WARPS/alcove.json" ;;
    esac
}

for_each_finding corridorgen

# Neither machine has these two faults before a graver one, so no run can raise them.
# tests/unit/corridor/machine/test_machine.c shows that the referee finds them in a damaged machine.
unset -f test_raises_stale_handle test_raises_double_verdict
