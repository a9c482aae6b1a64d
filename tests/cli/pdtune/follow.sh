# shellcheck shell=bash

gains=(--kp 100 --kd 20 --gravity-feedforward --json)

# A scenario in which the player stands at the origin with one anchor above, plus the given members.
standing() {
    echo '{"player": [{"t": 0, "position": [0, 0, 0]}], "anchors": [[0, 0, 1]], "robots": [[0, 0, 0]]}' |
        jq ". + {$1}" >scenario.json
}

test_robots_take_free_anchors_as_the_player_passes() {
    standing 'player: [{t: 0, position: [0, 0, 0]}, {t: 10, position: [10, 0, 0]}], pickup_radius: 0.99,
        anchors: [[0, 1, 1], [0, -1, 1]], robots: [[7, 0, 0], [3, 0, 0], [5, 0, 0], [5, 4, 0]]'
    run pdtune follow scenario.json "${gains[@]}"
    holds '[.results.rows[] | [(.t * 60 | round), .event, .robot, .anchor, .reason]] ==
        [[121, "activation", 1, 0, null], [241, "activation", 2, 1, null], [361, "refusal", 0, null, "no-free-anchor"]]'
    holds '.results.robots[3].rms_error == null'
}

test_pick_up_fires_only_on_entering() {
    local there='position: [0, 0, 0]' away='position: [5, 0, 0]'
    standing "releases: [2], cooldown: 3, pickup_radius: 2, player: [{t: 0, $there}, {t: 2.5, $there},
        {t: 3, $away}, {t: 4, $there}, {t: 7, $there}, {t: 8, $away}, {t: 9, $there}]"
    run pdtune follow scenario.json "${gains[@]}"
    holds '[.results.rows[] | [(.t | floor), .event, .reason]] ==
        [[0, "activation", null], [2, "release", null], [3, "refusal", "cooldown"], [8, "activation", null]]'
    holds 'has_finding("cooled-inside"), .results.rows[3].z == 0'
    run pdtune follow scenario.json "${gains[@]}" --cooldown 1
    holds '.results | .refusals == 0, (.rows[2].t | floor) == 3'
}

test_the_lag_behind_a_walking_player_is_the_closed_form() {
    standing 'player: [{t: 0, position: [0, 0, 0]}, {t: 100, position: [0, 300, 0]}], anchors: [[0, 0, 0]], duration: 100'
    run pdtune follow scenario.json "${gains[@]}"
    holds '.results | (.worst_error | near(3 * 20 / 100; 1e-6)), (.rms_error | near(0.6; 0.001))'
}

test_anchors_turn_with_the_player() {
    standing 'player: [{t: 0, position: [0, 0, 0], yaw_deg: 350}, {t: 1, position: [0, 0, 0], yaw_deg: 90}],
        anchors: [[1, 0, 1]], releases: [5], up: "z", units: "m"'
    run pdtune follow scenario.json "${gains[@]}" --rotation-kp 50 --rotation-kd 5
    holds '.results | ([.rows[1] | .x, .y, .z | . * 1000 | round] == [0, 1000, 1000]), .worst_error_deg < 15'
    run pdtune follow scenario.json "${gains[@]}" --up y --units cm
    holds '[.results.rows[1] | .x, .y, .z | round] == [0, 100, -100]'
}

test_recovery_from_a_knock_is_the_closed_form() {
    # Critically damped, the offset is v t exp(-10 t): it peaks at v / 10e, and is 2 % of that at 0.6834 s.
    standing 'impulses: [{t: 3, robot: 0, impulse: [5, 0, 0]}]'
    run pdtune follow scenario.json "${gains[@]}" --engine continuous --fps 1000
    holds '.results | (.recoveries[0].peak | near(0.18394; 1e-4)), (.worst_recovery_time | near(0.6834; 0.002))'
    run pdtune follow scenario.json "${gains[@]}" --duration 3.2
    holds '.results.worst_recovery_time == null, has_finding("no-recovery")'
}

test_time_at_the_limit_counts_the_saturated_frames() {
    standing ''
    run pdtune follow scenario.json --kp 100 --kd 25 --force-limit 49 --json
    holds ".results.saturated_time * 60 | near($(pdtune simulate --kp 100 --kd 25 --force-limit 49 --json |
        jq '[.results.rows[] | select(.fz > 48.999999)] | length'); 1e-9)"
}

test_a_trace_equals_its_waypoints() {
    mkdir level
    printf 'time,x,y,z\n50,0,0,0\n52,4,0,0\n55,4,6,0\n' >level/walk.csv
    standing 'player: [{t: 0, position: [0, 0, 0]}, {t: 2, position: [4, 0, 0]}, {t: 5, position: [4, 6, 0]}], anchors: [[1, 1, 1]]'
    pdtune follow scenario.json "${gains[@]}" | jq .results >expected
    jq '.player = "walk.csv"' scenario.json >level/scenario.json
    run pdtune follow level/scenario.json "${gains[@]}"
    jq .results out | cmp - expected
}

test_recorded_frame_times_equal_that_frame_rate() {
    standing 'duration: 2'
    pdtune follow scenario.json "${gains[@]}" --fps 25 >expected
    { echo frame_time_ms && yes 40 | head -n 100; } >frames.csv || true
    run pdtune follow scenario.json "${gains[@]}" --frame-times frames.csv
    holds ".results.rms_error | near($(jq .results.rms_error expected); 1e-9)"
    run pdtune follow scenario.json "${gains[@]}" --frame-times frames.csv --duration 5
    holds 'has_finding("frame-times-ended")'
    printf 'fps\n60\n59\n' >rates.csv
    refuses --dt-column pdtune follow scenario.json "${gains[@]}" --frame-times rates.csv
    printf 'dt\n0\n' >still.csv
    refuses 'no frame times' pdtune follow scenario.json "${gains[@]}" --frame-times still.csv
}

test_bad_scenarios_are_refused_by_cause() {
    local case
    for case in 'cooldwn: 1|cooldown' 'robots: []|robots is empty' 'impulses: [{t: 1, robot: 3}]|no robot 3' \
        'player: [{t: 0}]|position is missing' 'player: "gone.csv"|gone.csv' 'releases: 4|must be a list' \
        'player: [{t: 1, position: [0, 0, 0]}, {t: 1, position: [0, 0, 0]}]|times must rise' 'releases: [1e9]|limit'; do
        standing "${case%|*}"
        refuses "${case#*|}" pdtune follow scenario.json "${gains[@]}"
    done
}
