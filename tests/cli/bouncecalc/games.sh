# shellcheck shell=bash
# shellcheck disable=SC2016 # the dollars in quotes are jq's

test_better_players_clear_more() {
    run bouncecalc play --vary player=novice,average,expert,perfect --json
    holds '[.results.rows[].clear_percent] | .[0] < .[1] and .[1] < .[2] and .[3] > 95'
    holds '.results.rows[3] | .mean_lives_lost == 0'
    holds '.results.rows | .[3].last_three_time < .[1].last_three_time / 2'
    holds '.results.rows[] | .mean_time_low < .mean_time and .mean_time < .mean_time_high
        and .p10_time < .median_time and .median_time < .p90_time'
}

test_a_wider_paddle_and_a_slower_ball_are_easier() {
    run bouncecalc play --player novice --vary paddle_width=1.4,2.4 --vary speed=8,12 --games 300 --json
    holds '[.results.rows[].clear_percent] | .[2] > .[0] and .[2] > .[3]'
}

test_threads_do_not_change_the_result_but_the_seed_does() {
    bouncecalc play --games 3000 --threads 1 --format csv >one
    bouncecalc play --games 3000 --threads 5 --format csv >five
    bouncecalc play --games 3000 --seed 2 --format csv >other
    cmp one five
    if cmp -s one other; then fail 'the seed changes nothing'; fi
}

# A power of two scales every number exactly.
test_a_level_in_pixels_plays_the_same() {
    bouncecalc play --games 200 --json >small.json
    run bouncecalc play --games 200 --field 640,768 --json
    holds '.results | [.clear_percent, .mean_time] == ($small[0].results | [.clear_percent, .mean_time])' \
        --slurpfile small small.json
}

test_a_set_gives_a_row_for_each_level_and_a_walled_in_brick_ends_the_game() {
    run bouncecalc play "$DATA/bouncecalc/set.lbreakout" --player perfect --min-slope-deg 5 --games 20 --json
    holds '[.results.rows[] | [.level, .clear_percent, .stuck_games]] == [[1, 100, 0], [2, 0, 20]]'
    holds '.results.clear_percent == 50 and .results.rows[1].mean_time == null'
    holds '.findings[] | select(.code == "unreachable-brick") | .level == 2 and .bricks == "brick4"'
}

test_level_balls_are_stuck_and_long_games_are_capped() {
    run bouncecalc play --preset classic --paddle-width 2.4 --player novice --games 100 --json
    holds '.results.stuck_games > 90 and .results.capped_games == 0 and has_finding("level-ball")'
    run bouncecalc play --max-time 10 --games 50 --json
    holds '.results.capped_games > 45 and has_finding("capped-games")'
}

test_a_finding_keeps_the_number_of_a_chosen_level() {
    run bouncecalc play "$DATA/bouncecalc/set.lbreakout" --level 2 --games 2 --json
    holds '.findings[] | select(.code == "unreachable-brick") | .level == 2'
}

test_shards_split_the_levels() {
    local play=(bouncecalc play "$ROOT"/data/bouncecalc/examples/{campaign.json,fortress.txt} --games 20 --format jsonl)
    "${play[@]}" >whole
    for count in 2 7; do
        for shard in $(seq $count); do "${play[@]}" --shard "$shard/$count"; done | cmp - whole
    done
}

test_a_brick_outside_the_field_is_not_blamed_on_solid_ones() {
    echo '{"field": [10, 12], "bricks": [{"rect": [14, 9, 16, 10]}]}' >level.json
    exits 1 bouncecalc verify level.json --json
    holds '.findings[] | select(.code == "unreachable-brick") | .remedy | test("into the field")'
}

test_sizes_in_another_unit_than_the_level_are_flagged() {
    run bouncecalc play "$DATA/bouncecalc/grid.lvl" --preset classic --games 2 --json
    holds 'has_finding("scale-mismatch")'
    run bouncecalc play --max-offset 50 --games 2 --json
    holds 'has_finding("scale-mismatch")'
    run bouncecalc bounce --max-offset 50 --json
    holds 'has_finding("scale-mismatch")'
    run bouncecalc bounce --max-offset 50 --offset 25 --json
    holds '.findings == []'
}

test_every_preset_can_be_played() {
    for preset in "$ROOT"/data/bouncecalc/presets/*.json; do
        run bouncecalc play --preset "$(basename "$preset" .json)" --player perfect --games 30 --json
        holds '.results.mean_lives_lost == 0 and .results.cleared_games > 0'
    done
}

# verdict STATUS CODE FLAGS...: verify finds it. clean CODE FLAGS...: it passes without it.
verdict() {
    exits "$1" bouncecalc verify --games 10 "${@:3}" --json
    holds 'any(.findings[]; .code == $code and (.remedy | length > 0))' --arg code "$2"
}

clean() {
    run bouncecalc verify --games 10 "${@:2}" --json
    holds 'has_finding($code) | not' --arg code "$1"
}

test_verify_finds_each_fault_and_not_once_it_is_cured() {
    verdict 1 level-ball --preset classic --paddle-width 1.8
    verdict 1 level-ball --paddle-width 1.4 --radius 0.1 --max-offset 0.8 # 0.7 + 0.1 rounds down
    clean level-ball --preset classic --paddle-width 1.8 --max-offset 1.05
    verdict 0 vertical-loop --preset classic
    clean vertical-loop --preset arkanoid-msx
    verdict 1 endless-cycle --law mirror --serve-angle-deg 0
    clean endless-cycle --serve-angle-deg 0
    verdict 0 shallow-angle --law linear --max-angle-deg 85
    clean shallow-angle --law linear --max-angle-deg 75
    verdict 1 unreachable-brick "$DATA/bouncecalc/set.lbreakout"
    clean unreachable-brick "$DATA/bouncecalc/set.lbreakout" --level 1
    verdict 1 tunnelling --fps 15
    holds '.results.min_fps | near(16; 1e-9)'
    verdict 1 tunnelling --speedup-percent 20 --max-speed 40
    clean tunnelling --dt 1/17
    clean tunnelling --speed 100 --fps 200
    verdict 1 bounce-threshold --preset classic --engine unity2d # level balls then loop
    holds '.findings[] | select(.code == "bounce-threshold") | .band_deg | near(11.537; 1e-3)'
    clean bounce-threshold --preset classic --bounce-threshold 0
    verdict 1 bounce-threshold --floor wall --velocity 0.9,4.9 --engine box2d
}

test_every_command_draws() {
    local examples=$ROOT/data/bouncecalc/examples
    draws() {
        run bouncecalc "${@:2}" --plot plot.svg
        grep -qF "$1" plot.svg || fail "the plot does not say: $1"
    }
    draws linear bounce --vary law=acos,linear
    draws logged fit "$examples/hits.csv"
    draws solid levels "$examples/fortress.txt"
    draws broken trace
    draws 'mean time of its fall' play --games 20
    draws 'Time to clear' play "$examples/campaign.json" --games 20
    draws 'too shallow' verify --games 5
}
