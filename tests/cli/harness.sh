#!/usr/bin/env bash
# Runs every function named test_* in one file of command-line tests (or only the one named second).
# Each runs under `set -e` in an empty folder, with the tools on the PATH, and may use:
#
#   $ROOT, $DATA   the checkout, and tests/data
#   run COMMAND    runs it, keeping its output in the files out and err; it must exit with 0
#   exits N COMMAND, refuses WORDS COMMAND      the same for another status; for 2 and a message
#   holds FILTER   a jq filter is true of out; near(x; tolerance) and has_finding(code) are defined
#   says WORDS, complains WORDS                 out, or err, contains them
#   fail MESSAGE, skip REASON, needs PROGRAM    the last skips the test if it is not installed
#   tool_names, commands_of TOOL, and the helpers for tests of every command, below
set -uo pipefail

ROOT=$(cd "$(dirname "$0")/../.." && pwd)
BUILT=$(cd "$ROOT" && cd "${BUILD:-build}" && pwd)
PATH=$BUILT/bin:$BUILT/fixtures:$PATH
export ROOT BUILT DATA=$ROOT/tests/data
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1

fail() {
    echo "$*"
    for file in out err; do
        if [[ -s $file ]]; then head -n 30 "$file" | cut -c -300 | sed "s/^/  $file: /"; fi
    done
    exit 1
}

SKIPPED=77
skip() { echo "$*" && exit "$SKIPPED"; }
needs() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

tool_names() { compgen -G "$ROOT/cmd/*/main.c" | awk -F / '{ print $(NF - 1) }' | sort; }
commands_of() { "$1" --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z][^ ]*).*/\1/p' | grep -vxE 'presets|findings'; }

# Makes a test of `FUNCTION TOOL` for each tool, or of `FUNCTION TOOL COMMAND` for each command.
for_each_tool() {
    local tool
    for tool in $(tool_names); do eval "test_${tool}_$1() { $1 $tool; }"; done
}

for_each_command() {
    local tool command
    for tool in $(tool_names); do
        for command in $(commands_of "$tool"); do
            eval "test_${tool}_${command}_$1() { $1 $tool $command; }"
        done
    done
}

# Makes a test for each code that `TOOL findings` gives the scope SCOPE (by default, the tool's own).
# `provoke CODE`, which the file defines, prints a JSON report that must hold the finding.
for_each_finding() {
    local code severity
    while read -r code severity; do
        eval "test_raises_${code//-/_}() { raises $code $severity; }"
    done < <("$1" findings --format jsonl |
        jq -r --arg scope "${2:-$1}" 'select(.scope == $scope) | "\(.code) \(.severity)"')
}

raises() {
    provoke "$1" >out 2>err || true
    holds "has_finding(\"$1\")"
    holds "{note: 0, warning: 1, error: 2} as \$rank |
        .findings[] | select(.code == \"$1\") | \$rank[.severity] <= \$rank.$2"
}

# Sets the array `example` to the command line in the help of TOOL COMMAND, without the options that
# say where its report goes, and brings its files here.
example=()
load_example() {
    [[ -e data ]] || cp -r "$ROOT/data" .
    eval "example=($("$1" "$2" --help |
        sed -nE '/^Example:/{n; s/ *# exits.*//; s/ (-o|--plot|--report|--junit) [^ ]+//g; p}'))"
    ((${#example[@]} > 0)) || fail "$1 $2 has no example"
}

# links_work FOLDER: each link in its README.md and docs/ leads to a file, and to a heading there.
links_work() {
    local page link target checked=0
    for page in "$1"/README.md "$1"/docs/*.md; do
        while read -r link; do
            target=$(dirname "$page")/${link%%#*}
            [[ $link != '#'* ]] || target=$page
            [[ -e $target ]] || fail "$page links to $link"
            [[ $link != *'#'* ]] || sed -nE 's/^#+ //p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' |
                grep -x -- "${link#*#}" >/dev/null || fail "$page links to $link, which is no heading"
            checked=$((checked + 1))
        done < <(grep -oP '\]\(\K[^):]+(?=\))' "$page" || true)
    done
    ((checked > 0))
}

exits() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    ((status == expected)) || fail "exit status $status, not $expected: $*"
}

run() { exits 0 "$@"; }
says() { grep -qF -- "$1" out || fail "the output does not say: $1"; }
complains() { grep -qF -- "$1" err || fail "standard error does not say: $1"; }

refuses() {
    exits 2 "${@:2}"
    complains "$1"
}

holds() {
    # shellcheck disable=SC2016 # these are jq's variables
    local definitions='
        def near($x; $tolerance): type == "number" and (. - $x | fabs) <= $tolerance;
        def has_finding($code): any(.findings[]; .code == $code);'
    [[ $(jq "${@:2}" "$definitions [$1] | length > 0 and all(. == true)" out | sort -u) == true ]] ||
        fail "does not hold: $1"
}

# shellcheck source=/dev/null
source "$1"

cases=0
failures=0
skips=0
for name in $(compgen -A function "${2:-test_}"); do
    folder=$(mktemp -d)
    (
        set -eE
        trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
        cd "$folder"
        "$name"
    ) >"$folder.log" 2>&1
    status=$?
    cases=$((cases + (status != SKIPPED)))
    if ((status == SKIPPED)); then
        skips=$((skips + 1))
        echo "Skipped: $name: $(tail -n 1 "$folder.log")"
    elif ((status != 0)); then
        failures=$((failures + 1))
        echo "$1: $name"
        sed 's/^/  /' "$folder.log"
    fi
    rm -rf "$folder" "$folder.log"
done

echo "Checks: $cases, Failures: $failures, Errors: 0"
((cases + skips > 0 && failures == 0))
