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

# The results of following a trace, which is read from standard input.
following() {
    cat >walk.log
    standing 'player: "walk.log", anchors: [[1, 1, 1]], units: "m"'
    run pdtune follow scenario.json "${gains[@]}" "$@"
    jq '.results | [.rms_error, .worst_error, .duration] | map(. * 1e6 | round)' out
}

test_a_trace_means_the_same_in_any_units_and_form() {
    printf 't,x,y,z,yaw\n0,0,0,0,0\n2,4,0,0,90\n5,4,6,0,0\n' | following >expected
    printf 't (ms),x (cm),y (cm),z (cm),yaw (rad)\n0,0,0,0,0\n2000,400,0,0,1.570796327\n5000,400,600,0,0\n' |
        following | cmp - expected
    holds '.inputs[] | select(.file == "walk.log") | .rows == 3, .columns.position.unit == "cm"'
    printf 't,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,1\n2,4,0,0,0,0,1,1\n5,4,6,0,0,0,0,1\n' | following | cmp - expected
    printf 'LogTemp: Time: %s Location: X=%s Y=%s Z=0 Rotation: P=0 Y=%s R=0\n' 0 0 0 0 2 4 0 90 5 4 6 0 |
        following | cmp - expected
    printf 'clock;a;b;c;facing\n0;9;9;9;9\n7;0;0;0;0\n9;4;0;0;90\n12;4;6;0;0\n' |
        following --time-column clock --position-column a,b,c --yaw-column facing --from 7 | cmp - expected
}

test_a_yaw_under_another_name_is_not_passed_over() {
    local trace='t,x,y,z,facing\n0,0,0,0,0\n2,4,0,0,90\n'
    printf %b "$trace" | following >unturned
    holds 'has_finding("missing-column")'
    printf %b "$trace" | following --yaw-column none --strict | cmp - unturned
    standing 'player: "walk.log"'
    run pdtune follow scenario.json "${gains[@]}" --strict
}

test_options_for_the_trace_leave_the_frame_times_alone() {
    { echo dt && yes 0.04 | head -n 200; } >frames.csv || true
    printf 't,x,y,z\n0,0,0,0\n2,4,0,0\n' | following --fps 25 >expected
    printf 'clock,x,y,z\n0,0,0,0\n2000,4,0,0\n' |
        following --time-column clock --time-unit ms --frame-times frames.csv | cmp - expected
}

test_no_output_replaces_a_file_that_the_scenario_names() {
    printf 't,x,y,z\n0,0,0,0\n4,12,0,0\n' >walk.csv
    printf 'dt\n0.02\n' >frames.csv
    standing 'player: "walk.csv", frame_times: "frames.csv"'
    local file
    for file in walk.csv frames.csv; do
        cp "$file" before
        exits 2 pdtune follow scenario.json --kp 100 --kd 20 --format csv -o "./$file"
        cmp before "$file"
    done
}
