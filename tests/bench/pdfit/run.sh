#!/usr/bin/env bash
# How often pdtune fit is right on a seeded corpus of logs, and how long five minutes of log take.
# shellcheck source=tests/bench/harness.sh
source tests/bench/harness.sh
# shellcheck source=tests/cli/pdtune/corpus.bash
source tests/cli/pdtune/corpus.bash

fit_corpus "$SCRATCH" {1..300} | corpus_figures >"$SCRATCH/figures.json"
of_corpus() { jq "$1" "$SCRATCH/figures.json"; }
figure 'fit: logs accepted, of 300' "$(of_corpus .accepted_percent)" % '>=' 90
figure 'fit: 95 % intervals of kp and kd that hold the truth' "$(of_corpus .held_percent)" % '>=' 90
figure 'fit: accepted with a warning' "$(of_corpus .warned_percent)" %
figure 'fit: median error of the worse gain' "$(of_corpus .median_error_percent)" %
figure 'fit: worst error without a warning' "$(of_corpus .worst_unwarned_percent)" % '<=' 10

for seed in {1..9}; do
    read -r _ _ _ _ flags < <(awk -v seed="$seed" -v seconds=300 -v file="$SCRATCH/long.csv" -f "$CORPUS")
    # shellcheck disable=SC2086 # the flags are separate words
    RUNS=2 cpu_seconds pdtune fit "$SCRATCH/long.csv" $flags --threads 1
done | sort -g >"$SCRATCH/seconds"
figure 'fit: five minutes on one thread, median of 9 logs' "$(sed -n 5p "$SCRATCH/seconds")" s '<=' 1
figure 'fit: the slowest of them' "$(sed -n 9p "$SCRATCH/seconds")" s
finish
