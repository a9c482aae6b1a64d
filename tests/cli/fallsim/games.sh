# shellcheck shell=bash
# shellcheck disable=SC2016 # jq's variables stand in single quotes
# moves and play.

TSD=$ROOT/data/fallsim/examples/tsd.txt

test_the_reference_fumens_match() {
    local fumen page reference
    while read -r fumen page reference; do
        run fallsim moves "$fumen" --page "$page" --json
        holds '.results | .board == ($page.rows | map(. + "\n") | join("")), .garbage == $page.garbage,
            (.comment // "") == $page.comment, .page_piece == ($page.operation | if . then
            "\(.type) \({spawn: "0", right: "R", reverse: "2", left: "L"}[.rotation]) \(.x) \(.y)" else . end)' \
            --argjson page "$reference"
    done < <(jq -r '.cases[] | .fumen as $f | .pages | to_entries[] | "\($f) \(.key + 1) \(.value)"' \
        "$DATA/fallsim/fumen_cases.json")
    holds '.results.pages == 5'
    for fumen in $(jq -r '.malformed[] | select(.reference == "rejected").text' "$DATA/fallsim/fumen_cases.json"); do
        refuses 'fumen' fallsim moves --board "$fumen"
    done
    refuses 'of version 110' fallsim moves v110@7eAA4G
    run fallsim moves --board v115@ --check nodes==34
}

test_a_board_is_read_in_any_form() {
    jq -R . "$TSD" | jq -s . >rows.json
    echo 'https://fumen.example/?v115@HhD8FeC8CeH8AeE8JeAgH' >link.txt
    sed 's/X/#/g; s/./& /g; s/$/\r/' "$TSD" >spaced.txt
    for board in "$TSD" rows.json link.txt spaced.txt; do
        run fallsim moves "$board" --piece t --check nodes==37
    done
    run fallsim moves --board "$(paste -sd/ "$TSD")" --rules tspin --json
    holds '.results.nodes == 38, [.results.rows[] | select(.spin == "full" and .lines == 2).cells] == ["5:1 4:1 3:1 4:0"]'
    refuses 'board:1:7: this row has 4 cells' fallsim moves --board ...../....
    refuses 'too many sequences' fallsim moves --queue TTTTTTTTTT
}

test_gravity_and_slow_hands_lose_placements() {
    run fallsim moves "$TSD" --gravity 1/60 --check lost==0
    # At a row a frame, the NES's piece is down in 20 frames: four taps of 6 frames, not five.
    run fallsim moves --rules nes --level 29 --piece I --reaction-time 0 --json
    holds '[.results.rows[] | select(.reachable and .state == "R").x] == [range(1; 10)]'
    run fallsim moves --rules nes --level 29 --piece I --reaction-time 0 --tap-rate 30 --check lost==0
    run fallsim moves --rules nes --level 19 --piece I --tap-rate 1 --vary auto_shift=false,true --json
    holds '.results.rows[0].lost > .results.rows[1].lost'
}

test_bots_clear_their_published_lines() {
    local small=(--rules research --height 10 --games 40)
    run fallsim play "${small[@]}" --bot bcts --check 'mean_lines_low<3800' --check 'mean_lines_high>3800'
    run fallsim play "${small[@]}" --bot dt10 --check 'mean_lines_low<5000' --check 'mean_lines_high>5000'
}

test_weights_may_be_a_list_or_a_file() {
    local game=(fallsim play --rules research --height 7 --games 10 --format csv)
    "${game[@]}" --bot dellacherie >named.csv
    "${game[@]}" --weights=-1,1,-1,-1,-4,-1 | cmp - named.csv
    echo '{"holes": -4, "wells": -1, "landing_height": -1, "eroded_cells": 1,
        "row_transitions": -1, "column_transitions": -1}' >bot.json
    "${game[@]}" --bot bot.json | cmp - named.csv
    refuses 'from 6 to 9' "${game[@]}" --weights 1,2
}

test_faster_hands_survive_to_higher_levels() {
    run fallsim play --rules nes --level 18 --games 6 --reaction-time 0 --vary tap_rate=3,10,30 --max-lines 300 --json
    holds '.results.rows | .[0].unplayable_level <= 19, .[1].unplayable_level == 29, .[2].capped_games > 0'
}

