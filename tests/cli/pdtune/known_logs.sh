# shellcheck shell=bash
# analyze and fit, on logs whose controllers are known.

known() { run pdtune "$1" "$DATA/pdtune/logs/$2.gz" "${@:3}" --json; }

# gains KP KD [KI]: to 0.5 %, and with nothing else in the controller.
gains() {
    holds ".results | .accepted, (.kp | near($1; $1 / 200)), (.kd | near($2; $2 / 200)),
        (.ki | near(${3:-0}; ${3:-0} / 200)), .delay_frames == 0"
}
plain() { holds '.results | .force_limit == null, .force_min == null, .actuator_lag == null'; }
unwarned() { holds 'all(.findings[]; .severity == "note")'; }

test_what_engines_print_is_read() {
    local case
    for case in 'ue_mixed.log --engine unreal' 'ue_prefix_time.log --engine unreal --time-unit frames' \
        'ue_prefix_time.log --engine unreal' 'godot_print.log --engine unity' \
        'unity_notime.log --engine unity --time-unit frames --dt 0.02' \
        'ue_rotator.log --engine unreal --loop rotation --rotation-mode acceleration' \
        'ue_rotator.log --engine unreal --position-column Rotation.yaw --rotation-mode acceleration --loop rotation'; do
        # shellcheck disable=SC2086 # a file and its flags
        known fit $case
        gains 40 8 && plain && unwarned
    done
    known fit unity_bars.log --engine unity --time-column 3 --target-column none
    holds '.inputs[0].columns.position.name == "1.x, 1.y, 1.z"'
    refuses --sample-rate pdtune fit "$DATA/pdtune/logs/unity_bare.log.gz"
    known analyze unity_bare.log --sample-rate 50
    holds '.results.samples == 130'
    refuses 'the header names only 4' pdtune analyze "$DATA/pdtune/logs/short_header.csv.gz"
}

test_a_guessed_column_that_the_motion_belies_is_named() {
    known fit headerless_throttle.log
    holds 'any(.findings[]; .code == "doubtful-column" and .role == "target"), .results.kp == null'
    known fit unity_bars.log --engine unity
    holds 'any(.findings[]; .code == "doubtful-column" and (.message | test("velocity"))), .results.kp == null'
    run pdtune analyze "$DATA/pdtune/logs/headerless_setpoint_first.txt.gz"
    says 'belies the columns'
    known analyze headerless_setpoint_first.txt
    holds 'any(.findings[]; .code == "doubtful-column" and .role == "position")'
    known analyze headerless_setpoint_first.txt --position-column 3 --target-column 2
    holds '.results.target_overshoot_percent | near(78; 1)'
}

test_columns_in_other_units_are_converted() {
    pdtune simulate --kp 100 --kd 25 --force-limit 49 --target 0,0,1 --format csv >sim.csv
    awk -F , 'NR == 1 { print "t,z (m),target (cm)"; next } { print $1 "," $4 ",100" }' sim.csv >mixed.csv
    run pdtune analyze mixed.csv --json
    holds '.results.steady_state_error | near(0.098; 1e-4)'
    awk -F , 'NR == 1 { print "t,z (cm),target (cm)"; next } { printf "%s,%.12g,100\n", $1, $4 * 100 }' sim.csv >cm.csv
    pdtune fit cm.csv --engine generic --mass 1 --save fitted.json >/dev/null
    run cat fitted.json
    holds '(.force_limit | near(49; 0.01)), (.kp | near(100; 0.01))'
}

test_several_runs_have_a_result_each_and_one_together() {
    known fit two_runs.log --engine unity --check-each 'kp>39' --save both.json
    gains 40 8
    holds '[.results.logs[].kp | round] == [40, 40]'
    run pdtune fit "$DATA"/pdtune/logs/{push_only_drop.csv,two_runs.log}.gz --engine unity --json
    holds '.results.kp == null, [.results.logs[].kp | round] == [60, 40, 40], has_finding("logs-differ")'
}

