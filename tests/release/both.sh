#!/usr/bin/env bash
# Stands in for a tool, under its name, in the docs of a release. It gives the command to the released
# tool and to the present one, and adds what differs to $DIFFERENCES. The page goes on with what the
# released tool wrote, so that the present one has to open that.
set -uo pipefail

tool=$(basename "$0")
old=$RELEASE/build/bin/$tool
new=$BUILT/bin/$tool
line="$tool $*"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [[ " $* " == *' - '* && ! -t 0 ]]; then cat >"$work/input"; else : >"$work/input"; fi

differs() { echo "$line :: $1" >>"$DIFFERENCES"; }

# aside COMMAND...: in a copy of this folder.
aside() {
    rm -rf "$work/copy" && mkdir "$work/copy"
    cp -rs "$PWD/data" "$work/copy" 2>/dev/null
    find . -mindepth 1 -maxdepth 1 ! -name data -exec cp -r -t "$work/copy" {} + 2>/dev/null
    (cd "$work/copy" && "$@" <"$work/input" >/dev/null 2>"$work/error")
}

# The arguments without those that say where the report goes.
plain=()
skipping=false
for word in "$@"; do
    if $skipping; then
        skipping=false
    elif [[ $word =~ ^(-o|--output|--format|--plot|--plot-result|--report|--junit)$ ]]; then
        skipping=true
    else
        plain+=("$word")
    fi
done

aside "$old" "${plain[@]}" --json -o "$work/old.json"
if [[ -s $work/old.json ]]; then
    aside "$new" "${plain[@]}" --json -o "$work/new.json"
    if [[ -s $work/new.json ]]; then
        jq -rn --slurpfile old "$work/old.json" --slurpfile new "$work/new.json" \
            -f "$(dirname "$(realpath "$0")")/differences.jq" 2>&1 | awk '!seen[$1]++' |
            while read -r difference; do differs "$difference"; done
    else
        differs "status: no report: $(head -n 1 "$work/error")"
    fi
    aside "$new" presets -c "$work/old.json" --baseline "$work/old.json"
    grep -qE 'old\.json:[0-9]' "$work/error" && differs "report: $(head -n 1 "$work/error")"
    echo "$line" >>"$DIFFERENCES.compared"
fi

aside "$new" "$@"
status=$?
"$old" "$@" <"$work/input"
expected=$?
((status == expected)) || differs "status was $expected, and is $status"
exit "$expected"
