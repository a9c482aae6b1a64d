# shellcheck shell=bash
# Logs that apps and engines write: their phases, scale, runs and groups.

APP=$DATA/gesturereplay/app_logs
TOUCHES=$DATA/gesturereplay/touches

# gives 'GESTURE[:DIRECTION] ...' ARGUMENT...
gives() {
    run gesturereplay run --json "${@:2}"
    holds "[.results.rows[] | [.gesture, .direction // empty] | join(\":\")] | join(\" \") == \"$1\""
}

# tap_and_flick ARGUMENT...: the two touches that most of these logs hold.
tap_and_flick() {
    gives 'tap swipe:right flick:right' "$@"
    holds '.results.rows | (.[0].t - .[0].start | near(0.08; 1e-6)), (.[1].t - .[0].t | near(1.024; 1e-6)),
        .[1].dx == 360, (.[1].vx | near(3750; 0.1))'
}

test_one_tap_and_one_flick_in_every_form() {
    for log in logcat_one.txt godot_print_time.txt godot_logcat.txt unreal_bp_notime.log unreal_ie.csv \
        ios_rawphase.csv unity_jsonutility.json held_word.csv flutter_packets.json; do
        tap_and_flick "$APP/$log"
        holds '.inputs[0].rows == 10'
    done
    tap_and_flick "$TOUCHES/nophase.csv"
    tap_and_flick "$APP/logcat_one.txt" --x-column 'x[0]' --y-column 'y[0]'
    tap_and_flick "$APP/godot_print_time.txt" --phase-column pressed
    tap_and_flick "$APP/held_word.csv" --phase-column BTN_TOUCH
}

test_what_godot_itself_printed() {
    gives 'swipe:right flick:right' "$APP/godot3_real.txt"
    holds '.results.rows[0].dx == 360'
    gives 'tap swipe:right flick:right pinch:out' "$APP/godot4_touch.log" --units-per-dp 1 --strict
    holds '.results.rows | .[0].t == 2.167, .[1].dx == 200, .[3].scale == 2'
}

test_godots_mouse_stands_in_where_there_are_no_touches() {
    gives 'tap swipe:right flick:right pinch:out swipe:right flick:right' "$APP/godot4_mouse.log" --units-per-dp 1 --strict
    cat "$APP/godot4_mouse.log" "$APP/godot3_real.txt" >both.log
    gives 'swipe:right flick:right' both.log
    printf '%s\n' '1000 InputEventMouseButton : button_index=BUTTON_LEFT, pressed=true, position=(481, 307)' \
        '1100 InputEventMouseMotion : button_mask=BUTTON_MASK_LEFT, position=(481, 204), relative=(0, -103)' \
        '1200 InputEventMouseButton : button_index=BUTTON_LEFT, pressed=false, position=(481, 204)' >godot3.log
    gives swipe:up godot3.log
}

test_a_motion_event_lists_every_pointer_and_may_be_printed_twice() {
    event() { echo "D View: dispatchMotionEvent { action=ACTION_$1, $2, eventTime=$3, downTime=0 }"; }
    {
        event DOWN 'id[0]=3, x[0]=100.0, y[0]=50.0' 1000
        event 'POINTER_DOWN(0)' 'id[0]=1, x[0]=200.0, y[0]=50.0, id[1]=3, x[1]=100.0, y[1]=50.0' 1020
        event MOVE 'id[0]=1, x[0]=250.0, y[0]=50.0, id[1]=3, x[1]=50.0, y[1]=50.0' 1060
        event 'POINTER_UP(1)' 'id[0]=1, x[0]=250.0, y[0]=50.0, id[1]=3, x[1]=50.0, y[1]=50.0' 1100
        event UP 'id[0]=1, x[0]=250.0, y[0]=50.0' 1120
    } | sed p >log.txt
    gives pinch:out log.txt --dpi 160 --strict
    holds '.results.rows[0].scale == 2, .inputs[0].format == "motionevent"'
    echo 'D View: MotionEvent { action=ACTION_DOWN, x[0]=1' >>log.txt
    gives pinch:out log.txt
    holds 'has_finding("dropped-rows")'
}

