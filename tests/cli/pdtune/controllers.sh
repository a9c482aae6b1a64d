# shellcheck shell=bash
# Stable PD, joint drives, damping per step, limits and lag, and the engines' own ways.

test_stable_pd_holds_at_any_frame_rate_and_sags_as_measured() {
    run pdtune step --preset hover-robot --engine generic --controller stable --vary fps=1,5,60 --check-each stable
    run pdtune stability --kp 1e6 --kd 1 --controller stable --check lowest_stable_fps==0
    # Jolt, on 1 kg: 142 mm in a script and 98 mm on a drive; 6.86 mm and 0.98 mm when stiff.
    run pdtune error --engine jolt --damping 0 --kp 100 --kd 25 --vary controller=stable,drive --json
    holds '[.results.rows[] | .gravity_error, .gravity_error_simulated | . * 1000 | round] == [142, 142, 98, 98]'
    run pdtune error --engine jolt --damping 0 --kp 10000 --kd 100 --fps 50 --vary controller=stable,drive --json
    holds '[.results.rows[].gravity_error * 1e5 | round] == [686, 98]'
}

test_closed_form_errors_are_those_simulated_for_every_controller() {
    local loads=(--kp 90 --kd 12 --mass 2 --damping 0.5 --wind 3 --target-speed 2 --vary 'derivative=measurement,error' --json)
    local agree='all(.results.rows[]; (.gravity_error - .gravity_error_simulated, .wind_error - .wind_error_simulated,
        .ramp_error - .ramp_error_simulated) | fabs < 1e-3)'
    run pdtune error "${loads[@]}" --vary controller=explicit,stable,drive --vary engine=physx,rapier,godot-jolt,box2d3
    holds "$agree"
    run pdtune error "${loads[@]}" --ki 80 --actuator-lag 0.02 --vary integral_limit=10,21,none --vary controller=explicit,stable
    holds "$agree"
}

test_the_kp_that_stable_pd_needs_meets_the_tolerance() {
    local body=(--kd 25 --controller stable --json)
    run pdtune error --kp 100 "${body[@]}"
    run pdtune error --kp "$(jq .results.kp_required out)" "${body[@]}"
    holds '.results.total_error | near(0.01; 1e-9)'
    run pdtune error --kp 100 --fps 10 "${body[@]}" # it sags by g h^2 however stiff it is
    holds '.results.kp_required == null'
}

test_a_stiff_drive_is_stable_where_a_script_shakes() {
    local gains=(--engine unity --kp 10000 --kd 100 --json)
    run pdtune step "${gains[@]}" --controller drive
    holds '.results | .verdict == "settles", (.overshoot_percent | near(1.6; 0.05))'
    run pdtune step "${gains[@]}" --controller stable --force-limit 450
    local time
    time=$(printf %.3g "$(jq .results.settling_time out)")
    run pdtune step "${gains[@]}" --force-limit 450
    holds "any(.findings[]; .code == \"shakes\" and (tostring | test(\"controller.stable.*settles in $time s\")))"
}

test_a_drive_is_limited_on_each_axis() {
    run pdtune simulate --engine physx --controller drive --kp 1e4 --kd 100 --force-limit 20 --target 5,5,5 --json
    holds '.results.peak_force | near(20 * (3 | sqrt); 1e-9)'
}

test_what_a_controller_cannot_do_is_refused() {
    refuses godot-jolt pdtune step --kp 1 --kd 1 --controller drive --engine godot
    refuses 'no --ki' pdtune step --kp 1 --kd 1 --ki 1 --controller drive
    refuses 'no steps' pdtune step --kp 1 --kd 1 --controller stable --engine continuous
    refuses 'give --kd' pdtune step --kp 1 --damping-ratio 1 --kd-per-step
    refuses weight pdtune step --kp 1 --kd 1 --force-min 10
    run pdtune sweep --kp 100 --kd 20 --controller drive --vary ki=0,1 --json
    holds '.results | .candidates == 2, .stable_count == 1'
}

