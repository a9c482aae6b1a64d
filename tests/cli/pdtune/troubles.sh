# shellcheck shell=bash
# Troubles that game developers report, and what pdtune shows for each.

test_a_hover_with_no_velocity_term_bobs_for_ever() {
    run pdtune step --kp 18.57 --kd 0 --fps 50 --gravity 0 --json
    holds '.results | .verdict == "oscillates", .settling_time == null, (1 / .frequency | near(1.458; 0.001))'
    holds 'any(.findings[]; .critical_kd | near(8.62; 0.005))'
}

test_terminal_speed_depends_on_the_frame_rate() {
    local case
    for case in 60,98.333 15,93.333; do
        run pdtune simulate --engine unreal --dt "1/${case%,*}" --kp 1 --kd 0 --force-limit 100 \
            --damping 1 --gravity 0 --target 1e6,0,0 --duration 30 --json
        holds ".results.top_speed | near(${case#*,}; 0.001)"
    done
}

test_a_stall_throws_the_body_into_the_sky() {
    run pdtune step --preset hover-robot --engine generic --hitch 0.5 --hitch-time 0 --json
    # One frame at full thrust: (4900 - 980) cm/s^2 times 0.5 s squared.
    holds '.results.peak >= 980'
    run pdtune stability --preset hover-robot --engine generic --json
    holds '.results.longest_safe_frame | near(1 / 14.253905; 1e-6)'
}

test_gains_from_an_implicit_solver_blow_up() {
    run pdtune stability --loop rotation --rotation-kp 200 --rotation-kd 5 --dt 5ms \
        --vary inertia=0.0137,0.0138 --json
    holds '[.results.rows[].stable] == [false, true]'
    run pdtune stability --loop rotation --rotation-kp 200 --rotation-kd 5 --dt 5ms --inertia 0.01 --json
    holds '.results.least_inertia | near(0.01375; 1e-9)'
}

test_the_same_numbers_feel_different_in_another_back_end() {
    run pdtune step --kp 100 --kd 20 --mass 4 --vary mode=force,acceleration --json
    holds '[.results.rows[].damping_ratio] == [0.5, 1]'
    # Drag after the force takes its share of the force too; drag before it does not.
    run pdtune simulate --kp 60 --kd 0 --gravity 0 --damping 6 --dt 1/60 --duration 1/60 \
        --vary engine=physx,godot --json
    holds '.results.rows | (.[0].top_speed | near(0.9; 1e-12)), (.[1].top_speed | near(1; 1e-12))'
}

test_a_turn_from_350_to_10_degrees_goes_the_short_way() {
    run pdtune simulate --rotation-kp 5 --rotation-kd 1 --start-rotation-deg 0,0,350 \
        --target-rotation-deg 0,0,10 --json
    holds '.results | (.initial_error_deg | near(20; 1e-9)), .rows[1].wz > 0, .final_error_deg < 0.01'
}

test_a_weak_thruster_makes_a_damped_loop_overshoot() {
    run pdtune step --preset hover-robot --engine generic --vary step=500,-500,1000,-1000,2000,-2000,5000,-5000 --json
    holds '[.results.rows[].overshoot_percent * 100 | round] == [0, 0, 0, 976, 340, 3755, 2245, 7121]'
}

test_a_log_has_no_header_and_two_frames_of_delay() {
    awk 'BEGIN {
        for (i = 0; i < 240; i++) {
            target = i < 30 ? 0 : 2
            printf "%.4f %.5f %g\n", i / 60, x, target
            force[i + 2] = 40 * (target - x) - 9 * v
            v += (force[i] - 9.8) / 60
            x += v / 60
        }
    }' >game.txt
    run pdtune fit game.txt --json
    holds '.results | (.kp | near(40; 0.04)), (.kd | near(9; 0.01)), .delay_frames == 2, .force_limit == null'
    holds 'has_finding("limit-not-reached")'
    awk '{ print $3, $1, $2 }' game.txt >shuffled.txt
    run pdtune analyze shuffled.txt --time-column 2 --position-column 3 --target-column 1 --json
    holds '.results.steady_state_error | near(9.8 / 40; 1e-3)'
}

test_a_hitch_that_flings_the_body_backwards_counts() {
    local hitch=(--kp 400 --kd 72 --hitch 0.5 --json)
    exits 1 pdtune step "${hitch[@]}" --check 'peak<1.01'
    holds '.results | (.peak | near(2.4; 0.05)), (.undershoot_percent - 100 * .peak | fabs < 1e-9), .feel == "bouncy"'
    holds '.results | .overshoot_percent == 0, (.peak_time | near(0.6; 1e-9))'
}

test_engines_with_a_physics_rate_are_told_to_raise_it() {
    local engine
    for engine in unity godot; do
        run pdtune stability --engine "$engine" --damping 0 --kp 3000 --kd 110 --json
        holds '(.results.lowest_physics_rate | near(66.3; 0.05)), all(.findings[]; .code | test("substep") | not)'
        says 'physics-rate 67'
        run pdtune stability --engine "$engine" --kp 3000 --kd 110 --physics-rate 67 --check stable
    done
}

test_an_undamped_body_bobs_about_its_sag() {
    run pdtune error --engine unity --kp 18.5714 --kd 0 --json
    holds '.results | (.gravity_error | near(0.5282; 1e-4)), .total_error == null'
    holds 'any(.results.remedies[]; .remedy == "damping" and .verdict == "settles")'
}

test_inertia_keeps_its_unit_in_the_rotation_loop() {
    run pdtune stability --loop rotation --rotation-kp 50 --rotation-kd 1 --vary inertia=0.01,0.1
    says 'kg m^2'
}

test_chatter_without_a_derivative_gain_gets_real_figures() {
    run pdtune step --kp 10620 --kd 0 --damping 30
    says 'kd under about 60 and kp under about 3600'
}
