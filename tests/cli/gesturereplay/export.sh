# shellcheck shell=bash
# What the exported code says, and what is refused. tests/engines/gesturereplay.sh runs the code.

test_each_language_gets_the_thresholds() {
    local case
    for case in 'godot|const TAP_TIME: float = 0.35' 'unity|double TAP_TIME = 0.35;' \
        'unreal|double TAP_TIME = 0.35;' 'js|const TAP_TIME = 0.35;'; do
        run gesturereplay export --to "${case%|*}" --tap-time 0.35 --regions 'fire button=0,0,40.5,80'
        says "${case#*|}"
        says '"fire button"'
        if grep -q '{{' out; then fail 'a tag was not filled in'; fi
    done
}

test_automatic_and_absent_limits_get_their_values() {
    run gesturereplay export --to js --tap-slop 7 --long-press-time none
    says 'SWIPE_SLOP = 7;'
    says 'LONG_PRESS_SLOP = 7;'
    says 'LONG_PRESS_TIME = NONE;'
}

test_a_tuned_config_is_exported() {
    gesturereplay generate --count 60 --sloppiness 4 --gestures tap >slow.jsonl
    run gesturereplay tune slow.jsonl --label-all tap --tolerance 0.2 --dpi 160 --save tuned.json
    run gesturereplay export -c tuned.json --save tuned.js --strict --json
    holds '.results.file_name == "gesture-controller.js", .results.code == null'
    grep -qF "TAP_TIME = $(jq -e '.tap_time | select(. > 0.3)' tuned.json);" tuned.js
}

test_every_preset_is_exported_or_refused_with_a_remedy_that_works() {
    local preset remedy refused=()
    for preset in $(gesturereplay presets --format jsonl | jq -r .name); do
        remedy=()
        if ! gesturereplay export --to godot --preset "$preset" >out 2>err; then
            refused+=("$preset")
            read -ra remedy < <(sed -n 's/.*; give //p' err)
        fi
        run gesturereplay export --to godot --preset "$preset" "${remedy[@]}"
    done
    [[ ${refused[*]} == 'classic hammer' ]] || fail "refused: ${refused[*]}"
}

test_what_the_code_does_not_implement_is_refused_by_name() {
    refuses 'does not implement velocity impulse, fps 30; give --velocity lsq2 --fps none' \
        gesturereplay export --to unity --fps 30 --velocity impulse --save kept.cs
    [[ ! -e kept.cs ]]
    refuses '--to godot' gesturereplay export
    refuses '--to godot' gesturereplay export --save code.txt
    refuses 'rename it' gesturereplay export --to js --regions 'a"b=0,0,1,1'
    refuses 'rename it' gesturereplay export --to unity --regions $'a\xe2\x80\xa8b=0,0,1,1'
}

test_only_a_binding_that_was_never_run_says_so() {
    local case
    for case in godot:false js:false unity:true unreal:true; do
        run gesturereplay export --to "${case%:*}" --json --strict
        holds "has_finding(\"export-not-run\") == ${case#*:}"
    done
}
