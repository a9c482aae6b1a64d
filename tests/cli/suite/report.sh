# shellcheck shell=bash
# The formats of a report, checks, and the shaping of its table.

two_logs() {
    printf 't,x\n0,1\n1,5\n' >a.csv
    printf 't,x\n0,3\n' >b.csv
}

test_text_has_the_verdict_then_figures_then_findings() {
    run toy curve --gain 11
    [[ $(head -n 1 out) == 'The total of y is 110 cm.' ]] || fail 'the verdict is not first'
    says 'total    110 cm'
    [[ $(tail -n 1 out) == '    -> Lower it to 10.' ]] || fail 'the remedy is not last'
    [[ ! -s err ]] || fail 'it wrote to standard error'
}

test_long_tables_are_abridged_and_say_so() {
    run toy curve --count 1000
    says '970 rows left out'
    says 1998
    run toy curve --count 1000 --format markdown
    says '970 of 1000 rows are left out'
}

test_json_has_the_promised_shape() {
    run toy curve --count 0 --gain 11 --check rises --json
    holds '.schema == 1 and .tool == "toy" and .command == "curve"'
    holds '.settings.dt == "auto" and .resolved == {dt: 0.25}'
    holds '.results | has("last") and .last == null and .rows == []'
    holds '.findings[0] | .code == "high-gain" and .severity == "warning" and .gain == 11'
    holds '.checks[0] | .check == "rises" and .passed'
}

test_csv_and_jsonl_hold_the_table_alone() {
    run toy curve --count 2 --gain 11 --format csv
    printf 't,y\n0,0\n0.25,11\n' | cmp - out
    complains high-gain
    run toy curve --count 2 --format jsonl
    printf '{"t":0,"y":0}\n{"t":0.25,"y":2}\n' | cmp - out
    run toy curve --count 0 --format csv
    echo t,y | cmp - out
    run toy verify --format csv
    printf 'area\n6\n' | cmp - out
}

test_markdown_is_a_summary_with_tables() {
    exits 1 toy curve --gain 11 --check 'total<100' --format markdown
    says '## toy curve: **FAILED**'
    says '| **FAIL** | total<100 | total is 110 |'
    says '| total | 110 cm | the sum of y |'
    says '- **warning** high-gain: The gain of y is 11.'
    says '| dt | auto: 0.25 |'
    cmark-gfm --extension table out >page.html
    [[ $(grep -c '<table>' page.html) == 4 ]] || fail 'not every table is one to a Markdown reader'
}

test_the_page_stands_alone() {
    run toy curve --gain 11 --check rises --report page.html
    toy curve --gain 11 --check rises | cmp - out
    cp page.html out
    for words in 'The total of y is 110 cm.' '110 cm' 'Lower it to 10.' '<svg' 'auto: 0.25'; do
        says "$words"
    done
    if grep -E '<script|<link|(src|href)=.(http|/)' page.html; then fail 'it needs another file'; fi
    run toy verify --report plotless.html
    grep -q 'area' plotless.html
}

test_the_command_on_the_page_repeats_the_run() {
    toy curve --label "it's a \$HOME" --threads 1 -o first.txt --gain=3 --report page.html
    xmllint --html --xpath 'string(//pre)' page.html 2>/dev/null >again.sh
    bash again.sh | cmp - first.txt
    toy curve --label "it's a \$HOME" --gain=3 --report again.html --threads 2 >/dev/null
    cmp page.html again.html
}

junit_has() { [[ $(xmllint --xpath "$1" junit.xml) == "$2" ]] || fail "$1 is not $2"; }

test_junit_has_a_case_for_each_check_baseline_and_error() {
    toy verify --json >old.json
    exits 1 toy verify --width 5000 --check 'area>1' --check 'area<2' --baseline old.json \
        --junit junit.xml
    junit_has 'count(//testcase)' 4
    junit_has 'concat(//testsuite/@tests, " ", //testsuite/@failures)' '4 3'
    junit_has 'count(//testcase[@name="area>1"]/failure)' 0
    junit_has 'string(//testcase[@name="area<2"]/failure/@message)' 'area is 10000'
    junit_has 'contains(//failure[@type="baseline"], "area 6 -> 10000")' true
    junit_has 'contains(//testcase[@name="sliver"]/failure, "Make it taller.")' true
}

test_junit_counts_a_warning_only_when_strict() {
    run toy curve --gain 11 --junit junit.xml
    junit_has 'concat(count(//testcase), " ", count(//failure))' '1 0'
    exits 1 toy curve --gain 11 --strict --junit junit.xml
    junit_has 'count(//testcase[@name="high-gain"]/failure)' 1
}