test_flutters_pointer_events_are_in_dp() {
    echo '[{"ts": 1, "events": [{"type": "PointerAddedEvent", "timeStamp": 1000000, "position": [5, 6]},
        {"type": "PointerDownEvent", "timeStamp": 1000000, "pointer": 1, "position": [5, 6]}]},
        {"ts": 2, "events": [{"type": "PointerUpEvent", "timeStamp": 1080000, "pointer": 1, "position": [5, 6]}]}]' >log.json
    gives tap log.json --strict
    holds '.results.rows[0] | .t == 1.08, .y == 6'
}

test_numbered_phases_are_read_only_if_their_order_bears_it_out() {
    local columns=(--time-column 5 --phase-column 2 --x-column 3 --y-column 4)
    tap_and_flick "$APP/compose_codes.csv" "${columns[@]}"
    holds 'has_finding("guessed-phases")'
    tap_and_flick "$APP/compose_codes.csv" "${columns[@]}" --phase-map 1=down,3=move,2=up
    holds 'has_finding("guessed-phases") | not'
    refuses 'holds no press' gesturereplay run "$APP/compose_codes.csv"
    printf '%s\n' t,state,x,y 0,0,5,5 .1,1,5,5 .2,0,5,5 .3,1,5,5 .35,1,5,5 .4,0,5,5 >log.csv
    refuses --phase-map gesturereplay run log.csv
    gives 'tap tap double_tap' log.csv --phase-map 1=down,0=up --strict
}

test_words_can_be_mapped() {
    printf '%s\n' t,phase,x,y 0,Land,5,5 .05,Glide,6,5 .1,up,6,5 >log.csv
    refuses '--phase-map Land=move' gesturereplay run log.csv
    gives tap log.csv --phase-map land=down,glide=move
    refuses '1=down,3=move' gesturereplay run log.csv --phase-map land
}

test_strokes_stand_in_for_phases() {
    printf '%s\n' take,t,id,x,y a,0,0,100,5 a,0,1,200,5 a,.1,0,50,5 a,.1,1,250,5 b,1,0,5,5 b,1.1,0,5,5 >log.csv
    refuses --stroke-column gesturereplay run log.csv
    gives 'pinch:out tap' log.csv --stroke-column take --strict
    printf '%s\n' stroke,t,x,y 1,0,5,5 2,0,90,5 1,.1,5,5 2,.1,90,5 >log.csv
    refuses 'goes on after another' gesturereplay run log.csv
}

test_a_scale_that_is_unknown_or_contradicted_is_a_warning() {
    exits 1 gesturereplay run "$TOUCHES/pixels_tap.csv" --strict
    gives tap "$TOUCHES/pixels_tap.csv" --dpi 420 --strict
    gives tap "$TOUCHES/dpi_in_log.jsonl" --strict
    gives tap "$TOUCHES/tablet_stated.jsonl" -c "$TOUCHES/tuned_on_phone.json"
    holds 'has_finding("scale-conflict")'
    gives swipe:right "$TOUCHES/tablet_stated.jsonl" -c "$TOUCHES/tuned_on_phone.json" --dpi auto --strict
}

test_unitys_y_points_up() {
    run gesturereplay run "$APP/unity_upswipe.csv" --preset unity --json
    holds 'has_finding("y-direction")'
    gives swipe:up "$APP/unity_upswipe.csv" --preset unity --y-up --units-per-dp 1 --strict
    gives swipe:down "$APP/unity_upswipe.csv" --preset unity --y-up-column none --units-per-dp 1 --strict
}

