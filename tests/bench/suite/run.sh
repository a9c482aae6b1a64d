#!/usr/bin/env bash
# Each tool's main jobs at their usual size and at ten times that: neither time nor memory may grow
# faster than the job.
# shellcheck source=tests/bench/harness.sh
source tests/bench/harness.sh
cd "$SCRATCH"
RUNS=3

# Ten, and room for noise, for caches that the larger job outgrows, and for the log n of a sort.
LINEAR=15
# What streams may keep a little more at the larger size, such as a fuller buffer.
CONSTANT=1.5

# grows LABEL MOST_MEMORY_RATIO SIZE JOB: `JOB SIZE` makes the input, and sets the array `command`.
grows() {
    local size seconds=() megabytes=()
    for size in "$3" $((10 * $3)); do
        "$4" "$size"
        seconds+=("$(cpu_seconds "${command[@]}" --threads 1)")
        megabytes+=("$(peak_megabytes "${command[@]}" --threads 1)")
    done
    figure "$1, $3 -> $size: time" "$(calculate "${seconds[1]} / ${seconds[0]}")" times '<=' $LINEAR
    figure "    memory, from ${megabytes[0]} MB" \
        "$(calculate "${megabytes[1]} / ${megabytes[0]}")" times '<=' "$2"
}

pd_frames() { command=(pdtune simulate --preset hover-robot --duration "$1/60" --format csv); }
pd_gains() { command=(pdtune sweep --preset hover-robot --vary "kp=20:400:$(($1 / 100))" --vary kd=5:50:100); }
pd_log() {
    awk -v n="$1" 'BEGIN {
        print "t,x"
        for (i = 0; i < n; i++) printf "%.7f,%.7f\n", t = 5 * i / n, 1 - exp(-3 * t) * cos(8 * t)
    }' >trace.csv
    command=(pdtune analyze trace.csv)
}

touch_log() { gesturereplay generate --count "$1" --save-labels labels.csv >touches.jsonl 2>/dev/null; }
gesture_run() { touch_log "$1" && command=(gesturereplay run touches.jsonl --json); }
gesture_score() { touch_log "$1" && command=(gesturereplay score touches.jsonl --labels labels.csv); }

corridor_walk() { command=(corridorgen walk --corridors "$1" --format csv); }
corridor_play() { command=(corridorgen play --games "$1"); }

bounce_play() { command=(bouncecalc play --games "$1"); }
bounce_trace() {
    echo '{"field": [10, 12], "bricks": [{"rect": [4, 8, 6, 9], "hits": 0}]}' >level.json
    command=(bouncecalc trace level.json --floor wall --position '5,2' --velocity '3.1,7.3'
        --contacts "$1" --format csv)
}

fall_play() { command=(fallsim play --rules research --height 10 --max-lines 200 --games "$1"); }
fall_log() {
    awk -v n="$1" 'BEGIN { print "dt"; while (n-- > 0) print 0.016 + n % 7 / 5000 }' >frames.csv
    command=(fallsim timer frames.csv)
}

grid() { command=(bouncecalc bounce --offset 0.1 --vary "speed=1:100:$1" --json); }
sorted() { grid "$1" && command+=(--sort -vx); }
baseline() { grid "$1" && "${command[@]}" >old.json && command+=(--baseline old.json); }

grows 'pdtune simulate, frames' $CONSTANT 30000 pd_frames
grows 'pdtune sweep, gains' $CONSTANT 20000 pd_gains
grows 'pdtune analyze, samples' 10 100000 pd_log
grows 'gesturereplay run, gestures' $CONSTANT 3000 gesture_run
grows 'gesturereplay score, gestures' 10 3000 gesture_score
grows 'corridorgen walk, corridors' $CONSTANT 2000 corridor_walk
grows 'corridorgen play, games' $CONSTANT 50000 corridor_play
grows 'bouncecalc play, games' 10 2000 bounce_play
grows 'bouncecalc trace, contacts' $CONSTANT 100000 bounce_trace
grows 'fallsim play, games' 10 50 fall_play
grows 'fallsim timer, logged frames' 10 200000 fall_log
grows '--vary, combinations' $CONSTANT 20000 grid
grows '--sort, rows' 10 20000 sorted
grows '--baseline, rows' 10 5000 baseline
finish
