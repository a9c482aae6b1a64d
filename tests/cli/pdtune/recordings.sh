# shellcheck shell=bash
# Recorded frame times and targets.

# Ten seconds of a target that circles at 2 rad/s, as a game would log it.
circle() {
    awk -v scale="${1:-1}" 'BEGIN {
        for (i = 0; i <= 600; i++)
            printf "%.6f,0,0,0,%.6f,%.6f,0\n", 7 + i / 60, scale * sin(i / 30), scale * cos(i / 30)
    }'
}
HEADER=t,x,y,z,target_x,target_y,target_z

test_even_recorded_frames_are_that_frame_rate() {
    printf 'dt\n0.04\n0.04\n' >frames.csv
    local command
    for command in step stability error; do
        run pdtune "$command" --kp 100 --kd 15 --fps 25 --json
        mv out steady.json
        run pdtune "$command" --kp 100 --kd 15 --frame-times frames.csv --json
        holds "$(jq -c .results steady.json) as \$steady | .results | (.settling_time, .gain_margin, .total_error | values) as \$seen
            | [\$steady | .settling_time, .gain_margin, .total_error | values][0] | near(\$seen; 1e-6)"
    done
}

test_recorded_frames_move_the_body_as_a_game_loop_does() {
    printf 'time_ms\n0\n16\n50\n58\n90\n' >frames.csv
    run pdtune simulate --kp 100 --kd 15 --frame-times frames.csv --duration 0.2 --json
    holds ".results.rows[8].z | near($(awk 'BEGIN {
        split("0.016 0.034 0.008 0.032", h)
        for (i = 0; i < 8; i++) { v += (100 * (1 - z) - 15 * v - 9.8) * h[i % 4 + 1]; z += v * h[i % 4 + 1] }
        printf "%.12f", z
    }'); 1e-9)"
}

test_a_sweep_on_recordings_equals_step_at_any_width() {
    printf 'dt\n0.016\n0.03\n0.01\n' >frames.csv
    { echo $HEADER && circle; } >play.csv
    local grid=(--frame-times frames.csv --track play.csv --force-limit 30 --vary kp=50:400:5 --vary kd=5:40:7 --format csv)
    run pdtune step "${grid[@]}"
    mv out single.csv
    run pdtune sweep "${grid[@]}"
    cmp out single.csv
    refuses 'pdtune step' pdtune sweep --kp 9 --kd 3 --vary frame_times=frames.csv,play.csv
}

test_tracking_has_the_figures_of_the_frequency_response() {
    { echo $HEADER && circle; } >play.csv
    run pdtune simulate --kp 100 --kd 20 --gravity 0 --fps 2000 --track play.csv --format csv
    mv out path.csv
    run pdtune sweep --gravity 0 --fps 2000 --track play.csv --vary kp=100 --vary kd=20 --json
    # At 2 rad/s the loop is 100 / (96 + 40 i): it lags by atan(40 / 96) / 2, and misses by 0.3865 once under way.
    holds '.results.rows[0] | (.lag | near(0.1974; 0.004)), (.worst_error | near(0.3865; 0.002))'
    holds ".results.rows[0].rms_error | near($(awk -F , 'NR > 2 {
        sum += ($2 - $11)^2 + ($3 - $12)^2 + ($4 - $13)^2 } END { printf "%.9f", sqrt(sum / (NR - 2)) }' path.csv); 1e-6)"
}

test_the_kernel_follows_a_track_as_the_body_does() {
    { echo $HEADER && circle 3; } >play.csv
    local extra
    for extra in '--engine unity --force-limit 15 --ki 20 --integral-limit 11' '--engine rapier --controller drive --force-limit 11' \
        '--controller stable --derivative error --max-speed 5 --delay-frames 1' '--engine unreal --units m --force-min 2 --actuator-lag 0.03'; do
        # shellcheck disable=SC2086 # several words
        run pdtune simulate --kp 100 --kd 15 --track play.csv $extra --json
        # shellcheck disable=SC2016 # jq's variable
        holds '.results | .rms_error as $kernel | [.rows[1:][] | pow(.x - .target_x; 2) + pow(.y - .target_y; 2) + pow(.z - .target_z; 2)]
            | add / length | sqrt | near($kernel; 1e-6)'
    done
}

test_a_track_is_converted_to_the_configs_units() {
    { echo $HEADER && circle; } >metres.csv
    { echo 't,x [cm],y [cm],z [cm],target_x [cm],target_y [cm],target_z [cm]' && circle 100; } >centimetres.csv
    run pdtune step --kp 100 --kd 20 --vary track=metres.csv,centimetres.csv --json
    holds '.results.rows | .[0].rms_error - .[1].rms_error | fabs < 1e-5'
}

test_a_log_of_targets_alone_is_a_track() {
    { echo $HEADER && circle; } >play.csv
    cut -d , -f 1,5- play.csv >targets.csv
    run pdtune step --kp 100 --kd 20 --vary track=play.csv,targets.csv --json
    holds '.results.rows | .[0].rms_error > 0, .[0].rms_error == .[1].rms_error'
}

test_tune_follows_a_track_under_its_demands() {
    { echo $HEADER && circle; } >play.csv
    local spec=(--engine godot --force-limit 40 --track play.csv --max-overshoot-percent 5)
    run pdtune tune "${spec[@]}" --max-lag 0.2 --save tuned.json --json
    holds '.results | .feasible, .lag <= 0.2, .overshoot_percent <= 5, .gain_margin > 1.99'
    local tuned
    tuned=$(jq .results.rms_error out)
    run pdtune simulate -c tuned.json --check "rms_error<=$tuned"
    # No gains on a fine grid that meet the same demands do much better.
    run pdtune sweep "${spec[@]:0:6}" --step -1 --vary kp=20:900:45 --vary kd=5:50:45 --where 'overshoot_percent<=5' \
        --sort rms_error --top 1 --json
    holds ".results.rows[0].rms_error > 0.97 * $tuned"
    exits 1 pdtune tune "${spec[@]}" --max-rms-error 0.001 --json
    holds '.results.conflicts | test("max_rms_error")'
    run pdtune tune --engine godot --track play.csv --json
    holds '.results | .gain_margin > 1.99, .overshoot_percent <= 10'
    refuses --track pdtune tune --max-lag 0.1
    refuses 'position loop' pdtune tune --loop rotation --track play.csv
}
