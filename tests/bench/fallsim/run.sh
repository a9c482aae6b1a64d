#!/usr/bin/env bash
# The move count and the bots, against cell-by-cell versions built with the same flags.
# shellcheck source=tests/bench/harness.sh
source tests/bench/harness.sh

rates=$BUILD/bench/fallsim/bench_rates
nodes=2647076135
naive=$("$rates" search)
seconds=$(RUNS=3 cpu_seconds fallsim moves --queue IOLJSZT --threads 1 --check "nodes==$nodes")
figure 'naive search, IOLJS' "$(calculate "$naive / 1e6")" 'M nodes/s'
figure 'fallsim moves, IOLJSZT' "$(calculate "$nodes / $seconds / 1e6")" 'M nodes/s'
figure 'fallsim moves against the naive search' "$(calculate "$nodes / $seconds / $naive")" x '>=' 150

for bot in dellacherie bcts dt20; do
    both=$("$rates" "$bot")
    read -r fast slow <<<"$both"
    figure "$bot, 10 x 20" "$(calculate "$fast / 1e6")" 'M placements/s'
    figure "$bot against cell by cell" "$(calculate "$fast / $slow")" x '>=' 20
done
finish
