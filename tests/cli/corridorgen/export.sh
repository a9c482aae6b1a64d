# shellcheck shell=bash
# corridorgen export. tests/engines/corridorgen.sh plays what it writes.

test_the_project_has_the_layout_and_the_player_that_were_given() {
    run corridorgen export "$DATA/corridorgen/meshes/level_sound.glb" --save game --player-speed 5 --fps 90
    says '--player-speed 5'
    grep -qx 'const SPEED: float = 5' game/player.gd
    grep -qx 'common/physics_ticks_per_second=90' game/project.godot
    run corridorgen verify game/layout.json game/grey_box.gltf --check 'max_unseen_load_time==2.225'
}

test_nothing_is_written_unless_asked() {
    run corridorgen export
    says 'give --save FOLDER'
    [[ $(echo *) == 'err out' ]]
}

test_a_layout_that_fails_is_exported_and_fails() {
    exits 1 corridorgen export "$DATA/corridorgen/layouts/broken_short_jog.json" --save game
    says 'does not pass'
    [[ -s game/corridor.gd ]]
}

test_only_its_own_project_is_written_over() {
    run corridorgen export --save game
    run corridorgen export --save game
    echo 'config_version=5' >game/project.godot
    echo mine >game/player.gd
    refuses 'choose a new folder' corridorgen export --save game
    [[ $(<game/player.gd) == mine ]]
}

test_what_cannot_be_exported_is_refused_by_name() {
    refuses 'only the safe machine' corridorgen export --machine classic --save game
    refuses '--wall-height' corridorgen export --wall-height 1 --save game
    refuses 'godot' corridorgen export --to unity --save game
    refuses 'name a folder' corridorgen export --save -
    echo '{"floor": {"polygon": [[0, 0], [9, 0], [9, 3], [0, 3]]}, "warps": [{"trigger": {"center": [7, 1.5], "size": [0.2, 3]}, "shift": [-5, 0]}]}' >warp.json
    refuses 'not one with warps' corridorgen export warp.json --save game
    [[ ! -e game ]]
}
