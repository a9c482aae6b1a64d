# shellcheck shell=bash
# step, error, stability, sweep, simulate and convert.

test_the_robot_settles_short_of_its_target() {
    run pdtune step --preset hover-robot
    says '9.8 cm short'
    says 'not measured'
    run pdtune stability --preset hover-robot --engine generic --json
    holds '.results | (.chatter_below_fps | near(25; 1e-6)), (.diverge_below_fps | near(14.2539; 1e-4)),
        (.gain_margin | near(4.645; 1e-3))'
}

test_gains_are_required() {
    refuses 'gains are missing' pdtune step
    refuses 'kd is missing' pdtune step --kp 10
    refuses 'rotation gains are missing' pdtune step --kp 10 --kd 1 --loop rotation
    refuses frequency pdtune step --kp 10 --frequency 2 --kd 1
}

test_no_check_passes_by_luck() {
    exits 1 pdtune step --preset hover-robot --engine generic --fps 12 --step 1000 --check 'settling_time<100'
    says shakes
}

test_a_preset_keeps_its_units_in_another_engine() {
    run pdtune step --preset hover-robot --engine jolt --json
    holds '.resolved.max_speed == 50000, (.results.steady_state_error | near(9.8; 1e-9))'
}

test_fixed_rate_engines_ignore_the_frame_rate() {
    run pdtune step --kp 100 --kd 25 --engine unity --vary fps=20,144 --json
    holds '.results.rows | .[0].settling_time == .[1].settling_time, .[0].physics_rate == 50, .[0].fps == 20'
}

test_a_force_added_in_update_depends_on_the_frame_rate() {
    run pdtune error --kp 100 --kd 10 --engine unity --control frame --vary fps=25,50,100 --json
    holds '[.results.rows[].gravity_error * 1e5 | round] == [19620, 9810, 4905]'
}

test_unreal_runs_in_slow_motion_below_30_fps() {
    run pdtune step --preset hover-robot --vary fps=30,10 --json
    holds '.results.rows | .[1].settling_time / .[0].settling_time | near(3; 1e-9)'
    run pdtune step --preset hover-robot --substepping --vary fps=14,12 --json
    holds '[.results.rows[].stable] == [true, false]'
}

test_jitter_follows_the_seed() {
    run pdtune step --preset hover-robot --jitter-percent 30 --vary seed=1,1,2 --json
    holds '[.results.rows[].settling_time] | .[0] == .[1], .[0] != .[2]'
}

test_steady_errors_and_their_remedies() {
    run pdtune error --preset hover-robot --engine generic --wind 200 --target-speed 300 --json
    holds '.results | (.gravity_error | near(9.8; 1e-9)), (.wind_error | near(2; 1e-9)), (.ramp_error | near(75; 1e-9))'
    run pdtune error --preset hover-robot --engine generic --vary tolerance=1,0.05 --json
    holds '[.results.rows[] | (.kp_required | round), .kp_required_stable] == [980, true, 19600, false]'
}

test_raw_unreal_torques_are_absurdly_slow() {
    run pdtune step --preset hover-robot --loop rotation --rotation-mode force --json
    holds '(1 / .results.frequency | near(88.9; 0.1)), any(.findings[]; .code | test("slow"))'
}

test_a_sweep_equals_its_steps_at_every_width() {
    local grid=(--preset hover-robot --engine generic --fps 30 --vary kp=20:900:23 --vary kd=1:70:24) simd
    run pdtune sweep "${grid[@]}" --json
    holds '.results | .candidates == 552, .stable_count == ([.rows[] | select(.kp / 900 + .kd / 15 < 4)] | length)'
    mv out sweep.json
    for simd in scalar sse2 avx2 avx512; do
        GAMEFEEL_SIMD=$simd run pdtune sweep "${grid[@]}" --threads 3 --json
        cmp out sweep.json
    done
    run pdtune step --preset hover-robot --engine generic --fps 30 --kp 140 --kd 10 --json
    # shellcheck disable=SC2016 # jq's variable
    holds '(.results | del(.rows)) == ($all[0].results.rows[] | select(.kp == 140 and .kd == 10))' --slurpfile all sweep.json
}

test_simulate_gives_the_recorded_columns() {
    run pdtune simulate -c "$DATA/pdtune/engine-runs/rapier-pos-05.json" --format csv
    [[ $(head -n 1 out) == t,x,y,z,vx,vy,vz,fx,fy,fz && $(wc -l <out) == 182 ]]
    run pdtune simulate -c "$DATA/pdtune/engine-runs/rapier-rot-07.json" --format csv
    [[ $(head -n 1 out) == t,qx,qy,qz,qw,wx,wy,wz,* ]]
}

test_euler_angles_follow_the_engine() {
    local turn=(--rotation-kp 1 --rotation-kd 1 --start-rotation-deg '90,0,90' --duration 0.02 --json)
    run pdtune simulate "${turn[@]}" # about x, then about z
    holds '.results.rows[0] | [.qx, .qy, .qz, .qw | . * 1e6 | round] == [500000, 500000, 500000, 500000]'
    run pdtune simulate "${turn[@]}" --engine unity # about z, then about x
    holds '.results.rows[0] | [.qx, .qy, .qz, .qw | . * 1e6 | round] == [500000, -500000, 500000, 500000]'
}

test_gains_convert_between_their_forms() {
    run pdtune convert --kp 100 --kd 25 --json
    holds '.results | (.frequency | near(1.59155; 1e-5)), .damping_ratio == 1.25, (.half_life | near(0.1109; 1e-4))'
    run pdtune convert --smooth-time 0.2 --mass 2 --json
    holds '.results | (.kp | near(200; 1e-9)), (.kd | near(40; 1e-9))'
    run pdtune convert --half-life 0.5 --json
    holds '.results | (.damping_ratio | near(1; 1e-12)), (.half_life | near(0.5; 1e-12))'
}
