# shellcheck shell=bash disable=SC2016 # the variables in single quotes are jq's
# Traces, spawn logs and pools as games write them, and results that must not pass by default.
EXAMPLES=$ROOT/data/corridorgen/examples

walk() { corridorgen walk --engine unreal --json "$@"; }
spawns() { awk -F, -v OFS=, -v name="$1" -v turn="$2" 'NR == 1 { $7 = name } NR > 5 { $7 = turn } !/remove/' "$EXAMPLES/spawns.csv"; }

test_a_trace_in_milliseconds_fails_as_it_does_in_seconds() {
    exits 1 walk "$EXAMPLES/trace.csv" --load-time 1 --check clean
    mv out seconds
    awk -F, -v OFS=, 'NR == 1 { $1 = "timestamp" } NR > 1 { $1 *= 1000 } 1' "$EXAMPLES/trace.csv" >ms.csv
    exits 1 walk ms.csv --load-time 1 --check clean
    holds 'has_finding("suspect-time-unit"), .results == $seconds[0].results' --slurpfile seconds seconds
    run walk ms.csv --time-unit ms --strict --check clean
}

test_waypoints_far_apart_stay_in_seconds() {
    printf '%s\n' t,x,y 0,9.5,2 20,9.5,22 40,9.5,2 >slow.csv
    run corridorgen walk slow.csv --strict --check duration==40
}

test_a_trace_may_be_an_engine_log_with_several_runs() {
    awk -F, 'NR > 1 { print "LogTemp: Time: " $1 " Location: X=" $2 " Y=" $3 " Z=" $4 }' "$EXAMPLES/trace.csv" >one.log
    cat one.log one.log >two.log
    run walk two.log --check-each clean --check-each corridors==2
    holds '.results.corridors == 4, (.inputs | length) >= 2'
}

test_a_yaw_is_compared_in_its_own_unit_or_said_to_be_missing() {
    spawns 'yaw (rad)' 3.14159 >radians.csv
    run walk "$EXAMPLES/trace.csv" --spawn-log radians.csv --check log_matches --strict
    spawns heading 0 >heading.csv
    exits 1 walk "$EXAMPLES/trace.csv" --spawn-log heading.csv --check log_matches
    spawns rot_z 0 >other.csv
    exits 1 walk "$EXAMPLES/trace.csv" --spawn-log other.csv --strict
    holds 'has_finding("missing-column")'
    run walk "$EXAMPLES/trace.csv" --spawn-log other.csv --yaw-column rot_z
    holds '.findings[0] | .code == "log-differs", .column == "yaw_deg"'
}

test_a_spawn_log_may_leave_cells_empty() {
    spawns yaw 180 | awk -F, -v OFS=, 'NR > 1 { $6 = "" } NR == 3 { $4 = "" } 1' >gaps.csv
    run walk "$EXAMPLES/trace.csv" --spawn-log gaps.csv --check log_matches
}

test_a_comparison_of_nothing_does_not_pass() {
    printf '%s\n' t,x,y,z 0,950,-1000,90 >short.csv
    echo t,event,segment,x,y,z,yaw_deg >header.csv
    exits 1 walk short.csv --spawn-log header.csv --check log_matches
    exits 1 walk short.csv --check clean
}

test_no_output_replaces_a_file_that_a_parameter_names() {
    cp "$EXAMPLES/spawns.csv" "$EXAMPLES/anomalies.csv" "$EXAMPLES/diagonal.json" .
    exits 2 walk --script F --spawn-log spawns.csv --save spawns.csv
    exits 2 walk --script F --pool anomalies.csv --save anomalies.csv
    exits 2 walk --script F --layout diagonal.json --output diagonal.json
}

test_an_anomaly_with_only_a_name_gets_the_defaults() {
    printf '%s\n' name,weight,difficulty flood,1,0 twins,, poster '```' >pool.csv
    run corridorgen play pool.csv --anomaly-rate 1 --miss-rate 0 --games 20 --strict --check mean_anomalies_seen==3
}

test_a_misspelt_figure_warns_and_a_description_does_not() {
    printf '%s\n' name,wieght a,2 b,1 >pool.csv
    exits 1 corridorgen play pool.csv --games 20 --strict
    run corridorgen play pool.csv --games 20 --strict --weight-column wieght
    printf '%s\n' name,about a,wet b,tall >pool.csv
    run corridorgen play pool.csv --games 20 --strict
}

test_figures_that_the_cap_cut_off_pass_no_upper_limit() {
    local capped=(corridorgen play --goal 50 --games 10 --max-corridors 100 --json)
    exits 1 "${capped[@]}" --check 'p90_corridors<200'
    holds '.results.p90_corridors == null'
    exits 1 "${capped[@]}" --check 'mean_corridors<200'
    run corridorgen play --max-corridors 20 --json
    holds '.results | .capped_games > 0, .median_corridors == 8, .p99_corridors == null'
}

test_a_futile_run_plays_only_a_few_games() {
    run corridorgen play --goal 30 --miss-rate 0.4 --false-alarm-rate 0.3 --json
    holds 'has_finding("futile-games"), .results.games_played == 100, .results.expected_corridors > 1e6'
}

test_full_width_words_count_as_their_plain_forms() {
    printf '%s\n' event,segment,x ｓｐａｗｎ,Ｍ１,28 ｓｐａｗｎ,Ｓ１,47 >spawns.csv
    run corridorgen walk --script F --spawn-log spawns.csv --check log_matches --strict
    sed -i s/Ｍ１/Ｍ２/ spawns.csv
    exits 1 corridorgen walk --script F --spawn-log spawns.csv --check log_matches
    printf '%s\n' t,x,y,event 0,9.5,10, 1,9.5,11,ｒｅｓｅｔ 3,9.5,11, >trace.csv
    run corridorgen walk trace.csv --check resets==1
}

test_a_markdown_fence_is_no_anomaly() {
    printf '%s\n' name door lamp '```' >pool.txt
    run corridorgen play pool.txt --games 10 --json
    holds '.inputs[0].rows == 2'
}

# tests/unit/corridor/config/test_config.c holds the library to the same reports.
test_the_stored_reports_are_what_the_tool_gives() {
    local preset stored
    for preset in $(corridorgen presets --format jsonl | jq -r .name); do
        stored=$DATA/corridorgen/reports/$preset.json
        corridorgen generate --preset "$preset" --load-time 0.7 --width 2.5 --json >out || true
        holds "$(jq -c .settings "$stored") as \$was | .settings | contains(\$was)"
        holds ".results.length == $(jq .results.length "$stored")"
    done
}
