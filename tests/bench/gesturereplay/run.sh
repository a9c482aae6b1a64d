#!/usr/bin/env bash
# Reading against jq, recognition against Hammer.js, and memory on a long log.
# shellcheck source=tests/bench/harness.sh
source tests/bench/harness.sh

log=$SCRATCH/log.jsonl
gesturereplay generate --count 12000 --fault-rate 0 >"$log"
events=$(wc -l <"$log")

against_jq() {
    local ours theirs
    ours=$(cpu_seconds gesturereplay run "$log" --format jsonl --threads 1)
    theirs=$(RUNS=3 cpu_seconds jq -c . "$log")
    figure 'gesturereplay run, JSON Lines to gesture rows' "$(calculate "$events / $ours")" events/s
    figure 'jq -c . on the same file' "$(calculate "$events / $theirs")" events/s
    figure 'gesturereplay / jq' "$(calculate "$theirs / $ours")" times '>=' 5
}

hammer() { NODE_PATH=$BUILD/peers/node_modules node tests/bench/gesturereplay/hammer.js "$@"; }

have_hammer() {
    command -v node >/dev/null && { [[ -d $BUILD/peers/node_modules/hammerjs ]] ||
        npm install --silent --ignore-scripts --prefix "$BUILD/peers" hammerjs@2.0.8 >/dev/null 2>&1; }
}

# A race means little unless both do the same work. Hammer's clock has whole milliseconds.
agreement() {
    local sloppy=$SCRATCH/sloppy.jsonl
    gesturereplay generate --count 3000 --sloppiness 2 --jitter 1.5 --fault-rate 0 --sample-rate 125 >"$sloppy"
    hammer gestures "$sloppy" >"$SCRATCH/theirs"
    gesturereplay run "$sloppy" --preset hammer --format jsonl 2>/dev/null |
        jq -c 'select(.gesture | IN("tap", "double_tap", "long_press", "flick")) | [.t, .gesture]' >"$SCRATCH/ours"
    figure "--preset hammer: differences in its $(wc -l <"$SCRATCH/theirs") gestures" \
        "$(diff "$SCRATCH/ours" "$SCRATCH/theirs" | grep -c '^[<>]')" gestures '<=' 0
}

against_hammer() {
    local ours theirs
    ours=$("$BUILD/bench/gesturereplay/bench_recognize" "$log")
    figure 'recognition alone' "$ours" events/s
    if ! have_hammer; then
        skipped 'Hammer.js 2.0.8' 'needs node and the npm package hammerjs'
        return
    fi
    theirs=$(hammer time "$log")
    figure 'Hammer.js 2.0.8, the same events' "$theirs" events/s
    figure 'recognition / Hammer.js' "$(calculate "$ours / $theirs")" times '>=' 30
    agreement
}

memory() {
    local peak
    peak=$(peak_megabytes gesturereplay run - --format jsonl \
        < <(gesturereplay generate --count 300000 | head -n 10000000))
    figure 'ten million events to --format jsonl' "$peak" MB '<=' 30
}

against_jq
against_hammer
memory
finish
