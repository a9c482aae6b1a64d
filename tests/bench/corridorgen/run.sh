#!/usr/bin/env bash
# An exact verify against a million rays, and the cost of a corridor against the length of a run.
# shellcheck source=tests/bench/harness.sh
source tests/bench/harness.sh

verify_often() { for _ in {1..50}; do corridorgen verify "$@"; done; }

against_rays() {
    local times exact rays
    times=$("$BUILD/bench/corridorgen/bench_verify")
    read -r exact rays <<<"$times"
    figure 'corridorgen verify, the whole process' "$(calculate "1000 * $(cpu_seconds verify_often) / 50")" ms '<=' 10
    figure 'the same for a warp loop' \
        "$(calculate "1000 * $(cpu_seconds verify_often tests/data/corridorgen/warps/sound_turn.json) / 50")" ms '<=' 10
    figure 'reading and verifying the layout' "$(calculate "1000 * $exact")" ms
    figure 'a million rays from one trigger' "$(calculate "1000 * $rays")" ms
    figure 'rays / verify' "$(calculate "$rays / $exact")" times '>=' 100
}

# scales NAME SHORT COMMAND...: the command's last option takes a number of corridors.
scales() {
    local name=$1 short=$2 long=$(($2 * 10)) few many
    shift 2
    few=$(calculate "1e9 * $(RUNS=3 cpu_seconds "$@" "$short") / $short")
    many=$(calculate "1e9 * $(RUNS=2 cpu_seconds "$@" "$long") / $long")
    figure "$name: a corridor among $short" "$few" ns
    figure "$name: a corridor among $long" "$many" ns
    figure "$name: long / short, time per corridor" "$(calculate "$many / $few")" times '<=' 1.5
    figure "$name: long / short, memory" \
        "$(calculate "$(peak_megabytes "$@" "$long") / $(peak_megabytes "$@" "$short")")" times '<=' 1.2
}

against_rays
scales walk 30000 corridorgen walk --format csv --corridors
# One game that is all but impossible to win runs to its cap.
scales play 2000000 corridorgen play --games 1 --goal 500 --max-corridors
finish
