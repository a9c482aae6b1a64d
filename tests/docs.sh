#!/usr/bin/env bash
# Runs the ```sh blocks of a Markdown page, in order, in the current folder. A command that ends
# with `# exits N` must do so, and any other must succeed. A ```text block right after one is
# part of its output, apart from blanks; "..." stands for what is left out.
#
# Commands that set the project up cannot run inside its own tests, so they are checked instead: the
# target or script must exist. With --set-up, as tests/install does in a fresh clone, they do run,
# with `sudo` installing below $DESTDIR. Those that start the tests again are only ever checked,
# as is the C example, which tests/install builds itself.
set -euo pipefail

ROOT=$(cd "$(dirname "$0")/.." && pwd)
checked='make |sudo |scripts/|\.ci/run|git clone |cd gamefeel|export PATH|cc .*pkg-config|\./example|man '
if [[ $1 == --set-up ]]; then
    checked='make (-[^ ]+ )*(test|sanitize|lint|bench|fuzz|cross|clang)|scripts/(test|setup|fuzz)|\.ci/run'
    checked+='|git clone |cd gamefeel|sudo apt|cc .*pkg-config'
    shift
fi

sudo() { "$@"; }

is_target() { grep -qE "^\.PHONY:.* $1( |$)" "$ROOT/Makefile" "$ROOT"/scripts/make/*.mk; }

# Each command of a line such as `make && sudo make install`.
check_set_up() {
    local program words word
    echo 'Not run.'
    while read -r program words; do
        if [[ $program == scripts/* || $program == .ci/* ]]; then [[ -x $ROOT/$program ]]; fi
        for word in $words; do
            if [[ $program == make && $word =~ ^[a-z-]+$ && $word != -* ]]; then is_target "$word"; fi
        done
    done < <(sed -e 's/ *#.*//' -e 's/sudo //g' -e 's/&&/\n/g' <<<"$1")
}

squeezed() { tr -s '[:space:]' ' '; }

check_output() {
    local rest shown piece
    rest=$(squeezed <"$output")
    shown=$(squeezed)...
    [[ $rest != 'Not run.'* ]] || return 0
    while [[ $shown ]]; do
        read -r piece <<<"${shown%%...*}"
        shown=${shown#*...}
        if [[ $rest != *"$piece"* ]]; then
            printf '%s: the output lacks: %s\nIt is:\n%s\n' "$page" "$piece" "$(head -n 60 "$output")" >&3
            exit 1
        fi
        rest=${rest#*"$piece"}
    done
}

script=$(CHECKED="^($checked)" awk -v quote="'" '
    /^ *```sh *$/ { inside = 1; indent = index($0, "`"); print "{ :"; next }
    /^ *```text *$/ && follows { showing = 1; print "check_output <<\\END_OF_OUTPUT"; next }
    /^ *```/ && inside { inside = 0; follows = 1; print "} >\"$output\" 2>&1"; next }
    /^ *```/ && showing { showing = 0; print "END_OF_OUTPUT" }
    showing { print }
    NF { follows = 0 }
    !inside { next }
    { $0 = substr($0, indent) }
    $0 " " ~ ENVIRON["CHECKED"] { gsub(quote, ""); print "check_set_up " quote $0 quote; next }
    match($0, /# exits [0-9]+/) {
        print substr($0, 1, RSTART - 1) "&& status=0 || status=$?; ((status == " \
            substr($0, RSTART + 8, RLENGTH - 8) "))"
        next
    }
    { print }' "$1")

page=$1
set -E
output=$(mktemp)
exec 3>&2
trap 'rm -f "$output"' EXIT
trap 'echo "$page: this failed: $BASH_COMMAND" >&3; tail -n 20 "$output" >&3' ERR
eval "$script"
