# shellcheck shell=bash
# The code that `gesturereplay export` writes, played the same touches as `run` and held to its results.
# Each player reads events.txt, gives heard.csv, and records touches-*.jsonl.

# shellcheck source=tests/engines/engines.bash
source "$ROOT/tests/engines/engines.bash"

HERE=$ROOT/tests/engines/gesturereplay
SCALE=2.625
CONFIGS=(
    ''
    '--preset android'
    '--preset flutter --regions stick=0,0,300,900,fire=300,300,900,900 --long-press-region 0,0,400,400'
    '--preset unity'
    '--swipe-at distance --directions 8 --double-tap off --tap-time 0.25 --max-flick-speed 900'
    '--independent-fingers --double-tap exclusive --regions left=0,0,350,900 --dropout-time 0.06'
)

# session LOG...: joins them as session.jsonl, and as the lines "phase t id x y" of events.txt. The id
# of a mouse is the mask of its buttons, and that of a wheel its turn.
session() {
    needs node
    node "$HERE/join_logs.mjs" "$SCALE" "$@" >session.jsonl
    jq -rn 'foreach (inputs | select(.phase)) as $e (0;
        . + ({left: 1, right: 2}[$e.button // ""] // 0) * ({down: 1, up: -1}[$e.phase] // 0);
        "\(if $e.button then "mouse" else $e.phase end) \($e.t) \($e.id // $e.delta // .) \($e.x // 0) \($e.y // 0)")' \
        session.jsonl >events.txt
}

# Generated players on faulty devices, mashed fingers, the examples, and real devices if they are here.
long_session() {
    needs node
    local seed log count=0
    for seed in 1 2 3; do
        gesturereplay generate --count 40 --seed $seed --sloppiness $seed --fault-rate 0.3 \
            --sample-rate $((60 * seed)) >"log-generated-$seed"
    done
    node "$HERE/mash.mjs" 1 >log-mashed
    for log in "$ROOT"/data/gesturereplay/examples/* \
        "${SHARED:-$ROOT/../shared}"/gesturereplay/outside/{evemu,getevent-lt,getevent-t,browser-json}/*; do
        count=$((count + 1))
        [[ ! -f $log ]] || gesturereplay convert "$log" >"log-real-$count" 2>err
    done
    session log-*
}

# heard_as_in LOG SETTING...
heard_as_in() {
    gesturereplay run "$@" --format jsonl >gestures.jsonl 2>err
    gesturereplay run "$@" --format jsonl --dispatch >dispatch.jsonl 2>err
    run node "$HERE/compare.mjs" gestures.jsonl dispatch.jsonl heard.csv "$SCALE"
}

# agrees PLAYER SETTING...: the game hears what `run` gives, for the session and for its own recording.
agrees() {
    echo "With: $*"
    rm -f touches-* heard.csv
    "$@"
    heard_as_in session.jsonl "${@:2}"
    heard_as_in touches-*.jsonl "${@:2}"
}

always_agrees() {
    local config settings
    for config in "${CONFIGS[@]}"; do
        read -ra settings <<<"$config"
        agrees "$1" "${settings[@]}"
    done
}

# in_project SCRIPT SETTING...: the export must give the editor nothing to warn of, and be typed
# throughout, which the test's scripts are not.
in_project() {
    local script
    run gesturereplay export --to godot --save gesture_controller.gd "${@:2}"
    printf '%s\n' config_version=5 '[debug]' >project.godot
    printf 'gdscript/warnings/%s=2\n' untyped_declaration unused_{signal,variable,parameter} incompatible_ternary \
        shadowed_{variable,variable_base_class,global_identifier} narrowing_conversion integer_division >>project.godot
    for script in play.gd live.gd; do
        { echo '@warning_ignore_start("untyped_declaration", "incompatible_ternary")' && cat "$HERE/$script"; } >$script
    done
    run in_godot . --fixed-fps 60 -s "$1" -- "$SCALE"
    if grep -qE 'ERROR|WARNING' err; then fail 'Godot complains'; fi
}

play_godot() { in_project play.gd "$@"; }

play_node() {
    run gesturereplay export --to js --save controller.mjs "$@"
    node "$HERE/play.mjs" "$SCALE" >heard.csv
}

UNITY_INPUT=ENABLE_INPUT_SYSTEM
play_mono() {
    run gesturereplay export --to unity --save GestureController.cs "$@"
    run mcs -langversion:7.2 -warnaserror -define:"$UNITY_INPUT" -out:play.exe GestureController.cs "$HERE/Unity.cs"
    run mono play.exe "$SCALE"
    mv out heard.csv
}

play_cpp() {
    run gesturereplay export --to unreal --save GestureController.h "$@"
    local header
    while read -r header; do
        mkdir -p "$(dirname "$header")" && touch "$header"
    done < <(sed -n 's/^#include "\(.*\)"/\1/p' GestureController.h)
    run g++ -std=c++17 -Wall -Wextra -Wshadow -Werror -D_GLIBCXX_ASSERTIONS -I. -o play "$HERE/unreal.cpp"
    run ./play "$SCALE"
    mv out heard.csv
}

test_gdscript_in_godot() {
    needs_godot
    long_session
    always_agrees play_godot
}

test_gdscript_on_godots_own_clock() {
    needs_godot
    needs node
    local SCALE=0.5 # the viewport has half as many units as the window has pixels
    in_project live.gd --flick-speed none
    heard_as_in touches-*.jsonl --flick-speed none
    run gesturereplay run touches-*.jsonl --flick-speed none --format jsonl --strict
    holds 'map([.reason // .gesture, .x]) == [["cancelled", 300], ["long_press", 100], ["swipe", 200], ["tap", 600]]' --slurp
}

test_javascript_in_node() {
    long_session
    always_agrees play_node
}

test_csharp_on_a_stub_of_unity() {
    needs mcs
    needs mono
    long_session
    always_agrees play_mono
}

# Polled touches take the time of their frame, so the gestures are those of the game's recording.
test_csharp_on_a_stub_of_the_old_input_manager() {
    needs mcs
    needs mono
    local UNITY_INPUT=ENABLE_LEGACY_INPUT_MANAGER events='select(.x and .phase != "tick") | del(.t)'
    long_session
    play_mono --preset android
    heard_as_in touches-*.jsonl --preset android
    run diff <(jq -cS "$events" session.jsonl) <(jq -cS "$events" touches-*.jsonl)
}

test_cpp_on_a_stub_of_unreal() {
    needs g++
    long_session
    sed -i s/cancel/up/ session.jsonl events.txt # Slate has no cancelled touch
    always_agrees play_cpp
}

# A browser takes a frame for each event, and blurs its time, so this session is short, and only the
# page's recording can match to the digit.
test_javascript_in_chromium() {
    needs chromium
    needs node
    local SCALE=1
    gesturereplay generate --count 14 --seed 23 --fault-rate 0.3 --sample-rate 40 >generated
    printf '%s\n' t,phase,button,delta,x,y 0,down,left,,90,90 0.1,up,left,,90,90 1,wheel,,1,90,90 \
        2,down,left,,90,90 2.02,down,right,,90,90 2.1,move,left,,190,90 2.2,up,left,,190,90 2.22,up,right,,190,90 |
        gesturereplay convert - >mouse
    session generated mouse
    run gesturereplay run session.jsonl --json
    holds 'has_finding("near-miss") | not' # which the blur could tip

    run gesturereplay export --to js --save controller.mjs
    timeout 300 node "$HERE/chromium.mjs" >heard.csv
    heard_as_in touches-chromium.jsonl

    gesturereplay run session.jsonl --format jsonl |
        jq -r 'select(.gesture != "unrecognized") | "\(.gesture),\(.direction // "")"' >meant
    grep -v drag_by heard.csv | cut -d , -f 2,4 | sed '1d; $d' >got
    run diff meant got
}

test_record_in_godot_then_tune_and_replay() {
    needs_godot
    gesturereplay generate --count 150 --seed 4 --sloppiness 4 --gestures tap >slow-taps
    session slow-taps
    agrees play_godot
    local before
    before=$(grep -c ,tap, heard.csv)
    mv touches-*.jsonl recorded.jsonl

    run gesturereplay tune recorded.jsonl --label-all tap --save tuned.json
    agrees play_godot --config tuned.json
    heard_as_in recorded.jsonl --config tuned.json
    (($(grep -c ,tap, heard.csv) > before)) || fail 'tuning won no taps back'
}
