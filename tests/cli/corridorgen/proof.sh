# shellcheck shell=bash disable=SC2016 # the variables in single quotes are jq's
# What the proof assumes is checked, its results agree with its verdict, and its remedies work.
CASES=$DATA/corridorgen/cases
LAYOUTS=$DATA/corridorgen/layouts

edited() { jq "$1" "$LAYOUTS/default.json" >layout.json; }
only_error_is() { holds '[.findings[] | select(.severity == "error").code] == [$code]' --arg code "$1"; }

test_a_trigger_that_reaches_into_the_old_main_fails_as_its_walk_does() {
    exits 1 corridorgen verify "$CASES/start-reaches-old-main.json" --json --save fixed.json
    only_error_is trigger-intrudes
    run corridorgen walk "$CASES/start-reaches-old-main.csv" --layout "$CASES/start-reaches-old-main.json" --json
    holds '.findings[] | select(.code == "floor-missing").t | near(10.571; 1e-3)'
    run corridorgen walk "$CASES/start-reaches-old-main.csv" --layout fixed.json --json
    holds 'has_finding("floor-missing") | not'
}

# A long side passage leaves the hall westwards at y = 10 to 12. In the turned main behind, it runs
# east at y = -21 to -19, and so passes under Start.
test_a_trigger_may_not_reach_a_turned_main_either() {
    edited '.main.polygon |= .[:6] + [[8, 11], [-3, 11], [-3, 12], [-22, 12], [-22, 10], [8, 10]] + .[6:]
        | del(.main.stage_zone)'
    run corridorgen verify layout.json
    jq '.main.triggers.start.size[1] = 42' layout.json >wide.json
    exits 1 corridorgen verify wide.json --json
    only_error_is trigger-intrudes
    holds '.findings[0] | (.message | contains("turned main")), .y < -19'
}

test_the_anomaly_zone_may_not_hide_before_start() {
    edited '.main.polygon |= .[:1] + [[1, -1.5], [1, -8], [6, -8], [6, -7], [2, -7], [2, -1.5]] + .[1:]
        | .main.stage_zone = [[5, -8], [6, -8], [6, -7], [5, -7]]'
    exits 1 corridorgen verify layout.json --json
    only_error_is stage-visible-before-start
}

test_a_reset_takes_the_load_time() {
    printf '%s\n' t,x,y,event 0,9.5,12, 2,9.5,20, 2.1,6,0,reset 2.2,6.4,0, 2.5,7.5,0, >early.csv
    exits 1 corridorgen walk early.csv --load-time 0.7 --check clean --json
    only_error_is floor-missing
    printf '%s\n' t,x,y,event 0,9.5,12, 2,9.5,20, 2.1,6,0,reset 2.7,6,0, 2.9,6.4,0, >held.csv
    run corridorgen walk held.csv --load-time 0.7 --check clean --strict
    run corridorgen walk --script RR --load-time 0.7 --check duration==1.4
}

test_remedies_fit_a_layout_that_passes() {
    printf '%s\n' t,x,y,event 0,9.5,12, 2,9.5,20, 2.1,-4.5,-8,reset 3,-4.5,-5, >respawn.csv
    run corridorgen walk respawn.csv --json
    holds '.findings[0] | .code == "void-visible", (.remedy | contains("respawn"))'
    printf '%s\n' t,x,y 0,9.5,20 1,9.5,24 3,17,24 6,17,24 6.01,42,57 7,45,57 >jump.csv
    run corridorgen walk jump.csv --json
    holds '[.findings[] | select(.severity == "error").remedy | contains("jumped")] | length > 0 and all'
}

test_a_warp_by_one_period_is_followed() {
    printf '%s\n' t,x,y 0,9.5,12 3,9.5,24 6,21,24 6.016,-7,-9 7,-4.5,-9 10,-4.5,0 13,6,0 >warp.csv
    run corridorgen walk warp.csv --json --strict --check clean --check corridors==1
    holds '.findings[0].periods == -1'
}

# The line past both inner corners of the jog meets the outer wall 9 / 1.52 m before it, and is
# 0.35 m from that wall 0.35 * 3 / 1.52 m further on. Back's near face is 5.9 m before the jog.
test_the_radius_keeps_the_eye_off_the_walls() {
    run corridorgen verify "$CASES/eye-in-wall.json" --preset first-person --load-time 0 --json
    holds '.results.unseen_distance | near(5.9 - 9 / 1.52 + 0.35 * 3 / 1.52 - 0.35; 1e-5)'
    exits 1 corridorgen verify "$CASES/eye-in-wall.json" --load-time 0
    exits 1 corridorgen verify "$CASES/eye-in-wall.json" --preset third-person --load-time 0
}

