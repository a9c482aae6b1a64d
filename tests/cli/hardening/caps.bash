# shellcheck shell=bash
# What the hardening tests share: the tools as their help describes them, and runs under a cap.

tools() { (cd "$ROOT/cmd" && printf '%s\n' *); }

commands_of() {
    "$1" --help | awk '/^Commands:/ { on = 1 } /^$/ { on = 0 } on && /^  [a-z]/ && $1 != "presets" { print $1 }'
}

# Sets the array `example` to the command line in the help of TOOL COMMAND. It needs data/.
# shellcheck disable=SC2034 # the tests read it
example=()
declare -A examples
example_of() {
    [[ -e data ]] || ln -s "$ROOT/data" data
    : "${examples[$1 $2]:=$("$1" "$2" --help | sed -n '/^Example:/ { n; p; }')}"
    eval "example=(${examples[$1 $2]}
    )"
}

# capped MEGABYTES SECONDS COMMAND...   ASan reserves terabytes, so it gets a limit of its own.
capped() {
    (
        if [[ -n ${GAMEFEEL_SANITIZED:-} ]]; then
            export ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=16:hard_rss_limit_mb=$((4 * $1))
        else
            ulimit -d $(($1 * 1024))
        fi
        exec timeout "${@:2}" --threads 2
    )
}
