# shellcheck shell=bash
# What the benchmarks share. A tests/bench/<tool>/run.sh sources this, and ends with `finish`.
set -euo pipefail

BUILD=$(cd "${BUILD:-build}" && pwd)
PATH=$BUILD/bin:$PATH
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
missed=0

# The least processor time, user and system, of $RUNS runs of a command, in seconds.
cpu_seconds() {
    local TIMEFORMAT='%3U %3S'
    for _ in $(seq "${RUNS:-5}"); do
        { time "$@" >/dev/null 2>&1; } 2>&1 || { echo "failed: $*" >&2 && return 1; }
    done | awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { print least }'
}

# The most memory that a command holds, in megabytes.
peak_megabytes() {
    /usr/bin/time -o "$SCRATCH/peak" -f %M "$@" >/dev/null 2>&1
    awk '{ printf "%.1f\n", $1 / 1024 }' "$SCRATCH/peak"
}

calculate() { awk "BEGIN { print $1 }"; }

# figure LABEL VALUE UNIT [>=|<= TARGET]
figure() {
    local verdict=''
    if (($# > 3)); then
        verdict="target $4 $5: met"
        if [[ $(calculate "($2 $4 $5)") != 1 ]]; then
            verdict="target $4 $5: MISSED"
            missed=1
        fi
    fi
    printf '  %-58s %10.4g %-12s %s\n' "$1" "$2" "$3" "$verdict"
}

skipped() { printf '  %-58s skipped: %s\n' "$1" "$2"; }
finish() { exit "$missed"; }