test_no_result_contradicts_the_verdict() {
    exits 1 corridorgen verify "$CASES/near-portal.json" --preset first-person --load-time 0 --json
    holds '.results.max_player_speed == 0, ([.results.rows[].distance >= 0] | all),
        (.findings[0].remedy | contains("load within") | not)'
    exits 1 corridorgen verify --preset classic --obedient --json
    holds '[.results.rows[] | select(.holds | not).margin] == [null, null]'
    exits 1 corridorgen verify --load-time 1 --json
    holds '.summary | contains("requirement 2"), (test("can be seen|can catch") | not)'
    run corridorgen verify --load-time 1 --player-speed "$(jq .results.max_player_speed out)"
}

test_one_cause_gives_one_error() {
    exits 1 corridorgen verify "$LAYOUTS/broken_short_jog.json" --json
    holds '.results.errors == 1, (.summary | contains("can be seen")),
        ([.findings[].consequence_of] | .[0] == null and (.[1:] | unique) == ["spawn-visible"])'
    exits 1 corridorgen verify "$LAYOUTS/broken_short_jog.json" --fps 5 --json
    holds '.results.errors == 2'
}

test_every_broken_layout_is_saved_repaired() {
    local layout
    for layout in "$LAYOUTS"/broken_*.json; do
        exits 1 corridorgen verify "$layout" --save fixed.json
        run corridorgen verify fixed.json
        rm fixed.json
    done
    local hard=(--preset third-person --load-time 2 --unload-time 0.2 --fps 3)
    edited '.sub.polygon[2:6][][1] -= 5 | .sub.exit[][1] -= 5 | .main.triggers.front.size[1] = 1 | .main.triggers.back.center[0] = 2'
    exits 1 corridorgen verify layout.json "${hard[@]}" --save fixed.json
    run corridorgen verify fixed.json "${hard[@]}"
}

test_nothing_is_saved_if_no_repair_passes() {
    edited '.sub.polygon |= .[:2] + [[6, 0], [7, 0], [7, 1], [6, 1]] + .[2:]'
    exits 1 corridorgen verify layout.json --save fixed.json --json
    holds 'has_finding("not-repaired")'
    [[ ! -e fixed.json ]] || fail 'a layout that fails was saved'
}

test_segments_joined_door_to_door_need_no_symmetric_triggers() {
    edited '.main.triggers.front.center[0] = 15.5'
    exits 1 corridorgen verify layout.json
    says '--pivot portal'
    run corridorgen verify layout.json --pivot portal --strict
    run corridorgen walk --layout layout.json --pivot portal --corridors 50 --strict --check clean
}

test_a_pillar_is_named_and_hides_nothing() {
    exits 1 corridorgen verify "$CASES/pillar.json" --json
    holds 'has_finding("hole-ignored"), has_finding("spawn-visible"),
        (has_finding("dressing-asymmetric") | not), (.summary | contains("unless what was left out"))'
}

test_a_pillar_in_the_sub_needs_a_twin() {
    edited '.sub.holes = [[[4, 2], [5, 2], [5, 3], [4, 3]]]'
    exits 1 corridorgen verify layout.json --strict --json
    holds 'has_finding("dressing-asymmetric")'
    edited '.sub.holes = [[[4, 2], [5, 2], [5, 3], [4, 3]], [[5, 7], [4, 7], [4, 6], [5, 6]]]'
    run corridorgen verify layout.json --strict
    edited '.sub.holes = [[]]'
    refuses 'a hole needs 3 points' corridorgen verify layout.json
}

test_a_tiled_map_may_be_xml() {
    run corridorgen verify --format csv
    mv out expected
    jq -r '"<map orientation=\"orthogonal\" width=\"1\" height=\"1\" tilewidth=\"\(.tilewidth)\" tileheight=\"\(.tileheight)\">",
        (.layers[] | "<objectgroup name=\"\(.name)\">", (.objects[]
            | "<object name=\"\(.name // "")\" type=\"\(.type // .class // "")\" x=\"\(.x)\" y=\"\(.y)\" width=\"\(.width // 0)\" height=\"\(.height // 0)\" rotation=\"\(.rotation // 0)\">",
              (to_entries[] | select(.key | startswith("poly")) | "<\(.key) points=\"\(.value | map("\(.x),\(.y)") | join(" "))\"/>"),
              "</object>"), "</objectgroup>"), "</map>"' "$ROOT/data/corridorgen/examples/tiled.tmj" >map.tmx
    run corridorgen verify map.tmx --format csv
    cmp out expected
}
