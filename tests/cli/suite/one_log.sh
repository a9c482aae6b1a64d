# shellcheck shell=bash
# One game's log suits every command, whatever its units and whatever it calls the time.

# write_logs TIME_NAME PER_SECOND LENGTH_UNIT PER_METRE ANGLE_UNIT PER_DEGREE: the same data each time.
write_logs() {
    local scale=(-F ',' -v OFS=',' -v OFMT=%.15g -v t="$1" -v s="$2" -v l="$3" -v m="$4" -v a="$5" -v d="$6")
    pdtune simulate --kp 40 --kd 8 --gravity 0 --target 0,0,1 --duration 3 --format csv 2>/dev/null |
        awk "${scale[@]}" 'NR == 1 { print t, "z (m)", "target (" l ")"; next } { print $1 * s, $4, m }' >body.csv
    pdtune simulate --kp 40 --kd 8 --gravity 0 --target 0,0,90 --duration 3 --format csv 2>/dev/null |
        awk "${scale[@]}" 'NR == 1 { print t, "yaw (" a ")", "target_yaw (" a ")"; next } { print $1 * s, $4 * d, 90 * d }' >turn.csv
    awk "${scale[@]}" 'NR == 1 { print t, "x (" l ")", "y (" l ")", "z (" l ")", "yaw (" a ")"; next }
        { print $1 * s, $2 / 100 * m, $3 / 100 * m, $4 / 100 * m, NR * 10 * d }' \
        "$ROOT/data/corridorgen/examples/trace.csv" >trace.csv
    awk "${scale[@]}" 'NR == 1 { print t, $2, $3, "x (" l ")", "y (" l ")", "z (" l ")", "yaw (" a ")"; next }
        { print $1 * s, $2, $3, $4 / 100 * m, $5 / 100 * m, $6 / 100 * m, (NR > 5 ? 180 : $7) * d }' \
        "$ROOT/data/corridorgen/examples/spawns.csv" >spawns.csv
    printf '%s\n' 0,down 0.08,up 1,down 1.75,up | awk "${scale[@]}" 'NR == 1 { print t, "phase,x,y" } { print $1 * s, $2, 9, 9 }' >touch.csv
    printf '%s\n' 0.5,left 0.75,cw 1,hard_drop | awk "${scale[@]}" 'NR == 1 { print t, "button" } { print $1 * s, $2 }' >presses.csv
}

every_result() {
    echo '{"units": "m", "player": "trace.csv", "anchors": [[0, 1, 1]], "robots": [[9, -10, 0]]}' >scenario.json
    local command
    while read -ra command; do
        "${command[@]}" --json >report || (($? == 1))
        jq -e '.inputs | length > 0' report >/dev/null
        jq -c '[.results | .. | scalars | if type == "number" then . * 1000 | round else . end]' report
    done <<'COMMANDS'
pdtune analyze body.csv
pdtune analyze turn.csv --loop rotation
pdtune fit body.csv --gravity 0
pdtune simulate --kp 9 --kd 6 --track body.csv --top 5
pdtune step --kp 9 --kd 6 --frame-times body.csv
pdtune follow scenario.json --kp 100 --kd 20 --top 5
corridorgen walk trace.csv --engine unreal --spawn-log spawns.csv
gesturereplay run touch.csv
fallsim timer body.csv --interval 0.11
fallsim play --queue TT --inputs presses.csv
COMMANDS
}

test_every_command_reads_the_same_data_in_any_units() {
    write_logs t 1 m 1 deg 1
    every_result | sed 's/-0\b/0/g' >expected
    (($(wc -l <expected) == 10))
    for time in 'time (ms)' millis game_time_ms elapsed_ms; do
        write_logs "$time" 1000 cm 100 rad 0.017453292519943295
        every_result | sed 's/-0\b/0/g' >results
        diff expected results
    done
}
