#!/usr/bin/env bash
# Runs libFuzzer targets, one at a time; `make fuzz` builds them and calls it.
#
#   scripts/fuzz.sh FOLDER SECONDS TARGET...
#
# What each target learns stays in FOLDER/corpus/ for the next run. An input that fails is written
# among the target's seeds, where `make test` replays it from then on.
set -uo pipefail

folder=$1 seconds=$2
shift 2
status=0
TIMEFORMAT='%U %S'

printf '%-16s %12s %12s %8s\n' target 'CPU seconds' executions edges
for target in "$@"; do
    seeds=tests/fuzz/seeds/$target log=$folder/$target.log
    mkdir -p "$folder/corpus/$target" "$seeds"
    verdict=''
    spent=$({
        time "$folder/fuzzer/$target" -max_total_time="$seconds" -max_len=4096 -timeout=60 \
            -report_slow_units=60 -rss_limit_mb=2048 -print_final_stats=1 \
            -artifact_prefix="$seeds/" "$folder/corpus/$target" "$seeds" >"$log" 2>&1
    } 2>&1) || { status=1 verdict="FAILED: see $log"; }
    awk -v target="$target" -v spent="$spent" -v verdict="$verdict" '
        $3 == "cov:" { edges = $4 }
        /^stat::number_of_executed_units/ { runs = $2 }
        END {
            split(spent, cpu, " ")
            printf "%-16s %12.0f %12d %8d  %s\n", target, cpu[1] + cpu[2], runs, edges, verdict
        }' "$log"
done
exit "$status"
