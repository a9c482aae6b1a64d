# shellcheck shell=bash disable=SC2016 # the variables in single quotes are jq's
BUILT_IN=(--hall-length 24 --leg-length 8 --jog 9 --sub-leg-length 3 --trigger-inset 3 --start-gap 1.5)

test_the_built_in_dimensions_give_the_built_in_layout() {
    run corridorgen generate "${BUILT_IN[@]}" --save made.json
    jq -e --slurpfile wanted "$DATA/corridorgen/layouts/default.json" 'del(.units) == $wanted[0]' made.json
}

test_a_solved_layout_passes_with_nothing_to_spare() {
    local player=(--preset third-person --player-speed 7 --load-time 1.2)
    run corridorgen generate "${player[@]}" --width 4 --engine unreal --save made.json --strict --json
    holds '.resolved.jog == .results.jog, .settings.jog == "auto"'
    jq -e '.units == "cm"' made.json
    run corridorgen verify made.json "${player[@]}" --strict
    exits 1 corridorgen verify made.json "${player[@]}" --load-time 1.21
}

test_whatever_is_left_open_makes_up_for_what_is_fixed() {
    run corridorgen generate --jog 4 --json
    holds '.results.jog == 4, .results.passed'
    run corridorgen generate --jog 4 --sub-leg-length 1 --json
    holds '.resolved.trigger_inset > 8'
    run corridorgen generate --hall-length 12 --player-speed 30 --json
    holds '.resolved.trigger_thickness == 0.5'
}

# A metre that the sub's leg lacks can be a metre of the main's, at the same cost.
test_short_sub_legs_are_made_up_for_by_the_triggers() {
    run corridorgen generate --json
    local shortest
    shortest=$(jq .results.length out)
    run corridorgen generate --sub-leg-length 0.5 --json
    holds ".results.length | near($shortest; 0.02)"
}

# From d before the hall, Start sees w^2 / d into it, so the stage keeps that far from each end.
test_a_given_main_gets_the_longest_stage_that_it_hides() {
    run corridorgen generate --leg-length 5 --hall-length 14 --json
    holds '.results | .passed, (.stage_length | near(14 - 3 - 2 * 9 / (5 - 2.9); 0.02))'
    run corridorgen generate --leg-length 6 --preset third-person --json
    holds '.results.passed, has_finding("camera-peeks-at-stage")'
}

test_a_layout_can_be_piped_to_verify() {
    corridorgen generate --save - 2>report | run corridorgen verify -
    refuses '.json, .gltf or .obj' corridorgen generate --variants 2 --save -
}

test_what_cannot_pass_says_why() {
    exits 1 corridorgen generate --jog 3 --json
    holds 'has_finding("spawn-visible")'
    exits 1 corridorgen generate --leg-length 5 --load-time 3 --json
    holds 'has_finding("late-for-sub-entry")'
    refuses 'lower --player-speed' corridorgen generate --player-speed 1000 --load-time 10
    refuses 'to hold Back and Start' corridorgen generate --leg-length 2 --trigger-inset 3
    refuses '.json, .gltf or .obj' corridorgen generate --save made.fbx
}

test_variants_are_seeded_different_and_verified() {
    run corridorgen generate --variants 6 --seed 4 --save hall.json --format csv
    mv out first
    run corridorgen verify hall-{1..6}.json
    (($(cksum hall-*.json | cut -d' ' -f1 | sort -u | wc -l) == 6))
    run corridorgen generate --variants 6 --seed 4 --format csv
    cmp out first
    run corridorgen generate --variants 6 --seed 5 --format csv
    if cmp -s out first; then fail 'the seed changes nothing'; fi
    exits 1 corridorgen generate "${BUILT_IN[@]}" --variants 5 --json
    holds 'has_finding("too-few-variants"), (.results.rows | length) == 4'
}

test_spawn_transforms_in_each_engine() {
    run corridorgen generate "${BUILT_IN[@]}" --format csv
    says 'front,main,28,33,0,0,-12,-9,0'
    says 'front,sub,47,57,0,0,-31,-33,0'
    says 'back,main,-9,-9,0,180,-12,-9,0'
    says 'back,sub,-28,-33,0,180,-31,-33,0'
    run corridorgen generate "${BUILT_IN[@]}" --format csv --engine unreal
    says 'front,main,2800,-3300,0,0,-1200,900,0'
    run corridorgen generate "${BUILT_IN[@]}" --format csv --engine unity
    says 'front,main,28,0,33,0,-12,0,-9'
    run corridorgen generate "${BUILT_IN[@]}" --format csv --engine godot
    says 'front,main,28,0,-33,0,-12,0,9'
}

test_the_gltf_names_its_triggers_and_pivots() {
    run corridorgen generate "${BUILT_IN[@]}" --save box.gltf
    cp box.gltf out
    holds 'INDEX(.nodes[]; .name) | .Trigger_Front.translation == [16, 1.5, -24],
        .Trigger_Back.rotation == [0, 1, 0, 0], .Main_Pivot.translation == [-12, 0, 9],
        .Sub_Pivot.translation == [-31, 0, 33], .Sub.translation == [19, 0, -24]'
    holds '.accessors[0] | .min == [0, 0, -25.5], .max == [19, 0, 1.5]'
    (($(jq -r '.buffers[0].uri | split(",")[1]' out | base64 -d | wc -c) == $(jq '.buffers[0].byteLength' out)))
}

test_the_obj_floor_faces_up_and_has_the_area_of_the_plan() {
    run corridorgen generate "$DATA/corridorgen/layouts/default.json" --save box.obj
    awk '$1 == "o" { name = $2 }
        $1 == "v" { n++; x[n] = $2; z[n] = $4 }
        $1 == "f" { a = $2 + 0; b = $3 + 0; c = $4 + 0
            area[name] += ((z[b] - z[a]) * (x[c] - x[a]) - (x[b] - x[a]) * (z[c] - z[a])) / 2 }
        END { print area["Main_Floor"], area["Sub_Floor"] }' box.obj >out
    says '129 54'
    grep -A1 'o Main_Pivot' box.obj | grep -q 'v -12 0 9'
}
