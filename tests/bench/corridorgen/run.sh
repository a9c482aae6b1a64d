#!/usr/bin/env bash
# An exact verify against a million rays, and the cost of a corridor against the length of a run.
# shellcheck source=tests/bench/harness.sh
source tests/bench/harness.sh

WARPS=tests/data/corridorgen/warps/sound_turn.json

verify_often() { for _ in {1..50}; do corridorgen verify "$@" || (($? == 1)); done; }
milliseconds_to_verify() { calculate "1000 * $(cpu_seconds verify_often "$@") / 50"; }

against_rays() {
    local times exact rays
    times=$("$BUILD/bench/corridorgen/bench_verify")
    read -r exact rays <<<"$times"
    figure 'corridorgen verify, the whole process' "$(milliseconds_to_verify)" ms '<=' 10
    figure 'the same with a repair, in first person' \
        "$(milliseconds_to_verify data/corridorgen/examples/short-jog.json --preset first-person)" ms '<=' 10
    figure 'the same for a warp loop' "$(milliseconds_to_verify "$WARPS")" ms '<=' 10
    jq '.floor.polygon |= [[., .[1:] + .[:1]] | transpose[] as [$a, $b] | (range(16) / 16) as $t |
        [range(2) as $i | $a[$i] + ($b[$i] - $a[$i]) * $t]]' "$WARPS" >"$SCRATCH/fine.json"
    figure 'the same with 256 points, in first person' \
        "$(milliseconds_to_verify "$SCRATCH/fine.json" --preset first-person)" ms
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
