# shellcheck shell=bash disable=SC2016 # the variables in single quotes are jq's
CASES=$DATA/corridorgen
LAYOUTS=$CASES/layouts

edited() { jq "$1" "$LAYOUTS/default.json" >layout.json; }
errors_are() { holds '[.findings[] | select(.severity == "error").code] | unique == ($codes | sort)' --argjson codes "$1"; }

test_each_layout_case_gives_its_errors_and_no_other() {
    local case
    while read -r case; do
        exits "$(jq '[.findings | length, 1] | min' <<<"$case")" corridorgen verify --json \
            "$LAYOUTS/$(jq -r .layout <<<"$case")" --load-time "$(jq .load_time <<<"$case")"
        errors_are "$(jq -c '.findings | keys' <<<"$case")"
        holds '.findings as $all | $case.findings | to_entries | all(.key as $code
            | [$all[] | select(.code == $code)] as $found | .value as $wanted
            | if $code == "trigger-order" then $found[0].order == ($wanted | join(", "))
              elif $code == "seam-mismatch" then [$found[0] | .offset_x, .offset_y] == $wanted.back
              elif ($wanted | type) == "number" then [$found[].area] == [$wanted]
              elif ($wanted | type) == "array" then ([$found[].event] | unique) == $wanted
              else $found | length > 0 end)' --argjson case "$case"
    done < <(jq -c '.cases[]' "$CASES/layout_cases.json")
}

test_repairs_are_the_least_that_cure() {
    repair_is() {
        exits 1 corridorgen verify "$LAYOUTS/broken_$1.json" --json
        holds ".findings[0] | .repair == \"$2\", .repair_length == $3, (.x // .eye_x) != null"
    }
    repair_is short_jog jog 1.31 # 3 + 9 / 3.9, less 4
    repair_is lopsided_sub sub_entry_leg 2
    repair_is start_before_back start 1.71
    repair_is pivot_gap back 0.5
    repair_is alcove_overlap leg_length 1 # the room ends at x = 23, and the jog starts at 22
    edited '.sub = {polygon: [[0, -1.5], [9, -1.5], [9, 1.5], [0, 1.5]],
        entry: [[0, -1.5], [0, 1.5]], exit: [[9, -1.5], [9, 1.5]]}'
    exits 1 corridorgen verify layout.json --json
    holds '.findings[0] | .repair == "sidestep", .repair_length == 5.31' # 3 + 9 / 3.9
    edited '.sub.polygon |= .[:2] + [[6, 0], [7, 0], [7, 1], [6, 1]] + .[2:]'
    exits 1 corridorgen verify layout.json --json
    holds '.findings[0] | .code == "sub-asymmetric", .area == 2, .repair == "none"'
}

test_only_the_safe_machine_withdraws_a_main() {
    exits 1 corridorgen verify "$LAYOUTS/broken_short_jog.json" --machine classic --json
    holds '[.findings[] | select(.code == "removal-visible").event] == ["start-commit"]'
}

test_centimetres_taken_for_metres_are_pointed_out() {
    jq 'del(.units)' "$ROOT/data/corridorgen/examples/diagonal.json" >layout.json
    run corridorgen verify layout.json --json
    holds 'has_finding("units-suspect")'
    run corridorgen generate --width 60 --save wide.json
    run corridorgen verify wide.json --strict
    exits 1 corridorgen verify --player-radius 42 --json
    holds 'has_finding("player-too-wide")'
}

test_the_default_layout_has_its_margins() {
    run corridorgen verify --json
    holds '.results | .passed, .max_load_time == 0.725, .max_unseen_load_time == 2.225,
        .max_unload_time == 0.325, .max_player_speed == 5.8, .machine_states == 36,
        [.rows[].holds] == [true, true, true, true], .rows[1].margin == 0.225, .rows[3].margin == 1.725'
}

test_radius_and_camera_come_off_the_distances_and_are_stated() {
    run corridorgen verify --preset third-person --json
    holds '.results | (.max_load_time | near((2.9 - 0.42) / 4; 1e-9)),
        (.max_unseen_load_time | near((8.9 - 4.42) / 4; 1e-9))'
    holds 'has_finding("camera-peeks-at-stage")'
    run corridorgen verify --preset first-person
    says 'radius 0.35 m'
    exits 1 corridorgen verify --camera-distance 9 --json
    errors_are '["spawn-visible", "void-visible"]'
}

test_unloading_thin_triggers_and_crowded_ones() {
    exits 1 corridorgen verify --unload-time 0.33 --json
    errors_are '["unload-overlap"]'
    exits 1 corridorgen verify --unload-time 2.61 --json
    errors_are '["unload-overlap", "late-removal-visible"]'
    exits 1 corridorgen verify --fps 19 --json
    errors_are '["trigger-skipped"]'
    run corridorgen verify --fps 20
    run corridorgen verify --fps 5 --player-radius 0.3
    exits 1 corridorgen verify --player-radius 0.65 --json
    errors_are '["triggers-too-close"]'
}

