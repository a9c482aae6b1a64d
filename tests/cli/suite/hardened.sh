# shellcheck shell=bash
# A hostile machine, and awkward text.

no_leftovers() {
    if compgen -G '.gamefeel-*'; then fail 'a temporary file was left'; fi
}

still_old() {
    for file in "$@"; do [[ $(<"$file") == old ]] || fail "$file was changed"; done
}

test_a_full_disk_is_status_3() {
    for format in text json csv markdown; do
        exits 3 toy curve --format "$format" -o /dev/full
        complains 'No space left on device'
    done
    exits 3 bash -c 'toy curve >/dev/full'
    exits 3 bash -c 'toy --help >/dev/full'
    exits 3 toy curve --save /dev/full
    ln -s /dev/full full.svg
    for option in --plot --report --junit; do
        exits 3 toy curve "$option" full.svg
        says 'The total of y is 20 cm.'
    done
}

test_a_disk_that_fills_in_mid_write_leaves_the_old_files() {
    echo old | tee table plot.svg page.html >/dev/null
    with_little_room() { (ulimit -f 2 && "$@"); }
    exits 3 with_little_room toy curve --count 100000 --format csv -o table
    exits 3 with_little_room toy curve --count 100000 --json -o table
    exits 3 with_little_room toy curve --plot plot.svg --report page.html
    still_old table plot.svg page.html
    no_leftovers
}

test_bad_input_leaves_the_old_files() {
    echo old | tee table saved junit.xml page.html >/dev/null
    printf 't,x\n0,1\n1,oops\n' >bad.csv
    refuses 'bad.csv:3' toy events bad.csv --format csv -o table --save saved --junit junit.xml \
        --report page.html
    still_old table saved junit.xml page.html
    no_leftovers
}

test_an_output_never_replaces_an_input() {
    echo old >log.csv
    ln -s log.csv link.csv
    for option in -o --save --junit --report; do
        refuses 'reads or writes it already' toy events log.csv "$option" link.csv
    done
    refuses 'reads or writes it already' toy curve --junit same --report same
    still_old log.csv
}

test_a_replaced_file_keeps_its_mode_and_links() {
    echo old >real && chmod 640 real && ln -s real link
    run toy verify --format csv -o link
    [[ -L link && $(stat -c %a real) == 640 && $(tail -n 1 real) == 6 ]]
}

# Sends the signal once the run has written part of its output.
interrupt_with() {
    toy curve --count 1e9 --format csv -o table &
    local run=$!
    until [[ $(find -L "/proc/$run/fd" -maxdepth 1 -type f -size +99 2>/dev/null) ]]; do
        kill -0 "$run"
        sleep 0.01
    done
    kill "-$1" "$run"
    if wait "$run"; then fail 'it ended well'; fi
}

test_a_kill_in_mid_write_leaves_the_old_file() {
    echo old >table
    interrupt_with TERM
    still_old table
    no_leftovers
    interrupt_with KILL
    still_old table
}

# The status of a command whose reader stops after one line; it must say nothing.
status_under_head() {
    { "$@" 2>err && echo 0 >status || echo $? >status; } | head -n 1 >/dev/null
    [[ ! -s err ]] || fail 'it complained'
    cat status
}

test_a_closed_pipe_ends_the_run_quietly() {
    [[ $(status_under_head toy curve --count 1e9 --format csv) == 0 ]]
    [[ $(status_under_head toy curve --count 1e5 --json) == 0 ]]
    [[ $(status_under_head toy curve --vary gain=2:3:1e8 --format jsonl) == 0 ]]
}

test_a_closed_pipe_does_not_pass_a_guard() {
    [[ $(status_under_head toy curve --count 1e9 --format csv --check 'y>=0') == 141 ]]
    [[ $(status_under_head toy curve --count 1e9 --format csv --save config.json) == 141 ]]
    [[ $(status_under_head toy curve --count 1e5 --json --check 'y<5') == 1 ]]
}

