# shellcheck shell=bash
# shellcheck disable=SC2016 # jq's variables stand in single quotes
# timer and curve.

test_the_reference_timers_match() {
    local reference interval fps
    while read -r interval fps reference; do
        run fallsim timer --interval "$interval" --fps "$fps" --top 1 --json
        holds '$case.classic as $c | .results | .frames_per_row == $c.frames_per_row,
            .rows_fallen == $c.rows_600s, (.drift_percent | near($c.drift_percent; 1e-4)),
            (.late_after_20_rows | near($c.late_s_after_20_rows; 1e-6))' --argjson case "$reference"
        run fallsim timer --interval "$interval" --fps "$fps" --timer carry --top 12 --json
        holds '$case.carry as $c | .results | [.rows[].frame] == $c.first_12_fall_frames,
            .rows_fallen == $c.rows_600s, .min_frames_per_row == $c.min_gap_frames,
            .max_frames_per_row == $c.max_gap_frames,
            (.frames_per_row | near($c.mean_frames_per_row; 1e-6)),
            (.drift_percent | near($c.drift_percent; 1e-4))' --argjson case "$reference"
    done < <(jq -r '.cases[] | "\(.interval_s) \(.fps) \(tojson)"' "$DATA/fallsim/timer_cases.json")
    [[ -s out ]] || fail 'no case ran'
}

test_jitter_tips_a_count_that_rounding_decides() {
    run fallsim timer --interval 0.1 --fps 30 --json
    holds '(.results | .drift_percent == 0, .rounding_decides,
        (.worst_drift_percent | near(33.333; 0.001))), has_finding("timer-drift")'
    run fallsim timer --interval 0.1 --fps 30 --jitter-percent 0.01 --json
    holds '.results | .min_frames_per_row == 3, .max_frames_per_row == 4,
        (.frames_per_row | near(3.5; 0.05))'
    run fallsim timer --interval 0.1 --fps 144 --json
    holds '.results | (.rounding_decides | not), .worst_drift_percent == .drift_percent'
}

test_only_a_carrying_timer_passes_one_row_per_frame() {
    run fallsim timer --interval 1/240 --duration 1 --json
    holds '.results.capped, .results.rows_fallen == 60, has_finding("timer-capped")'
    run fallsim timer --interval 1/240 --duration 1 --timer carry --json
    holds '(.results.rows_fallen | near(240; 1)), .findings == []'
    run fallsim timer --interval 0.11 --timer frames --json
    holds '.results.frames_per_row == 7'
}

test_recorded_frames_are_read_as_lengths_or_stamps() {
    # 0.09 s passes after five frames of 20 ms, and after the hitch alone.
    local falls='[.results.rows[].frame] == [5, 10, 11, 16, 21]'
    run fallsim timer "$DATA/fallsim/frames.csv" --interval 0.09 --json
    holds "$falls"
    awk -F, 'NR == 1 { print "time"; print 0; next } { print t += $2 / 1000 }' \
        "$DATA/fallsim/frames.csv" >stamps.csv
    run fallsim timer stamps.csv --interval 0.09 --json
    holds "$falls"
    tail -n +2 "$DATA/fallsim/frames.csv" | cut -d, -f2 >bare.txt
    run fallsim timer bare.txt --interval 0.09 --json
    holds "$falls"', has_finding("unit-assumed")'
    run fallsim timer bare.txt --interval 9 --json
    holds '.results.frames_per_row == null, has_finding("log-too-short")'
    refuses 'JSON' fallsim timer stamps.csv --input-format json
    printf 'time\n1\n1.5\n1.25\n' >backwards.csv
    refuses 'backwards.csv:4' fallsim timer backwards.csv
}

test_built_in_curves_have_their_published_speeds() {
    run fallsim curve --fps 60 nes --json
    holds '[.results.rows[0, 8, 9, 18, 19, 29].frames_per_row] == [48, 8, 6, 3, 2, 1],
        .results.collapsed_levels == 0'
    run fallsim curve --curve guideline --json
    holds '.results | (.rows[4].intended_seconds_per_row | near(0.3552; 5e-5)),
        (.rows[14].intended_seconds_per_row | near(0.00706; 5e-6)), .first_capped_level == 14'
    holds 'any(.findings[]; .code == "levels-collapse" and .first_level == 14 and .last_level == 20)'
    run fallsim curve --curve tgm --timer carry --json
    holds '.results | .collapsed_levels == 0, .rows[-1].level == 500,
        (.rows[-1].frames_per_row | near(0.05; 1e-6)), (.rows[0].frames_per_row | near(64; 0.01))'
}

test_a_formula_without_its_exponent_is_flagged_as_flat() {
    awk 'BEGIN { print "level,interval"; for (l = 1; l <= 10; l++) print l "," 0.8 - 0.007 * (l - 1) }' >flat.csv
    run fallsim curve flat.csv --json
    holds 'has_finding("flat-curve"), (.results.rows[9].seconds_per_row | near(0.75; 1e-9))'
    run fallsim curve --fps 1 --intervals 0.5,0.4,0.3,0.2,0.1 --json
    holds 'has_finding("levels-collapse"), (has_finding("flat-curve") | not)'
}