test_any_rules_run_a_curve_at_its_own_speed() {
    run fallsim play --rules nes --vary gravity=1/2,0.7,20 --games 1 --json
    holds '[.results.rows[].mean_lines] | .[0] > .[1], .[1] > .[2]'
    run fallsim moves --rules nes --gravity 20 --json
    holds '.resolved.timer == "carry", .results.reachable == 1'
    run fallsim moves --curve nes --json
    holds '.resolved.timer == "frames"'
}

test_input_speed_is_never_ignored_in_silence() {
    run fallsim moves --tap-rate 0.1 --check 'lost>0'
    run fallsim moves --rules nes --reaction-time 10 --level 9 --check reachable==1
    run fallsim moves --reaction-time 0.2 --check lost==0
    run fallsim play --rules research --height 6 --games 1 --tap-rate 3 --json
    holds 'has_finding("unused-parameter")'
    run fallsim moves --rules research --gravity 1 --json
    holds 'has_finding("unused-parameter"), .results.lost == null'
    run fallsim play --rules nes --level 29 --games 1 --das 0.1 --json
    holds 'has_finding("unused-parameter")'
}

test_a_rule_set_may_be_a_file() {
    echo '{"hold": false, "reset_limit": "none", "gravity": 20, "lock_delay": "250ms"}' >mine.json
    run fallsim play --rules mine.json --lock-delay 1 --games 1 --max-lines 5 --json
    holds '(.resolved | .hold == false, .gravity == 20, .rotation == "srs", .lock_delay == null),
        has_finding("endless-piece"), .results.capped_games == 1'
}

test_output_is_the_same_for_any_threads_and_simd() {
    local command
    for command in 'play --rules nes --level 19 --games 5' 'play --rules research --height 7 --bot dt20' \
        'moves --queue OSIT'; do
        read -ra words <<<"$command"
        GAMEFEEL_SIMD=scalar fallsim "${words[@]}" --threads 1 --json >one.json
        fallsim "${words[@]}" --threads 3 --json | cmp - one.json
    done
}

test_a_saved_game_replays_to_the_same_end() {
    local rules
    for rules in '--rules nes --level 18 --auto-shift' '--rules nes --preset auto-shifter --max-lines 30' \
        '--preset casual --level 15 --max-lines 60' '--level 17 --max-lines 40' '--curve tgm --max-lines 60'; do
        read -ra words <<<"$rules"
        fallsim play "${words[@]}" --games 1 --save presses.csv --json >played.json
        run fallsim play "${words[@]}" --inputs presses.csv --json
        holds '.findings == [], ([.results, $played[0].results.rows[0]] |
            map([.lines, .score, .pieces, .end_level, .ending]) | .[0] == .[1])' --slurpfile played played.json
    done
}

test_a_log_may_take_any_form() {
    local log
    for log in 'frame,button\n1,left\n2,left\n3,hard_drop' 'frame,buttons\n0,left\n1,none\n2,left+hard_drop' \
        'time,key,action\n0,left,press\n0.18,left,release\n0.2,drop,press\n0.25,left,release' \
        'frame,left,hard_drop\n1,1,0\n12,0,1' '1 left\n2 left\n3 hard_drop' \
        '[{"frame": 1, "buttons": ["left"]}, {"frame": 2, "buttons": []}, {"frame": 3, "buttons": ["left", "drop"]}]' \
        '{"frame": 0, "buttons": []}\n{"frame": 1, "buttons": ["left"]}\n{"frame": 12, "buttons": ["drop"]}'; do
        printf '%b\n' "$log" >log
        run fallsim play --inputs log --queue OT --json
        holds '.results.final_board == "..XX......\n..XX......\n"'
    done
    run fallsim moves --piece O "$(jq -r .results.fumen out)"
    says '..XX......'
    echo frame,button >log
    refuses 'holds no records' fallsim play --inputs log
    printf 'frame,button\n1,jump\n' >log
    refuses "log:2:3: 'jump' is no button" fallsim play --inputs log
    printf 'frame,button\n1,hard_drop\n' >log
    run fallsim play --inputs log --rules nes --json
    holds 'has_finding("button-unused"), has_finding("piece-in-flight")'
}

