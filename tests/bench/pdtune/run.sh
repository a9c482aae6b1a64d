#!/usr/bin/env bash
# The sweep against scalar C and blocked numba, its memory, and the time of one step and one tune.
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

against_peers
grid 3163
figure 'ten million candidates, --top 10' "$(peak_megabytes "${sweep[@]}")" MB '<=' 100
figure 'one step' "$(calculate "1000 * $(cpu_seconds pdtune step "${robot[@]}")")" ms '<=' 10
figure 'a tune over three rates' "$(cpu_seconds pdtune tune "${robot[@]}" --rates 30,60,144)" s '<=' 0.3
finish
