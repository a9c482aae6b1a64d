# shellcheck shell=bash

start=()

# replays CODE OPTIONS...: verify finds that fault, the trace that it gives shows it again, and the
# cure removes it.
replays() {
    local code=$1
    shift
    exits 1 bouncecalc verify "$@" --games 60 --json
    mapfile -t start < <(jq -r --arg code "$code" '.findings[] | select(.code == $code) | .message |
        sub(".*design with "; "") | splits(" ")' out)
    ((${#start[@]} > 0)) || fail "there is no $code"
    run bouncecalc trace "$@" "${start[@]}" --json
    holds "has_finding(\"$code\")"
    bouncecalc verify "$@" --games 60 --collision min-overlap --json >out || true
    holds "has_finding(\"$code\") | not"
}

test_each_fault_comes_with_a_start_that_shows_it() {
    replays double-flip --collision flip-each
    replays double-flip --collision flip-each --preset learnopengl --fps 30
    replays ball-escapes --collision first-hit
    replays ball-sticks --collision first-hit
}

test_a_fault_that_needs_broken_bricks_comes_with_its_game() {
    printf '#####\n##@##\n#####\n#####\n' >level.txt
    replays ball-sticks level.txt --collision flip-each --law linear --max-angle-deg 60
    [[ ${start[*]} == *--game* ]]
    run bouncecalc play --player perfect --games 1 --json
    local contacts time
    contacts=$(jq .results.mean_contacts out) time=$(jq .results.mean_time out)
    run bouncecalc trace --game 1 --contacts "$contacts" --json
    holds ".results | .bricks_left == 0 and .duration == $time"
}

test_a_ball_on_a_seam_flips_twice() {
    echo '{"field": [10, 12], "bricks": [{"rect": [4, 8, 5, 9]}, {"rect": [5, 8, 6, 9]}]}' >level.json
    local trace=(bouncecalc trace level.json --position '5,7' --velocity '0,6' --radius 0.25 --contacts 2 --json)
    run "${trace[@]}" --collision flip-each
    holds '[.results.rows[] | [.hit, .vy]] == [["brick0", -6], ["brick1", 6]] and has_finding("double-flip")'
    holds '.results.rows[1].t | near(8 / 60; 1e-12)'
    run "${trace[@]}" --collision first-hit
    holds '.results.rows[0].vy == -6 and .results.bricks_broken == 1'
}

test_a_preset_flips_one_component_at_a_corner() {
    echo '{"field": [800, 600], "bricks": [{"rect": [400, 300, 460, 340], "hits": 2}]}' >level.json
    run bouncecalc trace level.json --preset learnopengl --position 364,200 --velocity 100,350 --contacts 2 --json
    holds '.results.rows | [.[0].vx, .[0].vy] == [100, -350] and .[1].hit != "brick0"'
}
