# shellcheck shell=bash
# tune and export, and the chain from a log to code.

test_an_impossible_spec_exits_with_1_and_says_why() {
    exits 1 pdtune tune --preset hover-robot --rates 30,60 --max-settling-time 0.1 --json
    holds '.results | .feasible == false, .conflicts == "max_settling_time", .kp > 0'
    holds 'any(.findings[]; .code == "nearest" and .reachable > 0.1)'
    exits 1 pdtune tune --preset hover-robot --force-limit 900
}

test_sag_is_cured_only_as_asked() {
    local spec=(--preset hover-robot --rates '30,60' --max-error 0.1 --json)
    exits 1 pdtune tune "${spec[@]}"
    run pdtune tune "${spec[@]}" --gravity-feedforward
    holds '.results | .ki == 0, .steady_state_error == 0'
    run pdtune tune "${spec[@]}" --integral-time 1
    holds '.results | .ki > 0, .steady_state_error == 0'
}

test_the_rotation_loop_is_tuned_apart() {
    run pdtune tune --preset hover-robot --loop rotation --feel snappy --save tuned.json
    run pdtune step -c tuned.json --loop rotation --check feel==snappy
    run pdtune step -c tuned.json --loop position --check kp==100
}

test_fit_tune_step_and_export_chain() {
    run pdtune fit "$DATA/pdtune/engine-runs/jolt-pos-02.csv.gz" --engine jolt --damping 0.01 --target-value 1 --save fitted.json
    run pdtune step -c fitted.json --json
    holds '.results | (.kp | near(100; 0.01)), .fps == 30'
    run pdtune tune -c fitted.json --rates 30,60,144 --max-overshoot-percent 1 --max-settling-time 0.5 --save tuned.json
    run pdtune step -c tuned.json --vary fps=30,60,144 --vary step=1,-1 --check 'overshoot_percent<=1' \
        --check 'settling_time<=0.5' --check verdict==settles
    run pdtune export -c tuned.json --to unity
    says "$(jq .kp tuned.json)f"
    says FixedUpdate
}

test_exports_are_in_the_engines_units() {
    run pdtune export --preset hover-robot --to unreal
    says 4900
    says AsyncPhysicsTick
    run pdtune export --preset hover-robot --to godot
    says 'FORCE_LIMIT: float = 49.0'
    says _physics_process
    refuses godot3 pdtune export --kp 100 --kd 25
}

fly_in_godot() {
    needs godot3-server
    cp "$ROOT"/data/pdtune/examples/godot3/* .
    run pdtune export --to godot3 --save pd_controller.gd "$@"
    HOME=$PWD timeout -s KILL 120 godot3-server --path . --fixed-fps 60 -s run.gd >flight.log 2>err
}

test_the_godot3_export_flies_and_gives_back_its_gains() {
    fly_in_godot --preset hover-robot
    run pdtune fit flight.log --engine godot --json
    holds '.results | (.kp | near(100; 0.1)), (.kd | near(25; 0.03)), (.force_limit | near(49; 0.05)), .delay_frames == 0'
    run pdtune fit flight.log --engine godot --loop rotation --rotation-mode acceleration --json
    holds '.results | (.kp | near(5; 0.005)), (.kd | near(1; 0.001))'
}

test_the_godot3_export_keeps_every_option() {
    local body=(--engine godot --mass 3 --mode acceleration --gravity-feedforward --derivative error)
    fly_in_godot "${body[@]}" --kp 60 --kd 14 --ki 40 --force-limit 150
    run pdtune fit flight.log "${body[@]}" --json
    holds '.results | (.kp | near(60; 0.1)), (.kd | near(14; 0.03)), (.ki | near(40; 0.2)), (.force_limit | near(150; 0.2))'
}

test_snappy_is_a_few_tenths_of_a_second_with_room_to_spare() {
    run pdtune tune --engine unity --mass 70 --feel snappy --save tuned.json --json
    holds '.results | .settling_time > 0.2, .settling_time < 0.4, .gain_margin >= 2'
    run pdtune step -c tuned.json --mass 50 --check stable
    run pdtune step -c tuned.json --delay-frames 1 --check stable
}

test_a_gain_margin_of_2_is_kept_unless_the_spec_or_the_user_says_otherwise() {
    run pdtune tune --engine unity --json
    holds '(.results.gain_margin | near(2; 0.1)), (has_finding("thin-margin") | not)'
    run pdtune tune --engine unity --max-settling-time 0.03 --json
    holds '.results.feasible, any(.findings[]; .code == "thin-margin" and .severity == "warning")'
    run pdtune tune --engine unity --min-gain-margin 1 --strict --json
    holds '.results | .gain_margin < 1.5, .settling_time < 0.02'
}

test_gains_for_a_lagging_actuator_keep_a_phase_margin() {
    run pdtune tune --actuator-lag 0.25 --check 'phase_margin_deg>=30' --save tuned.json
    run pdtune step -c tuned.json --delay-frames 2 --check stable
}
