# shellcheck shell=bash
# Fits of the seeded logs of corpus.awk, for the tests and the benchmark.

CORPUS=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/corpus.awk

# fit_corpus FOLDER SEED...: a line of JSON for each, with the truth and the report.
fit_corpus() {
    local log=$1/corpus.csv seed kp kd ki game flags
    for seed in "${@:2}"; do
        read -r kp kd ki game flags < <(awk -v seed="$seed" -v file="$log" -f "$CORPUS")
        echo "{\"seed\": $seed, \"kp\": $kp, \"kd\": $kd, \"ki\": $ki, \"game\": \"$game\", \"report\":"
        # shellcheck disable=SC2086 # the flags are separate words
        pdtune fit "$log" $flags --json
        echo '}'
    done
}

# Reads those, and gives the figures. A fit is wrong if kp or kd is over 10 % off.
corpus_figures() {
    jq -s 'map(.report.results as $fit | select($fit.accepted) | {
            seed,
            held: [$fit.kp_low <= .kp and .kp <= $fit.kp_high, $fit.kd_low <= .kd and .kd <= $fit.kd_high],
            error: ([$fit.kp / .kp - 1, $fit.kd / .kd - 1] | map(fabs) | max),
            warned: any(.report.findings[]; .severity != "note")
        }) as $fits | {
            logs: length,
            accepted_percent: (100 * ($fits | length) / length),
            held_percent: ([$fits[].held[]] | 100 * (map(select(.)) | length) / length),
            warned_percent: ($fits | 100 * (map(select(.warned)) | length) / length),
            median_error_percent: ([$fits[].error] | sort | 100 * .[length / 2 | floor]),
            worst_unwarned_percent: (100 * ([$fits[] | select(.warned | not).error] | max)),
            wrong_unwarned: [$fits[] | select(.error > 0.1 and (.warned | not)).seed]
        }'
}
