# shellcheck shell=bash
# shellcheck disable=SC2016 # jq's variables
# Levels as meshes.

# shellcheck source=tests/cli/corridorgen/levels.bash
source "$ROOT/tests/cli/corridorgen/levels.bash"

EXAMPLES=$ROOT/data/corridorgen/examples

# The results of verify, and the codes of its warnings and errors.
verdict_on() {
    { corridorgen verify "$@" --json || (($? == 1)); } |
        jq '.results, ([.findings[] | select(.severity != "note") | .code] | sort)'
}

# verifies_as LAYOUT MESH [OPTION...]
verifies_as() {
    verdict_on "$1" >expected
    verdict_on "${@:2}" >out
    diff expected out || fail "${*:2} differs from $1"
}

is_sound() { verifies_as "$MESHES/level_sound.json" level.gltf "$@"; }

names() {
    corridorgen verify level.gltf --json >out || (($? == 1))
    holds "any(.findings[]; .code == \"$1\" and (.message | contains(\"$2\")))"
}

test_each_level_verifies_as_its_layout() {
    for level in sound short_jog; do
        verifies_as "$MESHES/level_$level.json" "$MESHES/level_$level.glb"
    done
    exits 1 corridorgen verify "$MESHES/level_short_jog.glb"
    says 'only makes the proof stricter: Pillar.'
    verifies_as "$MESHES/level_sound.json" "$MESHES/released_grey_box.obj"
}

test_the_layout_that_was_read_is_saved() {
    exits 1 corridorgen generate "$MESHES/level_short_jog.glb" --save out.json
    cp out.json out
    holds '$drawn[0] as $drawn | .main.triggers == $drawn.main.triggers,
        (("main", "sub") as $part | (.[$part].polygon | sort) == ($drawn[$part].polygon | sort))' \
        --slurpfile drawn "$MESHES/level_short_jog.json"
}

test_walk_takes_a_mesh() {
    run corridorgen walk --script FFB --layout "$MESHES/level_sound.json" --format csv
    mv out expected
    run corridorgen walk --script FFB --layout "$MESHES/level_sound.glb" --format csv
    cmp out expected
}

test_export_and_import_change_no_result_in_any_engine() {
    local engine box
    for engine in plan unreal unity godot; do
        for box in box.gltf box.obj; do
            run corridorgen generate "$EXAMPLES/diagonal.json" --engine $engine --save $box --format csv
            mv out table
            verifies_as "$EXAMPLES/diagonal.json" $box
            run corridorgen generate $box --engine $engine --format csv
            cmp out table
        done
    done
}

test_a_broken_layout_is_as_broken_in_its_grey_box() {
    local layout
    jq '.main.triggers.back.facing = [1, 0]' "$MESHES/level_sound.json" >facing.json
    jq '.main.triggers.start.size = [0.2, 2]' "$MESHES/level_sound.json" >gap.json
    for layout in "$DATA"/corridorgen/layouts/broken_*.json facing.json gap.json; do
        exits 1 corridorgen generate "$layout" --save box.gltf
        verifies_as "$layout" box.gltf
    done
}

test_a_level_may_be_turned_or_in_centimetres() {
    edited 'node("Level") += {rotation: [0, 0.258819, 0, 0.965926], translation: [500, 12, -300]}'
    is_sound
    edited 'node("Level").scale = [100, 100, 100]'
    is_sound --mesh-units cm
    edited 'node("Level").rotation = [0.70710678, 0, 0, 0.70710678]'
    refuses '--mesh-up' corridorgen verify level.gltf
    is_sound --mesh-up z
}

test_a_mirrored_level_turns_the_other_way() {
    edited 'node("Level").scale = [1, 1, -1]'
    is_sound
    run corridorgen generate level.gltf --format csv
    says 'reset,sub,19,-24,'
}

test_the_sub_may_stand_anywhere() {
    edited 'node("Sub") += {translation: [-50, 5, 0], rotation: [0, 0.70710678, 0, 0.70710678]}'
    is_sound
}

test_a_level_with_no_groups_is_cut_at_its_portals() {
    edited 'node("Main").name = "A" | node("Sub").name = "B"'
    is_sound
}

