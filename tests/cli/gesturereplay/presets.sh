# shellcheck shell=bash
# Each platform's rules.

# gives PRESET 'GESTURE ...' 'T,PHASE,ID,X,Y' ...
gives() {
    printf '%s\n' t,phase,id,x,y "${@:3}" >log.csv
    run gesturereplay run log.csv --preset "$1" --json
    holds "[.results.rows[].gesture] | join(\" \") == \"$2\""
}

test_hammer_agrees_with_the_library() {
    gzip -dc "$DATA/gesturereplay/hammer_cases.jsonl.gz" >cases
    jq -r '"\(.name) \(.events | tojson)"' cases |
        while read -r name events; do echo "$events" >"$name"; done
    jq -c '.name as $file | .expected[]
        | {tap: "tap", doubletap: "double_tap", press: "long_press", swipe: "flick"}[.gesture] as $kind
        | select($kind) | [$file, $kind, .t, .direction]' cases >expected
    jq -r .name cases | xargs gesturereplay run --preset hammer --format jsonl 2>err |
        jq -c 'select(.gesture | IN("tap", "double_tap", "long_press", "flick"))
            | [.file, .gesture, .t, .direction]' | diff expected -
    (($(wc -l <expected) > 60))
}

test_android_and_flutter_fling_on_the_fitted_velocity_alone() {
    local stop=('0,down,0,0,5' '.01,move,0,30,5' '.02,move,0,60,5' '.03,move,0,90,5' '.04,move,0,90,5'
        '.05,move,0,90,5' '.06,move,0,90,5' '.07,move,0,90,5' '.08,up,0,90,5')
    for preset in android flutter; do
        gives $preset 'swipe flick' "${stop[@]}"
        holds '.results.rows[1] | .vx < 0 and .direction == "left"'
    done
}

test_classic() {
    gives classic 'tap tap unrecognized swipe' 0,down,0,5,5 .05,up,0,5,5 .1,down,0,5,5 .15,up,0,5,5 \
        1,down,0,5,5 2,up,0,5,5 3,down,0,5,5 3.02,move,0,90,5 3.03,up,0,90,5
    gives classic 'two_finger_swipe pinch' 0,down,0,5,5 0,down,1,105,5 \
        .02,move,0,45,5 .02,move,1,145,5 .04,up,0,45,5 .04,up,1,145,5
}

test_android() {
    gives android 'tap' 0,down,0,5,5 .39,up,0,13,5
    gives android 'long_press' 0,down,0,5,5 .5,move,0,50,5 .51,move,0,90,5 .52,up,0,90,5
    gives android 'tap double_tap' 0,down,0,5,5 .1,up,0,5,5 .29,down,0,5,5 .4,up,0,5,5
    holds '.results.rows[1].t == 0.29'
    gives android 'tap double_tap' 0,down,0,100,100 .06,up,0,100,100 .18,down,0,100,100 \
        .2,move,0,130,100 .22,move,0,160,100 .24,move,0,190,100 .25,up,0,190,100
    gives android 'tap tap' 0,down,0,5,5 .2,up,0,5,5 .31,down,0,5,5 .4,up,0,5,5
    gives android 'tap tap' 0,down,0,5,5 .1,up,0,5,5 .13,down,0,5,5 .2,up,0,5,5
    gives android 'swipe flick' 0,down,0,5,5 .01,move,0,205,5 .02,up,0,205,5
    holds '.results.rows[1].vx == 8000'
    gives android unrecognized 0,down,0,5,5 0,down,1,105,5 .1,move,0,30,5 .1,move,1,80,5 \
        .2,up,0,30,5 .2,up,1,80,5
    run gesturereplay run log.csv --preset android --explain
    says 'nearest to a gesture: 50 dp is 120 dp under pinch_min_span'
}

test_flutter() {
    gives flutter 'tap' 0,down,0,5,5 .45,up,0,23,5
    gives flutter 'double_tap' 0,down,0,5,5 .2,up,0,5,5 .45,down,0,5,5 .5,up,0,5,5
    gives flutter 'swipe' 0,down,0,5,5 .01,move,0,55,5 .02,up,0,55,5
    gives flutter 'swipe' 0,down,0,5,5 .2,move,0,55,5 .21,move,0,58,5 .22,move,0,61,5 .23,up,0,61,5
}

test_flutter_on_android_has_the_devices_slop() {
    gives flutter tap 0,down,0,100,100 .05,move,0,112,100 .1,up,0,112,100
    gives flutter-android swipe 0,down,0,100,100 .05,move,0,112,100 .1,up,0,112,100
}

test_unity() {
    gives unity 'tap tap' 0,down,0,5,5 .05,down,1,500,5 .1,up,0,5,5 .15,up,1,500,5
    gives unity 'tap tap double_tap' 0,down,7,5,5 .1,up,7,5,5 .3,down,8,5,5 .4,up,8,5,5
    gives unity 'tap' 0,down,0,5,5 .1,move,0,90,5 .2,up,0,10,5
    gives unity 'tap tap double_tap' 0,down,0,5,5 .1,up,0,5,5 .8,down,0,900,5 .9,up,0,900,5
    gives unity 'long_press swipe' 0,down,0,5,5 .1,move,0,90,5 .5,up,0,90,5
}