test_contacts_are_left_out() {
    known fit takeoff.csv --engine unity
    gains 4 4 2 && plain
    known fit hand_hits_wall.csv --engine unity --gravity 0
    gains 200 25 && plain && unwarned
    holds '.results.excluded_percent | . > 10 and . < 35'
    known fit godot4_takeoff.log --engine godot
    gains 4 4 2 && plain
    run pdtune fit "$ROOT/data/pdtune/examples/godot4-play.log" --engine godot --mass 2 --json
    gains 160 24 && plain && unwarned
}

test_a_log_that_holds_only_the_slow_modes_gives_no_gains() {
    known fit pid_slow_full.csv
    gains 1 5.7 0.45
    known fit pid_slow_midflight.csv
    holds '.results.kp == null, has_finding("gains-undetermined")'
    known fit pid_slow_midflight.csv --has-integral=false
    holds '.results.accepted'
}

test_a_logged_output_gives_the_gains() {
    known fit trapezoid.csv
    gains 90 18
    known fit output_column.csv --gravity 0
    gains 40 8
    gzip -dc "$DATA/pdtune/logs/trapezoid.csv.gz" |
        awk -F , -v OFS=, 'NR == 1 { $4 = "throttle" } NR > 1 { $4 /= 14 } 1' >throttle.csv
    run pdtune fit throttle.csv --json
    holds '.results | (.output_kp | near(90 / 14; 0.01)), (.output_kd | near(18 / 14; 0.002)), .output_ki == 0,
        (.output_scale | near(14; 0.01)), (.kp | near(90; 0.1))'
}

test_two_seconds_of_a_slow_climb_give_the_gains_of_its_throttle() {
    awk 'BEGIN {
        print "t altitude throttle"
        for (t = 0; t < 2; t += 0.02) {
            throttle = 0.1 * (14 - x) - 0.24 * v + (sum += 0.02 * (14 - x) * 0.02)
            throttle = throttle > 1 ? 1 : throttle
            printf "%.2f %.6f %.6f\n", t, x, throttle
            x += (v += (24 * throttle - 9.8) * 0.02) * 0.02
        }
    }' >climb.log
    run pdtune fit climb.log --target-value 14 --json
    holds '.results | (.output_kp | near(0.1; 1e-3)), (.output_kd | near(0.24; 1e-3)), (.output_ki | near(0.02; 2e-4)),
        (.output_scale | near(24; 0.1))'
}

# The target is a height that the body barely climbs toward, and it slides further than it climbs.
test_a_target_value_that_no_axis_comes_near_is_not_laid_on_the_wrong_one() {
    local engine
    for engine in box2d rapier; do
        run pdtune fit "$DATA/pdtune/engine-runs/$engine-pos-13.csv.gz" --engine "$engine" --up z --mass 1 \
            --damping 30 --target-value 1 --json
        holds '(.results | (.kp | near(10; 0.01)), (.kd | near(3; 0.01))), any(.findings[]; .code == "no-target")'
    done
}

test_a_one_sided_force_a_lag_and_repeated_rows_are_found() {
    known fit push_only_drop.csv --engine unity --save drop.json
    gains 60 10 && holds '.results.force_min == 0' && unwarned
    jq -e '.force_min == 0' drop.json
    known fit thruster_lag.csv --engine unity --gravity 0
    gains 10 6 && holds '.results.actuator_lag | near(0.25; 0.001)' && unwarned
    known fit update_rate.csv --engine unity --fps 144
    gains 40 8 && plain && unwarned
    holds '.results.sample_rate == 50, (has_finding("fitted-derivative") | not)'
}

test_fixed_steps_under_a_wall_clock_are_not_lost_rows() {
    gzip -dc "$DATA/pdtune/logs/hand_hits_wall.csv.gz" >steps.csv
    awk -F , -v OFS=, 'NR > 1 { $1 = int($1 * 60 + 1.001) / 60 } 1' steps.csv >frames.csv
    run pdtune fit frames.csv --engine unity --gravity 0 --json
    gains 200 25 && plain && unwarned
    local rise
    rise=$(pdtune analyze steps.csv --json | jq -e .results.recovered_rise_time)
    run pdtune analyze frames.csv --json
    holds ".results.recovered_rise_time | near($rise; $rise / 50)"
}

