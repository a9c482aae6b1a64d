# shellcheck shell=bash
# run, inspect and convert.

SESSION=$ROOT/data/gesturereplay/examples/session.jsonl
PHONE=$ROOT/data/gesturereplay/examples/phone.txt

# taps DOWN UP DOWN UP ...
taps() {
    echo t,phase,id,x,y
    printf '%s,down,0,40,50\n%s,up,0,40,50\n' "$@"
}

test_rows_and_counts() {
    taps 0 .05 .15 .2 .3 .35 .45 .5 .6 .65 2 2.4 3 4 >log.csv
    run gesturereplay run log.csv --json
    holds '.results | .tap_count == 5, .double_tap_count == 2, .long_press_count == 1'
    holds '.results.rows[0] | .file == "log.csv", .t == 0.05, .start == 0, .x == 40, .dx == null'
    holds '.results.rows[-2] | .gesture == "unrecognized", .reason == "held_too_long"'
    run gesturereplay run log.csv --format csv
    says 'file,t,start,gesture,fingers,x,y,dx,dy,direction,scale,vx,vy'
}

test_exclusive_reports_its_latency() {
    taps 0 .05 1 1.05 1.15 1.2 >log.csv
    run gesturereplay run log.csv --double-tap exclusive --json
    holds '.results | .tap_count == 1, .double_tap_count == 1, .added_latency == 0.3'
    holds '.results.rows[0].t == 0.35'
}

test_explain_gives_the_margin() {
    taps 0 .32 >log.csv
    run gesturereplay run log.csv --explain --json
    holds '.results.rows[0] | .threshold == "tap_time", .measured == 0.32, .margin == 0.02'
    holds 'has_finding("near-miss")'
    run gesturereplay run log.csv --explain
    says '0.32 s is 0.02 s over tap_time (0.3 s)'
}

test_dispatch_lists_the_events_of_the_game() {
    printf 't,phase,x,y\n0,down,1,1\n.02,move,3,1\n.04,move,4,1\n.06,up,4,1\n' >log.csv
    run gesturereplay run log.csv --dispatch --json
    holds '[.results.rows[].event] == ["press", "swipe", "swipe", "release", "tap"]'
    holds '.results.rows[2] | .dx == 1, .total_dx == 3'
}

test_files_do_not_run_into_each_other() {
    taps 0 .05 >a.csv
    taps .15 .2 >b.csv
    run gesturereplay run a.csv b.csv --json
    holds '.results | .tap_count == 2, .double_tap_count == 0, [.rows[].file] == ["a.csv", "b.csv"]'
}

test_the_scale() {
    run gesturereplay inspect "$PHONE" --json
    holds '.results.units_per_dp == 1, has_finding("unknown-scale")'
    run gesturereplay inspect "$PHONE" --axes "$DATA/gesturereplay/axes.txt" --json
    holds '.resolved.units_per_dp == 4, has_finding("estimated-scale")'
    run gesturereplay inspect "$PHONE" --axes "$DATA/gesturereplay/axes.txt" --dpi 320 \
        --screen 800x1200 --strict --json
    holds '.resolved.units_per_dp == 4, .results.scale_source == "dpi"'
    { echo 'Physical size: 2400x1600' && echo 'Physical density: 420' &&
        cat "$DATA/gesturereplay/axes.txt" "$PHONE"; } >all.txt
    run gesturereplay inspect all.txt --strict --json
    holds '.results.units_per_dp == 2.625'
    sed '2a Override density: 480' all.txt >zoomed.txt
    run gesturereplay inspect zoomed.txt --check units_per_dp==3
    run gesturereplay inspect "$PHONE" --dpi 160 --screen 320x480 --json
    holds 'has_finding("off-screen")'
    refuses 'gives no ranges' gesturereplay inspect "$PHONE" --axes "$SESSION"
}

test_the_sample_rate_is_that_of_each_finger() {
    printf '%s\n' t,phase,id,x,y 0,down,0,5,5 .001,down,1,9,9 .01,move,0,6,5 .011,move,1,8,9 \
        .02,move,0,7,5 .021,move,1,7,9 >log.csv
    run gesturereplay inspect log.csv --check sample_rate==100
}

test_a_log_without_times() {
    sed 's/^\[.*\] //' "$PHONE" >plain.txt
    run gesturereplay inspect plain.txt --json
    holds '.results | .format == "getevent-l", .contacts == 3, .duration == null'
    refuses sample_rate gesturereplay run plain.txt
    refuses sample_rate gesturereplay convert plain.txt
    run gesturereplay run plain.txt --sample-rate 60 --json
    holds '.results.flick_count == 1, has_finding("no-times")'
}

test_a_converted_log_replays_the_same() {
    gesturereplay convert "$PHONE" --dpi 420 >phone.jsonl
    gesturereplay run "$PHONE" --dpi 420 --format csv | cut -d, -f2- >direct
    gesturereplay run phone.jsonl --format csv | cut -d, -f2- | cmp - direct
    grep -q flick direct
    gesturereplay convert "$SESSION" | cmp - "$SESSION"
}

test_bad_logs_are_refused_with_the_cause() {
    printf '{"t":0,"phase":"down","x":1,"y":1}\n{"t":1,"phase":"lift","x":1,"y":1}\n' >log
    refuses "log:2:16: 'lift' is no phase" gesturereplay run log
    printf 't,phase,x,y\n0,3,1,1\n' >log
    refuses 'the phase is the number 3' gesturereplay run log
    printf 't,phase,east,y\n0,down,1,1\n' >log
    refuses --x-column gesturereplay run log
    run gesturereplay run log --x-column east
    for option in --phase-column --x-column --stroke-column --group-by; do
        refuses "has no column 'west'" gesturereplay run log $option west
    done
    printf 't,phase,x,y\n0,down,1e300,1\n' >log
    refuses 'the limit is' gesturereplay run log
    echo 'Dear diary' >log
    refuses 'is not JSON, getevent' gesturereplay run log
    refuses --axes gesturereplay run "$DATA/gesturereplay/axes.txt"
    refuses left,top,right,bottom gesturereplay run "$SESSION" --long-press-region 1,2,3
    refuses evemu gesturereplay run "$SESSION" --input-format yaml
}

# The taps lie within 10 dp of (300, 405), so only a least span of 200 dp reaches these ticks.
test_finger_paths_keep_a_least_span() {
    local command
    for command in run inspect convert; do
        run gesturereplay "$command" "$DATA/gesturereplay/touches/one_button_taps.csv" --plot "$command.svg"
        grep -qE '> *250<' "$command.svg"
        grep -qE '> *450<' "$command.svg"
    done
}

test_plots() {
    run gesturereplay run "$SESSION" --plot run.svg
    grep -q 'Finger paths' run.svg
    grep -q long_press run.svg
    run gesturereplay score "$SESSION" --plot score.svg
    grep -q 'Confusion matrix' score.svg
    run gesturereplay tune "$SESSION" --plot tune.svg
    grep -q tap_time tune.svg
}
