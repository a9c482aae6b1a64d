# shellcheck shell=bash
# Public recordings, and the release velocities of Android's and Flutter's own tests.

OUTSIDE=$SHARED/gesturereplay/outside

test_inspect_agrees_with_the_manifest() {
    jq -c '.files[]' "$OUTSIDE/MANIFEST.json" >entries
    (($(wc -l <entries) >= 24))
    while read -r entry; do
        run gesturereplay inspect "$OUTSIDE/$(jq -r .file <<<"$entry")" --json
        # shellcheck disable=SC2016 # $known is jq's
        holds '.results | [.format, .protocol, .contacts, .releases, .max_fingers, .duration, [.first_x, .first_y]]
            == ($known | [.format, .protocol, .contacts, .releases, .max_fingers, .duration_s, .first_xy])' \
            --argjson known "$entry"
    done <entries
}

# shows FILE 'GESTURE ...' [OPTION...]; a flick is left out, since no label mentions speed.
shows() {
    run gesturereplay run "$OUTSIDE/$1" "${@:3}" --json
    holds "[.results.rows[].gesture | select(. != \"flick\")] | join(\" \") | test(\"^$2$\")"
}

test_run_agrees_with_the_labels() {
    shows getevent-lt/phone-three-touches.txt 'tap tap tap' --units-per-dp 2
    shows getevent-lt/phone-two-finger-drag.txt two_finger_swipe --units-per-dp 2
    shows getevent-lt/phone-playAngryBirdsLevel1.txt swipe --units-per-dp 2
    shows getevent-lt/tablet-single-drag.txt swipe --units-per-dp 1.7
    shows getevent-lt/tablet-openAngryBirds-drag-tap-tap.txt 'swipe tap tap' --units-per-dp 1.7
    shows getevent-lt/emulator-three-touches.txt 'tap tap tap'
    shows evemu/atmel-fast-taps.events '(tap tap double_tap ){4}tap'
    shows evemu/atmel-4-finger-drag-down.events multi_finger_swipe
    holds '.results.rows[0] | .fingers == 4, .direction == "down"'
    shows evemu/ep0430m09-2-finger-scroll-down.events two_finger_swipe
    # The fingers rest, and the first lands more than a second before the second.
    shows evemu/ntrig-2-fingers-touch-release.events 'long_press unrecognized' --units-per-dp 6
    shows evemu/elan-cando-drag-up-down.events swipe --units-per-dp 2
    shows evemu/wacom-isdv4-2-finger-swipe.events two_finger_swipe --units-per-dp 1.6
    shows evemu/pixel-tablet-swipe.evemu swipe
    shows browser-json/tap.json tap
    shows browser-json/press-and-hold.json long_press
    shows browser-json/swipe-to-left.json swipe
    holds '.results.rows[0].direction == "left"'
    shows browser-json/swipe-up.json swipe
    holds '.results.rows[0].direction == "up"'
    shows browser-json/double-tap-count-tap.json '.*tap tap double_tap.*'
    shows browser-json/two-finger-tap-count-tap.json '(two_finger_tap tap ?){4}'
    shows browser-json/two-finger-down-then-left.json '(two_finger_swipe ?){5}'
}

test_release_velocities() {
    local cases=$OUTSIDE/velocity_cases.json
    jq -r '.cases | to_entries[] | .key as $index | .value | "\(.strategy).\($index) \(
        [(.samples | to_entries[] | [if .key == 0 then "down" else "move" end] + .value),
         ["up", .release_t] + .samples[-1][1:]]
        | map({phase: .[0], t: .[1], x: .[2], y: .[3]}) | tojson)"' "$cases" |
        while read -r name events; do echo "$events" >"$name"; done
    for strategy in flutter lsq2 impulse; do
        gesturereplay run "$strategy".* --velocity $strategy --tap-slop 0 --long-press-time none \
            --format jsonl 2>err
    done | jq -s 'map(select(.gesture != "flick"))' >out
    # A finger that never moves makes a tap, which has no velocity.
    # shellcheck disable=SC2016 # these are jq's variables
    holds 'length == ($known[0].cases | length),
        (.[] | $known[0].cases[.file | split(".")[1] | tonumber] as $case
            | (.vx // 0 | near($case.ref_vx; 1e-6 + 1e-6 * ($case.ref_vx | fabs))),
              (.vy // 0 | near($case.ref_vy; 1e-6 + 1e-6 * ($case.ref_vy | fabs))))' \
        --slurpfile known "$cases"
}