test_a_table_may_give_its_speeds_in_any_form() {
    local table
    for table in 'level,frames\n1,30\n2,6' 'level;gravity\n1;0,03333333333\n2;0,16666666667' \
        'level,ms\n1,500\n2,100' 'ms_per_row\n500\n100' '[0.5, 0.1]' 'interval_ms\n500\n100' \
        '[{"level":1,"rows_per_second":2},{"level":2,"rows_per_second":10}]'; do
        printf '%b\n' "$table" >table
        run fallsim curve table --timer frames --json
        holds '[.results.rows[].frames_per_row] == [30, 6]'
    done
    printf '1,0.5\n2,0.1\n' >table
    run fallsim curve table --timer frames --json
    holds '[.results.rows[].frames_per_row] == [30, 6], has_finding("unit-assumed")'
    printf 'level,frames\n2,30\n1,6\n' >table
    refuses 'table:3' fallsim curve table
    refuses 'JSON' fallsim curve table --input-format json
    refuses 'nes-pal' fallsim curve --curve ness
    refuses 'nes-pal' fallsim curve --curve nes-ntsc
}

test_a_curve_gets_the_timers_warnings() {
    printf 'Level,G\n1,0.0167\n2,0.05\n3,0.5\n4,2\n' >g.csv
    exits 1 fallsim curve g.csv --strict --json
    holds 'has_finding("timer-drift"), has_finding("timer-capped")'
    run fallsim curve g.csv --strict --timer carry
    run fallsim curve --intervals 0.5,0.2,0.25,0.1 --json
    holds '[.findings[] | select(.code == "level-slower").level] == [3]'
}

test_a_unit_may_be_named_or_is_guessed_aloud() {
    local frames='[.results.rows[].frames_per_row]'
    printf '900\n750\n150\n' >ms.txt
    run fallsim curve ms.txt --timer frames --json
    holds "$frames"' == [54, 45, 9], has_finding("unit-assumed")'
    echo '{"0": 50, "1": 40, "2": 30, "5": 10}' >map.json
    run fallsim curve map.json --timer frames --curve-unit frames --json
    holds "$frames"' == [50, 40, 30, 10], [.results.rows[].level] == [0, 1, 2, 5], .findings == []'
    printf 'level,interval\n1,500\n2,100\n' >named.csv
    refuses '--curve-unit ms' fallsim curve named.csv
    run fallsim curve named.csv --curve-unit ms --timer frames --json
    holds "$frames == [30, 6]"
}

test_a_table_says_what_was_read_and_loses_no_row() {
    printf 'stage,speed_ms\n0,500\n３,100\n' >curve.csv
    run fallsim curve curve.csv --json
    holds 'has_finding("missing-column"), .inputs[0].unused_columns == ["stage"]'
    run fallsim curve curve.csv --level-column stage --json
    holds '[.results.rows[] | [.level, .intended_seconds_per_row]] == [[0, 0.5], [3, 0.1]]'
    printf 'level,frames_per_row\n1,48\n\nlevel,seconds_per_row\n2,0.6\n' >two.csv
    refuses 'a second header' fallsim curve two.csv
    printf 'dt（ms）\n20\n20\n20\n' >frames.csv
    run fallsim timer frames.csv --interval 0.05 --check mean_fps==50
}

test_delays_may_be_in_any_unit_and_hold_until_the_next() {
    printf 'level,frames,lock_delay (frames),das_frames,ARE (ms)\n1,30,30,15,100\n2,6,15,,50\n' >curve.csv
    run fallsim curve curve.csv --json
    holds '[.results.delays[] | [.lock_delay, .das, .entry_delay]] == [[0.5, 0.25, 0.1], [0.25, 0.25, 0.05]]'
    printf 'level,frames,lock_delay\n1,30,30\n' >curve.csv
    refuses 'lock_delay_frames' fallsim curve curve.csv
}

test_no_output_replaces_a_file_that_was_named() {
    cp "$ROOT/data/fallsim/examples/curve.csv" a.csv
    cp a.csv b.csv
    echo '{"curve": "b.csv"}' >rules.json
    exits 2 fallsim curve --vary curve=a.csv,b.csv --format csv -o b.csv
    exits 2 fallsim moves --rules rules.json -o b.csv
    exits 2 fallsim moves --rules rules.json -o rules.json
    cmp a.csv b.csv
}

test_a_delay_that_looks_like_frames_is_a_warning() {
    printf 'level,interval,arr\n1,0.5,1\n' >curve.csv
    exits 1 fallsim curve curve.csv --timer frames --strict
    says arr_frames
    sed -i s/arr/arr_frames/ curve.csv
    run fallsim curve curve.csv --timer frames --strict
}