test_a_trigger_must_span_the_corridor() {
    edited '.main.triggers.start.size = [0.2, 2]'
    exits 1 corridorgen verify layout.json --json
    errors_are '["trigger-gap"]'
    run corridorgen verify layout.json --player-radius 0.3
    edited '.main.triggers.start.size = [0.2, 9]'
    run corridorgen verify layout.json
}

test_portals_and_facings_must_agree() {
    edited '.sub.entry = [[0, -1], [0, 1]] | .sub.exit = [[9, 8], [9, 10]]'
    exits 1 corridorgen verify layout.json --json
    errors_are '["seam-mismatch"]'
    edited '.main.triggers.back.facing = [1, 0]'
    exits 1 corridorgen verify layout.json --json
    holds '.findings[0] | .code == "seam-mismatch", (.angle_deg | fabs) == 180'
}

test_the_same_layout_written_in_other_ways() {
    local pair='type == "array" and (.[0] | type) == "number"' change
    run corridorgen verify --format csv
    mv out expected
    for change in "walk(if $pair then map(. * 100) else . end) | .units = \"cm\"" \
        "walk(if $pair then {x: .[0], y: .[1]} else . end)" \
        '.main.polygon |= reverse | .sub.entry |= reverse | .sub.polygon |= . + [.[0]]' \
        '.main.polygon |= [[0, 0], .[0], [5, -1.5]] + .[1:] | del(.main.triggers[].facing)' \
        '.sub[][] |= [.[0] + 70, .[1] - 3]'; do
        edited "$change"
        run corridorgen verify layout.json --format csv
        cmp out expected
    done
    run corridorgen verify "$ROOT/data/corridorgen/examples/tiled.tmj" --format csv
    cmp out expected
}

test_a_tiled_map_may_leave_out_its_portals_but_not_its_triggers() {
    local map=$ROOT/data/corridorgen/examples/tiled.tmj
    jq 'del(.layers[].objects[] | select(.polyline)) | .layers[0].objects += [{name: "lamp"}]' "$map" >map.tmj
    run corridorgen verify map.tmj --json
    holds '.results.unseen_distance == 8.9, has_finding("ignored-object")'
    jq '.properties = [{name: "pixels_per_metre", value: 8}]' "$map" >map.tmj
    run corridorgen verify map.tmj --json
    holds '.results.unseen_distance == 17.8'
    jq 'del(.layers[].objects[] | select(.name == "start"))' "$map" >map.tmj
    refuses "no object named 'start'" corridorgen verify map.tmj
}

test_bad_layouts_are_refused_by_name() {
    edited '.sub.polygon[2] = [1, 7.5]'
    refuses 'layout.json: sub.polygon crosses itself' corridorgen verify layout.json
    edited '.main.triggers.front.center = [16, 30]'
    refuses "trigger 'front' is outside the corridor" corridorgen verify layout.json
    edited '.main.exit = [[20, 22.5], [20, 25.5]]'
    refuses 'main.exit' corridorgen verify layout.json
    edited '.main.polygon = [range(300) | [., . * .]]'
    refuses 'the most is 256' corridorgen verify layout.json
    edited '.units = "ft"'
    refuses 'units must be m or cm' corridorgen verify layout.json
    edited '.main.stage = 1'
    refuses 'stage' corridorgen verify layout.json
}

test_classic_removes_the_floor_and_the_walk_replays() {
    exits 1 corridorgen verify --machine classic --json
    errors_are '["floor-removed"]'
    holds '.results.failing_walk == "--+"'
    run corridorgen walk --machine classic --script=--+ --json
    errors_are '["floor-removed"]'
    run corridorgen verify --machine classic --obedient
}

test_every_reading_of_classic_fails_as_recorded() {
    local reading walks
    while read -r reading; do
        jq '{machine: "classic", trigger_repeats: 1, branch_on, armed_by_start, slot_move: .move,
            back_slip: (.back_spawns_into == "1,2")}' <<<"$reading" >reading.json
        for walks in obedient_walks all_walks; do
            exits "$(jq "if .$walks.ok then 0 else 1 end" <<<"$reading")" corridorgen verify --json \
                -c reading.json "$([[ $walks == all_walks ]] && echo --no-obedient || echo --obedient)"
            holds '$wanted.ok or (.findings[0] | .code == $wanted.failure and .steps == $wanted.steps
                and .touches == ($wanted.touches | join(", ")))' \
                --argjson wanted "$(jq ".$walks" <<<"$reading")"
        done
    done < <(jq -c '.classic_readings[]' "$CASES/machine_cases.json")
}

test_a_repeated_event_breaks_a_machine_that_is_never_disarmed() {
    exits 1 corridorgen verify --machine classic --no-armed-by-start --json
    holds '.findings[0] | .code == "overlap", .steps == "++!"'
}