test_every_operator_of_a_check() {
    for check in 'total<21' 'total <= 20' 'total>19' 'total>=20' 'total==20' 'total!=1' \
        'kind==line' 'kind!=square' rises 't<=1000ms' 'caption=="y"'; do
        run toy curve --check "$check"
    done
    for check in 'total<20' 'total>20' 'total!=20' 'kind==square' '!rises' 'y<8'; do
        exits 1 toy curve --check "$check"
    done
    says 'y is 8 at row 5 (1 of 5 fail)'
}

test_a_check_that_makes_no_sense_is_refused() {
    refuses 'cannot read the condition' toy curve --check 'total=20'
    refuses 'not a boolean' toy curve --check total
    refuses 'not a number' toy curve --check 'kind<line'
    refuses 'did you mean square?' toy curve --check 'kind==sqare'
}

test_a_null_or_an_empty_table_fails_a_check() {
    exits 1 toy curve --count 0 --check 'last!=1'
    exits 1 toy curve --count 0 --check 'y<1'
    exits 1 toy curve --where 'y>100' --check 'y>0'
    says no-rows-match
}

test_exit_status_follows_findings_only_where_promised() {
    run toy curve --gain 11
    exits 1 toy curve --gain 11 --strict
    run toy curve --strict
    exits 1 toy verify --width 5000
}

test_several_files_are_joined_and_checked_one_by_one() {
    two_logs
    run toy events a.csv b.csv --json
    holds '.results | .events == 3 and .largest == 10 and (.per_file | map(.events)) == [2, 1]'
    holds '.results.rows | map(.file) == ["a.csv", "a.csv", "b.csv"]'
    holds '.results.peak | map([.file, .x]) == [["a.csv", 10], ["b.csv", 6]]'
    exits 1 toy events a.csv b.csv --check 'events>=2'
    says 'events is 1 at b.csv'
    exits 1 toy events a.csv b.csv --where 'x>8' --check 'x>0'
    says 'b.csv, which has no rows'
}

test_where_then_check_then_sort_then_top() {
    run toy curve --where 'y>0' --check 'y>=2' --sort -y --top 2 --json
    holds '(.results.rows | map(.y)) == [8, 6] and .checks[0].tested == 4'
    exits 1 toy curve --check 'y<8' --top 1
    refuses 'has no table' toy verify --top 1
}

test_rows_are_saved_by_extension() {
    two_logs
    run toy events b.csv --save rows.csv
    printf 'number,t,x\n1,0,6\n' | cmp - rows.csv
    run toy events b.csv --save -
    echo '{"number":1,"t":0,"x":6}' | cmp - out
    complains '1 events.'
}

test_plots_come_in_every_format() {
    for format in svg png pdf; do run toy curve --plot "plot.$format"; done
    grep -q 'y (cm)' plot.svg
    [[ $(head -c 4 plot.png | tail -c 3) == PNG && $(head -c 4 plot.pdf) == %PDF ]]
    run toy curve --plot term
    says 'time (s)'
    run toy curve --plot term --json
    holds '.results.total == 20'
    complains 'time (s)'
    refuses 'give a .svg, .png or .pdf' toy curve --plot plot.gif
}

test_colour_appears_only_on_a_terminal() {
    on_terminal() { TERM=xterm script -qec "$1" /dev/null >out; }
    on_terminal 'env -u NO_COLOR toy curve'
    says $'\e[1m'
    on_terminal 'NO_COLOR=1 toy curve'
    toy curve >>out
    if grep -q $'\e' out; then fail 'there is colour'; fi
}

test_text_and_plots_fit_a_narrow_terminal() {
    widest() { tr -d '\r' | wc -L; }
    narrow() { NO_COLOR=1 script -qec "stty cols 70; $1" /dev/null; }
    (($(narrow 'toy --help; toy curve --help; toy curve --plot term' | widest) == 70))
    (($(narrow 'toy --help | cat' | widest) > 90))
}

test_a_long_table_streams_in_constant_memory() {
    [[ -z ${GAMEFEEL_SANITIZED:-} ]] || skip 'the sanitizers hold memory of their own'
    for shape in '--format csv' --json '--sort -y --top 3' '--report page.html'; do
        # shellcheck disable=SC2086 # several words
        /usr/bin/time -o peak -f %M toy curve --count 1000000 $shape >/dev/null
        (($(<peak) < 30000)) || fail "$shape holds $(<peak) kB"
    done
}

test_conditions_are_given_one_at_a_time() {
    refuses 'an option of its own' toy curve --where 'y>1 && t<3'
    refuses 'an option of its own' toy curve --check 'y>1,t<3'
}

test_a_vector_is_compared_by_component() {
    exits 1 toy curve --check 'end.x==1' --check 'end.y<8' --json
    holds '.checks | map([.passed, .value]) == [[true, 1], [false, 8]]'
    run toy curve --vary gain=1,2,3 --where 'end.y>=8' --json
    holds '.results.rows | map(.gain) == [2, 3]'
    refuses 'such as end.x' toy curve --check 'end<1'
    refuses 'unknown name' toy curve --check 'end.z<1'
}
