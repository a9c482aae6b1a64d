# shellcheck shell=bash
# What the exported code says. tests/engines/pdtune.sh runs it.

test_a_given_damping_is_set_and_another_is_stated() {
    local case
    for case in 'godot|linear_damp_mode = DAMP_MODE_REPLACE' 'godot3|linear_damp = 10.0' 'unity|drag = 10.0f' \
        'unreal|SetLinearDamping(10.0f)'; do
        run pdtune export --kp 100 --kd 4 --damping 10 --to "${case%|*}"
        says "${case#*|}"
    done
    run pdtune export --kp 100 --kd 4 --to godot
    says 'a linear damping of 0.1'
    if grep -q linear_damp out; then fail 'it sets a damping that was not given'; fi
}

test_what_the_code_cannot_set_is_a_finding() {
    local body=(--rotation-kp 5 --rotation-kd 1 --sphere-radius 0.2 --json)
    run pdtune export "${body[@]}" --to godot
    holds '(has_finding("export-assumes") | not), (has_finding("export-not-run") | not)'
    run pdtune export "${body[@]}" --to unreal
    holds 'has_finding("export-assumes"), has_finding("export-not-run"), (.results.code | contains("(160, 160, 160)"))'
}

test_lengths_in_the_new_terms_become_centimetres() {
    run pdtune export --to unreal --kp 100 --kd 0.2 --kd-per-step --ki 5 --integral-limit 3 --force-min 2 --actuator-lag 0.1 \
        --rotation-kp 2 --rotation-kd 0.3 --rotation-ki 1 --rotation-integral-limit 0.5
    local line
    for line in ' Kd = 0.2;' ' IntegralLimit = 300.0' 'ForceMin = 200.0' 'ActuatorLag = 0.1' 'RotationKp = 20000.0' \
        'RotationKd = 0.3;' 'RotationIntegralLimit = 5000.0'; do says "$line"; done
}

test_a_drive_is_in_each_engines_names_and_units() {
    local drive=(--controller drive --engine jolt --mass 2 --mode acceleration --kp 400 --kd 40 --force-limit 90
        --rotation-kp 8 --rotation-kd 1 --torque-limit 3)
    run pdtune export "${drive[@]}" --to godot
    says 'LINEAR_SPRING_STIFFNESS: float = 800.0'
    says 'ANGULAR_SPRING_STIFFNESS: Vector3 = Vector3(8.0, 8.0, 8.0)'
    complains drive-has-no-limit
    run pdtune export "${drive[@]}" --to unreal
    says '/* Stiffness */ 400.0f, /* Damping */ 40.0f, /* MaxForce */ 9000.0f'
    says '/* Stiffness */ 80000.0f, /* Damping */ 10000.0f, /* MaxForce */ 30000.0f'
    run pdtune export "${drive[@]}" --to unity
    says 'positionSpring = 400.0f'
    says 'useAcceleration = true'
    refuses 'Godot 3' pdtune export "${drive[@]}" --to godot3
    refuses --derivative pdtune export "${drive[@]}" --to godot --derivative error
}

test_a_slerp_drive_gets_the_gains_that_turn_the_same() {
    local body=(--controller drive --physics-rate 50 --fps 50 --angular-damping 0 --json) settling
    local turn=(--loop rotation --step-deg 2)
    settling=$(pdtune step --engine jolt "${body[@]}" "${turn[@]}" --rotation-kp 8 --rotation-kd 1 | jq .results.settling_time)
    run pdtune export --engine jolt "${body[@]}" --rotation-kp 8 --rotation-kd 1 --to unity
    jq '.results | {rotation_kp, rotation_kd}' out >unity.json
    run pdtune step -c unity.json --engine unity "${body[@]}" "${turn[@]}"
    holds ".results.settling_time | near($settling; 1e-3)"
}

test_ray_springs_take_the_engines_axes() {
    run pdtune export --preset hover-car --to unreal
    says 'FVector(160.0, 90.0, 0.0),'
    says 'an inertia of (3.333e+06, 1.133e+07, 1.333e+07)'
    run pdtune export --preset hover-car --physics-rate 8 --json
    holds 'has_finding("unstable-tilt"), .results.file_name == "hover_springs.gd"'
}

test_the_code_never_replaces_its_config() {
    echo '{"preset": "hover-robot"}' | tee before >robot.json
    exits 2 pdtune export -c robot.json --to godot --save robot.json
    cmp before robot.json
}