test_stated_choices_are_kept() {
    known fit thruster_lag.csv --engine unity --gravity 0 --actuator-lag 0.25
    gains 10 6
    known fit thruster_lag.csv --engine unity --gravity 0 --has-lag=false
    holds '.results.actuator_lag == null, any(.findings[]; .severity != "note")'
    known fit hand_hits_wall.csv --engine unity --trust-config
    holds 'has_finding("no-gravity") | not'
}

test_every_controller_is_fitted_in_its_own_terms() {
    local case kp kd flags
    for case in '900 50 --controller stable' '2000 90 --controller drive --engine jolt' \
        '300 40 --controller drive --engine rapier' '400 0.4 --kd-per-step'; do
        read -r kp kd flags <<<"$case --mass 2 --target 1,1,0"
        # shellcheck disable=SC2086 # the flags are separate words
        pdtune simulate --kp "$kp" --kd "$kd" $flags --format csv | cut -d , -f 1-4 >log.csv
        # shellcheck disable=SC2086
        run pdtune fit log.csv $flags --json
        gains "$kp" "$kd" && plain
    done
}

test_play_and_ringing_are_measured() {
    known analyze play.csv
    holds '.results | (.rms_error | near(0.518; 0.001)), (.worst_error | near(0.911; 0.001)),
        (.lag | near(0.2; 0.005)), (.recovered_response | length) == 20' && unwarned
    run pdtune analyze "$ROOT/data/pdtune/examples/godot4-play.log" --json
    holds '.results | .rms_error > 0, (.lag | near(0.15; 0.03)), (.recovered_overshoot_percent | near(4; 1))'
    known analyze ringing.csv
    holds '.results | .overshoot_percent == null, (.target_overshoot_percent | near(78; 1)),
        (.ring_period | near(1; 0.02)), (.ring_damping_ratio | near(0.08; 0.005))'
}

# Overdamped ones show their fast mode for only a few rows.
test_a_single_step_from_rest_is_fitted_whole() {
    local case kp kd gravity others
    for case in '88 37 0 limit=100' '26 10 0 limit=6' '16 6.5 9.8 ki=5 delay=1' '55 30 0 delay=1' \
        '155 32 9.8 ki=155 fps=30'; do
        read -r kp kd gravity others <<<"$case"
        # shellcheck disable=SC2086 # the assignments are separate words
        awk '{
            print "t,position,target"
            for (i = 0; i < 3 * fps; i++) {
                printf "%.6f,%.4f,2\n", i / fps, x
                force = kp * (2 - x) - kd * v + (sum += ki * (2 - x) / fps)
                queue[i + delay] = force > limit ? limit : force < -limit ? -limit : force
                x += (v += (queue[i] - gravity) / fps) / fps
            }
        }' kp="$kp" kd="$kd" gravity="$gravity" fps=60 limit=1e9 $others - <<<once >log.csv
        run pdtune fit log.csv --gravity "$gravity" --json
        holds ".results | (.kp | near($kp; $kp / 100)), (.kd | near($kd; $kd / 100)), .excluded_percent == 0"
    done
}

test_a_lag_that_stands_in_for_something_else_has_a_warning() {
    awk 'BEGIN {
        print "t,position,target"
        for (t = 0; t < 10; t += 0.02) {
            printf "%.2f,%.4f,%.4f\n", t, x, target = sin(t) + sin(3 * t) / 2
            filtered += (v - filtered) * 0.4
            x += (v += (60 * (target - x) - 12 * filtered - 9.8) * 0.02) * 0.02
        }
    }' >filtered.csv
    run pdtune fit filtered.csv --json
    holds 'any(.findings[]; .code == "gains-uncertain" and (.message | test("filtered derivative")))'
    run pdtune fit filtered.csv
    says 'not certain'
}
