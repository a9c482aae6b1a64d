# shellcheck shell=bash

test_with_corrections_misses_rise_steadily_with_speed() {
    run bouncecalc play --player novice --corrections --games 150 --vary speed=0.1,5,7,9,12 --json
    holds '[.results.rows[].mean_lives_needed] | . == unique and .[0] == 1'
    holds 'has_finding("speed-without-corrections") | not'
}

test_lives_needed_ranks_levels_that_nobody_clears() {
    printf '99999999\n99999999\n' >hard.txt
    printf '99999999\n%.0s' 1 2 3 4 >harder.txt
    run bouncecalc play hard.txt harder.txt --player novice --games 30 --json
    holds '.results.rows | all(.clear_percent == 0) and .[0].mean_lives_needed_high < .[1].mean_lives_needed_low'
    local needed
    needed=$(jq '.results.rows[0].mean_lives_needed' out)
    run bouncecalc play hard.txt --player novice --games 30 --lives 10000 --json
    holds ".results.mean_lives_lost + 1 | near($needed; 1e-9)"
}

test_broken_bricks_speed_the_ball_up() {
    run bouncecalc trace --speed 8 --speedup-percent 50 --speedup-bricks 2,4 --contacts 40 --json
    # shellcheck disable=SC2016 # jq's variables
    holds 'foreach .results.rows[] as $row (0; . + ($row.hit | if test("brick") then 1 else 0 end);
        (if . < 2 then 8 elif . < 4 then 12 else 16 end) as $speed | hypot($row.vx; $row.vy) | near($speed; 1e-9))'
    holds '.results.bricks_broken > 4'
}

test_no_interval_goes_below_zero() {
    run bouncecalc play --player novice --paddle-width 1.1 --games 200 --seed 2 --json
    holds '.results.mean_time_low == 0'
}

test_a_cap_leaves_bounds_and_nulls() {
    local play=(bouncecalc play --player perfect --games 200 --json) median
    run "${play[@]}"
    median=$(jq .results.median_time out)
    exits 1 "${play[@]}" --max-time "$(jq '.results.median_time * 1.03' out)" --check 'mean_time<1000'
    holds ".results | .capped_games > 20 and .p90_time == null and .median_time == $median"
}

test_futile_games_say_so_at_the_start() {
    run bouncecalc play --max-time 1
    complains 'ran to their cap'
    run bouncecalc play --games 100
    [[ ! -s err ]]
}

test_each_level_is_a_member() {
    printf '..######..\n..######..\n' >easy.txt
    printf '@@@@\n@##@\n@@@@\n' >walled.txt
    local play=(bouncecalc play easy.txt walled.txt --games 50 --json)
    run "${play[@]}" --check 'clear_percent>40'
    holds 'any(.findings[]; .code == "member-fails" and (.message | test("walled.txt")))'
    exits 1 "${play[@]}" --check-each 'clear_percent>40'
    exits 1 "${play[@]}" --check-each 'clear_percent>40' --vary paddle_width=1.8,2
    exits 1 bouncecalc levels easy.txt walled.txt --check-each 'destructible>2'
    exits 1 bouncecalc verify easy.txt walled.txt --games 5 --check 'destructible>2' --json
    holds 'has_finding("member-fails")'
    exits 1 bouncecalc verify --games 5 --vary paddle_width=1.6,30
}

test_verify_warns_of_a_long_wait_and_its_cure_works() {
    exits 1 bouncecalc verify --preset wkeeling --games 300 --strict --json
    holds '[.findings[] | select(.severity != "note").code] == ["long-wait"]'
    run bouncecalc verify --preset wkeeling --games 300 --strict --min-slope-deg 10 --json
    holds '.results.longest_wait < 60'
}

test_a_slow_or_rare_long_wait_is_no_warning() {
    run bouncecalc verify --preset wkeeling --corner flip --speed 0.8 --games 50 --strict --json
    holds '.results.longest_wait > 60, (has_finding("long-wait") | not)'
    run bouncecalc verify --preset pong --json
    holds '[.findings[] | select(.code == "long-wait").severity] == ["note"]'
}

test_play_names_the_cause_of_a_long_wait() {
    local advice='.findings[] | select(.code == "long-wait") | tostring'
    run bouncecalc play --corner flip --speed 0.8 --games 30 --json
    holds "[$advice | test(\"higher\"), test(\"slope\")] == [true, false]"
    run bouncecalc play --position 5,6 --velocity 8,-0.05 --games 30 --json
    holds "[$advice | test(\"higher\"), test(\"slope\")] == [false, true]"
}

test_a_threshold_that_leaves_the_ball_level_says_so() {
    exits 1 bouncecalc verify --preset classic --engine unity2d --games 100 --json
    holds 'any(.findings[]; .code == "bounce-threshold" and (.message | test("level under")))'
}

test_a_cage_that_a_bonus_opens_is_only_a_warning() {
    local set=$DATA/bouncecalc/set.lbreakout
    sed '47,49s/E/#/g' "$set" >caged.txt
    exits 1 bouncecalc verify caged.txt --level 2 --preset lbreakout --games 5
    sed -i '66s/^./m/' caged.txt
    run bouncecalc levels caged.txt --level 2 --save saved.json
    run bouncecalc verify saved.json --preset lbreakout --games 5 --json
    holds 'any(.findings[]; .code == "unreachable-brick" and .severity == "warning")'
    sed '66s/^./m/' "$set" >walled.txt
    exits 1 bouncecalc verify walled.txt --level 2 --preset lbreakout --games 5
}