test_converted_gains_move_the_body_alike() {
    local to engine
    for engine in jolt godot-jolt; do
        for to in stable drive; do
            local body=(--engine "$engine" --mass 3 --kp 300 --kd 20 --gravity 0 --rotation-kp 5 --rotation-kd 1)
            run pdtune convert "${body[@]}" --to-controller "$to" --save other.json
            run pdtune step "${body[@]}" --step-deg 1 --vary loop=position,rotation --json
            mv out first.json
            run pdtune step -c other.json --step-deg 1 --vary loop=position,rotation --json
            holds "[[.results.rows[].settling_time], $(jq -c '[.results.rows[].settling_time]' first.json)] | transpose[] | .[0] - .[1] | fabs < 1e-4"
            [[ $(jq -r .controller other.json) == "$to" ]]
        done
    done
}

test_every_controller_can_be_tuned() {
    local controller
    for controller in '--controller stable' '--controller drive' --kd-per-step '--actuator-lag 0.05 --force-min 0'; do
        # shellcheck disable=SC2086 # several words
        run pdtune tune --engine jolt --force-limit 60 --rates 30,60 --max-overshoot-percent 1 $controller --save tuned.json
        run pdtune step -c tuned.json --vary fps=30,60 --vary step=1,-1 --check 'overshoot_percent<=1' --check 'settling_time<2'
    done
}

test_damping_per_step_has_its_own_limit() {
    # Unstable once 2 kd + kp h^2 > 4, whatever the mass.
    run pdtune stability --kp 2000 --mass 5 --kd 1.2 --kd-per-step --json
    holds '.results.diverge_below_fps | near(400 / 1.6 | sqrt; 1e-6)'
}

test_a_thruster_that_only_pushes_comes_down_in_free_fall() {
    run pdtune simulate --kp 60 --kd 10 --force-min 0 --target 0,0,-50 --duration 1 --json
    holds '.results | (.top_speed | near(9.8; 1e-9)), .peak_force == 0'
}

test_a_lagging_actuator_is_unstable_beyond_kd_over_kp() {
    # Routh's test on lag s^3 + s^2 + kd s + kp.
    run pdtune stability --engine continuous --kp 10 --kd 6 --vary actuator_lag=0.59,0.61 --json
    holds '[.results.rows[].stable] == [true, false]'
    run pdtune step --kp 10 --kd 6 --actuator-lag 0.25 --fps 5000 --vary engine=continuous,generic --json
    holds '.results.rows | .[0].overshoot_percent > 2, (.[0].overshoot_percent - .[1].overshoot_percent | fabs < 0.1)'
}

test_a_limited_integral_term_bears_only_so_much() {
    run pdtune step --kp 100 --kd 20 --ki 100 --integral-limit 4.8 --json
    holds '.results | (.steady_state_error | near(0.05; 1e-12)), .settling_time > 0'
}

test_unreal_keeps_its_cap_and_averages_forces_under_async_physics() {
    run pdtune step --preset hover-robot --physics-rate 60 --vary fps=15,20,30 --json
    holds '[.results.rows[].settling_time * 1000 | round] == [1779, 1334, 890]'
    run pdtune error --preset hover-robot --control frame --vary physics_rate=30,60 --vary fps=30,60,120 --json
    holds 'all(.results.rows[]; .gravity_error, .gravity_error_simulated | near(9.8; 1e-4))'
}

test_box2d3_does_what_was_measured_in_it() {
    run pdtune step --engine box2d3 --gravity 0 --kp 400 --kd 10 --json
    holds '.results.overshoot_percent | near(53.92; 0.005)'
    run pdtune step --engine box2d3 --gravity 0 --kp 400 --kd 4 --fps 30 --check verdict==diverges
}

test_jolt_in_godot_caps_a_stiff_turn() {
    run pdtune step --loop rotation --rotation-kp 2500 --rotation-kd 20 --rotation-mode acceleration --step-deg 170 \
        --vary engine=godot,godot-jolt --json
    holds '[.results.rows[].overshoot_percent | round] == [56, 19]'
}
