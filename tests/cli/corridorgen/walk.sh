# shellcheck shell=bash disable=SC2016 # the variables in single quotes are jq's
CASES=$DATA/corridorgen

# trace X Y X Y ...: 30 samples a second along those points, at 4 m/s.
trace() {
    awk -v points="$*" 'BEGIN { n = split(points, p, " "); print "t,x,y,z"
        for (i = 1; i + 3 <= n; i += 2) {
            dx = p[i + 2] - p[i]; dy = p[i + 3] - p[i + 1]; steps = int(sqrt(dx * dx + dy * dy) * 7.5 + 0.5)
            for (s = 0; s < steps; s++)
                printf "%.5f,%.5f,%.5f,1.7\n", (k++) / 30, p[i] + dx * s / steps, p[i + 1] + dy * s / steps
        } }'
}
ON_AND_BACK='9.5 10  9.5 24  23.5 24  23.5 33  36 33  23.5 33  23.5 24  12 24'

test_the_safe_machine_follows_its_recorded_traces() {
    local recorded
    while read -r recorded; do
        run corridorgen walk --script="$(jq -r .steps <<<"$recorded")" --json
        holds '[.results.rows[] | select(.event == "trigger")
                | [.trigger + "@" + .segment[1:], (.window | split(" "))]]
            == [$wanted.events[] | [(.touch | ascii_downcase), (.live | map(sub("/0$"; "")))]],
            .results.verdicts == $wanted.events[-1].verdicts,
            .results.corridors == $wanted.events[-1].commits, .results.clean' --argjson wanted "$recorded"
    done < <(jq -c '.corrected_traces[]' "$CASES/machine_cases.json")
}

test_a_trace_gives_the_events_of_its_script_in_any_engine() {
    run corridorgen walk --script 'front, back' --format csv
    grep -v ',trigger,' out | cut -d, -f2- >expected
    trace "$ON_AND_BACK" >plan.csv
    run corridorgen walk plan.csv --format csv --check clean
    grep -v ',trigger,' out | cut -d, -f2- | cmp - expected

    awk -F, 'NR > 1 { print $1, $2 * 100, -$3 * 100, 170 }' plan.csv >unreal.txt
    run corridorgen walk unreal.txt --engine unreal --json
    holds '.results | .clean, .corridors == 2, .last_main == [1900, -2400, 0]'
    awk -F, 'NR > 1 { printf "{\"time\": %s, \"position\": [%s, 1.7, %s]}\n", $1, $2, -$3 }' plan.csv >godot.jsonl
    run corridorgen walk godot.jsonl --engine godot --check corridors==2 --check clean
    refuses 'check --engine' corridorgen walk unreal.txt
}

test_the_corridor_may_stand_anywhere_in_the_world() {
    trace "$ON_AND_BACK" | awk -F, 'NR > 1 { print $1, $2 * 100 + 5000, -$3 * 100 - 700, 190 }' >moved.txt
    run corridorgen walk moved.txt --engine unreal --origin 5000,-700,20 --json
    holds '.results | .clean, .last_main == [6900, -3100, 20], (.rows[0] | [.x, .y, .z]) == [5000, -700, 20]'
    run corridorgen walk --script F --engine godot --origin 1,2,3 --json
    holds '.results.last_main == [29, 2, -30], .resolved.units == "m"'
}

test_sparse_samples_miss_no_trigger_and_coming_in_is_no_answer() {
    printf '%s\n' t,x,y 0,0.5,0 3,9.5,0 9,9.5,24 13,23.5,24 16,23.5,33 20,37,33 >sparse.csv
    run corridorgen walk sparse.csv --json
    holds '.results | .clean, .verdicts == 1,
        [.rows[] | select(.event == "trigger").trigger] == ["start", "front", "back", "start"]'
}

test_what_a_recorded_player_could_have_seen() {
    trace "$ON_AND_BACK" >walk.csv
    run corridorgen walk walk.csv --load-time 1 --json
    holds '[.findings[].code] | unique == ["late-for-sub-entry", "layout-unsound"]'
    run corridorgen walk walk.csv --load-time 3.9 --json
    holds 'has_finding("late-spawn-visible"), has_finding("void-visible"), (.results.clean | not)'
    run corridorgen walk walk.csv --load-time 9 --json
    holds 'has_finding("floor-missing"), .results.corridors == 0'
    run corridorgen walk --script FB --layout "$CASES/layouts/broken_early_peek.json" --json
    holds 'has_finding("stage-visible-before-start")'
    trace 9.5 10 9.5 23 19 23 23 26 27 28 31 29.3 34 29.3 >jog.csv
    run corridorgen walk jog.csv --layout "$CASES/layouts/broken_short_jog.json" --json
    holds 'has_finding("spawn-visible"), has_finding("removal-visible")'
}

