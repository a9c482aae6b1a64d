# shellcheck shell=bash
# shellcheck disable=SC2154 # the harness sets `example`
# Another build of the tools, in $OTHER_BIN and run by $EMULATOR if it needs one, against this one:
# `make test-clang` and `make test-cross`.

read -ra emulator <<<"${EMULATOR:-}"

# The example from a command's help agrees within the usual tolerance of a baseline.
agrees() {
    load_example "$1" "$2"
    "${example[@]}" --json >native.json || (($? == 1))
    "${emulator[@]}" "$OTHER_BIN/$1" "${example[@]:1}" --json --baseline native.json >out ||
        (($? == 1))
    holds '.baseline.passed'
}

for_each_command agrees
