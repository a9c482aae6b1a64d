# shellcheck shell=bash
# pdtune's exports, flown from start to end beside the path that pdtune predicts.
# shellcheck source=tests/engines/engines.bash
source "$ROOT/tests/engines/engines.bash"
# shellcheck source=tests/cli/pdtune/paths.bash
source "$ROOT/tests/cli/pdtune/paths.bash"

fixtures=$ROOT/tests/engines/pdtune
away='--start 0.3,-0.5,0.2 --target 1,1,-0.5 --start-rotation-deg 10,0,20 --target-rotation-deg 30,70,-20'
small='--mass 2 --box-size 0.1,0.2,0.3'
both='--kp 120 --kd 20 --rotation-kp 0.5 --rotation-kd 0.08'
accelerations='--mode acceleration --kp 60 --rotation-mode acceleration --rotation-kp 30'
extras='--ki 90 --integral-limit 12 --force-limit 70 --force-min 5 --actuator-lag 0.03 --derivative error
    --rotation-ki 2 --rotation-integral-limit 0.05 --torque-limit 0.2 --gravity-feedforward'
scripts=(
    "$small $both --damping 3 --angular-damping 2"
    "$small $both $extras"
    "$small $accelerations --kd 9 --rotation-kd 6 $extras"
    "$small --controller stable --kp 9000 --kd 300 --rotation-kp 20 --rotation-kd 2 $extras"
    "$small --controller stable $accelerations --kd 9 --rotation-kd 6"
    "$small --kd-per-step $both --kd 0.2 --rotation-kd 0.15"
    "$small --kd-per-step $accelerations --kd 0.2 --rotation-kd 0.15"
)
springs=(
    '--preset hover-car --start 0,1.3,0 --start-rotation-deg 6,0,3'
    '--preset hover-car --mounts [[1.2,-0.1,0.9],[1.2,-0.1,-0.9],[-2,0,0]] --ray-direction world
        --force-limit 5000 --damping 0.5 --start 0,1,0'
    '--preset floating-capsule --start 0,2,0'
)

# predict COMMAND FLAGS: leaves the config in flight.json, the path in predicted.csv and the code in exported.
predict() {
    local flags
    read -rd '' -a flags <<<"$2" || true
    run pdtune "$1" "${flags[@]}" --duration 2 --json
    jq '.settings + (.resolved | del(.sphere_radius)) | if .ride_height then . else del(.kerb) end' out >flight.json
    jq '.settings' out >given.json
    run pdtune "$1" -c given.json --format csv -o predicted.csv
    run pdtune export -c given.json --save exported
}

# agrees TOLERANCE [LATE]: the lines in flight.log are the predicted path, or are that many ticks late.
agrees() {
    grep '^pdtune t=' flight.log | awk -v late="${2:-0}" -v rows="$(($(wc -l <predicted.csv) - 1))" '
        function put(part, line, i, pair) {
            for (i = 3; i <= NF; i++) if ($i !~ /^target/) { split($i, pair, "="); line = line "," pair[part] }
            print substr(line, 2) }
        NR == 1 { put(1) }
        NR > late && NR <= rows + late { put(2) }' >flown.csv
    same_path flown.csv predicted.csv "$1" || fail "$(jq -c . given.json)"
}

# fly_in_godot ENGINE COMMAND FLAGS
fly_in_godot() {
    local back_end=GodotPhysics3D
    [[ $1 == godot ]] || back_end='Jolt Physics'
    needs_godot
    predict "$2" "$3 --engine $1"
    printf '%s\n' config_version=5 '[physics]' "3d/physics_engine=\"$back_end\"" \
        '[debug]' gdscript/warnings/untyped_declaration=2 >project.godot
    cp exported exported.gd && cp "$fixtures/fly.gd" .
    in_godot . --fixed-fps 60 -s fly.gd >flight.log 2>err
    if grep -q ERROR err; then fail 'Godot complained'; fi
}

