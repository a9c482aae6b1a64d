# shellcheck shell=bash
# analyze and fit.

# The robot's exact response from one value to another, at uneven times from 100 s.
smooth_move() {
    awk -v from="$1" -v to="$2" 'BEGIN {
        print "time,position"
        for (t = 0; t < 4; t += 0.004 + 0.003 * sin(1000 * t))
            printf "%.6f,%.6f\n", 100 + t, to + (from - to) * (4 * exp(-5 * t) - exp(-20 * t)) / 3
    }'
}

# One line per frame of a game in which the target jumps every 2 s: t, position, target, velocity, force.
game() {
    awk -v frames="$1" -v jitter="${2:-0}" 'BEGIN {
        x = -0.196
        for (i = 0; i < frames; i++) {
            target = int(i / 120) % 2 ? 3 : 0
            dt = (1 + jitter * sin(i * i)) / 60
            f = 100 * (target - x) - 26 * v
            f = f > 90 ? 90 : f < -90 ? -90 : f
            printf "%.7f %.7f %g %.7f %.5f\n", t, x, target, v, f
            v += (f / 2 - 9.8) * dt
            x += v * dt
            t += dt
        }
    }'
}

the_games_gains='.results | (.kp | near(100; 0.1)), (.kd | near(26; 0.03)), (.force_limit | near(90; 0.1)), .delay_frames == 0'

test_metrics_ignore_offset_direction_and_start_time() {
    local move
    for move in '300 200' '200 300' '100 0'; do
        smooth_move "${move% *}" "${move#* }" >move.csv
        run pdtune analyze move.csv --target-value "${move#* }" --json
        holds '.results | (.rise_time | near(0.4624; 0.001)), (.settling_time | near(0.8399; 0.005)),
            .overshoot_percent == 0, (.steady_state_error | near(0; 0.001))'
    done
}

test_a_log_cut_short_or_unstable_has_no_metrics() {
    smooth_move 0 1 | sed -n 1,60p >short.csv
    run pdtune analyze short.csv --json
    holds '.results.rise_time == null, .results.settling_time == null, has_finding("not-settled")'
    run pdtune analyze "$DATA/pdtune/engine-runs/physx-pos-10.csv.gz" --json
    holds '.results | .verdict == "diverges", .stable == false, .rise_time == null'
}

