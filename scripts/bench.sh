#!/usr/bin/env bash
# Runs the given tests/bench/<tool>/run.sh scripts; `make bench` calls it. Fails if a measured
# ratio misses its target.
set -uo pipefail

grep -m1 'model name' /proc/cpuinfo 2>/dev/null | sed 's/.*: /Processor: /'
status=0
for benchmark in "$@"; do
    printf '\n%s\n' "$(basename "$(dirname "$benchmark")")"
    bash "$benchmark" || status=1
done
exit "$status"
