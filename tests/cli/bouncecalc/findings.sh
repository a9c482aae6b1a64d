# shellcheck shell=bash

# hits PROGRAM: a log of 21 hits, whose offset x runs from -10 to 10. PROGRAM prints each.
hits() { echo offset,vx,vy && seq -10 10 | awk -v OFS=, "{ x = \$1; $1 }"; }

# tiled LAYER: a map with that one layer.
tiled() {
    echo '{"width": 2, "height": 2, "tilewidth": 16, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 8}], "layers": ['"$1"']}'
}

provoke() {
    local set=$DATA/bouncecalc/set.lbreakout
    local fit=(bouncecalc fit - --json) levels=(bouncecalc levels - --json)
    local play=(bouncecalc play --games 10 --json) verify=(bouncecalc verify --games 2 --json)
    case $1 in
    ambiguous-law) hits 'print x, x / 1000, 5' | "${fit[@]}" ;;
    arrays-as-levels) echo 'a = [[2, 2]]; b = [[3, 3]];' | "${levels[@]}" ;;
    ball-escapes | ball-sticks) "${verify[@]}" --collision first-hit --games 50 ;;
    cells-assumed) echo '# # #' | "${levels[@]}" ;;
    double-flip) "${verify[@]}" --collision flip-each ;;
    legend-assumed) echo '1 2 1' | "${levels[@]}" ;;
    speed-without-corrections) "${play[@]}" --vary speed=4,8 ;;
    template-unread) tiled '{"name": "Bricks", "objects": [{"template": "a.tx", "width": 8, "height": 8}]}' | "${levels[@]}" ;;
    tileset-missing) tiled '{"name": "Bricks", "data": [1, 1, 0, 0]}' | sed 's/"firstgid"/"source": "a.tsx", &/' | "${levels[@]}" ;;
    bounce-threshold) "${verify[@]}" --floor wall --velocity 0.9,4.9 --engine box2d ;;
    brick-layer-assumed) tiled '{"name": "Layer 1", "data": [1, 1, 0, 0]}' | "${levels[@]}" ;;
    brick-size-assumed) tiled '{"name": "Bricks", "objects": [{"gid": 1, "x": 0, "y": 8}]}' | "${levels[@]}" ;;
    capped-games) "${play[@]}" --max-time 1 ;;
    endless-cycle) "${verify[@]}" --law mirror --serve-angle-deg 0 ;;
    first-level) bouncecalc trace "$set" --json ;;
    level-ball) "${verify[@]}" --preset classic --paddle-width 2 ;;
    level-stretched) bouncecalc levels "$set" --field 10,12 --json ;;
    long-wait) "${play[@]}" --position 5,6 --velocity 8,-0.05 ;;
    max-offset-assumed) hits 'print x, sin(x / 10), cos(x / 10)' | "${fit[@]}" ;;
    mirror-assumed) hits 'print x, 3, 4' | "${fit[@]}" ;;
    no-bricks) echo '@@@@' | "${play[@]}" - ;;
    not-simulated) bouncecalc levels "$set" --json ;;
    offset-reversed) hits 'print x, -x, 10' | "${fit[@]}" ;;
    poor-fit) hits 'print x, x + (x % 2 ? 2 : -2), 10' | "${fit[@]}" ;;
    ragged-row) printf '2 2 2\n2 2\n' | "${levels[@]}" ;;
    scale-mismatch) bouncecalc bounce --max-offset 50 --json ;;
    shallow-angle) "${verify[@]}" --law linear --max-angle-deg 85 ;;
    tunnelling) "${verify[@]}" --fps 15 ;;
    unreachable-brick) "${verify[@]}" "$set" ;;
    vertical-loop) "${verify[@]}" --preset classic ;;
    y-down) hits 'print x, x, -10' | "${fit[@]}" ;;
    esac
}

for_each_finding bouncecalc