test_every_recorded_run_is_read() {
    run pdtune analyze "$DATA"/pdtune/engine-runs/*.csv.gz --json
    holds '.results.samples == 14978'
    run pdtune analyze "$DATA/pdtune/engine-runs/physx-pos-01.csv.gz" --target-value 1 --json
    holds '.results | (.steady_state_error | near(0.098; 1e-4)), .overshoot_percent == 0, .measured_axis == "z"'
}

test_several_steps_give_a_row_each_and_the_worst() {
    game 480 | cut -d ' ' -f 1-3 >game.txt
    run pdtune analyze game.txt --json
    holds '.results | .steps == 3, .settling_time == ([.rows[].settling_time] | max), [.rows[].t | round] == [2, 4, 6]'
    mv out with-target.json
    cut -d ' ' -f 1-2 game.txt >bare.txt
    run pdtune analyze bare.txt --json
    holds ".results | .steps == 3, (.settling_time | near($(jq .results.settling_time with-target.json); 0.02))"
}

test_every_form_of_a_log_gives_the_same_figures() {
    game 240 >game.txt
    awk 'BEGIN { print "t,position,target" } { print $1 "," $2 "," $3 }' game.txt >table.csv
    awk '{ print "{\"t\":" $1 ",\"position\":" $2 ",\"target\":" $3 "}" }' game.txt >lines.jsonl
    jq -s . lines.jsonl >array.json
    awk '{ print "[2026.01.05-10.00.00:123][ 42]LogTemp: Display: pdtune t=" $1 " z=" $2 " target_z=" $3 }' game.txt >unreal.log
    awk '{ print "pdtune t=" $1 " y=" $2 " target_y=" $3 "\nUnityEngine.Debug:Log (object)\n" }' game.txt >unity.log
    pdtune analyze table.csv --format csv >expected
    local file
    for file in lines.jsonl array.json unreal.log unity.log; do
        run pdtune analyze "$file" --format csv
        cmp out expected
    done
}

test_times_may_be_in_any_unit() {
    local case
    for case in ms,1e3 us,1e6 ns,1e9 frames,60; do
        smooth_move 0 1 | awk -F , -v per="${case#*,}" 'NR > 1 { printf "%.4f %s\n", $1 * per, $2 }' >move.txt
        run pdtune analyze move.txt --time-unit "${case%,*}" --json
        holds '.results.rise_time | near(0.4624; 0.001)'
    done
}

test_angles_are_unwrapped() {
    smooth_move 350 370 | awk -F , 'NR == 1 { print "t,yaw"; next } { printf "%s,%.6f\n", $1, $2 % 360 }' >turn.csv
    run pdtune analyze turn.csv --target-value 10 --json
    holds '.results | (.peak | near(20; 0.001)), (.steady_state_error | near(0; 0.001))'
}

test_bad_logs_are_refused_by_cause() {
    printf 't,x\n0,0\n1,1\n0.5,1\n' >back.csv
    refuses 'back.csv:4:1: time goes back' pdtune analyze back.csv
    printf 'a,b\n0,0\n1,1\n2,1\n' >names.csv
    refuses --time-column pdtune analyze names.csv
    game 8 >short.txt
    refuses 'at least 12' pdtune fit short.txt
}

test_fit_follows_uneven_frames_and_lost_rows() {
    game 300 0.3 | cut -d ' ' -f 1-3 >uneven.txt
    run pdtune fit uneven.txt --mass 2 --json
    holds "$the_games_gains"
    game 300 | awk 'NR % 17 { printf "%.3f %s %s\n", $1, $2, $3 }' >lossy.txt
    run pdtune fit lossy.txt --mass 2 --json
    holds "$the_games_gains"
    game 300 | awk 'NR % 3 == 1 { print $1, $2, $3 }' >sparse.txt
    run pdtune fit sparse.txt --mass 2 --json
    holds "has_finding(\"sparse-log\"), ($the_games_gains)"
}

test_fit_accepts_rows_logged_after_the_step() {
    game 300 | awk 'NR > 1 { print $1, $2, target } { target = $3 }' >late.txt
    run pdtune fit late.txt --mass 2 --json
    holds "$the_games_gains"
}

test_fit_uses_the_whole_of_a_long_log() {
    game 9000 | cut -d ' ' -f 1-3 >long.txt
    run pdtune fit long.txt --mass 2 --json
    holds ".results.samples == 9000, ($the_games_gains)"
}

test_a_logged_force_exposes_a_wrong_mass() {
    { echo 't position target velocity force' && game 240; } >game.txt
    run pdtune fit game.txt --json
    holds 'any(.findings[]; .code == "force-mismatch" and (.implied_mass | near(2; 0.01)))'
    run pdtune fit game.txt --mass 2 --json
    holds 'has_finding("force-mismatch") | not'
}

test_a_logged_force_tells_feed_forward_from_no_gravity() {
    pdtune simulate --kp 40 --kd 9 --mass 3 --gravity-feedforward --force-limit 50 --format csv >carried.csv
    run pdtune fit carried.csv --mass 3 --target 0,0,1 --json
    holds 'has_finding("fitted-feedforward"), (has_finding("force-mismatch") | not),
        (.results.kp | near(40; 0.01)), (.results.force_limit | near(50; 0.01))'
}

test_a_poor_fit_saves_nothing() {
    awk 'BEGIN { print "t y target"; for (i = 0; i < 200; i++) print i / 60, i % 37, 20 }' >saw.txt
    run pdtune fit saw.txt --json
    holds '.results.kp == null, has_finding("poor-fit")'
    refuses 'nothing to save' pdtune fit saw.txt --save gains.json
    [[ ! -e gains.json ]]
}
