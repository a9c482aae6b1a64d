#!/usr/bin/env bash
# Runs the ```sh blocks of a Markdown page, in order, in the current folder. A command that ends
# with `# exits N` must do so, and any other must succeed.
#
# Commands that set the project up cannot run inside its own tests, so they are checked instead: the
# target or script must exist. With --set-up, as tests/install does in a fresh clone, they do run,
# with `sudo` installing below $DESTDIR. Those that start the tests again are only ever checked.
set -euo pipefail

ROOT=$(cd "$(dirname "$0")/.." && pwd)
checked='make |sudo |scripts/|\.ci/run|git clone |cd gamefeel|export PATH|cc .*pkg-config|\./example|man '
if [[ $1 == --set-up ]]; then
    checked='make (-[^ ]+ )*(test|sanitize|lint|bench|fuzz|cross|clang)|scripts/(test|setup|fuzz)|\.ci/run'
    checked+='|git clone |cd gamefeel|sudo apt'
    shift
fi

sudo() { "$@"; }

is_target() { grep -qE "^\.PHONY:.* $1( |$)" "$ROOT/Makefile" "$ROOT"/scripts/make/*.mk; }

# Each command of a line such as `make && sudo make install`.
check_set_up() {
    local program words word
    while read -r program words; do
        if [[ $program == scripts/* || $program == .ci/* ]]; then [[ -x $ROOT/$program ]]; fi
        for word in $words; do
            if [[ $program == make && $word =~ ^[a-z-]+$ && $word != -* ]]; then is_target "$word"; fi
        done
    done < <(sed -e 's/ *#.*//' -e 's/sudo //g' -e 's/&&/\n/g' <<<"$1")
}

script=$(CHECKED="^($checked)" awk -v quote="'" '
    /^ *```sh *$/ { inside = 1; indent = index($0, "`"); next }
    /^ *```/ { inside = 0 }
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
trap 'echo "$page: this failed: $BASH_COMMAND" >&2' ERR
eval "$script"