test_nodes_are_named_by_flags() {
    edited 'node("Main").name = "Hall" | node("Trigger_Back").name = "Turn Back" | node("Sub_Exit").name = "End.001"'
    refuses "has no node 'Sub_Exit'" corridorgen verify level.gltf
    is_sound --main-node hall --back-node turn_back --sub-exit-node 'End*'
    refuses "the nearest is 'Hall'" corridorgen verify level.gltf --main-node Hal
    refuses 'more than one' corridorgen verify level.gltf --main-node 'Slab*'
}

test_a_trigger_must_be_a_box() {
    edited 'without("Trigger_Start")'
    refuses "'Trigger_Start' has no mesh" corridorgen verify level.gltf
    edited 'box("Trigger_Start"; "Arm"; [3, 0, 0]; [6, 0.1, 1])'
    refuses 'not an upright box' corridorgen verify level.gltf
}

# Each screen stands against a wall of the sub. At full height it is part of the outline.
test_only_what_is_solid_from_low_to_high_hides_anything() {
    screen() { edited "box(\"Sub\"; \"Screen\"; [3.5, 4.5, $1]; [1, 0.2, $2]) | ${3:-.}"; }
    screen 1.5 3
    names sub-asymmetric ''
    screen 0.5 1
    is_sound
    for change in '1 2' '1.45 2.9' '2 2' '1.55 2.9'; do # seen over, and seen under
        # shellcheck disable=SC2086 # two words
        screen $change
        names mesh-simplified Screen
        names dressing-asymmetric Screen
        holds '.results.max_unseen_load_time == 2.225 and .results.passed'
    done
    screen 1.5 3 'made_of("Screen"; {alphaMode: "BLEND"})'
    is_sound
    names mesh-simplified 'no wall of the sub: Screen'
    screen 1.5 3 'node("Screen").name = "Screen-colonly"'
    is_sound
    screen 1.5 3 'node("Screen").extensions.KHR_node_visibility.visible = true'
    names sub-asymmetric ''
    screen 1.5 3 'node("Screen").extensions.KHR_node_visibility.visible = false'
    is_sound
    screen 0.5 1
    run corridorgen verify level.gltf --eye-height 0.5
    says 'stricter: Screen'
}

