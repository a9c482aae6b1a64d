# shellcheck shell=bash
# Flags, configs and their layers. By default the toy's curve is y = 0, 2, 4, 6, 8.

test_flags_take_every_type() {
    run toy curve --gain=1/2 --dt 250ms --shape Square --flip --at 0,0,-1 --limit 5 --json
    holds '.results.rows | map(.y) == [-1, -1.5, -3, -5.5, -6] and .[1].t == 0.25'
    run toy curve --flip --no-flip --json
    holds '.results.total == 20'
    run toy curve --flip true --json
    holds '.results.total == -20'
    run toy curve --flip --flip false --json
    holds '.results.total == 20'
}

test_a_flag_may_be_spelled_as_its_key() {
    echo 't,x;0,1' | tr ';' '\n' >log
    run toy events log --input_format csv --json
    holds '.settings.input_format == "csv"'
    refuses 'did you mean --input-format?' toy events log --input_fromat csv
}

test_layers_go_from_configs_to_flags_to_vary() {
    echo '{"gain": 3, "count": 2, "limit": 1}' >a.json
    echo '{"Gain": "4", /* a comment */ "limit": "none", "at": [0, 0, 1],}' >b.json
    run toy curve -c a.json --config b.json --json
    holds '.settings | .gain == 4 and .count == 2 and .limit == "none" and .at == [0, 0, 1]'
    run toy curve --gain 5 -c a.json -c b.json --json
    holds '.results.total == 7'
    run toy curve --vary gain=6 --gain 5 -c a.json -c b.json --json
    holds '.results.rows[0].total == 8'
}

test_a_higher_layer_replaces_another_way_to_say_it() {
    echo '{"dt": 0.5}' >dt.json
    run toy curve -c dt.json --json
    holds '.settings.fps == "auto" and .results.rows[1].t == 0.5'
    run toy curve -c dt.json --fps 10 --json
    holds '.settings.dt == "auto" and .resolved.dt == 0.1'
}

test_two_ways_in_one_layer_are_refused() {
    refuses 'two ways to say one thing' toy curve --fps 10 --dt 0.5
    refuses 'two ways to say one thing' toy curve --vary fps=10,20 --vary dt=0.5,1
    printf '{"fps": 10,\n "dt": 0.5}' >both.json
    refuses 'both.json:2:' toy curve -c both.json
}

test_one_config_serves_every_command() {
    echo '{"gain": 3, "width": 4}' >all.json
    run toy verify -c all.json --json
    holds '.results.area == 8 and .findings == [] and (.settings | has("gain") | not)'
    run toy verify --gain 3 --json
    holds 'has_finding("unused-parameter")'
}

test_unknown_names_get_a_suggestion() {
    refuses 'did you mean --gain?' toy curve --gian 3
    refuses "did you mean 'curve'?" toy curv
    echo '{"gian": 3}' >typo.json
    refuses 'typo.json:1:' toy curve -c typo.json
    complains gain
    refuses "did you mean 'total'?" toy curve --check 'totl<1'
    refuses "did you mean 'gain'?" toy curve --vary gian=1,2
}

test_flags_cannot_be_abbreviated() {
    refuses 'unknown flag --gai' toy curve --gai 3
    refuses 'unknown flag --jso' toy curve --jso
}

test_misused_flags_are_refused() {
    refuses 'above 0, up to' toy curve --gain 0
    refuses "cannot be 'nan'" toy curve --gain nan
    refuses '--gain needs a value' toy curve --gain
    refuses '--json takes no value' toy curve --json=1
    refuses '--check needs a value' toy curve --check ''
    refuses 'given twice' toy curve --plot a.svg --plot b.svg
    refuses 'takes no file' toy curve extra.json
    refuses 'needs a LOG' toy events
    refuses 'named twice' toy events - -c - <<<'{}'
    refuses 'unknown preset' toy curve --preset nothing
    refuses 'GAMEFEEL_SIMD' env GAMEFEEL_SIMD=neon toy curve
}

test_the_settings_of_a_report_repeat_the_run() {
    toy curve --dt 1/3 --vary gain=1:9:5 --shard 1/2 --where 'total>10' --sort -total --top 1 \
        --seed 9007199254740993 --json >first.json
    jq .settings first.json >settings.json
    toy curve -c settings.json --json | cmp - first.json
    toy curve -c first.json --json | cmp - first.json
}

test_a_saved_config_may_replace_the_one_that_was_read() {
    echo '{"gain": 3}' >toy.json
    run toy curve -c toy.json --count 2 --save toy.json
    cp toy.json out
    holds '. == {schema: 1, gain: 3, count: 2}'
}

test_help_comes_from_the_tables() {
    run toy curve --help
    says '--gain N'
    says 'Scales y. [length; a number above 0, up to 1e6; default 2]'
    says '--[no-]flip'
    says 'the sum of y'
    if grep -q -- --width out; then fail "it lists another command's parameter"; fi
    toy help curve | cmp - out
    run toy --help
    says 'Verify a box.'
    run toy --version
    says 'toy (gamefeel) '
    refuses 'Usage: toy' toy
}
