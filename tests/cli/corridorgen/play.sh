# shellcheck shell=bash disable=SC2016 # the variables in single quotes are jq's
ODDS=$DATA/corridorgen/odds_cases.json

# The closed form is the reference's, and the simulation is within four standard errors of it.
agrees_with() {
    holds '.results | (.expected_corridors | near($wanted; 1e-9 * $wanted)), .capped_games == 0,
        ((.mean_corridors - $wanted | fabs) <= 4 * .sd_corridors / (.games_played | sqrt))' --argjson wanted "$1"
}

test_every_case_of_the_odds() {
    local q miss alarm plain sd gated forced
    while read -r q miss alarm plain sd gated forced; do
        local play=(corridorgen play --json --games 2000 --anomaly-rate "$q" --miss-rate "$miss" --false-alarm-rate "$alarm")
        run "${play[@]}"
        agrees_with "$plain"
        holds ".results.sd_corridors | near($sd; 0.12 * $sd)"
        run "${play[@]}" --final-gate
        agrees_with "$gated"
        run "${play[@]}" --force-after 3
        if [[ $forced == never ]]; then
            holds 'has_finding("unwinnable"), .results.expected_corridors == null, .results.capped_games == 2000'
        else
            agrees_with "$forced"
        fi
    done < <(jq -r '.cases[] | [.q, .miss, .false_alarm, .expected, .sd, .expected_final_gate,
        .expected_forced_after_3] | @tsv' "$ODDS")
}

test_retiring_found_anomalies_lengthens_the_game_with_an_uneven_pool() {
    jq -n '[range(31) | {name: "a\(.)", difficulty: (if . < 24 then 0.05 else 0.7 end)}]' >pool.json
    run corridorgen play pool.json --repeats --games 50000 --json
    agrees_with "$(jq .uneven_pool.closed_form_with_mean_miss "$ODDS")"
    run corridorgen play pool.json --games 200000 --json
    holds '.results | .expected_corridors == null, (.mean_corridors | near($wanted[0]; 4 * $wanted[1]))' \
        --argjson wanted "$(jq -c .uneven_pool.found_ones_retired "$ODDS")"
}

test_weights_catching_and_all_the_rules_at_once() {
    printf '%s\n' name,weight,difficulty,caught_rate a,3,0.1,0.5 b,1,0.5, c,0,1,1 >pool.csv
    run corridorgen play pool.csv --repeats --goal 1 --anomaly-rate 1 --json
    agrees_with "$(jq -n '1 / (0.75 * 0.5 * 0.9 + 0.25 * 0.5)')"
    run corridorgen play pool.csv --repeats --final-gate --force-after 2 --goal 4 --json
    agrees_with "$(jq .results.expected_corridors out)"
}

test_no_anomaly_returns_until_all_are_found() {
    run corridorgen play --anomalies 8 --anomaly-rate 1 --miss-rate 0 --search-time 0 --json
    holds '.results | .mean_anomalies_seen == 8, .p99_corridors == 8, .mean_minutes == 8 * .corridor_time / 60'
    run corridorgen play --anomalies 8 --anomaly-rate 1 --miss-rate 0 --repeats --json
    holds '.results.mean_anomalies_seen | near(8 * (1 - pow(7 / 8; 8)); 0.04)'
}

test_long_games_are_capped_or_refused() {
    run corridorgen play --miss-rate 1 --max-corridors 20 --json
    holds 'has_finding("capped-games"), .results.capped_games > 9000'
    refuses 'lower games' corridorgen play --goal 100 --games 1e9
}

test_threads_change_nothing() {
    run corridorgen play --threads 1 --json
    mv out one
    run corridorgen play --threads 3 --json
    cmp out one
}

test_bad_pools_are_refused() {
    printf '%s\n' name,difficulty a,0.5 b,7 >pool.csv
    refuses 'pool.csv:3' corridorgen play pool.csv
    printf '%s\n' name,weight a,0 >pool.csv
    refuses 'pool.csv: the pool needs an anomaly with a weight above 0' corridorgen play pool.csv
    printf '%s\n' name,wieght a,2 >pool.csv
    run corridorgen play pool.csv --json
    holds 'has_finding("ignored-column")'
}
