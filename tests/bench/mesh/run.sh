#!/usr/bin/env bash
# verify on levels of 100,000 triangles, of the kinds that cost most.
# shellcheck source=tests/bench/harness.sh
source tests/bench/harness.sh
DATA=$PWD/tests/data
# shellcheck source=tests/cli/corridorgen/levels.bash
source tests/cli/corridorgen/levels.bash
cd "$SCRATCH"

# Our own grey box, with each triangle of its floors and walls cut into the square of N.
subdivided() {
    corridorgen generate --save box.obj >/dev/null
    awk -v n="$1" '
        function corner(i, j, axis) {
            printf "v"
            for (axis = 2; axis <= 4; axis++)
                printf " %.6f", (v[a, axis] * (n - i - j) + v[b, axis] * i + v[c, axis] * j) / n
            print ""
        }
        function face(i, j, k, l, p, q) { corner(i, j); corner(k, l); corner(p, q); print "f -3 -2 -1" }
        $1 == "o" { print; solid = $2 ~ /Floor|Walls/ }
        $1 == "v" { count++; for (axis = 2; axis <= 4; axis++) v[count, axis] = $axis; last = $0 }
        $1 == "p" { print last; print "p -1" }
        $1 == "f" {
            a = $2 + 0; b = $3 + 0; c = $4 + 0; whole = n; n = solid ? n : 1
            for (i = 0; i < n; i++)
                for (j = 0; i + j < n; j++) {
                    face(i, j, i + 1, j, i, j + 1)
                    if (i + j + 1 < n) face(i + 1, j, i + 1, j + 1, i, j + 1)
                }
            n = whole
        }' box.obj >level.obj
}

# with_boxes JQ: 8,300 more boxes in the hall, where JQ gives box $i its translation and scale.
with_boxes() {
    # shellcheck disable=SC2016 # jq's variables
    edited '(.nodes | length) as $first | node("Main").children += [range(8300) + $first] |
        .nodes += [range(8300) as $i | {name: "Box\($i)", mesh: 0} + ('"$1"')]'
}

timed() { figure "$1" "$(RUNS=3 cpu_seconds corridorgen verify "$2")" s '<=' 2; }

subdivided 53
timed 'finely cut floors and walls, as OBJ' level.obj
many=$(RUNS=3 cpu_seconds corridorgen verify level.obj)
subdivided 17
figure 'a tenth as many: long / short, time per triangle' \
    "$(calculate "$many / 53^2 / ($(RUNS=3 cpu_seconds corridorgen verify level.obj) / 17^2)")" times '<=' 1.5
# shellcheck disable=SC2016
{
    with_boxes '{translation: [8.05 + $i % 30 * 0.1, 0, -2 - ($i / 30 | floor) * 0.07], scale: [0.095, 0.02, 0.065]}'
    timed 'a floor of 8,300 tiles, as glTF' level.gltf
    with_boxes '{translation: [11, 0.05 + $i % 30 * 0.1, -2 - ($i / 30 | floor) * 0.07], scale: [0.02, 0.095, 0.065]}'
    timed 'a wall of 8,300 tiles' level.gltf
    with_boxes '{translation: [8.05 + $i % 30 * 0.1, 1.5, -2 - ($i / 30 | floor) * 0.07], scale: [0.02, 3, 0.02]}'
    timed '8,300 posts from floor to ceiling' level.gltf
    with_boxes '{translation: [11, 0.5 + $i % 10 * 0.25, -2 - ($i / 10 | floor) * 0.024], scale: [0.1, 0.24, 0.012]}'
    timed 'a wall with 830 ribs of 10 boxes each' level.gltf
}
finish
