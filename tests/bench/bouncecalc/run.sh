#!/usr/bin/env bash
# Whole games against Box2D, and the cost of a contact against the number of bricks.
# shellcheck source=tests/bench/harness.sh
source tests/bench/harness.sh

# A paddle that tracks the ball with a random offset, under the linear law.
game=(--law linear --max-angle-deg 60 --reaction-time 0 --max-paddle-speed none --aim-percent 0
    --aim-error 0.3 --threads 1)

result() { bouncecalc play "${@:2}" --json | jq ".results.$1"; }

against_box2d() {
    local ours=20000 theirs=100 our_rate their_rate cleared seconds contacts
    our_rate=$(calculate "$ours / $(cpu_seconds bouncecalc play "${game[@]}" --games $ours)")
    figure 'bouncecalc play, 10 x 6 wall' "$our_rate" games/s
    if ! c++ -O2 tests/bench/bouncecalc/box2d_games.cpp -lbox2d -o "$SCRATCH/peer" 2>/dev/null; then
        skipped 'Box2D, the same game' 'needs libbox2d-dev and a C++ compiler'
        return
    fi
    their_rate=$(calculate "$theirs / $(RUNS=3 cpu_seconds "$SCRATCH/peer" $theirs)")
    figure 'Box2D at 60 Hz, the same game' "$their_rate" games/s
    figure 'bouncecalc / Box2D' "$(calculate "$our_rate / $their_rate")" times '>=' 200

    read -r cleared seconds contacts < <("$SCRATCH/peer" $theirs)
    figure "Box2D: mean length of the $cleared games cleared" "$seconds" s
    figure 'bouncecalc: the same' "$(result mean_time "${game[@]}")" s
    figure 'Box2D: contacts in a game' "$contacts" contacts
    figure 'bouncecalc: the same' "$(result mean_contacts "${game[@]}")" contacts
}

# nanoseconds_per_contact COLUMNS ROWS GAMES: whole games on a wall of that many bricks, in the same
# place in the same field, with the ball in proportion to a brick.
nanoseconds_per_contact() {
    jq -n --argjson columns "$1" --argjson rows "$2" '
        (10 / $columns) as $w | (2.4 / $rows) as $h | {field: [10, 12], bricks: [
            range($rows) as $y | range($columns) as $x
            | {rect: [$x * $w, 8 + $y * $h, ($x + 1) * $w, 8 + ($y + 1) * $h]}]}' >"$SCRATCH/wall.json"
    local options=("$SCRATCH/wall.json" "${game[@]}" --games "$3" --lives 1000
        --radius "$(calculate "1 / $1")")
    calculate "1e9 * $(cpu_seconds bouncecalc play "${options[@]}") / $3 / $(result mean_contacts "${options[@]}")"
}

against_box2d
few=$(nanoseconds_per_contact 10 6 30000)
many=$(nanoseconds_per_contact 100 60 400)
figure 'a contact among 60 bricks' "$few" ns
figure 'a contact among 6,000 bricks' "$many" ns
figure '6,000 bricks / 60 bricks' "$(calculate "$many / $few")" times '<=' 2
finish