# slit LOW HIGH: the long wall of the hall is open between those heights.
slit() {
    edited "without(\"Panel5\") | box(\"Main\"; \"Under\"; [11.1, 10.4, $1 / 2]; [0.2, 24.2, $1]) |
        box(\"Main\"; \"Over\"; [11.1, 10.4, ($2 + 3) / 2]; [0.2, 24.2, 3 - $2]) | ${3:-.}"
}

test_a_gap_at_any_height_is_refused() {
    local heights
    for heights in '0.01 0.02' '0.9 1.2' '1.8 1.803' '2.5 2.99'; do
        # shellcheck disable=SC2086 # two words
        slit $heights
        refuses 'the main is open at (11, 0, ' corridorgen verify level.gltf
    done
    run corridorgen verify level.gltf --assume-walls
    says 'warning [wall-assumed]'
    slit 1.8 2 'box("Main"; "Pane"; [11.1, 10.4, 1.9]; [0.2, 24.2, 0.2]) | made_of("Pane"; {alphaMode: "BLEND"})'
    refuses '1.9 m above the floor there, apart from the see-through Pane' corridorgen verify level.gltf
    slit 1.8 2 'box("Main"; "Sky"; [10, 12, 0]; [90, 90, 20])'
    refuses 'the main is open' corridorgen verify level.gltf
    slit 1.8 1.8005
    is_sound
}

test_with_no_ceiling_nothing_may_show_over_the_walls() {
    local roofless='del(.nodes[] | select(.name | startswith("Roof")).mesh)'
    edited "$roofless"
    is_sound
    slit 1.8 2 "$roofless"
    refuses 'no wall stands 1.9 m above' corridorgen verify level.gltf
    slit 1.8 2 "$roofless"' | without("Over")'
    refuses "hides the level's top at 3 m" corridorgen verify level.gltf
    edited "$roofless"' | node("Pillar").scale[1] = 9'
    refuses "hides the level's top at 6 m" corridorgen verify level.gltf
}

# The frames' jambs leave 2 m of the portals' 3 m.
test_door_frames_narrow_the_portals_unless_they_can_be_seen_over() {
    framed() {
        edited 'reduce (["Main", 0.1, 0], ["Main", 18.9, 24], ["Sub", 0.1, 0], ["Sub", 8.9, 9]) as [$in, $x, $y] (.;
            box($in; "Jamb"; [$x, $y - 1.25, 1.1]; [0.2, 0.5, 2.2]) | box($in; "Jamb"; [$x, $y + 1.25, 1.1]; [0.2, 0.5, 2.2]) |
            box($in; "Lintel"; [$x, $y, 2.2 + '"$1 / 2]; [0.2, 3, $1]))"
    }
    framed 0.8
    run corridorgen generate level.gltf --save out.json
    jq -e '.sub.entry | .[0][1] - .[1][1] | fabs == 2' out.json
    framed 0.2
    is_sound
}

test_twin_pillars_in_the_sub_look_the_same_on_the_way_back() {
    edited 'box("Sub"; "A"; [4, 2, 1.5]; [0.4, 0.4, 3]) | box("Sub"; "B"; [5, 7, 1.5]; [0.4, 0.4, 3])'
    is_sound
    names mesh-simplified 'stricter: A, B.'
}

test_a_low_ceiling_is_no_wall() {
    edited '(.nodes[] | select(.name | startswith("Roof"))).translation[1] = 2.1'
    is_sound
}

test_a_hall_may_be_higher_than_its_doors() {
    local raised='node("Roof2") |= (.scale[2] = 3.4 | .translation[2] = 0) | box("Main"; "Roof4"; [9.5, 24, 3.1]; [3.4, 3.4, 0.2]) |
        box("Main"; "Roof5"; [9.5, 12, 5.1]; [3.4, 21, 0.2]) | box("Main"; "End1"; [9.5, 1.6, 4]; [3.4, 0.2, 2]) |
        box("Main"; "End2"; [9.5, 22.4, 4]; [3.4, 0.2, 2]) | box("Main"; "Side1"; [7.9, 12, 4]; [0.2, 21, 2])'
    edited "$raised"' | box("Main"; "Side2"; [11.1, 12, 4]; [0.2, 21, 2])'
    is_sound
    edited "$raised"
    refuses 'the main is open at (11, 0, ' corridorgen verify level.gltf
}

test_a_lintel_does_not_make_a_wall_of_a_cabinet() {
    edited 'box("Main"; "Lintel"; [9.5, 8, 2.5]; [3.4, 0.2, 1]) | box("Main"; "Cabinet"; [8.5, 12, 1]; [1, 2, 2]) |
        box("Main"; "Shell"; [10, 12, 0]; [60, 60, 20])'
    names mesh-simplified 'Pillar, Cabinet'
    is_sound
}

test_walls_that_end_just_above_the_eye_are_noted() {
    run corridorgen generate --wall-height 2 --save level.gltf
    names wall-assumed 'its walls end 2.00 m above'
    run corridorgen verify level.gltf --strict
}

test_a_gap_in_a_wall_is_never_taken_for_a_wall() {
    edited 'node("Panel82") |= (.scale[2] -= 0.01 | .translation[2] += 0.005) | node("Panel92") |= (.scale[0] -= 0.2 | .translation[0] += 0.11)'
    refuses 'the sub is open at (' corridorgen verify level.gltf
    edited 'made_of("Panel5"; {extensions: {KHR_materials_transmission: {transmissionFactor: 1}}}) |
        .extensionsUsed = ["KHR_materials_transmission"]'
    refuses 'see-through Panel5' corridorgen verify level.gltf
    corridorgen verify level.gltf --assume-walls --json >out || (($? == 1))
    holds 'has_finding("wall-assumed")'
}

test_an_obj_has_its_materials_in_another_file() {
    sed -e '1a mtllib level.mtl' -e '/^o /a usemtl Plain' -e '/^o Sub_Walls/a usemtl Pane' \
        "$MESHES/released_grey_box.obj" >level.obj
    exits 1 corridorgen verify level.obj --strict
    says 'Put the .mtl file beside'
    printf 'newmtl Plain\nnewmtl Pane\nd 1\n' >level.mtl
    run corridorgen verify level.obj --strict
    for clear in 'd 0.3' 'Tr 0.7' 'map_d lattice.png'; do
        printf 'newmtl Plain\nnewmtl Pane\n%s\n' "$clear" >level.mtl
        refuses 'see-through Sub_Walls' corridorgen verify level.obj
    done
}

test_levels_that_godot_carved() {
    verifies_as "$MESHES/level_sound.json" "$MESHES/carved_pillar.glb"
    refuses 'open at (11, 0, -12)' corridorgen verify "$MESHES/carved_porthole.glb"
    exits 1 corridorgen verify "$MESHES/carved_hidden.glb"
    says 'no wall of the sub: A, B.'
}

test_a_hairline_crack_is_closed() {
    edited 'node("Panel5") |= (.scale[2] = 10 | .translation[2] = -3.5) |
        box("Main"; "Rest"; [11.1, 15.5003, 1.5]; [0.2, 13.9994, 3])'
    is_sound
}

test_a_closed_door_is_refused_until_it_is_ignored() {
    edited 'box("Main"; "Door1"; [9.5, 8, 1.5]; [3, 0.1, 3]) | box("Sub"; "Door2"; [9, 9, 1.5]; [0.1, 3, 3])'
    refuses 'no way leads' corridorgen verify level.gltf
    refuses '--ignore-nodes' corridorgen verify level.gltf --ignore-nodes Door1
    is_sound --ignore-nodes 'Door*'
    refuses "no node 'Dor'" corridorgen verify level.gltf --ignore-nodes Dor
}

test_stairs_are_refused() {
    edited 'box("Sub"; "Landing"; [8, 9, 0.5]; [2, 3, 1]) | node("Sub_Exit").translation[1] = 1'
    refuses '1.00 m higher at its exit' corridorgen verify level.gltf
}

test_floor_past_a_portal_is_reported() {
    edited 'box("Main"; "Porch"; [-1, 0, -0.1]; [2, 3, 0.2])'
    names portal-misplaced 'runs on past Main'
}

test_a_wall_with_too_many_corners_is_shaved() {
    edited 'reduce range(100) as $i (.; box("Main"; "Rib"; [11, 2 + $i * 0.2, 1.5]; [0.1, 0.05, 3]))'
    names mesh-simplified "outline was cut to"
    holds '.results.passed'
}

test_a_side_file_is_listed_and_protected() {
    mkdir art
    edited '.buffers[0].uri = "my%20level.bin"'
    mv level.gltf art
    refuses 'level.bin' corridorgen verify art/level.gltf
    cp level.bin 'art/my level.bin'
    run corridorgen verify art/level.gltf --json
    holds '[.inputs[].file] == ["art/level.gltf", "art/my level.bin"]'
    exits 2 corridorgen verify art/level.gltf -o 'art/my level.bin'
    cmp level.bin 'art/my level.bin'
}

test_a_text_mesh_may_be_saved_another_way() {
    sed 's/$/\r/' "$MESHES/released_grey_box.obj" | iconv -t UTF-16 | gzip >BOX.OBJ.gz
    verifies_as "$MESHES/level_sound.json" BOX.OBJ.gz
}

test_a_scene_is_refused_with_how_to_export_it() {
    echo '[gd_scene format=3]' | tee hall.tscn hall.unity hall.umap hall.blend >hall.fbx
    refuses 'Scene > Export As' corridorgen verify hall.tscn
    for file in hall.{unity,umap,blend,fbx}; do refuses '.glb, .gltf or .obj' corridorgen walk --layout "$file"; done
}

test_a_damaged_mesh_is_refused() {
    local change size
    for size in 11 500 9500; do
        head -c $size "$MESHES/level_sound.glb" >cut.glb
        refuses 'cut.glb: is damaged' corridorgen verify cut.glb
    done
    for change in '.accessors[0].count = 2000000000' '.accessors[0].count = 3' '.accessors[4].bufferView = 99' \
        'node("Pillar").children = [1]' '.bufferViews[0].byteOffset = 4000000000' 'del(.scenes)' \
        'del(.accessors[0].bufferView) | .accessors[0].count = 2000000000'; do
        edited "$change"
        refuses 'level.gltf: is damaged' corridorgen verify level.gltf
    done
    edited 'node("Pillar").scale[0] = 1e30'
    refuses "'Pillar' has a position" corridorgen verify level.gltf
    edited '.extensionsRequired = ["KHR_mesh_quantization"]'
    refuses KHR_mesh_quantization corridorgen verify level.gltf
    : >empty.obj
    refuses 'is empty' corridorgen verify empty.obj
    echo 'version https://git-lfs.github.com/spec/v1' >pointer.glb
    refuses 'git lfs pull' corridorgen verify pointer.glb
}

test_a_tangle_of_faces_is_refused() {
    awk 'BEGIN { print "o Main_Tangle"; for (i = 1; i <= 6000; i++) {
        print "v", rand() * 19, rand() * 3, rand() * -25; if (i % 3 == 0) print "f -1 -2 -3" } }' |
        cat "$MESHES/released_grey_box.obj" - >tangle.obj
    refuses 'its faces are a tangle' corridorgen verify tangle.obj
}

test_a_huge_mesh_is_refused() {
    truncate -s 1G huge.glb
    refuses 'is over 256 MiB' corridorgen verify huge.glb
    edited '.meshes[0].primitives |= [range(100) as $_ | .[0]] | reduce range(1700) as $i (.; box("Main"; "Crate"; [$i, 0, 0]; [1, 1, 1]))'
    refuses 'over 2000000 triangles' corridorgen verify level.gltf
}

test_a_gap_in_the_floor_never_passes_unasked() {
    edited 'without("Slab2")'
    refuses 'the main has no floor at' corridorgen verify level.gltf
    refuses '--assume-floor' corridorgen walk --layout level.gltf
    run corridorgen verify level.gltf --assume-floor
    exits 1 corridorgen verify level.gltf --assume-floor --strict
}

test_a_pillar_needs_no_floor_under_it() {
    local holed='without("Slab2") | box("Main"; "A"; [9.5, 6.5, -0.1]; [3.4, 16, 0.2]) |
        box("Main"; "B"; [9.5, 20.5, -0.1]; [3.4, 10, 0.2]) | box("Main"; "C"; [8.5, 15, -0.1]; [1, 1, 0.2]) |
        box("Main"; "D"; [10.5, 15, -0.1]; [1, 1, 0.2])'
    edited "$holed"
    refuses 'no floor at' corridorgen verify level.gltf
    edited "$holed"' | node("Pillar").scale = [1, 9, 1]'
    is_sound
}

test_a_trigger_must_be_at_the_height_of_the_body() {
    edited 'node("Trigger_Start").translation[1] += 4'
    refuses 'from 4.00 to 7.00 m above the floor, so the player passes under' corridorgen verify level.gltf
    edited 'node("Trigger_Front").translation[1] -= 4'
    refuses 'passes over' corridorgen verify level.gltf
    edited 'node("Trigger_Front").scale[1] = 0.1'
    is_sound
}

test_a_mesh_that_stands_in_another_segment_is_named() {
    edited 'box("Main"; "Sign"; [23.5, 28, 1]; [0.4, 0.4, 2]) | box("Sub"; "Vase"; [-9.5, -12, 1]; [1, 1, 2])'
    exits 1 corridorgen verify level.gltf --strict --json
    holds '[.findings[] | select(.code == "dressing-intrudes") | .nodes] == ["Sign", "Vase"]'
    edited 'box("Main"; "Step"; [19, 24, 0.1]; [0.5, 1, 0.2]) | box("Main"; "Tree"; [30, 5, 1]; [1, 1, 2])'
    run corridorgen verify level.gltf --json
    holds 'has_finding("dressing-intrudes") | not'
}
