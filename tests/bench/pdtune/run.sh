#!/usr/bin/env bash
# The sweep against scalar C and blocked numba, on uneven frames and with drives; its memory; and
# the time of one step and of tunes.
# shellcheck source=tests/bench/harness.sh
source tests/bench/harness.sh

PYTHON=${PYTHON:-python3}
SIDE=1000
robot=(--preset hover-robot --engine generic)

# Sets `sweep` to the command for a square grid with this many gains on a side.
grid() {
    sweep=(pdtune sweep "${robot[@]}" --duration 10 --vary "kp=20:400:$1" --vary "kd=2:50:$1"
        --sort settling_time --top 10)
}

against_peers() {
    local ours scalar numba checksum least=15
    grep -q avx512f /proc/cpuinfo || least=8
    grid "$SIDE"
    ours=$(calculate "$SIDE * $SIDE / $(cpu_seconds "${sweep[@]}" --threads 1)")
    scalar=$(calculate "300 * 300 / $(cpu_seconds "$BUILD/bench/pdtune/bench_scalar" 300 300)")
    figure 'pdtune sweep, whole process' "$ours" candidates/s
    figure 'scalar C' "$scalar" candidates/s
    figure 'pdtune / scalar C' "$(calculate "$ours / $scalar")" times '>=' "$least"
    # Older versions do not vectorise the loop, and would flatter us.
    if ! "$PYTHON" -c 'import numba; exit(numba.version_info.short < (0, 68))' 2>/dev/null; then
        skipped 'blocked numba' 'set PYTHON to one with numba 0.68 or later'
        return
    fi
    read -r numba checksum < <("$PYTHON" tests/bench/pdtune/blocked.py 300 300)
    [[ $checksum == $("$BUILD/bench/pdtune/bench_scalar" 300 300) ]] || { echo 'The peers disagree.' && exit 1; }
    figure 'blocked numba' "$(calculate "300 * 300 / $numba")" candidates/s
    figure 'pdtune / numba' "$(calculate "$ours * $numba / (300 * 300)")" times '>=' 1.5
}

# What a candidate costs with these options too, over what it costs without them.
relative_cost() {
    grid 500
    calculate "$(cpu_seconds "${sweep[@]}" --threads 1 "$@") / $(cpu_seconds "${sweep[@]}" --threads 1)"
}

against_peers
awk 'BEGIN { print "dt"; for (i = 0; i < 3600; i++) print (1 + 0.2 * sin(i * i)) / 60 }' >"$SCRATCH/frames.csv"
figure 'a candidate under jitter / a steady one' "$(relative_cost --jitter-percent 10)" times '<=' 15
figure 'with a hitch' "$(relative_cost --hitch 0.1)" times '<=' 15
figure 'on recorded frames' "$(relative_cost --frame-times "$SCRATCH/frames.csv")" times '<=' 15
figure 'a drive / explicit gains' "$(relative_cost --controller drive)" times '<=' 2
grid 3163
figure 'ten million candidates, --top 10' "$(peak_megabytes "${sweep[@]}")" MB '<=' 100
figure 'one step' "$(calculate "1000 * $(cpu_seconds pdtune step "${robot[@]}")")" ms '<=' 10
figure 'a tune over three rates' "$(cpu_seconds pdtune tune "${robot[@]}" --rates 30,60,144)" s '<=' 0.3
figure 'the same with jitter' "$(cpu_seconds pdtune tune "${robot[@]}" --rates 30,60,144 --jitter-percent 10)" s '<=' 0.3
awk 'BEGIN { print "t,z"; for (t = 0; t < 60; t += 1 / 60) print t "," 100 * sin(t) * sin(t / 7) }' >"$SCRATCH/play.csv"
figure 'a tune along a minute of play' "$(cpu_seconds pdtune tune "${robot[@]}" --track "$SCRATCH/play.csv")" s
finish
