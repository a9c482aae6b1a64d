# shellcheck shell=bash
# Labels, tuning that can be trusted, and stats.

LABELS=$DATA/gesturereplay/labels

# holds_for COUNT SECONDS [COUNT SECONDS...]: a log of still touches, five seconds apart.
holds_for() {
    echo t,phase,x,y
    printf '%s %s\n' "$@" |
        awk '{ for (i = 0; i < $1; i++) { t += 5; print t ",down,5,5"; printf "%.3f,up,5,5\n", t + $2 } }'
}

test_no_label_is_lost() {
    cp "$LABELS"/* .
    refuses 'two_taps.jsonl, which is not among' gesturereplay score two-taps.jsonl --labels labels-file-typo.csv
    refuses "label-typo.jsonl:3:" gesturereplay score label-typo.jsonl
    refuses labels-space.csv:3 gesturereplay score two-taps.jsonl --labels labels-space.csv --check recall==1 --strict
    printf 'file,t,gesture\nother.jsonl,0.1,tap\n' >other.csv
    refuses 'not among the logs' gesturereplay score two-taps.jsonl --labels other.csv
}

test_a_pooled_check_names_the_log_that_fails() {
    for command in score 'tune --thresholds pinch_slop'; do
        read -ra words <<<"$command"
        run gesturereplay "${words[@]}" "$LABELS/good.jsonl" "$LABELS/slow.jsonl" --check 'recall>0.7' --json
        holds 'any(.findings[]; .code == "member-fails" and (.message | contains("slow.jsonl")))'
        exits 1 gesturereplay "${words[@]}" "$LABELS/good.jsonl" "$LABELS/slow.jsonl" --check-each 'recall>0.7'
    done
    exits 1 gesturereplay tune "$LABELS/good.jsonl" --vary directions=4,5
}

test_a_labels_direction_counts() {
    local log=$LABELS/runner_swipe.csv
    run gesturereplay score "$log" --labels "$LABELS/runner_swipe_dir.labels.csv" --check recall==0 --check precision==0
    says 'it went right'
    run gesturereplay score "$log" --labels "$LABELS/swipe_dir.labels.csv" --check f1==1
    printf 't,gesture\n1,swipe:up\n1.1,swipe:right\n' >turn.csv
    run gesturereplay score "$log" --labels turn.csv --swipe-at distance --json
    holds '.results | .f1 == 1, (.latency | near(0.0167; 1e-9))'
    run gesturereplay score "$log" --label-all swipe:up_right --directions 8 --check f1==1
    run gesturereplay score "$log" --label-all swipe:left --check f1==0
    sed '1s/$/,label/; 2s/$/,swipe:left/; 3,$s/$/,/' "$log" | gesturereplay convert - >log.jsonl 2>err
    run gesturereplay score log.jsonl --check f1==0
}

test_label_all_labels_each_touch_or_pair() {
    for kind in tap long_press flick pinch two_finger_tap double_tap; do
        gesturereplay generate --count 12 --gestures $kind --fault-rate 0.3 >log.jsonl
        run gesturereplay score log.jsonl --json
        labels=$(jq .results.label_count out)
        run gesturereplay score log.jsonl --label-all $kind --check f1==1 --check label_count=="$labels"
    done
}

test_tune_does_not_suppress_what_nobody_labelled() {
    run gesturereplay tune "$LABELS/tune_unlabelled.csv" --strict --json
    holds '.results | .flick_speed == 300, .double_tap_time == 0.3, .tap_time == 0.3'
    holds 'has_finding("unlabelled-kind")'
    holds_for 40 0.1 20 2 >log.csv
    run gesturereplay tune log.csv --label-all tap --check long_press_time==0.5 --check tap_time==0.3
}

test_tune_does_not_chase_outliers() {
    holds_for 60 0.1 3 0.4 >log.csv
    run gesturereplay tune log.csv --label-all tap --json
    holds '.results.tap_time == 0.3, has_finding("weak-evidence")'
    holds_for 300 0.1 60 0.35 6 2 >log.csv
    run gesturereplay tune log.csv --label-all tap --long-press-time none --folds 1 --strict --json
    holds '.results.tap_time | . > 0.35, . <= 0.5'
}

test_a_saved_config_holds_no_scale_or_stretch() {
    holds_for 10 0.4 >log.csv
    run gesturereplay tune log.csv --label-all tap --dpi 480 --screen 1080x1920 --until 30 --save tuned.json
    cp tuned.json out
    holds 'keys == ["schema", "tap_time"]'
}

test_stats_counts_what_each_threshold_cuts_off() {
    holds_for 60 0.1 10 0.4 30 1.5 >log.csv
    run gesturereplay stats log.csv --json --plot stats.svg
    holds '.results | .touch_count == 100, .over_tap_time == 0.4, .over_long_press_time == 0.3,
        .hold_time_p50 == 0.1, .hold_time_p95 == 1.5, .tap_gap_p95 == 4.9, .over_flick_speed == null,
        (.tap_time_valley | . > 0.1 and . < 0.4), .tap_slop_valley == null,
        (.long_press_time_valley | . > 0.4 and . < 1.5),
        ([.rows[] | select(.measure == "hold_time").count] | add) == 100'
    grep -q long_press_time stats.svg
    holds_for 50 0.1 >log.csv
    run gesturereplay stats log.csv --json
    holds '.results.tap_time_valley == null'
}

# Many screens report no movement at all until a finger has gone a few dp.
test_the_valley_for_tap_slop_is_above_the_taps_that_moved() {
    awk 'BEGIN {
        print "t,phase,x,y"
        for (i = 0; i < 300; i++) {
            drift = i % 3 == 0 ? 0 : i % 3 == 1 ? 5 + i % 7 : 12 + i
            printf "%d,down,100,100\n%d.05,move,%d,100\n%d.1,up,%d,100\n", i, i, 100 + drift, i, 100 + drift
        }
    }' >log.csv
    run gesturereplay stats log.csv --check 'tap_slop_valley>11' --check 'tap_slop_valley<40'
}

test_stats_agrees_with_run() {
    gesturereplay generate --count 200 --sloppiness 3 --gestures tap,swipe,flick,long_press >log.jsonl
    gesturereplay run log.jsonl --json >run.json
    run gesturereplay stats log.jsonl --json
    holds "$(jq -c .results run.json) as \$run | .results | .touch_count == 200,
        (.over_tap_slop * 200 | round) == \$run.swipe_count,
        (.over_flick_speed * \$run.swipe_count | round) == \$run.flick_count"
    run gesturereplay stats "$DATA/gesturereplay/touches/two_thumb_taps.csv" --check overlapping_count==6
    run gesturereplay stats "$DATA/gesturereplay/touches/two_thumb_taps.csv" --independent-fingers --check touch_count==6
}

test_text_and_plots_leave_out_what_did_not_happen() {
    run gesturereplay run "$DATA/gesturereplay/touches/one_button_taps.csv" --plot taps.svg
    says tap_count
    exits 1 grep -q pinch out taps.svg
}