test_a_replay_runs_past_the_cap_on_a_bots_games() {
    fallsim play --games 1 --max-lines 520 --save presses.csv >played
    run fallsim play --inputs presses.csv --check 'lines>=520'
}

test_the_example_log_is_a_t_spin_double() {
    run fallsim play "$TSD" --queue T --inputs "$ROOT/data/fallsim/examples/inputs.csv" --json
    holds '.results | .score == 1200, .rows[0].spin == "full", .final_board == "XXXX......\n"'
}

test_a_constant_column_equals_its_flag() {
    local game=(fallsim play --preset auto-shifter --games 3 --max-lines 30 --format csv) delay
    printf 'level,gravity\n1,1\n2,20\n' >plain.csv
    "${game[@]}" --curve plain.csv >plain
    for delay in lock_delay das arr entry_delay clear_delay; do
        printf 'level,gravity,%s\n1,1,0.1\n2,20,0.1\n' "$delay" >curve.csv
        "${game[@]}" --curve curve.csv >by_column
        "${game[@]}" --curve plain.csv "--${delay/_/-}" 0.1 | cmp - by_column
        ! cmp -s plain by_column || fail "$delay changes nothing"
    done
}

test_a_level_whose_lock_delay_is_shorter_than_a_reaction_is_unplayable() {
    printf 'level,seconds_per_row,lock_delay\n1,0.001,0.5\n2,0.001,0.15\n' >curve.csv
    run fallsim play --curve curve.csv --preset casual --games 3 --max-lines 60 --check unplayable_level==2
    run fallsim play --curve curve.csv --lock-delay 0.5 --games 1 --max-lines 30 --json
    holds '.results.capped_games == 1, has_finding("unused-parameter")'
}

test_a_player_who_errs_tops_out() {
    run fallsim play --gravity 20 --preset casual --games 5 --max-lines 1000 --check capped_games==0
    run fallsim play --gravity 0.1 --games 4 --max-lines 100 --vary misdrop_percent=0,25,100 --json
    holds '[.results.rows[].mean_lines] | .[0] >= 100, .[0] > .[1], .[1] > .[2]'
    run fallsim play --rules nes --level 29 --games 10 --vary preset=auto-shifter,tapper --json
    holds '.results.rows | .[1].mean_lines > 5 * .[0].mean_lines'
}

test_jitter_spreads_the_taps_about_their_mean() {
    # The frames from one shift to the next of the same piece: 10, give or take a half.
    fallsim play --gravity 0.01 --tap-rate 6 --tap-jitter-percent 50 --games 1 --max-lines 100 --save presses.csv >played
    awk -F, '/left|right/ { if (last) print $1 - last; last = $1 } /hard_drop/ { last = 0 }' presses.csv | jq -s . >out
    holds 'min == 5, max == 15, (add / length | near(10; 0.5))'
}

test_what_the_cap_cuts_off_passes_no_upper_limit() {
    local game=(fallsim play --games 3 --max-lines 5)
    run "${game[@]}" --check 'mean_lines>=5' --json
    holds '.results | .median_lines == null, .median_end_level == null'
    exits 1 "${game[@]}" --check 'mean_lines<100'
    exits 1 "${game[@]}" --check 'mean_end_level<100'
}

test_games_that_will_reach_their_cap_say_so_first() {
    run fallsim play --rules research --games 1000 --max-lines 1000 --json
    complains 'will reach --max-lines'
    holds '.results.capped_games > 950'
    run fallsim play --rules research --height 6
    [[ ! -s err ]] || fail 'it warns in vain'
}

test_a_logs_columns_and_unit_may_be_named() {
    printf 'when,what\n0,left\n50,left\n100,drop\n' >log
    refuses '--time-column' fallsim play --inputs log
    run fallsim play --inputs log --queue OT --time-column when --time-unit ms --button-column what --json
    holds '.results.final_board == "..XX......\n..XX......\n", .results.frames == 7, .inputs[0].columns.button.how == "given"'
}
