# shellcheck shell=bash
# shellcheck disable=SC2154 # the harness sets `example`
# What the suite promises of every command, tried on the example in each one's help.

# Runs the example with more arguments; it must exit as it says that it does.
example() { exits "$status" "${example[@]}" "$@"; }

keeps_the_promises() {
    load_example "$1" "$2"
    line=$("$1" "$2" --help | sed -n '/^Example:/{n;p}')
    status=$(sed -nE 's/.*# exits ([0-9]+)$/\1/p' <<<"$line")
    status=${status:-0}
    exits "$status" bash -c "$line"
    [[ -s out || $line == *' -o '* ]] || fail 'it printed nothing'

    example --json --threads 1
    holds '.schema == 1 and (.results.rows | type) == "array" and (.summary | length) > 0'
    mv out first.json
    GAMEFEEL_SIMD=scalar example --json --threads 3 --report page.html --junit junit.xml
    cmp out first.json
    xmllint --noout junit.xml
    grep -q '</html>' page.html

    example --format markdown --baseline first.json --baseline-tolerance-percent 0
    says '| pass | baseline first.json |'
    example --format csv
    [[ -s out ]] || fail 'it has no CSV'

    # The report's settings, with the example's files alone, repeat the run.
    local files=()
    local tool=$1 command=$2
    set -- "${example[@]:2}"
    while (($# > 0)) && [[ $1 != -?* ]]; do files+=("$1") && shift; done
    "$tool" "$command" "${files[@]}" -c first.json --json >again.json || (($? == 1))
    cmp <(jq .results first.json) <(jq .results again.json)
}
for_each_command keeps_the_promises

test_json_lines_are_the_rows_of_the_report_with_their_nulls() {
    load_example gesturereplay run
    "${example[@]}" --json | jq -c '.results.rows[]' >rows
    grep -q null rows
    "${example[@]}" --format jsonl 2>err | jq -c . | cmp - rows
}

test_every_preset_is_described_and_loads() {
    for tool in toy $(tool_names); do
        run "$tool" presets --json
        holds 'all(.results.rows[]; (.description | length) > 0)'
        # Where parameters are in the user's unit of length, a preset must say which.
        if "$tool" --man | grep '\[length[^]]*; ' >/dev/null; then
            holds 'all(.results.rows[].settings; has("units") or has("preset"))'
        fi
        for preset in $(jq -r '.results.rows[].name' out); do
            run "$tool" presets --preset "$preset"
        done
    done
}

test_a_log_that_is_saved_is_not_printed_too() {
    gesturereplay generate --count 50 >printed 2>err
    run gesturereplay generate --count 50 --save saved
    cmp printed saved
    (($(wc -l <out) < 60))
}

test_a_table_that_a_block_shows_is_not_repeated_unless_asked_for() {
    run fallsim collision "$ROOT/data/fallsim/examples/DefaultEngine.ini"
    if grep -q 'profile  *channel' out; then fail 'the table is there'; fi
    run fallsim collision "$ROOT/data/fallsim/examples/DefaultEngine.ini" --top 3
    grep -q 'profile  *channel' out
}
