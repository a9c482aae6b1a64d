#!/usr/bin/env bash
# Runs unit test programs and command-line test files, several at once, and counts their cases.
# `make test` calls it, from the project's root.
set -uo pipefail

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

log_of() { echo "$logs/${1//\//_}"; }
TIMEFORMAT='%U %S'

for test in "$@"; do
    while (($(jobs -rp | wc -l) >= $(nproc))); do wait -n; done
    {
        time if [[ $test == *.sh ]]; then tests/cli/harness.sh "$test"; else "$test"; fi
        echo "exit $?"
    } >"$(log_of "$test")" 2>&1 </dev/null &
done
wait

passed=0
failed=0
skipped=0
for test in "$@"; do
    log=$(log_of "$test")
    read -r cases failures errors < <(sed -nE \
        's/.*Checks: ([0-9]+), Failures: ([0-9]+), Errors: ([0-9]+)$/\1 \2 \3/p' "$log")
    bad=$((${failures:-0} + ${errors:-0}))
    passed=$((passed + ${cases:-0} - bad))
    skipped=$((skipped + $(grep -c '^Skipped:' "$log")))
    if [[ $(tail -n 1 "$log") == 'exit 0' && $cases ]]; then
        printf 'ok    %-52s %4d cases %6.1f CPU s\n' "$test" "$cases" \
            "$(tail -n 2 "$log" | awk 'NR == 1 { print $1 + $2 }')"
        sed -n 's/^Skipped:/      skipped/p' "$log"
    else
        printf 'FAIL  %s\n' "$test"
        sed 's/^/      /' "$log"
        failed=$((failed + (bad > 0 ? bad : 1)))
    fi
done

echo "$passed passed, $failed failed, $skipped skipped"
((passed + skipped > 0 && failed == 0))
