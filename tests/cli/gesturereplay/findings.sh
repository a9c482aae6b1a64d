# shellcheck shell=bash
# Every finding of gesturereplay is raised by a real run.

# touches 'T,PHASE,ID,X,Y ...' [OPTION...]: replays a table with those rows.
touches() {
    tr ' ' '\n' <<<"t,phase,id,x,y $1" >log.csv
    gesturereplay run log.csv --json "${@:2}"
}

# kernel 'T TYPE CODE VALUE;...' [OPTION...]: replays those events, as getevent -t prints them.
kernel() {
    local t type code value
    tr ';' '\n' <<<"$1" | while read -r t type code value; do
        printf '[%s] %04x %04x %08x\n' "$t" "0x$type" "0x$code" "$((value & 0xffffffff))"
    done >log.txt
    gesturereplay run log.txt --json "${@:2}"
}

# labelled COMMAND 'T,PHASE,ID,X,Y ...' 'T,GESTURE ...' [OPTION...]
labelled() {
    tr ' ' '\n' <<<"t,phase,id,x,y $2" >log.csv
    tr ' ' '\n' <<<"t,gesture $3" >log.labels.csv
    gesturereplay "$1" log.csv --json "${@:4}"
}

# lines LINE...: replays a log of those lines.
lines() {
    printf '%s\n' "$@" | gesturereplay run - --sample-rate 60 --json
}

provoke() {
    local press='0,down,0,50,50'
    local tap="$press 0.1,up,0,50,50"
    local fast="$press 0.01,move,0,80,50 0.02,move,0,110,50 0.03,move,0,140,50"
    local lands='0.0 3 39 1; 0.0 3 35 50; 0.0 3 36 80; 0.0 0 0 0'
    local lifts='0.1 3 39 -1; 0.1 0 0 0'
    case $1 in
    ambiguous-finger) touches "$press 0,down,1,9,9 0.1,POINTER_UP,0,50,50 0.1,POINTER_UP,1,9,9" ;;
    bad-release-id) kernel "$lands; 0.1 3 39 0x7fffffff; 0.1 0 0 0" ;;
    bad-slot) kernel "$lands; 0.1 3 2f 64; $lifts" ;;
    button-release) kernel "0.0 1 14a 1; $lands; 0.1 1 14a 0; 0.1 0 0 0" ;;
    clock-restarted) touches "0.1,down,0,9,9 0.2,up,0,9,9 $tap" ;;
    dropout) touches "$tap 0.11,down,0,50,50 0.2,up,0,50,50" ;;
    empty-region) touches "$tap" --regions fire=600,0,800,400 ;;
    estimated-scale) kernel "$lands; $lifts" --screen 1080,1920 ;;
    events-dropped) kernel "$lands; 0.05 0 3 0; 0.05 0 0 0; $lifts" ;;
    export-not-run) gesturereplay export --to unity --json ;;
    guessed-phases) lines t,phase,x,y 0,0,9,9 0.05,1,9,9 0.1,3,9,9 ;;
    missing-press) touches "0,move,1,9,9 0,up,1,9,9 $tap" ;;
    missing-release) touches "$press 0.2,down,0,9,9 0.3,up,0,9,9" ;;
    mixed-users) lines user,t,phase,x,y 1,0,down,9,9 2,0,down,9,9 1,0.1,up,9,9 2,0.1,up,9,9 ;;
    move-after-release) touches "$tap 0.11,move,0,50,50" ;;
    near-miss) touches "$press 0.29,up,0,50,50" ;;
    no-header) lines "$press" 0.1,up,0,50,50 ;;
    no-times) lines phase,x,y down,9,9 up,9,9 ;;
    not-validated) labelled tune "$tap" 0.1,tap ;;
    nothing-matched) labelled score "$tap" 60,tap ;;
    off-screen) touches '0,down,0,9000,9 0.1,up,0,9000,9' --dpi 420 --screen 1080,1920 ;;
    overfit) labelled tune "$tap 2,down,0,9,9 2.45,up,0,9,9" '0,tap 2,tap' --thresholds tap_time ;;
    repeated-release) touches "$tap 0.2,up,0,50,50" ;;
    replaced-id) kernel "$lands; 0.05 3 39 2; 0.05 0 0 0; $lifts" ;;
    reused-position) kernel "$lands; $lifts; 1.0 3 39 2; 1.0 0 0 0" ;;
    scale-conflict) touches "$tap" --scale-column x --dpi 420 ;;
    several-devices) lines /dev/input/event{1,2}:\ {'0003 0039 00000001','0000 0000 00000000'} ;;
    shared-frame) touches "$press 0,down,1,200,50 0.01,move,0,40,50 0.01,move,1,210,50" ;;
    silent-hold) touches "$press 1,up,0,50,50" ;;
    skipped-events)
        lines '{"type":"'{pointerdown,pointerup,click}'","timeStamp":9,"clientX":9,"clientY":9}'
        ;;
    split-id) touches "$fast 0.04,down,1,150,50 0.05,up,0,140,50 0.06,up,1,150,50" ;;
    stale-velocity) touches "$fast 0.2,up,0,140,50" ;;
    still-down) touches "$press" ;;
    time-reversed) touches "$press 0.05,move,0,51,50 0.04,up,0,51,50" ;;
    time-unit) touches "$press 100,up,0,50,50" ;;
    tiny-coordinates) touches '0,down,0,0.5,0.5 0.1,up,0,0.5,0.5' ;;
    too-many-fingers) touches "$(echo 0,down,{0..10},9,9)" ;;
    unconstrained) labelled tune "$tap" 0.1,tap --thresholds pinch_slop ;;
    unfinished-frame) kernel "$lands; $lifts; 0.2 3 39 2" ;;
    unknown-label) lines t,phase,x,y,label 0,down,9,9,jump 0.1,up,9,9,jump ;;
    unknown-position) kernel "0.0 3 39 1; 0.0 3 35 50; 0.0 0 0 0; $lifts" ;;
    unknown-scale) kernel "$lands; $lifts" ;;
    unlabelled-kind) labelled tune "$tap 1,down,0,9,9 2,up,0,9,9" 0.1,tap ;;
    unusual-threshold) labelled tune "$press 0.9,up,0,50,50" 0.9,tap --long-press-time none ;;
    vendor-sync) kernel "$lands; 0.1 0 4 7; $lifts" ;;
    weak-evidence)
        labelled tune "$(printf '%s,down,0,9,9 %s.1,up,0,9,9 ' 1 1 2 2 3 3 4 4)5,down,0,9,9 5.4,up,0,9,9" \
            "$(echo {1..5},tap)"
        ;;
    y-direction) lines time,fingerId,phase,x,y 0,0,Began,9,9 0.1,0,Moved,9,90 0.1,0,Ended,9,90 ;;
    zero-release) touches "$press 0.1,up,0,0,0" ;;
    esac
}

for_each_finding gesturereplay