test_each_session_states_its_own_scale_and_y() {
    session() {
        echo "{\"units_per_dp\": $1, \"y_up\": $2}"
        printf '{"t": %s, "phase": "%s", "id": 0, "x": 0, "y": %s}\n' "$3.5" down 100 "$3.6" move 160 "$3.7" up 160
    }
    { session 2 true 0 && session 1 false 0 && session 3 true 5; } >log.jsonl
    gesturereplay convert log.jsonl >converted.jsonl 2>err
    for log in log.jsonl converted.jsonl; do
        gives 'swipe:up swipe:down swipe:up' $log
        holds '[.results.rows[].dy] == [-30, 60, -20]'
    done
    gives 'swipe:up swipe:down swipe:up' log.jsonl --strict
    holds '[.inputs[].part] == ["log.jsonl, run 1", "log.jsonl, run 2"]'
    gives swipe:up log.jsonl --run 1
    session 1 false 0 >down.jsonl
    gives swipe:up down.jsonl --y-up
    holds 'has_finding("y-direction")'
    echo '{"y_up": true}' >up.json
    gives swipe:down down.jsonl -c up.json --y-up=false --strict
    gives 'swipe:up swipe:down swipe:up' <(cat log.jsonl)
    holds 'has_finding("clock-restarted")'
    gesturereplay run log.jsonl --format csv >labels.csv 2>err
    run gesturereplay score log.jsonl labels.csv --check-each f1==1 --check label_count==3
    run gesturereplay score log.jsonl labels.csv --run 2 --check f1==1 --check label_count==2
    run gesturereplay stats log.jsonl --check touch_count==3
}

test_a_glitch_of_the_clock_starts_no_run() {
    printf '%s\n' t,phase,id,x,y 5,down,0,5,5 0,move,0,5,5 5.1,up,0,5,5 7,down,0,5,5 0,up,0,5,5 \
        9,down,0,5,5 8.8,down,1,90,5 9.1,up,0,5,5 9.1,up,1,90,5 >log.csv
    gives 'tap tap two_finger_tap' log.csv
    holds 'has_finding("time-reversed"), (has_finding("several-runs") | not)'
}

test_a_stretch_keeps_whole_touches_in_any_format() {
    local phone=$ROOT/data/gesturereplay/examples/phone.txt
    printf '%s\n' t,phase,x,y 10,down,5,5 10.9,up,5,5 12,down,5,5 12.9,up,5,5 14,down,5,5 14.1,up,5,5 >log.csv
    gives long_press log.csv --from 0.5 --until 2.1 --strict
    holds '.results.rows[0].start == 12, .inputs[0].rows == 2'
    refuses 'no finger lands' gesturereplay run log.csv --from 0.5 --until 1
    cat "$phone" "$phone" >twice.txt
    run gesturereplay inspect twice.txt --json
    holds '.results.contacts == 6, (.inputs | length) == 2'
    run gesturereplay inspect twice.txt --run 2 --until 0.01 --json
    holds '.results.contacts == 1, .results.releases == 1, .inputs[0].format == "getevent-lt"'
    refuses --group-by gesturereplay run "$phone" --group-by user
}

test_a_misread_is_not_blamed_on_the_device() {
    run gesturereplay run "$TOUCHES/two_users.csv" --json
    holds 'has_finding("mixed-users"), (has_finding("missing-release") | not)'
    gives 'tap tap' "$TOUCHES/two_users.csv" --group-by user --strict
    run gesturereplay run "$TOUCHES/touch-idname.csv" --check pinch_count==1 --check rotate_count==1
    sed 1s/touch/digit/ "$TOUCHES/touch-idname.csv" >log.csv
    run gesturereplay run log.csv --json
    holds 'has_finding("missing-column"), (has_finding("missing-release") | not)'
    run gesturereplay run log.csv --id-column digit --check pinch_count==1
}

test_faults_of_devices_and_thumbs() {
    run gesturereplay run "$TOUCHES/notime_taps.txt" --sample-rate 60 --check tap_count==2
    gives swipe:left "$TOUCHES/ghost_trail.evtest"
    holds 'has_finding("split-id")'
    gives 'tap tap tap tap tap tap' "$TOUCHES/two_thumb_taps.csv" --preset unity
    run gesturereplay run "$TOUCHES/two_thumb_taps.csv" --regions l=0,0,300,400,r=400,0,900,400 --double-tap off --json
    holds '[.results.rows[].region] == ["l", "r", "l", "r", "l", "r"]'
    refuses 'not a width' gesturereplay run "$TOUCHES/two_thumb_taps.csv" --regions r=400,0,300,400
}

test_the_axes_are_an_input_that_no_output_replaces() {
    cp "$DATA/gesturereplay/axes.txt" .
    refuses axes.txt gesturereplay run "$ROOT/data/gesturereplay/examples/phone.txt" --axes axes.txt -o axes.txt
    cmp axes.txt "$DATA/gesturereplay/axes.txt"
}
