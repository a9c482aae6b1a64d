# shellcheck shell=bash
# shellcheck disable=SC2016 # the dollars in quotes are jq's
# Levels from published games, against counts made by a separate parser.

test_brick_counts_match_the_manifest() {
    local folder=$SHARED/bouncecalc/outside entry count=0
    while read -r entry; do
        run bouncecalc play "$folder/$(jq -r .file <<<"$entry")" --games 3 --json
        holds '.results | .destructible == $file.destructible and .solid == $file.solid
            and (.rows | length) == $file.levels and .mean_contacts > 0' --argjson file "$entry"
        holds '[.results.rows, $file.per_level] | transpose[] | .[0] as $ours
            | .[1] | del(.other, .objects) | to_entries[] | $ours[.key] == .value' --argjson file "$entry"
        count=$((count + 1))
    done < <(jq -c '.files[]' "$folder/MANIFEST.json")
    ((count > 0)) || fail 'the manifest lists no files'
}

# The same pattern, which one author placed a row lower than the other.
test_two_engines_maps_of_one_level_agree() {
    for engine in melonjs platypus; do
        run bouncecalc levels "$SHARED/bouncecalc/outside/tiled-$engine-level1.json" --save level.json
        jq -c '[.bricks[].rect] | sort | .[0][1] as $y | map(.[1] -= $y | .[3] -= $y)' level.json >"$engine"
    done
    cmp melonjs platypus
}
