# shellcheck shell=bash disable=SC2016 # the variables in single quotes are jq's
# Layouts that teleport the player: their proof, the shortest one, and traces through them.
WARPS=$DATA/corridorgen/warps

edited() { jq "$1" "$WARPS/${2:-sound}.json" >layout.json; }
errors_are() { holds '[.findings[] | select(.severity == "error").code] | unique == ($codes | sort)' --argjson codes "$1"; }
fails_with() {
    exits 1 corridorgen verify --json "${@:2}"
    errors_are "$1"
}

test_each_layout_gives_its_finding_and_no_other() {
    local name
    for name in sound sound_turn sound_short_dummy; do
        run corridorgen verify "$WARPS/$name.json" --strict
    done
    for name in end_in_view wrong_shift alcove; do
        fails_with '["warp-visible"]' "$WARPS/$name.json"
        holds '.summary | contains("can be seen")'
    done
    fails_with '["warp-loop"]' "$WARPS/ping_pong.json"
    holds '(.summary | contains("can be seen") | not), .results.max_player_speed == 0'
}

# From (x, 18.5), past the corner (28.5, 21.5), the far wall is seen up to y = 21.5 + 9 / (28.5 - x).
# The floor ends at y = 24.2, which shows from x = 25.1667, and the trigger ends at x = 25.1.
test_the_camera_and_a_frame_carry_the_eye_past_the_trigger() {
    local short=$WARPS/sound_short_dummy.json
    run corridorgen verify "$short" --json
    holds '.results | (.unseen_distance | near(3.4 - 9 / 2.7; 1e-6)), (.max_player_speed | near(4; 1e-3))'
    fails_with '["warp-visible"]' "$short" --fps 55
    fails_with '["warp-visible"]' "$short" --fps none --camera-distance 0.07
    run corridorgen verify "$short" --fps none --camera-distance 0.06
    run corridorgen verify "$short" --preset first-person
    run corridorgen verify "$WARPS/sound.json" --preset third-person
}

test_a_difference_at_the_landing_alone_is_seen() {
    edited '.floor.polygon |= .[:3] + [[17, 8.5], [17, 8], [18, 8], [18, 8.5]] + .[3:]'
    fails_with '["warp-visible"]' layout.json
}

test_a_landing_must_be_on_the_floor_and_clear_of_triggers() {
    edited '.warps[0].shift = [-10, 10]'
    fails_with '["warp-off-floor"]' layout.json
    edited '.warps[0].shift = [-10, -10.3]'
    fails_with '["warp-off-floor", "warp-visible"]' layout.json
    holds '.results.errors == 1, .findings[1].consequence_of == "warp-off-floor"'
    fails_with '["warp-loop"]' "$WARPS/sound_turn.json" --player-radius 0.9
    run corridorgen verify "$WARPS/sound_turn.json" --player-radius 0.85
}

test_a_trigger_must_span_the_way_and_outlast_a_frame() {
    edited '.warps[0].trigger.size = [0.2, 2]'
    fails_with '["trigger-gap"]' layout.json
    fails_with '["trigger-skipped"]' "$WARPS/sound.json" --fps 19
    edited '.warps[0].trigger = {center: [20, 15], size: [3, 0.2]}' # across a passage that runs along y
    run corridorgen verify layout.json --check max_player_speed==12
}

test_an_anomaly_may_not_change_in_view() {
    edited '.floor.stage_zone = [[18.5, 13], [21.5, 13], [21.5, 17], [18.5, 17]]'
    fails_with '["warp-visible"]' layout.json
    holds '.findings[0].message | contains("anomaly zone")'
}

test_centimetres_and_a_saved_copy_change_nothing() {
    run corridorgen verify "$WARPS/sound_turn.json" --format csv
    mv out expected
    run corridorgen generate "$WARPS/sound_turn.json" --engine unreal --save cm.json --json
    holds '.results.warps[1] | [.x, .y, .shift_x, .shift_y, .turn_deg] == [1300, -1000, 3000, -2000, 180]'
    run corridorgen verify cm.json --format csv --save again.json
    cmp out expected
    run corridorgen verify again.json --format csv
    cmp out expected
}

