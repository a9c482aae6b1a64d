# shellcheck shell=bash
# --baseline.

# A log of 50 events, all different, and its report as the baseline.
record_log() {
    { echo t,x && for i in $(seq 50); do echo "$i,$((i * 37 % 101))"; done; } >log.csv
    toy events log.csv --json >old.json
}

rows_moved() { holds "[.baseline.changes[] | select(.table == \"rows\") | $1] == $2"; }

test_the_same_run_passes_in_every_format() {
    for command in curve verify 'curve --vary gain=1,2'; do
        # shellcheck disable=SC2086 # several words
        toy $command --json >old.json
        for format in text json csv jsonl markdown; do
            # shellcheck disable=SC2086
            run toy $command --baseline old.json --baseline-tolerance-percent 0 --format "$format"
        done
    done
}

test_what_moved_is_listed() {
    toy curve --json >old.json
    exits 1 toy curve --gain 2.2 --baseline old.json
    says 'total 20 -> 22 (+10 %)'
    says 'row 2 (t=0.25, y=2.2): y 2 -> 2.2'
    says 'the settings differ too: gain 2 ->'
    exits 1 toy curve --gain 2.2 --baseline old.json --format csv
    complains 'total 20 -> 22'
    exits 1 toy curve --gain 2.2 --baseline old.json --json
    holds '.baseline | .passed == false and .changed == 7 and .added == 0 and .missing == 0'
    holds '.baseline.changes[0] | .name == "total" and .old == 20 and .new == 22'
}

test_the_tolerance_is_a_percentage_of_the_old_value() {
    toy curve --json >old.json
    run toy curve --gain 2.2 --baseline old.json --baseline-tolerance-percent 10.1
    exits 1 toy curve --gain 2.2 --baseline old.json --baseline-tolerance-percent 9.9%
    run toy curve --gain 2.000000001 --baseline old.json
    exits 1 toy curve --gain 2.000000001 --baseline old.json --baseline-tolerance-percent 0
    says '-> 2.000000001'
}

test_a_value_passing_through_zero_is_judged_by_its_column() {
    toy curve --at 0,0,-2 --json >old.json
    run toy curve --at 0,0,-2 --gain 2.001 --baseline old.json --baseline-tolerance-percent 1
}

test_words_booleans_nulls_and_blocks_must_be_equal() {
    toy curve --count 1 --json >old.json
    for change in --shape=square --flip --count=0; do
        exits 1 toy curve --count 1 "$change" --baseline old.json --baseline-tolerance-percent 1000
    done
    says 'last 0 -> null'
    toy verify --json >old.json
    exits 1 toy verify --width 6 --height 1 --baseline old.json
    says "picture at line 2, '||' -> '|  |'"
}

test_an_inserted_row_is_shown_as_that() {
    record_log
    sed '11a 10.5,7' log.csv >renamed.csv
    exits 1 toy events renamed.csv --baseline old.json --json
    rows_moved '[.kind, .row, .new.t]' '[["added", 11, 10.5]]'
    exits 1 toy events renamed.csv --baseline old.json
    says 'added    row 11 (number=11, t=10.5, x=14)'
}

test_missing_added_and_changed_rows_are_told_apart() {
    record_log
    sed -i -e '6d' -e '7d' -e '21s/,.*/,3/' -e '41a 40.5,7' log.csv
    exits 1 toy events log.csv --baseline old.json --json
    rows_moved '[.kind, .old_row, .row]' \
        '[["missing", 5, null], ["missing", 6, null], ["changed", 20, 18], ["added", null, 39]]'
}

test_one_row_in_and_one_out_do_not_disturb_those_between() {
    record_log
    sed -i -e '6d' -e '41a 40.5,7' log.csv
    exits 1 toy events log.csv --baseline old.json --json
    rows_moved .kind '["missing", "added"]'
}

test_rows_of_a_grid_are_matched_by_their_settings() {
    toy curve --vary gain=1,2,4 --json >old.json
    exits 1 toy curve --vary gain=1,3,4 --baseline old.json --json
    rows_moved '[.kind, (.old // .new).gain]' '[["missing", 2], ["added", 3]]'
}

test_files_are_matched_by_name_wherever_they_lie() {
    record_log
    printf 't,x\n0,1\n' >short.csv
    toy events log.csv short.csv --json >old.json
    mkdir moved && mv ./*.csv moved
    run toy events moved/log.csv moved/short.csv --baseline old.json
    echo 1,0 >>moved/short.csv
    exits 1 toy events moved/log.csv moved/short.csv --baseline old.json
    says 'per_file row 2 (file=moved/short.csv'
}

test_what_is_cut_from_a_baseline_is_not_compared() {
    toy curve --json | jq 'del(.results | .total, .last, .end, .rows[].y)' >old.json
    run toy curve --gain 3 --baseline old.json --json
    holds '.findings[0] | .code == "baseline-incomplete" and .names == "total, last, end, rows.y"'
    toy curve --json | jq '.results.extra = 1 | .results.rows[].z = 1' >old.json
    exits 1 toy curve --baseline old.json --json
    holds '.baseline.changes | map([.kind, .name]) == [["missing", "z"], ["missing", "extra"]]'
}

test_a_baseline_is_read_as_people_save_it() {
    toy curve --json | sed 's/$/\r/' | iconv -t UTF-16 | gzip >old.json.gz
    run toy curve --baseline old.json.gz
}

test_a_bad_baseline_is_refused() {
    refuses 'absent.json' toy curve --baseline absent.json
    echo '{"gain": 3}' >config.json
    refuses 'not a report' toy curve --baseline config.json
    toy verify --json >old.json
    refuses "a report of 'toy verify'" toy curve --baseline old.json
    refuses 'reads or writes it already' toy verify --baseline old.json --json -o old.json
    refuses 'later release' toy verify --baseline <(jq '.schema = 2' old.json)
    refuses "none of this run's results" toy verify --baseline <(jq '.results = {}' old.json)
    refuses 'needs --baseline' toy verify --baseline-tolerance-percent 1
}

test_a_mangled_baseline_fails_without_harm() {
    for rows in 7 '[1, {}, [2], null]' '[{}, 1, {"y": [{"a": 1}]}]' '{"t": 1}'; do
        toy curve --json | jq ".results.rows = $rows | .settings = [1]" >old.json
        exits 1 toy curve --baseline old.json --json
        holds '.baseline.passed == false'
    done
}

test_a_long_list_of_changes_is_counted() {
    toy curve --count 5000 --json >old.json
    exits 1 toy curve --count 5100 --gain 3 --baseline old.json --json
    holds '.baseline | .changed == 5002 and .added == 100 and (.changes | length) == 200'
}
