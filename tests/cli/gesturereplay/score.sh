# shellcheck shell=bash
# generate, score and tune.

test_generated_logs_are_seeded_and_recognised_through_their_faults() {
    gesturereplay generate --count 300 --fault-rate 0.5 --seed 4 --save-labels labels.csv >log.jsonl
    gesturereplay generate --count 300 --fault-rate 0.5 --seed 4 | cmp - log.jsonl
    gesturereplay generate --count 300 --fault-rate 0.5 --seed 5 >other.jsonl
    exits 1 cmp log.jsonl other.jsonl
    run gesturereplay score log.jsonl --labels labels.csv --json
    holds '.results | .f1 == 1, (.per_gesture | length) == 10'
    holds 'has_finding("move-after-release", "zero-release", "dropout", "shared-frame",
        "silent-hold", "stale-velocity")'
    gesturereplay generate --double-tap exclusive --sample-rate 240 >log.jsonl
    run gesturereplay score log.jsonl --double-tap exclusive --check 'f1==1'
}

test_score_counts_each_kind_of_mistake() {
    { echo t,phase,x,y && printf '%s,down,5,5\n%s,up,5,5\n' 0 .1 1 1.1 2 2.7 4 4.1; } >log.csv
    printf 't,gesture\n0,tap\n1.05,tap\n2,tap\n9,pinch\n' >log.labels.csv
    run gesturereplay score log.csv --json
    holds '.results | .precision == 0.5, .recall == 0.5, (.latency | near(0.075; 1e-9))'
    holds '[.results.rows[] | [.t, .expected, .got]]
        == [[2, "tap", "long_press"], [4.1, "none", "tap"], [9, "pinch", "none"]]'
    holds 'any(.results.confusion[]; . == {expected: "tap", got: "tap", count: 2})'
}

test_the_output_of_run_serves_as_labels() {
    gesturereplay generate --count 30 --seed 1 --sloppiness 3 >a.jsonl
    gesturereplay generate --count 30 --seed 2 --sloppiness 3 >b.jsonl
    for format in csv jsonl json; do
        gesturereplay run a.jsonl b.jsonl --format $format >truth 2>err
        run gesturereplay score ./a.jsonl ./b.jsonl --labels truth --json
        holds '.results | .f1 == 1, .label_count > 50, .latency == 0'
    done
}

test_labels_are_known_among_the_logs_by_their_columns() {
    gesturereplay generate --count 9 --save-labels meant.csv --format csv | cut -d, -f1-6 >log.csv
    gesturereplay run log.csv --format jsonl >seen 2>err
    sed 1d meant.csv >bare
    for labels in meant.csv seen bare; do
        run gesturereplay score log.csv $labels --check f1==1 --check 'label_count>=9'
    done
}

test_a_label_on_every_event_of_a_touch_counts_once() {
    printf '%s\n' t,phase,id,x,y,gesture 0,down,0,5,5,tap .1,up,0,5,5,tap 1,down,0,5,5,tap \
        1.1,up,0,5,5,tap 2,down,0,5,5,pinch 2,down,1,50,5,pinch 2.1,move,1,99,5,pinch \
        2.2,up,0,5,5,pinch 2.2,up,1,99,5,pinch >log.csv
    run gesturereplay score log.csv --check f1==1 --check label_count==3
}

test_labels_are_required_and_checked() {
    printf 't,phase,x,y\n0,down,5,5\n.1,up,5,5\n' >log.csv
    refuses 'has no labels' gesturereplay score log.csv
    printf 't,gesture\n0,tapp\n' >labels.csv
    refuses 'did you mean tap' gesturereplay score log.csv labels.csv
}

test_tune_centres_a_threshold_between_the_classes() {
    echo t,phase,x,y,label >log.csv
    for i in 1 2 3 4 5 6; do
        printf '%s,down,5,5,%s\n%s,up,5,5,\n' "${i}0" tap "${i}0.6" "${i}5" long_press "${i}6.0"
    done >>log.csv
    run gesturereplay tune log.csv --save tuned.json --json
    holds '.results | .f1_before == 0.5, .f1 == 1, .cross_validated_f1 == 1'
    holds '.results | (.long_press_time | near(0.8; 0.01)), (.tap_time | near(0.7; 0.01))'
    holds '.results.pinch_slop == 16, has_finding("unconstrained")'
    run gesturereplay score log.csv -c tuned.json --check 'f1==1'
}

test_tune_carries_over_to_other_logs_on_any_thread_count() {
    for seed in 1 2 3 4; do
        gesturereplay generate --count 40 --sloppiness 3 --seed $seed >$seed.jsonl
    done
    gesturereplay tune 1.jsonl 2.jsonl 3.jsonl --folds 3 --threads 1 --json --save tuned.json >one
    run gesturereplay tune 1.jsonl 2.jsonl 3.jsonl --folds 3 --threads 3 --json
    cmp one out
    exits 1 gesturereplay score 4.jsonl --check 'f1>0.96'
    run gesturereplay score 4.jsonl -c tuned.json --check 'f1>0.96'
}

test_cross_validation_shows_what_does_not_carry_over() {
    printf 't,phase,x,y,label\n0,down,5,5,tap\n.1,up,5,5,\n' >quick.csv
    printf 't,phase,x,y,label\n0,down,5,5,tap\n.45,up,5,5,\n' >slow.csv
    run gesturereplay tune quick.csv slow.csv --json
    holds '.results.f1 == 1, .results.cross_validated_f1 < 0.7, has_finding("overfit")'
}
