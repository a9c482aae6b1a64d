# shellcheck shell=bash
# shellcheck source=tests/cli/pdtune/paths.bash
source "$ROOT/tests/cli/pdtune/paths.bash"

runs=$DATA/pdtune/hover-runs
car=(pdtune hover --preset hover-car --json)

test_the_paths_are_those_recorded_in_godot() {
    local config
    for config in "$runs"/*.json; do
        run pdtune hover -c "$config" --format csv
        same_path <(zcat "${config%.json}.csv.gz") out 2e-5 || fail "$config"
    done
}

test_a_symmetric_car_has_the_closed_forms() {
    run pdtune hover -c "$runs/hover-04.json" --json
    holds '.results | .stable, (.rest_height | near(0.8 - 7840 / 48000; 1e-9)),
        (.heave_frequency | near(1.2328; 1e-4)), (.roll_frequency | near(1.7189; 1e-4)), (.pitch_frequency | near(1.6572; 1e-4)),
        (.heave_damping_ratio | near(4800 / 2 / (48000 * 800 | sqrt); 1e-6)), (.roll_damping_ratio | near(0.54; 1e-6))'
    holds '.results | .least_clearance == ([.rows[].y] | min)'
}

test_roll_is_the_first_to_go() {
    run pdtune hover -c "$runs/hover-12.json" --json
    # The sampled loop's bound, (b + sqrt(b^2 + 4 a)) / 4, with roll's a = 116.64 and b = 38.88 + 0.1.
    holds '.results | .stable == false, .limiting_mode == "roll", .settling_time == null,
        (.lowest_stable_rate | near((38.98 + (38.98 * 38.98 + 4 * 116.64 | sqrt)) / 4; 1e-4))'
    holds 'has_finding("unstable-tilt"), (has_finding("diverges") | not)'
}

test_one_ray_is_the_plain_loop() {
    local engine body=(--mass 3 --kp 900 --kd 70 --damping 0.6 --physics-rate none --max-dt none --json)
    for engine in physx rapier bullet box2d3 'generic --substeps 3'; do
        # shellcheck disable=SC2086 # a name, and perhaps a flag
        set -- --engine $engine "${body[@]}"
        run pdtune hover "$@" --ride-height 1
        holds ".results.lowest_stable_rate | near($(pdtune stability "$@" | jq .results.lowest_stable_fps); 1e-3)"
    done
}

# Random uneven bodies, against the simulation: they rest where it was said, and only above the rate.
test_coupled_modes_agree_with_the_path() {
    local mounts body rate
    while read -r mounts; do
        body=(--engine generic --up y --mass 500 --box-size '4,1,2' --mounts "$mounts" --kp 9000 --kd 1500
            --clearance 0.7 --pull --ray-length 3 --ray-direction world --duration 60 --json)
        rate=$(pdtune hover "${body[@]}" --duration 0.1 | jq .results.lowest_stable_rate)
        run pdtune hover "${body[@]}" --fps "$(jq -n "$rate * 1.02")"
        holds '.results | .stable, (.rest_clearance | near(0.7; 1e-9)), (.rest_height - .rows[-1].y | near(0; 1e-6))'
        jq '.results.rows[-1] | {start: [.x, .y + 1e-4, .z], start_rotation: [.qx + 1e-5, .qy, .qz, .qw]}' out >rest.json
        run pdtune hover -c rest.json "${body[@]}" --fps "$(jq -n "$rate * 0.98")"
        holds '.results | .stable == false, ([.rows[] | .vy, .wx, .wz | fabs] | max > 0.1)'
    done < <(awk 'BEGIN { srand(14); for (n = 0; n < 5; n++) { for (i = 0; i < 4; i++)
        printf "%s[%.2f,%.2f,%.2f]", i ? "," : "[", (i < 2 ? 1 : -1) * (0.8 + rand()), -0.2 * rand(), (i % 2 ? 1 : -1) * (0.6 + 0.5 * rand())
        print "]" } }')
}

test_gains_and_ride_height_are_solved() {
    run "${car[@]}" --frequency 2 --damping-ratio 0.5 --clearance 0.4 --mass 1000
    holds '.results | (.kp | near(250 * pow(8 * (1 | acos + (0 | acos)); 2); 1e-6)), (.heave_frequency | near(2; 1e-6)),
        (.heave_damping_ratio | near(0.5; 1e-6)), (.rows[-1].y | near(0.4; 1e-6)), (.ride_height - 0.4 - 2450 / .kp | near(0; 1e-9))'
}

test_units_and_axes_do_not_change_the_answer() {
    local figures='.results | [.roll_frequency, .pitch_damping_ratio, .lowest_stable_rate, .settling_time, .rest_tilt_deg] | map(. * 1e4 | round)'
    "${car[@]}" --mounts '[[1,-0.2,0.9],[1,-0.2,-0.9],[-2,0,0]]' --ray-direction world | jq "$figures" >expected
    run "${car[@]}" --mounts '[[100,90,-20],[100,-90,-20],[-200,0,0]]' --ray-direction world --units cm --up z \
        --box-size 400,200,100 --clearance 80
    jq "$figures" out | cmp - expected
}

test_settling_is_that_of_a_step() {
    local body=(--kp 100 --kd 12 --gravity 0 --json)
    run pdtune hover "${body[@]}" --pull --ride-height 2 --start 0,0,1
    holds ".results.settling_time | near($(pdtune step "${body[@]}" | jq .results.settling_time); 1e-9)"
}

test_recorded_frame_times_equal_that_frame_rate() {
    printf 'dt\n0.04\n0.04\n' >frames.csv
    run "${car[@]}" --engine generic --frame-times frames.csv
    holds ".results.settling_time | near($("${car[@]}" --engine generic --fps 25 | jq .results.settling_time); 1e-9)"
}

test_a_body_that_turns_over_on_the_way_is_not_told_to_wait() {
    run "${car[@]}" --ray-direction world --pull --duration 20 --mounts '[[1.4,-0.25,-0.22],[-0.66,0,0.86],[-1.3,0,0.47],[1.34,-0.08,0.85]]'
    holds '.results.settling_time == null, has_finding("tips-over"), (has_finding("not-settled") | not)'
}

# cured CODE FLAG...: the car has that finding, and not once it is given the flags in the remedy.
cured() {
    local remedy
    run "${car[@]}" "${@:2}"
    holds "has_finding(\"$1\"), .results.stable == false"
    read -ra remedy < <(jq -r --arg code "$1" 'first(.findings[] | select(.code == $code)).remedy |
        [scan("--[a-z-]+ [0-9.e+]*[0-9]|--pull")] | join(" ")' out)
    run "${car[@]}" "${@:2}" "${remedy[@]}"
    holds .results.stable
}

test_remedies_work() {
    cured cannot-carry --force-limit 1900
    cured leaves-rays --ray-length 0.5
    cured leaves-rays --gravity 0
    cured unstable-tilt --physics-rate 8
    cured unstable-tilt --dt 0.125
    cured diverges --engine generic --fps 2 --substeps 2 --control physics
}

test_what_ray_springs_lack_is_refused_by_name() {
    local case
    for case in '--ki 1' '--controller stable' '--delay-frames 1' '--actuator-lag 0.1' '--mode acceleration' \
        '--control frame' '--engine continuous' '--mounts [[1,2]]' '--mounts []' '--mounts [[1,2,"a"]]' '--kp 0'; do
        refuses "${case% *}" "${car[@]}" "${case% *}" "${case#* }"
    done
    refuses --clearance pdtune hover --kp 100 --kd 10
}