# Runs the toy with a gnuplot that has this body, or with none.
plot_with() {
    mkdir -p bin
    rm -f bin/gnuplot
    if [[ $1 ]]; then printf '#!/bin/sh\n%s\n' "$1" >bin/gnuplot && chmod +x bin/gnuplot; fi
    echo old >plot.svg
    exits 3 env PATH="$PWD/bin" "$(command -v toy)" curve --count 9000 --json --plot plot.svg \
        --report page.html --junit junit.xml
    holds '.results.rows | length == 9000'
    still_old plot.svg
    grep -q 'The total of y' page.html
    xmllint --noout junit.xml
    no_leftovers
}

test_a_missing_or_failing_gnuplot_does_not_cost_the_metrics() {
    plot_with ''
    complains 'gnuplot is not installed'
    plot_with 'echo "<svg half"; echo "line 3: no such terminal" >&2; exit 1'
    complains 'no such terminal'
    plot_with 'kill -KILL $$'
    complains 'gnuplot failed'
    plot_with 'exit 0'
    complains 'gnuplot drew nothing'
}

test_a_gnuplot_start_up_file_is_not_read() {
    echo 'exit status 1' >.gnuplot
    HOME=$PWD run toy curve --plot plot.svg
}

test_a_german_locale_changes_nothing() {
    localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
    german() { env LOCPATH="$PWD" LC_ALL=de_DE.UTF-8 "$@"; }
    [[ $(german printf %.1f 1) == 1,0 ]] || fail 'the locale is not in force'
    echo '{"gain": 1.5}' >config.json
    for format in text json csv markdown; do
        toy curve -c config.json --dt 0.1 --format "$format" --plot c.svg >c
        german toy curve -c config.json --dt 0.1 --format "$format" --plot de.svg | cmp - c
    done
    cmp c.svg de.svg
}

test_japanese_names_and_labels_survive() {
    printf 't,x\n0,1\n' | tee 入力一.csv >入力二.csv
    run toy events 入力一.csv 入力二.csv --json -o 結果.json --plot 図.svg --report 報告.html
    for file in 結果.json 図.svg 報告.html; do grep -q 入力二.csv "$file"; done
    run toy events 入力一.csv 入力二.csv --baseline 結果.json
    says '  file        number'
    says '  入力一.csv       1'
}

test_a_label_with_no_font_is_a_finding_not_a_black_picture() {
    echo '<fontconfig></fontconfig>' >none.conf
    FONTCONFIG_FILE=$PWD/none.conf run toy curve --label 速度 --plot plot.png --json
    holds 'has_finding("missing-font")'
    if [[ $(fc-list :lang=ja) ]]; then
        run toy curve --label 速度 --plot plot.png --json
        holds '.findings == []'
    fi
}

# shellcheck disable=SC2016 # these must reach the tool unexpanded
AWKWARD=('`touch ran`' '"; system("touch ran"); "' "'it's" '</svg></title><b>x</b>&amp;'
    '@a_b^c{d} 100%s \n' ']]> | *[a](b)*')

test_quotes_and_backticks_stay_text() {
    for label in "${AWKWARD[@]}"; do
        exits 1 toy curve --gain 11 --label "$label" --strict --json --plot plot.svg \
            --report page.html --junit junit.xml
        # shellcheck disable=SC2016 # jq's variable
        holds '.results.caption == $text' --arg text "$label"
        [[ ! -e ran ]] || fail "gnuplot ran $label"
        toy curve --label "$label" --format markdown | cmark-gfm --unsafe -e table >markdown.html
        [[ $(xmllint --xpath 'string(/)' plot.svg | grep -cF -- "$label") -ge 4 ]] ||
            fail "the plot lost $label"
        xmllint --xpath 'string(//failure)' junit.xml | grep -F -- "$label"
        for page in page.html markdown.html; do
            xmllint --html --xpath 'string(//td[.="caption"]/../td[2])' "$page" 2>/dev/null |
                grep -xF -- "$label"
            if grep '<b>' "$page"; then fail "$page has live markup"; fi
        done
    done
}

test_text_cannot_be_a_formula_or_drive_the_terminal() {
    run toy curve --label '=1+2,"x"' --vary gain=1 --format csv
    says '"'"'"'=1+2,""x"""'
    for format in text csv json markdown; do
        run toy curve --label $'a\e[2Jb\xffc' --vary gain=11 --format "$format" --junit junit.xml
        if grep -q $'\e' out err; then fail "$format passes an escape on"; fi
        iconv -f UTF-8 -t UTF-8 out >/dev/null
    done
}