test_a_player_who_outruns_player_speed_is_noted() {
    trace "$ON_AND_BACK" >walk.csv
    run corridorgen walk walk.csv --json
    holds '.findings == []'
    run corridorgen walk walk.csv --player-speed 3 --json
    holds '.findings[0] | .code == "faster-than-assumed", (.speed | near(4; 0.05))'
}

test_being_caught_resets_everything() {
    run corridorgen walk --script 'F+++R' --anomaly-rate 0 --json
    holds '.results.rows[-1] | .window == "S-1 M0 S0", .removal_list == "", .count == 0'
    holds '.results | .spawns - .removals == 3, .resets == 1'
    { trace 9.5 10 9.5 24 23.5 24 23.5 33 36 33 && echo 12.4,9.5,10,0; } >caught.csv
    run corridorgen walk caught.csv --json
    holds '.results.resets == 1, .results.last_main == [0, 0, 0], has_finding("teleport")'
}

test_a_spawn_log_is_compared() {
    local walk=(corridorgen walk --script FFBF --engine unity --json --spawn-log)
    run corridorgen walk --script FFBF --engine unity --save full.csv
    run "${walk[@]}" full.csv
    holds '.results | .log_matches, .log_rows_compared == 19'
    awk -F, -v OFS=, 'NR == 1 || ($2 == "spawn" && $1 > 0) { print $5, $6, $7 }' full.csv >spawns.csv
    run "${walk[@]}" spawns.csv
    holds '.results.log_matches, has_finding("log-without-removals")'

    awk -F, -v OFS=, 'NR == 7 { $7 += 0.5 } 1' full.csv >moved.csv
    run "${walk[@]}" moved.csv
    holds '.results.first_difference_line == 7, .findings[0].column == "z"'
    sed 11,12d full.csv >leaky.csv
    run "${walk[@]}" leaky.csv
    holds '.findings[0].expected | startswith("remove M0")'
    head -n 12 full.csv >short.csv
    exits 1 "${walk[@]}" short.csv --check log_matches
    holds '.findings[0].logged == "nothing more"'
    printf '%s\n' t,event,x 0,spawn, >vague.csv # its one row fits any spawn
    run "${walk[@]}" vague.csv
    holds '.findings[0] | .logged == "nothing more", .column == "event"'
}

test_positions_stay_exact_after_a_million_corridors() {
    run corridorgen generate --jog 9.1 --sub-leg-length 3.05 --hall-length 24.2 --leg-length 8 --save odd.json
    run corridorgen walk --layout odd.json --script F --corridors 1000000 --vary seed=1 --json
    holds '.results.rows[0] | .last_main == [28100000, 33300000, 0], .max_live == 5,
        .float32_corridors == (16384 / 33.3 | ceil)'
    holds 'has_finding("float32-seams")'
}

test_a_script_in_a_file_walks_as_it_does_in_the_flag() {
    corridorgen walk --script FBRF+ --corridors 5 --format csv >flag.csv
    printf 'front\r\nback, caught\r\n\r\nF+' >choices.txt
    corridorgen walk choices.txt --corridors 5 --format csv | cmp - flag.csv
    corridorgen walk - --corridors 5 --format csv <choices.txt | cmp - flag.csv
    printf 'front\nback left\n' >choices.txt
    refuses "choices.txt:2:6: 'left' is no move" corridorgen walk choices.txt
}

test_a_layout_in_place_of_a_table_is_named_as_such() {
    refuses 'a layout, not a trace; give it with --layout' corridorgen walk "$CASES/layouts/default.json"
    refuses 'a layout, not a pool' corridorgen play "$ROOT/data/corridorgen/examples/tiled.tmj"
}

test_bad_walks_are_refused() {
    refuses "'left' is no move" corridorgen walk --script F,left
    printf '%s\n' t,x,y 1,9,9 0.95,9,10 >back.csv
    refuses 'back.csv:3:1: time goes back' corridorgen walk back.csv
    refuses 'not in the order' corridorgen walk --layout "$CASES/layouts/broken_start_before_back.json"
    run corridorgen walk --script +- --corridors 5 --check corridors==0
}

test_a_walk_draws_the_lines_of_sight() {
    needs gnuplot
    run corridorgen walk --script F --plot clean.svg
    if grep -q 'something seen' clean.svg; then fail 'a clean walk has a line of sight'; fi
    run corridorgen walk --script F --load-time 3 --plot late.svg
    grep -q 'something seen' late.svg
}