# An eye x past a passage's middle sees w^2 / (leg - x) into the hall, so 2 leg + hall is least at
# leg = x + w, and is then 2 x + stage + 5 w.
test_the_shortest_loop_is_the_one_that_calculus_gives() {
    run corridorgen generate --style warp --save loop.json --json
    holds '(.resolved.start_gap / 2 + 0.1 + 4 / 60) as $x | .results
        | (.length | near(2 * $x + 14 + 6 * 3 + 0.01; 0.011)), [.rows[].turn_deg] == [0, 180]'
    local hall leg
    read -r hall leg < <(jq -r '.results | "\(.hall_length - 0.02) \(.leg_length)"' out)
    run corridorgen verify loop.json --strict
    exits 1 corridorgen generate --style warp --hall-length "$hall" --leg-length "$leg" --stage-length 14
    run corridorgen generate --style warp --preset third-person --hall-turn right --fps 20 --save loop.json
    run corridorgen verify loop.json --preset third-person --fps 20 --strict
    refuses 'has no sub' corridorgen generate --style warp --jog 5
}

# A game at 60 fps in sound_turn: on through the forward warp, then back through the turned one.
game() {
    awk -v shift="${1:-10}" 'BEGIN { print "t,x,y"; x = 22; y = 20; way = 1
        for (k = 0; k < 150; k++) {
            if (k == 70) way = -1
            x += way / 15
            if (x >= 24.9) { x -= shift; y -= 10 }
            else if (way < 0 && x <= 13.1) { x = 30 - x; y = 20 - y; way = 1 }
            print k / 60 "," x "," y
        } }'
}

test_a_trace_is_followed_through_its_warps() {
    game >trace.csv
    run corridorgen walk trace.csv --layout "$WARPS/sound_turn.json" --json --strict
    holds '.results | .clean, .corridors == 2,
        [.rows[] | select(.event == "warp") | [.trigger, .yaw_deg]] == [["warp 1", 0], ["warp 2", 180]]'
    awk 'NR == 1 || NR % 10 == 0' trace.csv >sparse.csv
    run corridorgen walk sparse.csv --layout "$WARPS/sound_turn.json" --strict --check corridors==2
    run corridorgen walk trace.csv --layout "$WARPS/alcove.json" --json
    holds 'has_finding("warp-visible"), .results.sightings == 1, (.results.clean | not)'
}

test_a_trace_that_the_warps_do_not_explain_is_not_clean() {
    game 1000 >trace.csv
    exits 1 corridorgen walk trace.csv --layout "$WARPS/sound.json" --json --check clean
    holds 'has_finding("teleport"), .results.corridors == 0'
    game 10.3 | head -n 60 >trace.csv
    exits 1 corridorgen walk trace.csv --layout "$WARPS/sound.json" --json --check clean
    printf '%s\n' t,x,y 0,22,20 2,29,20 >trace.csv
    exits 1 corridorgen walk trace.csv --layout "$WARPS/sound.json" --json --check clean
    holds 'has_finding("warp-missed")'
}

test_bad_warp_layouts_and_uses_are_refused() {
    edited '.warps = []'
    refuses 'it needs 1 to 16' corridorgen verify layout.json
    edited '.warps[0].trigger.center = [0, 20]'
    refuses "trigger 'warp 1' is outside" corridorgen verify layout.json
    edited '.floor.holes = [[[1, 0], [2, 0], [2, 1]]]'
    refuses 'cannot compare pillars' corridorgen verify layout.json
    refuses 'walk it with a trace' corridorgen walk --layout "$WARPS/sound.json"
    refuses 'a layout, not a trace' corridorgen walk "$WARPS/sound.json"
}

test_the_plot_lays_the_two_views_over_each_other() {
    needs gnuplot
    exits 1 corridorgen verify "$WARPS/alcove.json" --plot views.svg
    grep -q 'The two views at warp 1' views.svg
}

test_a_player_who_does_not_fit_the_loop_gets_a_warning() {
    exits 1 corridorgen verify "$WARPS/sound.json" --player-radius 1.6 --strict --json
    holds 'has_finding("player-too-wide")'
    run corridorgen verify "$WARPS/sound.json" --player-radius 1.4 --strict
}
