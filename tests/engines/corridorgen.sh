# shellcheck shell=bash
# The project that `corridorgen export` writes, played in Godot 4 and compared with `walk`.

# shellcheck source=tests/engines/engines.bash
source "$ROOT/tests/engines/engines.bash"

# Along the centre line of the built-in layout, from its first Start.
TO_FRONT=('9.5,0' '9.5,24' '17,24')
THROUGH_SUB=('23.5,24' '23.5,33' '34,33')
THROUGH_BACK=('-4.5,0' '-4.5,-9' '-15,-9')

export_with() {
    needs_godot
    run corridorgen export --to godot --save game --json "$@"
    jq -r .results.check out >check
}

# play POINT...: walks through the points, and runs the check that the export gave.
play() {
    printf '%s\n' '[debug]' gdscript/warnings/untyped_declaration=2 >game/override.cfg
    { echo '@warning_ignore_start("untyped_declaration")' && cat "$ROOT/tests/engines/corridorgen/scripted_player.gd"; } >game/play.gd
    run in_godot game --fixed-fps 60 -s play.gd -- "$@"
    if grep -q ERROR err; then fail 'Godot complains'; fi
    run env -C game bash -c "$(<check) --json --time-tolerance 0.05"
    holds '.results | .log_matches and .clean'
    holds '[.findings[] | select(.severity != "note")] == []'
}

# The mains that the game spawned and removed, such as "+M0 +M1 -M0".
mains_are() {
    [[ $(awk -F , '$3 ~ /^M/ { print ($2 == "spawn" ? "+" : "-") $3 }' game/logs/spawns.csv | xargs) == "$1" ]] ||
        fail "$(<game/logs/spawns.csv)"
}

test_going_forward() {
    export_with
    play "${TO_FRONT[@]}" "${THROUGH_SUB[@]}" 37.5,33 37.5,57 51.5,57 51.5,66 62,66
    mains_are '+M0 +M1 -M0 +M2 -M1'
    holds '.results | .corridors == 2 and .log_rows_compared == 11'
}

test_going_back_twice() {
    export_with --preset first-person
    play 6,0 "${THROUGH_BACK[@]}" -4.5,-9 -4.5,0 6,0
    mains_are '+M0 +M-1 -M0 +M0 -M-1'
    grep -q 'spawn,M-1,-9.0000,0.0000,9.0000,-\?180.0' game/logs/spawns.csv
}

test_turning_round_after_each_verdict() {
    export_with
    play 6,0 2,0 "${TO_FRONT[@]}" 9.5,24 9.5,0 "${THROUGH_BACK[@]}" -18.5,-9 -18.5,-33 -32.5,-33 -32.5,-42 -43,-42
    mains_are '+M0 +M-1 -M-1 +M1 -M1 +M-1 -M0 +M-2 -M-1'
    holds '.results.verdicts == 2'
}

test_segments_that_join_door_to_door() {
    jq '.main.triggers.front.center[0] = 15.5' "$DATA/corridorgen/layouts/default.json" >uneven.json
    export_with uneven.json --pivot portal
    play "${TO_FRONT[@]}" "${THROUGH_SUB[@]}" 23.5,33 23.5,24 13,24
    mains_are '+M0 +M1 -M0 +M0 -M1'
}

test_with_jolt_after_the_editor_has_imported_it() {
    export_with --preset first-person
    sed -i 's|^\[physics\]|&\n3d/physics_engine="Jolt Physics"|' game/project.godot
    run in_godot game --import
    [[ -e game/grey_box.gltf.import ]]
    play 6,0 2,0 "${TO_FRONT[@]}" "${THROUGH_SUB[@]}"
    mains_are '+M0 +M-1 -M-1 +M1 -M0'
}

test_a_game_that_does_not_turn_the_main_is_caught() {
    export_with
    sed -i 's/Vector3(heading, 1.0, heading)/Vector3.ONE/' game/corridor.gd
    run in_godot game --fixed-fps 60 -s "$ROOT/tests/engines/corridorgen/scripted_player.gd" -- 6,0 2.5,0
    exits 1 env -C game bash -c "$(<check) --check log_matches"
    says 'in yaw_deg'
}
