# shellcheck shell=bash
# shellcheck disable=SC2016 # jq's variables stand in single quotes
# Real projects' DefaultEngine.ini files, and the counts and games that take too long for `make test`.

test_real_projects_match_their_manifest() {
    local folder=$SHARED/fallsim/outside file entry
    while read -r file entry; do
        run fallsim collision "$folder/$file" --json
        holds '.results.profile_count == $entry.profile_count,
            .results.custom_channels == $entry.custom_channels,
            (has_finding("unmatched-removal") | not),
            $entry.spot_checks - [.results.rows[] | {profile, channel, response, decided_by}] == [],
            ([.findings[] | select(.code == "undeclared-channel").channel] | unique) ==
                $entry.undeclared_channels_referenced' --argjson entry "$entry"
    done < <(jq -r '.files[] | "\(.file) \(tojson)"' "$folder/MANIFEST.json")
    [[ -s out ]] || fail 'no file was read'
}

test_the_published_counts_match() {
    local queue rules row nodes
    while read -r queue rules row nodes; do
        run fallsim moves --queue "$queue" --rules "$rules" --spawn-y "$row" --check "nodes==$nodes"
    done < <(jq -r '.published[], (.cases[] | select(.nodes > 8e7)) |
        "\(.queue) \(.rules) \(.spawn_y // 19) \(.nodes)"' "$DATA/fallsim/perft_cases.json")
    [[ -s out ]] || fail 'nothing was counted'
}

test_bots_clear_their_published_lines_over_many_games() {
    local pair
    for pair in bcts:3800 dt10:5000 dt20:4300; do
        run fallsim play --rules research --height 10 --games 1000 --bot "${pair%:*}" \
            --check "mean_lines_low<${pair#*:}" --check "mean_lines_high>${pair#*:}"
    done
}