scripts_fly() {
    local flags
    for flags in "${scripts[@]}"; do
        fly_in_godot "$1" simulate "$flags $away"
        agrees 1e-4
    done
}

springs_fly() {
    local flags
    for flags in "${springs[@]}" '--preset hover-car --start 0,0.8,0 --start-velocity 6,0,0 --kerb 5.03,0.15'; do
        fly_in_godot "$1" hover "$flags"
        agrees 1e-4
    done
}

test_scripts_fly_in_godot_physics() { scripts_fly godot; }
test_scripts_fly_in_jolt() { scripts_fly godot-jolt; }
test_ray_springs_fly_in_godot_physics() { springs_fly godot; }
test_ray_springs_fly_in_jolt() { springs_fly godot-jolt; }

# The body is a ball of 0.1 m that pdtune was not told of. GodotPhysics learns its inertia in the first step.
test_a_small_body_of_unknown_shape_turns_as_predicted() {
    local flags="--rotation-mode acceleration --rotation-kp 5 --rotation-kd 1 $away"
    fly_in_godot godot simulate "$flags"
    agrees 1e-4 1
    fly_in_godot godot-jolt simulate "$flags"
    agrees 1e-4
}

# About one axis, for which the drive's rule was measured.
test_drives_fly_in_jolt() {
    local flags
    for flags in "$both" '--kp 10000 --kd 100 --rotation-kp 20 --rotation-kd 0.3 --damping 2' \
        "$accelerations --kd 9 --rotation-kd 6 --gravity-feedforward"; do
        fly_in_godot godot-jolt simulate "$small --controller drive $flags $away --start-rotation-deg 0,0,-20 --target-rotation-deg 0,0,50"
        agrees 1e-4
    done
}

compile_for_unity() {
    needs mcs
    cp exported Exported.cs
    run mcs -warnaserror -out:flight.exe "$@" Exported.cs "$fixtures/UnityEngine.cs"
}

fly_in_mono() {
    local numbers
    needs mono
    predict "$1" "$2 --engine unity --fps 50"
    compile_for_unity
    mapfile -t numbers < <(jq '[.duration, .inertia, .start, .start_rotation, .target, .target_rotation] | flatten[]' flight.json)
    mono flight.exe "${numbers[@]}" >flight.log
    agrees 1e-4
}

test_unity_code_compiles_and_computes_the_path() {
    local flags
    for flags in "${scripts[@]}"; do fly_in_mono simulate "$flags $away --max-angular-velocity 20"; done
    for flags in "${springs[@]}"; do fly_in_mono hover "$flags"; done
}

test_unity_drives_compile() {
    predict simulate "--engine unity --controller drive $small $both"
    compile_for_unity
    predict simulate "--engine unity --controller drive $accelerations --kd 9 --rotation-kd 6 --force-limit 90
        --torque-limit 4 --gravity-feedforward --damping 1 --angular-damping 1"
    compile_for_unity -define:UNITY_6000_0_OR_NEWER
}

fly_in_godot3() {
    needs godot3-server
    predict "$1" "$2 --engine godot"
    run pdtune export -c given.json --to godot3 --save exported.gd
    cp "$fixtures/fly3.gd" "$ROOT/data/pdtune/examples/godot3/project.godot" .
    HOME=$PWD timeout -s KILL 120 godot3-server --path . --fixed-fps 60 -s fly3.gd >flight.log 2>err
    agrees 1e-4 1
}

# Godot 3 does not move a body in its first step, so the path comes a tick late.
test_godot3_code_flies() {
    local ball='--mass 2 --sphere-radius 0.2'
    fly_in_godot3 simulate "$ball --controller stable --kp 9000 --kd 300 --force-limit 70 --force-min 5 --damping 2
        --rotation-kp 20 --rotation-kd 2 --angular-damping 1 $away"
    fly_in_godot3 hover "$ball --preset hover-car --mounts [[0.2,0,0.2],[0.2,0,-0.2],[-0.2,0,0]] --start 0,1,0 --ray-direction world"
}
